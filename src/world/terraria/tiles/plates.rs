//! Pressure plates, which markers press.

use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::world::Marker;
use Behaviour::{Plate, WeightedPlate};

pub const TILES: &[Kind] = &[
    tile(135, "pressure_plate", (1, 1), Plate, on_floor).states(&[STYLE]),
    tile(428, "weighted_plate", (1, 1), WeightedPlate, on_floor),
];

#[rustfmt::skip]
const STYLE: Choice =
    Choice::row("style", &["red", "green", "gray", "brown", "blue", "yellow", "lihzahrd", "orange"]);

impl Family for behaves::Plate {
    const DESCRIPTION: &str = "Pulses when a marker is dropped on it.";
    const ROLES: Roles = Roles::TRIGGER;
    const RESPONSE: Response = Response::None;

    fn hit(self, _: TileHit, _: &mut Board) {}

    fn click<'a>(self, at: Pos, _: Tile, cx: &mut impl Context<'a>) {
        cx.trip(at.into());
    }

    fn stepped_on<'a>(self, by: Marker, plate: Tile, cx: &mut impl Context<'a>) {
        const SINGLE_USE: i16 = 7;
        let feels = match plate.frame.row() {
            0 | 1 => true,
            5 => by.kind != MarkerKind::Player,
            _ => by.kind == MarkerKind::Player,
        };
        if feels {
            cx.trip(by.at.into());
            if plate.frame.row() == SINGLE_USE {
                cx.board().reshape(by.at, Block::Air);
            }
        }
    }
}

impl Family for behaves::WeightedPlate {
    const DESCRIPTION: &str = "Pulses when the first player steps on and when the last steps off.";
    const ROLES: Roles = Roles::TRIGGER;
    const RESPONSE: Response = Response::None;
    const SENSES: bool = true;

    fn hit(self, _: TileHit, _: &mut Board) {}

    /// Puts a player on the plate, or takes everyone off it.
    fn click<'a>(self, at: Pos, _: Tile, cx: &mut impl Context<'a>) {
        let devices = &mut cx.board().devices;
        if !devices.remove_markers(at) {
            let kind = MarkerKind::Player;
            devices.add_marker(Marker { at, kind });
        }
    }
}

/// Pulses from each weighted plate that has been pressed or released since the last call.
pub fn weigh<'a>(cx: &mut impl Context<'a>) {
    let board = cx.board();
    let is_plate = |&pos: &Pos| board.tile(pos).map(Tile::behaviour) == Some(WeightedPlate);
    let mut pressed: Vec<_> = board.devices.players().filter(is_plate).collect();
    pressed.sort_unstable();
    pressed.dedup();
    let before = &board.devices.state.pressed_plates;
    let [were, are] = [before, &pressed].map(FxHashSet::from_iter);
    // Breaking a plate releases it too.
    let released = before.iter().filter(|pos| !are.contains(pos));
    let stepped_on = pressed.iter().filter(|pos| !were.contains(pos));
    let changed: Vec<_> = released.chain(stepped_on).copied().collect();
    board.devices.state.pressed_plates = pressed;
    changed.into_iter().for_each(|at| trip_for_player(at, cx));
}

/// A player who sets something off by standing there is not teleported by it.
pub(super) fn trip_for_player<'a>(at: Pos, cx: &mut impl Context<'a>) {
    cx.board().devices.players_stay = true;
    cx.trip(at.into());
    cx.board().devices.players_stay = false;
}
