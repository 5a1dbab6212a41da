//! Colours and small pictures, from which each family of blocks puts its sprites together.

pub mod palette;
pub(crate) mod picture;
pub(crate) mod sheet;

pub(crate) use self::{picture::Picture, sheet::Paint};

/// The side of a sprite, and so of a cell, in pixels.
pub const TILE: u32 = 16;
