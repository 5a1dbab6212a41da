//! Settling: logic with no loop and no memory goes straight to its final state.
//!
//! A change ripples through an adder or a decoder for hundreds of ticks, and flips many nodes
//! several times. Where it ends depends only on the inputs. So if all that is still moving is such
//! [`Logic`], and a run outlasts the ripple, each node is evaluated once, after its sources.

use super::{
    CircuitGraph, History, Job, NodeId, Repeater, Rule,
    logic::{Logic, LogicNode, Place},
};
use crate::world::{
    Engine,
    minecraft::{Part, Strength, parts},
};

/// What settling keeps between runs.
#[derive(Clone, Debug, Default)]
pub struct Settling {
    logic: Option<Box<(Logic, Waiting)>>,
    /// The changes of strength since the graph last changed, which pay for finding its logic again.
    pub credit: usize,
}

impl Settling {
    #[inline]
    pub fn forget(&mut self) {
        *self = Self::default();
    }
}

/// For each row, a bit for each step that has yet to be evaluated.
#[derive(Clone, Debug)]
struct Waiting(Vec<u64>);

impl Waiting {
    #[inline(always)]
    fn add_if(&mut self, wanted: bool, place: Place) {
        self.0[place.row()] |= u64::from(wanted) << place.bit();
    }
}

impl CircuitGraph {
    /// Lets redstone ticks pass, each with its block response, if only logic is moving and it will
    /// have settled by then. Returns whether it did. No lamp may be waiting to go dark.
    pub(in crate::redstone) fn settle_within(&mut self, redstone_ticks: u64) -> bool {
        let unseen = self.engine == Engine::Fast && self.records.is_none();
        let between_ticks = self.stale.is_empty() && self.changed.is_empty();
        if !unseen || !between_ticks || redstone_ticks <= History::LENGTH {
            return false;
        }
        if self.settling.logic.is_none() && self.settling.credit >= self.nodes.len() {
            let logic = Logic::of(self);
            let waiting = Waiting(vec![0; logic.row_count()]);
            self.settling.logic = Some(Box::new((logic, waiting)));
        }
        let Some(mut kept) = self.settling.logic.take() else {
            return false;
        };
        let (logic, waiting) = &mut *kept;
        // Histories, and with them lamps, have caught up once the last change is forgotten.
        let settles = self.wheel.booked(self.clock).all(|(lag, id)| {
            let place = logic.place(id);
            let ripple = || u64::from(logic.step(place.row(), place.bit()).ripple);
            place != Place::NOWHERE && lag + ripple() + History::LENGTH <= redstone_ticks
        });
        if settles {
            self.settle(logic, waiting, redstone_ticks);
        }
        self.settling.logic = Some(kept);
        settles
    }

    fn settle(&mut self, logic: &Logic, waiting: &mut Waiting, redstone_ticks: u64) {
        let mut last_row = 0;
        self.wheel.booked(self.clock).for_each(|(_, id)| {
            waiting.add_if(true, logic.place(id));
            last_row = last_row.max(logic.place(id).row());
        });
        self.wheel.clear();
        self.skip(redstone_ticks);
        for row in (1..=last_row).rev() {
            let mut bits = std::mem::take(&mut waiting.0[row]);
            while bits != 0 {
                self.settle_step(logic.step(row, bits.trailing_zeros()), logic, waiting);
                bits &= bits - 1;
            }
        }
    }

    #[inline(always)]
    fn settle_step(
        &mut self,
        LogicNode { node, readers, .. }: LogicNode,
        logic: &Logic,
        waiting: &mut Waiting,
    ) {
        let gate = &self.gates[node.index()];
        let (before, more_readers) = (gate.history.latest(), gate.more_wakes);
        let after = match gate.table {
            Some(table) => {
                let read = |nth: usize| gate.taps[nth].read_latest(&self.gates);
                self.tables.look_up(table, read(0), read(1))
            }
            None => self.settle_rule(node),
        };
        self.gates[node.index()].history = History::steady(after);
        for reader in readers {
            waiting.add_if(after != before, reader);
        }
        if more_readers && let Some(spill) = &self.signals[node.index()].spill {
            for wake in &spill.wakes {
                waiting.add_if(after != before, logic.place(wake.node()));
            }
        }
    }

    /// Brings a lamp, or a node with no table, to rest, and returns its strength.
    #[inline(never)]
    fn settle_rule(&mut self, id: NodeId) -> Strength {
        let rule = self.rule(id);
        let strength = rule.respond_to(self.tapped_inputs(id, Job::Consume));
        let on = strength.is_on();
        match rule {
            Rule::Consumer { .. } => self.set_part(id, Part::Lamp(parts::Lamp { lit: on })),
            Rule::Repeater(Repeater { delay, .. }) => {
                self.signals[id.index()].rule = Rule::Repeater(Repeater::at_rest(delay, on));
            }
            _ => {}
        }
        strength
    }
}
