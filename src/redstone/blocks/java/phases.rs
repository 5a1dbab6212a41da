//! The phases of one of Java's ticks.

use super::{
    super::{Circuit, Kind, Supplies, run_hoppers},
    Shaping,
    schedule::Entry,
};
use crate::world::{BlockEventKind, Grid, Tick, minecraft::Part};

impl Circuit<'_> {
    /// Runs the scheduled ticks that are due.
    #[inline]
    pub(in crate::redstone) fn run_java_ticks(&mut self, supplies: &mut Supplies) {
        // These are only the cooldowns of hoppers.
        self.run_scheduled_ticks(supplies.grid);
        let now = self.now;
        self.blocks.java.schedule.begin(now);
        while !self.blocks.java.run_quick_ticks(now, self.graph)
            && let Some(entry) = self.blocks.java.schedule.peek()
        {
            self.blocks.java.schedule.pass();
            match entry.gate() {
                Some(id) => self.tick_gate(id),
                None => self.tick_place(entry, supplies),
            }
        }
    }

    #[inline(never)]
    fn tick_place(&mut self, entry: Entry, supplies: &mut Supplies) {
        let place @ (pos, name) = self.blocks.java.schedule.start(entry);
        let slot = self.slot(pos);
        if self
            .blocks
            .block(self.graph, slot)
            .is_none_or(|block| block.appearance.name() != name)
        {
            return;
        }
        match slot.kind {
            Kind::Plain if matches!(self.view().shaping(slot), Shaping::Leaves(_)) => {
                self.tick_leaves(pos, slot)
            }
            Kind::Observer => self.tick_observer(place, slot),
            Kind::Relay => self.tick_relay(pos, slot),
            Kind::Switch | Kind::Sensor | Kind::Emitter | Kind::Consumer | Kind::Passive => {
                let (part, mut at) = self.at(slot.id(), Some(supplies.grid));
                part.scheduled_tick(&mut at);
                self.run_firing(supplies);
            }
            _ => {}
        }
    }

    #[inline]
    pub(in crate::redstone) fn has_events(&self) -> bool {
        !self.blocks.java.events.is_empty()
    }

    /// Runs block events until there are none, those that they cause included.
    pub(in crate::redstone) fn run_events(&mut self, grid: &Grid) {
        let mut frozen = Vec::new();
        while let Some(event) = self.blocks.java.events.pop_front() {
            if !self.blocks.java.ticks_at(event.at) {
                frozen.push(event);
                continue;
            }
            self.blocks.java.queued.remove(&event);
            match (event.kind, self.slot(event.at).node()) {
                (BlockEventKind::Play, Some(id)) if matches!(self.part(id), Part::NoteBlock(_)) => {
                    let (part, mut at) = self.at(id, Some(grid));
                    part.block_event(&mut at);
                }
                (BlockEventKind::Play, _) => {}
                _ => self.run_piston(event, grid),
            }
        }
        self.blocks.java.events.extend(frozen);
    }

    /// Moves what is loose, and lets hopper minecarts gather.
    #[inline]
    pub(in crate::redstone) fn run_java_entities(&mut self, supplies: &mut Supplies) {
        self.blocks.java.is_late_in_tick = true;
        if self.blocks.is_astir(self.now) {
            self.run_loose_things(supplies.grid);
        }
        if !self.blocks.carts.is_empty() || self.is_reference() {
            self.run_carts(supplies.inventories);
        }
    }

    /// Gives block entities their turns. Moving blocks are the youngest, and so come last.
    #[inline]
    pub(in crate::redstone) fn run_java_block_entities(&mut self, supplies: &mut Supplies) {
        self.run_sensors();
        if self.blocks.has_workers() {
            self.run_workers(supplies);
        }
        if !self.blocks.awake.is_empty() || self.is_reference() {
            let woken = self.take_awake();
            self.run_other_entities(&woken);
            run_hoppers(self, &woken, supplies.inventories, supplies.dice);
        }
        if !self.blocks.moving.is_empty() {
            self.run_moving_blocks();
        }
        self.blocks.java.is_late_in_tick = false;
    }

    /// Passes over the ticks before `end` in which nothing happens, or in which only compiled logic runs.
    #[inline]
    pub(in crate::redstone) fn skip_quiet_java_ticks(&mut self, end: Tick, runs_logic: bool) {
        let blocks = &*self.blocks;
        let has_work = blocks.has_even_work() || blocks.has_workers() || blocks.is_astir(self.now);
        if has_work || self.has_events() || self.is_reference() {
            return;
        }
        let end = end.min(self.now + self.ticks_until_blocks_act());
        self.now = match runs_logic {
            true => self.blocks.java.run_logic(end, self.graph),
            false => self.blocks.java.schedule.skip_until(end),
        };
    }
}
