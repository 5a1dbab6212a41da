//! Terraria's tiles: what each one is, how its frames hold its state, and how it is spelled.

mod behaviour;
mod catalogue;
mod logic;
mod release;
mod spelling;
mod tile;
pub(crate) mod track;

pub use behaviour::{Behaviour, Flip};
pub use catalogue::{KINDS, Kind, TileId};
pub use logic::{Gate, GateKind, GateState, Junction, Lamp, LogicTile, Sense};
pub use release::{Gun, Release};
pub(super) use spelling::claims;
pub use tile::{Frame, Tile};
