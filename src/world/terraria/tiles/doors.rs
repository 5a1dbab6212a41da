//! Doors, trapdoors and tall gates: the tiles that open and close.

use super::prelude::*;
use Behaviour::{Door, TallGate, Trapdoor};

#[rustfmt::skip]
pub const TILES: &[Kind] = &[
    tile(10, "door", (1, 3), Door, in_doorway).burning(),
    tile(11, "open_door", (2, 3), Door, in_doorway).burning(),
    tile(387, "trapdoor", (2, 1), Trapdoor, in_hatchway).burning(),
    tile(386, "open_trapdoor", (2, 2), Trapdoor, in_hatchway).burning(),
    tile(388, "tall_gate", (1, 5), TallGate, in_doorway).burning().style_height(94).top_row_height(20),
    tile(389, "open_tall_gate", (1, 5), TallGate, in_doorway).burning().style_height(94).top_row_height(20),
];

fn in_doorway(it: Footprint) -> Mounts {
    SmallVec::from([it.between(Dir::North)])
}

fn in_hatchway(it: Footprint) -> Mounts {
    SmallVec::from([it.between(Dir::West)])
}

impl Family for behaves::Door {
    const DESCRIPTION: &str = "A pulse or a click opens it to a random side, or closes it.";
    const ROLES: Roles = Roles::TRIGGERABLE;
    const RESPONSE: Response = Response::Ordered;
    const REACH: Option<Pos> = Some(Pos::flat(2, 0));

    fn hit(self, hit @ TileHit { at, tile, .. }: TileHit, board: &mut Board) {
        board.swing(hit, |board, area| match tile.id == TileId::OPEN_DOOR {
            true => Some(board.close_door(at, tile)),
            false => board.open_door(area, tile),
        });
    }

    fn click<'a>(self, at: Pos, tile: Tile, cx: &mut impl Context<'a>) {
        cx.board().hit_by_hand(at, tile);
    }

    fn level(self, door: Tile) -> Option<bool> {
        Some(door.id == TileId::OPEN_DOOR)
    }

    fn closed_area(self, door: Tile, mut area: Region) -> Region {
        // A closed door is one cell wide already.
        if door.frame.x % 72 < 36 {
            area.max.x = area.min.x;
        } else {
            area.min.x = area.max.x;
        }
        area
    }

    fn needs_empty(self, at: Pos, door: Tile) -> Option<Region> {
        swing_of(at, door, Dir::East)
    }

    /// Each cell of a closed door picks its own picture.
    fn reframed(self, _: Pos, door: Tile, mounted: Option<Tile>, _: &Grid) -> Option<Tile> {
        mounted.filter(|_| door.id == TileId::OPEN_DOOR)
    }
}

impl Family for behaves::Trapdoor {
    const DESCRIPTION: &str = "A pulse or a click opens it downwards or upwards, or closes it.";
    const ROLES: Roles = Roles::TRIGGERABLE;
    const RESPONSE: Response = Response::Ordered;
    const REACH: Option<Pos> = Some(Pos::flat(0, 2));

    fn hit(self, hit @ TileHit { at, tile, .. }: TileHit, board: &mut Board) {
        board.swing(hit, |board, area| match tile.id == TileId::OPEN_TRAPDOOR {
            true => board.close_trapdoor(at, tile),
            false => board.open_trapdoor(area),
        });
    }

    fn click<'a>(self, at: Pos, tile: Tile, cx: &mut impl Context<'a>) {
        cx.board().hit_by_hand(at, tile);
    }

    fn level(self, trapdoor: Tile) -> Option<bool> {
        Some(trapdoor.id == TileId::OPEN_TRAPDOOR)
    }

    fn closed_area(self, trapdoor: Tile, mut area: Region) -> Region {
        // A closed trapdoor is one cell high already.
        if trapdoor.frame.column() < 2 {
            area.min.z = area.max.z;
        } else {
            area.max.z = area.min.z;
        }
        area
    }

    fn needs_empty(self, at: Pos, trapdoor: Tile) -> Option<Region> {
        swing_of(at, trapdoor, Dir::South)
    }
}

impl Family for behaves::TallGate {
    const DESCRIPTION: &str = "A pulse or a click opens or closes it.";
    const ROLES: Roles = Roles::TRIGGERABLE;
    const RESPONSE: Response = Response::Ordered;

    fn hit(self, hit: TileHit, board: &mut Board) {
        board.swing(hit, |board, area| {
            (!board.is_occupied(area)).then(|| {
                board.change_object(hit.at, hit.tile, Tile::toggled);
                area
            })
        });
    }

    fn click<'a>(self, at: Pos, tile: Tile, cx: &mut impl Context<'a>) {
        cx.board().hit_by_hand(at, tile);
    }

    fn flip(self, gate: Tile) -> Option<Flip> {
        Some(Flip::Id(TileId(gate.id.0 ^ 1)))
    }
}

impl Board<'_> {
    /// Moves the object that was hit. `movement` takes its area, and gives the new one if it moved.
    fn swing(
        &mut self,
        TileHit { at, tile, .. }: TileHit,
        movement: impl FnOnce(&mut Self, Region) -> Option<Region>,
    ) {
        let area = tile.area(at);
        // A door with a piece missing cannot be made in the game, and stays as it is.
        if self.parts(at, tile).len() as u64 == area.volume()
            && let Some(new) = movement(self, area)
        {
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
        self.devices.state.open_area().contains(pos)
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

/// The cells on both sides of a cell along an axis, if the cell is part of the hinge.
fn swing_of(at: Pos, tile: Tile, side: Dir) -> Option<Region> {
    let swing = Region::between(at.step(side), at.step(side.opposite()));
    tile.closed_area(at).contains(at).then_some(swing)
}

fn beside(area: Region, side: Dir) -> Region {
    Region {
        min: area.min.step(side),
        max: area.max.step(side),
    }
}
