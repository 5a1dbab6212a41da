//! The tile section: records column by column, each with a run of copies below it.

use std::io::Read;

use super::{
    Layout,
    binary::Lookahead,
    record::{LONG_RUN, Record, SHORT_RUN},
};
use crate::{
    formats::{
        canvas::Canvas,
        error::{Cause, Result},
    },
    world::{Cell, CellId, Chunk, ChunkPos, Grid, Pos, Region, terraria::TileId},
};

/// The most bytes that a record and its run can take.
const LONGEST: usize = 17;

/// Reads a strip of one chunk's width at a time, so that only distinct chunks are ever held.
pub fn read(input: &mut Lookahead<impl Read>, layout: &Layout) -> Result<Canvas> {
    let size = layout.area.size();
    let (width, height) = (size.x as usize, size.z as usize);
    let stride = height.next_multiple_of(Chunk::SIDE);
    let mut strip = vec![CellId::EMPTY; Chunk::SIDE * stride];
    let mut decoder = Decoder {
        layout,
        canvas: Canvas::default(),
        recent: Box::new([(0, CellId::EMPTY); RECENT]),
    };
    let mut chunk = Chunk::EMPTY;
    for left in (0..width).step_by(Chunk::SIDE) {
        for (x, column) in (left..).zip(strip.chunks_exact_mut(stride)) {
            if x < width {
                let bytes = input.peek(height * LONGEST)?;
                let used = decoder.column(bytes, &mut column[..height], x)?;
                input.consume(used)?;
            } else {
                column.fill(CellId::EMPTY);
            }
        }
        for top in (0..height).step_by(Chunk::SIDE) {
            let parts = chunk.0.as_chunks_mut::<{ Chunk::SIDE }>().0.iter_mut();
            for (part, column) in parts.zip(strip.chunks_exact(stride)) {
                part.copy_from_slice(&column[top..][..Chunk::SIDE]);
            }
            let at = ChunkPos::of(Pos::flat(left as i32, top as i32));
            decoder.canvas.set_chunk(at, &chunk)?;
        }
    }
    Ok(decoder.canvas)
}

const RECENT: usize = 1 << 12;

struct Decoder<'a> {
    layout: &'a Layout,
    canvas: Canvas,
    /// Records met lately, by hash. A world repeats a few hundred, so few are ever decoded.
    recent: Box<[(u128, CellId); RECENT]>,
}

impl Decoder<'_> {
    /// Fills one column, and returns the number of bytes that it took.
    fn column(&mut self, bytes: &[u8], column: &mut [CellId], x: usize) -> Result<usize> {
        let (mut at, mut y) = (0, 0);
        while y < column.len() {
            let next = bytes[at..].first_chunk().expect("room for each record");
            let record = Record::at_start(u128::from_le_bytes(*next), self.layout);
            let id = self.id_of(record)?;
            at += record.length;
            column[y] = id;
            y += 1;
            if next[0] & (SHORT_RUN | LONG_RUN) != 0 {
                let long = next[0] & LONG_RUN != 0;
                let high = if long { bytes[at + 1] } else { 0 };
                let run = usize::from(u16::from_le_bytes([bytes[at], high]));
                at += 1 + usize::from(long);
                // Filling a fixed length is faster, and the next records overwrite the excess.
                if run <= 16
                    && let Some(copies) = column[y..].first_chunk_mut()
                {
                    *copies = [id; 16];
                } else if let Some(copies) = column.get_mut(y..y + run) {
                    copies.fill(id);
                } else {
                    let problem = format!("the tiles at ({x}, {}) run past the bottom", y - 1);
                    return Err(Cause::Damaged(problem));
                }
                y += run;
            }
        }
        Ok(at)
    }

    #[inline(always)]
    fn id_of(&mut self, record: Record) -> Result<CellId> {
        let folded = record.bytes as u64 ^ ((record.bytes >> 64) as u64).rotate_left(29);
        let slot = (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT.ilog2())) as usize;
        if self.recent[slot].0 != record.bytes {
            self.remember(slot, record)?;
        }
        Ok(self.recent[slot].1)
    }

    #[cold]
    fn remember(&mut self, slot: usize, record: Record) -> Result<()> {
        let id = self.canvas.intern(record.decode(self.layout))?;
        self.recent[slot] = (record.bytes, id);
        Ok(())
    }
}

/// Encodes columns as the game does, with the longest runs.
pub struct Encoder<'a> {
    grid: &'a Grid,
    area: Region,
    /// The record and the longest run of each cell in the palette.
    records: Vec<(Record, usize)>,
    /// The chunks that the last column passed through, with the place of the first.
    strip: (Option<ChunkPos>, Vec<&'a Chunk>),
    cells: Vec<CellId>,
    bytes: Vec<u8>,
}

impl<'a> Encoder<'a> {
    pub fn new(grid: &'a Grid, layout: &Layout) -> Self {
        let encode = |cell| (Record::encode(cell, layout), longest_run(cell));
        Self {
            grid,
            area: layout.area,
            records: grid.palette().map(encode).collect(),
            strip: (None, Vec::new()),
            cells: Vec::new(),
            bytes: vec![0; (layout.area.size().z as usize + 1) * LONGEST],
        }
    }

    pub fn column(&mut self, x: i32) -> &[u8] {
        let [top, bottom] = [self.area.min, self.area.max].map(|end| Pos { x, ..end });
        let (first, chunks) = &mut self.strip;
        if *first != Some(ChunkPos::of(top)) {
            *first = Some(ChunkPos::of(top));
            let chunk = |at| self.grid.chunk(at).map_or(&Chunk::EMPTY, |chunk| &**chunk);
            *chunks = ChunkPos::covering(Region::between(top, bottom))
                .map(chunk)
                .collect();
        }
        self.cells.clear();
        let start = Chunk::index_of(Pos::flat(x, 0));
        for chunk in chunks {
            self.cells
                .extend_from_slice(&chunk.0[start..][..Chunk::SIDE]);
        }
        let cells = &self.cells[Chunk::index_of(top) - start..][..self.area.size().z as usize];
        let used = encode_column(cells, &self.records, &mut self.bytes);
        &self.bytes[..used]
    }
}

/// The game stores each sensor and food platter alone, since it finds their entities as it reads.
fn longest_run(cell: &Cell) -> usize {
    match cell.block.tile().map(|tile| tile.id) {
        Some(TileId::SENSOR | TileId::FOOD_PLATTER) => 0,
        _ => i16::MAX as usize,
    }
}

fn encode_column(mut column: &[CellId], records: &[(Record, usize)], bytes: &mut [u8]) -> usize {
    let mut at = 0;
    while let Some((&id, below)) = column.split_first() {
        let (record, longest) = records[id.index()];
        let run = match below.first() == Some(&id) {
            true => run_of(id, &below[..below.len().min(longest)]),
            false => 0,
        };
        let (flag, run_length) = match run {
            0 => (0, 0),
            1..=255 => (SHORT_RUN, 1),
            _ => (LONG_RUN, 2),
        };
        // Whole words are stored, and the next record overwrites what is not used.
        bytes[at..][..16].copy_from_slice(&(record.bytes | u128::from(flag)).to_le_bytes());
        at += record.length;
        bytes[at..][..2].copy_from_slice(&(run as u16).to_le_bytes());
        at += run_length;
        column = &below[run..];
    }
    at
}

/// How many cells at the start are copies of one. Eight are compared at once.
fn run_of(id: CellId, cells: &[CellId]) -> usize {
    let eights = cells.as_chunks::<8>().0.iter();
    let whole = 8 * eights.take_while(|&&eight| eight == [id; 8]).count();
    whole
        + cells[whole..]
            .iter()
            .take_while(|&&next| next == id)
            .count()
}
