//! A rectangle of pixel boxes or lamps.

use itertools::iproduct;
use serde::{Deserialize, Serialize};

use crate::{
    analysis::level,
    sim::Simulation,
    world::{Cell, Colour, Pos, Region, terraria::TileId},
};

/// A machine's display.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Screen {
    /// What it is called.
    pub name: String,
    /// Its top-left pixel.
    pub at: Pos,
    /// Pixels across.
    pub width: u16,
    /// Pixels down.
    pub height: u16,
    /// Cells from one pixel to the next, across and down.
    #[serde(default = "side_by_side")]
    pub pitch: (u8, u8),
    /// The wire that each bit of a stored colour pulses, from the lowest.
    #[serde(default = "in_frame_order", skip_serializing_if = "is_in_frame_order")]
    pub colours: [Colour; 4],
}

fn side_by_side() -> (u8, u8) {
    (1, 1)
}

fn in_frame_order() -> [Colour; 4] {
    Screen::FRAME_ORDER
}

fn is_in_frame_order(colours: &[Colour; 4]) -> bool {
    *colours == Screen::FRAME_ORDER
}

impl Screen {
    /// The order in which WireHead's colour box keeps its bits.
    pub const FRAME_ORDER: [Colour; 4] = [Colour::Yellow, Colour::Green, Colour::Blue, Colour::Red];
    /// The most pixels along a side.
    pub const MAX_SIDE: u16 = 4096;

    /// The cell of each pixel, row by row.
    pub fn positions(&self) -> impl Iterator<Item = Pos> {
        iproduct!(0..self.height, 0..self.width).map(|(y, x)| self.position(x, y))
    }

    fn position(&self, x: u16, y: u16) -> Pos {
        let (across, down) = self.pitch;
        self.at
            + Pos::flat(
                i32::from(x) * i32::from(across),
                i32::from(y) * i32::from(down),
            )
    }

    /// The cells that it covers.
    pub fn region(&self) -> Region {
        let corner = self.position(self.width.saturating_sub(1), self.height.saturating_sub(1));
        Region::between(self.at, corner)
    }

    /// One line of text for each row: `.` is dark, `#` is lit, and a colour is its hex digit.
    pub fn text(&self, sim: &Simulation) -> Vec<String> {
        let row = |y| {
            (0..self.width)
                .map(|x| self.glyph(&sim.cell(self.position(x, y))))
                .collect()
        };
        (0..self.height).map(row).collect()
    }

    fn glyph(&self, cell: &Cell) -> char {
        match cell.block.tile() {
            _ if level(cell) != Some(true) => '.',
            Some(tile) if tile.id == TileId::COLOUR_PIXEL_BOX => {
                let bits = self.colours.map(|colour| tile.lit_colours().has(colour));
                let value = bits
                    .iter()
                    .rfold(0, |high, &bit| high << 1 | u32::from(bit));
                char::from_digit(value, 16).expect("four bits")
            }
            _ => '#',
        }
    }
}
