//! What is in a Minecraft build without being a block: things that fall, and vibrations.

use serde::{Deserialize, Serialize};

use super::{Block, ItemStack, Pos, is_default, minecraft::Strength};

/// Something that falls straight down its column, or has come to rest in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    /// What it is.
    pub thing: Thing,
    /// The cell that its underside is in.
    pub at: Pos,
    /// How far above that cell's floor it is, in parts of [`Self::CELL`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub height: i32,
    /// How fast it falls, in the same unit for each game tick.
    #[serde(default, skip_serializing_if = "is_default")]
    pub speed: i32,
    /// The game ticks since it appeared.
    #[serde(default, skip_serializing_if = "is_default")]
    pub age: u16,
}

/// What a [`Body`] is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Thing {
    /// A stack of loose items.
    Items(ItemStack),
    /// A block that will be set down where it lands.
    Block(Block),
    /// Primed TNT.
    Tnt,
}

impl std::fmt::Display for Thing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Items(stack) => write!(f, "{} loose {}", stack.count, stack.label()),
            Self::Block(block) => write!(f, "falling {}", block.name()),
            Self::Tnt => f.write_str("primed tnt"),
        }
    }
}

impl Body {
    /// The height of a cell. Whole numbers keep a fall the same on every machine.
    pub const CELL: i32 = 1 << 20;

    /// A thing that appears on the floor of a cell. Primed TNT hops.
    pub fn new(thing: Thing, at: Pos) -> Self {
        Self {
            speed: if thing == Thing::Tnt {
                -Self::CELL / 5
            } else {
                0
            },
            thing,
            at,
            height: 0,
            age: 0,
        }
    }

    /// Its items, if it is a stack.
    pub fn items(&self) -> Option<&ItemStack> {
        match &self.thing {
            Thing::Items(stack) => Some(stack),
            Thing::Block(_) | Thing::Tnt => None,
        }
    }
}

/// What sculk hears. Each is named after its commonest cause, and is its frequency.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sound {
    Step = 1,
    Landing = 2,
    Shot = 3,
    Off = 9,
    On = 10,
    Change = 11,
    Breaking = 12,
    Placing = 13,
    Summoning = 14,
    Blast = 15,
}

impl Sound {
    /// That of something that goes on or opens, or else goes off or closes.
    pub fn switching(on: bool) -> Self {
        if on { Self::On } else { Self::Off }
    }
}

impl From<Sound> for Strength {
    fn from(sound: Sound) -> Self {
        Self::clamped(sound as i32)
    }
}

/// A vibration on its way to a sculk sensor or a shrieker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vibration {
    /// The block that will hear it.
    pub to: Pos,
    /// What a comparator will read. It is 0 for the click of a sensor, which only shriekers hear.
    pub frequency: Strength,
    /// How far it travels, in whole cells.
    pub distance: u8,
    /// The game ticks that pass before it arrives.
    pub ticks: u8,
    /// Whether a player caused it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_player: bool,
}
