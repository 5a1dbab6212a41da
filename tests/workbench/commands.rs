//! The timeline's commands, as scripts use them.

use crate::support::{Bench, assert_contains};

const PISTON: &str = "history on\nrow 0 0 lever, sticky_piston, stone\nuse 0 0\ntick 10";

#[test]
fn each_command_is_one_undo_however_many_cells_it_edits() {
    let mut bench = Bench::new("history on\nset 0 0 to 99 99 stone\ntick 4\nlabel 0 0 Yard");
    assert_eq!(bench.run("undo\nundo"), ["Tick: 4", "Tick: 0"]);
    assert!(bench.sim.grid().cells().next().is_none() && bench.sim.labels().is_empty());
    assert_contains(&bench.error("undo"), "nothing to undo");
    bench.run("redo\nredo\nexpect 99 99 stone");
    assert_eq!(bench.sim.labels().len(), 1);
    assert_contains(&bench.error("redo"), "nothing to redo");
}

#[test]
fn a_restart_keeps_every_kind_of_edit() {
    let mut bench = Bench::new(PISTON);
    bench.run("place 0 0 4 repeater\nplace 1 0 4 glass\nbreak 1 0 4\ntick\nuse 0 0 4\nuse 0 0 4");
    bench.run("wire red 3 0 to 5 0\npixels classic\nlabel 0 0 Door\ntick 5");
    assert_eq!(bench.run("restart"), ["Tick: 0"]);
    bench.run("expect 2 0 stone\nexpect 3 0 air\nexpect 0 0 4 repeater delay=3\nexpect 1 0 4 air");
    assert_contains(&bench.run("cell 3 0").join(" "), "red");
    let settings = (bench.sim.pixel_rule().to_string(), bench.sim.labels().len());
    assert_eq!(settings, ("classic".to_owned(), 1));
}

#[test]
fn a_checkpoint_outlasts_the_history_and_restoring_it_can_be_undone() {
    let mut bench = Bench::new(PISTON);
    bench.run("checkpoint Pushed out\nhistory off\nhistory on\nuse 0 0\ntick 10\nset 5 0 glass");
    let listed = ["Checkpoints: 1", "  Pushed out: tick 10"];
    assert_eq!(bench.run("checkpoints"), listed);
    assert_eq!(bench.run("restore pushed out"), ["Tick: 10"]);
    bench.run("expect 3 0 stone\nexpect 5 0 air\nundo\nexpect 2 0 stone\nexpect 5 0 glass");
    bench.run("checkpoint remove pushed out");
    assert_contains(&bench.error("restore pushed out"), "no checkpoint");
}

#[test]
fn a_rewind_shows_the_past_as_it_was_and_an_undo_brings_back_the_future_that_was_replaced() {
    let mut bench = Bench::new(&format!("{PISTON}\nset 5 0 glass\ntick 2"));
    bench.run("rewind 3\nexpect 5 0 air\nforward 1\nexpect 5 0 glass\nrewind 5\ntick 20");
    bench.run("expect 5 0 air\nrestart\nexpect 5 0 air\nundo");
    assert_eq!(bench.run("undo\nexpect 5 0 glass"), ["Tick: 12"]);
}

#[test]
fn the_commands_ask_for_a_history() {
    let mut bench = Bench::new("set 0 0 stone");
    for line in ["undo", "redo", "restart", "checkpoint a", "rewind"] {
        assert_contains(&bench.error(line), "give `history on`");
    }
}
