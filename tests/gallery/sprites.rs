use itertools::{Itertools, iproduct};
use tickloom::{
    art::{self, Atlas, Overlay, TILE},
    world::{
        Block, Colour, Dir, Liquid, LiquidKind,
        terraria::{Frame, KINDS, Tile, TileId},
    },
};

#[track_caller]
fn assert_told_apart(texts: impl IntoIterator<Item: AsRef<str>>) {
    let sprites = texts.into_iter().map(|text| {
        (
            art::thumbnail(text.as_ref().parse().unwrap()),
            text.as_ref().to_owned(),
        )
    });
    let alike = sprites
        .into_group_map()
        .into_values()
        .filter(|texts| texts.len() > 1)
        .collect_vec();
    assert!(alike.is_empty(), "{alike:?}");
}

#[test]
fn every_facing_and_state_has_a_sprite_of_its_own() {
    let mut texts = Vec::new();
    for (name, key, state) in [
        ("observer", "facing", "lit"),
        ("dropper", "facing", "triggered"),
        ("dispenser", "facing", "triggered"),
        ("hopper", "facing", "locked"),
        ("repeater", "facing", "lit"),
        ("repeater delay=2", "facing", "lit"),
        ("repeater delay=3", "facing", "lit"),
        ("repeater delay=4", "facing", "lit"),
        ("comparator", "facing", "subtract"),
        ("comparator strength=3", "facing", "subtract"),
        ("lever", "support", "on"),
        ("stone_button", "support", "pressed"),
        ("wooden_button", "support", "pressed"),
        ("redstone_torch", "support", "lit"),
        ("oak_door", "facing", "open"),
    ] {
        texts.extend(
            iproduct!(Dir::ALL, [false, true])
                .map(|(dir, on)| format!("{name} {key}={dir} {state}={on}")),
        );
    }
    texts.retain(|text| text.parse::<Block>().is_ok());
    texts.extend(
        iproduct!(["piston", "sticky_piston", "piston_head"], Dir::HORIZONTAL)
            .map(|(name, dir)| format!("{name} facing={dir}")),
    );
    texts.extend((0..=15).map(|strength| format!("dust strength={strength}")));
    let gates = iproduct!(
        ["and", "or", "xor", "nand", "nor", "xnor"],
        ["off", "on", "faulty"]
    );
    texts.extend(gates.map(|(kind, state)| format!("logic_gate kind={kind} state={state}")));
    assert!(texts.len() > 190, "{}", texts.len());
    assert_told_apart(texts);
}

#[test]
fn materials_are_told_apart_by_their_names() {
    assert_told_apart([
        "stone",
        "glass",
        "slime",
        "honey_block",
        "obsidian",
        "glowstone",
        "oak_planks",
        "iron_block",
        "red_wool",
        "blue_wool",
        "light_blue_wool",
        "red_concrete",
        "red_stained_glass",
        "red_glazed_terracotta",
        "oak_slab",
    ]);
}

#[test]
fn a_toggle_always_shows() {
    for tile in KINDS
        .iter()
        .map(|kind| Tile::new(kind.id))
        .filter(|tile| tile.is_on().is_some())
    {
        assert_ne!(
            art::thumbnail(tile.into()),
            art::thumbnail(tile.toggled().into()),
            "{}",
            tile.name()
        );
    }
}

#[test]
fn any_tile_with_any_frame_has_a_sprite() {
    let mut dice = fastrand::Rng::with_seed(1);
    for id in (0..800).chain([u16::MAX]).map(TileId) {
        for _ in 0..50 {
            let tile = Tile {
                id,
                frame: Frame {
                    x: dice.i16(..),
                    y: dice.i16(..) >> dice.u8(..8),
                },
            };
            assert_eq!(art::map_colour(&tile.into())[3], u8::MAX);
            art::glow(&tile.into());
        }
    }
    let depths = (0..=u8::MAX).map(|amount| {
        Overlay::Liquid(Liquid {
            kind: LiquidKind::Lava,
            amount,
        })
        .sprite()
    });
    assert_eq!(depths.unique().count(), 4);
}

#[test]
fn wires_differ_without_their_colours() {
    let lanes_and_patterns = Colour::ALL.map(|colour| {
        let sprite = Atlas::get().sprite(art::wire_icon(colour));
        let lane = (0..TILE).find(|&y| sprite[(0, y)][3] == u8::MAX).unwrap();
        (
            lane,
            (0..TILE)
                .map(|x| sprite[(x, lane)] == sprite[(0, lane)])
                .collect_vec(),
        )
    });
    assert!(lanes_and_patterns.iter().map(|(lane, _)| lane).all_unique());
    assert!(
        lanes_and_patterns
            .iter()
            .map(|(_, pattern)| pattern)
            .all_unique()
    );
}
