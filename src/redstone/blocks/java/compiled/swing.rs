//! What becomes of a gate in a ripple: where it ends, and bounds on when and how often it changes.
//! They hold for any order of the ticks within each game tick.

use super::{Span, logic::Stem};
use crate::{
    redstone::blocks::java::{
        Java,
        gates::{DELAY, Inputs, Rule},
    },
    world::minecraft::Strength,
};

/// The changes of a level. With none, the rest means nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Swing {
    /// There are at most this many.
    pub changes: u32,
    /// None comes before the first or after the last, in game ticks from now.
    pub first: u32,
    pub last: u32,
    pub after: Strength,
}

/// The power at a port, from one source or from all.
#[derive(Clone, Copy)]
struct Arrival {
    before: Strength,
    swing: Swing,
}

impl Arrival {
    const NONE: Self = Self {
        before: Strength::MIN,
        swing: Swing {
            changes: 0,
            first: u32::MAX,
            last: 0,
            after: Strength::MIN,
        },
    };

    /// The stronger of two, for a reader that tells strengths apart.
    #[inline(always)]
    fn stronger(self, other: Self) -> Self {
        let (a, b) = (self.swing, other.swing);
        Self {
            before: self.before.max(other.before),
            swing: Swing {
                changes: a.changes + b.changes,
                first: a.first.min(b.first),
                last: a.last.max(b.last),
                after: a.after.max(b.after),
            },
        }
    }

    /// The span of time outside which it is certainly on.
    #[inline(always)]
    fn open(self) -> (u32, u32) {
        let Swing {
            first, last, after, ..
        } = self.swing;
        (
            if self.before.is_on() { first } else { 0 },
            if after.is_on() { last } else { u32::MAX },
        )
    }

    /// How many of its start and its end are off.
    #[inline(always)]
    fn dark_ends(self) -> u32 {
        u32::from(!self.before.is_on()) + u32::from(!self.swing.after.is_on())
    }

    /// The most times that it goes off again, within a span of time.
    #[inline(always)]
    fn relapses(self, (from, to): (u32, u32)) -> u32 {
        let lulls = (self.swing.changes + self.dark_ends()) / 2;
        lulls.saturating_sub(1) * u32::from((self.swing.last >= from) & (self.swing.first <= to))
    }

    /// Either of two, for a reader that tells only on from off. That is off only while both are.
    #[inline(always)]
    fn either(self, other: Self) -> Self {
        let (a, b, mut both) = (self.open(), other.open(), self.stronger(other));
        let open @ (from, to) = (a.0.max(b.0), a.1.min(b.1));
        let lulls = 1 + self.relapses(open) + other.relapses(open);
        both.swing.changes = if from > to {
            0
        } else {
            2 * lulls - both.dark_ends()
        };
        (both.swing.first, both.swing.last) = match both.swing.changes {
            0 => (u32::MAX, 0),
            _ => (both.swing.first.max(from), both.swing.last.min(to)),
        };
        both
    }
}

impl Java {
    /// The power at a port, given the swing of each stem.
    #[inline(always)]
    fn arrival(
        &self,
        swings: &[Swing],
        feeds: Span,
        join: impl Fn(Arrival, Arrival) -> Arrival,
    ) -> Arrival {
        let mut all = Arrival::NONE;
        for (tap, way) in &self.compiled.logic.feeds[feeds.range()] {
            let (before, swing) = (
                self.levels[tap.source.index()].less(tap.loss),
                swings[way.stem as usize],
            );
            let slack = u32::from(way.slack) * u32::from(swing.changes > 1);
            let moving = Swing {
                first: swing.first + way.lag,
                last: swing.last + way.lag + slack,
                after: swing.after.less(tap.loss),
                ..swing
            };
            let steady = Swing {
                after: before,
                ..Arrival::NONE.swing
            };
            let swing = std::hint::select_unpredictable(swing.changes > 0, moving, steady);
            all = join(all, Arrival { before, swing });
        }
        all
    }

    /// The swing of a stem, given those of its sources and the time until its tick, if it has one.
    #[inline(always)]
    pub(super) fn swing(&self, swings: &[Swing], stem: &Stem, tick: Option<u32>) -> Swing {
        let (level, delay) = (self.levels[stem.node.index()], u32::from(stem.delay));
        let (input, [before, after]) = if stem.rule.is_binary() {
            let main = self.arrival(swings, stem.main, Arrival::either);
            let output =
                |input: Strength| Strength::full_if(input.is_on() != (stem.rule == Rule::Torch));
            (main.swing, [main.before, main.swing.after].map(output))
        } else {
            let [main, side] =
                [stem.main, stem.side].map(|feeds| self.arrival(swings, feeds, Arrival::stronger));
            let reading = self.wirings[stem.node.index()].reading;
            let output = |(main, side)| {
                stem.rule.output(
                    level,
                    Inputs {
                        main: reading.apply(main),
                        side,
                    },
                )
            };
            (
                main.stronger(side).swing,
                [
                    (main.before, side.before),
                    (main.swing.after, side.swing.after),
                ]
                .map(output),
            )
        };

        let Swing {
            mut changes,
            mut first,
            mut last,
            ..
        } = input;
        (first, last) = (first.saturating_add(delay), last + delay);
        if let Some(tick) = tick {
            (first, last) = if changes == 0 {
                (tick, tick)
            } else {
                (first.min(tick), last.max(tick))
            };
            // It may first catch up with its input, or stretch a pulse that has gone.
            changes += match before == level {
                true => 2 * u32::from(stem.rule == Rule::Repeater && !level.is_on()),
                false => 1,
            };
        }
        if (stem.rule == Rule::Repeater) & (changes > 1) {
            last += delay;
        }
        changes = changes.min(last.saturating_sub(first) / u32::from(DELAY) + 1);
        if stem.rule.is_binary() && stem.rule != Rule::Other {
            changes -= (changes ^ u32::from(after != level)) & 1;
        }
        Swing {
            changes,
            first,
            last,
            after,
        }
    }
}
