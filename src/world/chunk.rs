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

/// A chunk's place, counted in chunks along `x` and `z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkPos(pub Pos);

impl ChunkPos {
    const SIDE: i32 = Chunk::SIDE as i32;

    /// The chunk that holds a position.
    pub const fn of(pos: Pos) -> Self {
        Self(Pos::new(
            pos.x.div_euclid(Self::SIDE),
            pos.y,
            pos.z.div_euclid(Self::SIDE),
        ))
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
