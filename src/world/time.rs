//! The game clock, and the choice of engine that runs on it.

use std::{fmt, ops};

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

/// A game tick, 20 to the second. As a resource it is the tick in progress, or the next to run.
#[derive(
    Resource,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
#[serde(transparent)]
pub struct Tick(pub u64);

impl Tick {
    /// Game ticks in a second of game time.
    pub const PER_SECOND: u32 = 20;

    /// Redstone is evaluated on even ticks only.
    pub const fn is_redstone_tick(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

impl ops::Add<u64> for Tick {
    type Output = Self;

    fn add(self, ticks: u64) -> Self {
        Self(self.0.saturating_add(ticks))
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How signals travel. Both engines give the same results.
#[derive(
    Resource, Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString,
)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Engine {
    /// Cached wire groups, and only the redstone nodes that may change.
    #[default]
    Fast,
    /// Floods every wire and evaluates every node, as the rules are written.
    Reference,
}
