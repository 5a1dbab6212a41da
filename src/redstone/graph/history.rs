//! The last few strengths of a node, packed into one word.

use crate::world::minecraft::Strength;

/// A count of redstone ticks. A node's strength at a moment is what that tick's cache phase reads.
pub type Moment = u64;

const LEVEL_BITS: u64 = 4;
const NEWEST: u64 = u64::BITS as u64 - LEVEL_BITS;
const EVERY_LEVEL: u64 = 0x1111_1111_1111_1111;

/// A node's strength over time. It costs nothing while the strength stays the same.
#[derive(Clone, Copy, Debug)]
pub struct History {
    /// One strength for each moment up to `since`, with the newest in the top four bits.
    levels: u64,
    since: Moment,
}

impl History {
    /// How many moments are remembered.
    pub const LENGTH: u64 = u64::BITS as u64 / LEVEL_BITS;

    /// A strength that has never changed.
    #[inline]
    pub fn steady(strength: Strength) -> Self {
        Self {
            levels: u64::from(strength.get()) * EVERY_LEVEL,
            since: 0,
        }
    }

    /// The strength now.
    #[inline]
    pub fn latest(self) -> Strength {
        top(self.levels)
    }

    /// The strength at one of the last [`Self::LENGTH`] moments.
    #[inline]
    pub fn at(self, moment: Moment) -> Strength {
        let age = self.since.saturating_sub(moment).min(Self::LENGTH - 1);
        top(self.levels << (age * LEVEL_BITS))
    }

    /// The last moment at which it was set.
    pub fn since(self) -> Moment {
        self.since
    }

    /// The moment of the last change up to a moment, if that is remembered.
    #[inline]
    pub fn last_change(self, by: Moment) -> Option<Moment> {
        let age = self.since.saturating_sub(by).min(Self::LENGTH - 1);
        let changes = self.changes() << (age * LEVEL_BITS);
        (changes != 0).then(|| self.since - age - u64::from(changes.leading_zeros()) / LEVEL_BITS)
    }

    /// How many changes have come after a recent moment.
    pub fn changes_after(self, moment: Moment) -> u64 {
        let age = self.since.saturating_sub(moment).min(Self::LENGTH - 1);
        (self.changes() & !(u64::MAX >> (age * LEVEL_BITS)))
            .count_ones()
            .into()
    }

    /// One bit in each level that differs from the one before it.
    fn changes(self) -> u64 {
        let bits = self.levels ^ self.levels << LEVEL_BITS;
        (bits | bits >> 1 | bits >> 2 | bits >> 3) & EVERY_LEVEL << LEVEL_BITS
    }

    /// Changes the strength from a moment that is no earlier than the last change.
    #[inline]
    pub fn set(&mut self, moment: Moment, strength: Strength) {
        let gap = (moment - self.since).min(Self::LENGTH - 1) * LEVEL_BITS;
        let unchanged = Self::steady(self.latest()).levels & !(u64::MAX >> gap);
        let older = (self.levels >> gap | unchanged) & (u64::MAX >> LEVEL_BITS);
        self.levels = older | u64::from(strength.get()) << NEWEST;
        self.since = moment;
    }
}

fn top(levels: u64) -> Strength {
    Strength::clamped((levels >> NEWEST) as i32)
}

/// A function from one strength to another, as a table in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transfer(u64);

impl Transfer {
    /// The function that always gives 0.
    pub const NOTHING: Self = Self(0);

    /// The function that loses some levels.
    pub fn fading(levels: u8) -> Self {
        const SAME: u64 = 0xfedc_ba98_7654_3210;
        Self(SAME.unbounded_shl(u32::from(levels) * LEVEL_BITS as u32))
    }

    /// Tabulates a function.
    pub fn of(function: impl Fn(Strength) -> Strength) -> Self {
        let entry = |level| u64::from(function(Strength::clamped(level)).get());
        Self((0..16).rfold(0, |table, level| table << LEVEL_BITS | entry(level)))
    }

    /// Looks a strength up.
    #[inline]
    pub fn apply(self, input: Strength) -> Strength {
        Strength::clamped((self.0 >> (u64::from(input.get()) * LEVEL_BITS) & 15) as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_history_recalls_what_a_plain_list_does() {
        let mut dice = fastrand::Rng::with_seed(1);
        let mut history = History::steady(Strength::MIN);
        let mut list = vec![Strength::MIN; History::LENGTH as usize];
        for _ in 0..1000 {
            list.resize(list.len() + dice.usize(..20), history.latest());
            let now = list.len() - 1;
            list[now] = Strength::clamped(dice.i32(0..16));
            history.set(now as Moment, list[now]);
            for (moment, &strength) in list.iter().enumerate().rev().take(16) {
                assert_eq!(history.at(moment as Moment), strength);
            }
        }
    }
}
