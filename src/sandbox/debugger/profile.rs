//! The running profile: its totals, its ranked rows and its heat map.

use bevy::prelude::*;
use itertools::Itertools;

use super::{DebuggerPanel, Driver, Tab, Throttle, drive};
use crate::{
    analysis::{Counts, Heat, Metric, Profile, place},
    sandbox::{
        View, Worker, WorkerApp,
        pace::Meter,
        time::run_ticks,
        words::name_of,
        worker::{Advance, Outbox},
    },
    world::{Chunk, Grid, Label, Pos, Region},
};

/// The most rows in the table.
const MOST_ROWS: usize = 200;
/// A square of heat is at least this many pixels wide, so that one hot gate shows from afar.
const SMALLEST_SQUARE: f64 = 7.0;

pub(super) fn plugin(app: &mut App) {
    app.share::<Choice>()
        .init_resource::<Ranking>()
        .init_resource::<HeatMap>()
        .init_resource::<Throughput>()
        .add_worker_systems(Advance, report.after(run_ticks));
}

/// What is ranked, and by what.
#[derive(Resource, Clone, Default, PartialEq)]
pub(super) struct Choice {
    pub list: List,
    pub metric: Metric,
}

#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::VariantArray)]
pub(super) enum List {
    #[default]
    Tiles,
    #[strum(to_string = "Wire groups")]
    Groups,
    Chunks,
    Regions,
}

/// The profile as its table shows it.
#[derive(Resource, Default)]
pub struct Ranking {
    /// The totals, with none of the rows.
    pub totals: Profile,
    /// The busiest first.
    pub rows: Vec<Row>,
}

/// One row of the table.
pub struct Row {
    /// What it is and where, in words.
    pub title: String,
    /// Where to look.
    pub region: Region,
    /// Its work.
    pub counts: Counts,
    /// The tile that keeps a wire group from being lazy, and that tile in words.
    pub eager: Option<(Pos, String)>,
}

/// The squares in sight where work was done, each with its heat from 0 to 1.
#[derive(Resource, Default)]
pub struct HeatMap(pub Vec<(Region, f32)>);

/// What a profile has counted in the last second.
#[derive(Resource, Default)]
pub struct Throughput {
    /// Whether a profile is being shown.
    pub live: bool,
    /// Cascades.
    pub cascades: f64,
    /// Pulses on wire groups.
    pub pulses: f64,
    /// Checks of gates.
    pub checks: f64,
    /// Changes of strength in redstone.
    pub changes: f64,
}

/// Throws away what has been counted.
pub(super) fn restart(worker: &Worker) {
    worker.run(|world| {
        drive(world, |driver| {
            let (debugger, sim) = driver.parts();
            debugger.set_profiling(sim, true);
            driver.sim.set_changed();
        });
    });
}

#[derive(Default)]
struct Latest {
    profile: Option<Profile>,
    throttle: Throttle,
    meters: [Meter; 4],
}

fn report(
    panel: Res<DebuggerPanel>,
    choice: Res<Choice>,
    view: Res<View>,
    outbox: Res<Outbox>,
    mut driver: Driver,
    mut latest: Local<Latest>,
) {
    if !panel.shows(Tab::Profile) {
        if latest.profile.take().is_some() {
            outbox.insert(Throughput::default());
            outbox.insert(HeatMap::default());
        }
        return;
    }
    let asked = latest.profile.is_none() || choice.is_changed();
    let (changed, awaited) = (
        asked || driver.sim.is_changed(),
        asked || driver.pace.paused,
    );
    let (debugger, sim) = driver.parts();
    let fresh = latest.throttle.run(changed, awaited, || {
        let mut profile = debugger.profile(sim).unwrap_or_default();
        profile.rank(choice.metric);
        let rows = rows(&profile, &choice, sim.grid(), sim.labels());
        let mut totals = profile.clone();
        totals.truncate(0);
        outbox.insert(Ranking { totals, rows });
        profile
    });
    let redraw = fresh.is_some() || view.is_changed();
    if let Some(profile) = fresh {
        let counts = [
            profile.cascades,
            profile.group_pulses,
            profile.gate_checks,
            profile.redstone_changes,
        ];
        let [cascades, pulses, checks, changes] =
            std::array::from_fn(|nth| latest.meters[nth].read(counts[nth]));
        outbox.insert(Throughput {
            live: true,
            cascades,
            pulses,
            checks,
            changes,
        });
        latest.profile = Some(profile);
    }
    if let Some(profile) = latest.profile.as_ref().filter(|_| redraw) {
        outbox.insert(heat_map(profile, choice.metric, &view));
    }
}

fn heat_map(profile: &Profile, metric: Metric, view: &View) -> HeatMap {
    let side = ((SMALLEST_SQUARE / view.zoom()).ceil() as u16).next_power_of_two();
    // The margin covers panning until the next map arrives.
    let mut sight = view.cells(200.0);
    sight.min.y = 0;
    let heat = Heat::new(profile, metric, side);
    HeatMap(
        heat.squares()
            .filter(|(square, _)| sight.contains(square.min))
            .collect(),
    )
}

fn rows(profile: &Profile, choice: &Choice, grid: &Grid, labels: &[Label]) -> Vec<Row> {
    let tile = |pos| format!("{} {}", name_of(grid.block(pos)), place(grid, pos));
    let row = |title, region, counts| Row {
        title,
        region,
        counts,
        eager: None,
    };
    let rows: Box<dyn Iterator<Item = Row>> = match choice.list {
        List::Tiles => {
            let tiles = profile.gates.iter().merge_by(&profile.components, |a, b| {
                choice.metric.of(a.counts) >= choice.metric.of(b.counts)
            });
            Box::new(tiles.map(|found| row(tile(found.at), found.at.into(), found.counts)))
        }
        List::Groups => Box::new(profile.groups.iter().map(|group| Row {
            eager: group.eager_tile.map(|pos| (pos, tile(pos))),
            ..row(
                format!("{} {:#}, {} cells", group.colour, group.at, group.cells),
                group.at.into(),
                group.counts,
            )
        })),
        List::Chunks => Box::new(profile.chunks.iter().map(|chunk| {
            let side = Chunk::SIDE as i32;
            row(
                format!("from {:#}", chunk.at),
                Region::sized(chunk.at, Pos::new(side, 1, side)),
                chunk.counts,
            )
        })),
        List::Regions => Box::new(profile.regions.iter().filter_map(|region| {
            let label = labels.iter().find(|label| {
                label.region().min == region.at && Some(&label.text) == region.name.as_ref()
            })?;
            Some(row(label.text.clone(), label.region(), region.counts))
        })),
    };
    rows.take_while(|row| choice.metric.of(row.counts) > 0)
        .take(MOST_ROWS)
        .collect()
}
