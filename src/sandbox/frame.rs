//! The order of a frame.

use bevy::prelude::*;

/// The order of a frame's `Update`. The panels follow, in the order of `panels::Pass`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// Takes in what the simulation's thread has sent.
    Receive,
    /// Turns keys and buttons into [`Control`] events.
    Input,
    /// Moves the view.
    Camera,
    /// Edits, runs, opens and saves, by sending jobs to the simulation's thread.
    Act,
    /// Brings tiles and map pages up to date.
    Draw,
}
