//! `tickloom check`.

use std::path::PathBuf;

use super::{Terminal, world};
use crate::{
    analysis::{self, Finding},
    sim::Simulation,
    world::Engine,
};

#[derive(clap::Args)]
pub(super) struct Options {
    /// The world to look over
    world: PathBuf,
    /// Give every place its own line, instead of grouping them
    #[arg(long)]
    all: bool,
}

pub(super) fn run(options: Options, terminal: &Terminal) -> anyhow::Result<()> {
    let build = world::load(&options.world, terminal)?.build;
    // Nothing is run, so the fast engine's caches would be wasted.
    let findings = analysis::check(&Simulation::new(build, Engine::Reference));
    terminal.notices(findings.is_empty().then_some("nothing found"));
    match options.all {
        true => terminal.print(findings.iter().flat_map(Finding::one_by_one))?,
        false => terminal.print(Finding::summarise(&findings))?,
    }
    Ok(())
}
