//! Terraria's files: worlds, tModLoader's sidecars and TEdit's schematics.

mod binary;
mod blank_world;
mod header;
pub mod lost_sidecar;
mod old_schematic;
mod old_sidecar;
mod record;
mod records;
pub mod schematic;
pub mod sidecar;
mod sidecar_writer;
mod supports;
#[cfg(test)]
mod tests;
mod tiles;
pub mod world;
pub mod world_writer;

use std::{io::Read, ops::Range};

use self::binary::ReadValues;
use super::{
    canvas::Canvas,
    error::{Cause, Result},
    fit, limits,
};
use crate::world::{
    Block, Build, Cell, Grid, LiquidKind, PixelRule, Pos, Region, Wires,
    terraria::{Release, Tile, TileId},
};

/// The number of a file's layout, which rises with each release of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Version(i32);

/// The first version with each feature.
impl Version {
    const SECTIONS: Self = Self(88);
    const SIGNATURE: Self = Self(135);
    const CREATION_DATE: Self = Self(141);
    const YELLOW_WIRE: Self = Self(168);
    const PLATES: Self = Self(170);
    const SEED: Self = Self(179);
    const SEED_TEXT: Self = Self(180);
    const GUID: Self = Self(181);
    const WIDE_WALLS: Self = Self(222);
    const V1_4_4: Self = Self(269);
    const V1_4_4_9: Self = Self(279);
    const LAST_PLAYED: Self = Self(284);
    const SIZED_CHESTS: Self = Self(294);
    const MANNEQUIN_POSE: Self = Self(307);
    const MANNEQUIN_EXTRAS: Self = Self(308);
    const V1_4_5: Self = Self(315);

    /// The length of a field that came with some version.
    fn bytes_since(self, first: Self, count: usize) -> usize {
        if self >= first { count } else { 0 }
    }

    fn release(self) -> Release {
        if self < Self::V1_4_5 {
            Release::V1_4_4
        } else {
            Release::V1_4_5
        }
    }

    fn pixel_rule(self) -> PixelRule {
        if self < Self::V1_4_4 {
            PixelRule::Classic
        } else {
            PixelRule::Vanilla
        }
    }
}

/// Which tiles store their frames, as a file's table gives it, for builds that came with none.
const FRAMED: [u8; 95] = *b"\x38\xfc\x3f\xbd\x1e\x04\x86\x20\x80\xe7\xfe\xff\xff\x47\x06\x60\
    \xf3\xef\x21\x00\x20\x78\x04\x0f\x00\x82\x96\x1f\x98\xfa\xff\x40\x00\xe0\xf8\xef\xff\xff\x7f\xf4\
    \x19\xc0\x0e\x20\xdc\x1f\xf0\x17\xfc\x0f\x60\x7c\x98\x3b\xf8\x3f\xf0\xe3\xff\x18\xf1\x6f\x0a\xe6\
    \xc0\xff\x3e\xc4\xfb\xdf\xb1\x3f\xf8\xff\xff\xff\xff\xfb\xe1\xa5\xfd\x7f\x97\x03\x00\x00\xe0\xfd\
    \xef\x1f\x7b\x20\x00\x80\x01";

/// How a file stores its tiles.
#[derive(Clone, Debug)]
struct Layout {
    version: Version,
    /// For each tile that the version has, whether its frames are stored.
    framed: Vec<bool>,
    area: Region,
}

impl Layout {
    /// The tiles that 1.4.5 added.
    const NEW_TILES: Range<u16> = 693..753;

    /// That of 1.4.4.9, which tModLoader also uses, or else that of 1.4.5.
    fn usual(release: Release, width: i32, height: i32) -> Result<Self> {
        let (version, count) = match release {
            Release::V1_4_4 => (Version::V1_4_4_9, Self::NEW_TILES.start),
            Release::V1_4_5 => (Version::V1_4_5, Self::NEW_TILES.end),
        };
        let framed = count.to_le_bytes().chain(&FRAMED[..]).bits()?;
        Self::new(version, framed, width, height)
    }

    /// The oldest usual one that has a build's tiles and rules.
    fn usual_for(build: &Build, size: Pos) -> Result<Self> {
        let is_new = |tile: Tile| Self::NEW_TILES.contains(&tile.id.0);
        let release = match build
            .grid
            .count(|cell| cell.block.tile().is_some_and(is_new))
        {
            0 => build.wiring.release,
            _ => Release::V1_4_5,
        };
        Self::usual(release, size.x, size.z)
    }

    fn new(version: Version, framed: Vec<bool>, width: i32, height: i32) -> Result<Self> {
        if width < 1 || height < 1 {
            let problem = format!("its size is {width} by {height}");
            return Err(Cause::Damaged(problem));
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

    fn has(&self, id: TileId) -> bool {
        usize::from(id.0) < self.framed.len()
    }

    /// What in a cell this version cannot store, if anything.
    fn misfit(&self, cell: &Cell, is_in_sidecar: impl Fn(TileId) -> bool) -> Option<String> {
        let block_fits = match cell.block {
            Block::Air => true,
            Block::Minecraft(_) => false,
            Block::Terraria(tile) => self.has(tile.id) || is_in_sidecar(tile.id),
        };
        if !block_fits {
            return Some(fit::describe(cell));
        }
        let shimmers = cell
            .liquid
            .is_some_and(|liquid| liquid.kind == LiquidKind::Shimmer);
        let features = [
            (
                cell.wires.contains(Wires::YELLOW),
                Version::YELLOW_WIRE,
                "the yellow wire",
            ),
            (cell.scenery.wall > 0xff, Version::WIDE_WALLS, "the wall"),
            (cell.scenery.coatings != 0, Version::V1_4_4, "the coating"),
            (shimmers, Version::V1_4_4, "the shimmer"),
        ];
        let mut too_new = features
            .iter()
            .filter(|&&(used, since, _)| used && self.version < since);
        too_new.next().map(|&(_, _, what)| what.to_owned())
    }

    fn is_framed(&self, id: TileId) -> bool {
        self.framed.get(usize::from(id.0)) == Some(&true)
    }
}

/// The build that a file's tiles and records make, under the rules of its version.
fn finish_reading(mut canvas: Canvas, name: String, layout: &Layout) -> Result<Build> {
    stop_timers(&mut canvas)?;
    let mut build = Build {
        name,
        extent: Some(layout.area),
        ..canvas.into_grid().into()
    };
    build.wiring.release = layout.version.release();
    build.wiring.pixel_rule = layout.version.pixel_rule();
    supports::note_as_found(&mut build, layout);
    Ok(build)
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

/// The cells as a file stores them, once it is clear that they all fit.
fn storable_grid(
    build: &Build,
    layout: &Layout,
    kind: &str,
    is_in_sidecar: impl Fn(TileId) -> bool,
) -> Result<Grid> {
    let format = format!("{kind} (file version {})", layout.version.0);
    fit::refuse(&build.grid, &format, |cell| {
        layout.misfit(cell, &is_in_sidecar)
    })?;
    fit::refuse_outside(&build.grid, kind, layout.area)?;
    let mut grid = build.grid.clone();
    for (pos, data) in build.grid.all_data() {
        if let Some(timer) = grid.block(pos).tile()
            && timer.id == TileId::TIMER
            && data.native == records::SAVED_RUNNING
        {
            grid.set_block(pos, timer.switched(true));
        }
    }
    Ok(grid)
}

fn has_pixel_boxes(grid: &Grid) -> bool {
    let is_pixel = |tile: Tile| tile.id == TileId::PIXEL_BOX;
    grid.count(|cell| cell.block.tile().is_some_and(is_pixel)) > 0
}

/// What a save leaves out, given the version and the pixel rule that its file will load with.
fn notices(build: &Build, version: Version, rule: PixelRule, also: &[(bool, &str)]) -> Vec<String> {
    let wiring = &build.wiring;
    let lost = [
        (
            !wiring.countdowns.is_empty() || !wiring.reloading.is_empty(),
            "running timers and cooldowns",
        ),
        (!wiring.markers.is_empty(), "markers"),
        (wiring.release > version.release(), "the rules of 1.4.5"),
        (
            wiring.pixel_rule != rule && has_pixel_boxes(&build.grid),
            "the choice of pixel rule",
        ),
    ];
    fit::left_out(build, &[&lost, also].concat())
}
