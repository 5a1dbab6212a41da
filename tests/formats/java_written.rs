//! The three kinds of Java's files that we write, read back by us and by an independent library.

use fastnbt::{ByteArray, IntArray, LongArray, Value, nbt};
use itertools::Itertools;
use tickloom::{
    sim::Simulation,
    world::{Build, Edition, Engine, ItemStack, Pos, Start},
};

use crate::{
    java_state::{at, in_motion, row, state, with_ticks},
    real_files::{files, shared},
    support::*,
};

const NAMES: [&str; 3] = ["a.schem", "a.litematic", "a.nbt"];

fn parsed(build: &Build, name: &str) -> Value {
    fastnbt::from_bytes(&gunzip(&saved_bytes(build, name))).unwrap()
}

#[track_caller]
fn entry<'a>(root: &'a Value, path: &str) -> &'a Value {
    path.split('/').fold(root, |value, key| match value {
        Value::Compound(entries) if entries.contains_key(key) => &entries[key],
        Value::List(items) => &items[key.parse::<usize>().unwrap()],
        _ => panic!("no `{key}` in {value:?}"),
    })
}

/// Checks that every format gives back the same blocks, contents and running state.
#[track_caller]
fn assert_round_trips(build: &Build) {
    for name in NAMES {
        let again = reloaded(build, name);
        let lift = again.extent.unwrap().max - build.extent.unwrap().max;
        for (pos, cell) in build.grid.cells() {
            assert_eq!(again.grid.block(pos + lift), cell.block, "{name} {pos}");
            let contents = |build: &Build, pos| {
                let data = build.grid.data(pos).cloned().unwrap_or_default();
                (data.items, data.counters, data.text.unwrap_or_default())
            };
            assert_eq!(
                contents(&again, pos + lift),
                contents(build, pos),
                "{name} {pos}"
            );
        }
        let above_floor = again.grid.cells().filter(|(pos, _)| pos.y >= lift.y);
        assert_eq!(above_floor.count(), build.grid.cells().count());
        let running = |build: &Build, lift: Pos| {
            let moving = build.redstone.moving.iter();
            let moving = moving.map(|it| {
                (
                    it.at + lift,
                    it.block,
                    it.toward,
                    it.piston + lift,
                    it.turns,
                )
            });
            let cooldowns = build
                .redstone
                .cooldowns
                .iter()
                .map(|it| (it.at + lift, it.ticks));
            (moving.collect_vec(), cooldowns.collect_vec())
        };
        assert_eq!(running(&again, Pos::default()), running(build, lift));
    }
}

#[test]
fn each_layout_is_as_its_program_writes_it() {
    let build = row(
        4189,
        &[
            ("stone", None),
            (
                "comparator[facing=west,powered=true]",
                Some(nbt!({"OutputSignal": 9})),
            ),
        ],
    );
    let comparator = "comparator[facing=west,mode=compare,powered=true]";
    let [air, stone] = ["air", "stone"].map(|name| nbt!({"Name": format!("minecraft:{name}")}));
    let palette = nbt!([air, stone, state(comparator)]);

    let root = parsed(&build, "a.schem");
    assert_eq!(
        root,
        nbt!({"Schematic": {
            "Version": 3, "DataVersion": 4189, "Metadata": {"Name": ""},
            "Width": 2_i16, "Height": 2_i16, "Length": 1_i16, "Offset": IntArray::new(vec![0; 3]),
            "Blocks": {
                "Palette": {"minecraft:air": 0, "minecraft:stone": 1, format!("minecraft:{comparator}"): 2},
                "Data": ByteArray::new(vec![0, 0, 1, 2]),
                "BlockEntities": [{
                    "Pos": IntArray::new(vec![1, 1, 0]), "Id": "minecraft:comparator",
                    "Data": {"id": "minecraft:comparator", "OutputSignal": 9},
                }],
            },
        }})
    );

    let root = parsed(&build, "a.litematic");
    assert_eq!(entry(&root, "Metadata/TotalBlocks"), &nbt!(2));
    assert_eq!(
        entry(&root, "Regions/Main"),
        &nbt!({
            "Position": {"x": 0, "y": 0, "z": 0}, "Size": {"x": 2, "y": 2, "z": 1},
            "BlockStatePalette": palette.clone(), "BlockStates": LongArray::new(vec![0b10_01_00_00]),
            "TileEntities": [{"id": "minecraft:comparator", "x": 1, "y": 1, "z": 0, "OutputSignal": 9}],
            "Entities": [], "PendingBlockTicks": [], "PendingFluidTicks": [],
        })
    );

    assert_eq!(
        parsed(&build, "a.nbt"),
        nbt!({
            "DataVersion": 4189, "size": [2, 2, 1], "palette": palette, "entities": [],
            "blocks": [
                {"pos": [0, 0, 0], "state": 0}, {"pos": [1, 0, 0], "state": 0}, {"pos": [0, 1, 0], "state": 1},
                {"pos": [1, 1, 0], "state": 2, "nbt": {"id": "minecraft:comparator", "OutputSignal": 9}},
            ],
        })
    );
}

#[test]
fn block_entities_are_written_as_they_were_read() {
    let item =
        |slot: i8, name: &str| nbt!({"Slot": slot, "id": format!("minecraft:{name}"), "count": 1});
    let with = |slot: i8, name: &str, components: Value| nbt!({"Slot": slot, "id": format!("minecraft:{name}"), "count": 1, "components": components});
    let side = |first: &str, color: &str| nbt!({"messages": [format!("\"{first}\""), "\"\"", "\"c\"", "\"\""], "color": color, "has_glowing_text": 1_i8});
    let pages = nbt!({"pages": [{"raw": "one 🙂"}, {"raw": "two"}]});
    let entities = [
        (
            "barrel",
            nbt!({"id": "minecraft:barrel", "CustomName": "\"Mine\"", "Items": [
                with(0, "splash_potion", nbt!({"minecraft:potion_contents": {"potion": "minecraft:healing"}})),
                with(1, "tipped_arrow", nbt!({"minecraft:potion_contents": {"potion": "minecraft:water"}})),
                with(2, "iron_sword", nbt!({
                    "minecraft:damage": 4, "minecraft:custom_name": "\"Filter\"",
                    "minecraft:enchantments": {"levels": {"minecraft:looting": 2}},
                })),
                with(3, "red_shulker_box", nbt!({"minecraft:container": [{"slot": 5, "item": {"id": "minecraft:cobweb", "count": 3}}]})),
            ]}),
        ),
        (
            "hopper",
            nbt!({"id": "minecraft:hopper", "TransferCooldown": 5, "Items": [item(4, "blue_bed")]}),
        ),
        (
            "brewing_stand",
            nbt!({"id": "minecraft:brewing_stand", "BrewTime": 30_i16, "Fuel": 7_i8, "Items": [item(3, "sugar")]}),
        ),
        (
            "smoker[lit=true]",
            nbt!({
                "id": "minecraft:smoker", "lit_time_remaining": 9_i16, "lit_total_time": 50_i16,
                "cooking_time_spent": 3_i16, "cooking_total_time": 100_i16, "Items": [item(0, "beef")],
            }),
        ),
        (
            "crafter",
            nbt!({
                "id": "minecraft:crafter", "disabled_slots": IntArray::new(vec![1, 8]), "crafting_ticks_remaining": 2,
                "triggered": 0, "Items": [],
            }),
        ),
        (
            "oak_wall_sign",
            nbt!({"id": "minecraft:sign", "front_text": side("é 🙂", "red"), "back_text": side("b", "black"), "is_waxed": 1_i8}),
        ),
        (
            "lectern[has_book=true]",
            nbt!({"id": "minecraft:lectern", "Page": 1, "Book": {
                "id": "minecraft:writable_book", "count": 1, "components": {"minecraft:writable_book_content": pages},
            }}),
        ),
        (
            "jukebox[has_record=true]",
            nbt!({"id": "minecraft:jukebox", "RecordItem": {"id": "minecraft:music_disc_cat", "count": 1}}),
        ),
        (
            "red_banner",
            nbt!({"id": "minecraft:banner", "patterns": [{"pattern": "minecraft:cross", "color": "lime"}]}),
        ),
    ];
    let build = row(
        4189,
        &entities
            .clone()
            .map(|(block, entity)| (block, Some(entity))),
    );
    let root = parsed(&build, "a.nbt");
    for (nth, (_, entity)) in (entities.len()..).zip(&entities) {
        assert_eq!(entry(&root, &format!("blocks/{nth}/nbt")), entity);
    }
    assert_round_trips(&build);
}

#[test]
fn items_get_javas_names_back() {
    let names = "redstone repeater torch redstone_torch oak_button oak_door slime_block note_block nether_brick nether_bricks
        snow snow_block stone_stairs cobblestone_stairs stone_slab item_frame map lime_banner player_head powered_rail
        shulker_box spectral_arrow oak_hanging_sign terracotta stonecutter beetroot mod:gear";
    for name in names.split_whitespace() {
        let build = row(
            4189,
            &[(
                "barrel",
                Some(nbt!({"Items": [{"Slot": 0_i8, "id": name}]})),
            )],
        );
        assert_eq!(
            build.grid.items(at(0))[0].java_name().as_deref(),
            Some(name)
        );
    }
    assert_eq!(
        ItemStack::typed("red_bed").unwrap().java_name().unwrap(),
        "red_bed"
    );
}

#[test]
fn a_long_palette_and_blocks_in_motion_survive() {
    let notes = (0..25).cartesian_product(["harp", "bass", "hat", "bit", "bell", "flute"]);
    let notes = notes
        .map(|(note, sound)| format!("note_block[note={note},instrument={sound}]"))
        .collect_vec();
    assert_round_trips(&row(
        4189,
        &notes.iter().map(|it| (&**it, None)).collect_vec(),
    ));
    assert_round_trips(&in_motion());
}

#[test]
fn only_a_litematic_keeps_pending_ticks() {
    let (build, folder) = (with_ticks(), Folder::new());
    for name in NAMES {
        let is_told = folder.save(&build, name).concat().contains("pending ticks");
        assert_eq!(is_told, name != "a.litematic");
    }
    let mut ticks = folder.load("a.litematic").redstone.java.ticks;
    // The repeater has got a floor.
    ticks.iter_mut().for_each(|tick| tick.at.y -= 1);
    assert_eq!(ticks, build.redstone.java.ticks);
}

#[test]
fn a_bedrock_build_is_converted_and_takes_its_shape_when_it_is_opened() {
    let (build, folder) = (typed(r#"layers: {0: ["R--O"]}"#), Folder::new());
    for name in NAMES {
        assert_says(
            folder.save(&build, name).concat(),
            &["converted to Java", "obsidian"],
        );
        let again = folder.load(name);
        assert_eq!(
            (again.redstone.edition, again.redstone.java.start),
            (Edition::Java, Start::Checked)
        );
        let mut sim = Simulation::new(again, Engine::Fast);
        sim.run(4);
        assert_eq!(
            sim.cell(at(2)).block.java_text(),
            "redstone_wire east=side north=none power=14 south=none west=side"
        );
        assert_eq!(sim.cell(at(3)).block.java_text(), "redstone_lamp lit=true");
    }
}

#[test]
fn what_java_lacks_is_refused_by_name_and_place() {
    for (fields, what) in [
        (r#"cells: {(1, 2, 3): "allow"}"#, "`allow` at (1, 2, 3)"),
        (r#"cells: {(1, 3): "switch"}"#, "switch` at (1, 3)"),
        (
            r#"cells: {(1, 3): "hopper"}, contents: {(1, 3): (items: [(name: "balloon", count: 1)])}"#,
            "the item `balloon` at (1, 0, 3)",
        ),
        (
            r#"cells: {(0, 0): "stone", (30000, 30000): "stone"}"#,
            "too large",
        ),
    ] {
        for name in NAMES {
            assert_unwritable(&typed(fields), name, &[what]);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_recordings_and_machines_survive_every_format() {
    let paths = files("java", &[".nbt", ".schem"]);
    assert_eq!(paths.len(), 40);
    for path in paths.into_iter().chain([shared("schem/gol.litematic")]) {
        println!("{}", path.display());
        let build = load(&path).build;
        assert_round_trips(&build);
        for name in NAMES {
            parsed(&build, name);
        }
    }
}
