//! Redstone: the rules, real builds, and the fast engine against the reference.

mod circuits;
mod engines;
