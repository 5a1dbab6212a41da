//! Positions, directions and boxes of cells.

use std::{fmt, ops};

use bevy_ecs::component::Component;
use itertools::iproduct;
use serde::{Deserialize, Deserializer, Serialize, de};

/// A cell's position: `x` runs east (right), `y` is the layer and `z` runs south (down).
#[derive(
    Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize,
)]
#[serde(into = "(i32, i32, i32)")]
pub struct Pos {
    /// Grows eastwards, to the right on screen.
    pub x: i32,
    /// The layer, which grows upwards.
    pub y: i32,
    /// Grows southwards, down the screen. Terraria calls it Y.
    pub z: i32,
}

impl Pos {
    /// A position in Minecraft's order.
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// Terraria's `X Y`, which lies on layer 0.
    pub const fn flat(x: i32, z: i32) -> Self {
        Self { x, y: 0, z }
    }

    /// The neighbouring position.
    pub fn step(self, dir: Dir) -> Self {
        self + dir.offset()
    }

    /// The six neighbouring positions.
    pub fn neighbours(self) -> [Self; 6] {
        Dir::ALL.map(|dir| self.step(dir))
    }
}

impl ops::Add for Pos {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl ops::Sub for Pos {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl From<(i32, i32, i32)> for Pos {
    fn from((x, y, z): (i32, i32, i32)) -> Self {
        Self { x, y, z }
    }
}

impl From<Pos> for (i32, i32, i32) {
    fn from(pos: Pos) -> Self {
        (pos.x, pos.y, pos.z)
    }
}

/// Reads `(X, Y, Z)` or Terraria's `(X, Y)`, and refuses numbers that arithmetic could overflow.
impl<'de> Deserialize<'de> for Pos {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Coordinates;

        impl<'de> de::Visitor<'de> for Coordinates {
            type Value = Pos;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a position, (X, Y, Z) or (X, Y)")
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, mut seq: A) -> Result<Pos, A::Error> {
                let mut numbers = smallvec::SmallVec::<i32, 3>::new();
                while let Some(number) = seq.next_element::<i32>()? {
                    if number.unsigned_abs() > 2 * Region::WORLD.max.x as u32 {
                        return Err(de::Error::custom(format!("{number} is outside the world")));
                    }
                    numbers.push(number);
                }
                match numbers[..] {
                    [x, z] => Ok(Pos::flat(x, z)),
                    [x, y, z] => Ok(Pos::new(x, y, z)),
                    _ => Err(de::Error::invalid_length(numbers.len(), &self)),
                }
            }
        }

        deserializer.deserialize_tuple(3, Coordinates)
    }
}

/// `(X, Y, Z)`. The alternate form, `{:#}`, is Terraria's `(X, Y)` for a cell on layer 0.
impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() && self.y == 0 {
            write!(f, "({}, {})", self.x, self.z)
        } else {
            write!(f, "({}, {}, {})", self.x, self.y, self.z)
        }
    }
}

/// One of a cell's six sides, in the order of Bedrock's `facing_direction`.
#[derive(
    Component,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Dir {
    /// The layer below.
    Down,
    /// The layer above.
    Up,
    /// Up the screen.
    North,
    /// Down the screen.
    South,
    /// Left.
    West,
    /// Right.
    East,
}

impl Dir {
    /// Every side.
    pub const ALL: [Self; 6] = [
        Self::Down,
        Self::Up,
        Self::North,
        Self::South,
        Self::West,
        Self::East,
    ];
    /// The sides within a layer, clockwise.
    pub const HORIZONTAL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// One step this way.
    pub const fn offset(self) -> Pos {
        match self {
            Self::Down => Pos::new(0, -1, 0),
            Self::Up => Pos::new(0, 1, 0),
            Self::North => Pos::new(0, 0, -1),
            Self::South => Pos::new(0, 0, 1),
            Self::West => Pos::new(-1, 0, 0),
            Self::East => Pos::new(1, 0, 0),
        }
    }

    /// The side facing this one.
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// A quarter turn clockwise on screen; up and down stay.
    pub const fn clockwise(self) -> Self {
        match self {
            Self::North => Self::East,
            Self::East => Self::South,
            Self::South => Self::West,
            Self::West => Self::North,
            vertical => vertical,
        }
    }

    /// Whether this side lies within the layer.
    pub const fn is_horizontal(self) -> bool {
        !matches!(self, Self::Down | Self::Up)
    }
}

/// A box of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Region {
    /// The corner with the lowest coordinates.
    pub min: Pos,
    /// The corner with the highest coordinates.
    pub max: Pos,
}

impl Region {
    /// Where cells can be. A build's [floor](super::RedstoneState::floor) may leave it fewer layers.
    pub const WORLD: Self = Self {
        min: Pos::new(-1_000_000, -1024, -1_000_000),
        max: Pos::new(1_000_000, 1023, 1_000_000),
    };

    /// The box with these opposite corners.
    pub fn between(a: Pos, b: Pos) -> Self {
        Self {
            min: Pos::new(a.x.min(b.x), a.y.min(b.y), a.z.min(b.z)),
            max: Pos::new(a.x.max(b.x), a.y.max(b.y), a.z.max(b.z)),
        }
    }

    /// The box with this lowest corner and this many cells along each axis.
    pub fn sized(min: Pos, size: Pos) -> Self {
        Self {
            min,
            max: min + size - Pos::new(1, 1, 1),
        }
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Self::between(self.min, other.min).min,
            max: Self::between(self.max, other.max).max,
        }
    }

    /// The number of cells along each axis.
    pub fn size(self) -> Pos {
        self.max - self.min + Pos::new(1, 1, 1)
    }

    /// The number of cells.
    pub fn volume(self) -> u64 {
        let size = self.size();
        [size.x, size.y, size.z]
            .map(|side| side.max(0) as u64)
            .iter()
            .product()
    }

    /// Whether the position is inside.
    pub fn contains(self, pos: Pos) -> bool {
        (self.min.x..=self.max.x).contains(&pos.x)
            && (self.min.y..=self.max.y).contains(&pos.y)
            && (self.min.z..=self.max.z).contains(&pos.z)
    }

    /// Every position, `z` varying fastest and `x` slowest, as both games store them.
    pub fn positions(self) -> impl Iterator<Item = Pos> + Clone {
        let Self { min, max } = self;
        iproduct!(min.x..=max.x, min.y..=max.y, min.z..=max.z).map(Pos::from)
    }
}

impl From<Pos> for Region {
    fn from(pos: Pos) -> Self {
        Self { min: pos, max: pos }
    }
}
