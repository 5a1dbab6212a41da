//! Things that happen without leaving a mark on any cell: a note, a dart, a puff of smoke.

use std::collections::VecDeque;

use bevy_ecs::resource::Resource;
use strum::EnumCount;

use super::{Pos, Tick, minecraft::Unsimulated};

/// What happened.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    EnumCount,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum EventKind {
    /// A gate wanted to fire twice in one cascade.
    Smoke,
    /// A trap, statue, cannon or the like acted.
    Activated,
    /// An announcement box showed its text.
    Announced,
    /// A teleporter sent or received a creature.
    Teleported,
    /// A note block played, or a bell rang.
    Note,
    /// A dropper, a dispenser or a crafter threw out an item.
    Ejected,
    /// A torch burnt out.
    BurntOut,
    /// Primed TNT burst.
    Exploded,
}

/// One happening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// When.
    pub tick: Tick,
    /// Where; for a larger object, its top-left cell.
    pub at: Pos,
    /// What.
    pub kind: EventKind,
}

/// Counts every event and keeps the latest.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct EventLog {
    latest: VecDeque<Event>,
    counts: [u64; EventKind::COUNT],
    unsimulated: Vec<Unsimulated>,
}

impl EventLog {
    /// How many events are kept.
    pub const CAPACITY: usize = 4096;

    /// Adds an event.
    pub fn record(&mut self, tick: Tick, at: Pos, kind: EventKind) {
        if self.latest.len() == Self::CAPACITY {
            self.latest.pop_front();
        }
        self.latest.push_back(Event { tick, at, kind });
        self.counts[kind as usize] += 1;
    }

    /// Takes note that the run has reached something that is not simulated.
    pub(crate) fn report(&mut self, reached: Unsimulated) {
        reached.add_to(&mut self.unsimulated);
    }

    /// The first few places at which the run has reached each thing that is not simulated.
    pub fn unsimulated(&self) -> &[Unsimulated] {
        &self.unsimulated
    }

    /// How many events of a kind there have been.
    pub fn count(&self, kind: EventKind) -> u64 {
        self.counts[kind as usize]
    }

    /// How many events there have been. Pass it to [`Self::since`] later to get the newer ones.
    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The kept events after the first `seen`, oldest first.
    pub fn since(&self, seen: u64) -> impl DoubleEndedIterator<Item = &Event> {
        let newer = self
            .total()
            .saturating_sub(seen)
            .min(self.latest.len() as u64);
        self.latest.range(self.latest.len() - newer as usize..)
    }
}
