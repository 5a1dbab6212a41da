//! Why a command failed.

use crate::{
    analysis::Missed, formats, machine, progress::Cancelled, workbench, world::ParseBlockError,
};

pub(super) type Result<T = ()> = std::result::Result<T, Error>;

/// Why a command failed. The message may quote the user, so show it through [`printable`].
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// No command starts with these words.
    #[error("there is no command `{words}`; {hint}")]
    Unknown {
        /// What was typed.
        words: String,
        /// What might have been meant.
        hint: String,
    },
    /// The command's arguments are wrong.
    #[error("{problem}; usage: {usage}")]
    Usage {
        /// What is wrong.
        problem: String,
        /// The command's form.
        usage: String,
    },
    /// The command makes no sense in this world, or at this time.
    #[error("{0}")]
    Refused(String),
    /// An expectation does not hold.
    #[error("{when}, {subject}: expected {expected}, found {actual}")]
    Unmet {
        /// The tick.
        when: String,
        /// What was looked at, with its place.
        subject: String,
        /// What the script asked for.
        expected: String,
        /// What was there.
        actual: String,
    },
    /// A block is misspelled.
    #[error(transparent)]
    Block(#[from] ParseBlockError),
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] formats::Error),
    /// A machine file, a layout or a program is at fault.
    #[error(transparent)]
    Machine(#[from] machine::Error),
    /// A trip or a click would reach nothing.
    #[error(transparent)]
    Missed(#[from] Missed),
    /// The user asked to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl From<workbench::Error> for Error {
    fn from(error: workbench::Error) -> Self {
        match error {
            workbench::Error::Cancelled(cancelled) => cancelled.into(),
            workbench::Error::Machine(error) => error.into(),
            refusal => Self::Refused(refusal.to_string()),
        }
    }
}

pub(super) fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(Error::Refused(why.into()))
}

/// A text with its control characters spelled out, so that it cannot steer a terminal or pass for
/// several lines.
pub fn printable(text: impl ToString) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = text.to_string();
    if !text.contains(steers) {
        return text;
    }
    text.chars()
        .map(|c| {
            if steers(c) {
                c.escape_default().to_string()
            } else {
                c.to_string()
            }
        })
        .collect()
}
