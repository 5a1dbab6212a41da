//! The tools that watch a run, and the one path by which input reaches them.

use std::{ops::RangeInclusive, time::Instant};

use super::{
    Breakpoint, Drive, Halt, History, Hit, Input, Moment, Probe, Profile, Step, breakpoints::Armed,
    drive, profiler::Profiler,
};
use crate::{
    sim::Simulation,
    world::{Placed, Pos},
};

/// Probes, breakpoints, history, tracing and the profiler for one simulation. All start off.
#[derive(Default)]
pub struct Debugger {
    now: Moment,
    probes: Vec<Probe>,
    breakpoints: Vec<Armed>,
    hits: Vec<Hit>,
    history: Option<History>,
    profiler: Option<Profiler>,
    tracing: bool,
}

/// A simulation whose input a [`Debugger`] watches.
pub struct Attached<'a> {
    debugger: &'a mut Debugger,
    sim: &'a mut Simulation,
}

impl Debugger {
    /// Lets input through to a simulation. History is only right if all of it goes this way.
    pub fn attach<'a>(&'a mut self, sim: &'a mut Simulation) -> Attached<'a> {
        Attached {
            debugger: self,
            sim,
        }
    }

    /// The ticks and trips that have been run through it.
    pub fn now(&self) -> Moment {
        self.now
    }

    /// Starts or stops keeping what [`why`](super::why) and [`CascadeCursor`](super::CascadeCursor) need.
    pub fn set_tracing(&mut self, sim: &mut Simulation, on: bool) {
        // Tracing and profiling share redstone's recording.
        if on != self.tracing && !self.is_profiling() {
            sim.record_redstone(on);
        }
        self.tracing = on;
        sim.trace_cascades(on);
    }

    /// Whether it is keeping that.
    pub fn is_tracing(&self) -> bool {
        self.tracing
    }
}

/// Probes and breakpoints. While there are any, the simulation is read after every tick and trip.
impl Debugger {
    /// Starts recording a probe, in place of any with the same name.
    pub fn add_probe(&mut self, sim: &Simulation, mut probe: Probe) {
        self.remove_probe(&probe.signal.name);
        probe.sample(sim, self.now);
        self.probes.push(probe);
    }

    /// Removes a probe, and says whether there was one of that name.
    pub fn remove_probe(&mut self, name: &str) -> bool {
        self.probes
            .extract_if(.., |probe| probe.signal.name.eq_ignore_ascii_case(name))
            .count()
            > 0
    }

    /// Renames a probe and keeps its waveform, unless another has the new name. Says whether it did.
    pub fn rename_probe(&mut self, old: &str, new: &str) -> bool {
        let named = |name| {
            self.probes
                .iter()
                .position(|probe| probe.signal.name.eq_ignore_ascii_case(name))
        };
        let renamed = named(old).filter(|&index| named(new).is_none_or(|other| other == index));
        if let Some(index) = renamed {
            self.probes[index].signal.name = new.to_owned();
        }
        renamed.is_some()
    }

    /// The probes, with their waveforms.
    pub fn probes(&self) -> &[Probe] {
        &self.probes
    }

    /// Makes runs halt on something.
    pub fn add_breakpoint(&mut self, sim: &Simulation, breakpoint: Breakpoint) {
        self.breakpoints.push(Armed::new(breakpoint, sim));
    }

    /// Removes a breakpoint by its index in [`Self::breakpoints`].
    pub fn remove_breakpoint(&mut self, index: usize) -> Option<Breakpoint> {
        (index < self.breakpoints.len()).then(|| self.breakpoints.remove(index).breakpoint)
    }

    /// The breakpoints, oldest first.
    pub fn breakpoints(&self) -> impl ExactSizeIterator<Item = &Breakpoint> {
        self.breakpoints.iter().map(|armed| &armed.breakpoint)
    }

    /// What caused the latest [`Halt`], unless it has been taken already.
    pub fn take_hits(&mut self) -> Vec<Hit> {
        std::mem::take(&mut self.hits)
    }
}

/// Rewinding.
impl Debugger {
    /// Starts a history from now, which keeps about `budget` bytes beyond one copy of the world.
    pub fn start_history(&mut self, sim: &mut Simulation, budget: usize) {
        self.history = Some(History::new(budget));
        self.checkpoint(sim);
    }

    /// Ends and frees the history.
    pub fn stop_history(&mut self) {
        self.history = None;
    }

    /// The history, if one is being kept.
    pub fn history(&self) -> Option<&History> {
        self.history.as_ref()
    }

    /// Takes a snapshot now. That happens by itself, except after a change that went around
    /// [`Self::attach`].
    pub fn checkpoint(&mut self, sim: &mut Simulation) {
        self.forget_future();
        if let Some(history) = &mut self.history {
            history.checkpoint(sim, self.now);
        }
    }

    /// The moments that [`Self::seek`] can go to.
    pub fn reach(&self) -> RangeInclusive<Moment> {
        self.history
            .as_ref()
            .and_then(History::reach)
            .unwrap_or(self.now..=self.now)
    }

    /// Goes back or forward to the nearest moment in reach. What came later is kept until new
    /// input replaces it. A profile starts again.
    pub fn seek(&mut self, sim: &mut Simulation, moment: Moment) {
        let moment = moment.clamp(*self.reach().start(), *self.reach().end());
        let Some((checkpoint, inputs)) = self
            .history
            .as_ref()
            .and_then(|history| history.route(moment))
        else {
            return;
        };
        sim.restore(checkpoint);
        sim.trace_cascades(self.tracing);
        sim.record_redstone(self.tracing);
        for input in inputs {
            sim.apply(input);
        }
        self.now = moment;
        for armed in &mut self.breakpoints {
            armed.poll(sim);
        }
        self.set_profiling(sim, self.is_profiling());
    }

    fn forget_future(&mut self) {
        if let Some(history) = &mut self.history {
            history.cut(self.now);
        }
        self.probes.iter_mut().for_each(|probe| probe.cut(self.now));
    }
}

/// Profiling.
impl Debugger {
    /// Starts a new profile, or stops and discards the one being taken.
    pub fn set_profiling(&mut self, sim: &mut Simulation, on: bool) {
        if on || !self.tracing {
            sim.record_redstone(on);
        }
        self.profiler = Profiler::switch(sim, on);
    }

    /// Whether a profile is being taken.
    pub fn is_profiling(&self) -> bool {
        self.profiler.is_some()
    }

    /// The profile so far, if one is being taken.
    pub fn profile(&self, sim: &mut Simulation) -> Option<Profile> {
        Some(self.profiler.as_ref()?.report(sim))
    }
}

impl Attached<'_> {
    /// Replaces cells at once, and returns the edit that undoes it.
    pub fn edit(&mut self, changes: Vec<(Pos, Placed)>) -> Vec<(Pos, Placed)> {
        self.debugger.forget_future();
        let started = Instant::now();
        let kept = self
            .debugger
            .history
            .is_some()
            .then(|| Input::Edit(changes.clone()));
        let undo = self.sim.edit(changes);
        if let Some(input) = kept {
            self.record(input, 0, started);
        }
        undo
    }

    fn repeat_unwatched(&mut self, steps: &[Step], times: u64) {
        match &mut self.debugger.profiler {
            Some(profiler) => profiler.repeat(self.sim, steps, times),
            None => drive::repeat(self.sim, steps, times),
        }
        self.debugger.now = self
            .debugger
            .now
            .saturating_add(drive::length(steps, times));
    }

    /// A repetition is always finished, so that a machine never stops in mid-cycle.
    fn repeat_watched(&mut self, steps: &[Step], times: u64) -> Option<Halt> {
        (1..=times).find_map(|after| {
            let mut hit = false;
            for step in steps.iter().flat_map(|step| step.singly()) {
                self.repeat_unwatched(&[step], 1);
                hit |= self.observe();
            }
            hit.then_some(Halt { after })
        })
    }

    /// Samples the probes, and says whether a breakpoint is hit.
    fn observe(&mut self) -> bool {
        let Debugger {
            now,
            probes,
            breakpoints,
            hits,
            ..
        } = self.debugger;
        probes
            .iter_mut()
            .for_each(|probe| probe.sample(self.sim, *now));
        let mut any = false;
        for (index, armed) in breakpoints.iter_mut().enumerate() {
            if let Some((at, what)) = armed.poll(self.sim) {
                hits.retain(|hit| hit.index != index);
                hits.push(Hit { index, at, what });
                any = true;
            }
        }
        any
    }

    fn record(&mut self, input: Input, length: Moment, started: Instant) {
        if let Some(history) = &mut self.debugger.history {
            history.record(input, length, started.elapsed());
            if history.wants_checkpoint() {
                history.checkpoint(self.sim, self.debugger.now);
            }
        }
    }
}

impl Drive for Attached<'_> {
    fn simulation(&self) -> &Simulation {
        self.sim
    }

    fn apply(&mut self, input: Input) -> Option<Halt> {
        self.debugger.forget_future();
        self.debugger.hits.clear();
        let (before, tick, started) = (self.debugger.now, self.sim.now(), Instant::now());
        let (done, halt) = match input {
            Input::Repeat(steps, times)
                if self.debugger.probes.is_empty() && self.debugger.breakpoints.is_empty() =>
            {
                self.repeat_unwatched(&steps, times);
                (Some(Input::Repeat(steps, times)), None)
            }
            Input::Repeat(steps, times) => {
                let halt = self.repeat_watched(&steps, times);
                (
                    Some(Input::Repeat(steps, halt.map_or(times, |halt| halt.after))),
                    halt,
                )
            }
            _ => {
                let kept = self.debugger.history.is_some().then(|| input.clone());
                self.sim.apply(input);
                self.debugger.now += self.sim.now().0 - tick.0;
                (kept, self.observe().then_some(Halt { after: 1 }))
            }
        };
        let length = self.debugger.now - before;
        if let Some(input) = done {
            self.record(input, length, started);
        }
        halt
    }
}
