//! `.TEditSch`: a name and a size, then tiles and records as a world stores them, then a footer.

use std::io::{Read, Write};

use super::{
    Layout, Version,
    binary::{Input, ReadValues, WriteValues},
    records::{Records, Section},
    tiles, world,
};
use crate::{
    formats::{
        Loaded, Saved,
        error::{Cause, Result},
        fit, limits,
    },
    progress::Progress,
    world::{Build, Pos, Region, terraria::Tile},
};

const EXPECTED: &str = "a TEdit schematic";
/// The native data that holds the tag, the table of framed tiles and the size.
const HEAD_KEY: &str = "schematic.head";
pub(super) const MOD_DATA_KEY: &str = "schematic.mod_data";
/// A tag is the version plus one of these. The second has mod data before the footer.
const PLAIN: i32 = 10_000;
const MODDED: i32 = 20_000;

/// Whether a file that starts so is a schematic of any age. They have no signature, so this goes by
/// whether the name, the tag and the size make sense.
pub fn is_schematic(start: &[u8]) -> bool {
    let has_size = |mut rest: &[u8]| {
        let mut has_side = || rest.int().is_ok_and(|side| (1..=100_000).contains(&side));
        has_side() && has_side()
    };
    let mut rest = start;
    let has_name = (rest.string()).is_ok_and(|name| !name.contains(char::is_control));
    let is_named = has_name
        && match rest.int() {
            Ok(1..1000) => has_size(rest),
            Ok(tag @ PLAIN..30_000) => (1..1000).contains(&(tag % PLAIN)),
            _ => false,
        };
    // The first layout starts with its size, and then says whether its first cell has a block.
    is_named || has_size(start) && matches!(start.get(8), Some(0 | 1))
}

/// The tag and the layout that follow the name.
fn read_head(input: &mut impl Read) -> Result<(i32, Layout)> {
    let tag = input.int().map_err(|_| Cause::Foreign(EXPECTED))?;
    let version = Version(tag % PLAIN);
    match tag {
        1..400 => {
            let problem = "this schematic has an old layout; open it in TEdit 5 and save it again";
            return Err(Cause::Unsupported(problem.into()));
        }
        PLAIN..30_000 if version >= Version::SIGNATURE && version.0 < 1000 => {}
        _ => return Err(Cause::Foreign(EXPECTED)),
    }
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
    let mut input = Input::new(reader);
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
    super::stop_timers(&mut canvas)?;

    let mut build = Build {
        name,
        extent: Some(layout.area),
        ..canvas.into_grid().into()
    };
    build.wiring.pixel_rule = layout.version.pixel_rule();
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
        None => {
            let is_new = |tile: Tile| Layout::NEW_TILES.contains(&tile.id.0);
            let new_tiles = build
                .grid
                .count(|cell| cell.block.tile().is_some_and(is_new));
            Layout::usual(new_tiles > 0, 1, 1)?
        }
    };
    Ok((PLAIN + layout.version.0, layout))
}

pub fn write(build: &Build, out: &mut dyn Write, progress: &Progress) -> Result<Saved> {
    let (tag, source) = source_layout(build)?;
    let used = fit::area(build);
    let size = used.size();
    let mut layout = Layout::new(source.version, source.framed, size.x, size.z)?;
    layout.area = Region::sized(used.min, Pos::new(size.x, 1, size.z));
    let grid = super::storable_grid(build, &layout, EXPECTED, |_| false)?;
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
    progress.start(size.x as u64);
    tiles::write(&grid, &layout, out, progress)?;
    let records = Records::of(&grid);
    for section in Section::ALL {
        out.write_all(&section.write(&records, &layout, build)?)?;
    }
    out.write_all(mod_data.filter(|_| same_size).map_or(&[], |data| data))?;
    out.write_all(&footer(&build.name, &layout))?;

    let lost = [
        (mod_data.is_some() && !same_size, "mod data"),
        (!build.wiring.pressed_plates.is_empty(), "pressed plates"),
    ];
    Ok(Saved {
        notices: super::notices(build, layout.version.pixel_rule(), &lost),
        offset: Pos::default() - used.min,
    })
}
