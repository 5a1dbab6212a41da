//! Turning and stacking small images.

use image::{RgbaImage, imageops};

use super::{
    Paint, TILE,
    palette::{CLEAR, Rgba},
};
use crate::world::Dir;

/// A sprite, or a part of one, or a whole object of several cells.
#[derive(Clone, Debug)]
pub(crate) struct Picture(pub RgbaImage);

impl Picture {
    pub fn from_fn(width: u32, height: u32, colour: impl Fn(u32, u32) -> Rgba) -> Self {
        Self(RgbaImage::from_fn(width, height, |x, y| {
            colour(x, y).into()
        }))
    }

    /// One cell, coloured pixel by pixel.
    pub fn tile(colour: impl Fn(u32, u32) -> Rgba) -> Self {
        Self::from_fn(TILE, TILE, colour)
    }

    pub fn blank() -> Self {
        Self::tile(|_, _| CLEAR)
    }

    /// An arrow within the layer; a ring for up and a cross for down, like an arrow seen end on.
    pub fn pointer(facing: Dir) -> Self {
        let name = match facing {
            Dir::Up => "toward",
            Dir::Down => "away",
            _ => "arrow",
        };
        Paint::PLAIN.draw(name).facing(facing)
    }

    /// The contents of a tub from above: a square that grows from nothing with each level.
    pub fn filling(colour: Rgba, level: u8, most: u8) -> Self {
        let half = (u32::from(level.min(most)) * 5).div_ceil(u32::from(most.max(1)));
        let within = |at: u32| (TILE / 2 - half..TILE / 2 + half).contains(&at);
        Self::tile(|x, y| {
            if within(x) && within(y) {
                colour
            } else {
                CLEAR
            }
        })
    }

    /// Without its first columns.
    pub fn cut_from_left(self, columns: u32) -> Self {
        Self::tile(|x, y| {
            if x < columns {
                CLEAR
            } else {
                self.0.get_pixel(x, y).0
            }
        })
    }

    /// With the corners that mark a block on the ceiling.
    pub fn hanging_if(self, hangs: bool) -> Self {
        self.with_if(hangs, Paint::PLAIN.draw("ceiling"))
    }

    /// This picture with another on top.
    pub fn with(self, top: Self) -> Self {
        self.with_at(top, 0, 0)
    }

    pub fn with_if(self, wanted: bool, top: Self) -> Self {
        if wanted { self.with(top) } else { self }
    }

    pub fn with_at(mut self, top: Self, x: i64, y: i64) -> Self {
        imageops::overlay(&mut self.0, &top.0, x, y);
        self
    }

    /// Turns a picture that is drawn facing north.
    pub fn facing(self, dir: Dir) -> Self {
        Self(match dir {
            Dir::East => imageops::rotate90(&self.0),
            Dir::South => imageops::rotate180(&self.0),
            Dir::West => imageops::rotate270(&self.0),
            Dir::North | Dir::Up | Dir::Down => self.0,
        })
    }

    pub fn mirrored_if(mut self, wanted: bool) -> Self {
        if wanted {
            imageops::flip_horizontal_in_place(&mut self.0);
        }
        self
    }

    /// Grows to a size in cells by repeating the middle row and column, or shrinks to it.
    pub fn fitted(self, (columns, rows): (i32, i32)) -> Self {
        let source = |at: u32, from: u32, to: u32| match to.checked_sub(from) {
            Some(extra) => at - at.saturating_sub(from / 2).min(extra),
            None => at * from / to,
        };
        let (width, height) = (columns as u32 * TILE, rows as u32 * TILE);
        Self::from_fn(width, height, |x, y| {
            self.0[(
                source(x, self.0.width(), width),
                source(y, self.0.height(), height),
            )]
                .0
        })
    }

    /// One cell of a larger picture.
    pub fn cell(&self, column: u32, row: u32) -> Self {
        Self::tile(|x, y| self.0[(column * TILE + x, row * TILE + y)].0)
    }

    /// The whole picture in one cell, in proportion.
    pub fn shrunk(&self) -> Self {
        let (width, height) = self.0.dimensions();
        let [width, height] = [width, height].map(|side| side * TILE / width.max(height));
        let small = imageops::resize(&self.0, width, height, imageops::Nearest);
        let margin = |side| i64::from(TILE - side) / 2;
        Self::blank().with_at(Self(small), margin(width), margin(height))
    }
}
