//! The order of a game tick, declared once.

use bevy_ecs::{
    prelude::*,
    schedule::{ExecutorKind, ScheduleLabel},
};

use super::{action, bridge};
use crate::{redstone, wiring, world::Tick};

/// The schedule that runs one game tick.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameTick;

/// The system sets of [`GameTick`], in order.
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
    pub fn runs_in(self, tick: Tick) -> bool {
        match self {
            Self::BlockResponse => !tick.is_redstone_tick(),
            Self::Cache | Self::Commit | Self::Consume | Self::LockCheck => tick.is_redstone_tick(),
            _ => true,
        }
    }

    /// The stage that follows this one in a tick, if any does.
    pub(super) fn next_in(self, tick: Tick) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|&later| later > self && later.runs_in(tick))
    }
}

/// The one stage that the schedule runs while stepping through a tick; otherwise it runs them all.
#[derive(Resource, Default)]
pub(super) struct OnlyStage(pub Option<Stage>);

pub(super) fn schedule() -> Schedule {
    let mut schedule = Schedule::new(GameTick);
    schedule.set_executor_kind(ExecutorKind::SingleThreaded);
    for &stage in Stage::ALL {
        schedule.configure_sets(stage.run_if(move |tick: Res<Tick>, only: Res<OnlyStage>| {
            stage.runs_in(*tick) && only.0.is_none_or(|only| only == stage)
        }));
    }
    for pair in Stage::ALL.windows(2) {
        schedule.configure_sets((pair[0], pair[1]).chain());
    }
    schedule.add_systems((
        redstone::run_scheduled_ticks.in_set(Stage::ScheduledTicks),
        redstone::tick_block_entities.in_set(Stage::BlockEntities),
        redstone::respond.in_set(Stage::BlockResponse),
        action::carry_out_queued.in_set(Stage::PlayerInput),
        (bridge::send, wiring::tick, bridge::receive)
            .chain()
            .in_set(Stage::Wires),
        redstone::apply_graph_edits.in_set(Stage::GraphEdits),
        redstone::cache.in_set(Stage::Cache),
        redstone::commit.in_set(Stage::Commit),
        redstone::consume.in_set(Stage::Consume),
        redstone::check_locks.in_set(Stage::LockCheck),
    ));
    schedule
}
