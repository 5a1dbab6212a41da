//! Commands that look and change nothing.

use itertools::Itertools;

use crate::command::{
    Verb, args::Args, catalogue::verb, check::EVENT_KINDS, context::Context, error::Result,
};
use crate::world::{Edition, EventKind, Placed, minecraft::Part};

#[rustfmt::skip]
pub(super) const VERBS: &[Verb] = &[
    verb("get", "POS", "The visible block and its states, as its game spells them", get),
    verb("power", "POS", "The strength in the circuit graph", power),
    verb("cell", "POS", "Everything in a cell: block, wires, actuator, liquid, items and text", cell),
    verb("events", "[KIND]", "How many events there have been, and the latest 20", events),
    verb("labels", "", "The captions and named regions", labels),
    verb("info", "", "The world's name, size, tick, engine, edition and gate firings", info),
];

fn get(cx: &mut Context, args: &mut Args) -> Result {
    let cell = cx.sim.cell(args.pos()?);
    args.end()?;
    let actuated = if cell.actuator || cell.actuated {
        format!(" actuated={}", cell.actuated)
    } else {
        String::new()
    };
    let text = match cx.sim.edition() {
        Edition::Bedrock => cell.block.game_text(),
        Edition::Java => cell.block.java_text(),
    };
    cx.reply(format!("Block: {text}{actuated}"));
    Ok(())
}

fn power(cx: &mut Context, args: &mut Args) -> Result {
    let strength = cx.sim.power(args.pos()?);
    args.end()?;
    cx.reply(format!("Power: {strength}"));
    Ok(())
}

fn cell(cx: &mut Context, args: &mut Args) -> Result {
    let pos = args.pos()?;
    let Placed { cell, data } = cx.sim.placed(pos);
    args.end()?;
    let data = data.unwrap_or_default();
    let mut parts = vec![cell.block.to_string()];
    parts.extend(cell.wires.colours().map(|colour| format!("{colour} wire")));
    parts.extend(cell.actuator.then(|| "actuator".to_owned()));
    parts.extend(cell.actuated.then(|| "actuated".to_owned()));
    parts.extend(
        cell.liquid
            .map(|liquid| format!("{} {}", liquid.kind, liquid.amount)),
    );
    parts.extend(
        data.items
            .iter()
            .map(|stack| format!("{} {} in slot {}", stack.count, stack.label(), stack.slot)),
    );
    let counters = cell
        .block
        .part()
        .into_iter()
        .flat_map(Part::counters)
        .zip(data.counters);
    parts.extend(
        counters
            .filter(|&(_, count)| count > 0)
            .map(|(meaning, count)| format!("{count} {meaning}")),
    );
    parts.extend(
        cx.sim
            .bodies()
            .filter(|body| body.at == pos)
            .map(|body| body.thing.to_string()),
    );
    parts.extend(data.text.map(|text| format!("text {text:?}")));
    cx.reply(format!("Cell: {}", parts.join(", ")));
    Ok(())
}

fn events(cx: &mut Context, args: &mut Args) -> Result {
    const SHOWN: usize = 20;
    let kind: Option<EventKind> = args.optional(|args| args.choice(EVENT_KINDS))?;
    args.end()?;
    let log = cx.sim.events();
    let count = kind.map_or(log.total(), |kind| log.count(kind));
    let latest = log
        .since(0)
        .filter(|event| kind.is_none_or(|kind| kind == event.kind))
        .tail(SHOWN);
    let lines = latest.map(|event| {
        let tick = cx.number_of(event.tick);
        let text = cx
            .sim
            .grid()
            .data(event.at)
            .and_then(|data| data.text.as_ref());
        let text = text.map(|text| format!(": {text}")).unwrap_or_default();
        format!(
            "  tick {tick}: {} at {}{text}",
            event.kind,
            cx.place(event.at)
        )
    });
    let lines = lines.collect_vec();
    cx.reply(format!("Events: {count}"));
    cx.reply_all(lines);
    Ok(())
}

fn labels(cx: &mut Context, args: &mut Args) -> Result {
    args.end()?;
    let lines = cx.sim.labels().iter().map(|label| {
        let to = label.to.map(|to| format!(" to {to:#}")).unwrap_or_default();
        format!("  {:#}{to}: {}", label.at, label.text)
    });
    let lines = lines.collect_vec();
    cx.reply(format!("Labels: {}", lines.len()));
    cx.reply_all(lines);
    Ok(())
}

fn info(cx: &mut Context, args: &mut Args) -> Result {
    args.end()?;
    let sim = &*cx.sim;
    let bounds = sim.grid().bounds().map_or("none".to_owned(), |all| {
        format!("{} to {}", all.min, all.max)
    });
    cx.reply_all([
        format!("Name: {}", sim.name()),
        format!("Bounds: {bounds}"),
        format!(
            "Circuit tiles: {}",
            sim.grid().count(|cell| cell.block.is_circuit())
        ),
        format!(
            "Wired cells: {}",
            sim.grid().count(|cell| !cell.wires.is_empty())
        ),
        format!("Tick: {}", cx.ticks()),
        format!("Engine: {}", sim.engine()),
        format!("Edition: {}", sim.edition()),
        format!("Pixel rule: {}", sim.pixel_rule()),
        format!("Gate firings: {}", sim.gate_firings()),
    ]);
    Ok(())
}
