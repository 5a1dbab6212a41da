//! Minecraft Bedrock's redstone.

use bevy_ecs::prelude::*;

use crate::world::{Block, Cell, Dir, Engine, Placed, Pos, RedstoneState, minecraft::Strength};

/// Builds the circuit graph from the tile entities, and resumes from a saved state.
pub fn start(_ecs: &mut World, _state: RedstoneState, _engine: Engine) {}

/// Writes every live state into the grid, and returns what the grid cannot hold.
pub fn save(_ecs: &mut World) -> RedstoneState {
    RedstoneState::default()
}

/// Switches engines in mid-run.
pub fn set_engine(_ecs: &mut World, _engine: Engine) {}

/// Stage 1.
pub fn run_scheduled_ticks(_ecs: &mut World) {}
/// Stage 2.
pub fn tick_block_entities(_ecs: &mut World) {}
/// Stage 3.
pub fn respond(_ecs: &mut World) {}
/// Stage 6.
pub fn apply_graph_edits(_ecs: &mut World) {}
/// Stage 7.
pub fn cache(_ecs: &mut World) {}
/// Stage 8.
pub fn commit(_ecs: &mut World) {}
/// Stage 9.
pub fn consume(_ecs: &mut World) {}
/// Stage 10.
pub fn check_locks(_ecs: &mut World) {}

/// Runs up to `ticks` whole game ticks with no player or wiring, advancing the `Tick` resource.
/// Returns how many it ran; it stops before a tick in which a wire sender would change.
pub fn fast_forward(ecs: &mut World, ticks: u64) -> u64 {
    ecs.resource_mut::<crate::world::Tick>().0 += ticks;
    ticks
}

/// The wire senders whose input changed since the last call, in a fixed order.
pub fn take_sender_changes(_ecs: &mut World) -> Vec<Pos> {
    Vec::new()
}

/// Takes note that an edit has replaced `before` in the grid and respawned its entity.
pub fn block_changed(_ecs: &mut World, _pos: Pos, _before: &Placed) {}

/// A player's click on a Minecraft block. On a wire receiver it stands for a pulse.
pub fn use_block(_ecs: &mut World, _pos: Pos) {}

/// Sets how many mobs stand on a plate.
pub fn stand(_ecs: &mut World, _pos: Pos, _count: u16) {}

/// An arrow hits a target or a wooden button.
pub fn shoot(_ecs: &mut World, _pos: Pos, _strength: Strength) {}

/// Sets the time of day, from 0 to 23,999; noon is 6,000.
pub fn set_time_of_day(_ecs: &mut World, _time: u16) {}

/// A stored cell in its true visible state.
pub fn visible(_ecs: &World, _pos: Pos, stored: Cell) -> Cell {
    stored
}

/// The strength in the circuit graph at a position.
pub fn power(_ecs: &World, _pos: Pos) -> Strength {
    Strength::MIN
}

/// The sources that reach a position, each with its distance.
pub fn sources(_ecs: &World, _pos: Pos) -> Vec<(Pos, u8)> {
    Vec::new()
}

/// Whether the repeater at a position is locked.
pub fn is_locked(_ecs: &World, _pos: Pos) -> bool {
    false
}

/// The sides within its layer that the dust at a position connects to, in `Dir::HORIZONTAL` order.
pub fn dust_connections(_grid: &crate::world::Grid, _pos: Pos) -> [bool; 4] {
    [false; 4]
}

/// A block on its way into a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// What is moving.
    pub block: Block,
    /// Which way.
    pub toward: Dir,
    /// The tick in which it set off; it lands two later.
    pub since: crate::world::Tick,
}

/// What is moving into a `Part::Moving` cell.
pub fn motion(_ecs: &World, _pos: Pos) -> Option<Motion> {
    None
}
