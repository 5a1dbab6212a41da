//! Grows the program: finds or compiles the block for a fork's present key.
//!
//! A fork starts with short blocks, which decide only a few control gates. When a block has run often
//! enough to be *hot*, a longer one is compiled, with a wider key that decides more of them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    compile::{Limits, compile},
    context::CompileContext,
    program::{BlockId, ForkId, JumpTable, Next, Program, Pulse},
    table::Table,
    tuned,
};

/// How often a block runs for each longer one compiled.
const HOT_THRESHOLD: u32 = tuned(512, 2);
/// And how much more often for each gate in the last one, so that compiling pays for itself.
const HOT_THRESHOLD_PER_GATE: u32 = tuned(16, 0);
/// How many bits of the key a first block relies on, unless its first round needs more.
const FIRST_STRIDE: u32 = 2;
/// How many more bits of the key a longer block relies on.
const STRIDE: u32 = 5;
/// The most bits in a widened key.
const WIDEST: u32 = 32;
/// A fork with more entries than this is keyed on data, and has its key narrowed.
const MAX_ENTRIES: u32 = tuned(2048, 3);

#[derive(Debug)]
pub struct Fork {
    pub pulses: Arc<[Pulse]>,
    /// The bits of the key that its first round needs.
    least: u64,
    widest: u32,
    /// Its blocks, by the bits of the key that they rely on, most first, then by their values.
    pub blocks: Vec<(u64, FxHashMap<u64, BlockId>)>,
}

#[derive(Debug, Default)]
pub struct Forks {
    pub forks: Vec<Fork>,
    by_pulses: FxHashMap<Arc<[Pulse]>, Next>,
    /// Gates compiled so far, as a measure of the time spent.
    pub effort: u64,
}

impl Forks {
    /// What follows some pulses, which are sorted.
    pub fn after(
        &mut self,
        pulses: Vec<Pulse>,
        program: &mut Program,
        cx: &mut CompileContext,
    ) -> Next {
        if pulses.is_empty() {
            return Next::End;
        } else if let Some(&known) = self.by_pulses.get(&pulses[..]) {
            return known;
        }
        let pulses: Arc<[Pulse]> = pulses.into();
        let next = cx.key_for(&pulses).map_or(Next::GiveUp, |key| {
            let least = key.bits();
            program.jump_tables.push(JumpTable {
                key,
                table: Table::default(),
            });
            self.forks.push(Fork {
                pulses: pulses.clone(),
                least,
                widest: WIDEST,
                blocks: Vec::new(),
            });
            Next::Fork(ForkId(self.forks.len() as u32 - 1))
        });
        self.by_pulses.insert(pulses, next);
        next
    }

    /// Adds the table entry for a fork's present key.
    pub fn add_entry(&mut self, id: ForkId, program: &mut Program, cx: &mut CompileContext) {
        let index = id.0 as usize;
        let (fork, jump) = (&mut self.forks[index], &mut program.jump_tables[index]);
        if jump.table.len() >= MAX_ENTRIES {
            fork.narrow(jump);
        }
        let block = match fork.longest(jump.key.read(&cx.netlist.words)) {
            Some((_, block)) => block,
            None => self.compile(index, None, program, cx),
        };
        program.enter(id, block, &cx.netlist.words);
    }

    /// Replaces the hot block for a fork's present key with a longer one, if there can be one.
    pub fn lengthen(
        &mut self,
        id: ForkId,
        hot: BlockId,
        program: &mut Program,
        cx: &mut CompileContext,
    ) {
        let index = id.0 as usize;
        let value = program.jump_tables[index].key.read(&cx.netlist.words);
        let (used, mut block) = self.forks[index]
            .longest(value)
            .expect("the hot block fits the key");
        if block == hot {
            let effort = self.effort;
            block = self.compile(index, Some(used), program, cx);
            program.blocks[hot.index()].runs_until_hot = if block == hot {
                u32::MAX
            } else {
                HOT_THRESHOLD + (self.effort - effort) as u32 * HOT_THRESHOLD_PER_GATE
            };
        }
        program.enter(id, block, &cx.netlist.words);
    }

    /// The block for the present key that goes a stride further than a hot one relying on `used`.
    fn compile(
        &mut self,
        index: usize,
        used: Option<u64>,
        program: &mut Program,
        cx: &mut CompileContext,
    ) -> BlockId {
        let (fork, JumpTable { key, table }) =
            (&mut self.forks[index], &mut program.jump_tables[index]);
        let (limits, bits) = (
            Limits {
                bits: used.map_or(FIRST_STRIDE, |used| used.count_ones() + STRIDE),
                cold: used.is_none(),
                widest: fork.widest,
            },
            key.bits(),
        );
        let (plan, pulses) = compile(cx, &fork.pulses, key, limits);
        if key.bits() != bits {
            *table = Table::default();
        }
        self.effort += (plan.bit_ops.len() + plan.fired.len() + 16) as u64;
        let value = key.read(&cx.netlist.words) & plan.used;
        let known = fork.relying_on(plan.used);
        let as_long = |id: &&BlockId| program.blocks[id.index()].rounds >= plan.rounds;
        if let Some(&id) = known.get(&value).filter(as_long) {
            return id;
        }
        let id = BlockId(program.blocks.len() as u32);
        known.insert(value, id);
        let next = pulses.map_or(Next::GiveUp, |pulses| self.after(pulses, program, cx));
        let block = plan.lower(next, HOT_THRESHOLD, program, cx);
        program.blocks.push(block);
        id
    }
}

impl Fork {
    fn narrow(&mut self, jump: &mut JumpTable) {
        if jump.key.bits() != self.least {
            self.widest = self
                .least
                .count_ones()
                .midpoint(jump.key.bits().count_ones());
            self.blocks.retain(|(used, _)| used & !self.least == 0);
            jump.key.keep(self.least);
            jump.table = Table::default();
        }
    }

    /// The longest block for a value of the key, and the bits that it relies on.
    fn longest(&self, value: u64) -> Option<(u64, BlockId)> {
        self.blocks
            .iter()
            .find_map(|(used, by_value)| Some((*used, *by_value.get(&(value & used))?)))
    }

    fn relying_on(&mut self, used: u64) -> &mut FxHashMap<u64, BlockId> {
        let index = self
            .blocks
            .iter()
            .position(|(bits, _)| *bits == used)
            .unwrap_or_else(|| {
                let index = self
                    .blocks
                    .partition_point(|(bits, _)| bits.count_ones() > used.count_ones());
                self.blocks.insert(index, (used, FxHashMap::default()));
                index
            });
        &mut self.blocks[index].1
    }
}
