//! The block entities and pending ticks of a `.mcstructure` that is being written.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    compound, entity, java,
    original::Original,
    palette,
    structure_blocks::Palette,
    structure_writer::{FORMAT, triple},
};
use crate::{
    formats::{
        error::{Cause, Result},
        limits,
        nbt::{Compound, Kind},
    },
    world::{
        Block, Build, Grid, MovingBlock, Pos, Region, TileData,
        minecraft::{self, Arm, Part, Stored, StoredItem, item_named, parts},
    },
};

/// Writes one block entity after another, and works out each distinct block and item once.
pub struct Entities<'a> {
    build: &'a Build,
    /// Where the build's origin lies in the game's world.
    in_game: Pos,
    blocks: FxHashMap<minecraft::Block, Stored>,
    /// The items that are written under the names that they have.
    sound_items: FxHashSet<String>,
}

impl<'a> Entities<'a> {
    pub fn new(build: &'a Build, in_game: Pos, original: Option<&Original>) -> Self {
        Self {
            build,
            in_game,
            blocks: FxHashMap::default(),
            sound_items: original.map(Original::item_names).unwrap_or_default(),
        }
    }

    /// `block_position_data`: the block entities and pending ticks, by cell index.
    pub fn by_index(mut self, area: Region, palette: &mut Palette) -> Result<Compound> {
        let (build, entities) = (self.build, self.all(palette)?);
        let mut extras: BTreeMap<Pos, Compound> = entities
            .into_iter()
            .map(|(pos, entity)| (pos, compound().compound("block_entity_data", &entity)))
            .collect();
        let mut add = |pos, entry: &dyn Fn(Compound) -> Compound| {
            let extra = extras.remove(&pos).unwrap_or_else(compound);
            extras.insert(pos, entry(extra));
        };
        for (pos, data) in build.grid.all_data() {
            if let Some(queue) =
                entity::kept(&data.native).find(|(name, _)| name == entity::TICK_QUEUE)
            {
                add(pos, &|extra| extra.tags([queue.clone()]));
            }
        }
        for wait in &build.redstone.scheduled {
            let tick = compound().int("tick_delay", wait.ticks.into()).payload();
            add(wait.at, &|extra| {
                extra.list(entity::TICK_QUEUE, Kind::Compound, [&tick])
            });
        }
        limits::RECORDS.check(extras.len())?;
        let size = area.size();
        let inside = extras.iter().filter(|&(&pos, _)| area.contains(pos));
        Ok(inside.fold(compound(), |all, (&pos, extra)| {
            let offset = pos - area.min;
            let index = (offset.x * size.y + offset.y) * size.z + offset.z;
            all.compound(&index.to_string(), extra)
        }))
    }

    fn all(&mut self, palette: &mut Palette) -> Result<FxHashMap<Pos, Compound>> {
        let (Build { grid, redstone, .. }, in_game) = (self.build, self.in_game);
        let always = |block: minecraft::Block| {
            let (stored, nothing) = (palette::stored(block.into()), TileData::default());
            entity::write(block, &stored, &nothing, in_game).is_some()
        };
        let positions = grid
            .find(|cell| cell.block.minecraft().is_some_and(always))
            .map(|(pos, _)| pos)
            .filter(|&pos| grid.data(pos).is_none())
            .chain(grid.all_data().map(|(pos, _)| pos));
        let mut entities = FxHashMap::default();
        for pos in positions {
            entities.extend(self.one(pos, grid.block(pos))?.map(|entity| (pos, entity)));
        }

        let mut loads = BTreeMap::<Pos, Vec<_>>::new();
        for moving in &redstone.moving {
            let load = loads.entry(moving.piston).or_default();
            load.extend(triple(in_game + moving.at - moving.toward.offset()));
            let inner = self.one(moving.at, moving.block)?;
            let carrier = carrier(moving, grid, in_game, inner, palette);
            entities.insert(moving.at, carrier);
        }
        let mut amend = |pos, change: &dyn Fn(Compound) -> Compound| {
            let changed = entities.remove(&pos).map(change);
            entities.extend(changed.map(|entity| (pos, entity)));
        };
        for (piston, load) in loads {
            amend(piston, &|arm| arm.list("AttachedBlocks", Kind::Int, &load));
        }
        for wait in &redstone.cooldowns {
            amend(wait.at, &|hopper| {
                hopper.int("TransferCooldown", i32::from(wait.ticks.div_ceil(2)) + 1)
            });
        }
        Ok(entities)
    }

    /// The block entity of a block with the contents of a cell.
    fn one(&mut self, pos: Pos, whole: Block) -> Result<Option<Compound>> {
        let Some(mut block) = whole.minecraft() else {
            return Ok(None);
        };
        // The game needs one half of a double chest to lead.
        if let Some(side) = block.part.half().and_then(|own| own.pair)
            && let Some(other) = self
                .build
                .grid
                .block(pos.step(side))
                .part()
                .and_then(Part::half)
            && Some(other.leads) == block.part.half().map(|own| own.leads)
        {
            block.part = block.part.paired(side, pos < pos.step(side));
        }
        let data = self.build.grid.data(pos);
        let mut data = data.map_or_else(TileData::default, |data| java::translated(block, data));
        for stack in &mut data.items {
            if !self.is_sound(&stack.name)
                && let Some(item) = StoredItem::of(&stack.name)
            {
                entity::rename(stack, item);
            }
        }
        // What is not simulated, such as a campfire, has its items in its native data.
        let stacks = || {
            data.items
                .iter()
                .flat_map(|it| [it].into_iter().chain(&it.contents))
        };
        let mut names = Vec::from_iter(stacks().map(|stack| stack.name.clone()));
        if let Some(native) = entity::native_tag(&data.native) {
            entity::each_item(native, &mut |name| names.push(name.to_owned()));
        }
        for native in stacks().flat_map(|it| entity::native_tag(&it.native)) {
            entity::each_item(native, &mut |name| names.push(name.to_owned()));
        }
        let is_misfit = |name: &&String| !self.is_sound(name) && StoredItem::of(name).is_none();
        if let Some(name) = names.iter().find(is_misfit) {
            return Err(misfit(name, pos));
        }
        let stored = (self.blocks.entry(block)).or_insert_with(|| palette::stored(whole));
        Ok(entity::write(block, stored, &data, self.in_game + pos))
    }

    fn is_sound(&mut self, name: &str) -> bool {
        self.sound_items.contains(name)
            || (StoredItem::of(name).is_some_and(|item| item.name == name)
                && self.sound_items.insert(name.to_owned()))
    }
}

fn misfit(item: &str, pos: Pos) -> Cause {
    let hint = item_named(item).err();
    let hint = hint.map(|unknown| format!(" (the nearest is `{}`)", unknown.nearest));
    Cause::CannotHold {
        format: FORMAT.to_owned(),
        what: format!(
            "the item `{}`{}",
            item.escape_debug(),
            hint.unwrap_or_default()
        ),
        place: pos.to_string(),
    }
}

/// The block entity of a block in mid-push, around that of the block itself.
fn carrier(
    moving: &MovingBlock,
    grid: &Grid,
    in_game: Pos,
    inner: Option<Compound>,
    palette: &mut Palette,
) -> Compound {
    let piston = in_game + moving.piston;
    let expanding = matches!(
        grid.block(moving.piston).part(),
        Some(Part::Piston(parts::Piston {
            arm: Arm::Extending,
            ..
        }))
    );
    let carrier = entity::located(compound(), in_game + moving.at)
        .text("id", "MovingBlock")
        .byte("isMovable", true)
        .byte("expanding", expanding)
        .tags(entity::native_tag(&palette.entry(moving.block)).map(|it| ("movingBlock", it)))
        .compound(
            "movingBlockExtra",
            &palette::write(&palette::stored(Block::Air)),
        )
        .int("pistonPosX", piston.x)
        .int("pistonPosY", piston.y)
        .int("pistonPosZ", piston.z);
    match inner {
        Some(inner) => carrier.compound("movingEntity", &inner),
        None => carrier,
    }
}
