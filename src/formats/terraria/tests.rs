//! What only the other format modules can ask of these.

use super::{schematic, world, world_writer::WorldWriter};
use crate::{
    formats::{Saved, from_ron},
    progress::Progress,
    world::{Build, Pos},
};

fn door_at(pos: Pos) -> Build {
    from_ron(&format!(
        r#"(version: 1, objects: {{{pos}: "terraria:door"}})"#
    ))
    .unwrap()
}

fn as_world(build: &Build, oversize: bool) -> (Vec<u8>, Saved) {
    let (mut bytes, progress) = (Vec::new(), Progress::default());
    let writer = WorldWriter::new(build, oversize, &progress).unwrap();
    writer.write(&mut bytes, &progress).unwrap();
    (bytes, writer.saved())
}

fn as_schematic(build: &Build) -> (Vec<u8>, Saved) {
    let mut bytes = Vec::new();
    let saved = schematic::write(build, &mut bytes, &Progress::default()).unwrap();
    (bytes, saved)
}

#[test]
fn the_offset_says_where_the_build_lands() {
    for (at, oversize, offset, width) in [
        (Pos::flat(0, 0), false, Pos::flat(50, 50), 4200),
        (Pos::flat(-9, 70), false, Pos::flat(59, 0), 4200),
        (Pos::flat(9000, 3000), false, Pos::flat(-8950, -2950), 4200),
        (Pos::flat(9000, 70), true, Pos::flat(0, 0), 9200),
    ] {
        let build = door_at(at);
        let (bytes, saved) = as_world(&build, oversize);
        let loaded = world::read(&bytes[..]).unwrap().build;
        assert_eq!(saved.offset, offset);
        assert_eq!(loaded.extent.unwrap().size().x, width);
        assert_eq!(loaded.grid.get(at + offset), build.grid.get(at));

        let (bytes, saved) = as_schematic(&build);
        let loaded = schematic::read(&bytes[..]).unwrap().build;
        assert_eq!(loaded.grid.get(at + saved.offset), build.grid.get(at));
    }
}

#[test]
fn files_are_told_apart_by_their_start() {
    let ints = |numbers: &[i32]| Vec::from_iter(numbers.iter().flat_map(|n| n.to_le_bytes()));
    let old_header = [&b"\x01A"[..], &ints(&[7, 0, 64, 0, 32, 2, 4])].concat();
    let table = [ints(&[102]), vec![1, 0], ints(&[10])].concat();
    let door = door_at(Pos::default());
    let worlds = [
        as_world(&door, false).0,
        [table, old_header.clone()].concat(),
        [ints(&[39]), old_header].concat(),
    ];
    let schematics = [
        as_schematic(&door).0,
        [&b"\x03Old"[..], &ints(&[102, 3, 2])].concat(),
        [ints(&[3, 2]), vec![1]].concat(),
    ];
    let others = [
        &b""[..],
        b"(version: 1)",
        b"\x0a\0\0\x03\x0e\0format_version",
        &[0; 4096],
    ];
    let kinds = |file: &[u8]| {
        let start = &file[..file.len().min(4096)];
        (world::is_world(start), schematic::is_schematic(start))
    };
    assert_eq!(worlds.map(|file| kinds(&file)), [(true, false); 3]);
    assert_eq!(schematics.map(|file| kinds(&file)), [(false, true); 3]);
    assert_eq!(others.map(kinds), [(false, false); 4]);
}
