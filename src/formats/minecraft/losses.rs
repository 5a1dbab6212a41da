//! What a save to either edition's files refuses, and what it says is lost.

use crate::{
    formats::{error::Result, fit},
    world::{
        Block, Build, Cell, Grid,
        minecraft::{self, Part, Recipes},
    },
};

/// Refuses Terraria's tiles and wires, and the blocks that an edition lacks.
pub fn refuse_foreign(
    grid: &Grid,
    format: &str,
    has: impl Fn(minecraft::Block) -> bool,
) -> Result<()> {
    fit::refuse(grid, format, |cell| {
        let is_foreign = match cell.block {
            Block::Air => false,
            Block::Minecraft(block) => !has(block),
            Block::Terraria(_) => true,
        };
        let around = cell.with_block(Block::Air);
        if is_foreign {
            Some(fit::describe(cell))
        } else {
            (!around.is_empty()).then(|| fit::describe(&around))
        }
    })
}

/// A notice of some things, and of those that neither edition's files have a place for.
pub fn left_out(build: &Build, things: &[(bool, &str)]) -> Vec<String> {
    let redstone = &build.redstone;
    let has_cart = |cell: &Cell| cell.block.part().and_then(Part::cart).is_some();
    let always = [
        (
            !redstone.memories.is_empty(),
            "signals that blocks do not yet show",
        ),
        (
            !redstone.bodies.is_empty(),
            "loose items and falling blocks",
        ),
        (!redstone.vibrations.is_empty(), "vibrations on their way"),
        (
            redstone.recipes != Recipes::default(),
            "the recipes of its behaviour packs",
        ),
        (build.grid.count(has_cart) > 0, "minecarts"),
        (redstone.time_of_day.is_some(), "the time of day"),
    ];
    fit::left_out(build, &[things, &always].concat())
}
