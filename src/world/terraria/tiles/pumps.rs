//! Pumps. Inlets pour their liquid into the outlets that the same flood reaches.

use super::prelude::*;
use crate::world::{Cell, Liquid};

pub const TILES: &[Kind] = &[
    tile(142, "inlet_pump", (2, 2), Behaviour::Inlet, on_floor),
    tile(143, "outlet_pump", (2, 2), Behaviour::Outlet, on_floor),
];

/// The most inlet cells, and the most outlet cells, that one flood works.
const MAX_CELLS: usize = 19;

impl Family for behaves::Inlet {
    const DESCRIPTION: &str = "A pulse moves its liquid to the outlets on the same wire.";
    const ROLES: Roles = Roles::TRIGGERABLE;
    const RESPONSE: Response = Response::Ordered;

    fn hit(self, hit: TileHit, board: &mut Board) {
        board.exempt(hit);
        add_cells(&mut board.devices.pending.pumps.inlets, hit.origin());
    }
}

impl Family for behaves::Outlet {
    const DESCRIPTION: &str = "A pulse fills it with liquid from the inlets on the same wire.";
    const ROLES: Roles = Roles::TRIGGERABLE;
    const RESPONSE: Response = Response::Ordered;

    fn hit(self, hit: TileHit, board: &mut Board) {
        board.exempt(hit);
        add_cells(&mut board.devices.pending.pumps.outlets, hit.origin());
    }
}

/// The cells of the pumps that this flood has reached.
#[derive(Debug, Default)]
pub struct Pumps {
    inlets: Vec<Pos>,
    outlets: Vec<Pos>,
}

impl Deferred for Pumps {
    fn end_flood(board: &mut Board, _: Colour) {
        let Self { inlets, outlets } = std::mem::take(&mut board.devices.pending.pumps);
        for inlet in inlets {
            for &outlet in &outlets {
                pour(inlet, outlet, board);
            }
        }
    }
}

fn add_cells(list: &mut Vec<Pos>, origin: Pos) {
    list.extend([(0, 1), (1, 1), (0, 0), (1, 0)].map(|(x, z)| origin + Pos::flat(x, z)));
    list.truncate(MAX_CELLS);
}

fn pour(inlet: Pos, outlet: Pos, board: &mut Board) {
    let (from, to) = (*board.grid.get(inlet), *board.grid.get(outlet));
    let Some(Liquid { kind, amount }) = from.liquid else {
        return;
    };
    let held = match to.liquid {
        Some(other) if other.amount > 0 && other.kind != kind => return,
        other => other.map_or(0, |other| other.amount),
    };
    let moved = amount.min(u8::MAX - held);
    if moved > 0 && inlet != outlet {
        for (at, cell, amount) in [(inlet, from, amount - moved), (outlet, to, held + moved)] {
            let liquid = (amount > 0).then_some(Liquid { kind, amount });
            board.grid.set(at, Cell { liquid, ..cell });
        }
        board.devices.sensors_stale = true;
    }
}
