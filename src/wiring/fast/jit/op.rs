//! Word operations, each of which checks and fires up to 64 like gates at once.

use smallvec::SmallVec;

use crate::wiring::fast::netlist::{GateId, Slot};

/// How far back an operation looks for another to join.
const REACH: usize = 192;

/// A word of state, rotated so that its bits line up with an operation's target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Operand {
    pub word: u32,
    pub rotation: u8,
}

impl Operand {
    /// The first word, which is always clear.
    pub const ZERO: Self = Self {
        word: 0,
        rotation: 0,
    };
    /// The second word, which is always set.
    pub const ONES: Self = Self {
        word: 1,
        rotation: 0,
    };

    /// Brings a slot to the lane of another.
    pub fn aligning(from: Slot, to: Slot) -> Self {
        Self {
            word: from.word() as u32,
            rotation: (to.lane().wrapping_sub(from.lane()) % 64) as u8,
        }
    }

    /// The slot that it brings to a lane.
    pub fn slot_for(self, lane: u32) -> Slot {
        Slot(self.word * 64 + lane.wrapping_sub(self.rotation.into()) % 64)
    }

    #[inline(always)]
    pub fn read(self, words: &[u64]) -> u64 {
        words[self.word as usize].rotate_left(self.rotation.into())
    }
}

/// What an operation's result is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It toggles nets.
    Toggle,
    /// It replaces bits that later operations read.
    Assign,
    /// It sets fired marks, none of which may be set already.
    Mark,
}

/// All of an operation but its lanes. Operations of one shape can become one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub inputs: [Operand; 3],
    /// Whether each gate was checked at all.
    pub enable: Operand,
    pub target: u32,
    pub effect: Effect,
    /// Whether each set bit of the result is a gate firing.
    pub fires: bool,
}

/// In each lane, the result is the parity of the inputs and `invert`, if enabled.
#[derive(Clone, Copy, Debug)]
pub struct Op {
    pub shape: Shape,
    pub lanes: u64,
    pub invert: u64,
}

impl Op {
    /// Whether it changes any bit that an operand brings to some lanes.
    pub fn writes(&self, operand: Operand, lanes: u64) -> bool {
        operand.word == self.shape.target
            && lanes.rotate_right(operand.rotation.into()) & self.lanes != 0
    }

    pub fn reads_result_of(&self, other: &Self) -> bool {
        let Shape {
            inputs: [a, b, c],
            enable,
            ..
        } = self.shape;
        [a, b, c, enable]
            .iter()
            .any(|&operand| other.writes(operand, self.lanes))
    }

    fn shares_target_with(&self, other: &Self) -> bool {
        self.shape.target == other.shape.target && self.lanes & other.lanes != 0
    }

    fn commutes_with(&self, other: &Self) -> bool {
        let overwrites = [self, other]
            .iter()
            .any(|op| op.shape.effect == Effect::Assign);
        !(self.reads_result_of(other)
            || other.reads_result_of(self)
            || overwrites && self.shares_target_with(other))
    }
}

/// The gate behind one lane of an operation that fires.
#[derive(Clone, Copy, Debug)]
pub struct LaneGate {
    pub gate: GateId,
    /// The round of its block in which it is checked, from 1.
    pub round: u16,
    pub lane: u8,
}

/// An operation while its block is compiled.
#[derive(Debug)]
pub struct Draft {
    pub op: Op,
    pub gates: SmallVec<LaneGate, 1>,
}

/// Operations in order, joined wherever their shapes and dependencies allow.
#[derive(Debug, Default)]
pub struct Packer(Vec<Draft>);

impl From<Vec<Draft>> for Packer {
    /// Operations that have been moved up already.
    fn from(drafts: Vec<Draft>) -> Self {
        Self(drafts)
    }
}

impl Packer {
    /// Adds an operation, moving it up to an earlier one of its shape if it can.
    pub fn push(&mut self, draft: Draft) {
        self.join(draft, |new, old| new.reads_result_of(old));
    }

    /// The operations, after also moving each down to a later one of its shape. That gathers the
    /// gates which hang off a chain, such as the sums of a ripple adder, at its end.
    pub fn finish(self) -> Vec<Draft> {
        let mut reversed = Self::default();
        for draft in self.0.into_iter().rev() {
            reversed.join(draft, |earlier, later| later.reads_result_of(earlier));
        }
        reversed.0.reverse();
        reversed.0
    }

    fn join(&mut self, draft: Draft, must_stay_apart: impl Fn(&Op, &Op) -> bool) {
        for Draft { op, gates } in self.0.iter_mut().rev().take(REACH) {
            if op.shape == draft.op.shape
                && !op.shares_target_with(&draft.op)
                && !must_stay_apart(&draft.op, op)
            {
                op.lanes |= draft.op.lanes;
                op.invert |= draft.op.invert;
                gates.extend(draft.gates);
                return;
            }
            if !op.commutes_with(&draft.op) {
                break;
            }
        }
        self.0.push(draft);
    }
}
