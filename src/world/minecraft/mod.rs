//! Minecraft's blocks: what each one is, and how it is spelled.

mod bedrock;
mod items;
mod material;
mod names;
mod part;
mod skin;
mod spelling;

pub use items::{FULL_STACK, stack_limit};
pub use material::{Material, Mobility, Substance};
pub use names::{is_air, is_unsimulated_circuit_part};
pub use part::{Arm, Delay, Part, Pitch, PlateKind, Strength};
pub use skin::Skin;

/// A Minecraft block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    /// What it does, and its visible state.
    pub part: Part,
    /// Its name, and any states that no circuit can see.
    pub skin: Skin,
}

impl Block {
    /// The same block in another state.
    pub fn with_part(self, part: Part) -> Self {
        Self { part, ..self }
    }
}

/// The commonest block that plays this part.
impl From<Part> for Block {
    fn from(part: Part) -> Self {
        Self {
            part,
            skin: Skin::named(names::usual_name(part)),
        }
    }
}
