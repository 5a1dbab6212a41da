//! `tickloom convert`.

use std::path::PathBuf;

use super::{Terminal, target::Target, world};

#[derive(clap::Args)]
#[command(after_help = "\
A machine file and a test script beside FROM are taken along, and moved if the build is.

Examples:
  tickloom convert door.ron door.mcpack
  tickloom convert adder.ron adder.wld --force
  tickloom convert doors.zip/vault vault.ron")]
pub(super) struct Options {
    /// The world to read
    from: PathBuf,
    #[command(flatten)]
    to: Target,
}

pub(super) fn run(Options { from, to }: Options, terminal: &Terminal) -> anyhow::Result<()> {
    to.check()?;
    to.save(
        &world::load(&from, terminal)?.with_script_of(&from)?,
        terminal,
    )
}
