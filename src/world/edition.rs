//! Which of Minecraft's editions a build follows, and what Java's rules remember.

use bevy_ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::{Pos, Region, is_default, minecraft::Priority};

/// The edition whose redstone rules a build runs under.
#[derive(
    Resource,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(ascii_case_insensitive)]
pub enum Edition {
    /// Power travels through a graph, which is evaluated in every second tick.
    #[default]
    Bedrock,
    /// Blocks act when their neighbours tell them to, in any tick.
    Java,
}

impl Edition {
    /// The other one.
    pub fn other(self) -> Self {
        match self {
            Self::Bedrock => Self::Java,
            Self::Java => Self::Bedrock,
        }
    }
}

/// How a build enters the world under Java's rules.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Start {
    /// Each part takes its shape and checks its power once, unseen by observers. That suits a build
    /// that was typed, or that comes from Bedrock.
    #[default]
    Checked,
    /// Every block is taken as it is, and nothing happens until something is told to.
    Saved,
    /// The blocks are placed one by one, each with its updates.
    Quiet,
    /// As a structure block places them: one by one, and then each is updated again.
    Placed,
}

/// What Java's rules need beyond the cells. Bedrock's rules ignore it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct JavaState {
    /// How the build starts. Once it has started, this is [`Start::Saved`].
    #[serde(skip_serializing_if = "is_default")]
    pub start: Start,
    /// Where the build's (0, 0, 0) lies in the game's world, which decides the order of dust's updates.
    #[serde(skip_serializing_if = "is_default")]
    pub origin: Pos,
    /// The only box in which time passes, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Region>,
    /// The blocks that a structure lists without their block entity, and so places earlier.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bare: Vec<Pos>,
    /// The scheduled ticks. Those with the same time and priority run in this order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ticks: Vec<ScheduledTick>,
    /// The block events that wait for the next tick, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<BlockEvent>,
    /// Each torch that has lately gone dark, with how many game ticks ago, earliest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub darkenings: Vec<(Pos, Vec<u8>)>,
    /// The hoppers in the order of their turns, unless that is by layer, then x, then z.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hoppers: Vec<Pos>,
}

/// A tick that a block has asked for. It stays with the cell if the block is pushed away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScheduledTick {
    /// The cell.
    pub at: Pos,
    /// The [name](super::minecraft::Appearance::name) of the block that asked. Any other ignores it.
    pub name: String,
    /// The game ticks that pass before it runs; at 0 it runs in the next one.
    pub ticks: u8,
    /// Within a game tick, lower ones run first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub priority: Priority,
}

/// Something that a piston or a note block is about to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockEvent {
    /// The block.
    pub at: Pos,
    /// What it does.
    pub kind: BlockEventKind,
    /// Whether the piston that asked is sticky. One of the other kind ignores the event.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sticky: bool,
}

/// What a [`BlockEvent`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BlockEventKind {
    /// A piston extends.
    Extend,
    /// It retracts, and pulls if it is sticky.
    Retract,
    /// It retracts, and leaves its block behind.
    Drop,
    /// A note block sounds.
    Play,
}
