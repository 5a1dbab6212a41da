//! What a player, a mob or the sun does. Each is carried out in the next tick's input stage.

use crate::command::{Verb, args::Args, catalogue::verb, context::Context, error::Result};
use crate::{
    analysis::Drive,
    sim::Action,
    world::{Marker, minecraft::Strength},
};

#[rustfmt::skip]
pub(super) const VERBS: &[Verb] = &[
    verb("use", "POS", "Clicks a block", |cx, args| act(Action::Use(args.pos()?), cx, args)),
    verb("place", "POS BLOCK", "Places a block", |cx, args| act(Action::Place(args.pos()?, args.block()?), cx, args)),
    verb("break", "POS", "Removes a block and leaves its wires", |cx, args| act(Action::Break(args.pos()?), cx, args)),
    verb("stand", "POS [MOBS]", "Sets how many mobs stand on a Minecraft plate; one by default", stand),
    verb("shoot", "POS [STRENGTH]", "Hits a target or a wooden button with an arrow; strength 0 pulls it out of a button", shoot),
    verb("time", "TIME", "Sets the time of day: 0 to 23999, `day`, `noon`, `night` or `midnight`", time),
    verb("marker", "POS [player|npc]", "Drops a stand-in for a Terraria creature", marker),
    verb("marker remove", "POS", "Removes the markers in a cell", |cx, args| act(Action::RemoveMarkers(args.pos()?), cx, args)),
];

fn act(action: Action, cx: &mut Context, args: &Args) -> Result {
    args.end()?;
    cx.act(action);
    Ok(())
}

fn stand(cx: &mut Context, args: &mut Args) -> Result {
    let (pos, mobs) = (
        args.pos()?,
        args.optional(|args| args.number_in("a count", 0, u16::MAX))?,
    );
    act(Action::Stand(pos, mobs.unwrap_or(1)), cx, args)
}

fn shoot(cx: &mut Context, args: &mut Args) -> Result {
    let (pos, strength) = (
        args.pos()?,
        args.optional(|args| args.number_in("a strength", 0, 15))?,
    );
    act(
        Action::Shoot(pos, strength.map_or(Strength::MAX, Strength::clamped)),
        cx,
        args,
    )
}

fn time(cx: &mut Context, args: &mut Args) -> Result {
    const NAMED: [(&str, u16); 4] = [
        ("day", 1000),
        ("noon", 6000),
        ("night", 13_000),
        ("midnight", 18_000),
    ];
    let time = match NAMED.iter().find(|(name, _)| args.keyword(name)) {
        Some(&(_, time)) => time,
        None => args.number_in("a time", 0, 23_999)?,
    };
    act(Action::SetTime(time), cx, args)
}

fn marker(cx: &mut Context, args: &mut Args) -> Result {
    let (at, kind) = (
        args.pos()?,
        args.optional(|args| args.choice("player or npc"))?,
    );
    act(
        Action::AddMarker(Marker {
            at,
            kind: kind.unwrap_or_default(),
        }),
        cx,
        args,
    )
}
