//! The big dripleaf.

use super::prelude::*;

/// A big dripleaf's leaf, or a piece of its stem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Dripleaf {
    pub head: bool,
    pub tilt: Tilt,
}

/// How far a leaf has given way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tilt {
    None,
    Unstable,
    PartialTilt,
    FullTilt,
}

/// Each with its name in Bedrock, and the game ticks until the next.
const TILTS: [(Tilt, &str, u64); 4] = [
    (Tilt::None, "none", 0),
    (Tilt::Unstable, "unstable", 10),
    (Tilt::PartialTilt, "partial_tilt", 10),
    (Tilt::FullTilt, "full_tilt", 100),
];

finite!(Tilt => TILTS.map(|(tilt, ..)| tilt));

impl Family for Dripleaf {
    const KIND: Kind = Kind::Consumer;
    const PALETTE: &[PaletteEntry] = &[(
        "big_dripleaf",
        "Big dripleaf",
        "Tilts under a mob unless it is powered. Click it to step on it.",
    )];
    const IS_STOOD_ON: bool = true;
    const SAVES_TICKS: bool = true;
    const IS_QUIET: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "big_dripleaf").then_some(Self {
            head: true,
            tilt: Tilt::None,
        })
    }

    fn name(self) -> &'static str {
        "big_dripleaf"
    }

    fn every() -> Vec<Self> {
        every!(head, tilt)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.flag("big_dripleaf_head", &mut self.head);
        let names = TILTS.map(|(tilt, name, _)| (tilt, name.into()));
        codec.state("big_dripleaf_tilt", &mut self.tilt, Table(names.into()));
    }

    fn material(self) -> Material {
        let bears = self.head && self.tilt != Tilt::FullTilt;
        Material::FRAGILE.lowered(if bears { 15 } else { 0 })
    }

    fn is_on(self) -> Option<bool> {
        Some(self.tilt != Tilt::None)
    }

    fn sprite(self) -> Picture {
        let paint = Paint::dyed(shade(GREEN, -0.12 * f32::from(self.tilt as u8)));
        let leaf = paint.draw("dripleaf").cut_from_left(3 * self.tilt as u32);
        paint.draw("rod_tip").with_if(self.head, leaf)
    }

    fn start(self, cx: &mut impl Context) {
        match self.tilt {
            Tilt::None => cx.cancel(),
            tilt => cx.schedule(TILTS[tilt as usize].2),
        }
    }

    fn stand(self, mobs: u16, cx: &mut impl Context) {
        cx.set_load(mobs);
        if mobs > 0 && self.tilt == Tilt::None && !cx.power().is_on() {
            self.tilt_to(Tilt::Unstable, cx);
        }
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        match cx.power().is_on() {
            true => self.tilt_to(Tilt::None, cx),
            false => self.stand(cx.load(), cx),
        }
    }

    fn shoot(self, strength: Strength, cx: &mut impl Context) {
        if strength.is_on() {
            self.tilt_to(Tilt::FullTilt, cx);
        }
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        self.tilt_to(TILTS[(self.tilt as usize + 1) % TILTS.len()].0, cx);
    }
}

impl Dripleaf {
    fn tilt_to(self, tilt: Tilt, cx: &mut impl Context) {
        if !self.head || (tilt, self.tilt) == (Tilt::None, Tilt::None) {
            return;
        }
        if tilt == Tilt::FullTilt {
            // The mobs fall off.
            cx.set_load(0);
        }
        let tilted = Self { tilt, ..self };
        cx.show(tilted);
        cx.reshaped();
        tilted.start(cx);
    }
}
