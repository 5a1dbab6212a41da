//! Computerraria: start-up, the clock beside the yardstick, edits and syncs.

use std::{fs, path::Path, process::Command};

use tickloom::{
    formats,
    machine::{Machine, Program},
    progress::Progress,
    sim::Simulation,
    world::{Build, Cell, Engine, Pos, Region, Wires},
};

use crate::{each, shared, timed};

/// Each program with the cycles that it takes to finish.
const PROGRAMS: [(&str, u64); 6] = [
    ("sieve", 698_000),
    ("crc", 459_000),
    ("sort", 486_000),
    ("matrix", 504_000),
    ("search", 716_000),
    ("chacha", 307_000),
];

pub fn all() {
    let Ok(archive) = fs::File::open(shared("worlds/computerraria/computerraria.tar.gz")) else {
        return println!("Computerraria was not found");
    };
    let folder = tempfile::tempdir().unwrap();
    tar::Archive::new(flate2::read::GzDecoder::new(archive))
        .unpack(&folder)
        .unwrap();
    fs::copy(
        shared("worlds/computerraria/computerraria.twld"),
        folder.path().join("computerraria.twld"),
    )
    .unwrap();

    let (build, load) = timed(|| {
        formats::load(
            &folder.path().join("computerraria.wld"),
            &Progress::default(),
        )
        .unwrap()
        .build
    });
    let (mut sim, start) = timed(|| Simulation::new(build.clone(), Engine::Fast));
    let machine = Machine::detect(&sim).unwrap();
    let (_, first) = timed(|| {
        flash(&mut sim, &machine, "sort");
        machine.clock(&mut sim, 1)
    });
    println!(
        "Computerraria: load {load:.2?}, groups {start:.2?}, program and first cycle {first:.2?}; peak memory {}",
        peak_memory()
    );
    edits(&mut sim, &machine);
    drop(sim);

    println!("  program       kHz  yardstick   ratio  (from a fresh start, compiling included)");
    for (name, cycles) in PROGRAMS {
        let rate = clock_rate(&build, &machine, name, cycles);
        let program =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/programs/{name}.bin"));
        let yardstick = yardstick_rate(&program).unwrap_or(f64::NAN);
        println!(
            "{name:>9} {:>9.0} {:>10.0} {:>7.1}",
            rate / 1e3,
            yardstick / 1e3,
            rate / yardstick
        );
    }
}

fn flash(sim: &mut Simulation, machine: &Machine, name: &str) {
    let program = Program::built_in(name).unwrap();
    machine.load(sim, &program, &Progress::default()).unwrap();
}

fn clock_rate(build: &Build, machine: &Machine, name: &str, cycles: u64) -> f64 {
    let mut sim = Simulation::new(build.clone(), Engine::Fast);
    flash(&mut sim, machine, name);
    let (_, time) = timed(|| machine.clock(&mut sim, cycles));
    assert!(machine.has_finished(&sim), "{name} did not finish");
    cycles as f64 / time.as_secs_f64()
}

fn yardstick_rate(program: &Path) -> Option<f64> {
    let output = Command::new(shared("yardstick/run"))
        .arg(program)
        .output()
        .ok()?;
    String::from_utf8(output.stdout)
        .ok()?
        .split_whitespace()
        .last()?
        .parse()
        .ok()
}

fn edits(sim: &mut Simulation, machine: &Machine) {
    machine.clock(sim, 100_000);
    let (_, sync) = timed(|| sim.sync());
    // The wire of one RAM cell, and the clock's, which crosses half the world.
    for (what, pos) in [
        ("a short wire", Pos::flat(2853, 4287)),
        ("the clock wire", Pos::flat(3194, 153)),
    ] {
        machine.clock(sim, 10_000);
        let cell = sim.cell(pos);
        let shortest = cell
            .wires
            .colours()
            .min_by_key(|&colour| sim.wire_group(pos, colour, around(pos)).len());
        let cut = Cell {
            wires: cell.wires - Wires::from(shortest.unwrap()),
            ..cell
        };
        let (undo, first) = timed(|| sim.edit([(pos, cut.into())]));
        sim.edit(undo);
        let later = each(|| {
            let undo = sim.edit([(pos, cut.into())]);
            sim.edit(undo);
        });
        let (_, cycle) = timed(|| machine.clock(sim, 1));
        println!(
            "Cutting {what}: {first:.2?} after a run, {:.2?} after another edit; next cycle {cycle:.2?}",
            later / 2
        );
    }
    println!("A sync in mid-program: {sync:.2?}");
}

fn around(pos: Pos) -> Region {
    Region::between(pos - Pos::flat(20, 20), pos + Pos::flat(20, 20))
}

fn peak_memory() -> String {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    line.map_or("unknown", str::trim).to_owned()
}
