//! Blocks with no behaviour of their own.

use super::prelude::*;

/// A block with no behaviour of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Plain {
    pub substance: Substance,
}

impl Family for Plain {
    const KIND: Kind = Kind::Plain;
    const PALETTE: &[PaletteEntry] = &[];
    const OTHER_NAMES: &[(&str, &str)] = &[("slime_block", "slime")];
    const IN_NAME: &[&str] = &["substance"];

    /// Any name that no other family claims is plain.
    fn named(_: &str) -> Option<Self> {
        None
    }

    fn name(self) -> &'static str {
        match self.substance {
            Substance::Solid => "stone",
            Substance::Glass => "glass",
            Substance::Ledge => "glowstone",
            Substance::Slime => "slime",
            Substance::Honey => "honey_block",
            Substance::Glazed => "white_glazed_terracotta",
            Substance::Immovable => "obsidian",
            Substance::Partial => "oak_fence",
            Substance::HeavyCore => "heavy_core",
            Substance::Fragile => "cake",
        }
    }

    /// Its sprite follows from its name, not from its state.
    fn every() -> Vec<Self> {
        Vec::new()
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn java(&mut self, _: &Properties) {}

    fn material(self) -> Material {
        self.substance.material()
    }

    fn support(self) -> Support {
        Support::None
    }

    fn strength(self) -> Option<Strength> {
        None
    }

    fn sprite(self) -> Picture {
        Picture::blank()
    }
}
