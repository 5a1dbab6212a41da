//! Keeps wiring correct when a player places or removes tiles and wires.

use bevy_ecs::prelude::*;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{
    GroupCache,
    circuit::{Circuit, with_circuit},
    gates::GateFinder,
};
use crate::world::{
    Block, Cell, Dir, Pos,
    terraria::{Devices, Lamp, LogicTile, Tile, tiles::tracks},
};

/// The cells whose blocks the edit in progress has changed, each with the block that it had.
#[derive(Resource, Default)]
struct Batch(Vec<(Pos, Block)>);

fn is_lamp(block: Block) -> bool {
    block.tile().and_then(Tile::lamp).is_some()
}

fn is_logic(block: Block) -> bool {
    LogicTile::from(block) != LogicTile::Other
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
    let senses = |cell: &Cell| (cell.block.tile()).is_some_and(|tile| tile.behaviour().senses());
    ecs.resource_mut::<Devices>().sensors_stale |= senses(before) || senses(after);
    if before.block != after.block {
        (ecs.get_resource_or_init::<Batch>().0).push((pos, before.block));
    }
}

/// Call when all the cells of an edit are in the grid. What the game would do at once, such as
/// checking a gate, waits for the next tick, so that undoing the edit before then undoes it all.
pub fn edit_finished(ecs: &mut World) {
    ecs.try_resource_scope(|ecs, mut cache: Mut<GroupCache>| {
        cache.groups(ecs.resource());
    });
    let Some(Batch(changed)) = ecs.remove_resource() else {
        return;
    };
    with_circuit(ecs, |circuit| {
        circuit.note_edited_lamps(&changed);
        for (pos, before) in changed {
            let tiles = [before.tile(), circuit.board.tile(pos)]
                .into_iter()
                .flatten();
            for behaviour in tiles.map(Tile::behaviour).dedup() {
                behaviour.edited(pos, before, &mut circuit.board);
            }
        }
    });
}

/// Does what the edits since the last call have left to do to tracks, lamps and gates.
pub fn follow_up_edits(ecs: &mut World) {
    let state = super::state(ecs);
    if !state.edited_tracks.is_empty() || !state.edited_lamps.is_empty() {
        with_circuit(ecs, |circuit| {
            tracks::join_edited(&mut circuit.board);
            circuit.check_edited_stacks();
        });
        edit_finished(ecs);
    }
}

impl Circuit<'_> {
    fn note_edited_lamps(&mut self, changed: &[(Pos, Block)]) {
        let (grid, state) = (&*self.board.grid, &mut self.board.devices.state);
        let in_batch: FxHashSet<_> = changed.iter().map(|&(pos, _)| pos).collect();
        for &(pos, before) in changed {
            if is_logic(before) || is_logic(grid.block(pos)) {
                state.before_edits.entry(pos).or_insert(before.into());
            }
        }
        state.edited_lamps.retain(|pos| !in_batch.contains(pos));
        let mut gates = GateFinder::default();
        for &(pos, _) in changed {
            let Some(&original) = state.before_edits.get(&pos) else {
                continue;
            };
            let stored = *grid.get(pos);
            let cell = (self.cache.as_ref()).map_or(stored, |cache| cache.true_cell(pos, stored));
            // A paste or an undo is taken as it is, like a file, unless it adds to an older gate.
            let is_as_pasted = match gates.find(grid, pos) {
                Some(gate) => in_batch.contains(&gate),
                None => is_lamp(cell.block) && in_batch.len() > 1,
            };
            if is_as_pasted || LogicTile::from(cell.block) == original {
                state.before_edits.remove(&pos);
            } else {
                state.edited_lamps.push(pos);
            }
        }
    }

    /// Checks the gates whose lamps were placed or removed, and breaks lamps left with no support.
    fn check_edited_stacks(&mut self) {
        let edited = std::mem::take(&mut self.board.devices.state.edited_lamps);
        self.board.devices.state.before_edits.clear();
        // Lamps break only where there is no gate, so what the finder knows stays true.
        let (mut gates, mut up_to_date) = (GateFinder::default(), FxHashSet::default());
        for pos in edited {
            let grid = &mut *self.board.grid;
            let below = pos.step(Dir::South);
            let (mut lamp, checked) = if is_lamp(grid.block(pos)) {
                (pos, pos)
            } else {
                (pos.step(Dir::North), below)
            };
            while is_lamp(grid.block(lamp))
                && (grid.block(lamp)).breaks_beside(Dir::South, grid.block(lamp.step(Dir::South)))
            {
                let emptied = grid.get(lamp).with_block(Block::Air);
                if let Some(cache) = &mut self.cache {
                    cache.prepare_edit(grid, lamp, &emptied);
                }
                grid.set(lamp, emptied);
                self.board.devices.reshaped.insert(lamp);
                lamp = lamp.step(Dir::North);
            }
            // Only a faulty lamp can make a second check of a gate come out differently.
            let is_faulty = grid.block(checked).tile().and_then(Tile::lamp) == Some(Lamp::Faulty);
            if up_to_date.insert(gates.find(grid, checked)) || is_faulty {
                self.check_gate(checked);
            }
        }
    }
}

/// Sets the true state of logic lamps without checking their gates. Other cells are skipped.
pub fn write_lamps(ecs: &mut World, lamps: impl IntoIterator<Item = (Pos, bool)>) {
    with_circuit(ecs, |circuit| {
        circuit.drop_netlist();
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
