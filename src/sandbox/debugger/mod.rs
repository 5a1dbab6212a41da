//! The profiler and the debugger in the window.
//!
//! They work on the console's [`Debugger`](crate::analysis::Debugger), so a probe typed there shows here. Each tool is a file
//! with the half that needs no display, and a file in [`panel`] that draws it. Nothing is traced,
//! profiled or kept for rewinding until the panel is opened.

mod cascade;
mod driver;
mod findings;
pub(super) mod panel;
mod profile;
mod rewind;
mod watches;
mod waves;
mod why;

use std::time::{Duration, Instant};

use bevy::prelude::*;
pub use cascade::{Rounds, Stepping};
pub(super) use driver::{Driver, drive};
pub use findings::Findings;
pub use profile::{HeatMap, Ranking, Throughput};
pub use rewind::Timeline;
pub use watches::{Breakpoints, LastHit};
pub(super) use waves::export_vcd;
pub use waves::{Span, Waves};
pub use why::Causes;

use super::{Control, Frame, Pointer, WorkerApp, files::Opened, words, worker::Advance};
use crate::{
    analysis::History,
    world::{Grid, Pos},
};

pub(super) fn plugin(app: &mut App) {
    app.share::<Desk>()
        .add_event::<Picked>()
        .add_systems(Update, obey.in_set(Frame::Act))
        .add_worker_systems(Advance, switch_tools.before(super::time::run_ticks))
        .add_plugins((
            rewind::plugin,
            profile::plugin,
            why::plugin,
            cascade::plugin,
        ))
        .add_plugins((waves::plugin, watches::plugin, findings::plugin));
}

/// One of the debugger's tools.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Tab {
    /// The causes of a tile's last change.
    #[default]
    #[strum(to_string = "Why?")]
    Why,
    /// A cascade, round by round.
    Cascade,
    /// The probes over time.
    Waves,
    /// What halts the run.
    Breakpoints,
    /// Where the work is done.
    Profile,
    /// Likely mistakes.
    Check,
}

/// What the debugger's panel shows.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct Desk {
    /// Whether it is open.
    pub open: bool,
    /// The tool in front.
    pub tab: Tab,
    /// A control that came from a button, and waits for a click on a tile.
    picking: Option<Control>,
}

impl Desk {
    /// Opens the panel at a tool.
    pub fn show(&mut self, tab: Tab) {
        (self.open, self.tab) = (true, tab);
    }

    fn shows(&self, tab: Tab) -> bool {
        self.open && self.tab == tab
    }
}

/// A control that is about a tile, with that tile.
#[derive(Event, Clone, Copy)]
struct Picked(Control, Pos);

fn obey(
    mut controls: EventReader<Control>,
    mut desk: ResMut<Desk>,
    pointer: Res<Pointer>,
    mut picks: EventWriter<Picked>,
) {
    for &control in controls.read() {
        let tab = match control {
            Control::Why => Tab::Why,
            Control::Probe => Tab::Waves,
            Control::Breakpoint => Tab::Breakpoints,
            Control::Debugger | Control::Cancel => {
                desk.open ^= control == Control::Debugger;
                desk.picking = None;
                continue;
            }
            _ => continue,
        };
        desk.show(tab);
        desk.picking = pointer.cell.is_none().then_some(control);
        picks.write_batch(pointer.cell.map(|pos| Picked(control, pos)));
    }
}

/// Follows the panel only when it changes, so that what the console switches on stays on.
fn switch_tools(
    desk: Res<Desk>,
    opened: Res<Opened>,
    mut driver: Driver,
    mut applied: Local<Option<Tab>>,
) {
    let wanted = desk.open.then_some(desk.tab);
    let switched = std::mem::replace(&mut *applied, wanted) != wanted;
    // A new world starts with all of them off.
    let due = if opened.is_changed() {
        desk.open
    } else {
        switched
    };
    if !due {
        return;
    }
    let (debugger, sim) = driver.parts();
    // Tracing would distort the profile's times.
    debugger.set_tracing(sim, wanted.is_some_and(|tab| tab != Tab::Profile));
    let profiling = desk.open && (desk.tab == Tab::Profile || debugger.is_profiling());
    if profiling != debugger.is_profiling() {
        debugger.set_profiling(sim, profiling);
    }
    if !desk.open {
        debugger.stop_history();
    } else if debugger.history().is_none() {
        debugger.start_history(sim, History::USUAL_BUDGET);
    }
}

/// What a tile is, in a word or two.
fn tile_name(grid: &Grid, pos: Pos) -> String {
    words::name_of(grid.block(pos))
}

/// Keeps a costly report to a small share of the simulation's time.
#[derive(Default)]
struct Throttle {
    stale: bool,
    rested: Option<Instant>,
}

impl Throttle {
    const SHORTEST_REST: Duration = Duration::from_millis(250);
    /// The rest is also this many times as long as the work.
    const REST_TO_WORK: u32 = 10;

    /// Does the work if anything has `changed` since the last time, and either it is rested or the
    /// user is waiting for it.
    fn run<T>(&mut self, changed: bool, awaited: bool, work: impl FnOnce() -> T) -> Option<T> {
        self.stale |= changed;
        let began = Instant::now();
        if !self.stale || !awaited && self.rested.is_some_and(|rested| began < rested) {
            return None;
        }
        let result = work();
        let rest = Self::SHORTEST_REST.max(began.elapsed() * Self::REST_TO_WORK);
        *self = Self {
            stale: false,
            rested: Some(Instant::now() + rest),
        };
        Some(result)
    }
}
