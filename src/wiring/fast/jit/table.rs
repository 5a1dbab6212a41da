//! A fork's blocks by key, in a table that takes one load to read.
//!
//! Each step of a cascade waits for this lookup, so it has none of a general hash map's indirection.

use super::program::{BlockId, Body};

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    key: u64,
    pub block: BlockId,
    pub body: Body,
}

/// Open addressing over a power of two of slots, at most half of them filled.
#[derive(Clone, Debug)]
pub struct Table {
    slots: Box<[Option<Entry>]>,
    len: u32,
}

impl Default for Table {
    fn default() -> Self {
        Self {
            slots: Box::new([None; 2]),
            len: 0,
        }
    }
}

impl Table {
    pub fn len(&self) -> u32 {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<&Entry> {
        self.slots[self.position(key)].as_ref()
    }

    pub fn insert(&mut self, key: u64, block: BlockId, body: Body) {
        if self.len as usize * 2 >= self.slots.len() {
            let old = std::mem::replace(&mut self.slots, vec![None; self.len as usize * 4].into());
            for entry in old.into_iter().flatten() {
                self.slots[self.position(entry.key)] = Some(entry);
            }
        }
        let slot = &mut self.slots[self.position(key)];
        self.len += u32::from(slot.replace(Entry { key, block, body }).is_none());
    }

    /// The slot that holds a key, or the empty one where it would go.
    #[inline(always)]
    fn position(&self, key: u64) -> usize {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let mixed = (key ^ key >> 32).wrapping_mul(GOLDEN_RATIO);
        let mut index = (mixed >> (64 - self.slots.len().trailing_zeros())) as usize;
        while self.slots[index]
            .as_ref()
            .is_some_and(|entry| entry.key != key)
        {
            index = (index + 1) & (self.slots.len() - 1);
        }
        index
    }
}
