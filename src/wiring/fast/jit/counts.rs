//! Counts firings for the profiler from the blocks' log, without visiting each gate.

use rustc_hash::FxHashMap;

use super::program::{Log, Program};
use crate::{wiring::fast::netlist::Netlist, world::Pos};

/// One in the lowest bit of each byte.
const BYTES: u64 = 0x0101_0101_0101_0101;

/// Firings that have yet to be added to the tally.
#[derive(Debug, Default)]
pub struct Counts {
    /// Runs of each block.
    runs: Vec<u64>,
    /// For each operation, a byte for each lane: lane `8 * b + k` is byte `b` of word `k`.
    recent: Vec<[u64; 8]>,
    /// By lane gate, what the bytes have overflowed into.
    totals: Vec<u64>,
}

impl Counts {
    /// Counts a finished cascade, and returns its number of rounds in which a gate fired.
    pub fn add(&mut self, program: &Program, log: &Log) -> usize {
        self.runs.resize(program.blocks.len(), 0);
        self.recent.resize(program.interpreter.op_count(), [0; 8]);
        self.totals.resize(program.lane_gates.len(), 0);
        for (id, own) in log.entries(program) {
            let ops = program.blocks[id.index()].body.routine.ops.range();
            for (counters, result) in self.recent[ops.clone()].iter_mut().zip(own) {
                for (shift, counter) in counters.iter_mut().enumerate() {
                    *counter += result >> shift & BYTES;
                }
            }
            self.runs[id.index()] += 1;
            if self.runs[id.index()].is_multiple_of(128) {
                ops.for_each(|op| self.carry(program, op));
            }
        }
        last_round_with_firing(program, log)
    }

    fn carry(&mut self, program: &Program, op: usize) {
        let bytes = std::mem::take(&mut self.recent[op]).map(u64::to_le_bytes);
        for index in program.op_gates[op].range() {
            let lane = usize::from(program.lane_gates[index].lane);
            self.totals[index] += u64::from(bytes[lane % 8][lane / 8]);
        }
    }

    pub fn report(
        mut self,
        program: &Program,
        netlist: &Netlist,
        firings: &mut FxHashMap<Pos, u64>,
    ) {
        (0..self.recent.len()).for_each(|op| self.carry(program, op));
        let sure = program
            .blocks
            .iter()
            .zip(self.runs)
            .flat_map(|(block, runs)| {
                program.fired[block.fired.range()]
                    .iter()
                    .map(move |&gate| (gate, runs))
            });
        let open = program
            .lane_gates
            .iter()
            .map(|lane| lane.gate)
            .zip(self.totals);
        for (gate, count) in sure.chain(open).filter(|&(_, count)| count > 0) {
            *firings.entry(netlist[gate].pos).or_default() += count;
        }
    }
}

fn last_round_with_firing(program: &Program, log: &Log) -> usize {
    let blocks = log.blocks.iter().map(|id| &program.blocks[id.index()]);
    let mut rounds_before: usize = blocks.clone().map(|block| usize::from(block.rounds)).sum();
    let mut results = log.results.as_slice();
    for block in blocks.rev() {
        rounds_before -= usize::from(block.rounds);
        let own = results
            .split_off(results.len() - block.body.routine.ops.len()..)
            .unwrap_or_default();
        let mut last = block.sure_rounds;
        // A round in which no gate is sure to fire can only be among the last few.
        if last < block.rounds {
            for (gates, result) in program.op_gates[block.body.routine.ops.range()]
                .iter()
                .zip(own)
            {
                let late = program.lane_gates[gates.range()]
                    .iter()
                    .take_while(|lane| lane.round > block.sure_rounds);
                last = late
                    .filter(|lane| result >> lane.lane & 1 == 1)
                    .fold(last, |last, lane| last.max(lane.round));
            }
        }
        if last > 0 {
            return rounds_before + usize::from(last);
        }
    }
    0
}
