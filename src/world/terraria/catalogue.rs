//! What the catalogue says of a tile. The entries themselves are in each family's file.

use serde::{Deserialize, Serialize};

use super::{
    Behaviour, Frame, KINDS, Release, Tile,
    support::mounts::{Footprint, Mounts, floats},
};
use crate::world::LiquidKind;

/// A tile's number in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TileId(pub u16);

/// Names for the ids that code refers to. A tile needs none to be in the catalogue.
#[allow(missing_docs, reason = "the names are the game's")]
impl TileId {
    pub const TORCH: Self = Self(4);
    pub const CLOSED_DOOR: Self = Self(10);
    pub const OPEN_DOOR: Self = Self(11);
    pub const CHAIR: Self = Self(15);
    pub const CHEST: Self = Self(21);
    pub const GRAY_BRICK: Self = Self(38);
    pub const DRESSER: Self = Self(88);
    pub const STATUE: Self = Self(105);
    pub const PLATE: Self = Self(135);
    pub const SWITCH: Self = Self(136);
    pub const TRAP: Self = Self(137);
    pub const TIMER: Self = Self(144);
    pub const ROCKET: Self = Self(216);
    pub const CANNON: Self = Self(209);
    pub const SNOWBALL_LAUNCHER: Self = Self(212);
    pub const MUSHROOM_STATUE: Self = Self(349);
    pub const TRACK: Self = Self(314);
    pub const TARGET_DUMMY: Self = Self(378);
    pub const OPEN_TRAPDOOR: Self = Self(386);
    pub const CLOSED_TRAPDOOR: Self = Self(387);
    pub const CLOSED_TALL_GATE: Self = Self(388);
    pub const OPEN_TALL_GATE: Self = Self(389);
    pub const LAMP: Self = Self(419);
    pub const GATE: Self = Self(420);
    pub const SENSOR: Self = Self(423);
    pub const JUNCTION: Self = Self(424);
    pub const WIRE_BULB: Self = Self(429);
    pub const PIXEL_BOX: Self = Self(445);
    pub const CHEST_2: Self = Self(467);
    pub const TOILET: Self = Self(497);
    pub const FOOD_PLATTER: Self = Self(520);
    /// WireHead's `ColorPixelBox`. A mod tile has no fixed id, so this one is ours.
    pub const COLOUR_PIXEL_BOX: Self = Self(u16::MAX);
    /// A host's own tiles. These ids are ours too, between the game's and those of mods.
    pub const CUSTOM_TRIGGER: Self = Self(0x7f00);
    pub const CUSTOM_TOGGLEABLE: Self = Self(0x7f01);
    pub const CUSTOM_TRIGGERABLE: Self = Self(0x7f02);

    /// Whether it stands for a host's own tile, which no game has.
    pub fn is_custom(self) -> bool {
        (Self::CUSTOM_TRIGGER.0..=Self::CUSTOM_TRIGGERABLE.0).contains(&self.0)
    }

    /// What the catalogue says of it, if it is listed.
    #[inline]
    pub fn kind(self) -> Option<&'static Kind> {
        const UNLISTED: u16 = u16::MAX;
        static INDICES: [u16; 1 << 16] = {
            let (mut indices, mut index) = ([UNLISTED; 1 << 16], 0);
            while index < KINDS.len() {
                let id = KINDS[index].id.0 as usize;
                assert!(indices[id] == UNLISTED, "two entries have one id");
                (indices[id], index) = (index as u16, index + 1);
            }
            indices
        };
        KINDS.get(usize::from(INDICES[usize::from(self.0)]))
    }

    /// Whether it is a machine that runs in its first frame, as a light is lit in its first.
    pub fn starts_running(self) -> bool {
        self.kind().is_some_and(|kind| kind.starts_running)
    }
}

impl Tile {
    /// What it does.
    #[inline]
    pub fn behaviour(self) -> Behaviour {
        self.id.kind().map_or(Behaviour::Inert, |kind| {
            let exception = kind.exception.and_then(|of| of(self.frame));
            exception.unwrap_or(kind.behaviour)
        })
    }

    /// The Terraria ticks for which it ignores hits after acting, if it has to cool down.
    pub fn cooldown(self, release: Release) -> Option<u16> {
        self.id.kind()?.cooldown.map(|cooldown| match cooldown {
            Cooldown::Fixed(ticks) => ticks,
            Cooldown::ByStyle(ticks) => ticks(self, release),
        })
    }
}

/// One entry of the catalogue.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// The tile's number.
    pub id: TileId,
    /// Its name in commands and files, after `terraria:`.
    pub name: &'static str,
    /// Its width in cells.
    pub width: u8,
    /// Its height in cells.
    pub height: u8,
    /// What it does.
    pub behaviour: Behaviour,
    pub(super) mounts: fn(Footprint) -> Mounts,
    /// Whether the game's files store its frame.
    pub(super) is_framed: bool,
    // The methods that set the rest say what they mean.
    pub(super) needs_namespace: bool,
    pub(super) states: &'static [Choice],
    pub(super) colour_bits: Option<[(i16, i16); 4]>,
    pub(super) style_height: Option<i16>,
    pub(super) top_row_height: i16,
    pub(super) is_broken: fn(Tile, LiquidKind) -> bool,
    pub(super) takes_items: bool,
    starts_running: bool,
    exception: Option<fn(Frame) -> Option<Behaviour>>,
    cooldown: Option<Cooldown>,
}

#[derive(Clone, Copy, Debug)]
enum Cooldown {
    Fixed(u16),
    ByStyle(fn(Tile, Release) -> u16),
}

/// A state that is a column or a row of the sprite sheet, with the name of each.
#[derive(Debug)]
pub(super) struct Choice {
    pub key: &'static str,
    pub is_column: bool,
    pub words: &'static [&'static str],
}

impl Choice {
    pub const fn column(key: &'static str, words: &'static [&'static str]) -> Self {
        Self {
            key,
            is_column: true,
            words,
        }
    }

    pub const fn row(key: &'static str, words: &'static [&'static str]) -> Self {
        Self {
            key,
            is_column: false,
            words,
        }
    }
}

/// An entry with all that every tile must say. `mounts` lists the ways in which it can be held.
pub(super) const fn tile(
    id: u16,
    name: &'static str,
    (width, height): (u8, u8),
    behaviour: Behaviour,
    mounts: fn(Footprint) -> Mounts,
) -> Kind {
    Kind {
        id: TileId(id),
        name,
        width,
        height,
        behaviour,
        mounts,
        is_framed: true,
        needs_namespace: true,
        states: &[],
        colour_bits: None,
        style_height: None,
        top_row_height: Frame::STEP,
        is_broken: |_, _| false,
        takes_items: false,
        starts_running: false,
        exception: None,
        cooldown: None,
    }
}

/// An entry for a plain block: one cell that floats and has no frame.
pub(super) const fn block(id: u16, name: &'static str, behaviour: Behaviour) -> Kind {
    Kind {
        is_framed: false,
        ..tile(id, name, (1, 1), behaviour, floats)
    }
}

/// What only some tiles have.
impl Kind {
    /// Its name may leave out `terraria:`, as Minecraft has none like it.
    pub(super) const fn without_namespace(mut self) -> Self {
        self.needs_namespace = false;
        self
    }

    /// Its named states, besides on and off.
    pub(super) const fn states(mut self, states: &'static [Choice]) -> Self {
        self.states = states;
        self
    }

    /// It shows each colour of wire in these bits of its frame's column and row.
    pub(super) const fn colours(mut self, bits: [(i16, i16); 4]) -> Self {
        self.colour_bits = Some(bits);
        self
    }

    /// The pixels between its styles down the sheet, where that is no multiple of a frame.
    pub(super) const fn style_height(mut self, pixels: i16) -> Self {
        self.style_height = Some(pixels);
        self
    }

    /// The pixels from its top row to the next in the sheet.
    pub(super) const fn top_row_height(mut self, pixels: i16) -> Self {
        self.top_row_height = pixels;
        self
    }

    /// Says whether a liquid breaks the object with a top-left cell.
    pub(super) const fn broken_if(mut self, is_broken: fn(Tile, LiquidKind) -> bool) -> Self {
        self.is_broken = is_broken;
        self
    }

    /// Lava breaks its plain style.
    pub(super) const fn burning(self) -> Self {
        self.broken_if(|corner, liquid| liquid == LiquidKind::Lava && is_plain(corner))
    }

    /// Any liquid breaks its plain style.
    pub(super) const fn drowning(self) -> Self {
        self.broken_if(|corner, _| is_plain(corner))
    }

    /// From 1.4.5 on, a pulse has it take in items, whatever its behaviour.
    pub(super) const fn taking_items(mut self) -> Self {
        self.takes_items = true;
        self.cooling(60)
    }

    /// It is a machine that runs in its first frame.
    pub(super) const fn running(mut self) -> Self {
        self.starts_running = true;
        self
    }

    /// Some of its styles behave otherwise.
    pub(super) const fn except(mut self, behaviour: fn(Frame) -> Option<Behaviour>) -> Self {
        self.exception = Some(behaviour);
        self
    }

    /// It ignores hits for some Terraria ticks after acting.
    pub(super) const fn cooling(mut self, ticks: u16) -> Self {
        self.cooldown = Some(Cooldown::Fixed(ticks));
        self
    }

    /// As [`Self::cooling`], for a time that depends on its style or the release.
    pub(super) const fn cooling_by(mut self, ticks: fn(Tile, Release) -> u16) -> Self {
        self.cooldown = Some(Cooldown::ByStyle(ticks));
        self
    }
}

/// Whether a top-left cell is of its tile's first style. Many of the others are proof against liquid.
fn is_plain(corner: Tile) -> bool {
    let plain = Tile::new(corner.id);
    [plain, plain.toggled()].contains(&corner)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::world::Block;

    #[test]
    fn every_entry_has_its_own_name_and_is_read_back_from_text() {
        assert!(KINDS.iter().map(|kind| kind.name).all_unique());
        for tile in KINDS.iter().map(|kind| Tile::new(kind.id)) {
            for block in [tile, tile.toggled()].map(Block::from) {
                assert_eq!(block.to_string().parse(), Ok(block));
            }
            assert_eq!(tile.toggled().toggled(), tile);
        }
    }
}
