//! Rates: setting one, keeping to it and measuring it.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::worker::Slice;
use crate::{analysis::Halt, world::Tick};

/// How long the build runs before the thread looks for jobs again.
const SLICE: Duration = Duration::from_millis(4);

/// How often something is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rate {
    /// This many times a second.
    PerSecond(u32),
    /// As fast as the computer can.
    Unlimited,
}

/// How the game's ticks go by.
#[derive(Resource, Clone, Debug, PartialEq, Eq)]
pub struct Pace {
    /// Whether everything stands still, a machine's clock too.
    pub paused: bool,
    /// The ticks.
    pub speed: Rate,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            paused: false,
            speed: Rate::PerSecond(Tick::PER_SECOND),
        }
    }
}

impl Pace {
    /// The speeds on offer, from slow motion up.
    pub const SPEEDS: [Rate; 10] = {
        use Rate::*;
        [
            PerSecond(1),
            PerSecond(2),
            PerSecond(5),
            PerSecond(10),
            PerSecond(20),
            PerSecond(40),
            PerSecond(100),
            PerSecond(400),
            PerSecond(2000),
            Unlimited,
        ]
    };
}

/// Keeps some work to a [`Rate`], within the time of a slice.
#[derive(Default)]
pub(super) struct Pacer {
    owed: f64,
}

impl Pacer {
    /// Does what is due, in batches that double, since one step may take any time. A halt ends it.
    pub fn run(
        &mut self,
        rate: Rate,
        slice: &mut Slice,
        mut work: impl FnMut(u64) -> Option<Halt>,
    ) {
        /// An idle build skips ticks for free, and must not earn a batch that it then cannot do.
        const LARGEST_BATCH: u64 = 1024;
        /// Time lost to a load or a slow tick is not made up beyond this many seconds.
        const LONGEST_DEBT: f64 = 0.1;
        self.owed = match rate {
            Rate::PerSecond(rate) => {
                let rate = f64::from(rate);
                (self.owed + rate * slice.elapsed.as_secs_f64()).min(1.0 + rate * LONGEST_DEBT)
            }
            Rate::Unlimited => f64::MAX,
        };
        let began = Instant::now();
        let mut batch = 1;
        while self.owed >= 1.0 {
            if batch > 1 && began.elapsed() >= SLICE {
                slice.behind = true;
                break;
            }
            let steps = batch.min(self.owed as u64);
            if work(steps).is_some() {
                self.owed = 0.0;
                break;
            }
            self.owed -= steps as f64;
            batch = (batch * 2).min(LARGEST_BATCH);
        }
    }
}

/// Measures how fast a count rises.
#[derive(Default)]
pub(super) struct Meter {
    since: Option<(Instant, u64)>,
    rate: f64,
}

impl Meter {
    /// The rise a second, over the last whole second.
    pub fn read(&mut self, count: u64) -> f64 {
        let (began, start) = *self.since.get_or_insert((Instant::now(), count));
        let seconds = began.elapsed().as_secs_f64();
        if seconds >= 1.0 {
            self.rate = count.saturating_sub(start) as f64 / seconds;
            self.since = Some((Instant::now(), count));
        }
        self.rate
    }
}
