//! Minecraft's blocks: what each one is, and how it is spelled.

mod appearance;
mod bedrock;
mod classes;
mod dye;
mod gaps;
mod item_names;
mod items;
mod java;
mod levels;
mod material;
mod names;
pub mod parts;
mod recipes;
mod rules;
mod spelling;
mod states;
mod stored;

pub use appearance::Appearance;
pub use classes::Substance;
pub(crate) use classes::is_soft;
pub use dye::Dye;
pub use gaps::{Gap, Unsimulated};
pub use item_names::{StoredItem, UnknownItem, item_named};
pub(crate) use items::POTIONS;
pub use items::{FULL_STACK, stack_limit};
pub use java::Instrument;
pub(crate) use java::JAVA_PREFIX;
pub(super) use java::JavaText;
pub use levels::{Delay, Level, Pitch, Priority, Strength, Track};
pub use material::{FULL_HEIGHT, Joint, Material, Mobility};
pub(crate) use names::fits;
pub use names::{ends_in, is_air};
pub use parts::{Arm, Part, PlateKind};
pub use recipes::{NotARecipe, Recipe, Recipes, Station};
pub use states::is_bedrock_block;
pub use stored::{BLOCK_VERSION, HEAD_ROTATION, Stored, WATERLOGGED, is_misspelled};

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
