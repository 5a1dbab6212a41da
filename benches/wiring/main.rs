//! Wiring's speed. Name a part to run it alone: `cargo bench --bench wiring -- computerraria`.

mod circuits;
mod computerraria;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

fn main() {
    let parts: [(&str, fn()); 4] = [
        // First, so that the peak memory is its own.
        ("computerraria", computerraria::all),
        ("pulses", circuits::pulses),
        ("gates", circuits::ordinary_gates),
        ("bridges", circuits::bridges),
    ];
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
            println!();
        }
    }
}

/// A path among the real builds, which are kept beside the checkout.
fn shared(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("../shared")
        .join(path)
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

/// The time of one call, averaged over a third of a second.
fn each(mut work: impl FnMut()) -> Duration {
    let (start, mut calls) = (Instant::now(), 0);
    while start.elapsed() < Duration::from_millis(333) {
        work();
        calls += 1;
    }
    start.elapsed() / calls
}
