//! Minecraft's files: both editions' worlds and structures, and Java's schematics.

mod assembly;
mod entity;
mod furnishings;
mod ground;
mod java;
pub mod java_structure;
pub mod java_writer;
pub mod litematic;
mod losses;
mod mcedit;
mod migration;
mod original;
mod packed;
mod palette;
mod sign;
pub mod sponge;
pub mod structure;
mod structure_blocks;
mod structure_entities;
pub mod structure_writer;
pub mod world;

use itertools::Itertools;

pub(super) use self::migration::migrate;
use super::{
    error::{Cause, Result},
    limits,
    nbt::{Compound, Order, Tag},
};
use crate::world::{Pos, Region};

/// An empty compound in Bedrock's byte order.
fn compound() -> Compound {
    Compound::new(Order::Little)
}

/// A position stored as a list or an array of three numbers.
fn listed_pos(list: Tag) -> Option<Pos> {
    let (x, y, z) = list.items().map(Tag::int).collect_tuple()?;
    Some(Pos::new(x?, y?, z?))
}

/// A position stored as three entries.
fn named_pos(compound: Tag, names: [&str; 3]) -> Option<Pos> {
    let [x, y, z] = compound.pick(names).map(|tag| tag?.int());
    Some(Pos::new(x?, y?, z?))
}

/// No block has nearly this many states, and any more are ignored.
const MOST_STATES: usize = 64;
const XYZ: [&str; 3] = ["x", "y", "z"];

/// `to - from`, for numbers straight from a file. Far outside the world, it stays far outside.
fn difference(to: Pos, from: Pos) -> Pos {
    let along = |to: i32, from: i32| to.saturating_sub(from).clamp(-1 << 28, 1 << 28);
    Pos::new(
        along(to.x, from.x),
        along(to.y, from.y),
        along(to.z, from.z),
    )
}

/// The box of a size that a file declares, at the origin.
fn sized(size: Option<Pos>) -> Result<Region> {
    let size = size.ok_or_else(|| Cause::damaged("its size is missing"))?;
    if size.x.min(size.y).min(size.z) < 1 {
        return Err(Cause::damaged(format!("its size is {size}")));
    }
    limits::LAYERS.check(size.y)?;
    limits::MINECRAFT_SIDE.check(size.x.max(size.z))?;
    let region = Region::sized(Pos::default(), size);
    limits::CELLS.check(region.volume())?;
    Ok(region)
}
