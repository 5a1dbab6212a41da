//! The inner loop: word operations and flips, laid out for running.

use super::op::{Effect, Op, Operand, Shape};
use crate::wiring::fast::span::Span;

/// An [`Op`] with its effect spelled out as masks, so that running it takes no branch.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Instruction {
    /// The three inputs, the enabling bits, and the target.
    words: [u32; 5],
    rotations: [u8; 4],
    lanes: u64,
    invert: u64,
    /// The target's bits that are not overwritten.
    kept: u64,
    marks: u64,
    firings: u64,
}

/// Bits that a block always toggles.
#[derive(Clone, Copy, Debug)]
pub struct Flip {
    pub word: u32,
    pub bits: u64,
    /// The bits again, if they are fired marks and so must not be set already.
    pub marks: u64,
}

/// Where a block's operations and flips are.
#[derive(Clone, Copy, Debug)]
pub struct Routine {
    pub ops: Span,
    flips: Span,
}

/// What running some routines came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    pub firings: u64,
    /// Not zero if a mark was set twice.
    pub repeats: u64,
}

/// The result of each operation run, in a buffer that is never cleared.
#[derive(Debug, Default)]
pub struct Results {
    buffer: Vec<u64>,
    len: usize,
}

impl Results {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn as_slice(&self) -> &[u64] {
        &self.buffer[..self.len]
    }

    #[inline(always)]
    fn next(&mut self, count: usize) -> &mut [u64] {
        self.len += count;
        if self.buffer.len() < self.len {
            self.buffer.resize(self.len, 0);
        }
        &mut self.buffer[self.len - count..self.len]
    }
}

/// Every block's routine.
#[derive(Debug, Default)]
pub struct Interpreter {
    instructions: Vec<Instruction>,
    flips: Vec<Flip>,
}

impl Interpreter {
    pub fn op_count(&self) -> usize {
        self.instructions.len()
    }

    /// A routine's operations, as they were added.
    pub fn ops(&self, routine: Routine) -> impl Iterator<Item = Op> {
        self.instructions[routine.ops.range()].iter().map(Op::from)
    }

    pub fn flips(&self, routine: Routine) -> &[Flip] {
        &self.flips[routine.flips.range()]
    }

    pub fn add(&mut self, ops: impl IntoIterator<Item = Op>, flips: Vec<Flip>) -> Routine {
        Routine {
            ops: Span::append(
                &mut self.instructions,
                ops.into_iter().map(Instruction::from),
            ),
            flips: Span::append(&mut self.flips, flips),
        }
    }

    /// Runs a routine, and adds the result of each operation to `results`.
    #[inline(always)]
    pub fn run(
        &self,
        routine: Routine,
        words: &mut [u64],
        results: &mut Results,
        outcome: &mut Outcome,
    ) {
        let Outcome {
            mut firings,
            mut repeats,
        } = *outcome;
        let ops = &self.instructions[routine.ops.range()];
        for (op, logged) in ops.iter().zip(results.next(ops.len())) {
            let word = |nth: usize| words[op.words[nth] as usize];
            let rotated = |nth: usize| word(nth).rotate_left(op.rotations[nth].into());
            let result = (rotated(0) ^ rotated(1) ^ rotated(2) ^ op.invert) & op.lanes & rotated(3);
            let target = word(4);
            repeats |= target & result & op.marks;
            firings += u64::from((result & op.firings).count_ones());
            words[op.words[4] as usize] = target & op.kept ^ result;
            *logged = result;
        }
        for flip in &self.flips[routine.flips.range()] {
            let target = &mut words[flip.word as usize];
            repeats |= *target & flip.marks;
            *target ^= flip.bits;
        }
        *outcome = Outcome { firings, repeats };
    }

    /// Takes back a routine's toggles, given its results.
    pub fn undo(&self, routine: Routine, words: &mut [u64], results: &[u64]) {
        for (op, result) in self.instructions[routine.ops.range()].iter().zip(results) {
            words[op.words[4] as usize] ^= result;
        }
        for flip in &self.flips[routine.flips.range()] {
            words[flip.word as usize] ^= flip.bits;
        }
    }
}

impl From<Op> for Instruction {
    fn from(
        Op {
            shape,
            lanes,
            invert,
        }: Op,
    ) -> Self {
        let [a, b, c] = shape.inputs;
        let operands = [
            a,
            b,
            c,
            shape.enable,
            Operand {
                word: shape.target,
                rotation: 0,
            },
        ];
        let lanes_if = |condition: bool| if condition { lanes } else { 0 };
        Self {
            words: operands.map(|operand| operand.word),
            rotations: std::array::from_fn(|nth| operands[nth].rotation),
            lanes,
            invert,
            kept: !lanes_if(shape.effect == Effect::Assign),
            marks: lanes_if(shape.effect == Effect::Mark),
            firings: lanes_if(shape.fires),
        }
    }
}

impl From<&Instruction> for Op {
    fn from(it: &Instruction) -> Self {
        let operand = |nth: usize| Operand {
            word: it.words[nth],
            rotation: it.rotations[nth],
        };
        let effect = match (it.kept, it.marks) {
            (u64::MAX, 0) => Effect::Toggle,
            (u64::MAX, _) => Effect::Mark,
            _ => Effect::Assign,
        };
        let shape = Shape {
            inputs: [0, 1, 2].map(operand),
            enable: operand(3),
            target: it.words[4],
            effect,
            fires: it.firings != 0,
        };
        Self {
            shape,
            lanes: it.lanes,
            invert: it.invert,
        }
    }
}
