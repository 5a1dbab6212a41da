//! `tickloom test`.

use std::path::PathBuf;

use anyhow::ensure;

use super::{
    Terminal, terminal,
    world::{self, engines},
};
use crate::{
    command::{Bundle, Script, printable},
    progress::Cancelled,
    world::Engine,
};

#[derive(clap::Args)]
#[command(after_help = "\
A script:
  test A lever lights a lamp
  row 0 0 0 lever, dust, lamp
  use 0 0 0
  expect 2 0 0 on within 2")]
pub(super) struct Options {
    /// Scripts; a line `test NAME` starts a case, and paths are relative to the script
    #[arg(required = true, value_name = "FILE")]
    scripts: Vec<PathBuf>,
    /// The world that each case starts in [default: an empty one]
    #[arg(long)]
    world: Option<PathBuf>,
    /// Use only this engine
    #[arg(long, value_parser = engines(), ignore_case = true)]
    engine: Option<Engine>,
    /// Seed for faulty gates and piston order [default: the world's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn run(options: Options, terminal: &Terminal) -> anyhow::Result<()> {
    let given = options
        .world
        .as_ref()
        .map(|path| world::load(path, terminal));
    let Bundle {
        build: world,
        machine,
        ..
    } = given.transpose()?.unwrap_or_default();
    let engines = options
        .engine
        .map_or(vec![Engine::Fast, Engine::Reference], |engine| vec![engine]);
    let (mut passed, mut failed) = (0, 0);
    for path in &options.scripts {
        let script = Script::open(path)?
            .in_world(world.clone())
            .with_machine(machine.clone())
            .with_seed(options.seed);
        for case in script.cases() {
            let title = printable(format!("{} {}", path.display(), case.name).trim_end());
            let result = terminal.work(&title, |progress| {
                engines
                    .iter()
                    .try_for_each(|&engine| case.run(engine, progress))
            });
            ensure!(!terminal::was_interrupted(), Cancelled);
            let (count, line) = match result {
                Ok(()) => (&mut passed, format!("ok    {title}")),
                Err(failure) => (&mut failed, format!("FAIL  {failure}")),
            };
            *count += 1;
            terminal.print([line])?;
        }
    }
    terminal.print([format!("{passed} passed, {failed} failed")])?;
    ensure!(failed == 0, "{failed} of {} tests failed", passed + failed);
    Ok(())
}
