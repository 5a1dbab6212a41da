//! Which gates carry data and which steer the cascade.
//!
//! A *data* gate has one lamp and sets off next to nothing, so it is cheaper to run it and all that
//! hangs off it every time than to ask which way it goes. Every other gate *steers*.

use smallvec::SmallVec;

use crate::{
    wiring::fast::{
        discover::Site,
        netlist::{GateId, NetId, Netlist},
    },
    world::terraria::GateState,
};

/// The most gates that a data gate may stand for, itself included.
const CONE: u8 = 4;

/// Whether a one-lamp gate fires when checked: the parity of some nets and a constant.
#[derive(Clone, Debug)]
pub struct Parity {
    pub nets: SmallVec<[NetId; 5]>,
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

    /// Whether a gate's look matches its stack, so that no check changes what kind it is.
    pub(super) fn is_settled(&self, id: GateId) -> bool {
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
pub struct Roles(Vec<u8>);

impl Roles {
    const UNKNOWN: u8 = 0;
    const STEERS: u8 = CONE + 1;

    pub fn carries_data(&mut self, gate: GateId, netlist: &mut Netlist, site: &mut Site) -> bool {
        self.cone(gate, CONE, netlist, site).is_some()
    }

    /// How many checks a gate can cause, its own included, if that is within a limit.
    fn cone(
        &mut self,
        gate: GateId,
        limit: u8,
        netlist: &mut Netlist,
        site: &mut Site,
    ) -> Option<u8> {
        self.0.resize(netlist.gates.len(), Self::UNKNOWN);
        if self.0[gate.index()] == Self::UNKNOWN {
            match self.measure(gate, limit, netlist, site) {
                Some(size) => self.0[gate.index()] = size,
                None if limit == CONE => self.0[gate.index()] = Self::STEERS,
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
        site: &mut Site,
    ) -> Option<u8> {
        let outputs = netlist[gate].outputs.by_colour().map(|(_, net)| net);
        let sinks: u32 = outputs
            .clone()
            .map(|net| u32::from(netlist[net].sinks))
            .sum();
        if sinks >= limit.into()
            || !netlist.is_settled(gate)
            || netlist.parity(gate)?.nets.len() > 3
        {
            return None;
        }
        let mut size = 1;
        for net in outputs {
            netlist.resolve(net, site);
            if netlist[net].devices.is_some() {
                return None;
            }
            for index in 0..netlist.checks(net).len() {
                size += self.cone(netlist.checks(net)[index].gate, limit - size, netlist, site)?;
            }
        }
        Some(size)
    }
}
