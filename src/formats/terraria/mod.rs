//! Terraria's files: worlds, tModLoader's sidecars and TEdit's schematics.

mod binary;
mod record;
mod records;
pub mod sidecar;
mod tiles;
pub mod world;

use super::error::Result;
use super::{canvas::Canvas, limits};
use crate::world::{
    PixelRule, Pos, Region,
    terraria::{Tile, TileId},
};

/// The number of a file's layout, which rises with each release of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Version(i32);

/// The first version with each feature.
impl Version {
    const SIGNATURE: Self = Self(135);
    const PLATES: Self = Self(170);
    const SEED: Self = Self(179);
    const SEED_TEXT: Self = Self(180);
    const GUID: Self = Self(181);
    const V1_4_4: Self = Self(269);
    const SIZED_CHESTS: Self = Self(294);
    const MANNEQUIN_POSE: Self = Self(307);
    const MANNEQUIN_EXTRAS: Self = Self(308);

    fn pixel_rule(self) -> PixelRule {
        if self < Self::V1_4_4 {
            PixelRule::Classic
        } else {
            PixelRule::Vanilla
        }
    }
}

/// How a file stores its tiles.
#[derive(Clone, Debug)]
struct Layout {
    version: Version,
    /// For each tile that the version has, whether its frames are stored.
    framed: Vec<bool>,
    area: Region,
}

impl Layout {
    fn new(version: Version, framed: Vec<bool>, width: i32, height: i32) -> Result<Self> {
        if width < 1 || height < 1 {
            let problem = format!("its size is {width} by {height}");
            return Err(super::Cause::Damaged(problem));
        }
        limits::TERRARIA_SIDE.check(width.max(height))?;
        let area = Region::sized(Pos::default(), Pos::new(width, 1, height));
        limits::CELLS.check(area.volume())?;
        Ok(Self {
            version,
            framed,
            area,
        })
    }

    fn is_framed(&self, id: TileId) -> bool {
        self.framed.get(usize::from(id.0)) == Some(&true)
    }
}

/// Switches timers off, as the game does when it loads, and marks those that were saved on.
fn stop_timers(canvas: &mut Canvas) -> Result<()> {
    let is_running = |tile: Tile| tile.id == TileId::TIMER && tile.is_on() == Some(true);
    let running = canvas
        .grid()
        .find(|cell| cell.block.tile().is_some_and(is_running));
    let running: Vec<_> = running
        .filter_map(|(pos, cell)| Some((pos, cell.block.tile()?)))
        .take(limits::RECORDS.beyond())
        .collect();
    for (pos, timer) in running {
        canvas.update(pos, |cell| cell.with_block(timer.toggled()))?;
        canvas.update_data(pos, |data| data.native = records::SAVED_RUNNING.into())?;
    }
    Ok(())
}
