//! The camera, the clock and the bindings.

use std::{fs, sync::Arc};

use tempfile::TempDir;
use tickloom::{
    sandbox::{Focus, Launch, Notice, Pace, Rate, Status, Thumbnails, View},
    sim::{Simulation, Stage},
    world::{Block, Build, Cell, Engine, Pos, Wires},
};

use crate::bench::Bench;

#[test]
fn zooming_keeps_the_cell_under_the_pointer() {
    let mut bench = Bench::new();
    let centre = |bench: &Bench| bench.get::<View>().rect(Pos::flat(3, 2)).center();
    let (before, zoom) = (centre(&bench), bench.get::<View>().zoom());
    bench.click("Wheel up", (3, 2));
    bench.frames(10);
    assert!(bench.get::<View>().zoom() > zoom);
    assert!(centre(&bench).distance(before) < 2.0);
}

#[test]
fn drags_and_keys_pan_and_home_brings_the_build_back() {
    let mut bench = Bench::new();
    bench.put("stone", (5, 5));
    let place = |bench: &Bench| bench.get::<View>().rect(Pos::flat(5, 5));
    let target = bench.get::<View>().rect(Pos::flat(9, 7));
    bench.drag("Middle-click", &[(5, 5), (9, 7)]);
    assert_eq!(place(&bench), target);
    bench.holding("D", |bench| bench.frames(40));
    assert!(place(&bench).max.x < 0.0);
    bench.press("Home");
    assert!(place(&bench).contains(bench.get::<View>().area().center()));
}

#[test]
fn the_map_forgets_the_colours_of_a_future_that_was_rewound() {
    let mut sim = Simulation::new(Build::default(), Engine::Fast);
    let (start, pos) = (sim.checkpoint().unwrap(), Pos::flat(1, 1));
    let mut thumbnails = Thumbnails::default();
    let [slime, stone] = ["slime", "stone"].map(|name| {
        sim.restore(&start);
        sim.edit([(pos, Cell::from(name.parse::<Block>().unwrap()).into())]);
        thumbnails.update(&sim, Wires::empty());
        thumbnails.around(sim.grid(), pos, 1.0)
    });
    assert_ne!(slime, stone);
}

#[test]
fn a_chord_does_not_also_fire_its_plain_key() {
    let mut bench = Bench::new();
    bench.press("X");
    bench.press("Ctrl+Z");
    bench.press("F6");
    assert_eq!(
        (bench.get::<View>().layer, bench.get::<View>().hidden),
        (1, Wires::BLUE)
    );
}

#[test]
fn keys_do_nothing_while_a_text_field_has_them() {
    let mut bench = Bench::new();
    bench.get_mut::<Focus>().typing = true;
    bench.press("Space");
    assert!(!bench.get::<Pace>().paused);
}

#[test]
fn time_pauses_and_steps_by_ticks_and_by_stages() {
    let mut bench = Bench::paused();
    let start = bench.sim().now();
    bench.frames(5);
    bench.press(".");
    assert_eq!(bench.get::<Status>().tick, start + 1);
    bench.press(",");
    assert_eq!(bench.get::<Status>().stage, Some(Stage::BlockEntities));
    bench.press(".");
    assert_eq!(
        (bench.get::<Status>().tick, bench.get::<Status>().stage),
        (start + 2, None)
    );
}

#[test]
fn the_speed_runs_from_slow_motion_to_unlimited() {
    let mut bench = Bench::new();
    let ticks_in_a_second = |bench: &mut Bench| {
        let start = bench.sim().now().0;
        bench.frames(20);
        bench.sim().now().0 - start
    };
    assert_eq!(ticks_in_a_second(&mut bench), 20);
    bench.press("[");
    assert_eq!(ticks_in_a_second(&mut bench), 10);
    (0..10).for_each(|_| bench.press("]"));
    assert_eq!(bench.get::<Pace>().speed, Rate::Unlimited);
}

fn with_bindings(text: &str) -> Bench {
    let folder = Arc::new(TempDir::new().unwrap());
    fs::write(folder.path().join("bindings.ron"), text).unwrap();
    Bench::launch(Launch::default(), folder)
}

#[test]
fn a_bindings_file_moves_a_control_and_takes_the_key_from_its_usual_one() {
    let mut bench = with_bindings("\u{feff}{\r\n\tPause: [\"x\"],\r\n}\r\n");
    bench.press("Space");
    bench.press("X");
    assert_eq!(
        (bench.get::<Pace>().paused, bench.get::<View>().layer),
        (true, 0)
    );
}

#[test]
fn a_bad_bindings_file_is_reported_and_the_usual_keys_work() {
    let mut bench = with_bindings("{\n  Pause: [\"Spacebar\"] }");
    bench.press("Space");
    assert!(bench.get::<Pace>().paused);
    let [Notice::Error(text)] = &bench.notices[..] else {
        panic!("{:?}", bench.notices)
    };
    assert!(
        ["bindings.ron", "line 2", "`Spacebar`"]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );
}
