use tickloom::{
    generate::{self, Game, Ram},
    sim::Simulation,
    world::Engine,
};

use crate::tickloom;

#[test]
fn each_design_passes_the_check_that_is_written_beside_it() {
    let designs = [
        "ram 8",
        "ram 1KiB",
        "life 3 3",
        "life 66 5 --seed 7",
        "adder minecraft 1",
        "adder minecraft 9",
        "adder terraria 1",
        "adder terraria 70",
        "counter minecraft 1",
        "counter minecraft 12",
        "counter terraria 1",
        "counter terraria 70",
    ];
    for design in designs {
        let folder = tempfile::tempdir().unwrap();
        tickloom(folder.path(), &format!("generate {design} 'a build.ron'")).expect(design);
        let report = tickloom(folder.path(), "test 'a build.tick'").expect(design);
        assert!(report.contains("1 passed"), "{design}: {report}");
    }
}

#[test]
fn a_check_fails_on_a_damaged_build() {
    let folder = tempfile::tempdir().unwrap();
    tickloom(folder.path(), "generate ram 64 ram.ron").unwrap();
    tickloom(
        folder.path(),
        "run ram.ron -e 'cut red 2 30' -e 'save ram.ron'",
    )
    .unwrap();
    assert!(
        tickloom(folder.path(), "test ram.tick")
            .unwrap_err()
            .contains("1 of 1 tests failed")
    );
}

#[test]
fn every_word_of_a_banked_memory_has_an_address_of_its_own() {
    let ram = Ram::new(11, 12).unwrap().generate();
    let mut sim = Simulation::new(ram.build, Engine::Fast);
    let [address, write, input, _] = &ram.machine.signals[..] else {
        panic!("four signals")
    };
    for word in 0..1 << 11 {
        for (signal, value) in [(address, word), (write, 1), (input, word + 1)] {
            signal
                .clicks_for(&sim, value)
                .into_iter()
                .for_each(|click| sim.queue(click));
        }
        sim.tick();
        ram.machine.clock(&mut sim, 1);
    }
    assert!(
        ram.machine.memories[0]
            .words(&sim, 0..1 << 11)
            .into_iter()
            .eq(1..=1 << 11)
    );
}

#[test]
fn an_access_fires_one_gate_for_each_address_bit() {
    for address_bits in [1, 8, 13] {
        let ram = Ram::new(address_bits, 4).unwrap().generate();
        let mut sim = Simulation::new(ram.build, Engine::Fast);
        ram.machine.clock(&mut sim, 1);
        assert_eq!(sim.gate_firings(), u64::from(address_bits));
    }
}

#[test]
fn sizes_out_of_range_are_refused_and_files_are_kept() {
    assert!(generate::adder(Game::Minecraft, 0).is_err());
    let folder = tempfile::tempdir().unwrap();
    let run = |line| tickloom(folder.path(), line);
    assert!(
        run("generate ram 2MiB x.ron")
            .unwrap_err()
            .contains("power of two")
    );
    assert!(
        run("generate life 9000 4 x.ron")
            .unwrap_err()
            .contains("from 3 to 256")
    );
    run("generate counter terraria 4 x.ron").unwrap();
    assert!(
        run("generate counter terraria 5 x.ron")
            .unwrap_err()
            .contains("--force")
    );
    run("generate counter terraria 5 x.ron --force").unwrap();
}
