//! Small Java worlds, put together byte by byte.

use std::{collections::BTreeMap, io::Write};

use fastnbt::{LongArray, Value, nbt};
use flate2::{Compression, write::ZlibEncoder};
use itertools::{Itertools, iproduct};
use tickloom::world::Pos;

use crate::{java_state::state, support::*};

/// The `DataVersion`s of 1.15, 1.16 and 1.21.4, which each store a chunk in another way.
pub const VERSIONS: [i32; 3] = [2230, 2586, 4189];
pub const NOW: i32 = 4189;

#[derive(Clone, Default)]
pub struct Terrain {
    blocks: BTreeMap<Pos, String>,
    entities: Vec<(Pos, Value)>,
    ticks: Vec<(Pos, Value)>,
}

impl Terrain {
    /// A large circuit across two regions and a small one far from it, on ground whose top is `y`.
    pub fn sample(y: i32) -> Self {
        let mut new = Self::default();
        for (x, z, down) in iproduct!(-16..32, 0..16, 0..4) {
            new.put(x, y - down, z, "stone");
        }
        // With more than 16 kinds of block, a number does not divide a long.
        for note in 0..20 {
            new.put(note - 8, y + 1, 5, &format!("note_block[note={note}]"));
        }
        new.put(-9, y + 1, 5, "repeater[facing=west]");
        new.put(-10, y + 1, 5, "barrel");
        new.put(12, y + 1, 5, "piston[facing=east]");
        new.put(24, y + 1, 5, "sand");
        new.put(3, y - 1, 5, "gravel");
        new.put(100, y + 1, 100, "lever[face=floor]");
        new.put(101, y + 1, 100, "observer");
        new.put(200, y + 1, 200, "oak_button");
        let items = nbt!([{"Slot": 0_i8, "id": "minecraft:stick", "Count": 3_i8}]);
        new.entities.push((
            Pos::flat(-10, 5),
            nbt!({"x": -10, "y": y + 1, "z": 5, "Items": items}),
        ));
        new.ticks.push((
            Pos::flat(-9, 5),
            nbt!({"x": -9, "y": y + 1, "z": 5, "i": "minecraft:repeater", "t": 2, "p": -1}),
        ));
        new
    }

    pub fn put(&mut self, x: i32, y: i32, z: i32, text: &str) {
        self.blocks.insert(Pos::new(x, y, z), text.into());
    }

    fn section(&self, min: Pos, version: i32) -> Value {
        let cells = iproduct!(0..16, 0..16, 0..16)
            .map(|(y, z, x)| self.blocks.get(&(min + Pos::new(x, y, z))));
        let cells = cells.map(|text| text.map_or("air", |it| it)).collect_vec();
        let names = cells.iter().copied().unique().collect_vec();
        let bits = names.len().next_power_of_two().ilog2().max(4) as usize;
        let per_long = 64 / bits;
        let mut longs = vec![
            0;
            if version < 2529 {
                64 * bits
            } else {
                4096_usize.div_ceil(per_long)
            }
        ];
        for ((nth, cell), bit) in iproduct!(cells.iter().enumerate(), 0..bits) {
            let place = names.iter().position(|name| name == cell).unwrap() as i64;
            let at = bit
                + if version < 2529 {
                    nth * bits
                } else {
                    nth / per_long * 64 + nth % per_long * bits
                };
            longs[at / 64] |= (place >> bit & 1) << (at % 64);
        }
        let (y, palette, longs) = (
            (min.y >> 4) as i8,
            names.into_iter().map(state).collect_vec(),
            LongArray::new(longs),
        );
        match version {
            NOW => nbt!({"Y": y, "block_states": {"palette": palette, "data": longs}}),
            _ => nbt!({"Y": y, "Palette": palette, "BlockStates": longs}),
        }
    }

    pub fn chunk(&self, (x, z): (i32, i32), version: i32, status: &str) -> Vec<u8> {
        let is_in = |pos: &Pos| (pos.x >> 4, pos.z >> 4) == (x, z);
        let layers = self
            .blocks
            .keys()
            .filter(|pos| is_in(pos))
            .map(|pos| pos.y & !15)
            .unique();
        let sections = layers
            .map(|y| self.section(Pos::new(x << 4, y, z << 4), version))
            .collect_vec();
        let [entities, ticks] = [&self.entities, &self.ticks].map(|all| {
            all.iter()
                .filter(|it| is_in(&it.0))
                .map(|it| &it.1)
                .collect_vec()
        });
        big_endian(&match version {
            NOW => {
                nbt!({"DataVersion": version, "Status": status, "yPos": -4, "sections": sections, "block_entities": entities, "block_ticks": ticks})
            }
            _ => {
                nbt!({"DataVersion": version, "Level": {"Status": status, "Sections": sections, "TileEntities": entities, "TileTicks": ticks}})
            }
        })
    }

    /// The files of a world whose chunks are stored by one of the game's methods.
    pub fn files(&self, version: i32, method: u8) -> Vec<(String, Vec<u8>)> {
        let level = nbt!({"Data": {"LevelName": "Mine", "DayTime": 42_000_i64}});
        let mut files = BTreeMap::from([("level.dat".to_owned(), gzip(&big_endian(&level)))]);
        for (x, z) in self
            .blocks
            .keys()
            .map(|pos| (pos.x >> 4, pos.z >> 4))
            .unique()
        {
            let mut packed = compress(&self.chunk((x, z), version, "full"), method % 128);
            if method >= 128 {
                files.insert(format!("region/c.{x}.{z}.mcc"), std::mem::take(&mut packed));
            }
            let region = files
                .entry(format!("region/r.{}.{}.mca", x >> 5, z >> 5))
                .or_default();
            add_chunk(region, (x, z), method, &packed);
        }
        files.into_iter().collect()
    }

    pub fn in_folder(&self, version: i32, method: u8) -> Folder {
        let folder = Folder::new();
        for (name, bytes) in self.files(version, method) {
            folder.put(&format!("w/{name}"), bytes);
        }
        folder
    }
}

fn compress(bytes: &[u8], method: u8) -> Vec<u8> {
    let mut packed = Vec::new();
    match method {
        1 => packed = gzip(bytes),
        2 => ZlibEncoder::new(&mut packed, Compression::fast())
            .write_all(bytes)
            .unwrap(),
        4 => lz4_java_wrc::Lz4BlockOutput::new(&mut packed)
            .write_all(bytes)
            .unwrap(),
        _ => packed = bytes.to_vec(),
    }
    packed
}

pub fn add_chunk(region: &mut Vec<u8>, (x, z): (i32, i32), method: u8, packed: &[u8]) {
    region.resize(region.len().max(8192).next_multiple_of(4096), 0);
    let (entry, place) = (
        4 * ((x & 31) + 32 * (z & 31)) as usize,
        (region.len() as u32 / 4096) << 8 | 1,
    );
    region[entry..entry + 4].copy_from_slice(&place.to_be_bytes());
    region.extend((packed.len() as u32 + 1).to_be_bytes());
    region.push(method);
    region.extend(packed);
}
