//! A fast, exact simulator of Minecraft Bedrock redstone and Terraria wiring.
//!
//! A [`world::Build`] is a world at rest, and a [`sim::Simulation`] runs one:
//!
//! ```
//! use tickloom::{
//!     sim::{Action, Simulation},
//!     world::{Block, Engine, Grid, Pos},
//! };
//!
//! let mut grid = Grid::default();
//! for (x, block) in (0..).zip(["lever", "dust", "lamp"]) {
//!     grid.set_block(Pos::new(x, 0, 0), block.parse::<Block>()?);
//! }
//! let mut sim = Simulation::new(grid.into(), Engine::Fast);
//! sim.queue(Action::Use(Pos::new(0, 0, 0)));
//! sim.run(2);
//! assert_eq!(sim.cell(Pos::new(2, 0, 0)).block.to_string(), "lamp lit=true");
//! # Ok::<(), tickloom::world::ParseBlockError>(())
//! ```
//!
//! [`formats`] loads and saves builds, [`command`] speaks the language of scripts, and
//! [`sim::SimulationPlugin`] runs a simulation inside a Bevy app of your own. Turn off the default
//! features to leave out the window (`sandbox`) and the command line (`cli`).

pub mod analysis;
pub mod art;
#[cfg(feature = "cli")]
pub mod cli;
pub mod command;
pub mod formats;
pub mod gallery;
pub mod generate;
pub mod machine;
pub mod progress;
pub mod redstone;
#[cfg(feature = "sandbox")]
pub mod sandbox;
pub mod sim;
pub mod wiring;
pub mod workbench;
pub mod world;
