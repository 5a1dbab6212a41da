//! Settling: logic with no loop and no memory goes straight to its final state.
//!
//! Where a ripple ends depends only on the inputs, whatever the order of its ticks, unless a torch
//! burns out on the way. So each stem's [`Swing`] is worked out once, after those of its sources. If
//! that leaves a torch in doubt, nothing is written and the ticks are run.

use smallvec::SmallVec;

use super::{Backoff, Compiled, swing::Swing};
use crate::{
    redstone::blocks::{
        Circuit,
        java::{
            Java,
            gates::{Darkenings, Rule},
            schedule::MOST_IN_A_TICK,
        },
    },
    world::{
        Tick,
        minecraft::{Part, parts::Lamp},
    },
};

/// The place of each stem that has a tick, with the time until that.
type Roots = SmallVec<(u32, u8), 64>;

/// What settling keeps between runs.
#[derive(Clone, Debug, Default)]
pub(super) struct Settling {
    /// Each stem's, by its place. None has changes between runs.
    swings: Vec<Swing>,
    /// One bit for each stem that has yet to be evaluated.
    waiting: Vec<u64>,
    /// The stems that may change.
    moved: Vec<u32>,
    /// Of the search for more logic.
    backoff: Backoff,
    /// When a ripple that could not be skipped is worth another try.
    next_try: Tick,
}

impl Java {
    /// Works out the swings of some stems and of all that they feed. Returns whether those are
    /// certain, and are over within some time.
    fn evaluate(
        &self,
        settling: &mut Settling,
        mut roots: &[(u32, u8)],
        now: Tick,
        time: u32,
    ) -> bool {
        let (
            logic,
            Settling {
                swings,
                waiting,
                moved,
                ..
            },
        ) = (&self.compiled.logic, settling);
        swings.resize(logic.places(), Swing::default());
        waiting.clear();
        waiting.resize(logic.places().div_ceil(64), 0);
        let add =
            |waiting: &mut [u64], place: u32| waiting[place as usize / 64] |= 1 << (place % 64);
        roots.iter().for_each(|root| add(waiting, root.0));

        let mut gates = 0;
        for word in (0..waiting.len()).rev() {
            while let Some(bit) = waiting[word].highest_one() {
                waiting[word] ^= 1 << bit;
                let place = word as u32 * 64 + bit;
                let root = roots.split_last().filter(|(root, _)| root.0 == place);
                roots = root.map_or(roots, |(_, rest)| rest);
                let stem = logic.stem(place);
                let swing = self.swing(swings, stem, root.map(|(root, _)| root.1.into()));
                gates += stem.members.len as usize;
                if swing.changes == 0 && root.is_none() {
                    continue;
                }

                let darkenings =
                    || swing.changes.div_ceil(2) + self.darkenings[stem.node.index()].count(now);
                let may_burn_out = stem.rule == Rule::Torch && darkenings() >= Darkenings::LIMIT;
                if may_burn_out || swing.changes > u16::MAX.into() || swing.last + stem.reach > time
                {
                    return false;
                }
                swings[place as usize] = swing;
                moved.push(place);
                logic.readers[stem.readers.range()]
                    .iter()
                    .for_each(|&reader| add(waiting, reader));
            }
        }
        // More would put each other off.
        gates <= MOST_IN_A_TICK
    }
}

impl Circuit<'_> {
    /// Runs all the scheduled ticks and those that follow from them, if only logic is moving and all
    /// trace of that will be gone by `end`.
    pub(in crate::redstone::blocks::java) fn settle_by(&mut self, end: Tick) {
        /// Far longer than any ripple, and too short for sums of times to overflow.
        const LONGEST: u64 = 1 << 30;
        let java = &self.blocks.java;
        let is_unseen = java.records.is_none() && java.bounds.is_none();
        // Torches remember longer than lamps glow.
        if let Some(time) = (end.0 - self.now.0).checked_sub(Darkenings::MEMORY + 2)
            && is_unseen
            && self.now >= java.compiled.settling.next_try
            && java.schedule.has_only_gates()
            && let Some(mut roots) = self.roots()
        {
            roots.sort_unstable();
            self.settle(&roots, time.min(LONGEST) as u32);
        }
    }

    /// The stems that have ticks, if nothing else does.
    fn roots(&mut self) -> Option<Roots> {
        loop {
            let (java, mut roots, mut unknown) = (&self.blocks.java, Roots::new(), Vec::new());
            let Compiled {
                logic, settling, ..
            } = &java.compiled;
            for (entry, lag, _) in java.schedule.iter() {
                let id = entry.gate()?;
                match logic.ways.get(&id) {
                    Some(way) if way.lag > 0 => return None,
                    Some(way) => roots.push((way.stem, lag)),
                    None if settling.backoff.left > 0 && !unknown.is_empty() => break,
                    None => unknown.push(id),
                }
            }
            if unknown.is_empty() {
                return Some(roots);
            }

            (!self.blocks.java.compiled.settling.backoff.is_waiting()).then_some(())?;
            if !unknown.into_iter().all(|id| self.find_logic(id).is_some()) {
                self.blocks.java.compiled.settling.backoff.fail();
                return None;
            }
        }
    }

    fn settle(&mut self, roots: &[(u32, u8)], time: u32) {
        let java = &mut self.blocks.java;
        java.link_logic();
        let mut settling = std::mem::take(&mut java.compiled.settling);
        let is_certain = java.evaluate(&mut settling, roots, self.now, time);

        let (logic, mut lamps) = (&java.compiled.logic, SmallVec::<_, 64>::new());
        for place in settling.moved.drain(..) {
            let (stem, swing) = (
                logic.stem(place),
                std::mem::take(&mut settling.swings[place as usize]),
            );
            if is_certain && stem.rule == Rule::Other {
                lamps.push((stem.node, swing.after.is_on()));
            } else if is_certain && java.levels[stem.node.index()] != swing.after {
                logic.members[stem.members.range()]
                    .iter()
                    .for_each(|id| java.levels[id.index()] = swing.after);
            }
        }
        if is_certain {
            roots
                .iter()
                .for_each(|root| java.gates[logic.stem(root.0).node.index()].is_pending = false);
            java.schedule.clear();
        } else {
            settling.next_try = self.now + Darkenings::MEMORY;
        }
        java.compiled.settling = settling;

        for (id, lit) in lamps {
            let (block, part) = (self.graph[id].block, Part::Lamp(Lamp { lit }));
            if block.part != part {
                self.store(id, block.with_part(part));
            }
        }
    }
}
