//! Java's worlds: finding their circuits, choosing among them, and leaving them alone.

use fastnbt::{LongArray, nbt};
use itertools::{Itertools, iproduct};
use tickloom::{
    formats::{self, Output},
    progress::Progress,
    world::{Block, Build, Edition, Pos, Start},
};

use crate::{anvil::*, java_state::state, support::*};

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
