//! `tickloom run`.

use std::{
    io::{self, BufRead, IsTerminal, Read},
    path::PathBuf,
};

use anyhow::{Context, ensure};
use itertools::Itertools;

use super::{
    Terminal, console,
    world::{self, Opened},
};
use crate::{command, formats};

/// The longest line that is read from standard input.
const MAX_LINE: u64 = 16 << 20;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tickloom run door.ron -e 'use 0 0 0' -e 'tick 10' -e 'get 3 0 0'
  tickloom run computerraria.tar.gz -e 'program life 100000'
  tickloom run door.ron open.tick
  tickloom run -e 'row 0 0 0 lever, dust, lamp' -e 'save lamp.ron'
  echo help | tickloom run door.ron")]
pub(super) struct Options {
    #[command(flatten)]
    world: world::Options,
    #[command(flatten)]
    commands: Commands,
}

/// Where commands come from.
#[derive(clap::Args)]
pub(super) struct Commands {
    /// A file of commands, run before any -e
    script: Option<PathBuf>,
    /// A command; may be repeated
    #[arg(short = 'e', long = "execute", value_name = "COMMAND")]
    lines: Vec<String>,
}

impl Commands {
    /// Takes a lone `NAME.tick` for the script that it is, to be run in an empty world.
    pub fn claim_script(&mut self, options: &mut world::Options) {
        let is_script = |path: &mut PathBuf| {
            path.extension()
                .is_some_and(|end| end.eq_ignore_ascii_case("tick"))
        };
        if self.script.is_none() {
            self.script = options.world.take_if(is_script);
        }
    }

    /// Each line with where it came from. Reading them early spares a long load before a typo.
    pub fn read(&self) -> anyhow::Result<Vec<(String, String)>> {
        let mut lines = Vec::new();
        if let Some(path) = &self.script {
            let text = formats::read_text(path)?;
            lines.extend(
                (1..).zip(command::lines(&text)).map(|(number, line)| {
                    (format!("{}:{number}", path.display()), line.to_owned())
                }),
            );
        }
        let given = self.lines.iter().flat_map(|text| command::lines(text));
        lines.extend(
            (1..)
                .zip(given)
                .map(|(number, line)| (format!("command {number}"), line.to_owned())),
        );
        Ok(lines)
    }

    pub fn is_empty(&self) -> bool {
        self.script.is_none() && self.lines.is_empty()
    }
}

pub(super) fn run(mut options: Options, terminal: &Terminal) -> anyhow::Result<()> {
    options.commands.claim_script(&mut options.world);
    if options.commands.is_empty() && io::stdin().is_terminal() {
        return console::run(options.world, terminal);
    }
    let lines = options.commands.read()?;
    let mut opened = options.world.open(terminal)?;
    let print = |replies: Vec<String>| terminal.print(replies);
    match options.commands.is_empty() {
        true => execute_all(&mut opened, standard_input(), print),
        false => execute_all(&mut opened, lines.into_iter().map(Ok), print),
    }
}

/// Runs lines until one fails.
pub(super) fn execute_all(
    opened: &mut Opened,
    lines: impl Iterator<Item = anyhow::Result<(String, String)>>,
    print: impl Fn(Vec<String>) -> io::Result<()>,
) -> anyhow::Result<()> {
    for line in lines {
        let (source, line) = line?;
        let quote = || {
            format!(
                "{source}: `{}`",
                line.trim()
                    .replace('\t', " ")
                    .chars()
                    .take(100)
                    .collect::<String>()
            )
        };
        print(opened.execute(&line).with_context(quote)?)?;
        if opened.session.has_exited() {
            break;
        }
    }
    Ok(opened.finish()?)
}

/// Lines as they arrive, so that a program at the other end of a pipe can wait for each reply.
fn standard_input() -> impl Iterator<Item = anyhow::Result<(String, String)>> {
    let read = || {
        let mut text = String::new();
        let length = io::stdin().lock().take(MAX_LINE).read_line(&mut text)?;
        ensure!(
            (length as u64) < MAX_LINE,
            "it is longer than {MAX_LINE} bytes"
        );
        Ok((length > 0).then(|| command::lines(&text).map(str::to_owned).collect_vec()))
    };
    let lines = std::iter::from_fn(move || read().transpose()).flatten_ok();
    (1_u64..).zip(lines).map(|(number, line)| {
        let source = format!("line {number}");
        Ok((source.clone(), line.context(source)?))
    })
}
