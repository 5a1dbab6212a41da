//! TNT.

use super::prelude::*;

/// A block of TNT. Once it is primed it is a [`Thing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tnt;

impl Family for Tnt {
    const KIND: Kind = Kind::Consumer;
    const PALETTE: &[PaletteEntry] = &[(
        "tnt",
        "TNT",
        "Power primes it, and it bursts four seconds later. Here the blast damages nothing.",
    )];

    fn named(name: &str) -> Option<Self> {
        ends_in(name, "tnt").then_some(Self)
    }

    fn name(self) -> &'static str {
        "tnt"
    }

    fn every() -> Vec<Self> {
        vec![Self]
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn material(self) -> Material {
        Material::GLASS
    }

    /// One that is loaded under power is primed.
    fn strength(self) -> Option<Strength> {
        Some(Strength::MIN)
    }

    fn is_on(self) -> Option<bool> {
        None
    }

    fn sprite(self) -> Picture {
        Paint::dyed(RED).draw("tnt")
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        if cx.power().is_on() {
            self.prime(cx);
        }
    }
}

impl Tnt {
    pub(super) fn prime(self, cx: &mut impl Context) {
        cx.vibrate(Sound::On);
        cx.let_go(Thing::Tnt, cx.pos());
        cx.replace(cx.pos(), None);
    }
}
