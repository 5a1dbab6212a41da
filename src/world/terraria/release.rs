//! The releases of the game whose wiring differs.

use serde::{Deserialize, Serialize};

/// The release whose rules a build follows. Pixel boxes have a rule of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Release {
    /// 1.4.4.9, and the releases before it.
    #[default]
    V1_4_4,
    /// 1.4.5, in which chests and extractinators take pulses and cannons are slower.
    V1_4_5,
}

/// The kinds of cannon that share one cooldown across the whole world, from 1.4.5 on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names are the game's")]
pub enum Gun {
    Cannon,
    BunnyCannon,
    SnowballLauncher,
}

impl Gun {
    /// The Terraria ticks for which no gun of this kind fires after one has.
    pub fn shared_cooldown(self) -> u16 {
        match self {
            Self::Cannon => 120,
            Self::BunnyCannon => 480,
            Self::SnowballLauncher => 15,
        }
    }

    /// The Terraria ticks for which the gun that fired waits.
    pub(super) fn own_cooldown(self) -> u16 {
        match self {
            Self::Cannon => 480,
            Self::BunnyCannon => 3600,
            Self::SnowballLauncher => 60,
        }
    }
}
