//! What the language remembers from one line to the next.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    Bundle, Written,
    args::Args,
    bundle,
    context::Context,
    error::{Error, refuse},
    printable,
    verbs::{self, ClockMonitor, Standing, TruthTable},
};
use crate::{
    analysis::{CascadeCursor, Debugger, Signal},
    formats::{self, Existing, SaveOptions},
    gallery,
    machine::{Layout, Machine},
    progress::Progress,
    sim::Simulation,
    workbench::Workbench,
    world::{Build, Engine, Pos, Tick},
};

/// The state of the command language. The world that it acts on is passed in with each line.
#[derive(Default)]
pub struct Session {
    /// The folder that paths are relative to; by default the current one.
    pub folder: PathBuf,
    /// The seed for worlds that are loaded; by default each keeps its own.
    pub seed: Option<u64>,
    /// Whether commands may write only within [`Self::folder`].
    pub confined: bool,
    /// Whether a new Terraria world may be larger than the unmodded game can load.
    pub oversize: bool,
    /// How a program hung, until the script shows that it expected as much.
    pub(super) hang: Option<String>,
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
    /// The files that it came from or was saved to, each with the offset at which it lies there.
    pub files: FxHashMap<PathBuf, Pos>,
    /// The file that it was last saved to, until a front end has taken note.
    pub just_saved: Option<PathBuf>,
    /// What is added to the positions in commands.
    pub offset: Pos,
    pub signals: Vec<Signal>,
    pub monitor: Option<ClockMonitor>,
    /// The tick that commands call 0.
    pub origin: Tick,
    pub standing: Vec<Standing>,
    pub table: Option<TruthTable>,
    pub workbench: Workbench,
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
            let mut args = Args::new(line)?;
            (args.offset, args.space) = (cx.session.world.offset, cx.sim.space());
            cx.dispatch(&mut args)?;
        }
        verbs::report_finished_clock(&mut cx);
        let replies = cx.replies;
        if !replies.is_empty() {
            self.last_replies.clone_from(&replies);
        }
        Ok(replies)
    }

    /// Ends a script: runs on until every `expect ... during` has been decided. It fails if a
    /// program hung, and no `expect reply` looked for that.
    pub fn finish(&mut self, sim: &mut Simulation, progress: &Progress) -> Result<(), Error> {
        if self.inline_world.is_some() {
            return refuse("the world written here has no `end` line");
        }
        verbs::decide_standing(&mut Context::new(self, sim, progress))?;
        self.hang.take().map_or(Ok(()), refuse)
    }

    /// Loads a world with its machine file, and forgets what was said about the last one.
    pub fn open(
        &mut self,
        path: &Path,
        engine: Engine,
        progress: &Progress,
    ) -> Result<Simulation, Error> {
        let mut sim = Simulation::new(Build::default(), engine);
        self.load(&mut sim, path, progress).map(|()| sim)
    }

    /// The same, into a simulation that there already is. If that fails, it is untouched.
    pub fn load(
        &mut self,
        sim: &mut Simulation,
        path: &Path,
        progress: &Progress,
    ) -> Result<(), Error> {
        let is_example = gallery::at(path)?.is_some();
        let path = if is_example {
            path.to_owned()
        } else {
            self.folder.join(path)
        };
        let (bundle, notices) = Bundle::open(&path, progress)?;
        notices.into_iter().for_each(|notice| self.notice(notice));
        sim.load(self.begin(bundle.build));
        if !is_example {
            self.adopt_file(&path, Pos::default());
            self.world.path = Some(path);
        }
        self.world.workbench.machine = bundle.machine.map(Arc::new);
        Ok(())
    }

    /// Saves the world, as the build that it now is, with its machine file. A file that the world
    /// neither came from nor was saved to is kept as a backup.
    pub fn save(
        &mut self,
        build: Build,
        path: &Path,
        progress: &Progress,
    ) -> Result<Written, Error> {
        let path = self.output_path(path)?;
        let real = path.canonicalize().ok();
        let old_offset = real.and_then(|real| self.world.files.get(&real).copied());
        let options = SaveOptions {
            existing: old_offset.map_or(Existing::BackUp, |_| Existing::Replace),
            oversize: self.oversize,
        };
        let written = match old_offset {
            Some(old_offset) => bundle::save_again(&build, &path, old_offset, options, progress)?,
            None => {
                let machine = self.own_machine().cloned();
                Bundle {
                    machine,
                    ..build.into()
                }
                .save(&path, options, progress)?
            }
        };
        self.adopt_file(&path, written.offset);
        Ok(written)
    }

    fn adopt_file(&mut self, path: &Path, offset: Pos) {
        (self.world.files).extend(path.canonicalize().ok().map(|real| (real, offset)));
    }

    /// Where a command writes that is given a path.
    pub(super) fn output_path(&self, typed: &Path) -> Result<PathBuf, Error> {
        let path = self.folder.join(typed);
        // Links and `..` count by where they lead. A folder that is missing cannot be written to.
        let leads_outside = || {
            let real = (path.canonicalize()).or_else(|_| formats::folder_of(&path).canonicalize());
            Some(
                !real
                    .ok()?
                    .starts_with(self.folder.join(".").canonicalize().ok()?),
            )
        };
        if self.confined && leads_outside() == Some(true) {
            return refuse(format!(
                "{} is outside the script's folder, and a test writes only within that",
                typed.display()
            ));
        }
        Ok(path)
    }

    /// Starts a build, and forgets what was said about the last one.
    pub fn start(&mut self, build: Build, engine: Engine) -> Simulation {
        Simulation::new(self.begin(build), engine)
    }

    /// Forgets the last world, and readies a build to take its place.
    pub(crate) fn begin(&mut self, mut build: Build) -> Build {
        build.dice = self.seed.map_or(build.dice, Into::into);
        self.world = WorldState::default();
        self.worlds_started += 1;
        build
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
        self.world.workbench.machine(sim)
    }

    /// The world's machine, unless that is a built-in one, which needs no file.
    pub(crate) fn own_machine(&self) -> Option<&Machine> {
        let machine = self.world.workbench.machine.as_deref();
        machine.filter(|&machine| !Machine::built_in().contains(machine))
    }

    /// The workbench through which the commands change the world.
    pub fn workbench(&mut self) -> &mut Workbench {
        &mut self.world.workbench
    }

    /// The file that a `save` command has written since the last call, if one has.
    pub fn take_saved_path(&mut self) -> Option<PathBuf> {
        self.world.just_saved.take()
    }

    /// The probes, breakpoints, history and profile that the commands use.
    pub fn debugger(&mut self) -> &mut Debugger {
        &mut self.world.workbench.debugger
    }

    /// Says which machine the world is.
    pub fn set_machine(&mut self, machine: Machine) {
        self.world.workbench.machine = Some(Arc::new(machine));
    }

    pub(super) fn notice(&mut self, text: impl ToString) {
        self.notices.push(printable(text));
    }

    /// Remarks that are not replies, such as what a file lost in saving. They are safe to print.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Whether `exit` has been given.
    pub(crate) fn has_exited(&self) -> bool {
        self.exited
    }
}
