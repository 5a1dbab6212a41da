//! Commands that make time pass.

use std::time::Instant;

use crate::analysis::{Drive, Input, Step};
use crate::command::{
    Verb,
    args::Args,
    catalogue::{self, verb},
    context::Context,
    error::{Result, refuse},
};

#[rustfmt::skip]
pub(super) const VERBS: &[Verb] = &[
    verb("tick", "[N]", "Runs N game ticks, or one", tick),
    verb("pulse", "POS N", "Sends N trips from a cell, at once, and times them", pulse),
    verb("stage", "", "Runs one stage of a tick", stage),
    verb("at", "TICK COMMAND", "Runs up to a tick and gives a command; an `expect` comes after that tick", at),
    verb("settle", "[N]", "Runs N ticks, or 200, and then counts ticks from 0 again", settle),
    verb("seed", "N", "Restarts the generator that decides faulty gates and piston order", seed),
];

fn tick(cx: &mut Context, args: &mut Args) -> Result {
    let ticks = args.count_or(1)?;
    args.end()?;
    cx.advance(ticks)?;
    cx.reply(format!("Tick: {}", cx.ticks()));
    Ok(())
}

fn pulse(cx: &mut Context, args: &mut Args) -> Result {
    let (pos, count) = (args.pos_before_last()?, args.number("a count")?);
    args.end()?;
    cx.require_time(count)?;
    Step::Trip(pos).check(cx.sim)?;
    let started = Instant::now();
    let halt = cx.run_steps(&[Step::Trip(pos)], count)?;
    let count = halt.map_or(count, |halt| halt.after);
    cx.reply(format!("Pulsed {count} times in {}", pace(count, started)));
    Ok(())
}

/// `S s (H Hz)`.
pub(super) fn pace(count: u64, started: Instant) -> String {
    let seconds = started.elapsed().as_secs_f64().max(1e-9);
    format!("{seconds:.6} s ({:.0} Hz)", count as f64 / seconds)
}

fn stage(cx: &mut Context, args: &mut Args) -> Result {
    args.end()?;
    let (tick, stage) = (cx.ticks(), cx.sim.next_stage());
    cx.require_time(1)?;
    cx.apply(Input::Stage);
    cx.reply(format!("Stage: {stage} of tick {tick}"));
    Ok(())
}

fn at(cx: &mut Context, args: &mut Args) -> Result {
    let tick: u64 = args.number("a tick")?;
    if args.is_empty() || args.clone().keyword("at") {
        return Err(args.misuse("expected another command"));
    }
    catalogue::take_verb(&mut args.clone())?;
    let wait = i128::from(tick) + i128::from(args.clone().keyword("expect")) - cx.ticks();
    if wait < 0 {
        return refuse(format!(
            "too late for tick {tick}: tick {} has already run",
            cx.ticks() - 1
        ));
    }
    cx.wait(wait.try_into().unwrap_or(u64::MAX))?;
    cx.dispatch(args)
}

fn settle(cx: &mut Context, args: &mut Args) -> Result {
    let ticks = args.count_or(200)?;
    args.end()?;
    if !cx.session.world.standing.is_empty() {
        return refuse(
            "`settle` renumbers the ticks, so it must come before any `expect ... during`",
        );
    }
    cx.wait(ticks)?;
    // Tick 0 must be a redstone tick.
    cx.wait(cx.sim.now().0 % 2)?;
    cx.session.world.origin = cx.sim.now();
    Ok(())
}

fn seed(cx: &mut Context, args: &mut Args) -> Result {
    let seed = args.number("a seed")?;
    args.end()?;
    cx.apply(Input::Seed(seed));
    Ok(())
}
