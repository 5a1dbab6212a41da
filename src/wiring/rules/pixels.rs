//! Pixel boxes, under the game's two rules and WireHead's.

use rustc_hash::FxHashMap;

use super::Board;
use crate::{
    wiring::flood::Hit,
    world::{
        Colour, PixelRule, Pos,
        terraria::{Tile, TileId},
    },
};

/// Something for each axis of a box: vertical, then horizontal.
type Axes = [bool; 2];

/// The boxes that have been entered and have yet to change.
#[derive(Debug, Default)]
pub(super) struct Pending {
    /// Under the game's rules: the axes entered in this trip.
    trip: FxHashMap<Pos, Axes>,
    /// Under WireHead's: the axes entered in this flood.
    flood: FxHashMap<Pos, Axes>,
    /// Under WireHead's: whether each colour and axis had an odd number of floods in this round.
    round: FxHashMap<Pos, [Axes; 4]>,
}

impl Pending {
    pub fn mark(&mut self, hit: Hit, tile: Tile, rule: PixelRule) {
        let by_round = tile.id == TileId::COLOUR_PIXEL_BOX || rule == PixelRule::WireHead;
        let marks = if by_round {
            &mut self.flood
        } else {
            &mut self.trip
        };
        marks.entry(hit.at).or_default()[usize::from(hit.horizontal)] = true;
    }

    pub fn end_flood(&mut self, colour: Colour) {
        if self.flood.is_empty() {
            return;
        }
        // A flood that crosses itself in a box is one group, not a pair.
        for (pos, [vertical, horizontal]) in self.flood.drain() {
            if vertical != horizontal {
                self.round.entry(pos).or_default()[colour as usize][usize::from(horizontal)] ^=
                    true;
            }
        }
    }
}

impl Board<'_> {
    pub(super) fn end_pixel_trip(&mut self) {
        if self.devices.pixels.trip.is_empty() {
            return;
        }
        let rule = self.devices.state.pixel_rule;
        for (pos, axes) in self.devices.pixels.trip.drain() {
            let Some(tile) = self.grid.block(pos).tile() else {
                continue;
            };
            let changed = match (rule, axes) {
                (PixelRule::Classic, [vertical, true]) => tile.switched(vertical),
                (_, [true, true]) => tile.toggled(),
                _ => continue,
            };
            self.grid.set_block(pos, changed);
        }
    }

    pub(super) fn end_pixel_round(&mut self) {
        if self.devices.pixels.round.is_empty() {
            return;
        }
        for (pos, odd) in self.devices.pixels.round.drain() {
            // Groups pulsed a and b times toggle a box a × b times, so only odd pairs count.
            let odd_groups = odd.as_flattened().iter().filter(|&&odd| odd).count();
            let Some(tile) = self.grid.block(pos).tile().filter(|_| odd_groups >= 2) else {
                continue;
            };
            let changed = if tile.id == TileId::COLOUR_PIXEL_BOX {
                let crossed = Colour::ALL
                    .into_iter()
                    .filter(|&colour| odd[colour as usize] == [true; 2]);
                crossed.fold(tile, Tile::colour_toggled)
            } else {
                let pairs = odd_groups * (odd_groups - 1) / 2;
                if pairs % 2 == 1 { tile.toggled() } else { tile }
            };
            self.grid.set_block(pos, changed);
        }
    }
}
