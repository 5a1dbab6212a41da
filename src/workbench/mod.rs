//! The one way to change a running build. Scripts, the consoles and the window are its clients.
//!
//! A [`Request`] goes into [`Workbench::submit`], and an [`Outcome`] comes out. Ticks, clicks and
//! edits all land on one timeline, so undo, redo, rewind, Reset and checkpoints are each a move to
//! another point on it, and none of them can leave a build half changed.
//!
//! ```
//! use tickloom::{
//!     analysis::{History, Input, Step},
//!     progress::Progress,
//!     sim::Simulation,
//!     workbench::{Request, Workbench, editing::{Brush, Edit}},
//!     world::{Block, Build, Engine, Pos, Tick},
//! };
//!
//! let mut sim = Simulation::new(Build::default(), Engine::Fast);
//! let mut workbench = Workbench::default();
//! let at = Pos::flat(2, 3);
//! for request in [
//!     Request::KeepHistory(Some(History::USUAL_BUDGET)),
//!     Request::Edit(Edit::Draw(Brush::Block("slime".parse()?), vec![at])),
//!     Input::Repeat(vec![Step::Tick(1)], 100).into(),
//!     Request::Reset,
//! ] {
//!     workbench.submit(&mut sim, request, &Progress::default())?;
//! }
//! assert_eq!((sim.now(), sim.cell(at).block), (Tick(0), "slime".parse::<Block>()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod design;
mod dispatch;
pub mod editing;
mod request;
mod timeline;

pub use dispatch::Workbench;
pub use request::{Error, LaterEdits, Outcome, Request, Running, Warning};
pub use timeline::Version;
