//! What Java's files hold of a running circuit reaches Java's rules whole.

use std::collections::HashMap;

use fastnbt::{LongArray, Value, nbt};
use itertools::Itertools;
use tickloom::world::{Build, Dir, Edition, MovingBlock, Pos, Wait};

use crate::support::*;

/// A block for a palette, from text such as `repeater[delay=2]`.
pub fn state(text: &str) -> Value {
    let (name, states) = text
        .trim_end_matches(']')
        .split_once('[')
        .unwrap_or((text, ""));
    let states = HashMap::<_, _>::from_iter(states.split(',').filter_map(|it| it.split_once('=')));
    nbt!({"Name": format!("minecraft:{name}"), "Properties": states})
}

/// A structure of blocks in a row along x, on layer 1, each perhaps with a block entity.
pub fn row(version: i32, blocks: &[(&str, Option<Value>)]) -> Build {
    let listed = blocks.iter().zip(0..).map(|((_, entity), x)| match entity {
        Some(entity) => nbt!({"pos": [x, 1, 0], "state": x, "nbt": entity}),
        None => nbt!({"pos": [x, 1, 0], "state": x}),
    });
    let root = nbt!({
        "DataVersion": version,
        "size": [blocks.len() as i32, 2, 1],
        "palette": blocks.iter().map(|(text, _)| state(text)).collect_vec(),
        "blocks": listed.collect_vec(),
    });
    load_bytes("a.nbt", big_endian(&root)).build
}

pub fn at(x: i32) -> Pos {
    Pos::new(x, 1, 0)
}

/// A head and its load on their way east, a block that is pulled, and a piston that retracts.
pub fn in_motion() -> Build {
    let moving = |load, progress: f32, extending: i8, source: i8| {
        Some(
            nbt!({"blockState": state(load), "facing": 5, "progress": progress, "extending": extending, "source": source}),
        )
    };
    row(
        4189,
        &[
            ("piston[facing=east,extended=true]", None),
            (
                "moving_piston[facing=east]",
                moving("piston_head[facing=east]", 0.5, 1, 1),
            ),
            (
                "moving_piston[facing=east]",
                moving("observer[facing=up]", 0.5, 1, 0),
            ),
            (
                "moving_piston[facing=east,type=sticky]",
                moving("sticky_piston[facing=east]", 1.0, 0, 1),
            ),
            (
                "moving_piston[facing=east]",
                moving("piston[facing=east]", 0.0, 0, 0),
            ),
        ],
    )
}

#[test]
fn moving_blocks_stay_on_their_way() {
    let build = in_motion();
    let moving = |x, load, toward, piston, turns| MovingBlock {
        at: at(x),
        block: block(load),
        toward,
        piston: at(piston),
        turns,
    };
    assert_eq!(
        build.redstone.moving,
        [
            moving(1, "piston_head facing=east", Dir::East, 0, 1),
            moving(2, "observer facing=down", Dir::East, 1, 1),
            moving(3, "sticky_piston facing=east", Dir::West, 3, 2),
            moving(4, "piston facing=east", Dir::West, 3, 0),
        ]
    );
    assert_eq!(
        build.grid.block(at(3)).java_text(),
        "moving_piston facing=east type=sticky"
    );
}

#[test]
fn bedrocks_structure_gets_the_converted_build() {
    let folder = Folder::new();
    for name in ["a.mcstructure", "a.mcpack"] {
        assert_says(
            &folder.save(&in_motion(), name)[0],
            &["converted to Bedrock"],
        );
        let build = folder.load(name);
        assert_eq!(build.redstone.edition, Edition::Bedrock);
        assert_eq!(build.grid.block(at(2)), block("observer facing=down"));
    }
}

#[test]
fn block_entities_give_outputs_cooldowns_and_pages() {
    let output = |signal: i32| Some(nbt!({"OutputSignal": signal}));
    let cooldown = |ticks: i32| Some(nbt!({"TransferCooldown": ticks}));
    let book =
        nbt!({"id": "writable_book", "Count": 1_i8, "tag": {"pages": ["a", "b", "c", "d", "e"]}});
    let build = row(
        3700,
        &[
            ("comparator[facing=west,powered=true]", output(6)),
            ("comparator[facing=west,powered=true]", output(0)),
            ("comparator[facing=west,powered=true]", None),
            ("comparator[facing=west]", output(6)),
            ("hopper", cooldown(7)),
            ("hopper", cooldown(1)),
            (
                "lectern[facing=north,has_book=true]",
                Some(nbt!({"Book": book, "Page": 3})),
            ),
            ("note_block", None),
        ],
    );
    let blank = "comparator strength=15 blank=true";
    for (x, text) in (0..).zip(["comparator strength=6", blank, blank, "comparator"]) {
        assert_eq!(build.grid.block(at(x)), block(text));
    }
    assert_eq!(
        build.redstone.cooldowns,
        [Wait {
            at: at(4),
            ticks: 6
        }]
    );
    assert_says(
        build.grid.block(at(6)),
        &["page=1", "pages=5", "second=true"],
    );
    assert_eq!(build.redstone.java.bare, [at(2)]);
}

#[test]
fn old_dust_has_no_dot_and_runs_on() {
    let [none, one] = ["redstone_wire[north=none]", "redstone_wire[north=up]"];
    for (version, java, ours) in [
        (2586, none, "dust dot=true"),
        (2230, none, "dust"),
        (2230, one, "dust north=up south=side"),
        // No file with named blocks is truly this old.
        (1343, none, "dust dot=true"),
        (4189, "redstone_wire", "dust"),
    ] {
        assert_eq!(
            row(version, &[(java, None)]).grid.block(at(0)),
            block(ours),
            "{version} {java}"
        );
    }
}

/// Three pending ticks, listed against their order.
pub fn with_ticks() -> Build {
    let tick = |x: i32, name: &str, time: i32, priority: i32, order: i64| nbt!({"x": x, "y": 0, "z": 0, "Block": name, "Time": time, "Priority": priority, "SubTick": order});
    let root = nbt!({"Version": 6, "Regions": {"a": {
        "Position": {"x": 0, "y": 0, "z": 0},
        "Size": {"x": 3, "y": 1, "z": 1},
        "BlockStatePalette": [state("repeater[powered=true]"), state("redstone_wall_torch"), state("stone")],
        "BlockStates": LongArray::new(vec![0b10_01_00]),
        "PendingBlockTicks": [
            tick(0, "minecraft:repeater", 4, -2, 1 << 40),
            tick(1, "minecraft:redstone_wall_torch", -3, 0, 9),
            tick(2, "minecraft:observer", 1, 0, -5),
        ],
    }}});
    load_bytes("a.litematic", big_endian(&root)).build
}

#[test]
fn pending_ticks_keep_their_blocks_priorities_and_order() {
    let redstone = with_ticks().redstone;
    let ticks = redstone
        .java
        .ticks
        .iter()
        .map(|it| (it.at.x, &*it.name, it.ticks, i32::from(it.priority)));
    assert_eq!(
        ticks.collect_vec(),
        [
            (2, "observer", 0, 0),
            (1, "redstone_torch", 0, 0),
            (0, "unpowered_repeater", 3, -2)
        ]
    );
    assert_eq!(redstone.scheduled, []);
}

#[test]
fn layers_below_0_are_kept_or_refused() {
    let deep =
        typed(r#"cells: {(0, -60, 0): "dust", (1, -58, 0): "stone"}, redstone: (floor: -60)"#);
    assert_eq!(reloaded(&deep, "a.ron"), deep);
    for name in ["a.mcstructure", "a.schem"] {
        let again = reloaded(&deep, name).grid;
        assert_eq!(
            [0, 1].map(|y| again.block(Pos::new(0, y, 0)).name()),
            ["obsidian", "dust"]
        );
    }
    let tile = typed(r#"cells: {(0, -1, 0): "switch", (0, 0, 0): "switch"}"#);
    for name in ["a.wld", "a.TEditSch"] {
        assert_unwritable(&tile, name, &["one layer", "switch`"]);
    }
}
