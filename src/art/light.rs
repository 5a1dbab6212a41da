//! The colours of a cell: the light that it gives, and how it shows from afar.

use super::{
    Atlas, icon,
    palette::{self, CLEAR, Rgba, SLATE, faded, mix, multiply, rgb, shade},
    tiles::Pose,
};
use crate::world::{Block, Cell};

/// What to multiply a cell's block by: an actuated one recedes.
pub fn tint(cell: &Cell) -> Rgba {
    if cell.actuated {
        faded(rgb(0x9098b0), 110)
    } else {
        palette::UNTINTED
    }
}

/// The light that a cell gives, with its intensity as alpha.
pub fn glow(cell: &Cell) -> Option<Rgba> {
    let (colour, intensity) = match cell.block {
        Block::Air => return None,
        Block::Terraria(tile) => return Pose::of(tile)?.glow(),
        Block::Minecraft(block) => block.part.glow()?,
    };
    Some(faded(colour, intensity))
}

/// The colour of a cell that is drawn as one pixel. An empty one is transparent.
pub fn map_colour(cell: &Cell) -> Rgba {
    let block = (cell.block != Block::Air).then(|| Atlas::get().average(icon(cell.block)));
    let wire = cell
        .wires
        .colours()
        .map(palette::wire)
        .reduce(|a, b| mix(a, b, 0.5));
    match (block, wire, cell.liquid) {
        (Some(block), ..) if cell.actuated => multiply(block, palette::BELOW),
        (Some(block), Some(wire), _) if !cell.block.is_circuit() => mix(block, wire, 0.3),
        (Some(block), ..) => block,
        (None, Some(wire), _) => shade(wire, -0.55),
        (None, None, Some(liquid)) => shade(palette::liquid(liquid.kind), -0.3),
        _ if cell.scenery.wall != 0 => shade(SLATE, -0.6),
        _ => CLEAR,
    }
}
