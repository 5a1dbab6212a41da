//! Finds the few blocks that care about a change some way off, as sensors do.

use itertools::iproduct;
use rustc_hash::FxHashMap;

use crate::world::{NodeId, Pos};

/// The side of a square of columns, as a power of two.
const SQUARE: i32 = 4;

/// Some nodes, each listed in every square that its range touches.
#[derive(Clone, Debug, Default)]
pub struct Nearby(FxHashMap<(i32, i32), Vec<NodeId>>);

fn squares(pos: Pos, range: u8) -> impl Iterator<Item = (i32, i32)> {
    let along = |at: i32| (at - i32::from(range)) >> SQUARE..=(at + i32::from(range)) >> SQUARE;
    iproduct!(along(pos.x), along(pos.z))
}

impl Nearby {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, id: NodeId, pos: Pos, range: u8) {
        squares(pos, range).for_each(|square| self.0.entry(square).or_default().push(id));
    }

    pub fn remove(&mut self, id: NodeId, pos: Pos, range: u8) {
        for square in squares(pos, range) {
            let listed = self.0.entry(square).or_default();
            listed.retain(|&other| other != id);
            if listed.is_empty() {
                self.0.remove(&square);
            }
        }
    }

    /// The nodes that may have a position within their range.
    pub fn around(&self, pos: Pos) -> &[NodeId] {
        (self.0.get(&(pos.x >> SQUARE, pos.z >> SQUARE))).map_or(&[], Vec::as_slice)
    }
}
