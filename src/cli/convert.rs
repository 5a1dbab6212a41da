//! `tickloom convert`.

use std::path::PathBuf;

use super::{Terminal, world};
use crate::{command::printable, formats};

#[derive(clap::Args)]
pub(super) struct Options {
    /// The world to read
    from: PathBuf,
    /// The file to write, in the format that its name ends in
    to: PathBuf,
}

pub(super) fn run(Options { from, to }: Options, terminal: &Terminal) -> anyhow::Result<()> {
    let build = world::load(&from, terminal)?;
    terminal.notices(terminal.work("Saving", |progress| formats::save(&build, &to, progress))?);
    Ok(terminal.print([printable(format_args!("Saved {}", to.display()))])?)
}
