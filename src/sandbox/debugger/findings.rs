//! The likely mistakes in the build.

use bevy::prelude::*;

use super::{DebuggerPanel, Tab, Throttle};
use crate::{
    analysis::{self, Finding},
    sandbox::{
        WorkerApp,
        driver::Rebuilt,
        worker::{Advance, Outbox},
    },
    sim::Simulation,
};

pub(super) fn plugin(app: &mut App) {
    // A check can take seconds, and a slow `Report` would hold up the next for longer still.
    app.init_resource::<Findings>()
        .add_worker_systems(Advance, report);
}

/// What the latest check found, unless it is still running.
#[derive(Resource, Debug, Default)]
pub struct Findings(pub Option<Vec<Finding>>);

fn report(
    panel: Res<DebuggerPanel>,
    rebuilt: Res<Rebuilt>,
    sim: Res<Simulation>,
    outbox: Res<Outbox>,
    mut shown: Local<bool>,
    mut throttle: Local<Throttle>,
) {
    let wanted = panel.shows(Tab::Check);
    let switched = std::mem::replace(&mut *shown, wanted) != wanted;
    if wanted {
        throttle.run(switched || rebuilt.is_changed(), switched, || {
            outbox.insert(Findings(Some(analysis::check(&sim))))
        });
    } else if switched {
        outbox.insert(Findings(None));
    }
}
