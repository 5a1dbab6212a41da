//! What a dispenser does with each item.

use super::{
    Cart, GaugeKind,
    dropper::{SLOTS, draw_item},
    prelude::*,
};
use crate::world::{States, minecraft::WATERLOGGED};

/// The fires that one flint and steel lights.
const FLINT_USES: u16 = 65;
/// The last stage of a crop's `growth`.
const RIPE: i32 = 7;

/// Uses one item on the cell in front.
pub(super) fn dispense(facing: Dir, cx: &mut impl ItemContext) {
    let Some(item) = draw_item(cx) else {
        return cx.block().vibrate(Sound::On);
    };
    let used = use_item(&item, cx.block().pos().step(facing), cx);
    if used == Use::Keep {
        return;
    }
    cx.restock(|inventory| inventory.take(item.slot));
    match used {
        Use::Keep | Use::Spend => {}
        Use::Eject => cx.eject(facing, item),
        Use::Wear if item.wear + 1 >= FLINT_USES => {}
        Use::Wear => {
            let wear = item.wear + 1;
            cx.restock(|inventory| inventory.put(item.slot, ItemStack { wear, ..item }));
        }
        Use::Exchange(name) => {
            let new = ItemStack::new(name, 1);
            let own = (cx.block().edition() == Edition::Java).then_some(item.slot);
            match own
                .into_iter()
                .chain(0..SLOTS)
                .find(|&slot| in_slot(cx.items(), slot).is_none())
            {
                Some(slot) => _ = cx.restock(|inventory| inventory.put(slot, new)),
                None => cx.eject(facing, new),
            }
        }
    }
}

/// What becomes of an item.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Eject,
    Keep,
    Spend,
    Wear,
    /// It is spent, and this goes into the first empty slot. Java tries the item's own first.
    Exchange(&'static str),
}

/// Uses an item on the cell in front.
fn use_item(item: &ItemStack, at: Pos, items: &mut impl ItemContext) -> Use {
    let name = &*item.name;
    if name.ends_with("shulker_box") {
        if !items.block().material_at(at).yields {
            return Use::Keep;
        }
        let name = if name == "shulker_box" {
            "undyed_shulker_box"
        } else {
            name
        };
        items.place_filled(at, named(name), item.contents.clone());
        return Use::Spend;
    }
    if name == "bone_meal" {
        return fertilise(at, items);
    }
    let cx = items.block();
    match name {
        "water_bucket" | "lava_bucket" | "powder_snow_bucket" => {
            pour(name.trim_end_matches("_bucket"), at, cx)
        }
        "bucket" => scoop(at, cx),
        "flint_and_steel" => light(at, cx),
        "glass_bottle" => bottle(at, cx),
        "tnt" => {
            cx.let_go(Thing::Tnt, at);
            cx.vibrate_at(at, Sound::Summoning.into());
            Use::Spend
        }
        "glowstone" => {
            let charged = cx.visit(
                at,
                |part, cx| matches!(part, Part::Gauge(it) if it.charge(cx)),
            );
            if charged == Some(true) {
                Use::Spend
            } else {
                Use::Eject
            }
        }
        _ if name.ends_with("minecart") => {
            let cart = name.parse().unwrap_or(Cart::Minecart);
            let below = cx.material_at(at).yields.then(|| at.step(Dir::Down));
            let put_on = |pos| {
                cx.visit(pos, |part, cx| {
                    part.cart().is_none() && part.set_cart(Some(cart), cx)
                }) == Some(true)
            };
            if [at].into_iter().chain(below).any(put_on) {
                Use::Spend
            } else {
                Use::Eject
            }
        }
        _ => {
            let Some(gap) = Gap::of_dispensing(name) else {
                return Use::Eject;
            };
            cx.report(gap);
            if gap != Gap::Projectiles {
                return if name == "shears" {
                    Use::Keep
                } else {
                    Use::Spend
                };
            }
            cx.record(EventKind::Ejected);
            cx.vibrate(Sound::Shot);
            Use::Spend
        }
    }
}

fn named(name: &str) -> Block {
    Block::from_bedrock(name, States::new())
}

/// The liquid that a bucket can take from a block's cell.
fn source(block: Block) -> Option<&'static str> {
    let is_source = block
        .state("liquid_depth")
        .or(block.state("level"))
        .unwrap_or(0)
        == 0;
    match block.present_name().trim_start_matches("flowing_") {
        "water" if is_source => Some("water_bucket"),
        "lava" if is_source => Some("lava_bucket"),
        "powder_snow" => Some("powder_snow_bucket"),
        _ => (block.state(WATERLOGGED) == Some(1)).then_some("water_bucket"),
    }
}

fn pour(liquid: &str, at: Pos, cx: &mut impl Context) -> Use {
    let (block, material) = (cx.block_at(at), cx.material_at(at));
    // Water washes away what has no body, but for the parts that Bedrock lets stand in it.
    let survives = |block: Block| {
        let stands = "*rail *_button lever *_repeater *_comparator *_pressure_plate *_door *trapdoor *fence_gate *_sign
            *_banner ladder tripwire_hook *frame";
        material.height > 0 || fits(stands, &block.present_name())
    };
    match block {
        _ if material.yields => cx.replace(at, Some(named(liquid))),
        Some(block) if material.mobility == Mobility::Breaks && !survives(block) => {
            cx.replace(at, Some(named(liquid)))
        }
        Some(block) if liquid == "water" && material.joint != Joint::Face && !material.conducts => {
            cx.replace(at, Some(block.with_state(WATERLOGGED, true)));
        }
        _ => return Use::Eject,
    }
    cx.vibrate_at(at, Sound::Placing.into());
    Use::Exchange("bucket")
}

fn scoop(at: Pos, cx: &mut impl Context) -> Use {
    let Some((block, bucket)) = cx.block_at(at).and_then(|it| Some((it, source(it)?))) else {
        return Use::Eject;
    };
    let drained =
        (block.state(WATERLOGGED) == Some(1)).then(|| block.with_state(WATERLOGGED, false));
    cx.replace(at, drained);
    cx.vibrate_at(at, Sound::Breaking.into());
    Use::Exchange(bucket)
}

fn light(at: Pos, cx: &mut impl Context) -> Use {
    let is = |block: Block, patterns| fits(patterns, &block.present_name());
    let (lit, sound) = match cx.block_at(at) {
        None if cx.material_at(at).yields => (named("fire"), Sound::Placing),
        Some(Block {
            part: Part::Tnt(tnt),
            ..
        }) => {
            cx.visit(at, |_, cx| tnt.prime(cx));
            return Use::Wear;
        }
        Some(block) if block.state(WATERLOGGED) == Some(1) => return Use::Keep,
        Some(block) if is(block, "*campfire") && block.state("extinguished") == Some(1) => {
            (block.with_state("extinguished", false), Sound::Change)
        }
        Some(block) if is(block, "*candle *candle_cake") && block.state("lit") != Some(1) => {
            (block.with_state("lit", true), Sound::Change)
        }
        _ => return Use::Keep,
    };
    cx.replace(at, Some(lit));
    cx.vibrate_at(at, sound.into());
    Use::Wear
}

fn bottle(at: Pos, cx: &mut impl Context) -> Use {
    match cx.block_at(at) {
        Some(block) if source(block) == Some("water_bucket") => Use::Exchange("potion"),
        Some(Block {
            part: Part::Gauge(hive),
            ..
        }) if hive.kind == GaugeKind::Hive && hive.is_full() => {
            cx.visit(at, |_, cx| hive.set(Level::MIN, cx));
            Use::Exchange("honey_bottle")
        }
        _ => Use::Eject,
    }
}

fn fertilise(at: Pos, items: &mut impl ItemContext) -> Use {
    let Some(block) = items.block().block_at(at).map(Block::respelled) else {
        return Use::Keep;
    };
    let (name, growth) = (block.bedrock_name(), block.state("growth").unwrap_or(0));
    let grown = match name {
        "wheat" | "carrots" | "potatoes" | "melon_stem" | "pumpkin_stem" if growth < RIPE => {
            growth + 2 + items.roll(4) as i32
        }
        "sweet_berry_bush" if growth < 3 => growth + 1,
        "wheat" | "carrots" | "potatoes" | "melon_stem" | "pumpkin_stem" | "sweet_berry_bush" => {
            return Use::Keep;
        }
        _ => {
            items.block().report(Gap::Growth);
            return if block.gap(&[]) == Some(Gap::Growth) {
                Use::Spend
            } else {
                Use::Keep
            };
        }
    };
    items
        .block()
        .replace(at, Some(block.with_state("growth", grown.min(RIPE))));
    Use::Spend
}
