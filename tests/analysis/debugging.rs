//! Breakpoints, stepping through a cascade, and "why".

use tickloom::{
    analysis::CascadeCursor,
    world::{Pos, Region},
};

use crate::{
    HALVER, LINE, SMOKER,
    support::{Bench, assert_contains},
};

#[test]
fn a_run_halts_on_a_change_and_goes_on_from_there() {
    let mut bench = Bench::new(LINE);
    let replies = bench.run("breakpoint 4 0 10\nuse 0 0 10\ntick 100\ncontinue 50");
    assert_eq!(
        replies,
        [
            "Breakpoint 1: (4, 0, 10) became lamp lit=true",
            "Tick: 4",
            "No breakpoint was hit in 50 ticks"
        ]
    );
    assert_eq!(
        bench.run("breakpoint remove\nuse 0 0 10\ntick 46"),
        ["Tick: 100"]
    );
}

#[test]
fn trips_halt_on_a_value_and_on_smoke() {
    let mut bench = Bench::new(&format!(
        "{HALVER}\n{SMOKER}\nsignal both 2 0 and 6 3\nbreakpoint both 3\nbreakpoint smoke"
    ));
    // The lamp and the torch go 1 0, 0 0, 1 1.
    let replies = bench.run("pulse 0 0 1000\npulse 0 20 1000");
    assert_eq!(
        [&replies[0], &replies[2]],
        [
            "Breakpoint 1: both became 3",
            "Breakpoint 2: smoke at (2, 21)"
        ]
    );
    assert_contains(&replies[1], "Pulsed 3 times");
    assert_contains(&replies[3], "Pulsed 1 times");
}

#[test]
fn a_run_halts_when_a_torch_burns_out() {
    let mut bench = Bench::new(
        "row 0 0 0 stone, redstone_torch support=west\nrow 0 1 0 dust, stone\nbreakpoint burnt_out",
    );
    assert_eq!(
        bench.run("continue")[0],
        "Breakpoint 1: burnt_out at (1, 0, 0)"
    );
}

#[test]
fn a_breakpoint_never_silently_shortens_a_wait() {
    let mut bench = Bench::new(&format!("{LINE}\nbreakpoint 4 0 10\nuse 0 0 10"));
    assert_contains(
        &bench.error("at 30 use 0 0 10"),
        "halted after tick 3; Breakpoint 1",
    );
}

#[test]
fn a_cascade_is_stepped_round_by_round() {
    let mut bench = Bench::new(&format!(
        "{HALVER}\n{SMOKER}\ntrace on\ntrigger 0 20\ntrigger 0 0"
    ));
    let replies = bench
        .run("cascade\nround\nround\ncascade 1\nround 2")
        .join("\n");
    let expected = "\
Cascade from (0, 0) at tick 0: 2 rounds, 2 firings
Round 1 of 2:
  (2, 1) fires on blue
Round 2 of 2:
  (4, 3) fires on green
Cascade from (0, 20) at tick 0: 2 rounds, 1 firings
Round 2 of 2:
  (2, 21) smokes";
    assert_eq!(replies, expected);

    let mut cursor = CascadeCursor::new(&bench.sim, 0).unwrap();
    cursor.go_to(2);
    let wires = cursor
        .wires(&mut bench.sim, Region::WORLD)
        .into_iter()
        .map(|(pos, _)| pos);
    assert_eq!(Vec::from_iter(wires), [4, 5, 6].map(|x| Pos::flat(x, 3)));
}

#[test]
fn why_leads_from_a_torch_through_gates_and_the_bridge_to_a_lever() {
    for engine in ["accel enable", "accel disable"] {
        let mut bench = Bench::new(&format!(
            "{engine}\n{HALVER}\nrow -3 0 lever, dust, repeater delay=2, wire_sender\nsettle"
        ));
        assert_contains(&bench.error("why 6 3"), "give `trace on`");
        assert_eq!(
            bench.run("trace on\nwhy 6 3"),
            ["Nothing in the trace touches (6, 3)"]
        );
        let expected = "\
Tick: 20
terraria:torch at (6, 3) was pulsed on green (tick 3)
  because terraria:logic_gate at (4, 3) fired in round 2 (tick 3)
  because terraria:logic_gate at (2, 1) fired in round 1 (tick 3)
  because wire_sender at (0, 0, 0) sent a trip (tick 3)
  because wire_sender at (0, 0, 0) went to strength 15 (tick 2)
  because repeater at (-1, 0, 0) went to strength 15 (tick 2)
  because lever at (-3, 0, 0) went to strength 15 (tick 0)";
        assert_eq!(bench.run("use -3 0\ntick 20\nwhy 6 3").join("\n"), expected);
    }
}

#[test]
fn why_says_what_made_a_gate_smoke() {
    let replies = Bench::new(&format!("{SMOKER}\ntrace on\ntrigger 0 20")).run("why 2 21");
    let happenings = [
        "(2, 21) smoked in round 2",
        "(2, 21) fired in round 1",
        "(0, 20) sent a trip",
    ];
    assert_eq!(replies.len(), happenings.len(), "{replies:?}");
    replies
        .iter()
        .zip(happenings)
        .for_each(|(reply, happening)| assert_contains(reply, happening));
}
