//! Selecting, and what can be done with a selection.

use tickloom::{
    sandbox::{Notice, Selection},
    workbench::editing::Edit,
    world::{Dir, Pos, Wires},
};

use crate::bench::Bench;

/// A repeater and a turning junction box in a selected 3 by 3 square, and a wire in its corner.
fn selected() -> Bench {
    let mut bench = Bench::paused();
    bench.put("repeater", (1, 1));
    bench.put("junction_box joins=top_left", (3, 2));
    bench.press("9");
    bench.click("Click", (1, 1));
    bench.drag("Shift+Click", &[(1, 1), (3, 3)]);
    bench
}

fn junction(x: i32, z: i32, joins: &str) -> String {
    format!("{x} 0 {z} terraria:junction_box joins={joins}")
}

#[test]
fn dragging_a_selection_moves_it_and_it_stays_selected() {
    let mut bench = selected();
    bench.drag("Click", &[(2, 2), (3, 6)]);
    assert_eq!(
        bench.blocks(),
        ["2 0 5 repeater".to_owned(), junction(4, 6, "top_left")]
    );
    bench.press("Delete");
    assert!(bench.blocks().is_empty());
}

#[test]
fn a_copy_is_pasted_around_the_pointer_and_a_cut_leaves_nothing() {
    let mut bench = selected();
    bench.press("Ctrl+C");
    assert_eq!(bench.blocks().len(), 2);
    bench.press("Ctrl+X");
    bench.press("Ctrl+V");
    bench.click("Click", (10, 10));
    assert_eq!(
        bench.blocks(),
        ["9 0 9 repeater".to_owned(), junction(11, 10, "top_left")]
    );
    assert_eq!(bench.cell((9, 9)).wires, Wires::RED);
}

#[test]
fn facings_wires_and_junction_boxes_follow_a_rotation_and_a_flip() {
    let mut bench = selected();
    bench.press("R");
    assert_eq!(
        bench.blocks(),
        [
            junction(2, 3, "top_right"),
            "3 0 1 repeater facing=south".to_owned()
        ]
    );
    assert_eq!(bench.cell((3, 1)).wires, Wires::RED);
    bench.press("Shift+F");
    assert_eq!(
        bench.blocks(),
        [
            junction(2, 1, "top_left"),
            "3 0 3 repeater facing=north".to_owned()
        ]
    );
    bench.press("F");
    assert_eq!(
        bench.blocks(),
        [
            "1 0 3 repeater facing=north".to_owned(),
            junction(2, 1, "top_right")
        ]
    );
}

#[test]
fn the_clipboard_turns_before_it_is_pasted() {
    let mut bench = selected();
    for keys in ["Ctrl+X", "Ctrl+V", "F"] {
        bench.press(keys);
    }
    bench.click("Click", (2, 2));
    assert_eq!(
        bench.blocks(),
        [
            junction(1, 2, "top_right"),
            "3 0 1 repeater facing=west".to_owned()
        ]
    );
}

#[test]
fn a_large_tile_stays_upright_and_four_rotations_change_nothing() {
    let mut bench = Bench::paused();
    bench.put("terraria:teleporter", (1, 2));
    bench.put("piston", (6, 4));
    let before = bench.blocks();
    bench.drag("Shift+Click", &[(1, 2), (6, 4)]);
    bench.press("R");
    let teleporter =
        [(3, 2), (4, 2), (5, 2)].map(|at| bench.cell(at).block.tile().map(|tile| tile.offset().x));
    assert_eq!(teleporter, [Some(0), Some(1), Some(2)]);
    (0..3).for_each(|_| bench.press("R"));
    assert_eq!(bench.blocks(), before);
}

#[test]
fn a_selection_takes_every_layer_unless_told_otherwise() {
    let mut bench = Bench::paused();
    bench.press("PageUp");
    bench.put("dust", (1, 1));
    bench.press("Ctrl+A");
    bench.drag("Click", &[(1, 1), (2, 1)]);
    assert_eq!(bench.blocks(), ["2 0 1 stone", "2 1 1 dust"]);
    bench.get_mut::<Selection>().one_layer = true;
    bench.press("Delete");
    assert_eq!(bench.blocks(), ["2 0 1 stone"]);
}

#[test]
fn a_stack_is_one_edit_and_an_absurd_one_is_refused() {
    let mut bench = selected();
    let region = bench.get::<Selection>().region().unwrap();
    bench.send(Edit::Stack(region, Dir::South, 3));
    assert_eq!(bench.blocks().len(), 8);
    assert_eq!(
        bench.sim().cell(Pos::flat(1, 10)).block.to_string(),
        "repeater"
    );
    bench.press("Ctrl+Z");
    bench.send(Edit::Stack(region, Dir::South, u32::MAX));
    assert_eq!(bench.blocks().len(), 2);
    assert!(matches!(bench.notices[..], [Notice::Error(_)]));
}
