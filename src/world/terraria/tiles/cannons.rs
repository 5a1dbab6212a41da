//! Cannons, portal gun stations and snowball launchers.

use super::prelude::*;

#[rustfmt::skip]
pub const TILES: &[Kind] = &[
    tile(209, "cannon", (4, 3), Behaviour::Cannon, |it| on_floor(it.inner_columns()))
        .burning()
        .cooling_by(|it, release| gun(it, release).map_or(30, Gun::own_cooldown)),
    tile(212, "snowball_launcher", (3, 3), Behaviour::Cannon, on_floor)
        .burning()
        .cooling_by(|it, release| gun(it, release).map_or(10, Gun::own_cooldown)),
];

/// The pixels between a cannon's styles, across its sheet.
const STYLE: i16 = 72;
/// The pixels between a cannon's elevations, and between a snowball launcher's facings.
const POSE: i16 = 54;

/// The kinds of cannon that share one cooldown across the whole world, from 1.4.5 on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names are the game's")]
pub enum Gun {
    Cannon,
    BunnyCannon,
    SnowballLauncher,
}

impl Gun {
    /// The Terraria ticks for which no gun of this kind fires after one has.
    pub fn shared_cooldown(self) -> u16 {
        match self {
            Self::Cannon => 120,
            Self::BunnyCannon => 480,
            Self::SnowballLauncher => 15,
        }
    }

    /// The Terraria ticks for which the gun that fired waits.
    fn own_cooldown(self) -> u16 {
        match self {
            Self::Cannon => 480,
            Self::BunnyCannon => 3600,
            Self::SnowballLauncher => 60,
        }
    }
}

/// The kind of gun whose cooldown a tile shares, if it shares one.
fn gun(tile: Tile, release: Release) -> Option<Gun> {
    let gun = match (tile.id, tile.frame.x / STYLE) {
        (TileId::CANNON, 0) => Gun::Cannon,
        (TileId::CANNON, 1) => Gun::BunnyCannon,
        (TileId::SNOWBALL_LAUNCHER, _) => Gun::SnowballLauncher,
        _ => return None,
    };
    (release >= Release::V1_4_5).then_some(gun)
}

/// A portal gun station in its other colour, if a tile is one.
fn other_portal(tile: Tile) -> Option<Tile> {
    match (tile.id, tile.frame.x / STYLE) {
        (TileId::CANNON, 3) => Some(tile.shifted(STYLE, 0)),
        (TileId::CANNON, 4) => Some(tile.shifted(-STYLE, 0)),
        _ => None,
    }
}

impl Family for behaves::Cannon {
    const DESCRIPTION: &str =
        "A pulse on an outer column aims it, and one on an inner column fires it.";
    const ROLES: Roles = Roles::TRIGGERABLE;
    const RESPONSE: Response = Response::Ordered;

    fn hit(self, hit @ TileHit { tile, .. }: TileHit, board: &mut Board) {
        let (column, last) = (tile.offset().x, tile.size().0 - 1);
        if column != 0 && column != last {
            return fire(hit, board);
        }
        let (x, y) = match (last, column) {
            // A cannon has nine elevations, and a snowball launcher two facings.
            (3, 0) if tile.frame.y / POSE < 8 => (0, POSE),
            (3, 3) if tile.frame.y / POSE > 0 => (0, -POSE),
            (2, 0) if tile.frame.x / POSE > 0 => (-POSE, 0),
            (2, 2) if tile.frame.x / POSE < 1 => (POSE, 0),
            _ => return,
        };
        board.respond(hit, |part| part.shifted(x, y));
    }
}

fn fire(hit: TileHit, board: &mut Board) {
    // Only the bottom row of a portal gun station fires. The rows above it change its colour.
    if other_portal(hit.tile).is_some() && hit.tile.offset().z < 2 {
        board.respond(hit, |part| other_portal(part).unwrap_or(part));
        board.cool_down(hit);
        return;
    }
    let gun = gun(hit.tile, board.release());
    let must_wait = gun.is_some_and(|gun| board.devices.state.reloading.contains_key(&gun));
    if !must_wait && board.activate(hit) {
        let wait = gun.map(|gun| (gun, gun.shared_cooldown()));
        board.devices.state.reloading.extend(wait);
    }
}
