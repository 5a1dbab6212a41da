//! Terraria's wiring, on both engines.

mod edits;
mod manual;
mod real_builds;
mod releases;
mod rules;
mod tick;

use tickloom::{
    formats,
    sim::Simulation,
    world::{Engine, Pos},
};

/// Runs a check on the build with these fields, once on each engine.
fn on_both_engines(fields: &str, check: impl Fn(&mut Simulation)) {
    let build = formats::from_ron(&format!("(version: 1, {fields})")).unwrap();
    for engine in [Engine::Fast, Engine::Reference] {
        check(&mut Simulation::new(build.clone(), engine));
    }
}

fn torch_is_lit(sim: &Simulation, x: i32, y: i32) -> bool {
    let torch = sim.cell(Pos::flat(x, y)).block.tile();
    torch.and_then(|torch| torch.is_on()).unwrap()
}
