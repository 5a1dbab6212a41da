//! Java Edition's rules. It has no graph: a block acts when it is sent an update, or when a tick
//! that it scheduled comes, and then reads its power from the blocks around it.
//!
//! The board, the nodes, containers and loose things are the same as under Bedrock's rules. The
//! fast engine adds [`compiled`], which stands in for the updates of plain logic.

mod compiled;
mod dust;
mod gates;
mod links;
mod observers;
mod phases;
mod pistons;
mod power;
mod records;
mod schedule;
mod shapes;
mod start;
mod state;
mod updates;
mod writes;

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use self::{
    compiled::{Compiled, Wiring},
    gates::{Darkenings, Gate},
    records::Records,
    schedule::Schedule,
    updates::Updates,
};
pub(super) use self::{pistons::facing_of, shapes::Shaping, writes::Noise};
use super::{Blocks, Circuit, Kind, Slot, containers::Stock};
use crate::{
    redstone::CircuitGraph,
    world::{
        BlockEvent, NodeId, Pos, Region,
        minecraft::{Block, Part, Strength},
    },
};

/// All that only Java's rules need.
#[derive(Clone, Debug, Default)]
pub(in crate::redstone) struct Java {
    /// What each source gives and each dust carries, unless [`Gate::is_derived`].
    levels: Vec<Strength>,
    gates: Vec<Gate>,
    darkenings: Vec<Darkenings>,
    wirings: Vec<Wiring>,
    extras: Vec<Extra>,
    schedule: Schedule,
    updates: Updates,
    events: VecDeque<BlockEvent>,
    /// The same, to refuse duplicates.
    queued: FxHashSet<BlockEvent>,
    /// Whether entities and block entities are having their turns.
    is_late_in_tick: bool,
    /// The hoppers that have been made so far.
    hoppers: u64,
    /// What the cells of broken torches remember.
    cooling: FxHashMap<Pos, Darkenings>,
    /// The observers that miss what is being placed along with them.
    blind: FxHashSet<NodeId>,
    origin: Pos,
    bounds: Option<Region>,
    bare: Vec<Pos>,
    /// Whether the build has ever had a wire sender, which any tick may switch.
    pub has_senders: bool,
    records: Option<Records>,
    compiled: Compiled,
}

/// What is seldom asked about a node.
#[derive(Clone, Copy, Debug, Default)]
struct Extra {
    stock: Stock,
    /// A hopper's place in the order of turns.
    serial: u64,
    /// Whether a piston has taken it, although its old cell may still show it.
    is_lifted: bool,
}

impl Java {
    /// Whether time passes in a cell.
    #[inline]
    pub(super) fn ticks_at(&self, pos: Pos) -> bool {
        self.bounds.is_none_or(|bounds| bounds.contains(pos))
    }

    pub(super) fn turn_of(&self, hopper: NodeId) -> u64 {
        self.extras[hopper.index()].serial
    }

    pub(super) fn stock(&self, id: NodeId) -> Stock {
        self.extras[id.index()].stock
    }

    pub(super) fn set_stock(&mut self, id: NodeId, stock: Stock) {
        self.extras[id.index()].stock = stock;
    }
}

/// A circuit, for reading.
#[derive(Clone, Copy)]
pub(in crate::redstone) struct View<'a> {
    pub graph: &'a CircuitGraph,
    pub blocks: &'a Blocks,
}

impl View<'_> {
    #[inline]
    fn java(&self) -> &Java {
        &self.blocks.java
    }

    /// A node's block in its true state. Its level and its lock change too often to be kept in it.
    pub fn java_block(self, id: NodeId) -> Block {
        let (mut block, gate) = (self.graph[id].block, self.java().gates[id.index()]);
        match &mut block.part {
            Part::Comparator(comparator) if comparator.blank => {}
            Part::Repeater(repeater) => {
                (repeater.lit, repeater.locked) = (self.level(id).is_on(), gate.is_locked)
            }
            part => part.show_strength(self.level(id)),
        }
        block
    }
}

impl Circuit<'_> {
    /// Sets up a node that has come into a cell.
    pub(super) fn enter_java(&mut self, pos: Pos, slot: Slot) {
        let (id, part) = (slot.id(), self.part(slot.id()));
        let java = &mut self.blocks.java;
        if java.gates.len() <= id.index() {
            java.levels.resize(id.index() + 1, Strength::MIN);
            java.gates.resize(id.index() + 1, Gate::default());
            java.darkenings
                .resize(id.index() + 1, Darkenings::default());
            java.wirings.resize(id.index() + 1, Wiring::default());
            java.extras.resize(id.index() + 1, Extra::default());
        }
        java.levels[id.index()] = level_of(part);
        java.gates[id.index()] = Gate::of(part);
        java.extras[id.index()] = Extra::default();

        match slot.kind {
            Kind::Hopper => {
                java.hoppers += 1;
                java.extras[id.index()].serial = java.hoppers;
            }
            Kind::Torch | Kind::Repeater | Kind::Comparator => self.adopt_cell(pos, id),
            _ => java.has_senders |= matches!(part, Part::WireSender(_)),
        }
        self.wake_collector(slot);
    }
}

/// What a part that has just been placed gives, or carries.
fn level_of(part: Part) -> Strength {
    match part {
        Part::Comparator(comparator) if comparator.blank => Strength::MIN,
        _ if (Kind::Dust..=Kind::Observer).contains(&part.kind()) => part.java_output(),
        _ => Strength::MIN,
    }
}
