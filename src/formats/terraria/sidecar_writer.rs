//! Writes `.twld`: the world's own sidecar, with new mod tiles spliced in if they have changed.

use std::io::{self, BufWriter, Read, Write};

use flate2::{Compression, write::GzEncoder};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    Layout, lost_sidecar, old_sidecar,
    sidecar::{self, COLOUR_BOX, Entry, FIRST_MOD_ID, Listed, Sidecar, Stream},
};
use crate::{
    formats::{
        error::Result,
        limits,
        nbt::{Compound, Kind, Order, Tag},
        source,
    },
    progress::Progress,
    world::{
        Build, PixelRule,
        terraria::{Release, Tile, TileId},
    },
};

pub struct SidecarWriter {
    /// The sidecar that is written again, if the world has or needs one.
    base: Option<Sidecar>,
    /// Each tile that it can hold, with its number there and whether it has frames.
    numbers: FxHashMap<TileId, (u16, bool)>,
    entries: Vec<Entry>,
    cells: u64,
    has_new_table: bool,
}

/// What is written in place of some of the old sidecar.
#[derive(Clone, Copy)]
enum Part {
    Table,
    Entries,
    OldEntries,
    BlankWalls,
    /// The whole entries that the old one lacks.
    MissingWalls,
    MissingWallTable,
}

impl SidecarWriter {
    pub(super) fn new(build: &Build, layout: &Layout, progress: &Progress) -> Result<Self> {
        let entries = mod_tiles(build, layout);
        let has_boxes = entries
            .iter()
            .any(|entry| entry.tile.id == TileId::COLOUR_PIXEL_BOX);
        let file = build.native.get(sidecar::KEY).cloned();
        // Naming the colour box also records WireHead's rule, but must not hide a lost sidecar.
        let needs_box = has_boxes
            || build.wiring.pixel_rule == PixelRule::WireHead
                && layout.version.release() == Release::V1_4_4
                && super::has_pixel_boxes(&build.grid)
                && (file.is_some() || !lost_sidecar::is_lost(build));
        let file = file.or_else(|| needs_box.then(|| blank().into()));
        let mut base = file.map(|file| Sidecar::read(file, progress)).transpose()?;
        let (mut numbers, mut has_new_table) = (FxHashMap::default(), false);
        if let Some(Sidecar { contents, .. }) = &mut base
            && (contents.entries_at.is_some() || contents.old_entries_at.is_some())
            && contents.table_at.is_some()
        {
            has_new_table = needs_box && contents.number_of(TileId::COLOUR_PIXEL_BOX).is_none();
            if has_new_table {
                list_colour_box(contents, layout)?;
            }
            let rows = contents.table.iter();
            numbers.extend(rows.map(|(&number, listed)| (listed.id, (number, listed.framed))));
        }
        Ok(Self {
            base,
            numbers,
            entries,
            cells: layout.area.volume(),
            has_new_table,
        })
    }

    pub fn is_needed(&self) -> bool {
        self.base.is_some()
    }

    pub(super) fn holds(&self, id: TileId) -> bool {
        self.numbers.contains_key(&id)
    }

    pub fn write(&self, out: &mut dyn Write, progress: &Progress) -> Result<()> {
        let Some(base) = &self.base else {
            return Ok(());
        };
        let contents = &base.contents;
        let is_resized = base.cells.is_some_and(|cells| cells != self.cells);
        // Without `wallData`, tModLoader takes a file for the older layout and finds no tiles in it.
        let lacks_walls = contents.entries_at.is_some() && contents.walls_at.is_none();
        let is_changed =
            base.entries != self.entries || self.has_new_table || is_resized || lacks_walls;
        if !is_changed && base.file.starts_with(source::GZIP) {
            return Ok(out.write_all(&base.file)?);
        }
        let insert_if = |lacks: bool| lacks.then_some(contents.tiles_at..contents.tiles_at);
        let parts = [
            (insert_if(lacks_walls), Part::MissingWalls),
            (
                insert_if(lacks_walls && !contents.has_wall_table),
                Part::MissingWallTable,
            ),
            (contents.table_at.clone(), Part::Table),
            (contents.entries_at.clone(), Part::Entries),
            (contents.old_entries_at.clone(), Part::OldEntries),
            (
                contents.walls_at.clone().filter(|_| is_resized),
                Part::BlankWalls,
            ),
        ];
        let parts = parts.into_iter().filter_map(|(at, part)| Some((at?, part)));
        let mut old = Stream::new(&base.file, progress)?;
        let mut new = BufWriter::with_capacity(1 << 17, GzEncoder::new(out, Compression::new(2)));
        for (at, part) in parts.sorted_by_key(|(at, _)| at.start) {
            let before = at.start - old.position();
            io::copy(&mut (&mut old.0).take(before), &mut new)?;
            old.skip_to(at.end)?;
            self.write_part(part, base, &mut new)?;
        }
        io::copy(&mut old.0, &mut new)?;
        new.into_inner().map_err(io::Error::from)?.finish()?;
        Ok(())
    }

    fn write_part(&self, part: Part, base: &Sidecar, out: &mut impl Write) -> Result<()> {
        match part {
            Part::Table => Ok(out.write_all(&base.contents.table_bytes)?),
            Part::Entries => self.write_entries(out),
            Part::OldEntries => {
                let number_of = |tile: Tile| self.numbers[&tile.id];
                let bytes =
                    old_sidecar::write(&self.entries, &base.old_walls, self.cells, number_of);
                write_length(out, bytes.len() as u64)?;
                Ok(out.write_all(&bytes)?)
            }
            Part::BlankWalls => {
                write_length(out, 2 * self.cells)?;
                write_blanks(out, self.cells)
            }
            Part::MissingWalls => {
                write_name(out, Kind::Bytes, "wallData")?;
                self.write_part(Part::BlankWalls, base, out)
            }
            Part::MissingWallTable => {
                write_name(out, Kind::List, "wallMap")?;
                Ok(out.write_all(&Order::Big.list_payload(Kind::Compound, [[]; 0]))?)
            }
        }
    }

    /// The payload of `tileData`.
    fn write_entries(&self, out: &mut impl Write) -> Result<()> {
        let beyond_number = |entry: &Entry| if self.numbers[&entry.tile.id].1 { 5 } else { 1 };
        let length = 2 * self.cells + self.entries.iter().map(beyond_number).sum::<u64>();
        write_length(out, length)?;
        let mut next = 0;
        for entry in &self.entries {
            let Entry { index, tile, paint } = *entry;
            write_blanks(out, u64::from(index) - next)?;
            let [x, y] = [tile.frame.x, tile.frame.y].map(i16::to_le_bytes);
            out.write_all(&self.numbers[&tile.id].0.to_le_bytes())?;
            out.write_all(&[paint, x[0], x[1], y[0], y[1]][..beyond_number(entry) as usize])?;
            next = u64::from(index) + 1;
        }
        write_blanks(out, self.cells - next)
    }
}

/// The start of an entry in a compound.
fn write_name(out: &mut impl Write, kind: Kind, name: &str) -> Result<()> {
    Ok(out.write_all(&[&[kind as u8, 0, name.len() as u8], name.as_bytes()].concat())?)
}

fn write_length(out: &mut impl Write, length: u64) -> Result<()> {
    limits::WORLD_FILE.check(length)?;
    Ok(out.write_all(&(length as u32).to_be_bytes())?)
}

fn write_blanks(out: &mut impl Write, cells: u64) -> Result<()> {
    io::copy(&mut io::repeat(0).take(2 * cells), out)?;
    Ok(())
}

/// The tiles that the world's own file cannot hold, in its order of cells.
fn mod_tiles(build: &Build, layout: &Layout) -> Vec<Entry> {
    let height = layout.area.size().z;
    let foreign = build
        .grid
        .find(|cell| cell.block.tile().is_some_and(|tile| !layout.has(tile.id)));
    let entries = foreign
        .filter(|&(pos, _)| layout.area.contains(pos))
        .filter_map(|(pos, cell)| {
            let offset = pos - layout.area.min;
            Some(Entry {
                index: (offset.x * height + offset.z) as u32,
                tile: cell.block.tile()?,
                paint: cell.scenery.block_paint,
            })
        });
    entries
        .sorted_unstable_by_key(|entry| entry.index)
        .collect()
}

/// A sidecar of no cells, not yet compressed. It gains its walls as it is written.
fn blank() -> Vec<u8> {
    let tiles =
        Compound::new(Order::Big)
            .empty_bytes("tileData")
            .list("tileMap", Kind::Compound, [[]; 0]);
    Compound::new(Order::Big).compound("tiles", &tiles).file()
}

/// Adds WireHead's tile to a table, under a number that is free.
fn list_colour_box(contents: &mut sidecar::Contents, layout: &Layout) -> Result<()> {
    let mut free = (layout.framed.len() as u16).max(1)..FIRST_MOD_ID - 1;
    let Some(number) = free.find(|number| !contents.table.contains_key(number)) else {
        return Ok(());
    };
    let row = Compound::new(Order::Big)
        .short("value", number as i16)
        .text("mod", COLOUR_BOX.0)
        .text("name", COLOUR_BOX.1)
        .short("fallbackID", 0)
        .text("uType", "ModLoader/UnloadedNonSolidTile")
        .byte("framed", true)
        .text("<type>", "Terraria.ModLoader.IO.TileEntry");
    let old = Tag::take(Kind::List, Order::Big, &mut &contents.table_bytes[..])?;
    let rows = old.items().map(|row| row.payload_in(Order::Big));
    contents.table_bytes = Order::Big.list_payload(Kind::Compound, rows.chain([row.payload()]));
    let id = TileId::COLOUR_PIXEL_BOX;
    contents.table.insert(number, Listed { id, framed: true });
    Ok(())
}
