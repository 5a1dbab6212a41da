//! The tools that watch a run, and the one path by which input reaches them.

use std::{ops::RangeInclusive, sync::Arc, time::Instant};

use super::{
    Breakpoint, Drive, Halt, History, Hit, Input, Moment, Probe, Profile, Step, breakpoints::Armed,
    drive, history::Point, profiler::Profiler,
};
use crate::{
    sim::{Checkpoint, Simulation},
    world::Build,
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
    /// Whether a journal is kept, and that once there has been any input.
    journal: Option<Option<Journal>>,
}

/// All the input since a build was loaded, configured or rewound.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    /// The build just before the first.
    pub start: Build,
    /// In order.
    pub inputs: Vec<Input>,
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

    /// Keeps a journal from now on, if it does not yet.
    pub fn keep_journal(&mut self) {
        self.journal.get_or_insert_default();
    }

    /// Ends the journal, and returns it unless there has been no input.
    pub fn take_journal(&mut self) -> Option<Journal> {
        self.journal.take().flatten()
    }

    /// Whether tracing is on.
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
        self.history = Some(History::new(budget, self.now));
        self.take_snapshot(sim);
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
    pub fn take_snapshot(&mut self, sim: &mut Simulation) {
        self.forget_future();
        if let Some(history) = &mut self.history {
            history.take_snapshot(sim);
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
        if let Some(point) = self.history.as_ref().and_then(|it| it.point_at(moment)) {
            self.replay_to(sim, point);
        }
    }

    /// The present as a point in history, unless it has been amended.
    pub(crate) fn point(&mut self) -> Option<Point> {
        self.history.as_mut()?.point()
    }

    /// Whether history still holds a point.
    pub(crate) fn holds(&self, point: Point) -> bool {
        self.history.as_ref().is_some_and(|it| it.holds(point))
    }

    /// Goes to a point that history [holds](Self::holds), on any branch, and makes it the latest.
    pub(crate) fn return_to(&mut self, sim: &mut Simulation, point: Point) {
        let left = self.now;
        self.replay_to(sim, point);
        self.change_branch(sim, left);
    }

    /// Starts again from a snapshot that was taken at a moment, and perhaps at a point in history.
    pub(crate) fn start_from(
        &mut self,
        sim: &mut Simulation,
        snapshot: &Arc<Checkpoint>,
        moment: Moment,
        point: Option<Point>,
    ) {
        let left = self.now;
        self.restore(sim, snapshot, Vec::new(), moment);
        if let Some(history) = &mut self.history {
            history.start_from(sim, Some(snapshot.clone()), moment, point);
        }
        self.change_branch(sim, left);
    }

    /// Puts the past out of reach of [`Self::seek`], though not of [`Self::return_to`].
    pub(crate) fn detach_past(&mut self, sim: &mut Simulation) {
        if let Some(history) = &mut self.history {
            history.start_from(sim, None, self.now, None);
            history.take_snapshot(sim);
        }
    }

    /// Carries out an input that takes no time, and keeps the future that was rewound. It joins
    /// the history with the next input, and is dropped by the next [`Self::seek`].
    pub(crate) fn amend(&mut self, sim: &mut Simulation, input: Input) {
        if let Some(history) = &mut self.history {
            history.amend(input.clone());
        }
        sim.apply(input);
        self.rearm(sim);
    }

    /// Makes the present the latest moment.
    pub(crate) fn forget_future(&mut self) {
        if let Some(history) = &mut self.history {
            history.forget_future();
        }
        self.probes.iter_mut().for_each(|probe| probe.cut(self.now));
    }

    fn replay_to(&mut self, sim: &mut Simulation, point: Point) {
        if let Some((snapshot, inputs)) = self.history.as_mut().and_then(|it| it.go_to(point)) {
            self.restore(sim, &snapshot, inputs, point.moment());
        }
    }

    fn restore(&mut self, sim: &mut Simulation, from: &Checkpoint, inputs: Vec<Input>, to: Moment) {
        sim.restore(from);
        self.journal.iter_mut().for_each(|journal| *journal = None);
        sim.trace_cascades(self.tracing);
        sim.record_redstone(self.tracing);
        for input in inputs {
            sim.apply(input);
        }
        self.now = to;
        self.rearm(sim);
        self.set_profiling(sim, self.is_profiling());
    }

    /// Keeps breakpoints from firing on a change that no run made.
    fn rearm(&mut self, sim: &Simulation) {
        for armed in &mut self.breakpoints {
            armed.poll(sim);
        }
    }

    fn change_branch(&mut self, sim: &Simulation, left: Moment) {
        self.forget_future();
        for probe in &mut self.probes {
            probe.cut(left);
            probe.sample(sim, self.now);
        }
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
            if history.wants_snapshot(length > 0) {
                history.take_snapshot(self.sim);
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
        if let Some(journal) = &mut self.debugger.journal {
            let start = || Journal {
                start: self.sim.snapshot(),
                inputs: Vec::new(),
            };
            journal.get_or_insert_with(start).inputs.push(input.clone());
        }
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
