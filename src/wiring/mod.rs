//! Terraria's wiring.
