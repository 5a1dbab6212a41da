//! The circuit graph: who powers whom, how strongly, and what changes in each redstone tick.
//!
//! Every circuit tile is a node. A link runs from a source straight to each receiver, weighted by
//! the dust between them; dust has links in, to show a strength, but none out. Nothing here knows
//! what stands in which cell.

mod fold;
mod history;
mod phases;
mod recorder;
mod reference;
mod repeater;
mod rule;
mod torch;
mod wheel;

use std::{collections::VecDeque, ops};

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

pub use self::recorder::Activity;
use self::{
    fold::{Tap, Wake},
    history::{History, Moment, Transfer},
    recorder::Record,
    rule::Inputs,
    wheel::{Booked, Phase, Turn, Wheel},
};
pub(super) use self::{
    repeater::Repeater,
    rule::{Rule, shown_strength},
};
use crate::world::{
    Engine, NodeId, Pos, Tick,
    minecraft::{Block, Part, Strength},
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
    pub inputs: SmallVec<[Link; 2]>,
    /// In sorted order.
    pub outputs: SmallVec<[Link; 2]>,
}

/// The part of a node that the phases touch, packed apart from the rest.
#[derive(Clone, Debug)]
struct Signal {
    history: History,
    rule: Rule,
    booked: Booked,
    /// Whether its strength is worked out from its sources when asked for, and not stored.
    folded: bool,
    /// Whether something beside it must hear of each change that it shows.
    watched: bool,
    /// Whether it is on the list of nodes whose taps are out of date.
    stale: bool,
    /// Whether it is on the list of nodes to be folded.
    warming: bool,
    taps: SmallVec<[Tap; 2]>,
    wakes: SmallVec<[Wake; 2]>,
}

/// Redstone's signal state, indexed by the [`NodeId`] in each tile's role component.
#[derive(Resource, Clone, Debug)]
pub struct CircuitGraph {
    engine: Engine,
    nodes: Vec<Node>,
    signals: Vec<Signal>,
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
    /// The strengths that the next commit takes.
    cached: Vec<(NodeId, Strength)>,
    /// Consumers and watched nodes that have changed since the last block response.
    changed: Vec<NodeId>,
    /// Torches that have just burnt out.
    burnt: Vec<NodeId>,
    stale: Vec<NodeId>,
    warming: VecDeque<(Moment, NodeId)>,
}

impl ops::Index<NodeId> for CircuitGraph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

/// Nodes and links.
impl CircuitGraph {
    /// An empty graph with room for some nodes.
    pub(super) fn new(engine: Engine, now: Tick, capacity: usize) -> Self {
        let clock = START;
        Self {
            engine,
            nodes: Vec::with_capacity(capacity),
            signals: Vec::with_capacity(capacity),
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
            cached: Vec::new(),
            changed: Vec::new(),
            burnt: Vec::new(),
            stale: Vec::new(),
            warming: VecDeque::new(),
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

    /// Adds a node that is not yet in the circuit; see [`Self::enter`].
    pub(super) fn add(&mut self, pos: Pos, block: Block, entity: Entity) -> NodeId {
        let node = Node {
            pos,
            block,
            entity,
            inputs: SmallVec::new(),
            outputs: SmallVec::new(),
        };
        if let Some(id) = self.unused.pop() {
            self.nodes[id.index()] = node;
            self.set_record(id, Record::default());
            return id;
        }
        self.nodes.push(node);
        self.signals.push(Signal {
            history: History::steady(Strength::MIN),
            rule: Rule::Driven,
            booked: Booked::default(),
            folded: false,
            watched: false,
            stale: false,
            warming: false,
            taps: SmallVec::new(),
            wakes: SmallVec::new(),
        });
        NodeId::new(self.nodes.len() - 1)
    }

    /// Puts a node into the circuit at a position, starting from its block state.
    pub(super) fn enter(&mut self, id: NodeId, pos: Pos) {
        let node = &mut self.nodes[id.index()];
        let signal = &mut self.signals[id.index()];
        node.pos = pos;
        signal.history = History::steady(shown_strength(node.block.part).unwrap_or_default());
        signal.rule = Rule::of(node.block.part);
        signal.watched = self.engine == Engine::Reference;
        self.mark_stale(id);
    }

    /// Takes a node out of the circuit, with all its links.
    pub(super) fn leave(&mut self, id: NodeId) {
        self.set_outputs(id, &[]);
        self.unfold(id);
        self.unplug(id);
        self.remember_last_change(id, self.clock);
        for input in std::mem::take(&mut self.nodes[id.index()].inputs) {
            let outputs = &mut self.nodes[input.node.index()].outputs;
            outputs.retain(|output| output.node != id);
        }
        let signal = &mut self.signals[id.index()];
        signal.rule = Rule::Driven;
        signal.history = History::steady(Strength::MIN);
    }

    /// Frees the id of a node that has left the circuit.
    pub(super) fn remove(&mut self, id: NodeId) {
        self.nodes[id.index()].entity = Entity::PLACEHOLDER;
        self.unused.push(id);
    }

    /// Replaces a source's links with a sorted list. Receivers whose links stay are not disturbed.
    pub(super) fn set_outputs(&mut self, source: NodeId, outputs: &[Link]) {
        use itertools::EitherOrBoth::{Left, Right};
        if self[source].outputs[..] == *outputs {
            return;
        }
        let old = self[source].outputs.clone();
        for change in itertools::merge_join_by(&old, outputs, |old, new| old.cmp(new)) {
            let (Left(&output) | Right(&output)) = change else {
                continue;
            };
            self.unfold(output.node);
            self.mark_stale(output.node);
            let input = Link {
                node: source,
                ..output
            };
            let inputs = &mut self.nodes[output.node.index()].inputs;
            match change {
                Left(_) => inputs.retain(|link| *link != input),
                _ => inputs.push(input),
            }
        }
        if let Rule::Torch { burn, .. } = self.rule(source) {
            let looped = outputs.iter().any(|link| link.node == source);
            self.set_rule(source, Rule::Torch { looped, burn });
        }
        self.nodes[source.index()].outputs = SmallVec::from_slice(outputs);
    }

    pub(super) fn set_entity(&mut self, id: NodeId, entity: Entity) {
        self.nodes[id.index()].entity = entity;
    }

    /// Changes the state that a node's block shows.
    pub(super) fn set_part(&mut self, id: NodeId, part: Part) {
        self.nodes[id.index()].block.part = part;
    }

    pub(super) fn rule(&self, id: NodeId) -> Rule {
        let signal = &self.signals[id.index()];
        match signal.rule {
            Rule::Repeater(Repeater { delay, .. }) if signal.folded => {
                Rule::Repeater(Repeater::at_rest(delay, self.strength(id).is_on()))
            }
            rule => rule,
        }
    }

    /// Changes a node's settings or memory, with effect from the next cache phase.
    pub(super) fn set_rule(&mut self, id: NodeId, rule: Rule) {
        if self.rule(id) != rule {
            self.unfold(id);
            self.signals[id.index()].rule = rule;
            self.mark_stale(id);
        }
    }
}

/// Strengths.
impl CircuitGraph {
    /// Whether a redstone tick is part of the way through its phases, so that nothing may change.
    pub(super) fn is_evaluating(&self) -> bool {
        self.evaluating
    }

    /// Tells an observer what to output from the next commit on.
    pub(super) fn set_lit(&mut self, observer: NodeId, lit: bool) {
        self.signals[observer.index()].rule = Rule::Observer { lit };
        self.book(Phase::Cache, self.clock, observer);
    }

    /// A node's strength now.
    pub(super) fn strength(&self, id: NodeId) -> Strength {
        match self.signals[id.index()].rule {
            Rule::Dust => self.strength_at(id, self.consumed),
            _ => self.strength_at(id, self.clock),
        }
    }

    /// A node's strength at the last block response.
    pub(super) fn shown_strength(&self, id: NodeId) -> Strength {
        self.strength_at(id, self.shown)
    }

    fn strength_at(&self, id: NodeId, moment: Moment) -> Strength {
        let signal = &self.signals[id.index()];
        match signal.folded {
            true => signal.rule.respond_to(self.inputs_at(id, moment - 1)),
            false => signal.history.at(moment),
        }
    }

    /// A node's block in its true visible state.
    pub(super) fn block(&self, id: NodeId) -> Block {
        let mut block = self[id].block;
        match &mut block.part {
            Part::Dust { strength } | Part::Comparator { strength, .. } => {
                *strength = self.shown_strength(id);
            }
            Part::Torch { lit, .. } | Part::Repeater { lit, .. } => {
                *lit = self.shown_strength(id).is_on();
            }
            _ => {}
        }
        block
    }

    /// Gives a node that has just entered the circuit the strength that it showed at the last
    /// block response, and the one that it has now.
    pub(super) fn restore_strength(&mut self, id: NodeId, shown: Strength, now: Strength) {
        let history = &mut self.signals[id.index()].history;
        *history = History::steady(shown);
        history.set(self.clock, now);
        if shown != now {
            self.changed.push(id);
        }
    }

    /// Starts a new graph between a redstone tick and its block response.
    pub(super) fn await_response(&mut self) {
        self.shown = self.clock - 1;
    }

    /// Whether a node's visible changes are reported by [`Self::show`].
    pub(super) fn is_watched(&self, id: NodeId) -> bool {
        self.signals[id.index()].watched
    }

    /// Has a node's visible changes reported from now on.
    pub(super) fn watch(&mut self, id: NodeId) {
        if !self.is_watched(id) {
            self.unfold(id);
            self.signals[id.index()].watched = true;
            if self.shown != self.clock {
                self.changed.push(id);
            }
        }
    }

    /// Takes note that nothing needs a node's changes any more.
    pub(super) fn unwatch(&mut self, id: NodeId) {
        if self.engine == Engine::Fast {
            self.signals[id.index()].watched = false;
            self.warm(id);
        }
    }

    /// The consumers and watched nodes that may have something new to show.
    pub(super) fn changed(&self) -> &[NodeId] {
        &self.changed
    }

    /// Makes every strength visible at once. Fills `into` with the consumers and watched nodes
    /// that changed, in order of position, each with the strength that it showed before.
    pub(super) fn show(&mut self, into: &mut Vec<(Pos, NodeId, Strength)>) {
        let before = std::mem::replace(&mut self.shown, self.clock);
        if self.changed.is_empty() {
            return;
        }
        for &id in &self.changed {
            let was = self.strength_at(id, before);
            if was != self.strength(id) && self.signals[id.index()].rule != Rule::Driven {
                into.push((self[id].pos, id, was));
            }
        }
        self.changed.clear();
        into.sort_unstable();
        into.dedup();
    }

    /// Takes the torches that have burnt out since the last call, in order of position.
    pub(super) fn take_burnt(&mut self) -> Vec<NodeId> {
        let mut burnt = std::mem::take(&mut self.burnt);
        burnt.sort_unstable_by_key(|&id| self[id].pos);
        burnt
    }

    pub(super) fn has_burnt(&self) -> bool {
        !self.burnt.is_empty()
    }
}
