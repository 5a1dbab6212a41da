//! Works out the order in which the game would send some trips or make some hits.
//!
//! Only a few devices and the random draws depend on that order, so it is found on demand. Gates fire in
//! the order in which their lamps were hit, which follows from the order of the trips before, and so on
//! back to the source. Only the ancestors of the gates in question are traced, and only as far back as
//! their common one.

use itertools::{Either, Itertools};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::netlist::{Check, GateId, NetId, Netlist};
use crate::{
    wiring::flood::Flood,
    world::{
        Colour, Pos, Region,
        terraria::{Board, Hit},
    },
};

/// One trip of a cascade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Firing {
    /// The gate that sent it, unless it is the cascade's source.
    pub gate: Option<GateId>,
    /// How many hits in its round failed their draw before the one that fired it.
    pub earlier_hits: u32,
}

impl Firing {
    pub fn new(gate: GateId) -> Self {
        Self {
            gate: Some(gate),
            earlier_hits: 0,
        }
    }
}

/// The cells that start a cascade, and their nets by colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceNets {
    pub area: Region,
    pub nets: SmallVec<(Colour, NetId), 4>,
}

/// The trips of the running cascade, round by round.
#[derive(Debug, Default)]
pub struct History {
    source: Option<SourceNets>,
    firings: Vec<Firing>,
    /// Where each round starts in `firings`.
    starts: Vec<usize>,
    /// For some rounds, some of their trips in the game's order.
    sorted: FxHashMap<usize, Vec<Firing>>,
}

impl History {
    pub fn restart(&mut self, source: SourceNets) {
        self.source = Some(source);
        self.firings.clear();
        self.starts.clear();
        if !self.sorted.is_empty() {
            self.sorted.clear();
        }
        self.begin_round();
        self.push(Firing {
            gate: None,
            earlier_hits: 0,
        });
    }

    pub fn begin_round(&mut self) {
        self.starts.push(self.firings.len());
    }

    pub fn push(&mut self, firing: Firing) {
        self.firings.push(firing);
    }

    pub fn latest(&self) -> &[Firing] {
        self.round(self.starts.len() - 1)
    }

    fn round(&self, round: usize) -> &[Firing] {
        &self.firings[self.starts[round]
            ..self
                .starts
                .get(round + 1)
                .copied()
                .unwrap_or(self.firings.len())]
    }

    fn source(&self) -> &SourceNets {
        self.source.as_ref().expect("a cascade is running")
    }

    pub fn area(&self, firing: Firing, netlist: &Netlist) -> Region {
        firing
            .gate
            .map_or_else(|| self.source().area, |gate| netlist[gate].pos.into())
    }

    /// The nets that a trip pulses, by colour.
    pub fn nets<'a>(
        &'a self,
        firing: Firing,
        netlist: &Netlist,
    ) -> impl Iterator<Item = (Colour, NetId)> + Clone + use<'a> {
        match firing.gate {
            None => Either::Left(self.source().nets.iter().copied()),
            Some(gate) => Either::Right(netlist[gate].outputs.by_colour()),
        }
    }

    /// Some trips of the latest round, in the game's order.
    pub fn in_game_order(
        &mut self,
        trips: Vec<Firing>,
        netlist: &Netlist,
        floods: &mut FloodOrders,
        board: &Board,
    ) -> Vec<Firing> {
        self.sort(self.starts.len() - 1, trips, netlist, floods, board)
    }

    /// The hits that the round before the latest made on some gates, in the game's order.
    pub fn hits_in_game_order(
        &mut self,
        gates: &FxHashSet<GateId>,
        netlist: &Netlist,
        floods: &mut FloodOrders,
        board: &Board,
    ) -> Vec<GateId> {
        let round = self.starts.len() - 2;
        let causes = self.sort(
            round,
            self.causes(round, gates, netlist),
            netlist,
            floods,
            board,
        );
        self.hits(&causes, gates, netlist, floods, board)
    }

    fn sort(
        &mut self,
        mut round: usize,
        trips: Vec<Firing>,
        netlist: &Netlist,
        floods: &mut FloodOrders,
        board: &Board,
    ) -> Vec<Firing> {
        let gates_of = |trips: &[Firing]| {
            trips
                .iter()
                .filter_map(|trip| trip.gate)
                .collect::<FxHashSet<_>>()
        };
        let mut descendants = Vec::new();
        let mut ordered = trips;
        while ordered.len() > 1 {
            let gates = gates_of(&ordered);
            let known = self.sorted.get(&round).into_iter().flatten();
            let known = known
                .filter(|trip| trip.gate.is_some_and(|gate| gates.contains(&gate)))
                .copied()
                .collect_vec();
            if known.len() == ordered.len() {
                ordered = known;
                break;
            }
            round -= 1;
            descendants.push(std::mem::replace(
                &mut ordered,
                self.causes(round, &gates, netlist),
            ));
        }
        while let Some(trips) = descendants.pop() {
            let hits = self.hits(&ordered, &gates_of(&trips), netlist, floods, board);
            let mut waiting: FxHashMap<_, _> =
                trips.iter().map(|&trip| (trip.gate, (trip, 0))).collect();
            let fires = |gate| {
                let (trip, seen) = waiting.get_mut(&Some(gate))?;
                *seen += 1;
                (*seen == trip.earlier_hits + 1).then_some(*trip)
            };
            ordered = hits.into_iter().filter_map(fires).collect();
            round += 1;
            self.sorted.insert(round, ordered.clone());
        }
        ordered
    }

    /// The trips of a round that hit a lamp which can fire one of some gates.
    fn causes(&self, round: usize, gates: &FxHashSet<GateId>, netlist: &Netlist) -> Vec<Firing> {
        let is_cause = |trip: &Firing| {
            self.nets(*trip, netlist)
                .any(|(_, net)| firing_checks(net, gates, netlist).next().is_some())
        };
        self.round(round).iter().copied().filter(is_cause).collect()
    }

    fn hits(
        &self,
        trips: &[Firing],
        gates: &FxHashSet<GateId>,
        netlist: &Netlist,
        floods: &mut FloodOrders,
        board: &Board,
    ) -> Vec<GateId> {
        let mut hits = Vec::new();
        for (&trip, colour) in trips.iter().cartesian_product(Colour::ALL) {
            let nets = self
                .nets(trip, netlist)
                .filter(|&(of, _)| of == colour)
                .map(|(_, net)| net);
            let mut checks = nets
                .clone()
                .flat_map(|net| firing_checks(net, gates, netlist))
                .collect_vec();
            if !checks.iter().map(|check| check.gate).all_equal() {
                let order = floods.get(self.area(trip, netlist), colour, nets, netlist, board);
                checks.sort_by_key(|&check| order.lamps.get(&lamp_of(check, netlist)));
            }
            hits.extend(checks.iter().map(|check| check.gate));
        }
        hits
    }
}

fn firing_checks(
    net: NetId,
    gates: &FxHashSet<GateId>,
    netlist: &Netlist,
) -> impl Iterator<Item = Check> {
    let can_fire =
        |check: &Check| gates.contains(&check.gate) && check.faulty == netlist[check.gate].faulty;
    netlist.checks(net).iter().copied().filter(can_fire)
}

fn lamp_of(check: Check, netlist: &Netlist) -> Pos {
    netlist[check.gate].pos - Pos::flat(0, check.height as i32)
}

/// The order in which one flood reaches its devices and lamps.
#[derive(Debug, Default)]
pub struct FloodOrder {
    pub devices: Vec<Hit>,
    /// The rank of each lamp.
    lamps: FxHashMap<Pos, usize>,
}

/// The orders needed so far. Each took one real flood to learn.
#[derive(Debug, Default)]
pub struct FloodOrders(FxHashMap<(Region, Colour), FloodOrder>);

impl FloodOrders {
    pub fn get(
        &mut self,
        source: Region,
        colour: Colour,
        nets: impl Iterator<Item = NetId> + Clone,
        netlist: &Netlist,
        board: &Board,
    ) -> &FloodOrder {
        self.0.entry((source, colour)).or_insert_with(|| {
            let lists = nets
                .clone()
                .filter_map(|net| netlist[net].devices.as_deref());
            let devices: FxHashSet<_> = lists
                .flat_map(|list| &list.hits)
                .map(|hit| hit.at)
                .collect();
            let lamps: FxHashSet<_> = nets
                .flat_map(|net| netlist.checks(net))
                .map(|&check| lamp_of(check, netlist))
                .collect();
            let mut order = FloodOrder::default();
            for (rank, hit) in Flood::new(board.grid, board.routing(), source, colour)
                .hits(board.grid)
                .enumerate()
            {
                order
                    .devices
                    .extend(devices.contains(&hit.at).then_some(hit));
                order
                    .lamps
                    .extend(lamps.contains(&hit.at).then_some((hit.at, rank)));
            }
            order
        })
    }
}
