//! The tiles that a player clicks to send a pulse.

use super::prelude::*;
use Behaviour::{Button, Detonator, Switch};
use Dir::{East, North, South, West};

#[rustfmt::skip]
pub const TILES: &[Kind] = &[
    tile(136, "switch", (1, 1), Switch(Y(18)), switch_mounts).without_namespace(),
    tile(132, "lever", (2, 2), Switch(X(36)), lever_mounts),
    tile(440, "gem_lock", (3, 3), Switch(Y(54)), |it| SmallVec::from([it.wall()])),
    tile(411, "detonator", (2, 2), Detonator, on_floor),
    tile(441, "trapped_chest", (2, 2), Button, on_floor),
    tile(468, "trapped_chest_2", (2, 2), Button, on_floor),
    tile(442, "projectile_pad", (1, 1), Button, pad_mounts),
    tile(476, "golf_cup", (1, 1), Button, on_floor),
];

/// The Terraria ticks for which a detonator stays down.
const DETONATOR_TICKS: u16 = 60;

fn switch_mounts(it: Footprint) -> Mounts {
    SmallVec::from([
        it.block(South).frame_x(0),
        it.beam(West).frame_x(18),
        it.beam(East).frame_x(36),
        it.wall().frame_x(54),
    ])
}

fn lever_mounts(it: Footprint) -> Mounts {
    let x = it.corner.frame.x % 72;
    SmallVec::from([it.floor().frame_x(x), it.wall().frame_x(x + 72)])
}

fn pad_mounts(it: Footprint) -> Mounts {
    let mut mounts: Mounts = SmallVec::from([
        it.platform(South).frame_x(0),
        it.block(North).frame_x(22),
        it.beam(West).frame_x(44),
        it.beam(East).frame_x(66),
    ]);
    // It stays on its side while it can.
    mounts.sort_by_key(|mount| mount.corner != it.corner);
    mounts
}

impl Family for behaves::Switch {
    const DESCRIPTION: &str = "A click flips it and sends a pulse.";
    const ROLES: Roles = Roles::TRIGGER;
    const RESPONSE: Response = Response::None;

    fn hit(self, _: TileHit, _: &mut Board) {}

    fn click<'a>(self, at: Pos, tile: Tile, cx: &mut impl Context<'a>) {
        cx.board().change_object(at, tile, Tile::toggled);
        cx.trip(tile.area(at));
    }

    fn flip(self, _: Tile) -> Option<Flip> {
        Some(self.flip)
    }
}

impl Family for behaves::Button {
    const DESCRIPTION: &str = "A click sends a pulse.";
    const ROLES: Roles = Roles::TRIGGER;
    const RESPONSE: Response = Response::None;

    fn hit(self, _: TileHit, _: &mut Board) {}

    fn click<'a>(self, at: Pos, tile: Tile, cx: &mut impl Context<'a>) {
        cx.trip(tile.area(at));
    }
}

impl Family for behaves::Detonator {
    const DESCRIPTION: &str = "A click presses it for a second and sends a pulse.";
    const ROLES: Roles = Roles::TRIGGER.union(Roles::TOGGLEABLE);
    const RESPONSE: Response = Response::Eager;

    fn hit(self, hit: TileHit, board: &mut Board) {
        board.respond(hit, Tile::toggled);
    }

    fn click<'a>(self, at: Pos, tile: Tile, cx: &mut impl Context<'a>) {
        if tile.is_on() == Some(false) {
            let area = tile.area(at);
            cx.board().change_object(at, tile, Tile::toggled);
            cx.board().start_countdown(area.min, DETONATOR_TICKS);
            cx.trip(area);
        }
    }

    fn countdown_ended(self, at: Pos, tile: Tile, board: &mut Board) {
        board.change_object(at, tile, Tile::toggled);
    }

    fn flip(self, _: Tile) -> Option<Flip> {
        Some(X(36))
    }
}
