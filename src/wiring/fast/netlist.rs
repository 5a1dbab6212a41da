//! The groups and gates that have been pulsed since the last edit, packed for running.
//!
//! Entries are made on first use, so the millions of gates that a program never reaches cost nothing.

use std::ops::{Index, Range};

use rustc_hash::FxHashMap;

use crate::{
    wiring::{
        cache::{Group, GroupId, Groups},
        flood::Hit,
        rules::{
            Board, Response,
            gates::{Stack, counted_lamps, gate_under},
            response,
        },
    },
    world::{
        Cell, Colour, Grid, PixelRule, Pos,
        terraria::{self, Behaviour, GateState, Lamp, Tile, TileId},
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
    pub slot: Slot,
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
    checks: Option<Range<u32>>,
    pub devices: Option<Box<DeviceHits>>,
}

/// The cells on a net that must be hit at once.
#[derive(Debug, Default)]
pub struct DeviceHits {
    pub hits: Vec<Hit>,
    /// How many of them depend on the order of hits.
    pub ordered: usize,
    /// Whether they do nothing while there is no creature to move.
    pub only_teleporters: bool,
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
pub struct Input {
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
    /// Whether it was already shown as faulty, and so never changes.
    pub settled_faulty: bool,
    /// Odd while an ordinary gate is in its other state. A faulty gate has none.
    pub changed: NetId,
    inputs: Range<u32>,
    /// The wires on all the lamps that can fire it, up to 255.
    pub triggers: u8,
    pub outputs: Nets,
    /// The last round in which it fired, counted over all cascades from 1.
    pub fired_in: u64,
}

#[derive(Debug)]
pub struct Netlist {
    pub words: Vec<u64>,
    pub nets: Vec<Net>,
    pub gates: Vec<Gate>,
    checks: Vec<Check>,
    inputs: Vec<Input>,
    net_of: Vec<NetId>,
    gate_at: FxHashMap<Pos, GateId>,
    next_slot: Slot,
    /// Whether a check has made a gate faulty, or ordinary again, since this was last cleared.
    pub gate_changed_kind: bool,
}

impl Default for Netlist {
    fn default() -> Self {
        Self {
            words: vec![0],
            nets: vec![Net::default()],
            gates: Vec::new(),
            checks: Vec::new(),
            inputs: Vec::new(),
            net_of: Vec::new(),
            gate_at: FxHashMap::default(),
            next_slot: Slot(64),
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

/// A stretch of an arena, as indices.
pub fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

/// What the netlist is made from.
pub struct Wires<'a> {
    pub groups: &'a mut Groups,
    pub grid: &'a Grid,
    pub monitored: Option<(Pos, Colour)>,
    pub pixel_rule: PixelRule,
}

impl<'a> Wires<'a> {
    pub fn new(groups: &'a mut Groups, board: &'a Board) -> Self {
        Self {
            groups,
            grid: board.grid,
            monitored: board.devices.monitored,
            pixel_rule: board.devices.state.pixel_rule,
        }
    }
}

/// Running state.
impl Netlist {
    pub fn is_empty(&self) -> bool {
        self.nets.len() == 1 && self.gates.is_empty()
    }

    pub fn is_odd(&self, net: NetId) -> bool {
        let slot = self[net].slot;
        self.words[slot.word()] & slot.mask() != 0
    }

    pub fn flip(&mut self, net: NetId) {
        let slot = self[net].slot;
        self.words[slot.word()] ^= slot.mask();
    }

    /// Whether a group has pulsed an odd number of times since its net was made.
    pub fn group_is_odd(&self, group: GroupId) -> bool {
        self.net_of
            .get(group.index())
            .is_some_and(|&net| self.is_odd(net))
    }

    pub fn inputs(&self, gate: GateId) -> &[Input] {
        &self.inputs[span(&self[gate].inputs)]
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
        let is_lit = |input: &&Input| {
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
        for (index, gate) in self
            .gates
            .iter()
            .enumerate()
            .filter(|(_, gate)| !gate.settled_faulty)
        {
            grid.set_block(gate.pos, Tile::from(self.gate_now(GateId(index as u32)).0));
        }
    }

    /// Hands all running state back to the groups and the grid.
    pub fn retire(self, groups: &mut Groups, grid: &mut Grid) {
        self.store_gates(grid);
        for (index, net) in self.nets.iter().enumerate() {
            if let Some(group) = net.group.filter(|_| self.is_odd(NetId(index as u32))) {
                groups.flip(group);
            }
        }
    }
}

/// Growing.
impl Netlist {
    /// The lamps that a resolved net has checked.
    pub fn checks(&self, net: NetId) -> &[Check] {
        self.known_checks(net).expect("the net was resolved")
    }

    pub fn known_checks(&self, net: NetId) -> Option<&[Check]> {
        self[net]
            .checks
            .as_ref()
            .map(|range| &self.checks[span(range)])
    }

    /// Finds what a pulse on a net must do, unless that is known.
    #[inline]
    pub fn resolve(&mut self, net: NetId, wires: &mut Wires) {
        if self[net].checks.is_none() {
            self.find_sinks(net, wires);
        }
    }

    fn find_sinks(&mut self, net: NetId, wires: &mut Wires) {
        let group = self[net].group.expect("only wires are pulsed");
        let first = self.checks.len() as u32;
        let monitored = wires
            .monitored
            .is_some_and(|(pos, colour)| wires.groups.through(pos, colour).any(|it| it == group));
        let mut devices = DeviceHits {
            monitored,
            only_teleporters: true,
            ..DeviceHits::default()
        };
        for hit in wires.groups.sinks(group) {
            let cell = wires.grid.get(hit.at);
            if let Some(lamp) = cell.block.tile().and_then(Tile::lamp) {
                if let Some(gate) = self.gate_under(hit.at, wires) {
                    let height = (self[gate].pos.z - hit.at.z) as u32;
                    self.checks.push(Check {
                        gate,
                        height,
                        faulty: lamp == Lamp::Faulty,
                    });
                }
            } else if response(cell) != Response::Lazy {
                devices.hits.push(hit);
                devices.only_teleporters &= !cell.actuator
                    && cell
                        .block
                        .tile()
                        .is_some_and(|tile| tile.behaviour() == Behaviour::Teleporter);
                devices.ordered += usize::from(needs_order(cell, wires.pixel_rule));
            }
        }
        let net = &mut self.nets[net.index()];
        net.checks = Some(first..self.checks.len() as u32);
        net.devices = (monitored || !devices.hits.is_empty()).then(|| Box::new(devices));
    }

    /// The gate at a position, or beneath the lamps there.
    pub fn gate_under(&mut self, pos: Pos, wires: &mut Wires) -> Option<GateId> {
        let (pos, base) = gate_under(wires.grid, pos)?;
        let id = GateId(self.gates.len() as u32);
        let known = *self.gate_at.entry(pos).or_insert(id);
        if known != id {
            return Some(known);
        }
        let first = self.inputs.len() as u32;
        let faulty = counted_lamps(wires.grid, pos, |lamp, stored| {
            let (nets, lagging) = self.nets_at(lamp, wires.groups);
            self.inputs.push(Input {
                lit: stored ^ lagging,
                nets,
            });
        });
        let gate = Gate {
            pos,
            base,
            faulty,
            settled_faulty: faulty && base.state == GateState::Faulty,
            changed: if faulty {
                NetId::NONE
            } else {
                self.add_net(Net {
                    drivers: 1,
                    shows: true,
                    ..Net::default()
                })
            },
            inputs: first..self.inputs.len() as u32,
            outputs: self.nets_at(pos, wires.groups).0,
            triggers: trigger_wires(wires.grid, pos, faulty),
            fired_in: 0,
        };
        self.gates.push(gate);
        Some(id)
    }

    /// The nets of a cell, and whether its stored state is one toggle behind while they are even.
    pub fn nets_at(&mut self, pos: Pos, groups: &mut Groups) -> (Nets, bool) {
        let mut lagging = false;
        let nets = groups.at(pos).map(|found| {
            let Some((group, offset)) = found else {
                return NetId::NONE;
            };
            lagging ^= offset ^ groups.get(group).odd;
            if self.net_of.len() <= group.index() {
                self.net_of.resize(group.index() + 1, NetId::NONE);
            }
            if self.net_of[group.index()] == NetId::NONE {
                let &Group {
                    gates: drivers,
                    cells,
                    sinks,
                    shows,
                    ..
                } = groups.get(group);
                self.net_of[group.index()] = self.add_net(Net {
                    group: Some(group),
                    cells,
                    drivers,
                    sinks,
                    shows,
                    ..Net::default()
                });
            }
            self.net_of[group.index()]
        });
        (Nets(nets), lagging)
    }

    fn add_net(&mut self, net: Net) -> NetId {
        if self.next_slot.lane() == 0 {
            self.next_slot = Slot(self.add_word() as u32 * 64);
        }
        self.nets.push(Net {
            slot: self.next_slot,
            ..net
        });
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
        self.nets[net.index()].slot = slot;
        if odd {
            self.flip(net);
        }
    }
}

fn trigger_wires(grid: &Grid, gate: Pos, faulty: bool) -> u8 {
    let above = (1..).map(|height| grid.get(gate - Pos::flat(0, height)));
    let lamps = above.map_while(|cell| Some((cell.block.tile()?.lamp()?, cell.wires)));
    let triggers = lamps.filter(|&(lamp, _)| faulty == (lamp == Lamp::Faulty));
    triggers.fold(0, |count, (_, wires)| {
        count.saturating_add(wires.bits().count_ones() as u8)
    })
}

fn needs_order(sink: &Cell, rule: PixelRule) -> bool {
    // Under the old rule one trip may turn a pixel on and another turn it off.
    let is_set_by_trips = rule == PixelRule::Classic
        && sink
            .block
            .tile()
            .is_some_and(|tile| tile.id == TileId::PIXEL_BOX);
    // A cell with no response, or with only an actuator, may be one that a door swings into.
    response(sink) != Response::Eager || is_set_by_trips || sink.block.tile().is_none()
}
