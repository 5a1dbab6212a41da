//! Which blocks a piston's stroke moves.

use smallvec::SmallVec;

use super::{Board, Kind, Slot, Traits};
use crate::world::{Dir, Grid, Pos, Region, minecraft::Mobility};

/// The most blocks that one piston moves.
const LIMIT: usize = 12;
const STICKY: Traits = Traits::SLIME.union(Traits::HONEY);

/// Why a stroke cannot move its load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocked {
    /// Too many blocks, an immovable one, or the edge of the world.
    ByBlocks,
    /// A Terraria tile, which may get out of the way without the board hearing of it.
    ByTile,
}

/// The blocks that one stroke moves and breaks.
#[derive(Clone, Debug, Default)]
pub struct Load {
    pub moved: SmallVec<(Pos, Slot), LIMIT>,
    pub broken: SmallVec<Pos, 4>,
}

/// A stroke being planned.
pub struct Stroke<'a> {
    pub board: &'a Board,
    /// Where Terraria's tiles are, if they count.
    pub grid: Option<&'a Grid>,
    pub space: Region,
    pub piston: Pos,
    pub toward: Dir,
}

impl Stroke<'_> {
    /// The load of a push.
    pub fn push(&self) -> Result<Load, Blocked> {
        let mut load = Load::default();
        self.shove(self.piston.step(self.toward), &mut load)?;
        self.gather(load)
    }

    /// The load of a sticky piston's pull, once its head is out of the way.
    pub fn pull(&self) -> Result<Load, Blocked> {
        let out = self.toward.opposite();
        let mut load = Load::default();
        self.drag(self.piston.step(out).step(out), Traits::empty(), &mut load)?;
        self.gather(load)
    }

    /// Adds what is ahead of each block of the load, and what sticks to it.
    fn gather(&self, mut load: Load) -> Result<Load, Blocked> {
        let mut next = 0;
        while let Some(&(pos, slot)) = load.moved.get(next) {
            self.shove(pos.step(self.toward), &mut load)?;
            if slot.has(STICKY) {
                for side in Dir::ALL.into_iter().filter(|&side| side != self.toward) {
                    self.drag(pos.step(side), STICKY - slot.traits, &mut load)?;
                }
            }
            next += 1;
        }
        Ok(load)
    }

    /// Clears a cell that something is moving into.
    fn shove(&self, pos: Pos, load: &mut Load) -> Result<(), Blocked> {
        let slot = self.board.get(pos);
        match slot.mobility() {
            _ if pos == self.piston || !self.space.contains(pos) => Err(Blocked::ByBlocks),
            _ if slot.kind == Kind::Empty && self.grid.is_some_and(|grid| grid.is_tile(pos)) => {
                Err(Blocked::ByTile)
            }
            _ if slot.kind == Kind::Empty => Ok(()),
            Mobility::Immovable => Err(Blocked::ByBlocks),
            Mobility::Breaks => {
                load.broken.push(pos);
                Ok(())
            }
            Mobility::Movable | Mobility::PushOnly => load.add(pos, slot),
        }
    }

    /// Takes a block along if it sticks, which one with a repelling trait does not.
    fn drag(&self, pos: Pos, repelled: Traits, load: &mut Load) -> Result<(), Blocked> {
        let slot = self.board.get(pos);
        match self.sticks(pos, slot, repelled) {
            true => load.add(pos, slot),
            false => Ok(()),
        }
    }

    fn sticks(&self, pos: Pos, slot: Slot, repelled: Traits) -> bool {
        slot.mobility() == Mobility::Movable && !slot.has(repelled) && pos != self.piston
    }
}

/// The same loads in Java's order, which decides the order of their updates and their landings.
impl Stroke<'_> {
    pub fn push_in_order(&self) -> Result<Load, Blocked> {
        self.in_order(self.piston.step(self.toward))
    }

    /// The block two cells ahead must be one that can be pulled.
    pub fn pull_in_order(&self) -> Result<Load, Blocked> {
        let out = self.toward.opposite();
        self.in_order(self.piston.step(out).step(out))
    }

    fn in_order(&self, first: Pos) -> Result<Load, Blocked> {
        let mut load = Load::default();
        match self.board.get(first).mobility() {
            Mobility::Movable | Mobility::PushOnly => self.take_line(first, &mut load)?,
            Mobility::Breaks | Mobility::Immovable => self.shove(first, &mut load)?,
        }
        let mut next = 0;
        while next < load.moved.len() {
            self.branch(next, &mut load)?;
            next += 1;
        }
        Ok(load)
    }

    /// Takes a line from each block that sticks to the side of one in the load.
    fn branch(&self, nth: usize, load: &mut Load) -> Result<(), Blocked> {
        let (pos, slot) = load.moved[nth];
        let is_across = |&side: &Dir| side != self.toward && side != self.toward.opposite();
        for side in Dir::ALL
            .into_iter()
            .filter(|_| slot.has(STICKY))
            .filter(is_across)
        {
            let beside = pos.step(side);
            if self.sticks(beside, self.board.get(beside), STICKY - slot.traits)
                && !load.moves(beside)
            {
                self.take_line(beside, load)?;
            }
        }
        Ok(())
    }

    /// Takes a block, with what sticks behind it and what it shoves, rearmost first.
    fn take_line(&self, from: Pos, load: &mut Load) -> Result<(), Blocked> {
        let first = load.moved.len();
        let behind = |&(pos, slot): &(Pos, Slot)| {
            let pos = pos.step(self.toward.opposite());
            let next = self.board.get(pos);
            (slot.has(STICKY) && self.sticks(pos, next, STICKY - slot.traits))
                .then_some((pos, next))
        };
        for block in std::iter::successors(Some((from, self.board.get(from))), behind) {
            if load.moved.len() == LIMIT {
                return Err(Blocked::ByBlocks);
            }
            load.moved.insert(first, block);
        }

        let mut ahead = from;
        loop {
            ahead = ahead.step(self.toward);
            let count = load.moved.len();
            // A line that runs into an earlier one goes in just before the block that it meets.
            if let Some(met) = load.moved.iter().position(|&(pos, _)| pos == ahead) {
                load.moved[met..].rotate_right(count - first);
                return (0..=met + count - first).try_for_each(|nth| self.branch(nth, load));
            }
            self.shove(ahead, load)?;
            if load.moved.len() == count {
                return Ok(());
            }
        }
    }
}

impl Load {
    /// Whether the block at a position is among those moved.
    pub fn moves(&self, pos: Pos) -> bool {
        self.moved.iter().any(|&(moved, _)| moved == pos)
    }

    fn add(&mut self, pos: Pos, slot: Slot) -> Result<(), Blocked> {
        if !self.moves(pos) {
            if self.moved.len() == LIMIT {
                return Err(Blocked::ByBlocks);
            }
            self.moved.push((pos, slot));
        }
        Ok(())
    }
}
