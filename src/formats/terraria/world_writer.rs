//! Writes `.wld`: new tiles and records, between the untouched parts of the world's own file.

use std::io::Write;

use super::{
    binary::WriteValues,
    blank_world, lost_sidecar,
    records::Records,
    schematic::MOD_DATA_KEY,
    sidecar,
    sidecar_writer::SidecarWriter,
    supports::{self, AsFound, Scope},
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
    world::{
        Build, Grid, PixelRule, Pos,
        terraria::{Lack, TileId, Unsupported},
    },
};

/// The most bytes of tiles that a save holds in memory. The game's usual worlds have fewer.
const HELD_BYTES: u64 = 16 << 20;

/// A build that is known to fit its world.
pub struct WorldWriter<'a> {
    build: &'a Build,
    head: Head,
    /// What has been added to the build.
    notices: Vec<String>,
    grid: Grid,
    /// The sections after the tiles, footer included.
    sections: Vec<Vec<u8>>,
    pub sidecar: SidecarWriter,
}

impl<'a> WorldWriter<'a> {
    /// `oversize` allows a new world that only a modded game can load.
    pub fn new(build: &'a Build, oversize: bool, progress: &Progress) -> Result<Self> {
        let (mut head, native, is_new) = match Head::of(build)? {
            Some(head) => (head, build.native.clone(), false),
            None => {
                let (head, native) = blank_world::around(build, oversize)?;
                (head, native, true)
            }
        };
        head.set_night(build.wiring.night);
        let layout = &head.layout;
        let sidecar = SidecarWriter::new(build, layout, progress)?;
        let mut grid =
            super::storable_grid(build, layout, world::EXPECTED, |id| sidecar.holds(id))?;
        let records = Records::of(&grid);
        records.refuse_excess(layout.version)?;
        let scope = if is_new { Scope::All } else { Scope::Changed };
        let repairs = supports::add(&mut grid, build, layout, layout.area, scope)?;
        // Real builds use broken objects, which last while nothing next to them changes.
        let as_found = AsFound::of(build)?;
        let mut ours = (repairs.left.iter()).filter(|it| !as_found.has(it.at, it.tile));
        if let Some(first) = ours.next() {
            return Err(unsupportable(first, ours.count()));
        }
        let mut notices = supports::notices(&repairs);
        if is_new {
            blank_world::lay_floor(&mut grid, build);
            let (size, origin) = (layout.area.size(), Pos::default() - layout.area.min);
            notices.extend(supports::loose_liquid(&grid));
            notices.push(format!(
                "This is a new world of {} by {}, empty but for a floor and the build, whose (0, 0) \
                 is at {origin:#}.",
                size.x, size.z
            ));
        }
        if sidecar.is_needed() && !build.native.contains_key(sidecar::KEY) {
            notices.push("Its pixel boxes need tModLoader and the WireHead mod.".into());
        }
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
            notices,
            grid,
            sections,
            sidecar,
        })
    }

    /// The head needs the length of the tiles, and `out` cannot seek. So the columns that are too
    /// many to hold are encoded twice, first only to measure them.
    pub fn write(&self, out: &mut dyn Write, progress: &Progress) -> Result<()> {
        let layout = &self.head.layout;
        progress.start(2 * layout.area.size().x as u64);
        let columns = layout.area.min.x..=layout.area.max.x;
        let mut encoder = tiles::Encoder::new(&self.grid, layout);
        let (mut held, mut tile_bytes) = (Vec::new(), 0);
        for x in columns.clone() {
            let column = encoder.column(x);
            tile_bytes += column.len() as u64;
            held.extend((tile_bytes <= HELD_BYTES).then(|| column.to_vec()));
            progress.advance(1)?;
        }
        let mut head = self.head.bytes.clone();
        let mut pointer = head.len() as u64 + tile_bytes;
        let slots = head[POINTERS_AT + 2..].as_chunks_mut().0;
        for (slot, section) in slots[CHESTS..].iter_mut().zip(&self.sections) {
            *slot = (pointer as u32).to_le_bytes();
            pointer += section.len() as u64;
        }
        limits::WORLD_FILE.check(pointer)?;
        out.write_all(&head)?;
        for (nth, x) in columns.enumerate() {
            out.write_all(held.get(nth).map_or_else(|| encoder.column(x), |it| it))?;
            progress.advance(1)?;
        }
        Ok(out.write_all(&self.sections.concat())?)
    }

    pub fn saved(&self) -> Saved {
        let (build, version) = (self.build, self.head.layout.version);
        let is_wirehead = self.sidecar.holds(TileId::COLOUR_PIXEL_BOX)
            || !self.sidecar.is_needed() && lost_sidecar::is_lost(build);
        let rule = if is_wirehead {
            PixelRule::WireHead
        } else {
            version.pixel_rule()
        };
        let lost = [
            (build.native.contains_key(MOD_DATA_KEY), "mod data"),
            (
                build.wiring.night != self.head.is_night(),
                "the time of day",
            ),
        ];
        Saved {
            notices: [
                super::notices(build, version, rule, &lost),
                self.notices.clone(),
            ]
            .concat(),
            offset: Pos::default() - self.head.layout.area.min,
            is_converted: false,
        }
    }
}

fn unsupportable(first: &Unsupported, others: usize) -> Cause {
    let why = match first.lack {
        Lack::Block(_) | Lack::Table(_) => ", where none can be added without changing the build",
        _ => "",
    };
    let others = (others > 0).then(|| format!(" and {others} more"));
    let others = others.unwrap_or_default();
    Cause::Unsupported(format!("{first}{why}, so the game would break it{others}"))
}

fn plates(build: &Build, corner: Pos) -> Vec<u8> {
    let pressed = &build.wiring.pressed_plates;
    let mut bytes = Vec::new();
    bytes.int(pressed.len() as i32);
    pressed.iter().for_each(|&pos| bytes.pos(pos - corner));
    bytes
}
