//! The `data` array of a sidecar from tModLoader for 1.3, which lists only the cells that hold a
//! mod's tile or wall. Each comes after a count of the cells skipped, and starts with flags.

use std::collections::BTreeMap;

use byteorder::{LE, ReadBytesExt};

use super::{
    binary::{ReadValues, WriteValues},
    sidecar::{Contents, Entry, Listed},
};
use crate::{
    formats::{error::Result, limits},
    world::terraria::{Frame, Tile},
};

const TILE: u8 = 1;
const WIDE_FRAME_X: u8 = 2;
const WIDE_FRAME_Y: u8 = 4;
const TILE_PAINT: u8 = 8;
const WALL: u8 = 16;
const WALL_PAINT: u8 = 32;
const REPEATS: u8 = 64;
const NO_SKIP_FOLLOWS: u8 = 128;

/// A mod's wall, which is only carried through.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    number: u16,
    paint: u8,
}

/// The walls, by their place in the world's order of cells.
pub type Walls = BTreeMap<u32, Wall>;

pub fn read(mut input: &[u8], contents: &Contents) -> Result<(Vec<Entry>, Walls)> {
    let (mut entries, mut walls) = (Vec::new(), Walls::new());
    let (mut index, mut skips) = (0, true);
    while let Ok(byte) = input.read_u8() {
        limits::CELLS.check(index)?;
        if skips {
            index += u32::from(byte);
            skips = byte == u8::MAX;
            continue;
        }
        let has = |flag| byte & flag != 0;
        let tile = has(TILE).then(|| read_tile(&mut input, byte, contents));
        let tile = tile.transpose()?;
        let mut wall = None;
        if has(WALL) {
            let number = input.read_u16::<LE>()?;
            let paint = if has(WALL_PAINT) { input.read_u8()? } else { 0 };
            wall = Some(Wall { number, paint });
        }
        let repeats = if has(REPEATS) { input.read_u8()? } else { 0 };
        for _ in 0..=repeats {
            entries.extend(tile.map(|(tile, paint)| Entry { index, tile, paint }));
            walls.extend(wall.map(|wall| (index, wall)));
            index += 1;
        }
        limits::MOD_TILES.check(entries.len() + walls.len())?;
        skips = !has(NO_SKIP_FOLLOWS);
    }
    Ok((entries, walls))
}

/// A tile and its paint.
fn read_tile(input: &mut &[u8], flags: u8, contents: &Contents) -> Result<(Tile, u8)> {
    let Listed { id, framed } = contents.listed(input.read_u16::<LE>()?)?;
    let mut pixels = |wide: u8| match flags & wide {
        0 => Ok(input.read_u8()?.into()),
        _ => input.short(),
    };
    let mut frame = Frame::NONE;
    if framed {
        (frame.x, frame.y) = (pixels(WIDE_FRAME_X)?, pixels(WIDE_FRAME_Y)?);
    }
    let is_painted = flags & TILE_PAINT != 0;
    let paint = if is_painted { input.read_u8()? } else { 0 };
    Ok((Tile { id, frame }, paint))
}

/// The array for a world of some cells. `number_of` gives a tile's number and whether it is framed.
pub fn write(
    entries: &[Entry],
    walls: &Walls,
    cells: u64,
    number_of: impl Fn(Tile) -> (u16, bool),
) -> Vec<u8> {
    let mut by_cell = BTreeMap::<u32, (u8, Vec<u8>)>::new();
    for &Entry { index, tile, paint } in entries {
        let (flags, fields) = by_cell.entry(index).or_default();
        let (number, framed) = number_of(tile);
        *flags |= TILE | TILE_PAINT;
        fields.extend(number.to_le_bytes());
        if framed {
            *flags |= WIDE_FRAME_X | WIDE_FRAME_Y;
            fields.short(tile.frame.x);
            fields.short(tile.frame.y);
        }
        fields.push(paint);
    }
    for (&index, wall) in walls.iter().filter(|&(&at, _)| u64::from(at) < cells) {
        let (flags, fields) = by_cell.entry(index).or_default();
        *flags |= WALL | WALL_PAINT;
        fields.extend(wall.number.to_le_bytes());
        fields.push(wall.paint);
    }
    let skip = |bytes: &mut Vec<u8>, count: u64| {
        bytes.extend(std::iter::repeat_n(u8::MAX, (count / 255) as usize));
        bytes.push((count % 255) as u8);
    };
    let (mut bytes, mut next) = (Vec::new(), 0);
    for (index, (flags, fields)) in by_cell {
        skip(&mut bytes, u64::from(index) - next);
        bytes.push(flags);
        bytes.extend(fields);
        next = u64::from(index) + 1;
    }
    skip(&mut bytes, cells - next);
    bytes
}
