//! Placing, erasing, turning and using single tiles.

use tickloom::{
    sandbox::{CommandLine, Contents, Notice, Tool, Toolbox},
    workbench::editing::{Brush, Edit},
    world::{Colour, ItemStack, MarkerKind, Pos, TileData, Wires},
};

use crate::bench::Bench;

#[test]
fn a_piston_door_is_built_from_the_first_hotbar_and_works() {
    let mut bench = Bench::new();
    for (key, path) in [
        ("1", &[(2, 2)][..]),
        ("2", &[(3, 2), (5, 2)]),
        ("3", &[(6, 2)]),
        ("4", &[(7, 2)]),
    ] {
        bench.press(key);
        bench.drag("Click", path);
    }
    // With stone still in hand, a click flips the lever and does not replace it.
    bench.click("Click", (2, 2));
    bench.frames(8);
    assert_eq!(
        [bench.block((7, 2)), bench.block((8, 2))],
        ["sticky_piston_head", "stone"]
    );
    bench.click("Click", (2, 2));
    bench.frames(8);
    assert_eq!([bench.block((7, 2)), bench.block((8, 2))], ["stone", "air"]);
}

#[test]
fn a_wire_bends_the_way_that_the_drag_set_off_and_carries_a_pulse() {
    let mut bench = Bench::new();
    bench.press("8");
    bench.click("Click", (1, 1));
    bench.press("0");
    bench.click("Click", (5, 3));
    bench.press("9");
    bench.drag("Click", &[(1, 1), (1, 2), (5, 3)]);
    assert_eq!(
        [(1, 3), (5, 1)].map(|at| bench.cell(at).wires),
        [Wires::RED, Wires::empty()]
    );

    bench.press("Escape");
    bench.click("Click", (1, 1));
    assert_eq!(bench.block((5, 3)), "terraria:torch");
}

#[test]
fn a_line_of_repeaters_faces_along_the_drag() {
    let mut bench = Bench::paused();
    bench.take("repeater");
    bench.drag("Click", &[(4, 4), (5, 2)]);
    assert_eq!(
        bench.blocks(),
        [2, 3, 4].map(|z| format!("4 0 {z} repeater facing=north"))
    );
}

#[test]
fn erasing_takes_the_wire_in_hand_or_else_the_block_and_then_the_rest() {
    let mut bench = Bench::paused();
    bench.put("stone", (1, 1));
    for colour in [Colour::Red, Colour::Blue] {
        bench
            .get_mut::<Toolbox>()
            .take(Tool::Brush(Brush::Wire(colour)));
        bench.click("Click", (1, 1));
    }
    bench.click("Right-click", (1, 1));
    assert_eq!(
        (bench.block((1, 1)).as_str(), bench.cell((1, 1)).wires),
        ("stone", Wires::RED)
    );
    bench.press("Escape");
    bench.drag("Right-click", &[(0, 1), (3, 1)]);
    assert_eq!(
        (bench.block((1, 1)).as_str(), bench.cell((1, 1)).wires),
        ("air", Wires::RED)
    );
    bench.click("Right-click", (1, 1));
    assert!(bench.cell((1, 1)).is_empty());
}

#[test]
fn an_object_goes_whole_when_any_cell_of_it_is_erased_or_built_over() {
    let mut bench = Bench::paused();
    bench.put("terraria:chandelier", (1, 1));
    assert_eq!(bench.blocks().len(), 9);
    bench.put("iron_door", (2, 2));
    assert_eq!(
        bench.blocks(),
        ["2 0 2 iron_door", "2 1 2 iron_door upper=true"]
    );
    bench.click("Right-click", (2, 2));
    assert!(bench.blocks().is_empty());
}

#[test]
fn undo_brings_back_the_parts_that_fell_with_their_support() {
    let mut bench = Bench::new();
    bench.put("stone", (1, 1));
    bench.put("redstone_torch", (2, 1));
    bench.put("logic_gate", (5, 5));
    bench.put("logic_lamp", (5, 4));
    let built = bench.blocks();
    assert!(
        built.contains(&"2 0 1 redstone_torch support=west".to_owned()),
        "{built:?}"
    );
    bench.click("Right-click", (1, 1));
    bench.click("Right-click", (5, 5));
    assert!(bench.blocks().is_empty());
    bench.press("Ctrl+Z");
    bench.press("Ctrl+Z");
    assert_eq!(bench.blocks(), built);
}

#[test]
fn a_lamp_with_no_gate_under_it_is_explained() {
    let mut bench = Bench::new();
    bench.put("logic_lamp", (5, 4));
    assert!(matches!(&bench.notices[..], [Notice::Warning(text)] if text.contains("gate first")));
}

#[test]
fn dust_on_an_upper_layer_gets_a_floor() {
    let mut bench = Bench::new();
    bench.press("PageUp");
    bench.put("dust", (1, 1));
    assert_eq!(bench.blocks(), ["1 0 1 stone", "1 1 1 dust"]);
}

#[test]
fn rotating_turns_what_is_in_hand_or_else_what_is_pointed_at() {
    let mut bench = Bench::paused();
    bench.take("observer");
    bench.press("R");
    bench.click("Click", (1, 1));
    assert_eq!(bench.block((1, 1)), "observer facing=south");
    bench.press("Escape");
    bench.press("R");
    assert_eq!(bench.block((1, 1)), "observer facing=west");
    bench.press("Shift+R");
    assert_eq!(bench.block((1, 1)), "observer facing=up");
}

#[test]
fn picking_keeps_settings_and_drops_power() {
    let mut bench = Bench::paused();
    bench.put("repeater facing=north delay=3 lit=true", (1, 1));
    bench.press("Escape");
    bench.press("Q");
    bench.click("Click", (3, 3));
    assert_eq!(bench.block((3, 3)), "repeater delay=3 facing=north");
}

#[test]
fn escape_calls_a_drag_off() {
    let mut bench = Bench::paused();
    bench.take("stone");
    bench.point((1, 1));
    bench.holding("Click", |bench| bench.press("Escape"));
    assert!(bench.blocks().is_empty());
}

#[test]
fn clicks_within_one_frame_each_land_where_they_were_made() {
    use bevy::input::{ButtonState, mouse::MouseButton};
    let mut bench = Bench::paused();
    bench.take("stone");
    for x in [1, 3, 5] {
        bench.point((x, 1));
        for state in [ButtonState::Pressed, ButtonState::Released] {
            bench.set(
                tickloom::sandbox::KeyOrButton::Mouse(MouseButton::Left),
                state,
            );
        }
    }
    bench.frames(8);
    assert_eq!(bench.blocks(), [1, 3, 5].map(|x| format!("{x} 0 1 stone")));
}

#[test]
fn a_click_opens_a_container_whose_contents_a_comparator_then_reads() {
    let mut bench = Bench::new();
    bench.put("dropper", (1, 1));
    bench.put("comparator", (2, 1));
    bench.click("Click", (1, 1));
    let mut opened = bench.get::<Contents>().0.clone().unwrap();
    opened.typed.items.push(ItemStack {
        name: "stoen".to_owned(),
        count: 64,
        ..Default::default()
    });
    assert_eq!(opened.edits().unwrap_err().nearest, "stone");
    opened.typed.items[0].name = "Minecraft:Stone ".to_owned();
    bench.send(opened.edits().unwrap().remove(0));
    bench.frames(6);
    assert_eq!(bench.sim().power(Pos::flat(2, 1)).get(), 2);
    bench.press("Ctrl+Z");
    bench.frames(6);
    assert_eq!(bench.sim().power(Pos::flat(2, 1)).get(), 0);
}

#[test]
fn a_changed_delay_and_a_console_edit_are_undone_like_any_other() {
    let mut bench = Bench::new();
    bench.put("repeater", (1, 1));
    bench.click("Click", (1, 1));
    bench.send(CommandLine("place 4 0 4 slime".to_owned()));
    assert_eq!(bench.blocks(), ["1 0 1 repeater delay=2", "4 0 4 slime"]);
    bench.send(CommandLine("row 0 0 4 8*glass".to_owned()));
    assert_eq!(bench.blocks().len(), 9);
    bench.press("Ctrl+Z");
    bench.press("Ctrl+Z");
    bench.press("Ctrl+Z");
    assert_eq!(bench.blocks(), ["1 0 1 repeater"]);
}

#[test]
fn markers_are_dropped_and_removed() {
    let mut bench = Bench::new();
    bench
        .get_mut::<Toolbox>()
        .take(Tool::Marker(MarkerKind::Player));
    bench.click("Click", (1, 1));
    assert_eq!(bench.sim().markers().len(), 1);
    bench.click("Right-click", (1, 1));
    assert_eq!(bench.sim().markers(), []);
}

#[test]
fn contents_go_only_into_a_block_with_room_for_them() {
    let mut bench = Bench::paused();
    bench.put("hopper", (1, 1));
    let chestful = TileData {
        items: vec![ItemStack {
            slot: 20,
            name: "stone".to_owned(),
            count: 1,
            ..Default::default()
        }],
        ..Default::default()
    };
    for x in [1, 2] {
        bench.send(Edit::Fill {
            at: Pos::flat(x, 1),
            from: TileData::default(),
            to: chestful.clone(),
        });
    }
    assert_eq!(bench.sim().grid().all_data().count(), 0);
}
