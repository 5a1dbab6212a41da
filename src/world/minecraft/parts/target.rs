//! The target.

use super::prelude::*;

/// Game ticks for which an arrow's hit powers it.
const PULSE: u64 = 20;

/// A target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Target {
    pub power: Strength,
}

impl Family for Target {
    const KIND: Kind = Kind::Emitter;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[(
        "target",
        "Target",
        "Draws dust to itself, and pulses when hit. Click it to shoot.",
    )];
    const SAVES_TICKS: bool = true;
    const IN_JAVA: &[&str] = &["power"];

    fn named(name: &str) -> Option<Self> {
        (name == "target").then(Self::default)
    }

    fn name(self) -> &'static str {
        "target"
    }

    fn every() -> Vec<Self> {
        vec![Self::default()]
    }

    fn pose(self) -> Self {
        Self::default()
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn java(&mut self, java: &Properties) {
        self.power = java.strength();
    }

    fn material(self) -> Material {
        Material::SOLID
    }

    fn sprite(self) -> Picture {
        Paint::PLAIN.draw("target")
    }

    fn is_usable(self) -> bool {
        true
    }

    fn java_output(self) -> Strength {
        self.power
    }

    fn shoot(self, power: Strength, cx: &mut impl Context) {
        match cx.edition() {
            _ if !power.is_on() => return,
            Edition::Java if cx.is_scheduled() => return,
            Edition::Java => cx.switch(Self { power }),
            Edition::Bedrock => {
                cx.emit(power);
                cx.notify();
            }
        }
        cx.schedule(PULSE);
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        cx.switch(Self::default());
    }
}
