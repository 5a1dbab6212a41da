//! Redstone dust.

use super::prelude::*;

/// Redstone dust. Java keeps its shape, and Bedrock works that out when it is needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Dust {
    pub strength: Strength,
    pub north: Run,
    pub east: Run,
    pub south: Run,
    pub west: Run,
    /// Whether it is meant to join nothing. Other dust that joins nothing has yet to take its shape.
    pub dot: bool,
}

/// How dust runs to one side.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Run {
    #[default]
    None,
    Side,
    Up,
}

impl Family for Dust {
    const KIND: Kind = Kind::Dust;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[(
        "dust",
        "Redstone dust",
        "Carries power, and loses one level of 15 with each cell.",
    )];
    const SHORT_NAMES: &[(&str, &str)] = &[("dust", "redstone_wire")];
    const OTHER_NAMES: &[(&str, &str)] = &[("redstone_dust", "redstone_wire")];
    const IN_JAVA: &[&str] = &["north", "east", "south", "west", "dot"];

    fn named(name: &str) -> Option<Self> {
        (name == "redstone_wire").then(Self::default)
    }

    fn name(self) -> &'static str {
        "redstone_wire"
    }

    fn every() -> Vec<Self> {
        every!(strength; north, east, south, west, dot)
    }

    fn pose(self) -> Self {
        Self {
            strength: self.strength,
            ..Self::default()
        }
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.signal(&mut self.strength);
    }

    fn java(&mut self, java: &Properties) {
        let runs = Dir::HORIZONTAL.map(|side| java.parsed(side.into()).unwrap_or_default());
        *self = Self {
            strength: java.strength(),
            ..*self
        }
        .with_runs(runs);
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
        self.joining([true; 4])
    }

    fn glow(self) -> Option<(Rgba, u8)> {
        (self.strength.is_on()).then(|| (EMBER, 12 + 3 * self.strength.get()))
    }

    fn show_strength(&mut self, strength: Strength) {
        self.strength = strength;
    }

    fn respond(self, _: Strength, cx: &mut impl Context) {
        cx.notify();
    }
}

impl Dust {
    /// Its shape under Java's rules, clockwise from north.
    pub fn runs(self) -> [Run; 4] {
        [self.north, self.east, self.south, self.west]
    }

    pub(crate) fn with_runs(self, runs @ [north, east, south, west]: [Run; 4]) -> Self {
        let dot = runs == [Run::None; 4];
        Self {
            north,
            east,
            south,
            west,
            dot,
            ..self
        }
    }

    /// Its sprite when it joins some sides, clockwise from north.
    pub(crate) fn joining(self, sides: [bool; 4]) -> Picture {
        // The step from 0 to 1 matters most, so it is the largest.
        let brightness =
            0.3 + 0.7 * f32::from(self.strength.get()) / f32::from(Strength::MAX.get());
        let paint = Paint::PLAIN.dimmed(if self.strength.is_on() {
            brightness
        } else {
            0.0
        });
        // Dust that joins one side runs on to the opposite one.
        let runs =
            |side: usize| sides[side] || (0..4).filter(|&nth| sides[nth]).eq([(side + 2) % 4]);
        let arms = (0..4)
            .filter(|&side| runs(side))
            .fold(Picture::blank(), |arms, side| {
                arms.with(paint.draw("dust_arm").facing(Dir::HORIZONTAL[side]))
            });
        let straight = runs(0) == runs(2) && runs(1) == runs(3) && runs(0) != runs(1);
        arms.with_if(!straight, paint.draw("dust_dot"))
    }
}
