//! Whether a build fits a game's format. What does not is refused by name and place.

use super::error::{Cause, Result};
use crate::world::{Block, Build, Cell, Grid, Pos, Region};

/// Refuses the first cell in which `misfit` finds something that the format cannot hold.
pub fn refuse(grid: &Grid, format: &str, misfit: impl Fn(&Cell) -> Option<String>) -> Result<()> {
    let first = grid.find(|cell| misfit(cell).is_some()).next();
    match first.and_then(|(pos, cell)| Some((pos, cell, misfit(cell)?))) {
        Some((pos, cell, what)) => Err(cannot_hold(format, what, pos, cell)),
        None => Ok(()),
    }
}

/// Refuses the first cell outside an area.
pub fn refuse_outside(grid: &Grid, format: &str, area: Region) -> Result<()> {
    if grid.bounds().is_none_or(|used| used.union(area) == area) {
        return Ok(());
    }
    let mut outside = grid.cells().filter(|&(pos, _)| !area.contains(pos));
    outside.next().map_or(Ok(()), |(pos, cell)| {
        let size = area.size();
        let format = format!("{format}, one layer of {} by {},", size.x, size.z);
        Err(cannot_hold(&format, describe(cell), pos, cell))
    })
}

fn cannot_hold(format: &str, what: String, pos: Pos, cell: &Cell) -> Cause {
    Cause::CannotHold {
        format: format.to_owned(),
        what,
        place: match cell.block {
            Block::Minecraft(_) => format!("{pos}"),
            _ => format!("{pos:#}"),
        },
    }
}

/// The most notable thing in a cell.
pub fn describe(cell: &Cell) -> String {
    if cell.block != Block::Air {
        let text = cell.block.to_string();
        format!("`{}`", text.split(' ').next().unwrap_or_default())
    } else if let Some(colour) = cell.wires.colours().next() {
        format!("the {colour} wire")
    } else if let Some(liquid) = cell.liquid {
        format!("the {}", liquid.kind)
    } else if cell.actuator || cell.actuated {
        "the actuator".into()
    } else {
        "the wall or paint".into()
    }
}

/// The box that a schematic of the build covers: all its cells, and the borders that it came with.
pub fn area(build: &Build) -> Region {
    let regions = build.extent.into_iter().chain(build.grid.bounds());
    regions
        .reduce(Region::union)
        .unwrap_or(Pos::default().into())
}

/// A notice of the things that are there but have no place in the format.
pub fn left_out(build: &Build, things: &[(bool, &str)]) -> Vec<String> {
    let always = [
        (!build.labels.is_empty(), "labels"),
        (
            !build.actions.is_empty(),
            "the player's actions since the last tick",
        ),
    ];
    let lost = things.iter().chain(&always).filter(|(present, _)| *present);
    let names = itertools::join(lost.map(|(_, name)| name), ", ");
    let notice = format!("This format does not keep: {names}. A .ron file keeps everything.");
    Vec::from_iter((!names.is_empty()).then_some(notice))
}
