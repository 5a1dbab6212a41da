//! The one place where an edit reaches the grid, the entities and both engines.

use bevy_ecs::prelude::*;

use crate::{
    redstone, wiring,
    world::{Block, Cell, Grid, Placed, Pos, entities},
};

/// A cell with the latest state that either engine holds for it.
pub(super) fn true_cell(ecs: &World, pos: Pos) -> Cell {
    let stored = *ecs.resource::<Grid>().get(pos);
    match stored.block {
        Block::Air => stored,
        Block::Minecraft(_) => redstone::visible(ecs, pos, stored),
        Block::Terraria(_) => wiring::visible(ecs, pos, stored),
    }
}

/// The same, with its contents.
pub(super) fn true_placed(ecs: &World, pos: Pos) -> Placed {
    Placed {
        cell: true_cell(ecs, pos),
        ..ecs.resource::<Grid>().placed(pos)
    }
}

/// Replaces cells, and returns the edit that undoes it. Nothing is placed outside the world.
pub(super) fn apply(
    ecs: &mut World,
    changes: impl IntoIterator<Item = (Pos, Placed)>,
) -> Vec<(Pos, Placed)> {
    let mut undo: Vec<_> = changes
        .into_iter()
        .map(|(pos, after)| (pos, replace(ecs, pos, after)))
        .collect();
    wiring::edit_finished(ecs);
    undo.reverse();
    undo
}

fn replace(ecs: &mut World, pos: Pos, after: Placed) -> Placed {
    let before = true_placed(ecs, pos);
    if after == before || !redstone::space(ecs).contains(pos) {
        return before;
    }
    let block_changed = after.cell.block != before.cell.block;
    let data_changed = after.data != before.data;
    wiring::prepare_edit(ecs, pos, &before.cell, &after.cell);
    ecs.resource_mut::<Grid>().place(pos, after);
    if block_changed {
        entities::respawn(ecs, pos);
    }
    if block_changed || data_changed {
        redstone::block_changed(ecs, pos, &before);
    }
    before
}
