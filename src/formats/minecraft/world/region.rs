//! Java's region files, `r.X.Z.mca`: 32 by 32 chunks, each compressed by itself.

use std::{borrow::Cow, collections::BTreeMap};

use flate2::bufread::{GzDecoder, ZlibDecoder};
use itertools::Itertools;
use lz4_java_wrc::Lz4BlockInput;

use super::files::File;
use crate::{
    formats::{
        error::{Cause, Result},
        limits,
    },
    world::Pos,
};

/// The cells along a region's side.
pub const SIDE: i32 = 512;
const SECTOR: usize = 4096;
/// Marks a chunk that was too large for its region, and is in a file of its own.
const APART: u8 = 128;

/// The lowest corner of the region that a file's name stands for.
pub fn corner_of(name: &str) -> Option<Pos> {
    /// Past the game's border.
    const FURTHEST: u32 = 60_000;
    let (x, z) = name
        .strip_prefix("r.")?
        .strip_suffix(".mca")?
        .split_once('.')?;
    let along = |text: &str| {
        Some(
            text.parse::<i32>()
                .ok()
                .filter(|it| it.unsigned_abs() < FURTHEST)?
                * SIDE,
        )
    };
    Some(Pos::flat(along(x)?, along(z)?))
}

pub struct RegionFile<'a> {
    pub corner: Pos,
    pub bytes: Cow<'a, [u8]>,
    /// The files beside it.
    pub folder: &'a BTreeMap<String, File>,
}

impl RegionFile<'_> {
    /// Each chunk's lowest corner, and where its data starts.
    pub fn chunks(&self) -> impl Iterator<Item = (Pos, usize)> {
        let table = self.bytes.as_chunks().0.iter().take(SECTOR / 4);
        let listed = table.zip(0..).map(|(&entry, nth)| {
            let start = (u32::from_be_bytes(entry) >> 8) as usize * SECTOR;
            (self.corner + Pos::flat(nth % 32 * 16, nth / 32 * 16), start)
        });
        // Chunks that shared their data would let a small file take very long.
        listed
            .filter(|&(_, start)| start != 0)
            .unique_by(|&(_, start)| start)
    }

    /// One chunk's NBT.
    pub fn unpack(&self, (at, start): (Pos, usize)) -> Result<Vec<u8>> {
        let stored = || {
            let (length, rest) = self.bytes.get(start..)?.split_first_chunk()?;
            rest.get(..u32::from_be_bytes(*length) as usize)?
                .split_first()
        };
        let (&method, mut packed) = stored().ok_or(Cause::CutOff)?;
        let apart;
        if method >= APART {
            let name = format!("c.{}.{}.mcc", at.x >> 4, at.z >> 4);
            let missing = || Cause::damaged(format!("{name} is missing"));
            apart = self.folder.get(&name).ok_or_else(missing)?.read()?;
            packed = &apart;
        }
        match method & !APART {
            1 => limits::CHUNK.read_all(GzDecoder::new(packed)),
            2 => limits::CHUNK.read_all(ZlibDecoder::new(packed)),
            3 => limits::CHUNK.read_all(packed),
            4 => limits::CHUNK.read_all(Lz4BlockInput::new(packed)),
            other => Err(Cause::Unsupported(format!(
                "the compression is of an unknown kind, {other}"
            ))),
        }
    }
}
