//! Test scripts: that they pass when they should, and above all that they fail when they should.

use tickloom::{command::Script, formats};

use crate::support::{Bench, CIRCUITS, Folder, assert_contains};

fn run(lines: &str) -> Result<usize, String> {
    let script = Script::new(
        "lamp.tick",
        &format!("{CIRCUITS}\nsettle\nsignal in 0 0 0\nsignal out 3 0 0\n{lines}"),
    );
    script.run().map_err(|failure| failure.error.to_string())
}

#[test]
fn true_expectations_pass() {
    for lines in [
        "at 0 use 0 0 0\nat 1 expect 3 0 0 lit_redstone_lamp",
        "use 0 0 0\nexpect 1 0 0 dust strength=15 redstone_signal=15 within 2",
        "expect 3 0 0 on during 1..14,21..\nuse 0 0 0\nat 10 use 0 0 0\nat 20 use 0 0 0",
        "expect not 3 0 0 lit=true for 50",
        "pulse 10 10 3\nexpect firings 2..3\nexpect 12 12 terraria:torch lit=false frame_x=66\nexpect events smoke 0",
        "get 9 9\nexpect reply Block: air",
        "table in -> out after 10\n| 1 | 1 |\n| - | 1 |\n| 0 | 0 |",
        "drive in 1\ndrive in 1\ntick 2\nexpect out 0b1",
    ] {
        assert_eq!(run(lines), Ok(1), "{lines}");
    }
}

#[test]
fn false_expectations_fail_with_the_tick_the_place_and_both_values() {
    for (lines, message) in [
        (
            "expect 3 0 0 lit=true",
            "before tick 0, (3, 0, 0): expected lit=true, found redstone_lamp lit=false",
        ),
        ("expect 3 0 0 stone", "expected stone, found redstone_lamp"),
        ("expect not 3 0 0 lamp", "expected anything but lamp"),
        (
            "expect 12 12 off",
            "terraria:torch at (12, 12): expected off, found on",
        ),
        (
            "use 0 0 0\nexpect power 2 0 0 15 within 4",
            "after tick 3, power at (2, 0, 0): expected 15, found 14",
        ),
        ("use 0 0 0\nexpect 3 0 0 off for 9", "after tick 1,"),
        (
            "expect 3 0 0 on during 1..13\nuse 0 0 0\nat 10 use 0 0 0",
            "after tick 14,",
        ),
        ("expect 3 0 0 on during 30", "after tick 30,"),
        (
            "table in -> out\n| 1 | 0 |",
            "after tick 39, `out` at (3, 0, 0): expected 0, found 1",
        ),
        (
            "expect order smoke (1, 2)",
            "expected [(1, 0, 2)], found []",
        ),
        ("expect not 3 0 0 lti=true", "cannot take `lti=true`"),
        ("at 5 expect out 0\nat 5 use 0 0 0", "too late for tick 5"),
        ("tick 5", "expects nothing"),
        ("expect out 0\nworld", "no `end` line"),
    ] {
        assert_contains(&run(lines).expect_err(lines), message);
    }
}

#[test]
fn each_case_starts_afresh_in_a_world_written_inline() {
    let world = formats::to_ron(&Bench::new(CIRCUITS).sim.snapshot());
    let case = "expect 3 0 0 off\nuse 0 0 0\nexpect 3 0 0 on within 2";
    let text = format!("world\n{world}\nend\ntest first\n{case}\ntest second\n{case}");
    assert_eq!(Script::new("inline", &text).run().unwrap(), 2);
}

#[test]
fn the_test_subcommand_runs_every_case_and_reports_the_failures() {
    let folder = Folder::with_world(CIRCUITS);
    std::fs::create_dir(folder.path("t")).unwrap();
    folder.write(
        "t/a.tick",
        "load ../world.ron\ntest wrong\nat 3 expect 3 0 0 on\ntest right\nexpect 3 0 0 off\n",
    );
    let output = folder.run(&["test", "t/a.tick"]);
    let expected = "\
FAIL  t/a.tick:3: wrong (fast engine)
    at 3 expect 3 0 0 on
    after tick 3, lamp at (3, 0, 0): expected on, found off
ok    t/a.tick right
1 passed, 1 failed
";
    assert_eq!((output.status, &*output.out), (Some(1), expected));
}
