//! Redstone's own copy of the Minecraft blocks, laid out for quick looks at neighbours.
//!
//! Ticks read and write only this. The [`Grid`] and the tile entities catch up afterwards, so a
//! block that moves a hundred times in one fast-forward is stored there once.

use std::hint::select_unpredictable;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Kind, Slot, Traits, java::Shaping};
use crate::world::{
    Dir, Edition, Grid, Pos,
    minecraft::{Block, Gap, Joint, Material, Mobility, Part, fits, parts},
};

/// A brick's sides, as powers of two.
const SHIFT: Pos = Pos::new(2, 2, 2);
const VOLUME: usize = 1 << (SHIFT.x + SHIFT.y + SHIFT.z);
/// The brick that stands for every one that is not stored.
const VOID: u32 = 0;

/// A small box of cells.
#[derive(Clone, Debug)]
struct Brick {
    /// The bricks on its six sides.
    beside: [u32; 6],
    /// One bit for each slot whose block the grid has yet to hear of.
    unsaved: u64,
    slots: [Slot; VOLUME],
}

impl Brick {
    const EMPTY: Self = Self {
        beside: [VOID; _],
        unsaved: 0,
        slots: [Slot::EMPTY; _],
    };
}

/// What follows from a plain block's name, which is too slow to look up each time.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub light_filter: u8,
    pub is_wool: bool,
    /// Whether it is a log or leaves, which keep leaves alive.
    pub is_timber: bool,
    pub is_liquid: bool,
    /// Whether it stands on the block below, which it would break without.
    pub stands: bool,
    /// What an observer of it misses.
    pub unseen: Option<Gap>,
    pub shaping: Shaping,
    java_mobility: Mobility,
}

impl Facts {
    fn of(block: Block) -> Self {
        let name = block.present_name();
        Self {
            light_filter: block.light_filter(),
            is_wool: name.ends_with("_wool"),
            is_timber: fits("*_log *_wood *leaves*", &name),
            is_liquid: fits("*water *lava", &name),
            stands: block.stands(),
            unseen: block.unseen_changes(),
            shaping: Shaping::of(block, &name),
            java_mobility: block.java_mobility(),
        }
    }
}

/// Every Minecraft block, by position.
#[derive(Clone, Debug)]
pub struct Board {
    pub edition: Edition,
    bricks: Vec<Brick>,
    by_place: FxHashMap<u64, u32>,
    unused: Vec<u32>,
    /// The lowest corner of each brick that has unsaved slots.
    unsaved: Vec<Pos>,
    /// The distinct blocks that have no node.
    plain: IndexMap<Block, Facts, FxBuildHasher>,
    /// Whether any of those is leaves that can decay.
    pub has_wild_leaves: bool,
    /// No block has been above this layer.
    top: i32,
    /// Piston heads, ordinary and sticky, by facing.
    heads: [[Slot; 6]; 2],
    /// Whether any of those is liquid, or stands on another.
    pub has_alert_plain: bool,
}

/// The place of the brick that holds a position.
#[inline(always)]
fn place(pos: Pos) -> u64 {
    let bits = |coordinate: i32, shift: i32| u64::from((coordinate >> shift) as u32 & 0x1f_ffff);
    bits(pos.x, SHIFT.x) | bits(pos.z, SHIFT.z) << 21 | bits(pos.y, SHIFT.y) << 42
}

/// A position's offset from the corner of its brick.
#[inline(always)]
fn within(pos: Pos) -> Pos {
    let low = |coordinate: i32, shift: i32| coordinate & ((1 << shift) - 1);
    Pos::new(
        low(pos.x, SHIFT.x),
        low(pos.y, SHIFT.y),
        low(pos.z, SHIFT.z),
    )
}

#[inline(always)]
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

impl Default for Board {
    fn default() -> Self {
        Self::new(&Grid::default(), Edition::default())
    }
}

impl Board {
    /// A board with the grid's blocks that have no node.
    pub fn new(grid: &Grid, edition: Edition) -> Self {
        let mut board = Self {
            edition,
            bricks: vec![Brick::EMPTY],
            by_place: FxHashMap::default(),
            unused: Vec::new(),
            unsaved: Vec::new(),
            plain: IndexMap::default(),
            has_wild_leaves: false,
            top: 0,
            heads: [[Slot::EMPTY; 6]; 2],
            has_alert_plain: false,
        };
        board.heads = [false, true].map(|sticky| {
            Dir::ALL.map(|facing| {
                board.plain_slot(Part::PistonHead(parts::PistonHead { facing, sticky }).into())
            })
        });
        let slots: Vec<_> = (grid.palette())
            .map(|cell| cell.block.minecraft())
            .map(|block| block.filter(|block| block.part.kind() == Kind::Plain))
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

    #[inline(always)]
    fn brick_at(&self, pos: Pos) -> u32 {
        self.by_place.get(&place(pos)).copied().unwrap_or(VOID)
    }

    #[inline]
    pub fn get(&self, pos: Pos) -> Slot {
        self.bricks[self.brick_at(pos) as usize].slots[index(pos)]
    }

    /// The six neighbours of a cell, in the order of [`Dir::ALL`], for the price of one look-up.
    #[inline(always)]
    pub fn around(&self, pos: Pos) -> [Slot; 6] {
        let home = self.brick_at(pos);
        if home == VOID {
            return self.around_void(pos);
        }
        let beside = self.bricks[home as usize].beside;
        let look = |dir: Dir| {
            let to = pos.step(dir);
            let crosses = within(to) != within(pos).step(dir);
            let brick = select_unpredictable(crosses, beside[dir as usize], home);
            self.bricks[brick as usize].slots[index(to)]
        };
        use Dir::*;
        [
            look(Down),
            look(Up),
            look(North),
            look(South),
            look(West),
            look(East),
        ]
    }

    #[cold]
    fn around_void(&self, pos: Pos) -> [Slot; 6] {
        pos.neighbours().map(|pos| self.get(pos))
    }

    /// Stores a slot whose block the grid already has, though perhaps in another state.
    #[inline]
    pub fn set(&mut self, pos: Pos, slot: Slot) {
        let brick = self.own_brick(pos);
        self.bricks[brick].slots[index(pos)] = slot;
    }

    /// Stores a slot that the grid must hear of, and returns the old one.
    #[inline]
    pub fn replace(&mut self, pos: Pos, slot: Slot) -> Slot {
        let brick = self.own_brick(pos);
        let brick = &mut self.bricks[brick];
        if brick.unsaved == 0 {
            self.unsaved.push(pos - within(pos));
        }
        brick.unsaved |= 1 << index(pos);
        std::mem::replace(&mut brick.slots[index(pos)], slot)
    }

    /// The brick that holds a position, which is made if there is none.
    #[inline]
    fn own_brick(&mut self, pos: Pos) -> usize {
        match self.brick_at(pos) {
            VOID => self.add_brick(pos) as usize,
            brick => brick as usize,
        }
    }

    #[cold]
    fn add_brick(&mut self, pos: Pos) -> u32 {
        let brick = self.unused.pop().unwrap_or_else(|| {
            self.bricks.push(Brick::EMPTY);
            self.bricks.len() as u32 - 1
        });
        self.by_place.insert(place(pos), brick);
        self.top = self.top.max(pos.y | ((1 << SHIFT.y) - 1));
        self.bricks[brick as usize].beside = Dir::ALL.map(|dir| {
            let Pos { x, y, z } = dir.offset();
            self.brick_at(pos + Pos::new(x << SHIFT.x, y << SHIFT.y, z << SHIFT.z))
        });
        self.introduce(brick, brick);
        brick
    }

    /// Tells the bricks beside one what now stands in its place.
    fn introduce(&mut self, brick: u32, successor: u32) {
        for (dir, beside) in Dir::ALL.into_iter().zip(self.bricks[brick as usize].beside) {
            self.bricks[beside as usize].beside[dir.opposite() as usize] = successor;
        }
    }

    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// Takes the cells that the grid must hear of, and frees the bricks that they left empty.
    pub fn take_unsaved(&mut self) -> Vec<(Pos, Slot)> {
        let mut cells = Vec::new();
        while let Some(corner) = self.unsaved.pop() {
            let (home, first) = (self.brick_at(corner), cells.len());
            let brick = &mut self.bricks[home as usize];
            while brick.unsaved != 0 {
                let index = brick.unsaved.trailing_zeros() as usize;
                cells.push((corner + offset(index), brick.slots[index]));
                brick.unsaved &= brick.unsaved - 1;
            }
            let written = cells[first..].iter().map(|(_, slot)| slot);
            if written
                .chain(&brick.slots)
                .all(|slot| slot.kind == Kind::Empty)
            {
                self.by_place.remove(&place(corner));
                self.introduce(home, VOID);
                self.unused.push(home);
            }
        }
        cells
    }

    /// The slot of a part with a node.
    #[inline]
    pub fn slot_of(&self, part: Part, index: usize) -> Slot {
        match self.edition {
            Edition::Bedrock => Slot::new(part, index),
            Edition::Java => Slot::java(part, part.java_material(), index),
        }
    }

    /// The slot of a block that has no node.
    pub fn plain_slot(&mut self, block: Block) -> Slot {
        let entry = self.plain.entry(block);
        let index = entry.index();
        let facts = *entry.or_insert_with(|| Facts::of(block));
        let mut slot = match self.edition {
            Edition::Bedrock => {
                self.has_wild_leaves |= facts.is_timber && block.is_wild_leaves();
                Slot::new(block.part, index)
            }
            Edition::Java => {
                let material = Material {
                    mobility: facts.java_mobility,
                    ..block.part.java_material()
                };
                let mut slot = Slot::java(block.part, material, index);
                slot.traits |= facts.shaping.traits();
                slot
            }
        };
        self.has_alert_plain |= facts.is_liquid || facts.stands;
        let has_arms = !matches!(slot.joint(), Joint::None | Joint::Face);
        (slot.traits).set(Traits::ALERT, has_arms || facts.is_liquid || facts.stands);
        slot
    }

    /// The block of a slot from [`Self::plain_slot`].
    pub fn plain_block(&self, slot: Slot) -> Block {
        self.plain.keys()[slot.index as usize]
    }

    pub fn plain(&self, slot: Slot) -> Facts {
        self.plain[slot.index as usize]
    }

    pub fn top(&self) -> i32 {
        self.top
    }

    pub fn head(&self, facing: Dir, sticky: bool) -> Slot {
        self.heads[usize::from(sticky)][facing as usize]
    }
}
