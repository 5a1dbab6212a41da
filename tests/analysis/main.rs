//! The profiler, the debugger and the checks.

mod check;
mod compare;
mod debugging;
mod exports;
mod java;
mod profile;
mod rewind;
#[allow(dead_code, reason = "shared with the command line's tests")]
#[path = "../cli/support.rs"]
mod support;

/// A switch at (0, 0) toggles the lamp of an AND gate, which pulses a faulty gate that halves its
/// rate and toggles a torch. The wires have 3, 4 and 3 cells.
const HALVER: &str = "
    set 0 0 switch
    column 2 0 logic_lamp, logic_gate
    column 4 1 logic_lamp state=faulty, logic_lamp, logic_gate state=faulty
    set 6 3 terraria:torch
    wire red 0 0 to 2 0
    wire blue 2 1 to 4 1 to 4 2
    wire green 4 3 to 6 3";

/// A lever, dust, a repeater, dust and a lamp, at rest.
const LINE: &str = "row 0 0 10 lever, dust, repeater delay=2, dust, lamp\nsettle";

/// A gate that toggles its own lamp, and so smokes whenever (0, 20) is tripped.
const SMOKER: &str =
    "column 2 20 logic_lamp, logic_gate\nwire red 0 20 to 2 20\nwire blue 2 21 to 2 20";
