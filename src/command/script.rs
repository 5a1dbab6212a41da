//! Test files: commands and expectations, split into cases that each start afresh.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use super::{Error, Session, args::Args, printable};
use crate::{
    analysis::Journal,
    formats, gallery,
    machine::Machine,
    progress::Progress,
    sim::Simulation,
    world::{Build, Engine},
};

/// A test file.
///
/// A line `test NAME` starts a case. The lines before the first are run at the start of every
/// case, and a script with no such line is one case.
///
/// ```
/// use tickloom::command::Script;
///
/// let script = Script::new("stone", "place 0 0 0 stone\nexpect 0 0 0 stone within 1");
/// assert_eq!(script.run()?, 1);
/// # Ok::<(), Box<tickloom::command::Failure>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Script {
    name: String,
    /// The folder of its file, outside which it writes nothing.
    folder: Option<PathBuf>,
    lines: Vec<String>,
    /// The index of each `test` line, with the name that it gives.
    headings: Vec<(usize, String)>,
    world: Build,
    machine: Option<Machine>,
    seed: Option<u64>,
}

/// One case of a [`Script`].
#[derive(Clone, Debug)]
pub struct Case<'a> {
    /// What its `test` line calls it, or else nothing.
    pub name: &'a str,
    script: &'a Script,
    preamble: std::ops::Range<usize>,
    body: std::ops::Range<usize>,
}

/// The line at which a script failed.
#[derive(thiserror::Error)]
pub struct Failure {
    /// The script's name or path.
    pub script: String,
    /// The name of the case, or nothing.
    pub case: String,
    /// The engine in use when the case started.
    pub engine: Engine,
    /// The line's number, from 1.
    pub line: usize,
    /// The line.
    pub text: String,
    /// What went wrong.
    pub error: Error,
}

impl Script {
    /// A script from its text. Paths in it are relative to the current folder.
    pub fn new(name: &str, text: &str) -> Self {
        let lines: Vec<String> = super::lines(text).map(str::to_owned).collect();
        let heading = |(index, line): (usize, &String)| {
            let mut args = Args::new(line).ok()?;
            args.keyword("test")
                .then(|| (index, args.text("a name").unwrap_or_default().to_owned()))
        };
        let headings = lines.iter().enumerate().filter_map(heading).collect();
        Self {
            name: name.to_owned(),
            folder: None,
            lines,
            headings,
            world: Build::default(),
            machine: None,
            seed: None,
        }
    }

    /// Reads a file, or the script of `gallery:NAME`. Paths in it are relative to its folder, and
    /// it may write only there.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, formats::Error> {
        let path = path.as_ref();
        if let Some(example) = gallery::at(path)? {
            return Ok(Self::new(example.name, example.script));
        }
        Ok(Self {
            folder: Some(path.parent().unwrap_or(path).to_owned()),
            ..Self::new(&path.to_string_lossy(), &formats::read_text(path)?)
        })
    }

    /// Starts each case in this world instead of an empty one.
    pub fn in_world(self, world: Build) -> Self {
        Self { world, ..self }
    }

    /// Says which machine that world is.
    pub fn with_machine(self, machine: Option<Machine>) -> Self {
        Self { machine, ..self }
    }

    /// Starts each world with this seed instead of its own.
    pub fn with_seed(self, seed: Option<u64>) -> Self {
        Self { seed, ..self }
    }

    /// Its cases, in order.
    pub fn cases(&self) -> Vec<Case<'_>> {
        let Some(&(first, _)) = self.headings.first() else {
            return vec![Case {
                name: "",
                script: self,
                preamble: 0..0,
                body: 0..self.lines.len(),
            }];
        };
        let ends = self.headings[1..]
            .iter()
            .map(|&(start, _)| start)
            .chain([self.lines.len()]);
        let cases = self.headings.iter().zip(ends);
        cases
            .map(|((start, name), end)| Case {
                name,
                script: self,
                preamble: 0..first,
                body: start + 1..end,
            })
            .collect()
    }

    /// Runs every case on both engines, and returns how many cases there were.
    pub fn run(&self) -> Result<usize, Box<Failure>> {
        let cases = self.cases();
        for case in &cases {
            case.run(Engine::Fast, &Progress::default())?;
            case.run(Engine::Reference, &Progress::default())?;
        }
        Ok(cases.len())
    }
}

impl Case<'_> {
    /// Runs it on one engine. A case that expects nothing fails.
    pub fn run(&self, engine: Engine, progress: &Progress) -> Result<(), Box<Failure>> {
        self.run_with(engine, progress, false).map(drop)
    }

    /// Runs it, and returns the input that it gave to its last world. It need not expect anything.
    pub fn journal(&self, progress: &Progress) -> Result<Journal, Box<Failure>> {
        let (mut session, mut sim) = self.run_with(Engine::Fast, progress, true)?;
        let unmoved = || Journal {
            start: sim.snapshot(),
            inputs: Vec::new(),
        };
        Ok(session.debugger().take_journal().unwrap_or_else(unmoved))
    }

    fn run_with(
        &self,
        engine: Engine,
        progress: &Progress,
        keeps_journal: bool,
    ) -> Result<(Session, Simulation), Box<Failure>> {
        let script = self.script;
        let fail = |index: usize, error| {
            let text = script.lines.get(index).cloned().unwrap_or_default();
            Box::new(Failure {
                script: script.name.clone(),
                case: self.name.to_owned(),
                engine,
                line: index + 1,
                text,
                error,
            })
        };
        let mut session = Session::default();
        session.folder = script.folder.clone().unwrap_or_default();
        session.confined = script.folder.is_some();
        session.seed = script.seed;
        let mut sim = session.start(script.world.clone(), engine);
        if let Some(machine) = &script.machine {
            session.set_machine(machine.clone());
        }
        let mut last = self.body.start.saturating_sub(1);
        for index in self.preamble.clone().chain(self.body.clone()) {
            let line = &script.lines[index];
            if keeps_journal {
                session.debugger().keep_journal();
            }
            session
                .execute(&mut sim, line, progress)
                .map_err(|error| fail(index, error))?;
            if Args::new(line).is_ok_and(|args| !args.is_empty()) {
                last = index;
            }
            if session.has_exited() {
                break;
            }
        }
        session
            .finish(&mut sim, progress)
            .map_err(|error| fail(last, error))?;
        if session.expectations == 0 && !keeps_journal {
            return Err(fail(
                last,
                Error::Refused("this test expects nothing, so it cannot fail".to_owned()),
            ));
        }
        Ok((session, sim))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            script,
            case,
            engine,
            line,
            text,
            error,
        } = self;
        let heading = format!("{script}:{line}: {case}");
        writeln!(f, "{} ({engine} engine)", printable(heading.trim_end()))?;
        writeln!(f, "    {}", printable(text.trim().replace('\t', " ")))?;
        write!(f, "    {}", printable(error))
    }
}

/// The same as its message, so that `unwrap` in a test prints something readable.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
