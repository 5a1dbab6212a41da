//! What a player can do.

use serde::{Deserialize, Serialize};

use super::{
    Block, ItemStack, Marker, Placed, Pos,
    minecraft::{Strength, parts::Cart},
};

/// A player's action, or a stand-in for a mob, an arrow or the sun.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Clicks a block: flips a lever or a switch, presses a button, opens a door.
    Use(Pos),
    /// Places a block, or all the cells of a larger one, leaving wires as they are.
    Place(Pos, Block),
    /// Removes a block, or all the cells of a larger one, leaving wires as they are.
    Break(Pos),
    /// Replaces everything at a position.
    Set(Pos, Placed),
    /// Sets how many mobs stand on a Minecraft plate, string or dripleaf.
    Stand(Pos, u16),
    /// Sets how many players have a Minecraft container open.
    Open(Pos, u16),
    /// Lets go of some items in a cell.
    Drop(Pos, ItemStack),
    /// Puts a stand-in for a minecart on a rail.
    AddCart(Pos, Cart),
    /// Hits a target or a wooden button with an arrow.
    Shoot(Pos, Strength),
    /// Sets the output of a custom producer or capacitor.
    Emit(Pos, Strength),
    /// Sets the time of day, from 0 to 23,999. Noon is 6,000, and night starts at 13,000.
    SetTime(u16),
    /// Drops a stand-in for a Terraria creature.
    AddMarker(Marker),
    /// Removes the markers in a cell, and any minecart.
    RemoveMarkers(Pos),
}
