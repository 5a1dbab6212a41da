//! Terraria's tiles: what each one is, how its frames hold its state, and how it is spelled.

mod behaviour;
mod catalogue;
mod logic;
mod spelling;
mod tile;

pub use behaviour::{Behaviour, Flip};
pub use catalogue::{KINDS, Kind, TileId};
pub use logic::{Gate, GateKind, GateState, Junction, Lamp};
pub(super) use spelling::claims;
pub use tile::{Frame, Tile};
