//! Loading, clocking and resetting a machine.

use super::{Error, Key, Machine, Memory, Program};
use crate::{
    analysis::{Drive, Halt, Input, Step, level},
    progress::{Cancelled, Progress},
    sim::Simulation,
};

/// Cycles between looks at the finish condition.
const FINISH_INTERVAL: u64 = 1000;
/// Cycles that a reset waits for the ready lamp.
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

    /// Clocks until the program has finished, which is looked at every 1,000 cycles, or for at most
    /// `limit` cycles.
    pub fn run(
        &self,
        driver: &mut impl Drive,
        limit: u64,
        progress: &Progress,
    ) -> Result<Run, Cancelled> {
        let mut cycles = 0;
        let mut outcome = Outcome::OutOfCycles;
        'slices: for slice in progress.slices(limit) {
            let end = cycles + slice?;
            while cycles < end {
                let stretch = (FINISH_INTERVAL - cycles % FINISH_INTERVAL).min(end - cycles);
                let halt = self.clock(driver, stretch);
                cycles += halt.map_or(stretch, |halt| halt.after);
                let due = cycles % FINISH_INTERVAL == 0 || cycles == limit;
                if halt.is_some() {
                    outcome = Outcome::Halted;
                    break 'slices;
                } else if due && self.has_finished(driver.simulation()) {
                    outcome = Outcome::Finished;
                    break 'slices;
                }
            }
        }
        Ok(Run { cycles, outcome })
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
        if let Some(lamp) = self.ready {
            while level(&driver.simulation().cell(lamp)) != Some(true) {
                if waited == LONGEST_INSTRUCTION {
                    return Err(Error::NeverReady(lamp));
                }
                self.clock(driver, 1);
                waited += 1;
            }
        }
        Ok(waited)
    }

    /// Finishes the instruction, empties the buses and restarts the program. Memory is kept.
    pub fn reset(&self, driver: &mut impl Drive) -> Result<(), Error> {
        self.finish_instruction(driver)?;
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
        self.reset(driver)?;
        self.wipe_after_program(driver, progress)?;
        for (memory, image) in self.memories.iter().zip(images) {
            memory.layout.write(driver, &image, progress)?;
        }
        let bus_shows = |memory: &&Memory| memory.bus(driver.simulation()) != 0;
        self.memories
            .iter()
            .find(bus_shows)
            .map_or(Ok(()), |Memory { name, .. }| {
                Err(Error::Invalid(format!(
                    "the program covers the word that shows the bus of {name}, which must stay zero"
                )))
            })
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
        if rom.words(driver.simulation(), 0..1) == [0] {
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
            return Err(Error::Invalid(
                "the machine has no memory to load a program into".to_owned(),
            ));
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
