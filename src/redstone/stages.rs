//! Redstone's part in each stage of the game tick. The schedule and the fast-forward both run it.

use bevy_ecs::prelude::*;

use super::{
    blocks::Circuit,
    tiles::{Redstone, Tiles, with_redstone},
};
use crate::world::{Stage, Tick};

/// How often a long fast-forward writes moved blocks back, which frees the space that they crossed.
const WRITE_BACK_TICKS: u64 = 256;
/// How often it looks whether only logic is still moving.
const LOGIC_CHECK_TICKS: u64 = 32;

#[inline(always)]
fn run(stage: Stage, circuit: &mut Circuit, tiles: &mut Tiles) {
    match stage {
        Stage::ScheduledTicks => circuit.run_scheduled_ticks(&tiles.grid),
        Stage::BlockEntities => {
            circuit.run_sensors();
            if circuit.block_entities_due() {
                tiles.run_block_entities(circuit);
            }
        }
        Stage::BlockResponse => circuit.respond(&tiles.grid),
        Stage::PlayerInput | Stage::Wires => {}
        Stage::GraphEdits => {
            circuit.relink();
            circuit.graph.refresh();
        }
        Stage::Cache => circuit.graph.cache(),
        Stage::Commit => circuit.graph.commit(),
        Stage::Consume => circuit.graph.consume(),
        Stage::LockCheck => {
            circuit.graph.check_locks();
            circuit.notice_burn_outs();
        }
    }
}

/// The system of one stage.
pub(crate) fn system(stage: Stage) -> impl FnMut(Redstone) {
    move |mut redstone| {
        redstone.work(|circuit, tiles| {
            // From the cache phase to the lock check, nothing may change the graph.
            if stage < Stage::Cache {
                tiles.take_edits(circuit);
            }
            run(stage, circuit, tiles);
            if !circuit.blocks.late_clicks.is_empty() && !circuit.graph.is_evaluating() {
                tiles.take_edits(circuit);
                for pos in std::mem::take(&mut circuit.blocks.late_clicks) {
                    circuit.call(pos, &tiles.grid, |part, at| part.click(at));
                }
            }
        });
    }
}

/// The ticks that a fast-forward may pass over without the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Skip {
    /// Any.
    AllTicks,
    /// Only those in which nothing changes.
    IdleTicks,
}

/// Runs up to `ticks` whole game ticks with no player or wiring, advancing the [`Tick`] resource.
/// It stops before a tick in which a wire sender would change, and after one that makes a new tile.
pub(crate) fn fast_forward(ecs: &mut World, ticks: u64, skip: Skip) {
    if ticks == 0 {
        return;
    }
    let now = with_redstone(ecs, |circuit, tiles| {
        let end = circuit.now + ticks;
        if skip == Skip::AllTicks {
            tiles.take_edits(circuit);
            while circuit.now < end && run_until(circuit, tiles, end) {
                tiles.write_back(circuit);
            }
        } else if !circuit.blocks.has_edits() {
            circuit.skip_quiet_ticks(end, false);
        }
        circuit.now
    });
    *ecs.resource_mut::<Tick>() = now;
}

/// Runs a batch of ticks, and skips the idle ones among them. Returns false if it must stop.
fn run_until(circuit: &mut Circuit, tiles: &mut Tiles, end: Tick) -> bool {
    for nth in 0..WRITE_BACK_TICKS {
        circuit.skip_quiet_ticks(end, nth % LOGIC_CHECK_TICKS < 2);
        if circuit.now == end {
            break;
        }
        match circuit.now.is_redstone_tick() {
            true => run_tick::<0>(circuit, tiles),
            false if circuit.sender_due() => return false,
            false => run_tick::<1>(circuit, tiles),
        }
        circuit.now.0 += 1;
        if circuit.blocks.has_newborn {
            return false;
        }
    }
    true
}

/// With the tick's parity a constant, the loop unrolls into the calls of just its stages.
#[inline(always)]
fn run_tick<const PARITY: u64>(circuit: &mut Circuit, tiles: &mut Tiles) {
    for &stage in Stage::ALL {
        if stage.runs_in(Tick(PARITY)) {
            run(stage, circuit, tiles);
        }
    }
}
