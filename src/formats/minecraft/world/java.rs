//! The chunks of a Java world, from 1.13 on.

use std::{
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use itertools::Itertools;

use super::{
    Files, Section, Skipped, Terrain,
    circuits::Survey,
    files::File,
    region::{self, RegionFile},
    selection::{Cutter, Selection, square_of},
    too_old,
};
use crate::{
    formats::{
        Loaded,
        error::{Cause, Result},
        minecraft::{java::Translator, packed::Packed},
        nbt::{Order, Tag},
    },
    progress::Progress,
    world::{Pos, Region},
};

/// From this `DataVersion` on, no block's number runs on from one long into the next.
const PADDED: i32 = 2529;

/// What we need of a column of sections.
struct Column<'a> {
    version: Option<i32>,
    /// The world's lowest layer.
    floor: i32,
    sections: Vec<Section<'a>>,
    block_entities: Option<Tag<'a>>,
    ticks: Option<Tag<'a>>,
}

impl<'a> Column<'a> {
    /// A chunk, unless the game has yet to finish generating it.
    fn parse(at: Pos, file: &'a [u8]) -> Result<Option<Self>> {
        let root = Tag::root(file, Order::Big, "a chunk")?;
        let [
            version,
            level,
            lowest,
            status,
            sections,
            block_entities,
            ticks,
        ] = root.pick([
            "DataVersion",
            "Level",
            "yPos",
            "Status",
            "sections",
            "block_entities",
            "block_ticks",
        ]);
        let [status, sections, block_entities, ticks] = match level {
            Some(level) => level.pick(["Status", "Sections", "TileEntities", "TileTicks"]),
            None => [status, sections, block_entities, ticks],
        };
        let is_full = |status: &str| {
            matches!(
                status.trim_start_matches("minecraft:"),
                "full" | "fullchunk" | "postprocessed"
            )
        };
        if status.and_then(Tag::text).is_some_and(|it| !is_full(&it)) {
            return Ok(None);
        }
        let version = version.and_then(Tag::int);
        let sections = sections.into_iter().flat_map(Tag::items);
        let sections =
            sections.filter_map(|section| self::section(at, section, version).transpose());
        let lowest = lowest
            .and_then(Tag::int)
            .unwrap_or(if level.is_some() { 0 } else { -4 });
        Ok(Some(Self {
            version,
            floor: lowest.saturating_mul(16).clamp(Region::WORLD.min.y, 0),
            sections: sections.try_collect()?,
            block_entities,
            ticks,
        }))
    }
}

/// A section, unless it holds only light.
fn section(column: Pos, tag: Tag, version: Option<i32>) -> Result<Option<Section>> {
    let [y, numbered, nested, palette, data] =
        tag.pick(["Y", "Blocks", "block_states", "Palette", "BlockStates"]);
    if numbered.is_some() {
        return Err(too_old());
    }
    let [palette, data] = nested.map_or([palette, data], |it| it.pick(["palette", "data"]));
    let min = y.and_then(Tag::int).map(|y| Pos {
        y: y.saturating_mul(16),
        ..column
    });
    let is_within = |min: &Pos| (Region::WORLD.min.y..Region::WORLD.max.y).contains(&min.y);
    let Some((min, palette)) = min
        .filter(is_within)
        .zip(palette.filter(|it| it.items().len() > 0))
    else {
        return Ok(None);
    };
    let count = palette.items().len();
    let bits = count.next_power_of_two().ilog2().max(4) as usize;
    let packed = data.map(|data| match version {
        Some(..PADDED) => Packed::running_on(data, bits),
        _ => Packed::padded(data, bits),
    });
    let entry: Box<dyn Fn(usize) -> usize> = match packed {
        _ if count == 1 => Box::new(|_| 0),
        // A palette may keep a few blocks that the section no longer has.
        Some(packed) if count <= 2 * Section::CELLS && packed.holds(Section::CELLS as u64) => {
            Box::new(move |index| packed.get(index))
        }
        _ => return Err(Cause::damaged("the blocks of a section do not fill it")),
    };
    Ok(Some(Section {
        min,
        palette: palette.items().collect(),
        entry,
    }))
}

pub struct World<'a> {
    files: &'a Files,
    regions: Vec<(Pos, &'a File)>,
    progress: &'a Progress,
}

impl<'a> World<'a> {
    pub fn new(files: &'a Files, progress: &'a Progress) -> Self {
        let regions = files.blocks().iter();
        let regions = regions.filter_map(|(name, file)| Some((region::corner_of(name)?, file)));
        // `r.0.0.mca` and `r.00.0.mca` are one place.
        Self {
            files,
            regions: regions.unique_by(|&(corner, _)| corner).collect(),
            progress,
        }
    }

    fn open(&self, &(corner, file): &(Pos, &'a File)) -> Result<RegionFile<'a>> {
        Ok(RegionFile {
            corner,
            bytes: file.read()?,
            folder: self.files.blocks(),
        })
    }

    /// Surveys regions until none is left.
    fn survey_from(&self, next: &AtomicUsize) -> Result<(Survey, Skipped)> {
        let (mut survey, mut skipped, java) =
            (Survey::default(), Skipped::default(), Translator::default());
        while let Some(region) = self.regions.get(next.fetch_add(1, Ordering::Relaxed)) {
            let region = self.open(region)?;
            for chunk @ (at, _) in region.chunks() {
                self.progress.advance(0)?;
                let surveyed = region.unpack(chunk).and_then(|file| {
                    let mut sections = Column::parse(at, &file)?
                        .into_iter()
                        .flat_map(|it| it.sections);
                    sections
                        .try_for_each(|it| survey.add(&it, "Name", |tag| java.block_of_tag(tag)))
                });
                skipped.note(at, surveyed)?;
            }
            self.progress.advance(1)?;
        }
        Ok((survey, skipped))
    }
}

impl Terrain for World<'_> {
    fn survey(&mut self, skipped: &mut Skipped) -> Result<Survey> {
        self.progress.start(self.regions.len() as u64);
        let (next, mut whole) = (AtomicUsize::new(0), Survey::default());
        let threads = thread::available_parallelism()
            .map_or(1, usize::from)
            .min(self.regions.len());
        thread::scope(|scope| {
            let workers =
                Vec::from_iter((0..threads).map(|_| scope.spawn(|| self.survey_from(&next))));
            for worker in workers {
                let (survey, Skipped(faults)) = worker.join().expect("reading does not panic")?;
                whole.merge(survey);
                skipped.0.extend(faults);
            }
            Ok(whole)
        })
    }

    fn cut(&mut self, selection: &Selection, skipped: &mut Skipped) -> Result<Loaded> {
        let (mut cutter, mut java) = (Cutter::default(), Translator::default());
        let wanted = Vec::from_iter(
            self.regions
                .iter()
                .filter(|it| selection.reaches(it.0, region::SIDE)),
        );
        self.progress.start(wanted.len() as u64);
        for region in wanted {
            let region = self.open(region)?;
            let chunks = region.chunks().filter(|&(at, _)| selection.has_column(at));
            let chunks = Vec::from_iter(chunks.sorted_by_key(|&(at, _)| square_of(at)));
            for square in chunks.chunk_by(|a, b| square_of(a.0) == square_of(b.0)) {
                self.progress.advance(0)?;
                let mut files = Vec::new();
                for &chunk @ (at, _) in square {
                    files.extend(
                        skipped
                            .note(at, region.unpack(chunk))?
                            .map(|file| (at, file)),
                    );
                }
                cut_square(&files, selection, &mut cutter, &mut java, skipped)?;
            }
            self.progress.advance(1)?;
        }
        cutter.assembly.redstone.java.origin = selection.origin;
        Ok(java.finish(cutter.assembly, Pos::default().into(), None, 0))
    }
}

fn cut_square(
    files: &[(Pos, Vec<u8>)],
    selection: &Selection,
    cutter: &mut Cutter,
    java: &mut Translator,
    skipped: &mut Skipped,
) -> Result<()> {
    let mut columns = Vec::new();
    for (at, file) in files {
        let laid = Column::parse(*at, file).and_then(|column| {
            let Some(column) = column else {
                return Ok(None);
            };
            java.set_version(column.version);
            for section in &column.sections {
                cutter.lay(section, selection, column.version, |tag| {
                    java.block_of_tag(tag)
                })?;
            }
            Ok(Some(column))
        });
        columns.extend(skipped.note(*at, laid)?.flatten());
    }
    cutter.finish_square()?;
    let assembly = &mut cutter.assembly;
    for column in columns {
        java.set_version(column.version);
        assembly.redstone.floor = assembly.redstone.floor.min(column.floor);
        for (pos, entity) in selection.placed(
            column.block_entities.into_iter().flat_map(Tag::items),
            assembly,
        ) {
            java.add_entity(assembly, pos, entity)?;
        }
        for (pos, tick) in selection.placed(column.ticks.into_iter().flat_map(Tag::items), assembly)
        {
            java.add_tick(assembly, pos, tick.pick(["i", "t", "p"]))?;
        }
    }
    Ok(())
}
