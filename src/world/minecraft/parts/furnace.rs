//! Furnaces, blast furnaces and smokers.

use super::prelude::*;
use crate::world::minecraft::Station;

const INPUT: u8 = 0;
const FUEL: u8 = 1;
const RESULT: u8 = 2;

/// How many hundredths of an item each fuel smelts. The first row that fits counts.
#[rustfmt::skip]
const FUELS: &[(u32, &str)] = &[
    (0, "*crimson* *warped* iron_* *copper* nether_brick_fence"),
    (10_000, "lava_bucket"), (8_000, "coal_block"), (2_000, "dried_kelp_block"), (1_200, "blaze_rod"),
    (800, "coal charcoal"), (600, "*boat *_raft"), (400, "*_hanging_sign"),
    (0, "*stone_button *stone_pressure_plate *weighted_pressure_plate petrified_oak_slab *leaves"),
    (50, "stick *_sapling *azalea *_button deadbush leaf_litter *_dry_grass mangrove_propagule"),
    (25, "bamboo scaffolding"),
    (150, "wooden_pressure_plate"),
    (100, "wooden_* *_door *_sign bow crossbow bowl"),
    (150, "*oak_* *spruce_* *birch_* *jungle_* *acacia_* *mangrove_log *mangrove_wood mangrove_* *cherry_* *bamboo_* trapdoor
        fence_gate ladder banner fishing_rod chest trapped_chest barrel *bookshelf crafting_table cartography_table
        fletching_table smithing_table loom lectern composter jukebox noteblock daylight_detector"),
];

/// A furnace of any kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Furnace {
    pub kind: FurnaceKind,
    pub facing: Dir,
    pub lit: bool,
}

/// What a furnace smelts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FurnaceKind {
    /// Anything.
    Furnace,
    /// Ores and metal, twice as fast.
    BlastFurnace,
    /// Food, twice as fast.
    Smoker,
}

finite!(FurnaceKind => [Self::Furnace, Self::BlastFurnace, Self::Smoker]);

impl Family for Furnace {
    const KIND: Kind = Kind::Passive;
    const PALETTE: &[PaletteEntry] = &[
        (
            "furnace",
            "Furnace",
            "Smelts what comes from above, with fuel from the side. Click it to fill it.",
        ),
        (
            "blast_furnace",
            "Blast furnace",
            "Smelts ores and metal, twice as fast as a furnace.",
        ),
        (
            "smoker",
            "Smoker",
            "Cooks food, twice as fast as a furnace.",
        ),
    ];
    const STATE_NAMES: &[[&str; 2]] = &[
        ["furnace", "lit_furnace"],
        ["blast_furnace", "lit_blast_furnace"],
        ["smoker", "lit_smoker"],
    ];
    const IN_NAME: &[&str] = &["kind"];
    const IN_ENTITY: &[&str] = &["lit"];
    const SLOTS: Option<u8> = Some(3);
    const COUNTERS: &[Counter] = &[
        ("ticks of fire left", Some("BurnTime")),
        ("ticks smelted", Some("CookTime")),
        ("ticks in the last fuel", Some("BurnDuration")),
    ];

    fn named(name: &str) -> Option<Self> {
        let poses = iproduct!(FurnaceKind::values(), [false, true]);
        let facing = Dir::North;
        poses
            .map(|(kind, lit)| Self { kind, facing, lit })
            .find(|it| it.name() == name)
    }

    fn name(self) -> &'static str {
        Self::STATE_NAMES[self.kind as usize][usize::from(self.lit)]
    }

    fn every() -> Vec<Self> {
        every!(kind, facing, lit)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.cardinal(&mut self.facing);
    }

    fn entity(self) -> Option<EntityLayout> {
        Some((
            ["Furnace", "BlastFurnace", "Smoker"][self.kind as usize],
            &["Items"],
        ))
    }

    fn material(self) -> Material {
        Material::SOLID
    }

    fn sprite(self) -> Picture {
        let paint = Paint::dyed([GREY, NAVY, BROWN][self.kind as usize])
            .shining(ORANGE)
            .lit(self.lit);
        paint
            .draw("casing")
            .with(paint.draw("furnace").facing(self.facing))
    }

    fn glow(self) -> Option<(Rgba, u8)> {
        self.lit.then_some((ORANGE, 80))
    }

    fn is_on(self) -> Option<bool> {
        Some(self.lit)
    }

    fn direction_mut(&mut self) -> Option<&mut Dir> {
        Some(&mut self.facing)
    }

    fn can_turn(dir: Dir) -> bool {
        dir.is_horizontal()
    }

    fn slot_for(self, offer: Offer) -> Option<u8> {
        match offer.through {
            Dir::Up => offer.first_fit([INPUT]),
            _ => offer.first_fit([FUEL]).filter(|_| worth(offer.item) > 0),
        }
    }

    fn releases(self, stack: &ItemStack) -> bool {
        stack.slot == RESULT || (stack.slot == FUEL && stack.name == "bucket")
    }

    fn restocked(self, _: &[ItemStack], cx: &mut impl Context) {
        cx.request_work();
    }

    fn work(self, cx: &mut impl ItemContext) {
        let (station, time) = match self.kind {
            FurnaceKind::Furnace => (Station::Furnace, 200),
            FurnaceKind::BlastFurnace => (Station::BlastFurnace, 100),
            FurnaceKind::Smoker => (Station::Smoker, 100),
        };
        let ([mut fire, mut progress, mut last_fuel], recipes) = (cx.counters(), cx.recipes());
        fire = fire.saturating_sub(1);
        let has_room = |new: &&ItemStack| {
            in_slot(cx.items(), RESULT).is_none_or(|it| it.room_for(new) >= new.count)
        };
        let result =
            in_slot(cx.items(), INPUT).and_then(|input| recipes.smelt(station, &input.name));
        let result = result.filter(has_room);
        if let (0, Some(_), Some(fuel)) = (fire, result, in_slot(cx.items(), FUEL))
            && worth(fuel) > 0
        {
            fire = (worth(fuel) * u32::from(time) / 100) as u16;
            last_fuel = fire;
            cx.restock(|inventory| {
                if inventory
                    .take(FUEL)
                    .is_some_and(|it| it.name == "lava_bucket")
                {
                    inventory.put(FUEL, ItemStack::new("bucket", 1));
                }
            });
        }
        match result.filter(|_| fire > 0) {
            None => progress = progress.saturating_sub(2),
            Some(_) if progress < time - 1 => progress += 1,
            Some(result) => {
                progress = 0;
                cx.restock(|inventory| {
                    inventory.take(INPUT);
                    inventory.put(RESULT, result.clone());
                });
            }
        }
        cx.set_counters([fire, progress, last_fuel]);
        cx.block().show(Self {
            lit: fire > 0,
            ..self
        });
        if fire > 0 || progress > 0 {
            cx.block().request_work();
        }
    }
}

fn worth(fuel: &ItemStack) -> u32 {
    first_fit(FUELS, &fuel.name).unwrap_or(0)
}
