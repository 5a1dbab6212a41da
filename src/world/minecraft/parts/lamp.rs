//! The redstone lamp.

use super::prelude::*;

/// Game ticks from the response to a loss of power until it goes dark.
const AFTERGLOW: u64 = 4;

/// A redstone lamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lamp {
    pub lit: bool,
}

impl Family for Lamp {
    const KIND: Kind = Kind::Consumer;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[("lamp", "Redstone lamp", "Lights while powered.")];
    const SHORT_NAMES: &[(&str, &str)] = &[("lamp", "redstone_lamp")];
    const STATE_NAMES: &[[&str; 2]] = &[["redstone_lamp", "lit_redstone_lamp"]];
    const SAVES_TICKS: bool = true;
    const IS_QUIET: bool = true;

    fn named(name: &str) -> Option<Self> {
        Some(Self {
            lit: Self::is_changed(name)?,
        })
    }

    fn name(self) -> &'static str {
        Self::name_if(self.lit)
    }

    fn every() -> Vec<Self> {
        every!(lit)
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn java(&mut self, java: &Properties) {
        self.lit = java.flag("lit");
    }

    fn material(self) -> Material {
        Material::SOLID
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.lit))
    }

    fn sprite(self) -> Picture {
        Paint::PLAIN
            .shining(if self.lit { GOLD } else { WOOD })
            .lit(self.lit)
            .draw("lamp")
    }

    fn needs_power(self) -> bool {
        true
    }

    fn glow(self) -> Option<(Rgba, u8)> {
        self.lit.then_some((GOLD, 120))
    }

    #[inline]
    fn respond(self, _: Strength, cx: &mut impl Context) {
        if cx.power().is_on() {
            cx.cancel();
            cx.show(Self { lit: true });
        } else if self.lit && !cx.is_scheduled() {
            cx.schedule(AFTERGLOW);
        }
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        // Java cannot cancel the tick, and looks again.
        let lit = cx.edition() == Edition::Java && self.lit && cx.power().is_on();
        cx.show(Self { lit });
    }
}
