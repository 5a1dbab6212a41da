//! Named inputs and outputs, and truth tables over them.

use itertools::Itertools;

use crate::command::{
    Verb,
    args::Args,
    catalogue::verb,
    check::Check,
    context::Context,
    error::{Result, refuse},
};
use crate::{
    analysis::{Drive, Signal},
    world::Pos,
};

#[rustfmt::skip]
pub(super) const VERBS: &[Verb] = &[
    verb("signal", "NAME POS [to POS bits N] [and ...]", "Names a tile, or a bus of tiles from its lowest bit", define),
    verb("show", "[NAME]", "The value of a signal, or of all", show),
    verb("drive", "NAME VALUE", "Clicks a signal's levers or switches so that they show a value", drive),
    verb("table", "INPUT... -> OUTPUT... [after TICKS]", "Starts a truth table; each row runs 40 ticks unless told", table),
    verb("|", "VALUE... | VALUE... |", "A row of that table: drives the inputs, waits, and expects the outputs; `-` skips one", row),
];

/// The heading of the truth table whose rows are being read.
#[derive(Clone)]
pub(in crate::command) struct TruthTable {
    inputs: Vec<Signal>,
    outputs: Vec<Signal>,
    wait: u64,
}

/// Reads `POS`, or `POS to POS bits N` for evenly spaced tiles.
fn tiles(args: &mut Args) -> Result<Vec<Pos>> {
    let first = args.pos()?;
    if !args.keyword("to") {
        return Ok(vec![first]);
    }
    let last = args.pos()?;
    args.parse("`bits`", |word| {
        word.eq_ignore_ascii_case("bits").then_some(())
    })?;
    let gaps = args.number_in("a width", 2, Signal::MAX_BITS as i32)? - 1;
    let span = last - first;
    let step = Pos::new(span.x / gaps, span.y / gaps, span.z / gaps);
    let tiles = itertools::iterate(first, |&pos| pos + step)
        .take(gaps as usize + 1)
        .collect_vec();
    if tiles.last() != Some(&last) {
        return refuse(format!(
            "{} bits cannot be spaced evenly from {first:#} to {last:#}",
            gaps + 1
        ));
    }
    Ok(tiles)
}

/// Reads the tiles of a signal, and gives them a name.
pub(super) fn define_as(cx: &mut Context, name: &str, args: &mut Args) -> Result<Signal> {
    let mut bits = tiles(args)?;
    while args.keyword("and") {
        bits.extend(tiles(args)?);
    }
    args.end()?;
    if bits.len() > Signal::MAX_BITS {
        return refuse(format!(
            "a signal has at most {} bits, not {}",
            Signal::MAX_BITS,
            bits.len()
        ));
    }
    for &pos in &bits {
        cx.level(pos)?;
    }
    let signal = Signal {
        name: name.to_owned(),
        bits,
    };
    let signals = &mut cx.session.world.signals;
    signals.retain(|signal| !signal.name.eq_ignore_ascii_case(name));
    signals.push(signal.clone());
    Ok(signal)
}

fn define(cx: &mut Context, args: &mut Args) -> Result {
    define_as(cx, args.word("a name")?, args).map(drop)
}

fn show(cx: &mut Context, args: &mut Args) -> Result {
    let signals = match args.optional(|args| args.word("a name"))? {
        Some(name) => vec![cx.signal(name)?],
        None => cx.signals().cloned().collect(),
    };
    args.end()?;
    for signal in signals {
        cx.reply(format!("{}: {}", signal.name, signal.read(cx.sim)));
    }
    Ok(())
}

pub(super) fn value_for(signal: &Signal, args: &mut Args) -> Result<u64> {
    args.number_in(
        "a value",
        0,
        u64::MAX >> (Signal::MAX_BITS - signal.bits.len()),
    )
}

fn set(cx: &mut Context, signal: &Signal, value: u64) -> Result {
    (signal.bits.iter()).try_for_each(|&pos| cx.level(pos).map(drop))?;
    for click in signal.clicks_for(cx.sim, value) {
        cx.act(click);
    }
    Ok(())
}

fn drive(cx: &mut Context, args: &mut Args) -> Result {
    let signal = cx.signal(args.word("a name")?)?;
    let value = value_for(&signal, args)?;
    args.end()?;
    set(cx, &signal, value)
}

fn table(cx: &mut Context, args: &mut Args) -> Result {
    let wait = args.ticks_after("after")?.unwrap_or(40);
    let mut names = args.left();
    let inputs = names
        .by_ref()
        .take_while(|&name| name != "->")
        .map(|name| cx.signal(name))
        .try_collect()?;
    let outputs: Vec<_> = names.map(|name| cx.signal(name)).try_collect()?;
    if outputs.is_empty() {
        return Err(args.misuse("expected `->` and some outputs"));
    }
    cx.session.world.table = Some(TruthTable {
        inputs,
        outputs,
        wait,
    });
    Ok(())
}

fn row(cx: &mut Context, args: &mut Args) -> Result {
    let Some(TruthTable {
        inputs,
        outputs,
        wait,
    }) = cx.session.world.table.clone()
    else {
        return refuse("a row needs a `table` line before it");
    };
    let is_given = |args: &mut Args| {
        args.keyword("|");
        !args.keyword("-")
    };
    let (mut values, mut checks) = (Vec::new(), Vec::new());
    for input in inputs {
        if is_given(args) {
            values.push((value_for(&input, args)?, input));
        }
    }
    for output in outputs {
        if is_given(args) {
            checks.push(Check::signal(output, args)?);
        }
    }
    args.keyword("|");
    args.end()?;
    for (value, input) in values {
        set(cx, &input, value)?;
    }
    cx.wait(wait)?;
    cx.session.expectations += checks.len() as u64;
    checks.iter().try_for_each(|check| check.require(cx, true))
}
