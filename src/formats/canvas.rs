//! A grid that a file is filling, kept within the limits on memory.

use super::{
    error::{Cause, Result},
    limits,
};
use crate::world::{Cell, CellId, Chunk, ChunkPos, Grid, Pos, Region, TileData};

#[derive(Default)]
pub struct Canvas {
    grid: Grid,
    chunks: usize,
    distinct_chunks: usize,
    records: usize,
}

impl From<Grid> for Canvas {
    fn from(grid: Grid) -> Self {
        Self {
            grid,
            ..Self::default()
        }
    }
}

impl Canvas {
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn into_grid(self) -> Grid {
        self.grid
    }

    pub fn intern(&mut self, cell: Cell) -> Result<CellId> {
        let id = self.grid.intern(cell);
        limits::DISTINCT_CELLS.check(id.index())?;
        Ok(id)
    }

    pub fn set_chunk(&mut self, at: ChunkPos, chunk: &Chunk) -> Result<()> {
        self.chunks += 1;
        limits::CHUNKS.check(self.chunks)?;
        self.grid.set_chunk(at, chunk);
        // A new chunk has two owners: its place, and the grid's table of shared chunks.
        let is_new = self.owners(at) == Some(2);
        self.count_distinct(is_new)
    }

    /// Changes one cell.
    pub fn update(&mut self, pos: Pos, change: impl FnOnce(Cell) -> Cell) -> Result<()> {
        check_inside(pos)?;
        let (before, after) = (self.grid.id_at(pos), change(*self.grid.get(pos)));
        let after = self.intern(after)?;
        if after != before {
            self.count_distinct(self.owners(ChunkPos::of(pos)) != Some(1))?;
            self.grid.set_id(pos, after);
        }
        Ok(())
    }

    /// Changes one tile's contents.
    pub fn update_data(&mut self, pos: Pos, change: impl FnOnce(&mut TileData)) -> Result<()> {
        check_inside(pos)?;
        self.records += 1;
        limits::RECORDS.check(self.records)?;
        let mut data = self.grid.set_data(pos, None).unwrap_or_default();
        change(&mut data);
        self.grid.set_data(pos, Some(data));
        Ok(())
    }

    fn owners(&self, at: ChunkPos) -> Option<usize> {
        self.grid.chunk(at).map(std::sync::Arc::strong_count)
    }

    fn count_distinct(&mut self, is_new: bool) -> Result<()> {
        self.distinct_chunks += usize::from(is_new);
        limits::DISTINCT_CHUNKS.check(self.distinct_chunks)
    }
}

pub fn check_inside(pos: Pos) -> Result<()> {
    if Region::WORLD.contains(pos) {
        return Ok(());
    }
    let Region { min, max } = Region::WORLD;
    Err(Cause::mistake(
        pos,
        format!("this is outside the world, which runs from {min} to {max}"),
    ))
}
