//! What a role component does when a host adds or removes one.
//!
//! An entity that is spawned with a [`Pos`] and a role becomes a custom tile, and takes that cell.
//! A tile that loses a role, or is despawned, leaves its cell and the engines.

use bevy_ecs::{component::HookContext, prelude::*, world::DeferredWorld};

use super::edit;
use crate::world::{
    Block, Capacitor, Consumer, Dir, Placed, Pos, Producer, Roles, Toggleable, Trigger,
    Triggerable,
    entities::{self, CustomTiles, TileEntities},
};

pub(super) fn install(ecs: &mut World) {
    fn role<Role: Component, const BITS: u8>(ecs: &mut World) {
        ecs.register_component_hooks::<Role>()
            .on_add(|ecs, hook| join(ecs, hook.entity, Roles::from_bits_retain(BITS)))
            .on_remove(leave);
    }
    ecs.init_resource::<CustomTiles>();
    role::<Producer, { Roles::PRODUCER.bits() }>(ecs);
    role::<Capacitor, { Roles::CAPACITOR.bits() }>(ecs);
    role::<Consumer, { Roles::CONSUMER.bits() }>(ecs);
    role::<Trigger, { Roles::TRIGGER.bits() }>(ecs);
    role::<Toggleable, { Roles::TOGGLEABLE.bits() }>(ecs);
    role::<Triggerable, { Roles::TRIGGERABLE.bits() }>(ecs);
    // Dust, chests and sand have no role.
    ecs.register_component_hooks::<Block>().on_remove(leave);
}

fn join(mut ecs: DeferredWorld, entity: Entity, role: Roles) {
    // The build's own tiles come with their blocks, and the engines take those in by the batch.
    if ecs.entity(entity).contains::<Block>() {
        return;
    }
    ecs.commands().queue(move |ecs: &mut World| {
        let Some(mut tile) = ecs
            .get_entity_mut(entity)
            .ok()
            .filter(|tile| !tile.contains::<Block>())
        else {
            return;
        };
        let pos = *tile.get::<Pos>().expect("a role requires a position");
        let block = Block::custom(role, tile.get::<Dir>().copied().unwrap_or(Dir::East));
        tile.insert(block);
        ecs.resource_mut::<CustomTiles>()
            .0
            .insert(pos, (entity, block));
        // In mid-load it is placed with the others.
        if ecs.contains_resource::<TileEntities>() && crate::wiring::is_running(ecs) {
            set_block(ecs, pos, Block::Air);
            set_block(ecs, pos, block);
        }
    });
}

fn leave(mut ecs: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(&pos) = ecs.get::<Pos>(entity) else {
        return;
    };
    // The engines take a tile off the list before they despawn it.
    let is_listed = move |ecs: &World| {
        (ecs.get_resource::<TileEntities>()).is_some_and(|index| index.get(pos) == Some(entity))
    };
    if is_listed(&ecs) {
        ecs.commands().queue(move |ecs: &mut World| {
            if is_listed(ecs) {
                set_block(ecs, pos, Block::Air);
            }
            entities::forget_custom(ecs, pos, entity);
        });
    } else if ecs.resource::<CustomTiles>().owns(pos, entity) {
        ecs.commands()
            .queue(move |ecs: &mut World| entities::forget_custom(ecs, pos, entity));
    }
}

/// Gives each custom tile its cell in a build that was just loaded, unless that has it already.
pub(super) fn place_custom_tiles(ecs: &mut World) {
    for (pos, (entity, block)) in ecs.resource::<CustomTiles>().0.clone() {
        if ecs.resource::<TileEntities>().get(pos) != Some(entity) {
            set_block(ecs, pos, block);
        }
    }
}

fn set_block(ecs: &mut World, pos: Pos, block: Block) {
    let cell = edit::true_cell(ecs, pos).with_block(block);
    edit::apply(ecs, [(pos, Placed::from(cell))]);
}
