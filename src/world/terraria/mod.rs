//! Terraria's tiles: what each one is, how its frames hold its state, what holds it in place,
//! and how it is spelled.

mod behaviour;
mod catalogue;
mod logic;
mod release;
mod spelling;
pub(crate) mod support;
mod tile;
pub(crate) mod track;

pub use behaviour::{Behaviour, Flip};
pub use catalogue::{KINDS, Kind, TileId};
pub use logic::{Gate, GateKind, GateState, Junction, Lamp, LogicTile, Sense};
pub use release::{Gun, Release};
pub(super) use spelling::claims;
pub use support::{Lack, Unsupported, unsupported};
pub use tile::{Frame, Tile};
