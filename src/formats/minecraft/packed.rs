//! Small numbers packed into an array of longs, from the low bits up, as Java stores blocks.

use crate::formats::nbt::{Kind, Tag};

pub struct Packed<'a> {
    words: &'a [[u8; 8]],
    bits: usize,
    /// How many each long holds, unless a number may run on into the next.
    per_word: Option<usize>,
}

impl<'a> Packed<'a> {
    /// Numbers with no gaps between them.
    pub fn running_on(longs: Tag<'a>, bits: usize) -> Self {
        let words = longs.packed(Kind::Long).unwrap_or_default().as_chunks().0;
        Self {
            words,
            bits,
            per_word: None,
        }
    }

    /// Numbers that each lie within one long.
    pub fn padded(longs: Tag<'a>, bits: usize) -> Self {
        Self {
            per_word: Some(64 / bits),
            ..Self::running_on(longs, bits)
        }
    }

    /// Whether there is room for so many.
    pub fn holds(&self, count: u64) -> bool {
        let room = self
            .per_word
            .map_or(self.words.len() * 64 / self.bits, |each| {
                self.words.len() * each
            });
        room as u64 >= count
    }

    /// One number, or 0 past the end.
    #[inline]
    pub fn get(&self, nth: usize) -> usize {
        let first = self.per_word.map_or(nth * self.bits, |each| {
            nth / each * 64 + nth % each * self.bits
        });
        let word =
            |at: usize| u128::from(self.words.get(at).map_or(0, |&it| u64::from_be_bytes(it)));
        let pair = word(first / 64) | word(first / 64 + 1) << 64;
        (pair >> (first % 64)) as usize & ((1 << self.bits) - 1)
    }
}

/// The longs that [`Packed::running_on`] reads.
pub fn pack(numbers: &[u16], bits: usize) -> Vec<u64> {
    let mut words = vec![0; (numbers.len() * bits).div_ceil(64)];
    for (&number, first) in numbers.iter().zip((0..).step_by(bits)) {
        let pair = u128::from(number) << (first % 64);
        for (word, half) in words[first / 64..].iter_mut().zip([pair, pair >> 64]) {
            *word |= half as u64;
        }
    }
    words
}
