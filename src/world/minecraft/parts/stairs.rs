//! Stairs, whose back is a full face to a wall or a fence.

use Dir::{East, North, South, West};

use super::prelude::*;

/// Stairs of any stone or wood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stairs {
    /// The side that they rise to.
    pub back: Dir,
    pub upper: bool,
}

impl Family for Stairs {
    const KIND: Kind = Kind::Plain;
    const PALETTE: &[PaletteEntry] = &[];

    fn named(name: &str) -> Option<Self> {
        (name.ends_with("_stairs") && !name.contains(':')).then_some(Self {
            back: East,
            upper: false,
        })
    }

    fn name(self) -> &'static str {
        "oak_stairs"
    }

    /// Their sprite follows from their name.
    fn every() -> Vec<Self> {
        Vec::new()
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        let sides = Table::numbered([East, West, South, North]);
        codec.state("weirdo_direction", &mut self.back, sides);
        codec.flag("upside_down_bit", &mut self.upper);
    }

    fn material(self) -> Material {
        match self.upper {
            true => Material::LEDGE.joined(Joint::Flap),
            false => Material::PARTIAL.joined(Joint::Flap),
        }
    }

    fn substance(self) -> Option<Substance> {
        Some(if self.upper {
            Substance::Ledge
        } else {
            Substance::Partial
        })
    }

    fn sprite(self) -> Picture {
        Picture::blank()
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.back)
    }

    fn can_turn(dir: Dir) -> bool {
        dir.is_horizontal()
    }

    fn aim(self) -> Dir {
        self.back.opposite()
    }
}
