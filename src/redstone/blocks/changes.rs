//! Blocks coming and going, and what their neighbours make of it.

use bevy_ecs::entity::Entity;
use itertools::iproduct;
use rustc_hash::FxHashSet;

use super::{Circuit, Kind, Slot, Traits, java::Noise, search::MAX_DISTANCE, sky::SKY_RANGE};
use crate::{
    redstone::graph::Rule,
    world::{
        Dir, Grid, NodeId, Pos,
        minecraft::{
            Arm, Block, Part,
            parts::{self, Update},
        },
    },
};

impl Circuit<'_> {
    /// Gives a block a node, or whatever else its slot needs. It is not yet on the board.
    pub(super) fn new_slot(&mut self, pos: Pos, block: Block) -> Slot {
        match block.part.kind() {
            Kind::Plain => self.blocks.board.plain_slot(block),
            Kind::Moving => self.empty_moving_slot(pos, block),
            _ => {
                let id = self.graph.add(pos, block, Entity::PLACEHOLDER);
                self.blocks.board.slot_of(block.part, id.index())
            }
        }
    }

    /// Adds a block that the grid already has, and returns its node if it has one.
    pub fn add(&mut self, pos: Pos, block: Block) -> Option<NodeId> {
        let slot = self.new_slot(pos, block);
        self.blocks.board.set(pos, slot);
        self.enter(pos, slot);
        slot.node()
    }

    /// Starts the block in a slot from its block state.
    pub(super) fn enter(&mut self, pos: Pos, slot: Slot) {
        let Some(id) = slot.node() else { return };
        self.graph.enter(id, pos);
        let is_java = self.blocks.is_java();
        if is_java {
            self.enter_java(pos, slot);
        } else if slot.is_source() {
            self.blocks.unlinked.push(id);
        }
        match self.part(id) {
            Part::Piston(_) | Part::Comparator(_) if is_java => {}
            Part::Piston(piston) if piston.arm.is_moving() => self.blocks.strokes.push(id),
            Part::Piston(_) => self.blocks.awake.push(id),
            Part::Comparator(_) => self.blocks.readers.push(id),
            part if part.sees_sky() => {
                self.blocks.sensors.push(id);
                self.blocks.sky_watchers.add(id, pos, SKY_RANGE);
            }
            part => {
                if let Some(range) = part.hearing() {
                    self.blocks.vibrations.listeners.add(id, pos, range);
                }
                if part.has_inventory() {
                    self.blocks.restocked.push(id);
                }
                if !is_java {
                    part.start(&mut self.at(id, None).1);
                } else if !part.counter_names().is_empty() {
                    self.blocks.working.push(id);
                }
            }
        }
    }

    /// Takes the block in a slot out of the circuit. It keeps its node and its block state.
    pub(super) fn leave(&mut self, slot: Slot) {
        let Some(id) = slot.node() else { return };
        if matches!(slot.kind, Kind::Dust | Kind::Piston) {
            self.relink_sources_of(id);
        }
        let (part, pos) = (self.part(id), self.graph[id].pos);
        if slot.has(Traits::ALERT) {
            part.update(Update::Leaving, &mut self.at(id, None).1);
        } else if part.sees_sky() {
            self.blocks.sky_watchers.remove(id, pos, SKY_RANGE);
        } else if let Some(range) = part.hearing() {
            self.blocks.vibrations.listeners.remove(id, pos, range);
            self.blocks.vibrations.cancel(pos);
        }
        self.blocks.timers.cancel(id);
        self.graph.leave(id);
    }

    /// Is done with what was in a cell.
    pub(super) fn discard(&mut self, slot: Slot) {
        if slot.kind == Kind::Piston {
            self.release_load(slot.id());
        }
        // A block in mid-push has left the circuit already.
        self.leave(slot);
        let slot = if slot.kind == Kind::Moving {
            self.take_carried(slot)
        } else {
            slot
        };
        let Some(id) = slot.node() else { return };
        self.blocks.loads.remove(&id);
        self.blocks.java.forget(id);
        self.blocks
            .broken
            .push((self.graph[id].pos, self.graph[id].entity));
        self.graph.remove(id);
    }

    /// Changes a cell's slot, and returns the old one. Neighbours react at the next [`Self::update_neighbours`].
    pub(super) fn put(&mut self, pos: Pos, slot: Slot) -> Slot {
        let old = self.blocks.board.replace(pos, slot);
        self.blocks.disturbed.push((pos, old));
        old
    }

    /// Puts another block, or none, into a cell. One of the same family keeps its node.
    pub(super) fn replace(&mut self, pos: Pos, block: Option<Block>) {
        if self.blocks.is_java() {
            return self.write(pos, block, Noise::Loud);
        }
        let old = self.slot(pos);
        if let Some((id, block)) = old.node().zip(block)
            && std::mem::discriminant(&self.part(id)) == std::mem::discriminant(&block.part)
        {
            self.graph.set_appearance(id, block.appearance);
            self.blocks.board.replace(pos, old);
            self.announce(id);
            return self.tell_neighbours(pos, old, old);
        }
        self.discard(old);
        let new = block.map_or(Slot::EMPTY, |block| self.new_slot(pos, block));
        self.put(pos, new);
        self.enter(pos, new);
        self.blocks.has_newborn |= new.node().is_some();
        self.watch_spill(pos, new);
    }

    /// Takes in the cells edited in the grid, and returns them in order. What they leave without
    /// support gives way at the next [`Self::update_neighbours`].
    pub fn take_edits(&mut self, grid: &Grid) -> Vec<Pos> {
        let mut edits = Vec::from_iter(std::mem::take(&mut self.blocks.edited));
        edits.sort_unstable_by_key(|&(pos, _)| pos);
        match self.blocks.is_java() {
            true => self.take_java_edits(&edits, grid),
            false => self.take_bedrock_edits(&edits, grid),
        }
        edits.into_iter().map(|(pos, _)| pos).collect()
    }

    fn take_bedrock_edits(&mut self, edits: &[(Pos, crate::world::Block)], grid: &Grid) {
        let (mut placed, mut vacated) = (Vec::new(), Vec::new());
        for &(pos, before) in edits {
            let block = grid.block(pos);
            if block != before {
                let old = self.slot(pos);
                self.discard(old);
                self.blocks.disturbed.push((pos, old));
                match block.minecraft() {
                    Some(block) => placed.extend(self.add(pos, block)),
                    None => self.blocks.board.set(pos, Slot::EMPTY),
                }
            } else if block.minecraft().is_none() {
                vacated.push(pos);
            }
        }
        self.react_to_changes();
        self.loosen_placed_on(&vacated, &placed);
        for &(pos, _) in edits {
            if self.slot(pos).has(Traits::READABLE) {
                self.contents_changed(pos);
                self.blocks.restocked.push(self.slot(pos).id());
            }
        }
        for id in placed {
            self.check_senses(id);
            match self.part(id) {
                // It has not seen the blocks that were pasted along with it arrive.
                Part::Observer(parts::Observer { lit: false, .. }) => self.blocks.timers.cancel(id),
                Part::Comparator(_) => self.read_container(id, grid),
                _ => {}
            }
        }
    }

    /// A block that came and went between two ticks leaves its cell as it was, but takes with it
    /// what was placed on it meanwhile.
    fn loosen_placed_on(&mut self, vacated: &[Pos], placed: &[NodeId]) {
        if vacated.is_empty() {
            return;
        }
        let placed = FxHashSet::from_iter(placed);
        for &pos in vacated {
            for (dir, beside) in Dir::ALL.into_iter().zip(self.blocks.board.around(pos)) {
                if beside.has(Traits::DEPENDENT)
                    && beside.node().is_some_and(|id| placed.contains(&id))
                    && self.hangs_loose(beside, dir.opposite(), Slot::EMPTY)
                {
                    self.blocks.loose.push(pos.step(dir));
                }
            }
        }
    }

    /// Lets neighbours react to the changed cells, and loose blocks give way, until none is left.
    #[inline]
    pub fn update_neighbours(&mut self) {
        let blocks = &*self.blocks;
        if !(blocks.disturbed.is_empty() && blocks.updates.is_empty() && blocks.loose.is_empty()) {
            self.update_some_neighbours();
        }
    }

    fn update_some_neighbours(&mut self) {
        self.react_to_changes();
        while !self.blocks.loose.is_empty() {
            for pos in std::mem::take(&mut self.blocks.loose) {
                let slot = self.slot(pos);
                if slot.kind == Kind::Moving {
                    self.land(slot);
                } else if slot.has(Traits::DEPENDENT) {
                    if let Some(block) = self.block_at(pos).filter(|_| self.blocks.drops) {
                        self.drop_block(block, pos, Vec::new());
                    }
                    self.put(pos, Slot::EMPTY);
                    self.discard(slot);
                }
            }
            self.react_to_changes();
        }
    }

    fn react_to_changes(&mut self) {
        while !(self.blocks.disturbed.is_empty() && self.blocks.updates.is_empty()) {
            if !self.blocks.disturbed.is_empty() {
                let mut nth = 0;
                while let Some(&(pos, old)) = self.blocks.disturbed.get(nth) {
                    self.react(pos, old);
                    nth += 1;
                }
                self.blocks.disturbed.clear();
                self.blocks.relink_due = true;
                self.blocks.wake_stalled();
            }
            self.run_updates();
        }
    }

    fn react(&mut self, pos: Pos, old: Slot) {
        let (new, around) = (self.slot(pos), self.blocks.board.around(pos));
        if let (true, Some(id)) = (self.alert(around), new.node()) {
            self.graph.watch(id);
        }
        if new.kind == Kind::Observer
            && let Some(watched) = around[new.dir.opposite() as usize].node()
        {
            self.graph.watch(watched);
        }
        let mut traits = new.traits;
        for (dir, beside) in Dir::ALL.into_iter().zip(around) {
            if beside.kind == Kind::Empty {
                continue;
            }
            traits |= beside.traits;
            if beside.has(Traits::DEPENDENT) && self.hangs_loose(beside, dir.opposite(), new) {
                self.blocks.loose.push(pos.step(dir));
            }
            if beside.kind == Kind::Hopper {
                self.blocks.awake.push(beside.id());
            } else if beside.is(Kind::Comparator, dir) {
                self.blocks.readers.push(beside.id());
            }
            self.relink_beside(old, new, pos.step(dir), beside);
        }
        if old.kind == Kind::Dust || new.kind == Kind::Dust {
            for (side, vertical) in iproduct!(Dir::HORIZONTAL, [Dir::Down, Dir::Up]) {
                self.relink_dust(self.slot(pos.step(side).step(vertical)));
            }
        }
        if (old.traits | new.traits).contains(Traits::READABLE) {
            self.container_replaced(pos);
        }
        if new.has(Traits::ALERT) {
            let cause = if old.kind == Kind::Moving {
                Update::Landed
            } else {
                Update::Placed
            };
            self.blocks.updates.push((pos, cause));
        }
        if traits.contains(Traits::ALERT) {
            self.tell_neighbours(pos, old, new);
        }
        self.tell_from_afar(pos, old, new);
    }

    /// Tells the observers and burnt-out torches around a cell that it has changed. Returns whether
    /// there are any.
    pub(super) fn alert(&mut self, around: [Slot; 6]) -> bool {
        let mut heard = false;
        for (dir, beside) in Dir::ALL.into_iter().zip(around) {
            if beside.is(Kind::Observer, dir) {
                self.trip_observer(beside.id());
                heard = true;
            } else if beside.kind == Kind::Torch
                && let Rule::Torch { looped, burn } = self.graph.rule(beside.id())
            {
                if burn == Rule::COOLED {
                    let relit = Rule::Torch { looped, burn: 0 };
                    self.graph.set_rule(beside.id(), relit);
                }
                heard |= burn >= Rule::BURNT_OUT;
            }
        }
        heard
    }

    /// Whether a block cannot stay now that a slot is on one of its sides.
    fn hangs_loose(&self, block: Slot, side: Dir, new: Slot) -> bool {
        match self.part_in(block) {
            // Until the tick after it sets out, a head is not yet the piston's to lose.
            Some(Part::Piston(parts::Piston {
                arm: Arm::Extending,
                ..
            })) if self.now == self.blocks.set_off || self.graph.awaits_response() => false,
            part => part.is_some_and(|part| part.breaks_beside(side, || self.part_in(new))),
        }
    }
}

/// Keeping links up to date.
impl Circuit<'_> {
    /// Marks the sources that may reach further, or less far, through the neighbour of a changed cell.
    fn relink_beside(&mut self, old: Slot, new: Slot, at: Pos, beside: Slot) {
        let receives = new.node().is_some()
            && !matches!(
                new.kind,
                Kind::Switch | Kind::Sensor | Kind::Emitter | Kind::Passive
            );
        self.relink_dust(beside);
        if beside.is_source() && (receives || (old.traits | new.traits).contains(Traits::CONDUCTS))
        {
            self.blocks.unlinked.push(beside.id());
        }
        if beside.kind == Kind::Piston && new.kind == Kind::Torch {
            self.relink_sources_of(beside.id());
        }
        if beside.has(Traits::CONDUCTS) && receives {
            for beyond in self.blocks.board.around(at) {
                self.relink_dust(beyond);
                if beyond.is_source() {
                    self.blocks.unlinked.push(beyond.id());
                }
            }
        }
    }

    fn relink_dust(&mut self, slot: Slot) {
        if slot.kind == Kind::Dust {
            self.relink_sources_of(slot.id());
        }
    }

    fn relink_sources_of(&mut self, id: NodeId) {
        let sources = self.graph[id].inputs.iter().map(|link| link.node);
        self.blocks.unlinked.extend(sources);
    }

    /// Searches again from the sources near a change; the reference engine, from all of them.
    #[inline(always)]
    pub fn relink(&mut self) {
        if self.blocks.relink_due {
            self.blocks.relink_due = false;
            self.search_again();
        }
    }

    /// The same in a copy that is only looked at, where Java's rules have links too.
    pub fn link(&mut self) {
        match self.blocks.is_java() {
            true => self.link_java(),
            false => self.relink(),
        }
    }

    fn search_again(&mut self) {
        if self.is_reference() {
            self.blocks.unlinked.extend(self.graph.ids());
        }
        while let Some(id) = self.blocks.unlinked.pop() {
            let pos = self.graph[id].pos;
            let slot = self.slot(pos);
            if slot.is_source() && slot.id() == id {
                let links = self
                    .blocks
                    .search
                    .run(&self.blocks.board, pos, slot, MAX_DISTANCE);
                self.graph.set_outputs(id, links);
            }
        }
    }
}
