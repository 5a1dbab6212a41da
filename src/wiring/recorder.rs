//! What cascades did, for the profiler, the debugger and the window. Each record is off by default.

use std::collections::{BTreeMap, VecDeque};

use bevy_ecs::resource::Resource;
use rustc_hash::{FxHashMap, FxHashSet};

use super::reference::Source;
use crate::world::{Pos, Region, Tick};

/// The most firings that the kept cascades hold in all.
const TRACE_BUDGET: usize = 1_000_000;

/// A trip from outside and the gate trips that it caused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cascade {
    /// The game tick in which, or before which, it ran.
    pub tick: Tick,
    /// The cells that sent the first pulse.
    pub source: Region,
    /// The gates' answers to the first pulse, then to each round's firings.
    pub rounds: Vec<Round>,
}

impl Cascade {
    fn weight(&self) -> usize {
        self.rounds
            .iter()
            .map(|round| 4 + round.fired.len() + round.smoked.len())
            .sum::<usize>()
            + 4
    }
}

/// One round of gates, each list sorted by position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Round {
    /// The gates that fired.
    pub fired: Vec<Pos>,
    /// The gates that wanted to fire a second time.
    pub smoked: Vec<Pos>,
}

/// How often everything pulsed. The rest of a profile follows from this and the wires.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Trips from outside, by source.
    pub trips: FxHashMap<Region, u64>,
    /// Firings, by gate.
    pub firings: FxHashMap<Pos, u64>,
    /// How many cascades had each number of rounds in which a gate fired.
    pub rounds: BTreeMap<usize, u64>,
    /// The source of the first cascade with the most rounds.
    pub longest: Option<Region>,
}

impl Tally {
    pub(super) fn count_cascade(&mut self, source: Region, rounds: usize) {
        if self
            .rounds
            .last_key_value()
            .is_none_or(|(&most, _)| rounds > most)
        {
            self.longest = Some(source);
        }
        *self.rounds.entry(rounds).or_default() += 1;
    }
}

/// The records being kept.
#[derive(Resource, Debug, Default)]
pub struct Recorder {
    /// Gate firings since the start, which are always counted.
    pub firings: u64,
    pub tally: Option<Tally>,
    /// The latest cascades, oldest first.
    pub traces: Option<VecDeque<Cascade>>,
    /// The sources that have pulsed since the window last asked.
    pub flashes: Option<FxHashSet<Region>>,
    source: Option<Region>,
    rounds: usize,
    traced_weight: usize,
}

impl Recorder {
    /// Whether anything needs to know of each round as it happens.
    pub fn follows_rounds(&self) -> bool {
        self.traces.is_some() || self.flashes.is_some()
    }

    /// Counts cascades that were not reported round by round.
    pub fn count_replayed(&mut self, source: Region, cascades: u64, firings: u64) {
        self.firings += firings;
        if let Some(tally) = self.tally.as_mut().filter(|_| cascades > 0) {
            *tally.trips.entry(source).or_default() += cascades;
        }
    }

    pub fn set_tracing(&mut self, on: bool) {
        if on != self.traces.is_some() {
            (self.traces, self.traced_weight) = (on.then(VecDeque::new), 0);
        }
    }

    pub fn begin(&mut self, tick: Tick, Source { area, is_gate }: Source) {
        (self.source, self.rounds) = (Some(area), 0);
        self.firings += u64::from(is_gate);
        if let Some(tally) = &mut self.tally {
            let count = if is_gate {
                tally.firings.entry(area.min).or_default()
            } else {
                tally.trips.entry(area).or_default()
            };
            *count += 1;
        }
        if let Some(traces) = &mut self.traces {
            traces.push_back(Cascade {
                tick,
                source: area,
                rounds: Vec::new(),
            });
        }
        if let Some(flashes) = &mut self.flashes {
            flashes.insert(area);
        }
    }

    pub fn round(&mut self, fired: impl ExactSizeIterator<Item = Pos> + Clone, smoked: &[Pos]) {
        self.firings += fired.len() as u64;
        self.rounds += usize::from(fired.len() > 0);
        if let Some(tally) = &mut self.tally {
            fired
                .clone()
                .for_each(|gate| *tally.firings.entry(gate).or_default() += 1);
        }
        if let Some(flashes) = &mut self.flashes {
            flashes.extend(fired.clone().map(Region::from));
        }
        if let Some(cascade) = self.traces.as_mut().and_then(VecDeque::back_mut)
            && fired.len() + smoked.len() > 0
        {
            let mut fired: Vec<_> = fired.collect();
            fired.sort_unstable();
            cascade.rounds.push(Round {
                fired,
                smoked: smoked.to_vec(),
            });
        }
    }

    pub fn end(&mut self) {
        if let (Some(tally), Some(source)) = (&mut self.tally, self.source) {
            tally.count_cascade(source, self.rounds);
        }
        if let Some(traces) = &mut self.traces {
            self.traced_weight += traces.back().map_or(0, Cascade::weight);
            while self.traced_weight > TRACE_BUDGET && traces.len() > 1 {
                self.traced_weight -= traces.pop_front().as_ref().map_or(0, Cascade::weight);
            }
        }
    }
}
