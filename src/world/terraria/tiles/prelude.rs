//! All that a family's file uses.

pub(super) use serde::{Deserialize, Serialize};
pub(super) use smallvec::SmallVec;
pub(super) use strum::VariantArray;

pub(super) use super::{Behaviour, Context, Deferred, Family, Response, TileHit, behaves};
pub(super) use crate::world::{
    Block, Colour, Dir, EventKind, Grid, LiquidKind, MarkerKind, Pos, Region, Roles,
    terraria::{
        Board, Flip,
        Flip::{X, Y},
        Frame, Kind, Release, Tile, TileId,
        catalogue::{Choice, block, tile},
        support::mounts::{
            Footprint, Hold, Mounts, any_side, floats, on_block, on_ceiling, on_floor,
        },
    },
};

/// The variant that a frame index stands for; a damaged frame takes the nearest.
pub(super) fn variant<T: VariantArray + Copy>(index: i16) -> T {
    T::VARIANTS[(index.max(0) as usize).min(T::VARIANTS.len() - 1)]
}
