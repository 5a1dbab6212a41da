//! Many short lists kept end to end in one vector.

use std::ops::Range;

/// Where one list lies in its vector.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// All that has been added to a vector since it had this length.
    pub fn since<T>(start: usize, arena: &[T]) -> Self {
        Self {
            start: start as u32,
            end: arena.len() as u32,
        }
    }

    /// Adds a list to a vector.
    pub fn append<T>(arena: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = arena.len();
        arena.extend(items);
        Self::since(start, arena)
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}
