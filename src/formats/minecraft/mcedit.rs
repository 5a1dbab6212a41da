//! Reads `.schematic`, which MCEdit and WorldEdit wrote until 1.13: a number and four bits a block.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{
    XYZ,
    assembly::Assembly,
    java::{Translator, numbered},
    named_pos,
};
use crate::{
    formats::{
        Loaded,
        error::{Cause, Result},
        nbt::{Kind, Tag},
    },
    progress::Progress,
    world::{CellId, Dir, Pos, Region, States},
};

/// The ids of what has two halves, which each hold a part of its state.
const DOORS: [u16; 7] = [64, 71, 193, 194, 195, 196, 197];
const TALL_PLANT: u16 = 175;
const CHESTS: [u16; 2] = [54, 146];

struct Numbers<'a> {
    area: Region,
    ids: &'a [u8],
    /// Four more bits of each id, two to a byte, if any id needs them.
    high: &'a [u8],
    data: &'a [u8],
}

impl Numbers<'_> {
    /// A cell's id and data. All around is air.
    fn get(&self, pos: Pos) -> (u16, u8) {
        if !self.area.contains(pos) {
            return (0, 0);
        }
        let size = self.area.size();
        let index =
            (pos.y as usize * size.z as usize + pos.z as usize) * size.x as usize + pos.x as usize;
        // WorldEdit has the first of each two in the low bits.
        let high = self
            .high
            .get(index / 2)
            .map_or(0, |pair| pair >> (index % 2 * 4) & 15);
        (
            u16::from_be_bytes([high, self.ids[index]]),
            self.data[index] & 15,
        )
    }

    /// The same, with two more bits of data that follow from a neighbour, as the table describes.
    fn whole(&self, pos: Pos) -> (u16, u8) {
        let (id, own) = self.get(pos);
        let beside = |side| {
            Some(self.get(pos.step(side)))
                .filter(|it| it.0 == id)
                .map(|it| it.1)
        };
        let data = if DOORS.contains(&id) || id == TALL_PLANT {
            let (lower, upper) = match own & 8 {
                0 => (own, beside(Dir::Up).unwrap_or(0)),
                _ => (beside(Dir::Down).unwrap_or(0), own),
            };
            lower & 7 | own & 8 | (upper & 3) << 4
        } else if CHESTS.contains(&id) {
            let facing = Dir::ALL
                .get(usize::from(own))
                .filter(|it| it.is_horizontal());
            let left = facing.unwrap_or(&Dir::North).clockwise();
            let half = [left, left.opposite()]
                .iter()
                .position(|&side| beside(side).is_some());
            own | half.map_or(0, |half| half as u8 + 1) << 4
        } else {
            own
        };
        (id, data)
    }
}

pub fn read(root: Tag, area: Region, progress: &Progress) -> Result<Loaded> {
    let [ids, high, data, materials, block_entities, ticks, mobs] = root.pick([
        "Blocks",
        "AddBlocks",
        "Data",
        "Materials",
        "TileEntities",
        "TileTicks",
        "Entities",
    ]);
    if let Some(kind) = materials.and_then(Tag::text).filter(|kind| kind != "Alpha") {
        let problem = format!("its blocks are numbered as in {kind:?}, and not as in Java Edition");
        return Err(Cause::Unsupported(problem));
    }
    let [ids, high, data] =
        [ids, high, data].map(|tag| tag.and_then(|it| it.packed(Kind::Byte)).unwrap_or_default());
    if [ids.len(), data.len()].map(|count| count as u64) != [area.volume(); 2] {
        return Err(Cause::damaged(format!(
            "its blocks do not fill its size, {}",
            area.size()
        )));
    }
    let numbers = Numbers {
        area,
        ids,
        high,
        data,
    };

    let (mut assembly, mut java) = (Assembly::default(), Translator::default());
    let (mut cells, mut unknown) = (vec![None; 1 << 18], BTreeSet::new());
    let key = |(id, data): (u16, u8)| usize::from(id) << 6 | usize::from(data);
    for y in 0..area.size().y {
        progress.advance(0)?;
        for pos in Region::sized(
            Pos::new(0, y, 0),
            Pos {
                y: 1,
                ..area.size()
            },
        )
        .positions()
        {
            let both @ (id, data) = numbers.whole(pos);
            if cells[key(both)].is_none() {
                let (name, states) = numbered::block(id, data).unwrap_or_else(|| {
                    unknown.insert(id);
                    (
                        format!("unknown:id_{id}"),
                        States::from([("data".into(), i32::from(data).into())]),
                    )
                });
                cells[key(both)] = Some(assembly.intern(java.block(&name, states))?);
            }
        }
    }
    assembly.lay(area, progress, |offset| {
        let [x, y, z] = offset.map(|along| along as i32);
        Ok(cells[key(numbers.whole(Pos::new(x, y, z)))].unwrap_or(CellId::EMPTY))
    })?;

    let placed = |list: Option<_>| {
        let listed = list.into_iter().flat_map(Tag::items);
        listed.filter_map(|tag| Some((named_pos(tag, XYZ).filter(|&pos| area.contains(pos))?, tag)))
    };
    for (pos, entity) in placed(block_entities) {
        java.add_entity(&mut assembly, pos, entity)?;
    }
    // A tick names its block in the old way, and so is taken for that of the block in its cell.
    for (pos, tick) in placed(ticks) {
        java.add_tick(&mut assembly, pos, [None, tick.get("t"), tick.get("p")])?;
    }
    let mut loaded = java.finish(
        assembly,
        area,
        None,
        mobs.map_or(0, |list| list.items().len()),
    );
    loaded.notices.extend((!unknown.is_empty()).then(|| {
        let ids = unknown.iter().take(40).join(", ");
        format!("Minecraft had no blocks with these ids ({}), so they are solid ones called `unknown:id_N`: {ids}.", unknown.len())
    }));
    Ok(loaded)
}
