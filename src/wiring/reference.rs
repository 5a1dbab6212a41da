//! The reference engine: floods every wire and checks every lamp hit, in the game's order.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{flood::Flood, recorder::Recorder};
use crate::world::{
    Colour, Grid, Pos, Region,
    terraria::{Board, Response, Tile, response},
};

/// What starts a cascade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    pub area: Region,
    /// Whether it is a gate that an edit fired, and that so cannot fire again.
    pub is_gate: bool,
}

/// Runs a trip and all the gate trips that it causes.
///
/// `is_lit` turns a lamp's stored state into its true one.
pub fn cascade(
    board: &mut Board,
    recorder: &mut Recorder,
    source: Source,
    is_lit: impl Fn(&Grid, Pos, bool) -> bool,
) {
    let mut done: FxHashSet<Pos> = source
        .is_gate
        .then_some(source.area.min)
        .into_iter()
        .collect();
    let mut trips = vec![source.area];
    recorder.begin(board.now, source);
    while !trips.is_empty() {
        let mut lamps = Vec::new();
        for area in trips {
            trip(board, area, &mut lamps);
        }
        board.end_round();

        // Only gates read lamps, so these need not flip before now.
        board.grid.toggle_tiles(&lamps);
        let eager = lamps
            .into_iter()
            .filter_map(|lamp| board.check_gate(lamp, &is_lit));
        let (fired, mut smoked): (Vec<_>, Vec<_>) =
            eager.unique().partition(|&gate| done.insert(gate));
        board.smoke(&mut smoked);
        recorder.round(fired.iter().copied(), &smoked);
        trips = fired.into_iter().map(Region::from).collect();
    }
    recorder.end();
}

fn trip(board: &mut Board, area: Region, lamps: &mut Vec<Pos>) {
    for colour in Colour::ALL {
        let monitored = board
            .devices
            .monitored
            .filter(|&(_, watched)| watched == colour);
        let mut counted = monitored.is_some_and(|(pos, _)| {
            area.contains(pos) && board.routing().carries(pos, board.grid.get(pos), colour)
        });
        let mut flood = Flood::new(board.grid, board.routing(), area, colour);
        while let Some((hit, cell)) = flood.next(board.grid) {
            counted |= monitored.is_some_and(|(pos, _)| pos == hit.at);
            if cell.block.tile().and_then(Tile::lamp).is_some() {
                lamps.push(hit.at);
            } else if response(cell, board.devices.state.release) != Response::None {
                board.hit(hit, colour);
            }
        }
        board.devices.monitor_count += u64::from(counted);
        board.end_flood(colour);
    }
    board.end_trip();
}
