//! Blocks and furniture that ignore pulses, at least in most of their styles.

use super::prelude::*;
use Behaviour::Inert;

#[rustfmt::skip]
pub const TILES: &[Kind] = &[
    block(0, "dirt", Inert),
    block(1, "stone", Inert),
    block(30, "wood", Inert),
    block(38, "gray_brick", Inert),
    block(54, "glass", Inert),
    tile(21, "chest", (2, 2), Inert, on_block).taking_items(),
    tile(467, "chest_2", (2, 2), Inert, on_block).taking_items().except(dead_mans_chest),
    tile(55, "sign", (2, 2), Inert, any_side).burning(),
    tile(15, "chair", (1, 2), Inert, on_floor).burning().style_height(40).except(toilets).cooling(60),
    tile(219, "extractinator", (3, 3), Inert, on_floor).burning().taking_items(),
    tile(642, "chlorophyte_extractinator", (3, 3), Inert, on_floor).burning().taking_items(),
    tile(28, "pot", (2, 2), Inert, on_block).burning(),
];

fn dead_mans_chest(frame: Frame) -> Option<Behaviour> {
    (frame.x / 36 == 4).then_some(Behaviour::Button)
}

fn toilets(frame: Frame) -> Option<Behaviour> {
    matches!(frame.y / 40, 1 | 20).then_some(Behaviour::Device)
}

impl Family for behaves::Inert {
    const DESCRIPTION: &str = "It ignores pulses.";
    const ROLES: Roles = Roles::empty();
    const RESPONSE: Response = Response::None;

    fn hit(self, _: TileHit, _: &mut Board) {}
}
