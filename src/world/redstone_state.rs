//! What redstone remembers beyond the cells.

use serde::{Deserialize, Serialize};

use super::{
    Block, Body, Dir, Edition, JavaState, PendingEdits, Pos, Vibration, is_default,
    minecraft::{Recipes, Strength},
};

/// Redstone's running state. The default is a world that starts from its blocks alone.
///
/// An entry that does not fit the block at its position is ignored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RedstoneState {
    /// Whose rules apply.
    #[serde(skip_serializing_if = "is_default")]
    pub edition: Edition,
    /// The layer that rests on the endless floor. It is 0 unless the build comes from a deeper world.
    #[serde(skip_serializing_if = "is_default")]
    pub floor: i32,
    /// What only Java's rules need.
    #[serde(skip_serializing_if = "is_default")]
    pub java: JavaState,
    /// What daylight sensors see, from 0 to 23,999, unless it is noon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_of_day: Option<u16>,
    /// Observers, buttons, lamps, droppers and the other blocks that are about to act.
    /// Those due in the same tick act in this order. Java keeps its own in [`JavaState::ticks`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scheduled: Vec<Wait>,
    /// Hoppers that are cooling down.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cooldowns: Vec<Wait>,
    /// What each `moving_block` carries. Bedrock lands them all in the next even tick.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub moving: Vec<MovingBlock>,
    /// The components that hold something their block does not show.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub memories: Vec<Memory>,
    /// Blocks whose support, other half or piston has just been removed. They give way next.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub loose: Vec<Pos>,
    /// Falling blocks, loose items and primed TNT, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bodies: Vec<Body>,
    /// The vibrations on their way.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub vibrations: Vec<Vibration>,
    /// The recipes that have been read from behaviour packs.
    #[serde(skip_serializing_if = "is_default")]
    pub recipes: Recipes,
    /// The edits since the last tick. The other fields are as they will be once those are taken in,
    /// which is all that a game's file can hold; a simulation starts from this instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edits: Option<Box<PendingEdits>>,
}

/// A block that is waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wait {
    /// The block.
    pub at: Pos,
    /// The game ticks that pass before it acts; at 0 it acts in the next one.
    pub ticks: u8,
}

/// A block in mid-push. Its contents are the [`TileData`](super::TileData) of the same cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MovingBlock {
    /// The cell that it is moving into.
    pub at: Pos,
    /// What it will be on landing.
    pub block: Block,
    /// Which way it is going.
    pub toward: Dir,
    /// The piston that moves it.
    pub piston: Pos,
    /// The turns that it has had under Java's rules, which land it in its third.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turns: u8,
}

/// What one component holds that its block does not show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Memory {
    /// The component.
    pub at: Pos,
    /// Its strength in the circuit graph.
    #[serde(skip_serializing_if = "is_default")]
    pub strength: Option<Strength>,
    /// A consumer's strength before a change to which it has yet to respond.
    #[serde(skip_serializing_if = "is_default")]
    pub was: Option<Strength>,
    /// The signal inside a repeater.
    #[serde(skip_serializing_if = "is_default")]
    pub line: Option<DelayLine>,
    /// Whether a repeater is locked.
    #[serde(skip_serializing_if = "is_default")]
    pub locked: Option<bool>,
    /// The redstone ticks in a row for which a torch has fed itself.
    #[serde(skip_serializing_if = "is_default")]
    pub burn: u8,
    /// What a comparator last read, if the block behind it has changed since.
    #[serde(skip_serializing_if = "is_default")]
    pub reading: Option<Reading>,
    /// The mobs on a plate, a string or a dripleaf, the checks that the arrow in a button will
    /// outlast, or the seconds that a jukebox has left to play.
    #[serde(skip_serializing_if = "is_default")]
    pub load: u16,
    /// Whether a door, trapdoor or gate has just been placed, so that power does not yet move it.
    #[serde(skip_serializing_if = "is_default")]
    pub new: bool,
}

/// What a comparator has read from the block behind it, unless that was not readable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading(pub Option<Strength>);

/// The signal inside a repeater: one cell for each step of its delay, with the output at bit 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DelayLine {
    /// The cells that are on.
    pub on: u8,
    /// The cells that are certain to reach the output as they are.
    pub held: u8,
    /// The last input.
    pub input: bool,
    /// The redstone ticks in a row in which the input has changed.
    #[serde(skip_serializing_if = "is_default")]
    pub run: u8,
    /// The level that the output takes next while the input keeps changing.
    #[serde(skip_serializing_if = "is_default")]
    pub burst: bool,
}
