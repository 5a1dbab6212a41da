//! How a block treats power, dust, pistons and what falls on it.

use serde::{Deserialize, Serialize};

use crate::world::{Block, Dir};

/// The height of a cell, in the unit of [`Material::height`].
pub const FULL_HEIGHT: u8 = 16;

/// What a piston does to a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::FromRepr)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub enum Mobility {
    /// A push breaks it and a pull ignores it.
    Breaks,
    /// It is pushed and pulled.
    Movable,
    /// It is pushed, but never pulled or dragged.
    PushOnly,
    /// It stops the piston.
    Immovable,
}

/// What a block offers the walls, fences and panes beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub enum Joint {
    /// Nothing.
    None,
    /// A full face on every side.
    Face,
    /// It is a wall.
    Wall,
    /// It is a pane, or bars.
    Pane,
    /// It is a wooden fence.
    Fence,
    /// It is a fence of nether brick.
    NetherFence,
    /// It is a fence gate, with a post to the left and right of its facing.
    Gate,
    /// It is an open trapdoor or stairs, with a full face opposite its aim.
    Flap,
}

impl Joint {
    /// Whether a block with this joint reaches out to one side, to a neighbour that faces some way.
    pub fn meets(self, side: Dir, other: Self, facing: Dir) -> bool {
        use Joint::*;
        match (self, other) {
            _ if !side.is_horizontal() => false,
            (None | Face | Gate | Flap, _) => false,
            (_, Face) | (Wall | Pane, Wall | Pane) => true,
            (_, Flap) => facing == side,
            (Wall | Fence | NetherFence, Gate) => facing != side && facing != side.opposite(),
            _ => self == other,
        }
    }
}

/// A block's physical properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    /// Whether it passes power on.
    pub conducts: bool,
    /// Whether it stops dust from stepping past its edge.
    pub cuts_dust: bool,
    /// Whether dust and other small parts can stand on it.
    pub holds_dust: bool,
    /// Whether dust on top of it passes power down a step.
    pub steps_down: bool,
    /// What a piston does to it.
    pub mobility: Mobility,
    /// Where a falling thing comes to rest on it, in sixteenths of a cell. At 0 it has no body.
    pub height: u8,
    /// Whether placing a block replaces it, as with air, water and short grass.
    pub yields: bool,
    /// What walls, fences and panes make of it.
    pub joint: Joint,
}

impl Material {
    pub(super) const PARTIAL: Self = Self {
        conducts: false,
        cuts_dust: false,
        holds_dust: false,
        steps_down: false,
        mobility: Mobility::Movable,
        height: FULL_HEIGHT,
        yields: false,
        joint: Joint::None,
    };
    pub(super) const LEDGE: Self = Self {
        holds_dust: true,
        ..Self::PARTIAL
    };
    pub(super) const GLASS: Self = Self {
        steps_down: true,
        ..Self::LEDGE.joined(Joint::Face)
    };
    pub(super) const STICKY: Self = Self {
        cuts_dust: true,
        ..Self::GLASS
    };
    pub(crate) const SOLID: Self = Self {
        conducts: true,
        ..Self::STICKY
    };
    pub(super) const FRAGILE: Self = Self::PARTIAL.with(Mobility::Breaks).lowered(0);
    pub(crate) const AIR: Self = Self {
        yields: true,
        ..Self::FRAGILE
    };

    pub(super) const fn with(self, mobility: Mobility) -> Self {
        Self { mobility, ..self }
    }

    pub(super) const fn lowered(self, height: u8) -> Self {
        Self { height, ..self }
    }

    pub(super) const fn joined(self, joint: Joint) -> Self {
        Self { joint, ..self }
    }

    /// The material of any block. Terraria's tiles neither conduct nor move.
    pub fn of(block: Block) -> Self {
        match block {
            Block::Air => Self::AIR,
            Block::Minecraft(block) => block.part.material(),
            Block::Terraria(tile) if tile.is_solid() => Self::GLASS.with(Mobility::Immovable),
            Block::Terraria(_) => Self::PARTIAL.with(Mobility::Immovable),
        }
    }
}
