//! The phases of a redstone tick. The fast engine evaluates only the nodes booked on the wheel.

use super::{CircuitGraph, Inputs, Moment, NodeId, Phase, Port, Rule, Turn};
use crate::world::{Engine, minecraft::Strength};

impl CircuitGraph {
    /// Capacitors and dust work out their next strength, and change none.
    pub(in crate::redstone) fn cache(&mut self) {
        self.evaluating = true;
        match self.engine {
            Engine::Fast => self.evaluate_booked(Phase::Cache, self.clock),
            Engine::Reference => self.evaluate_all(Phase::Cache),
        }
    }

    /// Capacitors take their cached strength.
    pub(in crate::redstone) fn commit(&mut self) {
        self.clock += 1;
        for nth in 0..self.cached.len() {
            let (id, strength) = self.cached[nth];
            self.drive(id, strength);
        }
        self.cached.clear();
    }

    /// Dust takes its cached strength, and consumers read their sources' new ones.
    pub(in crate::redstone) fn consume(&mut self) {
        self.consumed = self.clock;
        self.read_new_strengths(Phase::Consume);
    }

    /// Repeaters lock and unlock.
    pub(in crate::redstone) fn check_locks(&mut self) {
        self.read_new_strengths(Phase::Lock);
        self.evaluating = false;
        self.apply_settings();
    }

    fn read_new_strengths(&mut self, phase: Phase) {
        match self.engine {
            Engine::Fast => {
                // Producers and edits booked their readers before the commit moved the clock.
                self.evaluate_booked(phase, self.clock - 1);
                self.evaluate_booked(phase, self.clock);
            }
            Engine::Reference => self.evaluate_all(phase),
        }
    }

    /// Whether ticks would pass without any node being evaluated or shown.
    pub(in crate::redstone) fn is_idle(&self) -> bool {
        self.engine == Engine::Fast
            && self.wheel.is_empty()
            && self.stale.is_empty()
            && self.shown == self.clock
    }

    /// Lets idle redstone ticks pass, each with its block response.
    pub(in crate::redstone) fn skip(&mut self, redstone_ticks: u64) {
        self.clock += redstone_ticks;
        (self.consumed, self.shown) = (self.clock, self.clock);
    }

    /// Sets a source's strength, and books whatever must read it.
    #[inline]
    pub(in crate::redstone) fn drive(&mut self, id: NodeId, strength: Strength) {
        if self.records.is_some() {
            self.record(id, strength, self.clock - 1);
        }
        let signal = &mut self.signals[id.index()];
        signal.history.set(self.clock, strength);
        if signal.watched {
            self.changed.push(id);
        }
        for nth in 0..signal.wakes.len() {
            let wake = self.signals[id.index()].wakes[nth];
            self.book(wake.phase, self.clock + u64::from(wake.lag), wake.node);
        }
    }

    #[inline]
    pub(super) fn book(&mut self, phase: Phase, moment: Moment, id: NodeId) {
        let booked = &mut self.signals[id.index()].booked;
        self.wheel.book(Turn::new(phase, moment), id, booked);
    }

    #[inline(always)]
    fn evaluate_booked(&mut self, phase: Phase, moment: Moment) {
        let turn = Turn::new(phase, moment);
        let Some(list) = self.wheel.take(turn) else {
            return;
        };
        for &id in &list {
            let signal = &mut self.signals[id.index()];
            signal.booked.clear(turn);
            if !signal.folded {
                self.evaluate(phase, id, self.tapped_inputs(id, phase));
            }
        }
        self.wheel.recycle(turn, list);
    }

    /// Does a node's work in a phase, if it has any.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, phase: Phase, id: NodeId, inputs: Inputs) {
        match phase {
            Phase::Cache => self.cache_node(id, inputs),
            Phase::Consume => self.consume_node(id, inputs.at(Port::Main)),
            Phase::Lock => self.lock_node(id, inputs.at(Port::Lock).is_on()),
        }
    }

    #[inline(always)]
    fn cache_node(&mut self, id: NodeId, inputs: Inputs) {
        let signal = &mut self.signals[id.index()];
        let current = signal.history.latest();
        let next = match &mut signal.rule {
            Rule::Driven | Rule::Consumer { .. } => return,
            Rule::Repeater(repeater) => {
                repeater.step(inputs.at(Port::Main).is_on());
                let next = Strength::full_if(repeater.output());
                if !repeater.is_settled() {
                    self.book(Phase::Cache, self.clock + 1, id);
                }
                next
            }
            &mut Rule::Torch { looped, burn } if looped || burn > 0 => {
                return self.cache_hot_torch(id, looped, burn, inputs);
            }
            rule => rule.respond_to(inputs),
        };
        if next != current {
            self.cached.push((id, next));
        }
    }

    /// Caches a torch that feeds itself, or did until now.
    #[cold]
    fn cache_hot_torch(&mut self, id: NodeId, looped: bool, burn: u8, inputs: Inputs) {
        let (lit, next_burn) = match looped {
            true => self.step_looped_torch(id, burn),
            false => (!inputs.at(Port::Main).is_on(), 0),
        };
        let next = Strength::full_if(lit);
        let rule = Rule::Torch {
            looped,
            burn: next_burn,
        };
        self.signals[id.index()].rule = rule;
        // A new count may end the half pulse, which consumers must read like a change. It also
        // books this torch again, as one of its own receivers.
        if next_burn != burn || next != self.strength(id) {
            self.cached.push((id, next));
        }
        if next_burn == Rule::BURNT_OUT {
            self.burnt.push(id);
        }
    }

    fn consume_node(&mut self, id: NodeId, input: Strength) {
        let signal = &mut self.signals[id.index()];
        let Rule::Consumer { new, .. } = &mut signal.rule else {
            return;
        };
        if std::mem::take(new) {
            signal.history = super::History::steady(input);
        } else if input != signal.history.latest() {
            if self.records.is_some() {
                self.record(id, input, self.clock);
            }
            self.signals[id.index()].history.set(self.clock, input);
            self.changed.push(id);
        }
    }

    fn lock_node(&mut self, id: NodeId, locked: bool) {
        if let Rule::Repeater(repeater) = &mut self.signals[id.index()].rule
            && repeater.locked != locked
        {
            repeater.locked = locked;
            self.book(Phase::Cache, self.clock, id);
        }
    }
}
