//! The server console of the WireHead mod, with its replies, so that its clients work unchanged.

use crate::command::{
    self, Verb,
    args::Args,
    catalogue::verb,
    context::Context,
    error::{Result, refuse},
};
use crate::{
    analysis::{Drive, Input, Step, level},
    formats::{self, Output},
    machine::{Axis, Buses, Layout, hex},
    world::{
        Engine, PixelRule, Placed,
        terraria::{Tile, TileId},
    },
};

#[rustfmt::skip]
pub(super) const VERBS: &[Verb] = &[
    verb("init", "", "Does nothing: no target dummies are needed to drive a clock", |_, args| args.end()),
    verb("trigger", "POS", "Sends one trip from a cell, at once", trigger),
    verb("read", "POS", "The true state of a lamp; a faulty one reads 1", read),
    verb("write", "POS 0|1", "Sets a logic lamp without checking its gate", write),
    verb("bin config/c", "COLUMNS ROWS", "Sets the layout of lamps for `bin write` and `bin read`", |cx, args| config(cx, Some(axis(args)?), Some(axis(args)?), args)),
    verb("bin configx/cx", "COLUMNS", "Sets its columns", |cx, args| config(cx, Some(axis(args)?), None, args)),
    verb("bin configy/cy", "ROWS", "Sets its rows", |cx, args| config(cx, None, Some(axis(args)?), args)),
    verb("bin write/w", "PATH", "Puts the hex bytes on a file's first line into those lamps, then zeros", bin_write),
    verb("bin read/r", "PATH", "Writes the true words of those lamps to a file, as hex bytes", bin_read),
    verb("accel sync/s", "", "Writes pending toggles into the tiles; no reader needs it", |cx, args| sync(cx, args, &["Sync complete"])),
    // WireHead prints the first of each pair of replies, and its own client waits for the second.
    verb("accel preprocess/p", "", "The same; groups follow edits by themselves", |cx, args| sync(cx, args, &["Preprocessing complete", "Preprocess complete"])),
    verb("accel enable/e", "", "Switches to the fast engine", |cx, args| switch(cx, args, Engine::Fast, &["Traditional accelerator enabled", "Accelerator enabled"])),
    verb("accel disable/d", "", "Switches to the reference engine", |cx, args| switch(cx, args, Engine::Reference, &["Accelerator disabled"])),
    verb("accel compile/c/terracc", "[lazy]", "Switches to the fast engine", compile),
    verb("accel color/col/colour", "[t|f]", "Converts all pixel boxes to the colour kind, or back", colour),
    verb("monitor clock", "POS MAX", "Counts pulses on the first wire at a cell; says when MAX is reached, if above 0", monitor),
    verb("monitor clock count", "", "Reports that count", count),
];

/// A wire whose pulses are being counted.
pub(in crate::command) struct ClockMonitor {
    /// The count at which to say so, until it has been said.
    finish: Option<u64>,
}

fn trigger(cx: &mut Context, args: &mut Args) -> Result {
    let pos = args.pos()?;
    args.end()?;
    // WireHead replies all the same, and its clients wait for that.
    if let Err(missed) = Step::Trip(pos).check(cx.sim) {
        cx.session.notice(missed);
    }
    cx.apply(Input::Repeat(vec![Step::Trip(pos)], 1));
    cx.reply("Trigger complete");
    Ok(())
}

fn read(cx: &mut Context, args: &mut Args) -> Result {
    let pos = args.pos()?;
    args.end()?;
    let cell = cx.sim.cell(pos);
    let Some(on) = level(&cell) else {
        return refuse(format!("{pos:#} holds {}, not a lamp", cell.block));
    };
    cx.reply(format!("Read complete: {}", u8::from(on)));
    Ok(())
}

fn write(cx: &mut Context, args: &mut Args) -> Result {
    let pos = args.pos_before_last()?;
    let on = args.flag()?;
    args.end()?;
    let block = cx.sim.cell(pos).block;
    if block.tile().and_then(Tile::lamp).is_none() {
        return refuse(format!("{pos:#} holds {block}, not a logic lamp"));
    }
    cx.apply(Input::Lamps(vec![(pos, on)]));
    Ok(())
}

fn layout(cx: &Context) -> Layout {
    cx.session.layout.unwrap_or_else(|| {
        let [x, y] = ["2853+1g1ax8192g0x1", "1143+1g3x32g131x24"]
            .map(|axis| axis.parse().expect("WireHead's defaults are valid"));
        Layout { x, y, layer: 0 }
    })
}

fn axis(args: &mut Args) -> Result<Axis> {
    Ok(args.word("a layout such as 2853+1g1ax8192g0x1")?.parse()?)
}

fn config(cx: &mut Context, x: Option<Axis>, y: Option<Axis>, args: &Args) -> Result {
    args.end()?;
    let old = layout(cx);
    let new = Layout {
        x: x.unwrap_or(old.x),
        y: y.unwrap_or(old.y),
        ..old
    };
    new.check()?;
    cx.session.layout = Some(new);
    Ok(())
}

fn bin_write(cx: &mut Context, args: &mut Args) -> Result {
    let path = cx.path(args)?;
    let text = formats::read_text(&path)?;
    let mut lines = command::lines(&text).filter(|line| !line.trim().is_empty());
    let bytes =
        hex::parse(lines.next().unwrap_or_default()).map_err(|error| error.in_file(&path))?;
    let (layout, progress) = (layout(cx), cx.progress);
    match cx.session.machine(cx.sim) {
        Some(machine) => {
            let machine = machine.write(&layout, cx, &bytes, progress)?;
            cx.session.set_machine(machine);
        }
        None => layout.write(cx, &bytes, progress)?,
    }
    if lines.next().is_some() {
        cx.session.notice(format!(
            "only the first line of {} was written, as in WireHead",
            path.display()
        ));
    }
    cx.reply("Write complete");
    Ok(())
}

fn bin_read(cx: &mut Context, args: &mut Args) -> Result {
    let path = cx.output_path(args, Output::Hex)?;
    let machine = cx.session.machine(cx.sim);
    let buses = machine.map_or_else(Buses::default, |machine| machine.buses(cx.sim));
    let text = hex::format(&layout(cx).read_through(&buses, cx.sim, cx.progress)?);
    Output::Hex.write(&path, |file| file.write_all(text.as_bytes()))?;
    cx.reply("Read complete");
    Ok(())
}

fn sync(cx: &mut Context, args: &Args, replies: &[&str]) -> Result {
    args.end()?;
    cx.sim.sync();
    cx.reply_all(replies);
    Ok(())
}

fn switch(cx: &mut Context, args: &Args, engine: Engine, replies: &[&str]) -> Result {
    args.end()?;
    cx.sim.set_engine(engine);
    cx.reply_all(replies);
    Ok(())
}

fn compile(cx: &mut Context, args: &mut Args) -> Result {
    let _reuse = args.keyword("lazy") || args.keyword("l");
    switch(cx, args, Engine::Fast, &["terracc enabled"])
}

fn colour(cx: &mut Context, args: &mut Args) -> Result {
    let to_colour = args.optional(Args::flag)?.unwrap_or(true);
    args.end()?;
    let (from, to) = match to_colour {
        true => (TileId::PIXEL_BOX, TileId::COLOUR_PIXEL_BOX),
        false => (TileId::COLOUR_PIXEL_BOX, TileId::PIXEL_BOX),
    };
    let boxes = cx
        .sim
        .grid()
        .find(|cell| cell.block.tile().is_some_and(|tile| tile.id == from));
    let changes = boxes
        .map(|(pos, cell)| (pos, Placed::from(cell.with_block(Tile::new(to)))))
        .collect();
    cx.apply(Input::Edit(changes));
    if to_colour {
        cx.apply(Input::PixelRule(PixelRule::WireHead));
    }
    Ok(())
}

fn monitor(cx: &mut Context, args: &mut Args) -> Result {
    let (pos, max) = (args.pos_before_last()?, args.number::<i64>("a limit")?);
    args.end()?;
    if cx.sim.grid().get(pos).wires.is_empty() {
        return refuse(format!("there is no wire at {pos:#}"));
    }
    cx.apply(Input::Monitor(pos));
    cx.session.world.monitor = Some(ClockMonitor {
        finish: (max > 0).then_some(max as u64),
    });
    cx.reply("Clock count started");
    Ok(())
}

fn count(cx: &mut Context, args: &mut Args) -> Result {
    args.end()?;
    cx.reply(format!("Clock count complete: {}", cx.sim.clock_count()));
    Ok(())
}

/// Says so if the monitored clock reached its limit during the command, and so before its reply.
pub(in crate::command) fn report_finished_clock(cx: &mut Context) {
    if let Some(monitor) = &mut cx.session.world.monitor
        && monitor
            .finish
            .take_if(|&mut max| cx.sim.clock_count() >= max)
            .is_some()
    {
        cx.replies.insert(0, "Clock finished".to_owned());
    }
}
