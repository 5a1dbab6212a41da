//! Named tiles and buses, read as numbers.

use serde::{Deserialize, Serialize};

use crate::{
    sim::{Action, Simulation},
    world::{Cell, Pos},
};

/// Tiles that together show a number, one bit each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signal {
    /// What it is called.
    pub name: String,
    /// Its tiles, lowest bit first. Only the first [`Self::MAX_BITS`] count.
    pub bits: Vec<Pos>,
}

impl Signal {
    /// The widest bus.
    pub const MAX_BITS: usize = u64::BITS as usize;

    /// The number that its tiles show. A tile with no [`level`] counts as off.
    pub fn read(&self, sim: &Simulation) -> u64 {
        let bits = self.bits.iter().take(Self::MAX_BITS).rev();
        bits.fold(0, |value, &pos| {
            value << 1 | u64::from(level(&sim.cell(pos)) == Some(true))
        })
    }

    /// The clicks that make its levers or switches show a value, allowing for those already queued.
    pub fn clicks_for(&self, sim: &Simulation, value: u64) -> Vec<Action> {
        let flips = self.read(sim) ^ value;
        let bits = self.bits.iter().take(Self::MAX_BITS).enumerate();
        bits.map(|(bit, &pos)| (flips >> bit & 1 == 1, Action::Use(pos)))
            .filter(|(flip, click)| {
                let queued = sim
                    .queued()
                    .iter()
                    .filter(|&action| action == click)
                    .count();
                *flip != (queued % 2 == 1)
            })
            .map(|(_, click)| click)
            .collect()
    }
}

/// Whether a cell looks on; see [`Cell::level`].
pub fn level(cell: &Cell) -> Option<bool> {
    cell.level()
}
