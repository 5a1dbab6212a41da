//! Grows the program: finds or compiles the block for a fork's present key.
//!
//! A fork starts with short blocks, which settle a few choices. A block that keeps being run gets
//! longer successors, which widen the key to settle more.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    compile::{Reach, compile},
    program::{BlockId, ForkId, Next, Program, Pulse, Switch},
    table::Table,
    tuned,
    workshop::Workshop,
};

/// How often a block runs for each longer one compiled.
const PATIENCE: u32 = tuned(512, 2);
/// And how much more often for each gate in the last one, so that compiling pays for itself.
const PATIENCE_PER_GATE: u32 = tuned(16, 0);
/// How many bits of the key a first block relies on, unless its first round needs more.
const FIRST_STRIDE: u32 = 2;
/// How many more bits of the key a longer block relies on.
const STRIDE: u32 = 5;
/// The most bits in a widened key.
const WIDEST: u32 = 32;
/// A fork with more entries than this is keyed on data, and has its key narrowed.
const MAX_ENTRIES: u32 = tuned(2048, 3);

#[derive(Debug)]
struct Fork {
    pulses: Arc<[Pulse]>,
    /// The bits of the key that its first round needs.
    least: u64,
    widest: u32,
    /// Its blocks, by the bits of the key that they rely on, most first, then by their values.
    blocks: Vec<(u64, FxHashMap<u64, BlockId>)>,
}

#[derive(Debug, Default)]
pub struct Forks {
    forks: Vec<Fork>,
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
        shop: &mut Workshop,
    ) -> Next {
        if pulses.is_empty() {
            return Next::End;
        } else if let Some(&known) = self.by_pulses.get(&pulses[..]) {
            return known;
        }
        let pulses: Arc<[Pulse]> = pulses.into();
        let next = shop.key_for(&pulses).map_or(Next::GiveUp, |key| {
            let least = key.bits();
            program.switches.push(Switch {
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
    pub fn add_entry(&mut self, id: ForkId, program: &mut Program, shop: &mut Workshop) {
        let index = id.0 as usize;
        let (fork, switch) = (&mut self.forks[index], &mut program.switches[index]);
        if switch.table.len() >= MAX_ENTRIES {
            fork.narrow(switch);
        }
        let block = match fork.longest(switch.key.read(&shop.netlist.words)) {
            Some((_, block)) => block,
            None => self.compile(index, None, program, shop),
        };
        program.enter(id, block, &shop.netlist.words);
    }

    /// Replaces the hot block for a fork's present key with a longer one, if there can be one.
    pub fn lengthen(
        &mut self,
        id: ForkId,
        hot: BlockId,
        program: &mut Program,
        shop: &mut Workshop,
    ) {
        let index = id.0 as usize;
        let value = program.switches[index].key.read(&shop.netlist.words);
        let (used, mut block) = self.forks[index]
            .longest(value)
            .expect("the hot block fits the key");
        if block == hot {
            let effort = self.effort;
            block = self.compile(index, Some(used), program, shop);
            program.blocks[hot.index()].patience = if block == hot {
                u32::MAX
            } else {
                PATIENCE + (self.effort - effort) as u32 * PATIENCE_PER_GATE
            };
        }
        program.enter(id, block, &shop.netlist.words);
    }

    /// The block for the present key that goes a stride further than a hot one relying on `used`.
    fn compile(
        &mut self,
        index: usize,
        used: Option<u64>,
        program: &mut Program,
        shop: &mut Workshop,
    ) -> BlockId {
        let (fork, Switch { key, table }) = (&mut self.forks[index], &mut program.switches[index]);
        let (reach, bits) = (
            Reach {
                bits: used.map_or(FIRST_STRIDE, |used| used.count_ones() + STRIDE),
                cold: used.is_none(),
                widest: fork.widest,
            },
            key.bits(),
        );
        let (plan, pulses) = compile(shop, &fork.pulses, key, reach);
        if key.bits() != bits {
            *table = Table::default();
        }
        self.effort += (plan.steps.len() + plan.fired.len() + 16) as u64;
        let value = key.read(&shop.netlist.words) & plan.used;
        let known = fork.relying_on(plan.used);
        let as_long = |id: &&BlockId| program.blocks[id.index()].rounds >= plan.rounds;
        if let Some(&id) = known.get(&value).filter(as_long) {
            return id;
        }
        let id = BlockId(program.blocks.len() as u32);
        known.insert(value, id);
        let next = pulses.map_or(Next::GiveUp, |pulses| self.after(pulses, program, shop));
        let block = plan.lower(next, PATIENCE, program, shop);
        program.blocks.push(block);
        id
    }
}

impl Fork {
    fn narrow(&mut self, switch: &mut Switch) {
        if switch.key.bits() != self.least {
            self.widest = self
                .least
                .count_ones()
                .midpoint(switch.key.bits().count_ones());
            self.blocks.retain(|(used, _)| used & !self.least == 0);
            switch.key.keep(self.least);
            switch.table = Table::default();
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
