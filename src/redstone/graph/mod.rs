//! The circuit graph: who powers whom, how strongly, and what changes in each redstone tick.
//!
//! Every circuit tile is a node. A link runs from a source straight to each receiver, weighted by
//! the dust between them; dust has links in, to show a strength, but none out. Nothing here knows
//! what stands in which cell.

mod fold;
mod gate;
mod history;
mod links;
mod logic;
mod phases;
mod recorder;
mod reference;
mod repeater;
mod rule;
mod settling;
mod strengths;
mod taps;
mod torch;
mod wheel;

use std::{collections::VecDeque, ops};

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

pub use self::recorder::Activity;
use self::{
    gate::{Gate, Spill, Tables, Tap},
    history::{History, Moment, Transfer},
    recorder::Record,
    rule::Inputs,
    settling::Settling,
    wheel::{Job, Wake, Wheel},
};
pub(super) use self::{repeater::Repeater, rule::Rule};
use crate::world::{
    Engine, NodeId, Pos, Tick,
    minecraft::{Block, Strength},
};

/// The clock of a new graph, late enough that every history can look back from it.
const START: Moment = 2 * History::LENGTH;

/// Where a link enters its receiver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Port {
    /// The ordinary input, which for a repeater or comparator is its rear.
    Main,
    /// A comparator's side.
    Side,
    /// A repeater's side.
    Lock,
}

/// One end of an edge, as the other end sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    /// The source, in a list of inputs, or the receiver, in a list of outputs.
    pub node: NodeId,
    /// Where it enters the receiver.
    pub port: Port,
    /// The strength lost on the way.
    pub distance: u8,
}

/// What a node is and how it is linked.
#[derive(Clone, Debug)]
pub struct Node {
    pub pos: Pos,
    /// Its visible state, but for what [`CircuitGraph::block`] works out from its strength.
    pub block: Block,
    pub entity: Entity,
    pub inputs: SmallVec<Link, 2>,
    /// In sorted order.
    pub outputs: SmallVec<Link, 2>,
}

/// A node's rule, and how the fast engine treats it. Its [`Gate`] holds what is used more often.
#[derive(Clone, Debug, Default)]
struct Signal {
    rule: Rule,
    /// The moment of its last cache phase.
    cached_at: Moment,
    /// Whether its strength is worked out from its sources when asked for, and not stored.
    folded: bool,
    /// Whether it is on the list of nodes whose taps are out of date.
    stale: bool,
    /// Whether it is on the list of nodes to be folded.
    warming: bool,
    spill: Option<Box<Spill>>,
}

/// Redstone's signal state, indexed by the [`NodeId`] in each tile's role component.
#[derive(Resource, Clone, Debug)]
pub struct CircuitGraph {
    engine: Engine,
    nodes: Vec<Node>,
    signals: Vec<Signal>,
    gates: Vec<Gate>,
    tables: Tables,
    unused: Vec<NodeId>,
    /// The moment that the next cache phase reads. Each commit advances it.
    clock: Moment,
    /// The clock at the last consume phase, when dust took its strength.
    consumed: Moment,
    /// The clock at the last block response, when blocks showed their strength.
    shown: Moment,
    /// Whether a cache phase has begun and the lock check after it has not ended.
    evaluating: bool,
    /// The engine to switch to once it has.
    next_engine: Option<Engine>,
    /// Whether to start or stop recording then.
    next_recording: Option<bool>,
    /// The tick whose cache phase reads [`START`].
    first_tick: Tick,
    /// One for each node, while changes are being recorded.
    records: Option<Vec<Record>>,
    wheel: Wheel,
    /// The last moment for which anything may be on the wheel.
    busy_until: Moment,
    /// The strengths that the next commit takes.
    cached: Vec<(NodeId, Strength)>,
    /// Consumers and watched nodes that have changed since the last block response.
    changed: Vec<NodeId>,
    /// Torches that have just burnt out.
    burnt: Vec<NodeId>,
    stale: Vec<NodeId>,
    warming: VecDeque<(Moment, NodeId)>,
    settling: Settling,
}

impl ops::Index<NodeId> for CircuitGraph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl CircuitGraph {
    /// An empty graph with room for some nodes.
    pub(super) fn new(engine: Engine, now: Tick, capacity: usize) -> Self {
        let clock = START;
        Self {
            engine,
            nodes: Vec::with_capacity(capacity),
            signals: Vec::with_capacity(capacity),
            gates: Vec::with_capacity(capacity),
            tables: Tables::default(),
            unused: Vec::new(),
            clock,
            consumed: clock,
            shown: clock,
            evaluating: false,
            next_engine: None,
            next_recording: None,
            first_tick: now + now.0 % 2,
            records: None,
            wheel: Wheel::default(),
            busy_until: clock,
            cached: Vec::new(),
            changed: Vec::new(),
            burnt: Vec::new(),
            stale: Vec::new(),
            warming: VecDeque::new(),
            settling: Settling::default(),
        }
    }

    pub(super) fn engine(&self) -> Engine {
        self.engine
    }

    /// The tick whose cache phase reads a moment.
    fn tick_of(&self, moment: Moment) -> Tick {
        self.first_tick + 2 * moment.saturating_sub(START)
    }

    /// Switches engines, as soon as no redstone tick is in progress.
    pub(super) fn set_engine(&mut self, engine: Engine) {
        self.next_engine = Some(engine);
        self.apply_settings();
    }

    /// Starts a new recording or stops one, as soon as no redstone tick is in progress.
    pub(super) fn set_recording(&mut self, on: bool) {
        self.next_recording = Some(on);
        self.apply_settings();
    }

    #[inline]
    fn apply_settings(&mut self) {
        if let Some(engine) = self.next_engine.take_if(|_| !self.evaluating) {
            self.switch_engine(engine);
        }
        if let Some(on) = self.next_recording.take_if(|_| !self.evaluating) {
            self.start_recording(on);
        }
    }

    /// Every id given out so far. Those no longer in use have no links and never change.
    pub(super) fn ids(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId::new)
    }

    fn switch_engine(&mut self, engine: Engine) {
        if std::mem::replace(&mut self.engine, engine) != engine {
            // Back on the fast engine, each node finds out at its next change that it is unwatched.
            for id in self.ids() {
                self.watch(id);
                self.unplug(id);
                self.mark_stale(id);
            }
        }
    }
}
