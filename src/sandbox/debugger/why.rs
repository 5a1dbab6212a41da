//! The chain of causes behind a tile's last change.

use bevy::prelude::*;

use super::{DebuggerPanel, Driver, Picked, Tab, Throttle};
use crate::{
    analysis::{self, Cause},
    sandbox::{
        Control, Frame, Worker, WorkerApp,
        files::Opened,
        worker::{Look, Outbox, Report},
    },
    world::Pos,
};

pub(super) fn plugin(app: &mut App) {
    app.worker_world().init_resource::<Subject>();
    app.init_resource::<Causes>()
        .add_systems(Update, ask.in_set(Frame::Act).after(super::tabs::obey))
        .add_worker_systems(Report, report.in_set(Look::Rest));
}

#[derive(Resource, Default)]
struct Subject(Option<Pos>);

/// The answer to "Why?".
#[derive(Resource, Debug, Default)]
pub struct Causes {
    /// The tile that was asked about.
    pub subject: Option<Pos>,
    /// Its last change and then each cause, back to the input, with each in words.
    pub chain: Vec<(Cause, String)>,
}

fn ask(mut picks: EventReader<Picked>, worker: Res<Worker>) {
    for &Picked(_, pos) in picks.read().filter(|picked| picked.0 == Control::Why) {
        worker.run(move |world| world.insert_resource(Subject(Some(pos))));
    }
}

fn report(
    panel: Res<DebuggerPanel>,
    opened: Res<Opened>,
    mut subject: ResMut<Subject>,
    outbox: Res<Outbox>,
    mut driver: Driver,
    mut throttle: Local<Throttle>,
) {
    if opened.is_changed() {
        subject.0 = None;
    }
    let asked = subject.is_changed() || panel.is_changed();
    if !panel.shows(Tab::Why) {
        return;
    }
    let (changed, awaited) = (
        asked || driver.sim.is_changed(),
        asked || driver.pace.paused,
    );
    let (_, sim) = driver.parts();
    throttle.run(changed, awaited, || {
        let chain = subject
            .0
            .map(|pos| analysis::why(sim, pos))
            .unwrap_or_default();
        let chain = chain
            .into_iter()
            .map(|cause| (cause, cause.describe(sim.grid())))
            .collect();
        outbox.insert(Causes {
            subject: subject.0,
            chain,
        });
    });
}
