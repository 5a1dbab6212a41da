//! Minecraft's blocks: what each one is, and how it is spelled.

mod appearance;
mod bedrock;
mod dye;
mod item_names;
mod items;
mod java;
mod levels;
mod material;
mod names;
pub mod parts;
mod rules;
mod spelling;
mod states;
mod stored;

pub use appearance::Appearance;
pub use dye::Dye;
pub use item_names::{StoredItem, UnknownItem, item_named};
pub use items::{FULL_STACK, stack_limit};
pub(crate) use java::Properties;
pub use levels::{Delay, Pitch, Strength};
pub use material::{Material, Mobility, Substance};
pub use names::{ends_in, is_air, is_unsimulated_circuit_part};
pub use parts::{Arm, Part, PlateKind};
pub use states::is_bedrock_block;
pub use stored::{BLOCK_VERSION, HEAD_ROTATION, Stored, WATERLOGGED};

/// The time of day unless one is set.
pub(crate) const NOON: u16 = 6000;

/// A Minecraft block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    /// What it does, and its visible state.
    pub part: Part,
    /// Its name, and any states that no circuit can see.
    pub appearance: Appearance,
}

impl Block {
    /// Whether it is a sign of any wood, standing, hanging or on a wall.
    pub fn is_sign(self) -> bool {
        ends_in(self.appearance.name(), "sign")
    }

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
            appearance: Appearance::named(names::resting_name(part.name())),
        }
    }
}
