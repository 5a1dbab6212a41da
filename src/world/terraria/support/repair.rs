//! Adding walls and blocks, only where no circuit can tell.

use super::{
    Lack, Unsupported, candidates, current_mount,
    mounts::{Hold, Mount, mounts},
    needs_repair, reframed, wall_to_fall_back_on,
};
use crate::world::{
    Block, Grid, Marker, Pos, Region,
    terraria::{Frame, Tile, TileId},
};

const WOOD_WALL: u16 = 4;
/// A wooden platform with no neighbours.
const PLATFORM: Tile = Tile {
    id: TileId(19),
    frame: Frame::at(5, 0),
};

/// What limits the blocks that may be added, besides the cells.
pub struct Room<'a> {
    /// The cells that the file can hold.
    pub area: Region,
    /// The creatures, which must not be walled in.
    pub markers: &'a [Marker],
}

/// What [`repair`] did.
#[derive(Debug, Default)]
pub struct Repairs {
    /// How many cells got a wall.
    pub walls: usize,
    /// How many got a block or a platform.
    pub blocks: usize,
    /// The tiles that it could not support.
    pub left: Vec<Unsupported>,
}

/// Supports tiles and gives them the frames that match, except for those to leave as they are.
pub fn repair(grid: &mut Grid, room: &Room, leave: impl Fn(Pos, Tile) -> bool) -> Repairs {
    let pending = |grid: &Grid| -> Vec<_> {
        let tiles = candidates(grid).filter(|&(at, tile)| !leave(at, tile));
        (tiles.filter(|&(at, tile)| needs_repair(grid, at, tile))).collect()
    };
    let (mut repairs, mut tiles) = (Repairs::default(), pending(grid));
    for &(at, tile) in &tiles {
        let mount = match current_mount(grid, at, tile) {
            Err(Lack::Wall(_) | Lack::Block(_) | Lack::Table(_)) => (mounts(tile, at).into_iter())
                .filter(|mount| mount.missing(grid).all(|hold| room.allows(grid, hold)))
                .min_by_key(|mount| (!mount.is_on_wall(), mount.corner != tile)),
            Err(_) => None,
            Ok(mount) => wall_to_fall_back_on(grid, at, tile, mount.as_ref()),
        };
        mount.inspect(|mount| repairs.build(grid, mount));
    }
    // A new block may have changed what its other neighbours hang on.
    if repairs.blocks > 0 {
        tiles = pending(grid);
    }
    for (at, tile) in tiles {
        match current_mount(grid, at, tile) {
            Err(lack) => repairs.left.push(Unsupported { at, tile, lack }),
            Ok(mount) => {
                for (pos, part) in reframed(grid, at, tile, mount) {
                    grid.set_block(pos, part);
                }
            }
        }
    }
    repairs
}

impl Repairs {
    fn build(&mut self, grid: &mut Grid, mount: &Mount) {
        for (pos, hold) in mount.missing(grid).collect::<Vec<_>>() {
            let mut cell = *grid.get(pos);
            if hold == Hold::Wall {
                cell.scenery.wall = WOOD_WALL;
                self.walls += 1;
            } else {
                let brick = Tile::new(TileId::GRAY_BRICK);
                cell.block = if hold == Hold::Table { PLATFORM } else { brick }.into();
                cell.scenery.shape = 0;
                self.blocks += 1;
            }
            grid.set(pos, cell);
        }
    }
}

impl Room<'_> {
    /// Whether a hold can be added. A wall always can, and a block does not stop a wire.
    fn allows(&self, grid: &Grid, (pos, hold): (Pos, Hold)) -> bool {
        let cell = grid.get(pos);
        let is_free = cell.block == Block::Air
            && !(cell.actuator || cell.actuated)
            && cell.liquid.is_none_or(|liquid| liquid.amount == 0);
        hold == Hold::Wall
            || is_free
                && self.area.contains(pos)
                && !self.markers.iter().any(|marker| marker.at == pos)
                && !is_in_the_way(grid, pos)
    }
}

/// Whether a tile nearby needs a cell empty, as a door does beside it.
fn is_in_the_way(grid: &Grid, pos: Pos) -> bool {
    const NEAR: Pos = Pos::flat(3, 3);
    let needed = |at| grid.block(at).tile()?.needs_empty(at);
    let nearby = Region {
        min: pos - NEAR,
        max: pos + NEAR,
    };
    nearby
        .positions()
        .filter_map(needed)
        .any(|cells| cells.contains(pos))
}
