//! The one source of chance, so that a run is decided by its seed.

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

/// A seeded generator whose whole state is saved with a build.
#[derive(Resource, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
pub struct Dice(fastrand::Rng);

impl Dice {
    /// A fair choice among `0..sides`. A choice of one draws nothing.
    pub fn roll(&mut self, sides: usize) -> usize {
        if sides <= 1 {
            0
        } else {
            self.0.u64(..sides as u64) as usize
        }
    }

    /// A random number for a tick. It draws nothing, so that asking or not changes no later roll.
    pub fn peek(&self, tick: u64) -> u64 {
        let mix = |seed| fastrand::Rng::with_seed(seed).u64(..);
        mix(mix(self.0.get_seed()) ^ tick)
    }
}

impl Default for Dice {
    fn default() -> Self {
        Self::from(0)
    }
}

impl From<u64> for Dice {
    fn from(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }
}

impl From<Dice> for u64 {
    fn from(dice: Dice) -> Self {
        dice.0.get_seed()
    }
}
