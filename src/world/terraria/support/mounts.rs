//! The ways in which a tile can hang or stand, as the game checks them.

use smallvec::SmallVec;

use crate::world::{Cell, Dir, Grid, Pos, Region, terraria::Tile};

/// What one cell must offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    /// A background wall.
    Wall,
    /// A plain solid block on this side of the tile, which rules out platforms and doors.
    Block(Dir),
    /// That, or a beam.
    BlockOrBeam(Dir),
    /// That, or a platform.
    BlockOrPlatform(Dir),
    /// A plain solid block that no hammer has shaped.
    FullBlock,
    /// Anything flat to stand on.
    Floor,
    /// A table or a platform.
    Table,
}

impl Hold {
    fn is_in(self, cell: &Cell) -> bool {
        // Shapes: 1 is a half block, 2 and 3 slope on top, and 2 and 4 slope on the right.
        let faces = |side| match side {
            Dir::North => cell.scenery.shape <= 3,
            Dir::South => matches!(cell.scenery.shape, 0 | 4 | 5),
            Dir::West => matches!(cell.scenery.shape, 0 | 3 | 5),
            _ => matches!(cell.scenery.shape, 0 | 2 | 4),
        };
        let is_block =
            |it: Tile| it.is_solid() && !it.id.is_table() && !it.id.refuses_attachments();
        match (self, cell.block.tile().filter(|_| !cell.actuated)) {
            (Self::Wall, _) => cell.scenery.wall != 0,
            (_, None) => false,
            (Self::Block(side), Some(it)) => is_block(it) && faces(side),
            (Self::BlockOrBeam(side), Some(it)) => is_block(it) && faces(side) || it.id.is_beam(),
            (Self::BlockOrPlatform(side), Some(it)) => {
                (is_block(it) || it.id.is_platform()) && faces(side)
            }
            (Self::FullBlock, Some(it)) => is_block(it) && cell.scenery.shape == 0,
            (Self::Floor, Some(it)) => (it.is_solid() || it.id.is_table()) && faces(Dir::South),
            (Self::Table, Some(it)) => it.id.is_table() && faces(Dir::South),
        }
    }
}

/// One way for an object to stay in place.
#[derive(Clone, Debug)]
pub struct Mount {
    /// The cells that hold it, all of which are needed.
    pub holds: SmallVec<(Pos, Hold), 4>,
    /// Its top-left cell, with the frame that shows it mounted this way.
    pub corner: Tile,
    /// Whether a block still holds it after an actuator has moved that into the background.
    pub ignores_actuation: bool,
}

/// The ways to mount an object, of which the game takes the first that is offered.
pub type Mounts = SmallVec<Mount, 5>;

impl Mount {
    pub fn frame_x(mut self, x: i16) -> Self {
        self.corner.frame.x = x;
        self
    }

    pub fn frame_y(mut self, y: i16) -> Self {
        self.corner.frame.y = y;
        self
    }

    pub fn even_if_actuated(mut self) -> Self {
        self.ignores_actuation = true;
        self
    }

    /// The holds that the grid does not offer.
    pub fn missing<'a>(&'a self, grid: &'a Grid) -> impl Iterator<Item = (Pos, Hold)> + 'a {
        self.holds.iter().copied().filter(|&(pos, hold)| {
            let mut cell = *grid.get(pos);
            cell.actuated &= !self.ignores_actuation;
            !hold.is_in(&cell)
        })
    }

    pub fn is_offered(&self, grid: &Grid) -> bool {
        self.missing(grid).next().is_none()
    }

    pub fn is_on_wall(&self) -> bool {
        self.holds.iter().any(|&(_, hold)| hold == Hold::Wall)
    }
}

/// An object where it stands, from which a catalogue entry makes its mounts.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    /// Its top-left cell.
    pub corner: Tile,
    area: Region,
}

impl Footprint {
    /// The same without its outer columns, for an object that needs nothing there.
    pub fn inner_columns(mut self) -> Self {
        self.area.min.x += 1;
        self.area.max.x -= 1;
        self
    }

    /// Held by every cell along one side.
    pub fn on(self, side: Dir, hold: Hold) -> Mount {
        self.held_by(self.along(side), hold)
    }

    pub fn floor(self) -> Mount {
        self.on(Dir::South, Hold::Floor)
    }

    pub fn block(self, side: Dir) -> Mount {
        self.on(side, Hold::Block(side))
    }

    /// Held by blocks or beams.
    pub fn beam(self, side: Dir) -> Mount {
        self.on(side, Hold::BlockOrBeam(side))
    }

    /// Held by blocks or platforms.
    pub fn platform(self, side: Dir) -> Mount {
        self.on(side, Hold::BlockOrPlatform(side))
    }

    pub fn wall(self) -> Mount {
        self.held_by(self.area.positions(), Hold::Wall)
    }

    /// Held by full blocks on one side and the opposite one.
    pub fn between(self, side: Dir) -> Mount {
        let both = self.along(side).chain(self.along(side.opposite()));
        self.held_by(both, Hold::FullBlock)
    }

    fn along(self, side: Dir) -> impl Iterator<Item = Pos> {
        let next = self.area.positions().map(move |pos| pos.step(side));
        next.filter(move |&pos| !self.area.contains(pos))
    }

    fn held_by(self, cells: impl Iterator<Item = Pos>, hold: Hold) -> Mount {
        Mount {
            holds: cells.map(|pos| (pos, hold)).collect(),
            corner: self.corner,
            ignores_actuation: false,
        }
    }
}

/// The mounts of the object with this top-left cell. A tile that the catalogue lacks has none.
pub fn mounts(corner: Tile, at: Pos) -> Mounts {
    let area = corner.closed_area(at);
    (corner.id.kind()).map_or_else(Mounts::new, |kind| {
        (kind.mounts)(Footprint { corner, area })
    })
}

pub fn floats(_: Footprint) -> Mounts {
    Mounts::new()
}

pub fn on_floor(it: Footprint) -> Mounts {
    SmallVec::from([it.floor()])
}

/// On blocks or platforms, but not on tables.
pub fn on_block(it: Footprint) -> Mounts {
    SmallVec::from([it.platform(Dir::South)])
}

pub fn on_ceiling(it: Footprint) -> Mounts {
    SmallVec::from([it.block(Dir::North)])
}

/// On any side or a wall, with the frames of a sign.
pub fn any_side(it: Footprint) -> Mounts {
    SmallVec::from([
        it.floor().frame_x(0),
        it.block(Dir::North).frame_x(36),
        it.block(Dir::West).frame_x(72),
        it.block(Dir::East).frame_x(108),
        it.wall().frame_x(144),
    ])
}
