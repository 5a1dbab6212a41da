//! Names and numbers as the window writes them.

use itertools::Itertools;

use crate::world::Block;

/// What a block is, in a word or two.
pub fn name_of(block: Block) -> String {
    let text = block.to_string();
    let name = text.split(' ').next().unwrap_or_default();
    name.trim_start_matches("terraria:").replace('_', " ")
}

/// A whole number with its thousands set apart.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string().into_bytes();
    digits
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .join(",")
}

/// A rate in three figures or so, such as `20` or `1.4M`.
pub fn si(number: f64) -> String {
    let units = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    match units.into_iter().find(|&(unit, _)| number >= unit) {
        Some((unit, prefix)) if number < 100.0 * unit => format!("{:.1}{prefix}", number / unit),
        Some((unit, prefix)) => format!("{:.0}{prefix}", number / unit),
        None => format!("{number:.0}"),
    }
}
