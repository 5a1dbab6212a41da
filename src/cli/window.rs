//! `tickloom [WORLD]`.

use std::path::PathBuf;

use super::world::engines;
use crate::world::Engine;

#[derive(clap::Args)]
pub(super) struct Options {
    /// A world to open in the sandbox
    world: Option<PathBuf>,
    /// A program to load into the world's machine and start: a file, or a built-in one such as `life`
    #[arg(long, requires = "world")]
    program: Option<PathBuf>,
    /// A command to run once the world is open; may be repeated
    #[arg(short = 'e', long = "execute", value_name = "COMMAND")]
    commands: Vec<String>,
    /// How signals travel; both engines give the same results
    #[arg(long, default_value = "fast", value_parser = engines(), ignore_case = true)]
    engine: Engine,
    /// Seed for faulty gates and piston order [default: the world's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[cfg(feature = "sandbox")]
pub(super) fn run(options: Options) -> anyhow::Result<()> {
    let Options {
        world,
        program,
        commands,
        engine,
        seed,
    } = options;
    crate::sandbox::run(crate::sandbox::Launch {
        world,
        program,
        commands,
        engine,
        seed,
    })
}

#[cfg(not(feature = "sandbox"))]
pub(super) fn run(_: Options) -> anyhow::Result<()> {
    anyhow::bail!(
        "this build has no window: install it without `--no-default-features`, \
         or see `tickloom --help` for the commands that need none"
    )
}
