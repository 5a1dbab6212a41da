//! The profiler, the debugger and the checks under Java's rules.

use crate::{
    LINE,
    support::{Bench, assert_contains},
};

/// [`LINE`] on each engine.
fn lines() -> [Bench; 2] {
    ["accel enable", "accel disable"]
        .map(|engine| Bench::new(&format!("{engine}\nedition java\n{LINE}")))
}

#[test]
fn a_breakpoint_halts_and_why_leads_back_to_the_lever() {
    for mut bench in lines() {
        // The second time, the fast engine has compiled the line.
        bench.run("use 0 0 10\ntick 20\nuse 0 0 10\nsettle");
        assert_eq!(
            bench.run("trace on\nbreakpoint 4 0 10\nuse 0 0 10\ntick 10\nwhy 4 0 10"),
            [
                "Breakpoint 1: (4, 0, 10) became lamp lit=true",
                "Tick: 4",
                "lamp at (4, 0, 10) went to strength 15 (tick 3)",
                "  because repeater at (2, 0, 10) went to strength 15 (tick 3)",
                "  because lever at (0, 0, 10) went to strength 15 (tick 0)",
            ]
        );
    }
}

#[test]
fn a_profile_counts_every_change_of_a_run_that_would_settle() {
    for mut bench in lines() {
        bench.run(&format!(
            "profile on\n{}",
            "use 0 0 10\ntick 200\n".repeat(6)
        ));
        let changes = |x| {
            bench
                .sim
                .redstone_activity((x, 0, 10).into())
                .unwrap()
                .changes
        };
        assert_eq!([0, 2, 4].map(changes), [6; 3]);
        assert_contains(&bench.run("profile show changes").join("\n"), "repeater");
    }
}

#[test]
fn a_rewind_brings_back_a_scheduled_tick_and_a_probe_sees_the_pulse() {
    for mut bench in lines() {
        bench.run("history on\nprobe out 4 0 10\nuse 0 0 10\ntick 10\nrewind 8");
        bench.run("expect 4 0 10 off\ntick\nexpect 4 0 10 off\ntick\nexpect 4 0 10 on");
        assert_eq!(bench.run("waves 8"), ["out          ___#"]);
    }
}

#[test]
fn check_counts_quasi_connectivity_as_a_source() {
    let pistons = "set 0 0 0 piston\nset 0 2 0 redstone_block\nset 9 0 0 piston";
    let findings = |edition| {
        Bench::new(&format!("edition {edition}\n{pistons}"))
            .run("check")
            .join("\n")
    };
    assert_contains(
        &findings("java"),
        "(9, 0, 0): redstone consumer with no source",
    );
    assert!(!findings("java").contains("(0, 0, 0)"));
    assert_contains(
        &findings("bedrock"),
        "(0, 0, 0): redstone consumer with no source",
    );
}

#[test]
fn a_switch_of_edition_is_undone() {
    let mut bench = Bench::new(&format!("history on\n{LINE}\nedition java"));
    assert_eq!(bench.run("edition"), ["Edition: Java"]);
    bench.run("undo");
    assert_eq!(bench.run("edition"), ["Edition: Bedrock"]);
}
