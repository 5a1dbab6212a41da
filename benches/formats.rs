//! Times each loader and writer, on builds of the usual size and of ten times it.

use std::{
    collections::HashMap,
    fs::{self, File},
    path::Path,
    time::Instant,
};

use fastnbt::{ByteArray, LongArray, Value, nbt};
use flate2::{Compression, write::GzEncoder};
use tickloom::{
    formats,
    progress::Progress,
    world::{Block, Build, Cell, Grid, Pos, Region, Wires, minecraft::Part},
};

const JAVA_BLOCKS: [&str; 4] = ["air", "stone", "redstone_wire", "repeater"];

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    println!(
        "{:<46}{:>12}{:>10}{:>10}{:>10}",
        "", "cells", "MB", "save ms", "load ms"
    );
    // The larger of Terraria's worlds is about as large as the game can load.
    for (scale, width, height) in [(1, 4000, 800), (10, 8000, 1800)] {
        let wiring = wiring(Pos::new(width, 1, height));
        for name in [
            "wiring.ron",
            "wiring.wld",
            "wiring.wld.gz",
            "wiring.TEditSch",
        ] {
            save_and_load(&wiring, &path(name));
        }
        let size = Pos::new(500, 8 * scale, 400);
        write_java(size, &path("redstone.schem"), &path("redstone.litematic"));
        load(&path("redstone.litematic"), None);
        let redstone = load(&path("redstone.schem"), None);
        for name in [
            "redstone.ron",
            "redstone.mcstructure",
            "saved.schem",
            "saved.litematic",
        ] {
            save_and_load(&redstone, &path(name));
        }
    }
    // Real files, where they are at hand.
    let worlds = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/worlds");
    for (file, copies) in [
        (
            "computerraria/computerraria.tar.gz",
            &["computerraria.wld", "computerraria.ron"][..],
        ),
        (
            "terraria/v1.4.5.0.wld.xz",
            &["v1.4.5.0.wld", "v1.4.5.0.ron"],
        ),
        (
            "schem/kogge_stone_32bit.schem",
            &["kogge_stone_32bit.mcstructure"],
        ),
        ("schem/gol.litematic", &["gol.mcstructure", "gol.ron"]),
    ] {
        if worlds.join(file).exists() {
            let build = load(&worlds.join(file), None);
            copies
                .iter()
                .for_each(|name| save_and_load(&build, &path(name)));
        }
    }
}

/// The result of some work, and the milliseconds that it took at best.
fn timed<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    let mut once = || {
        let start = Instant::now();
        (work(), start.elapsed().as_secs_f64() * 1e3)
    };
    let runs = [once(), once(), once()].into_iter();
    runs.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

fn save_and_load(build: &Build, path: &Path) {
    let (_, save) = timed(|| formats::save(build, path, &Progress::default()).unwrap());
    // A save for a game may add a floor.
    let is_part = |part| !matches!(part, Part::Plain(_));
    let is_circuit = |cell: &Cell| !cell.wires.is_empty() || cell.block.part().is_some_and(is_part);
    let filled = |build: &Build| build.grid.count(is_circuit);
    assert_eq!(filled(&load(path, Some(save))), filled(build));
}

fn load(path: &Path, save: Option<f64>) -> Build {
    let (loaded, load) = timed(|| formats::load(path, &Progress::default()).unwrap());
    println!(
        "{:<46}{:>12}{:>10.2}{:>10}{load:>10.1}",
        path.file_name().unwrap().display(),
        loaded.build.grid.bounds().map_or(0, Region::volume),
        fs::metadata(path).unwrap().len() as f64 / 1e6,
        save.map_or(String::new(), |save| format!("{save:.1}")),
    );
    loaded.build
}

/// Random tiles and wires. No two chunks are alike and runs are short, which is the worst case.
fn wiring(size: Pos) -> Build {
    let mut rng = fastrand::Rng::with_seed(1);
    let [air, lamp, gate, junction] = ["air", "logic_lamp", "logic_gate", "junction_box"]
        .map(|text| Cell::from(text.parse::<Block>().unwrap()));
    let cells = Region::sized(Pos::default(), size).positions().map(|pos| {
        // The game breaks a lamp that has no gate below it.
        let blocks = match pos.z % 2 {
            0 if pos.x % 2 == 0 => [air, lamp, lamp, junction],
            1 if pos.x % 2 == 0 => [gate; 4],
            _ => [air, air, air, junction],
        };
        let wires = Wires::from_bits_truncate(rng.u8(..));
        (pos, blocks[rng.usize(..blocks.len())].with_wires(wires))
    });
    Grid::from_iter(cells).into()
}

/// The same random blocks, a tenth of them not air, in both of Java's formats.
fn write_java(size: Pos, sponge: &Path, litematic: &Path) {
    let mut rng = fastrand::Rng::with_seed(2);
    let volume = Region::sized(Pos::default(), size).volume();
    let blocks: Vec<i8> = (0..volume)
        .map(|_| {
            Some(rng.i8(..).rem_euclid(32))
                .filter(|&id| id < 4)
                .unwrap_or(0)
        })
        .collect();
    let pack = |ids: &[i8]| ids.iter().rfold(0, |word, &id| word << 2 | i64::from(id));
    let region = nbt!({
        "Position": {"x": 0, "y": 0, "z": 0},
        "Size": {"x": size.x, "y": size.y, "z": size.z},
        "BlockStatePalette": Vec::from(JAVA_BLOCKS.map(|name| nbt!({"Name": name}))),
        "BlockStates": LongArray::new(blocks.chunks(32).map(pack).collect()),
    });
    write_nbt(litematic, &nbt!({"Version": 6, "Regions": {"all": region}}));
    let palette: HashMap<_, i32> = JAVA_BLOCKS.into_iter().zip(0..).collect();
    let schematic = nbt!({
        "Version": 2,
        "Width": size.x as i16,
        "Height": size.y as i16,
        "Length": size.z as i16,
        "Palette": palette,
        "BlockData": ByteArray::new(blocks),
    });
    write_nbt(sponge, &schematic);
}

fn write_nbt(path: &Path, root: &Value) {
    let mut out = GzEncoder::new(File::create(path).unwrap(), Compression::default());
    fastnbt::to_writer(&mut out, root).unwrap();
    out.finish().unwrap();
}
