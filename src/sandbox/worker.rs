//! The simulation's thread, and the mail between it and the window.
//!
//! The [`Simulation`](crate::sim::Simulation) is a resource of a second ECS world, which runs in
//! short slices on its own thread. The window never waits for it, nor it for the window:
//!
//! - [`Worker::run`] sends a job, and [`WorkerApp::share`] mirrors a resource, to that world.
//! - Its [`Advance`] schedule runs the build, and its [`Report`] schedule looks at the result, at
//!   most once for each frame that the window draws.
//! - [`Outbox`] and [`WorkerApp::publish`] carry what it found back.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, Mutex, MutexGuard, OnceLock, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use bevy::{
    ecs::{
        schedule::{ExecutorKind, ScheduleLabel},
        system::ScheduleSystem,
    },
    prelude::*,
    utils::synccell::SyncCell,
};

use super::{Control, Frame, Notice};
use crate::progress::{Cancelled, Progress};

/// How long the thread waits for a job while the build has time to spare.
const NAP: Duration = Duration::from_millis(4);
/// After a report, the build runs this many times as long as the report took before the next.
const REST_AFTER_REPORT: u32 = 4;
/// How long a closing window waits for the thread, which may be stuck in a job.
const LONGEST_FAREWELL: Duration = Duration::from_secs(10);

type Job = Box<dyn FnOnce(&mut World) + Send>;

/// Runs the build for one slice of time.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Advance;

/// Works out what the window shows.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Report;

/// The order within a [`Report`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Look {
    /// The tiles in sight, which decides the level of detail.
    Tiles,
    /// Everything that is drawn with them or instead of them.
    Rest,
    /// Figures that go along whenever anything else is sent.
    Status,
}

/// The slice that [`Advance`] is running.
#[derive(Resource, Default)]
pub struct Slice {
    /// The time since the last one began.
    pub elapsed: Duration,
    /// Set by a system that has more to do, so that the next slice follows at once.
    pub behind: bool,
}

/// Whether the window has drawn the last report.
#[derive(Resource, Default)]
struct ReportWanted(bool);

/// What to do once the window has gone.
#[derive(Resource)]
struct LastJob(SyncCell<Job>);

/// What the simulation's world holds of a shared resource, if that is known.
#[derive(Resource)]
struct Mirrored<R: Resource>(Option<R>);

pub(super) fn plugin(app: &mut App) {
    let (sender, jobs) = mpsc::channel();
    let outbox = Outbox::default();
    let mut world = World::new();
    world.insert_resource(outbox.clone());
    world.init_resource::<Slice>();
    world.init_resource::<ReportWanted>();
    for mut schedule in [Schedule::new(Advance), Schedule::new(Report)] {
        schedule.set_executor_kind(ExecutorKind::SingleThreaded);
        schedule.configure_sets((Look::Tiles, Look::Rest, Look::Status).chain());
        world.add_schedule(schedule);
    }
    app.insert_resource(WorkerWorld {
        world,
        jobs: SyncCell::new(jobs),
    })
    .insert_resource(Worker {
        jobs: sender,
        tasks: Vec::new(),
        ended: None,
    })
    .insert_resource(outbox)
    .add_systems(Update, deliver.in_set(Frame::Receive))
    .add_systems(Last, ask_for_report);
}

/// The window's handle on the simulation's thread.
#[derive(Resource)]
pub struct Worker {
    jobs: Sender<Job>,
    tasks: Vec<Task>,
    /// Disconnects when the thread has done its last job.
    ended: Option<SyncCell<Receiver<()>>>,
}

/// Long work on the simulation's thread.
pub struct Task {
    /// What it is doing.
    pub title: String,
    /// How far it is, and the way to cancel it.
    pub progress: Progress,
    /// When it was asked for.
    pub since: Instant,
}

impl Worker {
    /// Runs a job between two slices. Jobs run in the order that they are sent.
    pub fn run(&self, job: impl FnOnce(&mut World) + Send + 'static) {
        // The thread ends only after this sender is dropped.
        _ = self.jobs.send(Box::new(job));
    }

    /// Runs a job that may fail, and shows its error in the window.
    pub fn attempt(&self, job: impl FnOnce(&mut World) -> anyhow::Result<()> + Send + 'static) {
        self.run(|world| {
            if let Err(error) = job(world) {
                world.resource::<Outbox>().event(Notice::error(&error));
            }
        });
    }

    /// Runs a job that may take long, with a progress bar and a button to cancel it.
    pub fn run_task(
        &mut self,
        title: impl Into<String>,
        job: impl FnOnce(&mut World, &Progress) -> anyhow::Result<()> + Send + 'static,
    ) {
        let progress = Progress::default();
        self.tasks.push(Task {
            title: title.into(),
            progress: progress.clone(),
            since: Instant::now(),
        });
        self.attempt(move |world| match job(world, &progress) {
            Err(_) if progress.advance(0) == Err(Cancelled) => Ok(()),
            result => result,
        });
        self.run(|world| {
            let outbox = world.resource::<Outbox>();
            outbox.send(|window| drop(window.resource_mut::<Self>().tasks.remove(0)));
        });
    }

    /// The long work in progress, if there is any.
    pub fn task(&self) -> Option<&Task> {
        self.tasks.first()
    }

    /// Whether long work that has this title is waiting or in progress.
    pub(super) fn is_busy_with(&self, title: &str) -> bool {
        self.tasks.iter().any(|task| task.title == title)
    }

    /// Cancels the long work that has this title.
    pub(super) fn cancel(&self, title: &str) {
        for task in self.tasks.iter().filter(|task| task.title == title) {
            task.progress.cancel();
        }
    }

    /// Sets the job that runs once the window has gone, in place of any earlier one.
    pub(super) fn run_last(&self, job: impl FnOnce(&mut World) + Send + 'static) {
        self.run(|world| world.insert_resource(LastJob(SyncCell::new(Box::new(job)))));
    }
}

/// The process ends with the window, so the window waits for the thread's last job.
impl Drop for Worker {
    fn drop(&mut self) {
        for task in &self.tasks {
            task.progress.cancel();
        }
        // Hanging up is what tells the thread to end.
        self.jobs = mpsc::channel().0;
        if let Some(ended) = &mut self.ended {
            _ = ended.get().recv_timeout(LONGEST_FAREWELL);
        }
    }
}

/// Carries results to the window, from any thread.
#[derive(Resource, Clone, Default)]
pub struct Outbox {
    mail: Arc<Mutex<Vec<Job>>>,
    waker: Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>,
}

impl Outbox {
    /// Runs a function on the window's world in its next frame.
    pub fn send(&self, job: impl FnOnce(&mut World) + Send + 'static) {
        self.mail().push(Box::new(job));
        if let Some(wake) = self.waker.get() {
            wake();
        }
    }

    /// Sends an event to the window.
    pub fn event(&self, event: impl Event) {
        self.send(|window| _ = window.send_event(event));
    }

    /// Replaces one of the window's resources.
    pub fn insert(&self, resource: impl Resource) {
        self.send(|window| window.insert_resource(resource));
    }

    /// Repeats in the window a change that was made to a [shared](WorkerApp::share) resource.
    /// The window's value is then sent back, even if the user has just made it what it was before.
    pub(super) fn amend<R: Resource>(&self, change: impl FnOnce(&mut R) + Send + 'static) {
        self.send(|window| {
            change(&mut window.resource_mut::<R>());
            window.insert_resource(Mirrored::<R>(None));
        });
    }

    /// Whether the window has something to draw already.
    pub fn has_mail(&self) -> bool {
        !self.mail().is_empty()
    }

    /// Sets the way to rouse an idle window.
    pub(super) fn wake_with(&self, waker: impl Fn() + Send + Sync + 'static) {
        self.waker.get_or_init(|| Box::new(waker));
    }

    fn mail(&self) -> MutexGuard<'_, Vec<Job>> {
        self.mail.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn deliver(window: &mut World) {
    let mail = std::mem::take(&mut *window.resource::<Outbox>().mail());
    for job in mail {
        job(window);
    }
}

pub(super) fn ask_for_report(worker: Res<Worker>) {
    worker.run(|world| world.insert_resource(ReportWanted(true)));
}

/// The simulation's world. It stays a resource of the app until [`start_thread`] takes it, so an
/// app with no window can instead call [`Self::step`], and get the same result every time.
#[derive(Resource)]
pub struct WorkerWorld {
    /// Holds the simulation, and the resources of the systems around it.
    pub world: World,
    jobs: SyncCell<Receiver<Job>>,
}

impl WorkerWorld {
    /// Does the waiting jobs, runs the build as if this much time had passed, and reports.
    pub fn step(&mut self, elapsed: Duration) {
        self.work(Duration::ZERO);
        self.advance(elapsed);
        self.report();
    }

    /// Does what is left to do when the window has gone.
    pub fn close(&mut self) {
        self.work(Duration::ZERO);
        if let Some(LastJob(job)) = self.world.remove_resource() {
            self.guarded(SyncCell::to_inner(job));
        }
    }

    fn serve(&mut self) {
        let mut slice_began = Instant::now();
        let mut rested = slice_began;
        let mut behind = false;
        while self.work(if behind { Duration::ZERO } else { NAP }) {
            let now = Instant::now();
            behind = self.advance(now - std::mem::replace(&mut slice_began, now));
            let began = Instant::now();
            if self.world.resource::<ReportWanted>().0 && began >= rested {
                self.report();
                rested = Instant::now() + began.elapsed() * REST_AFTER_REPORT;
            }
        }
    }

    /// Does the jobs that arrive within some time. Returns whether the window is still there.
    fn work(&mut self, mut timeout: Duration) -> bool {
        loop {
            match self.jobs.get().recv_timeout(std::mem::take(&mut timeout)) {
                Ok(job) => self.guarded(job),
                Err(error) => return error == RecvTimeoutError::Timeout,
            }
        }
    }

    fn advance(&mut self, elapsed: Duration) -> bool {
        self.world.insert_resource(Slice {
            elapsed,
            behind: false,
        });
        self.run_schedule(Advance);
        self.world.resource::<Slice>().behind
    }

    fn report(&mut self) {
        self.run_schedule(Report);
        let sent = self.world.resource::<Outbox>().has_mail();
        self.world.insert_resource(ReportWanted(!sent));
    }

    fn run_schedule(&mut self, label: impl ScheduleLabel) {
        // A schedule that panicked is gone, which stops the fault from repeating.
        self.guarded(|world| _ = world.try_run_schedule(label));
    }

    /// Keeps the thread alive through a fault, so that the user can still save their work.
    fn guarded(&mut self, work: impl FnOnce(&mut World)) {
        if panic::catch_unwind(AssertUnwindSafe(|| work(&mut self.world))).is_err() {
            let outbox = self.world.resource::<Outbox>();
            outbox.event(Notice::Error(
                "Tickloom hit an internal error. Save your work under a new name, then restart it."
                    .to_owned(),
            ));
            outbox.event(Control::SaveAs);
        }
    }
}

/// Moves the simulation's world to a thread of its own.
pub(super) fn start_thread(window: &mut World) -> Result {
    let mut worker = window
        .remove_resource::<WorkerWorld>()
        .ok_or("the thread has already started")?;
    let (running, ended) = mpsc::channel();
    window.resource_mut::<Worker>().ended = Some(SyncCell::new(ended));
    thread::Builder::new()
        .name("simulation".to_owned())
        .spawn(move || {
            worker.serve();
            worker.close();
            // Freeing a huge world is not worth waiting for.
            drop(running);
        })?;
    Ok(())
}

/// Lets a plugin put systems and resources on the simulation's thread.
pub trait WorkerApp {
    /// The simulation's world.
    fn worker_world(&mut self) -> &mut World;

    /// Adds systems to [`Advance`] or [`Report`].
    fn add_worker_systems<M>(
        &mut self,
        schedule: impl ScheduleLabel,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;

    /// Adds a resource to both worlds, and copies the window's changes to the simulation's.
    fn share<R: Resource + Clone + Default + PartialEq>(&mut self) -> &mut Self;

    /// Adds a resource to the window that a [`Report`] system works out. It is sent only when it
    /// differs from the last, so an unchanging build lets the window sleep.
    fn publish<R: Resource + Clone + Default + PartialEq, M>(
        &mut self,
        system: impl IntoSystem<(), R, M>,
    ) -> &mut Self;
}

impl WorkerApp for App {
    fn worker_world(&mut self) -> &mut World {
        &mut self
            .world_mut()
            .resource_mut::<WorkerWorld>()
            .into_inner()
            .world
    }

    fn add_worker_systems<M>(
        &mut self,
        schedule: impl ScheduleLabel,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        self.worker_world()
            .resource_mut::<Schedules>()
            .add_systems(schedule, systems);
        self
    }

    fn share<R: Resource + Clone + Default + PartialEq>(&mut self) -> &mut Self {
        self.worker_world().init_resource::<R>();
        let copy = |now: Res<R>, mut mirrored: ResMut<Mirrored<R>>, worker: Res<Worker>| {
            if mirrored.0.as_ref() != Some(&*now) {
                let now = now.clone();
                mirrored.0 = Some(now.clone());
                worker.run(|world| world.insert_resource(now));
            }
        };
        self.init_resource::<R>()
            .insert_resource(Mirrored(Some(R::default())))
            .add_systems(Last, copy.before(ask_for_report))
    }

    fn publish<R: Resource + Clone + Default + PartialEq, M>(
        &mut self,
        system: impl IntoSystem<(), R, M>,
    ) -> &mut Self {
        let send = |In(now): In<R>, mut sent: Local<R>, outbox: Res<Outbox>| {
            if now != *sent {
                *sent = now.clone();
                outbox.insert(now);
            }
        };
        self.init_resource::<R>()
            .add_worker_systems(Report, system.pipe(send).in_set(Look::Rest))
    }
}
