//! Cut-off, foreign and hostile files get a quick error that names the file and the cause.

use tickloom::{formats, progress::Progress};

use crate::{java, mcedit, ron, structure, support::*};

pub fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let world = World::new(279).bytes();
    let schematic = saved_bytes(&load_bytes("a.wld", &world).build, "a.TEditSch");
    vec![
        ("a.tar.gz", gzip(&tar(&[("a.wld", &world)]))),
        ("a.wld.gz", gzip(&world)),
        ("a.zip", zip(&[("a.wld", &world)])),
        ("a.wld", world),
        ("a.TEditSch", schematic),
        ("a.mcstructure", structure::sample()),
        ("a.schem", java::sponge(3)),
        ("a.litematic", java::litematic()),
        ("a.schematic", mcedit::sample()),
    ]
}

#[test]
fn the_samples_are_the_same_every_time() {
    assert!(samples() == samples());
    assert_eq!(sidecar(), sidecar());
}

#[test]
fn a_file_cut_anywhere_says_so() {
    for (name, bytes) in samples() {
        for length in (12..bytes.len()).rev().step_by(7) {
            assert_unreadable(name, &bytes[..length], "cut off");
        }
    }
}

#[test]
fn a_cut_structure_that_also_parses_as_big_endian_says_so() {
    // Read the other way round, `size` is the start of a name of 1,024 bytes, and the zeros after
    // that are an empty list and the end of the root.
    let start = b"\x0a\0\0\x09\x04\0size\x03\0\x10\0\0";
    for length in 1020..1050 {
        let mut bytes = start.to_vec();
        bytes.resize(length, 0);
        assert_unreadable("a.mcstructure", bytes, "cut off");
    }
}

#[test]
fn a_file_of_another_kind_says_what_it_is_not() {
    let picture = b"\x89PNG\r\n\x1a\n".repeat(200);
    for (name, cause) in [
        ("a.wld", "not a Terraria world"),
        ("a.TEditSch", "not a TEdit schematic"),
        ("a.mcstructure", "not a Bedrock structure"),
        ("a.schem", "not a Sponge schematic"),
        ("a.litematic", "not a Litematica schematic"),
        ("a.png", ".mcstructure"),
    ] {
        assert_unreadable(name, &picture, cause);
        assert_unreadable(name, b"", cause);
    }
    assert_unreadable("a.ron", &picture, "not UTF-8");
    assert_unreadable("a.tar", &picture, "tar archive");
    assert_unreadable("a.tar", tar(&[("notes.txt", b"hello")]), "no world");
    assert_unreadable("a.wld", b"PK\x03\x04 and so on", "zip archive");
    assert_unreadable("a.schem", java::sponge(4), "version 4");
}

#[test]
fn absurd_sizes_are_refused_before_any_work() {
    for (size, cause) in [
        ([i32::MAX, 9], "too large"),
        ([99_999, 99_999], "too large"),
        ([-3, 9], "-3 by 9"),
    ] {
        assert_unreadable(
            "a.wld",
            World {
                size,
                ..World::new(279)
            }
            .bytes(),
            cause,
        );
    }
    let tiles = vec![0x80, 0xff, 0x7f];
    assert_unreadable(
        "a.wld",
        World {
            tiles,
            ..World::new(279)
        }
        .bytes(),
        "(0, 0) run past",
    );
    let huge = fastnbt::nbt!({"Version": 2, "Width": -1_i16, "Height": 1000_i16, "Length": -1_i16});
    assert_unreadable("a.schem", big_endian(&huge), "too large");
    // A list that claims two thousand million compounds.
    assert_unreadable(
        "a.schem",
        b"\x0a\0\0\x09\0\x01a\x0a\x7f\xff\xff\xff\0\0",
        "too large",
    );
    let last_tick = format!("(version: 1, tick: {})", u64::MAX);
    assert_unreadable("a.ron", last_tick, "too large");
    let edits = r#"edits: (replaced: [("stone", [((0, 0), (99999, 99999))])])"#;
    assert_unreadable(
        "a.ron",
        format!("(version: 1, redstone: ({edits}))"),
        "too large",
    );
    let escapes = format!(r#"(version: 1, name: "{}")"#, "\\n".repeat(1_000_000));
    assert_unreadable("a.ron", escapes, "too large");
    // Each of these holds a quote that does not start a string.
    for decoy in [
        r#"/* /* */ " */"#,
        r##"name: r#"""#,"##,
        r#"legend: {''': "air"},"#,
    ] {
        let text = "\\n".repeat(1_000_000);
        let file = format!(r#"(version: 1, {decoy} labels: [(text: "{text}", at: (0, 0))])"#);
        assert_unreadable("a.ron", file, "too large");
    }
    let line = "[(-900000, 0), (900000, 0)],".repeat(1000);
    assert_unreadable(
        "a.ron",
        format!("(version: 1, wires: {{red: [{line}]}})"),
        "too large",
    );
}

#[test]
fn deep_nesting_is_refused() {
    let compounds = b"\x0a\0\0".repeat(100_000);
    for name in ["a.mcstructure", "a.schem", "a.litematic"] {
        assert_unreadable(name, &compounds, "nesting");
    }
    let folder = Folder::new();
    folder.put("a.twld", gzip(&compounds));
    let world = folder.put("a.wld", World::new(279).bytes());
    assert_says(
        formats::load(&world, &Progress::default()).unwrap_err(),
        &["a.twld", "nesting"],
    );
    let nested = (0..9).fold(Vec::new(), |inner, _| zip(&[("a.zip", &inner)]));
    assert_unreadable("a.zip", nested, "archives inside");
    for opening in ["[", "(", "(a: ", "{0: "] {
        let text = format!("(version: 1, cells: {{(0, 0): {}", opening.repeat(100_000));
        assert_unreadable("a.ron", &text, "line 1");
        assert_unreadable("a.ron", text.replace("cells", "other"), "line 1");
    }
}

#[test]
fn compression_bombs_stop_at_a_limit() {
    // Joined gzip streams unpack as one, here to 100 GB.
    let bomb = gzip(&gzip(&vec![b' '; 10_000_000]).repeat(100)).repeat(100);
    assert_unreadable("a.ron", &bomb, "too large");
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::GNULongName);
    header.set_size(1 << 40);
    header.set_cksum();
    assert_unreadable(
        "a.tgz",
        [gzip(&gzip(header.as_bytes())), bomb].concat(),
        "too large",
    );
}

#[test]
fn damaged_bytes_never_panic() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut all = samples();
    all.extend([ron::VERSION_1, ron::VERSION_1_PACKED].map(|text| ("a.ron", text.into())));
    let (folder, mut refused) = (Folder::new(), 0);
    for (name, bytes) in all {
        for _ in 0..200 {
            let mut damaged = bytes.clone();
            damaged[rng.usize(..bytes.len())] = [0, 1, 0x7f, 0xff, rng.u8(..)][rng.usize(..5)];
            let loaded = formats::load(&folder.put(name, damaged), &Progress::default());
            refused += usize::from(loaded.is_err());
        }
    }
    assert!(refused > 500, "only {refused}");
}

#[test]
fn names_that_cannot_be_written_say_which_can() {
    for name in [
        "a.schematic",
        "a.mcworld",
        "a.wld.xz",
        "a.tar.gz",
        "a.txt",
        "a",
        "a.zip",
    ] {
        assert_unwritable(&typed(""), name, &[name, ".ron", ".gz"]);
    }
}
