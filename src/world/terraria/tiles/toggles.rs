//! Blocks and machines that a pulse switches to their next state.

use super::prelude::*;
use Behaviour::{ActiveStone, ThreeWay, Toggle};

#[rustfmt::skip]
pub const TILES: &[Kind] = &[
    block(255, "amethyst_gemspark_off", swaps_with(262)),
    block(256, "topaz_gemspark_off", swaps_with(263)),
    block(257, "sapphire_gemspark_off", swaps_with(264)),
    block(258, "emerald_gemspark_off", swaps_with(265)),
    block(259, "ruby_gemspark_off", swaps_with(266)),
    block(260, "diamond_gemspark_off", swaps_with(267)),
    block(261, "amber_gemspark_off", swaps_with(268)),
    block(262, "amethyst_gemspark", swaps_with(255)),
    block(263, "topaz_gemspark", swaps_with(256)),
    block(264, "sapphire_gemspark", swaps_with(257)),
    block(265, "emerald_gemspark", swaps_with(258)),
    block(266, "ruby_gemspark", swaps_with(259)),
    block(267, "diamond_gemspark", swaps_with(260)),
    block(268, "amber_gemspark", swaps_with(261)),
    block(130, "active_stone", ActiveStone),
    block(131, "inactive_stone", ActiveStone),
    block(421, "conveyor_clockwise", swaps_with(422)),
    block(422, "conveyor_counterclockwise", swaps_with(421)),
    block(546, "open_grate", swaps_with(557)),
    block(557, "closed_grate", swaps_with(546)),
    tile(139, "music_box", (2, 2), Toggle(X(36)), on_floor),
    tile(565, "fog_machine", (2, 2), Toggle(X(36)), on_floor).running().burning(),
    tile(594, "large_volcano", (2, 2), Toggle(X(36)), on_floor).running(),
    tile(593, "small_volcano", (1, 1), Toggle(X(18)), on_floor).running(),
    tile(244, "bubble_machine", (3, 2), Toggle(X(54)), on_floor).running().burning(),
    tile(452, "balloon_machine", (3, 3), Toggle(X(54)), on_floor).running().burning(),
    tile(207, "fountain", (2, 4), Toggle(Y(72)), on_floor),
    tile(410, "lunar_monolith", (2, 3), Toggle(Y(56)), on_floor),
    tile(480, "blood_moon_monolith", (2, 3), Toggle(Y(54)), on_floor),
    tile(509, "void_monolith", (2, 3), Toggle(Y(54)), on_floor),
    tile(657, "echo_monolith", (2, 3), Toggle(Y(54)), on_floor),
    tile(720, "crt_monolith", (2, 3), Toggle(Y(54)), on_floor),
    tile(721, "retro_monolith", (2, 3), Toggle(Y(54)), on_floor),
    tile(725, "noir_monolith", (2, 3), Toggle(Y(54)), on_floor),
    tile(733, "radio_thing", (3, 3), Toggle(Y(54)), on_floor),
    tile(349, "mushroom_statue", (2, 3), Toggle(X(216)), on_floor),
    tile(506, "bast_statue", (2, 3), Toggle(X(72)), on_floor).running(),
    tile(406, "chimney", (3, 3), ThreeWay, on_floor).burning(),
    tile(658, "aether_monolith", (2, 3), ThreeWay, on_floor),
];

const fn swaps_with(id: u16) -> Behaviour {
    Toggle(Flip::Id(TileId(id)))
}

impl Family for behaves::Toggle {
    const DESCRIPTION: &str = "A pulse toggles it.";
    const ROLES: Roles = Roles::TOGGLEABLE;
    const RESPONSE: Response = Response::Lazy;
    const IS_PASSIVE: bool = true;

    fn hit(self, hit: TileHit, board: &mut Board) {
        // Gemspark and conveyors ignore hits while their cell has an actuator.
        let can_defer = matches!(hit.tile.id.0, 255..=268 | 421 | 422);
        if !(can_defer && board.grid.get(hit.at).actuator) {
            board.respond(hit, Tile::toggled);
        }
    }

    fn flip(self, _: Tile) -> Option<Flip> {
        Some(self.flip)
    }
}

impl Family for behaves::ActiveStone {
    const DESCRIPTION: &str =
        "A pulse turns it solid or not. It stays solid beneath a chest or a tree.";
    const ROLES: Roles = Roles::TOGGLEABLE;
    const RESPONSE: Response = Response::Eager;
    const STARTS_ON: bool = true;
    const CAN_VANISH: bool = true;

    fn hit(self, hit: TileHit, board: &mut Board) {
        if !(hit.tile.is_solid() && board.bears_a_load(hit.at)) {
            board.respond(hit, Tile::toggled);
        }
    }

    fn flip(self, stone: Tile) -> Option<Flip> {
        Some(Flip::Id(TileId(stone.id.0 ^ 1)))
    }
}

impl Family for behaves::ThreeWay {
    const DESCRIPTION: &str = "A pulse steps it through three states.";
    const ROLES: Roles = Roles::TRIGGERABLE;
    const RESPONSE: Response = Response::Eager;

    fn hit(self, hit: TileHit, board: &mut Board) {
        board.respond(hit, |part| {
            part.shifted(0, if part.frame.y >= 108 { -108 } else { 54 })
        });
    }
}
