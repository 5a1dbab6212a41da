//! The entities of circuit tiles: each has its [`Pos`], its [`Block`] and the components of its roles.
//!
//! In a world of ordinary size every circuit tile is an entity. In a huge one, Terraria's passive
//! tiles are entities only while their chunk is awake.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Block, Capacitor, Cell, ChunkPos, Consumer, Grid, Inventory, Pos, Producer, Roles, Toggleable,
    Trigger, Triggerable, terraria::TileId,
};

/// A world with more passive tiles than this is huge.
const HUGE: usize = 500_000;

/// Finds the entity at a position.
#[derive(Resource, Debug, Default)]
pub struct TileEntities {
    by_pos: FxHashMap<Pos, Entity>,
    /// The chunks that are awake, in a huge world.
    awake: Option<FxHashSet<ChunkPos>>,
}

impl TileEntities {
    /// The entity of the tile at a position, if it has one.
    pub fn get(&self, pos: Pos) -> Option<Entity> {
        self.by_pos.get(&pos).copied()
    }

    /// Says which entity, if any, is now in a cell.
    pub(crate) fn list(&mut self, pos: Pos, entity: Option<Entity>) {
        match entity {
            Some(entity) => self.by_pos.insert(pos, entity),
            None => self.by_pos.remove(&pos),
        };
    }

    fn is_awake(&self, chunk: ChunkPos) -> bool {
        self.awake
            .as_ref()
            .is_none_or(|awake| awake.contains(&chunk))
    }
}

/// A host's own tiles, each with its block. Their entities are the host's, and so are never
/// despawned here: one whose cell is overwritten waits for its block to come back.
#[derive(Resource, Debug, Default)]
pub(crate) struct CustomTiles(pub BTreeMap<Pos, (Entity, Block)>);

impl CustomTiles {
    pub fn owns(&self, pos: Pos, entity: Entity) -> bool {
        self.0.get(&pos).is_some_and(|&(own, _)| own == entity)
    }

    fn standing_for(&self, pos: Pos, block: Block) -> Option<Entity> {
        let &(entity, own) = self.0.get(&pos)?;
        (own.name() == block.name()).then_some(entity)
    }
}

/// Makes a custom tile's entity an ordinary one of its host again.
pub(crate) fn forget_custom(ecs: &mut World, pos: Pos, entity: Entity) {
    if ecs.resource::<CustomTiles>().owns(pos, entity) {
        ecs.resource_mut::<CustomTiles>().0.remove(&pos);
        _ = ecs
            .get_entity_mut(entity)
            .map(|mut tile| _ = tile.remove::<Block>());
    }
}

/// Spawns the entities of a freshly loaded [`Grid`].
pub(crate) fn populate(ecs: &mut World) {
    let (grid, custom) = (ecs.resource::<Grid>(), ecs.resource::<CustomTiles>());
    let huge = grid.count(|cell| can_sleep(cell.block)) > HUGE;
    let wanted = |cell: &Cell| cell.block.is_entity() && !(huge && can_sleep(cell.block));
    let mut by_roles = vec![Vec::new(); usize::from(Roles::all().bits()) + 1];
    let mut one_by_one = Vec::new();
    for (pos, &Cell { block, .. }) in grid.find(wanted) {
        match has_inventory(block) || custom.0.contains_key(&pos) {
            true => one_by_one.push((pos, block)),
            false => by_roles[usize::from(block.roles().bits())].push((pos, block)),
        }
    }
    let mut by_pos = FxHashMap::default();
    by_pos.reserve(one_by_one.len() + by_roles.iter().map(Vec::len).sum::<usize>());
    for (bits, tiles) in (0..).zip(by_roles).filter(|(_, tiles)| !tiles.is_empty()) {
        let entities = spawn_all(ecs, &tiles, Roles::from_bits_retain(bits));
        by_pos.extend(tiles.into_iter().map(|(pos, _)| pos).zip(entities));
    }
    by_pos.extend((one_by_one.into_iter()).map(|(pos, block)| (pos, spawn(ecs, pos, block))));
    ecs.insert_resource(TileEntities {
        by_pos,
        awake: huge.then(FxHashSet::default),
    });
}

/// Despawns the tiles of the build, listed or in mid-push.
pub(crate) fn despawn_all(ecs: &mut World) {
    if ecs.remove_resource::<TileEntities>().is_some() {
        let mut tiles = ecs.query_filtered::<(Entity, &Pos), With<Block>>();
        // From the last, so that no row of a table has to be moved.
        for (entity, pos) in Vec::from_iter(tiles.iter(ecs).map(|(entity, &pos)| (entity, pos)))
            .into_iter()
            .rev()
        {
            despawn(ecs, pos, entity);
        }
    }
}

fn despawn(ecs: &mut World, pos: Pos, entity: Entity) {
    if !ecs.resource::<CustomTiles>().owns(pos, entity) {
        _ = ecs.try_despawn(entity);
    }
}

/// Replaces the entity at a position, after its block has become a different one.
pub(crate) fn respawn(ecs: &mut World, pos: Pos) {
    if let Some(old) = ecs.resource_mut::<TileEntities>().by_pos.remove(&pos) {
        despawn(ecs, pos, old);
    }
    let block = ecs.resource::<Grid>().block(pos);
    let asleep = can_sleep(block) && !ecs.resource::<TileEntities>().is_awake(ChunkPos::of(pos));
    if block.is_entity() && !asleep {
        let entity = spawn(ecs, pos, block);
        ecs.resource_mut::<TileEntities>().list(pos, Some(entity));
    }
}

/// Makes entities of all the circuit tiles in a chunk that is seen, edited or probed.
pub fn wake(ecs: &mut World, chunk: ChunkPos) {
    let mut entities = ecs.resource_mut::<TileEntities>();
    if entities
        .awake
        .as_mut()
        .is_some_and(|awake| awake.insert(chunk))
    {
        respawn_sleepers(ecs, chunk);
    }
}

/// Lets the awake chunks of a huge world sleep again, except those to keep.
pub fn sleep_except(ecs: &mut World, keep: impl Fn(ChunkPos) -> bool) {
    let mut entities = ecs.resource_mut::<TileEntities>();
    let Some(awake) = &mut entities.awake else {
        return;
    };
    let tired: Vec<_> = awake.extract_if(|&chunk| !keep(chunk)).collect();
    for chunk in tired {
        respawn_sleepers(ecs, chunk);
    }
}

fn respawn_sleepers(ecs: &mut World, chunk: ChunkPos) {
    for pos in chunk.region().positions() {
        if can_sleep(ecs.resource::<Grid>().block(pos)) {
            respawn(ecs, pos);
        }
    }
}

fn can_sleep(block: Block) -> bool {
    (block.tile())
        .is_some_and(|tile| tile.behaviour().is_passive() && tile.id != TileId::CUSTOM_TOGGLEABLE)
}

fn has_inventory(block: Block) -> bool {
    block.part().is_some_and(|part| part.has_inventory())
}

/// Spawns tiles with the same roles: in one batch, which is much faster, if they have one.
fn spawn_all(ecs: &mut World, tiles: &[(Pos, Block)], roles: Roles) -> Vec<Entity> {
    fn batch<Role: Bundle<Effect = ()> + Default>(
        ecs: &mut World,
        tiles: &[(Pos, Block)],
    ) -> Vec<Entity> {
        ecs.spawn_batch(
            tiles
                .iter()
                .map(|&(pos, block)| (pos, block, Role::default())),
        )
        .collect()
    }
    match roles {
        _ if roles.is_empty() => batch::<()>(ecs, tiles),
        Roles::PRODUCER => batch::<Producer>(ecs, tiles),
        Roles::CAPACITOR => batch::<Capacitor>(ecs, tiles),
        Roles::CONSUMER => batch::<Consumer>(ecs, tiles),
        Roles::TRIGGER => batch::<Trigger>(ecs, tiles),
        Roles::TOGGLEABLE => batch::<Toggleable>(ecs, tiles),
        Roles::TRIGGERABLE => batch::<Triggerable>(ecs, tiles),
        _ => tiles
            .iter()
            .map(|&(pos, block)| spawn(ecs, pos, block))
            .collect(),
    }
}

/// Spawns a tile's entity without listing it, as for a block in mid-push. A custom tile has its own.
pub(crate) fn spawn(ecs: &mut World, pos: Pos, block: Block) -> Entity {
    if let Some(entity) = ecs.resource::<CustomTiles>().standing_for(pos, block) {
        return entity;
    }
    let entity = ecs.spawn_empty().id();
    equip(ecs, entity, pos, block);
    entity
}

/// Gives a new entity the components of a tile.
pub(crate) fn equip(ecs: &mut World, entity: Entity, pos: Pos, block: Block) {
    let inventory = has_inventory(block).then(|| Inventory::stored_at(ecs.resource(), pos));
    let mut entity = ecs.entity_mut(entity);
    match inventory {
        Some(inventory) => entity.insert((pos, block, inventory)),
        None => entity.insert((pos, block)),
    };
    for role in block.roles() {
        match role {
            Roles::PRODUCER => entity.insert(Producer::default()),
            Roles::CAPACITOR => entity.insert(Capacitor::default()),
            Roles::CONSUMER => entity.insert(Consumer::default()),
            Roles::TRIGGER => entity.insert(Trigger),
            Roles::TOGGLEABLE => entity.insert(Toggleable),
            _ => entity.insert(Triggerable::default()),
        };
    }
}
