//! Waveforms, and their export as a value change dump (IEEE 1364 VCD).

use std::{
    collections::VecDeque,
    io::{self, Write},
    ops::Range,
};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Moment, Signal};
use crate::sim::Simulation;

/// What a probe reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reading {
    /// Whether each tile looks on.
    #[default]
    Bits,
    /// The first tile's strength in the circuit graph.
    Power,
}

/// A signal, with its values over time.
#[derive(Clone, Debug)]
pub struct Probe {
    /// Its name and tiles.
    pub signal: Signal,
    reading: Reading,
    changes: VecDeque<(Moment, u64)>,
}

impl Probe {
    /// The most changes that a probe keeps; the oldest make room.
    pub const MAX_CHANGES: usize = 1 << 20;

    /// A probe that has recorded nothing yet.
    pub fn new(signal: Signal, reading: Reading) -> Self {
        Self {
            signal,
            reading,
            changes: VecDeque::new(),
        }
    }

    /// How many bits its values have.
    pub fn width(&self) -> usize {
        match self.reading {
            Reading::Bits => self.signal.bits.len(),
            Reading::Power => 4,
        }
    }

    /// The first moment that it has a value for.
    pub fn start(&self) -> Option<Moment> {
        Some(self.changes.front()?.0)
    }

    /// Its value at a moment, unless it was not yet recording.
    pub fn value_at(&self, moment: Moment) -> Option<u64> {
        let after = self.changes.partition_point(|&(at, _)| at <= moment);
        Some(self.changes[after.checked_sub(1)?].1)
    }

    /// Its new values within a span of time, each with its moment.
    pub fn changes(&self, span: Range<Moment>) -> impl ExactSizeIterator<Item = (Moment, u64)> {
        let index = |moment| self.changes.partition_point(|&(at, _)| at < moment);
        self.changes
            .range(index(span.start)..index(span.end.max(span.start)))
            .copied()
    }

    pub(super) fn sample(&mut self, sim: &Simulation, now: Moment) {
        let value = match self.reading {
            Reading::Bits => self.signal.read(sim),
            Reading::Power => self
                .signal
                .bits
                .first()
                .map_or(0, |&pos| sim.power(pos).get().into()),
        };
        self.changes.pop_back_if(|&mut (at, _)| at == now);
        if self.changes.back().is_none_or(|&(_, last)| last != value) {
            if self.changes.len() == Self::MAX_CHANGES {
                self.changes.pop_front();
            }
            self.changes.push_back((now, value));
        }
    }

    /// Drops whatever comes after a moment.
    pub(super) fn cut(&mut self, moment: Moment) {
        while self
            .changes
            .pop_back_if(|&mut (at, _)| at > moment)
            .is_some()
        {}
    }
}

/// Writes the waveforms up to a moment. One unit of time is one tick or trip.
pub fn write_vcd(out: &mut dyn Write, probes: &[Probe], end: Moment) -> io::Result<()> {
    writeln!(out, "$version Tickloom $end")?;
    writeln!(
        out,
        "$comment One unit of time is one game tick or one trip. $end"
    )?;
    writeln!(out, "$timescale 1 ms $end\n$scope module build $end")?;
    let mut taken = FxHashSet::default();
    for (index, probe) in probes.iter().enumerate() {
        // Viewers show only one of two signals with the same name.
        let mut name = identifier(&probe.signal.name);
        while !taken.insert(name.clone()) {
            name = format!("{name}_{index}");
        }
        writeln!(
            out,
            "$var wire {} {} {name} $end",
            probe.width(),
            code(index)
        )?;
    }
    writeln!(out, "$upscope $end\n$enddefinitions $end")?;
    let changes = probes.iter().enumerate().map(|(index, probe)| {
        probe
            .changes(0..end.saturating_add(1))
            .map(move |(moment, value)| (moment, index, value))
    });
    let mut written = None;
    for (moment, index, value) in changes.kmerge() {
        if written.replace(moment) != Some(moment) {
            writeln!(out, "#{moment}")?;
        }
        match probes[index].width() {
            1 => writeln!(out, "{value}{}", code(index))?,
            _ => writeln!(out, "b{value:b} {}", code(index))?,
        }
    }
    if written != Some(end) {
        writeln!(out, "#{end}")?;
    }
    Ok(())
}

fn code(index: usize) -> String {
    format!("p{index}")
}

/// A name that cannot be taken for a keyword, an index or two words.
fn identifier(name: &str) -> String {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if name.starts_with(|c: char| !c.is_ascii_digit()) {
        name
    } else {
        format!("_{name}")
    }
}
