//! Scheduled ticks, by time, then priority, then the order in which they were asked for.

use rustc_hash::FxHashMap;

use crate::world::{NodeId, Pos, Tick, minecraft::Priority};

/// Ticks in the ring, which is more than any block waits.
const SPAN: usize = 256;
/// The most that run in one game tick. The rest wait for the next.
const MOST_IN_A_TICK: usize = 65_536;

/// A cell, and the name of the block that asked there.
pub type Place = (Pos, &'static str);

/// One scheduled tick, packed: the node of a torch or a diode, which never move, or else a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry(u32);

/// Whom an [`Entry`] is for.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    Gate(NodeId),
    Place(Place),
}

impl Entry {
    const IS_PLACE: u32 = 1 << 31;

    #[inline]
    pub fn of_gate(id: NodeId) -> Self {
        Self(id.index() as u32)
    }

    #[inline]
    pub fn gate(self) -> Option<NodeId> {
        (self.0 & Self::IS_PLACE == 0).then(|| NodeId::new(self.0 as usize))
    }

    fn index(self) -> usize {
        (self.0 & !Self::IS_PLACE) as usize
    }
}

/// What a place is waiting for. One whose tick is due can ask for another.
#[derive(Clone, Copy, Debug, Default)]
struct Waiting {
    later: Option<Entry>,
    is_due: bool,
}

#[derive(Clone, Debug, Default)]
struct Lists {
    /// One bit for each priority that has entries.
    filled: u8,
    by_rank: [Vec<Entry>; Priority::COUNT],
}

#[derive(Clone, Debug, Default)]
pub struct Schedule {
    ring: Vec<Lists>,
    /// The first tick whose entries have not been taken. A delay of 1 ends in it.
    next: Tick,
    places: Vec<Place>,
    unused: Vec<Entry>,
    waiting: FxHashMap<Place, Waiting>,
    /// The places whose tick is due and has not begun.
    due_places: usize,
    /// The entries outside the box in which time passes, with their delays.
    frozen: Vec<(Entry, u8, Priority)>,
    /// No entry is for this tick or a later one.
    end: Tick,
}

impl Schedule {
    pub fn starting_at(next: Tick) -> Self {
        Self {
            ring: vec![Lists::default(); SPAN],
            next,
            ..Self::default()
        }
    }

    #[inline]
    pub fn add(&mut self, entry: Entry, delay: u8, priority: Priority) {
        let due = self.next.0 + u64::from(delay.saturating_sub(1));
        let lists = &mut self.ring[due as usize % SPAN];
        lists.filled |= 1 << priority.rank();
        lists.by_rank[priority.rank()].push(entry);
        self.end.0 = self.end.0.max(due + 1);
    }

    pub fn freeze(&mut self, entry: Entry, delay: u8, priority: Priority) {
        self.frozen.push((entry, delay, priority));
    }

    /// A new entry for a place, unless it has one that is not yet due.
    pub fn entry_for(&mut self, place: Place) -> Option<Entry> {
        let waiting = self.waiting.entry(place).or_default();
        if waiting.later.is_some() {
            return None;
        }
        let entry = self.unused.pop().unwrap_or_else(|| {
            self.places.push(place);
            Entry((self.places.len() - 1) as u32 | Entry::IS_PLACE)
        });
        self.places[entry.index()] = place;
        waiting.later = Some(entry);
        Some(entry)
    }

    /// Whether a place has a tick that is not yet due.
    pub fn has(&self, place: Place) -> bool {
        self.waiting
            .get(&place)
            .is_some_and(|it| it.later.is_some())
    }

    pub fn is_due(&self, place: Place) -> bool {
        self.waiting.get(&place).is_some_and(|it| it.is_due)
    }

    #[inline]
    pub fn has_due_places(&self) -> bool {
        self.due_places > 0
    }

    pub fn target(&self, entry: Entry) -> Target {
        entry
            .gate()
            .map_or_else(|| Target::Place(self.places[entry.index()]), Target::Gate)
    }

    /// Leaves the tick of a gate that is broken with its cell.
    pub fn orphan(&mut self, gate: NodeId, place: Place) {
        let new = self.entry_for(place);
        self.swap(Entry::of_gate(gate), new);
    }

    /// Gives such a tick to a gate that takes the cell, and says whether there was one.
    pub fn adopt(&mut self, place: Place, gate: NodeId) -> bool {
        let old = self.waiting.get_mut(&place).and_then(|it| it.later.take());
        if let Some(old) = old {
            self.swap(old, Some(Entry::of_gate(gate)));
            self.unused.push(old);
            self.forget_if_idle(place);
        }
        old.is_some()
    }

    fn swap(&mut self, old: Entry, new: Option<Entry>) {
        let lists = self.ring.iter_mut().filter(|lists| lists.filled != 0);
        for list in lists.flat_map(|lists| &mut lists.by_rank) {
            if let Some(nth) = list.iter().position(|&entry| entry == old) {
                list.splice(nth..=nth, new);
                return;
            }
        }
        self.frozen
            .retain_mut(|(entry, ..)| *entry != old || new.map(|new| *entry = new).is_some());
    }

    fn forget_if_idle(&mut self, place: Place) {
        if self
            .waiting
            .get(&place)
            .is_some_and(|it| it.later.is_none() && !it.is_due)
        {
            self.waiting.remove(&place);
        }
    }

    /// Moves the clock to a tick, and says whether any entry is now due.
    #[inline]
    pub fn begin(&mut self, now: Tick) -> bool {
        self.next = now + 1;
        let lists = &self.ring[now.0 as usize % SPAN];
        if lists.filled == 0 {
            return false;
        }
        if lists.by_rank.iter().map(Vec::len).sum::<usize>() > MOST_IN_A_TICK {
            self.put_off_excess(now);
        }
        if !self.waiting.is_empty() {
            self.mark_due(now);
        }
        true
    }

    #[cold]
    fn put_off_excess(&mut self, now: Tick) {
        let mut room = MOST_IN_A_TICK;
        for rank in 0..Priority::COUNT {
            let list = &mut self.ring[now.0 as usize % SPAN].by_rank[rank];
            let excess = list.split_off(room.min(list.len()));
            room -= list.len();
            let later = &mut self.ring[self.next.0 as usize % SPAN];
            later.filled |= u8::from(!excess.is_empty()) << rank;
            later.by_rank[rank].splice(..0, excess);
        }
        self.end = self.end.max(self.next + 1);
    }

    fn mark_due(&mut self, now: Tick) {
        let due = self.ring[now.0 as usize % SPAN].by_rank.iter().flatten();
        for entry in due.filter(|entry| entry.gate().is_none()) {
            let waiting = Waiting {
                later: None,
                is_due: true,
            };
            self.waiting.insert(self.places[entry.index()], waiting);
            self.due_places += 1;
        }
    }

    /// The first priority that has entries in a tick.
    #[inline]
    pub fn next_rank(&self, now: Tick) -> Option<usize> {
        let filled = self.ring[now.0 as usize % SPAN].filled;
        (filled != 0).then(|| filled.trailing_zeros() as usize)
    }

    /// One entry of a priority. Past the last, its list is emptied.
    #[inline]
    pub fn due(&mut self, now: Tick, rank: usize, nth: usize) -> Option<Entry> {
        let lists = &mut self.ring[now.0 as usize % SPAN];
        let Some(entry) = lists.by_rank[rank].get_mut(nth) else {
            lists.by_rank[rank].clear();
            lists.filled &= !(1 << rank);
            return None;
        };
        // It must not be found again by a search for its gate.
        Some(std::mem::replace(entry, Entry(u32::MAX)))
    }

    /// The place of an entry that is starting to run, and so is no longer due.
    pub fn start(&mut self, entry: Entry) -> Place {
        let place = self.places[entry.index()];
        if let Some(waiting) = self.waiting.get_mut(&place).filter(|it| it.is_due) {
            waiting.is_due = false;
            self.due_places -= 1;
        }
        self.forget_if_idle(place);
        self.unused.push(entry);
        place
    }

    /// The ticks that can pass before any entry is due.
    #[inline]
    pub fn quiet_ticks(&self) -> u64 {
        let mut ticks = self.next.0..self.end.0;
        let first = ticks.find(|&tick| self.ring[tick as usize % SPAN].filled != 0);
        first.map_or(u64::MAX, |tick| tick - self.next.0)
    }

    /// Lets quiet ticks pass.
    #[inline]
    pub fn skip_to(&mut self, next: Tick) {
        self.next = next;
    }

    /// Every entry with the ticks that pass before it runs, in the order that they will run.
    pub fn iter(&self) -> impl Iterator<Item = (Entry, u8, Priority)> {
        let live = (self.next.0..self.end.0).flat_map(move |tick| {
            let lists = self.ring[tick as usize % SPAN].by_rank.iter().enumerate();
            lists.flat_map(move |(rank, list)| {
                list.iter()
                    .map(move |&entry| (entry, (tick - self.next.0) as u8, Priority::of_rank(rank)))
            })
        });
        live.chain(
            self.frozen
                .iter()
                .map(|&(entry, delay, priority)| (entry, delay.saturating_sub(1), priority)),
        )
    }
}
