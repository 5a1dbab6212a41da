//! `tickloom compare`.

use std::path::PathBuf;

use super::{Terminal, world};
use crate::{
    analysis,
    command::{Script, printable},
};

#[derive(clap::Args)]
#[command(after_help = "\
With no script, the build's levers and buttons are clicked one at a time.

Examples:
  tickloom compare door.litematic
  tickloom compare adder.schem adder.tick")]
pub(super) struct Options {
    /// A Minecraft build of either edition
    world: PathBuf,
    /// Commands that work it, which are run under the build's own rules first
    script: Option<PathBuf>,
}

pub(super) fn run(Options { world, script }: Options, terminal: &Terminal) -> anyhow::Result<()> {
    let bundle = world::load(&world, terminal)?;
    anyhow::ensure!(
        bundle.build.grid.count(|cell| cell.block.part().is_some()) > 0,
        "{} has no Minecraft blocks to compare",
        world.display()
    );
    let compare = |build: &_, inputs: &[_]| {
        let comparison = terminal.work("Comparing", |progress| {
            analysis::compare(build, inputs, progress)
        })?;
        anyhow::Ok(terminal.print(comparison.sentences().into_iter().map(printable))?)
    };

    let Some(script) = script else {
        return compare(&bundle.build, &analysis::trial_inputs(&bundle.build));
    };
    let script = Script::open(script)?
        .in_world(bundle.build)
        .with_machine(bundle.machine);
    for case in script.cases() {
        terminal
            .print((!case.name.is_empty()).then(|| printable(format_args!("{}:", case.name))))?;
        let journal = terminal.work("Running", |progress| case.journal(progress))?;
        compare(&journal.start, &journal.inputs)?;
    }
    Ok(())
}
