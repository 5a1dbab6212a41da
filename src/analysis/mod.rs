//! Tools that show where a build spends its time, and why it does what it does.
//!
//! A [`Debugger`] holds the tools that watch a run: probes, breakpoints, history and the profiler.
//! They see whatever is done through [`Debugger::attach`], and cost nothing while they are off.
//! [`why`], [`CascadeCursor`], [`check`] and [`write_dot`] look at a simulation as it stands,
//! and [`compare`] runs a build under both editions' rules.
//!
//! ```
//! use tickloom::{
//!     analysis::{Breakpoint, Debugger, Drive, History},
//!     formats,
//!     sim::{Action, Simulation},
//!     world::{Engine, Pos, Tick},
//! };
//!
//! let build = formats::from_ron(r#"(version: 1, layers: {0: ["L--O"]})"#)?;
//! let mut sim = Simulation::new(build, Engine::Fast);
//! let mut debugger = Debugger::default();
//! debugger.start_history(&mut sim, History::USUAL_BUDGET);
//! debugger.add_breakpoint(&sim, Breakpoint::Change(Pos::flat(3, 0)));
//!
//! let mut run = debugger.attach(&mut sim);
//! run.act(Action::Use(Pos::flat(0, 0)));
//! assert!(run.run(100).is_some());
//! assert_eq!(sim.now(), Tick(2));
//!
//! debugger.seek(&mut sim, 1);
//! assert_eq!(sim.now(), Tick(1));
//! # Ok::<(), formats::Cause>(())
//! ```

mod breakpoints;
mod cascade;
mod compare;
mod debugger;
mod dot;
mod drive;
mod findings;
mod heat;
mod history;
mod probes;
mod profile;
mod profiler;
mod signal;
mod table;
mod why;

pub use breakpoints::{Breakpoint, Hit};
pub use cascade::CascadeCursor;
pub use compare::{
    Comparison, Difference, Parting, Rule, compare, conversion_notices, differences, trial_inputs,
};
pub use debugger::{Attached, Debugger, Journal};
pub use dot::write_dot;
pub(crate) use drive::length;
pub use drive::{Drive, Halt, Input, Missed, Moment, Step};
pub use findings::{Finding, Flaw, check};
pub use heat::Heat;
pub use history::History;
pub(crate) use history::Point;
pub use probes::{Probe, Reading, write_vcd};
pub use profile::{Counts, GroupRow, Metric, Profile, Row, StageTime};
pub use signal::{Signal, level};
pub use why::{Cause, Happening, why};

use crate::world::{Block, Grid, Pos};

/// A position as the game of its tile writes it: `(X, Y)` or `(X, Y, Z)`.
pub fn place(grid: &Grid, pos: Pos) -> String {
    let cell = grid.get(pos);
    match cell.block {
        Block::Terraria(_) => format!("{pos:#}"),
        Block::Air if !cell.wires.is_empty() => format!("{pos:#}"),
        _ => pos.to_string(),
    }
}
