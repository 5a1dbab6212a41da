//! Lightning rods, of any age.

use super::prelude::*;

/// Game ticks of power after a strike.
const PULSE: u64 = 8;

/// A lightning rod, which points at `facing`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LightningRod {
    pub facing: Dir,
    pub powered: bool,
}

impl Family for LightningRod {
    const KIND: Kind = Kind::Switch;
    const PALETTE: &[PaletteEntry] = &[(
        "lightning_rod",
        "Lightning rod",
        "Pulses when lightning strikes it. Click it to make that happen.",
    )];
    const IS_BINARY: bool = true;
    const SAVES_TICKS: bool = true;

    fn named(name: &str) -> Option<Self> {
        ends_in(name, "lightning_rod").then_some(Self {
            facing: Dir::Up,
            powered: false,
        })
    }

    fn name(self) -> &'static str {
        "lightning_rod"
    }

    fn every() -> Vec<Self> {
        every!(facing, powered)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.six_way(&mut self.facing, |dir| dir);
        codec.flag("powered_bit", &mut self.powered);
    }

    fn material(self) -> Material {
        Material::PARTIAL
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.powered))
    }

    fn sprite(self) -> Picture {
        let paint = Paint::dyed(if self.powered { CREAM } else { COPPER });
        match self.facing.is_horizontal() {
            true => paint.draw("rod").facing(self.facing),
            false => paint.draw("rod_tip").hanging_if(self.facing == Dir::Down),
        }
    }

    fn glow(self) -> Option<(Rgba, u8)> {
        self.powered.then_some((SKY, 140))
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn aim(self) -> Dir {
        self.facing.opposite()
    }

    fn is_usable(self) -> bool {
        true
    }

    /// A click stands in for the lightning.
    fn click(self, cx: &mut impl Context) {
        cx.switch(Self {
            powered: true,
            ..self
        });
        cx.schedule(PULSE);
        cx.vibrate(Sound::Summoning);
    }

    fn start(self, cx: &mut impl Context) {
        if self.powered {
            cx.schedule(PULSE);
        }
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        cx.switch(Self {
            powered: false,
            ..self
        });
    }
}
