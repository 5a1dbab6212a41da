//! Tickloom's own format.

use tickloom::{
    formats::{from_ron, to_ron},
    sim::{Action, Simulation},
    world::{Build, Cell, Engine, Grid, PixelRule, Pos, Region, Tick, Wires},
};

use crate::support::*;

pub const VERSION_1: &str = include_str!("files/version-1.ron");
pub const VERSION_1_PACKED: &str = include_str!("files/version-1-packed.ron");

#[track_caller]
fn assert_survives(build: &Build) -> String {
    let text = to_ron(build);
    let again = from_ron(&text).unwrap();
    assert_eq!(&again, build);
    assert_eq!(to_ron(&again), text);
    text
}

#[test]
fn a_file_of_version_1_still_reads() {
    let build = from_ron(VERSION_1).unwrap();
    let text = |x, y, z| build.grid.block(Pos::new(x, y, z)).to_string();
    let row = |z, width| Vec::from_iter((2..width).map(|x| text(x, 0, z))).join(", ");
    assert_eq!(
        row(20, 19),
        "stone, glass, slime, dust, lever, stone_button, redstone_block, redstone_torch, lamp, \
         repeater, repeater facing=west, repeater facing=north, repeater facing=south, \
         comparator, observer, piston, sticky_piston"
    );
    assert_eq!(
        row(21, 10).replace("terraria:", ""),
        "torch, logic_lamp, logic_lamp state=on, logic_lamp state=faulty, logic_gate, \
         logic_gate kind=or, junction_box, pixel_box"
    );
    assert_eq!(text(0, 1, 20), "addon:gear teeth=12 unlisted=true");
    assert_eq!(
        text(1, 0, 24),
        "terraria:announcement_box frame_x=18 frame_y=18"
    );
    assert_eq!(build.grid.count(|cell| cell.wires == Wires::RED), 5);
    assert_eq!(
        (build.tick, build.wiring.pixel_rule),
        (Tick(3), PixelRule::WireHead)
    );
    assert_eq!(build.redstone.memories[0].strength.unwrap().get(), 15);
    assert_eq!(*build.native["note"], *b"kept");
    assert_survives(&build);
}

#[test]
fn a_packed_file_of_version_1_still_reads() {
    let expected = typed(
        r#"name: "Packed", layers: {0: ["so&"], 2: ["L"]},
        wires: {red: [[(-5, 0), (21000, 0)]]}, contents: {(0, 0): (text: "Hi")}"#,
    );
    assert_eq!(from_ron(VERSION_1_PACKED).unwrap(), expected);
}

#[test]
fn the_manuals_example_reads() {
    let manual = include_str!("../../docs/formats.md");
    let example = manual
        .split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("ron");
    let build = from_ron(example).unwrap();
    assert_eq!(
        build.grid.block(Pos::new(3, 0, 1)),
        block("dropper facing=north")
    );
}

#[test]
fn a_small_build_is_written_as_a_picture() {
    let text = assert_survives(&typed(r#"layers: {0: ["L--", "..O"]}"#));
    let expected = r#"(
    version: 1,
    legend: {
        '-': "dust",
        'L': "lever",
        'O': "lamp",
    },
    layers: {
        0: [
            "L--",
            "..O",
        ],
    },
)
"#;
    assert_eq!(text, expected);
}

#[test]
fn random_builds_survive_whether_drawn_listed_or_packed() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut cells: Vec<Cell> = (1..200)
        .map(|id| block(&format!("terraria:tile_{id} frame_x={id} frame_y=0")).into())
        .collect();
    cells.extend(["air", "dust", "lever on=true", "switch"].map(|text| Cell::from(block(text))));
    for (count, spread, sign) in [
        (0, 1, "version"),
        (900, 20, "layers"),
        (50, 900_000, "cells"),
        (25_000, 150, "packed"),
    ] {
        let mut random = |_| {
            let pos = Pos::new(
                rng.i32(-spread..spread),
                rng.i32(0..3),
                rng.i32(-spread..spread),
            );
            let wires = Wires::from_bits_truncate(rng.u8(..));
            (pos, cells[rng.usize(..cells.len())].with_wires(wires))
        };
        let grid = Grid::from_iter((0..count).map(&mut random));
        assert_says(assert_survives(&grid.into()), &[sign]);
    }
}

#[test]
fn a_repeating_build_saves_small() {
    let area = Region::sized(Pos::default(), Pos::new(500, 1, 500));
    let cells = [block("logic_lamp"), block("logic_gate")];
    let grid = Grid::from_iter(area.positions().map(|pos| (pos, cells[pos.z as usize % 2])));
    assert!(assert_survives(&grid.into()).len() < 2000);
}

#[test]
fn saving_and_continuing_equals_never_stopping() {
    let mut sim = Simulation::new(
        typed(
            r#"legend: {'4': "repeater delay=4", 'q': "timer period=0.25s"},
            layers: {0: ["B-4-S#..", "", "q.?.t", "..o", "..*", "..&"]},
            wires: {red: [[(0, 2), (2, 2)]], blue: [[(2, 5), (4, 5), (4, 2)]]}"#,
        ),
        Engine::Fast,
    );
    for pos in [Pos::flat(0, 0), Pos::flat(0, 2)] {
        sim.queue(Action::Use(pos));
    }
    let history: Vec<Build> = (0..65)
        .map(|_| {
            sim.run(1);
            sim.snapshot()
        })
        .collect();
    assert_ne!(history[0].grid, history[20].grid);
    for (saved, later) in history.iter().zip(&history[20..]) {
        let mut resumed = Simulation::new(from_ron(&to_ron(saved)).unwrap(), Engine::Fast);
        resumed.run(20);
        assert_eq!(&resumed.snapshot(), later);
    }
}

#[test]
fn text_reads_alike_however_it_was_saved_or_typed() {
    let utf16 = "\u{feff}".encode_utf16().chain(VERSION_1.encode_utf16());
    let shouted = VERSION_1
        .replace("layers", "LAYERS")
        .replace("pixel_rule", "Pixel_Rule")
        .replace("wall:", "Wall:")
        .replace("red:", "Red:")
        .replace("water", "Water")
        .replace("piston arm=extending", "Piston\\tArm = Extending ");
    for bytes in [
        format!("\u{feff}{}", VERSION_1.replace('\n', " \r\n\r\n")).into_bytes(),
        utf16.flat_map(u16::to_le_bytes).collect(),
        format!("// Don't \"quote\" me\n{}", shouted.replace("    ", "\t")).into_bytes(),
        gzip(VERSION_1.as_bytes()),
    ] {
        assert_eq!(
            load_bytes("A.RON", bytes).build,
            from_ron(VERSION_1).unwrap()
        );
    }
}

#[test]
fn quoted_text_keeps_its_case_when_field_names_do_not() {
    for fields in [
        r##"NAME: r#"A "Big" Door"#"##,
        r#"/* /* */ " */ NAME: "A \"Big\" Door""#,
    ] {
        assert_eq!(typed(fields).name, r#"A "Big" Door"#);
    }
}

#[test]
fn packed_cells_must_lie_inside_the_world() {
    let row = (980_000..=1_000_001).map(|x| (Pos::flat(x, 0), block("stone")));
    let text = to_ron(&Grid::from_iter(row).into());
    assert_says(&text, &["packed"]);
    assert_unreadable("a.ron", text, "outside the world");
}

#[test]
fn a_newer_version_is_refused_by_name() {
    for text in [
        "(version: 2)",
        "(holograms: [(1, 2)], layers: 7, version: 2)",
    ] {
        assert_unreadable("a.ron", text, "version 2, from a newer Tickloom");
    }
}

#[test]
fn mistakes_are_reported_with_their_place() {
    for (fields, parts) in [
        (
            r#"legend: {'r': "repaeter"}"#,
            ["line 2", "the nearest is `repeater`"],
        ),
        (
            r#"cells: {(0, 0): "repeater delay=5"}"#,
            ["line 2", "1 to 4"],
        ),
        (
            r#"layers: {3: ["L", "--q"]}"#,
            ["layer 3, row 2, character 3", "'q'"],
        ),
        (r#"layers: {0: ["L"], 0: ["O"]}"#, ["line 2", "given twice"]),
        ("wiring: (nigth: true)", ["line 2", "`nigth`"]),
        (r#"contents: {(0, 0): (txt: "Hi")}"#, ["line 2", "`txt`"]),
        (
            "redstone: (memories: [(at: (0, 0), lokced: true)])",
            ["line 2", "`lokced`"],
        ),
        (r#"layer: {0: ["L"]}"#, ["line 2", "`layer`"]),
        (
            r#"layers: {-1025: ["L"]}"#,
            ["(0, -1025, 0)", "outside the world"],
        ),
        (
            r#"cells: {(2147483647, 0): "stone"}"#,
            ["line 2", "outside the world"],
        ),
        (
            "wires: {red: [[(0, 0), (2, 3)]]}",
            ["red wire", "(0, 0) to (2, 3)"],
        ),
        ("extent: (min: (5, 5), max: (0, 0))", ["(5, 0, 5)", "`min`"]),
        (
            r#"cells: {(0, 0): "hopper"}, contents: {(0, 0): (items: [(slot: 5, name: "a", count: 1)])}"#,
            ["(0, 0, 0)", "slots 0 to 4"],
        ),
    ] {
        assert_says(
            from_ron(&format!("(version: 1,\n{fields})")).unwrap_err(),
            &parts,
        );
    }
}
