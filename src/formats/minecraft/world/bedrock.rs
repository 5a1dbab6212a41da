//! The chunks of a Bedrock world, from 1.13 on.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    Files, Section, Skipped, Terrain,
    circuits::Survey,
    database::Database,
    selection::{Cutter, Selection, square_of},
    too_old,
};
use crate::{
    formats::{
        Loaded,
        error::{Cause, Result},
        limits,
        minecraft::{assembly::Assembly, palette, structure::add_moving},
        nbt::{Kind, Order, Tag},
    },
    progress::Progress,
    world::{
        Pos, Region,
        minecraft::{Block, Part},
    },
};

/// The lowest layer of a world that has any under layer 0.
const DEEP_FLOOR: i32 = -64;

/// What a key of the overworld stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Record {
    /// The section whose lowest layer is this.
    Section(i32),
    BlockEntities,
    Ticks,
}

/// A key's column and record, if we need it. The other dimensions' keys are longer.
fn parse_key(key: &[u8]) -> Option<(Pos, Record)> {
    /// Past the furthest that the game can go, in chunks.
    const FURTHEST: u32 = 1 << 22;
    let (x, rest) = key.split_first_chunk()?;
    let (z, rest) = rest.split_first_chunk()?;
    let along = |bytes| {
        Some(Some(i32::from_le_bytes(bytes)).filter(|it| it.unsigned_abs() < FURTHEST)? * 16)
    };
    let record = match *rest {
        [0x2f, y] => Record::Section(
            Some(i32::from(y as i8) * 16).filter(|&y| Region::WORLD.contains(Pos::new(0, y, 0)))?,
        ),
        [0x31] => Record::BlockEntities,
        [0x33] => Record::Ticks,
        _ => return None,
    };
    Some((Pos::flat(along(*x)?, along(*z)?), record))
}

/// Takes one of the NBT files that a value holds, one after another.
fn take_tag<'a>(input: &mut &'a [u8]) -> Result<Tag<'a>> {
    match Order::Little.entry(input)? {
        Some((Kind::Compound, _)) => Tag::take(Kind::Compound, Order::Little, input),
        _ => Err(Cause::damaged("a record is not NBT")),
    }
}

/// A section's blocks, and then the water that shares their cells, if it has any.
fn layers(min: Pos, value: &[u8]) -> Result<Vec<Section<'_>>> {
    let (count, mut rest) = match value {
        [1, rest @ ..] => (1, rest),
        [8, count, rest @ ..] | [9, count, _, rest @ ..] => (*count, rest),
        [..8, ..] => return Err(too_old()),
        _ => {
            return Err(Cause::Unsupported(
                "the blocks are stored in an unknown way".into(),
            ));
        }
    };
    (0..count.min(2)).map(|_| layer(min, &mut rest)).collect()
}

fn layer<'a>(min: Pos, input: &mut &'a [u8]) -> Result<Section<'a>> {
    let mut take = |count: usize| input.split_off(..count).ok_or(Cause::CutOff);
    let (entry, count): (Box<dyn Fn(usize) -> usize>, _) = match usize::from(take(1)?[0] >> 1) {
        0 => (Box::new(|_| 0), 1),
        bits @ ..=16 => {
            let each = 32 / bits;
            let words = take(Section::CELLS.div_ceil(each) * 4)?.as_chunks().0;
            let entry = move |index: usize| {
                // The game's order is x, z, y.
                let nth = (index & 15) << 8 | index & 0xf0 | index >> 8;
                (u32::from_le_bytes(words[nth / each]) >> (nth % each * bits)) as usize
                    & ((1 << bits) - 1)
            };
            (
                Box::new(entry),
                u32::from_le_bytes(take(4)?.as_chunks().0[0]),
            )
        }
        _ => return Err(Cause::damaged("a section's blocks have too many bits")),
    };
    limits::BLOCK_STATES
        .check(count)
        .map_err(|_| Cause::damaged("a section's palette is too long"))?;
    let palette: Vec<_> = (0..count).map(|_| take_tag(input)).try_collect()?;
    if palette
        .iter()
        .any(|entry| entry.get("states").is_none() && entry.int_at("val") > Some(0))
    {
        return Err(too_old());
    }
    Ok(Section {
        min,
        palette,
        entry,
    })
}

pub struct World<'a>(Database<'a>);

impl<'a> World<'a> {
    pub fn open(files: &Files, progress: &'a Progress) -> Result<Self> {
        Database::open(files, progress).map(Self)
    }
}

impl Terrain for World<'_> {
    fn survey(&mut self, skipped: &mut Skipped) -> Result<Survey> {
        let mut survey = Survey::default();
        self.0.each(|key, value| {
            if let Some((at, Record::Section(y))) = parse_key(key) {
                let surveyed = layers(Pos { y, ..at }, value).and_then(|layers| {
                    (layers.first())
                        .map_or(Ok(()), |blocks| survey.add(blocks, "name", palette::read))
                });
                skipped.note(at, surveyed)?;
            }
            Ok(())
        })?;
        Ok(survey)
    }

    fn cut(&mut self, selection: &Selection, skipped: &mut Skipped) -> Result<Loaded> {
        let (mut cutter, mut squares, mut size) =
            (Cutter::default(), BTreeMap::<_, Vec<_>>::new(), 0);
        self.0.each(|key, value| {
            let Some((at, record)) = parse_key(key) else {
                return Ok(());
            };
            if let Record::Section(y @ ..0) = record {
                let floor = &mut cutter.assembly.redstone.floor;
                *floor = y.min(DEEP_FLOOR).min(*floor);
            }
            if selection.has_column(at) {
                size += value.len();
                squares
                    .entry(square_of(at))
                    .or_default()
                    .push((at, record, value.to_vec()));
            }
            limits::IN_MEMORY.check(size)
        })?;
        for records in squares.values() {
            cut_square(records, selection, &mut cutter, skipped)?;
        }
        // Moving blocks come last, when their pistons' arms are known.
        let (assembly, mut moving) = (&mut cutter.assembly, Vec::new());
        for (at, record, value) in squares.values().flatten() {
            let added = add_extras(*record, value, selection, assembly, &mut moving);
            skipped.note(*at, added)?;
        }
        for (pos, entity) in moving {
            add_moving(assembly, pos, entity)?;
        }
        cutter.assembly.redstone.java.origin = selection.origin;
        Ok(cutter.assembly.finish(Pos::default().into()))
    }
}

fn cut_square(
    records: &[(Pos, Record, Vec<u8>)],
    selection: &Selection,
    cutter: &mut Cutter,
    skipped: &mut Skipped,
) -> Result<()> {
    let mut wet = Vec::new();
    for (at, record, value) in records {
        let &Record::Section(y) = record else {
            continue;
        };
        let laid = layers(Pos { y, ..*at }, value).and_then(|layers| {
            if let [_, water] = &layers[..] {
                let is_water = |&entry| {
                    palette::read(entry).is_ok_and(|it| it.minecraft().is_some_and(Block::is_wet))
                };
                let is_water = Vec::from_iter(water.palette.iter().map(is_water));
                let cells = selection
                    .cells(water.min)
                    .filter(|&index| is_water.get((water.entry)(index)) == Some(&true));
                wet.extend(cells.map(|index| water.pos(index) - selection.origin));
            }
            (layers.first()).map_or(Ok(()), |blocks| {
                cutter.lay(blocks, selection, None, palette::read)
            })
        });
        skipped.note(*at, laid)?;
    }
    cutter.finish_square()?;
    wet.into_iter()
        .try_for_each(|pos| cutter.assembly.flood(pos))
}

fn add_extras<'a>(
    record: Record,
    mut value: &'a [u8],
    selection: &Selection,
    assembly: &mut Assembly,
    moving: &mut Vec<(Pos, Tag<'a>)>,
) -> Result<()> {
    while !value.is_empty() && !matches!(record, Record::Section(_)) {
        let tag = take_tag(&mut value)?;
        if record == Record::Ticks {
            let time = |tag: Tag, name| tag.get(name).and_then(Tag::long).unwrap_or(0);
            let ticks = tag.get("tickList").into_iter().flat_map(Tag::items);
            for (pos, tick) in selection.placed(ticks, assembly) {
                let left = time(tick, "time").saturating_sub(time(tag, "currentTick"));
                assembly.schedule(pos, left.clamp(0, i32::MAX.into()) as i32)?;
            }
        } else if let [(pos, entity)] = selection.placed([tag].into_iter(), assembly)[..] {
            match assembly.canvas.grid().block(pos) {
                block if matches!(block.part(), Some(Part::Moving(_))) => {
                    moving.push((pos, entity))
                }
                block => assembly.add_entity(pos, block, entity)?,
            }
        }
    }
    Ok(())
}
