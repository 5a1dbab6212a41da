//! Runs a cascade on the netlist, one round at a time, without compiling it.
//!
//! Within a round, the order of pulses and checks rarely changes the result, so they are taken as they
//! come. Where it would, for some devices and for random draws, `order` works out the game's order.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    deliver::{deliver, depends_on_order},
    extract::Extractor,
    netlist::{GateId, NetId, Netlist},
    order::{Firing, FloodOrders, History},
};
use crate::{
    wiring::{cache::Groups, gates::Verdict, recorder::Recorder},
    world::{Pos, terraria::Board},
};

/// The lists that cascades reuse.
#[derive(Debug, Default)]
pub struct Scratch {
    pub history: History,
    pub floods: FloodOrders,
    /// Rounds run so far, over all cascades.
    pub clock: u64,
    pulsed: Vec<NetId>,
    with_devices: Vec<Firing>,
    draws: Vec<GateId>,
    smoked: Vec<Pos>,
}

/// A cascade in progress.
pub struct CascadeRun<'a, 'b> {
    pub board: &'a mut Board<'b>,
    pub recorder: &'a mut Recorder,
    pub groups: &'a mut Groups,
    pub netlist: &'a mut Netlist,
    pub scratch: &'a mut Scratch,
    /// The value of the round clock when this cascade began.
    pub began: u64,
}

impl CascadeRun<'_, '_> {
    /// Runs from the trips of the history's last round until no gate fires.
    pub fn finish(&mut self) {
        while !self.scratch.history.latest().is_empty() {
            self.send_pulses();
            if !self.scratch.with_devices.is_empty() {
                self.hit_devices();
            }
            self.check_gates();
        }
        self.recorder.end();
    }

    fn send_pulses(&mut self) {
        let Scratch {
            history,
            pulsed,
            with_devices,
            ..
        } = self.scratch;
        let mut extractor = Extractor::new(self.groups, self.board);
        pulsed.clear();
        with_devices.clear();
        for &firing in history.latest() {
            let first = pulsed.len();
            pulsed.extend(history.nets(firing, self.netlist).map(|(_, net)| net));
            let mut has_devices = false;
            for &net in &pulsed[first..] {
                self.netlist.resolve(net, &mut extractor);
                self.netlist.flip(net);
                has_devices |= self.netlist[net].devices.is_some();
            }
            with_devices.extend(has_devices.then_some(firing));
        }
    }

    fn hit_devices(&mut self) {
        let Scratch {
            history,
            floods,
            with_devices,
            ..
        } = self.scratch;
        let netlist = &*self.netlist;
        let is_ordered =
            |&firing: &Firing| depends_on_order(netlist, history.nets(firing, netlist));
        let (ordered, mut trips): (Vec<_>, Vec<_>) =
            with_devices.iter().copied().partition(is_ordered);
        trips.extend(history.in_game_order(ordered, netlist, floods, self.board));
        for firing in trips {
            deliver(
                self.board,
                netlist,
                floods,
                history.area(firing, netlist),
                history.nets(firing, netlist),
            );
        }
        self.board.end_round();
    }

    fn check_gates(&mut self) {
        let scratch = &mut *self.scratch;
        scratch.clock += 1;
        scratch.history.begin_round();
        for nth in 0..self.scratch.pulsed.len() {
            let net = self.scratch.pulsed[nth];
            for index in self.netlist.check_indices(net) {
                let check = self.netlist.checks[index];
                // Only a faulty lamp can make a second check in one round come out differently.
                let checked_in = &mut self.netlist.gates[check.gate.index()].checked_in;
                if !check.faulty
                    && std::mem::replace(checked_in, self.scratch.clock) == self.scratch.clock
                {
                    continue;
                }
                let (gate, stack) = self.netlist.gate_now(check.gate);
                let (state, verdict) = stack.check(gate, check.faulty);
                if state != gate.state {
                    self.netlist.set_state(check.gate, state);
                }
                match verdict {
                    Verdict::Rest => {}
                    Verdict::Fire => self.fire(Firing::new(check.gate)),
                    Verdict::Draw => self.scratch.draws.push(check.gate),
                }
            }
        }
        if !self.scratch.draws.is_empty() {
            self.draw();
        }
        let Scratch {
            history, smoked, ..
        } = self.scratch;
        self.board.smoke(smoked);
        let fired = history
            .latest()
            .iter()
            .map(|&firing| history.area(firing, self.netlist).min);
        self.recorder.round(fired, smoked);
        smoked.clear();
    }

    /// Makes one draw for each hit on a faulty lamp whose gate has lamps both lit and dark.
    fn draw(&mut self) {
        let mut draws = std::mem::take(&mut self.scratch.draws);
        if !draws.iter().all_equal() {
            let Scratch {
                history, floods, ..
            } = self.scratch;
            let gates: FxHashSet<_> = draws.iter().copied().collect();
            draws = history.hits_in_game_order(&gates, self.netlist, floods, self.board);
        }
        let mut misses = FxHashMap::<GateId, u32>::default();
        for gate in draws {
            let misses = misses.entry(gate).or_default();
            if self.netlist.gate_now(gate).1.draw(self.board.dice) {
                self.fire(Firing {
                    gate: Some(gate),
                    earlier_hits: *misses,
                });
            } else {
                *misses += 1;
            }
        }
    }

    fn fire(&mut self, firing: Firing) {
        let Some(gate) = firing.gate else { return };
        let (gate, now) = (&mut self.netlist.gates[gate.index()], self.scratch.clock);
        if gate.fired_in <= self.began {
            gate.fired_in = now;
            self.scratch.history.push(firing);
        } else if gate.fired_in != now {
            self.scratch.smoked.push(gate.pos);
        }
    }
}
