//! How wiring follows a player's edits.

use bevy_ecs::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    GroupCache,
    circuit::with_circuit,
    rules::{Devices, gates::GateFinder},
    visible,
};
use crate::world::{
    Block, Cell, Dir, Grid, Pos,
    terraria::{Behaviour, Lamp, Tile},
};

/// What stood in each cell with a pending gate check, so that undoing the edit withdraws the check.
#[derive(Resource, Default)]
pub(super) struct Originals(FxHashMap<Pos, Block>);

/// The cells that the edit in progress has changed and that have more to do than be stored.
#[derive(Resource, Default)]
struct Batch(Vec<Pos>);

fn is_lamp(block: Block) -> bool {
    block.tile().and_then(Tile::lamp).is_some()
}

fn is_logic(block: Block) -> bool {
    is_lamp(block) || block.tile().and_then(Tile::gate).is_some()
}

/// Call before a cell, now `before` in its true state, is replaced in the grid.
/// [`edit_finished`] must follow the last cell of an edit.
pub fn prepare_edit(ecs: &mut World, pos: Pos, before: &Cell, after: &Cell) {
    let concerns_wiring = |cell: &Cell| cell.block.tile().is_some() || !cell.wires.is_empty();
    if !concerns_wiring(before) && !concerns_wiring(after) {
        return;
    }
    ecs.try_resource_scope(|ecs, mut cache: Mut<GroupCache>| {
        cache.prepare_edit(&mut ecs.resource_mut(), pos, after)
    });
    let senses = |cell: &Cell| {
        cell.block.tile().is_some_and(|tile| {
            matches!(
                tile.behaviour(),
                Behaviour::Sensor | Behaviour::WeightedPlate
            )
        })
    };
    ecs.resource_mut::<Devices>().sensors_stale |= senses(before) || senses(after);
    if before.block == after.block {
        return;
    }
    if is_logic(before.block) || is_logic(after.block) {
        ecs.resource_mut::<Originals>()
            .0
            .entry(pos)
            .or_insert(before.block);
    }
    ecs.get_resource_or_init::<Batch>().0.push(pos);
}

/// Call when all the cells of an edit are in the grid.
pub fn edit_finished(ecs: &mut World) {
    ecs.try_resource_scope(|ecs, mut cache: Mut<GroupCache>| {
        cache.groups(ecs.resource());
    });
    let Some(Batch(changed)) = ecs.remove_resource() else {
        return;
    };
    let in_batch: FxHashSet<_> = changed.iter().copied().collect();
    let mut pending = std::mem::take(&mut ecs.resource_mut::<Devices>().state.edited_lamps);
    pending.retain(|pos| !in_batch.contains(pos));
    let mut gates = GateFinder::default();
    for &pos in &changed {
        let Some(&original) = ecs.resource::<Originals>().0.get(&pos) else {
            continue;
        };
        let grid = ecs.resource::<Grid>();
        let undone = visible(ecs, pos, *grid.get(pos)).block == original;
        // A stack placed whole, with its gate, is taken as it is, like one loaded from a file.
        let placed_whole = (gates.find(grid, pos)).is_some_and(|gate| in_batch.contains(&gate));
        if undone || placed_whole {
            ecs.resource_mut::<Originals>().0.remove(&pos);
        } else {
            pending.push(pos);
        }
    }
    with_circuit(ecs, |circuit| {
        circuit.board.devices.state.edited_lamps = pending;
        changed
            .into_iter()
            .for_each(|pos| circuit.board.resume_timer(pos));
    });
}

/// Checks the gates whose lamps were placed or removed, and breaks lamps left with no support.
pub fn check_edited_lamps(ecs: &mut World) {
    let edited = std::mem::take(&mut ecs.resource_mut::<Devices>().state.edited_lamps);
    if edited.is_empty() {
        return;
    }
    ecs.resource_mut::<Originals>().0.clear();
    with_circuit(ecs, |circuit| {
        // Lamps break only where there is no gate, so what the finder knows stays true.
        let (mut gates, mut up_to_date) = (GateFinder::default(), FxHashSet::default());
        for pos in edited {
            let grid = &mut *circuit.board.grid;
            let below = pos.step(Dir::South);
            let (mut lamp, checked) = if is_lamp(grid.block(pos)) {
                (pos, pos)
            } else {
                (pos.step(Dir::North), below)
            };
            while is_lamp(grid.block(lamp)) && !is_logic(grid.block(lamp.step(Dir::South))) {
                let emptied = grid.get(lamp).with_block(Block::Air);
                if let Some(cache) = &mut circuit.cache {
                    cache.prepare_edit(grid, lamp, &emptied);
                }
                grid.set(lamp, emptied);
                circuit.board.devices.reshaped.insert(lamp);
                lamp = lamp.step(Dir::North);
            }
            // Only a faulty lamp can make a second check of a gate come out differently.
            let is_faulty = grid.block(checked).tile().and_then(Tile::lamp) == Some(Lamp::Faulty);
            if up_to_date.insert(gates.find(grid, checked)) || is_faulty {
                circuit.check_gate(checked);
            }
        }
    });
    edit_finished(ecs);
}

/// Sets the true state of logic lamps without checking their gates. Other cells are skipped.
pub fn write_lamps(ecs: &mut World, lamps: impl IntoIterator<Item = (Pos, bool)>) {
    with_circuit(ecs, |circuit| {
        circuit.retire();
        for (pos, on) in lamps {
            let grid = &mut *circuit.board.grid;
            let Some(stored) = grid.block(pos).tile().filter(|tile| tile.lamp().is_some()) else {
                continue;
            };
            let is_on = circuit
                .cache
                .as_ref()
                .map_or(stored.is_on() == Some(true), |cache| {
                    cache.is_lit(grid, pos)
                });
            if is_on != on {
                grid.set_block(pos, stored.toggled());
            }
        }
    });
}
