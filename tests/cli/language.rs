//! The commands, through a session.

use tickloom::{command::verbs, progress::Progress};

use crate::support::{Bench, CIRCUITS, Folder, assert_contains};

/// Two banks of two 8-bit words, with two lamps to a bit.
const LAYOUT: &str = "0+2g3x2g10x2 0+1g1x8g0x1";

#[test]
fn mistakes_name_the_cause_and_change_nothing() {
    let mut bench = Bench::new(CIRCUITS);
    let before = bench.sim.snapshot();
    for (line, message) in [
        (
            "bin wirte x",
            "there is no command `bin wirte`; there are `bin config`",
        ),
        ("qqqqqq", "`help` lists them"),
        ("tick -1", "expected a count, found `-1`; usage: tick [N]"),
        ("tick 1 2", "unexpected `2`"),
        ("pulse 10 10", "usage: pulse POS N"),
        ("use 1", "expected a coordinate"),
        ("use 0 -1 0", "(0, -1, 0) is outside the world"),
        (
            "get 99999999999 0",
            "expected a coordinate, found `99999999999`",
        ),
        ("place 0 0 repeater delay=9", "expected 1 to 4"),
        ("set 0 0 to 900000 900000 stone", "at most 4194304 cells"),
        ("row 0 0 stone, 4000000000*stone", "at most 4194304 cells"),
        ("row 999999 0 3*stone", "outside the world"),
        ("wire red 0 0 to 3 0 to 4 4", "not a straight leg"),
        ("item 0 0 0 arrow 1", "not a container"),
        ("write 10 10 1", "not a logic lamp"),
        ("monitor clock 500 500 0", "no wire at (500, 500)"),
        ("save \"world.ron", "never closed"),
        ("clock", "no machine file"),
        ("| 1 | 0 |", "needs a `table` line"),
        ("at 1 at 2 tick", "expected another command"),
        ("at 100 ues 0 0", "did you mean `use`?"),
        (
            "set 0 0 to 2047 2047 terraria:chandelier",
            "at most 4194304 cells",
        ),
        ("bin cy 0+1g0x30000g0x1", "two cells in one place"),
        ("tick 18446744073709551615", "runs for at most"),
        ("pulse 500 500 18446744073709551615", "runs for at most"),
        (
            "at 18446744073709551615 expect firings 0",
            "runs for at most",
        ),
    ] {
        assert_contains(&bench.error(line), message);
    }
    assert_eq!(bench.sim.snapshot(), before);
    assert_eq!(bench.sim.queued(), []);
}

#[test]
fn the_manual_lists_every_command_as_help_does() {
    let manual = include_str!("../../docs/commands.md").replace("\\|", "|");
    for verb in verbs() {
        assert_contains(
            &manual,
            &format!("| `{}` | {} |", verb.usage(), verb.summary),
        );
    }
}

#[test]
fn text_cannot_steer_the_terminal() {
    let replies = Bench::new("label 1 2 \u{1b}[2J\u{2028}é\u{7}").run("labels");
    assert_eq!(replies, ["Labels: 1", r"  (1, 2): \u{1b}[2J\u{2028}é\u{7}"]);
}

#[test]
fn every_count_may_be_hex_or_spaced() {
    let replies = Bench::new("row 0 0 0 lever, 0b10*dust, lamp\nsignal out 3 0 0")
        .run("expect out 0 for 1_000\ntable -> out after 0x10\n| 0 |\ntick 0");
    assert_eq!(replies, ["Tick: 1016"]);
}

#[test]
fn help_explains_a_command_however_it_is_spelled() {
    let mut bench = Bench::new("");
    assert_eq!(bench.run("help bin cx"), bench.run("help bin configx"));
    assert_eq!(bench.run("help tick 5"), bench.run("help tick"));
}

#[test]
fn a_cancelled_edit_changes_nothing() {
    let mut bench = Bench::new(CIRCUITS);
    let (before, progress) = (bench.sim.snapshot(), Progress::default());
    progress.cancel();
    for line in [
        "set 0 0 to 999 999 dust",
        "wire red 0 10 to 900000 10",
        "actuator 0 0 to 999 999",
    ] {
        let error = bench.session.execute(&mut bench.sim, line, &progress);
        assert_eq!(error.unwrap_err().to_string(), "cancelled");
    }
    assert!(bench.sim.snapshot().grid == before.grid);
}

#[test]
fn building_commands_fill_a_cell() {
    let mut bench = Bench::new(
        "set 0 0 0 hopper\nitem 0 0 0 arrow 3\nitem 0 0 0 minecraft:Stone 64 4\nitem 0 0 0 egg 1\nitem 0 0 0 arrow 0
         wire red blue green 0 0 to 2 0\ncut blue 0 0\nactuator 0 0\nliquid 0 0 lava 9",
    );
    let cell =
        "Cell: hopper, red wire, green wire, actuator, lava 9, 1 egg in slot 1, 64 stone in slot 4";
    assert_eq!(bench.run("cell 0 0"), [cell]);
}

#[test]
fn every_player_action_reaches_the_world() {
    Bench::new(
        "row 0 0 0 light_weighted_pressure_plate, air, target, air, daylight_detector
         stand 0 0 0 4\nshoot 2 0 0 7\ntime noon\nmarker 9 9 npc\ntick 2
         expect power 0 0 0 4\nexpect power 2 0 0 7\nexpect markers 9 9 1\nexpect power 4 0 0 15 within 22
         time midnight\nmarker remove 9 9\nexpect power 4 0 0 0 within 22\nexpect markers 9 9 0",
    );
}

#[test]
fn wirehead_commands_and_aliases_give_its_replies() {
    let replies = Bench::new(CIRCUITS).run(
        "init\nmonitor clock 10 10 3\ntrigger 10 10\nread 12 10\naccel s\naccel p\naccel d\ntrigger 10 10\naccel e
         trigger 10 10\ntrigger 10 10\nmonitor clock count\naccel terracc lazy\nwrite 12 10 1\nread 12 10",
    );
    let expected = "Clock count started, Trigger complete, Read complete: 1, Sync complete, Preprocessing complete, \
        Preprocess complete, Accelerator disabled, Trigger complete, Traditional accelerator enabled, Accelerator enabled, \
        Clock finished, Trigger complete, Trigger complete, Clock count complete: 4, terracc enabled, \
        Read complete: 1";
    assert_eq!(replies.join(", "), expected);
}

#[test]
fn pixel_boxes_convert_to_colour_and_back() {
    Bench::new(
        "set 0 0 pixel_box\naccel col t\nexpect 0 0 color_pixel_box\naccel color f\nexpect 0 0 pixel_box",
    );
}

#[test]
fn bin_write_and_read_follow_the_layout() {
    let folder = Folder::new();
    let mut bench = Bench::new(&format!(
        "set 0 0 to 14 7 logic_lamp state=on\nbin c {LAYOUT}"
    ));
    bench.session.folder = folder.path("");
    folder.write("in.txt", "\u{feff}01 a5\t80 \r\nignored\r\n");
    assert_eq!(
        bench.run("bin w in.txt\nbin r out.txt"),
        ["Write complete", "Read complete"]
    );
    assert_contains(&bench.session.take_notices()[0], "only the first line");
    assert_eq!(
        std::fs::read_to_string(folder.path("out.txt")).unwrap(),
        "01 A5 80 00 "
    );
    bench.run("expect 0 7 on\nexpect 1 7 on\nexpect 1 6 off\nexpect 10 0 on\nexpect 11 1 off\nexpect 2 6 on");

    folder.write("long.txt", "00 00 00 00 00");
    assert_contains(
        &bench.error("bin w long.txt"),
        "5 bytes do not fit in a memory of 4",
    );
    bench.run("set 14 7 air");
    folder.write("zero.txt", "");
    assert_contains(
        &bench.error("bin w zero.txt"),
        "expects a logic lamp at (14, 7)",
    );
    bench.run("expect 0 7 on");
}

#[test]
fn a_cancelled_run_stops() {
    let Bench {
        mut session,
        mut sim,
    } = Bench::new(CIRCUITS);
    let progress = Progress::default();
    progress.cancel();
    for line in [
        "pulse 10 10 1000000000000",
        "tick 1000000000000",
        "expect 3 0 0 on within 1000000000000",
    ] {
        assert_eq!(
            session
                .execute(&mut sim, line, &progress)
                .unwrap_err()
                .to_string(),
            "cancelled"
        );
    }
}
