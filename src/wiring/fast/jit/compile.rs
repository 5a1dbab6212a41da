//! Compiles one block, by running rounds symbolically.
//!
//! The inputs of control gates are added to the fork's key, so those gates are decided now. Each data
//! gate whose inputs are unknown becomes a one-bit operation, to be decided when the block runs.

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{
    classify::Parity,
    context::{Bailout, Checked, CompileContext, Round},
    key::Key,
    layout::{BUS, Bit},
    lower::{BitOp, Plan},
    op::Effect,
    program::{DeviceTrip, Pulse},
    tuned,
};
use crate::wiring::{
    fast::{
        deliver::depends_on_order,
        netlist::{GateId, NetId},
    },
    gates::Verdict,
};

/// The most rounds in one block.
const MAX_ROUNDS: u16 = tuned(1024, 4) as u16;
/// The most gates in a round that can be taken for flags rather than for a bus.
const MAX_FLAGS: usize = 16;

/// How far a block may go.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// It takes no further choice once it relies on this many bits of the key.
    pub bits: u32,
    /// It may add bits to the key until there are this many.
    pub widest: u32,
    /// Whether it may never be run again, like the read of one word in a large memory. It then
    /// keeps a bus apart from the rounds around it, so that each is compiled once only.
    pub cold: bool,
}

/// What is known of a net at this point of the block.
#[derive(Clone, Copy, Debug, Default)]
struct Fact {
    value: Value,
    /// Whether the block has toggled it an odd number of times. Memory catches up at the end.
    owed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Value {
    /// Memory still holds what it held at the fork.
    #[default]
    AsAtFork,
    Known(bool),
    /// It depends on data.
    Computed,
}

/// A data gate whose firing is left to run time, with only its unknown nets.
struct Open {
    check: Checked,
    parity: Parity,
}

struct Compiler<'a, 's, 'w> {
    cx: &'a mut CompileContext<'s, 'w>,
    key: &'a mut Key,
    limits: Limits,
    facts: FxHashMap<NetId, Fact>,
    marked: FxHashSet<GateId>,
    plan: Plan,
}

/// The block that follows a fork in the present state, and the pulses left at its end.
pub fn compile(
    cx: &mut CompileContext,
    pulses: &[Pulse],
    key: &mut Key,
    limits: Limits,
) -> (Plan, Result<Vec<Pulse>, Bailout>) {
    cx.layout.begin_block();
    let mut compiler = Compiler {
        cx,
        key,
        limits,
        facts: FxHashMap::with_capacity_and_hasher(BUS * 8, FxBuildHasher),
        marked: FxHashSet::default(),
        plan: Plan::default(),
    };
    let next = compiler.run(pulses.to_vec());
    let Compiler {
        facts,
        marked,
        mut plan,
        ..
    } = compiler;
    let owed = facts
        .into_iter()
        .filter(|(_, fact)| fact.owed)
        .map(|(net, _)| Bit::Net(net));
    plan.flips = owed
        .chain(marked.into_iter().sorted_unstable().map(Bit::Mark))
        .collect();
    (plan, next)
}

impl Compiler<'_, '_, '_> {
    fn run(&mut self, mut pulses: Vec<Pulse>) -> Result<Vec<Pulse>, Bailout> {
        while !pulses.is_empty() && self.plan.rounds < MAX_ROUNDS {
            let round = self.cx.round(&pulses)?;
            let stands_alone = self.limits.cold && round.data.len() >= BUS;
            if stands_alone && self.plan.rounds > 0
                || !self.learn(self.cx.inputs(&round.control), self.limits.bits)
            {
                break;
            }
            let data = round.data.iter().map(|check| check.gate).collect_vec();
            // A few gates that no bus touches are flags, which cost nothing once they are known.
            if !self.cx.layout.align(&data, self.cx.netlist)
                && data.len() <= MAX_FLAGS
                && !self.limits.cold
            {
                self.learn(self.cx.inputs(&round.data), u32::MAX);
            }
            self.plan.rounds += 1;
            pulses = self.play(&round, &pulses)?;
            pulses.sort_unstable();
            pulses.dedup();
            if stands_alone {
                break;
            }
        }
        Ok(pulses)
    }

    fn fact(&self, net: NetId) -> Fact {
        self.facts.get(&net).copied().unwrap_or_default()
    }

    /// Makes some nets known through the key, if it can and relies on fewer than `bits` so far.
    fn learn(&mut self, mut nets: Vec<NetId>, bits: u32) -> bool {
        nets.retain(|&net| !matches!(self.fact(net).value, Value::Known(_)));
        if nets.is_empty() {
            return true;
        } else if self.plan.used.count_ones() >= bits
            || nets
                .iter()
                .any(|&net| self.fact(net).value == Value::Computed)
        {
            return false;
        }
        let slots = nets
            .iter()
            .map(|&net| self.cx.layout.pin(net, self.cx.netlist))
            .collect_vec();
        if slots.iter().any(|&slot| self.key.bit_of(slot).is_none()) {
            match self.key.widened(&slots) {
                Some(wider) if wider.bits().count_ones() <= self.limits.widest => *self.key = wider,
                _ => return false,
            }
        }
        for (net, slot) in nets.into_iter().zip(slots) {
            self.plan.used |= self
                .key
                .bit_of(slot)
                .expect("the key has just been given it");
            let fact = self.facts.entry(net).or_default();
            fact.value = Value::Known(self.cx.netlist.is_odd(net) ^ fact.owed);
        }
        true
    }

    /// Compiles a round whose control gates have known inputs, and returns its pulses.
    fn play(&mut self, round: &Round, causes: &[Pulse]) -> Result<Vec<Pulse>, Bailout> {
        let (mut sure, mut open) = (Vec::new(), Vec::with_capacity(round.data.len()));
        for &check in &round.control {
            match self.verdict(check.gate) {
                Verdict::Rest => {}
                Verdict::Fire => sure.push(check),
                Verdict::Draw => return Err(Bailout),
            }
        }
        for checks in round.data.chunk_by(|a, b| a.gate == b.gate) {
            let check = self.either(checks);
            let parity = self.unknown_part(check.gate);
            match (parity.nets.is_empty(), parity.invert, check.only_if) {
                (true, false, _) => {}
                (true, true, None) => sure.push(check),
                _ => open.push(Open { check, parity }),
            }
        }
        let mut pulses = Vec::new();
        self.plan.bit_ops.reserve(open.len());
        self.check_open(&open, causes, &mut pulses)?;
        for &check in &sure {
            self.fire(check, &mut pulses)?;
        }
        self.note_device_trips(&sure)?;
        Ok(pulses)
    }

    /// One check that happens if any of several checks of a gate does.
    fn either(&mut self, checks: &[Checked]) -> Checked {
        let (first, mut conditions) = (checks[0], checks.iter().filter_map(|check| check.only_if));
        let Some(condition) = conditions.next().filter(|_| checks.len() > 1) else {
            return first;
        };
        let any = Bit::Checked(first.gate);
        self.plan
            .bit_ops
            .push(BitOp::copy(condition, any, Effect::Assign));
        for condition in conditions {
            self.plan.bit_ops.push(BitOp {
                invert: true,
                only_if: Some(condition),
                ..BitOp::copy(any, any, Effect::Toggle)
            });
        }
        Checked {
            only_if: Some(any),
            ..first
        }
    }

    fn verdict(&self, id: GateId) -> Verdict {
        let netlist = &*self.cx.netlist;
        let (gate, stack) = netlist.gate_with(id, |net| match self.fact(net).value {
            Value::Known(odd) => odd,
            _ => netlist.is_odd(net),
        });
        stack.check(gate, stack.faulty).1
    }

    /// A data gate's rule in terms of memory, with what is known folded in.
    fn unknown_part(&self, gate: GateId) -> Parity {
        let Parity {
            mut nets,
            mut invert,
        } = self
            .cx
            .netlist
            .parity(gate)
            .expect("a data gate has one lamp");
        nets.retain(|net| {
            let Fact { value, owed } = self.fact(*net);
            invert ^= if let Value::Known(odd) = value {
                odd
            } else {
                owed
            };
            !matches!(value, Value::Known(_))
        });
        Parity { nets, invert }
    }

    fn fire(&mut self, check: Checked, pulses: &mut Vec<Pulse>) -> Result<(), Bailout> {
        if check.may_repeat && !self.marked.insert(check.gate) {
            return Err(Bailout);
        }
        let outputs = self.cx.outputs(check.gate);
        for net in outputs.toggled {
            let fact = self.facts.entry(net).or_default();
            fact.owed ^= true;
            if let Value::Known(odd) = &mut fact.value {
                *odd ^= true;
            }
        }
        pulses.extend(
            outputs
                .checking
                .into_iter()
                .map(|net| Pulse { net, only_if: None }),
        );
        self.plan.fired.push(check.gate);
        self.plan.sure_rounds = self.plan.rounds;
        Ok(())
    }

    fn note_device_trips(&mut self, fired: &[Checked]) -> Result<(), Bailout> {
        let netlist = &*self.cx.netlist;
        let nets = |gate: GateId| netlist[gate].outputs.by_colour();
        let gates = fired.iter().map(|check| check.gate);
        let gates = gates
            .filter(|&gate| nets(gate).any(|(_, net)| netlist[net].devices.is_some()))
            .collect_vec();
        if gates
            .iter()
            .filter(|&&gate| depends_on_order(netlist, nets(gate)))
            .count()
            > 1
        {
            return Err(Bailout);
        }
        let trips = gates.iter().map(|&gate| DeviceTrip {
            gate,
            ends_round: gates.last() == Some(&gate),
        });
        self.plan.device_trips.extend(trips);
        Ok(())
    }

    /// Plans a round's open gates: first every check, then the toggles that another gate of the
    /// round must not see.
    fn check_open(
        &mut self,
        open: &[Open],
        causes: &[Pulse],
        pulses: &mut Vec<Pulse>,
    ) -> Result<(), Bailout> {
        let readers = open
            .iter()
            .flat_map(|open| &open.parity.nets)
            .copied()
            .sorted_unstable()
            .collect_vec();
        let (mut copies, mut written) = (Vec::new(), SmallVec::<_, 64>::new());
        for Open { check, parity } in open {
            let outputs = self.cx.outputs(check.gate);
            // A gate that toggles its own only input sets it, whatever it was.
            let sets = |net: NetId| check.only_if.is_none() && parity.nets[..] == [net];
            let value = |net| {
                if sets(net) {
                    Value::Known(parity.invert ^ self.fact(net).owed)
                } else {
                    Value::Computed
                }
            };
            written.extend(outputs.toggled.iter().map(|&net| (net, value(net))));

            let others_read =
                |net: NetId| occurrences(&readers, net) > usize::from(parity.nets.contains(&net));
            let fired = Bit::Fired(check.gate);
            let (target, effect) = match outputs.toggled[..] {
                [net] if outputs.checking.is_empty() && !check.may_repeat && !others_read(net) => {
                    (Bit::Net(net), Effect::Toggle)
                }
                // Its bit from the last round is still being read.
                _ if causes.iter().any(|cause| cause.only_if == Some(check.gate)) => {
                    return Err(Bailout);
                }
                _ => {
                    copies.extend(
                        outputs
                            .toggled
                            .iter()
                            .map(|&net| BitOp::copy(fired, Bit::Net(net), Effect::Toggle)),
                    );
                    copies.extend(
                        check
                            .may_repeat
                            .then(|| BitOp::copy(fired, Bit::Mark(check.gate), Effect::Mark)),
                    );
                    pulses.extend(outputs.checking.iter().map(|&net| Pulse {
                        net,
                        only_if: Some(check.gate),
                    }));
                    (fired, Effect::Assign)
                }
            };
            self.plan.bit_ops.push(BitOp {
                inputs: parity.nets.iter().copied().map(Bit::Net).collect(),
                invert: parity.invert,
                only_if: check.only_if,
                target,
                effect,
                fires: Some((check.gate, self.plan.rounds)),
            });
        }
        self.plan.bit_ops.extend(copies);
        written.sort_unstable_by_key(|&(net, _)| net);
        for writes in written.chunk_by(|a, b| a.0 == b.0) {
            let (net, value) = writes[0];
            self.facts.entry(net).or_default().value = if writes.len() == 1 {
                value
            } else {
                Value::Computed
            };
        }
        Ok(())
    }
}

fn occurrences(sorted: &[NetId], net: NetId) -> usize {
    sorted[sorted.partition_point(|&other| other < net)..]
        .iter()
        .take_while(|&&other| other == net)
        .count()
}
