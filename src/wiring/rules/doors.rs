//! Doors, trapdoors and tall gates: the tiles that change shape.

use super::Board;
use crate::world::{
    Block, Dir, Pos, Region,
    terraria::{Frame, Tile, TileId},
};

impl Board<'_> {
    /// Opens or closes the door, trapdoor or tall gate at a position, if it can move.
    pub fn swing(&mut self, pos: Pos, tile: Tile) {
        let area = tile.area(pos);
        // A door with a piece missing cannot be made in the game, and stays as it is.
        if self.parts(pos, tile).len() as u64 != area.volume() {
            return;
        }
        let moved = match tile.id {
            TileId::CLOSED_DOOR => self.open_door(area, tile),
            TileId::OPEN_DOOR => Some(self.close_door(area, tile)),
            TileId::CLOSED_TRAPDOOR => self.open_trapdoor(area),
            TileId::OPEN_TRAPDOOR => self.close_trapdoor(area, tile),
            _ => (!self.is_occupied(area)).then(|| {
                self.change_object(pos, tile, Tile::toggled);
                area
            }),
        };
        if let Some(new) = moved {
            self.devices.exempt.extend(area.union(new).positions());
            self.count_activation(new.min);
        }
    }

    fn open_door(&mut self, area: Region, tile: Tile) -> Option<Region> {
        let locked = (594..=646).contains(&tile.frame.y) && tile.frame.x < 54;
        let first = [Dir::East, Dir::West][self.dice.roll(2)];
        let side = [first, first.opposite()]
            .into_iter()
            .find(|&side| !locked && self.has_room(area, side))?;
        let frame = Frame {
            x: (tile.frame.x / 54)
                .wrapping_mul(72)
                .wrapping_add(if side == Dir::West { 36 } else { 0 }),
            y: self.tile(area.min)?.frame.y,
        };
        Some(self.replace(
            area,
            area.union(beside(area, side)).min,
            Tile {
                id: TileId::OPEN_DOOR,
                frame,
            },
        ))
    }

    fn close_door(&mut self, area: Region, tile: Tile) -> Region {
        let hinge = Pos {
            x: if tile.frame.x % 72 < 36 {
                area.min.x
            } else {
                area.max.x
            },
            ..area.min
        };
        let y = self.tile(area.min).map_or(0, |top| top.frame.y);
        let x = tile.frame.x / 72 * 54 + self.dice.roll(3) as i16 * Frame::STEP;
        self.replace(
            area,
            hinge,
            Tile {
                id: TileId::CLOSED_DOOR,
                frame: Frame { x, y },
            },
        )
    }

    fn open_trapdoor(&mut self, area: Region) -> Option<Region> {
        let side = [Dir::South, Dir::North]
            .into_iter()
            .find(|&side| self.has_room(area, side))?;
        let frame = Frame::at(if side == Dir::South { 2 } else { 0 }, 0);
        Some(self.replace(
            area,
            area.union(beside(area, side)).min,
            Tile {
                id: TileId::OPEN_TRAPDOOR,
                frame,
            },
        ))
    }

    fn close_trapdoor(&mut self, area: Region, tile: Tile) -> Option<Region> {
        let hinge = Pos {
            z: if tile.frame.column() < 2 {
                area.max.z
            } else {
                area.min.z
            },
            ..area.min
        };
        let closed = Tile::new(TileId::CLOSED_TRAPDOOR);
        (!self.is_occupied(closed.area(hinge))).then(|| self.replace(area, hinge, closed))
    }

    fn has_room(&self, area: Region, side: Dir) -> bool {
        beside(area, side).positions().all(|pos| {
            let block = self.grid.block(pos);
            self.routing().open.contains(pos)
                && (block == Block::Air
                    || block.tile().is_some_and(|tile| tile.id.yields_to_doors()))
        })
    }

    fn is_occupied(&self, area: Region) -> bool {
        self.devices
            .state
            .markers
            .iter()
            .any(|marker| area.contains(marker.at))
    }

    /// Clears an area and places an object with its top-left cell at `origin`.
    fn replace(&mut self, old: Region, origin: Pos, object: Tile) -> Region {
        let new = object.area(origin);
        for pos in old.positions().filter(|&pos| !new.contains(pos)) {
            self.reshape(pos, Block::Air);
        }
        for (pos, tile) in object.object(origin) {
            self.reshape(pos, tile.into());
        }
        new
    }
}

/// The cells that the door or trapdoor at a position might ever swing into.
pub fn swing_reach(pos: Pos, block: Block) -> Option<Region> {
    let reach = match block.tile()?.id {
        TileId::CLOSED_DOOR | TileId::OPEN_DOOR => Pos::flat(2, 0),
        TileId::CLOSED_TRAPDOOR | TileId::OPEN_TRAPDOOR => Pos::flat(0, 2),
        _ => return None,
    };
    Some(Region {
        min: pos - reach,
        max: pos + reach,
    })
}

fn beside(area: Region, side: Dir) -> Region {
    Region {
        min: area.min.step(side),
        max: area.max.step(side),
    }
}
