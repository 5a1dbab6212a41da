//! Pixel boxes, under the game's two rules and WireHead's.

use super::Board;
use crate::{
    wiring::flood::Hit,
    world::{
        Colour, PixelRule, Pos,
        terraria::{Tile, TileId},
    },
};

/// The boxes that have been entered and have yet to change.
#[derive(Debug, Default)]
pub(super) struct Pending {
    /// Under the game's rules: the hits of this trip.
    trip: Vec<Hit>,
    /// Under WireHead's: the hits of this flood.
    flood: Vec<Hit>,
    /// Under WireHead's: one hit for each flood of this round that passed through a box.
    round: Vec<(Hit, Colour)>,
}

/// Each box among some hits, with whether it was entered vertically and horizontally.
fn axes_by_box(hits: &mut [Hit]) -> impl Iterator<Item = (Pos, [bool; 2])> {
    hits.sort_unstable();
    let axes = |hits: &[Hit]| {
        (
            hits[0].at,
            [!hits[0].horizontal, hits[hits.len() - 1].horizontal],
        )
    };
    hits.chunk_by(|a, b| a.at == b.at).map(axes)
}

impl Pending {
    pub fn mark(&mut self, hit: Hit, tile: Tile, rule: PixelRule) {
        let by_round = tile.id == TileId::COLOUR_PIXEL_BOX || rule == PixelRule::WireHead;
        if by_round {
            &mut self.flood
        } else {
            &mut self.trip
        }
        .push(hit);
    }

    pub fn end_flood(&mut self, colour: Colour) {
        // A flood that crosses itself in a box is one group, not a pair.
        let straight = axes_by_box(&mut self.flood).filter(|&(_, axes)| axes != [true; 2]);
        self.round
            .extend(straight.map(|(at, [_, horizontal])| (Hit { at, horizontal }, colour)));
        self.flood.clear();
    }
}

impl Board<'_> {
    pub(super) fn end_pixel_trip(&mut self) {
        let rule = self.devices.state.pixel_rule;
        for (pos, axes) in axes_by_box(&mut self.devices.pixels.trip) {
            let tile = || self.grid.block(pos).tile();
            let changed = match (rule, axes) {
                (PixelRule::Classic, [vertical, true]) => {
                    tile().map(|tile| tile.switched(vertical))
                }
                (_, [true, true]) => tile().map(Tile::toggled),
                _ => None,
            };
            if let Some(tile) = changed {
                self.grid.set_block(pos, tile);
            }
        }
        self.devices.pixels.trip.clear();
    }

    pub(super) fn end_pixel_round(&mut self) {
        let round = &mut self.devices.pixels.round;
        // Each flood's hits are sorted already, which this sort makes use of.
        round.sort_by_key(|(hit, _)| hit.at);
        for floods in round
            .chunk_by(|a, b| a.0.at == b.0.at)
            .filter(|floods| floods.len() > 1)
        {
            // Groups pulsed a and b times toggle a box a × b times, so only odd counts matter.
            let mut odd = [[false; 2]; 4];
            for &(hit, colour) in floods {
                odd[colour as usize][usize::from(hit.horizontal)] ^= true;
            }
            let pos = floods[0].0.at;
            if let Some(tile) = self.grid.block(pos).tile() {
                self.grid.set_block(pos, after_round(tile, odd));
            }
        }
        round.clear();
    }
}

/// A box after a round in which some colours pulsed an odd number of times along some axes.
fn after_round(tile: Tile, odd: [[bool; 2]; 4]) -> Tile {
    if tile.id == TileId::COLOUR_PIXEL_BOX {
        let crossed = Colour::ALL
            .into_iter()
            .filter(|&colour| odd[colour as usize] == [true; 2]);
        return crossed.fold(tile, Tile::colour_toggled);
    }
    let groups = odd.as_flattened().iter().filter(|&&odd| odd).count();
    let pairs = groups * groups.saturating_sub(1) / 2;
    if pairs % 2 == 1 { tile.toggled() } else { tile }
}
