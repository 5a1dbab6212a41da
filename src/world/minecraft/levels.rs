//! The small numbers in blocks' states.

use serde::{Deserialize, Serialize};

/// Declares a small number that is always within its range.
macro_rules! bounded {
    ($(#[$doc:meta])* $name:ident, $min:literal..=$max:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "i32", into = "i32")]
        pub struct $name(u8);

        impl $name {
            /// The lowest value.
            pub const MIN: Self = Self($min);
            /// The highest value.
            pub const MAX: Self = Self($max);

            /// The nearest value in range.
            pub fn clamped(value: i32) -> Self {
                Self(value.clamp($min, $max) as u8)
            }

            /// The plain number.
            pub const fn get(self) -> u8 {
                self.0
            }

            /// The next value, starting over after the highest.
            pub fn stepped(self) -> Self {
                if self == Self::MAX { Self::MIN } else { Self(self.0 + 1) }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::MIN
            }
        }

        impl From<$name> for i32 {
            fn from(value: $name) -> Self {
                value.0.into()
            }
        }

        impl TryFrom<i32> for $name {
            type Error = &'static str;

            fn try_from(value: i32) -> Result<Self, Self::Error> {
                ($min..=$max)
                    .contains(&value)
                    .then_some(Self(value as u8))
                    .ok_or(concat!("expected ", $min, " to ", $max))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

bounded!(
    /// Redstone power.
    Strength,
    0..=15
);
bounded!(
    /// A repeater's delay in redstone ticks.
    Delay,
    1..=4
);
bounded!(
    /// A note block's pitch in semitones.
    Pitch,
    0..=24
);

bounded!(
    /// How far a composter, a cauldron or the like is filled, or which step something is at.
    Level,
    0..=8
);
bounded!(
    /// The way that a rail runs, by the game's number.
    Track,
    0..=9
);

impl Strength {
    /// Full power, or none.
    pub const fn full_if(on: bool) -> Self {
        if on { Self::MAX } else { Self::MIN }
    }

    /// Whether there is any power.
    pub const fn is_on(self) -> bool {
        self.0 > 0
    }

    /// What is left after losing some levels.
    pub const fn less(self, levels: u8) -> Self {
        Self(self.0.saturating_sub(levels))
    }
}

/// When a scheduled tick runs within its game tick under Java's rules, from -3 (first) to 3.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "i32", into = "i32")]
pub struct Priority(i8);

impl Priority {
    /// A repeater that faces another diode.
    pub const HIGHEST: Self = Self(-3);
    /// A repeater that goes off.
    pub const HIGHER: Self = Self(-2);
    /// Any other repeater, and a comparator that faces a diode.
    pub const HIGH: Self = Self(-1);
    /// All else.
    pub const NORMAL: Self = Self(0);
    /// How many there are.
    pub const COUNT: usize = 7;

    /// Its place among them, from 0.
    pub const fn rank(self) -> usize {
        (self.0 - Self::HIGHEST.0) as usize
    }

    /// The priority in a place.
    pub fn of_rank(rank: usize) -> Self {
        Self::from(rank as i32 + i32::from(Self::HIGHEST))
    }
}

/// The nearest in range.
impl From<i32> for Priority {
    fn from(number: i32) -> Self {
        Self(number.clamp(-3, 3) as i8)
    }
}

impl From<Priority> for i32 {
    fn from(priority: Priority) -> Self {
        priority.0.into()
    }
}
