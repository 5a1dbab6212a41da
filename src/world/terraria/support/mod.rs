//! What keeps tiles in place in the game.
//!
//! A simulation lets a torch or a timer float, but the game breaks it. [`unsupported`] lists such
//! tiles, and the writers of the game's files give them walls and blocks.

mod lamps;
pub(super) mod mounts;
mod repair;

use std::fmt;

use self::mounts::{Hold, Mount, mounts};
pub(crate) use self::repair::{Repairs, Room, repair};
use super::Tile;
use crate::world::{Grid, LiquidKind, Pos};

/// A tile that the game would break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unsupported {
    /// Where it is. For a whole object, this is its top-left cell.
    pub at: Pos,
    /// The tile there.
    pub tile: Tile,
    /// Why it would break.
    pub lack: Lack,
}

/// Why the game would break a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    /// It needs a background wall at this cell.
    Wall(Pos),
    /// It needs a solid block at this cell.
    Block(Pos),
    /// It needs a table or a platform at this cell.
    Table(Pos),
    /// It is a lamp with no lamp or gate beneath it.
    Gate,
    /// Some cells of its object are missing.
    Parts,
    /// It stands in a liquid that breaks it.
    Air(LiquidKind),
}

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` at {:#} ", self.tile.name(), self.at)?;
        match self.lack {
            Lack::Wall(pos) => write!(f, "needs a wall at {pos:#}"),
            Lack::Block(pos) => write!(f, "needs a solid block at {pos:#}"),
            Lack::Table(pos) => write!(f, "needs a table or a platform at {pos:#}"),
            Lack::Gate => write!(f, "needs a gate or a lamp beneath it"),
            Lack::Parts => write!(f, "is not whole"),
            Lack::Air(liquid) => write!(f, "stands in {liquid}"),
        }
    }
}

/// The tiles that the game would break. Only those in the [catalogue](super::KINDS) are checked.
///
/// ```
/// use tickloom::world::{Grid, Pos, terraria::{self, Lack, Tile, TileId}};
///
/// let grid = Grid::from_iter([(Pos::flat(0, 0), Tile::new(TileId::TIMER))]);
/// let lacks: Vec<_> = terraria::unsupported(&grid).map(|tile| tile.lack).collect();
/// assert_eq!(lacks, [Lack::Block(Pos::flat(0, 1))]);
/// ```
pub fn unsupported(grid: &Grid) -> impl Iterator<Item = Unsupported> {
    candidates(grid).filter_map(|(at, tile)| {
        let lack = current_mount(grid, at, tile).err()?;
        Some(Unsupported { at, tile, lack })
    })
}

/// Each tile that there is something to check about. An object is listed by its top-left cell, or
/// if that is missing, by each cell that is left.
pub(crate) fn candidates(grid: &Grid) -> impl Iterator<Item = (Pos, Tile)> {
    let is_checked = |tile: Tile| tile.is_track() || !mounts(tile, Pos::default()).is_empty();
    let cells = grid.find(move |cell| cell.block.tile().is_some_and(is_checked));
    let tiles = cells.filter_map(|(pos, cell)| Some((pos, cell.block.tile()?)));
    let objects = tiles.filter(|&(pos, tile)| {
        let corner = tile.area(pos).min;
        corner == pos || part(grid, corner, tile, pos).is_none()
    });
    objects.chain(lamps::without_gate(grid))
}

/// Whether [`repair`] would change a candidate or complain of it.
pub(crate) fn needs_repair(grid: &Grid, at: Pos, tile: Tile) -> bool {
    let Ok(mount) = current_mount(grid, at, tile) else {
        return true;
    };
    wall_to_fall_back_on(grid, at, tile, mount.as_ref()).is_some()
        || reframed(grid, at, tile, mount).any(|(pos, part)| grid.block(pos) != part.into())
}

/// The tile at a position, if it belongs to the object of which `tile` is at `at`.
fn part(grid: &Grid, pos: Pos, tile: Tile, at: Pos) -> Option<Tile> {
    let belongs = |part: &Tile| part.id == tile.id && part.area(pos) == tile.area(at);
    grid.block(pos).tile().filter(belongs)
}

/// What an object is mounted on, or why the game would break it. A track needs no mount.
fn current_mount(grid: &Grid, at: Pos, tile: Tile) -> Result<Option<Mount>, Lack> {
    if tile.lamp().is_some() {
        return Err(Lack::Gate);
    }
    let cells = tile.area(at).positions();
    if cells.clone().any(|pos| part(grid, pos, tile, at).is_none()) {
        return Err(Lack::Parts);
    }
    let mut liquids = cells.filter_map(|pos| grid.get(pos).liquid);
    let is_broken = |liquid| (tile.id.kind()).is_some_and(|kind| (kind.is_broken)(tile, liquid));
    if let Some(liquid) = liquids.find(|it| it.amount > 0 && is_broken(it.kind)) {
        return Err(Lack::Air(liquid.kind));
    }
    let mounts = mounts(tile, at);
    if let Some(mount) = mounts.iter().find(|mount| mount.is_offered(grid)) {
        return Ok(Some(mount.clone()));
    }
    match mounts.first().and_then(|mount| mount.missing(grid).next()) {
        None => Ok(None),
        Some((pos, Hold::Wall)) => Err(Lack::Wall(pos)),
        Some((pos, Hold::Table)) => Err(Lack::Table(pos)),
        Some((pos, _)) => Err(Lack::Block(pos)),
    }
}

/// The wall that an object will need when a pulse takes away the block that it is on now.
fn wall_to_fall_back_on(grid: &Grid, at: Pos, tile: Tile, mount: Option<&Mount>) -> Option<Mount> {
    let mount = mount?;
    let can_vanish = |&(pos, hold): &(Pos, Hold)| {
        let cell = grid.get(pos);
        let recedes = cell.actuator && !mount.ignores_actuation;
        let vanishes = |tile: Tile| tile.behaviour().can_vanish();
        hold != Hold::Wall && (recedes || cell.block.tile().is_some_and(vanishes))
    };
    mount.holds.iter().find(|hold| can_vanish(hold))?;
    (mounts(tile, at).into_iter()).find(|mount| mount.is_on_wall() && !mount.is_offered(grid))
}

/// A supported object's cells, with the frames that the game gives them where they stand.
fn reframed(
    grid: &Grid,
    at: Pos,
    tile: Tile,
    mount: Option<Mount>,
) -> impl Iterator<Item = (Pos, Tile)> + use<> {
    let corner = tile.reframed(at, mount.map(|mount| mount.corner), grid);
    corner.into_iter().flat_map(move |corner| corner.object(at))
}
