//! A build with a machine file.

use std::{path::Path, sync::Arc};

use tempfile::TempDir;
use tickloom::sandbox::{Clock, CommandLine, Launch, Notice, Rate, Readout, View, Watch};

use crate::bench::Bench;

fn computerraria(program: &str) -> Bench {
    let world = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared/worlds/computerraria/computerraria.tar.gz");
    let launch = Launch {
        world: Some(world),
        program: Some(program.into()),
        ..Launch::default()
    };
    Bench::launch(launch, Arc::new(TempDir::new().unwrap()))
}

fn run_cycles(bench: &mut Bench, cycles: u64) {
    let end = bench.get::<Readout>().cycles + cycles;
    while bench.get::<Readout>().cycles < end {
        assert!(bench.get::<Clock>().running, "{:?}", bench.notices);
        bench.frames(1);
    }
}

/// The lit pixels of the first screen, as `(x, y)`.
fn lit(bench: &Bench) -> Vec<(usize, usize)> {
    let ([width, _], pixels) = &bench.get::<Readout>().screen;
    let lit = pixels
        .iter()
        .enumerate()
        .filter(|&(_, pixel)| pixel != &pixels[0]);
    lit.map(|(index, _)| (index % width, index / width))
        .collect()
}

/// A torch on a wire, opened with a machine file beside it.
fn blinker(machine: &str) -> Bench {
    let mut bench = Bench::paused();
    bench.put("terraria:torch lit=false", (3, 1));
    bench.press("9");
    bench.drag("Click", &[(1, 1), (3, 1)]);
    let world = bench.path("blinker.ron");
    bench.send(tickloom::sandbox::FileRequest::Save(
        Some(world.clone()),
        None,
    ));
    std::fs::write(bench.path("blinker.machine.ron"), machine).unwrap();

    Bench::launch(
        Launch {
            world: Some(world),
            ..Launch::default()
        },
        bench.folder,
    )
}

#[test]
fn a_machine_that_never_gets_ready_stops_and_says_so() {
    let mut bench = blinker("(clock: [Trip((1, 1))], ready: (9, 9))");
    *bench.get_mut() = Clock {
        running: true,
        rate: Rate::PerSecond(10_000),
    };
    bench.frames(3);
    assert!(!bench.get::<Clock>().running);
    assert!(format!("{:?}", bench.notices).contains("has hung"));
}

#[test]
fn the_clock_of_a_machine_beside_the_world_steps_and_keeps_to_its_rate() {
    let mut bench = blinker("(clock: [Trip((1, 1))])");
    bench.press("N");
    assert_eq!(bench.block((3, 1)), "terraria:torch");
    *bench.get_mut() = Clock {
        running: true,
        rate: Rate::PerSecond(40),
    };
    bench.frames(11);
    assert_eq!(bench.get::<Readout>().cycles, 21);
}

#[test]
fn another_machine_is_watched_from_its_first_screen_and_main_memory() {
    let mut bench = blinker("(clock: [Trip((1, 1))])");
    bench.get_mut::<Watch>().memory = Some(3);
    let other = bench.path("other.ron");
    std::fs::write(&other, "(clock: [Trip((2, 1))])").unwrap();
    bench.send(CommandLine(format!("machine '{}'", other.display())));
    assert_eq!(*bench.get::<Watch>(), Watch::default());
}

#[test]
fn a_program_for_a_build_with_no_machine_is_refused() {
    let launch = Launch {
        program: Some("life".into()),
        ..Launch::default()
    };
    let bench = Bench::launch(launch, Arc::new(TempDir::new().unwrap()));
    assert!(
        matches!(&bench.notices[..], [Notice::Error(text)] if text.contains("no machine file"))
    );
}

#[test]
#[ignore = "needs ../shared"]
fn life_animates_on_computerraria() {
    let mut bench = computerraria("life");
    run_cycles(&mut bench, 40_000);
    let earlier = lit(&bench);
    run_cycles(&mut bench, 40_000);
    assert!(earlier.len() >= 5 && lit(&bench).len() >= 5 && lit(&bench) != earlier);
}

#[test]
#[ignore = "needs ../shared"]
fn sketch_follows_the_arrow_keys_which_then_do_not_pan() {
    let mut bench = computerraria("sketch");
    run_cycles(&mut bench, 5000);
    let view = bench.get::<View>().clone();
    for key in ["Right", "Right", "Up"] {
        bench.press(key);
        run_cycles(&mut bench, 1000);
    }
    assert_eq!(lit(&bench), [(34, 23), (32, 24), (33, 24), (34, 24)]);
    assert_eq!(*bench.get::<View>(), view);
}
