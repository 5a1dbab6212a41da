//! No command destroys what the user did not mean to replace, or calls a failure a success.

use std::fs;

use crate::support::{Bench, CIRCUITS, Folder, Output, assert_contains};

impl Folder {
    fn shell(&self, line: &str) -> Output {
        let words = shlex::split(line).unwrap();
        self.run(&Vec::from_iter(words.iter().map(String::as_str)))
    }

    #[track_caller]
    fn succeeds(&self, line: &str) -> String {
        let output = self.shell(line);
        assert_eq!(output.status, Some(0), "{line}: {output:?}");
        output.out
    }

    /// Checks that a line fails with a message, and changes no file.
    #[track_caller]
    fn refuses(&self, line: &str, message: &str) {
        let files = || {
            let paths = fs::read_dir(self.path(""))
                .unwrap()
                .map(|entry| entry.unwrap().path());
            std::collections::BTreeMap::from_iter(
                paths.map(|path| (path.clone(), fs::read(path).ok())),
            )
        };
        let (before, output) = (files(), self.shell(line));
        assert_eq!(output.status, Some(1), "{line}: {output:?}");
        assert_contains(&(output.out + &output.err), message);
        assert!(files() == before, "{line} changed a file");
    }
}

#[test]
fn convert_replaces_a_file_only_by_force_and_a_machine_file_never() {
    let folder = Folder::with_world("set 0 0 switch");
    for name in ["b.wld", "b.ron", "b.TEditSch"] {
        folder.write(name, "precious");
        folder.refuses(&format!("convert world.ron {name}"), "--force");
        folder.succeeds(&format!("convert world.ron {name} --force"));
        assert_eq!(
            fs::read(folder.path(&format!("{name}.bak"))).unwrap(),
            b"precious"
        );
    }
    folder.refuses("convert world.ron world.machine.ron", "machine file");
    folder.write("world.machine.ron", "()");
    folder.refuses(
        "convert world.ron world.machine.ron --force",
        "machine file",
    );
    folder.refuses("run world.ron -e 'save world.machine.ron'", "machine file");
    folder.write("c.machine.ron", r#"(name: "Another")"#);
    folder.refuses("convert world.ron c.wld", "c.machine.ron");
}

#[test]
fn an_output_replaces_only_an_earlier_one_of_its_kind() {
    let folder = Folder::with_world(CIRCUITS);
    folder.write("notes.png", "Buy more redstone");
    fs::copy(folder.path("world.ron"), folder.path("copy")).unwrap();
    let lines = [
        "run world.ron -e 'dot FILE'",
        "run world.ron -e 'probe a 0 0 0' -e 'vcd FILE'",
        "run world.ron -e 'bin config 12+1g1x1g0x1 10+1g1x1g0x1' -e 'bin read FILE'",
        "profile world.ron --heat FILE",
    ];
    for (nth, line) in lines.into_iter().enumerate() {
        let to = |name: &str| line.replace("FILE", name);
        folder.refuses(&to("world.ron"), "is for a build");
        folder.refuses(&to("world.machine.ron"), "is for a build");
        for name in ["notes.png".into(), "copy".into()]
            .into_iter()
            .chain((0..nth).map(|old| old.to_string()))
        {
            folder.refuses(&to(&name), "the file exists");
        }
        // A client may make an empty file first.
        folder.write(&nth.to_string(), "");
        folder.succeeds(&to(&nth.to_string()));
        folder.succeeds(&to(&nth.to_string()));
    }
    folder.refuses("render world.ron -o notes.png", "the file exists");
}

#[test]
fn save_keeps_a_backup_of_any_build_but_its_own() {
    let folder = Folder::with_world(CIRCUITS);
    let world = fs::read(folder.path("world.ron")).unwrap();
    folder.succeeds(
        "run -e 'set 0 0 0 stone' -e 'save world.ron' -e 'set 1 0 0 stone' -e 'save world.ron'",
    );
    folder.succeeds("run world.ron -e 'set 2 0 0 stone' -e 'save world.ron'");
    assert_eq!(fs::read(folder.path("world.ron.bak")).unwrap(), world);
    assert!(!folder.path("world.ron.1.bak").exists());
}

#[test]
fn a_test_writes_only_within_its_folder() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("t/in")).unwrap();
    let absolute = folder.path("out").display().to_string();
    let mut outside = vec!["../out", "in/../../out", &absolute];
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path(""), folder.path("t/link")).unwrap();
    outside.extend(cfg!(unix).then_some("link/out"));
    let script = |write: &str| format!("{CIRCUITS}\nprobe a 0 0 0\n{write}\nexpect a 0");
    for path in outside {
        for write in ["save @.ron", "dot @", "vcd @", "bin read @"] {
            folder.write("t/a.tick", script(&write.replace('@', path)));
            folder.refuses("test t/a.tick", "outside the script's folder");
        }
    }
    folder.write("t/a.tick", script("save in/../a.ron\ndot in/a.dot"));
    folder.succeeds("test t/a.tick");
}

#[test]
fn a_script_runs_to_its_end_when_nobody_reads_its_replies() {
    for (last, status) in [("tick", 0), ("expect 0 0 0 stone", 1)] {
        let folder = Folder::new();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut run = folder.command(&["run", "-e", "help", "-e", "save a.ron", "-e", last]);
        assert_eq!(
            run.stdout(writer).output().unwrap().status.code(),
            Some(status)
        );
        assert!(folder.path("a.ron").exists());
    }
}

#[test]
fn a_hung_program_fails_the_run_unless_that_was_expected() {
    let folder = Folder::with_world("set 0 0 terraria:torch lit=false\nwire red 5 5");
    folder.write(
        "world.machine.ron",
        "(clock: [trip((5, 5))], ready: (0, 0))",
    );
    folder.refuses(
        "run world.ron -e resume -e 'echo on it goes'",
        "on it goes\nnote",
    );
    folder.refuses(
        "run world.ron -e resume -e 'expect reply after'",
        "a program hung",
    );
    folder.succeeds("run world.ron -e resume -e 'expect reply Hung'");
}

#[test]
fn a_machine_file_that_misses_its_world_is_an_error() {
    let folder = Folder::with_world(CIRCUITS);
    let machine = r#"(
        clock: [trip((60, 60))], reset: [use((60, 60))],
        keys: [(name: "up", press: [use((60, 60)), tick(1)])],
        memories: [(name: "RAM", layout: (x: "60+1g1x1g0x1", y: "60+1g1x1g0x1"))],
        screens: [(name: "main", at: (60, 60), width: 2, height: 2)],
        signals: [(name: "a", bits: [(60, 60)])],
    )"#;
    folder.write("world.machine.ron", machine);
    for command in [
        "clock",
        "resume",
        "program fib",
        "reset",
        "key up",
        "memory",
        "expect word RAM 0 0",
        "screen",
        "drive a 1",
        "pulse 60 60 5",
        "breakpoint smoke\ncontinue",
    ] {
        folder.refuses(&format!("run world.ron -e '{command}'"), "60)");
    }
}

#[test]
fn a_machine_file_and_a_test_follow_a_build_wherever_it_lands() {
    let folder = Folder::new();
    folder.succeeds("generate ram 64 a.ron");
    // Each copy lies elsewhere, and the first shares its name with the original.
    for (from, to, script) in [
        ("a.ron", "a.wld", "a.wld.tick"),
        ("a.ron", "b.TEditSch", "b.tick"),
        ("b.TEditSch", "c.wld.gz", "c.tick"),
    ] {
        assert_contains(&folder.succeeds(&format!("convert {from} {to}")), script);
        folder.succeeds(&format!("test {script} a.tick"));
    }
    let store = "-e 'drive write 1' -e 'drive input 42' -e tick -e clock -e 'expect word RAM 0 42'";
    folder.succeeds(&format!(
        "run a.ron -e 'save d.wld' -e 'save d.wld' -e 'load d.wld' {store}"
    ));

    // A schematic starts at its corner, so a tile beyond that moves all the rest.
    folder.succeeds(
        "run b.TEditSch -e 'set -7 -3 terraria:stone' -e 'save b.TEditSch' -e 'save b.TEditSch'",
    );
    folder.succeeds("test b.tick");
}

#[test]
fn saving_leaves_the_machine_file_of_a_build_that_stays_in_place() {
    let folder = Folder::with_world(CIRCUITS);
    folder.write("world.machine.ron", "// Mine\n()");
    folder.write("other.ron", r#"(name: "Other")"#);
    folder.succeeds("run world.ron --machine other.ron -e tick -e 'save world.ron'");
    assert_eq!(
        fs::read(folder.path("world.machine.ron")).unwrap(),
        b"// Mine\n()"
    );
}

#[test]
fn converting_to_a_pack_prints_the_games_command() {
    let out = Folder::new().succeeds("convert gallery:piston-door door.mcpack");
    assert_contains(&out, "\n/structure load tickloom:door ~ ~ ~\n");
}

#[test]
fn a_script_can_start_from_an_empty_world() {
    let folder = Folder::new();
    folder.write("a.tick", "set 0 0 0 slime\nget 0 0 0\nnew\nget 0 0 0");
    assert_eq!(folder.succeeds("run a.tick"), "Block: slime\nBlock: air\n");
    assert_eq!(
        folder.run_with_input(&["run"], "get 0 0 0").out,
        "Block: air\n"
    );
}

#[test]
fn a_save_or_a_rewind_between_two_commands_changes_nothing() {
    let scripts = [
        (
            "set 1 0 0 stone;set 1 0 1 lever support=north;set 1 0 0 air;tick 5",
            "1 0 1 air",
        ),
        (
            "set 1 0 0 stone;set 1 1 0 dust;tick;set 1 0 0 air;set 1 0 0 stone;tick",
            "1 1 0 dust",
        ),
        (
            "set 1 0 0 observer;set 0 0 0 stone;tick 3",
            "1 0 0 lit=false",
        ),
        ("row 0 0 0 lever, lamp;use 0 0 0;tick 2", "1 0 0 on"),
    ];
    for (script, check) in scripts {
        let lines = Vec::from_iter(script.split(';'));
        for pause in ["", "save a.ron\nload a.ron", "history on\ntick 3\nrewind 3"] {
            for split in 0..lines.len() {
                let (folder, mut bench) = (Folder::new(), Bench::new(""));
                bench.session.folder = folder.path("");
                let (before, after) = (lines[..split].join("\n"), lines[split..].join("\n"));
                bench.run(&format!("{before}\n{pause}\n{after}\nexpect {check}"));
            }
        }
    }
}
