//! Rails as signal lines, and the markers that stand in for the minecarts on them.

use Dir::{East, North, South, West};

use super::prelude::*;
use crate::world::minecraft::Track;

/// How many rails a fed one switches on in each direction.
const REACH: usize = 8;
/// Game ticks between the checks of a detector rail that is on.
const RECHECK: u64 = 20;

/// The two ends of each shape. Shapes 2 to 5 rise towards the first, and 6 to 9 are curves.
#[rustfmt::skip]
const ENDS: [[Dir; 2]; 10] = [
    [North, South], [East, West], [East, West], [West, East], [North, South], [South, North],
    [South, East], [South, West], [North, West], [North, East],
];
/// The last shape that is no curve.
const LAST_STRAIGHT: i32 = 5;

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

/// A plain rail. Where three meet, power chooses its curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rail {
    pub track: Track,
    pub fed: bool,
    pub cart: Option<Cart>,
}

/// A golden rail or an activator rail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PoweredRail {
    pub activator: bool,
    pub track: Track,
    /// Whether it or a rail within reach is fed.
    pub on: bool,
    /// Whether power reaches this very rail.
    pub fed: bool,
    pub cart: Option<Cart>,
}

/// A detector rail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DetectorRail {
    pub track: Track,
    pub on: bool,
    pub cart: Option<Cart>,
}

impl Track {
    fn ends(self) -> [Dir; 2] {
        ENDS[usize::from(self.get())]
    }

    /// Whether it is straight, and at a right angle to a side.
    pub fn lies_across(self, side: Dir) -> bool {
        i32::from(self) <= LAST_STRAIGHT && !self.ends().contains(&side)
    }

    fn rises(self) -> Option<Dir> {
        (2..=LAST_STRAIGHT)
            .contains(&self.into())
            .then(|| self.ends()[0])
    }

    /// The shape with two ends, which rises towards one or is level.
    fn between(ends: [Dir; 2], rises: Option<Dir>) -> Option<Self> {
        let has_ends = |track: &Self| ends.iter().all(|end| track.ends().contains(end));
        Self::values()
            .into_iter()
            .find(|track| has_ends(track) && track.rises() == rises)
    }

    fn turned(self, to: &dyn Fn(Dir) -> Dir) -> Self {
        Self::between(self.ends().map(to), self.rises().map(to)).unwrap_or(self)
    }

    /// The rail that one end of the rail at a position meets.
    fn next(self, pos: Pos, end: Dir, cx: &impl Context) -> Option<(Pos, Part)> {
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

    fn draw(self, paint: Paint, cart: Option<Cart>) -> Picture {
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

    /// Breaks a rail that has been set down with no floor, or whose slope has lost its block.
    fn check_support(self, cause: Update, cx: &mut impl Context) -> bool {
        let needed = match cause {
            Update::Landed => vec![Dir::Down].into_iter().chain(self.rises()).collect(),
            Update::Side(side) if Some(side) == self.rises() => vec![side],
            _ => Vec::new(),
        };
        let stands = needed
            .into_iter()
            .all(|side| cx.material_at(cx.pos().step(side)).holds_dust);
        if !stands {
            cx.crumble();
        }
        stands
    }
}

impl Part {
    /// How it runs, if it is a rail.
    pub fn track(self) -> Option<Track> {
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

fn cart_slots(cart: Option<Cart>) -> Option<u8> {
    match cart? {
        Cart::Minecart => None,
        Cart::ChestMinecart => Some(27),
        Cart::HopperMinecart => Some(5),
    }
}

/// What the three kinds of rail say alike.
macro_rules! as_any_rail {
    () => {
        const SLOTS: Option<u8> = Some(27);
        const WATCHES_NEIGHBOURS: bool = true;

        fn material(self) -> Material {
            Material::PARTIAL.lowered(0)
        }

        fn support(self) -> Support {
            Support::Floor
        }

        fn slots(self) -> Option<u8> {
            cart_slots(self.cart)
        }

        fn turn(&mut self, to: &dyn Fn(Dir) -> Dir) {
            self.track = self.track.turned(to);
        }
    };
}

impl Family for Rail {
    const KIND: Kind = Kind::Consumer;
    const PALETTE: &[PaletteEntry] = &[
        (
            "rail",
            "Rail",
            "Lies along the way that you drag it. Minecarts do not move here.",
        ),
        (
            "rail rail_direction=6",
            "Curved rail",
            "Where three rails meet, power chooses its curve.",
        ),
        (
            "rail cart=hopper_minecart",
            "Hopper minecart",
            "Stays on its rail, and takes items from above. Click it to fill it.",
        ),
    ];
    const IN_ENTITY: &[&str] = &["fed", "cart"];
    as_any_rail!();

    fn named(name: &str) -> Option<Self> {
        (name == "rail").then_some(Self {
            track: Track::MIN,
            fed: false,
            cart: None,
        })
    }

    fn name(self) -> &'static str {
        "rail"
    }

    fn every() -> Vec<Self> {
        every!(track, fed, cart)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.number("rail_direction", &mut self.track, Track::MAX.into());
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.fed))
    }

    fn sprite(self) -> Picture {
        self.track
            .draw(Paint::dyed(SILVER).shining(BROWN).lit(true), self.cart)
    }

    fn read_from(self, _: Dir, _: Strength) -> Option<Strength> {
        None
    }

    fn update(self, cause: Update, cx: &mut impl Context) {
        self.track.check_support(cause, cx);
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        let fed = cx.power().is_on();
        cx.remember(Self { fed, ..self });
        let has_rail = |side: &Dir| {
            let beside = cx.pos().step(*side);
            let cells = [beside, beside.step(Dir::Up), beside.step(Dir::Down)];
            cells
                .into_iter()
                .any(|pos| cx.part_at(pos).and_then(Part::track).is_some())
        };
        let sides = Vec::from_iter(Dir::HORIZONTAL.into_iter().filter(has_rail));
        let mut curves = [[South, East], [South, West], [North, East], [North, West]];
        if fed {
            curves.reverse();
        }
        let curve = curves
            .into_iter()
            .find(|ends| ends.iter().all(|end| sides.contains(end)));
        if let Some(track) = curve
            .filter(|_| sides.len() == 3 && fed != self.fed)
            .and_then(|ends| Track::between(ends, None))
        {
            cx.show(Self { track, fed, ..self });
        }
    }
}

impl Family for PoweredRail {
    const KIND: Kind = Kind::Consumer;
    const PALETTE: &[PaletteEntry] = &[
        (
            "golden_rail",
            "Powered rail",
            "Power switches it on, with eight more each way. Observers see that.",
        ),
        (
            "activator_rail",
            "Activator rail",
            "As a powered rail, but the two kinds do not pass power to each other.",
        ),
    ];
    const IN_NAME: &[&str] = &["activator"];
    const IN_ENTITY: &[&str] = &["fed", "cart"];
    as_any_rail!();

    fn named(name: &str) -> Option<Self> {
        matches!(name, "golden_rail" | "activator_rail").then(|| Self {
            activator: name != "golden_rail",
            track: Track::MIN,
            on: false,
            fed: false,
            cart: None,
        })
    }

    fn name(self) -> &'static str {
        if self.activator {
            "activator_rail"
        } else {
            "golden_rail"
        }
    }

    fn every() -> Vec<Self> {
        let mut all: Vec<Self> = every!(activator, track, on, fed, cart);
        all.retain(|rail| *rail == rail.pose());
        all
    }

    fn pose(self) -> Self {
        Self {
            fed: false,
            track: self.track.min(Track::clamped(LAST_STRAIGHT)),
            ..self
        }
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.number("rail_direction", &mut self.track, LAST_STRAIGHT);
        codec.flag("rail_data_bit", &mut self.on);
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.fed))
    }

    fn is_on(self) -> Option<bool> {
        Some(self.on)
    }

    fn sprite(self) -> Picture {
        let paint = Paint::dyed(if self.activator { SILVER } else { GOLD });
        self.track.draw(paint.lit(self.on), self.cart)
    }

    fn read_from(self, _: Dir, _: Strength) -> Option<Strength> {
        None
    }

    /// A line that has changed follows when one whose power changed at the same time would.
    fn update(self, cause: Update, cx: &mut impl Context) {
        let delay = 1 + cx.now().0 % 2;
        match cause {
            _ if !self.track.check_support(cause, cx) => {}
            Update::Placed | Update::Landed => cx.schedule(delay),
            Update::Leaving => {
                for (pos, _) in self.track.ends().map(|end| self.line(end, 1, cx)).concat() {
                    cx.visit(pos, |_, cx| cx.schedule(delay));
                }
            }
            Update::Loaded | Update::Side(_) => {}
        }
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        let own = Self {
            fed: cx.power().is_on(),
            ..self
        };
        cx.remember(own);
        own.scheduled_tick(cx);
    }

    /// Brings the rails within its reach up to date.
    fn scheduled_tick(self, cx: &mut impl Context) {
        let [back, ahead] = self.track.ends().map(|end| self.line(end, 2 * REACH, cx));
        let own = back.len();
        let line = Vec::from_iter(
            back.into_iter()
                .rev()
                .chain([(cx.pos(), self)])
                .chain(ahead),
        );
        let fed = Vec::from_iter(
            line.iter()
                .map(|&(pos, _)| cx.visit(pos, |_, cx| cx.power().is_on()) == Some(true)),
        );
        let near = |nth: usize| nth.saturating_sub(REACH)..line.len().min(nth + REACH + 1);
        for nth in near(own) {
            let ((pos, rail), on) = (line[nth], fed[near(nth)].contains(&true));
            if on != rail.on {
                cx.visit(pos, |_, cx| {
                    cx.show(Self { on, ..rail });
                    cx.wake_cart();
                });
            }
        }
    }
}

impl PoweredRail {
    /// The rails of its kind that lead on from one end, up to a number.
    fn line(self, end: Dir, most: usize, cx: &impl Context) -> Vec<(Pos, Self)> {
        let next = |&(pos, rail): &(Pos, Self)| match rail.track.next(pos, end, cx)? {
            (pos, Part::PoweredRail(next)) if next.activator == self.activator => Some((pos, next)),
            _ => None,
        };
        std::iter::successors(Some((cx.pos(), self)), next)
            .skip(1)
            .take(most)
            .collect()
    }
}

impl Family for DetectorRail {
    const KIND: Kind = Kind::Switch;
    const PALETTE: &[PaletteEntry] = &[
        (
            "detector_rail",
            "Detector rail",
            "Gives power under a minecart. Click it to put one on and take it off.",
        ),
        (
            "detector_rail cart=chest_minecart",
            "Chest minecart",
            "Stays on its detector rail, where a comparator measures it. Click it to fill it.",
        ),
    ];
    const IN_ENTITY: &[&str] = &["cart"];
    const IS_BINARY: bool = true;
    const IS_STOOD_ON: bool = true;
    const SAVES_TICKS: bool = true;
    as_any_rail!();

    fn named(name: &str) -> Option<Self> {
        (name == "detector_rail").then_some(Self {
            track: Track::MIN,
            on: false,
            cart: None,
        })
    }

    fn name(self) -> &'static str {
        "detector_rail"
    }

    fn every() -> Vec<Self> {
        let mut all: Vec<Self> = every!(track, on, cart);
        all.retain(|rail| *rail == rail.pose());
        all
    }

    fn pose(self) -> Self {
        Self {
            track: self.track.min(Track::clamped(LAST_STRAIGHT)),
            ..self
        }
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.number("rail_direction", &mut self.track, LAST_STRAIGHT);
        codec.flag("rail_data_bit", &mut self.on);
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.on))
    }

    fn sprite(self) -> Picture {
        let paint = Paint::dyed(SILVER).lit(self.on);
        paint
            .draw("detector")
            .with(self.track.draw(paint, self.cart))
    }

    fn update(self, cause: Update, cx: &mut impl Context) {
        self.track.check_support(cause, cx);
    }

    fn start(self, cx: &mut impl Context) {
        if self.on {
            cx.schedule(RECHECK);
        } else if self.cart.is_some() {
            cx.schedule_by(1);
        }
    }

    fn stand(self, mobs: u16, cx: &mut impl Context) {
        if self.slots().is_none() {
            Part::from(self).set_cart((mobs > 0).then_some(Cart::Minecart), cx);
        }
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        let sensed = Self {
            on: self.cart.is_some(),
            ..self
        };
        cx.switch(sensed);
        sensed.start(cx);
    }
}
