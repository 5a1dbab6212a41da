//! Junction boxes and pixel boxes: the tiles in which wires of one colour cross without joining.

use super::prelude::*;
use crate::world::{PixelRule, terraria::Hit};

#[rustfmt::skip]
pub const TILES: &[Kind] = &[
    tile(424, "junction_box", (1, 1), Behaviour::Junction, floats).without_namespace().states(&[JOINS]),
    tile(445, "pixel_box", (1, 1), Behaviour::PixelBox, floats).without_namespace(),
    tile(TileId::COLOUR_PIXEL_BOX.0, "color_pixel_box", (1, 1), Behaviour::ColourPixelBox, floats)
        .without_namespace()
        .colours([(0, 2), (0, 1), (2, 0), (1, 0)]),
];

const JOINS: Choice = Choice::column("joins", &["cross", "top_left", "top_right"]);

/// How a junction box joins its four sides in pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Junction {
    /// Top to bottom, and left to right.
    Cross,
    /// Top to left, and bottom to right.
    TopLeft,
    /// Top to right, and bottom to left.
    TopRight,
}

impl Junction {
    /// The side that is joined to this one.
    pub fn partner(self, side: Dir) -> Dir {
        let vertical = matches!(side, Dir::North | Dir::South);
        match self {
            Self::Cross => side.opposite(),
            _ if vertical == (self == Self::TopRight) => side.clockwise(),
            _ => side.clockwise().opposite(),
        }
    }
}

impl From<Junction> for Tile {
    fn from(junction: Junction) -> Self {
        Self {
            id: TileId::JUNCTION,
            frame: Frame::at(junction as i16, 0),
        }
    }
}

impl Tile {
    /// The junction box, if it is one.
    pub fn junction(self) -> Option<Junction> {
        (self.id == TileId::JUNCTION).then(|| variant(self.frame.column()))
    }

    /// How it keeps two channels apart, unless it joins all four sides. A flood asks this of every
    /// tile that it passes, so it compares ids and skips the catalogue.
    #[inline]
    pub(crate) fn channels(self, rule: PixelRule) -> Option<Junction> {
        match self.id {
            TileId::PIXEL_BOX if rule == PixelRule::WireHead => None,
            TileId::PIXEL_BOX | TileId::COLOUR_PIXEL_BOX => Some(Junction::Cross),
            _ => self.junction(),
        }
    }
}

impl Family for behaves::Junction {
    const DESCRIPTION: &str = "Lets wires of one colour cross or turn without joining.";
    const ROLES: Roles = Roles::empty();
    const RESPONSE: Response = Response::None;
    const IS_PASSIVE: bool = true;

    fn hit(self, _: TileHit, _: &mut Board) {}
}

impl Family for behaves::PixelBox {
    const DESCRIPTION: &str = "One pixel, toggled by pulses that cross in it.";
    const ROLES: Roles = Roles::TRIGGERABLE;
    const RESPONSE: Response = Response::Eager;
    const IS_PASSIVE: bool = true;

    fn hit(self, TileHit { at, horizontal, .. }: TileHit, board: &mut Board) {
        let crossings = &mut board.devices.pending.boxes;
        let hits = match board.devices.state.pixel_rule {
            PixelRule::Vanilla | PixelRule::Classic => &mut crossings.trip,
            PixelRule::WireHead => &mut crossings.flood,
        };
        hits.push(Hit { at, horizontal });
    }

    fn flip(self, _: Tile) -> Option<Flip> {
        Some(X(18))
    }

    /// Under the old rule one trip may turn a pixel on and another turn it off.
    fn needs_order(self, rule: PixelRule) -> bool {
        rule == PixelRule::Classic
    }
}

impl Family for behaves::ColourPixelBox {
    const DESCRIPTION: &str = "WireHead's pixel, with a bit for each colour of wire.";
    const ROLES: Roles = Roles::TRIGGERABLE;
    const RESPONSE: Response = Response::Eager;
    const IS_PASSIVE: bool = true;

    fn hit(self, TileHit { at, horizontal, .. }: TileHit, board: &mut Board) {
        board
            .devices
            .pending
            .boxes
            .flood
            .push(Hit { at, horizontal });
    }

    fn level(self, tile: Tile) -> Option<bool> {
        Some(!tile.lit_colours().is_empty())
    }
}

/// The boxes that have been entered and have yet to change.
#[derive(Debug, Default)]
pub struct Crossings {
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

impl Deferred for Crossings {
    fn end_flood(board: &mut Board, colour: Colour) {
        let Self { flood, round, .. } = &mut board.devices.pending.boxes;
        // A flood that crosses itself in a box is one group, not a pair.
        let straight = axes_by_box(flood).filter(|&(_, axes)| axes != [true; 2]);
        round.extend(straight.map(|(at, [_, horizontal])| (Hit { at, horizontal }, colour)));
        flood.clear();
    }

    fn end_trip(board: &mut Board) {
        let rule = board.devices.state.pixel_rule;
        for (pos, axes) in axes_by_box(&mut board.devices.pending.boxes.trip) {
            let tile = || board.grid.block(pos).tile();
            let changed = match (rule, axes) {
                (PixelRule::Classic, [vertical, true]) => {
                    tile().map(|tile| tile.switched(vertical))
                }
                (_, [true, true]) => tile().map(Tile::toggled),
                _ => None,
            };
            if let Some(tile) = changed {
                board.grid.set_block(pos, tile);
            }
        }
        board.devices.pending.boxes.trip.clear();
    }

    fn end_round(board: &mut Board) {
        let round = &mut board.devices.pending.boxes.round;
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
            if let Some(tile) = board.grid.block(pos).tile() {
                board.grid.set_block(pos, after_round(tile, odd));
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
