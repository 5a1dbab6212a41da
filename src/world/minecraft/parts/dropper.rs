//! The dropper and the dispenser, and the timing that crafters share with them.

use super::{dispensing::dispense, prelude::*};

/// Game ticks from the response to a rise until one acts.
const DELAY: u64 = 4;
pub(super) const SLOTS: u8 = 9;

pub type Dropper = Ejector<false>;
pub type Dispenser = Ejector<true>;

/// A dropper, or a dispenser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ejector<const DISPENSES: bool> {
    pub facing: Dir,
    pub triggered: bool,
}

impl<const DISPENSES: bool> Ejector<DISPENSES> {
    const NAME: &str = if DISPENSES { "dispenser" } else { "dropper" };
}

impl<const DISPENSES: bool> Family for Ejector<DISPENSES>
where
    Part: From<Self>,
{
    const KIND: Kind = Kind::Consumer;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[match DISPENSES {
        true => (
            Self::NAME,
            "Dispenser",
            "Uses or throws out one item when power comes on. Click it to fill it.",
        ),
        false => (
            Self::NAME,
            "Dropper",
            "Hands one item forward when power comes on. Click it to fill it.",
        ),
    }];
    const ENTITY: Option<EntityLayout> =
        Some((if DISPENSES { "Dispenser" } else { "Dropper" }, &["Items"]));
    const SLOTS: Option<u8> = Some(SLOTS);
    const FLICKERS: bool = true;
    const SAVES_TICKS: bool = true;
    const IS_QUIET: bool = true;
    const IS_QUASI_CONNECTED: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == Self::NAME).then_some(Self {
            facing: Dir::East,
            triggered: false,
        })
    }

    fn name(self) -> &'static str {
        Self::NAME
    }

    fn every() -> Vec<Self> {
        every!(facing, triggered)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.six_way(&mut self.facing, |dir| dir);
        codec.flag("triggered_bit", &mut self.triggered);
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, java.facing());
        self.triggered = java.flag("triggered");
    }

    fn material(self) -> Material {
        Material::SOLID
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.triggered))
    }

    fn sprite(self) -> Picture {
        draw(
            Self::NAME,
            if DISPENSES { NAVY } else { GREY },
            self.facing,
            self.triggered,
        )
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn needs_power(self) -> bool {
        true
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        let triggered = trigger(self.triggered, cx);
        cx.show(Self { triggered, ..self });
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        cx.request_firing();
    }

    fn fire(self, cx: &mut impl ItemContext) {
        if DISPENSES {
            return dispense(self.facing, cx);
        }
        let Some(item) = draw_item(cx) else { return };
        let taken = cx.offer(self.facing, &item);
        if taken != Some(false) {
            cx.restock(|inventory| inventory.take(item.slot));
        }
        if taken.is_none() {
            cx.eject(self.facing, item);
        }
    }
}

/// One item from a filled slot, chosen by chance. It is not yet taken out.
pub(super) fn draw_item(cx: &mut impl ItemContext) -> Option<ItemStack> {
    let is_filled = |stack: &&ItemStack| stack.count > 0;
    let choice = cx.roll(cx.items().iter().filter(is_filled).count());
    let stack = cx.items().iter().filter(is_filled).nth(choice)?;
    Some(ItemStack {
        count: 1,
        ..stack.clone()
    })
}

/// Schedules a firing if power has just come on, and returns whether it is on.
pub(super) fn trigger(was_triggered: bool, cx: &mut impl Context) -> bool {
    let on = cx.power().is_on();
    if on && !was_triggered && !cx.is_scheduled() {
        cx.schedule(DELAY);
    }
    on
}

pub(super) fn draw(name: &str, dye: Rgba, facing: Dir, triggered: bool) -> Picture {
    let paint = Paint::dyed(mix(dye, GREY, 0.4)).lit(triggered);
    let top = match facing.is_horizontal() {
        true => paint.draw(name).facing(facing),
        false => Picture::pointer(facing).with_if(triggered, paint.draw("charged")),
    };
    paint.draw("casing").with(top)
}
