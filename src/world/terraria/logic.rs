//! Typed views of the logic tiles' frames.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Frame, Tile, TileId};
use crate::world::{Block, Dir, LiquidKind};

/// A logic lamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Lamp {
    /// Dark.
    Off,
    /// Lit.
    On,
    /// Makes its gate fire by chance when it is hit.
    Faulty,
}

/// What a gate computes from its lamps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum GateKind {
    /// All are on.
    And,
    /// Any is on.
    Or,
    /// Not all are on.
    Nand,
    /// None is on.
    Nor,
    /// Exactly one is on.
    Xor,
    /// Not exactly one is on.
    Xnor,
}

impl GateKind {
    /// The gate's value when `on` of its `lamps` are on.
    pub fn value(self, on: usize, lamps: usize) -> bool {
        match self {
            Self::And => on == lamps,
            Self::Or => on > 0,
            Self::Nand => on != lamps,
            Self::Nor => on == 0,
            Self::Xor => on == 1,
            Self::Xnor => on != 1,
        }
    }
}

/// What a gate shows: the same three states as a lamp.
pub type GateState = Lamp;

impl From<bool> for Lamp {
    fn from(on: bool) -> Self {
        if on { Self::On } else { Self::Off }
    }
}

/// A logic gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Gate {
    /// What it computes.
    pub kind: GateKind,
    /// Its value at its last check.
    pub state: GateState,
}

/// A cell as a stack of lamps sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LogicTile {
    /// A lamp.
    Lamp(Lamp),
    /// A gate.
    Gate(Gate),
    /// Anything else, or nothing.
    Other,
}

impl From<Block> for LogicTile {
    fn from(block: Block) -> Self {
        let logic = |tile: Tile| (tile.lamp().map(Self::Lamp)).or(tile.gate().map(Self::Gate));
        block.tile().and_then(logic).unwrap_or(Self::Other)
    }
}

/// What a logic sensor answers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names are the game's")]
pub enum Sense {
    Day,
    Night,
    Player,
    Water,
    Lava,
    Honey,
    Liquid,
}

impl Sense {
    /// Whether this liquid turns it on.
    pub fn feels(self, liquid: LiquidKind) -> bool {
        matches!(
            (self, liquid),
            (Self::Liquid, _)
                | (Self::Water, LiquidKind::Water)
                | (Self::Lava, LiquidKind::Lava)
                | (Self::Honey, LiquidKind::Honey)
        )
    }
}

/// How a junction box joins its four sides in pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Junction {
    /// Top to bottom, and left to right.
    Cross,
    /// Top to left, and bottom to right.
    TopLeft,
    /// Top to right, and bottom to left.
    TopRight,
}

impl Junction {
    /// The side that is joined to this one.
    pub fn partner(self, side: Dir) -> Dir {
        let vertical = matches!(side, Dir::North | Dir::South);
        match self {
            Self::Cross => side.opposite(),
            _ if vertical == (self == Self::TopRight) => side.clockwise(),
            _ => side.clockwise().opposite(),
        }
    }
}

/// The variant that a frame index stands for; a damaged frame takes the nearest.
fn variant<T: VariantArray + Copy>(index: i16) -> T {
    T::VARIANTS[(index.max(0) as usize).min(T::VARIANTS.len() - 1)]
}

impl Tile {
    /// The logic lamp, if it is one.
    pub fn lamp(self) -> Option<Lamp> {
        (self.id == TileId::LAMP).then(|| variant(self.frame.column()))
    }

    /// The logic gate, if it is one.
    pub fn gate(self) -> Option<Gate> {
        (self.id == TileId::GATE).then(|| Gate {
            kind: variant(self.frame.row()),
            state: variant(self.frame.column()),
        })
    }

    /// Whether it looks on, if it has such a state. A faulty lamp does.
    pub fn level(self) -> Option<bool> {
        match self.id {
            TileId::LAMP => self.lamp().map(|lamp| lamp != Lamp::Off),
            TileId::GATE => self.gate().map(|gate| gate.state == Lamp::On),
            TileId::OPEN_DOOR | TileId::OPEN_TRAPDOOR => Some(true),
            TileId::CLOSED_DOOR | TileId::CLOSED_TRAPDOOR => Some(false),
            TileId::WIRE_BULB | TileId::COLOUR_PIXEL_BOX => Some(!self.lit_colours().is_empty()),
            _ => self.is_on(),
        }
    }

    /// The junction box, if it is one.
    pub fn junction(self) -> Option<Junction> {
        (self.id == TileId::JUNCTION).then(|| variant(self.frame.column()))
    }

    /// What it senses, if it is a logic sensor.
    pub fn sense(self) -> Option<Sense> {
        (self.id == TileId::SENSOR).then(|| variant(self.frame.row()))
    }

    /// The Terraria ticks between a timer's pulses, if it is a timer.
    pub fn timer_period(self) -> Option<u16> {
        const PERIODS: [u16; 5] = [60, 180, 300, 30, 15];
        (self.id == TileId::TIMER).then(|| PERIODS[self.frame.column().clamp(0, 4) as usize])
    }
}

impl From<Lamp> for Tile {
    fn from(lamp: Lamp) -> Self {
        Self {
            id: TileId::LAMP,
            frame: Frame::at(lamp as i16, 0),
        }
    }
}

impl From<Gate> for Tile {
    fn from(gate: Gate) -> Self {
        Self {
            id: TileId::GATE,
            frame: Frame::at(gate.state as i16, gate.kind as i16),
        }
    }
}

impl From<Junction> for Tile {
    fn from(junction: Junction) -> Self {
        Self {
            id: TileId::JUNCTION,
            frame: Frame::at(junction as i16, 0),
        }
    }
}
