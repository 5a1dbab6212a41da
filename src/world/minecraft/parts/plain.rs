//! Blocks with no behaviour of their own.

use super::prelude::*;
use crate::world::{
    States,
    minecraft::{names, rules},
};

/// A block with no behaviour of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Plain {
    pub substance: Substance,
    pub mobility: Mobility,
}

impl Plain {
    /// Stone.
    pub const STONE: Self = Self {
        substance: Substance::Solid,
        mobility: Mobility::Movable,
    };

    /// The block with a name and states in any spelling.
    pub(super) fn of(name: &str, states: &States) -> Self {
        let (name, states) = match names::is_listed(name) {
            true => rules::respell(name, states.clone()),
            false => (name.to_owned(), states.clone()),
        };
        Self {
            substance: Substance::of(&name, &states),
            mobility: Mobility::of(&name),
        }
    }
}

impl Family for Plain {
    const KIND: Kind = Kind::Plain;
    const PALETTE: &[PaletteEntry] = &[];
    const OTHER_NAMES: &[(&str, &str)] = &[("slime_block", "slime")];
    const IN_NAME: &[&str] = &["substance", "mobility"];

    /// Any name that no other family claims is plain.
    fn named(_: &str) -> Option<Self> {
        None
    }

    fn name(self) -> &'static str {
        match (self.substance, self.mobility) {
            (_, Mobility::Immovable) => "obsidian",
            (Substance::Glass, _) => "glass",
            (Substance::Slime, _) => "slime",
            (Substance::Honey, _) => "honey_block",
            _ => "stone",
        }
    }

    /// Its sprite follows from its name, not from its state.
    fn every() -> Vec<Self> {
        Vec::new()
    }

    fn bedrock(&mut self, _: &mut Codec) {}

    fn material(self) -> Material {
        self.substance.material().with(self.mobility)
    }

    fn java_material(self) -> Material {
        match self.substance {
            Substance::Slime | Substance::Cage => Material::SOLID.with(self.mobility),
            Substance::Honey => Material::PARTIAL.with(self.mobility),
            _ => self.material(),
        }
    }

    fn substance(self) -> Option<Substance> {
        Some(self.substance)
    }

    fn sprite(self) -> Picture {
        Picture::blank()
    }
}
