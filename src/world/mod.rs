//! What a build is made of: cells in layered chunks, and the entities of their circuit tiles.
//!
//! Nothing here knows how signals travel or how files are laid out.

mod action;
mod block;
mod build;
mod cell;
mod cell_text;
mod chunk;
mod conversion;
mod dice;
mod edition;
pub mod entities;
mod events;
mod grid;
mod handling;
mod inventory;
mod loose;
pub mod minecraft;
mod pattern;
mod pending_edits;
mod pos;
mod redstone_state;
mod roles;
pub mod sprite;
mod stage;
pub mod terraria;
mod text;
mod time;
mod wiring_state;

pub use action::Action;
pub use block::Block;
pub use build::{Build, Label};
pub use cell::{
    Cell, Colour, Counters, ItemStack, Liquid, LiquidKind, Placed, Scenery, TileData, Wires,
};
pub use chunk::{CellId, CellSet, Chunk, ChunkPos};
pub use conversion::Setting;
pub use dice::Dice;
pub use edition::{BlockEvent, BlockEventKind, Edition, JavaState, ScheduledTick, Start};
pub use events::{Event, EventKind, EventLog};
pub use grid::Grid;
pub use handling::Click;
pub use inventory::Inventory;
pub use loose::{Body, Thing, Vibration};
pub use pattern::BlockPattern;
pub use pending_edits::PendingEdits;
pub use pos::{Dir, Pos, Region};
pub use redstone_state::*;
pub use roles::{Capacitor, Consumer, NodeId, Producer, Roles, Toggleable, Trigger, Triggerable};
pub use stage::Stage;
pub use text::{ParseBlockError, StateValue, States};
pub use time::{Engine, Tick};
pub use wiring_state::*;
pub(crate) use {inventory::in_slot, loose::Sound};

/// Whether a field can be left out of a saved build.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
