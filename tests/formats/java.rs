//! Java's structures and schematics, written here by an independent NBT library.

use std::collections::HashMap;

use fastnbt::{ByteArray, IntArray, LongArray, Value, nbt};
use tickloom::world::{Edition, Pos, Region, Start};

use crate::{support::*, written::assert_survives};

/// Java's spelling of a block, and ours.
const STATES: [(&str, &str); 24] = [
    (
        "repeater[delay=3,facing=west,locked=false,powered=true]",
        "repeater delay=3 lit=true",
    ),
    (
        "comparator[facing=south,mode=subtract]",
        "comparator facing=north subtract=true",
    ),
    ("barrel[facing=down,open=false]", "barrel facing=down"),
    (
        "observer[facing=up,powered=true]",
        "observer facing=down lit=true",
    ),
    (
        "redstone_wire[east=side,north=up,power=9]",
        "dust strength=9 east=side north=up",
    ),
    (
        "redstone_wall_torch[facing=east,lit=false]",
        "redstone_torch support=west lit=false",
    ),
    ("redstone_torch", "redstone_torch"),
    (
        "lever[face=wall,facing=north,powered=true]",
        "lever support=south on=true",
    ),
    (
        "lever[face=ceiling,facing=west]",
        "lever support=up east_west=true java:facing=west",
    ),
    ("oak_button[face=floor,facing=north]", "wooden_button"),
    (
        "stone_pressure_plate[powered=true]",
        "stone_pressure_plate strength=15",
    ),
    (
        "daylight_detector[inverted=true,power=4]",
        "daylight_detector_inverted strength=4",
    ),
    (
        "sticky_piston[extended=true,facing=north]",
        "sticky_piston facing=north arm=extended",
    ),
    (
        "piston_head[facing=north,type=sticky]",
        "sticky_piston_head facing=north",
    ),
    (
        "hopper[enabled=false,facing=west]",
        "hopper facing=west locked=true",
    ),
    (
        "chest[facing=north,type=left]",
        "chest facing=north pair=east",
    ),
    ("note_block[note=11]", "note_block pitch=11"),
    ("redstone_lamp[lit=true]", "lit_redstone_lamp"),
    (
        "iron_door[facing=south,half=upper,open=true]",
        "iron_door facing=south upper=true open=true",
    ),
    (
        "oak_slab[type=top,waterlogged=false]",
        "oak_slab minecraft:vertical_half=top",
    ),
    (
        "oak_slab[type=double]",
        "oak_double_slab minecraft:vertical_half=bottom",
    ),
    ("slime_block", "slime"),
    ("repeater[facing=up]", "repeater"),
    ("tnt[unstable=false]", "tnt explode_bit=false"),
];

fn items() -> Value {
    nbt!([{"Slot": 4_i8, "id": "minecraft:redstone", "count": 64, "components": {"minecraft:repair_cost": 2}}])
}

/// The blocks of `STATES` in a box of 4 by 2 by 3, numbered so that each takes two bytes.
pub fn sponge(version: i32) -> Vec<u8> {
    let numbered = STATES.iter().zip(128..);
    let palette: HashMap<_, _> = numbered
        .map(|((java, _), number)| (format!("minecraft:{java}"), number))
        .collect();
    let data = ByteArray::new((0..24).flat_map(|low| [i8::MIN + low, 1]).collect());
    let pos = IntArray::new(vec![2, 0, 0]);
    let root = if version == 3 {
        let entities = nbt!([{"Pos": pos, "Id": "minecraft:barrel", "Data": {"Items": items()}}]);
        nbt!({"Schematic": {
            "Version": 3, "Width": 4_i16, "Height": 2_i16, "Length": 3_i16,
            "Blocks": {"Palette": palette, "Data": data, "BlockEntities": entities},
        }})
    } else {
        nbt!({
            "Version": version, "Width": 4_i16, "Height": 2_i16, "Length": 3_i16,
            "Palette": palette, "BlockData": data,
            "BlockEntities": [{"Pos": pos, "Id": "minecraft:barrel", "Items": items()}],
        })
    };
    big_endian(&root)
}

/// Two regions: 22 blocks of three bits, whose last straddles two words, and a lone comparator.
pub fn litematic() -> Vec<u8> {
    let names = ["air", "stone", "glass", "target", "obsidian", "slime_block"];
    let palette = names.map(|name| nbt!({"Name": format!("minecraft:{name}")}));
    let root = nbt!({
        "Version": 6,
        "Metadata": {"Name": "Two parts"},
        "Regions": {
            "row": {
                "Position": {"x": 11, "y": 5, "z": 0},
                "Size": {"x": -22, "y": 1, "z": 1},
                "BlockStatePalette": palette.to_vec(),
                "BlockStates": LongArray::new(vec![i64::MIN + 0o21, 0b10]),
            },
            "dot": {
                "Position": {"x": 0, "y": 6, "z": -2},
                "Size": {"x": 1, "y": -1, "z": -1},
                "BlockStatePalette": [{"Name": "minecraft:comparator", "Properties": {"facing": "east", "powered": "true"}}],
                "BlockStates": LongArray::new(vec![0]),
                "TileEntities": [{"x": 0, "y": 0, "z": 0, "OutputSignal": 5}],
            },
        },
    });
    big_endian(&root)
}

#[test]
fn java_states_become_bedrock_blocks() {
    for version in [2, 3] {
        let loaded = load_bytes("a.schem", gzip(&sponge(version)));
        let grid = &loaded.build.grid;
        for ((java, ours), index) in STATES.iter().zip(0..) {
            let pos = Pos::new(index % 4, index / 12, index / 4 % 3);
            assert_eq!(grid.block(pos), block(ours), "{java}");
        }
        let stack = &grid.data(Pos::flat(2, 0)).unwrap().items[0];
        assert_eq!((stack.slot, &*stack.name, stack.count), (4, "redstone", 64));
        assert_says(
            loaded.notices.concat(),
            &["Not simulated: `tnt` at (3, 1, 2)"],
        );
        let redstone = &loaded.build.redstone;
        assert_eq!(
            (redstone.edition, redstone.java.start),
            (Edition::Java, Start::Saved)
        );

        assert_survives(&loaded.build);
    }
}

#[test]
fn litematic_regions_keep_their_places() {
    let build = load_bytes("a.litematic", gzip(&litematic())).build;
    let expected = typed(
        r#"cells: {
            (0, 0, 2): "stone", (1, 0, 2): "glass", (21, 0, 2): "slime",
            (10, 1, 0): "comparator facing=west strength=5",
        }"#,
    );
    assert_eq!(build.grid, expected.grid);
    assert_eq!(
        build.extent,
        Some(Region::sized(Pos::default(), Pos::new(22, 2, 3)))
    );
    assert_eq!(build.name, "Two parts");
}

#[test]
fn a_sponge_schematic_may_have_no_blocks() {
    let root = nbt!({"Schematic": {
        "Version": 3, "Width": 4_i16, "Height": 2_i16, "Length": 3_i16,
    }});
    let build = load_bytes("a.schem", gzip(&big_endian(&root))).build;
    assert_eq!(build.grid.bounds(), None);
    assert_eq!(build.extent.unwrap().size(), Pos::new(4, 2, 3));
}

#[test]
fn a_java_structure_takes_its_first_palette_and_each_cells_last_block() {
    let palette = nbt!([
        {"Name": "minecraft:barrel", "Properties": {"facing": "down"}},
        {"Name": "minecraft:hopper"},
    ]);
    let palettes = nbt!([palette.clone(), [{"Name": "minecraft:stone"}]]);
    for (key, palette) in [("palette", palette), ("palettes", palettes)] {
        let file = |last_x: i32, last_state: i32| {
            gzip(&big_endian(&nbt!({
                "size": [2, 3, 4],
                key: palette.clone(),
                "blocks": [
                    {"pos": [1, 2, 3], "state": 0, "nbt": {"Items": items()}},
                    {"pos": [0, 0, 0], "state": 0, "nbt": {"Items": items()}},
                    {"pos": [last_x, 0, 0], "state": last_state},
                ],
                "entities": [{"nbt": {"id": "minecraft:pig"}}],
            })))
        };
        let loaded = load_bytes("a.nbt", file(0, 1));
        let grid = &loaded.build.grid;
        assert_eq!(grid.block(Pos::new(1, 2, 3)), block("barrel facing=down"));
        assert_eq!(grid.data(Pos::new(1, 2, 3)).unwrap().items[0].count, 64);
        assert_eq!(grid.block(Pos::default()), block("hopper"));
        assert_eq!(loaded.build.redstone.java.bare, [Pos::default()]);
        assert_eq!(grid.data(Pos::default()), None);
        assert_says(loaded.notices.concat(), &["left out (1)"]);
        assert_unreadable("a.nbt", file(2, 1), "outside its size");
        assert_unreadable("a.nbt", file(0, 2), "not in its palette");
    }
    assert_unreadable("a.nbt", b"\x0a\0\0\0", "not a Java structure");
}
