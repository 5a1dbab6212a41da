//! Chests, signs and tile entities: the records that belong to tiles but are stored after them.
//!
//! A record travels with its tile, as [`TileData`], so it is copied, moved and removed with it. A
//! section is written from the tiles, unless they would give what they gave when it was read:
//! then the file's own bytes go back, with their order and their quirks.

use std::collections::BTreeMap;

use byteorder::ReadBytesExt;

use super::{
    Layout, Version,
    binary::{ReadValues, WriteValues},
};
use crate::{
    formats::{
        canvas::Canvas,
        error::{Cause, Result},
        limits,
    },
    world::{
        Build, Grid, Pos, TileData,
        terraria::{Release, Tile, TileId},
    },
};

// The first byte of a tile's native data says what the rest is.
/// A name, a slot count and the slots.
const CHEST: u8 = b'C';
/// A kind and its body.
const ENTITY: u8 = b'E';
/// A timer that its file stored as on.
pub const SAVED_RUNNING: [u8; 1] = *b"T";

pub const EMPTY_SLOT: [u8; 2] = [0; 2];
const CHEST_SLOTS: i16 = 40;
const DUMMY: u8 = 0;
const SENSOR: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Section {
    Chests,
    Signs,
    Entities,
}

impl Section {
    /// In the order that files store them.
    pub const ALL: [Self; 3] = [Self::Chests, Self::Signs, Self::Entities];

    /// Gives each record at the front of `input` to its tile.
    pub fn read(self, input: &mut &[u8], layout: &Layout, canvas: &mut Canvas) -> Result<()> {
        let count = match self {
            Self::Entities => input.int()?,
            _ => input.short()?.into(),
        };
        let shared_slots = (self == Self::Chests && layout.version < Version::SIZED_CHESTS)
            .then(|| input.short())
            .transpose()?;
        for _ in 0..count {
            let (pos, text, native) = match self {
                Self::Chests => (input.pos()?, None, read_chest(input, shared_slots)?),
                Self::Signs => {
                    let text = input.string()?;
                    (input.pos()?, Some(text), Vec::new())
                }
                Self::Entities => {
                    let (kind, _id) = (input.read_u8()?, input.int()?);
                    let pos = Pos::flat(input.short()?.into(), input.short()?.into());
                    let body = entity_body(kind, input, layout.version)?;
                    (pos, None, [&[ENTITY, kind], body].concat())
                }
            };
            // The game also drops records that lie outside the world.
            if layout.area.contains(pos) {
                canvas.update_data(pos, |data| match text {
                    Some(_) => data.text = text,
                    None => data.native = native,
                })?;
            }
        }
        Ok(())
    }

    fn key(self) -> String {
        format!("terraria.{self}")
    }

    /// Keeps a section's bytes, with what the tiles would give if that is something else.
    pub fn keep(self, bytes: &[u8], records: &Records, layout: &Layout, build: &mut Build) {
        let derived = records.summary(self, layout);
        if derived != bytes {
            let key = self.key();
            build
                .native
                .insert(format!("{key}.derived"), derived.into());
            build.native.insert(key, bytes.into());
        }
    }

    pub fn write(self, records: &Records, layout: &Layout, build: &Build) -> Result<Vec<u8>> {
        let key = self.key();
        let Some(original) = build.native.get(&key) else {
            return records.encode(self, layout);
        };
        let when_read = build.native.get(&format!("{key}.derived"));
        if when_read.is_some_and(|then| **then == records.summary(self, layout)) {
            return Ok(original.to_vec());
        }
        // Records that could not all be read must not be replaced by those that could.
        match self.read(&mut &original[..], layout, &mut Canvas::default()) {
            Err(unknown @ Cause::Unsupported(_)) => Err(unknown),
            _ => records.encode(self, layout),
        }
    }
}

fn read_chest(input: &mut &[u8], shared_slots: Option<i16>) -> Result<Vec<u8>> {
    let mut native = vec![CHEST];
    native.string(&input.string()?);
    let slots = shared_slots.map_or_else(|| input.int(), |slots| Ok(slots.into()))?;
    native.int(slots);
    let start = *input;
    for _ in 0..slots {
        // The game takes a negative count for a single item.
        if input.short()? != 0 {
            let (_item, _prefix) = (input.int()?, input.read_u8()?);
        }
    }
    native.extend(&start[..start.len() - input.len()]);
    Ok(native)
}

/// Takes a tile entity's body, whose length only its kind can tell.
fn entity_body<'a>(kind: u8, input: &mut &'a [u8], version: Version) -> Result<&'a [u8]> {
    const ITEM: usize = 5;
    let items = |at: usize, mask: u8| {
        let bits = input.get(at).map_or(0, |byte| byte & mask);
        ITEM * bits.count_ones() as usize
    };
    let length = match kind {
        7 => 0,
        DUMMY | SENSOR | 9 | 10 => 2,
        1 | 4 | 6 | 8 => ITEM,
        // A hat rack and a mannequin start with masks of the slots that are filled.
        5 => 1 + items(0, 0x0f),
        3 => {
            let worn = items(0, 0xff) + items(1, 0xff);
            match version {
                _ if version >= Version::MANNEQUIN_EXTRAS => 4 + worn + items(3, 0x07),
                Version::MANNEQUIN_POSE => 3 + worn,
                _ => 2 + worn,
            }
        }
        _ => {
            let problem = format!("it has a tile entity of kind {kind}, which is not known");
            return Err(Cause::Unsupported(problem));
        }
    };
    input.split_off(..length).ok_or(Cause::CutOff)
}

/// The native data of a chest with no name.
pub fn chest_with(slots: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut native = vec![CHEST];
    native.string("");
    native.int(slots.len() as i32);
    native.extend(slots.iter().flat_map(AsRef::as_ref));
    native
}

/// The native data that a tile needs to work in the game, given what it already has.
fn required(tile: Tile, has_data: bool) -> Option<Vec<u8>> {
    let is_corner = |width: i16, height: i16| {
        !has_data && tile.frame.column() % width == 0 && tile.frame.row() % height == 0
    };
    let empty_chest = || chest_with(&[EMPTY_SLOT; CHEST_SLOTS as usize]);
    match tile.id {
        TileId::SENSOR => {
            let senses = (tile.frame.row() + 1) as u8;
            Some(vec![ENTITY, SENSOR, senses, (tile.frame.x > 0).into()])
        }
        TileId::CHEST | TileId::CHEST_2 if is_corner(2, 2) => Some(empty_chest()),
        TileId::DRESSER if is_corner(3, 2) => Some(empty_chest()),
        // The body is the index of its creature, and there is none yet.
        TileId::TARGET_DUMMY if is_corner(2, 3) => Some(vec![ENTITY, DUMMY, 0xff, 0xff]),
        _ => None,
    }
}

/// The records that a grid's tiles call for.
pub struct Records(BTreeMap<Pos, TileData>);

impl Records {
    pub fn of(grid: &Grid) -> Self {
        let all = grid.all_data().map(|(pos, data)| (pos, data.clone()));
        let mut records: BTreeMap<_, _> = all.collect();
        let needy = grid.find(|cell| cell.block.tile().and_then(|t| required(t, false)).is_some());
        for (pos, cell) in needy.take(limits::RECORDS.beyond()) {
            let data = records.entry(pos).or_default();
            let has_data = !data.native.is_empty();
            if let Some(native) = cell.block.tile().and_then(|tile| required(tile, has_data)) {
                data.native = native;
            }
        }
        Self(records)
    }

    /// Refuses more chests or signs than the game has room for. It would fail to load the world.
    pub fn refuse_excess(&self, version: Version) -> Result<()> {
        let count = |test: fn(&TileData) -> bool| self.0.values().filter(|data| test(data)).count();
        let chests = count(|data| data.native.first() == Some(&CHEST));
        let signs = count(|data| data.text.is_some());
        let (game, most_signs) = match version.release() {
            Release::V1_4_4 => ("Terraria before 1.4.5", 1000),
            Release::V1_4_5 => ("Terraria", 32_000),
        };
        let limits = [
            ("Terraria", chests, 8000, "chests and dressers"),
            (game, signs, most_signs, "signs and boxes with text"),
        ];
        match limits.iter().find(|(_, count, most, _)| count > most) {
            Some((game, count, most, what)) => Err(Cause::Unsupported(format!(
                "{game} cannot load a world with more than {most} {what}, and this has {count}"
            ))),
            None => Ok(()),
        }
    }

    /// Bytes that change whenever a section's records do, even if the section cannot hold them.
    fn summary(&self, section: Section, layout: &Layout) -> Vec<u8> {
        self.encode(section, layout).unwrap_or_else(|_| {
            let mut bytes = Vec::new();
            for (&pos, data) in &self.0 {
                match (section, &data.text, &data.native[..]) {
                    (Section::Chests, _, [CHEST, ..]) | (Section::Entities, _, [ENTITY, ..]) => {
                        bytes.extend(&data.native);
                    }
                    (Section::Signs, Some(text), _) => bytes.string(text),
                    _ => continue,
                }
                bytes.pos(pos - layout.area.min);
            }
            bytes
        })
    }

    fn encode(&self, section: Section, layout: &Layout) -> Result<Vec<u8>> {
        let (mut count, mut body) = (0, Vec::new());
        for (&pos, data) in self.0.iter().filter(|&(&pos, _)| layout.area.contains(pos)) {
            let at = pos - layout.area.min;
            let written = match (section, &data.text, &data.native[..]) {
                (Section::Chests, _, [CHEST, chest @ ..]) => {
                    write_chest(&mut body, at, chest, layout.version)
                }
                (Section::Signs, Some(text), _) => {
                    body.string(text);
                    body.pos(at);
                    Some(())
                }
                (Section::Entities, _, [ENTITY, kind, entity @ ..]) => {
                    body.push(*kind);
                    body.int(count);
                    write_entity(&mut body, at, *kind, entity, layout.version)
                }
                _ => continue,
            };
            count += 1;
            let fits = section == Section::Entities || i16::try_from(count).is_ok();
            written.filter(|()| fits).ok_or_else(|| Cause::CannotHold {
                format: format!("the {section} of a version {} file", layout.version.0),
                what: "the record".into(),
                place: format!("{pos:#}"),
            })?;
        }
        let mut bytes = Vec::new();
        match section {
            Section::Entities => bytes.int(count),
            _ => bytes.short(count as i16),
        }
        if section == Section::Chests && layout.version < Version::SIZED_CHESTS {
            bytes.short(CHEST_SLOTS);
        }
        bytes.extend(body);
        Ok(bytes)
    }
}

fn write_chest(out: &mut Vec<u8>, at: Pos, chest: &[u8], version: Version) -> Option<()> {
    let checked = read_chest(&mut &*chest, None).ok()?;
    let mut rest = &checked[1..];
    let (name, slots) = (rest.string().ok()?, rest.int().ok()?);
    out.pos(at);
    out.string(&name);
    let mut spare = 0;
    if version >= Version::SIZED_CHESTS {
        out.int(slots);
    } else {
        spare = usize::try_from(i32::from(CHEST_SLOTS) - slots.max(0)).ok()?;
    }
    out.extend(rest);
    (0..spare).for_each(|_| out.short(0));
    Some(())
}

fn write_entity(out: &mut Vec<u8>, at: Pos, kind: u8, body: &[u8], version: Version) -> Option<()> {
    out.short(at.x.try_into().ok()?);
    out.short(at.z.try_into().ok()?);
    out.extend(body);
    (entity_body(kind, &mut &*body, version).ok()? == body).then_some(())
}
