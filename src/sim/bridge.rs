//! The bridge between redstone and wiring.

use bevy_ecs::prelude::*;

pub(super) fn send(_ecs: &mut World) {}
pub(super) fn receive(_ecs: &mut World) {}
