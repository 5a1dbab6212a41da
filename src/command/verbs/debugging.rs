//! Commands that halt a run, and ask it why.

use itertools::Itertools;

use crate::command::{
    Verb,
    args::Args,
    catalogue::verb,
    context::Context,
    error::{Result, refuse},
};
use crate::{
    analysis::{self, Breakpoint, CascadeCursor},
    world::Pos,
};

#[rustfmt::skip]
pub(super) const VERBS: &[Verb] = &[
    verb("breakpoint", "POS | EVENT | SIGNAL [VALUE]", "Halts runs when a cell changes, on an event such as `smoke`, or on a signal", breakpoint),
    verb("breakpoint remove", "[N]", "Removes a breakpoint, or all", remove_breakpoint),
    verb("breakpoints", "", "Lists the breakpoints", breakpoints),
    verb("continue", "[N]", "Runs the machine's clock, or else ticks, until a breakpoint is hit; at most N, or a million", run_on),
    verb("trace", "on|off", "Keeps the latest cascades and redstone changes, for `why`, `cascade` and `round`", trace),
    verb("why", "POS", "The causes of a tile's last change, back to the input", why),
    verb("cascade", "[AGE]", "Goes to the start of the latest cascade, or of an older one", cascade),
    verb("round", "[N]", "Shows that cascade's next round, or round N", round),
];

fn breakpoint(cx: &mut Context, args: &mut Args) -> Result {
    let breakpoint = if args.at_pos() {
        Breakpoint::Change(args.pos()?)
    } else if let Some(kind) = args.maybe() {
        Breakpoint::Event(kind)
    } else {
        let signal = cx.signal(args.word("a position, an event or a signal")?)?;
        let value = args.optional(|args| super::signals::value_for(&signal, args))?;
        Breakpoint::Signal(signal, value)
    };
    args.end()?;
    cx.session
        .world
        .workbench
        .debugger
        .add_breakpoint(cx.sim, breakpoint);
    Ok(())
}

fn remove_breakpoint(cx: &mut Context, args: &mut Args) -> Result {
    let debugger = &mut cx.session.world.workbench.debugger;
    let count = debugger.breakpoints().len();
    let number = args.optional(|args| args.number_in("a breakpoint", 1, count))?;
    args.end()?;
    for index in number.map_or(0..count, |number| number - 1..number).rev() {
        debugger.remove_breakpoint(index);
    }
    Ok(())
}

fn breakpoints(cx: &mut Context, args: &mut Args) -> Result {
    args.end()?;
    let numbered = (1..).zip(cx.session.world.workbench.debugger.breakpoints());
    let lines = numbered
        .map(|(number, breakpoint)| format!("  {number}: {}", breakpoint.describe(cx.sim.grid())))
        .collect_vec();
    cx.reply(format!("Breakpoints: {}", lines.len()));
    cx.reply_all(lines);
    Ok(())
}

fn run_on(cx: &mut Context, args: &mut Args) -> Result {
    let limit = args.count_or(1_000_000)?;
    args.end()?;
    if cx.session.world.workbench.debugger.breakpoints().len() == 0 {
        return refuse("there is no breakpoint to run to");
    }
    let (halt, unit) = match cx
        .session
        .machine(cx.sim)
        .filter(|machine| !machine.clock.is_empty())
    {
        Some(machine) => {
            machine.check_clock(cx.sim)?;
            (cx.run_steps(&machine.clock, limit)?, "cycles")
        }
        None => (cx.advance(limit)?, "ticks"),
    };
    cx.reply(match halt {
        Some(halt) => format!("Halted after {} {unit}", halt.after),
        None => format!("No breakpoint was hit in {limit} {unit}"),
    });
    Ok(())
}

fn trace(cx: &mut Context, args: &mut Args) -> Result {
    let on = args.flag()?;
    args.end()?;
    cx.session.world.workbench.debugger.set_tracing(cx.sim, on);
    Ok(())
}

fn require_tracing(cx: &Context, args: &Args) -> Result {
    args.end()?;
    if !cx.session.world.workbench.debugger.is_tracing() {
        return refuse("nothing has been traced; give `trace on` before running");
    }
    Ok(())
}

fn why(cx: &mut Context, args: &mut Args) -> Result {
    let pos = args.pos()?;
    require_tracing(cx, args)?;
    let chain = analysis::why(cx.sim, pos);
    if chain.is_empty() {
        cx.reply(format!("Nothing in the trace touches {}", cx.place(pos)));
    }
    for (nth, cause) in chain.iter().enumerate() {
        let link = if nth == 0 { "" } else { "  because " };
        cx.reply(format!(
            "{link}{} (tick {})",
            cause.describe(cx.sim.grid()),
            cx.number_of(cause.tick)
        ));
    }
    Ok(())
}

fn cascade(cx: &mut Context, args: &mut Args) -> Result {
    let age = args.optional(|args| args.number("an age"))?.unwrap_or(0);
    require_tracing(cx, args)?;
    let Some(cursor) = CascadeCursor::new(cx.sim, age) else {
        return refuse(format!(
            "the trace holds {} cascades",
            cx.sim.cascades().count()
        ));
    };
    let (source, tick) = (cursor.cascade.source.min, cx.number_of(cursor.cascade.tick));
    let firings: usize = cursor
        .cascade
        .rounds
        .iter()
        .map(|round| round.fired.len())
        .sum();
    cx.reply(format!(
        "Cascade from {source:#} at tick {tick}: {} rounds, {firings} firings",
        cursor.last_round()
    ));
    cx.session.world.cascade = Some(cursor);
    Ok(())
}

fn round(cx: &mut Context, args: &mut Args) -> Result {
    let Some(cursor) = &mut cx.session.world.cascade else {
        return refuse("give `cascade` first");
    };
    let last = cursor.last_round();
    let wanted = args
        .optional(|args| args.number_in("a round", 1, last))?
        .unwrap_or(cursor.round() + 1);
    args.end()?;
    if wanted > last {
        return refuse(format!("the cascade ended after {last} rounds"));
    }
    cursor.go_to(wanted);
    let fired = |&gate: &Pos| match cx.sim.grid().get(gate).wires.colours().join(" and ") {
        wires if wires.is_empty() => format!("  {gate:#} fires"),
        wires => format!("  {gate:#} fires on {wires}"),
    };
    let smoked = cursor
        .smoked()
        .iter()
        .map(|gate| format!("  {gate:#} smokes"));
    let lines = cursor.fired().iter().map(fired).chain(smoked).collect_vec();
    cx.reply(format!("Round {wanted} of {last}:"));
    cx.reply_all(lines);
    Ok(())
}
