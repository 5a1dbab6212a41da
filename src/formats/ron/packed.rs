//! A large grid as it lies in memory: a palette, each distinct chunk once, and where they stand.

use std::{io::Read, sync::Arc};

use byteorder::{LE, ReadBytesExt};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{syntax, values::Blob};
use crate::{
    formats::{
        canvas::{Canvas, check_inside},
        error::{Cause, Result},
        limits, source,
    },
    world::{Cell, CellId, Chunk, ChunkPos, Grid, Pos},
};

#[derive(PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Packed {
    /// RON: a list of cells.
    palette: Blob,
    /// RON: what a drawn build has in `contents`.
    contents: Blob,
    /// Little-endian words: the number of distinct chunks, then for each its cells as places in
    /// the palette, the number of its copies, and the step from each copy to the next.
    chunks: Blob,
}

impl Packed {
    pub fn of(grid: &Grid) -> Self {
        let distinct = distinct_chunks(grid);
        let mut palette = Vec::new();
        let mut places = vec![None; grid.palette().len()];
        let mut words = vec![distinct.len() as i32];
        for (chunk, copies) in distinct {
            words.extend(chunk.0.iter().map(|&id| {
                *places[id.index()].get_or_insert_with(|| {
                    palette.push(*grid.resolve(id));
                    palette.len() as i32 - 1
                })
            }));
            words.push(copies.len() as i32);
            let mut last = Pos::default();
            for ChunkPos(at) in copies {
                let step = at - std::mem::replace(&mut last, at);
                words.extend([step.x, step.y, step.z]);
            }
        }
        words.iter_mut().for_each(|word| *word = word.to_le());
        Self {
            palette: Blob::pack(syntax::print(&palette, 1).as_bytes()),
            contents: Blob::pack(syntax::print(&super::contents_of(grid), 1).as_bytes()),
            chunks: Blob::pack(bytemuck::cast_slice(&words)),
        }
    }

    pub fn unpack(&self, canvas: &mut Canvas) -> Result<()> {
        let palette: Vec<Cell> = syntax::parse_ron(&source::text(self.palette.stream()?)?)?;
        let ids = palette.iter().map(|&cell| canvas.intern(cell));
        let ids = ids.collect::<Result<Vec<_>>>()?;
        let mut words = std::io::BufReader::new(self.chunks.stream()?);
        let distinct = words.read_u32::<LE>()?;
        limits::DISTINCT_CHUNKS.check(distinct)?;
        for _ in 0..distinct {
            let chunk = read_chunk(&mut words, &ids)?;
            let mut at = Pos::default();
            for _ in 0..words.read_u32::<LE>()? {
                at = read_step(&mut words, at)?;
                canvas.set_chunk(ChunkPos(at), &chunk)?;
            }
        }
        limits::TEXT.read_all(words)?;
        let contents = syntax::parse_ron(&source::text(self.contents.stream()?)?)?;
        super::fill(canvas, contents)
    }
}

/// Each distinct chunk that is not empty, with the places of its copies.
pub fn distinct_chunks(grid: &Grid) -> Vec<(&Chunk, Vec<ChunkPos>)> {
    let mut distinct = IndexSet::<&Chunk, rustc_hash::FxBuildHasher>::default();
    let mut by_pointer = FxHashMap::default();
    let mut copies: Vec<Vec<_>> = Vec::new();
    for (at, chunk) in grid.chunks() {
        let index = *by_pointer
            .entry(Arc::as_ptr(chunk))
            .or_insert_with(|| distinct.insert_full(chunk).0);
        copies.resize_with(distinct.len(), Vec::new);
        copies[index].push(at);
    }
    let all = distinct.into_iter().zip(copies);
    all.filter(|(chunk, _)| **chunk != Chunk::EMPTY).collect()
}

fn read_chunk(words: &mut impl Read, ids: &[CellId]) -> Result<Chunk> {
    let mut places = [0; Chunk::AREA];
    words.read_u32_into::<LE>(&mut places)?;
    let mut chunk = Chunk::EMPTY;
    for (id, place) in chunk.0.iter_mut().zip(places) {
        *id = *ids
            .get(place as usize)
            .ok_or_else(|| Cause::damaged("a packed cell is not in the palette"))?;
    }
    Ok(chunk)
}

fn read_step(words: &mut impl Read, from: Pos) -> Result<Pos> {
    let mut step = [0; 3];
    words.read_i32_into::<LE>(&mut step)?;
    let [x, y, z] = step.map(|along| along.clamp(-1 << 20, 1 << 20));
    let at = from + Pos::new(x, y, z);
    check_inside(ChunkPos(at).pos(0))?;
    Ok(at)
}
