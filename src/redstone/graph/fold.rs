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

use smallvec::SmallVec;

use super::{CircuitGraph, History, Inputs, Link, NodeId, Phase, Port, Rule, Transfer};
use crate::world::{Engine, minecraft::Strength};

/// How far the strength that a block shows can be behind, and that of dust behind its source.
const SHOWN_LAG: u64 = 2;
/// The longest chain whose last block, and dust after it, can still be read from the root.
pub(super) const MAX_LAG: u64 = History::LENGTH - 1 - SHOWN_LAG;
/// The redstone ticks that an edited node waits before folding, so that busy places stay as they are.
const WARM_UP: u64 = 2 * History::LENGTH;

/// An input as the fast engine reads it: from the nearest node upstream that is not folded.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tap {
    transfer: Transfer,
    root: NodeId,
    lag: u8,
    port: Port,
}

impl Tap {
    /// The node that it reads, and how long ago.
    pub fn origin(self) -> (NodeId, u64) {
        (self.root, self.lag.into())
    }
}

/// The other end of a [`Tap`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Wake {
    pub node: NodeId,
    pub lag: u8,
    pub phase: Phase,
}

impl CircuitGraph {
    /// The same inputs as the node's links give, without a walk up any chain.
    #[inline(always)]
    pub(super) fn tapped_inputs(&self, id: NodeId, phase: Phase) -> Inputs {
        let signal = &self.signals[id.index()];
        let smooths = phase == Phase::Consume
            && matches!(signal.rule, Rule::Consumer { flickers, .. } if !flickers);
        signal.taps.iter().fold(Inputs::default(), |inputs, tap| {
            let root = &self.signals[tap.root.index()];
            let strength = match smooths && tap.lag == 0 && root.rule.is_half_pulse() {
                true => Strength::MAX,
                false => root.history.at(self.clock - u64::from(tap.lag)),
            };
            inputs.with(tap.port, tap.transfer.apply(strength))
        })
    }

    pub(super) fn switch_engine(&mut self, engine: Engine) {
        if std::mem::replace(&mut self.engine, engine) != engine {
            // Back on the fast engine, each node finds out at its next change that it is unwatched.
            for id in self.ids() {
                self.watch(id);
                self.unplug(id);
                self.mark_stale(id);
            }
        }
    }

    /// Folds all that can be folded in a graph that has just been built.
    pub(in crate::redstone) fn fold_all(&mut self) {
        if self.engine == Engine::Fast {
            // Dust first: its sources are quicker to read before they fold.
            for dust in [true, false] {
                for id in self.ids() {
                    if (self.signals[id.index()].rule == Rule::Dust) == dust {
                        self.fold_chain(id, MAX_LAG);
                    }
                }
            }
        }
        self.refresh();
    }

    /// Folds the nodes that have warmed up, and brings taps up to date, ready for a cache phase.
    #[inline]
    pub(in crate::redstone) fn refresh(&mut self) {
        while let Some((_, id)) = self.warming.pop_front_if(|(due, _)| *due <= self.clock) {
            self.signals[id.index()].warming = false;
            self.fold_chain(id, MAX_LAG);
        }
        while let Some(id) = self.stale.pop() {
            let signal = &mut self.signals[id.index()];
            signal.stale = false;
            if !signal.folded && self.engine == Engine::Fast {
                self.plug(id);
                self.warm(id);
            }
        }
    }

    /// Has a node's taps made again, and the node evaluated, before the next cache phase.
    pub(super) fn mark_stale(&mut self, id: NodeId) {
        if !std::mem::replace(&mut self.signals[id.index()].stale, true) {
            self.stale.push(id);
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
        if self.signals[id.index()].rule != Rule::Dust && reach > 0 {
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
            && !signal.watched
            && signal.rule.is_memoryless()
            && (signal.rule == Rule::Dust || (follows_one() && self.stays_recorded(id)))
    }

    fn fold(&mut self, id: NodeId) {
        let signal = &self.signals[id.index()];
        let mut needed = SHOWN_LAG - 1;
        if signal.rule != Rule::Dust {
            let (root, lag) = self.root_of(self[id].inputs[0].node);
            let height = self.height(id);
            if root == id || lag + 1 + height > MAX_LAG {
                return;
            }
            needed = height + SHOWN_LAG;
        }
        let agrees = (self.clock - needed..=self.clock).all(|moment| {
            signal.history.at(moment) == signal.rule.respond_to(self.inputs_at(id, moment - 1))
        });
        if agrees {
            self.unplug(id);
            self.convert_record(id, true);
            let signal = &mut self.signals[id.index()];
            signal.history.set(self.clock, signal.history.latest());
            signal.folded = true;
            self.mark_readers_stale(id);
        } else {
            self.warm(id);
        }
    }

    /// Makes a node keep its own strength again.
    #[inline]
    pub(super) fn unfold(&mut self, id: NodeId) {
        let signal = &self.signals[id.index()];
        if !signal.folded {
            return;
        }
        let oldest = match signal.rule {
            Rule::Dust => self.clock - (SHOWN_LAG - 1),
            _ => self.clock - (History::LENGTH - 1),
        };
        // Its own history holds up to the moment that it folded.
        let mut history = signal.history;
        if history.since() < oldest {
            history = History::steady(self.strength_at(id, oldest));
        }
        for moment in oldest.max(history.since())..=self.clock {
            history.set(moment, self.strength_at(id, moment));
        }
        self.convert_record(id, false);
        let rule = self.rule(id);
        let signal = &mut self.signals[id.index()];
        (signal.history, signal.rule, signal.folded) = (history, rule, false);
        self.mark_stale(id);
        self.mark_readers_stale(id);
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
            signal.folded && signal.rule != Rule::Dust
        });
        let heights = followers.map(|link| 1 + self.height(link.node));
        heights.max().unwrap_or(0)
    }

    /// Marks the nodes whose taps pass through this one.
    fn mark_readers_stale(&mut self, id: NodeId) {
        for nth in 0..self[id].outputs.len() {
            let reader = self[id].outputs[nth].node;
            match self.signals[reader.index()].folded {
                true => self.mark_readers_stale(reader),
                false => self.mark_stale(reader),
            }
        }
    }

    fn plug(&mut self, id: NodeId) {
        self.unplug(id);
        let main_phase = match self.signals[id.index()].rule {
            Rule::Driven => return,
            Rule::Consumer { .. } => Phase::Consume,
            Rule::Repeater(repeater) if repeater.locked => {
                self.book(Phase::Lock, self.clock, id);
                Phase::Cache
            }
            _ => Phase::Cache,
        };
        self.book(main_phase, self.clock, id);
        for nth in 0..self[id].inputs.len() {
            let tap = self.tap(self[id].inputs[nth]);
            let phase = match tap.port {
                Port::Lock => Phase::Lock,
                _ => main_phase,
            };
            self.signals[id.index()].taps.push(tap);
            let root = &mut self.signals[tap.root.index()];
            root.wakes.push(Wake {
                node: id,
                lag: tap.lag,
                phase,
            });
            // Changes that are already on their way down the chain have booked nothing.
            let (history, now) = (root.history, self.clock);
            self.book(phase, now, id);
            for age in 0..u64::from(tap.lag) {
                if history.at(now - age) != history.at(now - age - 1) {
                    self.book(phase, now - age + u64::from(tap.lag), id);
                }
            }
        }
    }

    pub(super) fn unplug(&mut self, id: NodeId) {
        for tap in std::mem::take(&mut self.signals[id.index()].taps) {
            let wakes = &mut self.signals[tap.root.index()].wakes;
            wakes.retain(|wake| wake.node != id);
        }
    }

    fn tap(&self, link: Link) -> Tap {
        let mut chain = SmallVec::<[(Link, Rule); History::LENGTH as usize]>::new();
        let mut root = link.node;
        while self.signals[root.index()].folded {
            let input = self[root].inputs[0];
            chain.push((input, self.signals[root.index()].rule));
            root = input.node;
        }
        let pass = |strength: Strength, &(input, rule): &(Link, Rule)| {
            rule.respond_to(Inputs::default().with(input.port, strength.less(input.distance)))
        };
        Tap {
            transfer: Transfer::of(|level| chain.iter().rfold(level, pass).less(link.distance)),
            root,
            lag: chain.len() as u8,
            port: link.port,
        }
    }
}
