//! Going back and forward again gives the identical state.

use std::collections::BTreeMap;

use fastrand::Rng;
use tickloom::{
    analysis::{Debugger, Drive, History, Input, Step},
    formats,
    sim::{Action, Checkpoint, Simulation},
    world::{Block, Cell, Engine, Pos, Region, Wires},
};

use crate::{
    HALVER, LINE,
    support::{Bench, Folder, assert_contains},
};

const SIDE: i32 = 7;
const BLOCKS: [&str; 20] = [
    "air",
    "dust",
    "dust",
    "dust",
    "lever",
    "stone_button",
    "redstone_torch",
    "repeater delay=3",
    "comparator facing=south",
    "observer facing=west",
    "sticky_piston",
    "piston facing=north",
    "slime",
    "redstone_block",
    "lamp",
    "wire_sender",
    "wire_receiver",
    "timer period=0.25s",
    "switch",
    "terraria:trap",
];
/// A gate that fires by chance, so that the generator is part of the state.
const COIN: &str =
    "column 8 0 logic_lamp state=faulty, logic_lamp state=on, logic_lamp, logic_gate state=faulty
    wire red 6 0 to 8 0\nwire blue 8 3 to 6 3";

fn random_pos(dice: &mut Rng) -> Pos {
    Pos::flat(dice.i32(0..SIDE), dice.i32(0..SIDE))
}

fn random_cell(dice: &mut Rng) -> Cell {
    let block: Block = dice.choice(BLOCKS).unwrap().parse().unwrap();
    Cell::from(block).with_wires(Wires::from_bits_truncate(dice.u8(..4)))
}

fn random_input(dice: &mut Rng) -> Input {
    let pos = random_pos(dice);
    match dice.u8(..10) {
        0 | 1 => Input::Act(Action::Use(pos)),
        2 => Input::Act(Action::Place(pos, random_cell(dice).block)),
        3 => Input::Edit(vec![(pos, random_cell(dice).into())]),
        4 => Input::Repeat(vec![Step::Trip(pos)], dice.u64(1..4)),
        5 => Input::Repeat(
            vec![Step::Use(pos), Step::Tick(3), Step::Trip(Pos::flat(6, 0))],
            2,
        ),
        6 => dice
            .choice([Input::Monitor(pos), Input::Seed(7), Input::Stage])
            .unwrap(),
        _ => Input::Repeat(vec![Step::Tick(1)], dice.u64(1..9)),
    }
}

/// The same input, one tick or trip at a time.
fn single_steps(input: Input) -> Vec<Input> {
    let Input::Repeat(steps, times) = input else {
        return vec![input];
    };
    let singles = steps
        .repeat(times as usize)
        .into_iter()
        .flat_map(Step::singly);
    singles.map(|step| Input::Repeat(vec![step], 1)).collect()
}

/// A simulation that is never rewound, with its last state at each moment.
struct Witness {
    sim: Simulation,
    clock: Debugger,
    states: BTreeMap<u64, Option<Checkpoint>>,
}

impl Witness {
    fn apply(&mut self, input: Input) {
        for input in single_steps(input) {
            self.clock.attach(&mut self.sim).apply(input);
            self.states.insert(self.clock.now(), self.sim.checkpoint());
        }
    }
}

#[track_caller]
fn assert_same(actual: Option<Checkpoint>, expected: &Option<Checkpoint>, case: &str) {
    let text = |state: &Option<Checkpoint>| {
        state
            .as_ref()
            .map(|state| formats::to_ron(&state.build))
            .unwrap_or_default()
    };
    assert!(
        actual == *expected,
        "{case}: expected\n{}\nfound\n{}",
        text(expected),
        text(&actual)
    );
}

#[test]
fn any_moment_of_a_random_run_can_be_reached_from_any_other() {
    let cases = std::env::var("TICKLOOM_CASES").map_or(300, |cases| cases.parse().unwrap());
    for seed in 0..cases {
        let dice = &mut Rng::with_seed(seed);
        let engine = dice.choice([Engine::Fast, Engine::Reference]).unwrap();
        let mut build = Bench::new(COIN).sim.snapshot();
        for pos in Region::between(Pos::flat(0, 0), Pos::flat(SIDE - 1, SIDE - 1)).positions() {
            build.grid.set(pos, random_cell(dice));
        }
        let mut sim = Simulation::new(build.clone(), engine);
        let states = BTreeMap::from([(0, sim.checkpoint())]);
        let mut witness = Witness {
            sim: Simulation::new(build, engine),
            clock: Debugger::default(),
            states,
        };
        let mut debugger = Debugger::default();
        debugger.start_history(&mut sim, History::USUAL_BUDGET);
        for _ in 0..30 {
            let input = random_input(dice);
            witness.apply(input.clone());
            debugger.attach(&mut sim).apply(input);
            match dice.u8(..6) {
                0 => debugger.take_snapshot(&mut sim),
                1 => {
                    for moment in [dice.u64(debugger.reach()), *debugger.reach().end()] {
                        debugger.seek(&mut sim, moment);
                        assert_same(
                            sim.checkpoint(),
                            &witness.states[&moment],
                            &format!("seed {seed}, moment {moment}"),
                        );
                    }
                }
                _ => {}
            }
        }
        assert_same(
            sim.checkpoint(),
            &witness.sim.checkpoint(),
            &format!("seed {seed}"),
        );
    }
}

#[test]
fn new_input_after_rewinding_replaces_the_future() {
    let mut bench = Bench::new(&format!("{LINE}\nhistory on\nprobe lamp 4 0 10"));
    bench.run("at 4 use 0 0 10\nat 19 expect lamp 1");
    assert_eq!(
        bench.run("rewind 18\nexpect lamp 0\nforward 10\nexpect lamp 1\nrewind 10"),
        ["Tick: 2", "Tick: 12", "Tick: 2"]
    );
    assert_eq!(
        bench.run("tick 10\nexpect lamp 0\nwaves")[1],
        "lamp         ____________"
    );
    assert_contains(
        &bench.error("forward"),
        "reaches 12 steps back and 0 forward",
    );
}

#[test]
fn history_stays_within_its_budget_by_forgetting_the_oldest() {
    let mut bench = Bench::new(&format!("{HALVER}\nhistory on 1"));
    for round in 0..200 {
        bench.run(&format!(
            "set 0 9 to 31 20 {}\ntick",
            ["stone", "glass"][round % 2]
        ));
        let history = bench.session.debugger().history().unwrap();
        assert!(history.bytes() <= history.budget());
    }
    let oldest = *bench.session.debugger().reach().start();
    assert!((1..195).contains(&oldest), "{oldest}");
    bench.run("rewind 2\nexpect 5 9 stone");
}

#[test]
fn ticks_before_settle_count_back_from_zero() {
    let mut bench = Bench::new(&format!("history on\n{LINE}"));
    assert_eq!(bench.run("rewind 50"), ["Tick: -50"]);
    bench.run("breakpoint 0 0 10\nuse 0 0 10");
    assert_contains(&bench.error("at 4 tick"), "halted after tick -50");
    assert_eq!(bench.run("breakpoint remove\nat 4 tick"), ["Tick: 5"]);
}

#[test]
fn a_tick_that_saving_finishes_is_in_the_history() {
    let folder = Folder::new();
    let mut bench = Bench::new(&format!("{LINE}\nhistory on\nstage"));
    bench.session.folder = folder.path("");
    bench.run("save world.ron\ntick 5");
    assert_eq!(bench.run("rewind 2"), ["Tick: 4"]);
}
