//! The six roles that a tile can play, three for each game.
//!
//! A role is what registers a tile with its engine. Removing it takes the tile out of the build, and
//! spawning an entity with a [`Pos`] and one role adds a custom tile.

use bevy_ecs::component::Component;
use bitflags::bitflags;

use super::Pos;

bitflags! {
    /// The roles of a block. Its entity has the component of each.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Roles: u8 {
        /// See [`Producer`].
        const PRODUCER = 1;
        /// See [`Capacitor`].
        const CAPACITOR = 1 << 1;
        /// See [`Consumer`].
        const CONSUMER = 1 << 2;
        /// See [`Trigger`].
        const TRIGGER = 1 << 3;
        /// See [`Toggleable`].
        const TOGGLEABLE = 1 << 4;
        /// See [`Triggerable`].
        const TRIGGERABLE = 1 << 5;
    }
}

/// A node of redstone's circuit graph. A tile keeps its node when a piston moves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// Its place in the graph's arrays.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Gives redstone power and takes none: levers, buttons, plates.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Pos)]
pub struct Producer {
    /// Its node in the circuit graph, once the graph has taken the tile in.
    pub node: Option<NodeId>,
}

/// Takes redstone power, remembers it and gives it on: torches, repeaters, comparators, observers.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Pos)]
pub struct Capacitor {
    /// Its node in the circuit graph, once the graph has taken the tile in.
    pub node: Option<NodeId>,
}

/// Takes redstone power and gives none: lamps, pistons, doors.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Pos)]
pub struct Consumer {
    /// Its node in the circuit graph, once the graph has taken the tile in.
    pub node: Option<NodeId>,
}

/// Sends pulses down its wires: switches, plates, timers, gates.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Pos)]
pub struct Trigger;

/// Has two states that each pulse swaps, so that only the parity of its pulses matters.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Pos)]
pub struct Toggleable;

/// Acts on every pulse that reaches it: doors, traps, teleporters.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Pos)]
pub struct Triggerable {
    /// How often it has acted since the world was loaded.
    pub activations: u64,
}
