//! The tiles that a host app gives a meaning of its own.

use super::prelude::*;
use Behaviour::{Button, Device, Toggle};

#[rustfmt::skip]
pub const TILES: &[Kind] = &[
    tile(TileId::CUSTOM_TRIGGER.0, "custom_trigger", (1, 1), Button, floats),
    tile(TileId::CUSTOM_TOGGLEABLE.0, "custom_toggleable", (1, 1), Toggle(X(18)), floats),
    tile(TileId::CUSTOM_TRIGGERABLE.0, "custom_triggerable", (1, 1), Device, floats),
];
