//! Copper bulbs, of any age.

use super::prelude::*;

/// A copper bulb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bulb {
    pub lit: bool,
    pub powered: bool,
}

impl Family for Bulb {
    const KIND: Kind = Kind::Consumer;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[(
        "copper_bulb",
        "Copper bulb",
        "Toggles each time that power comes on.",
    )];
    const SAVES_TICKS: bool = true;

    fn named(name: &str) -> Option<Self> {
        ends_in(name, "copper_bulb").then_some(Self {
            lit: false,
            powered: false,
        })
    }

    fn name(self) -> &'static str {
        "copper_bulb"
    }

    fn every() -> Vec<Self> {
        every!(lit, powered)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.flag("lit", &mut self.lit);
        codec.flag("powered_bit", &mut self.powered);
    }

    fn java(&mut self, java: &Properties) {
        (self.lit, self.powered) = (java.flag("lit"), java.flag("powered"));
    }

    fn material(self) -> Material {
        Material::GLASS
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.powered))
    }

    fn sprite(self) -> Picture {
        let paint = Paint::dyed(COPPER).shining(GOLD).lit(self.lit);
        paint
            .draw("bulb")
            .with_if(self.powered, paint.draw("charged"))
    }

    fn needs_power(self) -> bool {
        true
    }

    fn glow(self) -> Option<(Rgba, u8)> {
        self.lit.then_some((GOLD, 120))
    }

    fn is_on(self) -> Option<bool> {
        Some(self.lit)
    }

    fn reading(self, _: &[ItemStack]) -> Option<Strength> {
        Some(Strength::full_if(self.lit))
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        cx.schedule(1);
    }

    fn block_update(self, cx: &mut impl Context) {
        if self.powered != cx.power().is_on() {
            self.scheduled_tick(cx);
        }
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        let powered = cx.power().is_on();
        let lit = self.lit ^ (powered && !self.powered);
        cx.show(Self { lit, powered });
        cx.reading_changed();
    }
}
