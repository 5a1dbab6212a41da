//! Old `.schematic` files, whose blocks are numbers.

use fastnbt::{ByteArray, nbt};
use tickloom::world::{Edition, Pos};

use crate::support::*;

/// Each block's id, its data and what it is, along x. The last is a door's lower half.
const BLOCKS: [(u16, i8, &str); 12] = [
    (35, 14, "red_wool"),
    (
        94,
        9,
        "repeater delay=3 facing=west locked=false powered=true",
    ),
    (
        149,
        14,
        "comparator facing=north mode=subtract powered=true",
    ),
    (75, 3, "redstone_wall_torch facing=south lit=false"),
    (69, 13, "lever face=floor facing=north powered=true"),
    (29, 9, "sticky_piston extended=true facing=up"),
    (54, 2, "chest facing=north type=left waterlogged=false"),
    (54, 2, "chest facing=north type=right waterlogged=false"),
    (25, 0, "note_block instrument=harp note=7 powered=false"),
    (0x501, 3, "unknown:id_1281 data=3"),
    (44, 8, "smooth_stone_slab type=top waterlogged=false"),
    (
        71,
        5,
        "iron_door facing=south half=lower hinge=right open=true powered=false",
    ),
];

pub fn sample() -> Vec<u8> {
    let mut cells = Vec::from_iter(BLOCKS.iter().map(|&(id, data, _)| (id, data)));
    cells.extend([(0, 0); 11].into_iter().chain([(71, 9)]));
    let high = cells
        .chunks(2)
        .map(|pair| (pair[0].0 >> 8 | pair[1].0 >> 8 << 4) as i8);
    big_endian(&nbt!({
        "Materials": "Alpha", "Width": 12_i16, "Height": 2_i16, "Length": 1_i16,
        "Blocks": ByteArray::new(cells.iter().map(|&(id, _)| id as i8).collect()),
        "AddBlocks": ByteArray::new(high.collect()),
        "Data": ByteArray::new(cells.iter().map(|&(_, data)| data).collect()),
        "TileEntities": [
            {"x": 2, "y": 0, "z": 0, "id": "Comparator", "OutputSignal": 4},
            {"x": 8, "y": 0, "z": 0, "id": "Music", "note": 7_i8},
            {"x": 6, "y": 0, "z": 0, "id": "Chest", "Items": [{"Slot": 1_i8, "id": 368_i16, "Count": 16_i8}]},
        ],
        "TileTicks": [{"x": 1, "y": 0, "z": 0, "i": "minecraft:powered_repeater", "t": 3, "p": -1}],
    }))
}

#[test]
fn numbers_become_blocks_with_their_contents_and_ticks() {
    let loaded = load_bytes("a.schematic", gzip(&sample()));
    let (grid, redstone) = (&loaded.build.grid, &loaded.build.redstone);
    for ((.., java), x) in BLOCKS.into_iter().zip(0..) {
        assert_eq!(grid.block(Pos::flat(x, 0)).java_text(), java);
    }
    assert_says(
        grid.block(Pos::new(11, 1, 0)).java_text(),
        &["facing=south half=upper", "open=true"],
    );
    assert_says(grid.block(Pos::flat(2, 0)), &["strength=4"]);
    assert_eq!(grid.items(Pos::flat(6, 0))[0].name, "ender_pearl");
    assert_eq!(
        (redstone.edition, redstone.java.ticks[0].ticks),
        (Edition::Java, 2)
    );
    assert_says(
        loaded.notices.concat(),
        &["no blocks with these ids (1)", "1281"],
    );
}

#[test]
fn other_numberings_and_short_arrays_are_refused() {
    let file = |materials: &str| {
        let one = ByteArray::new(vec![1]);
        big_endian(
            &nbt!({"Materials": materials, "Width": 2_i16, "Height": 1_i16, "Length": 1_i16, "Blocks": one.clone(), "Data": one}),
        )
    };
    assert_unreadable("a.schematic", file("Pocket"), "Pocket");
    assert_unreadable("a.schematic", file("Alpha"), "do not fill its size");
}
