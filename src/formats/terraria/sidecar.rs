//! `.twld`: the tiles that mods add to a world, which its `.wld` stores as empty cells.
//!
//! It is gzipped NBT with an entry for every cell, so it inflates a thousandfold. It is kept
//! compressed and streamed twice, since the table that explains the entries comes after them.

use std::{
    collections::BTreeMap,
    io::{BufRead, BufReader, Read},
    ops::Range,
    sync::Arc,
};

use byteorder::{LE, ReadBytesExt};

use super::{binary::ReadValues, old_sidecar, supports, world::Head};
use crate::{
    formats::{
        Loaded,
        canvas::Canvas,
        error::{Cause, Result},
        limits,
        nbt::{self, Kind, Order, Tag},
        source,
    },
    progress::Progress,
    world::{
        PixelRule, Pos,
        terraria::{Frame, Tile, TileId},
    },
};

pub const EXTENSION: &str = "twld";
pub(super) const KEY: &str = "twld";
const EXPECTED: &str = "a tModLoader sidecar";
pub(super) const COLOUR_BOX: (&str, &str) = ("WireHead", "ColorPixelBox");
/// Mod tiles are numbered from here, clear of the game's own in any version.
pub(super) const FIRST_MOD_ID: u16 = 0x8000;

/// A mod tile, as one file's table lists it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Listed {
    pub id: TileId,
    pub framed: bool,
}

/// Where a sidecar's parts lie once it is inflated, and its table of tiles by their number there.
#[derive(Debug, Default)]
pub(super) struct Contents {
    pub table: BTreeMap<u16, Listed>,
    pub table_bytes: Vec<u8>,
    /// The payloads of `tileData`, `tileMap`, `wallData` and the older layout's `data`.
    pub entries_at: Option<Range<u64>>,
    pub table_at: Option<Range<u64>>,
    pub walls_at: Option<Range<u64>>,
    pub old_entries_at: Option<Range<u64>>,
    pub has_wall_table: bool,
    /// Where the compound that holds them all starts.
    pub tiles_at: u64,
}

/// An inflated sidecar that knows how far it has been read.
pub(super) struct Stream<'a>(pub std::io::Take<BufReader<Box<dyn Read + 'a>>>);

impl<'a> Stream<'a> {
    pub fn new(file: &'a [u8], progress: &'a Progress) -> Result<Self> {
        let inflated: Box<dyn Read> = Box::new(source::unpack(file, progress)?);
        Ok(Self(
            BufReader::with_capacity(1 << 17, inflated).take(u64::MAX),
        ))
    }

    pub fn position(&self) -> u64 {
        u64::MAX - self.0.limit()
    }

    pub fn skip_to(&mut self, position: u64) -> Result<()> {
        let distance = position - self.position();
        nbt::skip_bytes(&mut self.0, distance)
    }
}

impl Contents {
    fn read(file: &[u8], progress: &Progress) -> Result<Self> {
        let mut stream = Stream::new(file, progress)?;
        let mut contents = Self::default();
        match Order::Big.entry(&mut stream.0) {
            Ok(Some((Kind::Compound, _))) => {}
            Err(cause @ Cause::Cancelled) => return Err(cause),
            _ => return Err(Cause::Foreign(EXPECTED)),
        }
        while let Some((kind, name)) = Order::Big.entry(&mut stream.0)? {
            if kind == Kind::Compound && name == b"tiles" {
                contents.find_parts(&mut stream)?;
            } else {
                Order::Big.skip(kind, &mut stream.0, 1)?;
            }
        }
        source::drain(stream.0)?;
        Ok(contents)
    }

    fn find_parts(&mut self, stream: &mut Stream) -> Result<()> {
        self.tiles_at = stream.position();
        while let Some((kind, name)) = Order::Big.entry(&mut stream.0)? {
            let start = stream.position();
            if kind == Kind::List && name == b"tileMap" {
                self.table_bytes = Order::Big.copy(kind, &mut stream.0)?;
                self.read_table()?;
            } else {
                Order::Big.skip(kind, &mut stream.0, 2)?;
            }
            let range = Some(start..stream.position());
            match (kind, &name[..]) {
                (Kind::Bytes, b"tileData") => self.entries_at = range,
                (Kind::List, b"tileMap") => self.table_at = range,
                (Kind::Bytes, b"wallData") => self.walls_at = range,
                (Kind::List, b"wallMap") => self.has_wall_table = true,
                (Kind::Bytes, b"data") => self.old_entries_at = range,
                _ => {}
            }
        }
        if self.entries_at.is_some() {
            self.old_entries_at = None;
        }
        Ok(())
    }

    fn read_table(&mut self) -> Result<()> {
        for row in Tag::take(Kind::List, Order::Big, &mut &self.table_bytes[..])?.items() {
            let number = row.int_at("value").and_then(|n| u16::try_from(n).ok());
            let number = number
                .filter(|number| (1..FIRST_MOD_ID - 1).contains(number))
                .ok_or_else(|| Cause::damaged("a mod tile has no usable number"))?;
            let says = |key, word| row.text_at(key).is_some_and(|text| text == word);
            let id = if says("mod", COLOUR_BOX.0) && says("name", COLOUR_BOX.1) {
                TileId::COLOUR_PIXEL_BOX
            } else {
                TileId(FIRST_MOD_ID + number)
            };
            let framed = row.int_at("framed").is_some_and(|flag| flag != 0);
            self.table.insert(number, Listed { id, framed });
        }
        Ok(())
    }

    pub fn listed(&self, number: u16) -> Result<Listed> {
        let missing = || Cause::damaged(format!("mod tile {number} is not in its table"));
        self.table.get(&number).copied().ok_or_else(missing)
    }

    pub fn number_of(&self, id: TileId) -> Option<u16> {
        let row = self.table.iter().find(|(_, listed)| listed.id == id);
        row.map(|(&number, _)| number)
    }
}

/// A mod tile and its place in the world's order of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub index: u32,
    pub tile: Tile,
    pub paint: u8,
}

/// A decoded sidecar, not yet joined to its world.
pub struct Sidecar {
    pub(super) file: Arc<[u8]>,
    pub(super) contents: Contents,
    pub(super) entries: Vec<Entry>,
    /// The older layout stores its walls among its tiles, so they are written again with them.
    pub(super) old_walls: old_sidecar::Walls,
    /// How many cells it covers, if its layout tells.
    pub(super) cells: Option<u64>,
}

impl Sidecar {
    pub fn read(file: Arc<[u8]>, progress: &Progress) -> Result<Self> {
        // What is kept is written back, so it must not be the `.twld.gz` around the game's file.
        let file = source::unwrap_outer(&file, progress)?.map_or(file, Arc::from);
        let contents = Contents::read(&file, progress)?;
        let (mut entries, mut old_walls, mut cells) = Default::default();
        if let Some(range) = (contents.entries_at.as_ref()).or(contents.old_entries_at.as_ref()) {
            let mut stream = Stream::new(&file, progress)?;
            stream.skip_to(range.start)?;
            let (_, length) = Order::Big.sequence(Kind::Bytes, &mut stream.0)?;
            let mut input = stream.0.take(length as u64);
            if contents.entries_at.is_some() {
                cells = Some(read_entries(&mut input, &contents, &mut entries)?);
            } else {
                let bytes = limits::IN_MEMORY.read_all(input)?;
                (entries, old_walls) = old_sidecar::read(&bytes, &contents)?;
            }
        }
        Ok(Self {
            file,
            contents,
            entries,
            old_walls,
            cells,
        })
    }

    /// Puts its tiles into its world.
    pub fn join(self, loaded: &mut Loaded) -> Result<()> {
        let build = &mut loaded.build;
        let area = build.extent.expect("a world has a size");
        let reach = self.entries.last().map(|last| u64::from(last.index) + 1);
        let cells = self.cells.or(reach.filter(|&reach| reach > area.volume()));
        if let Some(cells) = cells.filter(|&cells| cells != area.volume()) {
            return Err(Cause::Unsupported(format!(
                "it belongs to another world: it has {cells} cells, and this world has {}",
                area.volume()
            )));
        }
        let height = area.size().z as u32;
        let mut canvas = Canvas::from(std::mem::take(&mut build.grid));
        for Entry { index, tile, paint } in self.entries {
            let pos = Pos::flat((index / height) as i32, (index % height) as i32);
            canvas.update(pos, |mut cell| {
                cell.scenery.block_paint = paint;
                cell.with_block(tile)
            })?;
        }
        build.grid = canvas.into_grid();
        if self.contents.number_of(TileId::COLOUR_PIXEL_BOX).is_some() {
            build.wiring.pixel_rule = PixelRule::WireHead;
        }
        build.native.insert(KEY.into(), self.file);
        // The game's tiles may hang on those of mods.
        let mut listed = self.contents.table.values();
        if listed.any(|tile| tile.id != TileId::COLOUR_PIXEL_BOX) {
            let head = Head::of(build)?.expect("a world has a head");
            supports::note_as_found(build, &head.layout);
        }
        Ok(())
    }
}

/// Collects the entries that hold a tile, and returns the number of cells.
fn read_entries(
    input: &mut impl BufRead,
    contents: &Contents,
    entries: &mut Vec<Entry>,
) -> Result<u64> {
    const BLANK: [u8; 128] = [0; 128];
    let mut index = 0;
    loop {
        let buffer = input.fill_buf()?;
        if buffer.is_empty() {
            return Ok(index.into());
        }
        let blocks = buffer.as_chunks().0.iter();
        let blank = blocks.take_while(|&&block| block == BLANK).count() * BLANK.len();
        if blank > 0 {
            input.consume(blank);
            index += blank as u32 / 2;
            continue;
        }
        let number = input.read_u16::<LE>()?;
        if number != 0 {
            let Listed { id, framed } = contents.listed(number)?;
            let paint = input.read_u8()?;
            let mut frame = Frame::NONE;
            if framed {
                (frame.x, frame.y) = (input.short()?, input.short()?);
            }
            let tile = Tile { id, frame };
            limits::MOD_TILES.check(entries.len() + 1)?;
            entries.push(Entry { index, tile, paint });
        }
        index += 1;
    }
}
