//! Terraria's wiring, on both engines.

mod real_builds;
mod rules;
mod tick;
