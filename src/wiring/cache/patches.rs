//! Makes a patch for each chunk that has wires. Patches of the same shape share one pattern.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{
    Groups, Patch, PatchId,
    pattern::Pattern,
    shape::{self, Shape, Traits},
};
use crate::{
    wiring::flood::Routing,
    world::{Chunk, ChunkPos, Dir, Grid, Pos, Region, terraria::swing_reach},
};

impl Groups {
    pub fn new(grid: &Grid, routing: Routing) -> Self {
        let mut groups = Self {
            routing,
            palette: Vec::new(),
            patches: Vec::new(),
            patch_at: FxHashMap::default(),
            groups: Vec::new(),
            free: Vec::new(),
            doorways: FxHashMap::default(),
            edited: FxHashSet::default(),
        };
        groups.learn_palette(grid);
        for (pos, door) in grid.find(|cell| swing_reach(Pos::default(), cell.block).is_some()) {
            for pos in swing_reach(pos, door.block)
                .into_iter()
                .flat_map(Region::positions)
            {
                groups.add_doorway(pos);
            }
        }
        if groups
            .palette
            .iter()
            .any(|(cell, _)| !cell.wires.is_empty())
        {
            groups.add_patches(grid);
            groups.find_groups();
        }
        groups
    }

    pub(super) fn learn_palette(&mut self, grid: &Grid) {
        let new = grid.palette().skip(self.palette.len());
        self.palette.extend(
            new.map(|cell| Traits::of(cell, self.routing))
                .map(|cell| (cell, cell.spot())),
        );
    }

    /// Says whether the cell is new to the list.
    pub(super) fn add_doorway(&mut self, pos: Pos) -> bool {
        self.doorways
            .entry(ChunkPos::of(pos))
            .or_default()
            .insert(Chunk::index_of(pos))
    }

    pub(super) fn shape(&self, grid: &Grid, at: ChunkPos) -> Shape {
        Shape::of(
            grid,
            at,
            &self.palette,
            self.routing,
            self.doorways.get(&at),
        )
    }

    fn add_patches(&mut self, grid: &Grid) {
        let mut shapes = IndexSet::<Shape, FxBuildHasher>::default();
        let mut by_chunks = FxHashMap::default();
        let mut shape_of = |at: ChunkPos| {
            let is_special = self.routing.clips(at.region()) || self.doorways.contains_key(&at);
            let key = (
                shape::column(grid, at).map(std::ptr::from_ref),
                is_special.then_some(at),
            );
            *by_chunks.entry(key).or_insert_with(|| {
                let shape = self.shape(grid, at);
                shape
                    .0
                    .iter()
                    .any(|spot| !spot.wires().is_empty())
                    .then(|| shapes.insert_full(shape).0)
            })
        };
        let wired: Vec<_> = grid
            .chunks()
            .filter_map(|(at, _)| Some((at, shape_of(at)?)))
            .collect();
        let patterns: Vec<_> = shapes
            .into_iter()
            .map(|shape| Arc::new(Pattern::new(shape)))
            .collect();
        self.patches.reserve_exact(wired.len());
        for (at, shape) in wired {
            self.add_patch(at, patterns[shape].clone());
        }
    }

    pub(super) fn add_patch(&mut self, at: ChunkPos, pattern: Arc<Pattern>) {
        let id = PatchId(self.patches.len() as u32);
        let neighbours = Dir::HORIZONTAL.map(|dir| self.patch_at.get(&at.step(dir)).copied());
        for (side, neighbour) in neighbours.into_iter().enumerate() {
            if let Some(neighbour) = neighbour {
                self.patches[neighbour.0 as usize].neighbours[side ^ 2] = Some(id);
            }
        }
        self.patch_at.insert(at, id);
        self.patches.push(Patch {
            at,
            pattern,
            links: Vec::new(),
            neighbours,
        });
    }
}
