//! Reading the circuit without disturbing it.

use bevy_ecs::prelude::*;

use super::{
    CircuitGraph,
    blocks::{Blocks, DustShape, Slot},
    graph::{Rule, shown_strength},
};
use crate::world::{Block, Cell, Dir, Grid, NodeId, Pos, Region, Tick, minecraft::Strength};

/// The node at a position, unless an edit has just replaced its block.
fn node_at(ecs: &World, pos: Pos) -> Option<NodeId> {
    let blocks = ecs.resource::<Blocks>();
    let replaced = |&before: &Block| before != ecs.resource::<Grid>().block(pos);
    let current = Region::WORLD.contains(pos) && !blocks.edited.get(&pos).is_some_and(replaced);
    current.then(|| blocks.board.get(pos).node())?
}

/// A stored cell in its true visible state.
pub fn visible(ecs: &World, pos: Pos, stored: Cell) -> Cell {
    match stored.block.is_circuit().then(|| node_at(ecs, pos)) {
        Some(Some(id)) => stored.with_block(ecs.resource::<CircuitGraph>().block(id)),
        _ => stored,
    }
}

/// The strength in the circuit graph at a position.
pub fn power(ecs: &World, pos: Pos) -> Strength {
    match node_at(ecs, pos) {
        Some(id) => ecs.resource::<CircuitGraph>().strength(id),
        None => (ecs.resource::<Grid>().block(pos).part())
            .and_then(shown_strength)
            .unwrap_or_default(),
    }
}

/// The sources that reach a position, each with its distance, nearest first.
pub fn sources(ecs: &World, pos: Pos) -> Vec<(Pos, u8)> {
    let graph = ecs.resource::<CircuitGraph>();
    let links = node_at(ecs, pos)
        .into_iter()
        .flat_map(|id| &graph[id].inputs);
    let mut sources = Vec::from_iter(links.map(|link| (graph[link.node].pos, link.distance)));
    sources.sort_unstable_by_key(|&(pos, distance)| (distance, pos));
    sources
}

/// Whether the repeater at a position is locked.
pub fn is_locked(ecs: &World, pos: Pos) -> bool {
    let rule = node_at(ecs, pos).map(|id| ecs.resource::<CircuitGraph>().rule(id));
    matches!(rule, Some(Rule::Repeater(repeater)) if repeater.locked)
}

/// The sides within its layer that the dust at a position connects to, in `Dir::HORIZONTAL` order.
pub fn dust_connections(grid: &Grid, pos: Pos) -> [bool; 4] {
    let slot = |pos| (grid.block(pos).part()).map_or(Slot::EMPTY, |part| Slot::new(part, 0));
    DustShape::of(pos, pos.neighbours().map(slot), slot).connections
}

/// A block on its way into a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// What is moving.
    pub block: Block,
    /// Which way.
    pub toward: Dir,
    /// The tick in which it set off; it lands two later.
    pub since: Tick,
}

/// What is moving into a `Part::Moving` cell.
pub fn motion(ecs: &World, pos: Pos) -> Option<Motion> {
    ecs.resource::<Blocks>().motion(ecs.resource(), pos)
}
