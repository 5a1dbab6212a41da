//! Machine files: the facts that turn a build into a computer that can be loaded, clocked and read.
//!
//! Engines know only tiles. Where a build's clock, memories, screens and keys are is data, kept in
//! a [`Machine`]. Its methods that change anything take a [`Drive`](crate::analysis::Drive), which
//! a plain `&mut Simulation` is.

mod buses;
mod control;
mod description;
mod fit;
pub mod hex;
mod layout;
mod memory;
mod program;
mod screen;

use std::path::PathBuf;

pub use buses::Buses;
pub use control::{Outcome, Run};
pub use description::{Finish, Key, Machine};
pub use layout::{Axis, Layout};
pub use memory::Memory;
pub use program::Program;
pub use screen::Screen;

use crate::{formats, progress::Cancelled, world::Pos};

/// Why a machine could not be described, loaded or run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A machine file, a layout or a program is not well formed.
    #[error("{0}")]
    Invalid(String),
    /// The same, with the file that it came from.
    #[error("{}: {cause}", path.display())]
    InFile {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// There is more data than memory.
    #[error("{bytes} bytes do not fit in a memory of {capacity}")]
    TooBig {
        /// The size of the data.
        bytes: usize,
        /// The size of the memory.
        capacity: usize,
    },
    /// A layout does not match the world.
    #[error("the layout expects a logic lamp at {0:#}, and there is none")]
    NoLamp(Pos),
    /// The ready lamp never lit.
    #[error(
        "the ready lamp at {0:#} stays dark, so the machine has hung, as one does on an empty or bad program; reset it, or load a program"
    )]
    NeverReady(Pos),
    /// Not even a reset lit it.
    #[error(
        "the machine has hung, and its file has no `recover` steps that light the ready lamp at {0:#}; open the world again"
    )]
    BeyondRecovery(Pos),
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] formats::Error),
    /// The system refused.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The user asked to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Error {
    pub(crate) fn in_file(self, path: impl Into<PathBuf>) -> Self {
        match self {
            Self::File(_) | Self::Cancelled(_) => self,
            _ => Self::InFile {
                path: path.into(),
                cause: Box::new(self),
            },
        }
    }
}

fn refuse<T>(why: impl Into<String>) -> Result<T, Error> {
    Err(Error::Invalid(why.into()))
}
