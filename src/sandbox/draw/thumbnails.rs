//! The colours of cells from afar, worked out once for each distinct cell and each distinct chunk.

use std::{borrow::Cow, sync::Arc};

use bevy::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    art::{
        self,
        palette::{self, Rgba},
    },
    sim::Simulation,
    world::{Cell, Chunk, ChunkPos, Grid, Pos, Wires, terraria::Behaviour},
};

/// A square of colours, column by column like a chunk.
pub type Texels = Vec<Rgba>;

/// The levels of detail: at level N a texel is 2^N cells wide, up to a whole chunk.
pub const COARSEST: u32 = Chunk::SIDE.ilog2();
/// The finest level that is kept. Finer ones are quick to make and would take much memory.
const FINEST_KEPT: u32 = 2;

/// Small pictures of chunks.
#[derive(Resource, Default)]
pub struct Thumbnails {
    /// The run that they are of, and the wires that they leave out.
    run: Option<u64>,
    hidden: Wires,
    /// By the grid's palette id.
    stored: Vec<Rgba>,
    live: FxHashMap<Cell, Rgba>,
    /// By the chunk's address, which the pointer held here keeps from being used again.
    chunks: FxHashMap<usize, Thumbnail>,
    /// How many were left by the last sweep.
    swept: usize,
}

struct Thumbnail {
    chunk: Arc<Chunk>,
    levels: Vec<Texels>,
    has_pixels: bool,
}

impl Thumbnails {
    /// Catches up with a build, and forgets chunks that it no longer has. Call it before the
    /// others, since even a snapshot may add to the grid's palette.
    pub fn update(&mut self, sim: &Simulation, hidden: Wires) {
        // A rewind starts a new run too, whose palette may give the same ids to other cells.
        let run = Some(sim.load_id());
        if (self.run, self.hidden) != (run, hidden) {
            *self = Self {
                run,
                hidden,
                ..default()
            };
        }
        let new = sim.grid().palette().skip(self.stored.len());
        self.stored
            .extend(new.map(|cell| colour(cell, self.hidden)));
        if self.chunks.len() > 2 * self.swept + 1024 {
            self.chunks
                .retain(|_, thumbnail| Arc::strong_count(&thumbnail.chunk) > 1);
            self.swept = self.chunks.len();
        }
    }

    /// Whether a chunk is part of a screen.
    pub(super) fn has_pixels(&mut self, grid: &Grid, chunk: &Arc<Chunk>) -> bool {
        self.of(grid, chunk).has_pixels
    }

    /// A chunk as it is stored, in which a lamp may not show its latest state.
    pub(super) fn stored(
        &mut self,
        grid: &Grid,
        chunk: &Arc<Chunk>,
        level: u32,
    ) -> Cow<'_, [Rgba]> {
        match level.checked_sub(FINEST_KEPT) {
            Some(kept) => self.of(grid, chunk).levels[kept as usize].as_slice().into(),
            None => shrink(
                chunk.0.iter().map(|id| self.stored[id.index()]).collect(),
                level,
            )
            .into(),
        }
    }

    /// The stored colour of about this many cells around a position, unless nothing is there.
    pub fn around(&mut self, grid: &Grid, pos: Pos, cells: f64) -> Option<Rgba> {
        let level = (cells.log2().round() as u32).min(COARSEST);
        if level < FINEST_KEPT {
            return Some(self.stored[grid.id_at(pos).index()]);
        }
        let (x, z) = (
            Chunk::index_of(pos) / Chunk::SIDE,
            Chunk::index_of(pos) % Chunk::SIDE,
        );
        let texels = self.stored(grid, grid.chunk(ChunkPos::of(pos))?, level);
        Some(texels[(x >> level) * (Chunk::SIDE >> level) + (z >> level)])
    }

    /// A chunk in its true state, which takes much longer.
    pub(super) fn live(&mut self, sim: &Simulation, at: ChunkPos, level: u32) -> Texels {
        let ids = sim
            .grid()
            .chunk(at)
            .map_or(&Chunk::EMPTY, |chunk| chunk)
            .0
            .iter();
        let cells = ids.zip(sim.chunk_cells(at)).map(|(&id, cell)| {
            if cell == *sim.grid().resolve(id) {
                self.stored[id.index()]
            } else {
                *self
                    .live
                    .entry(cell)
                    .or_insert_with(|| colour(&cell, self.hidden))
            }
        });
        shrink(cells.collect(), level)
    }

    fn of(&mut self, grid: &Grid, chunk: &Arc<Chunk>) -> &Thumbnail {
        self.chunks
            .entry(Arc::as_ptr(chunk).addr())
            .or_insert_with(|| {
                let finest = shrink(
                    chunk.0.iter().map(|id| self.stored[id.index()]).collect(),
                    FINEST_KEPT,
                );
                let levels = itertools::iterate(finest, |finer| shrink(finer.clone(), 1));
                let mut tiles = chunk
                    .0
                    .iter()
                    .filter_map(|&id| grid.resolve(id).block.tile());
                Thumbnail {
                    chunk: chunk.clone(),
                    levels: levels.take((FINEST_KEPT..=COARSEST).count()).collect(),
                    has_pixels: tiles.any(|tile| {
                        matches!(
                            tile.behaviour(),
                            Behaviour::PixelBox | Behaviour::ColourPixelBox
                        )
                    }),
                }
            })
    }
}

fn colour(cell: &Cell, hidden: Wires) -> Rgba {
    match art::map_colour(&Cell {
        wires: cell.wires - hidden,
        ..*cell
    }) {
        [.., 0] => palette::BACKGROUND,
        colour => palette::faded(colour, u8::MAX),
    }
}

/// Halves the side of a square some times over.
fn shrink(mut texels: Texels, times: u32) -> Texels {
    for _ in 0..times {
        let side = texels.len().isqrt();
        let quads = itertools::iproduct!(0..side / 2, 0..side / 2).map(|(x, z)| {
            let first = 2 * (x * side + z);
            let quad =
                [first, first + 1, first + side, first + side + 1].map(|index| texels[index]);
            std::array::from_fn(|channel| {
                (quad
                    .iter()
                    .map(|texel| u16::from(texel[channel]))
                    .sum::<u16>()
                    / 4) as u8
            })
        });
        texels = quads.collect();
    }
    texels
}
