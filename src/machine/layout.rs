//! Where the bits of a memory lie, in the notation of WireHead's `bin config`.

use std::{fmt, str::FromStr};

use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use super::Error;
use crate::world::{Pos, Region, is_default};

/// The cells of a memory along one axis, written `OFFSET+WIDTHgGAP[a]xCELLSgBANK_GAPxBANKS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Axis {
    /// The coordinate of the first cell.
    pub offset: i32,
    /// How many neighbouring copies each cell has.
    pub width: u32,
    /// The distance between cells.
    pub gap: u32,
    /// Whether one more gap is left after every other cell, starting with the first.
    pub alternating: bool,
    /// Cells in a bank.
    pub cells: u32,
    /// The distance between banks.
    pub bank_gap: u32,
    /// How many banks there are.
    pub banks: u32,
}

impl Axis {
    /// Wide enough that no text can overflow it.
    fn reach(self, cell: u32, bank: u32) -> i128 {
        let [cell, bank, gap, bank_gap] = [cell, bank, self.gap, self.bank_gap].map(i128::from);
        let slot = if self.alternating {
            cell + (cell + 1) / 2
        } else {
            cell
        };
        i128::from(self.offset) + slot * gap + bank * bank_gap
    }

    fn coordinate(self, cell: u32, bank: u32) -> i32 {
        self.reach(cell, bank) as i32
    }

    /// Every row or column that has lamps: the index of its cell in a bank, and its coordinate.
    pub(super) fn lines(self) -> impl Iterator<Item = (u32, i32)> {
        iproduct!(0..self.banks, 0..self.cells, 0..self.width)
            .map(move |(bank, cell, copy)| (cell, self.coordinate(cell, bank) + copy as i32))
    }

    fn parse(text: &str) -> Option<Self> {
        let (offset, rest) = text.split_once('+')?;
        let (cell, bank, banks) = rest.split('x').collect_tuple()?;
        let (width, gap) = cell.split_once('g')?;
        let (cells, bank_gap) = bank.split_once('g')?;
        Some(Self {
            offset: offset.parse().ok()?,
            width: width.parse().ok()?,
            gap: gap.strip_suffix('a').unwrap_or(gap).parse().ok()?,
            alternating: gap.ends_with('a'),
            cells: cells.parse().ok()?,
            bank_gap: bank_gap.parse().ok()?,
            banks: banks.parse().ok()?,
        })
    }

    fn fault(self) -> Option<&'static str> {
        if [self.width, self.cells, self.banks].contains(&0) {
            return Some("has no cells");
        }
        let end = self.reach(self.cells - 1, self.banks - 1) + i128::from(self.width) - 1;
        if self.offset < Region::WORLD.min.x || end > Region::WORLD.max.x.into() {
            return Some("reaches outside the world");
        }
        // However many cells it claims, a repeat comes within the width of the world.
        let mut coordinates = self.lines().map(|(_, coordinate)| coordinate);
        (!coordinates.all_unique()).then_some("puts two cells in one place")
    }
}

impl FromStr for Axis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let invalid = |why| Error::Invalid(format!("the layout `{text}` {why}"));
        let axis = Self::parse(&text.trim().to_ascii_lowercase()).ok_or_else(|| {
            invalid("is not of the form OFFSET+WIDTHgGAP[a]xCELLSgBANK_GAPxBANKS")
        })?;
        axis.fault().map_or(Ok(axis), |why| Err(invalid(why)))
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            offset,
            width,
            gap,
            cells,
            bank_gap,
            banks,
            ..
        } = self;
        let alternating = if self.alternating { "a" } else { "" };
        write!(
            f,
            "{offset}+{width}g{gap}{alternating}x{cells}g{bank_gap}x{banks}"
        )
    }
}

impl TryFrom<String> for Axis {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Axis> for String {
    fn from(axis: Axis) -> Self {
        axis.to_string()
    }
}

/// A grid of lamps in which each word is a column, with bit 0 at the bottom.
///
/// Words run along the columns, then the banks across, then the banks down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    /// The columns.
    pub x: Axis,
    /// The rows.
    pub y: Axis,
    /// The layer that it lies in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layer: i32,
}

impl Layout {
    /// The most lamps in a layout, copies included: 32 MiB of single lamps.
    pub const MAX_LAMPS: u64 = 1 << 28;

    /// Refuses a layout too large to walk.
    pub fn check(&self) -> Result<(), Error> {
        if !(0..=Region::WORLD.max.y).contains(&self.layer) {
            return super::refuse(format!("layer {} is outside the world", self.layer));
        }
        let factors = [self.x, self.y]
            .into_iter()
            .flat_map(|axis| [axis.width, axis.cells, axis.banks]);
        if factors.map(u64::from).fold(1, u64::saturating_mul) > Self::MAX_LAMPS {
            let limit = Self::MAX_LAMPS;
            return Err(Error::Invalid(format!(
                "the layout `{} {}` has more than {limit} lamps",
                self.x, self.y
            )));
        }
        Ok(())
    }

    /// How many words it holds.
    pub fn words(&self) -> usize {
        self.x.cells as usize * self.x.banks as usize * self.y.banks as usize
    }

    /// How many bytes a word takes.
    pub fn word_bytes(&self) -> usize {
        self.y.cells.div_ceil(8) as usize
    }

    /// How many bytes it holds.
    pub fn bytes(&self) -> usize {
        self.words() * self.word_bytes()
    }

    /// The first copy of each bit of a word, from bit 0.
    pub fn bits(&self, word: usize) -> impl DoubleEndedIterator<Item = Pos> + use<> {
        let Self { x, y, layer } = *self;
        let (bank, column) = (word as u32 / x.cells, word as u32 % x.cells);
        let across = x.coordinate(column, bank % x.banks);
        (0..y.cells)
            .rev()
            .map(move |row| Pos::new(across, layer, y.coordinate(row, bank / x.banks)))
    }

    /// Every copy of the bit whose first copy is at `first`.
    pub fn copies(&self, first: Pos) -> impl Iterator<Item = Pos> + use<> {
        iproduct!(0..self.x.width as i32, 0..self.y.width as i32)
            .map(move |(x, y)| first + Pos::flat(x, y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_run_along_columns_then_banks() {
        let layout = Layout {
            x: "10+1g1ax4g20x2".parse().unwrap(),
            y: "5+1g3x2g100x2".parse().unwrap(),
            layer: 0,
        };
        let low_bit = |word| layout.bits(word).next().unwrap();
        assert_eq!(
            [0, 1, 2, 3, 4].map(|word| low_bit(word).x),
            [10, 12, 13, 15, 30]
        );
        assert_eq!(
            layout.bits(8).collect_vec(),
            [Pos::flat(10, 108), Pos::flat(10, 105)]
        );
        assert_eq!(layout.x.to_string(), "10+1g1ax4g20x2");
    }

    #[test]
    fn absurd_layouts_are_refused() {
        for text in [
            "",
            "1+1g1x1",
            "1+1g1x0g0x1",
            "1+1g4294967295ax4294967295g0x1",
            "-2000000+1g1x1g0x1",
            "0+1g0x4000000000g0x4000000000",
            "0+2g1x2g0x1",
            "0+1g2x3g4x2",
        ] {
            assert!(text.parse::<Axis>().is_err(), "{text}");
        }
        let wide = "0+1g1x20000g0x1".parse().unwrap();
        assert!(
            Layout {
                x: wide,
                y: wide,
                layer: 0
            }
            .check()
            .is_err()
        );
    }
}
