//! How places, facings and junction boxes follow a rotation or a flip.

use crate::world::{
    Block, Dir, Pos, Region,
    minecraft::Part,
    terraria::{Junction, Tile},
};

/// A change of orientation within the layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A quarter turn clockwise.
    Clockwise,
    /// Swaps left and right.
    FlipAcross,
    /// Swaps top and bottom.
    FlipDown,
}

impl Turn {
    /// Where a side ends up.
    pub fn dir(self, dir: Dir) -> Dir {
        match (self, dir) {
            (Self::Clockwise, _) => dir.clockwise(),
            (Self::FlipAcross, Dir::East | Dir::West)
            | (Self::FlipDown, Dir::North | Dir::South) => dir.opposite(),
            _ => dir,
        }
    }

    /// The size of a box once turned.
    pub fn size(self, size: Pos) -> Pos {
        match self {
            Self::Clockwise => Pos::new(size.z, size.y, size.x),
            _ => size,
        }
    }

    /// Where a cell ends up within a box of this size at the origin.
    pub fn pos(self, pos: Pos, size: Pos) -> Pos {
        let mirrored = size - pos - Pos::flat(1, 1);
        match self {
            Self::Clockwise => Pos::new(mirrored.z, pos.y, pos.x),
            Self::FlipAcross => Pos {
                x: mirrored.x,
                ..pos
            },
            Self::FlipDown => Pos {
                z: mirrored.z,
                ..pos
            },
        }
    }

    /// What a region covers once turned about its middle.
    pub fn region(self, region: Region) -> Region {
        centred_in(region, self.size(region.size()))
    }

    /// A block once turned. Terraria's tiles stay upright, but a junction box changes its joins.
    pub fn block(self, block: Block) -> Block {
        match block {
            Block::Air => block,
            Block::Minecraft(block) => block.with_part(self.part(block.part)).into(),
            Block::Terraria(tile) => match tile.junction() {
                Some(Junction::TopLeft) => Tile::from(Junction::TopRight).into(),
                Some(Junction::TopRight) => Tile::from(Junction::TopLeft).into(),
                _ => block,
            },
        }
    }

    fn part(self, mut part: Part) -> Part {
        part.turn(&|dir| self.dir(dir));
        part
    }
}

/// A box of some size with the same middle. Halving rounds towards zero, so that turning an
/// oblong twice brings it back to where it was.
pub(super) fn centred_in(region: Region, size: Pos) -> Region {
    let spare = region.size() - size;
    Region::sized(region.min + Pos::flat(spare.x / 2, spare.z / 2), size)
}

/// A single block's next orientation. A part that hangs on a side goes round the four walls and
/// back to the floor, and a junction box through its three shapes.
pub fn rotated(block: Block) -> Block {
    if let Some(junction) = block.tile().and_then(Tile::junction) {
        return Tile::from(match junction {
            Junction::Cross => Junction::TopLeft,
            Junction::TopLeft => Junction::TopRight,
            Junction::TopRight => Junction::Cross,
        })
        .into();
    }
    let hangs = block.part().is_some_and(|part| {
        part.can_turn(Dir::Down)
            && (part.support_side().is_some() || matches!(part, Part::DragonHead(_)))
    });
    match block.part().and_then(Part::direction) {
        Some(Dir::Up | Dir::Down) => pointed(block, Dir::West),
        Some(Dir::South) if hangs => pointed(block, Dir::Down),
        Some(dir) => pointed(block, dir.clockwise()),
        None => Turn::Clockwise.block(block),
    }
}

/// A block pointed at the layer above, then at the one below, then within its layer again.
pub fn tilted(block: Block) -> Block {
    let Some(part) = block.part() else {
        return block;
    };
    let next: &[Dir] = match part.direction() {
        Some(Dir::Down) => &[Dir::East],
        Some(Dir::Up) => &[Dir::Down],
        _ => &[Dir::Up, Dir::Down],
    };
    let dir = next.iter().find(|&&dir| part.can_turn(dir));
    dir.map_or(block, |&dir| pointed(block, dir))
}

/// A block with its facing or its support on this side, if it has one.
pub(super) fn pointed(mut block: Block, dir: Dir) -> Block {
    if let Block::Minecraft(block) = &mut block
        && let Some(side) = block.part.direction_mut()
    {
        *side = dir;
    }
    block
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;
    use strum::VariantArray;

    use super::*;

    const TURNS: [Turn; 3] = [Turn::Clockwise, Turn::FlipAcross, Turn::FlipDown];

    #[test]
    fn a_turned_junction_box_joins_the_turned_sides() {
        for (turn, &before, side) in iproduct!(TURNS, Junction::VARIANTS, Dir::HORIZONTAL) {
            let after = turn.block(Tile::from(before).into());
            let after = after.tile().and_then(Tile::junction).unwrap();
            assert_eq!(
                after.partner(turn.dir(side)),
                turn.dir(before.partner(side))
            );
        }
    }

    #[test]
    fn neighbours_stay_neighbours_on_the_turned_side() {
        let (pos, size) = (Pos::new(2, 1, 1), Pos::new(5, 3, 4));
        for (turn, dir) in iproduct!(TURNS, Dir::ALL) {
            assert_eq!(
                turn.pos(pos.step(dir), size),
                turn.pos(pos, size).step(turn.dir(dir))
            );
        }
    }

    #[test]
    fn rotating_a_torch_visits_each_wall_and_the_floor() {
        let torches =
            itertools::iterate("redstone_torch".parse().unwrap(), |&torch| rotated(torch));
        let sides = torches.filter_map(|torch: Block| torch.part()?.direction());
        use Dir::*;
        itertools::assert_equal(sides.take(6), [Down, West, North, East, South, Down]);
    }
}
