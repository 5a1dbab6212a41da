//! Going back in time, and forward again.

use bevy::prelude::*;

use super::{DebuggerPanel, Driver};
use crate::{
    analysis::Moment,
    sandbox::{
        Control, Frame, Notice, Pace, Worker, WorkerApp,
        time::{pause, run_ticks},
        worker::{Advance, Outbox},
    },
    workbench::Request,
};

pub(super) fn plugin(app: &mut App) {
    app.worker_world().init_resource::<Goal>();
    app.publish(read_reach)
        .add_systems(Update, obey.in_set(Frame::Act))
        .add_worker_systems(Advance, go_to_goal.before(run_ticks));
}

/// The moments that can be gone to. A moment is a tick or a trip.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// The earliest.
    pub first: Moment,
    /// The present.
    pub now: Moment,
    /// The latest.
    pub last: Moment,
    /// The mebibytes that history takes, and may take.
    pub memory: (usize, usize),
}

/// Where to go next. Going takes a while in a huge world, so only the latest request is followed.
#[derive(Resource, Default)]
struct Goal(Option<Moment>);

fn read_reach(panel: Res<DebuggerPanel>, mut driver: Driver) -> Reach {
    let (debugger, _) = driver.parts();
    let Some(history) = debugger.history().filter(|_| panel.open) else {
        return Reach::default();
    };
    let (first, last) = debugger.reach().into_inner();
    Reach {
        first,
        now: debugger.now(),
        last,
        memory: (history.bytes() >> 20, history.budget() >> 20),
    }
}

/// Pauses, and goes to the moment that `choose` makes of the one last asked for.
pub(super) fn seek(
    worker: &Worker,
    pace: &mut Pace,
    choose: impl FnOnce(Moment) -> Moment + Send + 'static,
) {
    pause(pace, worker);
    worker.run(|world| {
        let now = super::drive(world, |driver| driver.parts().0.now());
        let goal = &mut world.resource_mut::<Goal>().0;
        *goal = Some(choose(goal.unwrap_or(now)));
    });
}

fn obey(mut controls: EventReader<Control>, mut pace: ResMut<Pace>, worker: Res<Worker>) {
    for control in controls.read() {
        match control {
            Control::Rewind => seek(&worker, &mut pace, |now| now.saturating_sub(1)),
            Control::Replay => seek(&worker, &mut pace, |now| now + 1),
            _ => {}
        }
    }
}

fn go_to_goal(mut goal: ResMut<Goal>, mut driver: Driver, outbox: Res<Outbox>) {
    let Some(goal) = goal.0.take() else {
        return;
    };
    let (debugger, _) = driver.parts();
    let (first, last) = debugger.reach().into_inner();
    if goal.clamp(first, last) != debugger.now()
        && let Err(error) = driver.submit(Request::Seek(goal))
    {
        outbox.event(Notice::error(&error.into()));
    }
}
