//! Every tile that wiring knows: its id, name, size, behaviour and cooldown, and how it stands.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Behaviour, Flip, Frame, Gun, Release, Tile};

/// A tile's number in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TileId(pub u16);

#[allow(missing_docs, reason = "the names are the game's")]
impl TileId {
    pub const TORCH: Self = Self(4);
    pub const CLOSED_DOOR: Self = Self(10);
    pub const OPEN_DOOR: Self = Self(11);
    pub const CHAIR: Self = Self(15);
    pub const CHEST: Self = Self(21);
    pub const GRAY_BRICK: Self = Self(38);
    pub const DRESSER: Self = Self(88);
    pub const STATUE: Self = Self(105);
    pub const PLATE: Self = Self(135);
    pub const SWITCH: Self = Self(136);
    pub const TRAP: Self = Self(137);
    pub const TIMER: Self = Self(144);
    pub const ROCKET: Self = Self(216);
    pub const CANNON: Self = Self(209);
    pub const SNOWBALL_LAUNCHER: Self = Self(212);
    pub const MUSHROOM_STATUE: Self = Self(349);
    pub const TRACK: Self = Self(314);
    pub const TARGET_DUMMY: Self = Self(378);
    pub const OPEN_TRAPDOOR: Self = Self(386);
    pub const CLOSED_TRAPDOOR: Self = Self(387);
    pub const CLOSED_TALL_GATE: Self = Self(388);
    pub const OPEN_TALL_GATE: Self = Self(389);
    pub const LAMP: Self = Self(419);
    pub const GATE: Self = Self(420);
    pub const SENSOR: Self = Self(423);
    pub const JUNCTION: Self = Self(424);
    pub const WIRE_BULB: Self = Self(429);
    pub const PIXEL_BOX: Self = Self(445);
    pub const CHEST_2: Self = Self(467);
    pub const TOILET: Self = Self(497);
    pub const FOOD_PLATTER: Self = Self(520);
    /// WireHead's `ColorPixelBox`. A mod tile has no fixed id, so this one is ours.
    pub const COLOUR_PIXEL_BOX: Self = Self(u16::MAX);
    /// A host's own tiles. These ids are ours too, between the game's and those of mods.
    pub const CUSTOM_TRIGGER: Self = Self(0x7f00);
    pub const CUSTOM_TOGGLEABLE: Self = Self(0x7f01);
    pub const CUSTOM_TRIGGERABLE: Self = Self(0x7f02);

    /// Whether it stands for a host's own tile, which no game has.
    pub fn is_custom(self) -> bool {
        (Self::CUSTOM_TRIGGER.0..=Self::CUSTOM_TRIGGERABLE.0).contains(&self.0)
    }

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

    /// Whether an actuator cannot move it even if it is solid: doors, tracks, trapdoors, tall
    /// gates and golf cups, and from 1.4.5 on bubbles.
    pub fn resists_actuators(self, release: Release) -> bool {
        matches!(self.0, 10 | 314 | 386..=389 | 476) || self.0 == 379 && release >= Release::V1_4_5
    }

    /// Whether it ignores hits while its cell has an actuator: gemspark and conveyors.
    pub fn defers_to_actuator(self) -> bool {
        matches!(self.0, 255..=268 | 421 | 422)
    }

    /// Whether an opening trapdoor or door cuts it down: plants, cobwebs, pots and the like.
    #[rustfmt::skip]
    pub fn is_cuttable(self) -> bool {
        matches!(
            self.0,
            3 | 24 | 28 | 32 | 51 | 52 | 61 | 62 | 69 | 71 | 73 | 74 | 82..=84 | 110 | 113 | 115
                | 184 | 201 | 205 | 231 | 236 | 254 | 352 | 382 | 444 | 454 | 484 | 485 | 518 | 519
                | 528 | 529 | 549 | 636..=638 | 654 | 655 | 711
        )
    }

    /// Whether an opening door breaks it. Doors also break stalactites, and from 1.4.5 on drips.
    pub fn yields_to_doors(self, release: Release) -> bool {
        let drips = matches!(self.0, 373..=375 | 461 | 709);
        self.is_cuttable() || self.0 == 165 || drips && release >= Release::V1_4_5
    }

    /// Whether it is a machine that runs in its first frame, as a light is lit in its first:
    /// bubble, balloon and fog machines, the Bast statue and the volcanoes.
    pub fn starts_running(self) -> bool {
        matches!(self.0, 244 | 452 | 506 | 565 | 593 | 594)
    }

    /// Whether a pulse has it take in items: from 1.4.5 on, chests and extractinators.
    pub fn takes_items(self, release: Release) -> bool {
        release >= Release::V1_4_5 && matches!(self.0, 21 | 467 | 219 | 642)
    }

    /// Whether it keeps the block beneath it solid: trees, chests, altars and the like.
    #[rustfmt::skip]
    pub fn needs_firm_floor(self) -> bool {
        matches!(
            self.0,
            5 | 21 | 26 | 72 | 77 | 88 | 237 | 323 | 441 | 467 | 468 | 470 | 475 | 488
                | 583..=589 | 596 | 597 | 616 | 634
        )
    }
}

/// The facts that also depend on a tile's frame.
impl Tile {
    /// What it does.
    pub fn behaviour(self) -> Behaviour {
        match (self.id, self.frame.x / 36, self.frame.y / 40) {
            // The dead man's chest and two toilets are styles of otherwise inert furniture.
            (TileId::CHEST_2, 4, _) => Behaviour::Button,
            (TileId::CHAIR, _, 1 | 20) => Behaviour::Device,
            _ => self
                .id
                .kind()
                .map_or(Behaviour::Inert, |kind| kind.behaviour),
        }
    }

    /// Which statue, cannon or trap it is.
    fn style(self) -> i16 {
        match self.id {
            TileId::STATUE => self.frame.x / 36 + 55 * (self.frame.y / 54 % 3),
            TileId::CANNON => self.frame.x / 72,
            _ => self.frame.row(),
        }
    }

    /// Whether it is the statue that a pulse turns into [`TileId::MUSHROOM_STATUE`].
    pub fn is_dormant_mushroom(self) -> bool {
        self.id == TileId::STATUE && self.style() == 34
    }

    /// A portal gun station in its other colour, if it is one.
    pub fn other_portal(self) -> Option<Self> {
        match (self.id, self.style()) {
            (TileId::CANNON, 3) => Some(self.with_frame(self.frame.shifted(72, 0))),
            (TileId::CANNON, 4) => Some(self.with_frame(self.frame.shifted(-72, 0))),
            _ => None,
        }
    }

    /// The kind of gun whose cooldown it shares, if it shares one.
    pub fn gun(self, release: Release) -> Option<Gun> {
        match (self.id, self.style()) {
            _ if release < Release::V1_4_5 => None,
            (TileId::CANNON, 0) => Some(Gun::Cannon),
            (TileId::CANNON, 1) => Some(Gun::BunnyCannon),
            (TileId::SNOWBALL_LAUNCHER, _) => Some(Gun::SnowballLauncher),
            _ => None,
        }
    }

    /// The width and height of what falls when this cell is cut. Most such tiles are not listed.
    pub(super) fn cut_size(self) -> (i32, i32) {
        match self.id.0 {
            165 if self.frame.y < 72 => (1, 2),
            231 => (3, 3),
            236 | 254 | 444 | 484 | 485 | 654 | 711 => (2, 2),
            454 => (4, 3),
            _ => self.size(),
        }
    }

    /// The Terraria ticks for which it ignores hits after acting, if it has to cool down.
    pub fn cooldown(self, release: Release) -> Option<u16> {
        match (self.id, self.style()) {
            _ if let Some(gun) = self.gun(release) => Some(gun.own_cooldown()),
            // Spiky ball and spear traps.
            (TileId::TRAP, 3) => Some(300),
            (TileId::TRAP, 4) => Some(90),
            // Star, bomb and heart statues drop items; the king and queen summon townsfolk.
            (TileId::STATUE, 2 | 17 | 37) => Some(600),
            (TileId::STATUE, 40 | 41) => Some(300),
            _ => self.id.kind()?.cooldown,
        }
    }

    /// Whether creatures stand on it. Most unframed tiles are solid, and few framed ones are.
    #[rustfmt::skip]
    pub fn is_solid(self) -> bool {
        if self.frame == Frame::NONE {
            !matches!(
                self.id.0,
                32 | 51 | 52 | 62 | 69 | 80 | 115 | 124 | 131 | 205 | 213 | 214 | 336 | 340..=344
                    | 351..=353 | 365 | 366 | 382 | 449..=451 | 504 | 528 | 561 | 574..=578 | 636
                    | 638 | 655 | 697
            )
        } else {
            matches!(
                self.id.0,
                10 | 19 | 137 | 138 | 235 | 239 | 380 | 387 | 388 | 427 | 435..=439 | 476 | 484 | 664
                    | 711..=716 | 726
            )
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
    /// That of most of its styles; see [`Tile::cooldown`].
    cooldown: Option<u16>,
}

impl Kind {
    const fn cooling(self, ticks: u16) -> Self {
        Self {
            cooldown: Some(ticks),
            ..self
        }
    }
}

const fn kind(id: u16, name: &'static str, width: u8, height: u8, behaviour: Behaviour) -> Kind {
    Kind {
        id: TileId(id),
        name,
        width,
        height,
        behaviour,
        cooldown: None,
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
        kind(21, "chest", 2, 2, Inert).cooling(60),
        kind(55, "sign", 2, 2, Inert),
        kind(15, "chair", 1, 2, Inert).cooling(60),
        kind(467, "chest_2", 2, 2, Inert).cooling(60),
        kind(219, "extractinator", 3, 3, Inert).cooling(60),
        kind(642, "chlorophyte_extractinator", 3, 3, Inert).cooling(60),
        kind(28, "pot", 2, 2, Inert),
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
        kind(TileId::CUSTOM_TRIGGER.0, "custom_trigger", 1, 1, Button),
        kind(
            TileId::CUSTOM_TOGGLEABLE.0,
            "custom_toggleable",
            1,
            1,
            Toggle(X(18)),
        ),
        kind(
            TileId::CUSTOM_TRIGGERABLE.0,
            "custom_triggerable",
            1,
            1,
            Device,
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
        kind(720, "crt_monolith", 2, 3, Toggle(Y(54))),
        kind(721, "retro_monolith", 2, 3, Toggle(Y(54))),
        kind(725, "noir_monolith", 2, 3, Toggle(Y(54))),
        kind(733, "radio_thing", 3, 3, Toggle(Y(54))),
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
        kind(137, "trap", 1, 1, Device).cooling(200),
        kind(443, "geyser", 2, 1, PerCellDevice).cooling(200),
        kind(531, "boulder_statue", 2, 3, PerCellDevice).cooling(900),
        kind(105, "statue", 2, 3, Device).cooling(30),
        kind(209, "cannon", 4, 3, Cannon).cooling(30),
        kind(212, "snowball_launcher", 3, 3, Cannon).cooling(10),
        kind(335, "firework_box", 2, 2, Device).cooling(30),
        kind(338, "firework_fountain", 1, 2, Device).cooling(30),
        kind(497, "toilet", 1, 2, Device).cooling(60),
        kind(314, "track", 1, 1, Track).cooling(5),
        kind(141, "explosives", 1, 1, Explosive),
        kind(210, "land_mine", 1, 1, Explosive),
        kind(216, "rocket", 1, 2, Explosive),
        kind(356, "sundial", 2, 3, Device),
        kind(663, "moondial", 2, 3, Device),
        kind(455, "party_center", 3, 3, PerCellDevice),
    ]
};
