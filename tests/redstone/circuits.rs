//! Random circuits: loose blocks, and the shapes that chance alone would rarely build.

use std::sync::LazyLock;

use fastrand::Rng;
use tickloom::world::{
    Block, Cell, Dir, Grid, ItemStack, Placed, Pos, Region, TileData,
    minecraft::{Part, stack_limit},
};

/// Blocks, each with how often it is drawn.
#[rustfmt::skip]
const STOCK: &[(usize, &str)] = &[
    (16, "dust"), (2, "dust strength=7"), (10, "stone"), (4, "lever"), (1, "lever on=true"),
    (6, "redstone_torch"), (1, "redstone_torch lit=false"), (5, "repeater"), (1, "repeater lit=true"),
    (1, "repeater delay=2"), (1, "repeater delay=3"), (1, "repeater delay=4"), (2, "comparator"),
    (2, "comparator subtract=true"), (5, "observer"), (3, "piston"), (4, "sticky_piston"), (3, "slime"),
    (1, "honey_block"), (3, "redstone_block"), (2, "lamp"), (1, "copper_bulb"), (2, "hopper"),
    (1, "dropper"), (1, "dispenser"), (1, "chest"), (1, "chest pair=east"), (1, "chest pair=west"),
    (1, "barrel"), (1, "wooden_door"), (1, "trapdoor"), (1, "fence_gate"), (1, "note_block"),
    (1, "dragon_head"), (1, "stone_button"), (1, "wooden_button"), (1, "light_weighted_pressure_plate"),
    (1, "daylight_detector"), (1, "target"), (1, "glass"), (1, "glowstone"), (1, "obsidian"),
    (1, "white_glazed_terracotta"), (1, "cake"), (1, "wire_sender"), (1, "wire_receiver"), (1, "bell"),
];

/// What half the circuits have as well.
#[rustfmt::skip]
const DEVICES: &[(usize, &str)] = &[
    (3, "furnace"), (1, "smoker"), (2, "brewing_stand"), (3, "crafter"), (1, "crafter disabled_slots=510"),
    (2, "undyed_shulker_box"), (1, "decorated_pot"), (1, "chiseled_bookshelf"), (1, "oak_shelf"), (2, "jukebox"),
    (2, "composter composter_fill_level=6"), (1, "trapped_chest"), (1, "frame"), (1, "lectern pages=9"),
    (1, "cauldron"), (1, "respawn_anchor"), (1, "beehive honey_level=5"), (1, "copper_golem_statue"),
    (3, "golden_rail"), (3, "golden_rail rail_direction=1"), (1, "golden_rail rail_direction=2"), (1, "rail"),
    (1, "activator_rail cart=hopper_minecart"), (1, "detector_rail"), (1, "detector_rail cart=chest_minecart"),
    (2, "tripwire_hook"), (2, "trip_wire"), (2, "tnt"), (1, "lightning_rod"), (1, "big_dripleaf"), (1, "piglin_head"),
    (3, "sculk_sensor"), (2, "calibrated_sculk_sensor"), (1, "sculk_shrieker"), (1, "amethyst_block"), (2, "white_wool"),
    (6, "sand"), (1, "red_concrete_powder"), (1, "anvil"), (4, "scaffolding"), (4, "cobblestone_wall"), (2, "oak_fence"),
    (1, "water"), (1, "oak_log"), (1, "oak_leaves"), (1, "pumpkin"), (1, "wheat"), (1, "command_block"),
    (4, "dispenser"), (2, "dropper"), (4, "hopper"), (2, "wooden_pressure_plate"), (1, "daylight_detector"),
];

/// What containers are filled with.
#[rustfmt::skip]
const ITEMS: &[&str] = &[
    "stone", "egg", "bow", "bone", "sand", "stick", "beef", "cake", "book", "music_disc_11", "potion", "blaze_powder",
    "water_bucket", "bucket", "flint_and_steel", "undyed_shulker_box", "tnt", "bone_meal", "hopper_minecart", "glowstone",
];

/// A shape: its blocks, each at `[x, y, z]`.
type Motif = &'static [([i32; 3], &'static str)];

#[rustfmt::skip]
const MOTIFS: &[Motif] = &[
    // A torch that feeds itself.
    &[([0, 0, 0], "stone"), ([0, 1, 0], "dust"), ([1, 0, 0], "redstone_torch support=west"),
      ([1, 1, 0], "stone"), ([2, 0, 0], "lamp"), ([1, 0, 1], "repeater facing=south")],
    // Two that take turns.
    &[([1, 0, 0], "stone"), ([1, 1, 0], "dust"), ([2, 0, 0], "redstone_torch support=west"),
      ([2, 1, 0], "stone"), ([0, 0, 0], "redstone_torch support=east"), ([0, 1, 0], "stone")],
    // An observer clock.
    &[([1, 0, 0], "observer facing=west"), ([2, 0, 0], "observer"), ([0, 0, 0], "dust"), ([3, 0, 0], "dust")],
    // A ring of repeaters with a pulse in it.
    &[([0, 0, 0], "dust"), ([1, 0, 0], "repeater lit=true"), ([2, 0, 0], "dust"),
      ([2, 0, 1], "dust"), ([1, 0, 1], "repeater facing=west"), ([0, 0, 1], "dust")],
    // A comparator loop that fades.
    &[([0, 0, 0], "lever"), ([1, 0, 0], "comparator subtract=true"), ([2, 0, 0], "dust"),
      ([2, 0, 1], "dust"), ([1, 0, 1], "dust")],
    // A latch.
    &[([0, 0, 0], "lever"), ([1, 0, 0], "repeater delay=2"), ([1, 0, 1], "repeater facing=north"),
      ([1, 0, 2], "lever"), ([2, 0, 0], "dust")],
    // Hoppers that pass items back and forth, with a comparator on them.
    &[([0, 0, 0], "hopper facing=east"), ([1, 0, 0], "hopper facing=west"), ([1, 1, 0], "hopper"),
      ([0, 1, 0], "dropper"), ([2, 0, 0], "comparator"), ([3, 0, 0], "dust")],
    // A tripwire.
    &[([0, 0, 0], "tripwire_hook support=west"), ([1, 0, 0], "trip_wire"), ([2, 0, 0], "trip_wire"),
      ([3, 0, 0], "tripwire_hook support=east"), ([1, 1, 0], "dropper facing=down"), ([1, 2, 0], "lever")],
    // A line of rails that an observer watches.
    &[([0, 0, 0], "lever"), ([1, 0, 0], "golden_rail rail_direction=1"), ([2, 0, 0], "golden_rail rail_direction=2"),
      ([3, 0, 0], "stone"), ([3, 1, 0], "golden_rail rail_direction=1"), ([4, 1, 0], "observer")],
    // A smelter.
    &[([0, 0, 0], "hopper facing=east"), ([0, 1, 0], "smoker"), ([0, 2, 0], "hopper"), ([1, 1, 0], "hopper facing=west")],
    // Sand on a piston.
    &[([0, 0, 0], "piston facing=up"), ([0, 1, 0], "sand"), ([0, 2, 0], "gravel"), ([1, 0, 0], "lever")],
    // Pistons that contend for a cell.
    &[([0, 0, 0], "sticky_piston"), ([1, 0, 0], "slime"), ([2, 0, 2], "sticky_piston facing=north"),
      ([2, 0, 1], "redstone_block"), ([0, 1, 0], "observer facing=down"), ([0, 0, 1], "lever")],
];

/// What a board of logic is strewn with. Nearly all of it faces east or south, so that it has few loops.
#[rustfmt::skip]
const LOGIC: &[(usize, &str)] = &[
    (14, "dust"), (4, "lever"), (4, "lamp"), (3, "stone"), (6, "repeater"), (2, "repeater facing=south"),
    (2, "repeater delay=2"), (1, "repeater delay=3"), (1, "repeater delay=4 facing=south"),
    (2, "comparator"), (2, "comparator subtract=true"), (1, "comparator subtract=true facing=south"),
    (3, "redstone_torch support=west"), (1, "stone_button"),
];

/// What a long line is made of: all that can fold, and some that cannot.
#[rustfmt::skip]
const LINKS: &[&[&str]] = &[
    &["repeater"], &["repeater"], &["repeater"], &["repeater"], &["comparator"], &["dust", "comparator"],
    &["dust", "repeater"], &["stone", "redstone_torch support=west", "repeater"], &["repeater delay=2"],
];

/// The texts above, parsed once.
struct Parsed {
    stock: Vec<Block>,
    devices: Vec<Block>,
    logic: Vec<Block>,
    motifs: Vec<Vec<(Pos, Block)>>,
    links: Vec<Vec<Block>>,
}

static PARSED: LazyLock<Parsed> = LazyLock::new(|| {
    let parse = |text: &str| text.parse::<Block>().unwrap();
    let place = |&([x, y, z], text): &([i32; 3], &str)| (Pos::new(x, y, z), parse(text));
    let weighted = |blocks: &[(usize, &str)]| {
        let copies = |&(weight, text): &(usize, &str)| vec![parse(text); weight];
        blocks.iter().flat_map(copies).collect()
    };
    Parsed {
        stock: weighted(STOCK),
        devices: weighted(DEVICES),
        logic: weighted(LOGIC),
        motifs: (MOTIFS.iter())
            .map(|motif| motif.iter().map(place).collect())
            .collect(),
        links: (LINKS.iter())
            .map(|link| link.iter().map(|text| parse(text)).collect())
            .collect(),
    }
});

/// Draws circuits, and edits to them.
pub struct Builder {
    pub dice: Rng,
    /// The cells in play.
    pub cells: Vec<Pos>,
    has_devices: bool,
}

impl Builder {
    /// A box of cells somewhere near the origin, where storage has its seams.
    pub fn new(seed: u64) -> Self {
        let mut dice = Rng::with_seed(seed);
        let corner = Pos::new(dice.i32(-6..2), 0, dice.i32(-6..2));
        let size = Pos::new(dice.i32(3..7), dice.i32(1..4), dice.i32(2..5));
        let cells = Region::sized(corner, size).positions().collect();
        Self {
            has_devices: dice.bool(),
            dice,
            cells,
        }
    }

    pub fn pos(&mut self) -> Pos {
        self.cells[self.dice.usize(..self.cells.len())]
    }

    /// A block from the stock, turned any way that it can be.
    pub fn block(&mut self) -> Block {
        let stock = if self.has_devices && self.dice.bool() {
            &PARSED.devices
        } else {
            &PARSED.stock
        };
        let mut block = stock[self.dice.usize(..stock.len())];
        let dir = Dir::ALL[self.dice.usize(..6)];
        if let Block::Minecraft(block) = &mut block
            && block.part.can_turn(dir)
        {
            *block.part.direction_mut().unwrap() = dir;
        }
        block
    }

    /// One item, or a whole stack.
    pub fn item(&mut self) -> ItemStack {
        let name = ITEMS[self
            .dice
            .usize(..if self.has_devices { ITEMS.len() } else { 3 })];
        ItemStack::new(name, [1, stack_limit(name)][self.dice.usize(..2)])
    }

    /// A block with some contents if it is a container.
    pub fn filled(&mut self, block: Block) -> Placed {
        let slots = block.part().and_then(Part::slots).unwrap_or(0);
        let mut items = Vec::new();
        let share = self.dice.u8(..4);
        for slot in 0..slots.min(9) {
            if self.dice.u8(..3) < share {
                let item = self.item();
                items.push(ItemStack { slot, ..item });
            }
        }
        let data = TileData {
            items,
            ..TileData::default()
        };
        Placed {
            cell: Cell::from(block),
            data: (!data.items.is_empty()).then(|| Box::new(data)),
        }
    }

    pub fn circuit(&mut self) -> Grid {
        let density = self.dice.u8(2..9);
        let mut blocks = Vec::new();
        for pos in self.cells.clone() {
            if self.dice.u8(..10) < density {
                blocks.push((pos, self.block()));
            }
        }
        for _ in 0..self.dice.usize(..3) {
            let (at, motif) = (self.pos(), self.dice.usize(..PARSED.motifs.len()));
            let motif = PARSED.motifs[motif].iter();
            blocks.extend(motif.map(|&(offset, block)| (at + offset, block)));
        }
        if self.dice.u8(..3) == 0 {
            blocks.extend(self.line());
        }
        let mut grid = Grid::default();
        for (pos, block) in blocks {
            self.cells.push(pos);
            for (pos, block) in block.footprint(pos) {
                grid.place(pos, self.filled(block));
            }
        }
        self.cells.sort_unstable();
        self.cells.dedup();
        grid
    }

    /// A flat board of logic, with a lever at the head of each row.
    pub fn logic(&mut self) -> Grid {
        let size = Pos::new(self.dice.i32(5..12), 1, self.dice.i32(2..6));
        let board = Region::sized(self.cells[0], size);
        self.cells = board.positions().collect();
        let mut grid = Grid::default();
        for pos in board.positions() {
            let block = match pos.x == board.min.x {
                true => "lever".parse().unwrap(),
                false => PARSED.logic[self.dice.usize(..PARSED.logic.len())],
            };
            grid.set_block(pos, block);
            if matches!(block.part(), Some(Part::Torch(_))) {
                grid.set_block(pos.step(Dir::West), "stone".parse::<Block>().unwrap());
            }
        }
        grid
    }

    /// Logic that faces any way, on steps of stone and glass, with a few things that watch it.
    pub fn stacked_logic(&mut self) -> Grid {
        let board = Region::sized(
            self.cells[0],
            Pos::new(self.dice.i32(4..10), 4, self.dice.i32(3..7)),
        );
        self.cells = board.positions().collect();
        let mut grid = Grid::default();
        for pos in board.positions().filter(|pos| pos.y == 0) {
            let height = self.dice.i32(0..5) / 2;
            for y in 0..height {
                let name =
                    ["stone", "stone", "stone", "glass", "target", "lamp"][self.dice.usize(..6)];
                grid.set_block(Pos { y, ..pos }, name.parse::<Block>().unwrap());
            }

            let mut block = match self.dice.u8(..60) {
                0 => self.block(),
                1..20 => PARSED.logic[0],
                _ => PARSED.logic[self.dice.usize(..PARSED.logic.len())],
            };
            if let Block::Minecraft(block) = &mut block
                && let Some(dir) = block.part.direction_mut().filter(|dir| dir.is_horizontal())
            {
                *dir = Dir::HORIZONTAL[self.dice.usize(..4)];
            }
            grid.place(Pos { y: height, ..pos }, self.filled(block));
        }
        grid
    }

    /// A line that runs east from a lever or a clock, often longer than a history.
    fn line(&mut self) -> Vec<(Pos, Block)> {
        let mut pos = Pos { y: 0, ..self.pos() };
        let start = &PARSED.motifs[[2, 4][self.dice.usize(..2)]];
        let mut blocks = Vec::from_iter(start.iter().map(|&(offset, block)| (pos + offset, block)));
        pos.x = blocks.iter().map(|(pos, _)| pos.x).max().unwrap();
        let kinds = self.dice.usize(1..=PARSED.links.len());
        for _ in 0..self.dice.usize(2..20) {
            for &block in &PARSED.links[self.dice.usize(..kinds)] {
                pos.x += 1;
                blocks.push((pos, block));
            }
        }
        blocks.extend([1, 2].map(|step| (pos + Pos::flat(step, 0), self.block())));
        blocks
    }
}
