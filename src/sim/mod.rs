//! A running build: the game tick, player actions, edits, and the bridge between the two games.
//!
//! All of it lives in a Bevy [`World`](bevy_ecs::world::World): one of its own, made by
//! [`Simulation::new`], or that of an app with the [`SimulationPlugin`].

mod action;
mod bridge;
mod checkpoint;
mod circuit;
mod edit;
mod hooks;
mod plugin;
mod schedule;
mod sight;
mod simulation;
mod watch;
mod wires;

pub use action::Actions;
pub use checkpoint::Checkpoint;
pub use plugin::{Simulate, SimulationPlugin};
pub use schedule::{GameTick, IdleUntil};
pub use sight::Sight;
pub use simulation::Simulation;
pub use watch::{Sampled, TileChanged, TileState, Watched};

pub use crate::world::{Action, Stage};
