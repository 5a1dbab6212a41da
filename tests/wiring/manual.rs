//! Keeps the compiler's listing in the manual true.

use tickloom::{
    command::Session,
    progress::Progress,
    sim::Simulation,
    wiring,
    world::{Build, Engine},
};

/// The first block of code in a language, in the section on the compiler.
fn code(language: &str) -> &'static str {
    let manual = include_str!("../../docs/wiring.md");
    let (_, section) = manual.split_once("## The compiler").unwrap();
    let (_, rest) = section.split_once(&format!("```{language}")).unwrap();
    rest.split_once("```").unwrap().0.trim()
}

#[test]
fn the_worked_example_compiles_to_its_listing() {
    let mut sim = Simulation::new(Build::default(), Engine::Fast);
    let mut session = Session::default();
    assert_eq!(wiring::listing(sim.ecs()), None);
    for line in code("tick").lines() {
        (session.execute(&mut sim, line, &Progress::default())).unwrap();
    }
    let listing = wiring::listing(sim.ecs()).unwrap();
    assert!(listing.lines().eq(code("text").lines()), "{listing}");
}
