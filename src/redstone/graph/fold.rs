//! Folding: nodes that merely repeat an earlier strength are not evaluated at all.
//!
//! A torch, a comparator or a one-tick repeater with a single source shows a fixed function of
//! what that source was one redstone tick ago, and a chain of them a fixed function of what its
//! *root* was several ticks ago. So the node at the end of the chain *taps* the root's [`History`],
//! and a change of the root *wakes* it after that lag. Dust feeds nothing, so it folds whatever
//! its sources. A folded node's strength is worked out when someone asks for it.
//!
//! A node folds only once its own history agrees with what would be worked out. It unfolds, with
//! its history filled in, before anything about it changes. Neither step can be seen from outside.

use super::{CircuitGraph, History, NodeId, Port, Rule};
use crate::world::Engine;

/// How far the strength that a block shows can be behind, and that of dust behind its source.
const SHOWN_LAG: u64 = 2;
/// The longest chain whose last block, and dust after it, can still be read from the root.
pub(super) const MAX_LAG: u64 = History::LENGTH - 1 - SHOWN_LAG;
/// The redstone ticks that an edited node waits before folding, so that busy places stay as they are.
const WARM_UP: u64 = 2 * History::LENGTH;
/// How far to look for the head of a chain, which a ring does not have.
const LOOK_UPSTREAM: u64 = 64;

impl CircuitGraph {
    /// Folds all that can be folded in a graph that has just been built.
    pub(in crate::redstone) fn fold_all(&mut self) {
        if self.engine == Engine::Fast {
            // Dust first: its sources are quicker to read before they fold.
            for dust in [true, false] {
                for id in self.ids() {
                    if self.signals[id.index()].rule.is_dust() == dust {
                        self.fold_chain(id, LOOK_UPSTREAM);
                    }
                }
            }
        }
        self.refresh();
    }

    /// Folds the nodes that have warmed up.
    pub(super) fn fold_warm(&mut self) {
        while let Some((_, id)) = self.warming.pop_front_if(|(due, _)| *due <= self.clock) {
            self.signals[id.index()].warming = false;
            self.fold_chain(id, LOOK_UPSTREAM);
        }
    }

    /// Has a node folded in a while, if it can be.
    pub(super) fn warm(&mut self, id: NodeId) {
        let shape_fits = match self.signals[id.index()].rule {
            Rule::Dust => true,
            Rule::Torch { .. } | Rule::Comparator { .. } | Rule::Repeater(_) => {
                self[id].inputs.len() == 1
            }
            _ => false,
        };
        if shape_fits && !std::mem::replace(&mut self.signals[id.index()].warming, true) {
            self.warming.push_back((self.clock + WARM_UP, id));
        }
    }

    /// Folds a node after those upstream of it, so that chains come out as long as they can.
    fn fold_chain(&mut self, id: NodeId, reach: u64) {
        if !self.can_fold(id) {
            return;
        }
        if !self.signals[id.index()].rule.is_dust() && reach > 0 {
            self.fold_chain(self[id].inputs[0].node, reach - 1);
        }
        // In a ring, the walk upstream has come back and folded this node too.
        if self.can_fold(id) {
            self.fold(id);
        }
    }

    fn can_fold(&self, id: NodeId) -> bool {
        let signal = &self.signals[id.index()];
        let follows_one = || matches!(self[id].inputs[..], [link] if link.port != Port::Lock);
        !signal.folded
            && !self.is_watched(id)
            && signal.rule.is_memoryless()
            && (signal.rule.is_dust() || (follows_one() && self.stays_recorded(id)))
    }

    fn fold(&mut self, id: NodeId) {
        let signal = &self.signals[id.index()];
        let mut needed = SHOWN_LAG - 1;
        if !signal.rule.is_dust() {
            let (root, lag) = self.root_of(self[id].inputs[0].node);
            let height = self.height(id);
            if root == id || lag + 1 + height > MAX_LAG {
                return;
            }
            needed = height + SHOWN_LAG;
        }
        let agrees = (self.clock - needed..=self.clock).all(|moment| {
            self.history(id).at(moment) == signal.rule.respond_to(self.inputs_at(id, moment - 1))
        });
        if agrees {
            self.unplug(id);
            self.convert_record(id, true);
            let history = &mut self.gates[id.index()].history;
            history.set(self.clock, history.latest());
            self.signals[id.index()].folded = true;
            self.mark_readers_stale(id);
        } else {
            self.warm(id);
        }
    }

    /// Makes a node keep its own strength again.
    #[inline]
    pub(super) fn unfold(&mut self, id: NodeId) {
        if self.signals[id.index()].folded {
            self.fill_history(id);
            self.mark_stale(id);
            self.mark_readers_stale(id);
        }
    }

    fn fill_history(&mut self, id: NodeId) {
        let oldest = match self.rule(id) {
            Rule::Dust => self.clock - (SHOWN_LAG - 1),
            _ => self.clock - (History::LENGTH - 1),
        };
        // Its own history holds up to the moment that it folded.
        let mut history = self.history(id);
        if history.since() < oldest {
            history = History::steady(self.strength_at(id, oldest));
        }
        for moment in oldest.max(history.since())..=self.clock {
            history.set(moment, self.strength_at(id, moment));
        }
        self.convert_record(id, false);
        self.gates[id.index()].history = history;
        self.signals[id.index()].folded = false;
    }

    /// The first node at or upstream of a source that is not folded, and how many ticks away it is.
    pub(super) fn root_of(&self, mut source: NodeId) -> (NodeId, u64) {
        let mut lag = 0;
        while self.signals[source.index()].folded {
            (source, lag) = (self[source].inputs[0].node, lag + 1);
        }
        (source, lag)
    }

    /// The length of the longest folded chain that hangs on a node, dust aside.
    fn height(&self, id: NodeId) -> u64 {
        let followers = self[id].outputs.iter().filter(|link| {
            let signal = &self.signals[link.node.index()];
            signal.folded && !signal.rule.is_dust()
        });
        let heights = followers.map(|link| 1 + self.height(link.node));
        heights.max().unwrap_or(0)
    }
}
