//! Rations costly reports.

use std::time::{Duration, Instant};

/// Keeps a costly report to a small share of the simulation's time.
#[derive(Default)]
pub(super) struct Throttle {
    stale: bool,
    rested: Option<Instant>,
}

impl Throttle {
    const SHORTEST_REST: Duration = Duration::from_millis(250);
    /// The rest is also this many times as long as the work.
    const REST_TO_WORK: u32 = 10;

    /// Does the work if anything has `changed` since the last time, and either it is rested or the
    /// user is waiting for it.
    pub fn run<T>(&mut self, changed: bool, awaited: bool, work: impl FnOnce() -> T) -> Option<T> {
        self.stale |= changed;
        let began = Instant::now();
        if !self.stale || !awaited && self.rested.is_some_and(|rested| began < rested) {
            return None;
        }
        let result = work();
        let rest = Self::SHORTEST_REST.max(began.elapsed() * Self::REST_TO_WORK);
        *self = Self {
            stale: false,
            rested: Some(Instant::now() + rest),
        };
        Some(result)
    }
}
