//! One cell of a Terraria tile. As in the game, its state is the frame of its sprite.

use super::{Kind, TileId};
use crate::world::{Colour, Pos, Region, Wires};

/// A place in a tile's sprite sheet, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    /// The game's `frameX`.
    pub x: i16,
    /// The game's `frameY`.
    pub y: i16,
}

impl Frame {
    /// The distance between neighbouring frames.
    pub const STEP: i16 = 18;
    /// The frame of a tile whose files store none, such as dirt.
    pub const NONE: Self = Self { x: -1, y: -1 };

    /// The frame in this column and row of the sheet.
    pub const fn at(column: i16, row: i16) -> Self {
        Self {
            x: column * Self::STEP,
            y: row * Self::STEP,
        }
    }

    /// Its column in the sheet.
    pub const fn column(self) -> i16 {
        self.x / Self::STEP
    }

    /// Its row in the sheet.
    pub const fn row(self) -> i16 {
        self.y / Self::STEP
    }

    /// This frame moved by some pixels.
    pub const fn shifted(self, x: i16, y: i16) -> Self {
        Self {
            x: self.x.wrapping_add(x),
            y: self.y.wrapping_add(y),
        }
    }
}

/// How the two states of a tile differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flip {
    /// The other state's frames lie this far to the right.
    X(i16),
    /// The other state's frames lie this far down.
    Y(i16),
    /// The other state is another tile.
    Id(TileId),
}

/// One cell of a Terraria tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    /// Which tile it is.
    pub id: TileId,
    /// Its style, its state, and which cell of a larger object it is.
    pub frame: Frame,
}

impl Tile {
    /// The top-left cell of a newly placed tile.
    pub fn new(id: TileId) -> Self {
        let framed = id.kind().is_some_and(|kind| kind.is_framed);
        Self {
            id,
            frame: if framed { Frame::at(0, 0) } else { Frame::NONE },
        }
    }

    /// This tile with another frame.
    pub const fn with_frame(self, frame: Frame) -> Self {
        Self { frame, ..self }
    }

    /// This tile with its frame moved by some pixels.
    pub(super) const fn shifted(self, x: i16, y: i16) -> Self {
        self.with_frame(self.frame.shifted(x, y))
    }

    /// The width and height of its object.
    #[inline]
    pub fn size(self) -> (i32, i32) {
        self.id
            .kind()
            .map_or((1, 1), |&Kind { width, height, .. }| {
                (width.into(), height.into())
            })
    }

    /// Which cell of its object it is, from the top left.
    pub fn offset(self) -> Pos {
        self.offset_in(self.size())
    }

    fn offset_in(self, (width, height): (i32, i32)) -> Pos {
        let style_height = self.id.kind().and_then(|kind| kind.style_height);
        let y = style_height.map_or(self.frame.y, |pixels| self.frame.y % pixels);
        Pos::flat(
            i32::from(self.frame.column()).rem_euclid(width),
            i32::from(y / Frame::STEP).rem_euclid(height),
        )
    }

    /// The cells of its object, when this cell is at `pos`.
    pub fn area(self, pos: Pos) -> Region {
        self.area_of(self.size(), pos)
    }

    /// The cells that fall when this cell, at `pos`, is cut down.
    pub(super) fn cut_area(self, pos: Pos) -> Region {
        self.area_of(self.cut_size(), pos)
    }

    fn area_of(self, size: (i32, i32), pos: Pos) -> Region {
        Region::sized(pos - self.offset_in(size), Pos::new(size.0, 1, size.1))
    }

    /// Every cell of the object whose top-left cell this is. A later cell stands for itself alone.
    pub fn object(self, at: Pos) -> impl Iterator<Item = (Pos, Self)> {
        let area = if self.offset() == Pos::default() {
            self.area(at)
        } else {
            at.into()
        };
        let extra = (self.id.kind()).map_or(0, |kind| kind.top_row_height - Frame::STEP);
        area.positions().map(move |pos| {
            let Frame { x, y } = Frame::at((pos.x - at.x) as i16, (pos.z - at.z) as i16);
            (pos, self.shifted(x, if y > 0 { y + extra } else { y }))
        })
    }

    /// Whether it is lit, on or open, if it has two states.
    pub fn is_on(self) -> Option<bool> {
        let higher = match self.flip()? {
            Flip::X(step) => self.frame.x.div_euclid(step) % 2 != 0,
            Flip::Y(step) => self.frame.y.div_euclid(step) % 2 != 0,
            Flip::Id(other) => self.id > other,
        };
        let starts_on = self.behaviour().starts_on() || self.id.starts_running();
        Some(higher != starts_on)
    }

    /// Its other state, or itself if it has only one.
    pub fn toggled(self) -> Self {
        self.flipped(self.flip())
    }

    pub(super) fn flipped(self, flip: Option<Flip>) -> Self {
        let jump = |at: i16, step: i16| {
            if at.div_euclid(step) % 2 == 0 {
                step
            } else {
                -step
            }
        };
        match flip {
            Some(Flip::X(step)) => self.shifted(jump(self.frame.x, step), 0),
            Some(Flip::Y(step)) => self.shifted(0, jump(self.frame.y, step)),
            Some(Flip::Id(id)) => Self { id, ..self },
            None => self,
        }
    }

    /// The same tile, on or off.
    pub fn switched(self, on: bool) -> Self {
        if self.is_on() == Some(!on) {
            self.toggled()
        } else {
            self
        }
    }

    /// The colours that a wire bulb or a colour pixel box shows.
    pub fn lit_colours(self) -> Wires {
        let lit = |&colour: &Colour| {
            self.colour_flip(colour)
                .is_some_and(|(x, y)| (self.frame.column() & x) | (self.frame.row() & y) != 0)
        };
        Colour::ALL
            .into_iter()
            .filter(lit)
            .map(Wires::from)
            .collect()
    }

    /// A wire bulb or a colour pixel box with one colour toggled.
    pub fn colour_toggled(self, colour: Colour) -> Self {
        self.colour_flip(colour).map_or(self, |(x, y)| {
            let Frame { x, y } =
                Frame::at((self.frame.column() ^ x) & 15, (self.frame.row() ^ y) & 15);
            self.with_frame(Frame { x, y })
        })
    }

    /// The bits of the frame's column and row that hold a colour.
    fn colour_flip(self, colour: Colour) -> Option<(i16, i16)> {
        Some(self.id.kind()?.colour_bits?[colour as usize])
    }
}
