//! Minecart tracks. A track's `frame_x` numbers the piece that carts ride, and its `frame_y` the
//! piece that its points switch to, or is -1 if it has no points.

use super::prelude::*;

pub const TILES: &[Kind] = &[tile(314, "track", (1, 1), Behaviour::Track, floats).cooling(5)];

impl Family for behaves::Track {
    const DESCRIPTION: &str = "A pulse switches its points, or turns a booster round.";
    const ROLES: Roles = Roles::TRIGGER.union(Roles::TRIGGERABLE);
    const RESPONSE: Response = Response::Ordered;

    fn hit(self, hit: TileHit, board: &mut Board) {
        if board.activate(hit) {
            let track = switched(board.grid, hit.at, hit.tile);
            board.grid.set_block(hit.at, track);
        }
    }

    fn click<'a>(self, at: Pos, _: Tile, cx: &mut impl Context<'a>) {
        cx.trip(at.into());
    }

    fn edited(self, at: Pos, _: Block, board: &mut Board) {
        board.devices.state.edited_tracks.insert(at);
    }

    fn reframed(self, at: Pos, track: Tile, _: Option<Tile>, grid: &Grid) -> Option<Tile> {
        Some(joined(grid, at, track))
    }
}

/// Joins the tracks in and around the cells where one has been placed or removed.
pub fn join_edited(board: &mut Board) {
    let edited = std::mem::take(&mut board.devices.state.edited_tracks);
    for pos in (edited.into_iter()).flat_map(|pos| neighbours(pos).chain([pos])) {
        if let Some(tile) = board.tile(pos).filter(|tile| tile.is_track()) {
            board.grid.set_block(pos, joined(board.grid, pos, tile));
        }
    }
}

/// The row at which a piece meets the next track, from its own: up, level or down.
type End = Option<i32>;

const UP: End = Some(-1);
const LEVEL: End = Some(0);
const DOWN: End = Some(1);
const OPEN: End = None;

/// The left and right ends of each piece, by its number.
#[rustfmt::skip]
const ENDS: [(End, End); 36] = [
    // A lone piece, a level one, and level ends with bumpers.
    (OPEN, OPEN), (LEVEL, LEVEL), (OPEN, LEVEL), (LEVEL, OPEN),
    // Bends and slopes.
    (DOWN, LEVEL), (LEVEL, DOWN), (LEVEL, UP), (UP, LEVEL), (UP, DOWN), (DOWN, UP),
    // Sloping ends with bumpers.
    (DOWN, OPEN), (OPEN, DOWN), (UP, OPEN), (OPEN, UP),
    // Open ends.
    (OPEN, LEVEL), (LEVEL, OPEN), (DOWN, OPEN), (OPEN, DOWN), (UP, OPEN), (OPEN, UP),
    // Pressure tracks.
    (OPEN, OPEN), (LEVEL, LEVEL), (OPEN, LEVEL), (LEVEL, OPEN),
    // Ends with bouncy bumpers.
    (OPEN, LEVEL), (LEVEL, OPEN), (DOWN, OPEN), (OPEN, DOWN), (UP, OPEN), (OPEN, UP),
    // Boosters.
    (LEVEL, LEVEL), (LEVEL, LEVEL), (UP, DOWN), (DOWN, UP), (UP, DOWN), (DOWN, UP),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    Plain,
    Pressure,
    Booster,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Piece(i16);

impl Piece {
    const NONE: Self = Self(-1);

    fn style(self) -> Style {
        match self.0 {
            20..=23 => Style::Pressure,
            30..=35 => Style::Booster,
            _ => Style::Plain,
        }
    }

    fn ends(self) -> (End, End) {
        let listed = usize::try_from(self.0).ok().and_then(|at| ENDS.get(at));
        listed.copied().unwrap_or((OPEN, OPEN))
    }

    fn runs_through(self) -> bool {
        matches!(self.ends(), (Some(_), Some(_)))
    }
}

impl Tile {
    /// Whether it is a minecart track.
    pub fn is_track(self) -> bool {
        self.id == TileId::TRACK
    }

    fn pieces(self) -> (Piece, Piece) {
        (Piece(self.frame.x), Piece(self.frame.y))
    }

    fn with_pieces(self, front: Piece, back: Piece) -> Self {
        self.with_frame(Frame {
            x: front.0,
            y: back.0,
        })
    }
}

/// The six cells that a track at a position can join.
fn neighbours(pos: Pos) -> impl Iterator<Item = Pos> {
    itertools::iproduct!([-1, 1], -1..=1).map(move |(x, z)| pos + Pos::flat(x, z))
}

/// The pieces whose ends all meet a track. Only a track with no neighbours may have no ends.
fn fitting(grid: &Grid, pos: Pos) -> impl Iterator<Item = Piece> + Clone + use<> {
    let cell_at = grid.around(pos);
    let is_track = |pos| cell_at(pos).block.tile().is_some_and(Tile::is_track);
    let sides = [-1, 1].map(|x| [-1, 0, 1].map(|z| is_track(pos + Pos::flat(x, z))));
    let meets = move |side: usize, end: End| end.is_none_or(|z| sides[side][(z + 1) as usize]);
    let fits = move |piece: &Piece| match piece.ends() {
        (OPEN, OPEN) => sides == [[false; 3]; 2],
        (left, right) => meets(0, left) && meets(1, right),
    };
    (0..ENDS.len() as i16).map(Piece).filter(fits)
}

/// The track at a position once it has joined its neighbours. It keeps its piece if that fits and
/// runs through, or if no other would.
fn joined(grid: &Grid, pos: Pos, track: Tile) -> Tile {
    let (front, back) = track.pieces();
    let mut fitting = fitting(grid, pos);
    let best = (fitting.clone())
        .filter(|piece| piece.style() == front.style())
        .min_by_key(|&piece| (!piece.runs_through(), piece != front));
    best.map_or(track, |best| {
        let has_points = best.runs_through() && fitting.any(|piece| piece == back);
        track.with_pieces(best, if has_points { back } else { Piece::NONE })
    })
}

/// The track at a position after a pulse, which switches points and turns a booster round.
fn switched(grid: &Grid, pos: Pos, track: Tile) -> Tile {
    // The game joins a track as it is placed, but a typed one may not have been joined yet.
    let track = match track.frame == Tile::new(track.id).frame {
        true => joined(grid, pos, track),
        false => track,
    };
    let (front, back) = track.pieces();
    match front.style() {
        Style::Plain if ![front, back].contains(&Piece::NONE) => track.with_pieces(back, front),
        Style::Booster => {
            // It steps through its shapes as under a hammer: the second piece, then the first.
            let boosters = fitting(grid, pos).filter(|piece| piece.style() == Style::Booster);
            let after = |last| boosters.clone().filter(move |&piece| piece > last);
            match after(back).find(|piece| piece.ends() != front.ends()) {
                Some(back) => track.with_pieces(front, back),
                None => (after(front).chain(after(Piece::NONE)).next())
                    .map_or(track, |front| track.with_pieces(front, Piece::NONE)),
            }
        }
        _ => track,
    }
}
