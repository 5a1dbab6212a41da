//! What a build stands on. Under its lowest layer lies an endless floor here, but not in the game.

use crate::world::{
    Block, Build, Dir, Pos,
    minecraft::{
        self, Mobility, Part,
        parts::{self, Support},
    },
};

/// What a save says when it has added a [`floor`].
pub const ADDED: &str =
    "A layer of obsidian was added beneath it, for what stood on the endless floor.";

/// The layer that rests on the endless floor. Cells that were typed in beneath it take it lower.
pub fn level(build: &Build) -> i32 {
    let lowest = build.grid.bounds().map(|used| used.min.y);
    build.redstone.floor.min(lowest.unwrap_or(i32::MAX))
}

/// No piston moves obsidian and no slime drags it, as with the endless floor. It does conduct, but
/// in a layer of its own only between the block above it and that same block.
pub fn floor() -> Block {
    let mobility = Mobility::Immovable;
    Part::Plain(parts::Plain {
        mobility,
        ..parts::Plain::STONE
    })
    .into()
}

/// The side on which a block needs another, lest it break or fall.
fn support(block: minecraft::Block) -> Option<Dir> {
    match block.part.support() {
        Support::Side(side) => Some(side),
        Support::Floor => Some(Dir::Down),
        Support::None => block.stands().then_some(Dir::Down),
    }
}

/// Whether any of the blocks that `counts` picks stands on the endless floor, or pushes against it.
pub fn is_used(build: &Build, counts: impl Fn(Pos) -> bool) -> bool {
    /// The furthest that a piston and its load reach.
    const REACH: i32 = 13;
    let (grid, level) = (&build.grid, level(build));
    let pushes_down = |block: Block| matches!(block.part(), Some(Part::Piston(parts::Piston { facing, .. })) if facing == Dir::Down);
    let stands = |block: Block| block.minecraft().and_then(support) == Some(Dir::Down);
    let mut candidates = grid.find(|cell| stands(cell.block) || pushes_down(cell.block));
    candidates.any(|(pos, cell)| {
        let is_filled = |y| grid.block(Pos { y, ..pos }) != Block::Air;
        let touches = pos.y == level
            || (pushes_down(cell.block) && pos.y <= level + REACH && (level..pos.y).all(is_filled));
        touches && counts(pos)
    })
}

/// A notice of the circuit parts that hang in mid-air, among those that `counts` picks. They work
/// here, but the game breaks them.
pub fn unsupported(build: &Build, counts: impl Fn(Pos) -> bool) -> Option<String> {
    let (grid, level) = (&build.grid, level(build));
    let side = |block: Block| support(block.minecraft().filter(|_| block.is_circuit())?);
    let mut loose = grid
        .find(|cell| side(cell.block).is_some())
        .filter(|&(pos, cell)| {
            let beside = side(cell.block).map(|side| pos.step(side));
            beside.is_some_and(|at| at.y >= level && grid.block(at) == Block::Air) && counts(pos)
        });
    let (pos, cell) = loose.next()?;
    Some(format!(
        "The game will break the parts that nothing holds up ({}), such as `{}` at {pos}.",
        loose.count() + 1,
        cell.block.name()
    ))
}
