//! Tools that look into a running build.

mod drive;
mod signal;

pub use drive::{Drive, Halt, Input, Step};
pub use signal::{Signal, level};
