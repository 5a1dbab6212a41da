//! `expect`, and the ways that it can stretch over time.

use std::ops::RangeInclusive;

use crate::command::{
    Verb,
    args::Args,
    catalogue::verb,
    check::{Check, parse_range},
    context::Context,
    error::{Result, refuse},
};

#[rustfmt::skip]
pub(super) const VERBS: &[Verb] = &[
    verb("expect", "[not] CHECK [within N | for N | during TICKS]", "Fails unless a check holds; `help checks` lists them", expect),
];

pub(super) const CHECKS: &[(&str, &str)] = &[
    (
        "POS BLOCK",
        "The block has this name and these states; either may be left out",
    ),
    (
        "POS on|off",
        "The block is lit, powered, pressed, open, extended or actuated, or is not",
    ),
    (
        "power POS N",
        "The strength in the circuit graph; any N may be MIN..MAX",
    ),
    (
        "items POS N [of NAME] [slot S]",
        "The items in a container: all, of one kind, or in one slot",
    ),
    ("loose POS N [of NAME]", "The loose items in a cell"),
    ("liquid POS N", "The amount of liquid"),
    ("markers POS N", "The markers in a cell"),
    ("events KIND [POS] N", "The events so far"),
    (
        "order KIND (POS)...",
        "Where every event of a kind happened, in order",
    ),
    ("firings N", "The gate firings so far"),
    ("pulses N", "The pulses counted since `monitor clock`"),
    ("word MEMORY INDEX N", "A true word of a machine's memory"),
    ("NAME N", "The value of a signal"),
    ("reply TEXT", "The last reply contains the text"),
];

/// A check that must hold after some ticks and after no others, while the script goes on.
pub(in crate::command) struct Standing {
    check: Check,
    ticks: Vec<RangeInclusive<u64>>,
}

fn expect(cx: &mut Context, args: &mut Args) -> Result {
    cx.session.expectations += 1;
    if let Some(ticks) = args.suffix("during") {
        return during(cx, args, ticks);
    }
    // `within` waits for the check to hold, and `for` for it to fail.
    let (ticks, awaited) = match args.ticks_after("within")? {
        Some(ticks) => (ticks, true),
        None => (args.ticks_after("for")?.unwrap_or(0), false),
    };
    let check = Check::parse(cx, args)?;
    for _ in 0..ticks {
        if check.holds(cx)? == awaited {
            break;
        }
        cx.wait(1)?;
    }
    check.require(cx, true)?;
    if check.looks_for_reply(super::computer::HUNG) {
        cx.session.hang = None;
    }
    Ok(())
}

fn during(cx: &mut Context, args: &mut Args, text: &str) -> Result {
    let ticks: Option<Vec<_>> = text.split(',').map(parse_range).collect();
    let ticks = ticks.ok_or_else(|| {
        args.misuse(format!(
            "expected ticks such as `1..14,20,30..`, found `{text}`"
        ))
    })?;
    if let Some(past) = ticks
        .iter()
        .find(|ticks| i128::from(*ticks.start()) < cx.ticks())
    {
        return refuse(format!(
            "too late for tick {}: it has already run",
            past.start()
        ));
    }
    let check = Check::parse(cx, args)?;
    cx.session.world.standing.push(Standing { check, ticks });
    Ok(())
}

/// Checks the standing expectations after a tick. One that fails is dropped.
pub(in crate::command) fn check_standing(cx: &mut Context) -> Result {
    let Ok(tick) = u64::try_from(cx.ticks() - 1) else {
        return Ok(());
    };
    for (index, Standing { check, ticks }) in cx.session.world.standing.iter().enumerate() {
        let wanted = ticks.iter().any(|ticks| ticks.contains(&tick));
        if let Err(error) = check.require(cx, wanted) {
            cx.session.world.standing.remove(index);
            return Err(error);
        }
    }
    Ok(())
}

/// Runs until every change that a standing expectation foretells has had its tick, and drops them.
pub(in crate::command) fn decide_standing(cx: &mut Context) -> Result {
    let ranges = cx
        .session
        .world
        .standing
        .iter()
        .flat_map(|standing| &standing.ticks);
    let last_change = ranges
        .map(|ticks| ticks.end().checked_add(1).unwrap_or(*ticks.start()))
        .max();
    if let Some(tick) = last_change {
        while cx.ticks() <= tick.into() {
            cx.advance(1)?;
        }
    }
    cx.session.world.standing.clear();
    Ok(())
}
