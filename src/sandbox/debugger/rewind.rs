//! Going back in time, and forward again.

use bevy::prelude::*;

use super::{Desk, Driver, driver::Baseline};
use crate::{
    analysis::Moment,
    sandbox::{Control, Frame, Notice, Pace, Worker, WorkerApp, time::run_ticks, worker::Advance},
};

pub(super) fn plugin(app: &mut App) {
    app.worker_world().init_resource::<Baseline>();
    app.worker_world().init_resource::<Goal>();
    app.publish(read_timeline)
        .add_systems(Update, obey.in_set(Frame::Act))
        .add_worker_systems(Advance, go_to_goal.before(run_ticks));
}

/// The moments that can be gone to. A moment is a tick or a trip.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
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

fn read_timeline(desk: Res<Desk>, mut driver: Driver) -> Timeline {
    // This also lets the history notice an edit before a `rewind` in the console.
    let (debugger, _) = driver.parts();
    let Some(history) = debugger.history().filter(|_| desk.open) else {
        return Timeline::default();
    };
    let (first, last) = debugger.reach().into_inner();
    Timeline {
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
    pace.paused = true;
    worker.run(|world| {
        world.resource_mut::<Pace>().paused = true;
        let now = super::drive(world, |driver| driver.parts().0.now());
        let goal = &mut world.resource_mut::<Goal>().0;
        *goal = Some(choose(goal.unwrap_or(now)));
    });
}

fn obey(
    mut controls: EventReader<Control>,
    mut desk: ResMut<Desk>,
    mut pace: ResMut<Pace>,
    worker: Res<Worker>,
    mut notices: EventWriter<Notice>,
) {
    for control in controls.read() {
        match control {
            Control::Rewind | Control::Replay if !desk.open => {
                desk.open = true;
                notices.write(Notice::Done(
                    "From now on, what happens can be rewound".to_owned(),
                ));
            }
            Control::Rewind => seek(&worker, &mut pace, |now| now.saturating_sub(1)),
            Control::Replay => seek(&worker, &mut pace, |now| now + 1),
            _ => {}
        }
    }
}

fn go_to_goal(mut goal: ResMut<Goal>, mut driver: Driver) {
    let Some(goal) = goal.0.take() else {
        return;
    };
    let (debugger, sim) = driver.parts();
    let (first, last) = debugger.reach().into_inner();
    if goal.clamp(first, last) != debugger.now() {
        debugger.seek(sim, goal);
        driver.sim.set_changed();
    }
}
