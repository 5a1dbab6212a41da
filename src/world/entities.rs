//! The entities of circuit tiles: each has its [`Pos`] and the components of its roles.
//!
//! In a world of ordinary size every circuit tile is an entity. In a huge one, Terraria's passive
//! tiles are entities only while their chunk is awake.

use bevy_ecs::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Block, Capacitor, Cell, ChunkPos, Consumer, Grid, Pos, Producer, Roles, Toggleable, Trigger,
    Triggerable,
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

    fn is_awake(&self, chunk: ChunkPos) -> bool {
        self.awake
            .as_ref()
            .is_none_or(|awake| awake.contains(&chunk))
    }
}

/// Spawns the entities of a freshly loaded [`Grid`].
pub fn populate(ecs: &mut World) {
    let grid = ecs.resource::<Grid>();
    let huge = grid.count(|cell| can_sleep(cell.block)) > HUGE;
    let wanted = |cell: &Cell| cell.block.is_circuit() && !(huge && can_sleep(cell.block));
    let mut by_roles = vec![Vec::new(); usize::from(Roles::all().bits()) + 1];
    for (pos, cell) in grid.find(wanted) {
        by_roles[usize::from(cell.block.roles().bits())].push(pos);
    }
    let mut by_pos = FxHashMap::default();
    by_pos.reserve(by_roles.iter().map(Vec::len).sum());
    for (bits, tiles) in (0..).zip(by_roles).filter(|(_, tiles)| !tiles.is_empty()) {
        let entities = spawn_all(ecs, &tiles, Roles::from_bits_retain(bits));
        by_pos.extend(tiles.into_iter().zip(entities));
    }
    ecs.insert_resource(TileEntities {
        by_pos,
        awake: huge.then(FxHashSet::default),
    });
}

/// Replaces the entity at a position, after its block has become a different one.
pub fn respawn(ecs: &mut World, pos: Pos) -> Option<Entity> {
    if let Some(old) = ecs.resource_mut::<TileEntities>().by_pos.remove(&pos) {
        ecs.despawn(old);
    }
    let block = ecs.resource::<Grid>().block(pos);
    let asleep = can_sleep(block) && !ecs.resource::<TileEntities>().is_awake(ChunkPos::of(pos));
    (block.is_circuit() && !asleep).then(|| {
        let entity = spawn(ecs, pos, block.roles());
        ecs.resource_mut::<TileEntities>()
            .by_pos
            .insert(pos, entity);
        entity
    })
}

/// Says which entity, if any, is now in each of some cells, after pistons have moved blocks.
pub fn relist(ecs: &mut World, cells: &[(Pos, Option<Entity>)]) {
    let by_pos = &mut ecs.resource_mut::<TileEntities>().into_inner().by_pos;
    for &(pos, entity) in cells {
        match entity {
            Some(entity) => by_pos.insert(pos, entity),
            None => by_pos.remove(&pos),
        };
    }
    for &(pos, entity) in cells {
        if let Some(mut at) = entity.and_then(|entity| ecs.get_mut::<Pos>(entity)) {
            *at = pos;
        }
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
    block
        .tile()
        .is_some_and(|tile| tile.behaviour().is_passive())
}

/// Spawns tiles with the same roles: in one batch, which is much faster, if they have one.
fn spawn_all(ecs: &mut World, tiles: &[Pos], roles: Roles) -> Vec<Entity> {
    fn batch<Role: Bundle<Effect = ()> + Default>(ecs: &mut World, tiles: &[Pos]) -> Vec<Entity> {
        ecs.spawn_batch(tiles.iter().map(|&pos| (pos, Role::default())))
            .collect()
    }
    match roles {
        _ if roles.is_empty() => batch::<()>(ecs, tiles),
        Roles::PRODUCER => batch::<Producer>(ecs, tiles),
        Roles::CAPACITOR => batch::<Capacitor>(ecs, tiles),
        Roles::CONSUMER => batch::<Consumer>(ecs, tiles),
        Roles::TRIGGER => batch::<Trigger>(ecs, tiles),
        Roles::TOGGLEABLE => batch::<Toggleable>(ecs, tiles),
        _ => tiles.iter().map(|&pos| spawn(ecs, pos, roles)).collect(),
    }
}

/// Spawns a tile's entity without listing it, as for a block in mid-push.
pub fn spawn(ecs: &mut World, pos: Pos, roles: Roles) -> Entity {
    let mut entity = ecs.spawn(pos);
    for role in roles {
        match role {
            Roles::PRODUCER => entity.insert(Producer::default()),
            Roles::CAPACITOR => entity.insert(Capacitor::default()),
            Roles::CONSUMER => entity.insert(Consumer::default()),
            Roles::TRIGGER => entity.insert(Trigger),
            Roles::TOGGLEABLE => entity.insert(Toggleable),
            _ => entity.insert(Triggerable::default()),
        };
    }
    entity.id()
}
