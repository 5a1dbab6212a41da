//! What a player, a mob or the sun does. Each is carried out in the next tick's input stage.

use crate::command::{
    Verb,
    args::Args,
    catalogue::verb,
    context::Context,
    error::{Result, refuse},
};
use crate::{
    analysis::Drive,
    sim::Action,
    world::{
        ItemStack, Marker, Pos,
        minecraft::{Part, Strength, parts::Cart, stack_limit},
    },
};

#[rustfmt::skip]
pub(super) const VERBS: &[Verb] = &[
    verb("use", "POS", "Clicks a block", |cx, args| act(Action::Use(args.pos()?), cx, args)),
    verb("place", "POS BLOCK", "Places a block", |cx, args| act(Action::Place(args.pos()?, args.block()?), cx, args)),
    verb("break", "POS", "Removes a block and leaves its wires", |cx, args| act(Action::Break(args.pos()?), cx, args)),
    verb("stand", "POS [MOBS]", "Sets how many mobs stand on a Minecraft plate, string or dripleaf; one by default", |cx, args| counted(Action::Stand, cx, args)),
    verb("open", "POS [PLAYERS]", "Sets how many players have a Minecraft container open; one by default", |cx, args| counted(Action::Open, cx, args)),
    verb("drop", "POS NAME COUNT", "Lets go of a stack of items, which falls straight down", drop_items),
    verb("shoot", "POS [STRENGTH]", "Hits a target, a wooden button, a bell or a dripleaf with an arrow; strength 0 pulls it out of a button", shoot),
    verb("time", "TIME", "Sets the time of day: 0 to 23999, `day`, `noon`, `night` or `midnight`", time),
    verb("marker", "POS [KIND]", "Drops a stand-in: a Terraria `player` or `npc`, or on a rail a `minecart`, `chest_minecart` or `hopper_minecart`", marker),
    verb("marker remove", "POS", "Removes the markers in a cell", |cx, args| act(Action::RemoveMarkers(args.pos()?), cx, args)),
];

fn act(action: Action, cx: &mut Context, args: &Args) -> Result {
    args.end()?;
    cx.act(action);
    Ok(())
}

fn counted(action: fn(Pos, u16) -> Action, cx: &mut Context, args: &mut Args) -> Result {
    let (pos, count) = (
        args.pos()?,
        args.optional(|args| args.number_in("a count", 0, u16::MAX))?,
    );
    act(action(pos, count.unwrap_or(1)), cx, args)
}

fn drop_items(cx: &mut Context, args: &mut Args) -> Result {
    let (pos, name) = (args.pos()?, args.word("an item")?);
    let item = ItemStack::typed(name).or_else(|unknown| refuse(unknown.to_string()))?;
    let count = args.number_in("a count", 1, stack_limit(&item.name))?;
    act(Action::Drop(pos, ItemStack { count, ..item }), cx, args)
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
    let at = args.pos()?;
    if let Some(cart) = args.maybe::<Cart>() {
        let block = cx.sim.cell(at).block;
        if block.part().and_then(Part::track).is_none() {
            return refuse(format!("{at} holds {block}, which is not a rail"));
        }
        return act(Action::AddCart(at, cart), cx, args);
    }
    let kind = args.optional(|args| args.choice("player, npc or a kind of minecart"))?;
    act(
        Action::AddMarker(Marker {
            at,
            kind: kind.unwrap_or_default(),
        }),
        cx,
        args,
    )
}
