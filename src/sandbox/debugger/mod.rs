//! The profiler and the debugger in the window.
//!
//! They work on the console's [`Debugger`](crate::analysis::Debugger), so a probe typed there shows here. Each tool is a file
//! with the half that needs no display, and a file in `panel` that draws it. Nothing is traced
//! or profiled until the panel is opened.

mod cascade;
mod checkpoints;
mod findings;
pub(super) mod panel;
mod profile;
mod rewind;
mod tabs;
mod throttle;
mod watches;
mod waves;
mod why;

use bevy::prelude::*;
pub use cascade::Rounds;
use cascade::Stepping;
pub use findings::Findings;
pub(super) use profile::Throughput;
pub use profile::{HeatMap, Ranking};
pub use rewind::Reach;
use tabs::Picked;
pub use tabs::{DebuggerPanel, Tab};
use throttle::Throttle;
pub use watches::{Breakpoints, LastHit};
pub(super) use waves::export_vcd;
pub use waves::{Span, Waves};
pub use why::Causes;

use super::driver::{Driver, drive};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        tabs::plugin,
        rewind::plugin,
        checkpoints::plugin,
        profile::plugin,
    ))
    .add_plugins((why::plugin, cascade::plugin, waves::plugin, watches::plugin))
    .add_plugins(findings::plugin);
}
