//! Undoing any sequence of edits restores a paused world, and redoing it restores the result.

use std::sync::Arc;

use fastrand::Rng;
use tickloom::{
    gallery::EXAMPLES,
    sandbox::{
        CommandLine,
        editing::{Brush, Clip, Edit, History, Turn, trail},
    },
    sim::Simulation,
    world::{Colour, Dir, Engine, ItemStack, Placed, Pos, Region, TileData},
};

use crate::bench::Bench;

const BLOCKS: [&str; 14] = [
    "stone",
    "dust",
    "redstone_torch",
    "lever",
    "repeater",
    "sticky_piston",
    "wooden_door",
    "hopper",
    "logic_gate",
    "logic_lamp",
    "junction_box",
    "terraria:lever",
    "terraria:door",
    "timer",
];

fn random_edit(rng: &mut Rng, sim: &Simulation, bounds: Region) -> Edit {
    let mut pos = || {
        let Region { min, max } = bounds;
        Pos::new(
            rng.i32(min.x..=max.x),
            rng.i32(0..2),
            rng.i32(min.z..=max.z),
        )
    };
    let (a, b, c) = (pos(), pos(), pos());
    let region = Region::between(a, b);
    let brush = match rng.u8(..4) {
        0 => Brush::Wire(rng.choice(Colour::ALL).unwrap()),
        1 => Brush::Actuator,
        _ => Brush::Block(rng.choice(BLOCKS).unwrap().parse().unwrap()),
    };
    let items = vec![ItemStack {
        name: "stone".to_owned(),
        count: 3,
        ..Default::default()
    }];
    match rng.u8(..12) {
        0 => Edit::Erase(rng.bool().then_some(brush), trail(a, b)),
        1 => Edit::Rotate(a),
        2 => Edit::Tilt(a),
        3 => Edit::Fill(
            a,
            TileData {
                items,
                ..Default::default()
            },
        ),
        4 => Edit::Clear(region),
        5 => Edit::Paste(Arc::new(Clip::copy(sim, region).unwrap()), c),
        6 => Edit::Move(region, c - a),
        7 => Edit::Turn(
            region,
            rng.choice([Turn::Clockwise, Turn::FlipAcross, Turn::FlipDown])
                .unwrap(),
        ),
        8 => Edit::Stack(region, rng.choice(Dir::ALL).unwrap(), rng.u32(1..3)),
        _ => Edit::Draw(brush, trail(a, b)),
    }
}

fn contents(sim: &Simulation) -> Vec<(Pos, Placed)> {
    let filled = sim.grid().cells().map(|(pos, _)| pos);
    let with_data = sim.grid().all_data().map(|(pos, _)| pos);
    filled
        .chain(with_data)
        .map(|pos| (pos, sim.placed(pos)))
        .collect()
}

#[test]
fn any_edits_to_any_example_in_mid_run_are_undone_and_redone() {
    let mut edits = 0;
    for (seed, example) in (0..).zip(EXAMPLES.iter().cycle().take(4 * EXAMPLES.len())) {
        let mut rng = Rng::with_seed(seed);
        let mut sim = Simulation::new(example.build(), Engine::Fast);
        sim.run(rng.u64(..60));
        let bounds = sim.grid().bounds().unwrap();
        let mut history = History::default();
        let mut states = vec![contents(&sim)];
        for _ in 0..12 {
            let changes = random_edit(&mut rng, &sim, bounds).plan(&sim).unwrap();
            if !changes.is_empty() {
                history.apply(&mut sim, changes);
                states.push(contents(&sim));
            }
        }
        for state in states.iter().rev().skip(1) {
            history.undo(&mut sim);
            assert!(
                contents(&sim) == *state,
                "undoing in {} with seed {seed}",
                example.name
            );
        }
        for state in &states[1..] {
            history.redo(&mut sim);
            assert!(
                contents(&sim) == *state,
                "redoing in {} with seed {seed}",
                example.name
            );
        }
        // Whatever the edits made must also run.
        sim.run(20);
        edits += states.len() - 1;
    }
    assert!(edits > 20 * EXAMPLES.len());
}

#[test]
fn the_keys_undo_and_redo_and_a_new_edit_ends_the_redoing() {
    let mut bench = Bench::paused();
    bench.put("stone", (1, 1));
    bench.put("glass", (1, 1));
    for (keys, block) in [
        ("Ctrl+Z", "stone"),
        ("Ctrl+Z", "air"),
        ("Ctrl+Z", "air"),
        ("Ctrl+Shift+Z", "stone"),
    ] {
        bench.press(keys);
        assert_eq!(bench.block((1, 1)), block);
    }
    bench.put("slime", (1, 1));
    bench.press("Ctrl+Y");
    assert_eq!(bench.block((1, 1)), "slime");
}

#[test]
fn edits_that_wait_for_a_tick_are_undone_while_paused() {
    let mut bench = Bench::paused();
    bench.put("repeater", (1, 1));
    bench.send(CommandLine("use 1 0 1".to_owned()));
    bench.send(CommandLine("place 4 0 4 slime".to_owned()));
    for key in ["Ctrl+Z", "Ctrl+Z", "."] {
        bench.press(key);
    }
    assert_eq!(bench.blocks(), ["1 0 1 repeater"]);
    bench.press("Ctrl+Y");
    bench.press("Ctrl+Y");
    assert_eq!(bench.blocks(), ["1 0 1 repeater delay=2", "4 0 4 slime"]);
}
