//! Where the pointer is, and who has it and the keyboard.

use bevy::prelude::*;

use crate::world::Pos;

/// Where the pointer is.
#[derive(Resource, Debug, Default)]
pub struct Pointer {
    /// Its place in the window, in logical pixels.
    pub at: Option<Vec2>,
    /// The cell that it points at, unless a panel is in the way or another build is opening.
    pub cell: Option<Pos>,
    /// How far the wheel turned in this frame, either way. A touchpad gives fractions.
    pub notches: f32,
}

/// What the panels keep for themselves.
#[derive(Resource, Debug, Default)]
pub struct Focus {
    /// A dialog has everything.
    pub modal: bool,
    /// A text field or a dialog has the keyboard.
    pub typing: bool,
    /// A panel has the pointer.
    pub pointing: bool,
}
