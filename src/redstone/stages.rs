//! Redstone's part in each stage of the game tick. The schedule and the fast-forward both run it.

use bevy_ecs::prelude::*;

use super::{
    blocks::Circuit,
    tiles::{Redstone, Tiles, with_redstone},
};
use crate::world::{Edition, Stage, Tick};

/// How often a long fast-forward writes moved blocks back, which frees the space that they crossed.
const WRITE_BACK_TICKS: u64 = 256;
/// How often it looks whether only logic is still moving.
const LOGIC_CHECK_TICKS: u64 = 32;

#[inline(always)]
fn run_java(stage: Stage, circuit: &mut Circuit, tiles: &mut Tiles) {
    match stage {
        Stage::ScheduledTicks => tiles.with_supplies(circuit, Circuit::run_java_ticks),
        Stage::BlockEvents if circuit.has_events() => tiles.run_events(circuit),
        Stage::Entities => tiles.with_supplies(circuit, Circuit::run_java_entities),
        Stage::BlockEntities => tiles.with_supplies(circuit, Circuit::run_java_block_entities),
        _ => {}
    }
}

#[inline(always)]
fn run_bedrock(stage: Stage, circuit: &mut Circuit, tiles: &mut Tiles) {
    match stage {
        Stage::ScheduledTicks => circuit.run_scheduled_ticks(&tiles.grid),
        Stage::BlockEntities => {
            circuit.run_sensors();
            if circuit.block_entities_due() {
                tiles.run_block_entities(circuit);
            }
        }
        Stage::BlockResponse => circuit.respond(&tiles.grid),
        Stage::BetweenTicks
        | Stage::BlockEvents
        | Stage::Entities
        | Stage::PlayerInput
        | Stage::Wires => {}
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
            match circuit.blocks.is_java() {
                true => run_java(stage, circuit, tiles),
                false => run_bedrock(stage, circuit, tiles),
            }
            if !circuit.blocks.late_clicks.is_empty() && !circuit.graph.is_evaluating() {
                tiles.take_edits(circuit);
                for pos in std::mem::take(&mut circuit.blocks.late_clicks) {
                    circuit.click(pos, &tiles.grid);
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
/// It stops before a tick in which a wire sender would change, and once a new tile needs its entity.
/// If that is in mid-tick, it returns the stage that comes next.
pub(crate) fn fast_forward(ecs: &mut World, ticks: u64, skip: Skip) -> Option<Stage> {
    if ticks == 0 {
        return None;
    }
    let mut next = None;
    let now = with_redstone(ecs, |circuit, tiles| {
        let (end, blocks) = (circuit.now + ticks, &circuit.blocks);
        match (blocks.board.edition, skip) {
            (Edition::Bedrock, Skip::AllTicks) => {
                tiles.take_edits(circuit);
                while circuit.now < end && run_until(circuit, tiles, end) {
                    tiles.write_back(circuit);
                }
            }
            _ if blocks.has_edits() || !blocks.senders.is_empty() => {}
            (Edition::Bedrock, Skip::IdleTicks) => circuit.skip_quiet_ticks(end, false),
            // Under Java's rules, nothing says beforehand which tick will switch a wire sender.
            (Edition::Java, Skip::AllTicks) if !blocks.java.has_senders => {
                while circuit.now < end && run_java_until(circuit, tiles, end, &mut next) {
                    tiles.write_back(circuit);
                }
            }
            (Edition::Java, _) => circuit.skip_quiet_java_ticks(end, false),
        }
        circuit.now
    });
    *ecs.resource_mut::<Tick>() = now;
    next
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
        if stage.runs_in(Tick(PARITY), Edition::Bedrock) {
            run_bedrock(stage, circuit, tiles);
        }
    }
}

/// As [`run_until`], under Java's rules. It stops in mid-tick for a new tile, and sets the next stage.
fn run_java_until(
    circuit: &mut Circuit,
    tiles: &mut Tiles,
    end: Tick,
    next: &mut Option<Stage>,
) -> bool {
    for _ in 0..WRITE_BACK_TICKS {
        circuit.skip_quiet_java_ticks(end, true);
        if circuit.now == end {
            break;
        }
        for &stage in Stage::ALL {
            if stage.runs_in(circuit.now, Edition::Java) {
                if circuit.blocks.has_newborn {
                    *next = Some(stage);
                    return false;
                }
                run_java(stage, circuit, tiles);
            }
        }
        circuit.now.0 += 1;
    }
    true
}
