//! Long wires, ordinary gates, and worlds that use both games.

use tickloom::{
    formats,
    progress::Progress,
    sim::{Action, Simulation},
    world::{Block, Build, Cell, Engine, Grid, Pos, Wires},
};

use crate::{each, shared, timed};

fn wired(block: &str) -> Cell {
    Cell::from(block.parse::<Block>().unwrap()).with_wires(Wires::RED)
}

pub fn pulses() {
    println!("One pulse on one wire\n    cells  torches      fast  reference      sync");
    let (bare, torch) = (wired("air"), wired("terraria:torch"));
    for (cells, torches) in [
        (10, 1),
        (100_000, 1),
        (100_001, 100_000),
        (1_000_000, 999_999),
    ] {
        let row = (0..cells).map(|x| {
            (
                Pos::flat(x, 0),
                if x >= cells - torches { torch } else { bare },
            )
        });
        let build = Build::from(Grid::from_iter(row));
        let [mut fast, mut reference] =
            [Engine::Fast, Engine::Reference].map(|engine| Simulation::new(build.clone(), engine));
        let [pulse, flood] =
            [&mut fast, &mut reference].map(|sim| each(|| sim.pulse(Pos::flat(0, 0), 1)));
        let sync = each(|| {
            fast.pulse(Pos::flat(0, 0), 1);
            fast.sync();
        });
        println!("{cells:>9} {torches:>8} {pulse:>9.1?} {flood:>10.1?} {sync:>9.1?}");
    }
}

pub fn ordinary_gates() {
    println!("Real builds with ordinary gates: a trip from each gate in turn");
    println!("{:>31}     start  firings a second: fast  reference", "");
    for name in [
        "computer-old.wld.xz",
        "cpu_cs100c_rv32imc.TEditSch.xz",
        "data_rom_1KB.TEditSch.xz",
        "display_96_64.TEditSch.xz",
    ] {
        let Ok(loaded) = formats::load(&shared("worlds/terraria").join(name), &Progress::default())
        else {
            println!("{name:>31}  not found");
            continue;
        };
        let is_gate = |cell: &Cell| cell.block.tile().is_some_and(|tile| tile.gate().is_some());
        let gates: Vec<_> = loaded
            .build
            .grid
            .find(is_gate)
            .map(|(pos, _)| pos)
            .take(2000)
            .collect();
        let [(start, fast), (_, reference)] = [Engine::Fast, Engine::Reference].map(|engine| {
            let (mut sim, start) = timed(|| Simulation::new(loaded.build.clone(), engine));
            let (_, time) = timed(|| each(|| gates.iter().for_each(|&gate| sim.pulse(gate, 1))));
            (start, sim.gate_firings() as f64 / time.as_secs_f64())
        });
        println!("{name:>31} {start:>9.1?} {fast:>23.0} {reference:>10.0}");
    }
}

/// Rings that cross the bridge both ways, so that both games work in every redstone tick.
pub fn bridges() {
    println!("Rings of a receiver, a repeater, a sender and a wire\n    rings  game tick");
    let ring = [
        (0, 0, "wire_receiver"),
        (1, 0, "repeater"),
        (2, 0, "wire_sender"),
    ];
    for rings in [1_000, 10_000] {
        let corners = (0..rings).map(|nth| Pos::flat(nth % 100 * 5, nth / 100 * 3));
        let cells = corners
            .clone()
            .flat_map(|corner| ring.map(|(x, z, block)| (corner + Pos::flat(x, z), wired(block))));
        let mut sim = Simulation::new(Grid::from_iter(cells).into(), Engine::Fast);
        corners.for_each(|receiver| sim.queue(Action::Use(receiver)));
        println!("{rings:>9} {:>10.1?}", each(|| sim.run(10)) / 10);
    }
}
