//! Rails as signal lines.

use Dir::{East, North, South, West};

use super::{Cart, prelude::*, track::LAST_STRAIGHT};
use crate::world::minecraft::Track;

/// How many rails a fed one switches on in each direction.
const REACH: usize = 8;
/// Game ticks between the checks of a detector rail that is on.
const RECHECK: u64 = 20;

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
            _ if cx.edition() == Edition::Java => {}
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

    fn block_update(self, cx: &mut impl Context) {
        let pos = cx.pos();
        let on = cx.power().is_on()
            || self
                .track
                .ends()
                .into_iter()
                .any(|end| self.is_fed_along(end, REACH, cx));
        if on != self.on {
            cx.show(Self { on, ..self });
            cx.wake_cart();
            cx.update_around(pos.step(Dir::Down));
            if self.track.rises().is_some() {
                cx.update_around(pos.step(Dir::Up));
            }
        }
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
    /// Whether rails that are on already lead from one end to one that is fed, as Java asks.
    fn is_fed_along(self, end: Dir, steps: usize, cx: &mut impl Context) -> bool {
        let ahead = cx.pos().step(end);
        let cells = match self.track.rises() == Some(end) {
            true => [Some(ahead.step(Dir::Up)), None],
            false => [Some(ahead), Some(ahead.step(Dir::Down))],
        };
        steps > 0
            && cells.into_iter().flatten().any(|pos| {
                let leads_on = cx.visit(pos, |part, cx| match part {
                    Part::PoweredRail(next)
                        if next.on
                            && next.activator == self.activator
                            && !next.track.lies_across(end) =>
                    {
                        cx.power().is_on() || next.is_fed_along(end, steps - 1, cx)
                    }
                    _ => false,
                });
                leads_on == Some(true)
            })
    }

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
