//! The command line.

mod check;
mod compare;
mod console;
mod convert;
mod generate;
mod profile;
mod render;
mod run;
mod target;
mod terminal;
mod test;
mod window;
mod world;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::command::printable;
use terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  tickloom                                             Open the sandbox
  tickloom door.mcstructure                            Open a build in it
  tickloom gallery:flying-machine                      Open a built-in example
  tickloom run door.ron -e 'use 0 0 0' -e 'tick 10' -e 'get 3 0 0'
  tickloom run computerraria.tar.gz -e 'program crc'   Run a program on Computerraria
  tickloom console door.ron                            Type commands; `help` lists them
  tickloom test door.tick                              Check a script's expectations
  tickloom check door.ron                              List likely mistakes
  tickloom profile door.ron -e 'tick 100'              See where the time goes
  tickloom compare door.litematic                      Ask whether a Java build works on Bedrock
  tickloom convert door.ron door.mcpack                Take a build into the game";

/// A fast, exact sandbox for Minecraft redstone and Terraria wiring.
#[derive(Parser)]
#[command(name = "tickloom", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(flatten)]
    window: window::Options,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Run commands on a world, with no window
    Run(run::Options),
    /// Serve an interactive console, which also speaks to WireHead's clients
    Console(world::Options),
    /// Run scripts of commands and expectations on both engines
    Test(test::Options),
    /// Show where some commands spend their time
    Profile(profile::Options),
    /// List likely mistakes in a build, each with its place
    Check(check::Options),
    /// Run a build under Java's rules and Bedrock's, and say where they part
    Compare(compare::Options),
    /// Write a world in another format
    Convert(convert::Options),
    /// Draw a world as a PNG, or a run as a GIF, with no window
    Render(render::Options),
    /// Make a build of any size, with its machine file and a script that checks it
    Generate(generate::Options),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the program with the arguments of this process.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let result = match cli.command {
        None => window::run(cli.window),
        Some(command) => run(command, &Terminal::default()),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::complain(format_args!(
                "error: {}",
                printable(format_args!("{error:#}"))
            ));
            if terminal::was_interrupted() {
                ExitCode::from(terminal::INTERRUPTED_STATUS)
            } else {
                ExitCode::FAILURE
            }
        }
    }
}

fn run(command: Command, terminal: &Terminal) -> anyhow::Result<()> {
    match command {
        Command::Run(options) => run::run(options, terminal),
        Command::Console(options) => console::run(options, terminal),
        Command::Test(options) => test::run(options, terminal),
        Command::Profile(options) => profile::run(options, terminal),
        Command::Check(options) => check::run(options, terminal),
        Command::Compare(options) => compare::run(options, terminal),
        Command::Convert(options) => convert::run(options, terminal),
        Command::Render(options) => render::run(options, terminal),
        Command::Generate(options) => generate::run(options, terminal),
        Command::Completions { shell } => {
            // The generator panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tickloom", &mut script);
            Ok(terminal.print(String::from_utf8(script)?.lines())?)
        }
    }
}
