//! The blocks around the circuit graph: what stands where, and how each reacts, moves and shows
//! its strength. Both engines share all of it, but for choosing what to look at.

mod board;
mod bodies;
mod changes;
mod containers;
mod context;
mod faults;
mod gaps;
mod hoppers;
mod java;
mod nearby;
mod pistons;
mod push;
mod response;
mod search;
mod sky;
mod slot;
mod state;
mod timers;
mod turns;
mod updates;
mod vibrations;
mod workers;
mod worklist;

use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;

pub use self::faults::Fault;
pub(super) use self::{
    board::Board,
    containers::Inventories,
    context::At,
    hoppers::run_hoppers,
    java::View,
    pistons::run_pistons,
    search::{DustShape, MAX_DISTANCE, output},
    slot::{Slot, Traits},
    workers::Supplies,
};
use self::{
    bodies::Bodies, java::Java, nearby::Nearby, pistons::Carried, search::Search, timers::Timers,
    turns::Turns, vibrations::Vibrations, worklist::Worklist,
};
use super::graph::CircuitGraph;
pub(super) use crate::world::minecraft::parts::Kind;
use crate::world::{
    Block, Edition, Engine, Event, Grid, ItemStack, NodeId, Pos, Region, Tick,
    minecraft::{self, Material, NOON, Part, Recipes, Strength, Unsimulated, parts::Update},
};

/// Redstone's blocks, and the work that each has waiting.
#[derive(Resource, Clone, Debug, Default)]
pub(super) struct Blocks {
    pub board: Board,
    /// The layer that rests on the endless floor.
    floor: i32,
    pub java: Java,
    timers: Timers,
    search: Search,
    time_of_day: u16,
    pub recipes: Recipes,
    pub bodies: Bodies,
    vibrations: Vibrations,
    sky_watchers: Nearby,
    /// The liquid that dispensers have put down, each with the tick in which it would spread.
    spills: Vec<(Pos, Tick)>,
    /// Each node's [`load`](minecraft::parts::Context::load).
    loads: FxHashMap<NodeId, u16>,
    /// The blocks in mid-push, which all land in the next even tick.
    moving: Vec<Carried>,
    /// When they set off.
    set_off: Tick,
    /// The pistons in mid-stroke.
    strokes: Vec<NodeId>,

    /// The cells edited in the grid and not yet taken in, each with the block that it had.
    pub edited: FxHashMap<Pos, Block>,
    /// The changed cells whose neighbours have yet to react, each with its old slot.
    disturbed: Vec<(Pos, Slot)>,
    /// The blocks that have yet to look at their neighbours, and why.
    updates: Vec<(Pos, Update)>,
    /// The blocks that are about to give way.
    loose: Vec<Pos>,
    /// Whether those drop their items, as they do unless an edit is the cause.
    drops: bool,
    /// The sources whose links must be searched for again.
    unlinked: Worklist,
    /// Whether any block has changed since links were last searched for.
    pub relink_due: bool,

    /// The pistons and hoppers that may have work in the next even tick.
    awake: Worklist,
    /// The pistons that cannot push until some block changes.
    stalled: Worklist,
    /// The hopper minecarts that may have work in the next even tick.
    carts: Worklist,
    /// The containers that are new or edited, and have yet to hear what they hold.
    restocked: Worklist,
    /// The furnaces and the like that may have work in the next tick.
    working: Worklist,
    /// The droppers, dispensers and crafters that act in this tick.
    firing: Worklist,
    /// The comparators that may read something new.
    readers: Worklist,
    /// The daylight sensors that may see something new.
    sensors: Worklist,
    /// The containers whose items the grid has yet to hear of.
    unstored: Worklist,
    responding: Vec<(Pos, NodeId, Strength)>,

    /// The wire senders that have changed.
    pub senders: Vec<Pos>,
    /// What the event log has yet to hear of.
    pub events: Vec<Event>,
    /// The first few places at which the run has reached each gap, and how many of them the log has.
    pub reached: (Vec<Unsimulated>, usize),
    /// Whether a block has appeared that has no entity yet.
    pub has_newborn: bool,
    /// The items of the boxes among those.
    pub unpacked: Vec<(Pos, Vec<ItemStack>)>,
    /// The entities of broken blocks, yet to be despawned.
    pub broken: Vec<(Pos, Entity)>,
    /// Clicks that came between the phases of a redstone tick, and wait for its end.
    pub late_clicks: Vec<Pos>,
}

impl Blocks {
    /// The blocks of a grid, but for its circuit tiles.
    pub fn new(grid: &Grid, edition: Edition, floor: i32) -> Self {
        Self {
            board: Board::new(grid, edition),
            floor,
            time_of_day: NOON,
            relink_due: edition == Edition::Bedrock,
            ..Self::default()
        }
    }

    /// The block in a slot, in its true visible state.
    pub fn block(&self, graph: &CircuitGraph, slot: Slot) -> Option<minecraft::Block> {
        match slot.kind {
            Kind::Empty => None,
            Kind::Plain => Some(self.board.plain_block(slot)),
            Kind::Moving => Some(self.moving[slot.index as usize].shell),
            _ => Some(self.shown(graph, slot.id())),
        }
    }

    /// The same for a node.
    #[inline]
    pub fn shown(&self, graph: &CircuitGraph, id: NodeId) -> minecraft::Block {
        match self.is_java() {
            true => View {
                graph,
                blocks: self,
            }
            .java_block(id),
            false => graph.block(id),
        }
    }

    #[inline]
    pub fn is_java(&self) -> bool {
        self.board.edition == Edition::Java
    }

    /// The box in which there can be blocks. Java's pistons push into the floor, which only holds things up.
    #[inline]
    pub fn space(&self) -> Region {
        let Region { min, max } = Region::WORLD;
        let y = if self.is_java() {
            min.y
        } else {
            self.floor.clamp(min.y, 0)
        };
        Region {
            min: Pos { y, ..min },
            max,
        }
    }

    /// The node in a cell, or on its way into it.
    pub fn node_in(&self, pos: Pos) -> Option<NodeId> {
        match self.board.get(pos) {
            slot if slot.kind == Kind::Moving => self.moving[slot.index as usize].slot.node(),
            slot => slot.node(),
        }
    }

    pub fn has_moved_items(&self) -> bool {
        !self.unstored.is_empty()
    }

    /// Lets the pistons that were blocked try again.
    pub fn wake_stalled(&mut self) {
        self.awake.extend(self.stalled.drain());
    }

    /// Whether an edit, or what a saved one left loose, is waiting to be taken in.
    pub fn has_edits(&self) -> bool {
        !self.edited.is_empty() || !self.loose.is_empty()
    }

    /// Whether a piston or a hopper has work in the next even tick.
    #[inline]
    fn has_even_work(&self) -> bool {
        !(self.awake.is_empty()
            && self.carts.is_empty()
            && self.strokes.is_empty()
            && self.moving.is_empty())
    }

    /// Whether a block works on its own items in the next tick.
    #[inline]
    pub fn has_workers(&self) -> bool {
        !(self.restocked.is_empty() && self.working.is_empty() && self.firing.is_empty())
    }

    /// Whether anything is falling, sounding or about to spread.
    #[inline]
    pub fn is_astir(&self, now: Tick) -> bool {
        !(self.vibrations.is_quiet()
            && self.spills.is_empty()
            && self.bodies.ticks_until_due(now) > 0)
    }
}

/// The graph and its blocks during one tick. Every rule that involves both is a method of this.
pub(super) struct Circuit<'a> {
    pub graph: &'a mut CircuitGraph,
    pub blocks: &'a mut Blocks,
    pub now: Tick,
}

impl Circuit<'_> {
    #[inline]
    fn view(&self) -> View<'_> {
        View {
            graph: self.graph,
            blocks: self.blocks,
        }
    }

    #[inline]
    fn slot(&self, pos: Pos) -> Slot {
        self.blocks.board.get(pos)
    }

    /// A node's part. What dust and capacitors show may be out of date in it.
    fn part(&self, id: NodeId) -> Part {
        self.graph[id].block.part
    }

    fn part_in(&self, slot: Slot) -> Option<Part> {
        match slot.node() {
            Some(id) => Some(self.part(id)),
            None => self.blocks.block(self.graph, slot).map(|block| block.part),
        }
    }

    fn block_at(&self, pos: Pos) -> Option<minecraft::Block> {
        self.blocks.block(self.graph, self.slot(pos))
    }

    /// Without the grid, Terraria's tiles count as air.
    fn material_at(&self, pos: Pos, grid: Option<&Grid>) -> Material {
        match self.part_in(self.slot(pos)) {
            Some(part) if self.blocks.is_java() => part.java_material(),
            Some(part) => part.material(),
            None if pos.y < self.blocks.floor
                || !Region::WORLD.contains(pos)
                || grid.is_some_and(|grid| grid.is_tile(pos)) =>
            {
                Material::SOLID
            }
            None => Material::AIR,
        }
    }

    /// Whether a node is on the board, and neither in mid-push nor gone.
    pub fn is_placed(&self, id: NodeId) -> bool {
        self.slot(self.graph[id].pos).node() == Some(id)
    }

    fn is_reference(&self) -> bool {
        self.graph.engine() == Engine::Reference
    }

    /// Whether the block entity stage has anything to do in this tick.
    #[inline]
    pub fn block_entities_due(&self) -> bool {
        let has_own_work = match self.now.is_redstone_tick() {
            true => self.blocks.has_even_work(),
            false => !self.blocks.readers.is_empty(),
        };
        has_own_work
            || self.blocks.has_workers()
            || self.blocks.is_astir(self.now)
            || self.is_reference()
    }

    /// Passes over the ticks before `end` in which nothing happens, or in which logic only settles.
    #[inline]
    pub fn skip_quiet_ticks(&mut self, end: Tick, may_settle: bool) {
        let is_idle = self.graph.is_idle();
        if !(is_idle || may_settle) || !self.now.is_redstone_tick() {
            return;
        }
        let blocks = &*self.blocks;
        let has_work = blocks.has_even_work() || blocks.has_workers() || !blocks.readers.is_empty();
        if has_work || blocks.relink_due || blocks.is_astir(self.now) {
            return;
        }
        let has_timers = self.blocks.timers.next_due(self.now).is_some();
        let redstone_ticks = self.ticks_until_blocks_act().min(end.0 - self.now.0) / 2;
        if is_idle {
            self.graph.skip(redstone_ticks);
        } else if has_timers || !self.graph.settle_within(redstone_ticks) {
            return;
        }
        self.now.0 += 2 * redstone_ticks;
    }

    /// The ticks until a timer, a daylight sensor or something loose needs one.
    #[inline]
    fn ticks_until_blocks_act(&self) -> u64 {
        (self.blocks.timers.next_due(self.now).unwrap_or(u64::MAX))
            .min(self.ticks_until_sensors_look())
            .min(self.blocks.bodies.ticks_until_due(self.now))
    }

    /// Moves what falls, and delivers what has been heard.
    pub fn run_loose_things(&mut self, grid: &Grid) {
        self.move_bodies(grid);
        self.update_neighbours();
        self.deliver_vibrations();
        self.check_spills();
    }

    /// The consumers that may have work: those that were woken, or for the reference engine all.
    fn due(&self, woken: &[NodeId], has_work: impl Fn(NodeId) -> bool) -> Vec<NodeId> {
        let is_due = |&id: &NodeId| has_work(id) && self.graph.is_consuming(id);
        match self.is_reference() {
            true => self.graph.ids().filter(is_due).collect(),
            false => woken.iter().copied().filter(is_due).collect(),
        }
    }

    /// Takes the pistons and hoppers that may have work.
    pub fn take_awake(&mut self) -> Vec<NodeId> {
        self.blocks.awake.drain().collect()
    }
}
