//! Stepping through a cascade that has run, round by round.

use bevy::prelude::*;
use itertools::Itertools;

use super::{DebuggerPanel, Driver, Tab};
use crate::{
    analysis::CascadeCursor,
    art::{self, SpriteId},
    sandbox::{
        Control, Frame, Pace, View, WorkerApp,
        draw::Detail,
        words::name_of,
        worker::{Look, Outbox, Report},
    },
    sim::Simulation,
    world::{Pos, Region},
};

/// How many of the latest cascades are offered.
const MOST_LISTED: usize = 100;

pub(super) fn plugin(app: &mut App) {
    app.share::<Stepping>()
        .init_resource::<Rounds>()
        .add_systems(Update, obey.in_set(Frame::Act))
        .add_worker_systems(Report, report.in_set(Look::Rest));
}

/// The round that is being looked at.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stepping {
    /// Which cascade; 0 is the latest.
    pub age: usize,
    /// Which of its rounds; 0 is the pulse from outside.
    pub round: usize,
}

/// The latest cascades, while the build is paused.
#[derive(Resource, Debug, Default)]
pub struct Rounds {
    /// Each in words, the latest first.
    pub cascades: Vec<String>,
    /// How many gates fire in each round of the chosen one. Round 0 counts its source.
    pub sizes: Vec<usize>,
    /// What sends a pulse in the chosen round.
    pub senders: Vec<Region>,
    /// The gates that smoke in it.
    pub smoked: Vec<Pos>,
    /// The wires in sight that pulse in it.
    pub wires: Vec<(Pos, SpriteId)>,
}

fn obey(
    mut controls: EventReader<Control>,
    mut panel: ResMut<DebuggerPanel>,
    mut pace: ResMut<Pace>,
    mut stepping: ResMut<Stepping>,
    rounds: Res<Rounds>,
) {
    for control in controls.read() {
        let round = match control {
            Control::NextRound => stepping.round + 1,
            Control::PreviousRound => stepping.round.saturating_sub(1),
            _ => continue,
        };
        stepping.round = round.min(rounds.sizes.len().saturating_sub(1));
        pace.paused = true;
        panel.show(Tab::Cascade);
    }
}

fn report(
    panel: Res<DebuggerPanel>,
    mut stepping: ResMut<Stepping>,
    view: Res<View>,
    detail: Option<Res<Detail>>,
    outbox: Res<Outbox>,
    mut driver: Driver,
    mut shown: Local<bool>,
) {
    let wanted = panel.shows(Tab::Cascade) && driver.pace.paused;
    let is_new =
        std::mem::replace(&mut *shown, wanted) != wanted || wanted && driver.sim.is_changed();
    if is_new {
        *stepping = default();
        outbox.amend(|stepping: &mut Stepping| *stepping = default());
    }
    if is_new && !wanted {
        outbox.insert(Rounds::default());
    } else if wanted && (stepping.is_changed() || view.is_changed()) {
        let near = detail.is_none_or(|detail| *detail == Detail::Near);
        outbox.insert(rounds(driver.parts().1, *stepping, near.then_some(&view)));
    }
}

fn rounds(sim: &mut Simulation, stepping: Stepping, view: Option<&View>) -> Rounds {
    let Some(mut cursor) = CascadeCursor::new(sim, stepping.age) else {
        return Rounds::default();
    };
    cursor.go_to(stepping.round);
    let pulsed = view.map_or(Vec::new(), |view| {
        let wires = cursor.wires(sim, view.cells(0.0)).into_iter();
        wires
            .map(|(pos, wires)| (pos, wires - view.hidden))
            .collect()
    });
    let grid = sim.grid();
    let cascades = sim.cascades().rev().take(MOST_LISTED).map(|cascade| {
        let (at, rounds) = (cascade.source.min, cascade.rounds.len());
        let source = if grid.block(at).is_circuit() {
            name_of(grid.block(at))
        } else {
            "wire".to_owned()
        };
        format!(
            "Tick {}: {source} {at:#}, {rounds} round{}",
            cascade.tick,
            if rounds == 1 { "" } else { "s" }
        )
    });
    let fired = cursor.cascade.rounds.iter().map(|round| round.fired.len());
    Rounds {
        cascades: cascades.collect(),
        sizes: [1].into_iter().chain(fired).collect(),
        senders: match cursor.round() {
            0 => vec![cursor.cascade.source],
            _ => cursor.fired().iter().copied().map_into().collect(),
        },
        smoked: cursor.smoked().to_vec(),
        wires: art::bright_wires(grid, pulsed).collect(),
    }
}
