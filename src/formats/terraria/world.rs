//! `.wld`: a table of pointers, a header, the tiles, and further sections up to a footer.

use std::{io::Read, ops::Range};

use super::{
    Layout, Version,
    binary::{Lookahead, ReadValues},
    header::{Clock, Header},
    records::{Records, Section},
    tiles,
};
use crate::{
    formats::{
        Loaded,
        error::{Cause, Result},
        limits,
    },
    world::{Build, Pos},
};

pub(super) const EXPECTED: &str = "a Terraria world";
/// Where the count of pointers stands.
pub(super) const POINTERS_AT: usize = 24;

// Sections, by their place in the table.
const HEADER: usize = 0;
const TILES: usize = 1;
pub(super) const CHESTS: usize = 2;
pub(super) const PLATES: usize = 6;

/// The native data that holds all before the tiles.
pub(super) const HEAD_KEY: &str = "wld.head";

pub(super) fn section_key(index: usize) -> String {
    format!("wld.section{index}")
}

fn index_of(section: Section) -> usize {
    match section {
        Section::Chests => CHESTS,
        Section::Signs => 3,
        Section::Entities => 5,
    }
}

/// The records that a section holds, if it holds any.
pub(super) fn records_at(index: usize) -> Option<Section> {
    Section::ALL
        .into_iter()
        .find(|&section| index_of(section) == index)
}

/// Whether a file that starts so is a world of the desktop game, even one too old to be read.
pub fn is_world(start: &[u8]) -> bool {
    has_signature(start) || is_unsigned_world(start).unwrap_or(false)
}

fn has_signature(start: &[u8]) -> bool {
    matches!(start.get(4..12), Some(b"relogic\x02" | b"xindong\x02"))
}

/// A world from before 1.3 has no signature, but gives its size both in pixels and in cells.
fn is_unsigned_world(start: &[u8]) -> Result<bool> {
    let mut header = start;
    let version = Version(header.int()?);
    if !(Version(1)..Version::SIGNATURE).contains(&version) {
        return Ok(false);
    }
    if version >= Version::SECTIONS {
        let (_count, at) = (header.short()?, header.int()?);
        header = start.get(at as usize..).ok_or(Cause::CutOff)?;
    }
    let (_name, _id) = (header.string()?, header.int()?);
    let (across, down, size) = (header.pos()?, header.pos()?, header.pos()?);
    let spans = |pixels: Pos, cells: i32| cells > 0 && pixels.x == 0 && pixels.z / 16 == cells;
    Ok(spans(across, size.z) && spans(down, size.x))
}

/// Everything before the tiles.
pub(super) struct Head {
    pub bytes: Vec<u8>,
    /// Where each section starts. The last is the footer.
    pub pointers: Vec<usize>,
    pub header: Header,
    pub layout: Layout,
}

impl Head {
    /// That of the world that a build came from, if it came from one.
    pub fn of(build: &Build) -> Result<Option<Self>> {
        let kept = build.native.get(HEAD_KEY);
        kept.map(|bytes| Self::read(&mut &bytes[..])).transpose()
    }

    pub fn read(input: &mut impl Read) -> Result<Self> {
        let mut bytes = limits::IN_MEMORY.read_all(input.take(POINTERS_AT as u64 + 2))?;
        if !has_signature(&bytes) {
            return Err(Cause::Foreign(
                "a Terraria world from the desktop game, version 1.3 or later",
            ));
        }
        let version = Version((&bytes[..]).int()?);
        if version < Version::SIGNATURE {
            return Err(Cause::Foreign(EXPECTED));
        }
        let count = bytes.get(POINTERS_AT..).ok_or(Cause::CutOff)?.short()?;
        let table = input.exactly(4 * count.max(0) as usize)?;
        bytes.extend(&table);
        let pointers = read_pointers(&table, bytes.len())?;
        let framed_at = bytes.len();
        bytes.extend(input.exactly(pointers[TILES] - framed_at)?);

        let fields = || {
            let framed = (&bytes[framed_at..pointers[HEADER]]).bits()?;
            let header = Header::read(&bytes[pointers[HEADER]..], version)?;
            let layout = Layout::new(version, framed, header.size.x, header.size.z)?;
            Ok((header, layout))
        };
        let (header, layout) = fields().map_err(overran("header"))?;
        Ok(Self {
            bytes,
            pointers,
            header,
            layout,
        })
    }

    fn clock_at(&self) -> usize {
        self.pointers[HEADER] + self.header.clock_at
    }

    fn clock(&self) -> Option<Clock> {
        Clock::read(self.bytes.get(self.clock_at()..)?)
    }

    pub fn is_night(&self) -> bool {
        self.clock().is_some_and(Clock::is_night)
    }

    /// Makes it midnight or noon, unless it is night or day already.
    pub fn set_night(&mut self, night: bool) {
        if let Some(clock) = self.clock().filter(|clock| clock.is_night() != night) {
            let at = self.clock_at();
            self.bytes[at..][..Clock::LENGTH].copy_from_slice(&clock.set(night).bytes());
        }
    }

    /// The sections after the tiles, up to the footer.
    fn later_sections(&self) -> Range<usize> {
        CHESTS..self.pointers.len() - 1
    }

    pub fn has_plates(&self) -> bool {
        self.layout.version >= Version::PLATES && self.later_sections().contains(&PLATES)
    }
}

/// Older versions leave zeros at the end of the table.
fn read_pointers(table: &[u8], table_end: usize) -> Result<Vec<usize>> {
    let all = table.as_chunks().0.iter().map(|&at| u32::from_le_bytes(at));
    let pointers: Vec<_> = all
        .take_while(|&at| at != 0)
        .map(|at| at as usize)
        .collect();
    let enough = pointers.len() > index_of(Section::Entities) + 1;
    if enough && pointers.is_sorted() && pointers[HEADER] >= table_end {
        Ok(pointers)
    } else {
        Err(Cause::damaged("its table of sections is out of order"))
    }
}

/// Running out of a section that is all there means damage, not a file cut off.
fn overran(section: impl std::fmt::Display) -> impl FnOnce(Cause) -> Cause {
    move |cause| match cause {
        Cause::CutOff => Cause::damaged(format!("its {section} section is too short")),
        cause => cause,
    }
}

pub fn read(reader: impl Read) -> Result<Loaded> {
    let mut input = Lookahead::new(reader);
    let head = Head::read(&mut input)?;
    let layout = &head.layout;
    let mut canvas = tiles::read(&mut input, layout)?;
    if input.position() != head.pointers[CHESTS] as u64 {
        return Err(Cause::damaged(format!(
            "its tiles end at byte {} instead of {}",
            input.position(),
            head.pointers[CHESTS]
        )));
    }
    let mut sections = vec![Vec::new(); CHESTS];
    limits::IN_MEMORY.check(head.pointers[head.later_sections().end] - head.pointers[CHESTS])?;
    for index in head.later_sections() {
        sections.push(input.exactly(head.pointers[index + 1] - head.pointers[index])?);
    }
    sections.push(read_footer(&mut input)?);

    let mut loaded = Loaded::default();
    for section in Section::ALL {
        let bytes = &mut &sections[index_of(section)][..];
        match section.read(bytes, layout, &mut canvas) {
            Err(Cause::Unsupported(problem)) => {
                let notice = format!("The world's tile entities cannot be changed: {problem}.");
                loaded.notices.push(notice);
            }
            result => result.map_err(overran(section))?,
        }
    }

    let build = &mut loaded.build;
    *build = super::finish_reading(canvas, head.header.name.clone(), layout)?;
    build.wiring.edges = Some(layout.area);
    build.wiring.night = head.is_night();
    if head.has_plates() {
        let plates = read_plates(&sections[PLATES], layout);
        build.wiring.pressed_plates = plates.map_err(overran("pressure plate"))?;
    }
    keep_sections(&head, &sections, build);
    Ok(loaded)
}

fn read_footer(input: &mut impl Read) -> Result<Vec<u8>> {
    let footer = limits::IN_MEMORY.read_all(input)?;
    let (&mark, mut rest) = footer.split_first().ok_or(Cause::CutOff)?;
    if mark != 1 {
        return Err(Cause::damaged("its footer is missing"));
    }
    let (_name, _id) = (rest.string()?, rest.int()?);
    Ok(footer)
}

fn read_plates(mut section: &[u8], layout: &Layout) -> Result<Vec<Pos>> {
    let count = section.int()?;
    limits::RECORDS.check(count.max(0))?;
    let mut plates = (0..count)
        .map(|_| section.pos())
        .collect::<Result<Vec<_>>>()?;
    plates.retain(|&pos| layout.area.contains(pos));
    Ok(plates)
}

fn keep_sections(head: &Head, sections: &[Vec<u8>], build: &mut Build) {
    let records = Records::of(&build.grid);
    build.native.insert(HEAD_KEY.into(), head.bytes[..].into());
    for (index, bytes) in sections.iter().enumerate().skip(CHESTS) {
        match records_at(index) {
            Some(section) => section.keep(bytes, &records, &head.layout, build),
            None => drop(build.native.insert(section_key(index), bytes[..].into())),
        }
    }
}
