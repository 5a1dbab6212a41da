//! Waveforms, and their export as a value change dump (IEEE 1364 VCD).

use std::{
    collections::VecDeque,
    io::{self, Read, Write},
    ops::Range,
    sync::Arc,
};

use flate2::{Compression, bufread::DeflateDecoder, write::DeflateEncoder};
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
    /// The latest changes.
    changes: VecDeque<(Moment, u64)>,
    /// Those before, oldest first.
    earlier: VecDeque<Batch>,
    /// Whether even earlier ones were dropped.
    is_truncated: bool,
}

impl Probe {
    /// The most changes that a probe keeps at hand. Earlier ones are compressed, for [`write_vcd`].
    pub const MAX_CHANGES: usize = 1 << 20;
    /// The most memory that those take; the oldest make room.
    const MAX_BYTES: usize = 512 << 20;

    /// A probe that has recorded nothing yet.
    pub fn new(signal: Signal, reading: Reading) -> Self {
        Self {
            signal,
            reading,
            changes: VecDeque::new(),
            earlier: VecDeque::new(),
            is_truncated: false,
        }
    }

    /// How many bits its values have.
    pub fn width(&self) -> usize {
        match self.reading {
            Reading::Bits => self.signal.bits.len(),
            Reading::Power => 4,
        }
    }

    /// The first moment that it has a value at hand for.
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
                self.compress_oldest();
            }
            self.changes.push_back((now, value));
        }
    }

    fn compress_oldest(&mut self) {
        self.earlier
            .push_back(Batch::of(self.changes.drain(..Batch::CHANGES)));
        let mut bytes: usize = self.earlier.iter().map(|batch| batch.0.len()).sum();
        while let Some(oldest) = self.earlier.pop_front_if(|_| bytes > Self::MAX_BYTES) {
            bytes -= oldest.0.len();
            self.is_truncated = true;
        }
    }

    /// Every change that it still has.
    fn all_changes(&self) -> impl Iterator<Item = (Moment, u64)> {
        let earlier = self.earlier.iter().flat_map(Batch::changes);
        earlier.chain(self.changes.iter().copied())
    }

    /// What to tell whoever exports it, if it has outgrown its memory.
    pub fn truncation(&self) -> Option<String> {
        let (start, _) = self.all_changes().next().filter(|_| self.is_truncated)?;
        let (name, limit) = (&self.signal.name, Self::MAX_BYTES >> 20);
        Some(format!(
            "`{name}` outgrew a probe's {limit} MiB, so its waveform starts at step {start}"
        ))
    }

    /// Drops whatever comes after a moment.
    pub(super) fn cut(&mut self, moment: Moment) {
        loop {
            self.changes
                .truncate(self.changes.partition_point(|&(at, _)| at <= moment));
            match self.earlier.pop_back_if(|_| self.changes.is_empty()) {
                Some(batch) => self.changes.extend(batch.changes()),
                None => return,
            }
        }
    }
}

/// Changes as compressed differences, in which a clock or a counter takes next to no room.
#[derive(Clone, Debug)]
struct Batch(Arc<[u8]>);

impl Batch {
    const CHANGES: usize = 1 << 16;

    fn of(changes: impl Iterator<Item = (Moment, u64)>) -> Self {
        let pairs = std::iter::once((0, 0)).chain(changes).tuple_windows();
        let steps = pairs.map(|((then, old), (now, new))| [now - then, new.wrapping_sub(old)]);
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        let written = encoder.write_all(bytemuck::cast_slice::<[u64; 2], _>(&steps.collect_vec()));
        Self(
            written
                .and_then(|()| encoder.finish())
                .expect("writing to memory")
                .into(),
        )
    }

    fn changes(&self) -> impl Iterator<Item = (Moment, u64)> + use<> {
        let mut steps = vec![[0_u64; 2]; Self::CHANGES];
        let read = DeflateDecoder::new(&*self.0).read_exact(bytemuck::cast_slice_mut(&mut steps));
        read.expect("a whole batch was written");
        steps.into_iter().scan((0, 0_u64), |last, [wait, step]| {
            *last = (last.0 + wait, last.1.wrapping_add(step));
            Some(*last)
        })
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
            .all_changes()
            .take_while(move |&(moment, _)| moment <= end)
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
