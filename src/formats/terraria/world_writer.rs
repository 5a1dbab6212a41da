//! Writes `.wld`: new tiles and records, between the untouched parts of the world's own file.

use std::io::{self, Write};

use super::{
    binary::WriteValues,
    blank_world,
    records::Records,
    schematic::MOD_DATA_KEY,
    sidecar_writer::SidecarWriter,
    tiles,
    world::{self, CHESTS, Head, PLATES, POINTERS_AT},
};
use crate::{
    formats::{
        Saved,
        error::{Cause, Result},
        limits,
    },
    progress::Progress,
    world::{Build, Grid, PixelRule, Pos, terraria::TileId},
};

/// A build that is known to fit its world.
pub struct WorldWriter<'a> {
    build: &'a Build,
    head: Head,
    /// Whether the world was made for the build, which came from elsewhere.
    is_new: bool,
    grid: Grid,
    /// The sections after the tiles, footer included.
    sections: Vec<Vec<u8>>,
    pub sidecar: SidecarWriter,
}

impl<'a> WorldWriter<'a> {
    pub fn new(build: &'a Build, _oversize: bool, progress: &Progress) -> Result<Self> {
        let (head, native, is_new) = match Head::of(build)? {
            Some(head) => (head, build.native.clone(), false),
            None => {
                let (head, native) = blank_world::around(build)?;
                (head, native, true)
            }
        };
        let layout = &head.layout;
        let sidecar = SidecarWriter::new(build, layout, progress)?;
        let grid = super::storable_grid(build, layout, world::EXPECTED, |id| sidecar.holds(id))?;
        let records = Records::of(&grid);
        let section = |index| match world::records_at(index) {
            Some(section) => section.write(&records, layout, build),
            None if index == PLATES && head.has_plates() => Ok(plates(build, layout.area.min)),
            None => {
                let kept = native.get(&world::section_key(index));
                let missing = || Cause::damaged(format!("section {index} of its world is missing"));
                kept.map(|bytes| bytes.to_vec()).ok_or_else(missing)
            }
        };
        let sections = (CHESTS..head.pointers.len())
            .map(section)
            .collect::<Result<_>>()?;
        Ok(Self {
            build,
            head,
            is_new,
            grid,
            sections,
            sidecar,
        })
    }

    /// The tiles are encoded twice, first only to measure them, so that no seeking is needed.
    pub fn write(&self, out: &mut dyn Write, progress: &Progress) -> Result<()> {
        let layout = &self.head.layout;
        progress.start(2 * layout.area.size().x as u64);
        let tile_bytes = tiles::write(&self.grid, layout, &mut io::sink(), progress)?;
        let mut head = self.head.bytes.clone();
        let mut pointer = head.len() as u64 + tile_bytes;
        let slots = head[POINTERS_AT + 2..].as_chunks_mut().0;
        for (slot, section) in slots[CHESTS..].iter_mut().zip(&self.sections) {
            *slot = (pointer as u32).to_le_bytes();
            pointer += section.len() as u64;
        }
        limits::WORLD_FILE.check(pointer)?;
        out.write_all(&head)?;
        tiles::write(&self.grid, layout, out, progress)?;
        Ok(out.write_all(&self.sections.concat())?)
    }

    pub fn saved(&self) -> Saved {
        let rule = if self.sidecar.holds(TileId::COLOUR_PIXEL_BOX) {
            PixelRule::WireHead
        } else {
            self.head.layout.version.pixel_rule()
        };
        let has_mod_data = self.build.native.contains_key(MOD_DATA_KEY);
        let mut notices = super::notices(self.build, rule, &[(has_mod_data, "mod data")]);
        if self.is_new {
            let area = self.head.layout.area;
            let (size, origin) = (area.size(), Pos::default() - area.min);
            notices.push(format!(
                "This is a new world of {} by {}, empty but for the build, whose (0, 0) is at {origin:#}.",
                size.x, size.z
            ));
        }
        Saved {
            notices,
            offset: Pos::default() - self.head.layout.area.min,
        }
    }
}

fn plates(build: &Build, corner: Pos) -> Vec<u8> {
    let pressed = &build.wiring.pressed_plates;
    let mut bytes = Vec::new();
    bytes.int(pressed.len() as i32);
    pressed.iter().for_each(|&pos| bytes.pos(pos - corner));
    bytes
}
