//! Traps, statues, fireworks and the like. What they do is outside the simulation, so each gives
//! an event.

use super::prelude::*;
use Behaviour::{Announcement, Device, Explosive, PerCellDevice};

#[rustfmt::skip]
pub const TILES: &[Kind] = &[
    tile(425, "announcement_box", (2, 2), Announcement, any_side).burning(),
    tile(137, "trap", (1, 1), Device, floats).cooling_by(trap_cooldown).states(&[TRAP_STYLE]),
    tile(443, "geyser", (2, 1), PerCellDevice, geyser_mounts).cooling(200),
    tile(531, "boulder_statue", (2, 3), PerCellDevice, on_ceiling).cooling(900),
    tile(105, "statue", (2, 3), Device, on_floor).cooling_by(statue_cooldown),
    tile(335, "firework_box", (2, 2), Device, on_floor).cooling(30).burning(),
    tile(338, "firework_fountain", (1, 2), Device, on_floor).cooling(30).burning(),
    tile(497, "toilet", (1, 2), Device, on_floor).cooling(60).burning().style_height(40),
    tile(141, "explosives", (1, 1), Explosive, on_floor),
    tile(210, "land_mine", (1, 1), Explosive, on_floor).burning(),
    tile(216, "rocket", (1, 2), Explosive, on_floor).burning().style_height(40),
    tile(356, "sundial", (2, 3), Device, on_floor),
    tile(663, "moondial", (2, 3), Device, on_floor),
    tile(455, "party_center", (3, 3), PerCellDevice, on_floor),
];

#[rustfmt::skip]
const TRAP_STYLE: Choice =
    Choice::row("style", &["dart", "super_dart", "flame", "spiky_ball", "spear", "venom_dart"]);

/// The style of the statue that a pulse turns into [`TileId::MUSHROOM_STATUE`].
const DORMANT_MUSHROOM: i16 = 34;

fn trap_cooldown(trap: Tile, _: Release) -> u16 {
    match trap.frame.row() {
        // Spiky balls, then spears.
        3 => 300,
        4 => 90,
        _ => 200,
    }
}

fn statue_style(statue: Tile) -> i16 {
    statue.frame.x / 36 + 55 * (statue.frame.y / 54 % 3)
}

fn statue_cooldown(statue: Tile, _: Release) -> u16 {
    match statue_style(statue) {
        // Star, bomb and heart statues drop items; the king and queen summon townsfolk.
        2 | 17 | 37 => 600,
        40 | 41 => 300,
        _ => 30,
    }
}

fn geyser_mounts(it: Footprint) -> Mounts {
    let x = it.corner.frame.x % 72;
    SmallVec::from([
        it.platform(Dir::South).frame_x(x),
        it.block(Dir::North).frame_x(x + 72),
    ])
}

impl Family for behaves::Announcement {
    const DESCRIPTION: &str = "A pulse shows its text. Click it to write that.";
    const ROLES: Roles = Roles::TRIGGERABLE;
    const RESPONSE: Response = Response::Ordered;

    fn hit(self, hit: TileHit, board: &mut Board) {
        board.exempt(hit);
        board.act(hit.origin(), EventKind::Announced);
    }

    fn click<'a>(self, at: Pos, tile: Tile, cx: &mut impl Context<'a>) {
        cx.board().hit_by_hand(at, tile);
    }
}

impl Family for behaves::Device {
    const DESCRIPTION: &str = "A pulse sets it off, unless it is cooling down.";
    const ROLES: Roles = Roles::TRIGGERABLE;
    const RESPONSE: Response = Response::Ordered;

    fn hit(self, hit: TileHit, board: &mut Board) {
        board.exempt(hit);
        if hit.tile.id == TileId::STATUE && statue_style(hit.tile) == DORMANT_MUSHROOM {
            wake_mushroom(hit, board);
        } else {
            board.activate(hit);
        }
    }
}

fn wake_mushroom(hit: TileHit, board: &mut Board) {
    let parts = board.parts(hit.at, hit.tile);
    let mushroom = Tile::new(TileId::MUSHROOM_STATUE).switched(true);
    for (pos, part) in mushroom.object(hit.origin()) {
        if parts.iter().any(|&(at, _)| at == pos) {
            board.reshape(pos, part.into());
        }
    }
    board.act(hit.origin(), EventKind::Activated);
}

impl Family for behaves::PerCellDevice {
    const DESCRIPTION: &str = "A pulse on any of its cells sets it off, unless it is cooling down.";
    const ROLES: Roles = Roles::TRIGGERABLE;
    const RESPONSE: Response = Response::Ordered;

    fn hit(self, hit: TileHit, board: &mut Board) {
        board.activate(hit);
    }
}

impl Family for behaves::Explosive {
    const DESCRIPTION: &str = "A pulse sets it off, and it is gone.";
    const ROLES: Roles = Roles::TRIGGERABLE;
    const RESPONSE: Response = Response::Ordered;

    fn hit(self, hit: TileHit, board: &mut Board) {
        board.act(hit.origin(), EventKind::Activated);
        for (pos, _) in board.parts(hit.at, hit.tile) {
            board.reshape(pos, Block::Air);
        }
    }
}
