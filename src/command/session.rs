//! What the language remembers from one line to the next.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    args::Args,
    context::Context,
    error::{Error, refuse},
    printable,
    verbs::{self, ClockMonitor, Standing, TruthTable},
};
use crate::{
    analysis::{CascadeCursor, Debugger, Signal},
    formats, gallery,
    machine::{Layout, Machine},
    progress::Progress,
    sim::Simulation,
    world::{Build, Engine, Tick},
};

/// The state of the command language. The world that it acts on is passed in with each line.
#[derive(Default)]
pub struct Session {
    /// The folder that paths are relative to; by default the current one.
    pub folder: PathBuf,
    /// The seed for worlds that are loaded; by default each keeps its own.
    pub seed: Option<u64>,
    pub(super) layout: Option<Layout>,
    pub(super) world: WorldState,
    /// The text so far of a world written inline.
    pub(super) inline_world: Option<String>,
    pub(super) last_replies: Vec<String>,
    notices: Vec<String>,
    pub(super) expectations: u64,
    pub(super) exited: bool,
    worlds_started: u64,
}

/// What is forgotten when another world is loaded.
#[derive(Default)]
pub(super) struct WorldState {
    pub path: Option<PathBuf>,
    pub machine: Option<Arc<Machine>>,
    pub signals: Vec<Signal>,
    pub monitor: Option<ClockMonitor>,
    /// The tick that commands call 0.
    pub origin: Tick,
    pub standing: Vec<Standing>,
    pub table: Option<TruthTable>,
    pub debugger: Debugger,
    pub cascade: Option<CascadeCursor>,
}

impl Session {
    /// Runs one line, and returns its replies, which are safe to print.
    pub fn execute(
        &mut self,
        sim: &mut Simulation,
        line: &str,
        progress: &Progress,
    ) -> Result<Vec<String>, Error> {
        let mut cx = Context::new(self, sim, progress);
        if cx.session.inline_world.is_some() {
            verbs::continue_inline_world(&mut cx, line)?;
        } else {
            cx.dispatch(&mut Args::new(line)?)?;
        }
        verbs::report_finished_clock(&mut cx);
        let replies = cx.replies;
        if !replies.is_empty() {
            self.last_replies.clone_from(&replies);
        }
        Ok(replies)
    }

    /// Ends a script: runs on until every `expect ... during` has been decided.
    pub fn finish(&mut self, sim: &mut Simulation, progress: &Progress) -> Result<(), Error> {
        if self.inline_world.is_some() {
            return refuse("the world written here has no `end` line");
        }
        verbs::decide_standing(&mut Context::new(self, sim, progress))
    }

    /// Loads a world with its machine file, and forgets what was said about the last one.
    pub fn open(
        &mut self,
        path: &Path,
        engine: Engine,
        progress: &Progress,
    ) -> Result<Simulation, Error> {
        if let Some(example) = gallery::at(path)? {
            return Ok(self.start(example.build(), engine));
        }
        let path = self.folder.join(path);
        let machine = Machine::beside(&path)?;
        let loaded = formats::load(&path, progress)?;
        for notice in loaded.notices {
            self.notice(notice);
        }
        let sim = self.start(loaded.build, engine);
        self.world.path = Some(path);
        self.world.machine = machine.map(Arc::new);
        Ok(sim)
    }

    /// Starts a build, and forgets what was said about the last one.
    pub fn start(&mut self, mut build: Build, engine: Engine) -> Simulation {
        build.dice = self.seed.map_or(build.dice, Into::into);
        self.world = WorldState::default();
        self.worlds_started += 1;
        Simulation::new(build, engine)
    }

    /// How many worlds it has started. A rise after [`Self::execute`] means a new world.
    pub fn worlds_started(&self) -> u64 {
        self.worlds_started
    }

    /// The file that the world came from, if the session loaded it.
    pub fn world_path(&self) -> Option<&Path> {
        self.world.path.as_deref()
    }

    /// The world's machine: the one that was set or found beside it, or else a built-in one.
    pub fn machine(&mut self, sim: &Simulation) -> Option<Arc<Machine>> {
        if self.world.machine.is_none() {
            self.world.machine = Machine::detect(sim).map(Arc::new);
        }
        self.world.machine.clone()
    }

    /// The probes, breakpoints, history and profile that the commands use.
    pub fn debugger(&mut self) -> &mut Debugger {
        &mut self.world.debugger
    }

    /// Says which machine the world is.
    pub fn set_machine(&mut self, machine: Machine) {
        self.world.machine = Some(Arc::new(machine));
    }

    pub(super) fn notice(&mut self, text: impl ToString) {
        self.notices.push(printable(text));
    }

    /// Remarks that are not replies, such as what a file lost in saving. They are safe to print.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Whether `exit` has been given.
    pub fn has_exited(&self) -> bool {
        self.exited
    }
}
