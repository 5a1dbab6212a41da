//! Messages for the user.

use bevy::prelude::*;

/// Something to tell the user, in the window.
#[derive(Event, Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Confirms an action, and soon goes away.
    Done(String),
    /// Says something that the user may not expect.
    Warning(String),
    /// Says why something failed, and stays until it is dismissed.
    Error(String),
}

impl Notice {
    /// An error with its causes.
    pub fn error(error: &anyhow::Error) -> Self {
        Self::Error(format!("{error:#}"))
    }
}
