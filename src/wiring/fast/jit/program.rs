//! The compiled form of cascades, and the loop that runs it.
//!
//! A *fork* is a branch point between two rounds, identified by the wires that have just pulsed. Its
//! *key* is the few bits of state that its control gates read. The key's value picks a *block*:
//! straight-line code for the next few rounds, which ends at another fork or ends the cascade.

use super::{
    interpreter::{Interpreter, Outcome, Results, Routine},
    key::Key,
    op::LaneGate,
    table::{Entry, Table},
    tuned,
};
use crate::wiring::fast::{
    netlist::{GateId, NetId},
    span::Span,
};

/// One cascade in this many counts the runs of its blocks, which costs a cache miss for each.
const SAMPLING: u32 = tuned(16, 2);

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

/// A fork's key, and its blocks by the key's value.
#[derive(Clone, Debug)]
pub struct JumpTable {
    pub key: Key,
    pub table: Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Fork(ForkId),
    /// No gate is left to check.
    End,
    /// The cascade needs a draw, the order of its trips, or smoke, so it must be run round by round.
    GiveUp,
}

/// A firing whose devices are hit once the cascade is over. No gate can tell the difference.
#[derive(Clone, Copy, Debug)]
pub struct DeviceTrip {
    pub gate: GateId,
    /// Whether it is the last such firing of its round.
    pub ends_round: bool,
}

/// What the loop needs of a block.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub routine: Routine,
    pub sure_firings: u32,
    pub has_devices: bool,
    pub next: Next,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub body: Body,
    /// The gates that it always fires.
    pub fired: Span,
    /// Those of them that have devices on their wires.
    pub device_trips: Span,
    /// Runs left until a longer block is worth compiling.
    pub runs_until_hot: u32,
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
    /// The result of each of their operations.
    pub results: Results,
    pub firings: u64,
    /// Whether any of the blocks has devices to hit.
    pub has_devices: bool,
    /// Whether this cascade counts towards making its blocks hot.
    is_sampled: bool,
    phase: u32,
}

impl Log {
    pub fn begin(&mut self) {
        // Steps of the golden ratio keep out of step with any loop of the build's own.
        self.phase = self.phase.wrapping_add(0x9E37_79B9);
        self.is_sampled = self.phase <= u32::MAX / SAMPLING;
        self.blocks.clear();
        self.results.clear();
        (self.firings, self.has_devices) = (0, false);
    }

    /// Each block that ran, with the results of its operations.
    pub fn entries<'a>(
        &'a self,
        program: &'a Program,
    ) -> impl Iterator<Item = (BlockId, &'a [u64])> {
        let mut results = self.results.as_slice();
        self.blocks.iter().map(move |&id| {
            let count = program.blocks[id.index()].body.routine.ops.len();
            (id, results.split_off(..count).unwrap_or_default())
        })
    }
}

#[derive(Debug, Default)]
pub struct Program {
    pub jump_tables: Vec<JumpTable>,
    /// How many entries the tables have been given.
    pub entries: usize,
    pub blocks: Vec<Block>,
    pub interpreter: Interpreter,
    pub fired: Vec<GateId>,
    pub device_trips: Vec<DeviceTrip>,
    /// For each operation, where its gates are in `lane_gates`, latest round first.
    pub op_gates: Vec<Span>,
    pub lane_gates: Vec<LaneGate>,
}

impl Program {
    /// The length of its longest list.
    pub fn size(&self) -> usize {
        self.entries
            .max(self.interpreter.op_count())
            .max(self.fired.len())
            .max(self.lane_gates.len())
    }

    /// Makes a block the one for a fork's present key.
    pub fn enter(&mut self, fork: ForkId, block: BlockId, words: &[u64]) {
        let JumpTable { key, table } = &mut self.jump_tables[fork.0 as usize];
        table.insert(key.read(words), block, self.blocks[block.index()].body);
        self.entries += 1;
    }

    /// Runs blocks from a fork on.
    pub fn run(&mut self, fork: ForkId, words: &mut [u64], log: &mut Log) -> Stop {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi2") {
            // SAFETY: the processor has just been seen to have both features. Counting firings
            // without them costs Computerraria an eighth of its clock rate.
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
        let mut outcome = Outcome::default();
        let stop = loop {
            let JumpTable { key, table } = &self.jump_tables[fork.0 as usize];
            let Some(&Entry {
                block: id, body, ..
            }) = table.get(key.read(words))
            else {
                break Stop::Miss(fork);
            };
            if log.is_sampled {
                let runs_until_hot = &mut self.blocks[id.index()].runs_until_hot;
                let Some(left) = runs_until_hot.checked_sub(SAMPLING) else {
                    break Stop::Hot(fork, id);
                };
                *runs_until_hot = left;
            }
            log.blocks.push(id);
            log.has_devices |= body.has_devices;
            outcome.firings += u64::from(body.sure_firings);
            self.interpreter
                .run(body.routine, words, &mut log.results, &mut outcome);
            match body.next {
                Next::Fork(next) if outcome.repeats == 0 => fork = next,
                Next::End if outcome.repeats == 0 => break Stop::End,
                _ => break Stop::GiveUp,
            }
        };
        log.firings += outcome.firings;
        stop
    }

    /// Takes back every toggle in the log.
    pub fn undo(&self, words: &mut [u64], log: &Log) {
        for (id, results) in log.entries(self) {
            self.interpreter
                .undo(self.blocks[id.index()].body.routine, words, results);
        }
    }
}
