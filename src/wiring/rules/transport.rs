//! Teleporters and pumps, which pair up with others that the same flood reaches.

use super::Board;
use crate::world::{
    Cell, EventKind, Liquid, MarkerKind, Pos, Region,
    terraria::{Behaviour, Tile},
};

/// The most inlet cells, and the most outlet cells, that one flood works.
const PUMP_CELLS: usize = 19;

/// What has been reached and has yet to act.
#[derive(Debug, Default)]
pub(super) struct Pending {
    first: Option<Pos>,
    last: Option<Pos>,
    pairs: Vec<(Pos, Pos)>,
    inlets: Vec<Pos>,
    outlets: Vec<Pos>,
}

impl Pending {
    pub fn reach_teleporter(&mut self, origin: Pos) {
        if *self.first.get_or_insert(origin) != origin {
            self.last = Some(origin);
        }
    }

    pub fn reach_pump(&mut self, tile: Tile, pos: Pos) {
        let list = if tile.behaviour() == Behaviour::Inlet {
            &mut self.inlets
        } else {
            &mut self.outlets
        };
        let origin = tile.area(pos).min;
        list.extend([(0, 1), (1, 1), (0, 0), (1, 0)].map(|(x, z)| origin + Pos::flat(x, z)));
        list.truncate(PUMP_CELLS);
    }
}

impl Board<'_> {
    pub(super) fn end_transport_flood(&mut self) {
        let pending = &mut self.devices.transport;
        pending
            .pairs
            .extend(pending.first.take().zip(pending.last.take()));
        let outlets = std::mem::take(&mut pending.outlets);
        for inlet in std::mem::take(&mut pending.inlets) {
            for &outlet in &outlets {
                self.pour(inlet, outlet);
            }
        }
    }

    fn pour(&mut self, inlet: Pos, outlet: Pos) {
        let (from, to) = (*self.grid.get(inlet), *self.grid.get(outlet));
        let Some(Liquid { kind, amount }) = from.liquid else {
            return;
        };
        let held = match to.liquid {
            Some(other) if other.amount > 0 && other.kind != kind => return,
            other => other.map_or(0, |other| other.amount),
        };
        let moved = amount.min(u8::MAX - held);
        if moved > 0 && inlet != outlet {
            let liquid = |amount| (amount > 0).then_some(Liquid { kind, amount });
            self.grid.set(
                inlet,
                Cell {
                    liquid: liquid(amount - moved),
                    ..from
                },
            );
            self.grid.set(
                outlet,
                Cell {
                    liquid: liquid(held + moved),
                    ..to
                },
            );
            self.devices.sensors_stale = true;
        }
    }

    pub(super) fn teleport(&mut self) {
        for (first, last) in std::mem::take(&mut self.devices.transport.pairs) {
            let gap = last - first;
            if gap.x.abs() < 3 && (1..=2).contains(&gap.z) {
                continue;
            }
            let above = |origin: Pos| Region::sized(origin - Pos::flat(0, 3), Pos::new(3, 1, 3));
            let devices = &mut *self.devices;
            let mut moved = false;
            for marker in &mut devices.state.markers {
                let before = *marker;
                if devices.players_stay && marker.kind == MarkerKind::Player {
                    continue;
                } else if above(first).contains(marker.at) {
                    marker.at = marker.at + gap;
                } else if above(last).contains(marker.at) {
                    marker.at = marker.at - gap;
                } else {
                    continue;
                }
                // It steps only on the cell where it ends up.
                let arrivals = &mut devices.state.arrivals;
                if let Some(earlier) = arrivals.iter().position(|&arrival| arrival == before) {
                    arrivals.remove(earlier);
                }
                arrivals.push(*marker);
                moved = true;
                devices.sensors_stale = true;
            }
            if moved {
                self.act(first, EventKind::Teleported);
                self.act(last, EventKind::Teleported);
            }
        }
    }
}
