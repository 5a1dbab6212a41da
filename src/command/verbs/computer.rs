//! Commands for a build that has a machine file.

use std::{sync::Arc, time::Instant};

use itertools::Itertools;

use super::time::pace;
use crate::command::{
    Verb,
    args::Args,
    catalogue::verb,
    context::{Context, named},
    error::{Result, refuse},
};
use crate::machine::{Machine, Memory, Outcome, Program, Screen};

#[rustfmt::skip]
pub(super) const VERBS: &[Verb] = &[
    verb("program", "PROGRAM [CYCLES]", "Loads a program, clocks it until it finishes, and prints RAM and the screens", program),
    verb("flash", "PROGRAM", "Resets the machine, clears its memories and loads a program", flash),
    verb("resume", "[CYCLES]", "Clocks on until the program finishes, and prints RAM and the screens", resume),
    verb("clock", "[N]", "Runs N clock cycles, or one", clock),
    verb("reset", "", "Restarts the program and keeps the memories", reset),
    verb("memory", "[NAME] [FIRST [COUNT]]", "Prints true words, without disturbing the machine", memory),
    verb("screen", "[NAME]", "Prints a screen", screen),
    verb("key", "NAME", "Presses a key", key),
    verb("machine", "[PATH]", "Loads a machine file, and says what the machine has", machine),
];

/// Where a program that never finishes is stopped, unless told.
const DEFAULT_CYCLES: u64 = 10_000_000;
const WORDS_A_LINE: usize = 8;
pub(super) const HUNG: &str = "Hung";

fn load(cx: &mut Context, name: &str) -> Result {
    let path = cx.session.folder.join(name);
    let program = match Program::built_in(name) {
        Some(program) if !path.is_file() => program,
        _ => Program::open(&path)?,
    };
    let progress = cx.progress;
    Ok(cx.machine()?.load(cx, &program, progress)?)
}

fn machine_with_clock(cx: &mut Context) -> Result<Arc<Machine>> {
    let machine = cx.machine()?;
    machine.check_clock(cx.sim)?;
    Ok(machine)
}

/// Says what to do if the machine was clocked with nothing to run, and returns whether it was.
fn notice_if_blank(cx: &mut Context, machine: &Machine) -> bool {
    let blank = !machine.is_ready(cx.sim) && machine.is_blank(cx.sim);
    if blank {
        cx.session
            .notice("the machine has no program; `program` or `flash` loads one");
    }
    blank
}

fn program(cx: &mut Context, args: &mut Args) -> Result {
    let (name, limit) = (args.word("a program")?, args.count_or(DEFAULT_CYCLES)?);
    args.end()?;
    machine_with_clock(cx)?;
    load(cx, name)?;
    run(cx, limit)
}

fn flash(cx: &mut Context, args: &mut Args) -> Result {
    let name = args.text("a program")?;
    load(cx, name)?;
    cx.reply(format!("Flashed {name}"));
    Ok(())
}

fn resume(cx: &mut Context, args: &mut Args) -> Result {
    let limit = args.count_or(DEFAULT_CYCLES)?;
    args.end()?;
    run(cx, limit)
}

fn run(cx: &mut Context, limit: u64) -> Result {
    let (machine, progress, started) = (machine_with_clock(cx)?, cx.progress, Instant::now());
    let run = machine.run(cx, limit, progress)?;
    let verdict = match run.outcome {
        Outcome::Finished => "Finished",
        Outcome::OutOfCycles => "Still running",
        Outcome::Halted => "Halted",
        Outcome::Hung => HUNG,
    };
    cx.reply(format!(
        "{verdict} after {} cycles in {}",
        run.cycles,
        pace(run.cycles, started)
    ));
    if run.outcome == Outcome::Hung {
        cx.session.hang = Some(format!("a program hung after {} cycles", run.cycles));
    }
    if !notice_if_blank(cx, &machine) && run.outcome == Outcome::Hung {
        cx.session
            .notice("the ready lamp stays dark, as after an unknown instruction; give `reset`, or load another program");
    }
    if let Some(memory) = machine.main_memory() {
        print_words(cx, memory, 0, WORDS_A_LINE);
    }
    for screen in &machine.screens {
        let rows = screen.text(cx.sim);
        if rows.iter().any(|row| row.contains(|pixel| pixel != '.')) {
            print_screen(cx, screen);
        }
    }
    Ok(())
}

fn clock(cx: &mut Context, args: &mut Args) -> Result {
    let cycles = args.count_or(1)?;
    args.end()?;
    let (machine, started) = (machine_with_clock(cx)?, Instant::now());
    let halt = cx.run_steps(&machine.clock, cycles)?;
    let cycles = halt.map_or(cycles, |halt| halt.after);
    cx.reply(format!(
        "Clocked {cycles} cycles in {}",
        pace(cycles, started)
    ));
    notice_if_blank(cx, &machine);
    Ok(())
}

fn reset(cx: &mut Context, args: &mut Args) -> Result {
    args.end()?;
    cx.machine()?.reset(cx)?;
    cx.reply("Reset complete");
    Ok(())
}

fn print_words(cx: &mut Context, memory: &Memory, first: usize, count: usize) {
    let digits = 2 * memory.layout.word_bytes();
    let words = memory.words(cx.sim, first..first.saturating_add(count));
    for (line, words) in words.chunks(WORDS_A_LINE).enumerate() {
        let address = memory.address_of(first + line * WORDS_A_LINE);
        let words = words
            .iter()
            .map(|word| format!("{word:0digits$x}"))
            .join(" ");
        cx.reply(format!("{} {address:08x}: {words}", memory.name));
    }
}

fn memory(cx: &mut Context, args: &mut Args) -> Result {
    let machine = cx.machine()?;
    let is_named = args
        .left()
        .next()
        .is_some_and(|word| !word.starts_with(|c: char| c.is_ascii_digit()));
    let memory = match machine.main_memory() {
        _ if is_named => named(
            "memory",
            args.word("a memory")?,
            &machine.memories,
            |memory| &memory.name,
        )?,
        Some(memory) => memory,
        None => return refuse("the machine has no memory"),
    };
    let first = args.optional(|args| args.number_in("a word", 0, memory.layout.words() - 1))?;
    let count = args.optional(|args| args.number("a count"))?;
    args.end()?;
    memory.check(cx.sim)?;
    print_words(
        cx,
        memory,
        first.unwrap_or(0),
        count.unwrap_or(WORDS_A_LINE),
    );
    Ok(())
}

fn print_screen(cx: &mut Context, screen: &Screen) {
    cx.reply(format!("Screen {}:", screen.name));
    cx.reply_all(screen.text(cx.sim));
}

fn screen(cx: &mut Context, args: &mut Args) -> Result {
    let machine = cx.machine()?;
    let screen = match machine.screens.first() {
        _ if !args.is_empty() => named(
            "screen",
            args.text("a screen")?,
            &machine.screens,
            |screen| &screen.name,
        )?,
        Some(screen) => screen,
        None => return refuse("the machine has no screen"),
    };
    screen.check(cx.sim)?;
    print_screen(cx, screen);
    Ok(())
}

fn key(cx: &mut Context, args: &mut Args) -> Result {
    let machine = cx.machine()?;
    let key = named("key", args.text("a key")?, &machine.keys, |key| &key.name)?;
    key.check(cx.sim)?;
    key.press(cx);
    Ok(())
}

fn machine(cx: &mut Context, args: &mut Args) -> Result {
    if let Some(path) = args.optional(|args| cx.path(args))? {
        cx.session.set_machine(Machine::open(&path)?);
    }
    let machine = cx.machine()?;
    cx.reply(format!("Machine: {}", machine.name));
    for memory in &machine.memories {
        let (name, bytes, address) = (&memory.name, memory.layout.bytes(), memory.address);
        cx.reply(format!("  memory {name}: {bytes} bytes at {address:#x}"));
    }
    for screen in &machine.screens {
        let (name, width, height, at) = (&screen.name, screen.width, screen.height, screen.at);
        cx.reply(format!("  screen {name}: {width} x {height} at {at:#}"));
    }
    for key in &machine.keys {
        cx.reply(format!("  key {}", key.name));
    }
    for signal in &machine.signals {
        let (name, bits) = (&signal.name, signal.bits.len());
        cx.reply(format!("  signal {name}: {bits} bits"));
    }
    Ok(())
}
