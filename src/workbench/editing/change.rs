//! An edit that has been made, in a form that can be taken back, or made again at another moment.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Changes, Edit,
    draft::{Draft, block_in},
};
use crate::{
    sim::Simulation,
    world::{Action, Block, Cell, Click, Dir, Placed, Pos, TileData},
};

/// What some cells held before an edit and after it.
#[derive(Clone, Debug)]
pub struct Change {
    cells: Vec<(Pos, Placed, Placed)>,
    /// What the user asked for, if that says more than the cells do at another moment of the run.
    intent: Option<Edit>,
}

impl Change {
    /// What some changes are about to do to a build.
    pub fn new(sim: &Simulation, changes: &[(Pos, Placed)], intent: Option<Edit>) -> Self {
        let cells = changes.iter().cloned();
        let cells = cells.map(|(pos, after)| (pos, sim.placed(pos), after));
        let mut cells = Vec::from_iter(cells);
        if cells.iter().all(|(_, before, after)| before == after) {
            cells.clear();
        }
        Self {
            cells,
            intent: intent.filter(Edit::is_timeless),
        }
    }

    /// What an action will do in the next tick, if it changes the design and not just the run.
    pub fn of_action(sim: &Simulation, action: &Action) -> Option<Self> {
        let placed_by = |action: &Action, pos| match *action {
            Action::Place(at, block) if at == pos => Some(block),
            _ => None,
        };
        let block_at = |pos| {
            let queued = sim.queued().iter().rev().find_map(|it| placed_by(it, pos));
            queued.unwrap_or_else(|| sim.cell(pos).block)
        };
        let (blocks, intent) = match *action {
            Action::Place(pos, block) => (block.footprint(pos), None),
            Action::Break(pos) => {
                let object = Block::object_at(pos, block_at).into_iter();
                (object.map(|pos| (pos, Block::Air)).collect(), None)
            }
            Action::Set(pos, ref placed) => {
                return Some(Self::new(sim, &[(pos, placed.clone())], None));
            }
            Action::Use(pos) => {
                let next = block_at(pos).adjusted()?;
                (vec![(pos, next)], Some(Edit::Adjust(pos)))
            }
            _ => return None,
        };
        let cells = blocks.into_iter().map(|(pos, block)| {
            let mut before = sim.placed(pos);
            before.cell.block = block_at(pos);
            let after = Cell {
                block,
                actuated: false,
                ..before.cell
            };
            (pos, before, Placed::from(after))
        });
        let cells = cells.filter(|(_, before, after)| before != after).collect();
        Some(Self { cells, intent })
    }

    /// Whether an action that changes the design waits for the next tick.
    pub fn is_waiting(sim: &Simulation) -> bool {
        sim.queued().iter().any(|action| match *action {
            Action::Place(..) | Action::Break(_) | Action::Set(..) => true,
            Action::Use(pos) => sim.grid().block(pos).click() == Some(Click::Adjust),
            _ => false,
        })
    }

    /// How many cells it holds.
    pub fn size(&self) -> usize {
        self.cells.len()
    }

    /// Adds what a later part of the same edit changes.
    pub fn extend(&mut self, later: Self) {
        self.cells.extend(later.cells);
    }

    /// The change that takes it back.
    pub fn inverse(&self) -> Self {
        let cells = self.cells.iter().rev().cloned();
        Self {
            cells: Vec::from_iter(cells.map(|(pos, before, after)| (pos, after, before))),
            intent: None,
        }
    }

    /// The cells just as it left them.
    pub fn cells(&self) -> Changes {
        let cells = self.cells.iter();
        cells.map(|(pos, _, after)| (*pos, after.clone())).collect()
    }

    /// The edit as it falls on a build at another moment of its run, where blocks may have moved.
    /// Also returns the cells in which it then replaces a block that it did not replace before.
    pub fn carried_to(&self, sim: &Simulation) -> (Changes, Vec<Pos>) {
        let replanned = self.intent.as_ref().and_then(|edit| edit.plan(sim).ok());
        let is_untouched = |(pos, before, _): &(Pos, Placed, Placed)| sim.placed(*pos) == *before;
        if replanned.is_none() && self.cells.iter().all(is_untouched) {
            return (self.cells(), Vec::new());
        }
        let changes = replanned.unwrap_or_else(|| self.merged_into(sim));
        let befores = self.cells.iter().map(|(pos, it, _)| (*pos, it.cell.block));
        let befores = FxHashMap::from_iter(befores);
        let is_covered = |(pos, after): &&(Pos, Placed)| {
            let (now, after) = (sim.grid().block(*pos), after.cell.block);
            if now == Block::Air || after == Block::Air {
                return false;
            }
            let lifted = matches!(
                self.intent,
                Some(Edit::Move(region, _) | Edit::Turn(region, _)) if region.contains(*pos)
            );
            let replaced_then = || befores.get(pos).is_some_and(|it| it.is_same_kind(now));
            !(lifted || replaced_then() || now.is_same_kind(after))
        };
        let covered = changes.iter().filter(is_covered).map(|(pos, _)| *pos);
        let covered = covered.collect();
        (changes, covered)
    }

    /// The edit as it falls on a build that has run since, unless the run has been at its blocks,
    /// or would break one of them.
    pub fn fitted_to(&self, sim: &Simulation) -> Option<Changes> {
        let changes = self.merged_into(sim);
        let own = FxHashSet::from_iter(self.cells.iter().map(|(pos, ..)| *pos));
        let blocks = FxHashMap::from_iter(changes.iter().map(|(pos, it)| (*pos, it.cell.block)));
        let result = |pos| (blocks.get(&pos).copied()).unwrap_or_else(|| block_in(sim, pos));
        let is_still = |block: Block| block.part().is_none_or(|it| it.after_stroke() == Some(it));
        let stays = |pos: Pos| {
            let mut sides = Dir::ALL.into_iter().filter(|&side| pos.step(side).y >= 0);
            sides.all(|side| !result(pos).breaks_beside(side, result(pos.step(side))))
        };
        let fits = |(pos, before, after): &(Pos, Placed, Placed)| {
            let now = sim.placed(*pos);
            let same_block = before.cell.block == after.cell.block;
            same_block && before.data == after.data
                || now.cell.block.is_same_kind(before.cell.block)
                    && now.data == before.data
                    && is_still(now.cell.block)
                    && is_still(after.cell.block)
                    && stays(*pos)
        };
        let keeps_within = changes.iter().all(|(pos, _)| own.contains(pos));
        (keeps_within && !Self::is_waiting(sim) && self.cells.iter().all(fits)).then_some(changes)
    }

    /// Writes only what the edit changed in each cell. It erases only the kind of block that it
    /// erased before, but what it placed replaces whatever is there.
    fn merged_into(&self, sim: &Simulation) -> Changes {
        let mut draft = Draft::new(sim);
        for (pos, before, after) in &self.cells {
            let (now, before, after) = (sim.cell(*pos).block, before.cell.block, after.cell.block);
            let goes = after != Block::Air || now.is_same_kind(before);
            if before != after && now != before && goes {
                draft.remove_object(*pos);
            }
        }
        let nothing = TileData::default();
        for (pos, before, after) in &self.cells {
            let (old, new, now) = (before.cell, after.cell, sim.cell(*pos).block);
            let [old_data, new_data] = [before, after].map(|it| it.data.as_deref());
            if old.block == new.block && now.is_same_kind(old.block) {
                let [from, to] = [old_data, new_data].map(|data| data.unwrap_or(&nothing));
                draft.amend_contents(*pos, from, to);
            } else if old.block != new.block && (new.block != Block::Air || now == old.block) {
                draft.set_block(*pos, new.block);
                let placed = draft.at(*pos);
                (placed.cell.actuated, placed.data) = (new.actuated, after.data.clone());
            }
            let cell = &mut draft.at(*pos).cell;
            cell.wires = (cell.wires - (old.wires - new.wires)) | (new.wires - old.wires);
            follow(&mut cell.actuator, old.actuator, new.actuator);
            follow(&mut cell.actuated, old.actuated, new.actuated);
            follow(&mut cell.liquid, old.liquid, new.liquid);
            follow(&mut cell.scenery, old.scenery, new.scenery);
        }
        draft.finish()
    }
}

fn follow<T: PartialEq>(value: &mut T, before: T, after: T) {
    if before != after {
        *value = after;
    }
}
