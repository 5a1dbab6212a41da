//! An empty world of Terraria 1.4.4.9, for a build that did not come from one.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Layout,
    binary::WriteValues,
    world::{self, Head},
};
use crate::{
    formats::{error::Result, fit},
    world::{Build, Pos, Region},
};

/// The game's smallest world, and the sections in which it counts larger ones.
const SMALLEST: Pos = Pos::flat(4200, 1200);
const SECTION: Pos = Pos::flat(200, 150);
/// The game lets nobody see or reach the cells nearer than this to an edge.
const MARGIN: i32 = 50;
/// Rows kept for the ground levels and the underworld, so that the build is in daylight.
const DEPTHS: i32 = 400;
const POINTERS: usize = 11;

/// The head of a world that fits the build, and its other sections as native data. Its area starts
/// at negative coordinates if the build must be moved away from the edges.
pub fn around(build: &Build) -> Result<(Head, BTreeMap<String, Arc<[u8]>>)> {
    let used = fit::area(build);
    let corner = Pos::flat((used.min.x - MARGIN).min(0), (used.min.z - MARGIN).min(0));
    let needed = used.max - corner + Pos::flat(MARGIN + 1, DEPTHS);
    let side = |needed: i32, least: i32, step: i32| (needed.max(least) + step - 1) / step * step;
    let layout = Layout::usual(
        false,
        side(needed.x, SMALLEST.x, SECTION.x),
        side(needed.z, SMALLEST.z, SECTION.z),
    )?;
    let name = Some(&*build.name).filter(|name| !name.is_empty());
    let (name, id) = (name.unwrap_or("Tickloom"), fastrand::i32(1..));
    let spawn = used.min - corner;

    let mut bytes = Vec::new();
    bytes.int(layout.version.0);
    bytes.extend(b"relogic\x02");
    bytes.resize(world::POINTERS_AT, 0);
    bytes.short(POINTERS as i16);
    let mut framed = Vec::new();
    framed.bits(&layout.framed);
    let header = header(name, id, layout.area.size(), spawn);
    let header_at = bytes.len() + 4 * POINTERS + framed.len();
    bytes.int(header_at as i32);
    // The writer moves all but the first of these to where their sections turn out to be.
    (1..POINTERS).for_each(|_| bytes.int((header_at + header.len()) as i32));
    bytes.extend([framed, header].concat());
    let mut head = Head::read(&mut &bytes[..])?;
    head.layout.area = Region::sized(corner, layout.area.size());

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
fn header(name: &str, id: i32, size: Pos, spawn: Pos) -> Vec<u8> {
    const PIXELS: i32 = 16;
    const NOON: f64 = 27_000.0;
    let mut bytes = Vec::new();
    let zeros = |bytes: &mut Vec<u8>, count: usize| bytes.resize(bytes.len() + count, 0);
    bytes.string(name);
    bytes.string("0"); // The seed.
    zeros(&mut bytes, 8); // The generator's version.
    bytes.extend(fastrand::u128(..).to_le_bytes());
    for number in [id, 0, size.x * PIXELS, 0, size.z * PIXELS, size.z, size.x] {
        bytes.int(number);
    }
    zeros(&mut bytes, 4 + 8 + 8 + 1 + 17 * 4); // Mode, secret seeds, date, moon and scenery.
    bytes.pos(spawn);
    let surface = f64::from(size.z - DEPTHS + MARGIN);
    bytes.extend(
        [surface, surface + 100.0, NOON]
            .map(f64::to_le_bytes)
            .as_flattened(),
    );
    bytes.push(1); // It is day.
    zeros(&mut bytes, 4 + 2); // The moon's phase and events.
    bytes.pos(spawn); // The dungeon.
    zeros(&mut bytes, 66); // Bosses, invasions and rain.
    (0..3).for_each(|_| bytes.int(-1)); // The later ores are not chosen yet.
    zeros(&mut bytes, 105); // Weather, quests, kills and events.
    for ore in [7, 6, 9, 8] {
        bytes.int(ore); // Copper, iron, silver and gold.
    }
    zeros(&mut bytes, 26); // Pets and townspeople.
    bytes
}
