//! Every tile that wiring knows: its id, name, size and behaviour.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::world::Roles;

/// A tile's number in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TileId(pub u16);

#[allow(missing_docs, reason = "the names are the game's")]
impl TileId {
    pub const STONE: Self = Self(1);
    pub const TORCH: Self = Self(4);
    pub const CLOSED_DOOR: Self = Self(10);
    pub const OPEN_DOOR: Self = Self(11);
    pub const CHAIR: Self = Self(15);
    pub const ACTIVE_STONE: Self = Self(130);
    pub const LEVER: Self = Self(132);
    pub const PLATE: Self = Self(135);
    pub const SWITCH: Self = Self(136);
    pub const TRAP: Self = Self(137);
    pub const TIMER: Self = Self(144);
    pub const TRACK: Self = Self(314);
    pub const OPEN_TRAPDOOR: Self = Self(386);
    pub const CLOSED_TRAPDOOR: Self = Self(387);
    pub const LAMP: Self = Self(419);
    pub const GATE: Self = Self(420);
    pub const SENSOR: Self = Self(423);
    pub const JUNCTION: Self = Self(424);
    pub const WIRE_BULB: Self = Self(429);
    pub const PIXEL_BOX: Self = Self(445);
    /// WireHead's `ColorPixelBox`. A mod tile has no fixed id, so this one is ours.
    pub const COLOUR_PIXEL_BOX: Self = Self(u16::MAX);

    /// What the catalogue says of it, if it is listed.
    pub fn kind(self) -> Option<&'static Kind> {
        static BY_ID: LazyLock<Vec<Option<&Kind>>> = LazyLock::new(|| {
            let mut table = vec![None; 1 << 16];
            for kind in KINDS {
                table[usize::from(kind.id.0)] = Some(kind);
            }
            table
        });
        BY_ID[usize::from(self.0)]
    }
}

/// How the two states of a tile differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flip {
    /// The other state's frames lie this far to the right.
    X(i16),
    /// The other state's frames lie this far down.
    Y(i16),
    /// The other state is another tile.
    Id(TileId),
}

/// What a tile does when it is used or a pulse hits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// Nothing.
    Inert,
    /// A click flips it and sends a pulse: switches, levers and gem locks.
    Switch(Flip),
    /// A click sends a pulse and changes nothing: trapped chests, and pads for projectiles.
    Button,
    /// A click presses it for a second and sends a pulse; a hit flips it silently.
    Detonator,
    /// Pulses when a creature steps on.
    Plate,
    /// Pulses when the first player steps on and when the last steps off.
    WeightedPlate,
    /// Pulses on day, night, a player above, or liquid.
    Sensor,
    /// Pulses at a steady rate while on.
    Timer,
    /// An input of the gate below it.
    Lamp,
    /// Pulses when its lamps say so.
    Gate,
    /// Lets wires of one colour cross or turn without joining.
    Junction,
    /// One pixel, toggled by pulses that cross in it.
    PixelBox,
    /// Four pixels in one, a bit for each colour.
    ColourPixelBox,
    /// Four lights in one, each toggled by its own colour.
    WireBulb,
    /// A hit flips it. Its lower frame or id is the lit one.
    Light(Flip),
    /// A hit flips it. Its higher frame or id is the working one.
    Toggle(Flip),
    /// Solid or not, by turns; it stays solid beneath furniture.
    ActiveStone,
    /// A hit steps it through three states.
    ThreeWay,
    /// Opens to a random side, or closes.
    Door,
    /// Opens downwards or upwards, or closes.
    Trapdoor,
    /// Opens or closes in place.
    TallGate,
    /// Swaps creatures with another teleporter on the same wire.
    Teleporter,
    /// Takes in liquid for the outlets on the same wire.
    Inlet,
    /// Gives out liquid from the inlets on the same wire.
    Outlet,
    /// Shows its text.
    Announcement,
    /// Aims when hit on an outer column, and fires when hit on an inner one.
    Cannon,
    /// Acts once a flood, then waits out its cooldown: traps, statues, fireworks.
    Device,
    /// Acts for each of its cells that is hit, if it is not cooling down.
    PerCellDevice,
    /// Goes off once and is gone.
    Explosive,
    /// A minecart track: a hit changes its points.
    Track,
}

impl Behaviour {
    /// The roles of a tile that behaves so.
    pub fn roles(self) -> Roles {
        use Behaviour::*;
        match self {
            Inert | Junction => Roles::empty(),
            Switch(_) | Button | Plate | WeightedPlate | Sensor | Gate => Roles::TRIGGER,
            Detonator => Roles::TRIGGER | Roles::TOGGLEABLE,
            Timer | Track => Roles::TRIGGER | Roles::TRIGGERABLE,
            Lamp | WireBulb | Light(_) | Toggle(_) | ActiveStone => Roles::TOGGLEABLE,
            PixelBox | ColourPixelBox | ThreeWay | Door | Trapdoor | TallGate | Teleporter
            | Inlet | Outlet | Announcement | Cannon | Device | PerCellDevice | Explosive => {
                Roles::TRIGGERABLE
            }
        }
    }

    /// Whether it is one of the tiles that huge builds have millions of, which never act alone.
    pub fn is_passive(self) -> bool {
        use Behaviour::*;
        matches!(
            self,
            Lamp | Gate | Junction | PixelBox | ColourPixelBox | WireBulb | Light(_) | Toggle(_)
        )
    }

    /// How its two states differ, if it has two.
    pub fn flip(self) -> Option<Flip> {
        match self {
            Self::Switch(flip) | Self::Light(flip) | Self::Toggle(flip) => Some(flip),
            Self::Detonator => Some(Flip::X(36)),
            Self::Timer => Some(Flip::Y(18)),
            Self::PixelBox | Self::Sensor => Some(Flip::X(18)),
            _ => None,
        }
    }
}

/// One entry of the catalogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    /// The tile's number.
    pub id: TileId,
    /// Its name in commands and files, after `terraria:`.
    pub name: &'static str,
    /// Its width in cells.
    pub width: u8,
    /// Its height in cells.
    pub height: u8,
    /// What it does.
    pub behaviour: Behaviour,
}

const fn kind(id: u16, name: &'static str, width: u8, height: u8, behaviour: Behaviour) -> Kind {
    Kind {
        id: TileId(id),
        name,
        width,
        height,
        behaviour,
    }
}

const fn swaps_with(id: u16) -> Behaviour {
    Behaviour::Toggle(Flip::Id(TileId(id)))
}

/// The catalogue. Unlisted tiles ignore pulses.
pub const KINDS: &[Kind] = {
    use Behaviour::*;
    use Flip::{X, Y};
    &[
        kind(0, "dirt", 1, 1, Inert),
        kind(1, "stone", 1, 1, Inert),
        kind(30, "wood", 1, 1, Inert),
        kind(38, "gray_brick", 1, 1, Inert),
        kind(54, "glass", 1, 1, Inert),
        kind(21, "chest", 2, 2, Inert),
        kind(55, "sign", 2, 2, Inert),
        kind(15, "chair", 1, 2, Inert),
        kind(467, "chest_2", 2, 2, Inert),
        kind(136, "switch", 1, 1, Switch(Y(18))),
        kind(132, "lever", 2, 2, Switch(X(36))),
        kind(440, "gem_lock", 3, 3, Switch(Y(54))),
        kind(411, "detonator", 2, 2, Detonator),
        kind(441, "trapped_chest", 2, 2, Button),
        kind(468, "trapped_chest_2", 2, 2, Button),
        kind(442, "projectile_pad", 1, 1, Button),
        kind(476, "golf_cup", 1, 1, Button),
        kind(135, "pressure_plate", 1, 1, Plate),
        kind(428, "weighted_plate", 1, 1, WeightedPlate),
        kind(423, "sensor", 1, 1, Sensor),
        kind(144, "timer", 1, 1, Timer),
        kind(419, "logic_lamp", 1, 1, Lamp),
        kind(420, "logic_gate", 1, 1, Gate),
        kind(424, "junction_box", 1, 1, Junction),
        kind(445, "pixel_box", 1, 1, PixelBox),
        kind(
            TileId::COLOUR_PIXEL_BOX.0,
            "color_pixel_box",
            1,
            1,
            ColourPixelBox,
        ),
        kind(429, "wire_bulb", 1, 1, WireBulb),
        kind(4, "torch", 1, 1, Light(X(66))),
        kind(33, "candle", 1, 1, Light(X(18))),
        kind(49, "water_candle", 1, 1, Light(X(18))),
        kind(174, "platinum_candle", 1, 1, Light(X(18))),
        kind(372, "peace_candle", 1, 1, Light(X(18))),
        kind(646, "shadow_candle", 1, 1, Light(X(18))),
        kind(149, "holiday_light", 1, 1, Light(X(54))),
        kind(42, "lantern", 1, 2, Light(X(18))),
        kind(93, "floor_lamp", 1, 3, Light(X(18))),
        kind(92, "lamp_post", 1, 6, Light(X(18))),
        kind(95, "chinese_lantern", 2, 2, Light(X(36))),
        kind(100, "candelabra", 2, 2, Light(X(36))),
        kind(126, "disco_ball", 2, 2, Light(X(36))),
        kind(173, "platinum_candelabra", 2, 2, Light(X(36))),
        kind(564, "plasma_lamp", 2, 2, Light(X(36))),
        kind(34, "chandelier", 3, 3, Light(X(54))),
        kind(215, "campfire", 3, 2, Light(Y(36))),
        kind(405, "fireplace", 3, 2, Light(X(54))),
        kind(35, "jack_o_lantern", 2, 2, Light(X(36))),
        kind(255, "amethyst_gemspark_off", 1, 1, swaps_with(262)),
        kind(256, "topaz_gemspark_off", 1, 1, swaps_with(263)),
        kind(257, "sapphire_gemspark_off", 1, 1, swaps_with(264)),
        kind(258, "emerald_gemspark_off", 1, 1, swaps_with(265)),
        kind(259, "ruby_gemspark_off", 1, 1, swaps_with(266)),
        kind(260, "diamond_gemspark_off", 1, 1, swaps_with(267)),
        kind(261, "amber_gemspark_off", 1, 1, swaps_with(268)),
        kind(262, "amethyst_gemspark", 1, 1, swaps_with(255)),
        kind(263, "topaz_gemspark", 1, 1, swaps_with(256)),
        kind(264, "sapphire_gemspark", 1, 1, swaps_with(257)),
        kind(265, "emerald_gemspark", 1, 1, swaps_with(258)),
        kind(266, "ruby_gemspark", 1, 1, swaps_with(259)),
        kind(267, "diamond_gemspark", 1, 1, swaps_with(260)),
        kind(268, "amber_gemspark", 1, 1, swaps_with(261)),
        kind(130, "active_stone", 1, 1, ActiveStone),
        kind(131, "inactive_stone", 1, 1, ActiveStone),
        kind(421, "conveyor_clockwise", 1, 1, swaps_with(422)),
        kind(422, "conveyor_counterclockwise", 1, 1, swaps_with(421)),
        kind(546, "open_grate", 1, 1, swaps_with(557)),
        kind(557, "closed_grate", 1, 1, swaps_with(546)),
        kind(139, "music_box", 2, 2, Toggle(X(36))),
        kind(565, "fog_machine", 2, 2, Toggle(X(36))),
        kind(594, "large_volcano", 2, 2, Toggle(X(36))),
        kind(593, "small_volcano", 1, 1, Toggle(X(18))),
        kind(244, "bubble_machine", 3, 2, Toggle(X(54))),
        kind(452, "balloon_machine", 3, 3, Toggle(X(54))),
        kind(207, "fountain", 2, 4, Toggle(Y(72))),
        kind(410, "lunar_monolith", 2, 3, Toggle(Y(56))),
        kind(480, "blood_moon_monolith", 2, 3, Toggle(Y(54))),
        kind(509, "void_monolith", 2, 3, Toggle(Y(54))),
        kind(657, "echo_monolith", 2, 3, Toggle(Y(54))),
        kind(349, "mushroom_statue", 2, 3, Toggle(X(216))),
        kind(506, "bast_statue", 2, 3, Toggle(X(72))),
        kind(406, "chimney", 3, 3, ThreeWay),
        kind(658, "aether_monolith", 2, 3, ThreeWay),
        kind(10, "door", 1, 3, Door),
        kind(11, "open_door", 2, 3, Door),
        kind(387, "trapdoor", 2, 1, Trapdoor),
        kind(386, "open_trapdoor", 2, 2, Trapdoor),
        kind(388, "tall_gate", 1, 5, TallGate),
        kind(389, "open_tall_gate", 1, 5, TallGate),
        kind(235, "teleporter", 3, 1, Teleporter),
        kind(142, "inlet_pump", 2, 2, Inlet),
        kind(143, "outlet_pump", 2, 2, Outlet),
        kind(425, "announcement_box", 2, 2, Announcement),
        kind(137, "trap", 1, 1, Device),
        kind(443, "geyser", 2, 1, PerCellDevice),
        kind(531, "boulder_statue", 2, 3, PerCellDevice),
        kind(105, "statue", 2, 3, Device),
        kind(209, "cannon", 4, 3, Cannon),
        kind(212, "snowball_launcher", 3, 3, Cannon),
        kind(335, "firework_box", 2, 2, Device),
        kind(338, "firework_fountain", 1, 2, Device),
        kind(497, "toilet", 1, 2, Device),
        kind(314, "track", 1, 1, Track),
        kind(141, "explosives", 1, 1, Explosive),
        kind(210, "land_mine", 1, 1, Explosive),
        kind(216, "rocket", 1, 2, Explosive),
        kind(356, "sundial", 2, 3, Device),
        kind(663, "moondial", 2, 3, Device),
        kind(455, "party_center", 3, 3, PerCellDevice),
    ]
};
