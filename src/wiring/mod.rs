//! Terraria's wiring: finds the tiles that each pulse reaches, and checks the logic gates.
//!
//! What a tile does when it is hit is in [`crate::world::terraria`]. There are two engines, which give
//! the same results. The reference engine floods the wire cell by cell, as the game does. The fast
//! engine caches each connected run of wire as a group, and compiles the cascades that repeat.
//!
//! Drive wiring through [`Simulation`](crate::sim::Simulation). This module exports the records that it
//! returns, and the compiler's [`listing`].

#[cfg(test)]
mod agreement;
mod cache;
mod circuit;
mod edits;
mod fast;
mod flood;
mod gates;
pub(crate) mod graph;
mod inspect;
mod lamps;
mod recorder;
mod reference;
mod sensors;

use bevy_ecs::prelude::*;

pub use inspect::{GateProfile, GroupProfile, Profile};
pub use recorder::{Cascade, Round};
pub(crate) use {
    edits::{edit_finished, follow_up_edits, prepare_edit, write_lamps},
    inspect::{cells_of_groups, group_cells, profile, reaches, set_profiling},
    lamps::lamp_reader,
    recorder::Recorder,
    sensors::{add_marker, remove_markers, set_night},
};

use crate::world::{
    Cell, ChunkPos, Colour, Engine, Grid, PixelRule, Pos, Tick, WiringState,
    terraria::{Devices, Tile, tiles::timers},
};
use cache::LooseEnd;
use circuit::with_circuit;
use fast::GroupCache;
use flood::Routing;

/// Terraria's ticks in one game tick.
const TICKS_PER_GAME_TICK: u16 = 3;

/// Sets wiring up for the grid, resuming from a saved state.
pub(crate) fn start(ecs: &mut World, state: WiringState, engine: Engine) {
    ecs.insert_resource(Devices::new(state));
    ecs.init_resource::<Recorder>();
    set_engine(ecs, engine);
    with_circuit(ecs, |circuit| timers::resume_all(&mut circuit.board));
}

/// Frees all that belongs to the build.
pub(crate) fn stop(ecs: &mut World) {
    ecs.remove_resource::<GroupCache>();
    ecs.remove_resource::<Devices>();
    ecs.remove_resource::<Recorder>();
}

/// Whether it has a build.
pub(crate) fn is_running(ecs: &World) -> bool {
    ecs.contains_resource::<Devices>()
}

/// What wiring remembers beyond the cells.
pub(crate) fn state(ecs: &World) -> &WiringState {
    &ecs.resource::<Devices>().state
}

/// The code that the fast engine has compiled so far, as text, or `None` if it has none.
///
/// This is for reading, and its layout may change. `docs/wiring.md` explains each line.
pub fn listing(ecs: &World) -> Option<String> {
    Some(ecs.get_resource::<GroupCache>()?.listing()?.to_string())
}

/// Switches engines in mid-run.
pub(crate) fn set_engine(ecs: &mut World, engine: Engine) {
    match engine {
        Engine::Fast if !ecs.contains_resource::<GroupCache>() => {
            ecs.insert_resource(GroupCache::new(ecs.resource(), Routing::of(state(ecs))));
        }
        Engine::Fast => {}
        Engine::Reference => {
            sync(ecs);
            inspect::collect_firings(ecs);
            ecs.remove_resource::<GroupCache>();
        }
    }
}

/// Changes when pixel boxes toggle, and with that how they conduct.
pub(crate) fn set_pixel_rule(ecs: &mut World, rule: PixelRule) {
    let engine = if ecs.contains_resource::<GroupCache>() {
        Engine::Fast
    } else {
        Engine::Reference
    };
    if rule != state(ecs).pixel_rule {
        set_engine(ecs, Engine::Reference);
        ecs.resource_mut::<Devices>().state.pixel_rule = rule;
        set_engine(ecs, engine);
    }
}

/// Writes every pending toggle into the grid.
pub(crate) fn sync(ecs: &mut World) {
    ecs.try_resource_scope(|ecs, mut cache: Mut<GroupCache>| cache.sync(&mut ecs.resource_mut()));
}

/// A stored cell in its true state.
pub(crate) fn visible(ecs: &World, pos: Pos, stored: Cell) -> Cell {
    ecs.get_resource::<GroupCache>()
        .map_or(stored, |cache| cache.true_cell(pos, stored))
}

/// Turns the stored cells of a chunk into true ones.
pub(crate) fn update_cells(ecs: &World, at: ChunkPos, cells: &mut [Cell]) {
    if let Some(cache) = ecs.get_resource::<GroupCache>() {
        cache.update_cells(at, cells);
    }
}

/// Sends trips from a cell, each with its whole cascade.
pub(crate) fn pulse(ecs: &mut World, pos: Pos, count: u64) {
    with_circuit(ecs, |circuit| circuit.pulse(pos.into(), count));
}

/// A player's click on a Terraria tile.
pub(crate) fn use_tile(ecs: &mut World, pos: Pos) {
    with_circuit(ecs, |circuit| {
        if let Some(tile) = circuit.board.tile(pos) {
            tile.click(pos, circuit);
        }
    });
}

/// Counts, from 0, the pulses on the first colour at a cell. Returns false if it has no wire.
pub(crate) fn monitor(ecs: &mut World, pos: Pos) -> bool {
    let Some(colour) = ecs.resource::<Grid>().get(pos).wires.colours().next() else {
        return false;
    };
    resume_monitor(ecs, (pos, colour, 0));
    true
}

/// The pulses counted since [`monitor`].
pub(crate) fn monitor_count(ecs: &World) -> u64 {
    ecs.resource::<Devices>().monitor_count
}

/// The wire that is monitored, with its count.
pub(crate) fn monitored(ecs: &World) -> Option<(Pos, Colour, u64)> {
    let (pos, colour) = ecs.resource::<Devices>().monitored?;
    Some((pos, colour, monitor_count(ecs)))
}

/// Goes on counting from what [`monitored`] returned.
pub(crate) fn resume_monitor(ecs: &mut World, (pos, colour, count): (Pos, Colour, u64)) {
    with_circuit(ecs, |circuit| {
        circuit.drop_netlist();
        circuit.board.devices.monitored = Some((pos, colour));
        circuit.board.devices.monitor_count = count;
    });
}

/// Every wire that has only senders or only responders.
pub(crate) fn loose_ends(ecs: &World) -> Vec<LooseEnd> {
    cache::Groups::new(ecs.resource(), Routing::of(state(ecs))).loose_ends(ecs.resource())
}

/// The wire receivers that were hit since the last call, once for each hit.
pub(crate) fn take_receiver_hits(ecs: &mut World) -> Vec<Pos> {
    std::mem::take(&mut ecs.resource_mut::<Devices>().state.receivers_hit)
}

/// Runs the Terraria ticks of one game tick: timers and cooldowns, then plates and sensors.
pub(crate) fn tick(ecs: &mut World) {
    follow_up_edits(ecs);
    for _ in 0..TICKS_PER_GAME_TICK {
        if !state(ecs).reloading.is_empty() {
            ecs.resource_mut::<Devices>().reload_guns(1);
        }
        if !state(ecs).countdowns.is_empty() {
            with_circuit(ecs, |circuit| circuit.walk_countdowns());
        }
        sensors::update(ecs);
    }
}

/// How many game ticks can pass before wiring has anything to do but count down.
pub(crate) fn quiet_ticks(ecs: &World) -> u64 {
    let (devices, grid) = (ecs.resource::<Devices>(), ecs.resource::<Grid>());
    let state = &devices.state;
    if sensors::have_work(devices)
        || !state.edited_lamps.is_empty()
        || !state.edited_tracks.is_empty()
        || !state.receivers_hit.is_empty()
    {
        return 0;
    }
    let is_stopped = |tile: Tile| tile.timer_period().is_some() && tile.is_on() == Some(false);
    let waits = state.countdowns.iter().map(|entry| {
        let stopped = grid.block(entry.at).tile().is_some_and(is_stopped);
        if stopped {
            0
        } else {
            entry.left.saturating_sub(1) / TICKS_PER_GAME_TICK
        }
    });
    waits.min().map_or(u64::MAX, u64::from)
}

/// Lets the game ticks since `from` pass, all of which [`quiet_ticks`] allowed.
pub(crate) fn catch_up(ecs: &mut World, from: Tick) {
    let ticks = ecs.resource::<Tick>().0 - from.0;
    let mut devices = ecs.resource_mut::<Devices>();
    devices.reload_guns(ticks.saturating_mul(TICKS_PER_GAME_TICK.into()));
    for entry in &mut devices.state.countdowns {
        entry.left -= ticks as u16 * TICKS_PER_GAME_TICK;
    }
}
