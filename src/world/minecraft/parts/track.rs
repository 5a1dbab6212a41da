//! What all rails share: the shape of the track, and the marker that stands in for a minecart.

use Dir::{East, North, South, West};

use super::{DetectorRail, PoweredRail, Rail, prelude::*};
use crate::world::minecraft::Track;

/// The two ends of each shape. Shapes 2 to 5 rise towards the first, and 6 to 9 are curves.
#[rustfmt::skip]
const ENDS: [[Dir; 2]; 10] = [
    [North, South], [East, West], [East, West], [West, East], [North, South], [South, North],
    [South, East], [South, West], [North, West], [North, East],
];
/// The last shape that is no curve.
pub(super) const LAST_STRAIGHT: i32 = 5;

/// A stand-in for a minecart. It stays on its rail.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Cart {
    Minecart,
    ChestMinecart,
    HopperMinecart,
}

finite!(Option<Cart> => [None, Some(Cart::Minecart), Some(Cart::ChestMinecart), Some(Cart::HopperMinecart)]);
finite!(Track => (0..=9).map(Track::clamped));

impl Track {
    pub(super) fn ends(self) -> [Dir; 2] {
        ENDS[usize::from(self.get())]
    }

    /// Whether it is straight, and at a right angle to a side.
    pub fn lies_across(self, side: Dir) -> bool {
        i32::from(self) <= LAST_STRAIGHT && !self.ends().contains(&side)
    }

    pub(crate) fn rises(self) -> Option<Dir> {
        (2..=LAST_STRAIGHT)
            .contains(&self.into())
            .then(|| self.ends()[0])
    }

    /// The shape with two ends, which rises towards one or is level.
    pub(super) fn between(ends: [Dir; 2], rises: Option<Dir>) -> Option<Self> {
        let has_ends = |track: &Self| ends.iter().all(|end| track.ends().contains(end));
        Self::values()
            .into_iter()
            .find(|track| has_ends(track) && track.rises() == rises)
    }

    pub(super) fn turned(self, to: &dyn Fn(Dir) -> Dir) -> Self {
        Self::between(self.ends().map(to), self.rises().map(to)).unwrap_or(self)
    }

    /// The rail that one end of the rail at a position meets.
    pub(super) fn next(self, pos: Pos, end: Dir, cx: &impl Context) -> Option<(Pos, Part)> {
        let level = |track: Self, end| i32::from(track.rises() == Some(end));
        let joint = Pos {
            y: pos.y + level(self, end),
            ..pos.step(end)
        };
        [joint, joint.step(Dir::Down)].into_iter().find_map(|at| {
            let part = cx.part_at(at)?;
            let (track, back) = (part.track()?, end.opposite());
            (track.ends().contains(&back) && at.y + level(track, back) == joint.y)
                .then_some((at, part))
        })
    }

    pub(super) fn draw(self, paint: Paint, cart: Option<Cart>) -> Picture {
        let [first, second] = self.ends();
        let rail = match first.opposite() == second {
            true => paint
                .draw("rail")
                .with_if(self.rises().is_some(), paint.draw("slope"))
                .facing(first),
            false => paint.draw("curve").facing(if first.clockwise() == second {
                first
            } else {
                second
            }),
        };
        match cart {
            Some(cart) => rail
                .with(paint.draw("minecart"))
                .with(paint.draw(&cart.to_string())),
            None => rail,
        }
    }

    /// A straight track as it is set down: level, or rising to a rail that is one higher.
    fn fitted(self, cx: &impl Context) -> Self {
        let is_higher = |end: &Dir| {
            let above = cx.part_at(cx.pos().step(*end).step(Dir::Up));
            above.and_then(Part::track).is_some() && cx.material_at(cx.pos().step(*end)).holds_dust
        };
        Self::between(self.ends(), self.ends().into_iter().find(is_higher)).unwrap_or(self)
    }

    /// Fits a rail that has been set down, and breaks one with no floor or whose slope has lost its block.
    pub(super) fn check_support(self, cause: Update, cx: &mut impl Context) -> bool {
        let needed = match cause {
            // Java looks at the floor in a block update.
            Update::Landed if cx.edition() == Edition::Bedrock => Dir::Down,
            Update::Side(side) if Some(side) == self.rises() => side,
            _ => return true,
        };
        let stands = cx.material_at(cx.pos().step(needed)).holds_dust;
        if !stands {
            cx.crumble();
        } else if needed == Dir::Down && self.fitted(cx) != self {
            let mut rail = cx.block().part;
            rail.track_mut()
                .into_iter()
                .for_each(|track| *track = self.fitted(cx));
            cx.show(rail);
        }
        stands
    }
}

impl Part {
    /// How it runs, if it is a rail.
    pub fn track(mut self) -> Option<Track> {
        self.track_mut().copied()
    }

    fn track_mut(&mut self) -> Option<&mut Track> {
        match self {
            Self::Rail(Rail { track, .. })
            | Self::PoweredRail(PoweredRail { track, .. })
            | Self::DetectorRail(DetectorRail { track, .. }) => Some(track),
            _ => None,
        }
    }

    fn cart_mut(&mut self) -> Option<&mut Option<Cart>> {
        match self {
            Self::Rail(Rail { cart, .. })
            | Self::PoweredRail(PoweredRail { cart, .. })
            | Self::DetectorRail(DetectorRail { cart, .. }) => Some(cart),
            _ => None,
        }
    }

    /// The minecart on it, if it is a rail.
    #[inline]
    pub fn cart(mut self) -> Option<Cart> {
        *self.cart_mut()?
    }

    /// Whether a hopper minecart is on it, and at work.
    #[inline]
    pub(crate) fn gathers(self) -> bool {
        let is_stopped = matches!(self, Self::PoweredRail(rail) if rail.activator && rail.on);
        self.cart() == Some(Cart::HopperMinecart) && !is_stopped
    }

    /// Puts a minecart on it or takes one off, and says whether it is a rail.
    pub(crate) fn set_cart(mut self, cart: Option<Cart>, cx: &mut impl Context) -> bool {
        let Some(own) = self.cart_mut() else {
            return false;
        };
        *own = cart;
        cx.remember(self);
        cx.reading_changed();
        cx.wake_cart();
        if cart.is_some() {
            cx.vibrate(Sound::Summoning);
            cx.report(Gap::Minecarts);
        }
        if let Self::DetectorRail(rail @ DetectorRail { on: false, .. }) = self {
            rail.start(cx);
        }
        true
    }
}
