//! The rules that differ between 1.4.4 and 1.4.5.

use tickloom::{
    sim::{Action, Simulation},
    world::{Block, EventKind, Pos},
};

use crate::on_both_engines;

/// A build's fields for each release, with what is expected of it.
fn each_release<T>(fields: &str, [old, new]: [T; 2]) -> [(String, T); 2] {
    [
        (fields.to_owned(), old),
        (format!("{fields}, wiring: (release: v1_4_5)"), new),
    ]
}

/// How many devices have acted after each of some waits, each followed by a pulse.
fn activations<const N: usize>(sim: &mut Simulation, from: Pos, waits: [u64; N]) -> [u64; N] {
    waits.map(|ticks| {
        sim.run(ticks);
        sim.pulse(from, 1);
        sim.events().count(EventKind::Activated)
    })
}

#[test]
fn chests_and_extractinators_take_a_pulse_a_second_from_1_4_5_on() {
    let fields = r#"objects: {(2, 0): "terraria:chest", (5, 0): "terraria:extractinator"},
        wires: {red: [[(0, 0), (7, 0)]]}"#;
    for (fields, expected) in each_release(fields, [[0, 0, 0], [2, 2, 4]]) {
        on_both_engines(&fields, |sim| {
            assert_eq!(activations(sim, Pos::flat(0, 0), [0, 19, 1]), expected);
        });
    }
}

#[test]
fn cannons_wait_longer_and_for_each_other_from_1_4_5_on() {
    let fields = r#"objects: {(0, 1): "terraria:cannon", (5, 1): "terraria:cannon"},
        wires: {red: [[(1, 1), (1, 0), (6, 0), (6, 1)]]}"#;
    let expected = [[2, 4, 4, 6, 6], [1, 1, 2, 2, 3]];
    for (fields, expected) in each_release(fields, expected) {
        on_both_engines(&fields, |sim| {
            let waits = [0, 39, 1, 119, 1];
            assert_eq!(activations(sim, Pos::flat(2, 0), waits), expected);
        });
    }
}

#[test]
fn a_snowball_launcher_waits_a_second_from_1_4_5_on() {
    let fields =
        r#"objects: {(0, 1): "terraria:snowball_launcher"}, wires: {red: [[(1, 0), (1, 1)]]}"#;
    for (fields, expected) in each_release(fields, [[1, 2, 2], [1, 1, 2]]) {
        on_both_engines(&fields, |sim| {
            assert_eq!(activations(sim, Pos::flat(1, 0), [0, 19, 1]), expected);
        });
    }
}

#[test]
fn a_blocked_door_cuts_nothing_from_1_4_5_on() {
    let fields = r#"legend: {'b': "terraria:stone", 'w': "terraria:tile_51"},
        layers: {0: ["..w", "", "b.b"]}, objects: {(1, 0): "terraria:door"}"#;
    for (fields, is_cut) in each_release(fields, [true, false]) {
        on_both_engines(&fields, |sim| {
            sim.queue(Action::Use(Pos::flat(1, 0)));
            sim.tick();
            assert_eq!(sim.cell(Pos::flat(2, 0)).block == Block::Air, is_cut);
        });
    }
}

#[test]
fn the_new_monoliths_toggle() {
    for name in [
        "crt_monolith",
        "retro_monolith",
        "noir_monolith",
        "radio_thing",
    ] {
        let fields = format!(
            r#"objects: {{(1, 0): "terraria:{name}"}}, wires: {{red: [[(0, 0), (3, 0)]]}}"#
        );
        on_both_engines(&fields, |sim| {
            sim.pulse(Pos::flat(0, 0), 1);
            let corner = sim.cell(Pos::flat(2, 2)).block.tile().unwrap();
            assert_eq!((corner.frame.y, corner.is_on()), (90, Some(true)));
        });
    }
}
