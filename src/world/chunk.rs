//! Square patches of one layer, the unit of storage and sharing.

use bytemuck::{Pod, Zeroable};

use super::{Dir, Pos, Region};

/// A distinct cell value within one [`Grid`](super::Grid).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct CellId(pub(super) u32);

impl CellId {
    /// The cell that holds nothing, in every grid.
    pub const EMPTY: Self = Self(0);

    /// Where the cell stands in the grid's palette.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The cells of one chunk, column by column.
#[derive(Clone, Debug, Eq)]
pub struct Chunk(pub [CellId; Self::AREA]);

impl Chunk {
    /// Cells along each side.
    pub const SIDE: usize = 32;
    /// Cells in a chunk.
    pub const AREA: usize = Self::SIDE * Self::SIDE;
    /// A chunk with nothing in it.
    pub const EMPTY: Self = Self([CellId::EMPTY; Self::AREA]);

    /// Where a position's cell stands in its chunk.
    pub const fn index_of(pos: Pos) -> usize {
        (pos.x as usize % Self::SIDE) * Self::SIDE + pos.z as usize % Self::SIDE
    }

    fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }

    /// The indices of the cells whose ids pass, given an answer for each id in the palette.
    pub(crate) fn find(&self, passes: &[bool]) -> Vec<u16> {
        let passes = |id: &CellId| u32::from(passes[id.index()]);
        let mut found = Vec::new();
        for (x, column) in self.0.as_chunks::<{ Self::SIDE }>().0.iter().enumerate() {
            // Most of a world is runs of one cell. The rest is too irregular to branch on each.
            let is_run = (column.iter()).fold(true, |same, &id| same & (id == column[0]));
            let mut rows = match is_run {
                true => passes(&column[0]) * u32::MAX,
                false => column.iter().rfold(0, |rows, id| rows << 1 | passes(id)),
            };
            while rows != 0 {
                found.push((x * Self::SIDE) as u16 + rows.trailing_zeros() as u16);
                rows &= rows - 1;
            }
        }
        found
    }
}

// Comparing and hashing the bytes at once is several times faster than cell by cell.
impl PartialEq for Chunk {
    fn eq(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }
}

impl std::hash::Hash for Chunk {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write(self.bytes());
    }
}

/// Some cells of one chunk, as a bit for each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u64; Chunk::AREA / 64]);

impl CellSet {
    /// Adds a cell, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, pos: Pos) -> bool {
        let (word, bit) = self.place(pos);
        std::mem::replace(word, *word | bit) & bit == 0
    }

    /// Adds a cell, or takes it out if it is there.
    #[inline]
    pub fn toggle(&mut self, pos: Pos) {
        let (word, bit) = self.place(pos);
        *word ^= bit;
    }

    /// Where its cells stand in the chunk.
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(nth, &word)| {
            let rest = std::iter::successors(Some(word), |bits| Some(bits & bits.wrapping_sub(1)));
            let rest = rest.take_while(|&bits| bits != 0);
            rest.map(move |bits| 64 * nth + bits.trailing_zeros() as usize)
        })
    }

    #[inline]
    fn place(&mut self, pos: Pos) -> (&mut u64, u64) {
        let index = Chunk::index_of(pos);
        (&mut self.0[index / 64], 1 << (index % 64))
    }
}

/// A chunk's place, counted in chunks along `x` and `z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ChunkPos(pub Pos);

// Every read of a cell hashes one, so it goes in as one word.
impl std::hash::Hash for ChunkPos {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        let Pos { x, y, z } = self.0;
        state.write_u64((x as u64) << 32 ^ (y as u64) << 20 ^ u64::from(z as u32));
    }
}

impl ChunkPos {
    const SIDE: i32 = Chunk::SIDE as i32;

    /// The chunk that holds a position.
    pub const fn of(pos: Pos) -> Self {
        // The compiler does not turn `div_euclid` into one shift.
        const BITS: u32 = Chunk::SIDE.ilog2();
        Self(Pos::new(pos.x >> BITS, pos.y, pos.z >> BITS))
    }

    /// The chunks that a region touches.
    pub fn covering(region: Region) -> impl Iterator<Item = Self> {
        Region {
            min: Self::of(region.min).0,
            max: Self::of(region.max).0,
        }
        .positions()
        .map(Self)
    }

    /// The position of the cell at this index of the chunk.
    pub const fn pos(self, index: usize) -> Pos {
        Pos::new(
            self.0.x * Self::SIDE + (index / Chunk::SIDE) as i32,
            self.0.y,
            self.0.z * Self::SIDE + (index % Chunk::SIDE) as i32,
        )
    }

    /// The chunk's cells.
    pub const fn region(self) -> Region {
        Region {
            min: self.pos(0),
            max: self.pos(Chunk::AREA - 1),
        }
    }

    /// The neighbouring chunk.
    pub fn step(self, dir: Dir) -> Self {
        Self(self.0.step(dir))
    }
}
