//! Undo, Reset and checkpoints, by their keys.

use tickloom::sandbox::{CommandLine, Pace, Status};

use crate::bench::Bench;

#[test]
fn the_keys_undo_and_redo_and_a_new_edit_ends_the_redoing() {
    let mut bench = Bench::paused();
    bench.put("stone", (1, 1));
    bench.put("glass", (1, 1));
    for (keys, block) in [
        ("Ctrl+Z", "stone"),
        ("Ctrl+Z", "air"),
        ("Ctrl+Z", "air"),
        ("Ctrl+Shift+Z", "stone"),
    ] {
        bench.press(keys);
        assert_eq!(bench.block((1, 1)), block);
    }
    bench.put("slime", (1, 1));
    bench.press("Ctrl+Y");
    assert_eq!(bench.block((1, 1)), "slime");
}

#[test]
fn edits_that_wait_for_a_tick_are_undone_while_paused() {
    let mut bench = Bench::paused();
    bench.put("repeater", (1, 1));
    bench.send(CommandLine("use 1 0 1".to_owned()));
    bench.send(CommandLine("place 4 0 4 slime".to_owned()));
    for key in ["Ctrl+Z", "Ctrl+Z", "."] {
        bench.press(key);
    }
    assert_eq!(bench.blocks(), ["1 0 1 repeater"]);
    bench.press("Ctrl+Y");
    bench.press("Ctrl+Y");
    assert_eq!(bench.blocks(), ["1 0 1 repeater delay=2", "4 0 4 slime"]);
}

/// A running build whose lever has been flipped, so that its piston has pushed a stone.
fn pushed_stone() -> Bench {
    let mut bench = Bench::new();
    for (x, block) in (1..).zip(["lever", "sticky_piston", "stone"]) {
        bench.put(block, (x, 1));
    }
    bench.click("Click", (1, 1));
    bench.frames(10);
    assert_eq!(bench.block((4, 1)), "stone");
    bench
}

#[test]
fn undo_spares_a_piston_that_has_pushed_the_block() {
    let mut bench = pushed_stone();
    let pushed = bench.blocks();
    bench.press("Ctrl+Z");
    assert_eq!(bench.blocks(), ["1 0 1 lever", "2 0 1 sticky_piston"]);
    bench.press("Ctrl+Y");
    assert_eq!(bench.blocks(), pushed);
}

#[test]
fn reset_pauses_at_the_start_and_a_checkpoint_leads_back() {
    let mut bench = pushed_stone();
    let pushed = bench.blocks();
    bench.press("C");
    bench.press("T");
    assert_eq!(
        bench.blocks(),
        ["1 0 1 lever", "2 0 1 sticky_piston", "3 0 1 stone"]
    );
    assert!(bench.get::<Pace>().paused && bench.get::<Status>().tick.0 == 0);
    assert_eq!(bench.get::<Status>().checkpoints[0].0, "1");
    bench.press("Shift+C");
    assert_eq!(bench.blocks(), pushed);
}
