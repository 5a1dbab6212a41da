//! Reading lazy tiles through their groups' parity, and writing that parity back.

use rustc_hash::FxHashMap;

use super::{GroupId, Groups, Link, Patch, PatchId, pattern::Node};
use crate::{
    wiring::rules::{Response, response},
    world::{Cell, CellId, Chunk, ChunkPos, Colour, Grid, Pos, Wires, terraria::TileId},
};

/// A cell after one pulse on each of some colours, if it is lazy.
pub fn toggled(cell: Cell, pulses: Wires) -> Cell {
    match cell.block.tile() {
        Some(tile) if !pulses.is_empty() && response(&cell) == Response::Lazy => {
            cell.with_block(pulses.colours().fold(tile, |tile, colour| {
                if tile.id == TileId::WIRE_BULB {
                    tile.colour_toggled(colour)
                } else {
                    tile.toggled()
                }
            }))
        }
        _ => cell,
    }
}

/// Says whether a group has had an odd number of pulses that the cache has not been told of.
pub trait Unreported: Fn(GroupId) -> bool {}
impl<F: Fn(GroupId) -> bool> Unreported for F {}

impl Groups {
    fn is_odd(&self, link: Link, unreported: &impl Unreported) -> bool {
        link.offset()
            ^ link
                .group()
                .is_some_and(|group| self.get(group).odd ^ unreported(group))
    }

    fn pending_in(&self, patch: &Patch, index: usize, unreported: &impl Unreported) -> Wires {
        let detail = patch.pattern.detail(&self.palette);
        let is_odd = |&colour: &Colour| {
            let segment = detail.segment(Node::first(index), colour);
            segment.is_some_and(|segment| self.is_odd(patch.link(segment), unreported))
        };
        Colour::ALL
            .into_iter()
            .filter(is_odd)
            .map(Wires::from)
            .collect()
    }

    fn lagging_patch(&self, at: ChunkPos, unreported: &impl Unreported) -> Option<&Patch> {
        let patch = self.patch(*self.patch_at.get(&at)?);
        patch
            .links
            .iter()
            .any(|&link| self.is_odd(link, unreported))
            .then_some(patch)
    }

    /// Whether any stored cell of a chunk may be out of date.
    pub fn lags(&self, at: ChunkPos, unreported: impl Unreported) -> bool {
        self.lagging_patch(at, &unreported).is_some()
    }

    /// The colours whose last pulse a cell has not been toggled for.
    pub fn pending(&self, pos: Pos, unreported: impl Unreported) -> Wires {
        let patch = self
            .patch_at
            .get(&ChunkPos::of(pos))
            .map(|&patch| self.patch(patch));
        patch.map_or(Wires::empty(), |patch| {
            self.pending_in(patch, Chunk::index_of(pos), &unreported)
        })
    }

    /// Turns the stored cells of a chunk into true ones.
    pub fn update_cells(&self, at: ChunkPos, cells: &mut [Cell], unreported: impl Unreported) {
        let Some(patch) = self.lagging_patch(at, &unreported) else {
            return;
        };
        for (index, cell) in cells
            .iter_mut()
            .enumerate()
            .filter(|(_, cell)| cell.block.tile().is_some())
        {
            *cell = toggled(*cell, self.pending_in(patch, index, &unreported));
        }
    }

    /// Writes the true state of every lazy tile into the grid.
    pub fn sync(&mut self, grid: &mut Grid, unreported: impl Unreported) {
        let mut toggles = FxHashMap::default();
        for patch in (0..self.patches.len() as u32).map(PatchId) {
            if let Some(chunk) = self.settle(patch, grid, &mut toggles, &unreported) {
                grid.set_chunk(self.patch(patch).at, &chunk);
            }
        }
        grid.forget_unused_chunks();
    }

    /// Writes the true state of one chunk's lazy tiles into the grid.
    pub(super) fn sync_chunk(&mut self, at: ChunkPos, grid: &mut Grid) {
        let Some(&patch) = self.patch_at.get(&at) else {
            return;
        };
        if let Some(chunk) = self.settle(patch, grid, &mut FxHashMap::default(), &|_| false) {
            for (index, &id) in chunk.0.iter().enumerate() {
                grid.set_id(at.pos(index), id);
            }
        }
    }

    /// The true cells of a patch, if any lag behind. The caller must store them.
    fn settle(
        &mut self,
        id: PatchId,
        grid: &mut Grid,
        toggles: &mut FxHashMap<(CellId, Wires), CellId>,
        unreported: &impl Unreported,
    ) -> Option<Chunk> {
        self.learn_palette(grid);
        let patch = self.patch(id);
        let odd: Vec<bool> = patch
            .links
            .iter()
            .map(|&link| self.is_odd(link, unreported))
            .collect();
        if !odd.contains(&true) {
            return None;
        }
        let detail = self.detail(id);
        let mut chunk = grid
            .chunk(patch.at)
            .map_or(Chunk::EMPTY, |chunk| Chunk::clone(chunk));
        for (index, cell) in chunk.0.iter_mut().enumerate() {
            if self.palette[cell.index()].response != Response::Lazy {
                continue;
            }
            let is_odd = |&colour: &Colour| {
                detail
                    .segment(Node::first(index), colour)
                    .is_some_and(|segment| odd.get(segment.index()) == Some(&true))
            };
            let pending: Wires = Colour::ALL
                .into_iter()
                .filter(is_odd)
                .map(Wires::from)
                .collect();
            if !pending.is_empty() {
                let changed = || grid.intern(toggled(*grid.resolve(*cell), pending));
                *cell = *toggles.entry((*cell, pending)).or_insert_with(changed);
            }
        }
        for (link, odd) in self.patches[id.0 as usize].links.iter_mut().zip(odd) {
            *link = Link::new(link.group(), link.offset() ^ odd);
        }
        Some(chunk)
    }
}
