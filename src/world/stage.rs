//! The order of a game tick, declared once.

use bevy_ecs::schedule::SystemSet;

use super::Tick;

/// The system sets of [`GameTick`](crate::sim::GameTick), in order.
#[derive(
    SystemSet,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::VariantArray,
)]
#[strum(serialize_all = "title_case")]
pub enum Stage {
    /// Observers, buttons, plates and lamps whose time has come.
    ScheduledTicks,
    /// Pistons, hoppers, droppers and other blocks that work on their own.
    BlockEntities,
    /// On odd ticks, blocks show the strengths of the last redstone tick.
    BlockResponse,
    /// Queued player actions.
    PlayerInput,
    /// The bridge, then three of Terraria's ticks.
    Wires,
    /// The circuit graph catches up with changed blocks.
    GraphEdits,
    /// On even ticks, capacitors work out their next strength.
    Cache,
    /// On even ticks, capacitors take that strength.
    Commit,
    /// On even ticks, dust and consumers take theirs.
    Consume,
    /// On even ticks, repeaters lock and unlock.
    LockCheck,
}

impl Stage {
    /// Every stage, in order.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Whether the stage is part of a tick.
    #[inline]
    pub fn runs_in(self, tick: Tick) -> bool {
        match self {
            Self::BlockResponse => !tick.is_redstone_tick(),
            Self::Cache | Self::Commit | Self::Consume | Self::LockCheck => tick.is_redstone_tick(),
            _ => true,
        }
    }

    /// The stage that follows this one in a tick, if any does.
    pub(crate) fn next_in(self, tick: Tick) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|&later| later > self && later.runs_in(tick))
    }
}
