//! `.TEditSch`: a name and a size, then tiles and records as a world stores them, then a footer.

use std::io::{Read, Write};

use super::{
    Layout, Version,
    binary::{Lookahead, ReadValues, WriteValues},
    old_schematic,
    records::{Records, Section},
    supports::{self, Scope},
    tiles, world,
};
use crate::{
    formats::{
        Loaded, Saved,
        error::{Cause, Result},
        fit, limits,
    },
    progress::Progress,
    world::{Build, Pos, Region},
};

const EXPECTED: &str = "a TEdit schematic";
/// The native data that holds the tag, the table of framed tiles and the size.
pub(super) const HEAD_KEY: &str = "schematic.head";
pub(super) const MOD_DATA_KEY: &str = "schematic.mod_data";
/// A tag is the version plus one of these. The second has mod data before the footer.
const PLAIN: i32 = 10_000;
const MODDED: i32 = 20_000;

/// How much of a file decides its layout.
const START: usize = 4096;

/// Whether a file that starts so is a schematic of any age. They have no signature, so this goes by
/// whether the name, the tag and the size make sense.
pub fn is_schematic(start: &[u8]) -> bool {
    is_modern(start) || old_schematic::Head::read(start).is_some()
}

fn is_modern(mut start: &[u8]) -> bool {
    start.string().is_ok() && start.int().is_ok_and(|tag| version_in(tag).is_some())
}

fn version_in(tag: i32) -> Option<Version> {
    let version = Version(tag % PLAIN);
    ((PLAIN..MODDED + PLAIN).contains(&tag) && (1..1000).contains(&version.0)).then_some(version)
}

/// The tag and the layout that follow the name.
fn read_head(input: &mut impl Read) -> Result<(i32, Layout)> {
    let tag = input.int().map_err(|_| Cause::Foreign(EXPECTED))?;
    let version = version_in(tag).ok_or(Cause::Foreign(EXPECTED))?;
    let (framed, width, height) = (input.bits()?, input.int()?, input.int()?);
    Ok((tag, Layout::new(version, framed, width, height)?))
}

fn head(tag: i32, layout: &Layout) -> Vec<u8> {
    let mut bytes = Vec::new();
    bytes.int(tag);
    bytes.bits(&layout.framed);
    bytes.pos(layout.area.size());
    bytes
}

fn footer(name: &str, layout: &Layout) -> Vec<u8> {
    let mut bytes = Vec::new();
    bytes.string(name);
    bytes.int(layout.version.0);
    bytes.pos(layout.area.size());
    bytes
}

pub fn read(reader: impl Read) -> Result<Loaded> {
    let mut input = Lookahead::new(reader);
    let start = input.peek(START)?;
    if let Some(head) = old_schematic::Head::read(start).filter(|_| !is_modern(start)) {
        return old_schematic::read(head, &limits::IN_MEMORY.read_all(input)?);
    }
    let name = input.string().map_err(|cause| match cause {
        Cause::CutOff | Cause::Damaged(_) => Cause::Foreign(EXPECTED),
        cause => cause,
    })?;
    let (tag, layout) = read_head(&mut input)?;
    let mut canvas = tiles::read(&mut input, &layout)?;
    let tail = limits::IN_MEMORY.read_all(input)?;
    let mut rest = &tail[..];
    let mut sections = Vec::new();
    for section in Section::ALL {
        let start = rest;
        section.read(&mut rest, &layout, &mut canvas)?;
        sections.push((section, &start[..start.len() - rest.len()]));
    }
    let footer = footer(&name, &layout);
    let mod_data = rest.strip_suffix(&footer[..]).ok_or_else(|| {
        if rest.len() < footer.len() || tag >= MODDED {
            Cause::CutOff
        } else {
            Cause::damaged("its footer does not match its header")
        }
    })?;

    let mut build = super::finish_reading(canvas, name, &layout)?;
    build
        .native
        .insert(HEAD_KEY.into(), head(tag, &layout).into());
    if !mod_data.is_empty() {
        build.native.insert(MOD_DATA_KEY.into(), mod_data.into());
    }
    let records = Records::of(&build.grid);
    for (section, bytes) in sections {
        section.keep(bytes, &records, &layout, &mut build);
    }
    Ok(build.into())
}

/// The layout of the file that a build came from, or else the oldest usual one that holds it.
fn source_layout(build: &Build) -> Result<(i32, Layout)> {
    if let Some(head) = build.native.get(HEAD_KEY) {
        return read_head(&mut &head[..]);
    }
    let layout = match world::Head::of(build)? {
        Some(world) => world.layout,
        None => Layout::usual_for(build, Pos::flat(1, 1))?,
    };
    Ok((PLAIN + layout.version.0, layout))
}

pub fn write(build: &Build, out: &mut dyn Write, progress: &Progress) -> Result<Saved> {
    let (tag, source) = source_layout(build)?;
    let covering = |used: Region| {
        let size = used.size();
        let mut layout = Layout::new(source.version, source.framed.clone(), size.x, size.z)?;
        layout.area = Region::sized(used.min, Pos::new(size.x, 1, size.z));
        Ok::<_, Cause>(layout)
    };
    let mut layout = covering(fit::area(build))?;
    let mut grid = super::storable_grid(build, &layout, EXPECTED, |_| false)?;
    // What cannot be supported here may be where the schematic is pasted, so that is no error.
    let repairs = supports::add(&mut grid, build, &layout, Region::WORLD, Scope::Changed)?;
    if let Some(bounds) = (repairs.blocks > 0).then(|| grid.bounds()).flatten() {
        layout = covering(layout.area.union(bounds))?;
    }
    // Mod data is laid out by cell, so it is only right for the size that it came with.
    let same_size = layout.area == source.area;
    let mod_data = build.native.get(MOD_DATA_KEY);
    let tag = if same_size {
        tag
    } else {
        PLAIN + layout.version.0
    };

    let mut bytes = Vec::new();
    bytes.string(&build.name);
    out.write_all(&[bytes, head(tag, &layout)].concat())?;
    progress.start(layout.area.size().x as u64);
    let mut encoder = tiles::Encoder::new(&grid, &layout);
    for x in layout.area.min.x..=layout.area.max.x {
        out.write_all(encoder.column(x))?;
        progress.advance(1)?;
    }
    let records = Records::of(&grid);
    for section in Section::ALL {
        out.write_all(&section.write(&records, &layout, build)?)?;
    }
    out.write_all(mod_data.filter(|_| same_size).map_or(&[], |data| data))?;
    out.write_all(&footer(&build.name, &layout))?;

    let lost = [
        (mod_data.is_some() && !same_size, "mod data"),
        (!build.wiring.pressed_plates.is_empty(), "pressed plates"),
        (build.wiring.night, "the time of day"),
    ];
    let left_out = super::notices(build, layout.version, layout.version.pixel_rule(), &lost);
    Ok(Saved {
        notices: [left_out, supports::notices(&repairs)].concat(),
        offset: Pos::default() - layout.area.min,
        is_converted: false,
    })
}
