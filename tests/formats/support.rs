//! Scratch folders, and small game files put together byte by byte.

use std::{
    fs,
    io::{Read, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use itertools::Itertools;
use serde::{Serialize, Serializer};
use tempfile::TempDir;
use tickloom::{
    formats::{self, Loaded},
    progress::Progress,
    world::{Block, Build, Pos},
};

pub struct Folder(pub TempDir);

impl Folder {
    /// Its name has a space and an accent, so that every test covers those.
    pub fn new() -> Self {
        Self(TempDir::with_prefix("mes créations ").unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    #[track_caller]
    pub fn load(&self, name: &str) -> Build {
        load(&self.path(name)).build
    }

    /// Saves, and returns the notices.
    #[track_caller]
    pub fn save(&self, build: &Build, name: &str) -> Vec<String> {
        formats::save(build, &self.path(name), &Progress::default()).unwrap()
    }
}

#[track_caller]
pub fn load(path: &Path) -> Loaded {
    formats::load(path, &Progress::default()).unwrap()
}

#[track_caller]
pub fn load_bytes(name: &str, bytes: impl AsRef<[u8]>) -> Loaded {
    load(&Folder::new().put(name, bytes))
}

#[track_caller]
pub fn saved_bytes(build: &Build, name: &str) -> Vec<u8> {
    let folder = Folder::new();
    folder.save(build, name);
    folder.read(name)
}

#[track_caller]
pub fn reloaded(build: &Build, name: &str) -> Build {
    let folder = Folder::new();
    folder.save(build, name);
    folder.load(name)
}

#[track_caller]
pub fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    for part in parts {
        assert!(message.contains(part), "`{part}` is not in: {message}");
    }
}

/// Checks that a file is refused with its name and these words.
#[track_caller]
pub fn assert_unreadable(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let result = formats::load(&Folder::new().put(name, bytes), &Progress::default());
    assert_says(result.unwrap_err(), &[name, cause]);
}

#[track_caller]
pub fn load_error(path: &Path) -> String {
    formats::load(path, &Progress::default())
        .unwrap_err()
        .to_string()
}

/// Checks that a save is refused with these words, and leaves nothing behind.
#[track_caller]
pub fn assert_unwritable(build: &Build, name: &str, parts: &[&str]) {
    let folder = Folder::new();
    let error = formats::save(build, &folder.path(name), &Progress::default()).unwrap_err();
    assert_says(error, parts);
    assert_eq!(folder.names(), [""; 0]);
}

#[track_caller]
pub fn block(text: &str) -> Block {
    text.parse().unwrap()
}

pub fn place(build: &mut Build, at: Pos, text: &str) {
    for (pos, block) in block(text).footprint(at) {
        build.grid.set_block(pos, block);
    }
}

#[track_caller]
pub fn typed(fields: &str) -> Build {
    formats::from_ron(&format!("(version: 1, {fields})")).unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn tar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, *bytes).unwrap();
    }
    archive.into_inner().unwrap()
}

/// NBT with its entries in order of name. Both libraries keep them in hash maps, which would make
/// a different file in each run.
pub struct Sorted<'a, V>(pub &'a V);

macro_rules! serialize_sorted {
    ($library:ident) => {
        impl Serialize for Sorted<'_, $library::Value> {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                match self.0 {
                    $library::Value::Compound(entries) => {
                        let entries = entries.iter().sorted_by_key(|&(name, _)| name);
                        to.collect_map(entries.map(|(name, value)| (name, Sorted(value))))
                    }
                    $library::Value::List(items) => to.collect_seq(items.iter().map(Sorted)),
                    value => value.serialize(to),
                }
            }
        }
    };
}
serialize_sorted!(fastnbt);
serialize_sorted!(nbtx);

pub fn big_endian(root: &fastnbt::Value) -> Vec<u8> {
    fastnbt::to_bytes(&Sorted(root)).unwrap()
}

pub fn gunzip(bytes: &[u8]) -> Vec<u8> {
    let mut inflated = Vec::new();
    GzDecoder::new(bytes).read_to_end(&mut inflated).unwrap();
    inflated
}

pub fn ints(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|n| n.to_le_bytes()).collect()
}

/// A Terraria world of 3 by 300 cells, with one of each kind of record.
pub struct World {
    pub version: i32,
    pub size: [i32; 2],
    pub tiles: Vec<u8>,
    pub entities: Vec<u8>,
}

impl World {
    pub fn new(version: i32) -> Self {
        #[rustfmt::skip]
        let tiles = vec![
            // Column 0: an on gate with red wire, a running timer, a chest, then nothing.
            0x23, 0x02, 0xa4, 0x01, 18, 0, 0, 0,
            0x02, 144, 0, 0, 18, 0,
            0x02, 21, 0, 0, 0, 0,
            0x80, 0x28, 0x01,
            // Column 1: a sensor, a sign, painted dirt on a slope before a wall in lava, then wire.
            0x22, 0xa7, 0x01, 0, 0, 36, 0,
            0x02, 55, 0, 0, 0, 0,
            0x17, 0x21, 0x0e, 0, 7, 4, 200,
            0x81, 0x0c, 0x28, 0x01,
            // Column 2: stone, then nothing.
            0x42, 1, 199,
            0x40, 99,
        ];
        let sensor = [2, 0, 0, 0, 0, 1, 0, 0, 0, 3, 0];
        Self {
            version,
            size: [3, 300],
            tiles,
            entities: [&ints(&[1])[..], &sensor].concat(),
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let since = |version, bytes: &[u8]| bytes.repeat(usize::from(self.version >= version));
        let header = [
            &b"\x04Test"[..],
            &since(180, b"\x04seed"),
            &since(179, &[0; 8]),
            &since(181, &[9; 16]),
            &ints(&[77, 0, 0, 0, 0, self.size[1], self.size[0]]),
            b"the rest of the header",
        ];
        let slots = [&[5, 0, 9, 0, 0, 0, 0][..], &[0; 78]].concat();
        let (shared, own): (&[u8], &[u8]) = match self.version {
            294.. => (&[], &[40, 0, 0, 0]),
            _ => (&[40, 0], &[]),
        };
        let mut sections = vec![
            header.concat(),
            self.tiles.clone(),
            [&[1, 0], shared, &ints(&[0, 2]), b"\x04Loot", own, &slots].concat(),
            [&b"\x01\x00\x06h\xc3\xa9llo"[..], &ints(&[1, 1])].concat(),
            b"townspeople".to_vec(),
            self.entities.clone(),
        ];
        sections.extend((self.version >= 170).then(|| ints(&[1, 2, 5])));
        sections.push([&b"\x01\x04Test"[..], &ints(&[77])].concat());

        let tile_count: u16 = if self.version < 168 { 424 } else { 693 };
        let mut framed = vec![0; usize::from(tile_count).div_ceil(8)];
        for id in [4, 21, 55, 136, 144, 419, 420, 423] {
            framed[id / 8] |= 1 << (id % 8);
        }
        let mut at = 26 + 40 + 2 + framed.len();
        let mut pointers = [0; 10];
        for (pointer, section) in pointers.iter_mut().zip(&sections) {
            *pointer = at as i32;
            at += section.len();
        }
        let preamble = [
            &ints(&[self.version])[..],
            b"relogic\x02",
            &[0; 12],
            &[10, 0],
        ];
        let table = [&ints(&pointers)[..], &tile_count.to_le_bytes(), &framed];
        [preamble.concat(), table.concat(), sections.concat()].concat()
    }
}

/// The inflated sidecar of a [`World`]: a colour pixel box at (1, 3) and another tile at (1, 4).
pub fn sidecar() -> Vec<u8> {
    let tiles = [0xbb, 2, 0, 18, 0, 0, 0, 0xbc, 2, 5];
    let data = [&[0; 2 * 303][..], &tiles, &[0; 2 * 595]].concat();
    let data = fastnbt::ByteArray::new(data.into_iter().map(|byte: u8| byte as i8).collect());
    let root = fastnbt::nbt!({
        "tiles": {
            "tileData": data,
            "tileMap": [
                {"value": 699_i16, "mod": "WireHead", "name": "ColorPixelBox", "framed": 1_i8},
                {"value": 700_i16, "mod": "Other", "name": "Brick", "framed": 0_i8},
            ],
            "wallData": fastnbt::ByteArray::new(vec![0; 2 * 900]),
        },
        "killCounts": [1, 2, 3],
    });
    big_endian(&root)
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let options = zip::write::SimpleFileOptions::default();
        archive.start_file(*name, options).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
