//! Running, pausing and stepping the build, at any speed.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{
    Control, Frame, Pace, Worker, WorkerApp,
    driver::{Driver, Rebuilt, Shell},
    pace::{Meter, Pacer},
    worker::{Advance, Look, Outbox, Report, Slice},
};
use crate::{
    analysis::{Input, Step},
    sim::{Simulation, Stage},
    workbench::{Request, Version, Workbench},
    world::{Edition, Tick},
};

/// How often figures that never stand still, such as the tick, are worth a frame of their own.
const STATUS_INTERVAL: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    app.share::<Pace>()
        .init_resource::<Status>()
        .add_systems(Update, obey.in_set(Frame::Act))
        .add_worker_systems(Advance, run_ticks)
        .add_worker_systems(Report, report_status.in_set(Look::Status));
}

/// Where the running build has got to.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// The next tick to run.
    pub tick: Tick,
    /// The stage that runs next, while a tick is being stepped through.
    pub stage: Option<Stage>,
    /// Whose redstone rules apply.
    pub edition: Edition,
    /// The lowest layer that can hold blocks.
    pub lowest_layer: i32,
    /// Ticks run in the last second.
    pub tick_rate: f64,
    /// Gates fired in the last second.
    pub firing_rate: f64,
    /// Whether the build takes all the time that it can get.
    pub flat_out: bool,
    /// The version of its edits.
    pub version: Version,
    /// Whether one of those waits for the next tick.
    pub edit_waits: bool,
    /// Whether there is an edit to undo.
    pub can_undo: bool,
    /// Whether there is an edit to redo.
    pub can_redo: bool,
    /// The checkpoints, oldest first, each with its tick.
    pub checkpoints: Vec<(String, Tick)>,
}

fn obey(mut controls: EventReader<Control>, mut pace: ResMut<Pace>, worker: Res<Worker>) {
    for control in controls.read() {
        let speed = pace.speed;
        let mut speeds = Pace::SPEEDS.into_iter();
        match control {
            Control::Pause => pace.paused ^= true,
            Control::Faster => pace.speed = speeds.find(|&next| next > speed).unwrap_or(speed),
            Control::Slower => pace.speed = speeds.rfind(|&next| next < speed).unwrap_or(speed),
            Control::StepTick => {
                pause_for(&mut pace, &worker, Input::Repeat(vec![Step::Tick(1)], 1))
            }
            Control::StepStage => pause_for(&mut pace, &worker, Input::Stage),
            Control::Reset => pause_for(&mut pace, &worker, Request::Reset),
            _ => {}
        }
    }
}

/// Pauses the build, and then sends a request.
pub(super) fn pause_for(pace: &mut Pace, worker: &Worker, request: impl Into<Request>) {
    pause(pace, worker);
    worker.submit(request);
}

/// Pauses the build before any job that is sent next.
pub(super) fn pause(pace: &mut Pace, worker: &Worker) {
    pace.paused = true;
    // The shared pace follows only at the end of the frame, and no slice may run before then.
    worker.run(|world| world.resource_mut::<Pace>().paused = true);
}

pub(super) fn run_ticks(mut driver: Driver, mut slice: ResMut<Slice>, mut pacer: Local<Pacer>) {
    if !driver.pace.paused {
        pacer.run(driver.pace.speed, &mut slice, |ticks| driver.run(ticks));
    }
}

fn report_status(
    sim: Res<Simulation>,
    mut shell: ResMut<Shell>,
    rebuilt: Res<Rebuilt>,
    pace: Res<Pace>,
    slice: Res<Slice>,
    outbox: Res<Outbox>,
    mut meters: Local<[Meter; 2]>,
    mut sent: Local<Option<(Instant, Status)>>,
) {
    let workbench = shell.workbench();
    let status = Status {
        tick: sim.now(),
        edition: sim.edition(),
        lowest_layer: sim.space().min.y,
        stage: (!sim.is_between_ticks()).then(|| sim.next_stage()),
        tick_rate: meters[0].read(sim.now().0),
        firing_rate: meters[1].read(sim.gate_firings()),
        flat_out: slice.behind,
        version: workbench.version(),
        edit_waits: Workbench::edit_waits(&sim),
        can_undo: workbench.can_undo(),
        can_redo: workbench.can_redo(),
        checkpoints: Vec::from_iter(
            workbench
                .checkpoints()
                .map(|(name, tick)| (name.to_owned(), tick)),
        ),
    };
    let urgent = pace.paused || rebuilt.is_changed() || outbox.has_mail();
    let due = |(when, last): &(Instant, Status)| {
        *last != status && (urgent || when.elapsed() >= STATUS_INTERVAL)
    };
    if sent.as_ref().is_none_or(due) {
        *sent = Some((Instant::now(), status.clone()));
        outbox.insert(status);
    }
}
