//! Terraria's tiles: what each one is, what it does, what holds it in place, and how it is spelled.
//!
//! `tiles` has a file for each family. Nothing here knows how a pulse finds the tiles on its wire.

mod board;
mod catalogue;
mod countdowns;
mod hit;
mod material;
mod release;
mod spelling;
pub(crate) mod support;
mod tile;
pub(crate) mod tiles;

pub use catalogue::{Kind, TileId};
pub use release::Release;
pub(super) use spelling::claims;
pub use support::{Lack, Unsupported, unsupported};
pub use tile::{Flip, Frame, Tile};
pub use tiles::{
    Behaviour, KINDS,
    boxes::Junction,
    cannons::Gun,
    logic::{Gate, GateKind, GateState, Lamp, LogicTile},
    sensors::Sense,
};
pub(crate) use {
    board::{Board, Devices},
    hit::{Hit, is_lazy, response, swing_reach},
    tiles::{Context, Response},
};
