//! Turning a node's links into the taps that it reads and the wakes that its roots send.

use smallvec::SmallVec;

use super::{CircuitGraph, History, Inputs, Job, Link, NodeId, Port, Rule, Tap, Transfer, Wake};
use crate::world::{Engine, minecraft::Strength};

impl CircuitGraph {
    /// Has a node's taps made again, and the node evaluated, before the next cache phase.
    pub(super) fn mark_stale(&mut self, id: NodeId) {
        self.settling.forget();
        if !std::mem::replace(&mut self.signals[id.index()].stale, true) {
            self.stale.push(id);
        }
    }

    /// Marks the nodes whose taps pass through this one.
    pub(super) fn mark_readers_stale(&mut self, id: NodeId) {
        for nth in 0..self[id].outputs.len() {
            let reader = self[id].outputs[nth].node;
            match self.signals[reader.index()] {
                ref signal if !signal.folded => self.mark_stale(reader),
                ref signal if !signal.rule.is_dust() => self.mark_readers_stale(reader),
                _ => {}
            }
        }
    }

    /// Folds the nodes that have warmed up, and brings taps up to date, ready for a cache phase.
    #[inline(always)]
    pub(in crate::redstone) fn refresh(&mut self) {
        if !self.stale.is_empty() || !self.warming.is_empty() {
            self.refresh_listed();
        }
    }

    fn refresh_listed(&mut self) {
        self.fold_warm();
        while let Some(id) = self.stale.pop() {
            let signal = &mut self.signals[id.index()];
            signal.stale = false;
            if !signal.folded && self.engine == Engine::Fast {
                self.plug(id);
                self.warm(id);
            }
        }
    }

    fn plug(&mut self, id: NodeId) {
        self.unplug(id);
        let (rule, inputs) = (self.signals[id.index()].rule, &self[id].inputs);
        let tabled = rule.is_memoryless()
            && inputs.len() <= 2
            && inputs.iter().all(|link| link.port != Port::Lock);
        let ports = [0, 1].map(|nth| inputs.get(nth).map_or(Port::Main, |link| link.port));
        let table = tabled.then(|| self.tables.id(rule, ports)).flatten();
        let job = match rule {
            Rule::Driven => return,
            Rule::Consumer { .. } => Job::Consume,
            _ if table.is_some() => Job::Lookup,
            _ => Job::Cache,
        };
        self.gates[id.index()].table = table;
        self.book(id, job, 0);
        if matches!(rule, Rule::Repeater(_)) && table.is_none() {
            self.book(id, Job::Lock, 0);
        }
        for nth in 0..self[id].inputs.len() {
            let tap = self.tap(self[id].inputs[nth]);
            let job = if tap.port == Port::Lock {
                Job::Lock
            } else {
                job
            };
            self.connect(id, tap, job);
        }
    }

    fn connect(&mut self, id: NodeId, tap: Tap, job: Job) {
        let (root, lag) = ({ tap.root }.index(), u64::from(tap.lag));
        self.gates[id.index()].add_tap(tap, &mut self.signals[id.index()].spill);
        self.gates[root].add_wake(Wake::new(id, job, lag), &mut self.signals[root].spill);
        // Changes that are already on their way down the chain have booked nothing.
        let history = self.gates[root].history;
        for age in 0..lag {
            if history.at(self.clock - age) != history.at(self.clock - age - 1) {
                self.book(id, job, lag - age);
            }
        }
    }

    pub(super) fn unplug(&mut self, id: NodeId) {
        self.settling.forget();
        while let Some(tap) = self.gates[id.index()].pop_tap(&mut self.signals[id.index()].spill) {
            let root = { tap.root }.index();
            self.gates[root].remove_wakes(id, &mut self.signals[root].spill);
        }
    }

    fn tap(&self, link: Link) -> Tap {
        let mut chain = SmallVec::<(Link, Rule), { History::LENGTH as usize }>::new();
        let mut root = link.node;
        while self.signals[root.index()].folded {
            let input = self[root].inputs[0];
            chain.push((input, self.signals[root.index()].rule));
            root = input.node;
        }
        let pass = |strength: Strength, &(input, rule): &(Link, Rule)| {
            rule.respond_to(Inputs::default().with(input.port, strength.less(input.distance)))
        };
        let transfer = match chain[..] {
            [] => Transfer::fading(link.distance),
            _ => Transfer::of(|level| chain.iter().rfold(level, pass).less(link.distance)),
        };
        Tap {
            transfer,
            root,
            lag: chain.len() as u8,
            port: link.port,
        }
    }

    /// The taps of a node that do not fit in its gate.
    #[inline(always)]
    pub(super) fn more_taps(&self, id: NodeId) -> &[Tap] {
        let spill = self.signals[id.index()].spill.as_ref();
        spill.map_or(&[], |spill| &spill.taps)
    }

    /// The same inputs as the node's links give, without a walk up any chain.
    #[inline(always)]
    pub(super) fn tapped_inputs(&self, id: NodeId, job: Job) -> Inputs {
        let smooths = job == Job::Consume && self.signals[id.index()].rule.smooths();
        let mut inputs = Inputs::default();
        for taps in [&self.gates[id.index()].taps, self.more_taps(id)] {
            for &tap in taps {
                let half_pulse = || self.signals[{ tap.root }.index()].rule.is_half_pulse();
                let strength = match smooths && half_pulse() && tap.lag == 0 {
                    true => { tap.transfer }.apply(Strength::MAX),
                    false => tap.read(&self.gates, self.clock),
                };
                inputs = inputs.with(tap.port, strength);
            }
        }
        inputs
    }
}
