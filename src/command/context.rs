//! What a command has to work with.

use std::{path::PathBuf, sync::Arc};

use itertools::Itertools;

use super::{
    Error, Session,
    args::Args,
    catalogue,
    error::{Result, refuse},
    printable, verbs,
};
use crate::{
    analysis::{self, Drive, Halt, Input, Moment, Signal, Step},
    formats::Output,
    machine::Machine,
    progress::Progress,
    sim::Simulation,
    workbench::{Outcome, Request},
    world::{Pos, Tick},
};

/// Idle ticks are skipped, so any count is within reach. This one leaves room to add to it.
const LAST_MOMENT: u64 = 1 << 60;

pub(super) struct Context<'a> {
    pub session: &'a mut Session,
    pub sim: &'a mut Simulation,
    pub progress: &'a Progress,
    pub replies: Vec<String>,
    /// A standing expectation that has failed. It halts the run, and then fails the command.
    unmet: Option<Error>,
}

/// Commands change the world only through this, so that they can be watched and replayed, and so
/// that standing expectations see every tick.
impl Drive for Context<'_> {
    fn simulation(&self) -> &Simulation {
        self.sim
    }

    fn apply(&mut self, input: Input) -> Option<Halt> {
        match input {
            Input::Repeat(steps, times)
                if !self.session.world.standing.is_empty()
                    && steps.iter().any(|step| step.ticks() > 0) =>
            {
                (1..=times).find_map(|after| {
                    let mut halted = false;
                    for step in steps.iter().flat_map(|step| step.singly()) {
                        halted |= self.apply_whole(Input::Repeat(vec![step], 1)).is_some();
                    }
                    (halted || self.unmet.is_some()).then_some(Halt { after })
                })
            }
            _ => self.apply_whole(input),
        }
    }
}

impl<'a> Context<'a> {
    pub fn new(session: &'a mut Session, sim: &'a mut Simulation, progress: &'a Progress) -> Self {
        Self {
            session,
            sim,
            progress,
            replies: Vec::new(),
            unmet: None,
        }
    }

    /// Runs the command that the words start with, if there are any.
    pub fn dispatch(&mut self, args: &mut Args) -> Result {
        if args.is_empty() {
            return Ok(());
        }
        let result = (catalogue::take_verb(args)?.handler)(self, args);
        self.unmet.take().map_or(result, Err)
    }

    /// Hands a request to the workbench, and passes on what it has to say.
    pub fn submit(&mut self, request: Request) -> Result<Outcome> {
        let workbench = &mut self.session.world.workbench;
        let outcome = workbench.submit(self.sim, request, self.progress)?;
        let hits = outcome.hits.iter();
        self.reply_all(hits.map(|hit| format!("Breakpoint {}: {}", hit.index + 1, hit.what)));
        for warning in &outcome.warnings {
            self.session.notice(warning);
        }
        Ok(outcome)
    }

    fn apply_whole(&mut self, input: Input) -> Option<Halt> {
        let before = self.sim.now();
        let halt = self.submit(input.into()).ok()?.halt;
        if self.sim.now() > before && self.unmet.is_none() {
            self.unmet = verbs::check_standing(self).err();
        }
        halt
    }

    pub fn reply(&mut self, line: impl ToString) {
        self.replies.push(printable(line));
    }

    pub fn reply_all(&mut self, lines: impl IntoIterator<Item: ToString>) {
        self.replies.extend(lines.into_iter().map(printable));
    }

    /// How many ticks have run, as commands count them. Rewinding past `settle` makes it negative.
    pub fn ticks(&self) -> i128 {
        self.number_of(self.sim.now())
    }

    /// The number that commands give a tick. Those before `settle` are negative.
    pub fn number_of(&self, tick: Tick) -> i128 {
        i128::from(tick.0) - i128::from(self.session.world.origin.0)
    }

    /// Runs game ticks for a command that would be wrong if a breakpoint cut them short.
    pub fn wait(&mut self, ticks: u64) -> Result {
        match self.advance(ticks)? {
            Some(halt) if halt.after < ticks => refuse(format!(
                "halted after tick {}; {}",
                self.ticks() - 1,
                self.replies.join("; ")
            )),
            _ => Ok(()),
        }
    }

    /// Runs some game ticks.
    pub fn advance(&mut self, ticks: u64) -> Result<Option<Halt>> {
        self.run_steps(&[Step::Tick(1)], ticks)
    }

    /// Repeats steps until they are done, a breakpoint is hit or a standing expectation fails.
    pub fn run_steps(&mut self, steps: &[Step], times: u64) -> Result<Option<Halt>> {
        self.require_time(analysis::length(steps, times))?;
        let halt = self.repeat(steps, times, self.progress)?;
        self.unmet.take().map_or(Ok(halt), Err)
    }

    /// Refuses to run past the end of time.
    pub fn require_time(&self, moments: Moment) -> Result {
        let now = self
            .session
            .world
            .workbench
            .debugger
            .now()
            .max(self.sim.now().0);
        if now.saturating_add(moments) > LAST_MOMENT {
            return refuse(format!(
                "a world runs for at most {LAST_MOMENT} ticks and trips"
            ));
        }
        Ok(())
    }

    /// Whether a cell looks on. One with no such state is an error.
    pub fn level(&self, pos: Pos) -> Result<bool> {
        let cell = self.sim.cell(pos);
        analysis::level(&cell).ok_or_else(|| {
            Error::Refused(format!(
                "{} holds {}, which is neither on nor off",
                self.place(pos),
                cell.block
            ))
        })
    }

    /// Reads the rest of the line as a path.
    pub fn path(&self, args: &mut Args) -> Result<PathBuf> {
        Ok(self.session.folder.join(args.text("a path")?))
    }

    /// Reads the rest of the line as the path of a file to write, which must be free for that.
    pub fn output_path(&self, args: &mut Args, kind: Output) -> Result<PathBuf> {
        let path = self.session.output_path(args.text("a path")?.as_ref())?;
        kind.check(&path)?;
        Ok(path)
    }

    pub fn machine(&mut self) -> Result<Arc<Machine>> {
        let why = "this world has no machine file; put NAME.machine.ron beside it, or give `machine PATH`";
        self.session
            .machine(self.sim)
            .map_or_else(|| refuse(why), Ok)
    }

    /// The signals named by commands, then those of the machine file.
    pub fn signals(&self) -> impl Iterator<Item = &Signal> + Clone {
        let world = &self.session.world;
        world.signals.iter().chain(
            world
                .workbench
                .machine
                .iter()
                .flat_map(|machine| &machine.signals),
        )
    }

    pub fn signal(&self, name: &str) -> Result<Signal> {
        named("signal", name, self.signals(), |signal| &signal.name).cloned()
    }

    /// A position as the game of its tile writes it.
    pub fn place(&self, pos: Pos) -> String {
        analysis::place(self.sim.grid(), pos)
    }
}

/// Finds something by its name in any letter case, or lists the names that there are.
pub(super) fn named<'a, T>(
    what: &str,
    name: &str,
    all: impl IntoIterator<Item = &'a T, IntoIter: Clone>,
    name_of: impl Fn(&T) -> &String,
) -> Result<&'a T> {
    let all = all.into_iter();
    all.clone()
        .find(|item| name_of(item).eq_ignore_ascii_case(name))
        .ok_or_else(|| {
            let names = all.map(name_of).join(", ");
            let known = if names.is_empty() {
                "none".to_owned()
            } else {
                names
            };
            Error::Refused(format!("there is no {what} `{name}`; there are: {known}"))
        })
}
