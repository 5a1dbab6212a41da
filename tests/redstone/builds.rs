//! Real builds by other people, which are not part of this project.

use std::{collections::BTreeSet, path::Path};

use itertools::iproduct;
use tickloom::{
    command::Script,
    formats,
    progress::Progress,
    redstone,
    sim::Simulation,
    world::{
        Build, Edition, Engine, ItemStack, Pos,
        minecraft::{Part, parts},
    },
};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn run_script(name: &str) -> usize {
    let path = Path::new(ROOT).join("tests/redstone/builds").join(name);
    Script::open(path).unwrap().run().unwrap()
}

fn load(name: &str) -> Build {
    let path = Path::new(ROOT).join("../shared/worlds/schem").join(name);
    formats::load(&path, &Progress::default()).unwrap().build
}

#[test]
#[ignore = "needs ../shared"]
fn mojangs_structures_pass() {
    assert_eq!(run_script("mojang.tick"), 17);
}

#[test]
#[ignore = "needs ../shared"]
fn the_adder_adds() {
    assert_eq!(run_script("kogge_stone.tick"), 1);
}

#[test]
#[ignore = "needs ../shared"]
fn the_counter_counts() {
    assert_eq!(run_script("counter.tick"), 1);
}

#[test]
#[ignore = "needs ../shared"]
fn the_divider_divides() {
    assert_eq!(run_script("divider.tick"), 1);
}

/// The game saved it at rest, so that it checks the rules against 3,423 real block states.
#[test]
#[ignore = "needs ../shared"]
fn the_divider_stays_as_the_game_saved_it() {
    let build = load("16-bit_divider.mcstructure");
    let mut sim = Simulation::new(build.clone(), Engine::Fast);
    sim.run(200);
    assert!(sim.snapshot().grid == build.grid);
}

type Cells = BTreeSet<(i32, i32)>;

const LIFE_SIDE: i32 = 63;
const LIFE_PULSE_PISTON: Pos = Pos::new(21, 3, 1);

fn live_cells(sim: &Simulation) -> Cells {
    let lamp = |&(row, column): &(i32, i32)| Pos::new(0, 2 * row + 6, 2 * column + 5);
    iproduct!(0..LIFE_SIDE, 0..LIFE_SIDE)
        .filter(|cell| {
            sim.cell(lamp(cell)).block.part() == Some(Part::Lamp(parts::Lamp { lit: true }))
        })
        .collect()
}

/// Its comparators read their constants from barrels, and the file has every barrel empty. Java
/// leaves them as they were saved. Bedrock reads 0, so that the latches open and the picture is lost.
#[test]
#[ignore = "needs ../shared"]
fn life_as_saved_holds_its_picture_only_in_java() {
    for (edition, live) in [(Edition::Java, 23), (Edition::Bedrock, 0)] {
        let mut sim = Simulation::new(load("gol.litematic").converted(edition), Engine::Fast);
        assert_eq!(live_cells(&sim).len(), 23);
        sim.run(400);
        assert_eq!(live_cells(&sim).len(), live);
    }
}

/// With an item in each barrel the latches hold. A step would also need the barrels' true counts,
/// and Java's quasi-connectivity: the piston that should cut a button's signal to a short pulse is
/// powered only through the block at its face.
#[test]
#[ignore = "needs ../shared"]
fn life_holds_its_picture_in_bedrock_once_its_barrels_are_filled() {
    let mut build = load("gol.litematic").converted(Edition::Bedrock);
    let barrels = (build.grid).find(|cell| matches!(cell.block.part(), Some(Part::Barrel(_))));
    for barrel in Vec::from_iter(barrels.map(|(pos, _)| pos)) {
        let item = ItemStack {
            name: "stone".to_owned(),
            count: 1,
            ..ItemStack::default()
        };
        build.grid.update_data(barrel, |data| data.items.push(item));
    }
    let mut sim = Simulation::new(build, Engine::Fast);
    let picture = live_cells(&sim);
    sim.run(600);
    assert_eq!((picture.len(), live_cells(&sim)), (23, picture));

    let piston = sim.cell(LIFE_PULSE_PISTON).block.part();
    assert!(matches!(piston, Some(Part::Piston(_))));
    assert_eq!(redstone::sources(sim.ecs(), LIFE_PULSE_PISTON), []);
}
