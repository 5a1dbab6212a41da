//! What each tile hangs on or stands on, as the game checks it.

use smallvec::{SmallVec, smallvec};

use crate::world::{
    Cell, Dir, Grid, LiquidKind, Pos, Region,
    terraria::{Behaviour, Frame, Tile, TileId},
};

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

#[rustfmt::skip]
impl TileId {
    fn is_platform(self) -> bool {
        matches!(self.0, 19 | 427 | 435..=439)
    }

    fn is_beam(self) -> bool {
        matches!(self.0, 124 | 561 | 574..=578)
    }

    /// Platforms, tables, shelves and cages.
    fn is_table(self) -> bool {
        self.is_platform() || matches!(
            self.0,
            14 | 18 | 87 | 88 | 101 | 114 | 275..=281 | 285 | 286 | 296..=299 | 309 | 310 | 339
                | 358 | 359 | 361..=364 | 376 | 380 | 391..=394 | 405 | 413 | 414 | 469 | 532 | 533
                | 538 | 542 | 544 | 550 | 551 | 553..=556 | 558 | 559 | 582 | 599..=612 | 619 | 629
                | 632 | 640 | 643..=645 | 710
        )
    }

    /// The solid tiles that nothing hangs on: doors, wooden spikes and stacked bars.
    fn refuses_attachments(self) -> bool {
        matches!(self.0, 10 | 232 | 239 | 387 | 388)
    }

    fn is_broken_by(self, liquid: LiquidKind) -> bool {
        matches!(self.0, 4 | 93 | 215 | 372 | 405 | 646) || liquid == LiquidKind::Lava && matches!(
            self.0,
            10 | 11 | 15 | 28 | 33..=35 | 42 | 49 | 55 | 92 | 95 | 100 | 126 | 149 | 173 | 174 | 209
                | 210 | 212 | 216 | 219 | 244 | 335 | 338 | 386..=389 | 406 | 425 | 452 | 497 | 564
                | 565 | 642
        )
    }
}

/// Whether a liquid breaks the object with this top-left cell. Only plain styles count, since many
/// of the others are proof against it.
pub fn drowns(corner: Tile, liquid: LiquidKind) -> bool {
    let plain = Tile::new(corner.id);
    let is_plain = [plain, plain.toggled()].contains(&corner)
        || corner.id == TileId::TORCH && corner.frame.y == 0;
    is_plain && corner.id.is_broken_by(liquid)
}

/// One way for an object to stay in place.
#[derive(Clone, Debug)]
pub struct Mount {
    /// The cells that hold it, all of which are needed.
    pub holds: SmallVec<[(Pos, Hold); 4]>,
    /// Its top-left cell, with the frame that shows it mounted this way.
    pub corner: Tile,
}

impl Mount {
    /// The holds that the grid does not offer.
    pub fn missing<'a>(&'a self, grid: &'a Grid) -> impl Iterator<Item = (Pos, Hold)> + 'a {
        self.holds.iter().copied().filter(|&(pos, hold)| {
            let mut cell = *grid.get(pos);
            // A torch stays on a block that is in the background.
            cell.actuated &= self.corner.id != TileId::TORCH;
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

/// The ways to mount the object with this top-left cell, of which the game takes the first that is
/// offered. A tile that floats, or that the catalogue lacks, has none.
pub fn mounts(corner: Tile, at: Pos) -> SmallVec<[Mount; 5]> {
    use Dir::{East, North, South, West};
    use Hold::*;
    let (area, Frame { x, y }) = (corner.closed_area(at), corner.frame);
    let along = |side: Dir, hold: Hold| {
        let next = area.positions().map(move |pos| pos.step(side));
        (next.filter(move |&pos| !area.contains(pos))).map(move |pos| (pos, hold))
    };
    let mount = |holds, x: i16, y: i16| Mount {
        holds,
        corner: corner.with_frame(Frame { x, y }),
    };
    let on = |side, hold, x| mount(along(side, hold).collect(), x, y);
    let block = |side, x| on(side, Block(side), x);
    let beam = |side, x| on(side, BlockOrBeam(side), x);
    let wall = |x| mount(area.positions().map(|pos| (pos, Wall)).collect(), x, y);
    let only = |holds| smallvec![mount(holds, x, y)];
    let between = |side: Dir| {
        let both = [side, side.opposite()].map(|side| along(side, FullBlock));
        only(both.into_iter().flatten().collect())
    };
    // Chandeliers and cannons need nothing at their outer columns.
    let inner = |side, hold| {
        let Region { min, max } = area;
        let is_inner = |(pos, _): &(Pos, Hold)| min.x < pos.x && pos.x < max.x;
        only(along(side, hold).filter(is_inner).collect())
    };
    let Some(kind) = corner.id.kind() else {
        return smallvec![];
    };
    match (kind.name, kind.behaviour) {
        ("torch", _) => {
            let x = if x < 66 { 0 } else { 66 };
            let standing = on(South, BlockOrPlatform(South), x);
            smallvec![standing, beam(West, x + 22), beam(East, x + 44), wall(x)]
        }
        ("switch", _) => smallvec![block(South, 0), beam(West, 18), beam(East, 36), wall(54)],
        ("lever", _) => smallvec![on(South, Floor, x % 72), wall(x % 72 + 72)],
        ("sign" | "announcement_box", _) => smallvec![
            on(South, Floor, 0),
            block(North, 36),
            block(West, 72),
            block(East, 108),
            wall(144),
        ],
        ("gem_lock", _) => smallvec![wall(x)],
        ("holiday_light", _) => [(South, 0), (West, 54), (East, 36), (North, 18)]
            .map(|(side, y)| mount(along(side, Block(side)).collect(), x, y))
            .into_iter()
            .collect(),
        ("projectile_pad", _) => {
            let standing = on(South, BlockOrPlatform(South), 0);
            let mut mounts = smallvec![standing, block(North, 22), beam(West, 44), beam(East, 66)];
            // It stays on its side while it can.
            mounts.sort_by_key(|mount: &Mount| mount.corner != corner);
            mounts
        }
        ("geyser", _) => smallvec![
            on(South, BlockOrPlatform(South), x % 72),
            block(North, x % 72 + 72)
        ],
        ("lantern", _) => smallvec![on(North, BlockOrPlatform(North), x)],
        ("chinese_lantern" | "disco_ball" | "boulder_statue", _) => smallvec![block(North, x)],
        ("chandelier", _) => inner(North, Block(North)),
        ("cannon", _) => inner(South, Floor),
        (name, _) if name.ends_with("candle") => smallvec![on(South, Table, x)],
        ("chest" | "chest_2" | "pot", _) => smallvec![on(South, BlockOrPlatform(South), x)],
        (_, Behaviour::Door | Behaviour::TallGate) => between(North),
        (_, Behaviour::Trapdoor) => between(West),
        ("pressure_plate" | "weighted_plate" | "golf_cup" | "timer", _)
        | ("explosives" | "land_mine" | "small_volcano", _) => smallvec![on(South, Floor, x)],
        // What is left of one cell is a block, a trap, a track or a logic tile.
        _ if corner.size() == (1, 1) => smallvec![],
        _ => smallvec![on(South, Floor, x)],
    }
}
