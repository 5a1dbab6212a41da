//! Driving and reading wiring from outside the game tick.

use super::{Simulation, bridge, watch};
use crate::{
    wiring::{self, Cascade, Profile, Recorder},
    world::{Colour, Marker, PixelRule, Pos, Region, Wires},
};

impl Simulation {
    /// Sends `count` trips from a cell, at once, each with its whole cascade.
    pub fn pulse(&mut self, pos: Pos, count: u64) {
        watch::report_new(&mut self.ecs);
        wiring::pulse(&mut self.ecs, pos, count);
        bridge::receive(&mut self.ecs);
        watch::report(&mut self.ecs);
    }

    /// Writes every pending toggle into the grid.
    pub fn sync(&mut self) {
        wiring::sync(&mut self.ecs);
    }

    /// Tells whether the logic lamp at a position is lit or faulty, if there is one. For millions of
    /// lamps it is several times faster than [`Self::cell`].
    pub fn lamp_reader(&self) -> impl FnMut(Pos) -> Option<bool> {
        wiring::lamp_reader(&self.ecs)
    }

    /// Sets the true state of logic lamps without checking their gates. Other cells are skipped.
    pub fn write_lamps(&mut self, lamps: impl IntoIterator<Item = (Pos, bool)>) {
        wiring::write_lamps(&mut self.ecs, lamps);
        watch::report(&mut self.ecs);
    }

    /// Counts, from 0, the pulses on the first colour at a cell. Returns false if it has no wire.
    pub fn monitor_clock(&mut self, pos: Pos) -> bool {
        wiring::monitor(&mut self.ecs, pos)
    }

    /// The pulses counted since [`Self::monitor_clock`].
    pub fn clock_count(&self) -> u64 {
        wiring::monitor_count(&self.ecs)
    }

    /// The stand-ins for creatures.
    pub fn markers(&self) -> &[Marker] {
        &wiring::state(&self.ecs).markers
    }

    /// When pixel boxes toggle.
    pub fn pixel_rule(&self) -> PixelRule {
        wiring::state(&self.ecs).pixel_rule
    }

    /// Changes when pixel boxes toggle.
    pub fn set_pixel_rule(&mut self, rule: PixelRule) {
        wiring::set_pixel_rule(&mut self.ecs, rule);
    }
}

/// Looking inside cascades.
impl Simulation {
    /// How many gates have fired since the build was started.
    pub fn gate_firings(&self) -> u64 {
        self.ecs.resource::<Recorder>().firings
    }

    /// The cells within `view` of the wire group that passes through a cell.
    pub fn wire_group(&mut self, pos: Pos, colour: Colour, view: Region) -> Vec<Pos> {
        wiring::group_cells(&mut self.ecs, pos, colour, view)
    }

    /// The wires within `view` that trips from some sources pulse.
    pub fn wires_pulsed_by(
        &mut self,
        sources: impl IntoIterator<Item = Region>,
        view: Region,
    ) -> Vec<(Pos, Wires)> {
        wiring::cells_of_groups(&mut self.ecs, sources, view)
    }

    /// For each source, the colours by which its trips reach a cell.
    pub fn wires_reaching(
        &mut self,
        sources: impl IntoIterator<Item = Region>,
        target: Pos,
    ) -> Vec<Wires> {
        wiring::reaches(&mut self.ecs, sources, target)
    }

    /// Starts or stops noting which wires pulse, for [`Self::take_flashes`]. Noting is slower.
    pub fn watch_flashes(&mut self, watch: bool) {
        let flashes = &mut self.recorder().flashes;
        *flashes = watch.then(|| flashes.take().unwrap_or_default());
    }

    /// The wires within `view` that have pulsed since the last call.
    pub fn take_flashes(&mut self, view: Region) -> Vec<(Pos, Wires)> {
        let sources = self.recorder().flashes.as_mut().map(std::mem::take);
        self.wires_pulsed_by(sources.unwrap_or_default(), view)
    }

    /// Starts a new profile of wiring, or stops and discards the one being taken.
    pub fn set_wire_profiling(&mut self, on: bool) {
        wiring::set_profiling(&mut self.ecs, on);
    }

    /// The profile so far, if one is being taken.
    pub fn wire_profile(&mut self) -> Option<Profile> {
        wiring::profile(&mut self.ecs)
    }

    /// Starts or stops keeping the latest cascades round by round. Keeping them is slower.
    pub fn trace_cascades(&mut self, on: bool) {
        self.recorder().set_tracing(on);
    }

    /// The kept cascades, oldest first: as many as have about a million firings in all.
    pub fn cascades(&self) -> impl DoubleEndedIterator<Item = &Cascade> {
        self.ecs.resource::<Recorder>().traces.iter().flatten()
    }

    fn recorder(&mut self) -> &mut Recorder {
        self.ecs.resource_mut::<Recorder>().into_inner()
    }
}
