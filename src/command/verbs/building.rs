//! Commands that edit the world at once. What follows from an edit happens in the next tick.

use itertools::Itertools;

use crate::command::{
    Verb,
    args::{Args, parse_number},
    catalogue::verb,
    context::Context,
    error::{Result, refuse},
};
use crate::{
    analysis::{Drive, Input},
    sim::Simulation,
    workbench::Request,
    world::{Block, Colour, Dir, ItemStack, Label, Liquid, Placed, Pos, Region, Wires},
};

#[rustfmt::skip]
pub(super) const VERBS: &[Verb] = &[
    verb("set", "POS [to POS] BLOCK", "Puts a block in a cell, or in every cell of a box", set),
    verb("row", "POS [N*]BLOCK, ...", "Puts blocks side by side, eastwards", |cx, args| line(cx, args, Dir::East)),
    verb("column", "POS [N*]BLOCK, ...", "Puts blocks one below the other on screen", |cx, args| line(cx, args, Dir::South)),
    verb("wire", "COLOUR... POS [to POS]...", "Lays wire along straight legs", |cx, args| wire(cx, args, true)),
    verb("cut", "COLOUR... POS [to POS]...", "Removes wire along straight legs", |cx, args| wire(cx, args, false)),
    verb("actuator", "POS [to POS] [on|off]", "Adds or removes actuators", actuator),
    verb("liquid", "POS [to POS] KIND [AMOUNT]", "Pours water, lava, honey or shimmer; 255 fills a cell and 0 dries it", liquid),
    verb("item", "POS NAME COUNT [SLOT]", "Fills a slot of a container, by default the first free one; a count of 0 empties it", item),
    verb("text", "POS TEXT", "Writes on a sign or an announcement box", text),
    verb("label", "POS [to POS] TEXT", "Adds a caption, or names a region", label),
    verb("label remove", "TEXT", "Removes the labels with this text", remove_label),
    verb("pixels", "vanilla|classic|wirehead", "Chooses when pixel boxes toggle", pixels),
];

/// The most cells that one command edits.
const MAX_CELLS: u64 = 1 << 22;

fn limit(cells: u64) -> Result {
    if cells > MAX_CELLS {
        return refuse(format!("one command edits at most {MAX_CELLS} cells"));
    }
    Ok(())
}

fn cells(args: &mut Args) -> Result<impl Iterator<Item = Pos> + use<>> {
    let region = args.region()?;
    limit(region.volume()).map(|()| region.positions())
}

/// Changes each of some cells, once the line is known to be sound.
fn edit(
    cx: &mut Context,
    args: &Args,
    cells: impl IntoIterator<Item = Pos>,
    change: impl Fn(&mut Placed),
) -> Result {
    args.end()?;
    let cells = cells.into_iter().collect_vec();
    let changes = changes(cx, &cells, |sim, pos| {
        let mut placed = sim.placed(pos);
        change(&mut placed);
        (pos, placed)
    })?;
    cx.submit(Request::Replace(changes)).map(drop)
}

/// Works out a change for each item, unless it is cancelled on the way.
fn changes<T: Copy>(
    cx: &mut Context,
    items: &[T],
    change: impl Fn(&Simulation, T) -> (Pos, Placed),
) -> Result<Vec<(Pos, Placed)>> {
    let mut changes = Vec::with_capacity(items.len());
    for &item in items {
        changes.push(change(cx.sim, item));
        cx.progress.advance(0)?;
    }
    Ok(changes)
}

fn put(cx: &mut Context, blocks: impl Iterator<Item = (Pos, Block)>) -> Result {
    let mut cells = Vec::new();
    for (pos, block) in blocks {
        cells.extend(block.footprint(pos));
        limit(cells.len() as u64)?;
        cx.progress.advance(0)?;
    }
    if let Some((pos, _)) = cells.iter().find(|(pos, _)| !cx.sim.space().contains(*pos)) {
        return refuse(format!("{pos} is outside the world"));
    }
    let mut changes = changes(cx, &cells, |sim, (pos, block)| {
        let mut cell = sim.cell(pos).with_block(block);
        cell.actuated = false;
        (pos, cell.into())
    })?;
    Block::join_chests(&mut changes, |pos| cx.sim.placed(pos));
    cx.submit(Request::Replace(changes)).map(drop)
}

fn set(cx: &mut Context, args: &mut Args) -> Result {
    let (cells, block) = (cells(args)?, args.block()?);
    put(cx, cells.map(|pos| (pos, block)))
}

fn line(cx: &mut Context, args: &mut Args, toward: Dir) -> Result {
    let start = args.pos()?;
    let mut blocks = Vec::new();
    for entry in args.rest("blocks")?.split(',') {
        let (count, block) = entry.split_once('*').unwrap_or(("1", entry));
        let count: u32 = parse_number(count.trim())
            .ok_or_else(|| args.misuse(format!("expected a count, found `{count}`")))?;
        limit(blocks.len() as u64 + u64::from(count))?;
        blocks.extend(std::iter::repeat_n(Block::typed(block)?, count as usize));
    }
    put(
        cx,
        itertools::iterate(start, |pos| pos.step(toward)).zip(blocks),
    )
}

fn wire(cx: &mut Context, args: &mut Args, laid: bool) -> Result {
    let mut colours = Wires::from(args.choice::<Colour>("red, blue, green or yellow")?);
    colours.extend(std::iter::from_fn(|| args.maybe::<Colour>()).map(Wires::from));
    let mut from = args.pos()?;
    let mut path = vec![from];
    while args.keyword("to") {
        let to = args.pos()?;
        if from.y != to.y || (from.x != to.x && from.z != to.z) {
            return refuse(format!(
                "{from:#} to {to:#} is not a straight leg within a layer"
            ));
        }
        path.extend(Region::between(from, to).positions());
        limit(path.len() as u64)?;
        from = to;
    }
    edit(cx, args, path, |placed| {
        placed.cell.wires.set(colours, laid)
    })
}

fn actuator(cx: &mut Context, args: &mut Args) -> Result {
    let (cells, present) = (cells(args)?, args.optional(Args::flag)?);
    edit(cx, args, cells, |placed| {
        placed.cell.actuator = present.unwrap_or(true)
    })
}

fn liquid(cx: &mut Context, args: &mut Args) -> Result {
    let (cells, kind) = (cells(args)?, args.choice("water, lava, honey or shimmer")?);
    let amount = args
        .optional(|args| args.number_in("an amount", 0, u8::MAX))?
        .unwrap_or(u8::MAX);
    edit(cx, args, cells, |placed| {
        placed.cell.liquid = (amount > 0).then_some(Liquid { kind, amount })
    })
}

fn item(cx: &mut Context, args: &mut Args) -> Result {
    let (pos, name) = (args.pos()?, args.word("an item")?.to_ascii_lowercase());
    let typed = name.strip_prefix("minecraft:").unwrap_or(&name);
    let count = args.number_in("a count", 0, 64)?;
    let Placed { cell, data } = cx.sim.placed(pos);
    let Some(slots) = cell.block.part().and_then(|part| part.slots()) else {
        return refuse(format!(
            "{pos} holds {}, which is not a container",
            cell.block
        ));
    };
    let items = data.unwrap_or_default().items;
    let item = match ItemStack::typed(typed) {
        // A file may hold an item that is newer than our list, or one under its Java name.
        _ if items.iter().any(|stack| stack.name == typed) => ItemStack::new(typed, 1),
        Ok(item) => item,
        Err(unknown) => return refuse(unknown.to_string()),
    };
    let is_default = |slot: &u8| match items.iter().find(|stack| stack.slot == *slot) {
        Some(stack) => count == 0 && stack.label() == item.label(),
        None => count > 0,
    };
    let chosen = args.optional(|args| args.number_in("a slot", 0, slots - 1))?;
    let Some(slot) = chosen.or((0..slots).find(is_default)) else {
        let lack = if count == 0 { typed } else { "free slot" };
        return refuse(format!("the container at {pos} has no {lack}"));
    };
    edit(cx, args, [pos], |placed| {
        let items = &mut placed.data.get_or_insert_default().items;
        items.retain(|stack| stack.slot != slot);
        items.extend((count > 0).then(|| ItemStack {
            slot,
            count,
            ..item.clone()
        }));
        items.sort_by_key(|stack| stack.slot);
    })
}

fn text(cx: &mut Context, args: &mut Args) -> Result {
    let (pos, text) = (args.pos()?, args.text("a text")?);
    let at = match cx.sim.cell(pos).block {
        Block::Terraria(tile) => tile.area(pos).min,
        Block::Minecraft(block) if block.is_sign() => pos,
        Block::Minecraft(block) => {
            let block = Block::from(block);
            return refuse(format!("{pos} holds {block}, which is not a sign"));
        }
        Block::Air => return refuse(format!("there is no sign at {pos:#} to write on")),
    };
    edit(cx, args, [at], |placed| {
        placed.data.get_or_insert_default().text = Some(text.to_owned())
    })
}

fn label(cx: &mut Context, args: &mut Args) -> Result {
    let (Region { min, max }, text) = (args.region()?, args.text("a text")?.to_owned());
    let mut labels = cx.sim.labels().to_vec();
    labels.push(Label {
        text,
        at: min,
        to: (max != min).then_some(max),
    });
    cx.submit(Request::SetLabels(labels)).map(drop)
}

fn remove_label(cx: &mut Context, args: &mut Args) -> Result {
    let text = args.text("a text")?;
    let mut labels = cx.sim.labels().to_vec();
    match labels.extract_if(.., |label| label.text == text).count() {
        0 => refuse(format!("there is no label `{text}`")),
        _ => cx.submit(Request::SetLabels(labels)).map(drop),
    }
}

fn pixels(cx: &mut Context, args: &mut Args) -> Result {
    let rule = args.choice("vanilla, classic or wirehead")?;
    args.end()?;
    cx.apply(Input::PixelRule(rule));
    Ok(())
}
