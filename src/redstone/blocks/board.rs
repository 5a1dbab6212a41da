//! Redstone's own copy of the Minecraft blocks, laid out for quick looks at neighbours.
//!
//! Ticks read and write only this. The [`Grid`] and the tile entities catch up afterwards, so a
//! block that moves a hundred times in one fast-forward is stored there once.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Kind, Slot};
use crate::world::{
    Dir, Grid, Pos,
    minecraft::{Block, Part},
};

/// A brick's sides, as powers of two.
const SHIFT: Pos = Pos::new(3, 2, 3);
const VOLUME: usize = 1 << (SHIFT.x + SHIFT.y + SHIFT.z);

#[derive(Clone, Debug)]
struct Brick {
    slots: [Slot; VOLUME],
    /// One bit for each slot whose block the grid has yet to hear of.
    unsaved: [u64; VOLUME / 64],
}

/// Every Minecraft block, by position.
#[derive(Clone, Debug)]
pub struct Board {
    bricks: FxHashMap<u64, Box<Brick>>,
    /// The lowest corner of each brick that has unsaved slots.
    unsaved: Vec<Pos>,
    /// The distinct blocks that have no node.
    plain: IndexSet<Block, FxBuildHasher>,
    /// Piston heads, ordinary and sticky, by facing.
    heads: [[Slot; 6]; 2],
    moving: Block,
}

fn key(pos: Pos) -> u64 {
    let bits = |coordinate: i32, shift: i32| u64::from((coordinate >> shift) as u32 & 0x1f_ffff);
    bits(pos.x, SHIFT.x) | bits(pos.z, SHIFT.z) << 21 | bits(pos.y, SHIFT.y) << 42
}

fn within(pos: Pos) -> Pos {
    let low = |coordinate: i32, shift: i32| coordinate & ((1 << shift) - 1);
    Pos::new(
        low(pos.x, SHIFT.x),
        low(pos.y, SHIFT.y),
        low(pos.z, SHIFT.z),
    )
}

fn index(pos: Pos) -> usize {
    let Pos { x, y, z } = within(pos);
    ((y << SHIFT.x | x) << SHIFT.z | z) as usize
}

fn offset(index: usize) -> Pos {
    let index = index as i32;
    within(Pos::new(
        index >> SHIFT.z,
        index >> (SHIFT.x + SHIFT.z),
        index,
    ))
}

impl Board {
    /// A board with the grid's blocks that have no node.
    pub fn new(grid: &Grid) -> Self {
        let mut board = Self {
            bricks: FxHashMap::default(),
            unsaved: Vec::new(),
            plain: IndexSet::default(),
            heads: [[Slot::EMPTY; 6]; 2],
            moving: Part::Moving.into(),
        };
        board.heads = [false, true].map(|sticky| {
            Dir::ALL.map(|facing| board.plain_slot(Part::PistonHead { facing, sticky }.into()))
        });
        let slots: Vec<_> = (grid.palette())
            .map(|cell| cell.block.minecraft())
            .map(|block| block.filter(|block| Slot::new(block.part, 0).kind == Kind::Plain))
            .map(|block| block.map(|block| board.plain_slot(block)))
            .collect();
        if slots.iter().any(Option::is_some) {
            for (at, chunk) in grid.chunks() {
                for (index, id) in chunk.0.iter().enumerate() {
                    if let Some(slot) = slots[id.index()] {
                        board.set(at.pos(index), slot);
                    }
                }
            }
        }
        board
    }

    #[inline]
    pub fn get(&self, pos: Pos) -> Slot {
        let brick = self.bricks.get(&key(pos));
        brick.map_or(Slot::EMPTY, |brick| brick.slots[index(pos)])
    }

    /// The six neighbours of a cell, in the order of [`Dir::ALL`].
    #[inline]
    pub fn around(&self, pos: Pos) -> [Slot; 6] {
        let mut around = [Slot::EMPTY; 6];
        for dir in Dir::ALL {
            around[dir as usize] = self.get(pos.step(dir));
        }
        around
    }

    /// Stores a slot whose block the grid already has, though perhaps in another state.
    pub fn set(&mut self, pos: Pos, slot: Slot) {
        brick_mut(&mut self.bricks, pos).slots[index(pos)] = slot;
    }

    /// Stores a slot that the grid must hear of, and returns the old one.
    pub fn replace(&mut self, pos: Pos, slot: Slot) -> Slot {
        let brick = brick_mut(&mut self.bricks, pos);
        if brick.unsaved == [0; _] {
            self.unsaved.push(pos - within(pos));
        }
        brick.unsaved[index(pos) / 64] |= 1 << (index(pos) % 64);
        std::mem::replace(&mut brick.slots[index(pos)], slot)
    }

    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// Takes the cells that the grid must hear of, and frees the bricks that they left empty.
    pub fn take_unsaved(&mut self) -> Vec<(Pos, Slot)> {
        let mut cells = Vec::new();
        for corner in self.unsaved.drain(..) {
            let brick = brick_mut(&mut self.bricks, corner);
            for (word, mut bits) in std::mem::take(&mut brick.unsaved).into_iter().enumerate() {
                while bits != 0 {
                    let index = word * 64 + bits.trailing_zeros() as usize;
                    cells.push((corner + offset(index), brick.slots[index]));
                    bits &= bits - 1;
                }
            }
            if brick.slots.iter().all(|slot| slot.kind == Kind::Empty) {
                self.bricks.remove(&key(corner));
            }
        }
        cells
    }

    /// The slot of a block that has no node.
    pub fn plain_slot(&mut self, block: Block) -> Slot {
        Slot::new(block.part, self.plain.insert_full(block).0)
    }

    /// The block of a slot from [`Self::plain_slot`].
    pub fn plain_block(&self, slot: Slot) -> Block {
        self.plain[slot.index as usize]
    }

    pub fn moving_block(&self) -> Block {
        self.moving
    }

    pub fn head(&self, facing: Dir, sticky: bool) -> Slot {
        self.heads[usize::from(sticky)][facing as usize]
    }
}

fn brick_mut(bricks: &mut FxHashMap<u64, Box<Brick>>, pos: Pos) -> &mut Brick {
    bricks.entry(key(pos)).or_insert_with(|| {
        Box::new(Brick {
            slots: [Slot::EMPTY; VOLUME],
            unsaved: [0; _],
        })
    })
}
