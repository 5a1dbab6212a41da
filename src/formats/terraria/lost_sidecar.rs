//! A world of WireHead's that has come without its sidecar.
//!
//! A `.wld` does not say that a mod made it. But it stores a screen of colour pixel boxes as empty
//! cells that keep their four wires. Nobody builds such a patch, which only joins each colour to
//! itself.

use std::{path::Path, sync::Arc};

use itertools::{Itertools, iproduct};

use super::{Version, world::Head};
use crate::{
    formats::Loaded,
    world::{Block, Build, Cell, Chunk, PixelRule, Wires},
};

/// The side of the squares that are tested. Any patch of 15 by 15 holds one.
const SQUARE: usize = 8;

/// Gives a world that had no sidecar WireHead's pixel rule and a notice, if it should have had one.
pub fn make_up_for(loaded: &mut Loaded, sidecar: &Path) {
    if is_lost(&loaded.build) {
        loaded.build.wiring.pixel_rule = PixelRule::WireHead;
        let name = sidecar.file_name().unwrap_or_default().display();
        loaded.notices.push(format!(
            "This world was made with the WireHead mod, but {name} is missing. Its pixel boxes \
             follow WireHead's rule, and its colour pixel boxes are gone until that file is beside it."
        ));
    }
}

/// Whether a build is from a world of the game's making with the holes that colour boxes leave.
pub(super) fn is_lost(build: &Build) -> bool {
    let head = Head::of(build)
        .ok()
        .flatten()
        .filter(|head| head.header.is_generated);
    let is_moddable =
        |head: Head| (Version::V1_4_4..Version::V1_4_5).contains(&head.layout.version);
    if !head.is_some_and(is_moddable) {
        return false;
    }
    let is_hole = |cell: &Cell| cell.block == Block::Air && cell.wires == Wires::all();
    let holes: Vec<_> = build.grid.palette().map(is_hole).collect();
    let has_patch = |chunk: &Arc<Chunk>| {
        let starts = (0..Chunk::SIDE).step_by(SQUARE);
        iproduct!(starts.clone(), starts).any(|(left, top)| {
            iproduct!(left..left + SQUARE, top..top + SQUARE)
                .all(|(x, y)| holes[chunk.0[x * Chunk::SIDE + y].index()])
        })
    };
    let chunks = build.grid.chunks().map(|(_, chunk)| chunk);
    chunks.unique_by(|chunk| Arc::as_ptr(chunk)).any(has_patch)
}
