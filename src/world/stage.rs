//! The order of a game tick, declared once.

use bevy_ecs::schedule::SystemSet;

use super::{Edition, Tick};

/// The system sets of [`GameTick`](crate::sim::GameTick), in order. Each edition runs some of them.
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
    /// Under Java's rules, queued player actions. The clock still shows the last tick.
    BetweenTicks,
    /// Observers, buttons, plates and lamps whose time has come, and Java's torches and diodes.
    ScheduledTicks,
    /// Under Java's rules, pistons start to move and note blocks sound.
    BlockEvents,
    /// Under Java's rules, things fall, plates are stepped on and targets are hit.
    Entities,
    /// Pistons, hoppers, droppers and other blocks that work on their own.
    BlockEntities,
    /// Under Bedrock's rules, as are all the rest but [`Self::Wires`]: on odd ticks, blocks show the strengths of the last redstone tick.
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
    pub fn runs_in(self, tick: Tick, edition: Edition) -> bool {
        let is_bedrock = edition == Edition::Bedrock;
        match self {
            Self::ScheduledTicks | Self::BlockEntities | Self::Wires => true,
            Self::BetweenTicks | Self::BlockEvents | Self::Entities => !is_bedrock,
            Self::PlayerInput | Self::GraphEdits => is_bedrock,
            Self::BlockResponse => is_bedrock && !tick.is_redstone_tick(),
            Self::Cache | Self::Commit | Self::Consume | Self::LockCheck => {
                is_bedrock && tick.is_redstone_tick()
            }
        }
    }

    /// The stage with which a tick starts.
    pub fn first(edition: Edition) -> Self {
        match edition {
            Edition::Bedrock => Self::ScheduledTicks,
            Edition::Java => Self::BetweenTicks,
        }
    }

    /// The stage that follows this one in a tick, if any does.
    pub(crate) fn next_in(self, tick: Tick, edition: Edition) -> Option<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|&later| later > self && later.runs_in(tick, edition))
    }
}
