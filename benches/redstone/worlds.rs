//! Worlds made by repeating one small circuit.

use tickloom::world::{Block, Build, Cell, Grid, ItemStack, Pos};

/// A circuit's blocks, each at `[x, y, z]`.
pub struct Unit(Vec<(Pos, Cell)>);

impl Unit {
    fn new(blocks: &[([i32; 3], &str)]) -> Self {
        let place = |&([x, y, z], text): &([i32; 3], &str)| {
            (Pos::new(x, y, z), text.parse::<Block>().unwrap().into())
        };
        Self(blocks.iter().map(place).collect())
    }

    /// One block after another, eastwards, for each row.
    fn rows(rows: &[&[&str]]) -> Self {
        let rows = rows.iter().zip(0..);
        let blocks =
            rows.flat_map(|(row, z)| (0..).zip(*row).map(move |(x, &text)| ([x, 0, z], text)));
        Self::new(&Vec::from_iter(blocks.filter(|&(_, text)| text != "air")))
    }

    /// Ten components that wait for their lever, which is the first.
    pub fn still() -> Self {
        #[rustfmt::skip]
        let row = [
            "lever", "dust", "repeater", "dust", "comparator", "dust", "repeater delay=2", "dust", "lamp",
            "piston facing=up",
        ];
        Self::rows(&[&row])
    }

    /// Ten blocks that work by themselves, and have nothing to do.
    pub fn idle() -> Self {
        #[rustfmt::skip]
        let row = [
            "furnace", "brewing_stand", "crafter", "hopper", "jukebox", "composter", "sculk_sensor", "sand",
            "detector_rail", "tripwire_hook",
        ];
        Self::rows(&[&row])
    }

    /// A ring of repeaters that drives a slow repeater, a torch and a lamp.
    pub fn clock() -> Self {
        let back = "repeater facing=west";
        #[rustfmt::skip]
        let row = [
            "dust", "repeater lit=true", "repeater lit=true", "repeater lit=true", "dust", "repeater delay=2",
            "stone", "redstone_torch support=west", "lamp",
        ];
        Self::rows(&[&row, &["dust", back, back, back, "dust"]])
    }

    /// A comparator that subtracts its own output, and two more that subtract from each other's.
    pub fn comparators() -> Self {
        let minus = "comparator subtract=true";
        Self::rows(&[
            &[
                "redstone_block",
                minus,
                "dust",
                "dust",
                minus,
                "dust",
                minus,
                "dust",
            ],
            &["air", "dust", "dust", "dust", "dust", "dust", "dust", "air"],
        ])
    }

    /// Four hoppers in a ring, with a comparator on one.
    pub fn hoppers() -> Self {
        Self::rows(&[
            &[
                "hopper facing=east",
                "hopper facing=south",
                "comparator",
                "dust",
            ],
            &["hopper facing=north", "hopper facing=west"],
        ])
    }

    /// A machine that flies east for ever, once the block of redstone behind it has kicked it off.
    pub fn flying_machine() -> Self {
        Self::new(&[
            ([0, 1, 0], "redstone_block"),
            ([1, 1, 0], "slime"),
            ([0, 1, 1], "piston"),
            ([1, 1, 1], "slime"),
            ([0, 1, 2], "slime"),
            ([1, 1, 2], "sticky_piston facing=west"),
            ([2, 1, 2], "observer facing=west"),
        ])
    }

    /// Copies in a square on the ground, with the corner of each.
    pub fn field(&self, count: usize) -> (Build, Vec<Pos>) {
        let side = count.isqrt();
        let corner = |nth| Pos::flat((nth % side) as i32 * 12, (nth / side) as i32 * 3);
        self.repeat((0..count).map(corner).collect())
    }

    /// Copies side by side and one above the other, all with open air to the east.
    pub fn wall(&self, count: usize) -> (Build, Vec<Pos>) {
        let side = count.isqrt();
        let corner = |nth| Pos::new(0, (nth / side) as i32 * 3, (nth % side) as i32 * 5);
        self.repeat((0..count).map(corner).collect())
    }

    fn repeat(&self, corners: Vec<Pos>) -> (Build, Vec<Pos>) {
        let copy = |&corner: &Pos| self.0.iter().map(move |&(pos, cell)| (corner + pos, cell));
        (
            Grid::from_iter(corners.iter().flat_map(copy)).into(),
            corners,
        )
    }
}

/// Puts some stone into the first slot of a container.
pub fn fill(build: &mut Build, pos: Pos, count: u8) {
    let stack = ItemStack {
        name: "stone".to_owned(),
        count,
        ..ItemStack::default()
    };
    build.grid.update_data(pos, |data| data.items.push(stack));
}
