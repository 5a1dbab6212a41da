//! The options that the window is opened with.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::world::Engine;

/// What the sandbox starts with.
#[derive(Resource, Clone, Debug, Default)]
pub struct Launch {
    /// The world to open; by default, the gallery's welcome.
    pub world: Option<PathBuf>,
    /// A program to load into the world's machine and start.
    pub program: Option<PathBuf>,
    /// Commands to run once the world is open.
    pub commands: Vec<String>,
    /// How signals travel.
    pub engine: Engine,
    /// The seed for every world opened; by default each keeps its own.
    pub seed: Option<u64>,
}
