//! Prints compiled code. `docs/wiring.md` explains each kind of line.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

use super::{
    Compiled, Jit,
    forks::Fork,
    op::{Effect, Op, Operand},
    program::{Block, JumpTable, Next, Pulse},
};
use crate::wiring::{
    cache::Groups,
    fast::netlist::{GateId, NetId, Netlist, Slot},
};

/// Compiled code, with the netlist that says what its bits and gates stand for.
pub struct Listing<'a> {
    compiled: &'a Compiled,
    netlist: &'a Netlist,
    groups: &'a Groups,
}

impl Jit {
    pub fn listing<'a>(&'a self, netlist: &'a Netlist, groups: &'a Groups) -> Option<Listing<'a>> {
        let compiled = self.compiled.as_deref()?;
        Some(Listing {
            compiled,
            netlist,
            groups,
        })
    }
}

impl Display for Listing<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Compiled {
            program,
            forks,
            starts,
            ..
        } = self.compiled;
        self.write_bits(f)?;
        for (source, next) in starts
            .iter()
            .sorted_by_key(|(area, _)| (area.min, area.max))
        {
            writeln!(f, "source {:#}: {next}", source.min)?;
        }
        for (index, (fork, jump)) in forks.forks.iter().zip(&program.jump_tables).enumerate() {
            let pulses = fork.pulses.iter().map(|&pulse| self.pulse(pulse));
            writeln!(f, "fork {index}, after {}", pulses.format(", "))?;
            write_cases(fork, jump, f)?;
        }
        for (index, block) in program.blocks.iter().enumerate() {
            let plural = if block.rounds == 1 { "" } else { "s" };
            writeln!(f, "block {index}, {} round{plural}", block.rounds)?;
            self.write_block(block, f)?;
        }
        Ok(())
    }
}

impl Listing<'_> {
    fn write_bits(&self, f: &mut Formatter) -> fmt::Result {
        let Self {
            netlist, groups, ..
        } = self;
        let wires = (0..).map(NetId).zip(&netlist.nets).filter_map(|(id, net)| {
            let group = net.group?;
            let (colour, at) = (groups.get(group).colour, groups.position(group));
            Some((netlist.slot(id), format!("{colour} wire at {at:#}")))
        });
        let ordinary = (netlist.gates.iter()).filter(|gate| gate.changed != NetId::NONE);
        let gates = ordinary.map(|gate| {
            (
                netlist.slot(gate.changed),
                format!("gate at {:#}", gate.pos),
            )
        });
        writeln!(f, "bits")?;
        (wires.chain(gates).sorted()).try_for_each(|(slot, what)| writeln!(f, "  {slot}: {what}"))
    }

    fn write_block(&self, block: &Block, f: &mut Formatter) -> fmt::Result {
        let (program, routine) = (&self.compiled.program, block.body.routine);
        let lane_gates = &program.op_gates[routine.ops.range()];
        for (op, gates) in program.interpreter.ops(routine).zip(lane_gates) {
            let gates = (program.lane_gates[gates.range()].iter()).sorted_by_key(|gate| gate.lane);
            writeln!(f, "  {op}{}", self.gates(gates.map(|lane| lane.gate)))?;
        }
        for flip in program.interpreter.flips(routine) {
            let verb = if flip.marks == 0 { "flip" } else { "mark" };
            writeln!(f, "  {verb} {}", Bits::of_word(flip.word, flip.bits))?;
        }
        let fired = program.fired[block.fired.range()].iter().copied();
        let trips = program.device_trips[block.device_trips.range()].iter();
        for (verb, gates) in [
            ("always fire", self.gates(fired)),
            (
                "hit the devices of",
                self.gates(trips.map(|trip| trip.gate)),
            ),
        ] {
            if !gates.is_empty() {
                writeln!(f, "  {verb}{gates}")?;
            }
        }
        writeln!(f, "  {}", block.body.next)
    }

    fn pulse(&self, Pulse { net, only_if }: Pulse) -> String {
        let slot = self.netlist.slot(net);
        match only_if {
            Some(gate) => format!("{slot} if {:#} fired", self.netlist[gate].pos),
            None => slot.to_string(),
        }
    }

    /// The positions of some gates, each after a space.
    fn gates(&self, gates: impl Iterator<Item = GateId>) -> String {
        gates
            .map(|gate| format!(" {:#}", self.netlist[gate].pos))
            .collect()
    }
}

/// Writes a fork's blocks in the order in which they are tried, the most particular first.
fn write_cases(fork: &Fork, jump: &JumpTable, f: &mut Formatter) -> fmt::Result {
    for (used, by_value) in &fork.blocks {
        for (value, block) in by_value.iter().sorted_by_key(|&(value, _)| value) {
            let tests =
                lanes(*used).filter_map(|bit| Some((jump.key.slot_of(bit)?, value >> bit & 1)));
            let tests = (tests.sorted()).map(|(slot, value)| format!("{slot} = {value}"));
            match used {
                0 => write!(f, "  always")?,
                _ => write!(f, "  if {}", tests.format(", "))?,
            }
            writeln!(f, ": block {}", block.0)?;
        }
    }
    Ok(())
}

fn lanes(mask: u64) -> impl Iterator<Item = u32> {
    (0..u64::BITS).filter(move |lane| mask >> lane & 1 == 1)
}

/// The bits that an operand brings to some lanes, in the order of those lanes: `w2[0-3,7]`.
struct Bits(Operand, u64);

impl Bits {
    fn of_word(word: u32, lanes: u64) -> Self {
        Self(Operand { word, rotation: 0 }, lanes)
    }
}

impl Display for Bits {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let &Self(operand, mask) = self;
        let runs = lanes(mask)
            .map(|lane| [operand.slot_for(lane).lane(); 2])
            .coalesce(|a, b| {
                if a[1] + 1 == b[0] {
                    Ok([a[0], b[1]])
                } else {
                    Err((a, b))
                }
            })
            .format_with(",", |[first, last], write| match first == last {
                true => write(&first),
                false => write(&format_args!("{first}-{last}")),
            });
        write!(f, "w{}[{runs}]", operand.word)
    }
}

impl Display for Slot {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "w{}[{}]", self.word(), self.lane())
    }
}

impl Display for Op {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self {
            shape,
            lanes: mask,
            invert,
        } = *self;
        let target = Bits::of_word(shape.target, mask);
        match shape.effect {
            Effect::Toggle => write!(f, "{target} ^= ")?,
            Effect::Assign => write!(f, "{target} = ")?,
            Effect::Mark => write!(f, "{target} |= ")?,
        }
        let inputs = shape
            .inputs
            .into_iter()
            .filter(|&input| input != Operand::ZERO);
        let mut terms = inputs
            .map(|input| Bits(input, mask).to_string())
            .collect_vec();
        if invert != 0 || terms.is_empty() {
            terms.push(lanes(mask).map(|lane| invert >> lane & 1).join(""));
        }
        write!(f, "{}", terms.join(" ^ "))?;
        if shape.enable != Operand::ONES {
            write!(f, " if {}", Bits(shape.enable, mask))?;
        }
        f.write_str(if shape.fires { "; fires" } else { "" })
    }
}

impl Display for Next {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Fork(fork) => write!(f, "go to fork {}", fork.0),
            Self::End => f.write_str("end"),
            Self::GiveUp => f.write_str("give up"),
        }
    }
}
