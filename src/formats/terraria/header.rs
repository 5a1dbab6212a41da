//! A world's header: its name and size, and the time of day among the hundreds of fields after them.

use std::ops::RangeInclusive;

use super::{Version, binary::ReadValues};
use crate::{formats::error::Result, world::Pos};

/// The versions that each added a flag for a secret seed.
const SECRET_SEEDS: [i32; 9] = [222, 227, 238, 239, 241, 249, 266, 267, 302];
/// The game counts its ticks afresh from each dawn and each dusk.
const TIMES: RangeInclusive<f64> = 0.0..=86_400.0;
const NOON: f64 = 27_000.0;
const MIDNIGHT: f64 = 16_200.0;

/// The time, whether it is day, the moon's phase, and the flags for a blood moon and an eclipse.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock([u8; Self::LENGTH]);

impl Clock {
    pub const LENGTH: usize = 8 + 1 + 4 + 2;
    const IS_DAY: usize = 8;

    /// The clock at the start of some bytes, if they can be one.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let clock = Self(*bytes.first_chunk()?);
        let time = f64::from_le_bytes(*bytes.first_chunk()?);
        (TIMES.contains(&time) && clock.0[Self::IS_DAY] <= 1).then_some(clock)
    }

    pub fn is_night(self) -> bool {
        self.0[Self::IS_DAY] == 0
    }

    /// This clock at midnight or at noon, with no blood moon or eclipse.
    pub fn set(mut self, night: bool) -> Self {
        let time = if night { MIDNIGHT } else { NOON };
        self.0[..Self::IS_DAY].copy_from_slice(&time.to_le_bytes());
        self.0[Self::IS_DAY] = (!night).into();
        self.0[Self::LENGTH - 2..].fill(0);
        self
    }

    pub fn bytes(self) -> [u8; Self::LENGTH] {
        self.0
    }
}

pub struct Header {
    pub name: String,
    pub size: Pos,
    /// Whether the game made the world, which then bears the version of its generator.
    pub is_generated: bool,
    /// Where the clock starts in the header.
    pub clock_at: usize,
}

impl Header {
    pub fn read(bytes: &[u8], version: Version) -> Result<Self> {
        let mut rest = bytes;
        let name = rest.string()?;
        if version >= Version::SEED_TEXT {
            rest.string()?;
        }
        rest.exactly(if version == Version::SEED { 4 } else { 0 })?;
        let generator = rest.exactly(version.bytes_since(Version::SEED, 8))?;
        let id_and_bounds = 4 + 16;
        rest.exactly(version.bytes_since(Version::GUID, 16) + id_and_bounds)?;
        let (height, width) = (rest.int()?, rest.int()?);
        let spawn_and_ground_levels = 8 + 16;
        Ok(Self {
            name,
            size: Pos::flat(width, height),
            is_generated: generator.iter().any(|&byte| byte != 0),
            clock_at: bytes.len() - rest.len() + size_to_spawn(version) + spawn_and_ground_levels,
        })
    }
}

/// The bytes between the size and the spawn: the mode, secret seeds, dates, moon and scenery.
pub fn size_to_spawn(version: Version) -> usize {
    let mode = match version.0 {
        ..208 => 1,
        208 => 2,
        _ => 4,
    };
    let seeds = SECRET_SEEDS.iter().filter(|&&since| version.0 >= since);
    let dates = version.bytes_since(Version::CREATION_DATE, 8)
        + version.bytes_since(Version::LAST_PLAYED, 8);
    mode + seeds.count() + dates + 1 + 17 * 4
}
