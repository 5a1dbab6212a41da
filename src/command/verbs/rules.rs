//! Commands that choose whose redstone rules apply, and how a build starts under Java's.

use crate::{
    analysis,
    command::{Verb, args::Args, catalogue::verb, context::Context, error::Result},
    workbench::Request,
    world::{Region, Setting},
};

#[rustfmt::skip]
pub(super) const VERBS: &[Verb] = &[
    verb("edition", "[java|bedrock]", "Chooses whose redstone rules apply, or says whose do", edition),
    verb("start", "saved|quiet|placed|checked", "Starts the build again in one of Java's ways", |cx, args| configure(Setting::Start(args.choice("saved, quiet, placed or checked")?), cx, args)),
    verb("origin", "X Y Z", "Says where the build's (0, 0, 0) lies in a Java world", |cx, args| configure(Setting::Origin(args.distance()?), cx, args)),
    verb("bounds", "X Y Z X Y Z|none", "Lets time pass only within a box, under Java's rules", bounds),
];

fn configure(setting: Setting, cx: &mut Context, args: &Args) -> Result {
    args.end()?;
    cx.submit(Request::Configure(setting)).map(drop)
}

fn edition(cx: &mut Context, args: &mut Args) -> Result {
    if args.is_empty() {
        cx.reply(format!("Edition: {}", cx.sim.edition()));
        return Ok(());
    }
    let (old, new) = (cx.sim.edition(), args.choice("java or bedrock")?);
    configure(Setting::Edition(new), cx, args)?;
    if new != old {
        for notice in analysis::conversion_notices(&cx.sim.snapshot()) {
            cx.session.notice(notice);
        }
    }
    Ok(())
}

fn bounds(cx: &mut Context, args: &mut Args) -> Result {
    if args.keyword("none") {
        return configure(Setting::Bounds(None), cx, args);
    }
    let from = args.coordinates(3)? + args.offset;
    args.keyword("to");
    let to = args.coordinates(3)? + args.offset;
    configure(Setting::Bounds(Some(Region::between(from, to))), cx, args)
}
