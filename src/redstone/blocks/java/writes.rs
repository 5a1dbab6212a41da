//! Changing a cell: what the old block does as it goes, what the new one does, and who is told.

use super::{
    super::{Circuit, Kind, Slot, Traits},
    Gate, level_of,
};
use crate::world::{
    Dir, NodeId, Pos,
    minecraft::{
        Block, Part, Strength,
        parts::{Run, Update},
    },
};

/// Who hears of a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Noise {
    /// Only those that the block itself tells.
    Silent,
    /// Its neighbours get shape updates.
    Soft,
    /// They get block updates first.
    Loud,
}

/// A block that has just left a cell.
#[derive(Clone, Copy, Debug)]
pub struct Gone {
    pub slot: Slot,
    block: Option<Block>,
}

impl Gone {
    /// The sides to which it ran, if it was dust.
    pub fn runs(&self) -> [Run; 4] {
        runs_of(self.block.map(|block| block.part))
    }
}

fn runs_of(part: Option<Part>) -> [Run; 4] {
    match part {
        Some(Part::Dust(dust)) => dust.runs(),
        _ => [Run::None; 4],
    }
}

impl Circuit<'_> {
    /// Gives a node another state, and tells nobody.
    pub(super) fn store(&mut self, id: NodeId, block: Block) {
        let (pos, old) = (self.graph[id].pos, self.graph[id].block);
        let (gate, new) = (self.blocks.java.gates[id.index()], Gate::of(block.part));
        if (gate.rule, gate.delay) != (new.rule, new.delay)
            || runs_of(Some(old.part)) != runs_of(Some(block.part))
        {
            self.disturb(pos);
        }
        let gate = &mut self.blocks.java.gates[id.index()];
        (gate.rule, gate.delay, gate.is_locked) = (new.rule, new.delay, new.is_locked);
        self.graph.set_part(id, block.part);

        match block.part.kind() {
            Kind::Dust => {}
            Kind::Torch | Kind::Repeater | Kind::Comparator | Kind::Relay | Kind::Observer => {
                self.set_level(id, level_of(block.part))
            }
            // A producer's level changes when it says so.
            _ => {
                if block.part.is_on() != old.part.is_on() && block.part.kind() > Kind::Observer {
                    if self.blocks.java.updates.is_running {
                        self.blame(id);
                    }
                    self.note_change(id);
                }
                let slot = self.blocks.board.slot_of(block.part, id.index());
                self.blocks.board.set(pos, slot);
                // A trapdoor may have dropped what lay on it.
                self.blocks.bodies.disturb(pos);
            }
        }
        if block.appearance != old.appearance {
            self.graph.set_appearance(id, block.appearance);
            self.blocks.board.replace(pos, self.slot(pos));
        }
    }

    pub(super) fn set_level(&mut self, id: NodeId, level: Strength) {
        if self.blocks.java.levels[id.index()] != level {
            self.source_changes(id);
            self.blocks.java.levels[id.index()] = level;
            self.note_change(id);
        }
    }

    /// Changes the state of the block in a cell.
    pub(in crate::redstone::blocks) fn rewrite(&mut self, id: NodeId, block: Block, noise: Noise) {
        let (pos, old) = (self.graph[id].pos, self.view().java_block(id));
        if old == block || !self.is_placed(id) {
            return;
        }
        self.store(id, block);
        self.blocks.java.updates.writes += 1;

        let slot = self.slot(pos);
        self.tell_of_gate(pos, slot);
        if self.slot(pos) == slot {
            self.tell_of_change(pos, runs_of(Some(old.part)), noise);
        }
    }

    /// The updates that a torch or a diode sends whenever it comes, goes or changes.
    fn tell_of_gate(&mut self, pos: Pos, slot: Slot) {
        match slot.kind {
            Kind::Torch => self.update_widely(pos),
            Kind::Repeater | Kind::Comparator | Kind::Relay => self.update_front(pos, slot.dir),
            _ => {}
        }
    }

    pub(super) fn tell_of_change(&mut self, pos: Pos, old_runs: [Run; 4], noise: Noise) {
        let slot = self.slot(pos);
        let runs = (slot.kind == Kind::Dust).then(|| self.view().dust(slot.id()).runs());
        if noise == Noise::Loud {
            self.update_around(pos);
            if slot.has(Traits::READABLE) {
                self.update_comparators(pos);
            }
        }
        if noise >= Noise::Soft {
            self.update_diagonals(pos, old_runs);
            self.update_shapes_around(pos);
            runs.into_iter()
                .for_each(|runs| self.update_diagonals(pos, runs));
        }
    }

    /// Sets what a producer gives, with any new state, and tells it and the block that it powers strongly.
    pub(in crate::redstone::blocks) fn produce(
        &mut self,
        id: NodeId,
        level: Strength,
        shown: Option<(Block, Noise)>,
    ) {
        let pos = self.graph[id].pos;
        let slot = self.slot(pos);
        if slot.node() != Some(id) {
            return;
        }
        let by_updates = |circuit: &mut Self| {
            let has_changed = circuit.view().level(id) != level;
            circuit.set_level(id, level);
            match shown {
                Some((block, noise)) => circuit.rewrite(id, block, noise),
                None if has_changed && slot.kind == Kind::Emitter => circuit.update_around(pos),
                None => {}
            }
            if has_changed {
                circuit.tell_of_switch(pos, slot);
            }
        };
        match shown {
            Some((block, _)) if matches!(block.part, Part::Lever(_) | Part::Button(_)) => {
                if self.drive(id, level, by_updates) {
                    self.graph.set_part(id, block.part);
                }
            }
            _ => by_updates(self),
        }
    }

    pub(super) fn tell_of_switch(&mut self, pos: Pos, slot: Slot) {
        if matches!(slot.kind, Kind::Switch | Kind::Sensor) {
            self.update_around(pos);
            self.update_around(pos.step(if slot.kind == Kind::Switch {
                slot.dir
            } else {
                Dir::Down
            }));
        }
    }

    /// Puts another block, or none, into a cell. One of the same family keeps its node.
    pub(in crate::redstone::blocks) fn write(
        &mut self,
        pos: Pos,
        block: Option<Block>,
        noise: Noise,
    ) {
        if let Some((id, block)) = self.slot(pos).node().zip(block)
            && std::mem::discriminant(&self.part(id)) == std::mem::discriminant(&block.part)
        {
            return self.rewrite(id, block, noise);
        }
        let slot = block.map_or(Slot::EMPTY, |block| self.new_slot(pos, block));
        self.blocks.has_newborn |= slot.node().is_some();
        self.write_slot(pos, slot, noise, Update::Placed);
        self.watch_spill(pos, slot);
    }

    /// Puts a block that is not on the board into a cell. [`Update::Landed`] says that a piston does.
    pub(super) fn write_slot(&mut self, pos: Pos, slot: Slot, noise: Noise, cause: Update) {
        if self.slot(pos) == slot {
            return;
        }
        let gone = self.swap(pos, slot);
        let by_piston = cause == Update::Landed;
        if noise == Noise::Loud || by_piston {
            self.tell_of_leaving(pos, &gone, by_piston);
        }

        let arrived = slot.node().map(|id| self.view().java_block(id));
        if self.slot(pos) == slot {
            self.tell_of_arrival(pos, slot, cause);
        }
        // If it has changed itself, that change has been told.
        if self.slot(pos) == slot && arrived == slot.node().map(|id| self.view().java_block(id)) {
            self.tell_of_change(pos, gone.runs(), noise);
        }
    }

    /// Changes a cell's slot, and sends no update.
    pub(super) fn swap(&mut self, pos: Pos, slot: Slot) -> Gone {
        self.disturb(pos);
        let old = self.slot(pos);
        let gone = Gone {
            slot: old,
            block: self.blocks.block(self.graph, old),
        };
        match old.node() {
            Some(id) if self.blocks.java.extras[id.index()].is_lifted => {}
            Some(id) => {
                self.leave_cell(id);
                self.discard(old);
            }
            None => self.discard(old),
        }
        self.blocks.board.replace(pos, slot);
        self.enter(pos, slot);
        self.blocks.java.updates.writes += 1;
        self.note_arrival(pos, old, slot);

        if (old.traits | slot.traits).contains(Traits::READABLE) {
            self.container_replaced(pos);
        }
        self.check_plain_neighbours(pos, old, slot);
        self.tell_from_afar(pos, old, slot);
        gone
    }

    pub(super) fn tell_of_leaving(&mut self, pos: Pos, gone: &Gone, by_piston: bool) {
        let Some(block) = gone.block else { return };
        match block.part {
            Part::Observer(old)
                if old.lit
                    && self
                        .blocks
                        .java
                        .schedule
                        .has((pos, block.appearance.name())) =>
            {
                self.update_front(pos, old.facing);
            }
            Part::PistonHead(head) => self.head_removed(pos, head),
            _ if by_piston => {}
            Part::Dust(old) => self.dust_removed(pos, old),
            part if let Some(track) = part.track() => {
                if track.rises().is_some() {
                    self.update_around(pos.step(Dir::Up));
                }
                self.update_around(pos);
                self.update_around(pos.step(Dir::Down));
            }
            part if level_of(part).is_on() && gone.slot.kind < Kind::Emitter => {
                self.tell_of_switch(pos, gone.slot)
            }
            _ => self.tell_of_gate(pos, gone.slot),
        }
        if gone.slot.has(Traits::READABLE) && !by_piston {
            self.update_comparators(pos);
        }
    }

    pub(super) fn tell_of_arrival(&mut self, pos: Pos, slot: Slot, cause: Update) {
        let Some(id) = slot.node() else { return };
        match slot.kind {
            Kind::Dust => self.dust_placed(pos, id),
            Kind::Observer => self.observer_placed(pos, slot),
            Kind::Piston => self.update_piston(pos, slot),
            Kind::Hopper | Kind::Consumer => {
                let (part, mut at) = self.at(id, None);
                if matches!(
                    part,
                    Part::Hopper(_) | Part::Bulb(_) | Part::PoweredRail(_) | Part::Tnt(_)
                ) {
                    part.block_update(&mut at);
                }
            }
            _ => self.tell_of_gate(pos, slot),
        }
        if slot.has(Traits::ALERT) && self.slot(pos).node() == Some(id) {
            let (part, mut at) = self.at(id, None);
            part.update(cause, &mut at);
        }
    }

    /// Breaks a block that cannot stay.
    pub(super) fn destroy(&mut self, pos: Pos) {
        if let Some(block) = self.block_at(pos).filter(|_| self.blocks.drops) {
            self.drop_block(block, pos, Vec::new());
        }
        self.write_slot(pos, Slot::EMPTY, Noise::Loud, Update::Placed);
    }
}
