//! Reading and writing the lamps of a memory.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Buses, Error, Layout};
use crate::{
    analysis::{Drive, Input, level},
    progress::Progress,
    sim::Simulation,
    world::{Pos, is_default},
};

/// A bank of lamps that holds words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Memory {
    /// What it is called.
    pub name: String,
    /// Where programs see its first byte.
    #[serde(default)]
    pub address: u32,
    /// Where its lamps are.
    pub layout: Layout,
    /// If a bus toggles every word's lamps as it passes, one lamp for each bit that shows that bus.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bus: Option<Layout>,
    /// The word that those lamps hold, and so show while the bus is empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bus_word: u64,
}

impl Memory {
    /// The true value of some words, read without disturbing the machine. The range is cut off at
    /// the end of the memory.
    pub fn words(&self, sim: &Simulation, range: Range<usize>) -> Vec<u64> {
        let bus = self.bus(sim);
        let range = range.start..range.end.min(self.layout.words());
        range
            .map(|word| self.layout.shown_word(sim, word) ^ bus)
            .collect()
    }

    /// What its bus adds to every word just now.
    pub(super) fn bus(&self, sim: &Simulation) -> u64 {
        self.bus
            .map_or(0, |bus| bus.shown_word(sim, 0) ^ self.bus_word)
    }

    /// The address of a word.
    pub fn address_of(&self, word: usize) -> u64 {
        u64::from(self.address) + (word * self.layout.word_bytes()) as u64
    }
}

impl Layout {
    fn shown_word(&self, sim: &Simulation, word: usize) -> u64 {
        let is_on = |pos| level(&sim.cell(pos)) == Some(true);
        self.bits(word)
            .rev()
            .fold(0, |value, pos| value << 1 | u64::from(is_on(pos)))
    }

    /// The first copy of each lamp that some bytes would light.
    pub(super) fn lit_by(&self, bytes: &[u8]) -> impl Iterator<Item = Pos> {
        let words = bytes.chunks(self.word_bytes()).enumerate();
        words.flat_map(|(index, word)| {
            let bits = self.bits(index).enumerate();
            bits.filter_map(|(bit, pos)| is_set(word, bit).then_some(pos))
        })
    }

    /// What the lamps show, as little-endian words.
    pub fn read(&self, sim: &Simulation, progress: &Progress) -> Result<Vec<u8>, Error> {
        self.read_through(&Buses::default(), sim, progress)
    }

    /// The same, without what some buses add.
    pub fn read_through(
        &self,
        buses: &Buses,
        sim: &Simulation,
        progress: &Progress,
    ) -> Result<Vec<u8>, Error> {
        let mut lamp = sim.lamp_reader();
        let mut bytes = vec![0; self.bytes()];
        progress.start(self.words() as u64);
        for (index, word) in bytes.chunks_mut(self.word_bytes()).enumerate() {
            for (bit, pos) in self.bits(index).enumerate() {
                let Some(on) = lamp(pos) else {
                    return Err(Error::NoLamp(pos));
                };
                word[bit / 8] |= u8::from(on != buses.invert(pos)) << (bit % 8);
            }
            progress.advance(1)?;
        }
        Ok(bytes)
    }

    /// Makes the lamps show some bytes, followed by zeros. On an error nothing has changed.
    pub fn write(
        &self,
        driver: &mut impl Drive,
        bytes: &[u8],
        progress: &Progress,
    ) -> Result<(), Error> {
        self.write_through(&Buses::default(), driver, bytes, progress)
    }

    /// The same, so that they show those bytes once some buses are empty.
    pub(super) fn write_through(
        &self,
        buses: &Buses,
        driver: &mut impl Drive,
        bytes: &[u8],
        progress: &Progress,
    ) -> Result<(), Error> {
        self.write_words(buses, driver, bytes, self.words(), progress)
    }

    /// As [`Self::write`], but leaves the words after those bytes as they are.
    pub(super) fn write_start(
        &self,
        driver: &mut impl Drive,
        bytes: &[u8],
        progress: &Progress,
    ) -> Result<(), Error> {
        self.write_words(
            &Buses::default(),
            driver,
            bytes,
            bytes.len().div_ceil(self.word_bytes()),
            progress,
        )
    }

    fn write_words(
        &self,
        buses: &Buses,
        driver: &mut impl Drive,
        bytes: &[u8],
        words: usize,
        progress: &Progress,
    ) -> Result<(), Error> {
        if bytes.len() > self.bytes() {
            return Err(Error::TooBig {
                bytes: bytes.len(),
                capacity: self.bytes(),
            });
        }
        let mut lamp = driver.simulation().lamp_reader();
        let mut changes = Vec::new();
        progress.start(words as u64);
        for word in 0..words {
            let bytes = bytes.get(word * self.word_bytes()..).unwrap_or_default();
            for (bit, first) in self.bits(word).enumerate() {
                for pos in self.copies(first) {
                    let wanted = is_set(bytes, bit) != buses.invert(pos);
                    match lamp(pos) {
                        None => return Err(Error::NoLamp(pos)),
                        Some(on) if on != wanted => changes.push((pos, wanted)),
                        Some(_) => {}
                    }
                }
            }
            progress.advance(1)?;
        }
        drop(lamp);
        driver.apply(Input::Lamps(changes));
        Ok(())
    }
}

/// A bit of some little-endian bytes, which are followed by zeros.
fn is_set(bytes: &[u8], bit: usize) -> bool {
    bytes
        .get(bit / 8)
        .is_some_and(|byte| byte >> (bit % 8) & 1 == 1)
}
