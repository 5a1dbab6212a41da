//! The repeater. The graph runs its delay and its lock.

use super::prelude::*;

/// A repeater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Repeater {
    pub facing: Dir,
    pub delay: Delay,
    pub lit: bool,
    pub locked: bool,
}

impl Family for Repeater {
    const KIND: Kind = Kind::Repeater;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[(
        "repeater",
        "Repeater",
        "Passes power one way, at full strength, after a delay. Click it to change the delay; power it from the side with another to lock it.",
    )];
    const SHORT_NAMES: &[(&str, &str)] = &[("repeater", "unpowered_repeater")];
    const STATE_NAMES: &[[&str; 2]] = &[["unpowered_repeater", "powered_repeater"]];
    const IS_BINARY: bool = true;
    const IN_JAVA: &[&str] = &["locked"];

    fn named(name: &str) -> Option<Self> {
        Some(Self {
            facing: Dir::East,
            delay: Delay::MIN,
            lit: Self::is_changed(name)?,
            locked: false,
        })
    }

    fn name(self) -> &'static str {
        Self::name_if(self.lit)
    }

    fn every() -> Vec<Self> {
        every!(facing, delay, lit; locked)
    }

    fn pose(self) -> Self {
        Self {
            locked: false,
            ..self
        }
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.diode(&mut self.facing);
        let delays = (0..4).map(|stored| (Delay::clamped(stored + 1), stored.into()));
        codec.state("repeater_delay", &mut self.delay, Table(delays.collect()));
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, java.output_side());
        self.delay = Delay::clamped(java.number("delay").unwrap_or(1));
        (self.lit, self.locked) = (java.flag("powered"), java.flag("locked"));
    }

    fn material(self) -> Material {
        Material::FRAGILE
    }

    fn support(self) -> Support {
        Support::Floor
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::full_if(self.lit))
    }

    fn sprite(self) -> Picture {
        let paint = Paint::PLAIN.lit(self.lit);
        let add_notch =
            |repeater: Picture, nth| repeater.with_at(paint.draw("notch"), 0, 2 * nth - 1);
        (0..i64::from(self.delay.get()))
            .fold(paint.draw("repeater"), add_notch)
            .facing(self.facing)
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn can_turn(dir: Dir) -> bool {
        dir.is_horizontal()
    }

    fn glow(self) -> Option<(Rgba, u8)> {
        self.lit.then_some((EMBER, 60))
    }

    fn show_strength(&mut self, strength: Strength) {
        self.lit = strength.is_on();
    }

    fn respond(self, was: Strength, cx: &mut impl Context) {
        cx.notify_if_switched(was);
    }

    fn adjusted(self) -> Option<Self> {
        Some(Self {
            delay: self.delay.stepped(),
            ..self
        })
    }

    fn click(self, cx: &mut impl Context) {
        cx.show(self.adjusted().unwrap_or(self));
        cx.retune();
    }
}

impl Repeater {
    /// Its sprite while it is locked.
    pub(crate) fn locked(self) -> Picture {
        self.sprite()
            .with(Paint::PLAIN.draw("lock").facing(self.facing))
    }
}
