//! The response of each tile to a hit.

use super::Board;
use crate::{
    wiring::flood::Hit,
    world::{
        Block, Cell, Colour, Dir, EventKind, Pos, Roles,
        terraria::{Behaviour, Release, Tile, TileId, track},
    },
};

/// What an engine must do about a cell that a pulse reaches. Lamps also have their gates checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Response {
    /// Nothing.
    None,
    /// Only the parity of each colour's hits matters, so it may be toggled later.
    Lazy,
    /// It must be hit at once, but ends the same whatever else is hit first.
    Eager,
    /// It must be hit in the game's order.
    Ordered,
}

/// Whether a cell's response is lazy, which is the same in every release.
pub fn is_lazy(cell: &Cell) -> bool {
    response(cell, Release::default()) == Response::Lazy
}

/// How a cell responds to hits.
pub fn response(cell: &Cell, release: Release) -> Response {
    use Behaviour::*;
    let of_block = match cell.block.tile() {
        None if cell.block.roles().contains(Roles::TRIGGERABLE) => Response::Ordered,
        None => Response::None,
        Some(tile) if tile.id.takes_items(release) => Response::Ordered,
        Some(tile) => match tile.behaviour() {
            behaviour if behaviour.ignores_hits() => Response::None,
            Lamp | WireBulb | Light(_) | Toggle(_) if tile.size() == (1, 1) => Response::Lazy,
            // A larger object responds once a flood, however many groups reach it.
            Light(_) | Toggle(_) | ThreeWay | Detonator | ActiveStone | PixelBox
            | ColourPixelBox => Response::Eager,
            _ => Response::Ordered,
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

impl Board<'_> {
    /// Works a cell's actuator, then its block. A lamp is flipped, but its gate is not checked.
    pub fn hit(&mut self, hit: Hit, colour: Colour) {
        let pos = hit.at;
        let cell = *self.grid.get(pos);
        if self.devices.exempt.contains(&pos) {
            return;
        }
        if cell.actuator && !is_lazy(&cell) {
            self.actuate(pos, cell);
        }
        self.hit_block(hit, cell.block, colour);
    }

    /// Works a cell's block alone.
    pub fn hit_block(&mut self, hit: Hit, block: Block, colour: Colour) {
        let pos = hit.at;
        let Some(tile) = block.tile() else {
            if block.roles().contains(Roles::TRIGGERABLE) {
                self.devices.state.receivers_hit.push(pos);
            }
            return;
        };
        use Behaviour::*;
        match tile.behaviour() {
            _ if tile.id.takes_items(self.release()) => drop(self.activate(pos, tile)),
            Toggle(_) if tile.id.defers_to_actuator() && self.grid.get(pos).actuator => {}
            ActiveStone if tile.is_solid() && self.bears_a_load(pos) => {}
            Lamp | Light(_) | Toggle(_) | Detonator | ActiveStone => {
                self.respond(pos, tile, Tile::toggled)
            }
            WireBulb => self.grid.set_block(pos, tile.colour_toggled(colour)),
            ThreeWay => self.respond(pos, tile, |tile| {
                tile.with_frame(
                    tile.frame
                        .shifted(0, if tile.frame.y >= 108 { -108 } else { 54 }),
                )
            }),
            Timer => self.flip_timer(pos, tile),
            PixelBox | ColourPixelBox => {
                self.devices
                    .pixels
                    .mark(hit, tile, self.devices.state.pixel_rule)
            }
            Door | Trapdoor | TallGate => self.swing(pos, tile),
            Teleporter => self.devices.transport.reach_teleporter(tile.area(pos).min),
            Inlet | Outlet => {
                self.exempt(pos, tile);
                self.devices.transport.reach_pump(tile, pos);
            }
            Announcement => {
                self.exempt(pos, tile);
                self.act(tile.area(pos).min, EventKind::Announced);
            }
            Cannon => self.hit_cannon(pos, tile),
            Device if tile.is_dormant_mushroom() => self.wake_mushroom(pos, tile),
            Device => {
                self.exempt(pos, tile);
                self.activate(pos, tile);
            }
            PerCellDevice => drop(self.activate(pos, tile)),
            Track => {
                if self.activate(pos, tile) {
                    let switched = track::switched(self.grid, pos, tile);
                    self.grid.set_block(pos, switched);
                }
            }
            Explosive => {
                self.act(tile.area(pos).min, EventKind::Activated);
                for (pos, _) in self.parts(pos, tile) {
                    self.reshape(pos, Block::Air);
                }
            }
            other => debug_assert!(other.ignores_hits(), "{other:?} has no rule"),
        }
    }

    /// Changes a whole object, which then ignores the rest of this flood.
    fn respond(&mut self, pos: Pos, tile: Tile, change: impl Fn(Tile) -> Tile) {
        self.exempt(pos, tile);
        self.change_object(pos, tile, change);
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

    fn bears_a_load(&self, pos: Pos) -> bool {
        /// Nothing in front of it can be broken. It is new in 1.4.5.
        const UNBREAKABLE_WALL: u16 = 350;
        self.tile(pos.step(Dir::North)).is_some_and(|above| {
            above.id.needs_firm_floor() || self.grid.get(pos).scenery.wall == UNBREAKABLE_WALL
        })
    }

    fn wake_mushroom(&mut self, pos: Pos, statue: Tile) {
        self.exempt(pos, statue);
        let (origin, parts) = (statue.area(pos).min, self.parts(pos, statue));
        let mushroom = Tile::new(TileId::MUSHROOM_STATUE).switched(true);
        for (pos, part) in mushroom.object(origin) {
            if parts.iter().any(|&(at, _)| at == pos) {
                self.reshape(pos, part.into());
            }
        }
        self.act(origin, EventKind::Activated);
    }

    fn hit_cannon(&mut self, pos: Pos, tile: Tile) {
        const POSE: i16 = 54;
        let (column, last) = (tile.offset().x, tile.size().0 - 1);
        if column != 0 && column != last {
            return self.fire_cannon(pos, tile);
        }
        let (x, y) = match (last, column) {
            // A cannon has nine elevations, and a snowball launcher two facings.
            (3, 0) if tile.frame.y / POSE < 8 => (0, POSE),
            (3, 3) if tile.frame.y / POSE > 0 => (0, -POSE),
            (2, 0) if tile.frame.x / POSE > 0 => (-POSE, 0),
            (2, 2) if tile.frame.x / POSE < 1 => (POSE, 0),
            _ => return,
        };
        self.respond(pos, tile, |tile| tile.with_frame(tile.frame.shifted(x, y)));
    }

    fn fire_cannon(&mut self, pos: Pos, tile: Tile) {
        // Only the bottom row of a portal gun station fires. The rows above it change its colour.
        if tile.other_portal().is_some() && tile.offset().z < 2 {
            self.respond(pos, tile, |part| part.other_portal().unwrap_or(part));
            self.cool_down(pos, tile);
            return;
        }
        let gun = tile.gun(self.release());
        let must_wait = gun.is_some_and(|gun| self.devices.state.reloading.contains_key(&gun));
        if !must_wait && self.activate(pos, tile) {
            let wait = gun.map(|gun| (gun, gun.shared_cooldown()));
            self.devices.state.reloading.extend(wait);
        }
    }

    /// Starts a device's cooldown, and says whether it was ready.
    fn cool_down(&mut self, pos: Pos, tile: Tile) -> bool {
        tile.cooldown(self.release())
            .is_none_or(|ticks| self.start_countdown(tile.area(pos).min, ticks))
    }

    /// Has a device act unless it is cooling down, and says whether it did.
    fn activate(&mut self, pos: Pos, tile: Tile) -> bool {
        let ready = self.cool_down(pos, tile);
        if ready {
            self.act(tile.area(pos).min, EventKind::Activated);
        }
        ready
    }

    pub(super) fn act(&mut self, origin: Pos, kind: EventKind) {
        self.record(origin, kind);
        self.count_activation(origin);
    }
}
