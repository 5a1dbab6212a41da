//! Taking a profile.
//!
//! The engines count. Time is measured here: trips and ticks exactly, and a tick's stages from a
//! sample, since timing each would cost more than most of them do.

use std::time::{Duration, Instant};

use super::{Profile, StageTime, Step, drive};
use crate::{
    sim::{Simulation, Stage},
    world::{EventKind, Tick},
};

/// Sampled ticks take at most about one part in this many of the time.
const SAMPLE_SHARE: u32 = 6;

pub(super) struct Profiler {
    first_tick: Tick,
    firings_before: u64,
    smoke_before: u64,
    trip_time: Duration,
    tick_time: Duration,
    /// The time of each stage in the sampled ticks, and how often it ran.
    stages: Vec<(Duration, u32)>,
    /// The quickest that any stage ran: the cost of stepping, which is taken off every sample.
    overhead: Duration,
    /// The ticks between two samples, and those left until the next.
    stride: u64,
    until_sample: u64,
}

impl Profiler {
    /// Clears wiring's counts, and turns them on or off.
    pub fn switch(sim: &mut Simulation, on: bool) -> Option<Self> {
        sim.set_wire_profiling(on);
        on.then(|| Self {
            first_tick: sim.now(),
            firings_before: sim.gate_firings(),
            smoke_before: sim.events().count(EventKind::Smoke),
            trip_time: Duration::ZERO,
            tick_time: Duration::ZERO,
            stages: vec![(Duration::ZERO, 0); Stage::ALL.len()],
            overhead: Duration::MAX,
            stride: 1,
            until_sample: 0,
        })
    }

    pub fn repeat(&mut self, sim: &mut Simulation, steps: &[Step], times: u64) {
        let started = Instant::now();
        match *steps {
            [Step::Tick(ticks)] => self.run(sim, times.saturating_mul(ticks.into())),
            [_] => {
                drive::repeat(sim, steps, times);
                self.trip_time += started.elapsed();
            }
            _ => {
                (0..times).for_each(|_| steps.iter().for_each(|&step| self.repeat(sim, &[step], 1)))
            }
        }
    }

    fn run(&mut self, sim: &mut Simulation, mut ticks: u64) {
        while ticks > 0 {
            let started = Instant::now();
            let stretch = ticks.min(self.until_sample);
            if stretch > 0 {
                sim.run(stretch);
                self.until_sample -= stretch;
            } else {
                self.sample(sim);
            }
            self.tick_time += started.elapsed();
            ticks -= stretch.max(1);
        }
    }

    fn sample(&mut self, sim: &mut Simulation) {
        let tick = sim.now();
        while sim.now() == tick {
            let started = Instant::now();
            let (total, runs) = &mut self.stages[sim.step_stage() as usize];
            let took = started.elapsed();
            (*total, *runs) = (*total + took, runs.saturating_add(1));
            self.overhead = self.overhead.min(took);
        }
        // Even and odd ticks have different stages, so samples come in pairs.
        if (sim.now().0 - self.first_tick.0).is_multiple_of(2) {
            let sampled: Duration = self.stages.iter().map(|&(total, _)| total).sum();
            let too_much = sampled * SAMPLE_SHARE > self.tick_time;
            self.stride = if too_much {
                self.stride.saturating_add(self.stride / 2 + 1)
            } else {
                self.stride / 2
            };
            self.until_sample = self.stride.saturating_mul(2);
        }
    }

    fn stage_times(&self) -> Vec<StageTime> {
        let own = |&(total, runs): &(Duration, u32)| {
            total
                .saturating_sub(self.overhead.saturating_mul(runs))
                .as_secs_f64()
        };
        let all: f64 = self.stages.iter().map(own).sum();
        let scale = self.tick_time.as_secs_f64() / all.max(f64::MIN_POSITIVE);
        let stages = Stage::ALL
            .iter()
            .zip(&self.stages)
            .map(|(stage, sample)| (stage.to_string(), own(sample) * scale));
        stages
            .chain([(
                "Trips Between Ticks".to_owned(),
                self.trip_time.as_secs_f64(),
            )])
            .filter(|&(_, seconds)| seconds > 0.0)
            .map(|(stage, seconds)| StageTime { stage, seconds })
            .collect()
    }

    pub fn report(&self, sim: &mut Simulation) -> Profile {
        let wiring = sim.wire_profile().unwrap_or_default();
        let changes = sim
            .redstone_activities()
            .into_iter()
            .map(|(at, activity)| (at, activity.changes))
            .collect();
        Profile {
            ticks: sim.now().0 - self.first_tick.0,
            seconds: (self.tick_time + self.trip_time).as_secs_f64(),
            stages: self.stage_times(),
            gate_firings: sim.gate_firings() - self.firings_before,
            smoke: sim.events().count(EventKind::Smoke) - self.smoke_before,
            ..Profile::from_counts(wiring, changes, sim.labels())
        }
    }
}
