//! One cell of a Terraria tile. As in the game, its state is the frame of its sprite.

use super::{Behaviour, Flip, Kind, TileId};
use crate::world::{Colour, Pos, Region, Roles, Wires};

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
        let framed = id.kind().is_some_and(|kind| match kind.behaviour {
            Behaviour::Inert => kind.height > 1,
            Behaviour::Toggle(Flip::Id(_)) | Behaviour::ActiveStone => false,
            _ => true,
        });
        Self {
            id,
            frame: if framed { Frame::at(0, 0) } else { Frame::NONE },
        }
    }

    /// This tile with another frame.
    pub const fn with_frame(self, frame: Frame) -> Self {
        Self { frame, ..self }
    }

    /// The roles that it plays. A faulty lamp acts on every pulse instead of toggling.
    pub fn roles(self) -> Roles {
        match self.lamp() {
            Some(super::Lamp::Faulty) => Roles::TRIGGERABLE,
            _ => self.behaviour().roles(),
        }
    }

    /// The width and height of its object.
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
        let y = match self.id {
            TileId::CHAIR | TileId::ROCKET | TileId::TOILET => self.frame.y % 40,
            TileId::CLOSED_TALL_GATE | TileId::OPEN_TALL_GATE => self.frame.y % 94,
            _ => self.frame.y,
        };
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
    pub fn cut_area(self, pos: Pos) -> Region {
        self.area_of(self.cut_size(), pos)
    }

    fn area_of(self, size: (i32, i32), pos: Pos) -> Region {
        Region::sized(pos - self.offset_in(size), Pos::new(size.0, 1, size.1))
    }

    /// The cells that its object fills when closed, which for most tiles is all of it.
    pub fn closed_area(self, pos: Pos) -> Region {
        let Region { mut min, mut max } = self.area(pos);
        match self.id {
            TileId::OPEN_DOOR if self.frame.x % 72 < 36 => max.x = min.x,
            TileId::OPEN_DOOR => min.x = max.x,
            TileId::OPEN_TRAPDOOR if self.frame.column() < 2 => min.z = max.z,
            TileId::OPEN_TRAPDOOR => max.z = min.z,
            _ => {}
        }
        Region { min, max }
    }

    /// Every cell of the object whose top-left cell this is. A later cell stands for itself alone.
    pub fn object(self, at: Pos) -> impl Iterator<Item = (Pos, Self)> {
        let area = if self.offset() == Pos::default() {
            self.area(at)
        } else {
            at.into()
        };
        area.positions().map(move |pos| {
            let Frame { x, y } = Frame::at((pos.x - at.x) as i16, (pos.z - at.z) as i16);
            // A tall gate's top row is two pixels higher than the others.
            let is_lower = y > 0 && self.behaviour() == Behaviour::TallGate;
            let frame = self.frame.shifted(x, if is_lower { y + 2 } else { y });
            (pos, self.with_frame(frame))
        })
    }

    fn flip(self) -> Option<Flip> {
        match self.behaviour() {
            Behaviour::Lamp if self.frame.column() < 2 => Some(Flip::X(Frame::STEP)),
            Behaviour::ActiveStone | Behaviour::TallGate => Some(Flip::Id(TileId(self.id.0 ^ 1))),
            behaviour => behaviour.flip(),
        }
    }

    /// Whether it is lit, on or open, if it has two states.
    pub fn is_on(self) -> Option<bool> {
        let higher = match self.flip()? {
            Flip::X(step) => self.frame.x.div_euclid(step) % 2 != 0,
            Flip::Y(step) => self.frame.y.div_euclid(step) % 2 != 0,
            Flip::Id(other) => self.id > other,
        };
        let starts_on = match self.behaviour() {
            Behaviour::Light(_) | Behaviour::ActiveStone => true,
            Behaviour::Toggle(_) => self.id.starts_running(),
            _ => false,
        };
        Some(higher != starts_on)
    }

    /// Its other state, or itself if it has only one.
    pub fn toggled(self) -> Self {
        let jump = |at: i16, step: i16| {
            if at.div_euclid(step) % 2 == 0 {
                step
            } else {
                -step
            }
        };
        match self.flip() {
            Some(Flip::X(step)) => self.with_frame(self.frame.shifted(jump(self.frame.x, step), 0)),
            Some(Flip::Y(step)) => self.with_frame(self.frame.shifted(0, jump(self.frame.y, step))),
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
        let bits = match self.id {
            TileId::WIRE_BULB => [(1, 0), (4, 0), (2, 0), (8, 0)],
            TileId::COLOUR_PIXEL_BOX => [(0, 2), (0, 1), (2, 0), (1, 0)],
            _ => return None,
        };
        Some(bits[colour as usize])
    }
}
