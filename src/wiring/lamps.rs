//! Reads many logic lamps quickly, for dumping a computer's memory.

use bevy_ecs::prelude::*;

use super::GroupCache;
use crate::world::{Cell, Chunk, ChunkPos, Grid, Pos, terraria::Lamp};

/// Chunks kept at hand. A word is a column, so the next word crosses the same few.
const AT_HAND: usize = 16;

/// Tells whether the logic lamp at a position is lit or faulty, if there is one.
pub fn lamp_reader(ecs: &World) -> impl FnMut(Pos) -> Option<bool> {
    let (grid, cache) = (ecs.resource::<Grid>(), ecs.get_resource::<GroupCache>());
    let is_lit = |cell: &Cell| Some(cell.block.tile()?.lamp()? != Lamp::Off);
    let stored: Vec<_> = grid.palette().map(is_lit).collect();
    let mut at_hand: [Option<(ChunkPos, &Chunk, Option<&GroupCache>)>; AT_HAND] = [None; AT_HAND];
    move |pos| {
        let at = ChunkPos::of(pos);
        let slot = &mut at_hand[at.0.z as usize % AT_HAND];
        if slot.is_none_or(|(held, ..)| held != at) {
            *slot = Some((at, grid.chunk(at)?, cache.filter(|cache| cache.lags(at))));
        }
        let (_, chunk, lagging) = (*slot)?;
        let id = chunk.0[Chunk::index_of(pos)];
        match lagging {
            Some(cache) => is_lit(&cache.true_cell(pos, *grid.resolve(id))),
            None => stored[id.index()],
        }
    }
}
