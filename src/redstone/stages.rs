//! Redstone's stages of the game tick, as systems, and the loop that runs them with no schedule.

use bevy_ecs::prelude::*;

use super::{
    CircuitGraph,
    blocks::Circuit,
    tiles::{self, with_circuit, with_edits},
};
use crate::world::Tick;

/// How often a long fast-forward writes moved blocks back, which frees the space that they crossed.
const WRITE_BACK_TICKS: u64 = 256;
/// How often it looks whether only logic is still moving.
const SETTLE_TICKS: u64 = 32;

/// Observers, buttons, plates and lamps whose time has come.
pub fn run_scheduled_ticks(ecs: &mut World) {
    with_edits(ecs, |circuit, _| circuit.run_scheduled_ticks());
}

/// Droppers, hoppers and pistons work; comparators and daylight sensors look.
pub fn tick_block_entities(ecs: &mut World) {
    with_edits(ecs, block_entities);
}

/// Blocks show the strengths of the last redstone tick.
pub fn respond(ecs: &mut World) {
    with_edits(ecs, |circuit, ecs| circuit.respond(|| ecs.resource()));
}

/// The circuit graph catches up with changed blocks.
pub fn apply_graph_edits(ecs: &mut World) {
    with_edits(ecs, |circuit, _| graph_edits(circuit));
}

/// Capacitors and dust work out their next strength.
pub fn cache(mut graph: ResMut<CircuitGraph>) {
    graph.cache();
}

/// Capacitors take that strength.
pub fn commit(mut graph: ResMut<CircuitGraph>) {
    graph.commit();
}

/// Dust and consumers take theirs.
pub fn consume(mut graph: ResMut<CircuitGraph>) {
    graph.consume();
}

/// Repeaters lock and unlock.
pub fn check_locks(ecs: &mut World) {
    let late_clicks = with_circuit(ecs, |circuit, _| {
        lock_check(circuit);
        std::mem::take(&mut circuit.blocks.late_clicks)
    });
    super::use_blocks(ecs, &late_clicks);
}

#[inline(always)]
fn block_entities(circuit: &mut Circuit, ecs: &mut World) {
    circuit.run_sensors();
    if circuit.block_entities_due() {
        tiles::run_block_entities(circuit, ecs);
    }
}

#[inline(always)]
fn graph_edits(circuit: &mut Circuit) {
    circuit.relink();
    circuit.graph.refresh();
}

#[inline(always)]
fn lock_check(circuit: &mut Circuit) {
    circuit.graph.check_locks();
    circuit.notice_burn_outs();
}

/// Runs up to `ticks` whole game ticks with no player or wiring, advancing the [`Tick`] resource.
/// Returns how many it ran; it stops before a tick in which a wire sender would change.
pub fn fast_forward(ecs: &mut World, ticks: u64) -> u64 {
    if ticks == 0 {
        return 0;
    }
    with_edits(ecs, |circuit, ecs| {
        let (start, end) = (circuit.now, circuit.now + ticks);
        while circuit.now < end && run_until(circuit, ecs, end) {
            tiles::write_back(circuit, ecs);
        }
        *ecs.resource_mut() = circuit.now;
        circuit.now.0 - start.0
    })
}

/// Runs a batch of ticks, and skips the idle ones among them. Returns false if a sender stops it.
fn run_until(circuit: &mut Circuit, ecs: &mut World, end: Tick) -> bool {
    for nth in 0..WRITE_BACK_TICKS {
        circuit.skip_quiet_ticks(end, nth % SETTLE_TICKS < 2);
        if circuit.now == end {
            break;
        }
        let even = circuit.now.is_redstone_tick();
        if !even && circuit.sender_due() {
            return false;
        }
        circuit.run_scheduled_ticks();
        block_entities(circuit, ecs);
        if !even {
            circuit.respond(|| ecs.resource());
        }
        graph_edits(circuit);
        if even {
            circuit.graph.cache();
            circuit.graph.commit();
            circuit.graph.consume();
            lock_check(circuit);
        }
        circuit.now.0 += 1;
    }
    true
}
