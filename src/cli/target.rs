//! The build that `convert` and `generate` write.

use std::path::PathBuf;

use super::Terminal;
use crate::{
    command::{Bundle, printable},
    formats::{self, Existing, SaveOptions},
};

#[derive(clap::Args)]
pub(super) struct Target {
    /// The file to write: a .ron, .wld, .TEditSch, .mcstructure, .mcpack, .schem, .litematic or .nbt
    to: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// Allow a new Terraria world over 8400 x 2400, which only a modded game can load
    #[arg(long)]
    oversize: bool,
}

impl Target {
    fn options(&self) -> SaveOptions {
        SaveOptions {
            existing: if self.force {
                Existing::Replace
            } else {
                Existing::Refuse
            },
            oversize: self.oversize,
        }
    }

    /// Refuses a name that is taken, without waiting for the build.
    pub fn check(&self) -> Result<(), formats::Error> {
        self.options().existing.check(&self.to)
    }

    pub fn save(&self, bundle: &Bundle, terminal: &Terminal) -> anyhow::Result<()> {
        let written = terminal.work("Saving", |progress| {
            bundle.save(&self.to, self.options(), progress)
        })?;
        terminal.notices(written.notices);
        let saved = written
            .files
            .iter()
            .map(|file| printable(format_args!("Saved {}", file.display())));
        Ok(terminal.print(saved.chain(formats::load_command(&self.to)))?)
    }
}
