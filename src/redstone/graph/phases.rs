//! The phases of a redstone tick. The fast engine evaluates only the nodes booked on the wheel.

use super::{CircuitGraph, History, Inputs, Job, Moment, NodeId, Port, Rule, Wake};
use crate::world::{Engine, minecraft::Strength};

impl CircuitGraph {
    /// Capacitors and dust work out their next strength, and change none.
    #[inline]
    pub(in crate::redstone) fn cache(&mut self) {
        self.evaluating = true;
        match self.engine {
            Engine::Fast => {
                self.look_up_booked();
                self.evaluate_booked(Job::Cache, self.clock);
            }
            Engine::Reference => self.evaluate_all(Job::Cache),
        }
    }

    /// Capacitors take their cached strength.
    #[inline]
    pub(in crate::redstone) fn commit(&mut self) {
        self.wheel.list(Job::Discard, self.clock).clear();
        self.clock += 1;
        if !self.cached.is_empty() {
            let mut cached = std::mem::take(&mut self.cached);
            self.drive_all(&cached);
            cached.clear();
            self.cached = cached;
        }
    }

    /// Dust takes its cached strength, and consumers read their sources' new ones.
    #[inline]
    pub(in crate::redstone) fn consume(&mut self) {
        self.consumed = self.clock;
        self.read_new_strengths(Job::Consume);
    }

    /// Repeaters lock and unlock.
    #[inline]
    pub(in crate::redstone) fn check_locks(&mut self) {
        self.read_new_strengths(Job::Lock);
        self.evaluating = false;
        self.apply_settings();
    }

    #[inline(always)]
    fn read_new_strengths(&mut self, job: Job) {
        match self.engine {
            Engine::Fast => {
                // Producers and edits booked their readers before the commit moved the clock.
                self.evaluate_booked(job, self.clock - 1);
                self.evaluate_booked(job, self.clock);
            }
            Engine::Reference => self.evaluate_all(job),
        }
    }

    /// Whether ticks would pass without any node being evaluated or shown.
    pub(in crate::redstone) fn is_idle(&self) -> bool {
        self.engine == Engine::Fast
            && self.clock > self.busy_until
            && self.stale.is_empty()
            && self.shown == self.clock
    }

    /// Whether a redstone tick has run whose block response has not.
    pub(in crate::redstone) fn awaits_response(&self) -> bool {
        self.shown != self.clock
    }

    /// Lets idle redstone ticks pass, each with its block response.
    pub(in crate::redstone) fn skip(&mut self, redstone_ticks: u64) {
        self.clock += redstone_ticks;
        (self.consumed, self.shown) = (self.clock, self.clock);
    }

    /// Sets a producer's strength.
    pub(in crate::redstone) fn drive(&mut self, id: NodeId, strength: Strength) {
        self.drive_all(&[(id, strength)]);
    }

    /// Sets strengths, and books whatever must read them.
    fn drive_all(&mut self, changes: &[(NodeId, Strength)]) {
        let clock = self.clock;
        self.busy_until = clock + History::LENGTH;
        self.settling.credit += changes.len();
        for &(id, strength) in changes {
            if self.history(id).latest() == strength {
                continue;
            }
            if self.records.is_some() {
                self.record(id, strength, clock - 1);
            }
            let gate = &mut self.gates[id.index()];
            gate.history.set(clock, strength);
            if gate.watched {
                self.changed.push(id);
            }
            self.wake_readers(id, clock);
        }
    }

    #[inline(always)]
    fn wake_readers(&mut self, id: NodeId, moment: Moment) {
        let gate = &self.gates[id.index()];
        for wake in gate.wakes {
            self.wheel.book(wake, moment);
        }
        if gate.more_wakes
            && let Some(spill) = &self.signals[id.index()].spill
        {
            (spill.wakes.iter()).for_each(|&wake| self.wheel.book(wake, moment));
        }
    }

    /// Gives a node a job some redstone ticks from now.
    #[inline]
    pub(super) fn book(&mut self, id: NodeId, job: Job, lag: u64) {
        if self.engine == Engine::Fast {
            self.busy_until = self.clock + History::LENGTH;
            self.wheel.book(Wake::new(id, job, lag), self.clock);
        }
    }

    #[inline]
    fn look_up_booked(&mut self) {
        let (booked, gates) = (self.wheel.list(Job::Lookup, self.clock), &self.gates[..]);
        if booked.is_empty() {
            return;
        }
        // Every result is written, and kept only if it is a change, which saves a branch.
        self.cached.resize(booked.len(), (booked[0], Strength::MIN));
        let (cached, mut changes) = (&mut self.cached[..], 0);
        for &id in booked.iter() {
            let gate = &gates[id.index()];
            if let Some(table) = gate.table {
                let read = |nth: usize| gate.taps[nth].read(gates, self.clock);
                let next = self.tables.look_up(table, read(0), read(1));
                cached[changes] = (id, next);
                changes += usize::from(next != gate.history.latest());
            }
        }
        self.cached.truncate(changes);
        booked.clear();
    }

    #[inline(always)]
    fn evaluate_booked(&mut self, job: Job, moment: Moment) {
        if self.wheel.list(job, moment).is_empty() {
            return;
        }
        let mut booked = std::mem::take(self.wheel.list(job, moment));
        for &id in &booked {
            let signal = &mut self.signals[id.index()];
            // Caching twice in one tick would run a repeater or a torch's burn count too fast.
            let again =
                job == Job::Cache && std::mem::replace(&mut signal.cached_at, moment) == moment;
            if !signal.folded && !again {
                self.evaluate(job, id, self.tapped_inputs(id, job));
            }
        }
        booked.clear();
        *self.wheel.list(job, moment) = booked;
    }

    /// Does a node's work in a phase, if it has any.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, job: Job, id: NodeId, inputs: Inputs) {
        match job {
            Job::Lookup | Job::Cache => self.cache_node(id, inputs),
            Job::Consume => self.consume_node(id, inputs.at(Port::Main)),
            Job::Lock => self.lock_node(id, inputs.at(Port::Lock).is_on()),
            Job::Discard => {}
        }
    }

    #[inline(always)]
    fn cache_node(&mut self, id: NodeId, inputs: Inputs) {
        let signal = &mut self.signals[id.index()];
        let current = self.gates[id.index()].history.latest();
        let next = match &mut signal.rule {
            Rule::Driven | Rule::Consumer { .. } => return,
            Rule::Repeater(repeater) => {
                let next = Strength::full_if(
                    repeater.step(inputs.at(Port::Main).is_on(), current.is_on()),
                );
                if !repeater.is_settled() {
                    self.book(id, Job::Cache, 1);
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
        if next_burn != burn {
            self.busy_until = self.clock + History::LENGTH;
            self.wake_readers(id, self.clock + 1);
        }
        self.cached.push((id, next));
        if next_burn == Rule::BURNT_OUT {
            self.burnt.push(id);
        }
    }

    #[inline]
    fn consume_node(&mut self, id: NodeId, input: Strength) {
        let signal = &mut self.signals[id.index()];
        let Rule::Consumer { new, .. } = &mut signal.rule else {
            return;
        };
        if std::mem::take(new) {
            self.gates[id.index()].history = History::steady(input);
        } else if input != self.history(id).latest() {
            if self.records.is_some() {
                self.record(id, input, self.clock);
            }
            self.gates[id.index()].history.set(self.clock, input);
            self.changed.push(id);
        }
    }

    fn lock_node(&mut self, id: NodeId, locked: bool) {
        if let Rule::Repeater(repeater) = &mut self.signals[id.index()].rule
            && repeater.locked != locked
        {
            repeater.locked = locked;
            self.book(id, Job::Cache, 0);
        }
    }
}
