//! What one cell holds.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

use super::{Block, is_default};

/// One block, four wires, an actuator, and the scenery around them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The block, of either game.
    pub block: Block,
    /// The wires that cross the cell.
    pub wires: Wires,
    /// Whether a pulse here moves the block in and out of the background.
    pub actuator: bool,
    /// Whether the block is in the background.
    pub actuated: bool,
    /// Liquid, which only pumps move.
    pub liquid: Option<Liquid>,
    /// Terraria's decoration, carried through unchanged.
    pub scenery: Scenery,
}

impl Cell {
    /// This cell with another block in it.
    pub fn with_block(self, block: impl Into<Block>) -> Self {
        Self {
            block: block.into(),
            ..self
        }
    }

    /// This cell with more wires in it.
    pub fn with_wires(self, wires: impl Into<Wires>) -> Self {
        Self {
            wires: self.wires | wires.into(),
            ..self
        }
    }

    /// Whether it looks on: lit, powered, pressed, open, extended or actuated. `None` if it has no
    /// such state.
    pub fn level(&self) -> Option<bool> {
        let own = match self.block {
            Block::Air => None,
            Block::Minecraft(block) => block.part.is_on(),
            Block::Terraria(tile) => tile.level(),
        };
        own.or(self.actuator.then_some(self.actuated))
    }

    /// Whether the cell holds nothing at all.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl<B: Into<Block>> From<B> for Cell {
    fn from(block: B) -> Self {
        Self::default().with_block(block)
    }
}

/// A wire colour, in the order that a trip floods them.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Colour {
    /// First.
    Red,
    /// Second.
    Blue,
    /// Third.
    Green,
    /// Last.
    Yellow,
}

impl Colour {
    /// Every colour, in flood order.
    pub const ALL: [Self; 4] = [Self::Red, Self::Blue, Self::Green, Self::Yellow];
}

bitflags! {
    /// A set of wire colours.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Wires: u8 {
        /// The red wire.
        const RED = 1;
        /// The blue wire.
        const BLUE = 2;
        /// The green wire.
        const GREEN = 4;
        /// The yellow wire.
        const YELLOW = 8;
    }
}

impl Wires {
    /// Whether this colour is among them.
    pub fn has(self, colour: Colour) -> bool {
        self.contains(colour.into())
    }

    /// The colours, in flood order.
    pub fn colours(self) -> impl Iterator<Item = Colour> + Clone {
        Colour::ALL
            .into_iter()
            .filter(move |&colour| self.has(colour))
    }
}

impl From<Colour> for Wires {
    fn from(colour: Colour) -> Self {
        Self::from_bits_retain(1 << colour as u8)
    }
}

/// Liquid resting in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Liquid {
    /// What it is.
    pub kind: LiquidKind,
    /// How much; 255 fills the cell.
    pub amount: u8,
}

/// Terraria's liquids.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[allow(missing_docs, reason = "the names are the game's")]
pub enum LiquidKind {
    Water,
    Lava,
    Honey,
    Shimmer,
}

/// The parts of a Terraria cell that no circuit can see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenery {
    /// The background wall's id, or 0.
    #[serde(skip_serializing_if = "is_default")]
    pub wall: u16,
    /// The wall's paint, or 0.
    #[serde(skip_serializing_if = "is_default")]
    pub wall_paint: u8,
    /// The block's paint, or 0.
    #[serde(skip_serializing_if = "is_default")]
    pub block_paint: u8,
    /// 0 for a full block, 1 for a half block, 2 to 5 for slopes.
    #[serde(skip_serializing_if = "is_default")]
    pub shape: u8,
    /// The invisible and full-bright coatings, as the file's fourth flag byte.
    #[serde(skip_serializing_if = "is_default")]
    pub coatings: u8,
}

/// What a tile holds beyond its cell: items, text, and its game's own record.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TileData {
    /// A Minecraft container's contents, by rising slot.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<ItemStack>,
    /// How far a furnace, a brewing stand or a jukebox has got.
    #[serde(skip_serializing_if = "is_default")]
    pub counters: Counters,
    /// The text on the front of a Minecraft sign, or that of a Terraria sign or announcement box,
    /// which is kept at its top-left cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The rest of the game's record, which only that game's file formats read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub native: Vec<u8>,
}

/// The numbers that a container keeps as it works. [`Part::counters`](super::minecraft::Part::counters)
/// says what each means.
pub type Counters = [u16; 3];

/// The items in one slot of a container.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemStack {
    /// The slot, from 0.
    #[serde(default)]
    pub slot: u8,
    /// The item's name, without `minecraft:`.
    pub name: String,
    /// How many.
    pub count: u8,
    /// Which kind of potion, bed or banner it is, by the game's number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub variant: u16,
    /// How often a tool has been used.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wear: u16,
    /// What is in a shulker box, by rising slot.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub contents: Vec<ItemStack>,
    /// The rest of the game's record. Items stack only if it is equal.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub native: Vec<u8>,
}

/// Everything at one position: the unit of editing, copying and undoing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Placed {
    /// The cell.
    pub cell: Cell,
    /// Its contents, if it has any.
    pub data: Option<Box<TileData>>,
}

impl From<Cell> for Placed {
    fn from(cell: Cell) -> Self {
        Self { cell, data: None }
    }
}
