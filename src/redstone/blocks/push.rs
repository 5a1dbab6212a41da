//! Which blocks a piston's stroke moves.

use smallvec::SmallVec;

use super::{Board, Kind, Slot, Traits};
use crate::world::{Dir, Grid, Pos, Region, minecraft::Mobility};

/// The most blocks that one piston moves.
const LIMIT: usize = 12;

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
    pub grid: &'a Grid,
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
        const STICKY: Traits = Traits::SLIME.union(Traits::HONEY);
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
            _ if pos == self.piston || !Region::WORLD.contains(pos) => Err(Blocked::ByBlocks),
            _ if slot.kind == Kind::Empty && self.grid.is_tile(pos) => Err(Blocked::ByTile),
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
        match slot.mobility() == Mobility::Movable && !slot.has(repelled) && pos != self.piston {
            true => load.add(pos, slot),
            false => Ok(()),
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
