//! Java's worlds: finding their circuits, choosing among them, and leaving them alone.

use std::{collections::BTreeMap, io::Write};

use fastnbt::{LongArray, Value, nbt};
use flate2::{Compression, write::ZlibEncoder};
use itertools::{Itertools, iproduct};
use tickloom::{
    formats::{self, Output},
    progress::Progress,
    world::{Block, Build, Edition, Pos, Start},
};

use crate::{java_state::state, support::*};

/// The `DataVersion`s of 1.15, 1.16 and 1.21.4, which each store a chunk in another way.
const VERSIONS: [i32; 3] = [2230, 2586, 4189];
const NOW: i32 = 4189;

#[derive(Clone, Default)]
struct Terrain {
    blocks: BTreeMap<Pos, String>,
    entities: Vec<(Pos, Value)>,
    ticks: Vec<(Pos, Value)>,
}

impl Terrain {
    /// A large circuit across two regions and a small one far from it, on ground whose top is `y`.
    fn sample(y: i32) -> Self {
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

    fn put(&mut self, x: i32, y: i32, z: i32, text: &str) {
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

    fn chunk(&self, (x, z): (i32, i32), version: i32, status: &str) -> Vec<u8> {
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
    fn files(&self, version: i32, method: u8) -> Vec<(String, Vec<u8>)> {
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

    fn in_folder(&self, version: i32, method: u8) -> Folder {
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

fn add_chunk(region: &mut Vec<u8>, (x, z): (i32, i32), method: u8, packed: &[u8]) {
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

fn name_at(build: &Build, x: i32, y: i32, z: i32) -> String {
    build.grid.block(Pos::new(x, y, z)).name()
}

#[test]
fn every_layout_and_compression_gives_the_circuits_at_their_true_places() {
    for (version, method) in iproduct!(VERSIONS, [2]).chain(iproduct!([NOW], [1, 3, 4, 130])) {
        let (y, floor) = if version == NOW { (-49, -64) } else { (63, 0) };
        let loaded = load(&Terrain::sample(y).in_folder(version, method).path("w"));
        let build = &loaded.build;
        for note in 0..20 {
            assert_eq!(
                build.grid.block(Pos::new(note - 8, y + 1, 5)),
                block(&format!("note_block pitch={note}"))
            );
        }
        assert_eq!(build.grid.items(Pos::new(-10, y + 1, 5))[0].count, 3);
        // What a piston can reach is taken, and so is the ground just beneath, but no more.
        let found = [
            (24, 1, 5),
            (0, -1, 5),
            (0, -2, 5),
            (0, 0, 8),
            (101, 1, 100),
            (200, 1, 200),
        ];
        assert_eq!(
            found.map(|(x, up, z)| name_at(build, x, y + up, z)),
            ["sand", "stone", "air", "air", "observer", "air"]
        );
        assert_eq!(name_at(build, 3, y - 2, 5), "stone");
        let (redstone, tick) = (&build.redstone, &build.redstone.java.ticks[0]);
        assert_eq!(
            (redstone.edition, redstone.java.start, redstone.floor),
            (Edition::Java, Start::Saved, floor)
        );
        assert_eq!(
            (tick.at, tick.ticks, i32::from(tick.priority)),
            (Pos::new(-9, y + 1, 5), 1, -1)
        );
        assert_eq!((&*build.name, redstone.time_of_day), ("Mine", None));
        let second = format!("/2 has 2 parts in 98,{},98..103,{},102", y - 1, y + 3);
        assert_says(
            &loaded.notices[0],
            &["2 circuits", "/1 has 22 parts", &second, "add a slash"],
        );
        assert_eq!(&reloaded(build, "a.ron"), build);
    }
}

#[test]
fn a_path_goes_on_to_a_circuit_or_a_box_however_the_world_is_kept() {
    let terrain = Terrain::sample(0);
    let (folder, files) = (terrain.in_folder(NOW, 2), terrain.files(NOW, 2));
    let mut nether = Terrain::default();
    nether.put(100, 1, 100, "hopper");
    let nether = nether.files(NOW, 2).pop().unwrap().1;
    let archive = |pack: fn(&[(&str, &[u8])]) -> Vec<u8>, rename: &dyn Fn(&str) -> String| {
        let others = [
            "DIM-1/region/r.0.0.mca",
            "poi/r.0.0.mca",
            "dimensions/minecraft/the_end/region/r.0.0.mca",
        ];
        let all = files
            .iter()
            .map(|(name, bytes)| (&**name, &**bytes))
            .chain(others.map(|name| (name, &*nether)));
        let all = all.map(|(name, bytes)| (rename(name), bytes)).collect_vec();
        pack(
            &all.iter()
                .map(|(name, bytes)| (&**name, *bytes))
                .collect_vec(),
        )
    };
    folder.put("a.zip", archive(zip, &|name| format!("My World/{name}")));
    folder.put("b.tar.gz", gzip(&archive(tar, &str::to_owned)));
    folder.put(
        "c.zip",
        archive(zip, &|name| {
            name.strip_prefix("region/").unwrap_or(name).into()
        }),
    );
    let new_place = |name: &str| match name.starts_with("region") {
        true => format!("w/dimensions/minecraft/overworld/{name}"),
        false => format!("w/{name}"),
    };
    folder.put("d.zip", archive(zip, &new_place));
    for world in [
        "w",
        "w/level.dat",
        "a.zip",
        "a.zip/My World",
        "b.tar.gz",
        "c.zip",
        "d.zip",
    ] {
        assert_eq!(folder.load(world).grid, folder.load("w").grid);
        let small = folder.load(&format!("{world}/2"));
        assert_eq!(
            (small.grid.cells().count(), small.redstone.java.ticks.len()),
            (2, 0)
        );
        let ground = folder.load(&format!("{world}/1,-3,15..-2,-2,14"));
        assert_eq!(
            (ground.grid.cells().count(), name_at(&ground, -2, -3, 14)),
            (16, "stone".into())
        );
        assert_says(
            load_error(&folder.path(&format!("{world}/3"))),
            &["no circuit 3", "/2 has 2 parts"],
        );
        assert_says(
            load_error(&folder.path(&format!("{world}/0,99,0..5,99,5"))),
            &["no blocks in this box"],
        );
    }
    assert_says(load_error(&folder.path("w/door")), &["add a slash"]);
    assert_says(load_error(folder.0.path()), &["not a Minecraft world"]);
}

#[test]
fn a_world_is_one_of_an_archives_builds() {
    let files = Terrain::sample(0)
        .files(NOW, 2)
        .into_iter()
        .map(|(name, bytes)| (format!("cpu/{name}"), bytes))
        .collect_vec();
    let mut all = files
        .iter()
        .map(|(name, bytes)| (&**name, &**bytes))
        .collect_vec();
    all.push(("cpu/generated/own.ron", b"(version: 1, tick: 5)"));
    let folder = Folder::new();
    folder.put("a.zip", zip(&all));
    assert_eq!(
        (folder.load("a.zip").name, folder.load("a.zip/own").tick.0),
        ("Mine".into(), 5)
    );
    all.push(("program.ron", b"(version: 1)"));
    assert_says(
        load_error(&folder.put("b.zip", zip(&all))),
        &["2 builds: cpu, program.ron"],
    );
    assert_eq!(folder.load("b.zip/cpu/2").grid.cells().count(), 2);
}

#[test]
fn circuits_far_apart_are_listed_and_one_far_out_is_moved() {
    let mut terrain = Terrain::sample(0);
    terrain.put(8_000_000, 5, 0, "daylight_detector");
    terrain.put(8_000_001, 5, 0, "comparator");
    let folder = terrain.in_folder(NOW, 2);
    assert_says(
        load_error(&folder.path("w")),
        &["too large", "/3 has 2 parts in 7999998"],
    );
    let far = folder.load("w/3");
    let pos = Pos::new(8_000_001, 5, 0) - far.redstone.java.origin;
    assert_eq!(
        (far.grid.block(pos).name(), far.redstone.time_of_day),
        ("comparator".into(), Some(18_000))
    );
}

#[test]
fn chunks_that_are_damaged_old_or_unfinished_are_passed_over() {
    let terrain = Terrain::sample(0);
    let old = nbt!({"Level": {"Sections": [{"Y": 0_i8, "Blocks": fastnbt::ByteArray::new(vec![55; 4096])}]}});
    let short = nbt!({"sections": [{"Y": 0_i8, "block_states": {"palette": [state("air"), state("hopper")], "data": LongArray::new(vec![1])}}]});
    for (method, bytes, why) in [
        (2, b"not zlib".to_vec(), "damaged"),
        (
            4,
            b"LZ4Block and more, but of no use at all".to_vec(),
            "left out (1)",
        ),
        (9, Vec::new(), "unknown kind"),
        (130, Vec::new(), "c.6.6.mcc is missing"),
        (3, big_endian(&old), "before 1.13"),
        (3, big_endian(&short), "do not fill"),
        (3, terrain.chunk((6, 6), NOW, "minecraft:features"), ""),
    ] {
        let folder = terrain.in_folder(NOW, 2);
        let mut region = folder.read("w/region/r.0.0.mca");
        add_chunk(&mut region, (6, 6), method, &bytes);
        folder.put("w/region/r.0.0.mca", region);
        folder.put("w/region/r.5.5.mca", b"");
        let loaded = load(&folder.path("w"));
        assert_eq!(loaded.build.grid.block(Pos::new(101, 1, 100)), Block::Air);
        assert_eq!(name_at(&loaded.build, 24, 1, 5), "sand");
        assert_says(loaded.notices.concat(), &[why]);
    }
}

#[test]
fn nothing_is_written_into_a_world() {
    let folder = Terrain::sample(0).in_folder(NOW, 2);
    let build = folder.load("w");
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path("w/region"), folder.path("link")).unwrap();
    let names = [
        "w",
        "w/2",
        "w/level.dat",
        "w/a.ron",
        "w/region/a.schem",
        "w/new/deep/a.nbt",
    ];
    for name in names.into_iter().chain(cfg!(unix).then_some("link/a.ron")) {
        let path = folder.path(name);
        assert!(!formats::can_save(&path), "{name}");
        assert_says(
            formats::save(&build, &path, &Progress::default()).unwrap_err(),
            &["Minecraft world"],
        );
    }
    assert!(Output::Picture.check(&folder.path("w/icon.png")).is_err());
    assert_eq!(std::fs::read_dir(folder.path("w")).unwrap().count(), 2);
    folder.save(&build, "w/../beside.ron");
}
