//! The comparator. The graph does its comparing.

use super::prelude::*;

/// A comparator, with the strength that it outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Comparator {
    pub facing: Dir,
    pub subtract: bool,
    pub strength: Strength,
    /// Whether it is lit although its block entity holds no output, as some of Java's files have it.
    pub blank: bool,
}

impl Family for Comparator {
    const KIND: Kind = Kind::Comparator;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[(
        "comparator",
        "Comparator",
        "Passes on the strength behind it unless a side is stronger, and measures containers. Click it to subtract instead.",
    )];
    const SHORT_NAMES: &[(&str, &str)] = &[("comparator", "unpowered_comparator")];
    const STATE_NAMES: &[[&str; 2]] = &[["unpowered_comparator", "powered_comparator"]];
    const IN_ENTITY: &[&str] = &["strength"];
    const IN_JAVA: &[&str] = &["blank"];
    const ENTITY: Option<EntityLayout> = Some(("Comparator", &["OutputSignal"]));
    const IS_QUIET: bool = true;

    fn named(name: &str) -> Option<Self> {
        Some(Self {
            facing: Dir::East,
            subtract: false,
            strength: Strength::full_if(Self::is_changed(name)?),
            blank: false,
        })
    }

    fn name(self) -> &'static str {
        Self::name_if(self.strength.is_on())
    }

    fn every() -> Vec<Self> {
        every!(facing, subtract, strength; blank)
    }

    fn pose(self) -> Self {
        Self {
            blank: false,
            ..self
        }
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.diode(&mut self.facing);
        codec.flag("output_subtract_bit", &mut self.subtract);
        // The true strength is in the block entity; this only mirrors the name.
        codec.flag("output_lit_bit", &mut self.strength.is_on());
    }

    fn java(&mut self, java: &Properties) {
        java.turn(self, java.output_side());
        (self.subtract, self.strength) = (java.is("mode", "subtract"), java.strength());
        self.blank = self.strength.is_on();
    }

    fn material(self) -> Material {
        Material::FRAGILE
    }

    fn support(self) -> Support {
        Support::Floor
    }

    fn strength(self) -> Option<Strength> {
        Some(self.strength)
    }

    fn sprite(self) -> Picture {
        let (dye, mode) = if self.subtract {
            (CORAL, "subtracts")
        } else {
            (BLUE, "compares")
        };
        let paint = Paint::dyed(dye).lit(self.strength.is_on());
        paint
            .draw("comparator")
            .facing(self.facing)
            .with(paint.draw(mode))
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn can_turn(dir: Dir) -> bool {
        dir.is_horizontal()
    }

    fn glow(self) -> Option<(Rgba, u8)> {
        self.strength.is_on().then_some((EMBER, 60))
    }

    fn read_entity(&mut self, entity: &Entries) {
        if let Some(output) = entity("OutputSignal") {
            (self.strength, self.blank) = (Strength::clamped(output), false);
        }
    }

    fn write_entity(self, _: Pos) -> Vec<(&'static str, Entry)> {
        vec![("OutputSignal", Entry::Int(self.strength.into()))]
    }

    fn show_strength(&mut self, strength: Strength) {
        self.strength = strength;
    }

    fn respond(self, was: Strength, cx: &mut impl Context) {
        cx.notify_if_switched(was);
    }

    fn adjusted(self) -> Option<Self> {
        Some(Self {
            subtract: !self.subtract,
            ..self
        })
    }

    fn click(self, cx: &mut impl Context) {
        cx.show(self.adjusted().unwrap_or(self));
        cx.retune();
    }
}
