//! The compiler's questions about the netlist: which gates a round checks, and what each reads and flips.

use itertools::Itertools;
use smallvec::SmallVec;

use super::{
    classify::Classifier,
    key::Key,
    layout::{Bit, Layout},
    program::Pulse,
};
use crate::wiring::fast::{
    extract::Extractor,
    netlist::{GateId, NetId, Netlist},
};

/// The cascade does something that a block cannot.
#[derive(Clone, Copy, Debug)]
pub struct Bailout;

/// A gate that is checked in the round being compiled.
#[derive(Clone, Copy, Debug)]
pub struct Checked {
    pub gate: GateId,
    /// The bit that says whether it is, unless it surely is.
    pub only_if: Option<Bit>,
    pub may_repeat: bool,
}

/// A round's gates, by class.
#[derive(Debug, Default)]
pub struct Round {
    pub control: Vec<Checked>,
    pub data: Vec<Checked>,
}

/// What a firing does.
#[derive(Debug, Default)]
pub struct Outputs {
    /// The nets whose bits it toggles.
    pub toggled: SmallVec<NetId, 5>,
    /// The nets that have gates to check.
    pub checking: SmallVec<NetId, 4>,
}

/// What the compiler reads and extends while it compiles a block.
pub struct CompileContext<'a, 'w> {
    pub netlist: &'a mut Netlist,
    pub extractor: &'a mut Extractor<'w>,
    pub layout: &'a mut Layout,
    pub classifier: &'a mut Classifier,
}

impl CompileContext<'_, '_> {
    /// The gates that some pulses check, in order of their ids.
    pub fn round(&mut self, pulses: &[Pulse]) -> Result<Round, Bailout> {
        let counts = pulses
            .iter()
            .map(|pulse| self.netlist.checks(pulse.net).len());
        let mut checked = Vec::with_capacity(counts.sum());
        for &Pulse { net, only_if } in pulses {
            for check in self.netlist.checks(net) {
                if !self.netlist.is_consistent(check.gate) {
                    return Err(Bailout);
                } else if check.faulty == self.netlist[check.gate].faulty {
                    let may_repeat = self.netlist.may_repeat(check.gate, net);
                    checked.push(Checked {
                        gate: check.gate,
                        only_if: only_if.map(Bit::Fired),
                        may_repeat,
                    });
                }
            }
        }
        // A sure check sorts first, and makes any other of the same gate redundant.
        checked.sort_unstable_by_key(|check| (check.gate, check.only_if));
        checked.dedup_by(|later, first| {
            later.gate == first.gate && (first.only_if.is_none() || first.only_if == later.only_if)
        });
        let is_control = |check: &mut Checked| {
            !self
                .classifier
                .carries_data(check.gate, self.netlist, self.extractor)
        };
        Ok(Round {
            control: checked.extract_if(.., is_control).collect(),
            data: checked,
        })
    }

    /// The live nets that decide some gates.
    pub fn inputs(&self, gates: &[Checked]) -> Vec<NetId> {
        let nets = gates.iter().flat_map(|check| {
            let lamps = self
                .netlist
                .inputs(check.gate)
                .iter()
                .flat_map(|input| input.nets.0);
            lamps.chain([self.netlist[check.gate].changed])
        });
        nets.filter(|&net| self.netlist.is_live(net)).collect()
    }

    pub fn outputs(&mut self, gate: GateId) -> Outputs {
        let netlist = &mut *self.netlist;
        let mut outputs = Outputs::default();
        for (_, net) in netlist[gate].outputs.by_colour() {
            netlist.resolve(net, self.extractor);
            outputs.toggled.extend(netlist[net].shows.then_some(net));
            outputs
                .checking
                .extend((!netlist.checks(net).is_empty()).then_some(net));
        }
        outputs
            .toggled
            .extend((!netlist[gate].faulty).then_some(netlist[gate].changed));
        outputs
    }

    /// The least key that decides the round after some pulses.
    pub fn key_for(&mut self, pulses: &[Pulse]) -> Result<Key, Bailout> {
        let round = self.round(pulses)?;
        let slots = self
            .inputs(&round.control)
            .into_iter()
            .map(|net| self.layout.pin(net, self.netlist));
        Key::of(&slots.collect_vec()).ok_or(Bailout)
    }
}
