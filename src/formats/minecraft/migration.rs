//! Brings up to date a build from a version that kept a furnace's items, a potion's kind and the
//! like among the game's own data, where nothing read them.

use super::{entity, java};
use crate::world::{Block, Build, Pos, TileData, minecraft};

pub fn migrate(build: &mut Build) {
    let carried = |pos| {
        build
            .redstone
            .moving
            .iter()
            .position(|moving| moving.at == pos)
    };
    let changes = build.grid.all_data().filter_map(|(pos, data)| {
        let load = (build
            .grid
            .block(pos)
            .part()
            .is_some_and(|it| it.after_stroke().is_none()))
        .then(|| carried(pos))
        .flatten();
        let block = load.map_or(build.grid.block(pos), |nth| {
            build.redstone.moving[nth].block
        });
        Some((pos, load, migrated(block.minecraft()?, data)?))
    });
    let changes: Vec<(Pos, _, _)> = changes.collect();
    for (pos, load, (block, data)) in changes {
        match load {
            Some(nth) => build.redstone.moving[nth].block = Block::from(block),
            None => build.grid.set_block(pos, block),
        }
        build.grid.update_data(pos, |old| *old = data);
    }
}

/// A block and its contents, unless they are up to date.
fn migrated(mut block: minecraft::Block, old: &TileData) -> Option<(minecraft::Block, TileData)> {
    let is_unread = entity::kept(&old.native).any(|(key, _)| entity::is_modelled(block.part, &key));
    let mut data = if is_unread {
        java::translated(block, old)
    } else {
        old.clone()
    };
    if is_unread && let Some(native) = entity::native_tag(&data.native) {
        block = entity::refine(block, native);
        let read = entity::contents(block, native);
        data.items
            .extend(read.items.into_iter().filter(|_| old.items.is_empty()));
        (data.counters, data.native) = (read.counters, read.native);
    }
    for stack in data
        .items
        .iter_mut()
        .filter(|stack| !stack.native.is_empty())
    {
        *stack = entity::reread(stack);
    }
    (data != *old).then_some((block, data))
}
