//! The structure that a build came from, which a save draws on for all that has not changed.

use rustc_hash::FxHashSet;

use super::{
    entity, listed_pos,
    structure::{self, Layer, Structure},
};
use crate::{
    formats::error::Result,
    progress::Progress,
    world::{Block, Build, Grid, Pos, minecraft::WATERLOGGED},
};

pub struct Original<'a> {
    pub file: Structure<'a>,
    /// The cells that the build had when it was loaded.
    grid: Grid,
}

impl<'a> Original<'a> {
    pub fn of(build: &'a Build, progress: &Progress) -> Result<Option<Self>> {
        let Some(file) = build.native.get(structure::KEY) else {
            return Ok(None);
        };
        let file = Structure::parse(file)?;
        let grid = file.assemble(progress)?.build.grid;
        Ok(Some(Self { file, grid }))
    }

    /// Where it lay in the game's world.
    pub fn origin(&self) -> Option<Pos> {
        let origin = listed_pos(self.file.root.get("structure_world_origin")?)?;
        Some(super::difference(origin, Pos::default()))
    }

    /// Whether it had this very block in a cell.
    pub fn had(&self, pos: Pos, block: Block) -> bool {
        self.file.area.contains(pos) && self.grid.block(pos) == block
    }

    /// Whether it had this block in a cell, in whatever state.
    pub fn had_in_any_state(&self, pos: Pos, block: Block) -> bool {
        match (self.grid.block(pos), block) {
            (Block::Minecraft(old), Block::Minecraft(new)) if old.appearance == new.appearance => {
                true
            }
            (Block::Minecraft(old), Block::Minecraft(new)) if old.is_wet() => {
                // A dispenser's bucket says so when it has taken the water.
                let is_drained = new.state(WATERLOGGED) == Some(0);
                !is_drained
                    && old.with_state(WATERLOGGED, true).appearance
                        == new.with_state(WATERLOGGED, true).appearance
            }
            _ => self.had(pos, block),
        }
    }

    /// The place in its palette that one layer gives a cell within it, unless that is void.
    pub fn entry(&self, layer: Layer, pos: Pos) -> Option<usize> {
        let offset = [pos.x, pos.y, pos.z].map(|along| along as usize);
        self.file.entry(layer, offset)
    }

    /// The names of its items. The game wrote them, so they are right even if we do not know them.
    pub fn item_names(&self) -> FxHashSet<String> {
        let mut names = FxHashSet::default();
        for (_, extra) in self.file.extras() {
            entity::each_item(extra, &mut |name| _ = names.insert(name.to_owned()));
        }
        names
    }
}
