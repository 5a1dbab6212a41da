//! Files as people pass them on: renamed, zipped, and in packs.

use std::io::{Cursor, Read};

use tickloom::{command::Bundle, formats, progress::Progress};

use crate::{bad_input::samples, structure, support::*};

fn named(name: &str) -> Vec<u8> {
    format!("// A build\n(Version: 1, name: {name:?})").into()
}

#[test]
fn a_build_opens_whatever_its_file_is_called() {
    let utf16 = "\u{feff}\n(version: 1, tick: 7)"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    let texts = [("a.ron", named("A")), ("a.ron", utf16.collect())];
    for (name, bytes) in samples().into_iter().chain(texts) {
        let build = load_bytes(name, &bytes).build;
        for other in [
            "download",
            "b.schematic",
            "b.ron",
            "b.wld",
            "b.mcstructure",
            "b.zip",
        ] {
            assert_eq!(load_bytes(other, &bytes).build, build, "{name} as {other}");
        }
        let zipped = zip(&[("read me.txt", b"(new version!)"), ("in/no ending", &bytes)]);
        assert_eq!(load_bytes("b.zip", zipped).build, build, "{name}, zipped");
    }
}

#[test]
fn a_zipped_world_brings_its_sidecar_and_its_machine_file() {
    let (world, sidecar) = (World::new(279).bytes(), gzip(&sidecar()));
    let folder = Folder::new();
    folder.put("a.wld", &world);
    folder.put("a.twld", &sidecar);
    let files = [
        ("__MACOSX/Worlds/._a.wld", &b"attributes"[..]),
        ("Worlds\\a.TWLD", &sidecar),
        ("Worlds\\a.wld", &world),
        ("Worlds\\a.wld.bak", &world),
        ("Worlds\\a.machine.ron", br#"(name: "Mine")"#),
    ];
    let (bundle, _) =
        Bundle::open(&folder.put("b.zip", zip(&files)), &Progress::default()).unwrap();
    assert_eq!(bundle.build, folder.load("a.wld"));
    assert_eq!(bundle.machine.unwrap().name, "Mine");
}

#[test]
fn one_of_several_builds_is_chosen_by_its_name() {
    let pack = zip(&[
        ("structures/Door.ron", &named("packed")),
        ("lift.ron", &named("lift")),
    ]);
    let files = [("bp.mcpack", &pack[..]), ("door.ron", &named("loose"))];
    let folder = Folder::new();
    folder.put("a.mcaddon", zip(&files));
    folder.put("a.tar", tar(&files));
    let error = |name| formats::load(&folder.path(name), &Progress::default()).unwrap_err();
    assert_says(
        error("a.mcaddon"),
        &[
            "3 builds",
            "bp.mcpack/structures/Door.ron",
            "door.ron",
            "slash",
        ],
    );
    assert_says(error("a.mcaddon/door"), &["2 builds"]);
    assert_says(
        error("a.mcaddon/gate"),
        &["no build has this name", "lift.ron"],
    );
    for (inside, name) in [
        ("door.ron", "loose"),
        ("structures/door", "packed"),
        ("LIFT", "lift"),
    ] {
        assert_eq!(folder.load(&format!("a.mcaddon/{inside}")).name, name);
        assert_eq!(folder.load(&format!("a.tar/{inside}")).name, name);
    }
    assert_says(
        load(&folder.path("a.tar")).notices.concat(),
        &["first", "lift.ron"],
    );
    assert!(!formats::can_save(&folder.path("a.mcaddon/door.ron")));
}

#[test]
fn a_pack_has_a_manifest_and_the_structure_that_its_command_names() {
    let build = load_bytes("a.mcstructure", structure::sample()).build;
    let unpack = |name: &str| {
        let pack = Cursor::new(saved_bytes(&build, "My Door (2).mcpack"));
        let (mut pack, mut bytes) = (zip::ZipArchive::new(pack).unwrap(), Vec::new());
        pack.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
        bytes
    };
    assert_eq!(
        formats::load_command("My Door (2).mcpack".as_ref()).unwrap(),
        "/structure load tickloom:my_door_2 ~ ~ ~"
    );
    assert_eq!(
        unpack("structures/tickloom/my_door_2.mcstructure"),
        saved_bytes(&build, "a.mcstructure")
    );
    let manifest =
        || serde_json::from_slice::<serde_json::Value>(&unpack("manifest.json")).unwrap();
    let (first, second) = (manifest(), manifest());
    assert_eq!(first["format_version"], 2);
    assert_eq!(first["modules"][0]["type"], "data");
    assert_eq!(first["header"]["uuid"].as_str().unwrap().len(), 36);
    assert_ne!(first["header"]["uuid"], first["modules"][0]["uuid"]);
    assert_ne!(first["header"]["uuid"], second["header"]["uuid"]);
    assert_eq!(reloaded(&build, "a.mcpack").grid, build.grid);
}
