//! The random order in which block entities act within a tick.

use crate::world::{Dice, Pos, Tick};

/// The side of a district, as a power of two.
const DISTRICT: u32 = 5;

/// One tick's order. A block's place in it does not depend on which others are awake, so that
/// leaving out those with nothing to do changes no outcome.
///
/// Districts go in random order, and blocks in random order within each, which keeps the work of a
/// large world together in memory. Their borders move with each tick, so that any few blocks near
/// enough to matter to each other can come in any order, and of any two either is first as often.
#[derive(Clone, Copy, Debug)]
pub struct Turns {
    salt: u64,
}

impl Turns {
    pub fn new(dice: &Dice, tick: Tick) -> Self {
        Self {
            salt: dice.peek(tick.0),
        }
    }

    /// The place of the block at a position; lower goes first.
    pub fn of(self, pos: Pos) -> (u64, Pos) {
        let district = |coordinate: i32, shift: u32| {
            (coordinate + i32::from((self.salt >> shift) as u8)) >> DISTRICT
        };
        let district = Pos::new(district(pos.x, 0), district(pos.y, 8), district(pos.z, 16));
        (self.hash(district) << 32 | self.hash(pos) >> 32, pos)
    }

    fn hash(self, pos: Pos) -> u64 {
        let packed = (pos.x as u64) << 42 ^ u64::from(pos.z as u32) << 10 ^ pos.y as u64;
        let seed = packed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ self.salt;
        fastrand::Rng::with_seed(seed).u64(..)
    }
}
