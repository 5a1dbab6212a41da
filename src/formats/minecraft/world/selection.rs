//! The cells to take from a world, and laying those of each section.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Section, circuits::Circuit};
use crate::{
    formats::{
        error::{Cause, Result},
        limits,
        minecraft::{XYZ, assembly::Assembly, difference, named_pos},
        nbt::Tag,
    },
    world::{
        Block, Build, Cell, CellId, Chunk, ChunkPos, Dir, Pos, Region,
        minecraft::{Part, parts::Plain},
    },
};

/// Which of a section's cells are wanted: a row along x for each `16 y + z`.
type Mask = [u16; 256];

/// Some of a world's cells, by their true coordinates.
pub struct Selection {
    bounds: Region,
    /// The sections and their columns, by their lowest corners, unless all within the bounds is wanted.
    masks: Option<(FxHashMap<Pos, Mask>, FxHashSet<Pos>)>,
    /// Where the build's (0, 0, 0) lies. It is the world's own, unless that is out of reach.
    pub origin: Pos,
}

impl Selection {
    pub fn of_box(bounds: Region) -> Result<Self> {
        limits::MINECRAFT_SIDE.check(bounds.size().x.max(bounds.size().z))?;
        let is_near = |corner: Pos| Region::WORLD.contains(Pos { y: 0, ..corner });
        let middle = |low: i32, high: i32| low.midpoint(high) & -(Chunk::SIDE as i32);
        let Region { min, max } = bounds;
        Ok(Self {
            bounds,
            masks: None,
            origin: match is_near(min) && is_near(max) {
                true => Pos::default(),
                false => Pos::flat(middle(min.x, max.x), middle(min.z, max.z)),
            },
        })
    }

    pub fn of_circuits(circuits: &[Circuit]) -> Result<Self> {
        let bounds = circuits.iter().map(|it| it.bounds).reduce(Region::union);
        let whole = Self::of_box(bounds.unwrap_or(Pos::default().into()))?;
        let mut masks = FxHashMap::default();
        let section = |Pos { x, y, z }| Pos::new(x >> 4, y >> 4, z >> 4);
        for &area in circuits.iter().flat_map(|circuit| &circuit.boxes) {
            for Pos { x, y, z } in Region::between(section(area.min), section(area.max)).positions()
            {
                let min = Pos::new(x << 4, y << 4, z << 4);
                add_box(masks.entry(min).or_insert([0; _]), min, area);
            }
            limits::SECTIONS.check(masks.len())?;
        }
        let columns = masks.keys().map(|&min| Pos { y: 0, ..min }).collect();
        Ok(Self {
            masks: Some((masks, columns)),
            ..whole
        })
    }

    /// Whether it may have cells in a square of the map, given by its lowest corner and its side.
    pub fn reaches(&self, corner: Pos, side: i32) -> bool {
        let Region { min, max } = self.bounds;
        let overlaps = |from: i32, low: i32, high: i32| from <= high && from + side > low;
        overlaps(corner.x, min.x, max.x) && overlaps(corner.z, min.z, max.z)
    }

    /// Whether it has cells in the column of sections with this corner on layer 0.
    pub fn has_column(&self, corner: Pos) -> bool {
        self.reaches(corner, 16)
            && self
                .masks
                .as_ref()
                .is_none_or(|(_, all)| all.contains(&corner))
    }

    fn contains(&self, pos @ Pos { x, y, z }: Pos) -> bool {
        let is_in = |mask: &Mask| mask[((y & 15) * 16 + (z & 15)) as usize] >> (x & 15) & 1 == 1;
        match &self.masks {
            Some((masks, _)) => masks
                .get(&Pos::new(x & !15, y & !15, z & !15))
                .is_some_and(is_in),
            None => self.bounds.contains(pos),
        }
    }

    /// Puts stone under the sand and gravel whose ground was not taken, lest they fall.
    pub fn prop_up(&self, build: &mut Build) {
        let falls = |cell: &Cell| matches!(cell.block.part(), Some(Part::Falling(_)));
        let beneath = build.grid.find(falls).map(|(pos, _)| pos.step(Dir::Down));
        let cut_off = beneath
            .filter(|&pos| pos.y >= build.redstone.floor && !self.contains(pos + self.origin));
        let stone = Block::from(Part::Plain(Plain::STONE));
        for pos in Vec::from_iter(cut_off) {
            build.grid.set_block(pos, stone);
        }
    }

    /// The indices of the cells that it has in a section.
    pub fn cells(&self, min: Pos) -> impl Iterator<Item = usize> + use<> {
        let mut mask = [0; _];
        match &self.masks {
            Some((masks, _)) => mask = masks.get(&min).copied().unwrap_or(mask),
            None => add_box(&mut mask, min, self.bounds),
        }
        let rows = mask.into_iter().enumerate().filter(|&(_, row)| row != 0);
        rows.flat_map(|(nth, row)| {
            (0..16)
                .filter(move |x| row >> x & 1 == 1)
                .map(move |x| nth * 16 + x)
        })
    }

    /// The records that lie at blocks which were taken, each with its place in the build.
    pub fn placed<'a>(
        &self,
        records: impl Iterator<Item = Tag<'a>>,
        assembly: &Assembly,
    ) -> Vec<(Pos, Tag<'a>)> {
        let placed =
            records.filter_map(|tag| Some((difference(named_pos(tag, XYZ)?, self.origin), tag)));
        let is_taken =
            |pos| Region::WORLD.contains(pos) && assembly.canvas.grid().block(pos) != Block::Air;
        placed.filter(|&(pos, _)| is_taken(pos)).collect()
    }
}

fn add_box(mask: &mut Mask, corner: Pos, area: Region) {
    let (min, max) = (area.min - corner, area.max - corner);
    let span = |low: i32, high: i32| low.max(0)..=high.min(15);
    let row = span(min.x, max.x).fold(0, |row, x| row | 1 << x);
    for y in span(min.y, max.y) {
        for z in span(min.z, max.z) {
            mask[(y * 16 + z) as usize] |= row;
        }
    }
}

/// The four columns that share our chunks have the same key. They are laid together.
pub fn square_of(column: Pos) -> ChunkPos {
    ChunkPos::of(column)
}

/// Lays sections, and keeps the chunks that are not yet whole.
#[derive(Default)]
pub struct Cutter {
    pub assembly: Assembly,
    unfinished: BTreeMap<ChunkPos, Chunk>,
    /// The cell for each entry of a palette, in each version of the data.
    ids: FxHashMap<Option<i32>, FxHashMap<Vec<u8>, CellId>>,
}

impl Cutter {
    pub fn lay(
        &mut self,
        section: &Section,
        selection: &Selection,
        version: Option<i32>,
        read: impl Fn(Tag) -> Result<Block>,
    ) -> Result<()> {
        let known = self.ids.entry(version).or_default();
        // Terrain that is not wanted must not reach the build's palette.
        let mut ids = vec![None; section.palette.len()];
        for index in selection.cells(section.min) {
            let entry = (section.entry)(index);
            let missing = || Cause::damaged(format!("block {entry} is not in its palette"));
            let id = match ids.get_mut(entry).ok_or_else(missing)? {
                Some(id) => *id,
                new => {
                    let tag = section.palette[entry];
                    if !known.contains_key(tag.bytes()) {
                        limits::BLOCK_STATES.check(known.len())?;
                        known.insert(tag.bytes().to_vec(), self.assembly.intern(read(tag)?)?);
                    }
                    *new.insert(known[tag.bytes()])
                }
            };
            if id != CellId::EMPTY {
                let pos = section.pos(index) - selection.origin;
                let chunk = self
                    .unfinished
                    .entry(ChunkPos::of(pos))
                    .or_insert_with(|| Chunk::EMPTY);
                chunk.0[Chunk::index_of(pos)] = id;
            } else if section.palette.len() == 1 {
                break;
            }
        }
        Ok(())
    }

    /// Stores the chunks, once all the sections of a [square](square_of) have been laid.
    pub fn finish_square(&mut self) -> Result<()> {
        let chunks = std::mem::take(&mut self.unfinished);
        (chunks.iter()).try_for_each(|(&at, chunk)| self.assembly.canvas.set_chunk(at, chunk))
    }
}
