//! Reading strengths, and showing them.
//!
//! What dust, a torch, a repeater or a comparator shows is its strength at the last block
//! response, so that a response need not visit them. Only those that are *watched* are reported.

use super::{CircuitGraph, History, Job, Moment, NodeId, Rule};
use crate::world::{
    Engine, Pos,
    minecraft::{Block, Strength},
};

impl CircuitGraph {
    /// Whether a redstone tick is part of the way through its phases, so that nothing may change.
    pub(in crate::redstone) fn is_evaluating(&self) -> bool {
        self.evaluating
    }

    /// Tells an observer what to output from the next commit on.
    pub(in crate::redstone) fn set_lit(&mut self, observer: NodeId, lit: bool) {
        self.signals[observer.index()].rule = Rule::Observer { lit };
        self.book(observer, Job::Cache, 0);
    }

    /// A node's strength now.
    #[inline]
    pub(in crate::redstone) fn strength(&self, id: NodeId) -> Strength {
        match self.signals[id.index()].rule {
            Rule::Dust => self.strength_at(id, self.consumed),
            _ => self.strength_at(id, self.clock),
        }
    }

    /// A node's strength at the last block response.
    pub(in crate::redstone) fn shown_strength(&self, id: NodeId) -> Strength {
        self.strength_at(id, self.shown)
    }

    #[inline(always)]
    pub(super) fn history(&self, id: NodeId) -> History {
        self.gates[id.index()].history
    }

    /// A node's strength at a recent moment.
    #[inline]
    pub(super) fn strength_at(&self, id: NodeId, moment: Moment) -> Strength {
        let signal = &self.signals[id.index()];
        match signal.folded {
            true => self.work_out(id, moment),
            false => self.history(id).at(moment),
        }
    }

    #[inline(never)]
    fn work_out(&self, id: NodeId, moment: Moment) -> Strength {
        self.rule(id).respond_to(self.inputs_at(id, moment - 1))
    }

    /// A node's block in its true visible state.
    pub(in crate::redstone) fn block(&self, id: NodeId) -> Block {
        let mut block = self[id].block;
        block.part.show_strength(self.shown_strength(id));
        block
    }

    /// Gives a node that has just entered the circuit the strength that it showed at the last
    /// block response, and the one that it has now.
    pub(in crate::redstone) fn restore_strength(
        &mut self,
        id: NodeId,
        shown: Strength,
        now: Strength,
    ) {
        let history = &mut self.gates[id.index()].history;
        *history = History::steady(shown);
        history.set(self.clock, now);
        if shown != now {
            self.changed.push(id);
        }
    }

    /// Starts a new graph between a redstone tick and its block response.
    pub(in crate::redstone) fn await_response(&mut self) {
        self.shown = self.clock - 1;
    }

    /// Whether a node's visible changes are reported by [`Self::show`].
    pub(in crate::redstone) fn is_watched(&self, id: NodeId) -> bool {
        self.gates[id.index()].watched
    }

    /// Has a node's visible changes reported from now on.
    pub(in crate::redstone) fn watch(&mut self, id: NodeId) {
        if !self.is_watched(id) {
            self.unfold(id);
            self.settling.forget();
            self.gates[id.index()].watched = true;
            if self.shown != self.clock {
                self.changed.push(id);
            }
        }
    }

    /// Takes note that nothing needs a node's changes any more.
    pub(in crate::redstone) fn unwatch(&mut self, id: NodeId) {
        if self.engine == Engine::Fast {
            self.gates[id.index()].watched = false;
            self.settling.forget();
            self.warm(id);
        }
    }

    /// The consumers and watched nodes that may have something new to show.
    pub(in crate::redstone) fn changed(&self) -> &[NodeId] {
        &self.changed
    }

    /// Makes every strength visible at once. Fills `into` with the consumers and watched nodes
    /// that changed, in order of position, each with the strength that it showed before.
    #[inline(always)]
    pub(in crate::redstone) fn show(&mut self, into: &mut Vec<(Pos, NodeId, Strength)>) {
        let before = std::mem::replace(&mut self.shown, self.clock);
        if !self.changed.is_empty() {
            self.list_changes(before, into);
        }
    }

    fn list_changes(&mut self, before: Moment, into: &mut Vec<(Pos, NodeId, Strength)>) {
        for &id in &self.changed {
            let was = self.strength_at(id, before);
            if was != self.strength(id) && !matches!(self.rule(id), Rule::Driven) {
                into.push((self[id].pos, id, was));
            }
        }
        self.changed.clear();
        into.sort_unstable();
        into.dedup();
    }

    /// Takes the torches that have burnt out since the last call, in order of position.
    pub(in crate::redstone) fn take_burnt(&mut self) -> Vec<NodeId> {
        let mut burnt = std::mem::take(&mut self.burnt);
        burnt.sort_unstable_by_key(|&id| self[id].pos);
        burnt
    }

    pub(in crate::redstone) fn has_burnt(&self) -> bool {
        !self.burnt.is_empty()
    }
}
