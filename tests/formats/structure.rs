//! `.mcstructure`, checked against an independent NBT library.

use std::collections::HashMap;

use nbtx::Value::{self, Byte, Int, List};
use tickloom::world::{Build, Placed, Pos, Wait};

use crate::support::*;

pub fn compound<const N: usize>(entries: [(&str, Value); N]) -> Value {
    let entries = entries.map(|(name, value)| (name.to_owned(), value));
    Value::Compound(HashMap::from(entries))
}

pub fn text(text: &str) -> Value {
    Value::String(text.into())
}

fn list(numbers: &[i32]) -> Value {
    List(numbers.iter().copied().map(Int).collect())
}

pub fn parse(bytes: &[u8]) -> Value {
    nbtx::from_le_bytes(&mut &*bytes).unwrap()
}

#[track_caller]
pub fn at<'a>(value: &'a Value, path: &str) -> &'a Value {
    path.split('/').fold(value, |value, step| match value {
        Value::Compound(entries) => &entries[step],
        List(items) => &items[step.parse::<usize>().unwrap()],
        _ => panic!("nothing at {step}"),
    })
}

/// A row of blocks along x, with the block entities of some.
pub fn file(blocks: Vec<(&str, Value)>, layers: [&[i32]; 2], extras: Value) -> Vec<u8> {
    let entry = |(name, states)| {
        compound([
            ("name", text(name)),
            ("states", states),
            ("version", Int(17_879_555)),
        ])
    };
    let palette = List(blocks.into_iter().map(entry).collect());
    let default = compound([("block_palette", palette), ("block_position_data", extras)]);
    let body = compound([
        ("block_indices", List(layers.map(list).into())),
        (
            "entities",
            List(vec![compound([("identifier", text("minecraft:pig"))])]),
        ),
        ("palette", compound([("default", default)])),
    ]);
    let root = compound([
        ("format_version", Int(1)),
        ("size", list(&[layers[0].len() as i32, 1, 1])),
        ("structure", body),
        ("structure_world_origin", list(&[100, 64, -7])),
    ]);
    nbtx::to_le_bytes(&Sorted(&root)).unwrap()
}

pub fn entity<const N: usize>(entries: [(&str, Value); N]) -> Value {
    compound([("block_entity_data", compound(entries))])
}

pub fn sample() -> Vec<u8> {
    let plain = |name| (name, compound([]));
    let blocks = vec![
        (
            "minecraft:powered_comparator",
            compound([("direction", Int(1))]),
        ),
        ("minecraft:skull", compound([("facing_direction", Int(1))])),
        plain("minecraft:hopper"),
        plain("minecraft:observer"),
        ("addon:sign", compound([("addon:style", text("Fancy"))])),
        plain("minecraft:rail"),
        plain("minecraft:water"),
        plain("minecraft:movingBlock"),
    ];
    let stack = compound([
        ("Name", text("minecraft:stone")),
        ("Count", Byte(12)),
        ("Slot", Byte(3)),
        ("tag", compound([("RepairCost", Int(2))])),
    ]);
    let carried = compound([("name", text("minecraft:slime"))]);
    let extras = compound([
        (
            "0",
            entity([("id", text("Comparator")), ("OutputSignal", Int(7))]),
        ),
        ("1", entity([("id", text("Skull")), ("SkullType", Byte(5))])),
        (
            "2",
            entity([("Items", List(vec![stack])), ("TransferCooldown", Int(6))]),
        ),
        (
            "3",
            compound([(
                "tick_queue_data",
                List(vec![compound([("tick_delay", Int(2))])]),
            )]),
        ),
        ("4", entity([("id", text("Sign")), ("Text", text("héllo"))])),
        (
            "7",
            entity([("id", text("MovingBlock")), ("movingBlock", carried)]),
        ),
    ]);
    file(
        blocks,
        [
            &[0, 1, 2, 3, 4, 5, -1, 7, 7],
            &[-1, -1, 6, -1, -1, -1, -1, -1, -1],
        ],
        extras,
    )
}

#[test]
fn block_entities_set_states_contents_and_waits() {
    let loaded = load_bytes("a.mcstructure", sample());
    let Build { grid, redstone, .. } = &loaded.build;
    let blocks: Vec<_> = grid
        .cells()
        .map(|(_, cell)| cell.block.to_string())
        .collect();
    let expected = [
        "comparator strength=7",
        "dragon_head",
        "hopper waterlogged=true",
        "observer",
        r#"addon:sign addon:style="Fancy" unlisted=true"#,
        "rail",
        // Its piston is not in the file, so it has landed. The next had no load, and is gone.
        "slime",
    ];
    assert_eq!(blocks, expected);
    let stack = &grid.data(Pos::flat(2, 0)).unwrap().items[0];
    assert_eq!((stack.slot, &*stack.name, stack.count), (3, "stone", 12));
    let wait = |x, ticks| {
        [Wait {
            at: Pos::flat(x, 0),
            ticks,
        }]
    };
    assert_eq!(redstone.cooldowns, wait(2, 10));
    assert_eq!(redstone.scheduled, wait(3, 2));
}

#[test]
fn a_cell_that_is_listed_twice_counts_once() {
    let cooling = || entity([("TransferCooldown", Int(6))]);
    let extras = compound([("0", cooling()), ("00", cooling())]);
    let bytes = file(
        vec![("minecraft:hopper", compound([]))],
        [&[0], &[-1]],
        extras,
    );
    assert_eq!(
        load_bytes("a.mcstructure", bytes)
            .build
            .redstone
            .cooldowns
            .len(),
        1
    );
}

#[test]
fn what_is_not_simulated_survives_an_edit_and_a_stay_in_ron() {
    let mut build = reloaded(&load_bytes("a.mcstructure", sample()).build, "a.ron");
    place(
        &mut build,
        Pos::flat(2, 0),
        "hopper locked=true waterlogged=true",
    );
    build.grid.place(
        Pos::flat(-1, 0),
        Placed::from(tickloom::world::Cell::from(block("target"))),
    );
    let bytes = saved_bytes(&build, "b.mcstructure");
    let (old, new) = (parse(&sample()), parse(&bytes));

    assert_eq!(
        at(&new, "structure/entities"),
        at(&old, "structure/entities")
    );
    assert_eq!(at(&new, "structure_world_origin"), &list(&[99, 64, -7]));
    assert_eq!(at(&new, "structure/block_indices/0/7"), &Int(-1));
    assert_eq!(at(&new, "structure/block_indices/1/3"), &Int(6));
    let extras = at(&new, "structure/palette/default/block_position_data");
    assert_eq!(at(extras, "5/block_entity_data/Text"), &text("héllo"));
    assert_eq!(at(extras, "5/block_entity_data/x"), &Int(104));
    assert_eq!(
        at(extras, "3/block_entity_data/Items/0/tag/RepairCost"),
        &Int(2)
    );
    let blocks = |build: &Build| Vec::from_iter(build.grid.cells().map(|(_, cell)| cell.block));
    assert_eq!(
        blocks(&load_bytes("b.mcstructure", bytes).build),
        blocks(&build)
    );
}

#[test]
fn a_build_in_mid_push_survives() {
    let build = typed(
        r#"
        legend: {
            'P': "sticky_piston arm=extending", 'h': "sticky_piston_head", 'm': "moving_block",
            'n': "note_block pitch=9", 'c': "chest pair=east leads=true", 'd': "chest pair=west",
            'o': "observer lit=true", 'f': "hopper facing=north", 'C': "comparator strength=3",
        },
        layers: {0: ["Phm.", "cdn#"], 1: ["of", "...C"]},
        contents: {(2, 0, 0): (items: [(slot: 2, name: "stone", count: 3)])},
        redstone: (
            scheduled: [(at: (0, 1, 0), ticks: 1)],
            cooldowns: [(at: (1, 1, 0), ticks: 6)],
            moving: [(at: (2, 0, 0), block: "barrel", toward: east, piston: (0, 0, 0))],
        )"#,
    );
    let again = reloaded(&build, "a.mcstructure");
    assert!(again.grid.cells().eq(build.grid.cells()));
    assert_eq!(
        again.grid.data(Pos::flat(2, 0)),
        build.grid.data(Pos::flat(2, 0))
    );
    assert_eq!(again.redstone, build.redstone);
}

#[test]
fn new_blocks_are_written_in_the_games_spelling() {
    let file = parse(&saved_bytes(
        &typed(r#"layers: {0: ["^"]}"#),
        "a.mcstructure",
    ));
    let repeater = at(&file, "structure/palette/default/block_palette/1");
    assert_eq!(at(repeater, "name"), &text("minecraft:unpowered_repeater"));
    let states = [
        ("minecraft:cardinal_direction", text("south")),
        ("repeater_delay", Int(0)),
    ];
    assert_eq!(at(repeater, "states"), &compound(states));
}

#[test]
fn terraria_things_are_refused_by_name_and_place() {
    for (fields, parts) in [
        (r#"layers: {0: ["L.s"]}"#, ["`terraria:switch`", "(2, 0)"]),
        (
            r#"cells: {(1, 2, 3): "wire_receiver"}"#,
            ["`wire_receiver`", "(1, 2, 3)"],
        ),
        (
            r#"layers: {0: ["L"]}, wires: {blue: [[(0, 0)]]}"#,
            ["blue wire", "(0, 0, 0)"],
        ),
    ] {
        assert_unwritable(&typed(fields), "a.mcstructure", &parts);
    }
}
