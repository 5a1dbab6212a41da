//! A new world, for a build that did not come from one. It is empty but for a floor to stand on.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Layout, Version,
    binary::WriteValues,
    header::{self, Clock},
    world::{self, Head},
};
use crate::{
    formats::{
        error::{Cause, Result},
        fit,
    },
    world::{
        Build, Grid, Pos, Region,
        terraria::{Tile, TileId},
    },
};

/// The game's smallest and largest worlds, and the sections in which it counts those between.
const SMALLEST: Pos = Pos::flat(4200, 1200);
pub const LARGEST: Pos = Pos::flat(8400, 2400);
const SECTION: Pos = Pos::flat(200, 150);
/// Kept clear around the build. The game lets nobody see or reach the outer 42 cells.
const MARGIN: i32 = 50;
/// Rows kept for the ground levels and the underworld, so that the build is in daylight.
const DEPTHS: i32 = 400;
/// How far the floor reaches past the build's sides, and lies below it: one row for supports and
/// open trapdoors, and three for a player.
const FLOOR_GAP: Pos = Pos::flat(7, 5);
const POINTERS: usize = 11;

fn floor(build: &Build) -> Region {
    let Region { min, max } = (build.grid.bounds()).unwrap_or(fit::area(build).min.into());
    let left = Pos::flat(min.x - FLOOR_GAP.x, max.z + FLOOR_GAP.z);
    Region::between(left, Pos::flat(max.x, max.z) + FLOOR_GAP)
}

/// Lays the floor under the spawn and along the whole build.
pub fn lay_floor(grid: &mut Grid, build: &Build) {
    for pos in floor(build).positions() {
        grid.set_block(pos, Tile::new(TileId::GRAY_BRICK));
    }
}

/// Where a world lies around a build. The build keeps its coordinates if it can.
fn place(used: Region, oversize: bool) -> Result<Region> {
    let span = |axis: fn(Pos) -> i32, beyond: i32| {
        let (first, end) = (axis(used.min) - MARGIN, axis(used.max) + MARGIN + 1);
        let fits = |start| end - start <= axis(LARGEST);
        let start = if oversize || fits(first.min(0)) {
            first.min(0)
        } else {
            first
        };
        let wanted = (end + beyond - start).max(axis(SMALLEST));
        let side = (wanted + axis(SECTION) - 1) / axis(SECTION) * axis(SECTION);
        // A build that leaves no room for the depths goes down into them.
        let side = if fits(start) {
            side.min(axis(LARGEST))
        } else {
            side
        };
        (start, side)
    };
    let (left, width) = span(|pos| pos.x, 0);
    let (top, height) = span(|pos| pos.z, DEPTHS - MARGIN - 1);
    if !oversize && (width > LARGEST.x || height > LARGEST.z) {
        return Err(Cause::Unsupported(format!(
            "this build needs a world of {width} by {height}, and Terraria cannot load one over {} \
             by {}; a modded game may, so --oversize writes it anyway",
            LARGEST.x, LARGEST.z
        )));
    }
    Ok(Region::sized(
        Pos::flat(left, top),
        Pos::new(width, 1, height),
    ))
}

/// The head of a world that fits the build, and its other sections as native data. Its area starts
/// away from the origin if the build must be moved.
pub fn around(build: &Build, oversize: bool) -> Result<(Head, BTreeMap<String, Arc<[u8]>>)> {
    let area = place(fit::area(build), oversize)?;
    let layout = Layout::usual_for(build, area.size())?;
    let name = Some(&*build.name).filter(|name| !name.is_empty());
    let (name, id) = (name.unwrap_or("Tickloom"), fastrand::i32(1..));
    // The spawn is the block that the player stands on, out of sight of any player sensor.
    let spawn = floor(build).min + Pos::flat(2, 0) - area.min;

    let mut bytes = Vec::new();
    bytes.int(layout.version.0);
    bytes.extend(b"relogic\x02");
    bytes.resize(world::POINTERS_AT, 0);
    bytes.short(POINTERS as i16);
    let mut framed = Vec::new();
    framed.bits(&layout.framed);
    let header = header(name, id, &layout, spawn);
    let header_at = bytes.len() + 4 * POINTERS + framed.len();
    bytes.int(header_at as i32);
    // The writer moves all but the first of these to where their sections turn out to be.
    (1..POINTERS).for_each(|_| bytes.int((header_at + header.len()) as i32));
    bytes.extend([framed, header].concat());
    let mut head = Head::read(&mut &bytes[..])?;
    head.layout.area = area;

    let mut footer = vec![1];
    footer.string(name);
    footer.int(id);
    // Nobody lives here, and there are no rooms, kills or journey powers: all counts are zero.
    let sections = [
        (4, vec![0; 6]),
        (7, vec![0; 4]),
        (8, vec![0; 12]),
        (9, vec![0]),
        (10, footer),
    ];
    let kept = sections.map(|(index, bytes)| (world::section_key(index), bytes.into()));
    Ok((head, kept.into()))
}

/// Noon on the first day: nothing has happened, so most fields are zero.
fn header(name: &str, id: i32, layout: &Layout, spawn: Pos) -> Vec<u8> {
    const PIXELS: i32 = 16;
    let (size, version) = (layout.area.size(), layout.version);
    let mut bytes = Vec::new();
    let zeros = |bytes: &mut Vec<u8>, count: usize| bytes.resize(bytes.len() + count, 0);
    bytes.string(name);
    bytes.string("0"); // The seed.
    zeros(&mut bytes, 8); // The generator's version.
    bytes.extend(fastrand::u128(..).to_le_bytes());
    for number in [id, 0, size.x * PIXELS, 0, size.z * PIXELS, size.z, size.x] {
        bytes.int(number);
    }
    zeros(&mut bytes, header::size_to_spawn(version));
    bytes.pos(spawn);
    let surface = f64::from(size.z - DEPTHS + MARGIN);
    bytes.extend(
        [surface, surface + 100.0]
            .map(f64::to_le_bytes)
            .as_flattened(),
    );
    bytes.extend(Clock::default().set(false).bytes());
    // The Old Man appears at the dungeon, which is far below so that he treads on nothing.
    bytes.pos(Pos::flat(size.x / 2, size.z - MARGIN + FLOOR_GAP.z + 2));
    zeros(&mut bytes, 66); // Bosses, invasions and rain.
    (0..3).for_each(|_| bytes.int(-1)); // The later ores are not chosen yet.
    zeros(&mut bytes, 105); // Weather, quests, kills and events.
    zeros(&mut bytes, version.bytes_since(Version::V1_4_5, 2)); // Banners.
    for ore in [7, 6, 9, 8] {
        bytes.int(ore); // Copper, iron, silver and gold.
    }
    zeros(&mut bytes, 26); // Pets and townspeople.
    zeros(&mut bytes, version.bytes_since(Version::V1_4_5, 16)); // Seasons, seeds and teams.
    bytes
}
