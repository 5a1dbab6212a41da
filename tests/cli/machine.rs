//! Machine files and programs, on a small build.

use std::path::Path;

use tickloom::machine::{Machine, Program};

use crate::support::{Bench, Folder, assert_contains};

/// Two words of 8 lamps. The clock toggles bit 0 of the second, which is also a screen.
pub const TINY: &str =
    "set 10 10 to 11 17 logic_lamp\nset 10 18 to 11 18 logic_gate\nwire red 13 17 to 11 17";

const TINY_FILE: &str = r#"(
    name: "Tiny",
    clock: [Trip((13, 0, 17))],
    memories: [(name: "RAM", address: 0x100, layout: (x: "10+1g1x2g0x1", y: "10+1g1x8g0x1"))],
    screens: [(name: "corner", at: (10, 0, 17), width: 2, height: 1)],
    keys: [(name: "up", press: [Trip((13, 0, 17)), Tick(1)])],
    signals: [(name: "low", bits: [(11, 0, 17)])],
    finish: (memory: "ram", word: 1, equals: 0x41),
)"#;

fn tiny() -> (Folder, Bench) {
    let folder = Folder::with_world(TINY);
    folder.write("world.machine.ron", TINY_FILE);
    let mut bench = Bench::new("");
    bench.session.folder = folder.path("");
    bench.run("load world.ron");
    (folder, bench)
}

#[test]
fn a_machine_file_beside_the_world_loads_clocks_and_prints() {
    let (folder, mut bench) = tiny();
    folder.write("a.HEX", "fe\r\n40\r\n");
    folder.write("b.bin", [1]);
    let replies = bench.run("program a.HEX 3");
    assert_contains(&replies[0], "Finished after 3 cycles");
    assert_eq!(
        replies[1..],
        ["RAM 00000100: fe 41", "Screen corner:", ".#"]
    );
    let replies = bench.run("program b.bin 2");
    assert_contains(&replies[0], "Still running after 2 cycles");
    assert_eq!(replies[1], "RAM 00000100: 01 00");
    assert_eq!(
        bench.run("key UP\nshow\nmemory ram 1\nexpect word ram 1 1"),
        ["low: 1", "RAM 00000101: 01"]
    );
}

#[test]
fn bad_programs_are_refused_and_leave_memory_alone() {
    let (folder, mut bench) = tiny();
    bench.run("clock");
    for (name, contents, message) in [
        (
            "big.bin",
            &b"abc"[..],
            "3 bytes do not fit in a memory of 2",
        ),
        ("empty.bin", b"", "empty.bin: the program is empty"),
        (
            "cut.elf",
            b"\x7fELF\x01",
            "cut.elf: not a 32-bit ELF program",
        ),
        ("cut.hex", b":020100001234B7\n", "no end record"),
        (
            "sum.hex",
            b"\n:020100001234B8\n:00000001FF",
            "line 2: invalid checksum",
        ),
        ("far.v", b"@200\n12", "0x200, where there is no memory"),
        ("a.zip", b"PK", "an archive"),
        ("words.txt", b"00 zz", "words.txt: byte 2 is `zz`"),
    ] {
        folder.write(name, contents);
        assert_contains(&bench.error(&format!("flash {name}")), message);
    }
    assert_contains(&bench.error("flash fob"), "the built-in programs are");
    bench.run("expect word ram 1 1");
}

#[test]
fn hex_programs_are_known_by_their_contents() {
    let (folder, mut bench) = tiny();
    for text in [
        ":020000040000FA\r\n:020100001234B7\r\n:00000001FF\r\n",
        ":020000020010EC\n:0100010034ca\n:0100000012ED\n:00000001FF",
        "// From objcopy\r\n@00000100\r\n12 34\r\n",
        "@00000080\n3412",
        "12 34",
    ] {
        for name in ["a.hex", "a"] {
            folder.write(name, text);
            let replies = bench.run(&format!("clock\nflash {name}\nmemory"));
            assert_eq!(replies[2], "RAM 00000100: 12 34", "{text}");
        }
    }
}

#[test]
fn bin_read_and_bin_write_see_through_a_bus() {
    let bus = r#"bus: (x: "11+1g1x1g0x1", y: "10+1g1x8g0x1"), layout:"#;
    let (folder, mut bench) = tiny_with("layout:", bus);
    let round_trip = |bench: &mut Bench, hex: &str, between: &str| {
        folder.write("in.txt", hex);
        bench.run(&format!("bin write in.txt\n{between}\nbin read out.txt"));
        assert_eq!(
            std::fs::read_to_string(folder.path("out.txt")).unwrap(),
            hex
        );
    };
    bench.run("wire red 11 17 to 10 17\nbin config 10+1g1x2g0x1 10+1g1x8g0x1");
    round_trip(&mut bench, "42 00 ", "clock\nexpect 10 17 on");
    round_trip(&mut bench, "17 00 ", "clock\nexpect 10 17 on");
    round_trip(&mut bench, "17 FF ", "clock\nexpect word ram 0 0x17");
    folder.write("a.bin", [5]);
    bench.run("clock\nflash a.bin\nclock\nexpect word ram 0 5");
}

#[test]
fn a_colour_screen_prints_the_digits_that_were_stored() {
    let colours = "height: 1, colours: (blue, red, yellow, green)";
    let (_folder, mut bench) = tiny_with("height: 1", colours);
    bench.run("row 10 17 color_pixel_box blue=true, color_pixel_box red=true green=true");
    assert_eq!(bench.run("screen")[1], "1a");
}

/// The tiny build under a machine file with some fields replaced.
fn tiny_with(from: &str, to: &str) -> (Folder, Bench) {
    let (folder, mut bench) = tiny();
    bench
        .session
        .set_machine(TINY_FILE.replacen(from, to, 1).parse().unwrap());
    (folder, bench)
}

#[test]
fn a_hung_machine_says_so_and_a_reset_recovers_it() {
    let dark_lamp = "set 0 0 terraria:torch lit=false\nwire red 0 0 to 1 0";
    let (_folder, mut bench) =
        tiny_with("clock:", "ready: (0, 0), recover: [trip((1, 0))], clock:");
    bench.run(dark_lamp);
    assert_contains(&bench.run("resume")[0], "Hung after 2000 cycles");
    assert_contains(&bench.session.take_notices()[0], "has no program");
    bench.run("reset\nexpect 0 0 on");
    assert_contains(&bench.run("resume 5000")[0], "Still running");

    let (_folder, mut bench) = tiny_with("clock:", "ready: (0, 0), clock:");
    bench.run(dark_lamp);
    assert_contains(&bench.error("reset"), "no `recover` steps");
}

#[test]
fn a_ready_lamp_that_is_dark_whenever_it_is_looked_at_is_no_hang() {
    let (_folder, mut bench) = tiny_with("clock:", "ready: (11, 17), clock:");
    assert_contains(&bench.run("resume 5000")[0], "Still running");
}

#[test]
fn a_program_that_covers_the_bus_is_refused_before_it_is_written() {
    let bus = r#"bus: (x: "11+1g1x1g0x1", y: "10+1g1x8g0x1"), layout:"#;
    let (folder, mut bench) = tiny_with("layout:", bus);
    folder.write("a.bin", [1, 1]);
    assert_contains(&bench.error("flash a.bin"), "must stay zero");
    bench.run("expect 10 17 off\nexpect 11 17 off");
}

#[test]
fn a_machine_with_no_clock_is_not_clocked() {
    let (_folder, mut bench) = tiny_with("clock: [Trip((13, 0, 17))],", "");
    for line in ["clock", "resume", "program fib"] {
        assert_contains(&bench.error(line), "has no clock");
    }
}

#[test]
fn a_standing_expectation_sees_the_ticks_that_a_machine_runs() {
    for (lit, line, message) in [
        ("0..", "clock 9", "after tick 2,"),
        ("0..", "resume", "after tick 2,"),
        ("5", "key up", "after tick 0,"),
    ] {
        let (_folder, mut bench) = tiny_with("17))],", "17)), Tick(2)],");
        bench.run(&format!("expect low 1 during {lit}"));
        assert_contains(&bench.error(line), message);
    }
}

#[test]
fn the_world_given_to_the_test_subcommand_brings_its_machine_file() {
    let (folder, _) = tiny();
    folder.write("a.tick", "clock\nexpect low 1");
    let output = folder.run(&["test", "--world", "world.ron", "a.tick"]);
    assert_eq!(output.status, Some(0), "{output:?}");
}

#[test]
fn bad_machine_files_are_refused_with_the_cause() {
    for (from, to, message) in [
        ("clock", "clokc", "line 3"),
        (
            "10+1g1x2g0x1",
            "10+1",
            "the layout `10+1` is not of the form",
        ),
        ("x8g0", "x65g0", "at most 64 bits"),
        (
            "word: 1",
            "word: 2",
            "word 2 of `ram`, which does not exist",
        ),
        ("Tick(1)", "Tick(4000000000)", "at most 100000 ticks"),
        ("clock: [Trip", "clock: [Use", "needs a `tick`"),
        ("width: 2", "width: 0", "1 to 4096 pixels"),
        ("(10, 0, 17)", "(2147483647, 0, 17)", "outside the world"),
    ] {
        assert_contains(
            &TINY_FILE
                .replace(from, to)
                .parse::<Machine>()
                .unwrap_err()
                .to_string(),
            message,
        );
    }
}

#[test]
fn machine_files_survive_being_written_and_read() {
    let machines: Vec<_> = Machine::built_in()
        .chain([TINY_FILE.parse().unwrap()])
        .collect();
    assert_eq!(machines.len(), 2);
    for machine in machines {
        assert_eq!(machine.to_ron().parse::<Machine>().unwrap(), machine);
    }
}

#[test]
fn a_machine_file_is_named_after_its_world_however_that_is_packed() {
    for world in ["v1.2.ron", "v1.2.wld.XZ", "v1.2.tar.gz"] {
        assert_eq!(
            Machine::path_beside(Path::new(world)),
            Path::new("v1.2.machine.ron")
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn an_elf_file_holds_the_same_program_as_its_image() {
    let Some(Program::Image(image)) = Program::built_in("life") else {
        panic!("life is built in")
    };
    let elf = Program::open(&crate::support::shared("programs/life.elf")).unwrap();
    assert_eq!(elf, Program::Segments(vec![(0, image)]));
}
