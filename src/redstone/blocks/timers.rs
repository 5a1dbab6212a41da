//! Scheduled ticks: at most one for each node, run oldest first.

use crate::world::{NodeId, Tick};

/// Ticks in the ring, which is more than any block waits.
const SPAN: u64 = u128::BITS as u64;

/// Where a node's scheduled tick is in the ring.
#[derive(Clone, Copy, Debug)]
struct Entry {
    list: u8,
    nth: u32,
}

/// A ring of lists, one for each of the next ticks.
#[derive(Clone, Debug)]
pub struct Timers {
    /// A cancelled tick leaves a gap, so that the others keep their places.
    lists: Box<[Vec<Option<NodeId>>; SPAN as usize]>,
    filled: u128,
    entries: Vec<Option<Entry>>,
}

impl Default for Timers {
    fn default() -> Self {
        Self {
            lists: Box::new([const { Vec::new() }; _]),
            filled: 0,
            entries: Vec::new(),
        }
    }
}

fn list_of(tick: Tick) -> usize {
    (tick.0 % SPAN) as usize
}

impl Timers {
    pub fn is_set(&self, id: NodeId) -> bool {
        matches!(self.entries.get(id.index()), Some(Some(_)))
    }

    /// Schedules a node's tick, in place of any that it has.
    pub fn set(&mut self, id: NodeId, now: Tick, delay: u64) {
        self.cancel(id);
        if self.entries.len() <= id.index() {
            self.entries.resize(id.index() + 1, None);
        }
        let list = list_of(now + delay.min(SPAN - 1));
        self.entries[id.index()] = Some(Entry {
            list: list as u8,
            nth: self.lists[list].len() as u32,
        });
        self.lists[list].push(Some(id));
        self.filled |= 1 << list;
    }

    pub fn cancel(&mut self, id: NodeId) {
        if let Some(entry) = self.entries.get_mut(id.index()).and_then(Option::take) {
            self.lists[usize::from(entry.list)][entry.nth as usize] = None;
        }
    }

    /// The ticks from now until a node's is due, if it has one.
    pub fn due_in(&self, id: NodeId, now: Tick) -> Option<u64> {
        let entry = (*self.entries.get(id.index())?)?;
        Some((u64::from(entry.list) + SPAN - list_of(now) as u64) % SPAN)
    }

    #[inline]
    pub fn is_due(&self, now: Tick) -> bool {
        !self.lists[list_of(now)].is_empty()
    }

    /// The ticks from now until anything is due.
    pub fn next_due(&self, now: Tick) -> Option<u64> {
        let ahead = self.filled.rotate_right(list_of(now) as u32);
        (ahead != 0).then(|| ahead.trailing_zeros().into())
    }

    /// Takes the oldest tick that is due, from a cursor that starts at 0. The ticks behind it
    /// still count as scheduled.
    pub fn pop(&mut self, now: Tick, cursor: &mut usize) -> Option<NodeId> {
        let list = &mut self.lists[list_of(now)];
        while let Some(&entry) = list.get(*cursor) {
            *cursor += 1;
            if let Some(id) = entry {
                self.entries[id.index()] = None;
                return Some(id);
            }
        }
        list.clear();
        self.filled &= !(1 << list_of(now));
        None
    }

    /// Every scheduled tick with its delay, in the order that they will run.
    pub fn iter(&self, now: Tick) -> impl Iterator<Item = (NodeId, u8)> {
        (0..SPAN).flat_map(move |delay| {
            let list = self.lists[list_of(Tick(now.0 % SPAN + delay))].iter();
            list.flatten().map(move |&id| (id, delay as u8))
        })
    }
}
