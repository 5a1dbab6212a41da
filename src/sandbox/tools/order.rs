//! The order of the tools within a frame.

use bevy::prelude::*;

/// The order of the tools within [`Frame::Act`](crate::sandbox::Frame::Act).
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ToolSet {
    /// Keys choose what is in hand.
    Choose,
    /// Keys turn it.
    Turn,
    /// Keys act on the selection.
    Select,
    /// The pointer clicks and drags.
    Point,
    /// The edits that those asked for are sent to the simulation.
    Apply,
}
