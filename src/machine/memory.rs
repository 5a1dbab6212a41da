//! Reading and writing the lamps of a memory.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Error, Layout};
use crate::{
    analysis::{Drive, Input, level},
    progress::Progress,
    sim::Simulation,
    world::{
        Pos,
        terraria::{Lamp, Tile},
    },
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
}

impl Memory {
    /// The true value of some words, read without disturbing the machine. The range is cut off at
    /// the end of the memory.
    pub fn words(&self, sim: &Simulation, range: Range<usize>) -> Vec<u64> {
        let read = |layout: &Layout, word| {
            let is_on = |pos| level(&sim.cell(pos)) == Some(true);
            layout
                .bits(word)
                .rev()
                .fold(0, |value, pos| value << 1 | u64::from(is_on(pos)))
        };
        let bus = self.bus.map_or(0, |bus| read(&bus, 0));
        (range.start..range.end.min(self.layout.words()))
            .map(|word| read(&self.layout, word) ^ bus)
            .collect()
    }

    /// The address of a word.
    pub fn address_of(&self, word: usize) -> u64 {
        u64::from(self.address) + (word * self.layout.word_bytes()) as u64
    }
}

fn lamp(sim: &Simulation, pos: Pos) -> Result<bool, Error> {
    let lamp = sim.cell(pos).block.tile().and_then(Tile::lamp);
    lamp.map(|lamp| lamp != Lamp::Off).ok_or(Error::NoLamp(pos))
}

impl Layout {
    /// What the lamps show, as little-endian words.
    pub fn read(&self, sim: &Simulation, progress: &Progress) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![0; self.bytes()];
        progress.start(self.words() as u64);
        for (index, word) in bytes.chunks_mut(self.word_bytes()).enumerate() {
            for (bit, pos) in self.bits(index).enumerate() {
                word[bit / 8] |= u8::from(lamp(sim, pos)?) << (bit % 8);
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
        let changes = self.changes(driver.simulation(), bytes, progress)?;
        driver.apply(Input::Lamps(changes));
        Ok(())
    }

    fn changes(
        &self,
        sim: &Simulation,
        bytes: &[u8],
        progress: &Progress,
    ) -> Result<Vec<(Pos, bool)>, Error> {
        if bytes.len() > self.bytes() {
            return Err(Error::TooBig {
                bytes: bytes.len(),
                capacity: self.bytes(),
            });
        }
        let mut changes = Vec::new();
        progress.start(self.words() as u64);
        for word in 0..self.words() {
            let bytes = bytes.get(word * self.word_bytes()..).unwrap_or_default();
            for (bit, first) in self.bits(word).enumerate() {
                let on = bytes
                    .get(bit / 8)
                    .is_some_and(|byte| byte >> (bit % 8) & 1 == 1);
                for pos in self.copies(first) {
                    if lamp(sim, pos)? != on {
                        changes.push((pos, on));
                    }
                }
            }
            progress.advance(1)?;
        }
        Ok(changes)
    }
}
