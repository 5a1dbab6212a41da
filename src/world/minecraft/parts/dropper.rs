//! Droppers and dispensers. `redstone` moves their items.

use super::prelude::*;

/// Game ticks from the response to a rise until one acts.
const DELAY: u64 = 4;

/// A dropper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Dropper {
    pub facing: Dir,
    pub triggered: bool,
}

/// A dispenser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Dispenser {
    pub facing: Dir,
    pub triggered: bool,
}

impl Family for Dropper {
    const KIND: Kind = Kind::Consumer;
    const PALETTE: &[PaletteEntry] = &[(
        "dropper",
        "Dropper",
        "Hands one item forward when power comes on. Click it to fill it.",
    )];
    const ENTITY: Option<EntityLayout> = Some(("Dropper", &["Items"]));
    const SLOTS: Option<u8> = Some(9);
    const FLICKERS: bool = true;
    const SAVES_TICKS: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "dropper").then_some(Self {
            facing: Dir::East,
            triggered: false,
        })
    }

    fn name(self) -> &'static str {
        "dropper"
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

    fn support(self) -> Support {
        Support::None
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.triggered))
    }

    fn sprite(self) -> Picture {
        draw("dropper", GREY, self.facing, self.triggered)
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
        cx.throw_item();
    }
}

impl Family for Dispenser {
    const KIND: Kind = Kind::Consumer;
    const PALETTE: &[PaletteEntry] = &[(
        "dispenser",
        "Dispenser",
        "Throws one item out when power comes on. Click it to fill it.",
    )];
    const ENTITY: Option<EntityLayout> = Some(("Dispenser", &["Items"]));
    const SLOTS: Option<u8> = Some(9);
    const FLICKERS: bool = true;
    const SAVES_TICKS: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "dispenser").then_some(Self {
            facing: Dir::East,
            triggered: false,
        })
    }

    fn name(self) -> &'static str {
        "dispenser"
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

    fn support(self) -> Support {
        Support::None
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.triggered))
    }

    fn sprite(self) -> Picture {
        draw("dispenser", NAVY, self.facing, self.triggered)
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
        cx.throw_item();
    }
}

/// Schedules a throw if power has just come on, and returns whether it is on.
fn trigger(was_triggered: bool, cx: &mut impl Context) -> bool {
    let on = cx.power().is_on();
    if on && !was_triggered && !cx.is_scheduled() {
        cx.schedule(DELAY);
    }
    on
}

fn draw(name: &str, dye: Rgba, facing: Dir, triggered: bool) -> Picture {
    let paint = Paint::dyed(mix(dye, GREY, 0.4)).lit(triggered);
    let top = match facing.is_horizontal() {
        true => paint.draw(name).facing(facing),
        false => Picture::pointer(facing).with_if(triggered, paint.draw("charged")),
    };
    paint.draw("casing").with(top)
}
