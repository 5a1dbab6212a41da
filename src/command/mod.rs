//! The one command language, spoken by scripts, tests, the terminal console and the window.
//!
//! ```
//! use tickloom::{command::Session, progress::Progress, sim::Simulation, world::{Build, Engine}};
//!
//! let mut sim = Simulation::new(Build::default(), Engine::Fast);
//! let mut session = Session::default();
//! let mut run = |line| session.execute(&mut sim, line, &Progress::default());
//! run("place 0 0 0 slime")?;
//! assert_eq!(run("tick 1")?, ["Tick: 1"]);
//! assert_eq!(run("get 0 0 0")?, ["Block: slime"]);
//! # Ok::<(), tickloom::command::Error>(())
//! ```
//!
//! Each file in `verbs` lists the commands of one topic, with their help, beside their code.

mod args;
mod bundle;
mod catalogue;
mod check;
mod context;
mod error;
mod retarget;
mod script;
mod session;
mod verbs;

pub use bundle::{Bundle, Written};
pub use catalogue::{Verb, verbs};
pub use error::Error;
pub(crate) use error::printable;
pub use script::{Case, Failure, Script};
pub use session::Session;

/// The lines of a text, whichever of LF, CRLF and CR ends them.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}
