//! The one way by which the window runs a build, so that probes, breakpoints and history see it.

use bevy::{
    ecs::system::{SystemParam, SystemState},
    prelude::*,
};

use super::{Desk, Tab, watches::LastHit};
use crate::{
    analysis::{Debugger, Drive, Halt, Input},
    sandbox::{
        Notice, Pace, View,
        console::Language,
        editing::{History, Version, edit_waits},
        worker::Outbox,
    },
    sim::{Simulation, Stage},
    world::Build,
};

/// The version of the edits at which the rewind history starts.
#[derive(Resource, Default)]
pub(in crate::sandbox) struct Baseline(Version);

/// Drives the simulation on its own thread. A breakpoint pauses it.
#[derive(SystemParam)]
pub(in crate::sandbox) struct Driver<'w> {
    pub sim: ResMut<'w, Simulation>,
    pub pace: ResMut<'w, Pace>,
    language: ResMut<'w, Language>,
    edits: Res<'w, History>,
    baseline: ResMut<'w, Baseline>,
    outbox: Res<'w, Outbox>,
}

/// Lends a job the [`Driver`].
pub(in crate::sandbox) fn drive<T>(world: &mut World, work: impl FnOnce(&mut Driver) -> T) -> T {
    work(&mut SystemState::<Driver>::new(world).get_mut(world))
}

impl Driver<'_> {
    /// The debugger and its simulation, for what leaves the tiles as they are.
    pub(super) fn parts(&mut self) -> (&mut Debugger, &mut Simulation) {
        let (debugger, sim) = (self.language.debugger(), self.sim.bypass_change_detection());
        // An edit starts the history afresh, so rewinding never takes work away.
        if std::mem::replace(&mut self.baseline.0, self.edits.version()) != self.edits.version()
            && let Some(budget) = debugger.history().map(|history| history.budget())
        {
            debugger.start_history(sim, budget);
        }
        (debugger, sim)
    }

    /// Pauses at once, and then in the window.
    pub(super) fn pause(&mut self) {
        self.pace.paused = true;
        self.outbox.amend(|pace: &mut Pace| pace.paused = true);
    }

    /// Runs the tick that an edit is waiting for, if one is, so that the build matches its history.
    pub fn land_edits(&mut self) {
        while edit_waits(&self.sim) {
            self.run(1);
        }
    }

    /// The build as it stands, once any tick in progress is finished in sight of the debugger.
    pub fn snapshot(&mut self) -> Build {
        if self.sim.next_stage() != Stage::ALL[0] {
            self.run(1);
        }
        self.sim.snapshot()
    }

    /// The same, with every edit in it.
    pub fn whole_snapshot(&mut self) -> Build {
        self.land_edits();
        self.snapshot()
    }

    fn report_halt(&mut self) {
        self.pause();
        let Some(hit) = self.language.debugger().take_hits().into_iter().next() else {
            return;
        };
        self.outbox
            .event(Notice::Done(format!("Halted: {}", hit.what)));
        self.outbox.send(move |window| {
            let mut desk = window.resource_mut::<Desk>();
            if !desk.open {
                desk.show(Tab::Breakpoints);
            }
            let mut view = window.resource_mut::<View>();
            if !view.cells(0.0).contains(hit.at) {
                view.go_to(hit.at);
            }
            window.insert_resource(LastHit(Some(hit)));
        });
    }
}

impl Drive for Driver<'_> {
    fn simulation(&self) -> &Simulation {
        &self.sim
    }

    fn apply(&mut self, input: Input) -> Option<Halt> {
        self.sim.set_changed();
        let (debugger, sim) = self.parts();
        let halt = debugger.attach(sim).apply(input);
        if halt.is_some() {
            self.report_halt();
        }
        halt
    }
}
