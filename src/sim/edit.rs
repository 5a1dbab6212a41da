//! The one place where an edit reaches the grid, the entities and both engines.

use bevy_ecs::prelude::*;

use crate::{
    redstone,
    world::{Cell, Grid, Placed, Pos, Region, entities},
};

/// A cell with the latest state that either engine holds for it.
pub(super) fn true_cell(ecs: &World, pos: Pos) -> Cell {
    redstone::visible(ecs, pos, *ecs.resource::<Grid>().get(pos))
}

/// Replaces what is at a position, and returns what was there. Nothing is placed outside the world.
pub(super) fn apply(ecs: &mut World, pos: Pos, after: Placed) -> Placed {
    let before = Placed {
        cell: true_cell(ecs, pos),
        ..ecs.resource::<Grid>().placed(pos)
    };
    if after == before || !Region::WORLD.contains(pos) {
        return before;
    }
    let block_changed = after.cell.block != before.cell.block;
    let data_changed = after.data != before.data;
    ecs.resource_mut::<Grid>().place(pos, after);
    if block_changed {
        entities::respawn(ecs, pos);
    }
    if block_changed || data_changed {
        redstone::block_changed(ecs, pos, &before);
    }
    before
}
