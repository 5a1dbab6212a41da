//! Lets long work report how far it is, and be cancelled, from another thread.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

/// A handle shared between some work and whoever watches it.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counters>);

#[derive(Debug, Default)]
struct Counters {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

/// The work was asked to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl Progress {
    /// Starts counting towards a total, in any unit.
    pub fn start(&self, total: u64) {
        self.0.done.store(0, Relaxed);
        self.0.total.store(total, Relaxed);
    }

    /// Counts more work as done, and says whether to go on.
    pub fn advance(&self, amount: u64) -> Result<(), Cancelled> {
        self.0.done.fetch_add(amount, Relaxed);
        if self.0.cancelled.load(Relaxed) {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }

    /// Cuts `total` units of work of unknown cost into slices that each take a moment, so that the
    /// work can be cancelled between them without being slowed.
    pub fn slices(&self, total: u64) -> impl Iterator<Item = Result<u64, Cancelled>> {
        const MOMENT: Duration = Duration::from_millis(25);
        self.start(total);
        let (mut left, mut last, mut started) = (total, 0_u64, Instant::now());
        std::iter::from_fn(move || {
            let size = match last {
                0 => 1,
                _ if started.elapsed() < MOMENT => last.saturating_mul(4),
                _ => last.div_ceil(2),
            };
            let go_on = self.advance(last);
            (last, started) = (size.min(left), Instant::now());
            left -= last;
            (last > 0).then(|| go_on.map(|()| last))
        })
    }

    /// How much is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.0.done.load(Relaxed) as f32 / self.0.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    /// Asks the work to stop.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Withdraws a cancellation, so that the handle can serve more work.
    pub fn resume(&self) {
        self.0.cancelled.store(false, Relaxed);
    }
}
