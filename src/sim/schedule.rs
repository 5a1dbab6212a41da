//! The schedule of a game tick: one system set for each [`Stage`], to which a host may add its own.

use std::sync::LazyLock;

use bevy_ecs::{
    prelude::*,
    schedule::{ExecutorKind, ScheduleLabel},
};

use super::{action, bridge};
use crate::{
    redstone, wiring,
    world::{Edition, Stage, Tick},
};

/// The schedule that runs one game tick.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameTick;

/// The first tick in which a host's systems in [`GameTick`] have work.
///
/// While there are such systems, [`Simulation::run`](super::Simulation::run) gives them every tick.
/// Insert this to let it fast-forward until they are due. A load or a rewind removes it.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct IdleUntil(pub Tick);

/// The stage that runs next.
#[derive(Resource)]
pub(super) struct NextStage {
    pub stage: Stage,
    /// Whether the schedule runs only that, or also the rest of the tick.
    pub alone: bool,
}

impl NextStage {
    /// The whole of a tick.
    pub fn first(edition: Edition) -> Self {
        Self {
            stage: Stage::first(edition),
            alone: false,
        }
    }
}

/// Adds the stages to [`GameTick`], which may already hold a host's systems.
pub(super) fn install(ecs: &mut World) {
    let mut schedules = ecs.get_resource_or_init::<Schedules>();
    let schedule = schedules.entry(GameTick);
    schedule.set_executor_kind(ExecutorKind::SingleThreaded);
    for &stage in Stage::ALL {
        schedule.configure_sets(stage.run_if(
            move |tick: Res<Tick>, edition: Res<Edition>, next: Res<NextStage>| {
                stage.runs_in(*tick, *edition) && (!next.alone || next.stage == stage)
            },
        ));
        match stage {
            Stage::BetweenTicks => schedule.add_systems(
                (action::carry_out_players, redstone::system(stage))
                    .chain()
                    .in_set(stage),
            ),
            Stage::Entities => schedule.add_systems(
                (action::carry_out_mobs, redstone::system(stage))
                    .chain()
                    .in_set(stage),
            ),
            Stage::PlayerInput => schedule.add_systems(action::carry_out_queued.in_set(stage)),
            Stage::Wires => schedule.add_systems(
                (bridge::send, wiring::tick, bridge::receive)
                    .chain()
                    .in_set(stage),
            ),
            _ => schedule.add_systems(redstone::system(stage).in_set(stage)),
        };
    }
    for pair in Stage::ALL.windows(2) {
        schedule.configure_sets((pair[0], pair[1]).chain());
    }
}

/// How many ticks can pass before a system that is not ours is due.
pub(super) fn ticks_without_outsiders(ecs: &mut World) -> u64 {
    fn count(ecs: &mut World) -> usize {
        // Once it is initialised, its graph holds only the systems that have been added since.
        if let Some(schedule) = ecs.resource::<Schedules>().get(GameTick)
            && schedule.graph().systems().next().is_none()
        {
            return schedule.systems_len();
        }
        // Until it is initialised, a schedule counts neither new systems nor its sync points.
        ecs.schedule_scope(GameTick, |ecs, schedule| {
            schedule
                .initialize(ecs)
                .expect("the game tick has no cycle");
            schedule.systems_len()
        })
    }
    static OURS: LazyLock<usize> = LazyLock::new(|| {
        let mut ecs = World::new();
        install(&mut ecs);
        count(&mut ecs)
    });
    if count(ecs) == *OURS {
        return u64::MAX;
    }
    let due = ecs.get_resource::<IdleUntil>().copied().unwrap_or_default();
    due.0.0.saturating_sub(ecs.resource::<Tick>().0)
}
