//! The brewing stand, and what it brews.

use super::prelude::*;
use crate::world::minecraft::{POTIONS, items::BOTTLES};

const INGREDIENT: u8 = 0;
const BOTTLE_SLOTS: [u8; 3] = [1, 2, 3];
const FUEL: u8 = 4;
/// The brews in one blaze powder.
const CHARGES: u16 = 20;
/// Game ticks for one brew.
const TIME: u16 = 400;

/// What each ingredient makes of an awkward potion, and whether it makes water mundane.
#[rustfmt::skip]
const EFFECTS: [(&str, &str, bool); 15] = [
    ("blaze_powder", "strength", true), ("breeze_rod", "wind_charged", true), ("ghast_tear", "regeneration", true),
    ("glistering_melon_slice", "healing", true), ("golden_carrot", "night_vision", false),
    ("magma_cream", "fire_resistance", true), ("phantom_membrane", "slow_falling", false),
    ("pufferfish", "water_breathing", false), ("rabbit_foot", "leaping", true), ("slime", "oozing", true),
    ("spider_eye", "poison", true), ("stone", "infested", true), ("sugar", "swiftness", true),
    ("turtle_helmet", "turtle_master", false), ("web", "weaving", true),
];

/// What a fermented spider eye makes of each potion.
#[rustfmt::skip]
const CORRUPTIONS: &[(&str, &str)] = &[
    ("weakness", "water mundane thick awkward strength strong_strength"), ("long_weakness", "long_mundane long_strength"),
    ("slowness", "leaping swiftness"), ("long_slowness", "long_leaping long_swiftness"),
    ("harming", "healing poison long_poison"), ("strong_harming", "strong_healing strong_poison"),
    ("invisibility", "night_vision"), ("long_invisibility", "long_night_vision"),
];

/// The ingredients that are not among [`EFFECTS`].
const MODIFIERS: &str =
    "nether_wart redstone glowstone_dust fermented_spider_eye gunpowder dragon_breath";

/// A brewing stand, which shows the bottles in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BrewingStand {
    pub first: bool,
    pub second: bool,
    pub third: bool,
}

impl Family for BrewingStand {
    const KIND: Kind = Kind::Passive;
    const PALETTE: &[PaletteEntry] = &[(
        "brewing_stand",
        "Brewing stand",
        "Brews what comes from above into the bottles from the side. Click it to fill it.",
    )];
    const ENTITY: Option<EntityLayout> = Some(("BrewingStand", &["Items"]));
    const SLOTS: Option<u8> = Some(5);
    const COUNTERS: &[Counter] = &[
        ("ticks of brewing left", Some("CookTime")),
        ("charges", Some("FuelAmount")),
        ("charges in the last fuel", Some("FuelTotal")),
    ];

    fn named(name: &str) -> Option<Self> {
        (name == "brewing_stand").then_some(Self {
            first: false,
            second: false,
            third: false,
        })
    }

    fn name(self) -> &'static str {
        "brewing_stand"
    }

    fn every() -> Vec<Self> {
        every!(first, second, third)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.flag("brewing_stand_slot_a_bit", &mut self.first);
        codec.flag("brewing_stand_slot_b_bit", &mut self.second);
        codec.flag("brewing_stand_slot_c_bit", &mut self.third);
    }

    fn material(self) -> Material {
        Material::PARTIAL.lowered(14)
    }

    fn sprite(self) -> Picture {
        let bottles = [
            (self.first, 0, -5),
            (self.second, -5, 4),
            (self.third, 5, 4),
        ];
        let filled = bottles.into_iter().filter(|&(is_there, ..)| is_there);
        let paint = Paint::dyed(PINK);
        filled.fold(paint.draw("brewing_stand"), |stand, (_, x, y)| {
            stand.with_at(paint.draw("bottle"), x, y)
        })
    }

    fn slot_for(self, offer: Offer) -> Option<u8> {
        let name = &*offer.item.name;
        let is_ingredient =
            || fits(MODIFIERS, name) || EFFECTS.iter().any(|effect| effect.0 == name);
        match offer.through {
            Dir::Up => offer.first_fit([INGREDIENT]).filter(|_| is_ingredient()),
            _ if name == "blaze_powder" => offer.first_fit([FUEL]),
            _ if name == "glass_bottle" || BOTTLES.contains(&name) => {
                offer.first_empty(BOTTLE_SLOTS)
            }
            _ => None,
        }
    }

    fn releases(self, stack: &ItemStack) -> bool {
        BOTTLE_SLOTS.contains(&stack.slot)
    }

    fn restocked(self, _: &[ItemStack], cx: &mut impl Context) {
        cx.request_work();
    }

    fn work(self, cx: &mut impl ItemContext) {
        let [mut left, mut charges, mut last_fuel] = cx.counters();
        if charges == 0 && in_slot(cx.items(), FUEL).is_some_and(|it| it.name == "blaze_powder") {
            cx.restock(|inventory| inventory.take(FUEL));
            (charges, last_fuel) = (CHARGES, CHARGES);
        }
        let brewed = |slot| {
            brew(
                in_slot(cx.items(), slot)?,
                &in_slot(cx.items(), INGREDIENT)?.name,
            )
        };
        let results = Vec::from_iter(BOTTLE_SLOTS.into_iter().filter_map(brewed));
        left = match left {
            _ if results.is_empty() || charges == 0 => 0,
            0 => TIME,
            1 => {
                charges -= 1;
                cx.restock(|inventory| {
                    inventory.take(INGREDIENT);
                    for potion in results {
                        inventory.take(potion.slot);
                        inventory.put(potion.slot, potion);
                    }
                });
                0
            }
            _ => left - 1,
        };
        cx.set_counters([left, charges, last_fuel]);
        let [first, second, third] = BOTTLE_SLOTS.map(|slot| in_slot(cx.items(), slot).is_some());
        cx.block().show(Self {
            first,
            second,
            third,
        });
        if left > 0 {
            cx.block().request_work();
        }
    }
}

/// What an ingredient makes of a potion.
fn brew(potion: &ItemStack, ingredient: &str) -> Option<ItemStack> {
    let kind = potion.potion().filter(|_| potion.count == 1)?;
    let rebottled = |name: &str| {
        Some(ItemStack {
            name: name.to_owned(),
            ..potion.clone()
        })
    };
    let effect = EFFECTS.iter().find(|effect| effect.0 == ingredient);
    let result = match (kind, ingredient, effect) {
        (_, "gunpowder", _) if potion.name == BOTTLES[0] => return rebottled(BOTTLES[1]),
        (_, "dragon_breath", _) if potion.name == BOTTLES[1] => return rebottled(BOTTLES[2]),
        (_, "fermented_spider_eye", _) => first_fit(CORRUPTIONS, kind)?.to_owned(),
        ("water", "nether_wart", _) => "awkward".to_owned(),
        ("water", "glowstone_dust", _) => "thick".to_owned(),
        ("water", "redstone", _) | ("water", _, Some((.., true))) => "mundane".to_owned(),
        ("awkward", _, Some((_, effect, _))) => (*effect).to_owned(),
        (_, "redstone", _) if kind != "mundane" => format!("long_{kind}"),
        (_, "glowstone_dust", _) => format!("strong_{kind}"),
        _ => return None,
    };
    let variant = POTIONS.iter().position(|&known| known == result)? as u16;
    Some(ItemStack {
        variant,
        ..potion.clone()
    })
}
