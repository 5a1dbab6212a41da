//! Which chunks of a view have changed since it was last drawn.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use itertools::iproduct;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Sampled, Simulation, TileState};
use crate::world::{
    Block, Chunk, ChunkPos, Dir, Grid, Pos,
    entities::{self, TileEntities},
};

type Chunks = FxHashSet<ChunkPos>;

/// Keeps the tiles in view [`Sampled`], and finds from their changes what must be drawn again.
///
/// A view shows its own layer and the one below. A simulation takes one sight at a time.
#[derive(Debug, Default)]
pub struct Sight {
    load_id: Option<u64>,
    /// The stored cells that the last picture rested on. A chunk that is shared is copied when it is
    /// written, so any change gives it a new address.
    stored: FxHashMap<ChunkPos, Option<Arc<Chunk>>>,
    /// The chunks whose tiles are sampled, each with whether it has actuators. Those change blocks
    /// that have no entity to say so.
    sampled: FxHashMap<ChunkPos, bool>,
}

impl Sight {
    /// Moves the view to some chunks, and returns those that are new to it or may look different.
    pub fn look(&mut self, sim: &mut Simulation, view: &Chunks) -> Chunks {
        if self.load_id.replace(sim.load_id()) != Some(sim.load_id()) {
            self.stored.clear();
        }
        let rewritten = self.find_rewritten(sim.grid(), view);
        let shown: Chunks = view.iter().flat_map(|&chunk| shown_with(chunk)).collect();
        let mut changed = self.mark(sim.ecs_mut(), &shown, &rewritten);
        sim.sample();
        let news = sim.ecs_mut().run_system_cached(chunks_with_news);
        changed.extend(news.expect("the system only reads"));

        let has_changed = |&chunk: &ChunkPos| {
            shown_with(chunk).iter().any(|own| changed.contains(own))
                || shaping(chunk).any(|near| rewritten.contains(&near))
        };
        view.iter().copied().filter(has_changed).collect()
    }

    fn find_rewritten(&mut self, grid: &Grid, view: &Chunks) -> Chunks {
        let near = view.iter().flat_map(|&chunk| shaping(chunk));
        let now = near.map(|at| (at, grid.chunk(at).cloned())).collect();
        let before = std::mem::replace(&mut self.stored, now);
        let address = |chunk: &Option<Arc<Chunk>>| chunk.as_ref().map(Arc::as_ptr);
        let is_new = |&(at, now): &(_, _)| before.get(at).map(address) != Some(address(now));
        self.stored
            .iter()
            .filter(is_new)
            .map(|(&at, _)| at)
            .collect()
    }

    /// Has just the tiles of some chunks sampled. Returns those for which sampling is not enough.
    fn mark(&mut self, ecs: &mut World, shown: &Chunks, rewritten: &Chunks) -> Chunks {
        let before = self.sampled.len();
        self.sampled.retain(|chunk, _| shown.contains(chunk));
        if self.sampled.len() < before {
            entities::sleep_except(ecs, |chunk| shown.contains(&chunk));
            let mut tiles = ecs.query_filtered::<(Entity, &Pos), With<Sampled>>();
            let left = (tiles.iter(ecs)).filter(|&(_, &pos)| !shown.contains(&ChunkPos::of(pos)));
            for tile in Vec::from_iter(left.map(|(tile, _)| tile)) {
                ecs.entity_mut(tile).remove::<Sampled>();
            }
        }
        let needs_redrawing = |&chunk: &ChunkPos| {
            let is_new = rewritten.contains(&chunk) || !self.sampled.contains_key(&chunk);
            if is_new {
                self.sampled.insert(chunk, mark_chunk(ecs, chunk));
            }
            is_new || self.sampled[&chunk]
        };
        shown.iter().copied().filter(needs_redrawing).collect()
    }
}

/// Has a chunk's tiles sampled, and says whether it has actuators.
fn mark_chunk(ecs: &mut World, chunk: ChunkPos) -> bool {
    entities::wake(ecs, chunk);
    let (grid, index) = (ecs.resource::<Grid>(), ecs.resource::<TileEntities>());
    let cells = || (grid.chunk(chunk).into_iter()).flat_map(|ids| ids.0.map(|id| grid.resolve(id)));
    let has_actuators = cells().any(|cell| cell.actuator);
    let unmarked: Vec<_> = (cells().enumerate())
        .filter(|(_, cell)| cell.block.is_entity())
        .filter_map(|(nth, _)| index.get(chunk.pos(nth)))
        .filter(|&tile| !ecs.entity(tile).contains::<Sampled>())
        .map(|tile| (tile, Sampled))
        .collect();
    ecs.insert_batch(unmarked);
    has_actuators
}

fn chunks_with_news(
    tiles: Query<&Pos, (With<Sampled>, Or<(Changed<Block>, Changed<TileState>)>)>,
) -> Chunks {
    tiles.iter().copied().map(ChunkPos::of).collect()
}

fn shown_with(chunk: ChunkPos) -> [ChunkPos; 2] {
    [chunk, chunk.step(Dir::Down)]
}

/// The chunks whose blocks shape the dust and the wires that a chunk shows.
fn shaping(chunk: ChunkPos) -> impl Iterator<Item = ChunkPos> {
    let below = chunk.step(Dir::Down);
    let layers = [chunk.step(Dir::Up), chunk, below, below.step(Dir::Down)];
    let beside = iproduct!(layers, Dir::HORIZONTAL).map(|(layer, side)| layer.step(side));
    layers.into_iter().chain(beside)
}
