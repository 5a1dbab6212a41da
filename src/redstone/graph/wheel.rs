//! Which nodes to evaluate in each of the next few redstone ticks.

use super::{History, Moment, NodeId};

const MOMENTS: u8 = History::LENGTH as u8;
/// A power of two, so that masking an index makes its bounds check needless.
const LISTS: usize = 8 * MOMENTS as usize;

/// Why a node is on a list. Each kind of work has its own, so that its loop has no branch to guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// The cache phase of a node whose rule is a table.
    Lookup,
    /// The cache phase of any other.
    Cache,
    Consume,
    Lock,
    /// Nothing: where the padding of a [`Gate`](super::Gate)'s wakes goes.
    Discard,
}

/// An order to evaluate a node some ticks after a change.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
pub struct Wake {
    node: NodeId,
    /// The list that it goes on at moment 0.
    list: u8,
}

impl Wake {
    pub const NONE: Self = Self::new(NodeId::new(u32::MAX as usize), Job::Discard, 0);

    pub const fn new(node: NodeId, job: Job, lag: u64) -> Self {
        Self {
            node,
            list: job as u8 * MOMENTS + lag as u8,
        }
    }

    pub fn node(self) -> NodeId {
        self.node
    }

    fn list_at(self, moment: Moment) -> usize {
        let turned = self.list.wrapping_add(moment as u8) % MOMENTS;
        usize::from(self.list / MOMENTS * MOMENTS + turned) % LISTS
    }
}

/// A ring of lists. A needless evaluation changes nothing, so that nothing is ever taken off early
/// and a node may be on a list twice.
#[derive(Clone, Debug)]
pub struct Wheel(Box<[Vec<NodeId>; LISTS]>);

impl Default for Wheel {
    fn default() -> Self {
        Self(Box::new([const { Vec::new() }; _]))
    }
}

impl Wheel {
    /// Books a wake for a change at a moment.
    #[inline(always)]
    pub fn book(&mut self, wake: Wake, moment: Moment) {
        self.0[wake.list_at(moment)].push(wake.node);
    }

    /// Every node that has a job, with how many redstone ticks after a moment that is.
    pub fn booked(&self, now: Moment) -> impl Iterator<Item = (u64, NodeId)> {
        let lists = (0..).zip(&self.0[..Job::Discard as usize * usize::from(MOMENTS)]);
        lists.flat_map(move |(list, nodes): (u64, _)| {
            let lag = list.wrapping_sub(now) % History::LENGTH;
            nodes.iter().map(move |&node| (lag, node))
        })
    }

    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }

    /// The nodes that have a job at a moment.
    #[inline(always)]
    pub fn list(&mut self, job: Job, moment: Moment) -> &mut Vec<NodeId> {
        &mut self.0[Wake::new(NodeId::new(0), job, 0).list_at(moment)]
    }
}
