//! The ways in which tiles behave. The catalogue gives one to each tile.

use super::TileId;
use crate::world::Roles;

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
    /// A hit flips it. Its higher frame or id is the working one, unless it
    /// [starts running](TileId::starts_running).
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
    /// A minecart track: a hit switches its points, or turns a booster round.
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

    /// Whether a pulse that reaches it does nothing to it.
    pub fn ignores_hits(self) -> bool {
        !self
            .roles()
            .intersects(Roles::TOGGLEABLE | Roles::TRIGGERABLE)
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
