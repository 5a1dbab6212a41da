//! The schematics that TEdit wrote before it stored a table of framed tiles.
//!
//! The first have only a size. Later ones start with a name and a tag, which is a layout from 1 to 4
//! or the version of the worlds whose encoding they share.

use byteorder::ReadBytesExt;

use super::{
    Layout, Version,
    binary::{Lookahead, ReadValues},
    blank_world::LARGEST,
    records::{self, Section},
    supports, tiles,
};
use crate::{
    formats::{
        Loaded,
        canvas::Canvas,
        error::{Cause, Result},
    },
    world::{
        Cell, Liquid, LiquidKind, Pos, Wires,
        terraria::{Frame, Tile, TileId},
    },
};

/// The first world version with each feature.
impl Version {
    const NO_LIGHT: Self = Self(26);
    const WIRE: Self = Self(33);
    const PREFIXES: Self = Self(36);
    const ITEM_IDS: Self = Self(38);
    const HALF_BLOCKS: Self = Self(41);
    const ACTUATORS: Self = Self(42);
    const THREE_WIRES: Self = Self(43);
    const PAINT: Self = Self(48);
    const SLOPES: Self = Self(49);
    const HONEY: Self = Self(51);
    const LARGE_CHESTS: Self = Self(58);
    const LARGE_STACKS: Self = Self(59);
    const FLAG_BYTES: Self = Self(78);
    const SCHEMATIC_ENTITIES: Self = Self(222);
}

/// How the table of framed tiles has differed from today's, newest first: for water candles, pine
/// trees, platforms and torches. A file does not say which TEdit knew, so each is tried.
const FORMER_TABLES: [&[u16]; 5] = [&[], &[49], &[49, 170], &[49, 19], &[49, 19, 4]];
/// The slots for chests, and for signs, before they were counted.
const SLOTS: usize = 1000;

/// What comes before the tiles.
pub struct Head {
    name: String,
    /// The world version whose cells and chests it has.
    version: Version,
    has_runs: bool,
    size: Pos,
    length: usize,
}

impl Head {
    /// The head that some bytes start with, if they can be an old schematic.
    pub fn read(start: &[u8]) -> Option<Self> {
        let after_name = |name, tag, mut rest: &[u8]| {
            let size = rest.pos().ok()?;
            let fits = (1..=LARGEST.x).contains(&size.x) && (1..=LARGEST.z).contains(&size.z);
            let version = Version(match tag {
                1 => 25,
                2 => 33,
                3 => 39,
                4 => 69,
                _ => tag,
            });
            // The first cell starts by saying whether it has a block.
            let has_cell = version >= Version::FLAG_BYTES || matches!(rest.first(), Some(0 | 1));
            (fits && has_cell && (1..1000).contains(&tag)).then_some(Self {
                name,
                version,
                has_runs: tag >= 4,
                size,
                length: start.len() - rest.len(),
            })
        };
        let mut rest = start;
        let name = (rest.string().ok()).filter(|name| !name.contains(char::is_control));
        let named = name.and_then(|name| after_name(name, rest.int().ok()?, rest));
        named.or_else(|| after_name(String::new(), 1, start))
    }

    /// Whether these bytes are the footer, which repeats the size, and the name if it has a tag.
    fn ends(&self, mut rest: &[u8]) -> bool {
        let has_name = rest.len() > 8;
        let is_named = !has_name || rest.string().is_ok_and(|name| name == self.name);
        let has_tag = !has_name || rest.int().is_ok();
        is_named && has_tag && rest.pos().is_ok_and(|size| size == self.size) && rest.is_empty()
    }
}

pub fn read(head: Head, file: &[u8]) -> Result<Loaded> {
    let mut today = Layout::usual(head.version.release(), head.size.x, head.size.z)?;
    today.version = head.version;
    let mut attempts = FORMER_TABLES.iter().map(|differences| {
        let mut layout = today.clone();
        for &id in *differences {
            layout.framed[usize::from(id)] ^= true;
        }
        Reader {
            head: &head,
            layout,
            rest: &file[head.length..],
            named_items: 0,
        }
        .read()
    });
    let (mut canvas, named_items) = attempts.find_map(Result::ok).ok_or_else(|| {
        Cause::Unsupported(
            "this is a schematic from an old version of TEdit, and it is damaged or has a layout \
             that cannot be read; if TEdit opens it, save it again there"
                .into(),
        )
    })?;
    for (pos, tile) in supports::frameless(&canvas.grid().clone(), &today) {
        canvas.update(pos, |cell| {
            cell.with_block(tile.with_frame(Frame::at(0, 0)))
        })?;
    }
    let notice = format!(
        "This old schematic gives items by name, not by number, so its chests lack {named_items} \
         stacks."
    );
    Ok(Loaded {
        build: super::finish_reading(canvas, head.name, &today)?,
        notices: Vec::from_iter((named_items > 0).then_some(notice)),
    })
}

/// One attempt at all that follows the head.
struct Reader<'a> {
    head: &'a Head,
    layout: Layout,
    rest: &'a [u8],
    /// The stacks that had to be left out.
    named_items: usize,
}

impl Reader<'_> {
    fn read(mut self) -> Result<(Canvas, usize)> {
        let canvas = match self.since(Version::FLAG_BYTES) {
            true => self.read_as_today()?,
            false => self.read_field_by_field()?,
        };
        match self.head.ends(self.rest) {
            true => Ok((canvas, self.named_items)),
            false => Err(Cause::damaged("its footer does not match its header")),
        }
    }

    fn since(&self, version: Version) -> bool {
        self.head.version >= version
    }

    fn read_as_today(&mut self) -> Result<Canvas> {
        let mut input = Lookahead::new(self.rest);
        let mut canvas = tiles::read(&mut input, &self.layout)?;
        self.rest = &self.rest[input.position() as usize..];
        for section in Section::ALL {
            if section != Section::Entities || self.since(Version::SCHEMATIC_ENTITIES) {
                section.read(&mut self.rest, &self.layout, &mut canvas)?;
            }
        }
        Ok(canvas)
    }

    fn read_field_by_field(&mut self) -> Result<Canvas> {
        let (mut canvas, area) = (Canvas::default(), self.layout.area);
        for x in 0..=area.max.x {
            let mut y = 0;
            while y <= area.max.z {
                let cell = self.cell()?;
                let run = if self.head.has_runs {
                    self.rest.short()?
                } else {
                    0
                };
                if !(0..=area.max.z - y).contains(&run.into()) {
                    return Err(Cause::damaged("its tiles run past the bottom"));
                }
                for _ in 0..=run {
                    canvas.update(Pos::flat(x, y), |_| cell)?;
                    y += 1;
                }
            }
        }
        for _ in 0..SLOTS {
            if self.flag()? {
                let (pos, chest) = (self.rest.pos()?, self.chest()?);
                if area.contains(pos) {
                    canvas.update_data(pos, |data| data.native = chest)?;
                }
            }
        }
        for _ in 0..SLOTS {
            if self.flag()? {
                let (text, pos) = (self.rest.string()?, self.rest.pos()?);
                if area.contains(pos) {
                    canvas.update_data(pos, |data| data.text = Some(text))?;
                }
            }
        }
        Ok(canvas)
    }

    /// Any other byte than 0 or 1 means that the table of framed tiles is the wrong one.
    fn flag(&mut self) -> Result<bool> {
        match self.rest.read_u8()? {
            byte @ (0 | 1) => Ok(byte == 1),
            _ => Err(Cause::damaged("a flag is neither set nor clear")),
        }
    }

    fn flag_since(&mut self, version: Version) -> Result<bool> {
        Ok(self.since(version) && self.flag()?)
    }

    fn byte_if(&mut self, present: bool) -> Result<u8> {
        Ok(if present { self.rest.read_u8()? } else { 0 })
    }

    fn paint(&mut self) -> Result<u8> {
        let is_painted = self.flag_since(Version::PAINT)?;
        self.byte_if(is_painted)
    }

    fn cell(&mut self) -> Result<Cell> {
        let mut cell = Cell::default();
        if self.flag()? {
            let (id, mut frame) = (TileId(self.rest.read_u8()?.into()), Frame::NONE);
            if self.layout.is_framed(id) {
                (frame.x, frame.y) = (self.rest.short()?, self.rest.short()?);
            }
            cell.block = Tile { id, frame }.into();
            cell.scenery.block_paint = self.paint()?;
        }
        let _is_lit = !self.since(Version::NO_LIGHT) && self.flag()?;
        if self.flag()? {
            cell.scenery.wall = self.rest.read_u8()?.into();
            cell.scenery.wall_paint = self.paint()?;
        }
        if self.flag()? {
            let amount = self.rest.read_u8()?;
            let kind = match (self.flag()?, self.flag_since(Version::HONEY)?) {
                (_, true) => LiquidKind::Honey,
                (true, _) => LiquidKind::Lava,
                _ => LiquidKind::Water,
            };
            cell.liquid = Some(Liquid { kind, amount });
        }
        cell.wires.set(Wires::RED, self.flag_since(Version::WIRE)?);
        for colour in [Wires::BLUE, Wires::GREEN] {
            (cell.wires).set(colour, self.flag_since(Version::THREE_WIRES)?);
        }
        let is_half = self.flag_since(Version::HALF_BLOCKS)?;
        cell.scenery.shape = match self.byte_if(self.since(Version::SLOPES))? {
            slope @ 1..=4 => slope + 1,
            _ => is_half.into(),
        };
        cell.actuator = self.flag_since(Version::ACTUATORS)?;
        cell.actuated = self.flag_since(Version::ACTUATORS)?;
        Ok(cell)
    }

    /// A chest's native data.
    fn chest(&mut self) -> Result<Vec<u8>> {
        let count = if self.since(Version::LARGE_CHESTS) {
            40
        } else {
            20
        };
        let mut slots = Vec::new();
        for _ in 0..count {
            let stack = match self.since(Version::LARGE_STACKS) {
                true => self.rest.short()?,
                false => self.rest.read_u8()?.into(),
            };
            slots.push(match stack {
                ..=0 => records::EMPTY_SLOT.to_vec(),
                // The item and its prefix follow the count, as they do today.
                _ if self.since(Version::ITEM_IDS) => {
                    [&stack.to_le_bytes()[..], &self.rest.exactly(4 + 1)?].concat()
                }
                _ => {
                    let _name = self.rest.string()?;
                    let _prefix = self.byte_if(self.since(Version::PREFIXES))?;
                    self.named_items += 1;
                    records::EMPTY_SLOT.to_vec()
                }
            });
        }
        Ok(records::chest_with(&slots))
    }
}
