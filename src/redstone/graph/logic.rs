//! The part of a circuit that has no loop and no memory, in an order in which it can be evaluated.

use std::collections::VecDeque;

use super::{CircuitGraph, NodeId, Port, Rule};
use crate::world::minecraft::{Part, parts};

/// The most steps in a row.
const ROW: u32 = u64::BITS;

/// A step's row, and its place in that row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place(u32);

impl Place {
    /// Where the padding of a step's readers points. No step is in its row.
    pub const NOWHERE: Self = Self(0);

    pub fn row(self) -> usize {
        (self.0 / ROW) as usize
    }

    pub fn bit(self) -> u32 {
        self.0 % ROW
    }
}

/// A node of logic.
#[derive(Clone, Copy, Debug)]
pub struct LogicNode {
    pub node: NodeId,
    /// The readers that fit in its [`Gate`](super::Gate).
    pub readers: [Place; 3],
    /// The redstone ticks within which its evaluation has had its last effect.
    pub ripple: u32,
}

/// The nodes that feed only each other and lamps, in rows. A node's readers are in earlier rows.
#[derive(Clone, Debug)]
pub struct Logic {
    steps: Vec<LogicNode>,
    /// Where each row starts among the steps.
    rows: Vec<usize>,
    places: Vec<Place>,
}

impl Logic {
    /// Works back from the nodes that feed nothing, and so never reaches a loop or what feeds one.
    pub fn of(graph: &CircuitGraph) -> Self {
        let taps =
            |id: NodeId| (graph.gates[id.index()].used_taps().iter()).chain(graph.more_taps(id));
        let count = graph.nodes.len();
        let mut readers_left = vec![0_u32; count];
        for tap in graph.ids().flat_map(taps) {
            readers_left[{ tap.root }.index()] += 1;
        }
        let mut logic = Self {
            steps: Vec::new(),
            rows: vec![0, 0],
            places: vec![Place::NOWHERE; count],
        };
        // For each node, the longest ripple and the last row among its readers.
        let mut after = vec![(0, 0); count];
        let mut ready = VecDeque::from_iter(graph.ids().filter(|id| readers_left[id.index()] == 0));
        while let Some(node) = ready.pop_front() {
            let Some(own) = settling_time(graph, node) else {
                continue;
            };
            let (ripple, last_row) = after[node.index()];
            let readers = graph.gates[node.index()]
                .wakes
                .map(|wake| logic.place(wake.node()));
            let ripple = ripple + own;
            let row = logic
                .add(
                    LogicNode {
                        node,
                        readers,
                        ripple,
                    },
                    last_row,
                )
                .row();
            for &tap in taps(node) {
                let root = { tap.root }.index();
                after[root] = (after[root].0.max(ripple + u32::from(tap.lag)), row);
                readers_left[root] -= 1;
                ready.extend((readers_left[root] == 0).then_some(tap.root));
            }
        }
        logic
    }

    fn add(&mut self, step: LogicNode, after_row: usize) -> Place {
        let row = self.rows.len() - 1;
        if row == after_row || self.steps.len() - self.rows[row] == ROW as usize {
            self.rows.push(self.steps.len());
        }
        let row = self.rows.len() - 1;
        let place = Place(row as u32 * ROW + (self.steps.len() - self.rows[row]) as u32);
        self.places[step.node.index()] = place;
        self.steps.push(step);
        place
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// A node's place, which is [`Place::NOWHERE`] unless it is logic.
    pub fn place(&self, id: NodeId) -> Place {
        *self.places.get(id.index()).unwrap_or(&Place::NOWHERE)
    }

    #[inline(always)]
    pub fn step(&self, row: usize, bit: u32) -> LogicNode {
        self.steps[self.rows[row] + bit as usize]
    }
}

/// The redstone ticks that a node needs to follow a steady input, if that is all that it does.
fn settling_time(graph: &CircuitGraph, id: NodeId) -> Option<u32> {
    let can_lock = || graph[id].inputs.iter().any(|link| link.port == Port::Lock);
    let lit = graph.history(id).latest().is_on();
    match graph.rule(id) {
        _ if graph.is_watched(id) || graph.signals[id.index()].folded => None,
        Rule::Repeater(repeater) if repeater.locked || can_lock() => None,
        Rule::Repeater(repeater) => Some(repeater.settling_time()),
        Rule::Consumer { new: false, .. }
            if graph[id].block.part == (Part::Lamp(parts::Lamp { lit })) =>
        {
            Some(1)
        }
        rule => rule.is_memoryless().then_some(1),
    }
}
