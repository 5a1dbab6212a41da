//! Both engines on other people's builds.

use std::path::PathBuf;

use tickloom::{
    formats,
    machine::{Machine, Program},
    progress::Progress,
    sim::Simulation,
    world::{Build, Cell, Engine, Pos, Roles},
};

fn load(name: &str) -> Build {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("../shared/worlds")
        .join(name);
    formats::load(&path, &Progress::default()).unwrap().build
}

fn assert_agree([fast, reference]: &mut [Simulation; 2], what: &str) {
    assert_eq!(fast.gate_firings(), reference.gate_firings(), "{what}");
    assert!(
        fast.events() == reference.events(),
        "{what}: the events differ"
    );
    assert!(
        fast.snapshot() == reference.snapshot(),
        "{what}: the snapshots differ"
    );
}

#[test]
#[ignore = "needs ../shared"]
fn engines_agree_under_random_pulses_and_edits() {
    const BUILDS: [&str; 6] = [
        "computer-old.wld.xz",
        "cpu_cs100c_rv32imc.TEditSch.xz",
        "data_rom_1KB.TEditSch.xz",
        "display_96_64.TEditSch.xz",
        "random_number_generator.TEditSch",
        "v1.4.5.0.wld.xz",
    ];
    for name in BUILDS {
        let build = load(&format!("terraria/{name}"));
        let is_source =
            |cell: &Cell| !cell.wires.is_empty() && cell.block.roles().contains(Roles::TRIGGER);
        let sources: Vec<Pos> = build.grid.find(is_source).map(|(pos, _)| pos).collect();
        let mut sims =
            [Engine::Fast, Engine::Reference].map(|engine| Simulation::new(build.clone(), engine));
        for seed in 0..3 {
            for sim in &mut sims {
                let mut rng = fastrand::Rng::with_seed(seed);
                let mut any_source = || sources[rng.usize(..sources.len())];
                // A few sources many times over, as a clock would, then many once each.
                (0..3).for_each(|_| sim.pulse(any_source(), 101));
                (0..100).for_each(|_| sim.pulse(any_source(), 1));
                let cut = any_source() + Pos::flat(1, 0);
                sim.edit([(cut, Cell::from(sim.cell(cut).block).into())]);
                sim.run(40);
            }
            assert_agree(&mut sims, name);
        }
        assert!(
            sims[0].gate_firings() + sims[0].events().total() > 0,
            "{name} did nothing"
        );
    }
}

/// The reference engine floods 18 million cells a cycle, so few cycles are run unless
/// `TICKLOOM_CYCLES` asks for more.
#[test]
#[ignore = "needs ../shared"]
fn engines_agree_on_computerraria() {
    let cycles = std::env::var("TICKLOOM_CYCLES").map_or(12, |cycles| cycles.parse().unwrap());
    let mut fast = Simulation::new(load("computerraria/computerraria.tar.gz"), Engine::Fast);
    let machine = Machine::detect(&fast).unwrap();
    machine
        .load(
            &mut fast,
            &Program::built_in("crc").unwrap(),
            &Progress::default(),
        )
        .unwrap();
    let loaded = fast.snapshot();
    let mut sims =
        [Engine::Fast, Engine::Reference].map(|engine| Simulation::new(loaded.clone(), engine));
    for sim in &mut sims {
        machine.clock(sim, cycles);
    }
    assert!(sims[0].gate_firings() > 100 * cycles);
    assert_agree(&mut sims, "crc");
}
