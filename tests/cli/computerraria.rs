//! Programs on the real Computerraria. Their results were computed natively from the same C.

use itertools::Itertools;

use crate::support::{Bench, Folder, assert_contains, shared};

fn computerraria() -> Bench {
    Bench::new(&format!(
        "load {}",
        shared("worlds/computerraria/computerraria.tar.gz").display()
    ))
}

/// The rows of a screen whose pixels are given by a rule.
fn picture(width: u32, height: u32, pixel: impl Fn(u32, u32) -> char) -> Vec<String> {
    (0..height)
        .map(|y| (0..width).map(|x| pixel(x, y)).collect())
        .collect_vec()
}

#[test]
#[ignore = "needs ../shared"]
fn programs_give_their_results_and_firing_counts() {
    let mut bench = computerraria();
    let saved = bench.sim.snapshot();
    for (program, cycles, words, firings) in [
        ("fib", 1000, "06197ecb 00000000 00000000", 248_626),
        ("sieve", 698_000, "000008d6 01430bf7 00000000", 194_152_132),
        ("crc", 459_000, "26d0fdad 00000000 00000000", 155_171_690),
        ("sort", 486_000, "0048684d ffdcd3fa 2c315805", 158_705_787),
        ("screen", 1000, "00000000 00000000 00000000", 277_864),
    ] {
        bench.sim = bench.session.start(saved.clone(), bench.sim.engine());
        bench.run(&format!("flash {program}"));
        let before = bench.sim.gate_firings();
        let replies = bench.run("resume\nexpect events smoke 0");
        assert_contains(&replies[0], &format!("Finished after {cycles} cycles"));
        assert_contains(&replies[1], &format!("RAM 00100000: 600dc0de {words}"));
        assert_eq!(bench.sim.gate_firings() - before, firings, "{program}");
    }
    let frame = picture(64, 48, |x, y| {
        if x % 63 == 0 || y % 47 == 0 || x == y {
            '#'
        } else {
            '.'
        }
    });
    assert_eq!(bench.run("screen")[1..], frame);
}

#[test]
#[ignore = "needs ../shared"]
fn one_machine_takes_program_after_program() {
    let mut bench = computerraria();
    bench.run("program life 40001\nexpect word ram 1 1..");

    // Only the pen's trail shows: nothing of Life is left in RAM or on the screen.
    bench.run("program sketch 500");
    for key in ["right", "right", "down", "left", "up", "up"] {
        bench.run(&format!("key {key}\nclock 300"));
    }
    bench.run("expect word ram 1 33\nexpect word ram 2 23");
    let trail = [(32, 24), (33, 24), (34, 24), (34, 25), (33, 25), (33, 23)];
    assert_eq!(
        bench.run("screen")[1..],
        picture(64, 48, |x, y| if trail.contains(&(x, y)) {
            '#'
        } else {
            '.'
        })
    );

    // The published world has one junction box the wrong way round, which leaves a column dark.
    bench.run(
        "expect 7454 904 joins=cross\nset 7454 904 junction_box joins=top_left\nprogram colour",
    );
    let colour = |x: u32, y: u32| {
        char::from_digit((x / 8 + y / 8) % 16, 16)
            .filter(|&digit| digit != '0')
            .unwrap_or('.')
    };
    assert_eq!(bench.run("screen colour")[1..], picture(176, 96, colour));

    for (program, words) in [
        ("matrix", "3d7abd98 a67cfd03"),
        ("search", "000000af 00070470"),
        ("chacha", "271db3c1 504d37c7"),
    ] {
        let replies = bench.run(&format!("program {program}"));
        assert_contains(&replies[1], &format!("600dc0de {words}"));
        assert_eq!(replies.len(), 2, "the screens are blank");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_program_saved_in_mid_run_continues_after_reloading() {
    let folder = Folder::new();
    let mut bench = computerraria();
    bench.session.folder = folder.path("");
    let replies = bench.run("program crc 123457\nsave paused.wld\nload paused.wld\nresume");
    assert_contains(&replies[0], "Still running");
    assert_contains(replies.last().unwrap(), "600dc0de 26d0fdad");
}

#[test]
#[ignore = "needs ../shared"]
fn a_program_can_follow_an_empty_rom_or_an_unknown_instruction() {
    let folder = Folder::new();
    let mut bench = computerraria();
    bench.session.folder = folder.path("");
    bench.run("clock 100");
    assert_contains(&bench.session.take_notices()[0], "has no program");
    assert_contains(&bench.run("program crc")[1], "600dc0de 26d0fdad");

    // An `ecall`, and a word that is no instruction at all.
    for instruction in [0x73, u32::MAX] {
        folder.write("bad.bin", instruction.to_le_bytes());
        assert_contains(&bench.run("program bad.bin 5000")[0], "Hung after");
        assert_contains(&bench.run("program fib")[1], "600dc0de 06197ecb");
    }
}
