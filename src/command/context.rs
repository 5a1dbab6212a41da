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
    analysis::{self, Drive, Halt, Input, Signal, Step},
    machine::Machine,
    progress::Progress,
    sim::Simulation,
    world::{Pos, Tick},
};

pub(super) struct Context<'a> {
    pub session: &'a mut Session,
    pub sim: &'a mut Simulation,
    pub progress: &'a Progress,
    pub replies: Vec<String>,
}

/// Commands change the world only through this, so that they can be watched and replayed.
impl Drive for Context<'_> {
    fn simulation(&self) -> &Simulation {
        self.sim
    }

    fn apply(&mut self, input: Input) -> Option<Halt> {
        let debugger = &mut self.session.world.debugger;
        let halt = debugger.attach(self.sim).apply(input);
        let hits = debugger.take_hits().into_iter();
        self.reply_all(hits.map(|hit| format!("Breakpoint {}: {}", hit.index + 1, hit.what)));
        halt
    }
}

impl Context<'_> {
    /// Runs the command that the words start with, if there are any.
    pub fn dispatch(&mut self, args: &mut Args) -> Result {
        if args.is_empty() {
            return Ok(());
        }
        (catalogue::take_verb(args)?.handler)(self, args)
    }

    pub fn reply(&mut self, line: impl ToString) {
        self.replies.push(printable(line));
    }

    pub fn reply_all(&mut self, lines: impl IntoIterator<Item: ToString>) {
        self.replies.extend(lines.into_iter().map(printable));
    }

    /// How many ticks have run, as commands count them.
    pub fn ticks(&self) -> u64 {
        self.sim.now().0.saturating_sub(self.session.world.origin.0)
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

    /// Runs some game ticks, and checks the standing expectations after each.
    pub fn advance(&mut self, ticks: u64) -> Result<Option<Halt>> {
        let progress = self.progress;
        if self.session.world.standing.is_empty() {
            return Ok(self.repeat(&[Step::Tick(1)], ticks, progress)?);
        }
        for after in 1..=ticks {
            let halt = self.repeat(&[Step::Tick(1)], 1, progress)?;
            verbs::check_standing(self)?;
            if halt.is_some() {
                return Ok(Some(Halt { after }));
            }
        }
        Ok(None)
    }

    /// Reads the rest of the line as a path.
    pub fn path(&self, args: &mut Args) -> Result<PathBuf> {
        Ok(self.session.folder.join(args.text("a path")?))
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
        world
            .signals
            .iter()
            .chain(world.machine.iter().flat_map(|machine| &machine.signals))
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
