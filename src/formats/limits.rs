//! How much a file may ask for, so that a small hostile one cannot take all memory or time.

use std::{fmt, io::Read};

use super::error::{Cause, Result};

/// The most that there may be of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    most: u64,
    of: &'static str,
}

const MIB: u64 = 1 << 20;

const fn limit(most: u64, of: &'static str) -> Limit {
    Limit { most, of }
}

pub const UNPACKED: Limit = limit(4096 * MIB, "bytes once unpacked");
pub const IN_MEMORY: Limit = limit(512 * MIB, "bytes in a file or section that is read whole");
pub const TEXT: Limit = limit(256 * MIB, "bytes of text");
pub const ARCHIVE_HEADER: Limit = limit(MIB, "bytes in the header of an archive's entry");
pub const ARCHIVE_NESTING: Limit = limit(3, "archives inside the one that is opened");
pub const MOD_TABLE: Limit = limit(16 * MIB, "bytes in the table of mod tiles");
pub const XZ_DICTIONARY: Limit = limit(1024 * MIB, "bytes in an xz dictionary");
pub const CELLS: Limit = limit(2_000_000_000, "cells");
pub const STRUCTURE_CELLS: Limit = limit(32_000_000, "cells in a .mcstructure");
pub const SCHEMATIC_CELLS: Limit = limit(250_000_000, "cells in a saved schematic");
pub const SCHEMATIC_SIDE: Limit = limit(32_767, "cells along a side of a saved schematic");
pub const CHUNK: Limit = limit(32 * MIB, "bytes in one chunk of a Minecraft world");
pub const CIRCUIT_CUBES: Limit = limit(4_000_000, "cubes of 4 cells a side with redstone in them");
pub const SECTIONS: Limit = limit(100_000, "sections of 16 cells a side with circuits in them");
pub const TERRARIA_SIDE: Limit = limit(100_000, "cells along a side");
pub const MINECRAFT_SIDE: Limit = limit(1_000_000, "cells along a side");
pub const LAYERS: Limit = limit(1024, "layers");
pub const WORLD_FILE: Limit = limit(
    2047 * MIB,
    "bytes in a Terraria world or its inflated sidecar's tiles",
);
pub const CHUNKS: Limit = limit(4_000_000, "chunks of 32 by 32 cells");
pub const DISTINCT_CHUNKS: Limit = limit(250_000, "different chunks of 32 by 32 cells");
pub const DISTINCT_CELLS: Limit = limit(2_000_000, "different cells");
pub const BLOCK_STATES: Limit = limit(65_536, "different blocks");
pub const RECORDS: Limit = limit(2_000_000, "tiles with contents");
pub const MOD_TILES: Limit = limit(30_000_000, "mod tiles");
pub const WIRE_PATHS: Limit = limit(10_000_000, "cells of wire drawn as paths");
pub const EDITS: Limit = limit(10_000_000, "cells edited since the last tick");
pub const LIST_ITEMS: Limit = limit(10_000_000, "records in one list");
pub const TICKS: Limit = limit(1 << 61, "ticks run");
pub const NESTING: Limit = limit(128, "levels of nesting");

impl Limit {
    pub(super) fn check(self, amount: impl TryInto<u64>) -> Result<()> {
        match amount.try_into() {
            Ok(amount) if amount <= self.most => Ok(()),
            _ => Err(Cause::TooLarge(self)),
        }
    }

    /// The smallest amount that is too much.
    pub(super) fn beyond(self) -> usize {
        self.most as usize + 1
    }

    /// Reads to the end, which must come within the limit.
    pub(super) fn read_all(self, reader: impl Read) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut reader = reader.take(self.most);
        reader.read_to_end(&mut bytes)?;
        self.check(bytes.len() + reader.into_inner().read(&mut [0])?)?;
        Ok(bytes)
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.of.strip_prefix("bytes") {
            Some(rest) => write!(f, "{} MiB{rest}", self.most / MIB),
            None => write!(f, "{} {}", self.most, self.of),
        }
    }
}
