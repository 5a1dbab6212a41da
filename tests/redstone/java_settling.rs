//! Long runs of logic under Java's rules, in which the fast engine may skip the ripple.

use tickloom::{
    command::Session,
    progress::Progress,
    sim::Simulation,
    world::{Build, Engine, EventKind},
};

/// How many torches burn out in a script, which must end alike on both engines.
fn burn_outs(script: &str) -> usize {
    let [fast, reference] = [Engine::Fast, Engine::Reference].map(|engine| {
        let (mut session, mut sim) = (
            Session::default(),
            Simulation::new(Build::default(), engine),
        );
        for line in ["edition java"].into_iter().chain(script.lines()) {
            session
                .execute(&mut sim, line, &Progress::default())
                .unwrap();
        }
        (
            Vec::from_iter(sim.events().since(0).copied()),
            sim.snapshot(),
        )
    });
    assert_eq!(fast.0, reference.0);
    assert!(fast.1 == reference.1);
    fast.0
        .iter()
        .filter(|event| event.kind == EventKind::BurntOut)
        .count()
}

/// A delay line from which comparators cut a pulse each, all for one torch. It has no loop.
fn pulse_train(pulses: i32) -> String {
    let stage = |x: i32| {
        format!(
            "row {x} 0 0 dust, repeater, dust, repeater delay=2
             row {x} 0 1 dust, air, dust
             row {x} 0 2 comparator subtract=true facing=south, repeater facing=west, dust
             row {x} 0 3 dust
             row {x} 0 4 dust, dust, repeater facing=west, dust\n"
        )
    };
    let stages = String::from_iter((0..pulses).map(|nth| stage(4 * nth)));
    format!(
        "{stages}set -1 0 0 lever\nrow -3 0 4 redstone_torch support=east, stone, dust\nsettle\n"
    )
}

#[test]
fn a_ripple_still_burns_a_torch_out() {
    let clicks = "use -1 0 0\ntick 1000\n".repeat(6);
    assert_eq!(burn_outs(&(pulse_train(7) + &clicks)), 0);
    assert_eq!(burn_outs(&(pulse_train(8) + &clicks)), 3);
}

#[test]
fn a_torch_remembers_the_ticks_before_a_long_run() {
    let script = |clicks| {
        let quick = "use 0 0 0\ntick 3\n".repeat(clicks);
        format!(
            "row 0 0 0 lever, repeater, stone, redstone_torch support=west, dust, lamp\nsettle\n{quick}use 0 0 0\ntick 1000"
        )
    };
    assert_eq!([12, 14].map(|clicks| burn_outs(&script(clicks))), [0, 1]);
}
