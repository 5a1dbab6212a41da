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

/// One list for each priority. There is one to spare, so that a rank needs no check.
type Lists = [Vec<Entry>; Priority::COUNT.next_power_of_two()];

#[derive(Clone, Debug)]
pub struct Schedule {
    ring: Box<[Lists; SPAN]>,
    /// For each tick, one bit for each priority that has entries.
    filled: [u8; SPAN],
    /// The first tick that has not begun. A delay of 1 ends in it.
    next: Tick,
    /// The list that is being run, and how many of its entries have begun.
    running: Vec<Entry>,
    begun: usize,
    places: Vec<Place>,
    unused: Vec<Entry>,
    waiting: FxHashMap<Place, Waiting>,
    /// The places whose tick is due and has not begun.
    due_places: usize,
    /// The entries outside the box in which time passes, with their delays.
    frozen: Vec<(Entry, u8, Priority)>,
}

fn slot(tick: u64) -> usize {
    tick as usize % SPAN
}

impl Default for Schedule {
    fn default() -> Self {
        Self {
            ring: Box::new([const { [const { Vec::new() }; _] }; _]),
            filled: [0; _],
            next: Tick(0),
            running: Vec::new(),
            begun: 0,
            places: Vec::new(),
            unused: Vec::new(),
            waiting: FxHashMap::default(),
            due_places: 0,
            frozen: Vec::new(),
        }
    }
}

impl Schedule {
    /// Adds an entry whose delay is at least 1.
    #[inline(always)]
    pub fn add(&mut self, entry: Entry, delay: u8, priority: Priority) {
        let (due, rank) = (
            slot(self.next.0 + u64::from(delay) - 1),
            priority.rank() % self.ring[0].len(),
        );
        self.filled[due] |= 1 << rank;
        self.ring[due][rank].push(entry);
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
        let filled = self
            .ring
            .iter_mut()
            .zip(self.filled)
            .filter(|&(_, filled)| filled != 0);
        let lists = filled.flat_map(|(lists, _)| lists).map(|list| (list, 0));
        for (list, begun) in lists.chain([(&mut self.running, self.begun)]) {
            if let Some(nth) = (begun..list.len()).find(|&nth| list[nth] == old) {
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

    /// Moves the clock to a tick, whose entries are then due. It may have been moved there already.
    #[inline]
    pub fn begin(&mut self, now: Tick) {
        if std::mem::replace(&mut self.next, now + 1) > now || self.filled[slot(now.0)] == 0 {
            return;
        }
        if self.ring[slot(now.0)].iter().map(Vec::len).sum::<usize>() > MOST_IN_A_TICK {
            self.put_off_excess(now);
        }
        if !self.waiting.is_empty() {
            self.mark_due(now);
        }
    }

    #[cold]
    fn put_off_excess(&mut self, now: Tick) {
        let mut room = MOST_IN_A_TICK;
        for rank in 0..Priority::COUNT {
            let list = &mut self.ring[slot(now.0)][rank];
            let excess = list.split_off(room.min(list.len()));
            room -= list.len();
            self.filled[slot(self.next.0)] |= u8::from(!excess.is_empty()) << rank;
            self.ring[slot(self.next.0)][rank].splice(..0, excess);
        }
    }

    fn mark_due(&mut self, now: Tick) {
        for entry in self.ring[slot(now.0)]
            .iter()
            .flatten()
            .filter(|entry| entry.gate().is_none())
        {
            self.waiting.insert(
                self.places[entry.index()],
                Waiting {
                    later: None,
                    is_due: true,
                },
            );
            self.due_places += 1;
        }
    }

    /// The next entry that is due.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<Entry> {
        loop {
            if let Some(&entry) = self.running.get(self.begun) {
                return Some(entry);
            }
            let now = slot(self.next.0 - 1);
            let rank = self.filled[now].lowest_one()? as usize;
            self.filled[now] &= self.filled[now] - 1;
            self.running.clear();
            self.begun = 0;
            std::mem::swap(&mut self.running, &mut self.ring[now][rank]);
        }
    }

    /// Takes that entry off the list.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.begun += 1;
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

    /// Lets the ticks pass in which no entry is due, up to `end`, and returns the next.
    #[inline]
    pub fn skip_until(&mut self, end: Tick) -> Tick {
        /// Most waits are this short. Beyond that, testing the whole ring at once is quicker.
        const SOON: u64 = 8;
        let first = |ticks: u64| {
            (self.next.0..self.next.0 + ticks).find(|&tick| self.filled[slot(tick)] != 0)
        };
        let due = first(SOON).or_else(|| (self.filled != [0; SPAN]).then(|| first(SPAN as u64))?);
        self.next = due.map_or(end, Tick).min(end);
        self.next
    }

    /// Every entry with the ticks that pass before it runs, in the order that they will run.
    pub fn iter(&self) -> impl Iterator<Item = (Entry, u8, Priority)> {
        let live = (0..=u8::MAX).flat_map(move |ticks| {
            let lists = self.ring[slot(self.next.0 + u64::from(ticks))]
                .iter()
                .enumerate();
            lists.flat_map(move |(rank, list)| {
                list.iter()
                    .map(move |&entry| (entry, ticks, Priority::of_rank(rank)))
            })
        });
        live.chain(
            self.frozen
                .iter()
                .map(|&(entry, delay, priority)| (entry, delay - 1, priority)),
        )
    }
}
