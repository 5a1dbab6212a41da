//! The target.

use super::prelude::*;

/// Game ticks for which an arrow's hit powers it.
const PULSE: u64 = 20;

/// A target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Target;

impl Family for Target {
    const KIND: Kind = Kind::Emitter;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[(
        "target",
        "Target",
        "Draws dust to itself, and pulses when hit. Click it to shoot.",
    )];
    const SAVES_TICKS: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "target").then_some(Self)
    }

    fn name(self) -> &'static str {
        "target"
    }

    fn every() -> Vec<Self> {
        vec![Self]
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn material(self) -> Material {
        Material::SOLID
    }

    fn sprite(self) -> Picture {
        Paint::PLAIN.draw("target")
    }

    fn is_usable(self) -> bool {
        true
    }

    fn shoot(self, strength: Strength, cx: &mut impl Context) {
        if strength.is_on() {
            cx.emit(strength);
            cx.notify();
            cx.schedule(PULSE);
        }
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        cx.emit(Strength::MIN);
    }
}
