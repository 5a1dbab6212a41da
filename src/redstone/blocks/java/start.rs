//! How blocks come into the world from outside: as a build starts, and by edits.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{
    super::{Circuit, Kind, Slot, Traits, containers::Stock},
    Noise,
};
use crate::{
    redstone::Port,
    world::{
        Block, Dir, Grid, NodeId, Pos, Start,
        minecraft::{
            Part, Strength,
            parts::{Comparator, Update},
        },
    },
};

/// The order in which a structure's blocks are placed.
pub fn paste_order(pos: Pos) -> (i32, i32, i32) {
    (pos.y, pos.x, pos.z)
}

impl Circuit<'_> {
    /// Starts a circuit whose blocks are all on the board.
    pub(super) fn start_java(&mut self, start: Start, grid: &Grid) {
        let nodes = Vec::from_iter(self.graph.ids().filter(|&id| self.is_placed(id)));
        for &id in &nodes {
            self.take_stock(id, grid);
            self.check_senses(id);
            if self.is_unshaped(id) {
                self.fit(self.graph[id].pos);
            }
        }
        match start {
            Start::Saved => self.fill_blanks(&nodes),
            Start::Checked => self.check_all(grid),
            Start::Quiet | Start::Placed => self.paste(grid, start == Start::Placed),
        }
    }

    pub(in crate::redstone::blocks) fn take_stock(&mut self, id: NodeId, grid: &Grid) {
        if self.part(id).has_inventory() {
            let stock = Stock::of(self.part(id), grid.items(self.graph[id].pos));
            self.blocks.java.set_stock(id, stock);
        }
    }

    /// Gives each lit comparator whose output was not saved the one that its inputs call for.
    fn fill_blanks(&mut self, nodes: &[NodeId]) {
        /// Enough looks at each for any chain to come right. A loop that never does is left as it is.
        const LOOKS: usize = 256;
        let is_blank = |&id: &NodeId| {
            matches!(self.part(id), Part::Comparator(it) if it.blank)
                && !self.blocks.java.gates[id.index()].is_pending
        };
        let blanks = FxHashSet::from_iter(nodes.iter().copied().filter(is_blank));
        let mut waiting = VecDeque::from_iter(
            blanks
                .iter()
                .copied()
                .sorted_by_key(|&id| self.graph[id].pos),
        );
        waiting
            .iter()
            .for_each(|id| self.blocks.java.levels[id.index()] = Strength::MAX);

        for _ in 0..LOOKS * blanks.len() {
            let Some(id) = waiting.pop_front() else { break };
            let (pos, view) = (self.graph[id].pos, self.view());
            let (slot, level) = (self.slot(pos), view.level(id));
            let output = view.java().gates[id.index()]
                .rule
                .output(level, view.inputs(pos, slot));
            if output != level {
                self.blocks.java.levels[id.index()] = output;
                let front = pos.step(slot.dir);
                let near = self
                    .blocks
                    .board
                    .around(front)
                    .into_iter()
                    .chain([self.slot(front)]);
                waiting.extend(
                    near.filter_map(Slot::node)
                        .filter(|other| *other != id && blanks.contains(other)),
                );
            }
        }
        for id in blanks {
            if let (Part::Comparator(old), strength) = (self.part(id), self.view().level(id))
                && strength.is_on()
            {
                self.graph.set_part(
                    id,
                    Comparator {
                        strength,
                        blank: false,
                        ..old
                    }
                    .into(),
                );
            }
        }
    }

    fn check_all(&mut self, grid: &Grid) {
        let cells = grid
            .find(|cell| cell.block.part().is_some())
            .map(|(pos, _)| pos);
        let listens = |&pos: &Pos| {
            self.slot(pos).node().is_some()
                || self.slot(pos).has(Traits::UPDATED | Traits::RESHAPED)
        };
        let cells = Vec::from_iter(
            cells
                .filter(listens)
                .sorted_unstable_by_key(|&pos| paste_order(pos)),
        );
        self.unseen(&cells, |circuit| {
            cells.iter().for_each(|&pos| circuit.fit(pos));
            for &pos in &cells {
                let slot = circuit.slot(pos);
                if let Some(id) = slot.node().filter(|_| slot.kind == Kind::Consumer) {
                    let (block, view) = (circuit.graph[id].block, circuit.view());
                    let halves = [
                        Some(pos),
                        block.part.partner_side().map(|side| pos.step(side)),
                    ];
                    let is_powered = halves
                        .into_iter()
                        .flatten()
                        .any(|at| view.input(at, slot, Port::Main).is_on());
                    circuit.store(id, block.with_part(block.part.remembering(is_powered)));
                }
            }
            for &pos in &cells {
                match circuit.slot(pos) {
                    slot if slot.kind == Kind::Observer => circuit.observer_placed(pos, slot),
                    _ => circuit.wake_placed(pos, Update::Loaded),
                }
            }
        });
    }

    /// Does something that the observers in some cells miss, and from which nothing drops.
    fn unseen(&mut self, cells: &[Pos], work: impl FnOnce(&mut Self)) {
        let observers = cells
            .iter()
            .map(|&pos| self.slot(pos))
            .filter(|slot| slot.kind == Kind::Observer);
        self.blocks.java.blind = observers.map(Slot::id).collect();
        self.blocks.drops = false;
        work(self);
        self.blocks.drops = true;
        self.blocks.java.blind = FxHashSet::default();
    }

    /// Lets a block that did not come from the game start what its state calls for, and check its power.
    fn wake_placed(&mut self, pos: Pos, cause: Update) {
        let slot = self.slot(pos);
        if let Some(id) = slot.node().filter(|_| slot.kind != Kind::Observer) {
            let (part, mut at) = self.at(id, None);
            part.start(&mut at);
            if slot.has(Traits::ALERT) && cause == Update::Loaded {
                part.update(cause, &mut at);
            }
        }
        self.update_block(pos);
    }

    /// Takes every block off the board, and places each as the game's structures do.
    fn paste(&mut self, grid: &Grid, updates_again: bool) {
        let bare = FxHashSet::from_iter(self.blocks.java.bare.iter().copied());
        let cells = grid.find(|cell| cell.block.part().is_some());
        let mut blocks = Vec::from_iter(cells.filter_map(|(pos, cell)| {
            let block = cell.block.minecraft()?;
            let is_cube = block.is_java_cube();
            let has_data = block.has_java_entity() && !bare.contains(&pos);
            Some((has_data, !has_data && !is_cube, paste_order(pos), pos))
        }));
        blocks.sort_unstable();

        let slots = Vec::from_iter(blocks.iter().map(|&(.., pos)| self.slot(pos)));
        for (&(.., pos), &slot) in blocks.iter().zip(&slots) {
            self.leave(slot);
            self.blocks.board.replace(pos, Slot::EMPTY);
        }
        for (&(.., pos), slot) in blocks.iter().zip(slots) {
            self.paste_block(pos, slot, grid);
        }
        let with_data = blocks.iter().filter(|block| block.0);
        with_data.for_each(|&(.., pos)| self.update_comparators(pos));
        if !updates_again {
            return;
        }

        self.update_skin(&blocks.iter().map(|&(.., pos)| pos).collect());
        for &(has_data, .., pos) in &blocks {
            let slot = self.slot(pos);
            let fitted = self.refit(pos, slot);
            if fitted != self.blocks.block(self.graph, slot) {
                self.write(pos, fitted, Noise::Silent);
            }
            self.update_around(pos);
            if has_data {
                self.update_comparators(pos);
            }
        }
    }

    /// A block's entity is loaded just after its updates.
    fn paste_block(&mut self, pos: Pos, slot: Slot, grid: &Grid) {
        let saved = slot.node().map(|id| (id, self.graph[id].block));
        if let Some((id, block)) = saved
            && let Part::Comparator(own) = block.part
        {
            self.graph.set_part(
                id,
                Comparator {
                    blank: own.strength.is_on(),
                    ..own
                }
                .into(),
            );
        }
        self.write_slot(pos, slot, Noise::Loud, Update::Placed);
        if let Some((id, block)) = saved.filter(|&(id, _)| self.is_placed(id)) {
            self.take_stock(id, grid);
            if slot.kind == Kind::Comparator {
                self.store(id, block);
            }
        }
    }

    /// Sends shape updates both ways through each face between a pasted block and an empty cell.
    fn update_skin(&mut self, pasted: &FxHashSet<Pos>) {
        type Order = fn(Pos) -> (i32, i32, i32);
        let axes: [([Dir; 2], Order); 3] = [
            ([Dir::North, Dir::South], |pos| (pos.x, pos.y, pos.z)),
            ([Dir::Down, Dir::Up], |pos| (pos.z, pos.x, pos.y)),
            ([Dir::West, Dir::East], |pos| (pos.y, pos.z, pos.x)),
        ];
        for (sides, order) in axes {
            for pos in pasted
                .iter()
                .copied()
                .sorted_unstable_by_key(|&pos| order(pos))
            {
                for side in sides
                    .into_iter()
                    .filter(|&side| !pasted.contains(&pos.step(side)))
                {
                    self.receive_shape_update(pos, self.slot(pos), side);
                    self.receive_shape_update(
                        pos.step(side),
                        self.slot(pos.step(side)),
                        side.opposite(),
                    );
                }
            }
        }
    }

    /// Takes in edited cells. All are stored before any is told, so that their order cannot break one.
    pub(in crate::redstone::blocks) fn take_java_edits(
        &mut self,
        edits: &[(Pos, Block)],
        grid: &Grid,
    ) {
        let mut changed = Vec::new();
        for &(pos, before) in edits {
            let block = grid.block(pos);
            if block != before {
                let slot = block
                    .minecraft()
                    .map_or(Slot::EMPTY, |block| self.new_slot(pos, block));
                changed.push((pos, self.swap(pos, slot)));
            }
            if let Some(id) = self.slot(pos).node() {
                self.take_stock(id, grid);
            }
        }
        let cells = Vec::from_iter(changed.iter().map(|&(pos, _)| pos));
        self.unseen(&cells, |circuit| {
            cells.iter().for_each(|&pos| circuit.fit(pos));
            for (pos, gone) in changed {
                circuit.tell_of_leaving(pos, &gone, false);
                let slot = circuit.slot(pos);
                circuit.tell_of_arrival(pos, slot, Update::Placed);
                circuit.tell_of_change(pos, gone.runs(), Noise::Loud);
                if let Some(id) = slot.node().filter(|&id| circuit.is_placed(id)) {
                    circuit.check_senses(id);
                    if circuit.view().level(id).is_on() {
                        circuit.tell_of_switch(pos, slot);
                    }
                }
                circuit.wake_placed(pos, Update::Placed);
            }
        });

        for &(pos, before) in edits {
            let slot = self.slot(pos);
            let may_differ = |id| grid.block(pos) != before || self.part(id).slots().is_some();
            if slot.has(Traits::READABLE) && slot.node().is_some_and(may_differ) {
                self.contents_changed(pos);
                self.blocks.restocked.push(slot.id());
            }
        }
    }
}
