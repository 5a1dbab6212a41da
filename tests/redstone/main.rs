//! Redstone: the rules, real builds, and the fast engine against the reference.

mod builds;
mod circuits;
mod engines;
mod inspection;
mod java;
mod java_settling;
mod rules;
