//! Resuming from a saved state under Java's rules, and describing one.

use itertools::Itertools;

use super::{
    super::{Circuit, Kind, Slot, pistons::Carried},
    gates::Rule,
    pistons::TURNS,
    schedule::Target,
    start::paste_order,
};
use crate::world::{
    Grid, JavaState, MovingBlock, Pos, RedstoneState, ScheduledTick, Start,
    minecraft::{Appearance, Mobility, Part},
};

impl Circuit<'_> {
    /// Takes up where a state left off, or else starts as it says.
    pub(in crate::redstone::blocks) fn resume_java(&mut self, state: &RedstoneState, grid: &Grid) {
        let (saved, java) = (&state.java, &mut self.blocks.java);
        java.schedule.skip_until(self.now);
        (java.origin, java.bounds, java.bare) = (saved.origin, saved.bounds, saved.bare.clone());
        self.blocks.drops = true;

        let is_hopper = |&pos: &Pos| self.slot(pos).kind == Kind::Hopper;
        let all = self
            .graph
            .ids()
            .map(|id| self.graph[id].pos)
            .filter(is_hopper);
        let all = all.sorted_unstable_by_key(|&pos| paste_order(pos));
        for pos in Vec::from_iter(
            saved
                .hoppers
                .iter()
                .copied()
                .filter(is_hopper)
                .chain(all)
                .unique(),
        ) {
            let (id, java) = (self.slot(pos).id(), &mut self.blocks.java);
            java.hoppers += 1;
            java.extras[id.index()].serial = java.hoppers;
        }
        for (pos, ages) in &saved.darkenings {
            let (slot, java) = (self.slot(*pos), &mut self.blocks.java);
            let darkenings = match slot.kind {
                Kind::Torch => &mut java.darkenings[slot.id().index()],
                _ => java.cooling.entry(*pos).or_default(),
            };
            ages.iter()
                .for_each(|&age| darkenings.add_if(true, self.now, age));
        }
        state
            .moving
            .iter()
            .for_each(|block| self.reload_java(block));

        // A paste brings only the blocks.
        if matches!(saved.start, Start::Saved | Start::Checked) {
            saved.ticks.iter().for_each(|tick| self.reschedule(tick));
            saved
                .events
                .iter()
                .for_each(|&event| self.queue_event(event));
        }
        self.start_java(saved.start, grid);
    }

    fn reschedule(&mut self, tick: &ScheduledTick) {
        let place = (tick.at, Appearance::named(&tick.name).name());
        let delay = tick.ticks.saturating_add(1);
        match self.slot(tick.at).node() {
            Some(id)
                if self.blocks.java.gates[id.index()].rule != Rule::Other
                    && self.view().place(id) == place =>
            {
                self.schedule_gate(id, delay, tick.priority);
            }
            _ => self.schedule_place(place, delay, tick.priority),
        }
    }

    /// Puts a block back into the moving block that carries it.
    fn reload_java(&mut self, saved: &MovingBlock) {
        let moving = self.slot(saved.at);
        let can_move = |part: Part| {
            matches!(part, Part::PistonHead(_))
                || matches!(
                    part.java_material().mobility,
                    Mobility::Movable | Mobility::PushOnly
                )
        };
        if moving.kind == Kind::Moving
            && let empty = self.blocks.moving[moving.index as usize]
            && empty.slot.kind == Kind::Empty
            && saved.block.part().is_none_or(can_move)
        {
            let slot = saved
                .block
                .minecraft()
                .map_or(Slot::EMPTY, |block| self.new_slot(saved.at, block));
            if slot.node().is_some() {
                self.enter_java(saved.at, slot);
            }
            let carried = Carried {
                slot,
                toward: saved.toward,
                piston: saved.piston,
                turns: saved.turns.min(TURNS),
                ..empty
            };
            // It joins the end of the list, so that blocks land in their saved order.
            let slot = Slot {
                dir: moving.dir,
                ..self.moving_slot(carried)
            };
            self.blocks.board.replace(saved.at, slot);
        }
    }

    pub(in crate::redstone::blocks) fn describe_java(&self) -> JavaState {
        let (java, view) = (&self.blocks.java, self.view());
        let ticks = java.schedule.iter().map(|(entry, ticks, priority)| {
            let (at, name) = match java.schedule.target(entry) {
                Target::Gate(id) => view.place(id),
                Target::Place(place) => place,
            };
            ScheduledTick {
                at,
                name: name.to_owned(),
                ticks,
                priority,
            }
        });

        let of_kind = |kind| {
            let ids = self
                .graph
                .ids()
                .filter(move |&id| self.part(id).kind() == kind && self.is_placed(id));
            ids.map(|id| (self.graph[id].pos, id))
        };
        let torches = of_kind(Kind::Torch).map(|(pos, id)| (pos, java.darkenings[id.index()]));
        let darkenings = torches.chain(java.cooling.iter().map(|(&pos, &own)| (pos, own)));
        let darkenings = darkenings.filter(|(_, own)| own.count(self.now) > 0);
        let hoppers = of_kind(Kind::Hopper).sorted_unstable_by_key(|&(_, id)| java.turn_of(id));
        let hoppers = Vec::from_iter(hoppers.map(|(pos, _)| pos));

        JavaState {
            start: Start::Saved,
            origin: java.origin,
            bounds: java.bounds,
            bare: java.bare.clone(),
            ticks: ticks.collect(),
            events: java.events.iter().copied().collect(),
            darkenings: darkenings
                .map(|(pos, own)| (pos, own.ages(self.now)))
                .sorted_unstable()
                .collect(),
            hoppers: if hoppers.is_sorted_by_key(|&pos| paste_order(pos)) {
                Vec::new()
            } else {
                hoppers
            },
        }
    }
}
