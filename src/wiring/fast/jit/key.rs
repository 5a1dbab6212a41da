//! The bits of state that choose among a fork's blocks, gathered into one word.

use super::op::Operand;
use crate::wiring::fast::netlist::Slot;

/// How many words a key is quick to read from, and so how many it is widened to.
const QUICK_PARTS: usize = 4;

/// Some bits of one word, rotated to where the key has room for them.
#[derive(Clone, Copy, Debug, Default)]
struct Part {
    operand: Operand,
    bits: u64,
}

/// Words of state, each masked and rotated so that no two bits collide.
#[derive(Clone, Debug, Default)]
pub struct Key {
    quick: [Part; QUICK_PARTS],
    rest: Vec<Part>,
}

impl Key {
    /// A key of these slots, if they fit in a word.
    pub fn of(slots: &[Slot]) -> Option<Self> {
        Self::default().with(slots)
    }

    /// This key with more slots, if it stays as quick to read. The bits in use do not move.
    pub fn widened(&self, slots: &[Slot]) -> Option<Self> {
        self.clone()
            .with(slots)
            .filter(|wider| wider.rest.len() == self.rest.len())
    }

    #[inline(always)]
    pub fn read(&self, words: &[u64]) -> u64 {
        let gather = |key, part: &Part| key | part.operand.read(words) & part.bits;
        self.rest
            .iter()
            .fold(self.quick.iter().fold(0, gather), gather)
    }

    /// The bits in use.
    pub fn bits(&self) -> u64 {
        self.parts().fold(0, |bits, part| bits | part.bits)
    }

    /// The bit that holds a slot, if any does.
    pub fn bit_of(&self, slot: Slot) -> Option<u64> {
        self.parts().find_map(|&Part { operand, bits }| {
            let bit = slot.mask().rotate_left(operand.rotation.into());
            (operand.word as usize == slot.word() && bits & bit != 0).then_some(bit)
        })
    }

    /// The slot that a bit holds, if it is in use.
    pub fn slot_of(&self, bit: u32) -> Option<Slot> {
        let part = self.parts().find(|part| part.bits >> bit & 1 == 1)?;
        Some(part.operand.slot_for(bit))
    }

    /// Drops all but some bits.
    pub fn keep(&mut self, bits: u64) {
        self.parts_mut().for_each(|part| part.bits &= bits);
    }

    fn parts(&self) -> impl Iterator<Item = &Part> {
        self.quick.iter().chain(&self.rest)
    }

    fn parts_mut(&mut self) -> impl Iterator<Item = &mut Part> {
        self.quick.iter_mut().chain(&mut self.rest)
    }

    fn with(mut self, slots: &[Slot]) -> Option<Self> {
        for &slot in slots {
            if self.bit_of(slot).is_none() {
                let new = slots
                    .iter()
                    .filter(|&&other| other.word() == slot.word() && self.bit_of(other).is_none());
                self.add(
                    slot.word() as u32,
                    new.fold(0, |lanes, slot| lanes | slot.mask()),
                )?;
            }
        }
        Some(self)
    }

    fn add(&mut self, word: u32, lanes: u64) -> Option<()> {
        let taken = self.bits();
        let rotated = |rotation: u8| lanes.rotate_left(rotation.into());
        let can_share = |part: &&mut Part| {
            part.operand.word == word && rotated(part.operand.rotation) & taken == 0
        };
        if let Some(part) = self.parts_mut().find(can_share) {
            part.bits |= rotated(part.operand.rotation);
            return Some(());
        }
        // The farther from the bits in use, the more room both words have to add more.
        let margins = std::iter::successors(Some(taken), |near| {
            Some(near | near.rotate_left(2) | near.rotate_right(2))
        });
        let rotations = margins
            .take(8)
            .map_while(|near| (0..64).find(|&rotation| rotated(rotation) & near == 0));
        let Some(rotation) = rotations.last() else {
            // No rotation fits them all, but one bit fits wherever there is a gap.
            let lowest = lanes.isolate_lowest_one();
            return (lanes != lowest).then(|| {
                self.add(word, lowest)
                    .and_then(|()| self.add(word, lanes ^ lowest))
            })?;
        };
        let new = Part {
            operand: Operand { word, rotation },
            bits: rotated(rotation),
        };
        match self.quick.iter_mut().find(|part| part.bits == 0) {
            Some(free) => *free = new,
            None => self.rest.push(new),
        }
        Some(())
    }
}
