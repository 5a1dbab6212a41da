//! Commands that go back and forth on the timeline.

use itertools::Itertools;

use crate::command::{
    Verb,
    args::Args,
    catalogue::verb,
    context::Context,
    error::{Result, refuse},
};
use crate::{
    analysis::History,
    workbench::{self, Request},
};

#[rustfmt::skip]
pub(super) const VERBS: &[Verb] = &[
    verb("history", "[on [MIB] | off]", "Keeps snapshots and input for the commands below, within 256 MiB unless told", history),
    verb("rewind", "[N]", "Goes back N ticks or trips, or one", |cx, args| seek(cx, args, u64::checked_sub)),
    verb("forward", "[N]", "Replays N ticks or trips that were rewound, or one", |cx, args| seek(cx, args, u64::checked_add)),
    verb("undo", "", "Goes back to just before the last edit, `restart` or `restore`", |cx, args| travel(Request::Undo, cx, args)),
    verb("redo", "", "Returns to where the last `undo` was given", |cx, args| travel(Request::Redo, cx, args)),
    verb("restart", "", "Returns the build, with its edits, to how it stood before it ran", |cx, args| travel(Request::Reset, cx, args)),
    verb("checkpoint", "NAME", "Keeps the present state under a name", |cx, args| cx.submit(Request::SetCheckpoint(name(args)?)).map(drop)),
    verb("checkpoint remove", "NAME", "Forgets a checkpoint", |cx, args| cx.submit(Request::RemoveCheckpoint(name(args)?)).map(drop)),
    verb("checkpoints", "", "Lists the checkpoints", checkpoints),
    verb("restore", "NAME", "Returns to a checkpoint", |cx, args| travel(Request::Restore(name(args)?), cx, args)),
];

fn name(args: &mut Args) -> Result<String> {
    Ok(args.text("a name")?.to_owned())
}

fn travel(request: Request, cx: &mut Context, args: &Args) -> Result {
    args.end()?;
    cx.submit(request)?;
    cx.reply(format!("Tick: {}", cx.ticks()));
    Ok(())
}

fn checkpoints(cx: &mut Context, args: &mut Args) -> Result {
    args.end()?;
    let lines = (cx.session.world.workbench.checkpoints())
        .map(|(name, tick)| format!("  {name}: tick {}", cx.number_of(tick)))
        .collect_vec();
    cx.reply(format!("Checkpoints: {}", lines.len()));
    cx.reply_all(lines);
    Ok(())
}

fn history(cx: &mut Context, args: &mut Args) -> Result {
    let on = args.optional(Args::flag)?;
    let mebibytes = args.optional(|args| args.number_in("a budget in MiB", 1, usize::MAX >> 20))?;
    args.end()?;
    if let Some(on) = on {
        let budget = mebibytes.map_or(History::USUAL_BUDGET, |mebibytes| mebibytes << 20);
        return cx
            .submit(Request::KeepHistory(on.then_some(budget)))
            .map(drop);
    }
    let debugger = cx.session.debugger();
    let (now, reach) = (debugger.now(), debugger.reach());
    let (back, ahead) = (now - reach.start(), reach.end() - now);
    let line = match debugger.history() {
        Some(history) => format!(
            "History: {back} steps back and {ahead} forward, in {} snapshots and {} KiB",
            history.snapshots(),
            history.bytes() >> 10
        ),
        None => "History: off".to_owned(),
    };
    cx.reply(line);
    Ok(())
}

fn seek(cx: &mut Context, args: &mut Args, go: fn(u64, u64) -> Option<u64>) -> Result {
    let steps = args.count_or(1)?;
    args.end()?;
    let debugger = cx.session.debugger();
    if debugger.history().is_none() {
        return Err(workbench::Error::NoHistory.into());
    }
    let (now, reach) = (debugger.now(), debugger.reach());
    let Some(moment) = go(now, steps).filter(|moment| reach.contains(moment)) else {
        return refuse(format!(
            "the history reaches {} steps back and {} forward",
            now - reach.start(),
            reach.end() - now
        ));
    };
    travel(Request::Seek(moment), cx, args)
}
