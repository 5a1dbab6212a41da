//! The composter.

use super::prelude::*;
use crate::world::Dice;

/// The level at which it takes no more, and ripens.
const FULL: u8 = 7;
/// Game ticks that it takes to ripen.
const RIPENING: u64 = 20;

/// The chance in a hundred that an item raises its level. The first row that fits counts.
#[rustfmt::skip]
const CHANCES: &[(usize, &str)] = &[
    (100, "cake pumpkin_pie"),
    (85, "bread cookie baked_potato hay_block *wart_block *_mushroom_block flowering_azalea torchflower pitcher_plant"),
    (50, "cactus sugar_cane melon_slice vine twisting_vines weeping_vines tall_grass dried_kelp_block nether_sprouts
        glow_lichen azalea_leaves_flowered"),
    (30, "*_seeds *_sapling *_leaves short_grass *kelp *_berries seagrass *moss_carpet pale_hanging_moss hanging_roots
        mangrove_roots mangrove_propagule pink_petals small_dripleaf_block pitcher_pod leaf_litter wildflowers bush
        firefly_bush cactus_flower *_dry_grass"),
    (65, "wheat carrot potato beetroot apple cocoa_beans nether_wart *_mushroom mushroom_stem *_fungus crimson_roots
        warped_roots pumpkin carved_pumpkin melon_block *moss_block *fern azalea big_dripleaf waterlily sea_pickle
        shroomlight *blossom *_tulip dandelion cornflower sunflower allium azure_bluet blue_orchid lilac lily_of_the_valley
        oxeye_daisy peony poppy rose_bush wither_rose"),
];

/// A composter. At level 8 it holds one bone meal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Composter {
    pub level: Level,
}

impl Family for Composter {
    const KIND: Kind = Kind::Passive;
    const PALETTE: &[PaletteEntry] = &[(
        "composter",
        "Composter",
        "Turns plants from above into bone meal. A comparator reads its level, which a click steps.",
    )];
    const SAVES_TICKS: bool = true;

    fn named(name: &str) -> Option<Self> {
        (name == "composter").then_some(Self { level: Level::MIN })
    }

    fn name(self) -> &'static str {
        "composter"
    }

    fn every() -> Vec<Self> {
        every!(level)
    }

    fn bedrock(&mut self, codec: &mut Codec) {
        codec.number("composter_fill_level", &mut self.level, Level::MAX.into());
    }

    fn material(self) -> Material {
        Material::LEDGE
    }

    fn java_material(self) -> Material {
        Material::PARTIAL.joined(Joint::Face)
    }

    fn sprite(self) -> Picture {
        let contents = if self.is_ripe() { WHITE } else { MOSS };
        Paint::dyed(WOOD)
            .draw("tub")
            .with(Picture::filling(contents, self.level.get(), FULL))
    }

    fn reading(self, _: &[ItemStack]) -> Option<Strength> {
        Some(Strength::clamped(self.level.into()))
    }

    fn adjusted(self) -> Option<Self> {
        Some(Self {
            level: self.level.stepped(),
        })
    }

    fn click(self, cx: &mut impl Context) {
        self.step(cx);
    }

    fn start(self, cx: &mut impl Context) {
        if self.level.get() == FULL {
            cx.schedule(RIPENING);
        }
    }

    fn scheduled_tick(self, cx: &mut impl Context) {
        if self.level.get() == FULL {
            self.step(cx);
        }
    }
}

impl Composter {
    pub(crate) fn is_ripe(self) -> bool {
        self.level == Level::MAX
    }

    /// Whether it would use an item up.
    pub(crate) fn takes(self, item: &ItemStack, through: Dir) -> bool {
        through == Dir::Up && self.level.get() < FULL && first_fit(CHANCES, &item.name).is_some()
    }

    /// Uses up an item that it takes.
    pub(crate) fn compost(self, item: &ItemStack, dice: &mut Dice, cx: &mut impl Context) {
        if self.level == Level::MIN || Some(dice.roll(100)) < first_fit(CHANCES, &item.name) {
            self.step(cx);
        }
    }

    /// Goes to the next level, or from ripe to empty.
    pub(crate) fn step(self, cx: &mut impl Context) {
        let next = Self {
            level: self.level.stepped(),
        };
        cx.show(next);
        cx.reading_changed();
        next.start(cx);
    }
}
