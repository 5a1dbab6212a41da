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
    let bench = Bench::new(&format!("load {}", folder.path("world.ron").display()));
    (folder, bench)
}

#[test]
fn a_machine_file_beside_the_world_loads_clocks_and_prints() {
    let (folder, mut bench) = tiny();
    bench.session.folder = folder.path("");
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
    bench.session.folder = folder.path("");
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
        ("words.txt", b"00 zz", "words.txt: byte 2 is `zz`"),
    ] {
        folder.write(name, contents);
        assert_contains(&bench.error(&format!("flash {name}")), message);
    }
    assert_contains(&bench.error("flash fob"), "the built-in programs are");
    bench.run("expect word ram 1 1");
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
