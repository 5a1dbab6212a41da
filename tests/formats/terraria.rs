//! Worlds, sidecars and schematics.

use tickloom::{
    formats,
    progress::Progress,
    world::{
        Build, Cell, Liquid, LiquidKind, PixelRule, Placed, Pos, Region, Scenery, TileData, Wires,
    },
};

use crate::support::*;

fn world(version: i32) -> Build {
    load_bytes("a.wld", World::new(version).bytes()).build
}

fn modded_world() -> (Folder, Build) {
    let folder = Folder::new();
    folder.put("a.wld", World::new(279).bytes());
    folder.put("a.twld", gzip(&sidecar()));
    let build = folder.load("a.wld");
    (folder, build)
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

#[test]
fn a_world_gives_its_cells_and_records() {
    let build = world(279);
    let cell = |x, y| *build.grid.get(Pos::flat(x, y));
    assert_eq!(
        cell(0, 0),
        Cell::from(block("logic_gate state=on")).with_wires(Wires::RED)
    );
    assert_eq!(cell(0, 1), block("timer on=false").into());
    let dirt = Cell {
        actuator: true,
        actuated: true,
        liquid: Some(Liquid {
            kind: LiquidKind::Lava,
            amount: 200,
        }),
        scenery: Scenery {
            wall: 4,
            block_paint: 7,
            shape: 2,
            ..Scenery::default()
        },
        ..block("terraria:dirt").into()
    };
    assert_eq!(cell(1, 2), dirt);
    assert_eq!(cell(1, 299).wires, Wires::BLUE | Wires::GREEN);
    assert_eq!(
        (cell(2, 199), cell(2, 200)),
        (block("terraria:stone").into(), Cell::default())
    );
    assert_eq!(
        build.grid.data(Pos::flat(1, 1)).unwrap().text.as_deref(),
        Some("héllo")
    );
    assert_eq!(build.name, "Test");
    assert_eq!(build.wiring.pressed_plates, [Pos::flat(2, 5)]);
    assert_eq!(
        build.wiring.edges,
        Some(Region::between(Pos::flat(0, 0), Pos::flat(2, 299)))
    );
}

#[test]
fn every_version_reads_alike_and_is_written_back_byte_for_byte() {
    for version in [146, 170, 194, 248, 269, 279, 315, 400] {
        let (bytes, build) = (World::new(version).bytes(), world(version));
        assert_eq!(build.grid, world(279).grid, "{version}");
        let is_classic = build.wiring.pixel_rule == PixelRule::Classic;
        assert_eq!(is_classic, version < 269);
        assert_eq!(saved_bytes(&build, "b.wld"), bytes, "{version}");
        assert_eq!(saved_bytes(&reloaded(&build, "b.ron"), "b.wld"), bytes);
    }
}

#[test]
fn records_come_and_go_with_their_tiles() {
    for (version, name) in [(279, "b.wld"), (315, "b.wld"), (279, "b.TEditSch")] {
        let mut build = world(version);
        let (chest, sign) = (Pos::flat(0, 2), Pos::flat(1, 1));
        let moved = build.grid.placed(chest);
        build.grid.place(Pos::flat(0, 20), moved.clone());
        for pos in [chest, sign, Pos::flat(1, 0)] {
            build.grid.place(pos, Placed::default());
        }
        place(&mut build, Pos::flat(0, 20), "terraria:chest");
        place(&mut build, Pos::flat(0, 30), "terraria:chest");
        place(&mut build, Pos::flat(0, 40), "terraria:sign");
        for (x, y) in itertools::iproduct!(0..2, [22, 32, 42]) {
            place(&mut build, Pos::flat(x, y), "terraria:stone");
        }
        place(
            &mut build,
            Pos::flat(0, 50),
            "terraria:sensor senses=lava on=true",
        );
        let text = TileData {
            text: Some("long ".repeat(100)),
            ..TileData::default()
        };
        build.grid.set_data(Pos::flat(0, 40), Some(text.clone()));

        let bytes = saved_bytes(&build, name);
        let one_sensor = [1, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 50, 0, 5, 1];
        assert!(contains(&bytes, &one_sensor));
        assert!(!contains(&bytes, "héllo".as_bytes()));
        let again = load_bytes(name, bytes).build;
        assert!(again.grid.cells().eq(build.grid.cells()));
        let rows: Vec<_> = again.grid.all_data().map(|(pos, _)| pos.z).collect();
        assert_eq!(rows, [1, 20, 30, 40, 50]);
        assert_eq!(again.grid.placed(Pos::flat(0, 20)), moved);
        assert_eq!(again.grid.data(Pos::flat(0, 40)), Some(&text));
    }
}

#[test]
fn unknown_tile_entities_are_kept_and_never_overwritten() {
    let entities = [&ints(&[1])[..], &[99; 20]].concat();
    let bytes = World {
        entities,
        ..World::new(400)
    }
    .bytes();
    let mut loaded = load_bytes("a.wld", &bytes);
    assert_says(&loaded.notices[0], &["kind 99"]);
    assert_eq!(saved_bytes(&loaded.build, "b.wld"), bytes);
    place(&mut loaded.build, Pos::flat(0, 50), "terraria:sensor");
    assert_unwritable(&loaded.build, "b.wld", &["kind 99"]);
}

#[test]
fn a_section_that_cannot_be_rewritten_never_hides_an_edit() {
    // The last cell holds a sensor, further out than a record can say.
    let bytes = World {
        size: [40_000, 1],
        tiles: [&[0; 39_999][..], &[0x22, 0xa7, 0x01, 0, 0, 0, 0]].concat(),
        entities: ints(&[0]),
        ..World::new(279)
    }
    .bytes();
    let mut build = load_bytes("a.wld", bytes).build;
    place(&mut build, Pos::flat(5, 0), "logic_gate");
    assert_eq!(reloaded(&build, "b.wld").grid, build.grid);
    place(&mut build, Pos::flat(9, 0), "terraria:sensor");
    assert_unwritable(&build, "b.wld", &["entities", "(39999, 0)"]);
}

#[test]
fn what_a_file_cannot_hold_is_refused_by_name_and_place() {
    for (version, at, text, name, parts) in [
        (
            279,
            (1, 0, 9),
            "repeater",
            "b.wld",
            ["`repeater`", "(1, 0, 9)"],
        ),
        (
            279,
            (1, 0, 9),
            "wire_sender",
            "b.TEditSch",
            ["`wire_sender`", "(1, 0, 9)"],
        ),
        (
            279,
            (1, 0, 9),
            "color_pixel_box",
            "b.TEditSch",
            ["color_pixel_box", "(1, 9)"],
        ),
        (
            279,
            (1, 0, 9),
            "terraria:tile_700",
            "b.wld",
            ["tile_700", "(1, 9)"],
        ),
        (
            146,
            (1, 0, 9),
            "pixel_box",
            "b.wld",
            ["pixel_box", "version 146"],
        ),
        (279, (3, 0, 9), "switch", "b.wld", ["switch", "(3, 9)"]),
        (
            279,
            (1, 1, 9),
            "switch",
            "b.TEditSch",
            ["switch", "(1, 1, 9)"],
        ),
    ] {
        let mut build = world(version);
        place(&mut build, at.into(), text);
        assert_unwritable(&build, name, &parts);
    }
    let mut old = world(146);
    old.grid
        .set(Pos::flat(0, 9), Cell::default().with_wires(Wires::YELLOW));
    assert_unwritable(&old, "b.wld", &["yellow wire", "(0, 9)"]);
}

#[test]
fn random_cells_survive_both_formats() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut build = world(279);
    let blocks = [
        "air",
        "terraria:dirt",
        "terraria:tile_300",
        "logic_gate state=faulty",
        "logic_gate kind=xor",
    ];
    for pos in Region::between(Pos::flat(0, 3), Pos::flat(2, 299)).positions() {
        let (block, wall) = (
            block(blocks[rng.usize(..5)]),
            [0, 7, 256, 300][rng.usize(..4)],
        );
        let kind = [LiquidKind::Water, LiquidKind::Honey, LiquidKind::Shimmer][rng.usize(..3)];
        let cell = Cell {
            block,
            wires: Wires::from_bits_truncate(rng.u8(..)),
            actuator: rng.bool(),
            actuated: rng.bool(),
            liquid: rng.bool().then(|| Liquid {
                kind,
                amount: rng.u8(1..),
            }),
            scenery: Scenery {
                wall,
                wall_paint: rng.u8(..2) * u8::from(wall != 0),
                block_paint: rng.u8(..2) * u8::from(block.tile().is_some()),
                shape: rng.u8(..6),
                coatings: rng.u8(..2) * 0x1e,
            },
        };
        build.grid.set(pos, cell);
    }
    for name in ["b.wld", "b.wld.gz", "b.TEditSch", "b.ron"] {
        assert_eq!(reloaded(&build, name).grid, build.grid, "{name}");
    }
}

#[test]
fn paint_on_no_wall_is_dropped_on_loading_as_it_would_be_on_saving() {
    let tiles = vec![0x05, 0x01, 0x10, 0, 9];
    let bytes = World {
        tiles,
        size: [1, 1],
        ..World::new(279)
    }
    .bytes();
    assert_eq!(load_bytes("a.wld", bytes).build.grid.bounds(), None);
}

#[test]
fn a_typed_build_becomes_a_schematic_or_a_new_world() {
    let build = typed(
        r#"origin: (-5, 70), layers: {0: ["+.o", "..&"]}, wires: {red: [[(-5, 70), (-3, 70)]]}"#,
    );
    let moved_by = |by: Pos| build.grid.cells().map(move |(pos, cell)| (pos + by, cell));
    let schematic = reloaded(&build, "a.TEditSch");
    assert!(schematic.grid.cells().eq(moved_by(Pos::flat(5, -70))));

    let folder = Folder::new();
    assert_says(
        folder.save(&build, "a.wld").concat(),
        &["4200 by 1200", "(55, 0)"],
    );
    let world = folder.load("a.wld").grid;
    let above_the_floor = world.cells().filter(|(pos, _)| pos.z < 76);
    assert!(above_the_floor.eq(moved_by(Pos::flat(55, 0))));
    assert_eq!(folder.names(), ["a.wld"]);
}

#[test]
fn a_sidecar_adds_its_tiles_and_chooses_the_pixel_rule() {
    let (_folder, build) = modded_world();
    let wired = Wires::BLUE | Wires::GREEN;
    let pixel = Cell::from(block("color_pixel_box yellow=true")).with_wires(wired);
    assert_eq!(*build.grid.get(Pos::flat(1, 3)), pixel);
    assert_eq!(build.grid.get(Pos::flat(1, 4)).scenery.block_paint, 5);
    assert_eq!(build.wiring.pixel_rule, PixelRule::WireHead);
}

#[test]
fn a_sidecar_is_rewritten_only_if_its_tiles_change() {
    let (folder, mut build) = modded_world();
    folder.save(&build, "b.wld");
    assert_eq!(folder.read("b.twld"), folder.read("a.twld"));

    place(&mut build, Pos::flat(0, 299), "color_pixel_box red=true");
    build.grid.place(Pos::flat(1, 3), Placed::default());
    for name in ["b.wld", "c.wld.gz"] {
        folder.save(&build, name);
        assert_eq!(folder.load(name).grid, build.grid);
    }
    let inflated = gunzip(&folder.read("b.twld"));
    let fastnbt::Value::Compound(root) = fastnbt::from_bytes(&inflated).unwrap() else {
        panic!("not a compound")
    };
    assert_eq!(root["killCounts"], fastnbt::nbt!([1, 2, 3]));
}

#[test]
fn a_sidecar_gains_no_layer_of_compression_from_save_to_save() {
    let (folder, mut build) = modded_world();
    let expected = build.grid.clone();
    for _ in 0..3 {
        folder.save(&build, "b.wld.gz");
        build = folder.load("b.wld.gz");
    }
    assert_eq!(build.grid, expected);
    folder.save(&build, "c.wld");
    assert_eq!(gunzip(&folder.read("c.twld")), sidecar());

    // The game reads only gzip.
    folder.put("c.twld", sidecar());
    folder.save(&folder.load("c.wld"), "d.wld");
    assert_eq!(gunzip(&folder.read("d.twld")), sidecar());
}

#[test]
fn a_world_in_an_archive_leaves_its_namesakes_sidecar_alone() {
    let (wld, twld) = (World::new(279).bytes(), gzip(&sidecar()));
    let both = tar(&[
        ("plain/a.wld", &wld),
        ("modded/a.twld", &twld),
        ("modded/a.wld", &wld),
    ]);
    assert_eq!(load_bytes("both.tar", both).build.grid, world(279).grid);
}

#[test]
fn a_save_says_that_it_leaves_out_the_time_of_day() {
    for (fields, name) in [
        ("wiring: (night: true)", "a.TEditSch"),
        ("redstone: (time_of_day: 18000)", "a.mcstructure"),
    ] {
        assert_says(
            Folder::new().save(&typed(fields), name).concat(),
            &["time of day"],
        );
    }
}

#[test]
fn a_sidecar_is_always_written_at_its_worlds_size() {
    let mut wider = World::new(279);
    wider.size[0] += 1;
    wider.tiles.extend([0x80, 0x2b, 0x01]);
    let (_folder, mut build) = modded_world();
    build
        .native
        .extend(load_bytes("b.wld", wider.bytes()).build.native);
    assert_eq!(reloaded(&build, "c.wld").grid, build.grid);
}

#[test]
fn a_colour_box_gives_a_plain_world_a_sidecar() {
    let mut build = world(279);
    place(&mut build, Pos::flat(0, 9), "color_pixel_box green=true");
    assert_eq!(reloaded(&build, "b.wld").grid, build.grid);
}

#[test]
fn a_world_finds_its_sidecar_however_they_are_packed() {
    let (wld, twld) = (World::new(279).bytes(), gzip(&sidecar()));
    let alone = tar(&[("./._a.wld", b"attributes"), ("./a.wld", &wld)]);
    let together = tar(&[
        ("saves/a.twld", &twld),
        ("notes.txt", b""),
        ("saves/a.wld", &wld),
    ]);
    let packings: [&[(&str, &[u8])]; 8] = [
        &[("A.WLD", &wld), ("A.TWLD", &twld)],
        &[("a.wld.gz", &gzip(&wld)), ("a.twld", &twld)],
        &[("a.wld.GZ", &gzip(&wld)), ("a.twld.gz", &gzip(&twld))],
        &[("a.gz", &gzip(&wld)), ("a.twld", &twld)],
        &[("a.v2.tar.gz", &gzip(&alone)), ("a.v2.twld", &twld)],
        &[("download.tgz", &gzip(&alone)), ("a.twld", &twld)],
        &[("a.wld.tar", &alone), ("a.twld", &twld)],
        &[("both.tar.gz", &gzip(&together))],
    ];
    let expected = modded_world().1.grid;
    for files in packings {
        let folder = Folder::new();
        files
            .iter()
            .for_each(|(name, bytes)| _ = folder.put(name, bytes));
        assert_eq!(folder.load(files[0].0).grid, expected, "{}", files[0].0);
    }
}

#[test]
fn a_wrong_sidecar_is_named_in_the_error() {
    let (folder, _) = modded_world();
    let error = || formats::load(&folder.path("a.wld"), &Progress::default()).unwrap_err();
    let small = World {
        size: [1, 1],
        tiles: vec![0],
        ..World::new(279)
    };
    folder.put("a.wld", small.bytes());
    assert_says(error(), &["a.twld", "another world"]);
    let packed = gzip(&sidecar());
    folder.put("a.twld", &packed[..packed.len() - 6]);
    assert_says(error(), &["a.twld", "cut off"]);
}

#[test]
fn progress_completes_and_work_can_be_cancelled() {
    let (folder, build) = modded_world();
    let progress = Progress::default();
    formats::load(&folder.path("a.wld"), &progress).unwrap();
    assert_eq!(progress.fraction(), 1.0);
    progress.cancel();
    assert!(
        formats::load(&folder.path("a.wld"), &progress)
            .unwrap_err()
            .is_cancelled()
    );
    for name in ["b.wld", "b.ron"] {
        assert!(
            formats::save(&build, &folder.path(name), &progress)
                .unwrap_err()
                .is_cancelled()
        );
    }
    assert_eq!(folder.names(), ["a.twld", "a.wld"]);
}
