//! The compiled form of cascades, and the loop that runs it.
//!
//! A *fork* is a point between rounds, known by the wires that have just pulsed. A *block* is all
//! that follows a fork for as long as a few bits of state, the fork's key, decide which way it goes.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{
    key::Key,
    op::{Effect, LaneGate, Op},
};
use crate::wiring::fast::netlist::{GateId, NetId, span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ForkId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockId(pub u32);

impl BlockId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A pulse whose gates have yet to be checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pulse {
    pub net: NetId,
    /// The data gate that may have sent it, unless it was surely sent.
    pub only_if: Option<GateId>,
}

/// What the loop needs of a fork.
#[derive(Clone, Debug)]
pub struct Switch {
    pub key: Key,
    /// Stands for the fork in the table. A new tag forgets the fork's entries.
    pub tag: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Fork(ForkId),
    /// No gate is left to check.
    End,
    /// The cascade needs a draw, the order of its trips, or smoke, so it must be run round by round.
    GiveUp,
}

/// Bits that a block always toggles.
#[derive(Clone, Copy, Debug)]
pub struct Flip {
    pub word: u32,
    pub bits: u64,
    /// The bits again, if they are fired marks and so must not be set already.
    pub marks: u64,
}

/// A firing whose devices are hit once the cascade is over. No gate can tell the difference.
#[derive(Clone, Copy, Debug)]
pub struct DeviceTrip {
    pub gate: GateId,
    /// Whether it is the last such firing of its round.
    pub ends_round: bool,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub ops: Range<u32>,
    pub flips: Range<u32>,
    /// The gates that it always fires.
    pub fired: Range<u32>,
    /// Those of them that have devices on their wires.
    pub device_trips: Range<u32>,
    pub next: Next,
    /// Runs left until a longer block is worth compiling.
    pub patience: u32,
    pub rounds: u16,
    /// The last round in which it always fires a gate, from 1.
    pub sure_rounds: u16,
}

/// Why the loop stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    End,
    GiveUp,
    /// The fork has no block for its key.
    Miss(ForkId),
    /// The fork's block for its key has become hot.
    Hot(ForkId, BlockId),
}

/// What the running cascade has done, to be undone or counted.
#[derive(Debug, Default)]
pub struct Log {
    pub blocks: Vec<BlockId>,
    /// The result of each operation. Only the first `results_len` count.
    results: Vec<u64>,
    results_len: usize,
    pub firings: u64,
}

impl Log {
    pub fn clear(&mut self) {
        self.blocks.clear();
        (self.results_len, self.firings) = (0, 0);
    }

    pub fn results(&self) -> &[u64] {
        &self.results[..self.results_len]
    }
}

#[derive(Debug, Default)]
pub struct Program {
    pub switches: Vec<Switch>,
    pub table: FxHashMap<(u32, u64), BlockId>,
    pub blocks: Vec<Block>,
    pub ops: Vec<Op>,
    pub flips: Vec<Flip>,
    pub fired: Vec<GateId>,
    pub device_trips: Vec<DeviceTrip>,
    /// For each operation, where its gates are in `lane_gates`, latest round first.
    pub op_gates: Vec<Range<u32>>,
    pub lane_gates: Vec<LaneGate>,
}

impl Program {
    /// Runs blocks from a fork on.
    pub fn run(&mut self, fork: ForkId, words: &mut [u64], log: &mut Log) -> Stop {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi2") {
            // SAFETY: the processor has just been seen to have both features.
            return unsafe { self.run_with_bit_instructions(fork, words, log) };
        }
        self.run_anywhere(fork, words, log)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt,bmi2")]
    fn run_with_bit_instructions(
        &mut self,
        fork: ForkId,
        words: &mut [u64],
        log: &mut Log,
    ) -> Stop {
        self.run_anywhere(fork, words, log)
    }

    #[inline(always)]
    fn run_anywhere(&mut self, mut fork: ForkId, words: &mut [u64], log: &mut Log) -> Stop {
        loop {
            let Switch { key, tag } = &self.switches[fork.0 as usize];
            let Some(&id) = self.table.get(&(*tag, key.read(words))) else {
                return Stop::Miss(fork);
            };
            let block = &mut self.blocks[id.index()];
            if block.patience == 0 {
                return Stop::Hot(fork, id);
            }
            block.patience -= 1;
            log.blocks.push(id);
            let ops = &self.ops[span(&block.ops)];
            let first = log.results_len;
            log.results_len += ops.len();
            if log.results.len() < log.results_len {
                log.results.resize(log.results_len, 0);
            }
            let (mut firings, mut fired_twice) = (block.fired.len() as u32, 0);
            for (op, logged) in ops.iter().zip(&mut log.results[first..]) {
                let result = op.result(words);
                let target = &mut words[op.shape.target as usize];
                let if_effect =
                    |effect, bits: u64| if op.shape.effect == effect { bits } else { 0 };
                fired_twice |= if_effect(Effect::Mark, *target & result);
                *target = (*target & !if_effect(Effect::Assign, op.lanes)) ^ result;
                firings += result.count_ones() * u32::from(op.shape.fires);
                *logged = result;
            }
            for flip in &self.flips[span(&block.flips)] {
                let target = &mut words[flip.word as usize];
                fired_twice |= *target & flip.marks;
                *target ^= flip.bits;
            }
            log.firings += u64::from(firings);
            match block.next {
                Next::Fork(next) if fired_twice == 0 => fork = next,
                Next::End if fired_twice == 0 => return Stop::End,
                _ => return Stop::GiveUp,
            }
        }
    }

    /// Takes back every toggle in the log.
    pub fn undo(&self, words: &mut [u64], log: &Log) {
        let blocks = log.blocks.iter().map(|block| &self.blocks[block.index()]);
        for (op, result) in blocks
            .clone()
            .flat_map(|block| &self.ops[span(&block.ops)])
            .zip(log.results())
        {
            words[op.shape.target as usize] ^= result;
        }
        for flip in blocks.flat_map(|block| &self.flips[span(&block.flips)]) {
            words[flip.word as usize] ^= flip.bits;
        }
    }
}
