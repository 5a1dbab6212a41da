//! What a pulse does to one cell: it works the actuator, then the tile.

use super::{Board, Release, Response, Tile, tiles::TileHit};
use crate::world::{Block, Cell, Colour, Dir, Pos, Region, Roles};

/// A pulse arriving at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hit {
    pub at: Pos,
    /// Whether it crosses a box from left to right or back. Always false for other cells.
    pub horizontal: bool,
}

/// Whether a cell's response is lazy, which is the same in every release.
pub fn is_lazy(cell: &Cell) -> bool {
    response(cell, Release::default()) == Response::Lazy
}

/// How a cell responds to hits.
pub fn response(cell: &Cell, release: Release) -> Response {
    let of_block = match cell.block.tile() {
        None if cell.block.roles().contains(Roles::TRIGGERABLE) => Response::Ordered,
        None => Response::None,
        Some(tile) if takes_items(tile, release) => Response::Ordered,
        Some(tile) => match tile.behaviour().response() {
            // A larger object responds once a flood, however many groups reach it.
            Response::Lazy if tile.size() != (1, 1) => Response::Eager,
            response => response,
        },
    };
    match cell.block.tile() {
        _ if !cell.actuator => of_block,
        // An actuator cannot move a lamp or a light.
        Some(tile) if of_block == Response::Lazy && !tile.is_solid() => of_block,
        // Which cell of an object is reached first decides which actuator works.
        Some(tile) if tile.size() != (1, 1) => Response::Ordered,
        _ => of_block.max(Response::Eager),
    }
}

/// The cells that the tile at a position might ever fill or empty, as a door does.
pub fn swing_reach(pos: Pos, block: Block) -> Option<Region> {
    let reach = block.tile()?.behaviour().reach()?;
    Some(Region {
        min: pos - reach,
        max: pos + reach,
    })
}

fn takes_items(tile: Tile, release: Release) -> bool {
    release >= Release::V1_4_5 && tile.id.kind().is_some_and(|kind| kind.takes_items)
}

impl Board<'_> {
    /// Works a cell's actuator, then its block. A lamp is flipped, but its gate is not checked.
    pub fn hit(&mut self, Hit { at, horizontal }: Hit, colour: Colour) {
        let cell = *self.grid.get(at);
        if self.devices.exempt.contains(&at) {
            return;
        }
        if cell.actuator && !is_lazy(&cell) {
            self.actuate(at, cell);
        }
        let Some(tile) = cell.block.tile() else {
            if cell.block.roles().contains(Roles::TRIGGERABLE) {
                self.devices.state.receivers_hit.push(at);
            }
            return;
        };
        let hit = TileHit {
            at,
            tile,
            colour,
            horizontal,
        };
        if takes_items(tile, self.release()) {
            self.activate(hit);
        } else {
            hit.deliver(self);
        }
    }

    /// Works a tile as a pulse would, but not its actuator. Many clicks do just that.
    pub(super) fn hit_by_hand(&mut self, at: Pos, tile: Tile) {
        let (colour, horizontal) = (Colour::Red, false);
        TileHit {
            at,
            tile,
            colour,
            horizontal,
        }
        .deliver(self);
        self.end_flood(colour);
    }

    fn actuate(&mut self, pos: Pos, cell: Cell) {
        let can_set = || {
            let movable =
                |tile: Tile| tile.is_solid() && !tile.id.resists_actuators(self.release());
            cell.block.tile().is_some_and(movable) && !self.bears_a_load(pos)
        };
        let actuated = !cell.actuated && can_set();
        self.grid.set(pos, Cell { actuated, ..cell });
    }

    /// Whether the block at a position must stay solid for what stands on it.
    pub(super) fn bears_a_load(&self, pos: Pos) -> bool {
        /// Nothing in front of it can be broken. It is new in 1.4.5.
        const UNBREAKABLE_WALL: u16 = 350;
        self.tile(pos.step(Dir::North)).is_some_and(|above| {
            above.id.needs_firm_floor() || self.grid.get(pos).scenery.wall == UNBREAKABLE_WALL
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{
        Dice, EventLog, Grid, Tick,
        terraria::{Devices, KINDS},
    };

    /// The fast engine never hits a lazy tile, and relies on this.
    #[test]
    fn a_hit_does_to_a_lazy_tile_what_the_cache_assumes() {
        let tiles = KINDS.iter().map(|kind| Tile::new(kind.id));
        let lazy: Vec<_> = tiles
            .filter(|&tile| is_lazy(&Block::from(tile).into()))
            .collect();
        assert!(lazy.len() > 20);
        for (tile, colour) in itertools::iproduct!(lazy, Colour::ALL) {
            let at = Pos::default();
            let mut board = Board {
                grid: &mut Grid::from_iter([(at, tile)]),
                devices: &mut Devices::default(),
                dice: &mut Dice::default(),
                events: &mut EventLog::default(),
                now: Tick(0),
            };
            board.hit(
                Hit {
                    at,
                    horizontal: false,
                },
                colour,
            );
            assert_eq!(board.tile(at), Some(tile.toggled_by(colour.into())));
        }
    }
}
