//! Which of the debugger's tools is in front, and what that switches on.

use bevy::prelude::*;

use crate::{
    sandbox::{
        Control, Frame, Pointer, WorkerApp, driver::Driver, files::Opened, time::run_ticks,
        worker::Advance,
    },
    world::Pos,
};

pub(super) fn plugin(app: &mut App) {
    app.share::<DebuggerPanel>()
        .add_event::<Picked>()
        .add_systems(Update, obey.in_set(Frame::Act))
        .add_worker_systems(Advance, switch_tools.before(run_ticks));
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
    /// States to return to.
    Checkpoints,
}

/// What the debugger's panel shows.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct DebuggerPanel {
    /// Whether it is open.
    pub open: bool,
    /// The tool in front.
    pub tab: Tab,
    /// A control that came from a button, and waits for a click on a tile.
    pub(super) picking: Option<Control>,
}

impl DebuggerPanel {
    /// Opens the panel at a tool.
    pub fn show(&mut self, tab: Tab) {
        (self.open, self.tab) = (true, tab);
    }

    pub(super) fn shows(&self, tab: Tab) -> bool {
        self.open && self.tab == tab
    }
}

/// A control that is about a tile, with that tile.
#[derive(Event, Clone, Copy)]
pub(super) struct Picked(pub Control, pub Pos);

pub(super) fn obey(
    mut controls: EventReader<Control>,
    mut panel: ResMut<DebuggerPanel>,
    pointer: Res<Pointer>,
    mut picks: EventWriter<Picked>,
) {
    for &control in controls.read() {
        let tab = match control {
            Control::Why => Tab::Why,
            Control::Probe => Tab::Waves,
            Control::Breakpoint => Tab::Breakpoints,
            Control::Debugger | Control::Cancel => {
                panel.open ^= control == Control::Debugger;
                panel.picking = None;
                continue;
            }
            _ => continue,
        };
        panel.show(tab);
        panel.picking = pointer.cell.is_none().then_some(control);
        picks.write_batch(pointer.cell.map(|pos| Picked(control, pos)));
    }
}

/// Follows the panel only when it changes, so that what the console switches on stays on.
fn switch_tools(
    panel: Res<DebuggerPanel>,
    opened: Res<Opened>,
    mut driver: Driver,
    mut applied: Local<Option<Tab>>,
) {
    let wanted = panel.open.then_some(panel.tab);
    let switched = std::mem::replace(&mut *applied, wanted) != wanted;
    // A new world starts with all of them off.
    let due = if opened.is_changed() {
        panel.open
    } else {
        switched
    };
    if !due {
        return;
    }
    let (debugger, sim) = driver.parts();
    // Tracing would distort the profile's times.
    debugger.set_tracing(sim, wanted.is_some_and(|tab| tab != Tab::Profile));
    let profiling = panel.open && (panel.tab == Tab::Profile || debugger.is_profiling());
    if profiling != debugger.is_profiling() {
        debugger.set_profiling(sim, profiling);
    }
}
