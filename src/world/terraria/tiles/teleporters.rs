//! Teleporters. The first and the last that a flood reaches swap the markers above them.

use super::prelude::*;

pub const TILES: &[Kind] = &[tile(
    235,
    "teleporter",
    (3, 1),
    Behaviour::Teleporter,
    on_floor,
)];

impl Family for behaves::Teleporter {
    const DESCRIPTION: &str = "A pulse swaps its markers with those of another on the same wire.";
    const ROLES: Roles = Roles::TRIGGERABLE;
    const RESPONSE: Response = Response::Ordered;
    const ONLY_MOVES_MARKERS: bool = true;

    fn hit(self, hit: TileHit, board: &mut Board) {
        let (pairs, origin) = (&mut board.devices.pending.teleporters, hit.origin());
        if *pairs.first.get_or_insert(origin) != origin {
            pairs.last = Some(origin);
        }
    }

    fn needs_empty(self, at: Pos, _: Tile) -> Option<Region> {
        Some(Region::between(at, at - Pos::flat(0, 3)))
    }
}

/// The teleporters that this flood has reached, and the pairs of this trip's earlier floods.
#[derive(Debug, Default)]
pub struct Pairs {
    first: Option<Pos>,
    last: Option<Pos>,
    earlier: Vec<(Pos, Pos)>,
}

impl Deferred for Pairs {
    fn end_flood(board: &mut Board, _: Colour) {
        let pairs = &mut board.devices.pending.teleporters;
        pairs
            .earlier
            .extend(pairs.first.take().zip(pairs.last.take()));
    }

    fn end_trip(board: &mut Board) {
        for (first, last) in std::mem::take(&mut board.devices.pending.teleporters.earlier) {
            let gap = last - first;
            if gap.x.abs() < 3 && (1..=2).contains(&gap.z) {
                continue;
            }
            let above = |origin: Pos| Region::sized(origin - Pos::flat(0, 3), Pos::new(3, 1, 3));
            let devices = &mut *board.devices;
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
                board.act(first, EventKind::Teleported);
                board.act(last, EventKind::Teleported);
            }
        }
    }
}
