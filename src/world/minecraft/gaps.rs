//! What the game would do, and is not simulated. A build that may depend on it is told where.

use super::{Block, Part, names};
use crate::world::{Grid, ItemStack, Pos};

/// Something that the game does, and that is not simulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[allow(missing_docs, reason = "each is described by its message")]
pub enum Gap {
    #[strum(to_string = "commands are not run")]
    Commands,
    #[strum(to_string = "liquid does not flow")]
    Flow,
    #[strum(to_string = "minecarts do not move")]
    Minecarts,
    #[strum(to_string = "a blast damages and throws nothing")]
    Blast,
    #[strum(to_string = "fire does not spread or go out")]
    Fire,
    #[strum(to_string = "what is shot does not fly")]
    Projectiles,
    #[strum(to_string = "what is thrown or pushed falls straight down")]
    Throws,
    #[strum(to_string = "nothing grows, decays or ages")]
    Growth,
    #[strum(to_string = "mobs and boats are not simulated")]
    Mobs,
    #[strum(to_string = "a plant or a fitting does not break with its support")]
    Support,
    #[strum(to_string = "its grid matches no known recipe, though `recipes` can add some")]
    Recipe,
    #[strum(to_string = "it is not a known block, and so does nothing")]
    Unknown,
}

#[rustfmt::skip]
const BLOCKS: &[(Gap, &str)] = &[
    (Gap::Commands, "*command_block structure_block jigsaw"),
    (Gap::Flow, "*water *lava bubble_column sponge"),
    (Gap::Minecarts, "*rail"),
    (Gap::Blast, "*tnt"),
    (Gap::Fire, "*fire"),
    (Gap::Growth, "wheat carrots potatoes beetroot nether_wart melon_stem pumpkin_stem *_crop reeds bamboo kelp cactus cocoa
        *_sapling *_propagule *vine* sweet_berry_bush chorus_flower budding_amethyst pointed_dripstone frosted_ice
        *eyeblossom potent_sulfur"),
    (Gap::Mobs, "*_spawner vault creaking_heart beehive bee_nest sculk_catalyst turtle_egg sniffer_egg frog_spawn dried_ghast
        *portal end_gateway"),
];

/// These change by themselves so seldom that only an observer makes it matter.
const AGEING: &str =
    "grass_block mycelium dirt farmland ice *redstone_ore *_mushroom cauldron copper_* cut_copper*
    chiseled_copper double_cut_copper* exposed_* weathered_* lightning_rod";

/// What a dispenser does with these items is not simulated.
#[rustfmt::skip]
const DISPENSED: &[(Gap, &str)] = &[
    (Gap::Mobs, "*_spawn_egg *boat *_raft armor_stand shears"),
    (Gap::Projectiles, "*arrow snowball egg blue_egg brown_egg splash_potion lingering_potion experience_bottle *_charge
        firework_rocket trident"),
    (Gap::Growth, "bone_meal"),
];

/// A block whose part in a build is not wholly simulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unsimulated {
    /// What is missing.
    pub gap: Gap,
    /// The block.
    pub block: Block,
    /// Where it is.
    pub at: Pos,
}

impl std::fmt::Display for Unsimulated {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { gap, block, at } = self;
        write!(
            f,
            "`{}` at {at}: {gap}",
            block.bedrock_name().escape_debug()
        )
    }
}

impl Gap {
    /// What is missing when a dispenser uses an item.
    pub(crate) fn of_dispensing(item: &str) -> Option<Self> {
        names::first_fit(DISPENSED, item)
    }
}

impl Block {
    /// What the game would do with it and with its items that is not simulated.
    pub fn gap(self, items: &[ItemStack]) -> Option<Gap> {
        let name = self.present_name();
        match self.part {
            Part::Dispenser(_) => (items.iter()).find_map(|item| Gap::of_dispensing(&item.name)),
            Part::Plain(_) if !names::is_listed(&name) => Some(Gap::Unknown),
            _ if self.is_wild_leaves() => Some(Gap::Growth),
            _ => names::first_fit(BLOCKS, &name).filter(|_| !name.ends_with("campfire")),
        }
    }

    /// What an observer of it would see in the game, and misses here.
    pub(crate) fn unseen_changes(self) -> Option<Gap> {
        let name = self.present_name();
        let ages =
            names::fits(AGEING, &name) && !name.ends_with("_ore") || name.contains("redstone_ore");
        let by_itself = |gap: &Gap| !matches!(gap, Gap::Minecarts | Gap::Blast);
        (self.gap(&[]).filter(by_itself)).or(ages.then_some(Gap::Growth))
    }

    /// Whether it is leaves that no player placed, which decay when their tree goes.
    pub(crate) fn is_wild_leaves(self) -> bool {
        let states = self.appearance.states();
        let stays = ["persistent_bit", "persistent"].map(|key| states.get(key)?.number());
        self.appearance.name().contains("leaves") && !stays.contains(&Some(1))
    }
}

impl Unsimulated {
    /// Adds it to a list, unless that has it or has enough places for its gap.
    pub(crate) fn add_to(self, list: &mut Vec<Self>) {
        const PLACES: usize = 3;
        let mut like = list.iter().filter(|other| other.gap == self.gap);
        if like.clone().count() < PLACES && like.all(|other| other.at != self.at) {
            list.push(self);
        }
    }

    /// Every such block of a grid.
    pub fn all_in(grid: &Grid) -> impl Iterator<Item = Self> {
        let may_have_gap =
            |block: Block| matches!(block.part, Part::Dispenser(_)) || block.gap(&[]).is_some();
        let mut known = rustc_hash::FxHashMap::default();
        let cells = grid.find(move |cell| cell.block.minecraft().is_some_and(may_have_gap));
        cells.filter_map(move |(at, cell)| {
            let block = cell.block.minecraft()?;
            let own = *known.entry(block).or_insert_with(|| block.gap(&[]));
            let gap = own.or_else(|| block.gap(grid.items(at)))?;
            Some(Self { gap, block, at })
        })
    }

    /// A sentence for each gap among some blocks, which names each kind of block and its first place.
    pub fn summarise(all: impl IntoIterator<Item = Self>) -> Vec<String> {
        const MOST_NAMED: usize = 6;
        let mut kinds =
            std::collections::BTreeMap::<_, std::collections::BTreeMap<_, (Pos, usize)>>::new();
        for Self { gap, block, at } in all {
            let (first, count) = kinds
                .entry(gap)
                .or_default()
                .entry(block.appearance.name())
                .or_insert((at, 0));
            (*first, *count) = (at.min(*first), *count + 1);
        }
        let sentences = kinds.into_iter().map(|(gap, blocks)| {
            let named = blocks
                .iter()
                .take(MOST_NAMED)
                .map(|(name, (first, count))| {
                    let others = (*count > 1).then(|| format!(" and {} more", count - 1));
                    format!(
                        "`{}` at {first}{}",
                        name.escape_debug(),
                        others.unwrap_or_default()
                    )
                });
            let rest = if blocks.len() > MOST_NAMED {
                ", and other blocks"
            } else {
                ""
            };
            format!(
                "Not simulated: {}{rest}: {gap}.",
                itertools::join(named, ", ")
            )
        });
        sentences.collect()
    }
}
