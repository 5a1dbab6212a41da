//! Going back to an earlier state.

use super::Simulation;
use crate::{
    redstone,
    wiring::{self, Recorder},
    world::{Build, Colour, EventLog, Pos},
};

/// A simulation between two ticks: its build, and the counts that no file keeps.
#[derive(Clone, Debug, PartialEq)]
pub struct Checkpoint {
    /// The build.
    pub build: Build,
    events: EventLog,
    firings: u64,
    monitored: Option<(Pos, Colour, u64)>,
}

impl Simulation {
    /// The state as it stands, unless a tick is in progress.
    pub fn checkpoint(&mut self) -> Option<Checkpoint> {
        self.is_between_ticks().then(|| Checkpoint {
            build: self.snapshot(),
            events: self.events().clone(),
            firings: self.gate_firings(),
            monitored: wiring::monitored(&self.ecs),
        })
    }

    /// Starts again from a checkpoint. The engine, the labels and the recipes stay; profiles and traces end.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        let Checkpoint {
            mut build,
            events,
            firings,
            monitored,
        } = checkpoint.clone();
        build.labels = std::mem::take(self.labels_mut());
        build.redstone.recipes = redstone::recipes(&self.ecs).clone();
        self.load(build);
        self.ecs.insert_resource(events);
        self.ecs.resource_mut::<Recorder>().firings = firings;
        if let Some(monitored) = monitored {
            wiring::resume_monitor(&mut self.ecs, monitored);
        }
    }
}
