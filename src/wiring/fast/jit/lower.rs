//! Lowers a block's one-bit operations to word operations: gives each bit its slot, then packs them.

use std::cmp::Reverse;

use itertools::Itertools;
use smallvec::SmallVec;

use super::{
    chains,
    context::CompileContext,
    interpreter::Flip,
    layout::Bit,
    op::{Draft, Effect, LaneGate, Op, Operand, Packer, Shape},
    program::{Block, Body, DeviceTrip, Next, Program},
    tuned,
};
use crate::wiring::fast::{netlist::GateId, span::Span};

/// The fewest operations in which a chain is worth looking for.
const LONG: usize = tuned(24, 2) as usize;

/// One lane of an operation, before its bits have places.
#[derive(Clone, Debug)]
pub struct BitOp {
    pub inputs: SmallVec<Bit, 3>,
    pub invert: bool,
    pub only_if: Option<Bit>,
    pub target: Bit,
    pub effect: Effect,
    /// The gate that fires if the result is set, and in which round.
    pub fires: Option<(GateId, u16)>,
}

impl BitOp {
    pub fn copy(from: Bit, target: Bit, effect: Effect) -> Self {
        Self {
            inputs: SmallVec::from([from]),
            invert: false,
            only_if: None,
            target,
            effect,
            fires: None,
        }
    }
}

/// A block, gate by gate.
#[derive(Debug, Default)]
pub struct Plan {
    pub bit_ops: Vec<BitOp>,
    pub flips: Vec<Bit>,
    pub fired: Vec<GateId>,
    pub device_trips: Vec<DeviceTrip>,
    pub rounds: u16,
    pub sure_rounds: u16,
    /// The bits of the key that it relies on.
    pub used: u64,
}

impl Plan {
    /// Adds the block's parts to a program. It gives up if there is no room for its fired marks.
    pub fn lower(
        self,
        next: Next,
        runs_until_hot: u32,
        program: &mut Program,
        cx: &mut CompileContext,
    ) -> Block {
        let lowered = pack(&self.bit_ops, cx).zip(flips(&self.flips, cx));
        let next = if lowered.is_some() {
            next
        } else {
            Next::GiveUp
        };
        let (drafts, flips) = lowered.unwrap_or_default();
        let ops = drafts.into_iter().map(|mut draft| {
            draft.gates.sort_unstable_by_key(|lane| Reverse(lane.round));
            program
                .op_gates
                .push(Span::append(&mut program.lane_gates, draft.gates));
            draft.op
        });
        Block {
            body: Body {
                routine: program.interpreter.add(ops, flips),
                sure_firings: self.fired.len() as u32,
                has_devices: !self.device_trips.is_empty(),
                next,
            },
            fired: Span::append(&mut program.fired, self.fired),
            device_trips: Span::append(&mut program.device_trips, self.device_trips),
            runs_until_hot,
            rounds: self.rounds,
            sure_rounds: self.sure_rounds,
        }
    }
}

fn pack(
    bit_ops: &[BitOp],
    CompileContext {
        layout, netlist, ..
    }: &mut CompileContext,
) -> Option<Vec<Draft>> {
    let mut packer = Packer::default();
    for bit_op in bit_ops {
        let target = layout.place(bit_op.target, netlist)?;
        let mut inputs = [Operand::ZERO; 3];
        for (operand, &input) in inputs.iter_mut().zip(&bit_op.inputs) {
            *operand = Operand::aligning(layout.place(input, netlist)?, target);
        }
        inputs.sort_unstable();
        let enable = match bit_op.only_if {
            Some(bit) => Operand::aligning(layout.place(bit, netlist)?, target),
            None => Operand::ONES,
        };
        let shape = Shape {
            inputs,
            enable,
            target: target.word() as u32,
            effect: bit_op.effect,
            fires: bit_op.fires.is_some(),
        };
        let op = Op {
            shape,
            lanes: target.mask(),
            invert: if bit_op.invert { target.mask() } else { 0 },
        };
        let gate = bit_op.fires.map(|(gate, round)| LaneGate {
            gate,
            round,
            lane: target.lane() as u8,
        });
        packer.push(Draft {
            op,
            gates: gate.into_iter().collect(),
        });
    }
    let mut drafts = packer.finish();
    if drafts.len() >= LONG {
        chains::bypass_copies(&mut drafts);
        let shortened = Packer::from(drafts).finish();
        drafts = Packer::from(chains::fuse_pairs(shortened, layout.sinks)).finish();
    }
    Some(drafts)
}

fn flips(
    bits: &[Bit],
    CompileContext {
        layout, netlist, ..
    }: &mut CompileContext,
) -> Option<Vec<Flip>> {
    let flip = |&bit: &Bit| {
        let slot = layout.place(bit, netlist)?;
        Some(Flip {
            word: slot.word() as u32,
            bits: slot.mask(),
            marks: if matches!(bit, Bit::Mark(_)) {
                slot.mask()
            } else {
                0
            },
        })
    };
    let flips: Vec<_> = bits.iter().map(flip).collect::<Option<_>>()?;
    let joined = flips
        .into_iter()
        .sorted_unstable_by_key(|flip| flip.word)
        .coalesce(|a, b| {
            if a.word == b.word {
                Ok(Flip {
                    word: a.word,
                    bits: a.bits | b.bits,
                    marks: a.marks | b.marks,
                })
            } else {
                Err((a, b))
            }
        });
    Some(joined.collect())
}
