//! Reading the circuit without disturbing it.

use bevy_ecs::world::World;
use itertools::Itertools;

use super::{
    Activity, CircuitGraph, Fault, Port,
    blocks::{Blocks, DustShape, Kind, MAX_DISTANCE, Slot, Traits, View, output},
    graph::{Link, Rule},
    tiles::with_linked_copy,
};
use crate::world::{
    Block, Body, Cell, Dir, Grid, NodeId, Pos, Region, Tick,
    minecraft::{Part, Strength},
};

/// The node at a position, unless an edit has just replaced its block.
fn node_at(ecs: &World, pos: Pos) -> Option<NodeId> {
    let is_current = Region::WORLD.contains(pos) && !is_replaced(ecs, pos);
    is_current.then(|| ecs.resource::<Blocks>().board.get(pos).node())?
}

fn is_replaced(ecs: &World, pos: Pos) -> bool {
    let before = ecs.resource::<Blocks>().edited.get(&pos);
    before.is_some_and(|&before| before != ecs.resource::<Grid>().block(pos))
}

/// The circuit, if it is under Java's rules.
fn java(ecs: &World) -> Option<View<'_>> {
    let blocks = ecs.resource::<Blocks>();
    blocks.is_java().then(|| View {
        graph: ecs.resource(),
        blocks,
    })
}

/// A stored cell in its true visible state.
pub fn visible(ecs: &World, pos: Pos, stored: Cell) -> Cell {
    match stored.block.is_entity().then(|| node_at(ecs, pos)) {
        Some(Some(id)) => stored.with_block(ecs.resource::<Blocks>().shown(ecs.resource(), id)),
        _ => stored,
    }
}

/// The strength in the circuit graph at a position. A conductor that is no component has the
/// strongest power that reaches it.
pub fn power(ecs: &World, pos: Pos) -> Strength {
    let (graph, board) = (
        ecs.resource::<CircuitGraph>(),
        &ecs.resource::<Blocks>().board,
    );
    let part = ecs.resource::<Grid>().block(pos).part();
    if let Some(java) = java(ecs) {
        return match is_replaced(ecs, pos) {
            true => part.and_then(Part::strength).unwrap_or_default(),
            false => java.power(pos, board.get(pos)),
        };
    }
    let conducts = |part: Part| part.roles().is_empty() && part.material().conducts;
    if part.is_some_and(conducts) && board.get(pos).has(Traits::CONDUCTS) {
        let reaches = |&(dir, slot): &(Dir, Slot)| match slot.kind {
            Kind::Dust => {
                let (dust, get) = (pos.step(dir), |pos| board.get(pos));
                let side = Dir::HORIZONTAL
                    .iter()
                    .position(|&side| side == dir.opposite());
                side.map_or(dir == Dir::Up, |side| {
                    DustShape::of(dust, board.around(dust), get).points_at(side)
                })
            }
            _ => slot.is_source() && output(slot, dir.opposite()) == (true, true),
        };
        let sources = Dir::ALL.into_iter().zip(board.around(pos)).filter(reaches);
        return sources
            .map(|(_, slot)| graph.strength(slot.id()))
            .max()
            .unwrap_or_default();
    }
    match node_at(ecs, pos) {
        Some(id) => graph.strength(id),
        None => part.and_then(Part::strength).unwrap_or_default(),
    }
}

/// The falling blocks, loose items and primed TNT, oldest first.
pub fn bodies(ecs: &World) -> impl Iterator<Item = Body> {
    ecs.resource::<Blocks>().bodies.describe(*ecs.resource())
}

/// The strength that arrives at a position: for a capacitor, at its rear.
pub fn input(ecs: &World, pos: Pos) -> Strength {
    let graph = ecs.resource::<CircuitGraph>();
    node_at(ecs, pos).map_or(Strength::MIN, |id| match java(ecs) {
        Some(java) => java.input(pos, java.blocks.board.get(pos), Port::Main),
        None => graph.input(id, Port::Main),
    })
}

/// The sources that reach a position, each with its distance, nearest first.
pub fn sources(ecs: &World, pos: Pos) -> Vec<(Pos, u8)> {
    let graph = ecs.resource::<CircuitGraph>();
    let links = node_at(ecs, pos)
        .into_iter()
        .flat_map(|id| match java(ecs) {
            Some(java) => java.links_into(pos, MAX_DISTANCE),
            None => graph[id].inputs.to_vec(),
        });
    let mut sources = Vec::from_iter(links.map(|link| (graph[link.node].pos, link.distance)));
    sources.sort_unstable_by_key(|&(pos, distance)| (distance, pos));
    sources
}

/// Whether a source reaches a piston or a dropper only by way of the cell above it, as Java allows.
pub fn is_quasi_connected(ecs: &World, pos: Pos, source: Pos) -> bool {
    java(ecs)
        .zip(node_at(ecs, source))
        .is_some_and(|(java, source)| java.is_quasi_connected(pos, source))
}

/// How many sources the fast engine runs without updates, under Java's rules.
pub fn compiled_sources(ecs: &World) -> usize {
    ecs.resource::<Blocks>().java.compiled_sources()
}

/// Whether the repeater at a position is locked.
pub fn is_locked(ecs: &World, pos: Pos) -> bool {
    if let Some((java, id)) = java(ecs).zip(node_at(ecs, pos)) {
        return matches!(java.java_block(id).part, Part::Repeater(repeater) if repeater.locked);
    }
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
    /// Whether it is one of Java's pistons, which stays where it is while its arm comes in.
    pub is_retracting: bool,
}

/// What is moving into a `Part::Moving(parts::Moving)` cell.
pub fn motion(ecs: &World, pos: Pos) -> Option<Motion> {
    ecs.resource::<Blocks>()
        .motion(ecs.resource(), pos, *ecs.resource())
}

/// A node of the circuit graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphNode {
    /// Where it stands.
    pub pos: Pos,
    /// What it is, in its visible state.
    pub block: Block,
    /// The edges into it, by source.
    pub inputs: Vec<Edge>,
}

/// The way from a source to one of its receivers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    /// The source.
    pub from: Pos,
    /// Where it enters the receiver.
    pub port: Port,
    /// The strength lost on the way.
    pub distance: u8,
}

/// Every node but dust, by position, as the graph will be once any edits are taken in.
pub fn graph_nodes(ecs: &World) -> Vec<GraphNode> {
    with_linked_copy(ecs, |circuit| {
        let graph = &*circuit.graph;
        let edge = |link: &Link| Edge {
            from: graph[link.node].pos,
            port: link.port,
            distance: link.distance,
        };
        let component = |id| GraphNode {
            pos: graph[id].pos,
            block: circuit.blocks.shown(graph, id).into(),
            inputs: graph[id].inputs.iter().map(edge).sorted().collect(),
        };
        let listed =
            |&id: &NodeId| circuit.is_placed(id) && !graph[id].block.part.roles().is_empty();
        let components = graph.ids().filter(listed).map(component);
        components.sorted_by_key(|node| node.pos).collect()
    })
}

/// The likely mistakes in the circuit, by kind and then position.
pub fn faults(ecs: &World) -> Vec<(Fault, Pos)> {
    with_linked_copy(ecs, |circuit| circuit.faults(ecs.resource()))
}

/// What the component at a position has done, if a recording is being made.
pub fn activity(ecs: &World, pos: Pos) -> Option<Activity> {
    activity_of(ecs, node_at(ecs, pos)?)
}

fn activity_of(ecs: &World, id: NodeId) -> Option<Activity> {
    java(ecs).map_or_else(
        || ecs.resource::<CircuitGraph>().activity(id),
        |java| java.activity(id),
    )
}

/// Every component that has changed in the recording.
pub fn activities(ecs: &World) -> Vec<(Pos, Activity)> {
    let graph = ecs.resource::<CircuitGraph>();
    let active = |id| {
        let activity = activity_of(ecs, id).filter(|activity| activity.changes > 0)?;
        (node_at(ecs, graph[id].pos) == Some(id)).then_some((graph[id].pos, activity))
    };
    graph.ids().filter_map(active).collect()
}
