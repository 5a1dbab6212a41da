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
