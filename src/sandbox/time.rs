//! Running, pausing and stepping the build, at any speed.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{
    Control, Frame, Worker, WorkerApp,
    debugger::{Driver, drive},
    editing::{History, Version, edit_waits},
    worker::{Advance, Look, Outbox, Report, Slice},
};
use crate::{
    analysis::{Drive, Halt, Input, Step},
    sim::{Simulation, Stage},
    world::Tick,
};

/// How long the build runs before the thread looks for jobs again.
const SLICE: Duration = Duration::from_millis(4);
/// How often figures that never stand still, such as the tick, are worth a frame of their own.
const STATUS_INTERVAL: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    app.share::<Pace>()
        .init_resource::<Status>()
        .add_systems(Update, obey.in_set(Frame::Act))
        .add_worker_systems(Advance, run_ticks)
        .add_worker_systems(Report, report_status.in_set(Look::Status));
}

/// How often something is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rate {
    /// This many times a second.
    PerSecond(u32),
    /// As fast as the computer can.
    Unlimited,
}

/// How the game's ticks go by.
#[derive(Resource, Clone, Debug, PartialEq, Eq)]
pub struct Pace {
    /// Whether everything stands still, a machine's clock too.
    pub paused: bool,
    /// The ticks.
    pub speed: Rate,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            paused: false,
            speed: Rate::PerSecond(Tick::PER_SECOND),
        }
    }
}

impl Pace {
    /// The speeds on offer, from slow motion up.
    pub const SPEEDS: [Rate; 10] = {
        use Rate::*;
        [
            PerSecond(1),
            PerSecond(2),
            PerSecond(5),
            PerSecond(10),
            PerSecond(20),
            PerSecond(40),
            PerSecond(100),
            PerSecond(400),
            PerSecond(2000),
            Unlimited,
        ]
    };
}

/// Where the running build has got to.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// The next tick to run.
    pub tick: Tick,
    /// The stage that runs next, while a tick is being stepped through.
    pub stage: Option<Stage>,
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
}

fn obey(mut controls: EventReader<Control>, mut pace: ResMut<Pace>, worker: Res<Worker>) {
    for control in controls.read() {
        let speed = pace.speed;
        let mut speeds = Pace::SPEEDS.into_iter();
        match control {
            Control::Pause => pace.paused ^= true,
            Control::Faster => pace.speed = speeds.find(|&next| next > speed).unwrap_or(speed),
            Control::Slower => pace.speed = speeds.rfind(|&next| next < speed).unwrap_or(speed),
            Control::StepTick => step(&mut pace, &worker, Input::Repeat(vec![Step::Tick(1)], 1)),
            Control::StepStage => step(&mut pace, &worker, Input::Stage),
            _ => {}
        }
    }
}

fn step(pace: &mut Pace, worker: &Worker, step: Input) {
    pace.paused = true;
    worker.run(move |world| {
        // The shared pace follows only at the end of the frame, and no slice may run before then.
        world.resource_mut::<Pace>().paused = true;
        drive(world, |driver| driver.apply(step));
    });
}

pub(super) fn run_ticks(mut driver: Driver, mut slice: ResMut<Slice>, mut pacer: Local<Pacer>) {
    if !driver.pace.paused {
        pacer.run(driver.pace.speed, &mut slice, |ticks| driver.run(ticks));
    }
}

/// Keeps some work to a [`Rate`], within the time of a slice.
#[derive(Default)]
pub(super) struct Pacer {
    owed: f64,
}

impl Pacer {
    /// Does what is due, in batches that double, since one step may take any time. A halt ends it.
    pub fn run(
        &mut self,
        rate: Rate,
        slice: &mut Slice,
        mut work: impl FnMut(u64) -> Option<Halt>,
    ) {
        /// An idle build skips ticks for free, and must not earn a batch that it then cannot do.
        const LARGEST_BATCH: u64 = 1024;
        /// Time lost to a load or a slow tick is not made up beyond this many seconds.
        const LONGEST_DEBT: f64 = 0.1;
        self.owed = match rate {
            Rate::PerSecond(rate) => {
                let rate = f64::from(rate);
                (self.owed + rate * slice.elapsed.as_secs_f64()).min(1.0 + rate * LONGEST_DEBT)
            }
            Rate::Unlimited => f64::MAX,
        };
        let began = Instant::now();
        let mut batch = 1;
        while self.owed >= 1.0 {
            if batch > 1 && began.elapsed() >= SLICE {
                slice.behind = true;
                break;
            }
            let steps = batch.min(self.owed as u64);
            if work(steps).is_some() {
                self.owed = 0.0;
                break;
            }
            self.owed -= steps as f64;
            batch = (batch * 2).min(LARGEST_BATCH);
        }
    }
}

/// Measures how fast a count rises.
#[derive(Default)]
pub(super) struct Meter {
    since: Option<(Instant, u64)>,
    rate: f64,
}

impl Meter {
    /// The rise a second, over the last whole second.
    pub fn read(&mut self, count: u64) -> f64 {
        let (began, start) = *self.since.get_or_insert((Instant::now(), count));
        let seconds = began.elapsed().as_secs_f64();
        if seconds >= 1.0 {
            self.rate = count.saturating_sub(start) as f64 / seconds;
            self.since = Some((Instant::now(), count));
        }
        self.rate
    }
}

fn report_status(
    sim: Res<Simulation>,
    history: Res<History>,
    pace: Res<Pace>,
    slice: Res<Slice>,
    outbox: Res<Outbox>,
    mut meters: Local<[Meter; 2]>,
    mut sent: Local<Option<(Instant, Status)>>,
) {
    let status = Status {
        tick: sim.now(),
        stage: Some(sim.next_stage()).filter(|&stage| stage != Stage::ALL[0]),
        tick_rate: meters[0].read(sim.now().0),
        firing_rate: meters[1].read(sim.gate_firings()),
        flat_out: slice.behind,
        version: history.version(),
        edit_waits: edit_waits(&sim),
        can_undo: history.can_undo(),
        can_redo: history.can_redo(),
    };
    let urgent = pace.paused || history.is_changed() || outbox.has_mail();
    let due = |(when, last): &(Instant, Status)| {
        *last != status && (urgent || when.elapsed() >= STATUS_INTERVAL)
    };
    if sent.as_ref().is_none_or(due) {
        *sent = Some((Instant::now(), status.clone()));
        outbox.insert(status);
    }
}
