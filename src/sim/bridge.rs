//! The bridge between redstone and wiring.
//!
//! A sender pulses in the tick in which it shows its new input, which is when a lamp would light. A
//! receiver switches in the tick in which it is hit, as if a player had flipped a lever.

use bevy_ecs::prelude::*;

use crate::{redstone, wiring};

pub(super) fn send(ecs: &mut World) {
    for sender in redstone::take_sender_changes(ecs) {
        wiring::pulse(ecs, sender, 1);
    }
}

pub(super) fn receive(ecs: &mut World) {
    for receiver in wiring::take_receiver_hits(ecs) {
        redstone::use_block(ecs, receiver);
    }
}
