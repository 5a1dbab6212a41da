//! Which nodes to evaluate in each phase of the next few redstone ticks.

use super::{History, Moment, NodeId};

const MOMENTS: usize = History::LENGTH as usize;

/// A phase of a redstone tick that reads inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Cache,
    Consume,
    Lock,
}

/// The lists of a [`Wheel`] that one node is on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Booked(u64);

/// One list of the [`Wheel`].
#[derive(Clone, Copy, Debug)]
pub struct Turn(usize);

impl Turn {
    pub fn new(phase: Phase, moment: Moment) -> Self {
        Self(phase as usize * MOMENTS + moment as usize % MOMENTS)
    }

    fn bit(self) -> u64 {
        1 << self.0
    }
}

impl Booked {
    /// Notes that the node has had its turn.
    pub fn clear(&mut self, turn: Turn) {
        self.0 &= !turn.bit();
    }
}

/// A ring of lists. A needless evaluation changes nothing, so nothing is ever taken off early.
#[derive(Clone, Debug)]
pub struct Wheel {
    lists: Box<[Vec<NodeId>; 3 * MOMENTS]>,
    filled: u64,
}

impl Default for Wheel {
    fn default() -> Self {
        Self {
            lists: Box::new([const { Vec::new() }; 3 * MOMENTS]),
            filled: 0,
        }
    }
}

impl Wheel {
    pub fn is_empty(&self) -> bool {
        self.filled == 0
    }

    /// Puts a node on a list, unless it is there already.
    pub fn book(&mut self, turn: Turn, node: NodeId, booked: &mut Booked) {
        if booked.0 & turn.bit() == 0 {
            booked.0 |= turn.bit();
            self.filled |= turn.bit();
            self.lists[turn.0].push(node);
        }
    }

    /// Takes a list out, if anything is on it. Hand it back with [`Self::recycle`].
    pub fn take(&mut self, turn: Turn) -> Option<Vec<NodeId>> {
        (self.filled & turn.bit() != 0).then(|| {
            self.filled &= !turn.bit();
            std::mem::take(&mut self.lists[turn.0])
        })
    }

    /// Keeps a finished list's allocation.
    pub fn recycle(&mut self, turn: Turn, mut list: Vec<NodeId>) {
        list.clear();
        self.lists[turn.0] = list;
    }
}
