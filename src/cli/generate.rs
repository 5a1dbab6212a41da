//! `tickloom generate`.

use anyhow::ensure;

use super::{Terminal, target::Target};
use crate::{
    command::Bundle,
    generate::{self, Game, Generated, Ram},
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
        output: Target,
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
        output: Target,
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
    output: Target,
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
    fn output(&self) -> &Target {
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
    design.output().check()?;
    let Generated {
        build,
        machine,
        check,
    } = design.generate()?;
    // Saving puts the file's own name in the place of this one.
    let script = (format!("load build\n{check}"), "build".into());
    let bundle = Bundle {
        build,
        machine: Some(machine),
        script: Some(script),
    };
    design.output().save(&bundle, terminal)
}
