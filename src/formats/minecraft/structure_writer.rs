//! Writes `.mcstructure`.

use std::io::Write;

use super::{
    compound, ground,
    losses::{left_out, refuse_foreign},
    original::Original,
    structure_blocks::Palette,
    structure_entities::Entities,
};
use crate::{
    formats::{
        Saved,
        error::{Cause, Result},
        fit, limits,
        nbt::{Kind, Order},
    },
    progress::Progress,
    world::{Build, Edition, Pos, Region},
};

pub(super) const FORMAT: &str = "a Bedrock structure";

/// The box to write. It reaches down to the floor, so that a raised build keeps the room beneath it,
/// and one layer further if it needs a floor. A piece of a world has the room that it came with.
fn area(build: &Build, has_floor: bool) -> Result<Region> {
    /// More room than any piston reaches across.
    const AMPLE: i32 = 16;
    let used = fit::area(build);
    let down_to = |y| {
        let area = used.union(Pos { y, ..used.min }.into());
        limits::STRUCTURE_CELLS.check(super::sized(Some(area.size()))?.volume())?;
        Ok(area)
    };
    let lowest = match build.extent {
        _ if has_floor => ground::level(build) - 1,
        Some(extent) => extent.min.y,
        None => ground::level(build),
    };
    down_to(lowest).or_else(|_: Cause| down_to(lowest.max(used.min.y - AMPLE)))
}

pub fn write(build: &Build, out: &mut dyn Write, progress: &Progress) -> Result<Saved> {
    if build.redstone.edition == Edition::Java {
        let saved = write(&build.clone().converted(Edition::Bedrock), out, progress)?;
        return Ok(saved.converted(Edition::Bedrock));
    }
    let grid = &build.grid;
    refuse_foreign(grid, FORMAT, |block| block.stored().is_some())?;
    let original = Original::of(build, progress)?;
    let original = original.as_ref();
    // What a structure from the game stood on is in the game still.
    let is_new = |pos| original.is_none_or(|old| !old.had_in_any_state(pos, grid.block(pos)));
    let has_floor = ground::is_used(build, is_new);
    let area = area(build, has_floor)?;
    // Entities keep their places in the game's world, so the cells must keep theirs too.
    let in_game = original.and_then(Original::origin).unwrap_or_default();

    let mut palette = Palette::new(original)?;
    let layers = palette.layers(grid, area, ground::level(build), original, progress)?;
    let extras = Entities::new(build, in_game, original).by_index(area, &mut palette)?;
    limits::BLOCK_STATES.check(palette.entries.len())?;
    let default = compound()
        .list("block_palette", Kind::Compound, &palette.entries)
        .compound("block_position_data", &extras);
    let layers = layers.map(|layer| ints(&layer));
    let entities = original.and_then(|old| old.file.root.get("structure")?.get("entities"));
    let body = compound()
        .list("block_indices", Kind::List, layers)
        .list("entities", Kind::Compound, [[]; 0])
        .tags(entities.map(|list| ("entities", list)))
        .compound("palette", &compound().compound("default", &default));
    let root = compound()
        .int("format_version", 1)
        .list("size", Kind::Int, triple(area.size()))
        .compound("structure", &body)
        .list(
            "structure_world_origin",
            Kind::Int,
            triple(in_game + area.min),
        );
    let file = root.file();
    limits::IN_MEMORY.check(file.len())?;
    out.write_all(&file)?;
    let mut notices = left_out(build, &[]);
    notices.extend(has_floor.then(|| ground::ADDED.to_owned()));
    notices.extend(ground::unsupported(build, is_new));
    notices.extend(palette.notice());
    Ok(Saved {
        notices,
        offset: Pos::default() - area.min,
        is_converted: false,
    })
}

fn ints(numbers: &[i32]) -> Vec<u8> {
    Order::Little.list_payload(Kind::Int, numbers.iter().map(|number| number.to_le_bytes()))
}

pub(super) fn triple(pos: Pos) -> [[u8; 4]; 3] {
    [pos.x, pos.y, pos.z].map(i32::to_le_bytes)
}
