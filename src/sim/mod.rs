//! A running build: the game tick, player actions, edits, and the bridge between the two games.

mod action;
mod bridge;
mod checkpoint;
mod circuit;
mod edit;
mod plugin;
mod simulation;
mod stage;
mod wires;

pub use crate::world::Action;
pub use checkpoint::Checkpoint;
pub use plugin::{Simulate, SimulationPlugin};
pub use simulation::Simulation;
pub use stage::{GameTick, Stage};
