//! A fast, exact simulator of Minecraft Bedrock redstone and Terraria wiring.

pub mod analysis;
pub mod art;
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
pub mod world;
