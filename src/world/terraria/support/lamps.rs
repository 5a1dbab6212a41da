//! Finding the lamps that have no gate, among the millions of a memory.

use std::{rc::Rc, sync::Arc};

use rustc_hash::FxHashMap;

use crate::world::{
    Chunk, Dir, Grid, Pos,
    terraria::{LogicTile, Tile},
};

/// Each lamp with no lamp or gate beneath it. A chunk that repeats, over the same chunk below, is
/// searched once.
pub fn without_gate(grid: &Grid) -> impl Iterator<Item = (Pos, Tile)> {
    let logic = grid.palette().map(|cell| LogicTile::from(cell.block));
    let (is_lamp, is_other): (Vec<_>, Vec<_>) = logic
        .map(|tile| (matches!(tile, LogicTile::Lamp(_)), tile == LogicTile::Other))
        .unzip();
    let has_lamps = is_lamp.contains(&true);
    let search = move |chunk: &Chunk, below: &Chunk| -> Rc<[u16]> {
        let beneath = |index: usize| match (index + 1) % Chunk::SIDE {
            0 => below.0[index + 1 - Chunk::SIDE],
            _ => chunk.0[index + 1],
        };
        let lamps = chunk.find(&is_lamp).into_iter();
        (lamps.filter(|&index| is_other[beneath(index.into()).index()])).collect()
    };
    let mut searched = FxHashMap::default();
    let chunks = has_lamps.then(|| grid.chunks()).into_iter().flatten();
    chunks.flat_map(move |(at, chunk)| {
        let below = grid.chunk(at.step(Dir::South));
        let found = searched
            .entry((Arc::as_ptr(chunk), below.map(Arc::as_ptr)))
            .or_insert_with(|| search(chunk, below.map_or(&Chunk::EMPTY, |below| below)))
            .clone();
        let lamps = (0..found.len()).map(move |nth| at.pos(found[nth].into()));
        lamps.filter_map(|pos| Some((pos, grid.block(pos).tile()?)))
    })
}
