//! A click on a tile.

use bevy::prelude::*;

use crate::{
    analysis::Drive,
    sandbox::{debugger::drive, editing::History, worker::Outbox},
    sim::{Action, Simulation},
    world::{
        Block, Pos, TileData,
        minecraft::{Part, Strength},
        terraria::Behaviour,
    },
};

/// The container or sign whose contents are being edited, if there is one.
#[derive(Resource, Clone, Debug, Default)]
pub struct Contents(pub Option<(Pos, Block, TileData)>);

/// Does what a player's click would, standing in for a mob on a plate and an arrow on a target.
pub(super) fn click(world: &mut World, pos: Pos) {
    let sim = world.resource::<Simulation>();
    let placed = sim.placed(pos);
    let block = placed.cell.block;
    if holds_contents(block) {
        let pos = block.tile().map_or(pos, |tile| tile.area(pos).min);
        let data = sim.grid().data(pos).cloned().unwrap_or_default();
        world
            .resource::<Outbox>()
            .insert(Contents(Some((pos, block, data))));
        return;
    }
    let action = match block.part() {
        Some(Part::Plate { strength, .. }) => Action::Stand(pos, (!strength.is_on()).into()),
        Some(Part::Target) => Action::Shoot(pos, Strength::MAX),
        Some(
            Part::Repeater { .. }
            | Part::Comparator { .. }
            | Part::NoteBlock { .. }
            | Part::DaylightSensor { .. },
        ) => {
            // A setting is part of the design, so changing it is an edit.
            world.resource_mut::<History>().record(vec![(pos, placed)]);
            Action::Use(pos)
        }
        _ if block == Block::Air => return,
        _ => Action::Use(pos),
    };
    drive(world, |driver| driver.act(action));
}

fn holds_contents(block: Block) -> bool {
    block.part().and_then(Part::slots).is_some()
        || block
            .tile()
            .is_some_and(|tile| tile.behaviour() == Behaviour::Announcement)
}
