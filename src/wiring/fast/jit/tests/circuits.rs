//! Tiny circuits, and the code that each becomes. Unit tests have low thresholds, so three gates
//! make a bus and a block is hot after a few runs.

use super::assert_same_lines;
use crate::{
    command::Session,
    progress::Progress,
    sim::Simulation,
    wiring,
    world::{Build, Engine, Pos},
};

/// Builds a circuit from commands, pulses the cell at (0, 0), and checks the listing.
#[track_caller]
fn check(commands: &str, pulses: u64, expected: &str) {
    let mut sim = Simulation::new(Build::default(), Engine::Fast);
    let mut session = Session::default();
    for line in commands.lines().chain(["tick 1"]) {
        (session.execute(&mut sim, line, &Progress::default())).unwrap();
    }
    sim.pulse(Pos::flat(0, 0), pulses);
    assert_same_lines(&wiring::listing(sim.ecs()).unwrap(), expected);
}

/// A gate that passes every second pulse on to a torch.
const HALVER: &str = "
    column 2 0 logic_lamp state=faulty, logic_lamp, logic_gate state=faulty, terraria:torch
    wire red 0 0 to 2 0
    wire red 2 0 to 2 1
    wire blue 2 2 to 2 3";

#[test]
fn a_data_gate_becomes_one_operation() {
    check(
        HALVER,
        3,
        "bits
           w2[0]: red wire at (0, 0)
           w2[1]: blue wire at (2, 2)
         source (0, 0): go to fork 0
         fork 0, after w2[0]
           always: block 0
         block 0, 1 round
           w2[1] ^= w2[0]; fires (2, 2)
           end",
    );
}

#[test]
fn a_hot_block_takes_a_flag_into_its_key() {
    check(
        HALVER,
        20,
        "bits
           w2[0]: red wire at (0, 0)
           w2[1]: blue wire at (2, 2)
         source (0, 0): go to fork 0
         fork 0, after w2[0]
           if w2[0] = 0: block 2
           if w2[0] = 1: block 1
           always: block 0
         block 0, 1 round
           w2[1] ^= w2[0]; fires (2, 2)
           end
         block 1, 1 round
           flip w2[1]
           always fire (2, 2)
           end
         block 2, 1 round
           end",
    );
}

#[test]
fn control_gates_are_decided_by_keys_and_leave_only_flips() {
    check(
        "column 2 0 logic_lamp, logic_lamp state=on, logic_gate kind=and
         column 4 2 logic_lamp, logic_lamp state=on, logic_gate kind=and
         wire red 0 0 to 2 0
         wire blue 2 2 to 4 2",
        2,
        "bits
           w2[0]: red wire at (0, 0)
           w2[1]: gate at (2, 2)
           w2[2]: blue wire at (2, 2)
           w2[3]: gate at (4, 4)
         source (0, 0): go to fork 0
         fork 0, after w2[0]
           if w2[0] = 0, w2[1] = 1: block 0
         fork 1, after w2[2]
           if w2[2] = 0, w2[3] = 1: block 1
         block 0, 1 round
           flip w2[1-2]
           always fire (2, 2)
           go to fork 1
         block 1, 1 round
           flip w2[3]
           always fire (4, 4)
           end",
    );
}

/// Each gate clears its own lamp.
#[test]
fn the_gates_of_a_bus_share_one_operation() {
    check(
        "column 2 0 logic_lamp state=faulty, logic_lamp, logic_gate state=faulty
         column 4 0 logic_lamp state=faulty, logic_lamp state=on, logic_gate state=faulty
         column 6 0 logic_lamp state=faulty, logic_lamp, logic_gate state=faulty
         wire red 0 0 to 6 0
         wire blue 2 1 to 2 2
         wire blue 4 1 to 4 2
         wire blue 6 1 to 6 2",
        2,
        "bits
           w2[0]: red wire at (0, 0)
           w7[0]: blue wire at (2, 1)
           w7[1]: blue wire at (4, 1)
           w7[2]: blue wire at (6, 1)
         source (0, 0): go to fork 0
         fork 0, after w2[0]
           always: block 0
         block 0, 1 round
           w7[0-2] ^= w7[0-2] ^ 010; fires (2, 2) (4, 2) (6, 2)
           end",
    );
}

#[test]
fn a_gate_behind_a_data_gate_is_checked_only_if_that_fired() {
    let second = "
        column 4 2 logic_lamp state=faulty, logic_lamp, logic_gate state=faulty, terraria:torch
        wire blue 2 2 to 4 2
        wire blue 4 2 to 4 3
        wire green 4 4 to 4 5";
    check(
        &format!("{HALVER}{second}"),
        2,
        "bits
           w2[0]: red wire at (0, 0)
           w2[1]: blue wire at (2, 2)
           w2[2]: green wire at (4, 4)
         source (0, 0): go to fork 0
         fork 0, after w2[0]
           always: block 0
         block 0, 2 rounds
           w7[0] = w2[0]; fires (2, 2)
           w2[1] ^= w7[0]
           w2[2] ^= w2[1] if w2[0]; fires (4, 4)
           end",
    );
}

#[test]
fn a_gate_with_two_triggers_is_marked_so_that_a_second_firing_is_noticed() {
    check(
        &format!("{HALVER}\nwire green 2 0"),
        2,
        "bits
           w2[0]: red wire at (0, 0)
           w2[1]: blue wire at (2, 2)
         source (0, 0): go to fork 0
         fork 0, after w2[0]
           always: block 0
         block 0, 1 round
           w7[0] = w2[0]; fires (2, 2)
           w2[1] ^= w7[0]
           w5[0] |= w7[0]
           end",
    );
}

#[test]
fn devices_are_left_until_the_cascade_is_over() {
    check(
        &format!("{HALVER}\nset 2 3 terraria:trap"),
        3,
        "bits
           w2[0]: red wire at (0, 0)
           w2[1]: blue wire at (2, 2)
         source (0, 0): go to fork 0
         fork 0, after w2[0]
           if w2[0] = 0: block 0
           if w2[0] = 1: block 1
         block 0, 1 round
           end
         block 1, 1 round
           always fire (2, 2)
           hit the devices of (2, 2)
           end",
    );
}

#[test]
fn a_random_draw_is_left_to_the_uncompiled_path() {
    check(
        "column 2 0 logic_lamp state=faulty, logic_lamp, logic_lamp state=on, logic_gate state=faulty
         wire red 0 0 to 2 0",
        2,
        "bits
           w2[0]: red wire at (0, 0)
         source (0, 0): go to fork 0
         fork 0, after w2[0]
           always: block 0
         block 0, 1 round
           give up",
    );
}
