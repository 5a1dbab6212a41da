//! A profile as a map, at any zoom.

use rustc_hash::FxHashMap;

use super::{Metric, Profile};
use crate::world::{Pos, Region};

/// The work in squares of cells, with all layers added up.
#[derive(Clone, Debug)]
pub struct Heat {
    side: i32,
    squares: FxHashMap<(i32, i32), u64>,
    hottest: u64,
}

impl Heat {
    /// Adds a profile up in squares of `side` cells.
    pub fn new(profile: &Profile, metric: Metric, side: u16) -> Self {
        let side = i32::from(side.max(1));
        let mut squares = FxHashMap::<_, u64>::default();
        for (at, counts) in profile.spots().filter(|&(_, counts)| metric.of(counts) > 0) {
            let sum = squares
                .entry((at.x.div_euclid(side), at.z.div_euclid(side)))
                .or_default();
            *sum = sum.saturating_add(metric.of(counts));
        }
        Self {
            side,
            hottest: squares.values().copied().max().unwrap_or(0),
            squares,
        }
    }

    /// Each square with any work, on layer 0, and its heat: above 0, and 1 for the hottest. The
    /// scale is logarithmic, since a clock works millions of times harder than a memory cell.
    pub fn squares(&self) -> impl Iterator<Item = (Region, f32)> {
        self.squares.iter().map(|(&(x, z), &work)| {
            let square = Region::sized(
                Pos::flat(x * self.side, z * self.side),
                Pos::new(self.side, 1, self.side),
            );
            (
                square,
                (work as f32).ln_1p() / (self.hottest as f32).ln_1p(),
            )
        })
    }
}
