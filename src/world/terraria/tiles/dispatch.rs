//! Passes each question about a tile on to its [`Family`].

use super::{Behaviour, Context, Family, Response, TileHit, behaves};
use crate::world::{
    Block, Grid, Marker, PixelRule, Pos, Region, Roles, Wires,
    terraria::{Board, Flip, Tile},
};

/// Declares methods that each read one of [`Family`]'s constants.
macro_rules! constants {
    ($($(#[$doc:meta])* $vis:vis fn $name:ident() -> $type:ty = $constant:ident;)*) => {
        $($(#[$doc])* #[inline] $vis fn $name(self) -> $type {
            dispatch!(self, _, T => T::$constant)
        })*
    };
}

impl Behaviour {
    constants! {
        /// What it does, in a sentence or two.
        pub fn description() -> &'static str = DESCRIPTION;
        /// The roles of a tile that behaves so.
        pub fn roles() -> Roles = ROLES;
        /// Whether it is one of the tiles that huge builds have millions of, which never act alone.
        pub fn is_passive() -> bool = IS_PASSIVE;
        pub(crate) fn response() -> Response = RESPONSE;
        pub(crate) fn starts_on() -> bool = STARTS_ON;
        pub(crate) fn on_key() -> Option<&'static str> = ON_KEY;
        pub(crate) fn senses() -> bool = SENSES;
        pub(crate) fn only_moves_markers() -> bool = ONLY_MOVES_MARKERS;
        pub(crate) fn can_vanish() -> bool = CAN_VANISH;
        pub(crate) fn reach() -> Option<Pos> = REACH;
    }

    pub(crate) fn needs_order(self, rule: PixelRule) -> bool {
        dispatch!(self, it, T => it.needs_order(rule))
    }

    pub(crate) fn edited(self, at: Pos, before: Block, board: &mut Board) {
        dispatch!(self, it, T => it.edited(at, before, board))
    }
}

impl TileHit {
    #[inline]
    pub(in crate::world::terraria) fn deliver(self, board: &mut Board) {
        dispatch!(self.tile.behaviour(), it, T => it.hit(self, board))
    }
}

impl Tile {
    /// The roles that it plays.
    pub fn roles(self) -> Roles {
        dispatch!(self.behaviour(), it, T => it.roles(self))
    }

    /// Whether it looks on, if it has such a state. A faulty lamp does.
    pub fn level(self) -> Option<bool> {
        dispatch!(self.behaviour(), it, T => it.level(self))
    }

    /// The cells that its object fills when closed, which for most tiles is all of it.
    pub fn closed_area(self, at: Pos) -> Region {
        let area = self.area(at);
        dispatch!(self.behaviour(), it, T => it.closed_area(self, area))
    }

    #[inline]
    pub(crate) fn flip(self) -> Option<Flip> {
        dispatch!(self.behaviour(), it, T => it.flip(self))
    }

    /// A lazy tile after one pulse on each of some colours.
    pub(crate) fn toggled_by(self, pulses: Wires) -> Self {
        let toggle =
            |tile: Self, colour| dispatch!(tile.behaviour(), it, T => it.toggled_by(tile, colour));
        pulses.colours().fold(self, toggle)
    }

    pub(crate) fn click<'a>(self, at: Pos, cx: &mut impl Context<'a>) {
        dispatch!(self.behaviour(), it, T => it.click(at, self, cx))
    }

    pub(crate) fn stepped_on<'a>(self, by: Marker, cx: &mut impl Context<'a>) {
        dispatch!(self.behaviour(), it, T => it.stepped_on(by, self, cx))
    }

    pub(crate) fn countdown_ended(self, at: Pos, board: &mut Board) {
        dispatch!(self.behaviour(), it, T => it.countdown_ended(at, self, board))
    }

    pub(crate) fn needs_empty(self, at: Pos) -> Option<Region> {
        dispatch!(self.behaviour(), it, T => it.needs_empty(at, self))
    }

    pub(crate) fn reframed(self, at: Pos, mounted: Option<Self>, grid: &Grid) -> Option<Self> {
        dispatch!(self.behaviour(), it, T => it.reframed(at, self, mounted, grid))
    }
}
