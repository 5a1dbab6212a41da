//! One tilemap for each plane of each chunk in sight.
//!
//! Spawning a tile costs several times as much as changing one, so a tilemap that leaves the view
//! is kept for the next that enters it. A frame changes only so many tiles, and the rest wait.

use bevy::{asset::RenderAssetUsages, prelude::*, window::RequestRedraw};
use bevy_ecs_tilemap::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{
    colour, depth, image, placement,
    scene::{Plane, Sheet},
};
use crate::{
    art::{Atlas, SpriteId, TILE, palette::Rgba},
    sandbox::{Frame, View, corner},
    world::{Chunk, ChunkPos},
};

/// The work that a frame may do, in changes of one tile.
const BUDGET: usize = 3000;
/// What spawning or despawning a tile costs in those.
const SPAWN_COST: usize = 4;
/// How many tilemaps are kept out of use.
const SPARES: usize = 48;

const SIDE: u32 = Chunk::SIDE as u32;

type Key = (ChunkPos, Plane);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TilemapPlugin)
        .init_resource::<Backlog>()
        .init_resource::<Tilemaps>()
        .add_systems(Update, (catch_up, position).chain().in_set(Frame::Draw));
}

/// The sheets that have changed and are not yet drawn. An empty one is to go.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Backlog(IndexMap<Key, Sheet>);

#[derive(Resource)]
struct Tilemaps {
    atlas: Handle<Image>,
    in_use: FxHashMap<Key, Tilemap>,
    spare: Vec<(Plane, Tilemap)>,
}

struct Tilemap {
    entity: Entity,
    /// For each cell of the chunk, its tile if it has needed one, with what that shows.
    tiles: Vec<Option<(Entity, Option<(SpriteId, Rgba)>)>>,
}

type Tiles<'w, 's> = Query<
    'w,
    's,
    (
        &'static mut TileTextureIndex,
        &'static mut TileColor,
        &'static mut TileVisible,
    ),
>;

impl FromWorld for Tilemaps {
    fn from_world(world: &mut World) -> Self {
        let pixels = Atlas::get().image();
        let atlas = image(
            pixels.width(),
            pixels.height(),
            pixels.to_vec(),
            RenderAssetUsages::all(),
        );
        Self {
            atlas: world.add_asset(atlas),
            in_use: default(),
            spare: default(),
        }
    }
}

fn catch_up(
    mut commands: Commands,
    mut backlog: ResMut<Backlog>,
    mut maps: ResMut<Tilemaps>,
    mut tiles: Tiles,
    mut redraw: EventWriter<RequestRedraw>,
) {
    // A spare keeps its old tiles, so it may be taken again in the same frame.
    backlog.retain(|&key, sheet| {
        if sheet.is_empty()
            && let Some(map) = maps.in_use.remove(&key)
        {
            maps.spare.push((key.1, map));
        }
        !sheet.is_empty()
    });
    let mut spent = 0;
    while spent < BUDGET
        && let Some((key, sheet)) = backlog.shift_remove_index(0)
    {
        let mut map = maps.take(key, &mut commands);
        spent += map.show(&sheet, &mut commands, &mut tiles);
        maps.in_use.insert(key, map);
    }
    while spent < BUDGET && maps.spare.len() > SPARES {
        spent += maps.spare.remove(0).1.despawn(&mut commands);
    }
    if spent >= BUDGET {
        redraw.write(RequestRedraw);
    }
}

impl Tilemaps {
    /// The tilemap of a plane, or else a spare from the same plane, which will be about as full.
    fn take(&mut self, key: Key, commands: &mut Commands) -> Tilemap {
        let spare = || {
            let index = self.spare.iter().rposition(|(plane, _)| *plane == key.1)?;
            Some(self.spare.remove(index).1)
        };
        self.in_use
            .remove(&key)
            .or_else(spare)
            .unwrap_or_else(|| Tilemap::spawn(&self.atlas, commands))
    }
}

impl Tilemap {
    fn spawn(atlas: &Handle<Image>, commands: &mut Commands) -> Self {
        let tile_size = TilemapTileSize::new(TILE as f32, TILE as f32);
        let bundle = TilemapBundle {
            size: TilemapSize::new(SIDE, SIDE),
            tile_size,
            grid_size: tile_size.into(),
            texture: TilemapTexture::Single(atlas.clone()),
            anchor: TilemapAnchor::TopLeft,
            render_settings: TilemapRenderSettings {
                render_chunk_size: UVec2::splat(SIDE),
                ..default()
            },
            ..default()
        };
        Self {
            entity: commands.spawn(bundle).id(),
            tiles: vec![None; Chunk::AREA],
        }
    }

    /// Changes the tiles that differ from a sheet, and returns what that cost.
    fn show(&mut self, sheet: &Sheet, commands: &mut Commands, tiles: &mut Tiles) -> usize {
        let mut wanted = vec![None; Chunk::AREA];
        for &(index, sprite, tint) in sheet {
            wanted[index] = Some((sprite, tint));
        }
        let mut cost = 0;
        for (index, (slot, wanted)) in self.tiles.iter_mut().zip(wanted).enumerate() {
            match (slot, wanted) {
                (Some((tile, shown)), _) if *shown != wanted => {
                    let Ok((mut texture, mut color, mut visible)) = tiles.get_mut(*tile) else {
                        continue;
                    };
                    visible.0 = wanted.is_some();
                    if let Some((sprite, tint)) = wanted {
                        (texture.0, color.0) = (sprite.index(), colour(tint));
                    }
                    *shown = wanted;
                    cost += 1;
                }
                (slot @ None, Some((sprite, tint))) => {
                    let position =
                        TilePos::new(index as u32 / SIDE, SIDE - 1 - index as u32 % SIDE);
                    let tile = commands.spawn(TileBundle {
                        position,
                        old_position: TilePosOld(position),
                        tilemap_id: TilemapId(self.entity),
                        texture_index: TileTextureIndex(sprite.index()),
                        color: TileColor(colour(tint)),
                        ..default()
                    });
                    *slot = Some((tile.id(), wanted));
                    cost += SPAWN_COST;
                }
                _ => {}
            }
        }
        cost
    }

    fn despawn(self, commands: &mut Commands) -> usize {
        commands.entity(self.entity).despawn();
        let tiles = self.tiles.into_iter().flatten();
        tiles
            .map(|(tile, _)| commands.entity(tile).despawn())
            .count()
            * SPAWN_COST
    }
}

fn position(
    view: Res<View>,
    maps: Res<Tilemaps>,
    mut placed: Query<(&mut Transform, &mut Visibility), With<TilemapType>>,
) {
    for ((chunk, plane), map) in &maps.in_use {
        if let Ok((mut transform, mut visibility)) = placed.get_mut(map.entity) {
            let depth = depth::TILES + plane.index() as f32;
            transform.set_if_neq(placement(&view, corner(chunk.pos(0)), TILE as f32, depth));
            visibility.set_if_neq(Visibility::Inherited);
        }
    }
    for (_, map) in &maps.spare {
        if let Ok((_, mut visibility)) = placed.get_mut(map.entity) {
            visibility.set_if_neq(Visibility::Hidden);
        }
    }
}
