use std::sync::Arc;

use itertools::Itertools;
use tempfile::TempDir;
use tickloom::{
    sandbox::{
        CommandLine, Control, Launch, Pace, WorkerWorld,
        debugger::{
            Breakpoints, Causes, DebuggerPanel, Findings, HeatMap, LastHit, Ranking, Reach, Rounds,
            Span, Tab, Waves,
        },
    },
    world::Pos,
};

use crate::bench::{At, Bench};

fn example(name: &str) -> Bench {
    let launch = Launch {
        world: Some(format!("gallery:{name}").into()),
        ..Launch::default()
    };
    let mut bench = Bench::launch(launch, Arc::new(TempDir::new().unwrap()));
    bench.frames(20);
    bench
}

impl Bench {
    fn press_over(&mut self, key: &str, at: At) {
        self.point(at);
        self.frames(2);
        self.press(key);
    }

    fn show(&mut self, tab: Tab) {
        self.get_mut::<DebuggerPanel>().show(tab);
        self.frames(3);
    }
}

#[test]
fn nothing_is_traced_until_the_panel_opens_or_after_it_closes() {
    let mut bench = example("seven-segment");
    let is_idle = |bench: &Bench| {
        bench.sim().cascades().count() == 0 && *bench.get::<Reach>() == Reach::default()
    };
    assert!(is_idle(&bench));
    bench.show(Tab::Why);
    bench.frames(25);
    assert!(!is_idle(&bench));
    bench.press("F4");
    bench.frames(25);
    assert!(is_idle(&bench));
}

#[test]
fn a_breakpoint_pauses_in_the_tick_that_hits_it() {
    let mut bench = example("zero-delay");
    bench.press_over("B", (6, 6));
    bench.press("Space");
    bench.click("Click", (0, 2));
    bench.press("Space");
    bench.frames(20);
    assert!(bench.get::<Pace>().paused);
    assert_eq!(bench.block((6, 6)), "lamp lit=true");
    bench.press("J");
    assert_eq!(bench.block((6, 6)), "lamp");

    bench.press_over("B", (6, 6));
    assert!(bench.get::<Breakpoints>().0.is_empty());
}

#[test]
fn rewinding_takes_a_click_back_and_replaying_repeats_it() {
    let mut bench = example("piston-door");
    bench.press("F4");
    let (shut, start) = (bench.blocks(), bench.get::<Reach>().now);
    bench.click("Click", (7, 0));
    bench.frames(12);
    bench.press("Space");
    let (open, steps) = (bench.blocks(), bench.get::<Reach>().now - start);
    assert_ne!(open, shut);
    (0..steps).for_each(|_| bench.press("J"));
    assert_eq!(bench.blocks(), shut);
    (0..steps).for_each(|_| bench.press("K"));
    assert_eq!(bench.blocks(), open);
}

#[test]
fn rewinding_never_takes_an_edit_away() {
    let mut bench = example("piston-door");
    bench.press("F4");
    bench.frames(5);
    bench.put("glass", (1, 1));
    bench.send(CommandLine("rewind 2".to_owned()));
    (0..60).for_each(|_| bench.press("J"));
    assert_eq!(bench.get::<Reach>().now, bench.get::<Reach>().first);
    assert_eq!(bench.block((1, 1)), "glass");
}

#[test]
fn why_leads_from_a_lamp_across_the_bridge_to_the_lever() {
    let mut bench = example("both-games");
    bench.show(Tab::Why);
    bench.click("Click", (5, 4));
    bench.click("Click", (0, 3));
    bench.frames(12);
    bench.press_over("Y", (15, 6));
    let places = bench
        .get::<Causes>()
        .chain
        .iter()
        .map(|(cause, _)| cause.at)
        .collect_vec();
    assert!(places.contains(&Pos::flat(10, 5)), "{places:?}");
    assert_eq!(places.last(), Some(&Pos::flat(0, 3)));
}

#[test]
fn a_cascade_is_stepped_from_its_switch_to_its_smoke() {
    let mut bench = example("smoke");
    bench.show(Tab::Cascade);
    bench.click("Click", (1, 2));
    bench.press("Space");
    assert_eq!(bench.get::<Rounds>().senders, [Pos::flat(1, 2).into()]);
    assert_eq!(bench.get::<Rounds>().wires.len(), 6);
    bench.press("Shift+K");
    assert_eq!(bench.get::<Rounds>().senders, [Pos::flat(6, 3).into()]);
    bench.press("Shift+K");
    assert_eq!(bench.get::<Rounds>().smoked, [Pos::flat(6, 3)]);
}

#[test]
fn a_probe_on_a_selection_is_a_bus_with_its_lowest_bit_on_the_right() {
    let mut bench = example("logic-gates");
    bench.drag("Shift+Click", &[(4, 2), (19, 6)]);
    bench.press_over("P", (4, 6));
    bench.press("Escape");
    bench.press("Escape");
    bench.click("Click", (1, 2));
    let values = bench.get::<Waves>().traces[0]
        .runs
        .iter()
        .map(|&(_, value)| value)
        .collect_vec();
    assert_eq!(values, [Some(0b000111), Some(0b011100)]);
}

#[test]
fn the_profile_ranks_the_gates_that_fired_and_heats_them() {
    let mut bench = example("logic-gates");
    bench.show(Tab::Profile);
    bench.click("Click", (1, 2));
    bench.press("Space");
    let ranking = bench.get::<Ranking>();
    assert_eq!(ranking.totals.gate_firings, 4);
    assert_eq!(
        ranking
            .rows
            .iter()
            .map(|row| row.region.min.x)
            .collect_vec(),
        [7, 10, 16, 19, 4, 13]
    );
    assert!(
        bench
            .get::<HeatMap>()
            .0
            .iter()
            .any(|(square, _)| square.contains(Pos::flat(7, 4)))
    );
}

#[test]
fn the_check_list_finds_a_gate_with_no_lamps() {
    let mut bench = Bench::paused();
    bench.put("logic_gate", (3, 3));
    bench.show(Tab::Check);
    let findings = bench.get::<Findings>().0.as_ref().unwrap();
    assert_eq!(findings[0].places, [Pos::flat(3, 3)]);
}

/// A build whose thread has just hit a breakpoint, of which the window does not yet know.
fn just_halted() -> Bench {
    let mut bench = example("zero-delay");
    bench.press_over("B", (6, 6));
    bench
        .app
        .world_mut()
        .send_event(CommandLine("use 0 0 2".to_owned()));
    assert!((0..40).any(|_| {
        bench.frames(1);
        bench.get::<WorkerWorld>().world.resource::<Pace>().paused
    }));
    bench
}

#[test]
fn running_on_in_the_very_frame_of_a_halt_reaches_the_simulation() {
    let mut bench = just_halted();
    let halted = bench.sim().now();
    bench.send(Control::Pause);
    assert!(!bench.get::<Pace>().paused && bench.sim().now() > halted);
}

#[test]
fn a_halt_is_forgotten_with_its_build() {
    let mut bench = just_halted();
    bench.frames(2);
    assert!(bench.get::<LastHit>().0.is_some());
    bench.start_new_build();
    assert!(bench.get::<LastHit>().0.is_none());
}

#[test]
fn a_diagram_that_was_left_at_moments_that_are_gone_shows_the_present() {
    let mut bench = example("zero-delay");
    bench.get_mut::<Span>().start = Some(5000.0);
    bench.press_over("P", (6, 6));
    assert!(!bench.get::<Waves>().traces[0].runs.is_empty());
}

#[test]
fn rewinding_never_takes_a_changed_setting_away() {
    let mut bench = Bench::new();
    bench.put("repeater", (1, 1));
    bench.press("F4");
    bench.click("Click", (1, 1));
    (0..10).for_each(|_| bench.press("J"));
    bench.press(".");
    assert_eq!(bench.block((1, 1)), "repeater delay=2");
}
