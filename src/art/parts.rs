//! The sprites of Minecraft's parts, each drawn by its family.

use itertools::chain;

use super::{look::Look, picture::Picture};
use crate::world::minecraft::Part;

pub(super) fn sprites() -> impl Iterator<Item = (Look, Picture)> {
    let looks = Part::every().flat_map(|part| match part {
        Part::Dust(dust) => Vec::from_iter(
            side_sets().map(|sides| (Look::Dust(dust.strength, sides), dust.joining(sides))),
        ),
        Part::Repeater(repeater) => vec![
            (Look::Part(part), part.sprite()),
            (Look::LockedRepeater(part), repeater.locked()),
        ],
        _ => vec![(Look::Part(part), part.sprite())],
    });
    chain!([(Look::Nothing, Picture::blank())], looks)
}

/// Every choice among a cell's four sides.
pub(super) fn side_sets() -> impl Iterator<Item = [bool; 4]> + Clone {
    (0..16).map(|bits| std::array::from_fn(|side| bits >> side & 1 == 1))
}
