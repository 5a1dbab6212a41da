//! The program's arguments, streams and exit status.

use std::io::{BufRead, BufReader, Write};

use crate::support::{CIRCUITS, Folder, Output, assert_contains};

fn run(folder: &Folder, commands: &[&str]) -> Output {
    let commands = commands.iter().flat_map(|&command| ["-e", command]);
    folder.run(
        &["run", "world.ron"]
            .into_iter()
            .chain(commands)
            .collect::<Vec<_>>(),
    )
}

#[test]
fn replies_are_one_line_each_and_actions_have_none() {
    let commands = [
        "use 0 0 0",
        "get 3 0 0",
        "tick 2",
        "power 2 0 0",
        "get 3 0 0",
        "place 5 5 slime",
        "tick 1",
        "get 5 0 5",
        "break 5 0 5",
        "tick 1",
        "get 5 5",
        "save my world.ron",
    ];
    let folder = Folder::with_world(CIRCUITS);
    let Output { status, out, err } = run(&folder, &commands);
    let expected = "Block: redstone_lamp\nTick: 2\nPower: 14\nBlock: lit_redstone_lamp\nTick: 3\nBlock: slime\nTick: 4\nBlock: air\nSaved my world.ron\n";
    assert_eq!((status, &*out, &*err), (Some(0), expected, ""));
    assert_eq!(
        folder.run(&["run", "my world.ron", "-e", "tick 0"]).out,
        "Tick: 4\n"
    );
}

#[test]
fn pulse_reports_a_plain_rate_on_both_engines() {
    let folder = Folder::with_world(CIRCUITS);
    for engine in ["fast", "reference"] {
        let out = folder
            .run(&[
                "run",
                "world.ron",
                "--engine",
                engine,
                "-e",
                "pulse 10 10 1001",
                "-e",
                "read 12 10",
            ])
            .out;
        let words: Vec<_> = out.split_whitespace().collect();
        let [
            "Pulsed",
            "1001",
            "times",
            "in",
            seconds,
            "s",
            rate,
            "Hz)",
            "Read",
            "complete:",
            "1",
        ] = words[..]
        else {
            panic!("{out}");
        };
        assert!(
            seconds.parse::<f64>().is_ok() && rate[1..].parse::<u64>().is_ok(),
            "{out}"
        );
    }
}

#[test]
fn a_failed_command_ends_the_run_with_its_place_and_a_suggestion() {
    let output =
        Folder::with_world("").run_with_input(&["run", "world.ron"], "tick 1\n\ntcik 1\ntick 1\n");
    assert_eq!((output.status, &*output.out), (Some(1), "Tick: 1\n"));
    assert_eq!(
        output.err,
        "error: line 3: `tcik 1`: there is no command `tcik`; did you mean `tick`?\n"
    );
}

#[test]
fn a_script_as_windows_saves_it_runs_like_a_clean_one() {
    let folder = Folder::with_world(CIRCUITS);
    let clean = run(&folder, &["use 0 0 0", "tick 2", "get 1 0 0"]).out;
    let messy = "\u{feff}# A comment\r\n\r\n  USE\t0 0  0 \r\nTick 2 # go\r\nget (1, 0, 0)";
    folder.write("é 8.txt", messy);
    folder.write(
        "é 16.txt",
        messy
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    assert_contains(&clean, "redstone_signal=15");
    assert_eq!(folder.run(&["run", "world.ron", "é 8.txt"]).out, clean);
    assert_eq!(folder.run(&["run", "world.ron", "é 16.txt"]).out, clean);
    for text in [messy, &messy.replace('\n', "")] {
        assert_eq!(
            folder.run_with_input(&["run", "world.ron"], text).out,
            clean
        );
        assert_eq!(run(&folder, &[text]).out, clean);
    }
}

#[test]
fn the_seed_decides_faulty_gates() {
    let folder = Folder::with_world(
        "column 0 0 logic_lamp state=faulty, logic_lamp state=on, logic_lamp, logic_gate state=faulty\nwire red -1 0 to 0 0",
    );
    let firings = |seed| {
        let out = folder
            .run(&[
                "run",
                "world.ron",
                "--seed",
                seed,
                "-e",
                "pulse -1 0 5000",
                "-e",
                "info",
            ])
            .out;
        out.lines().last().unwrap().to_owned()
    };
    assert_eq!(firings("1"), firings("1"));
    assert_ne!(firings("1"), firings("2"));
}

#[test]
fn a_missing_world_is_named() {
    let output = Folder::new().run(&["run", "nowhere.wld", "-e", "tick"]);
    assert_eq!(output.status, Some(1));
    assert_contains(&output.err, "nowhere.wld");
}

#[test]
fn a_client_gets_each_reply_before_its_next_command_and_may_hang_up() {
    let folder = Folder::with_world("");
    let mut child = folder.spawn(&["run", "world.ron"]);
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "tick 3").unwrap();
    let reply = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(reply.unwrap().unwrap(), "Tick: 3");

    writeln!(input, "help").unwrap();
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[test]
fn convert_goes_between_formats() {
    let folder = Folder::with_world("row 0 0 0 lever, 2*dust, lamp");
    assert_eq!(
        folder
            .run(&["convert", "world.ron", "Lamp.MCStructure"])
            .out,
        "Saved Lamp.MCStructure\n"
    );
    assert_contains(
        &folder
            .run(&["run", "Lamp.MCStructure", "-e", "get 3 1 0"])
            .out,
        "redstone_lamp",
    );
}

#[test]
fn help_has_examples_and_completions_know_the_subcommands() {
    assert_contains(&Folder::new().run(&["--help"]).out, "tickloom run door.ron");
    assert_contains(&Folder::new().run(&["completions", "bash"]).out, "convert");
}

#[test]
fn a_generated_script_finds_its_world_whatever_that_is_called() {
    let folder = Folder::new();
    folder.run(&["generate", "counter", "terraria", "4", "try #2.ron"]);
    let output = folder.run(&["test", "try #2.tick"]);
    assert_eq!(output.status, Some(0), "{output:?}");
}
