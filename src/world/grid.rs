//! The store of cells.
//!
//! Each distinct cell is kept once, in a palette, and chunks of palette ids are shared while they
//! are identical. A memory of millions of gates is a few patterns repeated, so it stays small, and
//! a clone of the grid shares every chunk.

use std::{rc::Rc, sync::Arc};

use bevy_ecs::resource::Resource;
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{
    Block, Cell, CellId, CellSet, Chunk, ChunkPos, ItemStack, Placed, Pos, Region, TileData,
};

/// Every cell of a build, as stored.
///
/// While a simulation runs, its engines hold the latest state of some tiles. Read those through
/// [`Simulation::cell`](crate::sim::Simulation::cell).
#[derive(Resource, Clone, Debug)]
pub struct Grid {
    palette: IndexSet<Cell, FxBuildHasher>,
    chunks: FxHashMap<ChunkPos, Arc<Chunk>>,
    /// An `IndexSet` keeps the hashes, and so grows without reading every chunk again.
    shared: IndexSet<Arc<Chunk>, FxBuildHasher>,
    data: FxHashMap<Pos, TileData>,
    has_tiles: bool,
    /// The cells that last replaced some others.
    successors: [CellId; 256],
}

impl Default for Grid {
    fn default() -> Self {
        Self {
            palette: IndexSet::from_iter([Cell::default()]),
            chunks: FxHashMap::default(),
            shared: IndexSet::default(),
            data: FxHashMap::default(),
            has_tiles: false,
            successors: [CellId::EMPTY; _],
        }
    }
}

impl Grid {
    /// The cell at a position.
    pub fn get(&self, pos: Pos) -> &Cell {
        self.resolve(self.id_at(pos))
    }

    /// A reader of cells that is quicker than [`Self::get`] for those in the same chunk as `centre`.
    #[inline]
    pub fn around<'a>(&'a self, centre: Pos) -> impl Copy + Fn(Pos) -> &'a Cell {
        let at = ChunkPos::of(centre);
        let chunk = self.chunk(at).map_or(&Chunk::EMPTY, |chunk| chunk);
        #[inline(always)]
        move |pos| match ChunkPos::of(pos) == at {
            true => self.resolve(chunk.0[Chunk::index_of(pos)]),
            false => self.get(pos),
        }
    }

    /// The block at a position.
    #[inline]
    pub fn block(&self, pos: Pos) -> Block {
        self.get(pos).block
    }

    /// Whether a Terraria tile is at a position. It costs nothing in a grid that never had one.
    pub fn is_tile(&self, pos: Pos) -> bool {
        self.has_tiles && self.block(pos).tile().is_some()
    }

    /// Stores a cell, leaving the position's [`TileData`] as it is.
    pub fn set(&mut self, pos: Pos, cell: Cell) {
        let id = self.intern(cell);
        self.set_id(pos, id);
    }

    /// Stores a block, leaving the rest of its cell as it is.
    pub fn set_block(&mut self, pos: Pos, block: impl Into<Block>) {
        let old = self.id_at(pos);
        let cell = self.resolve(old).with_block(block);
        // Blocks mostly flip between two states, and comparing is cheaper than hashing.
        let place = old.index() % self.successors.len();
        if *self.resolve(self.successors[place]) != cell {
            self.successors[place] = self.intern(cell);
        }
        self.set_id(pos, self.successors[place]);
    }

    /// The cell at a position with its contents.
    pub fn placed(&self, pos: Pos) -> Placed {
        Placed {
            cell: *self.get(pos),
            data: self.data(pos).cloned().map(Box::new),
        }
    }

    /// Stores a cell with its contents.
    pub fn place(&mut self, pos: Pos, placed: Placed) {
        self.set(pos, placed.cell);
        self.set_data(pos, placed.data.map(|data| *data));
    }

    /// The contents of the tile at a position.
    pub fn data(&self, pos: Pos) -> Option<&TileData> {
        self.data.get(&pos)
    }

    /// The items of the container at a position.
    pub fn items(&self, pos: Pos) -> &[ItemStack] {
        self.data(pos).map_or(&[], |data| &data.items)
    }

    /// Replaces a tile's contents and returns the old ones. Empty contents are not kept.
    pub fn set_data(&mut self, pos: Pos, data: Option<TileData>) -> Option<TileData> {
        match data.filter(|data| *data != TileData::default()) {
            Some(data) => self.data.insert(pos, data),
            None => self.data.remove(&pos),
        }
    }

    /// Changes a tile's contents in place.
    pub fn update_data<T>(&mut self, pos: Pos, change: impl FnOnce(&mut TileData) -> T) -> T {
        let data = self.data.entry(pos).or_default();
        let result = change(data);
        if *data == TileData::default() {
            self.data.remove(&pos);
        }
        result
    }

    /// Whether any tile has contents.
    pub fn has_data(&self) -> bool {
        !self.data.is_empty()
    }

    /// Every tile that has contents, by position.
    pub fn all_data(&self) -> impl Iterator<Item = (Pos, &TileData)> {
        let all = self.data.iter().map(|(&pos, data)| (pos, data));
        all.sorted_unstable_by_key(|&(pos, _)| pos)
    }

    /// Every cell that is not empty, in a fixed order.
    pub fn cells(&self) -> impl Iterator<Item = (Pos, &Cell)> {
        self.find(|cell| !cell.is_empty())
    }

    /// The stored cells that pass a test, in a fixed order. A shared chunk is searched once.
    pub fn find(&self, test: impl Fn(&Cell) -> bool) -> impl Iterator<Item = (Pos, &Cell)> {
        self.matches(test).flat_map(move |(at, chunk, indices)| {
            (0..indices.len()).map(move |nth| {
                let index = usize::from(indices[nth]);
                (at.pos(index), self.resolve(chunk.0[index]))
            })
        })
    }

    /// How many stored cells pass a test.
    pub fn count(&self, test: impl Fn(&Cell) -> bool) -> usize {
        self.matches(test)
            .map(|(_, _, indices)| indices.len())
            .sum()
    }

    /// The smallest box around everything, unless the grid is empty.
    pub fn bounds(&self) -> Option<Region> {
        let mut bounds: Option<Region> = None;
        for (at, chunk) in &self.chunks {
            let Region { min, max } = at.region();
            if bounds.is_some_and(|known| known.contains(min) && known.contains(max)) {
                continue;
            }
            let filled = chunk.0.iter().positions(|&id| id != CellId::EMPTY);
            bounds = filled
                .map(|index| at.pos(index).into())
                .chain(bounds)
                .reduce(Region::union);
        }
        bounds
    }

    fn matches(
        &self,
        test: impl Fn(&Cell) -> bool,
    ) -> impl Iterator<Item = (ChunkPos, &Chunk, Rc<[u16]>)> {
        let passes: Vec<bool> = self.palette.iter().map(test).collect();
        let chunks = if passes.contains(&true) {
            self.chunks().collect()
        } else {
            Vec::new()
        };
        let mut searched = FxHashMap::<*const Chunk, Rc<[u16]>>::default();
        chunks.into_iter().map(move |(at, chunk)| {
            let search = || chunk.find(&passes).into();
            let indices = searched.entry(Arc::as_ptr(chunk)).or_insert_with(search);
            (at, &**chunk, indices.clone())
        })
    }
}

/// Access by palette id and by whole chunks, for code that handles millions of cells.
impl Grid {
    /// Toggles a Terraria tile each time that its position is listed. Shared chunks that change
    /// alike stay shared, which keeps a bus through a large memory within the processor's cache.
    pub fn toggle_tiles(&mut self, tiles: &[Pos]) {
        let mut odd = FxHashMap::<ChunkPos, CellSet>::default();
        for &pos in tiles {
            odd.entry(ChunkPos::of(pos)).or_default().toggle(pos);
        }
        // Holding the old chunk keeps its address its own.
        let mut done = FxHashMap::<_, (Arc<Chunk>, ChunkPos)>::default();
        for (&at, cells) in &odd {
            if let Some(old) = self.chunk(at).filter(|old| Arc::strong_count(old) > 1) {
                let change = done.entry((Arc::as_ptr(old), cells));
                let &mut (_, first) = change.or_insert_with(|| (old.clone(), at));
                if first != at {
                    self.copy_chunk(first, at);
                    continue;
                }
            }
            for pos in cells.indices().map(|index| at.pos(index)) {
                if let Some(tile) = self.block(pos).tile() {
                    self.set_block(pos, tile.toggled());
                }
            }
        }
    }

    /// The id of a cell value, which joins the palette if it is new.
    pub fn intern(&mut self, cell: Cell) -> CellId {
        self.has_tiles |= cell.block.tile().is_some();
        CellId(self.palette.insert_full(cell).0 as u32)
    }

    /// The cell that an id stands for.
    #[inline]
    pub fn resolve(&self, id: CellId) -> &Cell {
        &self.palette[id.index()]
    }

    /// Every cell value stored so far, in the order of their ids. Some may no longer be in use.
    pub fn palette(&self) -> impl ExactSizeIterator<Item = &Cell> {
        self.palette.iter()
    }

    /// The id of the cell at a position.
    #[inline]
    pub fn id_at(&self, pos: Pos) -> CellId {
        self.chunk(ChunkPos::of(pos))
            .map_or(CellId::EMPTY, |chunk| chunk.0[Chunk::index_of(pos)])
    }

    /// Stores a cell by its id.
    #[inline]
    pub fn set_id(&mut self, pos: Pos, id: CellId) {
        let chunk = self
            .chunks
            .entry(ChunkPos::of(pos))
            .or_insert_with(|| Arc::new(Chunk::EMPTY));
        let index = Chunk::index_of(pos);
        if chunk.0[index] != id {
            Arc::make_mut(chunk).0[index] = id;
        }
    }

    /// A chunk, if anything was ever stored in it. While a clone of the pointer is held, the same
    /// pointer means the same cells.
    #[inline]
    pub fn chunk(&self, at: ChunkPos) -> Option<&Arc<Chunk>> {
        self.chunks.get(&at)
    }

    /// Every stored chunk, by position.
    pub fn chunks(&self) -> impl Iterator<Item = (ChunkPos, &Arc<Chunk>)> {
        self.chunks
            .iter()
            .map(|(&at, chunk)| (at, chunk))
            .sorted_unstable_by_key(|&(at, _)| at)
    }

    /// Replaces a whole chunk, sharing it with any identical one stored this way.
    pub fn set_chunk(&mut self, at: ChunkPos, chunk: &Chunk) {
        if *chunk == Chunk::EMPTY {
            self.chunks.remove(&at);
            return;
        }
        let shared = self.shared.get(chunk).cloned().unwrap_or_else(|| {
            let new = Arc::new(chunk.clone());
            self.shared.insert(new.clone());
            new
        });
        self.chunks.insert(at, shared);
    }

    /// Makes a chunk the same as another, which it then shares.
    pub fn copy_chunk(&mut self, from: ChunkPos, to: ChunkPos) {
        match self.chunks.get(&from).cloned() {
            Some(chunk) => self.chunks.insert(to, chunk),
            None => self.chunks.remove(&to),
        };
    }

    /// Lets go of the chunks that [`Self::set_chunk`] has replaced everywhere. Counting owners would
    /// not do: a snapshot or a picture of a chunk would keep it here, and be kept by it in turn.
    pub fn forget_unused_chunks(&mut self) {
        let used: FxHashSet<_> = self.chunks.values().map(Arc::as_ptr).collect();
        self.shared
            .retain(|chunk| used.contains(&Arc::as_ptr(chunk)));
    }

    /// Shares identical chunks again after many single writes, and frees those no longer used.
    pub fn compact(&mut self) {
        self.shared.clear();
        let mut merged = FxHashMap::<*const Chunk, Option<Arc<Chunk>>>::default();
        // The old chunks stay alive until the end, so that no pointer is reused.
        let old = std::mem::take(&mut self.chunks);
        for (&at, chunk) in &old {
            let shared = merged.entry(Arc::as_ptr(chunk)).or_insert_with(|| {
                (**chunk != Chunk::EMPTY).then(|| {
                    self.shared.get(chunk).cloned().unwrap_or_else(|| {
                        self.shared.insert(chunk.clone());
                        chunk.clone()
                    })
                })
            });
            self.chunks.extend(shared.clone().map(|chunk| (at, chunk)));
        }
    }
}

/// Grids are equal when they hold the same cells, however they are stored.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.data == other.data && self.cells().eq(other.cells())
    }
}

impl<C: Into<Cell>> FromIterator<(Pos, C)> for Grid {
    fn from_iter<I: IntoIterator<Item = (Pos, C)>>(cells: I) -> Self {
        let mut grid = Self::default();
        for (pos, cell) in cells {
            grid.set(pos, cell.into());
        }
        grid
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{
        Wires,
        terraria::{Lamp, Tile},
    };

    fn wire() -> Cell {
        Cell::default().with_wires(Wires::RED)
    }

    #[test]
    fn a_write_to_a_shared_chunk_leaves_its_twin_alone() {
        let (near, far) = (Pos::flat(-31, 1), Pos::flat(65, 1));
        let mut grid = Grid::from_iter([(near, wire()), (far, wire())]);
        grid.compact();
        let chunk = |pos| grid.chunk(ChunkPos::of(pos)).unwrap();
        assert!(Arc::ptr_eq(chunk(near), chunk(far)));

        grid.set(near, Cell::default());
        assert_eq!(grid.cells().collect_vec(), [(far, &wire())]);
    }

    #[test]
    fn tiles_toggled_alike_stay_shared_and_the_rest_part() {
        let [off, on] = [Lamp::Off, Lamp::On].map(|lamp| Block::from(Tile::from(lamp)));
        let lamps = [0, 32, 64, 96].map(|x| Pos::flat(x + 3, 5));
        let mut grid = Grid::from_iter(lamps.map(|pos| (pos, off)));
        grid.compact();
        grid.toggle_tiles(&[lamps[0], lamps[1], lamps[2], lamps[1]]);
        assert_eq!(lamps.map(|pos| grid.block(pos)), [on, off, on, off]);
        let chunk = |nth: usize| grid.chunk(ChunkPos::of(lamps[nth])).unwrap();
        assert!(Arc::ptr_eq(chunk(0), chunk(2)));
    }

    #[test]
    fn a_replaced_chunk_is_freed_with_its_last_outside_owner() {
        let (mut grid, at) = (Grid::default(), ChunkPos::of(Pos::default()));
        let wired = Chunk([grid.intern(wire()); _]);
        grid.set_chunk(at, &wired);
        let held = grid.chunk(at).unwrap().clone();
        grid.set_chunk(at, &Chunk::EMPTY);
        grid.forget_unused_chunks();
        assert!(Arc::into_inner(held).is_some());
    }

    #[test]
    fn bounds_cover_exactly_the_filled_cells() {
        let corners = [Pos::new(-40, 2, 7), Pos::new(90, 0, -3)];
        let grid = Grid::from_iter(corners.map(|pos| (pos, wire())));
        assert_eq!(grid.bounds(), Some(Region::between(corners[0], corners[1])));
        assert_eq!(Grid::default().bounds(), None);
    }
}
