//! The blocks around the circuit graph: what stands where, and how each reacts, moves and shows
//! its strength. Both engines share all of it, but for choosing what to look at.

mod board;
mod changes;
mod containers;
mod context;
mod faults;
mod hoppers;
mod pistons;
mod push;
mod response;
mod search;
mod slot;
mod state;
mod timers;
mod turns;
mod worklist;

use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;

pub use self::faults::Fault;
pub(super) use self::{
    board::Board,
    containers::Inventories,
    context::At,
    hoppers::{run_droppers, run_hoppers},
    pistons::run_pistons,
    search::DustShape,
    slot::{Slot, Traits},
};
use self::{pistons::Carried, search::Search, timers::Timers, turns::Turns, worklist::Worklist};
use super::graph::CircuitGraph;
pub(super) use crate::world::minecraft::parts::Kind;
use crate::world::{
    Block, Engine, Event, Grid, NodeId, Pos, Tick,
    minecraft::{self, NOON, Part, Strength},
};

/// Redstone's blocks, and the work that each has waiting.
#[derive(Resource, Clone, Debug)]
pub(super) struct Blocks {
    pub board: Board,
    timers: Timers,
    search: Search,
    time_of_day: u16,
    /// The mobs on each plate, and the checks that the arrow in a button will outlast.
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
    /// The blocks that are about to give way.
    loose: Vec<Pos>,
    /// The sources whose links must be searched for again.
    unlinked: Worklist,
    /// Whether any block has changed since links were last searched for.
    pub relink_due: bool,

    /// The pistons and hoppers that may have work in the next even tick.
    awake: Worklist,
    /// The pistons that cannot push until some block changes.
    stalled: Worklist,
    /// The droppers and dispensers that act in this tick.
    firing: Worklist,
    /// The comparators that may read something new.
    readers: Worklist,
    /// The daylight sensors that may see something new.
    sensors: Worklist,
    /// The containers whose items the grid has yet to hear of.
    restocked: Worklist,
    responding: Vec<(Pos, NodeId, Strength)>,

    /// The wire senders that have changed.
    pub senders: Vec<Pos>,
    /// What the event log has yet to hear of.
    pub events: Vec<Event>,
    /// The entities of broken blocks, yet to be despawned.
    pub broken: Vec<(Pos, Entity)>,
    /// Clicks that came between the phases of a redstone tick, and wait for its end.
    pub late_clicks: Vec<Pos>,
}

impl Blocks {
    /// The blocks of a grid, but for its circuit tiles.
    pub fn new(grid: &Grid) -> Self {
        Self {
            board: Board::new(grid),
            timers: Timers::default(),
            search: Search::default(),
            time_of_day: NOON,
            loads: FxHashMap::default(),
            moving: Vec::new(),
            set_off: Tick::default(),
            strokes: Vec::new(),
            edited: FxHashMap::default(),
            disturbed: Vec::new(),
            loose: Vec::new(),
            unlinked: Worklist::default(),
            relink_due: true,
            awake: Worklist::default(),
            stalled: Worklist::default(),
            firing: Worklist::default(),
            readers: Worklist::default(),
            sensors: Worklist::default(),
            restocked: Worklist::default(),
            responding: Vec::new(),
            senders: Vec::new(),
            events: Vec::new(),
            broken: Vec::new(),
            late_clicks: Vec::new(),
        }
    }

    /// The block in a slot, in its true visible state.
    pub fn block(&self, graph: &CircuitGraph, slot: Slot) -> Option<minecraft::Block> {
        match slot.kind {
            Kind::Empty => None,
            Kind::Plain => Some(self.board.plain_block(slot)),
            Kind::Moving => Some(self.board.moving_block()),
            _ => Some(graph.block(slot.id())),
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
        !self.restocked.is_empty()
    }

    /// Lets the pistons that were blocked try again.
    pub fn wake_stalled(&mut self) {
        self.awake.extend(self.stalled.drain());
    }

    /// Whether an edit, or what a saved one left loose, is waiting to be taken in.
    pub fn has_edits(&self) -> bool {
        !self.edited.is_empty() || !self.loose.is_empty()
    }

    /// Whether a piston, hopper or comparator has work in the next even tick.
    fn has_even_work(&self) -> bool {
        !(self.awake.is_empty()
            && self.readers.is_empty()
            && self.strokes.is_empty()
            && self.moving.is_empty())
    }
}

/// The graph and its blocks during one tick. Every rule that involves both is a method of this.
pub(super) struct Circuit<'a> {
    pub graph: &'a mut CircuitGraph,
    pub blocks: &'a mut Blocks,
    pub now: Tick,
}

impl Circuit<'_> {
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
        let even_work = || self.blocks.has_even_work() || self.is_reference();
        !self.blocks.firing.is_empty() || (self.now.is_redstone_tick() && even_work())
    }

    /// Passes over the ticks before `end` in which nothing happens, or in which logic only settles.
    #[inline]
    pub fn skip_quiet_ticks(&mut self, end: Tick, may_settle: bool) {
        let is_idle = self.graph.is_idle();
        let busy = self.blocks.has_even_work() || self.blocks.relink_due;
        if !(is_idle || may_settle) || busy || !self.now.is_redstone_tick() {
            return;
        }
        let timer = self.blocks.timers.next_due(self.now);
        let quiet = (timer.unwrap_or(u64::MAX)).min(self.ticks_until_sensors_look());
        let redstone_ticks = quiet.min(end.0 - self.now.0) / 2;
        if is_idle {
            self.graph.skip(redstone_ticks);
        } else if timer.is_some() || !self.graph.settle_within(redstone_ticks) {
            return;
        }
        self.now.0 += 2 * redstone_ticks;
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
