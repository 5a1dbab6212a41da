//! Loading, clocking and resetting a machine.

use rustc_hash::FxHashSet;

use super::{Error, Key, Machine, Memory, Program, fit::check_steps, refuse};
use crate::{
    analysis::{Drive, Halt, Input, Step, level},
    progress::{Cancelled, Progress},
    sim::Simulation,
    world::Pos,
};

/// Cycles between looks at the finish condition.
const FINISH_INTERVAL: u64 = 1000;
/// Cycles for which the ready lamp may stay dark before the machine counts as hung.
const LONGEST_INSTRUCTION: u64 = 1000;
/// Cycles that the wiping program is given.
const LONGEST_WIPE: u64 = 100_000;

/// How [`Machine::run`] went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// How many cycles it took.
    pub cycles: u64,
    /// Why it ended.
    pub outcome: Outcome,
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The program said that it had finished.
    Finished,
    /// The cycles were used up.
    OutOfCycles,
    /// A breakpoint was hit.
    Halted,
    /// The ready lamp stayed dark.
    Hung,
}

fn once(driver: &mut impl Drive, steps: &[Step]) {
    driver.apply(Input::Repeat(steps.to_vec(), 1));
}

impl Key {
    /// Presses it once.
    pub fn press(&self, driver: &mut impl Drive) {
        once(driver, &self.press);
    }
}

impl Machine {
    /// Runs some clock cycles.
    pub fn clock(&self, driver: &mut impl Drive, cycles: u64) -> Option<Halt> {
        driver.apply(Input::Repeat(self.clock.clone(), cycles))
    }

    /// Clocks until the program has finished or hung, which is looked at every 1,000 cycles, or for
    /// at most `limit` cycles.
    pub fn run(
        &self,
        driver: &mut impl Drive,
        limit: u64,
        progress: &Progress,
    ) -> Result<Run, Cancelled> {
        let (mut cycles, mut dark_cycles) = (0, 0);
        for slice in progress.slices(limit) {
            let end = cycles + slice?;
            while cycles < end {
                // A dark lamp is watched cycle by cycle, or a loop could always be caught at it.
                let stretch = match dark_cycles {
                    0 => (FINISH_INTERVAL - cycles % FINISH_INTERVAL).min(end - cycles),
                    _ => 1,
                };
                let halt = self.clock(driver, stretch);
                cycles += halt.map_or(stretch, |halt| halt.after);
                let due = cycles % FINISH_INTERVAL == 0 || cycles == limit;
                let dark = (due || dark_cycles > 0) && !self.is_ready(driver.simulation());
                dark_cycles = if dark { dark_cycles + 1 } else { 0 };
                let outcome = if halt.is_some() {
                    Outcome::Halted
                } else if due && self.has_finished(driver.simulation()) {
                    Outcome::Finished
                } else if dark_cycles > LONGEST_INSTRUCTION {
                    Outcome::Hung
                } else {
                    continue;
                };
                return Ok(Run { cycles, outcome });
            }
        }
        Ok(Run {
            cycles,
            outcome: Outcome::OutOfCycles,
        })
    }

    /// Whether it is between instructions. One with no ready lamp always is.
    pub fn is_ready(&self, sim: &Simulation) -> bool {
        self.ready
            .is_none_or(|lamp| level(&sim.cell(lamp)) == Some(true))
    }

    /// Whether its first memory starts with a zero word, as it does until a program is loaded.
    pub fn is_blank(&self, sim: &Simulation) -> bool {
        self.memories
            .first()
            .is_some_and(|rom| rom.words(sim, 0..1) == [0])
    }

    /// Whether the program has left its mark of having finished.
    pub fn has_finished(&self, sim: &Simulation) -> bool {
        self.finish.as_ref().is_some_and(|finish| {
            let memory = self.memory(&finish.memory);
            memory.is_some_and(|memory| {
                memory.words(sim, finish.word..finish.word + 1) == [finish.equals]
            })
        })
    }

    /// Clocks until the ready lamp is on, if there is one, and returns how many cycles that took.
    pub fn finish_instruction(&self, driver: &mut impl Drive) -> Result<u64, Error> {
        let mut waited = 0;
        while let Some(lamp) = self.ready.filter(|_| !self.is_ready(driver.simulation())) {
            if waited == LONGEST_INSTRUCTION {
                return Err(Error::NeverReady(lamp));
            }
            self.clock(driver, 1);
            waited += 1;
        }
        Ok(waited)
    }

    /// Finishes the instruction or recovers from a hang, empties the buses and restarts the
    /// program. Memory is kept.
    pub fn reset(&self, driver: &mut impl Drive) -> Result<(), Error> {
        let steps = [&self.settle[..], &self.reset].concat();
        check_steps("its reset", &steps, driver.simulation())?;
        if let Err(Error::NeverReady(lamp)) = self.finish_instruction(driver) {
            once(driver, &self.recover);
            if !self.is_ready(driver.simulation()) {
                return Err(Error::BeyondRecovery(lamp));
            }
        }
        once(driver, &self.settle);
        once(driver, &self.reset);
        Ok(())
    }

    /// Resets the machine and fills its memories with a program, and with zeros elsewhere.
    pub fn load(
        &self,
        driver: &mut impl Drive,
        program: &Program,
        progress: &Progress,
    ) -> Result<(), Error> {
        let images = self.images(program)?;
        self.keep_buses_clear(&images)?;
        self.reset(driver)?;
        self.wipe_after_program(driver, progress)?;
        for (memory, image) in self.memories.iter().zip(images) {
            memory.layout.write(driver, &image, progress)?;
        }
        for memory in self.memories.iter().filter(|memory| memory.bus_word != 0) {
            if let Some(bus) = memory.bus {
                bus.write_start(
                    driver,
                    &memory.bus_word.to_le_bytes()[..bus.word_bytes()],
                    progress,
                )?;
            }
        }
        Ok(())
    }

    /// Refuses images that would light a lamp that must show only a bus.
    fn keep_buses_clear(&self, images: &[Vec<u8>]) -> Result<(), Error> {
        let buses = self.memories.iter().filter_map(|memory| memory.bus);
        let bus_lamps: FxHashSet<Pos> = buses.flat_map(|bus| bus.bits(0)).collect();
        for (Memory { name, layout, .. }, image) in self.memories.iter().zip(images) {
            if layout.lit_by(image).any(|pos| bus_lamps.contains(&pos)) {
                return refuse(format!(
                    "the program covers the word of {name} that shows the bus, which must stay zero"
                ));
            }
        }
        Ok(())
    }

    fn wipe_after_program(
        &self,
        driver: &mut impl Drive,
        progress: &Progress,
    ) -> Result<(), Error> {
        let (Some(Program::Image(wipe)), Some(rom)) = (
            self.wipe.as_deref().and_then(Program::built_in),
            self.memories.first(),
        ) else {
            return Ok(());
        };
        if self.is_blank(driver.simulation()) {
            return Ok(());
        }
        if let (Some(finish), Some(ram)) = (&self.finish, self.main_memory()) {
            let zeros = vec![0; (finish.word + 1) * ram.layout.word_bytes()];
            ram.layout.write_start(driver, &zeros, progress)?;
        }
        rom.layout.write_start(driver, &wipe, progress)?;
        self.run(driver, LONGEST_WIPE, progress)?;
        self.reset(driver)
    }

    /// What each memory should start with.
    fn images(&self, program: &Program) -> Result<Vec<Vec<u8>>, Error> {
        let Some(first) = self.memories.first() else {
            return refuse("the machine has no memory to load a program into");
        };
        let segments = match program {
            Program::Image(bytes) => vec![(first.address, bytes)],
            Program::Segments(segments) => {
                segments.iter().map(|(at, bytes)| (*at, bytes)).collect()
            }
        };
        let mut images = vec![Vec::new(); self.memories.len()];
        for (address, bytes) in segments {
            let holds = |memory: &Memory| {
                (memory.address_of(0)..memory.address_of(memory.layout.words()))
                    .contains(&address.into())
            };
            let index = self.memories.iter().position(holds).ok_or_else(|| {
                Error::Invalid(format!(
                    "the program has bytes at {address:#x}, where there is no memory"
                ))
            })?;
            let (memory, image) = (&self.memories[index], &mut images[index]);
            let start = (address - memory.address) as usize;
            let (end, capacity) = (start + bytes.len(), memory.layout.bytes());
            if end > capacity {
                return Err(Error::TooBig {
                    bytes: end,
                    capacity,
                });
            }
            image.resize(end.max(image.len()), 0);
            image[start..end].copy_from_slice(bytes);
        }
        Ok(images)
    }
}
