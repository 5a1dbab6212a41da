//! Driving and reading wiring from outside the game tick.

use super::Simulation;
use crate::world::{Colour, Marker, PixelRule, Pos, Region, Wires};

impl Simulation {
    /// Sends `count` trips from a cell, at once, each with its whole cascade.
    pub fn pulse(&mut self, _pos: Pos, _count: u64) {}

    /// Writes every pending toggle into the grid.
    pub fn sync(&mut self) {}

    /// Sets the true state of logic lamps without checking their gates. Other cells are skipped.
    pub fn write_lamps(&mut self, _lamps: impl IntoIterator<Item = (Pos, bool)>) {}

    /// Counts, from 0, the pulses on the first colour at a cell. Returns false if it has no wire.
    pub fn monitor_clock(&mut self, _pos: Pos) -> bool {
        false
    }

    /// The pulses counted since [`Self::monitor_clock`].
    pub fn clock_count(&self) -> u64 {
        0
    }

    /// The cells within `view` of the wire group that passes through a cell.
    pub fn wire_group(&self, _pos: Pos, _colour: Colour, _view: Region) -> Vec<Pos> {
        Vec::new()
    }

    /// Starts or stops noting which wires pulse, for [`Self::take_flashes`]. Noting is slower.
    pub fn watch_flashes(&mut self, _watch: bool) {}

    /// The wires within `view` that have pulsed since the last call.
    pub fn take_flashes(&mut self, _view: Region) -> Vec<(Pos, Wires)> {
        Vec::new()
    }

    /// The stand-ins for creatures.
    pub fn markers(&self) -> &[Marker] {
        &[]
    }

    /// When pixel boxes toggle.
    pub fn pixel_rule(&self) -> PixelRule {
        PixelRule::default()
    }

    /// Changes when pixel boxes toggle.
    pub fn set_pixel_rule(&mut self, _rule: PixelRule) {}

    /// How many gates have fired since the build was started.
    pub fn gate_firings(&self) -> u64 {
        0
    }
}
