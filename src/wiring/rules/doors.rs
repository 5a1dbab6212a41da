//! Doors, trapdoors and tall gates: the tiles that change shape.

use super::Board;
use crate::world::{
    Block, Dir, Pos, Region,
    terraria::{Frame, Release, Tile, TileId},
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
            TileId::OPEN_DOOR => Some(self.close_door(pos, tile)),
            TileId::CLOSED_TRAPDOOR => self.open_trapdoor(area),
            TileId::OPEN_TRAPDOOR => self.close_trapdoor(pos, tile),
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
            .find(|&side| !locked && self.clear_doorway(beside(area, side)))?;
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

    fn close_door(&mut self, pos: Pos, tile: Tile) -> Region {
        let (area, hinge) = (tile.area(pos), tile.closed_area(pos).min);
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
        let side = [Dir::South, Dir::North].into_iter().find(|&side| {
            let is_clear = |pos| self.is_clear(pos, TileId::is_cuttable);
            beside(area, side).positions().all(is_clear)
        })?;
        beside(area, side).positions().for_each(|pos| self.cut(pos));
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

    fn close_trapdoor(&mut self, pos: Pos, tile: Tile) -> Option<Region> {
        let (area, hinge) = (tile.area(pos), tile.closed_area(pos).min);
        let closed = Tile::new(TileId::CLOSED_TRAPDOOR);
        (!self.is_occupied(closed.area(hinge))).then(|| self.replace(area, hinge, closed))
    }

    fn is_clear(&self, pos: Pos, yields: impl Fn(TileId) -> bool) -> bool {
        let block = self.grid.block(pos);
        self.routing().open.contains(pos)
            && (block == Block::Air || block.tile().is_some_and(|tile| yields(tile.id)))
    }

    /// Cuts down what stands in a door's way, and says whether the door can then open.
    fn clear_doorway(&mut self, doorway: Region) -> bool {
        let release = self.release();
        let is_clear = |&pos: &Pos| self.is_clear(pos, |id| id.yields_to_doors(release));
        let clear = doorway.positions().take_while(is_clear).count();
        let opens = clear as u64 == doorway.volume();
        // Before 1.4.5 a door cuts downwards until it meets something that stops it.
        if opens || release < Release::V1_4_5 {
            (doorway.positions().take(clear)).for_each(|pos| self.cut(pos));
        }
        opens
    }

    /// Removes the whole object at a position.
    fn cut(&mut self, pos: Pos) {
        let Some(tile) = self.tile(pos) else { return };
        let area = tile.cut_area(pos);
        for pos in area.positions() {
            let is_part = |part: Tile| part.id == tile.id && part.cut_area(pos) == area;
            if self.tile(pos).is_some_and(is_part) {
                self.reshape(pos, Block::Air);
            }
        }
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
