//! Whether a machine file fits its world, and moving it along with the build.
//!
//! A file that is some cells off would clock bare air and read zeros, with nothing to show for it.

use super::{Error, Key, Layout, Machine, Memory, Screen, refuse};
use crate::{
    analysis::{Step, level},
    sim::Simulation,
    world::Pos,
};

fn misfit(part: &str, problem: impl std::fmt::Display) -> Error {
    Error::Invalid(format!(
        "the machine file does not fit this world: for {part}, {problem}"
    ))
}

pub(super) fn check_steps(part: &str, steps: &[Step], sim: &Simulation) -> Result<(), Error> {
    // After a tick, a piston may have brought the block that a later step clicks.
    let mut at_once = steps.iter().take_while(|step| step.ticks() == 0);
    let mut trips = steps.iter().filter(|step| matches!(step, Step::Trip(_)));
    let checked = at_once.try_for_each(|step| step.check(sim));
    (checked.and_then(|()| trips.try_for_each(|step| step.check(sim))))
        .map_err(|missed| misfit(part, missed))
}

fn check_tiles(
    name: &str,
    mut tiles: impl Iterator<Item = Pos>,
    sim: &Simulation,
) -> Result<(), Error> {
    let Some(first) = tiles.next() else {
        return Ok(());
    };
    let shows = |pos| level(&sim.cell(pos)).is_some();
    if shows(first) || tiles.any(shows) {
        return Ok(());
    }
    Err(misfit(
        &format!("`{name}`"),
        format_args!("there is nothing to read from {first:#} on"),
    ))
}

impl Key {
    /// Refuses a key that would reach nothing.
    pub fn check(&self, sim: &Simulation) -> Result<(), Error> {
        check_steps(&format!("`{}`", self.name), &self.press, sim)
    }
}

impl Memory {
    /// Refuses a memory whose first word has no lamps.
    pub fn check(&self, sim: &Simulation) -> Result<(), Error> {
        check_tiles(&self.name, self.layout.bits(0), sim)
    }
}

impl Screen {
    /// Refuses a screen that has no pixels.
    pub fn check(&self, sim: &Simulation) -> Result<(), Error> {
        check_tiles(&self.name, self.positions(), sim)
    }
}

impl Machine {
    /// Refuses a machine with no clock, or whose clock would reach nothing.
    pub fn check_clock(&self, sim: &Simulation) -> Result<(), Error> {
        if self.clock.is_empty() {
            return refuse("the machine has no clock");
        }
        check_steps("its clock", &self.clock, sim)
    }

    /// The same machine, in a build that has been moved.
    pub fn moved(&self, by: Pos) -> Self {
        let mut machine = self.clone();
        // No `..`, so that a new field has to be placed here.
        let Self {
            name: _,
            landmarks,
            clock,
            ready,
            recover,
            settle,
            reset,
            memories,
            screens,
            keys,
            signals,
            finish: _,
            wipe: _,
        } = &mut machine;
        let presses = keys.iter_mut().map(|key| &mut key.press);
        let steps = [clock, recover, settle, reset]
            .into_iter()
            .chain(presses)
            .flatten();
        let places = steps.filter_map(|step| match step {
            Step::Trip(pos) | Step::Use(pos) => Some(pos),
            Step::Tick(_) => None,
        });
        places
            .chain(ready)
            .chain(landmarks.iter_mut().map(|(pos, _)| pos))
            .chain(screens.iter_mut().map(|screen| &mut screen.at))
            .chain(signals.iter_mut().flat_map(|signal| &mut signal.bits))
            .for_each(|pos| *pos = *pos + by);
        for Memory { layout, bus, .. } in memories {
            for Layout { x, y, layer } in std::iter::once(layout).chain(bus) {
                (x.offset, *layer, y.offset) = (x.offset + by.x, *layer + by.y, y.offset + by.z);
            }
        }
        machine
    }
}
