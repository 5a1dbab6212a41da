//! Why a file could not be read or written.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::limits::Limit;
use crate::progress::Cancelled;

/// A file, and what went wrong with it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Error {
    /// The file.
    pub path: PathBuf,
    /// What went wrong.
    pub cause: Cause,
}

impl Error {
    /// Whether the work only stopped because it was asked to.
    pub fn is_cancelled(&self) -> bool {
        matches!(self.cause, Cause::Cancelled)
    }
}

/// What went wrong with a file.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// The system refused to read or write it.
    #[error("{0}")]
    Io(io::Error),
    /// The work was asked to stop.
    #[error("cancelled")]
    Cancelled,
    /// It ends too soon.
    #[error("the file is cut off: it ends before its contents do")]
    CutOff,
    /// It is not what its name says.
    #[error("this is not {0}")]
    Foreign(&'static str),
    /// It contradicts its own format.
    #[error("the file is damaged: {0}")]
    Damaged(String),
    /// It is past one of the stated limits.
    #[error("too large: the limit is {0}")]
    TooLarge(Limit),
    /// It is sound, but of a kind or version that is not handled.
    #[error("{0}")]
    Unsupported(String),
    /// Typed text holds a mistake.
    #[error("{place}: {problem}")]
    Mistake {
        /// Where, such as `line 3, column 9`.
        place: String,
        /// What is wrong there.
        problem: String,
    },
    /// The build holds something that the format has no way to store.
    #[error("{format} cannot hold {what} at {place}")]
    CannotHold {
        /// The format, such as `a Terraria world`.
        format: String,
        /// The tile, or other thing.
        what: String,
        /// Its position.
        place: String,
    },
    /// Writing it would replace a file.
    #[error("the file exists; --force replaces it")]
    Exists,
    /// An archive holds several builds, with these names, and none was chosen.
    #[error("it holds {}", super::archive::choices(.0))]
    SeveralBuilds(Vec<String>),
    /// The fault is in a file that belongs with this one.
    #[error("{0}")]
    Companion(Box<Error>),
}

impl Cause {
    pub(super) fn damaged(problem: impl ToString) -> Self {
        Self::Damaged(problem.to_string())
    }

    pub(super) fn mistake(place: impl ToString, problem: impl ToString) -> Self {
        Self::Mistake {
            place: place.to_string(),
            problem: problem.to_string(),
        }
    }

    pub(crate) fn in_file(self, path: &Path) -> Error {
        Error {
            path: path.to_owned(),
            cause: self,
        }
    }

    pub(super) fn in_companion(self, path: &Path) -> Self {
        match self {
            Self::Cancelled => self,
            _ => Self::Companion(Box::new(self.in_file(path))),
        }
    }
}

impl From<Cancelled> for Cause {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// A cause travels through decompressors and archives as an I/O error, and comes out as itself.
impl From<Cause> for io::Error {
    fn from(cause: Cause) -> Self {
        Self::other(cause)
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
        error.downcast().unwrap_or_else(|error| match error.kind() {
            _ if error.raw_os_error().is_some() => Self::Io(error),
            UnexpectedEof => Self::CutOff,
            InvalidData | InvalidInput => Self::damaged(error),
            _ => Self::Io(error),
        })
    }
}

pub(super) type Result<T, E = Cause> = std::result::Result<T, E>;
