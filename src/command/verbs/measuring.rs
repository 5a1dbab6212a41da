//! Commands that measure a build: profiles, waveforms, likely mistakes and the graph.

use itertools::Itertools;

use super::signals::define_as;
use crate::command::{
    Verb,
    args::Args,
    catalogue::verb,
    context::Context,
    error::{Result, refuse},
};
use crate::{
    analysis::{self, Finding, Metric, Probe, Reading, Signal},
    formats::Output,
};

#[rustfmt::skip]
pub(super) const VERBS: &[Verb] = &[
    verb("profile", "on|off", "Starts a new profile, or ends one", switch_profile),
    verb("profile show", "[METRIC] [ROWS]", "The profile so far, ranked by work, pulses, checks, firings, changes or flooded", show_profile),
    verb("probe", "NAME [POS ...]", "Records a signal after every tick and trip; with tiles, it names one as `signal` does", probe),
    verb("probe power", "NAME POS", "Records a strength in the circuit graph", probe_power),
    verb("probe remove", "NAME", "Stops recording one", remove_probe),
    verb("waves", "[N]", "Draws the probes over the last N ticks or trips, or 64", waves),
    verb("vcd", "PATH", "Writes the probes' waveforms as a value change dump", vcd),
    verb("check", "", "Lists likely mistakes in the build", check),
    verb("dot", "PATH", "Writes the graph of the redstone and the wiring for Graphviz", dot),
];

fn switch_profile(cx: &mut Context, args: &mut Args) -> Result {
    let on = args.flag()?;
    args.end()?;
    cx.session
        .world
        .workbench
        .debugger
        .set_profiling(cx.sim, on);
    Ok(())
}

fn show_profile(cx: &mut Context, args: &mut Args) -> Result {
    let metric: Metric = args.maybe().unwrap_or_default();
    let rows = args
        .optional(|args| args.number("a metric or a number of rows"))?
        .unwrap_or(10);
    args.end()?;
    let Some(mut profile) = cx.session.world.workbench.debugger.profile(cx.sim) else {
        return refuse("no profile is being taken; give `profile on` before running");
    };
    profile.rank(metric);
    cx.reply_all(profile.table(cx.sim.grid(), rows));
    Ok(())
}

fn probe(cx: &mut Context, args: &mut Args) -> Result {
    let name = args.word("a name")?;
    let signal = if args.is_empty() {
        cx.signal(name)?
    } else {
        define_as(cx, name, args)?
    };
    cx.session
        .world
        .workbench
        .debugger
        .add_probe(cx.sim, Probe::new(signal, Reading::Bits));
    Ok(())
}

fn probe_power(cx: &mut Context, args: &mut Args) -> Result {
    let signal = Signal {
        name: args.word("a name")?.to_owned(),
        bits: vec![args.pos()?],
    };
    args.end()?;
    cx.session
        .world
        .workbench
        .debugger
        .add_probe(cx.sim, Probe::new(signal, Reading::Power));
    Ok(())
}

fn remove_probe(cx: &mut Context, args: &mut Args) -> Result {
    let name = args.text("a name")?;
    if !cx.session.world.workbench.debugger.remove_probe(name) {
        return refuse(format!("there is no probe `{name}`"));
    }
    Ok(())
}

fn require_probes(cx: &Context, args: &Args) -> Result {
    args.end()?;
    if cx.session.world.workbench.debugger.probes().is_empty() {
        return refuse("nothing has been recorded; give `probe` before running");
    }
    Ok(())
}

/// A character a step: `_` and `#` for one bit, a hex digit for up to four, and for a wider bus
/// each new value in hex after a `|`, as far as it fits.
fn wave(probe: &Probe, moments: impl Iterator<Item = u64>) -> String {
    let runs = moments
        .map(|moment| probe.value_at(moment))
        .dedup_with_count();
    let draw = |(steps, value): (usize, Option<u64>)| match (value, probe.width()) {
        (None, _) => " ".repeat(steps),
        (Some(bit), 1) => if bit == 0 { "_" } else { "#" }.repeat(steps),
        (Some(digit), ..=4) => format!("{digit:x}").repeat(steps),
        (Some(value), _) => match format!("|{value:x}") {
            text if text.len() <= steps => format!("{text:=<steps$}"),
            _ => format!("{:=<steps$}", "|"),
        },
    };
    runs.map(draw).collect()
}

fn waves(cx: &mut Context, args: &mut Args) -> Result {
    let steps = args
        .optional(|args| args.number_in("a count", 1, 4096))?
        .unwrap_or(64);
    require_probes(cx, args)?;
    let (now, probes) = (
        cx.session.world.workbench.debugger.now(),
        cx.session.world.workbench.debugger.probes(),
    );
    let start = probes
        .iter()
        .filter_map(Probe::start)
        .min()
        .unwrap_or(now)
        .max(now.saturating_sub(steps));
    let line =
        |probe: &Probe| format!("{:<12} {}", probe.signal.name, wave(probe, start + 1..=now));
    let lines = probes.iter().map(line).collect_vec();
    cx.reply_all(lines);
    Ok(())
}

fn vcd(cx: &mut Context, args: &mut Args) -> Result {
    let path = cx.output_path(args, Output::Waveforms)?;
    require_probes(cx, args)?;
    let debugger = &cx.session.world.workbench.debugger;
    Output::Waveforms.write(&path, |out| {
        analysis::write_vcd(out, debugger.probes(), debugger.now())
    })?;
    for notice in Vec::from_iter(debugger.probes().iter().filter_map(Probe::truncation)) {
        cx.session.notice(notice);
    }
    cx.reply(format!("Saved {}", path.display()));
    Ok(())
}

fn check(cx: &mut Context, args: &mut Args) -> Result {
    args.end()?;
    let findings = analysis::check(cx.sim);
    cx.reply(format!(
        "Findings: {}",
        findings
            .iter()
            .map(|finding| finding.places.len())
            .sum::<usize>()
    ));
    cx.reply_all(Finding::summarise(&findings));
    Ok(())
}

fn dot(cx: &mut Context, args: &mut Args) -> Result {
    let path = cx.output_path(args, Output::Graph)?;
    Output::Graph.write(&path, |out| analysis::write_dot(out, cx.sim))?;
    cx.reply(format!("Saved {}", path.display()));
    Ok(())
}
