//! Bedrock's worlds, whose chunks are in a LevelDB.

use std::{
    io::{Read, Write},
    path::Path,
    rc::Rc,
};

use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use itertools::Itertools;
use rusty_leveldb::{Compressor, CompressorList, DB};
use tickloom::{
    formats,
    progress::Progress,
    world::{Edition, Pos, Wait},
};

use crate::support::*;

/// An entry of a compound in little-endian NBT.
fn entry(kind: u8, name: &str, payload: &[u8]) -> Vec<u8> {
    [&[kind, name.len() as u8, 0], name.as_bytes(), payload].concat()
}

fn compound(name: &str, entries: &[Vec<u8>]) -> Vec<u8> {
    entry(10, name, &[entries.concat(), vec![0]].concat())
}

fn text(name: &str, text: &str) -> Vec<u8> {
    entry(8, name, &[&[text.len() as u8, 0], text.as_bytes()].concat())
}

fn located(x: i32, more: Vec<u8>) -> Vec<Vec<u8>> {
    let along = [("x", x), ("y", -60), ("z", 3)].map(|(name, it)| entry(3, name, &ints(&[it])));
    along.into_iter().chain([more]).collect()
}

/// One layer of a section: some blocks in a row along x, at a height of 4 and a z of 3.
fn layer(names: &[&str]) -> Vec<u8> {
    let mut words = vec![0; 410];
    for x in 0..names.len() {
        let nth = x << 8 | 3 << 4 | 4;
        words[nth / 10] |= (x as i32 + 1) << (nth % 10 * 3);
    }
    let palette = ["air"].iter().chain(names).flat_map(|name| {
        compound(
            "",
            &[
                text("name", &format!("minecraft:{name}")),
                compound("states", &[]),
            ],
        )
    });
    [
        vec![3 << 1],
        ints(&words),
        ints(&[names.len() as i32 + 1]),
        palette.collect(),
    ]
    .concat()
}

struct Deflate;

impl Compressor for Deflate {
    fn encode(&self, block: Vec<u8>) -> rusty_leveldb::Result<Vec<u8>> {
        let mut packed = DeflateEncoder::new(Vec::new(), Compression::fast());
        packed.write_all(&block)?;
        Ok(packed.finish()?)
    }

    fn decode(&self, block: Vec<u8>) -> rusty_leveldb::Result<Vec<u8>> {
        let mut unpacked = Vec::new();
        DeflateDecoder::new(&*block).read_to_end(&mut unpacked)?;
        Ok(unpacked)
    }
}

/// A world with one circuit from x -16 on, and another in the Nether.
fn files() -> Vec<(String, Vec<u8>)> {
    let blocks = layer(&["powered_comparator", "observer", "hopper", "stone"]);
    let section = [
        &[9, 2, -4_i8 as u8],
        &blocks[..],
        &layer(&["air", "air", "water"]),
    ]
    .concat();
    let tick = [
        located(-15, entry(4, "time", &103_i64.to_le_bytes())).concat(),
        vec![0],
    ]
    .concat();
    let ticks = [
        entry(3, "currentTick", &ints(&[100])),
        entry(9, "tickList", &[vec![10], ints(&[1]), tick].concat()),
    ];
    let key = |place: &[i32], rest: &[u8]| [&ints(place), rest].concat();

    let (mut options, mut compressors) = (rusty_leveldb::in_memory(), CompressorList::default());
    compressors.set_with_id(4, Deflate);
    (
        options.compressor_list,
        options.compressor,
        options.reuse_logs,
    ) = (Rc::new(compressors), 4, false);
    let mut db = DB::open("db", options.clone()).unwrap();
    db.put(&key(&[-1, 0], &[0x2f, -4_i8 as u8]), &section)
        .unwrap();
    db.put(&key(&[9, 9, 1], &[0x2f, 0]), &section).unwrap();
    db.put(
        &key(&[-1, 0], &[0x31]),
        &compound("", &located(-16, entry(3, "OutputSignal", &ints(&[6])))),
    )
    .unwrap();
    drop(db);
    // Opening it again turns its log into a compressed table.
    let mut db = DB::open("db", options.clone()).unwrap();
    db.put(&key(&[-1, 0], &[0x33]), &compound("", &ticks))
        .unwrap();
    drop(db);

    let files = options
        .env
        .children(Path::new("db"))
        .unwrap()
        .into_iter()
        .map(|name| {
            let (path, mut bytes) = (Path::new("db").join(&name), Vec::new());
            options
                .env
                .open_sequential_file(&path)
                .unwrap()
                .read_to_end(&mut bytes)
                .unwrap();
            (format!("db/{}", name.display()), bytes)
        });
    let level = [vec![0; 8], compound("", &[text("LevelName", "Mine")])].concat();
    files.chain([("level.dat".into(), level)]).collect()
}

#[test]
fn a_bedrock_world_opens_as_a_folder_or_a_mcworld_and_is_left_as_it_was() {
    let (folder, files) = (Folder::new(), files());
    assert!(files.iter().any(|(name, _)| name.ends_with(".ldb")));
    for (name, bytes) in &files {
        folder.put(&format!("w/{name}"), bytes);
    }
    folder.put(
        "a.mcworld",
        zip(&files
            .iter()
            .map(|(name, bytes)| (&**name, &**bytes))
            .collect_vec()),
    );
    for name in ["w", "a.mcworld", "a.mcworld/1", "w/-16,-64,0..0,0,9"] {
        let build = folder.load(name);
        let cells = build
            .grid
            .cells()
            .map(|(pos, cell)| (pos.x, pos.y, cell.block.to_string()));
        let blocks = [
            "comparator strength=6",
            "observer",
            "hopper waterlogged=true",
            "stone",
        ];
        assert_eq!(
            cells.collect_vec(),
            (-16..)
                .zip(blocks)
                .map(|(x, it)| (x, -60, it.to_owned()))
                .collect_vec()
        );
        let redstone = build.redstone;
        assert_eq!(
            (&*build.name, redstone.edition, redstone.floor),
            ("Mine", Edition::Bedrock, -64)
        );
        assert_eq!(
            redstone.scheduled,
            [Wait {
                at: Pos::new(-15, -60, 3),
                ticks: 3
            }]
        );
    }
    assert!(!formats::can_save(&folder.path("w/a.ron")));
    assert_eq!(
        std::fs::read_dir(folder.path("w/db")).unwrap().count(),
        files.len() - 1
    );
    assert!(
        files
            .iter()
            .all(|(name, bytes)| folder.read(&format!("w/{name}")) == *bytes)
    );
}

#[test]
fn a_damaged_database_never_passes_for_a_whole_one() {
    let (folder, files) = (Folder::new(), files());
    for (name, bytes) in &files {
        folder.put(&format!("w/{name}"), bytes);
    }
    let whole = folder.load("w").grid;
    for (name, bytes) in files.iter().filter(|(name, _)| !name.ends_with(".log")) {
        for at in (0..bytes.len()).step_by(5) {
            let mut flipped = bytes.clone();
            flipped[at] ^= 0x55;
            for damaged in [&bytes[..at], &flipped] {
                folder.put(&format!("w/{name}"), damaged);
                if let Ok(loaded) = formats::load(&folder.path("w"), &Progress::default()) {
                    assert!(loaded.build.grid == whole, "{name} at {at}");
                }
            }
        }
        folder.put(&format!("w/{name}"), bytes);
    }
}
