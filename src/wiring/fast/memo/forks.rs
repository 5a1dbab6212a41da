//! Grows the program: finds or compiles the block for a fork's present key.
//!
//! A fork starts with short blocks, which end at the next choice. A block that keeps being run gets
//! longer successors, which widen the key to settle several choices at once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    compile::{Reach, compile},
    program::{BlockId, ForkId, Next, Program, Pulse, Switch},
    tuned,
    workshop::Workshop,
};

/// How often a block runs for each longer one compiled.
const PATIENCE: u32 = tuned(256, 1);
/// How many more bits of the key a longer block relies on.
const STRIDE: u32 = 5;
/// The most bits in a widened key.
const WIDEST: u32 = 48;
/// A fork with more entries than this is keyed on data, and has its key narrowed.
const MAX_ENTRIES: u32 = tuned(2048, 3);

#[derive(Debug)]
struct Fork {
    pulses: Arc<[Pulse]>,
    /// The bits of the key that its first round needs.
    least: u64,
    widest: u32,
    entries: u32,
    /// Its blocks, by the bits of the key that they rely on, most first, then by their values.
    blocks: Vec<(u64, FxHashMap<u64, BlockId>)>,
}

#[derive(Debug, Default)]
pub struct Forks {
    forks: Vec<Fork>,
    by_pulses: FxHashMap<Arc<[Pulse]>, Next>,
    tags: u32,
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
            self.tags += 1;
            let least = key.bits();
            program.switches.push(Switch {
                key,
                tag: self.tags,
            });
            self.forks.push(Fork {
                pulses: pulses.clone(),
                least,
                widest: WIDEST,
                entries: 0,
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
        self.forks[index].entries += 1;
        if self.forks[index].entries > MAX_ENTRIES {
            self.narrow(index, &mut program.switches[index]);
        }
        let value = program.switches[index].key.read(&shop.netlist.words);
        let fork = &self.forks[index];
        let reach = Reach {
            bits: fork.least.count_ones(),
            widest: 0,
        };
        let block = match fork.longest(value) {
            Some((_, block)) => block,
            None => self.compile(index, reach, program, shop),
        };
        program
            .table
            .insert((program.switches[index].tag, value), block);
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
        let (fork, key) = (&self.forks[index], &program.switches[index].key);
        let bits = key.bits();
        let (used, mut block) = fork
            .longest(key.read(&shop.netlist.words))
            .expect("the hot block fits the key");
        if block == hot {
            let reach = Reach {
                bits: used.count_ones() + STRIDE,
                widest: fork.widest,
            };
            block = self.compile(index, reach, program, shop);
            program.blocks[hot.index()].patience = if block == hot { u32::MAX } else { PATIENCE };
        }
        let Switch { key, tag } = &mut program.switches[index];
        if key.bits() != bits {
            self.tags += 1;
            (*tag, self.forks[index].entries) = (self.tags, 0);
        }
        program
            .table
            .insert((*tag, key.read(&shop.netlist.words)), block);
    }

    fn compile(
        &mut self,
        index: usize,
        reach: Reach,
        program: &mut Program,
        shop: &mut Workshop,
    ) -> BlockId {
        let (fork, key) = (&mut self.forks[index], &mut program.switches[index].key);
        let (plan, pulses) = compile(shop, &fork.pulses, key, reach);
        self.effort += (plan.steps.len() + plan.fired.len() + 16) as u64;
        let value = key.read(&shop.netlist.words) & plan.used;
        let new = BlockId(program.blocks.len() as u32);
        let id = *fork.relying_on(plan.used).entry(value).or_insert(new);
        if id == new {
            let next = pulses.map_or(Next::GiveUp, |pulses| self.after(pulses, program, shop));
            let block = plan.lower(next, PATIENCE, program, shop);
            program.blocks.push(block);
        }
        id
    }

    fn narrow(&mut self, index: usize, switch: &mut Switch) {
        let fork = &mut self.forks[index];
        let least = fork.least;
        if switch.key.bits() == least {
            return;
        }
        fork.widest = least.count_ones().midpoint(switch.key.bits().count_ones());
        fork.blocks.retain(|(used, _)| used & !least == 0);
        fork.entries = 0;
        switch.key.keep(least);
        self.tags += 1;
        switch.tag = self.tags;
    }
}

impl Fork {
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
