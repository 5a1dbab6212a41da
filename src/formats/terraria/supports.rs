//! The walls and blocks that a save adds, so that the game does not break the build.
//!
//! A file that is saved unchanged must come out as it went in. So loading notes the tiles that were
//! already amiss, and a save leaves those as they were found.

use rustc_hash::FxHashSet;

use super::{
    Layout,
    binary::{ReadValues, WriteValues},
    schematic, world,
};
use crate::{
    formats::{error::Result, limits},
    world::{
        Build, Dir, Grid, Pos, Region,
        terraria::{
            Frame, Tile, TileId,
            support::{self, Repairs, Room},
        },
    },
};

/// The native data that lists those tiles, each by its position and id.
const AS_FOUND_KEY: &str = "terraria.as_found";

/// Notes the tiles of a freshly read build that a save would otherwise change.
pub fn note_as_found(build: &mut Build, layout: &Layout) {
    let grid = &build.grid;
    let most = limits::RECORDS.beyond();
    let mut checked = 0;
    // Each tile is checked as it is found, while its chunk is in the processor's cache.
    let amiss: Vec<_> = (support::candidates(grid).take(most))
        .inspect(|_| checked += 1)
        .filter(|&(at, tile)| support::needs_repair(grid, at, tile))
        .collect();
    let frameless: Vec<_> = frameless(grid, layout).take(most).collect();
    // With too many to check there is no list, and the whole file is left as it is.
    if frameless.len().max(checked) < most {
        let mut bytes = Vec::new();
        for (at, tile) in amiss.into_iter().chain(frameless) {
            bytes.pos(at);
            bytes.short(tile.id.0 as i16);
        }
        build.native.insert(AS_FOUND_KEY.into(), bytes.into());
    }
}

/// The tiles that were amiss in the file that a build came from.
pub struct AsFound(FxHashSet<(Pos, TileId)>);

impl AsFound {
    pub fn of(build: &Build) -> Result<Self> {
        let mut bytes = build.native.get(AS_FOUND_KEY).map_or(&[][..], |list| list);
        let mut tiles = FxHashSet::default();
        while !bytes.is_empty() {
            tiles.insert((bytes.pos()?, TileId(bytes.short()? as u16)));
        }
        Ok(Self(tiles))
    }

    pub fn has(&self, at: Pos, tile: Tile) -> bool {
        self.0.contains(&(at, tile.id))
    }
}

/// The tiles that have no frame although the layout stores one for them.
pub fn frameless<'a>(grid: &'a Grid, layout: &'a Layout) -> impl Iterator<Item = (Pos, Tile)> + 'a {
    let lacks_frame = move |tile: Tile| tile.frame == Frame::NONE && layout.is_framed(tile.id);
    let cells = grid.find(move |cell| cell.block.tile().is_some_and(lacks_frame));
    cells.filter_map(|(pos, cell)| Some((pos, cell.block.tile()?)))
}

/// Which of a build's tiles get supports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    All,
    /// All but those that were amiss in the file that the build came from.
    Changed,
}

/// Adds supports and frames to the grid that will be written, within an area.
pub fn add(
    grid: &mut Grid,
    build: &Build,
    layout: &Layout,
    area: Region,
    scope: Scope,
) -> Result<Repairs> {
    let has = |key| build.native.contains_key(key);
    // Without the list, as in a `.ron` file of the first release, nothing tells what has changed.
    let is_from_a_file = has(world::HEAD_KEY) || has(schematic::HEAD_KEY);
    if scope == Scope::Changed && is_from_a_file && !has(AS_FOUND_KEY) {
        return Ok(Repairs::default());
    }
    let as_found = AsFound::of(build)?;
    let leave = |at, tile| scope == Scope::Changed && as_found.has(at, tile);
    for (pos, tile) in frameless(&build.grid, layout).filter(|&(at, tile)| !leave(at, tile)) {
        grid.set_block(pos, tile.with_frame(Frame::at(0, 0)));
    }
    let markers = &build.wiring.markers;
    Ok(support::repair(grid, &Room { area, markers }, leave))
}

/// What a save says of its supports.
pub fn notices(repairs: &Repairs) -> Vec<String> {
    let counted = |count: usize, noun: &str| match count {
        0 => None,
        1 => Some(format!("1 {noun}")),
        _ => Some(format!("{count} {noun}s")),
    };
    let added = [(repairs.walls, "wall"), (repairs.blocks, "block")];
    let added = itertools::join(added.iter().filter_map(|&(n, it)| counted(n, it)), " and ");
    let added = (!added.is_empty())
        .then(|| format!("Added {added}, so that the game keeps the tiles in place."));
    let left = counted(repairs.left.len(), "tile").zip(repairs.left.first());
    let left = left.map(|(tiles, first)| {
        format!("The game may break {tiles} that could not be supported: {first}.")
    });
    added.into_iter().chain(left).collect()
}

/// A notice of liquid that nothing holds in. It rests here, but flows as the game loads.
pub fn loose_liquid(grid: &Grid) -> Option<String> {
    let holds_in = |pos| {
        let cell = grid.get(pos);
        cell.liquid.is_some() || !cell.actuated && cell.block.tile().is_some_and(Tile::is_solid)
    };
    let is_held = |pos: Pos| [Dir::South, Dir::West, Dir::East].map(|dir| holds_in(pos.step(dir)));
    let mut wet = grid.find(|cell| cell.liquid.is_some());
    let (pos, _) = wet.find(|&(pos, _)| is_held(pos) != [true; 3])?;
    Some(format!(
        "No blocks hold in the liquid at {pos:#}, so it will flow away in the game."
    ))
}
