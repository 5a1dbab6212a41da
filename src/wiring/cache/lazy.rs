//! Finds the true state of lazy tiles from their groups' parity, and writes it into the grid on a sync.

use std::{collections::hash_map::Entry, sync::Arc};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    GroupId, Groups, Link, Patch, PatchId,
    pattern::{Detail, Pattern, SegmentId},
    shape::Node,
};
use crate::world::{Cell, CellId, Chunk, ChunkPos, Colour, Grid, Pos, Wires, terraria::is_lazy};

/// A cell after one pulse on each of some colours, if it is lazy.
pub fn toggled(cell: Cell, pulses: Wires) -> Cell {
    match cell.block.tile() {
        Some(tile) if !pulses.is_empty() && is_lazy(&cell) => {
            cell.with_block(tile.toggled_by(pulses))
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
        odd_colours(patch.pattern.detail(), index, |segment| {
            self.is_odd(patch.link(segment), unreported)
        })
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
        // Like chunks under like pulses come out alike. Holding the old chunk keeps its address its own.
        let mut done = FxHashMap::<_, (Arc<Chunk>, ChunkPos)>::default();
        let mut toggles = FxHashMap::default();
        for id in (0..self.patches.len() as u32).map(PatchId) {
            let Some(odd) = self.take_lag(id, &unreported) else {
                continue;
            };
            let Patch { at, pattern, .. } = self.patch(id);
            let Some(old) = grid.chunk(*at).cloned() else {
                continue;
            };
            match done.entry((Arc::as_ptr(&old), Arc::as_ptr(pattern), odd)) {
                Entry::Occupied(twin) => grid.copy_chunk(twin.get().1, *at),
                Entry::Vacant(new) => {
                    let chunk = caught_up(&old, pattern, &new.key().2, grid, &mut toggles);
                    grid.set_chunk(*at, &chunk);
                    new.insert((old, *at));
                }
            }
        }
        drop(done);
        grid.forget_unused_chunks();
    }

    /// Writes the true state of one chunk's lazy tiles into the grid.
    pub(super) fn sync_chunk(&mut self, at: ChunkPos, grid: &mut Grid) {
        let Some(&id) = self.patch_at.get(&at) else {
            return;
        };
        if let Some((odd, old)) = self.take_lag(id, &|_| false).zip(grid.chunk(at).cloned()) {
            let chunk = caught_up(
                &old,
                &self.patch(id).pattern,
                &odd,
                grid,
                &mut FxHashMap::default(),
            );
            for (index, &id) in chunk.0.iter().enumerate() {
                grid.set_id(at.pos(index), id);
            }
        }
    }

    /// The segments of a patch whose tiles lag behind, if any do. The caller must toggle them.
    fn take_lag(&mut self, id: PatchId, unreported: &impl Unreported) -> Option<Vec<u16>> {
        let links = self.patch(id).links.iter();
        let odd = links
            .positions(|&link| self.is_odd(link, unreported))
            .map(|segment| segment as u16)
            .collect_vec();
        for &segment in &odd {
            let link = &mut self.patches[id.0 as usize].links[usize::from(segment)];
            *link = Link::new(link.group(), !link.offset());
        }
        let segments = &self.patch(id).pattern.segments;
        Some(
            odd.into_iter()
                .filter(|&segment| segments[usize::from(segment)].shows)
                .collect_vec(),
        )
        .filter(|odd| !odd.is_empty())
    }
}

/// A chunk after one pulse on each of some segments.
fn caught_up(
    old: &Chunk,
    pattern: &Pattern,
    odd: &[u16],
    grid: &mut Grid,
    toggles: &mut FxHashMap<(CellId, Wires), CellId>,
) -> Chunk {
    let mut is_odd = vec![false; pattern.segments.len()];
    odd.iter()
        .for_each(|&segment| is_odd[usize::from(segment)] = true);
    let (detail, mut chunk) = (pattern.detail(), old.clone());
    for (index, cell) in chunk
        .0
        .iter_mut()
        .enumerate()
        .filter(|&(index, _)| pattern.shape.0[index].shows())
    {
        let pending = odd_colours(detail, index, |segment| is_odd[segment.index()]);
        if !pending.is_empty() {
            let changed = || grid.intern(toggled(*grid.resolve(*cell), pending));
            *cell = *toggles.entry((*cell, pending)).or_insert_with(changed);
        }
    }
    chunk
}

fn odd_colours(detail: &Detail, index: usize, is_odd: impl Fn(SegmentId) -> bool) -> Wires {
    let is_odd = |&colour: &Colour| {
        detail
            .segment(Node::first(index), colour)
            .is_some_and(&is_odd)
    };
    Colour::ALL
        .into_iter()
        .filter(is_odd)
        .map(Wires::from)
        .collect()
}
