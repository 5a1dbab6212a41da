//! An edit being worked out: changes laid over a running build that is not yet touched.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::objects::{holds_lamp, is_lamp, object_at, support_side};
use crate::{
    sim::Simulation,
    world::{Block, Cell, Dir, Placed, Pos, Region, minecraft::Material},
};

/// New contents for some cells.
pub type Changes = Vec<(Pos, Placed)>;

/// The most cells that one edit may copy or write.
pub const MAX_CELLS: usize = 2_000_000;

/// An edit would pass [`MAX_CELLS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("one edit can hold at most {MAX_CELLS} filled cells; select a smaller part")]
pub struct TooLarge;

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

    /// The block at a position, as far as its kind goes: its state may lag.
    pub fn block(&self, pos: Pos) -> Block {
        let changed = self.changes.get(&pos);
        changed.map_or_else(|| self.sim.grid().block(pos), |placed| placed.cell.block)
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
            for pos in object_at(pos, |pos| self.block(pos)) {
                self.set_block(pos, Block::Air);
            }
        }
    }

    /// The cells that really change. Parts that lose their support go too: the game would drop
    /// them a tick later, where undo could not bring them back.
    pub fn finish(mut self) -> Changes {
        let mut next = 0;
        while let Some((&pos, _)) = self.changes.get_index(next) {
            next += 1;
            let (before, above) = (self.sim.grid().block(pos), pos.step(Dir::North));
            if Material::of(before).holds_dust && !self.holds(pos) {
                self.drop_parts_on(pos);
            }
            if holds_lamp(before) && !holds_lamp(self.block(pos)) && is_lamp(self.block(above)) {
                self.remove_object(above);
            }
        }
        let changes = self.changes.into_iter();
        changes
            .filter(|(pos, after)| Region::WORLD.contains(*pos) && self.sim.placed(*pos) != *after)
            .collect()
    }

    fn drop_parts_on(&mut self, support: Pos) {
        for dir in Dir::ALL {
            if support_side(self.block(support.step(dir))) == Some(dir.opposite()) {
                self.remove_object(support.step(dir));
            }
        }
    }
}
