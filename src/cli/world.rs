//! Opening a world and giving it commands, for the subcommands that do.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Terminal;
use crate::{
    command::{Bundle, Error, Session},
    machine::Machine,
    sim::Simulation,
    world::{Build, Engine},
};

pub(super) fn engines() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(["fast", "reference"]).try_map(|name| name.parse::<Engine>())
}

/// Reads a world that is not to be run at once, and shows its notices.
pub(super) fn load(path: &Path, terminal: &Terminal) -> anyhow::Result<Bundle> {
    let (bundle, notices) = terminal.work("Loading", |progress| Bundle::open(path, progress))?;
    terminal.notices(notices);
    Ok(bundle)
}

#[derive(clap::Args)]
#[group(id = "world options")]
pub(super) struct Options {
    /// A build of either game, perhaps compressed or in an archive; or gallery:NAME [default: an empty world]
    pub world: Option<PathBuf>,
    /// How signals travel; both engines give the same results
    #[arg(long, default_value = "fast", value_parser = engines(), ignore_case = true)]
    pub engine: Engine,
    /// Seed for faulty gates and piston order [default: the world's own]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// A machine file [default: NAME.machine.ron beside the world, or a built-in one]
    #[arg(long, value_name = "FILE")]
    pub machine: Option<PathBuf>,
    /// Let `save` write a new Terraria world over 8400 x 2400, which only a modded game can load
    #[arg(long)]
    pub oversize: bool,
}

/// A world that is open for commands.
pub(super) struct Opened<'a> {
    pub session: Session,
    pub sim: Simulation,
    terminal: &'a Terminal,
}

impl Options {
    pub fn open<'a>(&self, terminal: &'a Terminal) -> anyhow::Result<Opened<'a>> {
        let machine = self.machine.as_deref().map(Machine::open).transpose()?;
        let mut session = Session::default();
        session.seed = self.seed;
        session.oversize = self.oversize;
        let sim = terminal.work("Loading", |progress| match &self.world {
            Some(path) => session.open(path, self.engine, progress),
            None => Ok(session.start(Build::default(), self.engine)),
        })?;
        terminal.notices(session.take_notices());
        if let Some(machine) = machine {
            session.set_machine(machine);
        }
        Ok(Opened {
            session,
            sim,
            terminal,
        })
    }
}

impl Opened<'_> {
    /// Runs a line, shows its notices and returns its replies.
    pub fn execute(&mut self, line: &str) -> Result<Vec<String>, Error> {
        let replies = self.terminal.work(line.trim(), |progress| {
            // A Ctrl+C that came during a command too short to notice stops the next.
            progress.advance(0)?;
            self.session.execute(&mut self.sim, line, progress)
        });
        self.terminal.notices(self.session.take_notices());
        replies
    }

    /// Decides the expectations that are still standing at the end of a script.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.terminal.work("Finishing", |progress| {
            self.session.finish(&mut self.sim, progress)
        })
    }
}
