//! Logic lamps and gates. The engines check the gates, since that is what drives a cascade.

use super::prelude::*;

#[rustfmt::skip]
pub const TILES: &[Kind] = &[
    tile(419, "logic_lamp", (1, 1), Behaviour::Lamp, floats).without_namespace().states(&[STATE]),
    tile(420, "logic_gate", (1, 1), Behaviour::Gate, floats).without_namespace().states(&[STATE, KIND]),
];

const STATE: Choice = Choice::column("state", &["off", "on", "faulty"]);
const KIND: Choice = Choice::row("kind", &["and", "or", "nand", "nor", "xor", "xnor"]);

impl Family for behaves::Lamp {
    const DESCRIPTION: &str = "An input of the gate below it. A pulse or a click toggles it.";
    const ROLES: Roles = Roles::TOGGLEABLE;
    const RESPONSE: Response = Response::Lazy;
    const IS_PASSIVE: bool = true;
    const ON_KEY: Option<&str> = None;

    fn hit(self, hit: TileHit, board: &mut Board) {
        board.respond(hit, Tile::toggled);
    }

    fn click<'a>(self, at: Pos, lamp: Tile, cx: &mut impl Context<'a>) {
        cx.toggle_lamp(at, lamp);
    }

    fn flip(self, lamp: Tile) -> Option<Flip> {
        (lamp.frame.column() < 2).then_some(X(Frame::STEP))
    }

    fn level(self, lamp: Tile) -> Option<bool> {
        Some(lamp.lamp()? != Lamp::Off)
    }

    /// A faulty lamp acts on every pulse instead of toggling.
    fn roles(self, lamp: Tile) -> Roles {
        if lamp.lamp() == Some(Lamp::Faulty) {
            Roles::TRIGGERABLE
        } else {
            Self::ROLES
        }
    }
}

impl Family for behaves::Gate {
    const DESCRIPTION: &str = "Pulses when the lamps stacked on it change its value.";
    const ROLES: Roles = Roles::TRIGGER;
    const RESPONSE: Response = Response::None;
    const IS_PASSIVE: bool = true;

    fn hit(self, _: TileHit, _: &mut Board) {}

    fn level(self, gate: Tile) -> Option<bool> {
        Some(gate.gate()?.state == GateState::On)
    }
}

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
