//! Carries out each request.

use std::{path::Path, sync::Arc};

use rustc_hash::FxHashSet;

use super::{
    design::Design,
    editing::{Change, Changes, Edit},
    request::{Error, LaterEdits, Outcome, Request, Running, Warning},
    timeline::{Difference, Subject, Timeline, Version},
};
use crate::{
    analysis::{Debugger, Drive, Halt, Input},
    machine::{Machine, Program},
    progress::Progress,
    sim::{Action, Checkpoint, Simulation},
    world::{
        Block, Cell, Click, Dir, Placed, Pos, Setting, Tick,
        minecraft::{Gap, Strength, Unsimulated},
    },
};

/// The cells replaced between two looks at whether to stop.
const CELLS_A_SLICE: usize = 1 << 12;

/// The timeline, the debugger and the machine of one build.
///
/// The simulation is lent with each request, since it may be part of a host's world. The timeline
/// is only right if nothing else changes it.
#[derive(Default)]
pub struct Workbench {
    pub(crate) debugger: Debugger,
    pub(crate) machine: Option<Arc<Machine>>,
    running: Running,
    later_edits: LaterEdits,
    timeline: Option<Timeline>,
    /// The build before the settings that have just been made, with those.
    unconfigured: Option<(Checkpoint, Vec<Setting>)>,
    /// What the user has been told is not simulated: the kinds of block placed, and the places reached.
    told_placed: FxHashSet<(Gap, &'static str)>,
    told_reached: FxHashSet<(Gap, Pos)>,
}

impl Workbench {
    /// Carries out one request.
    pub fn submit(
        &mut self,
        sim: &mut Simulation,
        request: Request,
        progress: &Progress,
    ) -> Result<Outcome, Error> {
        let mut job = Job {
            bench: self,
            sim,
            progress,
            outcome: Outcome::default(),
        };
        job.carry_out(request)?;
        job.start_timeline();
        job.tell_reached();
        Ok(job.outcome)
    }

    /// Chooses what a rewind does with the edits that it passes. Call it before history is kept.
    pub fn set_later_edits(&mut self, later_edits: LaterEdits) {
        self.later_edits = later_edits;
    }

    /// The probes, breakpoints, trace and profile, which watch the build without changing it.
    pub fn debugger(&mut self) -> &mut Debugger {
        &mut self.debugger
    }

    /// The build's machine: the one that it was given, or else a built-in one that fits.
    pub fn machine(&mut self, sim: &Simulation) -> Option<Arc<Machine>> {
        if self.machine.is_none() {
            self.machine = Machine::detect(sim).map(Arc::new);
        }
        self.machine.clone()
    }

    /// What the machine has been asked to run.
    pub fn running(&self) -> &Running {
        &self.running
    }

    /// The version of the design. A save is up to date for as long as this stays the same.
    pub fn version(&self) -> Version {
        self.timeline
            .as_ref()
            .map(Timeline::version)
            .unwrap_or_default()
    }

    /// Whether there is something to undo.
    pub fn can_undo(&self) -> bool {
        self.timeline.as_ref().is_some_and(Timeline::can_undo)
    }

    /// Whether there is something to redo.
    pub fn can_redo(&self) -> bool {
        self.timeline.as_ref().is_some_and(Timeline::can_redo)
    }

    /// The checkpoints, oldest first, each with the tick that comes next there.
    pub fn checkpoints(&self) -> impl Iterator<Item = (&str, Tick)> {
        self.timeline.iter().flat_map(Timeline::checkpoints)
    }

    /// Whether an edit, such as a changed setting, waits for the next tick.
    pub fn edit_waits(sim: &Simulation) -> bool {
        Change::is_waiting(sim)
    }
}

/// A request in progress.
struct Job<'a> {
    bench: &'a mut Workbench,
    sim: &'a mut Simulation,
    progress: &'a Progress,
    outcome: Outcome,
}

impl Drive for Job<'_> {
    fn simulation(&self) -> &Simulation {
        self.sim
    }

    fn apply(&mut self, input: Input) -> Option<Halt> {
        let Ok((timeline, mut subject)) = self.timeline() else {
            return self.pass(input);
        };
        timeline.resume(&mut subject);
        let sim = &*subject.sim;
        let cells = |change| Difference::Cells(Arc::new(change));
        let difference = match &input {
            Input::Edit(changes) => Some(cells(Change::new(sim, changes, None))),
            Input::Act(action) => Change::of_action(sim, action).map(cells),
            Input::PixelRule(rule) if *rule != sim.pixel_rule() => Some(Difference::Settings),
            _ => None,
        };
        let edit = difference.map(|difference| (timeline.bookmark(&mut subject), difference));
        if !matches!(input, Input::Edit(_)) {
            timeline.end_pause();
        }
        let halt = self.pass(input);
        if let (Some((before, difference)), Ok((timeline, mut subject))) = (edit, self.timeline()) {
            timeline.record(&mut subject, before, difference);
        }
        halt
    }
}

impl Job<'_> {
    fn carry_out(&mut self, request: Request) -> Result<(), Error> {
        if !matches!(request, Request::Configure(_) | Request::KeepHistory(_)) {
            self.bench.unconfigured = None;
        }
        match request {
            Request::Configure(setting) => self.configure(setting),
            Request::Input(input) => self.outcome.halt = self.apply(input),
            Request::Click(pos) => self.click(pos),
            Request::Edit(edit) => self.edit(edit)?,
            Request::Replace(changes) => self.recorded(|job| job.replace(&changes))?,
            Request::SetLabels(labels) => {
                let bookmark =
                    |(timeline, mut subject): (&mut Timeline, _)| timeline.bookmark(&mut subject);
                let before = self.timeline().map(bookmark);
                *self.sim.labels_mut() = labels;
                if let (Ok(before), Ok((timeline, mut subject))) = (before, self.timeline()) {
                    timeline.record(&mut subject, before, Difference::Settings);
                }
            }
            Request::AddRecipes(recipes) => {
                _ = self.on_timeline(Timeline::resume);
                self.sim.add_recipes(recipes);
                self.bench.debugger.detach_past(self.sim);
                _ = self.on_timeline(|timeline, _| timeline.bump_version());
            }
            Request::KeepHistory(budget) => {
                _ = self.on_timeline(Timeline::resume);
                match budget {
                    Some(budget) => self.bench.debugger.start_history(self.sim, budget),
                    None => self.bench.debugger.stop_history(),
                }
            }
            Request::Seek(moment) => self.on_timeline(|it, subject| it.seek(subject, moment))?,
            Request::Undo => self.on_timeline(Timeline::undo)??,
            Request::Redo => self.on_timeline(Timeline::redo)??,
            Request::Reset => self.on_timeline(Timeline::reset)?,
            Request::SetCheckpoint(name) => {
                self.timeline()?;
                self.finish_tick();
                self.on_timeline(|it, subject| it.set_checkpoint(subject, name))?;
            }
            Request::RemoveCheckpoint(name) => self.timeline()?.0.remove_checkpoint(&name)?,
            Request::Restore(name) => {
                self.on_timeline(|it, subject| it.restore(subject, &name))??
            }
            Request::LoadProgram(path) => self.load_program(&path)?,
            Request::Clock(cycles) => {
                let machine = self.machine()?;
                machine.check_clock(self.sim)?;
                self.outcome.halt = machine.clock(self, cycles);
                self.bench.running.cycles += self.outcome.halt.map_or(cycles, |halt| halt.after);
            }
            Request::FinishInstruction => {
                self.bench.running.cycles += self.machine()?.finish_instruction(self)?;
            }
            Request::ResetMachine => {
                self.machine()?.reset(self)?;
                self.bench.running.cycles = 0;
            }
            Request::PressKey(name) => {
                if let Some(key) = self.machine()?.key(&name) {
                    key.check(self.sim)?;
                    key.press(self);
                }
            }
        }
        Ok(())
    }

    fn finish_tick(&mut self) {
        while !self.sim.is_between_ticks() {
            self.apply(Input::Stage);
        }
    }

    fn configure(&mut self, setting: Setting) {
        self.finish_tick();
        let before = self.on_timeline(Timeline::before_jump);
        let unconfigured = self
            .bench
            .unconfigured
            .take()
            .or_else(|| Some((self.sim.checkpoint()?, Vec::new())));
        let Some((original, mut settings)) = unconfigured else {
            return;
        };
        settings.push(setting);

        let mut start = original.clone();
        start.build = start.build.configured(&settings);
        let (start, debugger) = (Arc::new(start), &mut self.bench.debugger);
        debugger.start_from(self.sim, &start, debugger.now(), None);
        if let Ok(before) = before {
            _ = self.on_timeline(|timeline, subject| {
                timeline.configured(subject, before, start, setting)
            });
        }
        self.bench.unconfigured = Some((original, settings));
    }

    /// The timeline starts with the first history, or else at the end of the tick then in progress.
    fn start_timeline(&mut self) {
        let bench = &mut *self.bench;
        if bench.timeline.is_none() && bench.debugger.history().is_some() {
            let design = Design::new(self.sim, bench.debugger.now());
            bench.timeline = design.map(|design| Timeline::new(design, bench.later_edits));
        }
    }

    fn timeline(&mut self) -> Result<(&mut Timeline, Subject<'_>), Error> {
        let timeline = self.bench.timeline.as_mut().ok_or(Error::NoHistory)?;
        let subject = Subject {
            sim: self.sim,
            debugger: &mut self.bench.debugger,
            running: &mut self.bench.running,
            warnings: &mut self.outcome.warnings,
        };
        Ok((timeline, subject))
    }

    fn on_timeline<T>(
        &mut self,
        work: impl FnOnce(&mut Timeline, &mut Subject) -> T,
    ) -> Result<T, Error> {
        let (timeline, mut subject) = self.timeline()?;
        Ok(work(timeline, &mut subject))
    }

    /// Hands an input to the debugger, with no entry on the timeline.
    fn pass(&mut self, input: Input) -> Option<Halt> {
        match &input {
            Input::Edit(changes) => {
                self.tell_placed(changes.iter().map(|(pos, placed)| (*pos, placed)))
            }
            &Input::Act(Action::Place(pos, block)) => {
                self.tell_placed([(pos, &Cell::from(block).into())])
            }
            _ => {}
        }
        let halt = self.bench.debugger.attach(self.sim).apply(input);
        self.outcome.hits.extend(self.bench.debugger.take_hits());
        halt
    }

    /// Warns of each kind of block that is not wholly simulated, the first time that one is placed.
    fn tell_placed<'p>(&mut self, cells: impl IntoIterator<Item = (Pos, &'p Placed)>) {
        let mut seen = FxHashSet::default();
        let news = cells.into_iter().filter_map(|(at, placed)| {
            let items = placed.data.as_ref().map_or(&[][..], |data| &data.items);
            let block = placed
                .cell
                .block
                .minecraft()
                .filter(|&it| seen.insert(it) || !items.is_empty())?;
            let gap = block.gap(items)?;
            (self
                .bench
                .told_placed
                .insert((gap, block.appearance.name())))
            .then_some(Unsimulated { gap, block, at })
        });
        let sentences = Unsimulated::summarise(news).into_iter();
        self.outcome
            .warnings
            .extend(sentences.map(Warning::Unsimulated));
    }

    fn tell_reached(&mut self) {
        for reached in self.sim.events().unsimulated() {
            if self.bench.told_reached.insert((reached.gap, reached.at)) {
                let sentence = format!("The run has reached what is not simulated: {reached}.");
                self.outcome.warnings.push(Warning::Unsimulated(sentence));
            }
        }
    }

    /// Does some work that changes cells, as one entry on the timeline.
    fn recorded(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<Change, Error>,
    ) -> Result<(), Error> {
        let before = self.on_timeline(|timeline, subject| {
            timeline.resume(subject);
            timeline.bookmark(subject)
        });
        let change = Difference::Cells(work(self)?.into());
        if let Ok(before) = before {
            self.on_timeline(|timeline, subject| timeline.record(subject, before, change))?;
        }
        Ok(())
    }

    fn replace(&mut self, changes: &Changes) -> Result<Change, Error> {
        self.progress.start(changes.len() as u64);
        let mut change = Change::new(self.sim, &[], None);
        for slice in changes.chunks(CELLS_A_SLICE) {
            change.extend(Change::new(self.sim, slice, None));
            self.pass(Input::Edit(slice.to_vec()));
            if let Err(cancelled) = self.progress.advance(slice.len() as u64) {
                self.pass(Input::Edit(change.inverse().cells()));
                return Err(cancelled.into());
            }
        }
        Ok(change)
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        if let Some(pos) = edit.clicks(self.sim) {
            self.click(pos);
            return Ok(());
        }
        let changes = edit.plan(self.sim)?;
        if changes.is_empty() {
            return Ok(());
        }
        let tiles = changes
            .iter()
            .filter(|(_, it)| it.cell.block.tile().is_some());
        let tiles = Vec::from_iter(tiles.map(|(pos, _)| *pos));
        self.recorded(|job| {
            let change = Change::new(job.sim, &changes, Some(edit));
            job.pass(Input::Edit(changes));
            Ok(change)
        })?;
        let block = |pos| self.sim.grid().block(pos);
        let falls = |pos: Pos| block(pos).breaks_beside(Dir::South, block(pos.step(Dir::South)));
        if tiles.into_iter().any(falls) {
            self.outcome.warnings.push(Warning::LooseLamp);
        }
        Ok(())
    }

    fn click(&mut self, pos: Pos) {
        let block = self.sim.cell(pos).block;
        match block.click() {
            Some(Click::Open) => {
                let pos = block.tile().map_or(pos, |tile| tile.area(pos).min);
                let contents = self.sim.grid().data(pos).cloned().unwrap_or_default();
                self.outcome.opened = Some((pos, block, contents));
            }
            Some(Click::Step { on }) => self.act(Action::Stand(pos, on.into())),
            Some(Click::Shoot) => self.act(Action::Shoot(pos, Strength::MAX)),
            None if block == Block::Air => {}
            Some(Click::Use | Click::Adjust) | None => self.act(Action::Use(pos)),
        }
    }

    fn machine(&mut self) -> Result<Arc<Machine>, Error> {
        self.bench.machine(self.sim).ok_or(Error::NoMachine)
    }

    fn load_program(&mut self, path: &Path) -> Result<(), Error> {
        let (machine, progress) = (self.machine()?, self.progress);
        machine.load(self, &Program::open(path)?, progress)?;
        self.bench.running = Running {
            program: (path.file_name()).map(|name| name.to_string_lossy().into_owned()),
            cycles: 0,
        };
        Ok(())
    }
}
