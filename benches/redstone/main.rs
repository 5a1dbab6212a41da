//! Redstone's speed: `cargo bench --no-default-features --bench redstone [-- WORD...]`.
//!
//! A word picks the benchmarks whose name contains it. Each figure is from the best of many short
//! runs, and each benchmark checks that its circuit did the work.

mod worlds;

use std::{
    path::Path,
    time::{Duration, Instant},
};

use tickloom::{
    formats,
    progress::Progress,
    sim::{Action, Simulation},
    world::{
        Block, Build, Edition, Engine, Grid, Pos, Start,
        minecraft::{Part, parts},
    },
};
use worlds::Unit;

const BENCHMARKS: [(&str, fn()); 10] = [
    ("load", load),
    ("adder", adder),
    ("door", door),
    ("machines", machines),
    ("life", life),
    ("scale", scale),
    ("flying", flying),
    ("busy", busy),
    ("sparse", sparse),
    ("idle", idle),
];

const ADDER: &str = "schem/kogge_stone_32bit.schem";
const LIFE: &str = "schem/gol.litematic";
const EDITIONS: [Edition; 2] = [Edition::Bedrock, Edition::Java];

fn main() {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    for (name, benchmark) in BENCHMARKS {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            benchmark();
        }
    }
}

/// The seconds that some work takes at best, in about a second of trying.
fn best<T>(mut work: impl FnMut() -> T) -> f64 {
    let (start, mut best, mut runs) = (Instant::now(), Duration::MAX, 0);
    while runs < 3 || start.elapsed() < Duration::from_secs(1) {
        let before = Instant::now();
        let _freed_untimed = work();
        (best, runs) = (best.min(before.elapsed()), runs + 1);
    }
    best.as_secs_f64()
}

fn shared(name: &str) -> Option<Build> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared/worlds")
        .join(name);
    let loaded = formats::load(&path, &Progress::default());
    loaded
        .inspect_err(|error| println!("skipped: {error}"))
        .ok()
        .map(|loaded| loaded.build)
}

fn start(build: Build) -> Simulation {
    Simulation::new(build, Engine::Fast)
}

fn load() {
    for name in [ADDER, LIFE] {
        if shared(name).is_some() {
            let read = best(|| shared(name));
            let all = best(|| shared(name).map(start));
            println!(
                "{name}: {:.1} ms to load and build its graph, of which {:.1} to read",
                all * 1e3,
                read * 1e3
            );
        }
    }
}

/// Each addition sets two random operands and runs 600 redstone ticks, with lamps under the sum.
fn adder() {
    EDITIONS.into_iter().for_each(adder_under);
}

fn adder_under(edition: Edition) {
    const ADDITIONS: u32 = 50;
    let Some(mut build) = shared(ADDER).map(|build| build.converted(edition)) else {
        return;
    };
    let levers = |bit| [Pos::new(17 * bit, 1, 0), Pos::new(17 * bit + 2, 1, 6)];
    let sum_bits = (0..32).map(|bit| Pos::new(17 * bit + 13, 6, 356));
    let lamps = Vec::from_iter(sum_bits.chain([Pos::new(557, 6, 331)]));
    for &lamp in &lamps {
        build
            .grid
            .set_block(lamp, Part::Lamp(parts::Lamp { lit: false }));
    }
    build.redstone.java.start = Start::Checked;
    let (mut sim, mut dice, mut operands) = (start(build), fastrand::Rng::with_seed(1), [0; 2]);
    // Runs that are too short for the sum to settle in make the engine follow every ripple.
    for (mode, runs, recording) in [
        ("", 1, false),
        (", looking every 20 redstone ticks", 30, false),
        (", recording", 1, true),
    ] {
        sim.record_redstone(recording);
        let seconds = best(|| {
            for _ in 0..ADDITIONS {
                for (side, operand) in operands.iter_mut().enumerate() {
                    let flips = dice.u32(..);
                    *operand ^= u64::from(flips);
                    for bit in (0..32).filter(|bit| flips >> bit & 1 == 1) {
                        sim.queue(Action::Use(levers(bit)[side]));
                    }
                }
                (0..runs).for_each(|_| sim.run(1200 / runs));
            }
            let lit =
                |&lamp| sim.cell(lamp).block.part() == Some(Part::Lamp(parts::Lamp { lit: true }));
            let sum = lamps
                .iter()
                .rfold(0, |sum, lamp| 2 * sum + u64::from(lit(lamp)));
            assert_eq!(sum, operands[0] + operands[1]);
        });
        println!(
            "32-bit adder, {edition}{mode}: {:.0} additions/s",
            f64::from(ADDITIONS) / seconds
        );
    }
}

/// A 6 by 6 piston door, closed and opened in 100 ticks under Java's rules.
fn door() {
    let Some(mut build) = shared("java/door_6x6_inworld.nbt") else {
        return;
    };
    build.redstone.java.origin = Pos::new(15, -64, 0);
    let mut sim = start(build);
    let mut cycle = || {
        [(); 2].map(|()| {
            sim.queue(Action::Use(Pos::new(10, 4, 1)));
            sim.run(50);
            sim.grid().clone()
        })
    };
    let places =
        |grids: [Grid; 2]| grids.map(|grid| Vec::from_iter(grid.cells().map(|(pos, _)| pos)));
    let first = places(cycle());
    let seconds = best(&mut cycle);
    assert!(
        first[0] != first[1] && places(cycle()) == first,
        "the door has jammed"
    );
    println!("6x6 door: {:.0} cycles/s", 1.0 / seconds);
}

/// Real machines with random levers flipped, each under Java's rules. The first figure includes compiling.
fn machines() {
    const PROBLEMS: u32 = 100;
    for name in ["ADD005", "DIVIDE009", "MULTIPY003", "REGISTERFILE001"] {
        let Some(build) = shared(&format!("java/{name}.schem")) else {
            continue;
        };
        let levers = build
            .grid
            .find(|cell| matches!(cell.block.part(), Some(Part::Lever(_))));
        let levers = Vec::from_iter(levers.map(|(pos, _)| pos));
        let (mut sim, mut dice) = (start(build), fastrand::Rng::with_seed(1));
        let mut solve = || {
            for _ in 0..PROBLEMS {
                levers
                    .iter()
                    .filter(|_| dice.bool())
                    .for_each(|&lever| sim.queue(Action::Use(lever)));
                sim.run(200);
            }
        };
        let started = Instant::now();
        solve();
        let [cold, warm] = [started.elapsed().as_secs_f64(), best(solve)]
            .map(|seconds| f64::from(PROBLEMS) / seconds);
        assert!(sim.compiled_sources() > 0);
        println!("{name}: {cold:.0} problems/s at first, then {warm:.0}");
    }
}

/// The wave of pulses that one step sends through a 63 by 63 Game of Life: 129,000 repeaters, comparators and torches.
fn life() {
    EDITIONS.into_iter().for_each(life_under);
}

fn life_under(edition: Edition) {
    let Some(mut build) = shared(LIFE).map(|build| build.converted(edition)) else {
        return;
    };
    let barrels = (build.grid).find(|cell| matches!(cell.block.part(), Some(Part::Barrel(_))));
    for barrel in Vec::from_iter(barrels.map(|(pos, _)| pos)) {
        worlds::fill(&mut build, barrel, 1);
    }
    build.redstone.java.start = Start::Checked;
    let mut sim = start(build);
    sim.run(600);
    let seconds = best(|| {
        sim.queue(Action::Use(Pos::new(18, 5, 1)));
        sim.run(600);
    });
    println!(
        "Game of Life, {edition}: {:.0} clock waves/s",
        1.0 / seconds
    );
}

/// An idle tick and an edit cost the same in a world of any size.
fn scale() {
    const REPEATS: u32 = 200;
    for components in [1_000, 10_000, 100_000, 1_000_000] {
        let (build, corners) = Unit::still().field(components / 10);
        let mut sim = start(build);
        sim.run(100);
        let each = |seconds: f64| seconds / f64::from(REPEATS) * 1e6;
        let idle = each(best(|| (0..REPEATS).for_each(|_| sim.tick())));
        let (dust, mut dice) = (
            "dust".parse::<Block>().unwrap(),
            fastrand::Rng::with_seed(1),
        );
        let edit = each(best(|| {
            for _ in 0..REPEATS / 2 {
                let pos = corners[dice.usize(..corners.len())] + Pos::flat(3, 0);
                for (action, sources) in [(Action::Break(pos), 0), (Action::Place(pos, dust), 1)] {
                    sim.queue(action);
                    sim.tick();
                    assert_eq!(
                        tickloom::redstone::sources(sim.ecs(), pos + Pos::flat(1, 0)).len(),
                        sources
                    );
                }
            }
        }));
        println!(
            "{components} components: an idle tick {idle:.2} µs, a tick with an edit {edit:.2} µs"
        );
    }
}

/// Game ticks a second, in fast-forward and when every tick goes through the schedule.
fn report(title: &str, sim: &mut Simulation, ticks: u32) {
    sim.run(200);
    let running = f64::from(ticks) / best(|| sim.run(ticks.into()));
    let stepping = 24.0 / best(|| (0..24).for_each(|_| sim.tick()));
    println!("{title}: {running:.0} ticks/s, or {stepping:.0} one at a time");
}

/// Asserts that the strength at each position changes within a few ticks.
fn assert_alive(sim: &mut Simulation, positions: impl Iterator<Item = Pos>) {
    let mut still = Vec::from_iter(positions.map(|pos| (pos, sim.power(pos))));
    for _ in 0..40 {
        sim.tick();
        still.retain(|&(pos, power)| sim.power(pos) == power);
    }
    assert_eq!(still, []);
}

fn flying() {
    for count in [1_000, 10_000] {
        let (build, corners) = Unit::flying_machine().wall(count);
        let mut sim = start(build);
        report(
            &format!("{count} flying machines"),
            &mut sim,
            240_000 / count as u32,
        );
        let flown = (sim.now().0 / 12) as i32;
        let slime = sim.grid().find(|cell| cell.block.part().is_some());
        let ahead = slime.filter(|(pos, _)| pos.x >= flown - 2).count();
        assert!(
            ahead >= 6 * corners.len(),
            "only {ahead} blocks have kept flying"
        );
    }
}

fn busy() {
    for (name, unit, output) in [
        ("repeater clocks", Unit::clock(), 7),
        ("comparator clocks", Unit::comparators(), 1),
        ("hopper rings", Unit::hoppers(), 2),
    ] {
        for count in [1_000, 10_000] {
            let (mut build, corners) = unit.field(count);
            for &corner in &corners {
                if build
                    .grid
                    .block(corner)
                    .part()
                    .and_then(Part::slots)
                    .is_some()
                {
                    worlds::fill(&mut build, corner, 1);
                }
            }
            let mut sim = start(build);
            report(&format!("{count} {name}"), &mut sim, 960_000 / count as u32);
            assert_alive(
                &mut sim,
                corners.iter().map(|&corner| corner + Pos::flat(output, 0)),
            );
        }
    }
}

/// A large build in which a hundred clocks run and nothing else does.
fn sparse() {
    clocks_among(&Unit::still(), "components", [100_000, 1_000_000]);
}

fn idle() {
    clocks_among(
        &Unit::idle(),
        "idle containers and sensors",
        [1000, 100_000],
    );
}

/// Times a few clocks above a field of units, each of ten blocks.
fn clocks_among(unit: &Unit, what: &str, counts: [usize; 2]) {
    for count in counts {
        let (mut build, _) = unit.field(count / 10);
        let (clocks, corners) = Unit::clock().field(100);
        let above = Pos::new(0, 30, 0);
        (clocks.grid.cells()).for_each(|(pos, &cell)| build.grid.set(pos + above, cell));
        let mut sim = start(build);
        report(&format!("100 clocks among {count} {what}"), &mut sim, 2400);
        let torches = corners
            .iter()
            .map(|&corner| corner + above + Pos::flat(7, 0));
        assert_alive(&mut sim, torches);
    }
}
