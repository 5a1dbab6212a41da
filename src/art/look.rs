//! Which sprite shows a block.

use super::{Atlas, Overlay, SpriteId, materials::Surface, tiles::Pose, wires::Strand};
use crate::{
    redstone,
    sim::Simulation,
    world::{
        Block, Cell, Dir, Pos, Thing,
        minecraft::{
            Arm, Part, Strength,
            parts::{self, Run},
        },
    },
};

/// Everything that decides a sprite's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Look {
    Nothing,
    Plain(Surface),
    Part(Part),
    /// With the sides that it joins, clockwise from north.
    Dust(Strength, [bool; 4]),
    LockedRepeater(Part),
    /// With the cell of the object, from its top left.
    Tile(Pose, Pos),
    WholeObject(Pose),
    Wire(Strand),
    Overlay(Overlay),
}

impl Look {
    /// How a block looks on its own.
    pub fn of(block: Block) -> Self {
        match block {
            Block::Air => Self::Nothing,
            Block::Minecraft(block) => match (block.part, block.part.substance()) {
                (_, Some(substance)) => Self::Plain(Surface::named(block, substance)),
                (Part::Dust(parts::Dust { strength, .. }), _) => Self::Dust(strength, [true; 4]),
                (part, _) => Self::Part(part.pose()),
            },
            Block::Terraria(tile) => match Pose::of(tile) {
                Some(pose) => Self::Tile(pose, tile.offset()),
                None => Self::Plain(Surface::of_terrain(tile)),
            },
        }
    }

    pub fn sprite(self) -> SpriteId {
        Atlas::get().id(self)
    }
}

/// The sprite of the block in a cell, among its neighbours. A block that a piston is moving has
/// none: draw the [`icon`] of its [`slide`] instead.
pub fn block_sprite(sim: &Simulation, pos: Pos, cell: &Cell) -> Option<SpriteId> {
    let look = match cell.block.part() {
        Some(Part::Moving(parts::Moving)) => {
            retracting(sim, pos).map_or(Look::Nothing, |piston| Look::Part(piston.into()))
        }
        // Java keeps the shape that dust has taken.
        Some(Part::Dust(dust)) if dust.dot || dust.runs() != [Run::None; 4] => {
            Look::Dust(dust.strength, dust.runs().map(|run| run != Run::None))
        }
        Some(Part::Dust(parts::Dust { strength, .. })) => {
            Look::Dust(strength, redstone::dust_connections(sim.grid(), pos))
        }
        Some(part @ Part::Repeater(_)) if redstone::is_locked(sim.ecs(), pos) => {
            Look::LockedRepeater(part)
        }
        _ => Look::of(cell.block),
    };
    (look != Look::Nothing).then(|| look.sprite())
}

/// The piston that is drawing its arm in, if a moving block of Java's stands for one.
fn retracting(sim: &Simulation, pos: Pos) -> Option<parts::Piston> {
    match redstone::motion(sim.ecs(), pos)
        .filter(|motion| motion.is_retracting)?
        .block
        .part()?
    {
        Part::Piston(piston) => Some(parts::Piston {
            arm: Arm::Retracting,
            ..piston
        }),
        _ => None,
    }
}

/// The sprite of a block on its own, or of one cell of a larger object.
pub fn icon(block: Block) -> SpriteId {
    Look::of(block).sprite()
}

/// The sprite of something that is falling or lying loose.
pub fn thing_sprite(thing: &Thing) -> SpriteId {
    match thing {
        Thing::Items(_) => Overlay::Items.sprite(),
        Thing::Block(block) => icon(*block),
        Thing::Tnt => Overlay::PrimedTnt.sprite(),
    }
}

/// Like [`icon`], but a larger object is shrunk to fit.
pub fn thumbnail(block: Block) -> SpriteId {
    match Look::of(block) {
        Look::Tile(pose, _) => Look::WholeObject(pose).sprite(),
        look => look.sprite(),
    }
}

/// What is sliding into a cell, and the side that it comes from: a moving block, a head on its way
/// out, or a head on its way back into its piston.
pub fn slide(sim: &Simulation, pos: Pos, cell: &Cell) -> Option<(Block, Dir)> {
    let part = cell.block.part()?;
    let piston = matches!(part, Part::Moving(_))
        .then(|| retracting(sim, pos))
        .flatten();
    match piston.map_or(part, Part::from) {
        Part::Moving(parts::Moving) => {
            redstone::motion(sim.ecs(), pos).map(|motion| (motion.block, motion.toward.opposite()))
        }
        Part::Piston(parts::Piston {
            facing,
            sticky,
            arm: Arm::Retracting,
        }) => Some((
            Part::PistonHead(parts::PistonHead { facing, sticky }).into(),
            facing,
        )),
        Part::PistonHead(parts::PistonHead { facing, .. }) => {
            let body = sim.cell(pos.step(facing.opposite())).block.part()?;
            matches!(
                body,
                Part::Piston(parts::Piston {
                    arm: Arm::Extending,
                    ..
                })
            )
            .then_some((cell.block, facing.opposite()))
        }
        _ => None,
    }
}
