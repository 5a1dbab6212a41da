//! The schematics of old versions of TEdit.

use tickloom::world::{Build, Cell, Liquid, LiquidKind, Pos, Wires};

use crate::support::*;

/// A schematic of one column of two cells. Only the first layout has no tag.
fn schematic(tag: Option<i32>, body: &[&[u8]]) -> Vec<u8> {
    let name = tag.map_or(Vec::new(), |tag| [&b"\x03Old"[..], &ints(&[tag])].concat());
    let head = [name, ints(&[1, 2])].concat();
    let footer = if tag == Some(1) {
        ints(&[1, 2])
    } else {
        head.clone()
    };
    [head, body.concat(), footer].concat()
}

/// A thousand slots, of which the first holds a record.
fn slots(record: &[&[u8]]) -> Vec<u8> {
    [&[1], &record.concat()[..], &[0; 999]].concat()
}

const NO_SLOTS: &[u8] = &[0; 1000];

/// Opens a schematic, and checks that it is saved in today's layout with nothing lost.
#[track_caller]
fn open(bytes: Vec<u8>) -> Build {
    let build = load_bytes("a.TEditSch", bytes).build;
    let saved = saved_bytes(&build, "b.TEditSch");
    assert!(saved[1 + build.name.len()..].starts_with(&ints(&[10_279])));
    let again = load_bytes("b.TEditSch", saved).build;
    assert!(again.grid.cells().eq(build.grid.cells()));
    assert_eq!(again.grid.all_data().count(), build.grid.all_data().count());
    build
}

fn cell(build: &Build, y: i32) -> Cell {
    *build.grid.get(Pos::flat(0, y))
}

#[test]
fn the_first_layouts_open_with_or_without_frames_for_torches() {
    for tag in [None, Some(1)] {
        for torch in [&[1, 4, 1, 0, 0][..], &[1, 4, 0, 0, 0, 0, 1, 0, 0]] {
            let stone_in_lava = [1, 1, 0, 1, 4, 1, 200, 1];
            let build = open(schematic(tag, &[torch, &stone_in_lava, NO_SLOTS, NO_SLOTS]));
            assert_eq!(cell(&build, 0), block("terraria:torch").into());
            let (kind, amount) = (LiquidKind::Lava, 200);
            assert_eq!(cell(&build, 1).liquid, Some(Liquid { kind, amount }));
            assert_eq!(cell(&build, 1).scenery.wall, 4);
        }
    }
}

#[test]
fn layouts_with_one_wire_open_with_their_signs_and_chests() {
    let cells = [1, 136, 0, 0, 18, 0, 0, 0, 1, 0, 0, 0, 1];
    let sign = slots(&[b"\x02Hi", &ints(&[0, 1])]);
    let chest = |item: &[u8]| slots(&[&ints(&[0, 0]), &[3], item, &[0; 19]]);
    let named = schematic(Some(2), &[&cells, &chest(b"\x04Wood"), &sign]);
    assert_says(
        load_bytes("a.TEditSch", &named).notices.concat(),
        &["by name"],
    );
    let numbered = schematic(Some(3), &[&cells, &chest(&[9, 0, 0, 0, 0]), &sign]);
    for (bytes, has_wood) in [(named, false), (numbered, true)] {
        let build = open(bytes);
        assert_eq!(
            cell(&build, 0),
            Cell::from(block("switch on=true")).with_wires(Wires::RED)
        );
        let data = |y| build.grid.data(Pos::flat(0, y)).unwrap();
        assert_eq!(data(1).text.as_deref(), Some("Hi"));
        assert_eq!(
            data(0).native.windows(3).any(|it| it == [3, 0, 9]),
            has_wood
        );
    }
}

#[test]
fn layouts_with_runs_open_with_paint_slopes_and_actuators() {
    for tag in [4, 71] {
        let two_cells = [1, 1, 1, 7, 0, 0, 0, 1, 0, 0, 2, 1, 0, 1, 0];
        let build = open(schematic(Some(tag), &[&two_cells, NO_SLOTS, NO_SLOTS]));
        let stone = cell(&build, 1);
        assert_eq!(cell(&build, 0), stone);
        assert_eq!((stone.wires, stone.actuator), (Wires::BLUE, true));
        assert_eq!((stone.scenery.block_paint, stone.scenery.shape), (7, 3));
    }
}

#[test]
fn layouts_with_todays_tiles_open_without_a_table() {
    let no_records = [0, 0, 40, 0, 0, 0];
    for (tag, candle, entities) in [
        (102, &[2, 49][..], &[][..]),
        (234, &[2, 49, 0, 0, 0, 0], &[0; 4]),
    ] {
        let build = open(schematic(
            Some(tag),
            &[candle, &[2, 1], &no_records, entities],
        ));
        assert_eq!(cell(&build, 0), block("terraria:water_candle").into());
    }
}

#[test]
fn an_old_schematic_that_cannot_be_read_is_said_to_be_old() {
    for tag in [None, Some(3), Some(102)] {
        let bytes = schematic(tag, &[&[1, 2, 3, 4, 5, 6]]);
        assert_unreadable("a.TEditSch", bytes, "old version of TEdit");
    }
}
