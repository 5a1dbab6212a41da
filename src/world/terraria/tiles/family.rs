//! What a family's file says about each of its behaviours.

use crate::world::{
    Block, Colour, Grid, Marker, PixelRule, Pos, Region, Roles,
    terraria::{Board, Flip, Tile},
};

/// What an engine must do about a cell that a pulse reaches. Lamps also have their gates checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Response {
    /// Nothing.
    None,
    /// Only the parity of each colour's hits matters, so it may be toggled later.
    Lazy,
    /// It must be hit at once, but ends the same whatever else is hit first.
    Eager,
    /// It must be hit in the game's order.
    Ordered,
}

/// A pulse arriving at one cell of a tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileHit {
    pub at: Pos,
    pub tile: Tile,
    pub colour: Colour,
    /// Whether it crosses a box from left to right or back. Always false for other tiles.
    pub horizontal: bool,
}

impl TileHit {
    /// The top-left cell of the object.
    pub fn origin(self) -> Pos {
        self.tile.area(self.at).min
    }
}

/// A running circuit, for tiles that send pulses. The engine implements this.
///
/// A hit gets only the [`Board`], because no tile starts a cascade in the middle of another.
pub(crate) trait Context<'a> {
    fn board(&mut self) -> &mut Board<'a>;
    /// Sends one trip from some cells, and runs its whole cascade.
    fn trip(&mut self, source: Region);
    /// Toggles a logic lamp, checks its gate, and runs the cascade if that fires.
    fn toggle_lamp(&mut self, at: Pos, lamp: Tile);
}

/// One behaviour. What has no default must be said; the defaults are for what few tiles do.
#[allow(unused_variables, reason = "the defaults do nothing")]
pub(crate) trait Family: Sized {
    /// What it does, for the window's palette.
    const DESCRIPTION: &str;
    const ROLES: Roles;
    /// How the fast engine must treat it. `Ordered` is always correct, and the slowest.
    const RESPONSE: Response;
    /// Whether huge builds have millions of it, and it never acts alone. It then needs no entity.
    const IS_PASSIVE: bool = false;
    /// Whether it is on in its lower frame or id, as a light is.
    const STARTS_ON: bool = false;
    /// The key of its on-or-off state in text, if [`Self::flip`] keeps that in its frame.
    const ON_KEY: Option<&str> = Some("on");
    /// Whether it looks at markers, liquid or the time, and so must look again after an edit.
    const SENSES: bool = false;
    /// Whether a hit does nothing while the world has no markers.
    const ONLY_MOVES_MARKERS: bool = false;
    /// Whether a hit can stop it from holding up its neighbours.
    const CAN_VANISH: bool = false;
    /// How far from each of its cells, both ways, it may ever fill or empty a cell.
    const REACH: Option<Pos> = None;

    /// A pulse reaches it.
    fn hit(self, hit: TileHit, board: &mut Board);

    /// A player clicks it.
    fn click<'a>(self, at: Pos, tile: Tile, cx: &mut impl Context<'a>) {}

    /// A marker has arrived in its cell.
    fn stepped_on<'a>(self, by: Marker, tile: Tile, cx: &mut impl Context<'a>) {}

    /// An edit has placed or removed it. The grid already holds the new block.
    fn edited(self, at: Pos, before: Block, board: &mut Board) {}

    /// Its entry has left the list of countdowns.
    fn countdown_ended(self, at: Pos, tile: Tile, board: &mut Board) {}

    /// How its two states differ, if it has two.
    fn flip(self, tile: Tile) -> Option<Flip> {
        None
    }

    /// What a hit makes of it, if its response is lazy. This must agree with [`Self::hit`].
    fn toggled_by(self, tile: Tile, colour: Colour) -> Tile {
        tile.flipped(self.flip(tile))
    }

    /// Whether it looks on, for probes and waveforms.
    fn level(self, tile: Tile) -> Option<bool> {
        tile.is_on()
    }

    /// Its roles, where they depend on its frame.
    fn roles(self, tile: Tile) -> Roles {
        Self::ROLES
    }

    /// Whether the order of trips matters to it under a rule, although its response is eager.
    fn needs_order(self, rule: PixelRule) -> bool {
        false
    }

    /// The part of its object's `area` that it fills when closed.
    fn closed_area(self, tile: Tile, area: Region) -> Region {
        area
    }

    /// The cells where a supporting block would get in the way of this cell.
    fn needs_empty(self, at: Pos, tile: Tile) -> Option<Region> {
        None
    }

    /// The top-left cell that the game gives it where it stands, if the game chooses one.
    /// `mounted` is the one that shows what it hangs on.
    fn reframed(self, at: Pos, tile: Tile, mounted: Option<Tile>, grid: &Grid) -> Option<Tile> {
        mounted
    }
}

/// Work that a family collects from hits and does later. It is kept in [`Pending`](super::Pending).
#[allow(unused_variables, reason = "the defaults do nothing")]
pub(crate) trait Deferred {
    /// One colour of a trip has finished spreading.
    fn end_flood(board: &mut Board, colour: Colour) {}
    /// All four colours of a trip have finished.
    fn end_trip(board: &mut Board) {}
    /// The first trip of a cascade, or all the trips of one round of gates, have finished.
    fn end_round(board: &mut Board) {}
}

/// Stops the build if a behaviour's roles and response disagree.
pub(super) const fn check<T: Family>() {
    let takes_hits = T::ROLES.intersects(Roles::TOGGLEABLE.union(Roles::TRIGGERABLE));
    assert!(
        takes_hits != matches!(T::RESPONSE, Response::None),
        "a tile has a response if, and only if, it is toggleable or triggerable"
    );
}
