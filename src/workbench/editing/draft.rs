//! An edit being worked out: changes laid over a running build that is not yet touched.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::{
    sim::Simulation,
    world::{
        Block, Cell, Dir, Placed, Pos, TileData,
        minecraft::{Material, Part},
    },
};

/// New contents for some cells.
pub type Changes = Vec<(Pos, Placed)>;

/// The most cells that one edit may copy or write.
pub const MAX_CELLS: usize = 2_000_000;

/// An edit would pass [`MAX_CELLS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("one edit can hold at most {MAX_CELLS} filled cells; select a smaller part")]
pub struct TooLarge;

/// The block at a position. A piston's arm is exact, since it decides which cells are the piston's,
/// but a Terraria tile's state may lag, since asking millions of them would be slow.
pub(super) fn block_in(sim: &Simulation, pos: Pos) -> Block {
    match sim.grid().block(pos) {
        Block::Minecraft(_) => sim.cell(pos).block,
        block => block,
    }
}

pub(super) struct Draft<'a> {
    sim: &'a Simulation,
    changes: IndexMap<Pos, Placed, FxBuildHasher>,
}

impl<'a> Draft<'a> {
    pub fn new(sim: &'a Simulation) -> Self {
        Self {
            sim,
            changes: IndexMap::default(),
        }
    }

    pub fn block(&self, pos: Pos) -> Block {
        let changed = self.changes.get(&pos);
        changed.map_or_else(|| block_in(self.sim, pos), |placed| placed.cell.block)
    }

    pub fn at(&mut self, pos: Pos) -> &mut Placed {
        self.changes
            .entry(pos)
            .or_insert_with(|| self.sim.placed(pos))
    }

    /// Whether small parts can rest on the block here. The floor under the lowest layer holds them.
    pub fn holds(&self, pos: Pos) -> bool {
        pos.y < 0 || Material::of(self.block(pos)).holds_dust
    }

    /// Puts a block in one cell, with no contents, leaving its wires.
    pub fn set_block(&mut self, pos: Pos, block: Block) {
        let placed = self.at(pos);
        *placed = Cell {
            block,
            actuated: false,
            ..placed.cell
        }
        .into();
    }

    /// Removes the whole object at a position, so that no part of one is ever left.
    pub fn remove_object(&mut self, pos: Pos) {
        if self.block(pos) != Block::Air {
            for pos in Block::object_at(pos, |pos| self.block(pos)) {
                self.set_block(pos, Block::Air);
            }
        }
    }

    /// Repeats on a block's present contents what turned `from` into `to`. Slots that are the same
    /// in both keep what they hold now, since a hopper may have been at them meanwhile.
    pub fn amend_contents(&mut self, pos: Pos, from: &TileData, to: &TileData) {
        let slots = self.block(pos).part().and_then(Part::slots).unwrap_or(0);
        let placed = self.at(pos);
        let mut data = placed.data.take().unwrap_or_default();
        let stack = |data: &TileData, slot| data.items.iter().find(|it| it.slot == slot).cloned();
        for slot in (0..slots).filter(|&slot| stack(from, slot) != stack(to, slot)) {
            data.items.retain(|stack| stack.slot != slot);
            data.items.extend(stack(to, slot));
        }
        data.items.sort_by_key(|stack| stack.slot);
        if from.text != to.text {
            data.text.clone_from(&to.text);
        }
        placed.data = (*data != TileData::default()).then_some(data);
    }

    /// The cells that really change. Blocks that lose their support go too, as they would a tick
    /// later, so that the preview shows it.
    pub fn finish(mut self) -> Changes {
        // An object that would stick out of the world is left out whole.
        let outside = self
            .changes
            .keys()
            .filter(|&&pos| !self.sim.space().contains(pos));
        for pos in Vec::from_iter(outside.copied()) {
            self.remove_object(pos);
        }
        let mut next = 0;
        while let Some((&pos, placed)) = self.changes.get_index(next) {
            next += 1;
            let (before, after) = (block_in(self.sim, pos), placed.cell.block);
            if before == after || before == Block::Air {
                continue;
            }
            for dir in Dir::ALL {
                let (beside, side) = (self.block(pos.step(dir)), dir.opposite());
                if beside.breaks_beside(side, after) && !beside.breaks_beside(side, before) {
                    self.remove_object(pos.step(dir));
                }
            }
        }
        let changes = self.changes.into_iter();
        changes
            .filter(|(pos, after)| {
                self.sim.space().contains(*pos) && self.sim.placed(*pos) != *after
            })
            .collect()
    }
}
