//! Gives blocks their block entities and pending ticks, as Java's rules need them.

use super::{Translator, fields::bare};
use crate::{
    formats::{
        error::Result,
        limits,
        minecraft::{
            assembly::{Assembly, wait},
            entity,
        },
        nbt::Tag,
    },
    world::{
        Dir, MovingBlock, Pos, ScheduledTick, States, TileData,
        minecraft::{Block, Part, fits},
    },
};

/// The `id` of each kind of block entity that several blocks share, with their names.
#[rustfmt::skip]
const SHARED_IDS: [(&str, &str); 16] = [
    ("banner", "*_banner"), ("bed", "*_bed"), ("beehive", "bee_nest"), ("brushable_block", "suspicious_*"),
    ("campfire", "*campfire"), ("chest", "*copper_chest"), ("command_block", "*command_block"),
    ("copper_golem_statue", "*_statue"), ("hanging_sign", "*_hanging_sign"), ("mob_spawner", "spawner"),
    ("piston", "moving_piston"), ("shelf", "*_shelf"), ("shulker_box", "*shulker_box"), ("sign", "*sign"),
    ("skull", "*_skull"), ("skull", "creeper*_head dragon*_head piglin*_head player*_head zombie*_head"),
];

/// The blocks whose block entity has their own name.
const OWN_IDS: &str = "barrel beacon beehive bell blast_furnace brewing_stand calibrated_sculk_sensor chest
    chiseled_bookshelf comparator conduit crafter creaking_heart daylight_detector decorated_pot dispenser dropper
    enchanting_table end_gateway end_portal ender_chest furnace hopper jigsaw jukebox lectern sculk_catalyst
    sculk_sensor sculk_shrieker smoker structure_block test_block test_instance_block trapped_chest trial_spawner vault";

/// The `id` of the block entity that Java gives the block of this name, if it gives one.
pub fn entity_id(name: &str) -> Option<&'static str> {
    let name = Some(bare(name)).filter(|name| !name.contains(':'))?;
    let own = OWN_IDS.split_whitespace().find(|&id| id == name);
    own.or_else(|| Some(SHARED_IDS.iter().find(|(_, names)| fits(names, name))?.0))
}

impl Translator {
    /// Gives the block in a cell its block entity.
    pub fn add_entity(&mut self, assembly: &mut Assembly, pos: Pos, java: Tag) -> Result<()> {
        let Some(block) = assembly.canvas.grid().block(pos).minecraft() else {
            return Ok(());
        };
        let (refined, data) = match block.part {
            Part::Moving(_) => return self.add_load(assembly, pos, java),
            _ => self.with_entity(block, java),
        };
        if let Part::Hopper(_) = block.part {
            // A hopper acts in the tick in which this reaches 0.
            let cooldown = java.int_at("TransferCooldown").filter(|&ticks| ticks > 1);
            (assembly.redstone.cooldowns).extend(cooldown.map(|ticks| wait(pos, ticks - 1)));
        }
        if refined != block {
            assembly.set_block(pos, refined.into())?;
        }
        assembly.canvas.update_data(pos, |old| *old = data)
    }

    /// A block as its block entity describes it, and its contents.
    fn with_entity(&mut self, block: Block, java: Tag) -> (Block, TileData) {
        /// More than a machine has; a library need not be held twice.
        const MOST_REMEMBERED: usize = 4096;
        let mut key = (block, Vec::with_capacity(java.bytes().len()));
        for (name, tag) in java.entries() {
            if !matches!(&*name, "x" | "y" | "z" | "Pos") {
                key.1.extend(name.as_bytes());
                key.1.push(tag.kind() as u8);
                key.1.extend(tag.bytes());
            }
        }
        if let Some(known) = self.entities.get(&key) {
            return known.clone();
        }
        let bedrock = self.entity(block, java).payload();
        let (mut refined, mut data) =
            entity::native_tag(&bedrock).map_or((block, TileData::default()), |bedrock| {
                let block = entity::refine(block, bedrock);
                (block, entity::contents(block, bedrock))
            });
        match (block.part, refined.part) {
            // A client is never told a comparator's output, and saves 0 even for a lit one.
            (Part::Comparator(shown), Part::Comparator(saved))
                if !(shown.strength.is_on() && saved.strength.is_on()) =>
            {
                refined = block
            }
            (Part::Crafter(_), _) => {
                let left = java.int_at("crafting_ticks_remaining");
                data.counters[0] = left.and_then(|left| left.try_into().ok()).unwrap_or(0);
            }
            _ => {}
        }
        if self.entities.len() < MOST_REMEMBERED {
            self.entities.insert(key, (refined, data.clone()));
        }
        (refined, data)
    }

    /// Notes what a moving block carries.
    fn add_load(&self, assembly: &mut Assembly, at: Pos, java: Tag) -> Result<()> {
        let [Some(carried), facing, progress, extending, source] =
            java.pick(["blockState", "facing", "progress", "extending", "source"])
        else {
            return Ok(());
        };
        let [extending, source] =
            [extending, source].map(|flag| flag.and_then(Tag::int) == Some(1));
        let facing = facing.and_then(|facing| Dir::ALL.get(facing.int()? as usize).copied());
        let facing = facing.unwrap_or(Dir::Down);
        assembly.redstone.moving.push(MovingBlock {
            at,
            block: self.block_of_tag(carried)?,
            toward: if extending { facing } else { facing.opposite() },
            // The file does not say which piston moves a block. What matters is whether it is that piston.
            piston: if source && !extending {
                at
            } else {
                at.step(facing.opposite())
            },
            turns: ((progress.and_then(Tag::float).unwrap_or(0.0) * 2.0) as u8).min(2),
        });
        limits::RECORDS.check(assembly.redstone.moving.len())
    }

    /// Adds a pending tick after the others, given its block's name, the ticks left and its priority.
    pub fn add_tick(
        &mut self,
        assembly: &mut Assembly,
        at: Pos,
        [name, left, priority]: [Option<Tag>; 3],
    ) -> Result<()> {
        let name = match name.and_then(Tag::text) {
            Some(name) if let Some(known) = self.tick_names.get(&*name) => *known,
            Some(name) => {
                limits::BLOCK_STATES.check(self.tick_names.len())?;
                let block = Block::from_java(self.present(bare(&name)), States::new());
                *self
                    .tick_names
                    .entry(name.into_owned())
                    .or_insert(block.appearance.name())
            }
            None if let Some(block) = assembly.canvas.grid().block(at).minecraft() => {
                block.appearance.name()
            }
            None => return Ok(()),
        };
        let [left, priority] = [left, priority].map(|tag| tag.and_then(Tag::int).unwrap_or(0));
        let ticks = &mut assembly.redstone.java.ticks;
        ticks.push(ScheduledTick {
            at,
            name: name.to_owned(),
            ticks: wait(at, left.saturating_sub(1)).ticks,
            priority: priority.into(),
        });
        limits::RECORDS.check(ticks.len())
    }
}
