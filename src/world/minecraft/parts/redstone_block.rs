//! The block of redstone.

use super::prelude::*;

/// A block of redstone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RedstoneBlock;

impl Family for RedstoneBlock {
    const KIND: Kind = Kind::Emitter;
    const SPELLS_ITSELF: bool = true;
    const PALETTE: &[PaletteEntry] = &[(
        "redstone_block",
        "Block of redstone",
        "Always gives power, and can be pushed.",
    )];
    const IS_BINARY: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "redstone_block").then_some(Self)
    }

    fn name(self) -> &'static str {
        "redstone_block"
    }

    fn every() -> Vec<Self> {
        vec![Self]
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn material(self) -> Material {
        Material::GLASS
    }

    fn strength(self) -> Option<Strength> {
        Some(Strength::MAX)
    }

    fn sprite(self) -> Picture {
        Paint::PLAIN.draw("redstone_block")
    }

    fn glow(self) -> Option<(Rgba, u8)> {
        Some((EMBER, 60))
    }
}
