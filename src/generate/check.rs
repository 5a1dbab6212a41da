//! Writing the script that checks a build.

use itertools::Itertools;

use crate::{analysis::Signal, world::Pos};

/// Signals for a bus of any width: `NAME` holds the lowest 64 bits, `NAME1` the next, and so on.
pub(super) fn signals(name: &str, bits: &[Pos]) -> Vec<Signal> {
    let pieces = bits.chunks(Signal::MAX_BITS).enumerate();
    pieces
        .map(|(nth, bits)| Signal {
            name: piece_name(name, nth),
            bits: bits.to_vec(),
        })
        .collect()
}

fn piece_name(name: &str, nth: usize) -> String {
    if nth == 0 {
        name.to_owned()
    } else {
        format!("{name}{nth}")
    }
}

/// A script, line by line.
#[derive(Default)]
pub(super) struct Check(pub String);

impl Check {
    pub fn line(&mut self, line: impl AsRef<str>) {
        self.0.extend([line.as_ref(), "\n"]);
    }

    /// A `drive` or an `expect` for each of the [`signals`] of a bus, lowest bit first.
    pub fn bus(&mut self, verb: &str, name: &str, bits: impl IntoIterator<Item = bool>) {
        for (nth, piece) in bits
            .into_iter()
            .collect_vec()
            .chunks(Signal::MAX_BITS)
            .enumerate()
        {
            let value = piece
                .iter()
                .rev()
                .fold(0, |value, &bit| value << 1 | u64::from(bit));
            self.line(format!("{verb} {} {value:#x}", piece_name(name, nth)));
        }
    }
}
