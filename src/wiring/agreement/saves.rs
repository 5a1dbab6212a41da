//! Saving and loading must change nothing, even between two edits with no tick between them.

use fastrand::Rng;
use strum::VariantArray;

use super::{Stimulus, apply, circuits, random_stimulus, seeds};
use crate::{
    formats,
    sim::Simulation,
    world::{
        Block, Engine, Pos,
        terraria::{Lamp, Sense, Tile, TileId},
    },
};

/// The tiles whose placing and breaking leave work for the next tick.
fn touchy_block(rng: &mut Rng) -> Block {
    let sensor = |sense| format!("terraria:sensor frame_x=18 frame_y={}", 18 * sense);
    match rng.u8(..12) {
        0..=3 => Block::Air,
        4..=6 => Tile::from(Lamp::VARIANTS[rng.usize(..3)]).into(),
        7 | 8 => Tile::new(TileId::GATE).into(),
        9 => Tile::new(TileId::TRACK).into(),
        10 => sensor(rng.usize(..Sense::VARIANTS.len())).parse().unwrap(),
        _ => (["terraria:weighted_plate", "wire_receiver"][rng.usize(..2)].parse()).unwrap(),
    }
}

fn compare(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let circuit = circuits::tangle(&mut rng);
    let engine = [Engine::Fast, Engine::Reference][rng.usize(..2)];
    let [mut straight, mut saved] =
        [(); 2].map(|()| Simulation::new(circuit.build.clone(), engine));
    // Edits meet each other only if they fall on the same few cells, and these have a wire.
    let spot = circuit.inputs[0];
    let mut log = Vec::new();
    for _ in 0..24 {
        let edit = |rng: &mut Rng| {
            let pos = spot - Pos::flat(0, rng.i32(0..3));
            (pos, straight.cell(pos).with_block(touchy_block(rng)))
        };
        let stimulus = match rng.u8(..10) {
            0..=4 => Stimulus::Edit(vec![edit(&mut rng)]),
            5 => Stimulus::Edit(vec![edit(&mut rng), edit(&mut rng)]),
            6 => Stimulus::Ticks(1),
            _ => random_stimulus(&mut rng, &circuit),
        };
        if !matches!(stimulus, Stimulus::Reload) {
            apply(&mut straight, &stimulus);
        }
        apply(&mut saved, &stimulus);
        let reloads = rng.u8(..3) == 0;
        if reloads {
            let build = formats::from_ron(&formats::to_ron(&saved.snapshot())).unwrap();
            saved = Simulation::new(build, engine);
        }
        log.push((stimulus, reloads));
    }
    let [straight, saved] = [straight, saved].map(|mut sim| {
        sim.run(2);
        let build = sim.snapshot();
        (build.grid, build.wiring, build.dice)
    });
    assert!(straight == saved, "seed {seed}, after {log:?}");
}

#[test]
fn a_save_and_load_between_any_two_steps_changes_nothing() {
    seeds(150).for_each(compare);
}
