//! A click on a tile.

use bevy::prelude::*;

use crate::{
    analysis::Drive,
    sandbox::{
        debugger::drive,
        editing::{History, cells_awaiting, holds_contents},
        worker::Outbox,
    },
    sim::{Action, Simulation},
    world::{
        Block, Pos, TileData,
        minecraft::{Part, Strength, parts},
    },
};

/// The container or sign whose contents are being edited, if there is one.
#[derive(Resource, Clone, Debug, Default)]
pub struct Contents(pub Option<(Pos, Block, TileData)>);

/// Does what a player's click would, standing in for a mob on a plate and an arrow on a target.
pub(super) fn click(world: &mut World, pos: Pos) {
    let sim = world.resource::<Simulation>();
    let (block, waiting) = (sim.cell(pos).block, sim.queued().len());
    if holds_contents(block) {
        let pos = block.tile().map_or(pos, |tile| tile.area(pos).min);
        let data = sim.grid().data(pos).cloned().unwrap_or_default();
        world
            .resource::<Outbox>()
            .insert(Contents(Some((pos, block, data))));
        return;
    }
    let action = match block.part() {
        Some(Part::Plate(parts::Plate { strength, .. })) => {
            Action::Stand(pos, (!strength.is_on()).into())
        }
        Some(Part::Target(parts::Target)) => Action::Shoot(pos, Strength::MAX),
        _ if block == Block::Air => return,
        _ => Action::Use(pos),
    };
    drive(world, |driver| driver.act(action));
    let before = cells_awaiting(world.resource(), waiting);
    world.resource_mut::<History>().record(before, None);
}
