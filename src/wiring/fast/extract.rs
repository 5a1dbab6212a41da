//! Extracts the netlist from the world. A group or a gate is added when a pulse first reaches it, so the
//! millions that a program never uses cost nothing.

use smallvec::SmallVec;

use super::{
    netlist::{Check, CountedLamp, DeviceHits, Gate, GateId, Net, NetId, Netlist, Nets},
    span::Span,
};
use crate::{
    wiring::{
        cache::{Group, Groups},
        gates::{Column, counted_lamps},
    },
    world::{
        Cell, Colour, Grid, PixelRule, Pos,
        terraria::{Board, GateState, Lamp, Release, Response, Tile, is_lazy, response},
    },
};

/// The parts of the world from which the netlist is extracted.
pub struct Extractor<'a> {
    pub groups: &'a mut Groups,
    pub grid: &'a Grid,
    pub monitored: Option<(Pos, Colour)>,
    pub pixel_rule: PixelRule,
}

impl<'a> Extractor<'a> {
    pub fn new(groups: &'a mut Groups, board: &'a Board) -> Self {
        Self {
            groups,
            grid: board.grid,
            monitored: board.devices.monitored,
            pixel_rule: board.devices.state.pixel_rule,
        }
    }
}

impl Netlist {
    /// Finds what a pulse on a net must do, unless that is known.
    #[inline]
    pub fn resolve(&mut self, net: NetId, extractor: &mut Extractor) {
        if self[net].checks.is_none() {
            self.find_sinks(net, extractor);
        }
    }

    fn find_sinks(&mut self, net: NetId, extractor: &mut Extractor) {
        let group = self[net].group.expect("only wires are pulsed");
        let first = self.checks.len();
        let monitored = extractor.monitored.is_some_and(|(pos, colour)| {
            extractor.groups.through(pos, colour).any(|it| it == group)
        });
        let mut devices = DeviceHits {
            monitored,
            only_move_markers: true,
            ..DeviceHits::default()
        };
        for hit in extractor.groups.sinks(group) {
            let cell = extractor.grid.get(hit.at);
            if let Some(lamp) = cell.block.tile().and_then(Tile::lamp) {
                self.add_check(hit.at, lamp, extractor);
            } else if !is_lazy(cell) {
                devices.hits.push(hit);
                devices.only_move_markers &= !cell.actuator
                    && cell
                        .block
                        .tile()
                        .is_some_and(|tile| tile.behaviour().only_moves_markers());
                devices.ordered += usize::from(needs_order(cell, extractor.pixel_rule));
            }
        }
        let net = &mut self.nets[net.index()];
        net.checks = Some(Span::since(first, &self.checks));
        net.devices = (monitored || !devices.hits.is_empty()).then(|| Box::new(devices));
    }

    fn add_check(&mut self, lamp: Pos, kind: Lamp, extractor: &mut Extractor) {
        let Some(pos) = self.gate_finder.find(extractor.grid, lamp) else {
            return;
        };
        let faulty = kind == Lamp::Faulty;
        if let Some(gate) = self.gate(pos, faulty, extractor) {
            self.checks.push(Check {
                gate,
                height: (pos.z - lamp.z) as u32,
                faulty,
            });
        }
    }

    /// The gate at a position. Nothing is gained by checking a faulty gate for an ordinary lamp,
    /// so unless it is `needed` such a gate is left out.
    fn gate(&mut self, pos: Pos, needed: bool, extractor: &mut Extractor) -> Option<GateId> {
        if let Some(&known) = self.gate_at.get(&pos) {
            return Some(known);
        }
        let cell_at = extractor.grid.around(pos);
        let base = cell_at(pos).block.tile()?.gate()?;
        let mut lamps = SmallVec::<_, 4>::new();
        let faulty = counted_lamps(&cell_at, pos, |lamp, lit| lamps.push((lamp, lit)));
        let stays_faulty = faulty && base.state == GateState::Faulty;
        if stays_faulty && !needed {
            return None;
        }
        let first = self.inputs.len();
        for (lamp, stored) in lamps {
            let (nets, lagging) = self.nets_at(lamp, extractor.groups);
            self.inputs.push(CountedLamp {
                lit: stored ^ lagging,
                nets,
            });
        }
        let state_bit = Net {
            drivers: 1,
            shows: true,
            ..Net::default()
        };
        let gate = Gate {
            pos,
            base,
            faulty,
            changed: if faulty {
                NetId::NONE
            } else {
                self.add_net(state_bit)
            },
            inputs: Span::since(first, &self.inputs),
            outputs: self.nets_at(pos, extractor.groups).0,
            triggers: trigger_wires(&cell_at, pos, faulty),
            checked_in: 0,
            fired_in: 0,
        };
        let id = GateId(self.gates.len() as u32);
        if gate.triggers > 1 || !stays_faulty {
            self.gate_at.insert(pos, id);
        }
        self.gates.push(gate);
        Some(id)
    }

    /// The gate that an edit has fired. The netlist is empty after an edit, so it is new.
    pub fn source_gate(&mut self, pos: Pos, extractor: &mut Extractor) -> Option<GateId> {
        let gate = self.gate(pos, true, extractor)?;
        self.gate_at.insert(pos, gate);
        Some(gate)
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
}

fn trigger_wires<'a>(cell_at: &impl Column<'a>, gate: Pos, faulty: bool) -> u8 {
    let above = (1..).map(|height| cell_at(gate - Pos::flat(0, height)));
    let lamps = above.map_while(|cell| Some((cell.block.tile()?.lamp()?, cell.wires)));
    let triggers = lamps.filter(|&(lamp, _)| faulty == (lamp == Lamp::Faulty));
    triggers.fold(0, |count, (_, wires)| {
        count.saturating_add(wires.bits().count_ones() as u8)
    })
}

fn needs_order(sink: &Cell, rule: PixelRule) -> bool {
    // A cell with no response, or with only an actuator, may be one that a door swings into.
    // The cells that are eager are the same in every release.
    response(sink, Release::default()) != Response::Eager
        || (sink.block.tile()).is_none_or(|tile| tile.behaviour().needs_order(rule))
}
