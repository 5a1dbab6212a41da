//! Everything that can be done to a simulation, as values, so that it can be watched and replayed.

use serde::{Deserialize, Serialize};

use crate::{
    progress::{Cancelled, Progress},
    sim::{Action, Simulation},
    world::{Block, Dice, PixelRule, Placed, Pos},
};

/// One move of a repeated sequence, such as a machine's clock cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// A trip from a cell, at once.
    Trip(Pos),
    /// A click, carried out in the next tick.
    Use(Pos),
    /// Some game ticks.
    Tick(u32),
}

impl Step {
    /// The game ticks that it runs.
    pub fn ticks(self) -> u64 {
        match self {
            Self::Tick(ticks) => ticks.into(),
            Self::Trip(_) | Self::Use(_) => 0,
        }
    }

    /// The moments that it takes.
    pub fn moments(self) -> Moment {
        match self {
            Self::Trip(_) => 1,
            Self::Use(_) | Self::Tick(_) => self.ticks(),
        }
    }

    /// Refuses a trip from a cell with no wire, or a click on a cell with no block.
    pub fn check(self, sim: &Simulation) -> Result<(), Missed> {
        match self {
            Self::Trip(pos) if sim.grid().get(pos).wires.is_empty() => Err(Missed::Wire(pos)),
            Self::Use(pos) if sim.grid().block(pos) == Block::Air => Err(Missed::Block(pos)),
            _ => Ok(()),
        }
    }

    /// The same, as steps of at most one moment each.
    pub fn singly(self) -> impl Iterator<Item = Self> {
        match self {
            Self::Tick(ticks) => std::iter::repeat_n(Self::Tick(1), ticks as usize),
            Self::Trip(_) | Self::Use(_) => std::iter::repeat_n(self, 1),
        }
    }
}

/// What a [`Step`] needs, and the world does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Missed {
    /// A wire to trip.
    #[error("there is no wire at {0:#} to send a pulse along")]
    Wire(Pos),
    /// A block to click.
    #[error("there is no block at {0} to click")]
    Block(Pos),
}

/// A count of game ticks and of trips sent between them: the time axis of waveforms and history.
pub type Moment = u64;

/// A change made from outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// Some steps, a number of times over.
    Repeat(Vec<Step>, u64),
    /// One stage of a tick.
    Stage,
    /// A player's action, queued for the next tick.
    Act(Action),
    /// Cells replaced at once.
    Edit(Vec<(Pos, Placed)>),
    /// Logic lamps set without checking their gates.
    Lamps(Vec<(Pos, bool)>),
    /// A new rule for pixel boxes.
    PixelRule(PixelRule),
    /// A new seed for the generator.
    Seed(u64),
    /// A wire whose pulses are to be counted.
    Monitor(Pos),
}

/// A breakpoint has cut an [`Input::Repeat`] short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halt {
    /// How many repetitions were carried out.
    pub after: u64,
}

/// Takes [`Input`] for a simulation: the simulation itself, or something that watches it.
pub trait Drive {
    /// The simulation, for reading.
    fn simulation(&self) -> &Simulation;

    /// Carries out one input.
    fn apply(&mut self, input: Input) -> Option<Halt>;

    /// Queues a player's action.
    fn act(&mut self, action: Action) {
        self.apply(Input::Act(action));
    }

    /// Runs some game ticks.
    fn run(&mut self, ticks: u64) -> Option<Halt> {
        self.apply(Input::Repeat(vec![Step::Tick(1)], ticks))
    }

    /// Repeats steps in slices, so that a long run shows progress and can be cancelled.
    fn repeat(
        &mut self,
        steps: &[Step],
        times: u64,
        progress: &Progress,
    ) -> Result<Option<Halt>, Cancelled> {
        let mut done = 0;
        for slice in progress.slices(times) {
            let slice = slice?;
            if let Some(Halt { after }) = self.apply(Input::Repeat(steps.to_vec(), slice)) {
                return Ok(Some(Halt {
                    after: done + after,
                }));
            }
            done += slice;
        }
        Ok(None)
    }
}

impl Drive for Simulation {
    fn simulation(&self) -> &Simulation {
        self
    }

    fn apply(&mut self, input: Input) -> Option<Halt> {
        match input {
            Input::Repeat(steps, times) => repeat(self, &steps, times),
            Input::Stage => drop(self.step_stage()),
            Input::Act(action) => self.queue(action),
            Input::Edit(changes) => drop(self.edit(changes)),
            Input::Lamps(lamps) => self.write_lamps(lamps),
            Input::PixelRule(rule) => self.set_pixel_rule(rule),
            Input::Monitor(pos) => drop(self.monitor_clock(pos)),
            Input::Seed(seed) => self.ecs_mut().insert_resource(Dice::from(seed)),
        }
        None
    }
}

/// A lone step is handed over whole, since the engines are fastest in long runs.
pub(super) fn repeat(sim: &mut Simulation, steps: &[Step], times: u64) {
    match *steps {
        [] => {}
        [Step::Trip(pos)] => sim.pulse(pos, times),
        [Step::Tick(ticks)] => sim.run(times.saturating_mul(ticks.into())),
        [Step::Use(pos)] => (0..times).for_each(|_| sim.queue(Action::Use(pos))),
        _ => {
            for _ in 0..times {
                steps.iter().for_each(|&step| repeat(sim, &[step], 1));
            }
        }
    }
}

/// The moments that some repeated steps take.
pub(crate) fn length(steps: &[Step], times: u64) -> Moment {
    times.saturating_mul(steps.iter().map(|step| step.moments()).sum())
}
