//! Which cells belong together, and what rests on what.

use super::turn::hanging_side;
use crate::world::{
    Block, Dir, Pos,
    minecraft::{Arm, Part, parts},
    terraria::{Behaviour, Tile},
};

/// The cells of the object at a position: a whole Terraria tile, both halves of a door, or a
/// piston with its head.
pub fn object_at(pos: Pos, block_at: impl Fn(Pos) -> Block) -> Vec<Pos> {
    let block = block_at(pos);
    if let Some(tile) = block.tile() {
        let same = |&at: &Pos| block_at(at).tile().is_some_and(|other| other.id == tile.id);
        return tile.area(pos).positions().filter(same).collect();
    }
    let other = other_half(block)
        .filter(|&side| other_half(block_at(pos.step(side))) == Some(side.opposite()));
    [pos]
        .into_iter()
        .chain(other.map(|side| pos.step(side)))
        .collect()
}

fn other_half(block: Block) -> Option<Dir> {
    match block.part()? {
        Part::Door(parts::Door { upper, .. }) => Some(if upper { Dir::Down } else { Dir::Up }),
        Part::Piston(parts::Piston { facing, arm, .. }) if arm != Arm::Retracted => Some(facing),
        Part::PistonHead(parts::PistonHead { facing, .. }) => Some(facing.opposite()),
        _ => None,
    }
}

/// The side on which a block needs a neighbour, or it drops.
pub(super) fn support_side(block: Block) -> Option<Dir> {
    match block.part()? {
        Part::Dust(_)
        | Part::Plate(_)
        | Part::Repeater(_)
        | Part::Comparator(_)
        | Part::Door(parts::Door { upper: false, .. }) => Some(Dir::Down),
        Part::DragonHead(_) => None,
        part => hanging_side(part),
    }
}

/// Whether it is a logic lamp, which must stand on a gate or on another lamp.
pub(super) fn is_lamp(block: Block) -> bool {
    block.tile().and_then(Tile::lamp).is_some()
}

/// Whether a logic lamp can stand on it.
pub(super) fn holds_lamp(block: Block) -> bool {
    is_lamp(block) || block.tile().and_then(Tile::gate).is_some()
}

/// Whether it has items or a text for the user to edit.
pub fn holds_contents(block: Block) -> bool {
    block.part().and_then(Part::slots).is_some()
        || block
            .tile()
            .is_some_and(|tile| tile.behaviour() == Behaviour::Announcement)
}
