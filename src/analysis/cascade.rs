//! Stepping through a cascade that has been traced.

use crate::{
    sim::Simulation,
    wiring::Cascade,
    world::{Pos, Region, Wires},
};

/// A place in a cascade. Round 0 is the trip from outside, and each later one is the gates' answer
/// to the round before.
#[derive(Clone, Debug)]
pub struct CascadeCursor {
    /// The cascade.
    pub cascade: Cascade,
    round: usize,
}

impl CascadeCursor {
    /// The start of a traced cascade; 0 is the latest.
    pub fn new(sim: &Simulation, age: usize) -> Option<Self> {
        Some(Self {
            cascade: sim.cascades().nth_back(age)?.clone(),
            round: 0,
        })
    }

    /// The round that it is at.
    pub fn round(&self) -> usize {
        self.round
    }

    /// The last round.
    pub fn last_round(&self) -> usize {
        self.cascade.rounds.len()
    }

    /// Goes to a round, or to the last.
    pub fn go_to(&mut self, round: usize) {
        self.round = round.min(self.last_round());
    }

    /// The gates that fire in this round.
    pub fn fired(&self) -> &[Pos] {
        self.round
            .checked_sub(1)
            .map_or(&[], |index| &self.cascade.rounds[index].fired)
    }

    /// The gates that smoke in this round.
    pub fn smoked(&self) -> &[Pos] {
        self.round
            .checked_sub(1)
            .map_or(&[], |index| &self.cascade.rounds[index].smoked)
    }

    /// The wires within `view` that pulse in this round.
    pub fn wires(&self, sim: &mut Simulation, view: Region) -> Vec<(Pos, Wires)> {
        sim.wires_pulsed_by(senders(&self.cascade, self.round), view)
    }
}

/// What sends pulses in a round.
pub(super) fn senders(cascade: &Cascade, round: usize) -> Vec<Region> {
    match round.checked_sub(1) {
        None => vec![cascade.source],
        Some(index) => cascade.rounds[index]
            .fired
            .iter()
            .map(|&gate| gate.into())
            .collect(),
    }
}
