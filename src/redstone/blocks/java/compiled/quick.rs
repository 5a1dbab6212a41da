//! The inner loop: ticks of gates that only tell other gates, in an order that is already known.

use super::{Span, Tap};
use crate::{
    redstone::{
        CircuitGraph,
        blocks::java::{
            Java,
            gates::{Darkenings, Inputs, Reading, Rule},
        },
    },
    world::{
        NodeId, Tick,
        minecraft::{Priority, Strength},
    },
};

/// How the inner loop tells a source's readers of a change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Telling {
    /// It does not.
    #[default]
    Never,
    InOrder,
    /// In any order, as long as at most one of them answers.
    IfAlone,
}

/// A gate's [`Wiring`](super::Wiring) as the inner loop wants it, small enough to stay in the cache.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quick {
    /// Whether these two taps are all its input.
    is_plain: bool,
    sources: [u32; 2],
    losses: [u8; 2],
    pub faces_diode: bool,
    has_lamps: bool,
    /// For a fall and for a rise.
    telling: [Telling; 2],
    first_reader: [u32; 2],
    readers: [u8; 2],
}

impl Java {
    /// Brings a node's [`Quick`] up to date with its wiring.
    pub(super) fn refresh(&mut self, id: NodeId) {
        let wiring = &self.wirings[id.index()];
        let taps = &self.compiled.taps[wiring.main.range()];
        let tap = |nth: usize| {
            taps.get(nth).copied().unwrap_or(Tap {
                source: id,
                loss: Strength::MAX.get(),
            })
        };
        let telling = |is_rise: usize| {
            let readers = &self.compiled.readers[wiring.readers[is_rise].range()];
            let are_gates = readers
                .iter()
                .all(|reader| self.gates[reader.index()].rule != Rule::Other);
            match wiring.cluster {
                Some(_) if !wiring.is_wired || !are_gates || readers.len() > u8::MAX.into() => {
                    Telling::Never
                }
                Some(_) if wiring.is_direct[is_rise] => Telling::InOrder,
                Some(_) if !wiring.is_racing && !wiring.is_steady => Telling::IfAlone,
                _ => Telling::Never,
            }
        };
        self.gates[id.index()].quick = Quick {
            is_plain: wiring.is_wired
                && taps.len() <= 2
                && wiring.sides == 0
                && wiring.reading == Reading::None,
            sources: [0, 1].map(|nth| tap(nth).source.index() as u32),
            losses: [0, 1].map(|nth| tap(nth).loss),
            faces_diode: wiring.faces_diode,
            has_lamps: wiring.has_lamps,
            telling: [0, 1].map(telling),
            first_reader: wiring.readers.map(|span| span.start),
            readers: wiring.readers.map(|span| span.len as u8),
        };
    }

    /// The inputs of a node that is wired, while no cascade is running.
    #[inline(always)]
    pub(in crate::redstone::blocks::java) fn tapped(&self, id: NodeId) -> Inputs {
        let quick = &self.gates[id.index()].quick;
        if quick.is_plain {
            let tap = |nth: usize| self.levels[quick.sources[nth] as usize].less(quick.losses[nth]);
            return Inputs {
                main: tap(0).max(tap(1)),
                side: Strength::MIN,
            };
        }
        let wiring = &self.wirings[id.index()];
        Inputs {
            main: wiring.reading.apply(self.strongest(wiring.main)),
            side: self.strongest(wiring.side()),
        }
    }

    /// What a block update would do to a gate, and a shape update to its lock.
    #[inline(always)]
    pub(super) fn tell_gate(&mut self, id: NodeId, inputs: Inputs) {
        let gate = &mut self.gates[id.index()];
        gate.is_locked = (gate.rule == Rule::Repeater) & inputs.side.is_on();
        let (delay, faces_diode) = (gate.delay, gate.quick.faces_diode);
        if self.is_behind(id, inputs) {
            self.add_gate_tick(id, delay, self.priority(id, faces_diode));
        }
    }

    /// How many of some readers would answer an update now.
    #[inline(always)]
    pub(super) fn answers(&self, readers: Span) -> usize {
        let answers = |&&id: &&NodeId| {
            self.gates[id.index()].rule == Rule::Other || self.is_behind(id, self.tapped(id))
        };
        self.compiled.readers[readers.range()]
            .iter()
            .filter(answers)
            .count()
    }

    /// Runs a gate's tick and says so, unless it needs more than the inner loop knows.
    #[inline(always)]
    fn tick_quickly(&mut self, id: NodeId, now: Tick, graph: &CircuitGraph) -> bool {
        let (gate, level) = (self.gates[id.index()], self.levels[id.index()]);
        let is_rise = usize::from(!level.is_on());
        let is_safe = !(gate.quick.has_lamps && self.schedule.has_due_places());
        if !is_safe || gate.quick.telling[is_rise] == Telling::Never {
            return false;
        }

        let inputs = self.tapped(id);
        let output = gate.rule.output_at_tick(level, inputs);
        let readers = Span {
            start: gate.quick.first_reader[is_rise],
            len: gate.quick.readers[is_rise].into(),
        };
        // It may be one of its own readers, and answer.
        self.gates[id.index()].is_pending = false;
        if output == level {
            return true;
        }
        self.levels[id.index()] = output;
        let is_known =
            gate.quick.telling[is_rise] == Telling::InOrder || self.answers(readers) <= 1;
        if !is_known || (gate.rule == Rule::Torch && !self.stays_cool(id, level.is_on(), now)) {
            (self.levels[id.index()], self.gates[id.index()].is_pending) = (level, true);
            return false;
        }

        self.note_change(id, now, graph);
        for nth in readers.range() {
            let reader = self.compiled.readers[nth];
            self.tell_gate(reader, self.tapped(reader));
        }
        if (gate.rule == Rule::Repeater) & output.is_on() & !inputs.main.is_on() {
            self.add_gate_tick(id, gate.delay, Priority::HIGHER);
        }
        true
    }

    /// Counts a torch's change and says so, unless it may burn out.
    #[inline(always)]
    fn stays_cool(&mut self, id: NodeId, goes_dark: bool, now: Tick) -> bool {
        let darkenings = &mut self.darkenings[id.index()];
        let is_cool = darkenings.count(now) < Darkenings::LIMIT - 1;
        darkenings.add_if(is_cool & goes_dark, now, 0);
        is_cool
    }

    /// Runs the due ticks up to the first that needs more, and says whether none is left.
    #[inline(never)]
    pub(in crate::redstone::blocks::java) fn run_quick_ticks(
        &mut self,
        now: Tick,
        graph: &CircuitGraph,
    ) -> bool {
        while let Some(entry) = self.schedule.peek() {
            if !entry
                .gate()
                .is_some_and(|id| self.tick_quickly(id, now, graph))
            {
                return false;
            }
            self.schedule.pass();
        }
        true
    }

    /// Runs whole game ticks before `end` in that way. The one that it returns may have begun.
    pub(in crate::redstone::blocks::java) fn run_logic(
        &mut self,
        end: Tick,
        graph: &CircuitGraph,
    ) -> Tick {
        loop {
            let now = self.schedule.skip_until(end);
            if now == end {
                return now;
            }
            self.schedule.begin(now);
            if !self.run_quick_ticks(now, graph) {
                return now;
            }
        }
    }
}
