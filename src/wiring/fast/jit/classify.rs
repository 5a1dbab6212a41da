//! Tells data gates from control gates.
//!
//! A *data* gate has one lamp and causes at most a few more checks, so it is cheaper to compute it and
//! all that follows it every time than to branch on it. Every other gate is a *control* gate.

use smallvec::SmallVec;

use crate::{
    wiring::fast::{
        extract::Extractor,
        netlist::{GateId, NetId, Netlist},
    },
    world::terraria::GateState,
};

/// The most gates that a data gate may stand for, itself included.
const CONE: u8 = 4;

/// Whether a one-lamp gate fires when checked: the parity of some nets and a constant.
#[derive(Clone, Debug)]
pub struct Parity {
    pub nets: SmallVec<NetId, 5>,
    pub invert: bool,
}

impl Netlist {
    /// Whether a net can change: a wire that no gate drives keeps its state until a player comes.
    pub(super) fn is_live(&self, net: NetId) -> bool {
        self[net].drivers > 0 || self[net].tripped_from_outside
    }

    /// The rule of a gate with one lamp, with dead nets folded in.
    pub(super) fn parity(&self, id: GateId) -> Option<Parity> {
        let (gate, [input]) = (&self[id], self.inputs(id)) else {
            return None;
        };
        let mut parity = Parity {
            nets: SmallVec::new(),
            invert: input.lit,
        };
        for (_, net) in input.nets.by_colour() {
            if self.is_live(net) {
                parity.nets.push(net);
            } else {
                parity.invert ^= self.is_odd(net);
            }
        }
        if !gate.faulty {
            // An ordinary gate fires when its value differs from its state.
            parity.invert ^= gate.base.kind.value(0, 1) ^ (gate.base.state == GateState::On);
            parity.nets.push(gate.changed);
        }
        Some(parity)
    }

    /// Whether a gate shows as faulty exactly if it has a faulty lamp. If not, a check may change that.
    pub(super) fn is_consistent(&self, id: GateId) -> bool {
        self[id].faulty == (self[id].base.state == GateState::Faulty)
    }

    /// Whether a gate could be the first in a cascade to fire twice. It cannot while its only
    /// trigger is one wire with one gate on it, since that gate has fired once at most.
    pub(super) fn may_repeat(&self, id: GateId, trigger: NetId) -> bool {
        let net = &self[trigger];
        self[id].triggers > 1 || u32::from(net.drivers) + u32::from(net.tripped_from_outside) > 1
    }
}

/// The size of each gate's cone, once known.
#[derive(Debug, Default)]
pub struct Classifier(Vec<u8>);

impl Classifier {
    const UNKNOWN: u8 = 0;
    const CONTROL: u8 = CONE + 1;

    pub fn carries_data(
        &mut self,
        gate: GateId,
        netlist: &mut Netlist,
        extractor: &mut Extractor,
    ) -> bool {
        self.cone(gate, CONE, netlist, extractor).is_some()
    }

    /// How many checks a gate can cause, its own included, if that is within a limit.
    fn cone(
        &mut self,
        gate: GateId,
        limit: u8,
        netlist: &mut Netlist,
        extractor: &mut Extractor,
    ) -> Option<u8> {
        self.0.resize(netlist.gates.len(), Self::UNKNOWN);
        if self.0[gate.index()] == Self::UNKNOWN {
            match self.measure(gate, limit, netlist, extractor) {
                Some(size) => self.0[gate.index()] = size,
                None if limit == CONE => self.0[gate.index()] = Self::CONTROL,
                None => return None,
            }
        }
        Some(self.0[gate.index()]).filter(|&size| size <= limit)
    }

    fn measure(
        &mut self,
        gate: GateId,
        limit: u8,
        netlist: &mut Netlist,
        extractor: &mut Extractor,
    ) -> Option<u8> {
        let outputs = netlist[gate].outputs.by_colour().map(|(_, net)| net);
        let sinks: u32 = outputs
            .clone()
            .map(|net| u32::from(netlist[net].sinks))
            .sum();
        if sinks >= limit.into()
            || !netlist.is_consistent(gate)
            || netlist.parity(gate)?.nets.len() > 3
        {
            return None;
        }
        let mut size = 1;
        for net in outputs {
            netlist.resolve(net, extractor);
            if netlist[net].devices.is_some() {
                return None;
            }
            for index in 0..netlist.checks(net).len() {
                size += self.cone(
                    netlist.checks(net)[index].gate,
                    limit - size,
                    netlist,
                    extractor,
                )?;
            }
        }
        Some(size)
    }
}
