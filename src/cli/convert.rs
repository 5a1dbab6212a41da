//! `tickloom convert`.

use std::path::PathBuf;

use super::Terminal;
use crate::{command::printable, formats, gallery};

#[derive(clap::Args)]
pub(super) struct Options {
    /// The world to read
    from: PathBuf,
    /// The file to write, in the format that its name ends in
    to: PathBuf,
}

pub(super) fn run(Options { from, to }: Options, terminal: &Terminal) -> anyhow::Result<()> {
    let loaded = terminal.work("Loading", |progress| gallery::load(&from, progress))?;
    terminal.notices(loaded.notices);
    terminal.notices(terminal.work("Saving", |progress| {
        formats::save(&loaded.build, &to, progress)
    })?);
    Ok(terminal.print([printable(format_args!("Saved {}", to.display()))])?)
}
