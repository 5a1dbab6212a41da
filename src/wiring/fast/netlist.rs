//! The groups and gates that have been pulsed since the last edit, packed for running.

use std::ops::{Index, Range};

use rustc_hash::FxHashMap;

use super::span::Span;
use crate::{
    wiring::{
        cache::{GroupId, Groups},
        gates::{GateFinder, Stack},
    },
    world::{
        Colour, Grid, Pos,
        terraria::{self, GateState, Hit, Tile},
    },
};

/// One bit of running state: a group's parity, or whether an ordinary gate has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NetId(pub u32);

impl NetId {
    /// Stands for a missing wire. It never pulses.
    pub const NONE: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A gate of the netlist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GateId(pub u32);

impl GateId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The nets of one cell, by colour.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nets(pub [NetId; 4]);

impl Nets {
    pub fn by_colour(self) -> impl Iterator<Item = (Colour, NetId)> + Clone {
        Colour::ALL
            .into_iter()
            .zip(self.0)
            .filter(|&(_, net)| net != NetId::NONE)
    }
}

/// Where a net's bit is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub u32);

impl Slot {
    pub fn word(self) -> usize {
        self.0 as usize / 64
    }

    pub fn lane(self) -> u32 {
        self.0 % 64
    }

    pub fn mask(self) -> u64 {
        1 << self.lane()
    }
}

#[derive(Debug, Default)]
pub struct Net {
    pub group: Option<GroupId>,
    /// How long its wire is.
    pub cells: u32,
    /// The gates that can flip it, up to 255.
    pub drivers: u8,
    /// Its lamps to check and its devices, up to 255.
    pub sinks: u8,
    /// Whether any tile shows its parity. If none does, the parity need not be kept.
    pub shows: bool,
    pub tripped_from_outside: bool,
    /// Known once the net has been resolved.
    pub checks: Option<Span>,
    pub devices: Option<Box<DeviceHits>>,
}

/// The cells on a net that must be hit at once.
#[derive(Debug, Default)]
pub struct DeviceHits {
    pub hits: Vec<Hit>,
    /// How many of them depend on the order of hits.
    pub ordered: usize,
    /// Whether they do nothing while there is no creature to move.
    pub only_move_markers: bool,
    /// Whether the net's pulses are being counted.
    pub monitored: bool,
}

/// A lamp whose gate a pulse checks.
#[derive(Clone, Copy, Debug)]
pub struct Check {
    pub gate: GateId,
    /// How far above the gate the lamp is.
    pub height: u32,
    pub faulty: bool,
}

/// A counted lamp: it is lit if `lit`, toggled by each of its nets that is odd.
#[derive(Clone, Copy, Debug)]
pub struct CountedLamp {
    pub lit: bool,
    pub nets: Nets,
}

#[derive(Debug)]
pub struct Gate {
    pub pos: Pos,
    /// Its state while `changed` is even.
    pub base: terraria::Gate,
    /// Whether it has a faulty lamp.
    pub faulty: bool,
    /// Odd while an ordinary gate is in its other state. A faulty gate has none.
    pub changed: NetId,
    pub inputs: Span,
    /// The wires on all the lamps that can fire it, up to 255.
    pub triggers: u8,
    pub outputs: Nets,
    /// The last round in which an ordinary lamp had it checked, counted over all cascades from 1.
    pub checked_in: u64,
    /// The last round in which it fired.
    pub fired_in: u64,
}

#[derive(Debug)]
pub struct Netlist {
    /// Every bit of running state. The first word is always clear, and the second always set.
    pub words: Vec<u64>,
    pub nets: Vec<Net>,
    /// By net, apart from the rest because every check reads them.
    slots: Vec<Slot>,
    pub gates: Vec<Gate>,
    pub checks: Vec<Check>,
    pub inputs: Vec<CountedLamp>,
    pub net_of: Vec<NetId>,
    /// The gates that can be reached in two ways, or whose state changes.
    pub gate_at: FxHashMap<Pos, GateId>,
    pub gate_finder: GateFinder,
    next_slot: Slot,
    /// Whether a check has made a gate faulty, or ordinary again, since this was last cleared.
    pub gate_changed_kind: bool,
}

impl Default for Netlist {
    fn default() -> Self {
        Self {
            words: vec![0, u64::MAX],
            nets: vec![Net::default()],
            slots: vec![Slot(0)],
            gates: Vec::new(),
            checks: Vec::new(),
            inputs: Vec::new(),
            net_of: Vec::new(),
            gate_at: FxHashMap::default(),
            gate_finder: GateFinder::default(),
            next_slot: Slot(128),
            gate_changed_kind: false,
        }
    }
}

impl Index<NetId> for Netlist {
    type Output = Net;

    fn index(&self, net: NetId) -> &Net {
        &self.nets[net.index()]
    }
}

impl Index<GateId> for Netlist {
    type Output = Gate;

    fn index(&self, gate: GateId) -> &Gate {
        &self.gates[gate.index()]
    }
}

/// Running state.
impl Netlist {
    pub fn is_empty(&self) -> bool {
        self.nets.len() == 1 && self.gates.is_empty()
    }

    pub fn slot(&self, net: NetId) -> Slot {
        self.slots[net.index()]
    }

    pub fn is_odd(&self, net: NetId) -> bool {
        let slot = self.slot(net);
        self.words[slot.word()] & slot.mask() != 0
    }

    pub fn flip(&mut self, net: NetId) {
        let slot = self.slot(net);
        self.words[slot.word()] ^= slot.mask();
    }

    /// Whether a group has pulsed an odd number of times since its net was made.
    pub fn group_is_odd(&self, group: GroupId) -> bool {
        self.net_of
            .get(group.index())
            .is_some_and(|&net| self.is_odd(net))
    }

    pub fn inputs(&self, gate: GateId) -> &[CountedLamp] {
        &self.inputs[self[gate].inputs.range()]
    }

    /// A gate as it is when the nets that `is_odd` picks are odd, and what it sees.
    pub fn gate_with(
        &self,
        gate: GateId,
        is_odd: impl Fn(NetId) -> bool,
    ) -> (terraria::Gate, Stack) {
        let Gate {
            base,
            changed,
            faulty,
            ..
        } = self[gate];
        let state = if is_odd(changed) {
            (base.state == GateState::Off).into()
        } else {
            base.state
        };
        let inputs = self.inputs(gate);
        let is_lit = |input: &&CountedLamp| {
            input
                .nets
                .0
                .iter()
                .fold(input.lit, |lit, &net| lit ^ is_odd(net))
        };
        let stack = Stack {
            lamps: inputs.len(),
            lit: inputs.iter().filter(is_lit).count(),
            faulty,
        };
        (terraria::Gate { state, ..base }, stack)
    }

    /// A gate as it is now, and what it sees.
    pub fn gate_now(&self, gate: GateId) -> (terraria::Gate, Stack) {
        self.gate_with(gate, |net| self.is_odd(net))
    }

    pub fn set_state(&mut self, gate: GateId, state: GateState) {
        let was = self.gate_now(gate).0.state;
        if was == GateState::Faulty || state == GateState::Faulty {
            self.gates[gate.index()].base.state = state;
            self.gate_changed_kind = true;
        } else if was != state {
            self.flip(self[gate].changed);
        }
    }

    pub fn gate_at(&self, pos: Pos) -> Option<GateId> {
        self.gate_at.get(&pos).copied()
    }

    /// Writes the gates' states into the grid.
    pub fn store_gates(&self, grid: &mut Grid) {
        for (&pos, &gate) in &self.gate_at {
            grid.set_block(pos, Tile::from(self.gate_now(gate).0));
        }
    }

    /// Hands all running state back to the groups and the grid.
    pub fn write_back(&self, groups: &mut Groups, grid: &mut Grid) {
        self.store_gates(grid);
        for (index, net) in self.nets.iter().enumerate() {
            if let Some(group) = net.group.filter(|_| self.is_odd(NetId(index as u32))) {
                groups.flip(group);
            }
        }
    }
}

/// Structure.
impl Netlist {
    /// The lamps that a resolved net has checked.
    pub fn checks(&self, net: NetId) -> &[Check] {
        &self.checks[self.check_indices(net)]
    }

    pub fn check_indices(&self, net: NetId) -> Range<usize> {
        self[net].checks.expect("the net was resolved").range()
    }

    pub fn known_checks(&self, net: NetId) -> Option<&[Check]> {
        self[net].checks.map(|span| &self.checks[span.range()])
    }

    pub fn add_net(&mut self, net: Net) -> NetId {
        if self.next_slot.lane() == 0 {
            self.next_slot = Slot(self.add_word() as u32 * 64);
        }
        self.nets.push(net);
        self.slots.push(self.next_slot);
        self.next_slot.0 += 1;
        NetId(self.nets.len() as u32 - 1)
    }

    /// Adds a word of clear bits, and returns its index.
    pub fn add_word(&mut self) -> usize {
        self.words.push(0);
        self.words.len() - 1
    }

    /// Keeps a net's bit in another slot, which is clear.
    pub fn move_net(&mut self, net: NetId, slot: Slot) {
        let odd = self.is_odd(net);
        self.slots[net.index()] = slot;
        if odd {
            self.flip(net);
        }
    }
}
