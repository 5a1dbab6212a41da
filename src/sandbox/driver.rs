//! The window as a client of the workbench: requests go to the simulation's thread, and outcomes
//! come back as events.

use bevy::{
    ecs::system::{SystemParam, SystemState},
    prelude::*,
};

use super::{Launch, Notice, Pace, Worker, WorkerApp, worker::Outbox};
use crate::{
    analysis::{Debugger, Halt, History, Input, Step},
    command::Session,
    progress::Progress,
    sim::Simulation,
    workbench::{self, LaterEdits, Outcome, Request, Workbench},
    world::Build,
};

pub(super) fn plugin(app: &mut App) {
    let Launch { engine, seed, .. } = *app.world().resource();
    let mut session = Session::default();
    session.seed = seed;
    let mut sim = Simulation::new(Build::default(), engine);
    keep_history(session.workbench(), &mut sim);
    let world = app.add_event::<Outcome>().worker_world();
    world.insert_resource(sim);
    world.insert_resource(Shell(session));
    world.insert_resource(Rebuilt);
}

/// The console's session. It holds the workbench, so the console and the tools share one timeline.
#[derive(Resource, Deref, DerefMut)]
pub(super) struct Shell(Session);

/// Marked as changed whenever blocks or wires may have changed other than by running.
#[derive(Resource)]
pub(super) struct Rebuilt;

/// Starts the timeline of a build that has just been opened.
pub(super) fn keep_history(workbench: &mut Workbench, sim: &mut Simulation) {
    workbench.set_later_edits(LaterEdits::Kept);
    let request = Request::KeepHistory(Some(History::USUAL_BUDGET));
    // This request is never refused.
    _ = workbench.submit(sim, request, &Progress::default());
}

impl Worker {
    /// Sends a request to the workbench, and shows the error if it is refused.
    pub fn submit(&self, request: impl Into<Request>) {
        let request = request.into();
        self.attempt(|world| Ok(drive(world, |driver| driver.submit(request)).map(drop)?));
    }
}

/// Reaches the workbench on the simulation's thread. A breakpoint pauses the build.
#[derive(SystemParam)]
pub(super) struct Driver<'w> {
    pub sim: ResMut<'w, Simulation>,
    pub pace: ResMut<'w, Pace>,
    shell: ResMut<'w, Shell>,
    rebuilt: ResMut<'w, Rebuilt>,
    outbox: Res<'w, Outbox>,
}

/// Lends a job the [`Driver`].
pub(super) fn drive<T>(world: &mut World, work: impl FnOnce(&mut Driver) -> T) -> T {
    work(&mut SystemState::<Driver>::new(world).get_mut(world))
}

impl Driver<'_> {
    /// The workbench, for reading.
    pub fn workbench(&mut self) -> &Workbench {
        self.shell.workbench()
    }

    /// The debugger and its simulation, for what leaves the tiles as they are.
    pub fn parts(&mut self) -> (&mut Debugger, &mut Simulation) {
        (self.shell.debugger(), self.sim.bypass_change_detection())
    }

    /// Carries out a request that cannot be cancelled.
    pub fn submit(&mut self, request: Request) -> Result<Option<Halt>, workbench::Error> {
        self.submit_with(request, &Progress::default())
    }

    /// Carries out a request, and tells the window what came of it.
    pub fn submit_with(
        &mut self,
        request: Request,
        progress: &Progress,
    ) -> Result<Option<Halt>, workbench::Error> {
        if request.may_rebuild() {
            self.rebuilt.set_changed();
        }
        let outcome = (self.shell.workbench()).submit(&mut self.sim, request, progress)?;
        let halt = outcome.halt;
        if !outcome.hits.is_empty() {
            self.pace.paused = true;
            self.outbox.amend(|pace: &mut Pace| pace.paused = true);
        }
        for warning in &outcome.warnings {
            self.outbox.event(Notice::Warning(warning.to_string()));
        }
        if outcome != Outcome::default() {
            self.outbox.event(outcome);
        }
        Ok(halt)
    }

    /// Runs some game ticks.
    pub fn run(&mut self, ticks: u64) -> Option<Halt> {
        let ticks = Input::Repeat(vec![Step::Tick(1)], ticks);
        self.submit(ticks.into()).ok()?
    }

    /// Runs the tick that an edit is waiting for, if one is, so that the build shows it.
    pub fn land_edits(&mut self) {
        while Workbench::edit_waits(&self.sim) {
            self.run(1);
        }
    }

    /// The build as it stands, once any tick in progress is finished in sight of the debugger.
    pub fn snapshot(&mut self) -> Build {
        if !self.sim.is_between_ticks() {
            self.run(1);
        }
        self.sim.snapshot()
    }

    /// The same, with every edit in it.
    pub fn whole_snapshot(&mut self) -> Build {
        self.land_edits();
        self.snapshot()
    }
}
