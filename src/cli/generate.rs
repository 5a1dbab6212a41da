//! `tickloom generate`.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::Terminal;
use crate::{
    command::printable,
    formats,
    generate::{self, Game, Generated, Ram},
    machine::Machine,
};

const WORD_BYTES: u64 = 4;

#[derive(clap::Args)]
#[command(after_help = "\
Beside NAME.ron it writes the machine file NAME.machine.ron and the script NAME.tick.

Examples:
  tickloom generate ram 64KiB ram.ron && tickloom test ram.tick
  tickloom generate life 64 48 life.ron
  tickloom generate adder minecraft 32 adder.ron")]
pub(super) struct Options {
    #[command(subcommand)]
    design: Design,
}

#[derive(clap::Subcommand)]
enum Design {
    /// Binary-tree RAM of Terraria's faulty gates, in 32-bit words
    Ram {
        /// A power of two from 8 bytes to 1MiB
        #[arg(value_parser = address_bits)]
        size: u32,
        #[command(flatten)]
        output: Output,
    },
    /// Conway's Life in Terraria's gates, on a screen of pixel boxes
    Life {
        /// Cells across, from 3 to 256
        width: u32,
        /// Cells down, from 3 to 256
        height: u32,
        /// Decides which cells start alive
        #[arg(long, default_value_t = 1, value_name = "N")]
        seed: u64,
        #[command(flatten)]
        output: Output,
    },
    /// A ripple-carry adder
    Adder(Bits),
    /// A ripple counter
    Counter(Bits),
}

#[derive(clap::Args)]
struct Bits {
    /// Whose parts to build with
    #[arg(ignore_case = true)]
    game: Game,
    /// From 1 to 4096
    bits: u32,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
struct Output {
    /// The world to write, in the format that its name ends in
    file: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

fn address_bits(size: &str) -> anyhow::Result<u32> {
    let bytes = parse_size::Config::new().with_binary().parse_size(size)?;
    ensure!(
        bytes.is_power_of_two() && (2 * WORD_BYTES..=1 << 20).contains(&bytes),
        "expected a power of two from 8 bytes to 1MiB, such as 64KiB"
    );
    Ok((bytes / WORD_BYTES).ilog2())
}

impl Design {
    fn output(&self) -> &Output {
        match self {
            Self::Ram { output, .. } | Self::Life { output, .. } => output,
            Self::Adder(bits) | Self::Counter(bits) => &bits.output,
        }
    }

    fn generate(&self) -> Result<Generated, generate::SizeError> {
        match *self {
            Self::Ram { size, .. } => Ram::new(size, 8 * WORD_BYTES as u32).map(Ram::generate),
            Self::Life {
                width,
                height,
                seed,
                ..
            } => generate::life(width, height, seed),
            Self::Adder(Bits { game, bits, .. }) => generate::adder(game, bits),
            Self::Counter(Bits { game, bits, .. }) => generate::counter(game, bits),
        }
    }
}

pub(super) fn run(Options { design }: Options, terminal: &Terminal) -> anyhow::Result<()> {
    let Output { file, force } = design.output();
    let name = file.file_name().context("the world needs a file name")?;
    let machine_file = Machine::path_beside(file);
    let script_file = machine_file.with_extension("").with_extension("tick");
    let paths = [file, &machine_file, &script_file];
    for path in paths {
        ensure!(
            *force || !path.exists(),
            "{} exists; --force replaces it",
            path.display()
        );
    }

    let Generated {
        build,
        machine,
        check,
    } = design.generate()?;
    terminal.notices(terminal.work("Saving", |progress| formats::save(&build, file, progress))?);
    let name = name.to_string_lossy();
    let quote = if name.contains('"') { '\'' } else { '"' };
    let script = format!("load {quote}{name}{quote}\n{check}");
    for (path, text) in [(&machine_file, machine.to_ron()), (&script_file, script)] {
        formats::write_atomically(path, |out| out.write_all(text.as_bytes()))?;
    }
    Ok(terminal.print(paths.map(|path| printable(format_args!("Saved {}", path.display()))))?)
}
