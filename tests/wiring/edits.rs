//! Edits between ticks, their undo, and saves in the middle of them.

use tickloom::{
    formats,
    sim::{Action, Simulation},
    world::{Block, Cell, Engine, Placed, Pos},
};

use crate::{on_both_engines, torch_is_lit};

fn set(sim: &mut Simulation, x: i32, y: i32, block: &str) -> Vec<(Pos, Placed)> {
    let pos = Pos::flat(x, y);
    let cell: Cell = sim.cell(pos).with_block(block.parse::<Block>().unwrap());
    sim.edit([(pos, cell.into())])
}

fn reload(sim: &mut Simulation) {
    let build = formats::from_ron(&formats::to_ron(&sim.snapshot())).unwrap();
    *sim = Simulation::new(build, sim.engine());
}

const TRANSISTOR: &str = r#"legend: {'g': "logic_gate state=faulty"},
    layers: {0: ["?", "*", "g.t"]}, wires: {red: [[(0, 2), (2, 2)]]}"#;

#[test]
fn putting_a_faulty_lamp_back_fires_its_gate_only_after_a_tick() {
    for (saves, ticks) in [(false, 0), (true, 0), (false, 1), (true, 1)] {
        on_both_engines(TRANSISTOR, |sim| {
            let undo = set(sim, 0, 0, "air");
            sim.run(ticks);
            if saves {
                reload(sim);
            }
            sim.edit(undo);
            sim.tick();
            assert_eq!(torch_is_lit(sim, 2, 2), ticks == 0, "{saves} {ticks}");
        });
    }
}

#[test]
fn a_lamp_breaks_with_its_gate_wherever_a_save_falls() {
    for save_at in 0..4 {
        on_both_engines("", |sim| {
            let edits = [(1, "logic_gate"), (0, "logic_lamp"), (1, "air")];
            for (nth, (y, block)) in edits.into_iter().enumerate() {
                if nth == save_at {
                    reload(sim);
                }
                set(sim, 0, y, block);
            }
            sim.tick();
            assert_eq!(sim.cell(Pos::flat(0, 0)).block, Block::Air);
        });
    }
}

#[test]
fn undoing_a_deletion_brings_back_lamps_with_no_gate() {
    let lone = r#"layers: {0: ["s.o.*..t"]}, wires: {red: [[(0, 0), (7, 0)]]}"#;
    for ticks in [0, 1] {
        on_both_engines(lone, |sim| {
            let before = sim.snapshot().grid;
            let undo = sim.edit(before.cells().map(|(pos, _)| (pos, Placed::default())));
            sim.run(ticks);
            sim.edit(undo);
            sim.run(2);
            assert_eq!(sim.snapshot().grid, before);
        });
    }
}

#[test]
fn a_single_lamp_placed_on_nothing_breaks() {
    on_both_engines("", |sim| {
        set(sim, 0, 0, "logic_lamp");
        sim.tick();
        assert_eq!(sim.cell(Pos::flat(0, 0)).block, Block::Air);
    });
}

#[test]
fn a_broken_sensor_pulses_after_a_save_but_not_if_it_is_put_back() {
    let wet = r#"legend: {'w': (block: "terraria:sensor senses=water on=true",
        liquid: (kind: water, amount: 9))}, layers: {0: ["w.t"]}, wires: {red: [[(0, 0), (2, 0)]]}"#;
    for undoes in [false, true] {
        on_both_engines(wet, |sim| {
            let undo = set(sim, 0, 0, "air");
            reload(sim);
            if undoes {
                sim.edit(undo);
            }
            sim.tick();
            assert_eq!(torch_is_lit(sim, 2, 0), undoes);
        });
    }
}

#[test]
fn a_timer_that_found_the_list_full_does_not_start_on_loading() {
    let row = "c".repeat(1000);
    let build = format!(
        r#"(version: 1, legend: {{'c': "timer period=0.25s on=true"}}, layers: {{0: ["{row}", "", ""]}},
        cells: {{(999, 2): "terraria:torch"}}, wires: {{red: [[(999, 0), (999, 2)]]}})"#
    );
    let mut sim = Simulation::new(formats::from_ron(&build).unwrap(), Engine::Fast);
    sim.queue(Action::Use(Pos::flat(0, 0)));
    sim.tick();
    reload(&mut sim);
    sim.run(6);
    assert!(torch_is_lit(&sim, 999, 2));
}
