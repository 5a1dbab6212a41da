//! Lights, which a pulse toggles.

use super::prelude::*;
use Behaviour::{Light, WireBulb};
use Dir::{East, North, South, West};

#[rustfmt::skip]
pub const TILES: &[Kind] = &[
    tile(429, "wire_bulb", (1, 1), WireBulb, floats)
        .without_namespace()
        .colours([(1, 0), (4, 0), (2, 0), (8, 0)]),
    tile(4, "torch", (1, 1), Light(X(66)), torch_mounts).broken_if(|torch, _| torch.frame.y == 0),
    tile(33, "candle", (1, 1), Light(X(18)), on_table).burning(),
    tile(49, "water_candle", (1, 1), Light(X(18)), on_table).burning(),
    tile(174, "platinum_candle", (1, 1), Light(X(18)), on_table).burning(),
    tile(372, "peace_candle", (1, 1), Light(X(18)), on_table).drowning(),
    tile(646, "shadow_candle", (1, 1), Light(X(18)), on_table).drowning(),
    tile(149, "holiday_light", (1, 1), Light(X(54)), holiday_mounts).burning(),
    tile(42, "lantern", (1, 2), Light(X(18)), |it| SmallVec::from([it.platform(North)])).burning(),
    tile(93, "floor_lamp", (1, 3), Light(X(18)), on_floor).drowning(),
    tile(92, "lamp_post", (1, 6), Light(X(18)), on_floor).burning(),
    tile(95, "chinese_lantern", (2, 2), Light(X(36)), on_ceiling).burning(),
    tile(100, "candelabra", (2, 2), Light(X(36)), on_floor).burning(),
    tile(126, "disco_ball", (2, 2), Light(X(36)), on_ceiling).burning(),
    tile(173, "platinum_candelabra", (2, 2), Light(X(36)), on_floor).burning(),
    tile(564, "plasma_lamp", (2, 2), Light(X(36)), on_floor).burning(),
    tile(34, "chandelier", (3, 3), Light(X(54)), |it| on_ceiling(it.inner_columns())).burning(),
    tile(215, "campfire", (3, 2), Light(Y(36)), on_floor).drowning(),
    tile(405, "fireplace", (3, 2), Light(X(54)), on_floor).drowning(),
    tile(35, "jack_o_lantern", (2, 2), Light(X(36)), on_floor).burning(),
];

fn on_table(it: Footprint) -> Mounts {
    SmallVec::from([it.on(South, Hold::Table)])
}

fn torch_mounts(it: Footprint) -> Mounts {
    let x = if it.corner.frame.x < 66 { 0 } else { 66 };
    let mounts = [
        it.platform(South).frame_x(x),
        it.beam(West).frame_x(x + 22),
        it.beam(East).frame_x(x + 44),
        it.wall().frame_x(x),
    ];
    (mounts.into_iter())
        .map(|mount| mount.even_if_actuated())
        .collect()
}

fn holiday_mounts(it: Footprint) -> Mounts {
    let sides = [(South, 0), (West, 54), (East, 36), (North, 18)];
    (sides.into_iter())
        .map(|(side, y)| it.block(side).frame_y(y))
        .collect()
}

impl Family for behaves::Light {
    const DESCRIPTION: &str = "A light, which a pulse toggles.";
    const ROLES: Roles = Roles::TOGGLEABLE;
    const RESPONSE: Response = Response::Lazy;
    const IS_PASSIVE: bool = true;
    const STARTS_ON: bool = true;
    const ON_KEY: Option<&str> = Some("lit");

    fn hit(self, hit: TileHit, board: &mut Board) {
        board.respond(hit, Tile::toggled);
    }

    fn click<'a>(self, at: Pos, tile: Tile, cx: &mut impl Context<'a>) {
        cx.board().change_object(at, tile, Tile::toggled);
    }

    fn flip(self, _: Tile) -> Option<Flip> {
        Some(self.flip)
    }
}

impl Family for behaves::WireBulb {
    const DESCRIPTION: &str = "Four lights in one, each toggled by its own colour of wire.";
    const ROLES: Roles = Roles::TOGGLEABLE;
    const RESPONSE: Response = Response::Lazy;
    const IS_PASSIVE: bool = true;

    fn hit(self, hit: TileHit, board: &mut Board) {
        board.respond(hit, |bulb| bulb.colour_toggled(hit.colour));
    }

    fn toggled_by(self, bulb: Tile, colour: Colour) -> Tile {
        bulb.colour_toggled(colour)
    }

    fn level(self, bulb: Tile) -> Option<bool> {
        Some(!bulb.lit_colours().is_empty())
    }
}
