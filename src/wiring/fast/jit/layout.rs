//! Chooses where each bit of state is kept, so that the gates of a bus become one word operation.
//!
//! A *lane* is a bit's position in its word. Each bit of a bus gets a lane, and every net that a gate
//! joins to it takes the same lane in another word. The widest buses choose first.

use std::{cmp::Reverse, ops::Range};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{classify::Classifier, tuned};
use crate::wiring::fast::{
    extract::Extractor,
    netlist::{GateId, NetId, Netlist, Slot},
};

/// The fewest gates, checked together, that count as a bus.
pub const BUS: usize = tuned(8, 3) as usize;
/// How many buses are laid out before any block is compiled.
const FIRST_BUSES: usize = 128;
/// The words set aside for fired marks.
const MARK_WORDS: usize = tuned(256, 2) as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Place {
    #[default]
    Loose,
    /// A block refers to it where it is.
    Pinned,
    /// It is in a bus's lane.
    Aligned,
}

/// A bit that a block reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bit {
    Net(NetId),
    /// Whether a data gate was checked in the latest round that might have checked it.
    Checked(GateId),
    /// Whether it fired then.
    Fired(GateId),
    /// Whether a gate has fired in this cascade.
    Mark(GateId),
}

/// Hands out slots from some words, and remembers the lanes taken in each.
#[derive(Debug, Default)]
struct SlotAllocator(Vec<(usize, u64)>);

impl SlotAllocator {
    fn take(
        &mut self,
        lane: Option<u32>,
        new_word: impl FnOnce() -> Option<usize>,
    ) -> Option<Slot> {
        let wanted = lane.map_or(u64::MAX, |lane| 1 << lane);
        let index = self
            .0
            .iter()
            .position(|(_, taken)| wanted & !taken != 0)
            .or_else(|| {
                self.0.push((new_word()?, 0));
                Some(self.0.len() - 1)
            })?;
        let (word, taken) = &mut self.0[index];
        let lane = (wanted & !*taken).trailing_zeros();
        *taken |= 1 << lane;
        Some(Slot(*word as u32 * 64 + lane))
    }
}

#[derive(Debug)]
pub struct Layout {
    /// Two words that nothing reads.
    pub sinks: [u32; 2],
    places: Vec<Place>,
    /// For the longest net of a gate, for its next longest, and so on.
    nets: [SlotAllocator; 4],
    results: SlotAllocator,
    marks: SlotAllocator,
    slot_of: FxHashMap<Bit, Slot>,
    first_mark_word: usize,
}

impl Layout {
    pub fn new(netlist: &mut Netlist) -> Self {
        let sinks = [(); 2].map(|()| netlist.add_word() as u32);
        let first_mark_word = netlist.words.len();
        netlist.words.resize(first_mark_word + MARK_WORDS, 0);
        Self {
            sinks,
            places: Vec::new(),
            nets: Default::default(),
            results: SlotAllocator::default(),
            marks: SlotAllocator::default(),
            slot_of: FxHashMap::default(),
            first_mark_word,
        }
    }

    /// Lays out the buses among the gates seen so far, those most joined to earlier ones first.
    pub fn align_known_buses(
        &mut self,
        classifier: &mut Classifier,
        netlist: &mut Netlist,
        extractor: &mut Extractor,
    ) {
        let mut buses = Vec::new();
        for driver in (0..netlist.gates.len() as u32)
            .map(GateId)
            .filter(|&gate| netlist[gate].fired_in > 0)
            .collect_vec()
        {
            let nets = netlist[driver].outputs.by_colour().map(|(_, net)| net);
            let checked = nets
                .filter_map(|net| netlist.known_checks(net))
                .flatten()
                .map(|check| check.gate)
                .collect_vec();
            let bus = checked
                .into_iter()
                .filter(|&gate| classifier.carries_data(gate, netlist, extractor))
                .collect_vec();
            buses.extend((bus.len() >= BUS).then_some(bus));
        }
        // Gates that share their longest net will share a lane.
        let width = |bus: &[GateId]| {
            bus.iter()
                .filter_map(|&gate| nets_of(gate, netlist).first().copied())
                .unique()
                .count()
        };
        let mut buses = buses
            .into_iter()
            .map(|bus| (width(&bus), bus))
            .collect_vec();
        buses.sort_by_key(|&(width, _)| Reverse(width));
        buses.truncate(FIRST_BUSES);
        while let Some(&(widest, _)) = buses.first() {
            let lanes = |bus: &[GateId]| {
                bus.iter()
                    .filter_map(|&gate| self.lane(gate, netlist))
                    .fold(0u64, |lanes, lane| lanes | 1 << lane)
            };
            let equals = buses.iter().take_while(|&&(width, _)| width == widest);
            let next = equals
                .map(|(_, bus)| lanes(bus))
                .position(|lanes| lanes.count_ones() as usize == widest);
            self.begin_block();
            self.align(&buses.remove(next.unwrap_or(0)).1, netlist);
        }
    }

    /// Starts fresh words, so that nets met together lie together.
    pub fn begin_block(&mut self) {
        self.nets
            .iter_mut()
            .for_each(|allocator| allocator.0.clear());
        self.results.0.clear();
    }

    /// Moves the loose nets of gates that are checked together into their lanes, and says whether
    /// any of the gates is on a bus.
    pub fn align(&mut self, gates: &[GateId], netlist: &mut Netlist) -> bool {
        self.places.resize(netlist.nets.len(), Place::Loose);
        let mut taken = 0;
        let mut strays = SmallVec::<_, 32>::new();
        for &gate in gates {
            let nets = nets_of(gate, netlist);
            match self.lane_of(&nets, netlist) {
                Some(lane) => {
                    taken |= 1u64 << lane;
                    self.move_nets(&nets, lane, netlist);
                }
                None => strays.push(gate),
            }
        }
        let on_bus = strays.len() >= BUS || strays.len() < gates.len();
        if strays.len() >= BUS {
            strays.sort_unstable_by_key(|&gate| netlist[gate].pos);
            // The strays of a bus that is partly laid out fill its gaps.
            let mut lanes = (0..64)
                .filter(|lane| taken >> lane & 1 == 0)
                .chain((0..64).cycle());
            for gate in strays {
                let lane = self
                    .lane(gate, netlist)
                    .or_else(|| lanes.next())
                    .unwrap_or_default();
                self.move_nets(&nets_of(gate, netlist), lane, netlist);
            }
        }
        on_bus
    }

    fn move_nets(&mut self, nets: &[NetId], lane: u32, netlist: &mut Netlist) {
        for (rank, &net) in nets.iter().enumerate() {
            if self.places[net.index()] == Place::Loose
                && let Some(slot) =
                    self.nets[rank.min(3)].take(Some(lane), || Some(netlist.add_word()))
            {
                netlist.move_net(net, slot);
                self.places[net.index()] = Place::Aligned;
            }
        }
    }

    fn lane(&self, gate: GateId, netlist: &Netlist) -> Option<u32> {
        self.lane_of(&nets_of(gate, netlist), netlist)
    }

    fn lane_of(&self, nets: &[NetId], netlist: &Netlist) -> Option<u32> {
        let is_aligned = |net: &&NetId| self.places.get(net.index()) == Some(&Place::Aligned);
        nets.iter()
            .find(is_aligned)
            .map(|&net| netlist.slot(net).lane())
    }

    /// A net's slot, which it keeps from now on.
    pub fn pin(&mut self, net: NetId, netlist: &Netlist) -> Slot {
        self.places.resize(netlist.nets.len(), Place::Loose);
        if self.places[net.index()] == Place::Loose {
            self.places[net.index()] = Place::Pinned;
        }
        netlist.slot(net)
    }

    /// A bit's slot, which it keeps from now on. Only the room for marks can run out.
    pub fn place(&mut self, bit: Bit, netlist: &mut Netlist) -> Option<Slot> {
        let gate = match bit {
            Bit::Net(net) => return Some(self.pin(net, netlist)),
            Bit::Checked(gate) | Bit::Fired(gate) | Bit::Mark(gate) => gate,
        };
        if let Some(&slot) = self.slot_of.get(&bit) {
            return Some(slot);
        }
        let slot = if bit == Bit::Mark(gate) {
            let lane = self.slot_of.get(&Bit::Fired(gate)).map(|slot| slot.lane());
            let next = (self.marks.0.len() < MARK_WORDS).then(|| self.mark_words().end);
            self.marks.take(lane, || next)
        } else {
            self.results
                .take(self.lane(gate, netlist), || Some(netlist.add_word()))
        }?;
        self.slot_of.insert(bit, slot);
        Some(slot)
    }

    /// The words to clear after each cascade.
    pub fn mark_words(&self) -> Range<usize> {
        self.first_mark_word..self.first_mark_word + self.marks.0.len()
    }
}

/// The nets whose bits a data gate reads or toggles, longest first.
fn nets_of(gate: GateId, netlist: &Netlist) -> SmallVec<NetId, 9> {
    let mut nets = SmallVec::new();
    let mut add = |net: NetId| {
        if netlist[net].shows && netlist.is_live(net) && !nets.contains(&net) {
            nets.push(net);
        }
    };
    netlist
        .inputs(gate)
        .iter()
        .for_each(|input| input.nets.0.into_iter().for_each(&mut add));
    netlist[gate].outputs.0.into_iter().for_each(&mut add);
    add(netlist[gate].changed);
    nets.sort_unstable_by_key(|&net| (Reverse(netlist[net].cells), net));
    nets
}
