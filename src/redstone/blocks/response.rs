//! When the game calls on blocks: after a change of power, at a scheduled tick, and as block entities.

use super::Circuit;
use crate::{
    redstone::graph::Rule,
    world::{
        Event, EventKind, Grid, NodeId, Pos,
        minecraft::{
            Part,
            parts::{Kind, Observer},
        },
    },
};

impl Circuit<'_> {
    /// Changes the state that a block shows.
    #[inline]
    pub(super) fn show(&mut self, id: NodeId, part: Part) {
        if part != self.part(id) {
            self.graph.set_part(id, part);
            self.announce(id);
        }
    }

    /// Tells whatever watches a node that it shows something new.
    pub(super) fn announce(&mut self, id: NodeId) {
        if self.graph.is_watched(id) && !self.alert(self.blocks.board.around(self.graph[id].pos)) {
            self.graph.unwatch(id);
        }
    }

    pub(super) fn record(&mut self, at: Pos, kind: EventKind) {
        let tick = self.now;
        self.blocks.events.push(Event { tick, at, kind });
    }

    /// Every block shows the strength of the last redstone tick.
    #[inline]
    pub fn respond(&mut self, grid: &Grid) {
        self.graph.show(&mut self.blocks.responding);
        if !self.blocks.responding.is_empty() {
            self.respond_each(grid);
        }
    }

    fn respond_each(&mut self, grid: &Grid) {
        for nth in 0..self.blocks.responding.len() {
            let (_, id, was) = self.blocks.responding[nth];
            let (part, mut at) = self.at(id, Some(grid));
            part.respond(was, &mut at);
        }
        self.blocks.responding.clear();
        self.update_neighbours();
    }

    /// Whether a wire sender will change in the coming block response.
    #[inline]
    pub fn sender_due(&self) -> bool {
        self.graph.changed().iter().any(|&id| {
            matches!(self.part(id), Part::WireSender(sender)
                if sender.powered != self.graph.strength(id).is_on())
        })
    }

    /// Records the torches that have just burnt out, and listens for what will relight them.
    #[inline]
    pub fn notice_burn_outs(&mut self) {
        if self.graph.has_burnt() {
            for torch in self.graph.take_burnt() {
                self.record(self.graph[torch].pos, EventKind::BurntOut);
                self.watch_around(torch);
            }
        }
    }

    pub(super) fn watch_around(&mut self, id: NodeId) {
        for beside in self.blocks.board.around(self.graph[id].pos) {
            if let Some(node) = beside.node() {
                self.graph.watch(node);
            }
        }
    }

    pub(super) fn load(&self, id: NodeId) -> u16 {
        self.blocks.loads.get(&id).copied().unwrap_or(0)
    }

    pub(super) fn set_load(&mut self, id: NodeId, load: u16) {
        match load {
            0 => self.blocks.loads.remove(&id),
            _ => self.blocks.loads.insert(id, load),
        };
    }
}

/// Scheduled ticks.
impl Circuit<'_> {
    pub(super) fn schedule(&mut self, id: NodeId, delay: u64) {
        self.blocks.timers.set(id, self.now, delay);
    }

    /// Tells an observer that what it watches has changed.
    pub(super) fn trip_observer(&mut self, id: NodeId) {
        if !self.blocks.timers.is_set(id) && self.graph.rule(id) == (Rule::Observer { lit: false })
        {
            self.schedule(id, Observer::delay(self.now));
        }
    }

    /// Runs the scheduled ticks that are due, oldest first.
    #[inline]
    pub fn run_scheduled_ticks(&mut self, grid: &Grid) {
        if self.blocks.timers.is_due(self.now) {
            self.run_due_ticks(grid);
        }
    }

    fn run_due_ticks(&mut self, grid: &Grid) {
        let mut cursor = 0;
        while let Some(id) = self.blocks.timers.pop(self.now, &mut cursor) {
            let (part, mut at) = self.at(id, Some(grid));
            part.scheduled_tick(&mut at);
        }
        self.update_neighbours();
    }
}

/// Block entities that act alone.
impl Circuit<'_> {
    /// Gives the woken consumers their turns, but for hoppers and pistons, which have their own.
    pub fn run_other_entities(&mut self, woken: &[NodeId]) {
        self.tick_entities(self.due(woken, |id| self.part(id).kind() == Kind::Consumer));
    }

    pub(super) fn tick_entities(&mut self, mut due: Vec<NodeId>) {
        due.sort_unstable_by_key(|&id| self.graph[id].pos);
        for id in due {
            let (part, mut at) = self.at(id, None);
            part.entity_tick(&mut at);
        }
    }
}
