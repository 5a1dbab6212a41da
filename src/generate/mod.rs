//! Builds of any size, made on demand, each with its machine file and a script that checks it.
//!
//! ```
//! use tickloom::generate::{self, Game};
//!
//! let adder = generate::adder(Game::Terraria, 16)?;
//! assert_eq!(adder.machine.signals[0].bits.len(), 16);
//! # Ok::<(), generate::SizeError>(())
//! ```

mod adder;
mod check;
mod counter;
mod life;
mod logic;
mod plan;
mod ram;

use std::ops::RangeInclusive;

pub use adder::adder;
pub use counter::counter;
pub use life::life;
pub use ram::Ram;

use crate::{machine::Machine, world::Build};

/// A build, how to drive it, and how to check it.
#[derive(Clone, Debug)]
pub struct Generated {
    /// The cells.
    pub build: Build,
    /// Its clock, signals, memory and screen.
    pub machine: Machine,
    /// Commands and expectations for a session that has loaded both.
    pub check: String,
}

/// Whose parts to build with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Game {
    /// Redstone.
    Minecraft,
    /// Wires and logic gates.
    Terraria,
}

/// A size that cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} must be from {} to {}, not {size}", allowed.start(), allowed.end())]
pub struct SizeError {
    what: &'static str,
    allowed: RangeInclusive<u32>,
    size: u32,
}

fn within(what: &'static str, allowed: RangeInclusive<u32>, size: u32) -> Result<i32, SizeError> {
    if allowed.contains(&size) {
        Ok(size as i32)
    } else {
        Err(SizeError {
            what,
            allowed,
            size,
        })
    }
}
