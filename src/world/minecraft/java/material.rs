//! The classes by which Java's pistons and structures sort blocks.

use crate::world::{
    Dir,
    minecraft::{Block, Joint, Part, Substance, WATERLOGGED, fits},
};

/// The blocks with a block entity that their family does not speak of.
const ENTITIES: &str = "*_sign *_banner *_head *_skull *campfire *_spawner *command_block bed beacon conduit beehive bee_nest enchanting_table ender_chest vault sculk_catalyst creaking_heart suspicious_* structure_block jigsaw end_portal end_gateway";

impl Block {
    /// Whether Java gives it a block entity.
    pub(crate) fn has_java_entity(self) -> bool {
        match self.part {
            Part::Piston(_) | Part::NoteBlock(_) | Part::ItemFrame(_) => false,
            part => {
                matches!(part, Part::Moving(_))
                    || part.entity().is_some()
                    || fits(ENTITIES, &self.present_name())
            }
        }
    }

    /// Whether it fills its cell, so that a structure places it early.
    pub(crate) fn is_java_cube(self) -> bool {
        let material = self.part.java_material();
        match self.part {
            Part::ShulkerBox(_) => false,
            part if part.substance() == Some(Substance::Sunken) => false,
            part if material.joint == Joint::Face => {
                Dir::ALL.into_iter().all(|face| part.is_sturdy(face))
            }
            _ => material.conducts || self.appearance.name().contains("leaves"),
        }
    }

    /// The block as a piston sets it down, which leaves any water behind.
    pub(crate) fn drained(self) -> Self {
        match self.state(WATERLOGGED) {
            Some(1) => self.with_state(WATERLOGGED, false),
            _ => self,
        }
    }
}
