//! A structure gets only the names and states that Bedrock has.

use nbtx::Value::{Byte, Float, Int};
use tickloom::world::{
    Block, Build, Pos, States,
    minecraft::{BLOCK_VERSION, Mobility, is_bedrock_block},
};

use crate::{
    structure::{self, at, compound, text},
    support::*,
    written::{Written, after, assert_survives, java_row},
};

const JAVA_1_21: i32 = 4189;

fn row(blocks: impl IntoIterator<Item = Block>) -> Build {
    let mut build = Build::default();
    for (block, x) in blocks.into_iter().zip(0..) {
        build.grid.set_block(Pos::flat(x, 0), block);
    }
    build
}

fn from_java(version: i32, text: &str) -> Build {
    load_bytes("a.nbt", java_row(version, &[(text, None)])).build
}

#[test]
fn validity_takes_the_name_the_states_and_their_types() {
    let states = |pairs: &[(&str, &str)]| -> States {
        let value = tickloom::world::StateValue::infer;
        (pairs
            .iter()
            .map(|&(key, text)| (key.to_owned(), value(text))))
        .collect()
    };
    assert!(is_bedrock_block(
        "minecraft:tnt",
        &states(&[("explode_bit", "true")])
    ));
    for (name, wrong) in [
        ("cobweb", states(&[])),
        ("tnt", states(&[])),
        ("tnt", states(&[("explode_bit", "1")])),
        (
            "tnt",
            states(&[("explode_bit", "true"), ("unstable", "true")]),
        ),
        ("cake", states(&[("bite_counter", "7")])),
    ] {
        assert!(!is_bedrock_block(name, &wrong), "{name} {wrong:?}");
    }
}

#[test]
fn every_name_that_can_be_typed_is_written_as_a_block_that_bedrock_has() {
    let lines = include_str!("../../assets/minecraft_blocks.txt").lines();
    let names = (lines.filter(|line| !line.starts_with('#'))).flat_map(str::split_whitespace);
    let (foreign, names): (Vec<_>, Vec<_>) = names.partition(|name| name.starts_with("test_"));
    assert!(names.len() > 1500);
    let blocks = names.iter().map(|name| Block::typed(name).unwrap());
    let build = row(blocks.filter(|block| !block.to_string().starts_with("moving_block")));
    Written::of(&build).assert_valid();
    assert_survives(&build);

    assert_eq!(foreign.len(), 2);
    for name in foreign {
        let build = row([Block::Air, block(name)]);
        assert_unwritable(&build, "a.mcstructure", &[name, "(1, 0, 0)"]);
    }
}

#[test]
fn javas_blocks_keep_their_look() {
    #[rustfmt::skip]
    let cases = [
        ("snow[layers=3]", "snow_layer covered_bit=false height=2"),
        ("snow_block", "snow"),
        ("grass", "short_grass"),
        ("stonecutter[facing=west]", "stonecutter_block minecraft:cardinal_direction=west"),
        ("stone_slab[type=top]", "normal_stone_slab minecraft:vertical_half=top"),
        ("stone_slab[type=double]", "normal_stone_double_slab minecraft:vertical_half=bottom"),
        ("waxed_cut_copper_slab[type=double]", "waxed_double_cut_copper_slab minecraft:vertical_half=bottom"),
        ("stone_stairs", "normal_stone_stairs upside_down_bit=false weirdo_direction=3"),
        ("cobblestone_stairs[facing=north,half=top,shape=inner_left]", "stone_stairs upside_down_bit=true weirdo_direction=3"),
        ("nether_bricks", "nether_brick"),
        ("powered_rail[powered=true,shape=ascending_west]", "golden_rail rail_data_bit=true rail_direction=3"),
        ("furnace[facing=east,lit=true]", "lit_furnace minecraft:cardinal_direction=east"),
        ("wall_torch[facing=east]", "torch torch_facing_direction=west"),
        ("dark_oak_sign[rotation=5]", "darkoak_standing_sign ground_sign_direction=5"),
        ("water_cauldron[level=2]", "cauldron cauldron_liquid=water fill_level=4"),
        ("powder_snow_cauldron[level=3]", "cauldron cauldron_liquid=powder_snow fill_level=6"),
        ("vine[east=true,north=true,south=false,up=true,west=false]", "vine vine_direction_bits=12"),
        ("red_candle[candles=1,lit=true]", "red_candle candles=0 lit=true"),
        ("beetroots[age=3]", "beetroot growth=7"),
        ("water[level=4]", "flowing_water liquid_depth=4"),
        ("light[level=7]", "light_block_7"),
        ("oak_fence[east=true,north=false]", "oak_fence"),
        ("oak_log[axis=z,no_such_state=1]", "oak_log pillar_axis=z"),
        ("not_yet_made_slab[type=top]", "not_yet_made_slab minecraft:vertical_half=top"),
    ];
    for (java, bedrock) in cases {
        let build = from_java(JAVA_1_21, java);
        assert_eq!(Written::of(&build).text(Pos::default()), bedrock);
        assert_survives(&build);
    }
    let early = Written::of(&from_java(1631, "stone_slab"));
    assert_eq!(early.name(Pos::default()), "smooth_stone_slab");
}

#[test]
fn a_block_still_answers_to_its_java_name() {
    for (java, pattern, fits) in [
        ("cobweb", "cobweb", true),
        ("red_bed", "red_bed", true),
        ("red_bed", "blue_bed", false),
        ("cobweb", "terracotta", false),
    ] {
        let line = format!("expect 0 0 0 {pattern}");
        let (_, reply) = after(from_java(JAVA_1_21, java), &[&line]);
        assert_eq!(!reply.starts_with("error"), fits, "{pattern}: {reply}");
    }
}

#[test]
fn water_in_a_block_goes_to_the_second_layer() {
    for (java, is_wet) in [
        ("oak_slab[type=top,waterlogged=true]", true),
        ("oak_slab[type=top,waterlogged=false]", false),
        ("iron_trapdoor[waterlogged=true]", true),
        ("kelp_plant", true),
    ] {
        let file = Written::of(&reloaded(&from_java(JAVA_1_21, java), "a.ron"));
        file.assert_valid();
        assert_eq!(file.is_in_water(Pos::default()), is_wet, "{java}");
    }
}

#[test]
fn what_bedrock_keeps_in_a_block_entity_goes_there() {
    #[rustfmt::skip]
    let cases = [
        ("lime_bed[part=head]", "bed", "Bed", "color", Byte(5)),
        ("red_wall_banner[facing=east]", "wall_banner", "Banner", "Base", Int(1)),
        ("potted_dead_bush", "flower_pot", "FlowerPot", "PlantBlock/name", text("minecraft:deadbush")),
        ("creeper_head[rotation=4]", "creeper_head", "Skull", "Rotation", Float(90.0)),
        ("dragon_head[rotation=8]", "dragon_head", "Skull", "Rotation", Float(180.0)),
        ("shulker_box[facing=west]", "undyed_shulker_box", "ShulkerBox", "facing", Byte(4)),
    ];
    for (java, name, id, path, value) in cases {
        let file = Written::of(&reloaded(&from_java(JAVA_1_21, java), "a.ron"));
        file.assert_valid();
        assert_eq!(file.name(Pos::default()), name);
        assert_eq!(at(file.entity(Pos::default()), "id"), &text(id));
        assert_eq!(at(file.entity(Pos::default()), path), &value);
    }
}

#[test]
fn typed_blocks_may_be_in_any_spelling() {
    #[rustfmt::skip]
    let cases = [
        ("wool color=silver", "light_gray_wool"),
        ("concretePowder color=red", "red_concrete_powder"),
        ("grass", "grass_block"),
        ("stone stone_type=diorite_smooth", "polished_diorite"),
        ("stone_slab top_slot_bit=1", "smooth_stone_slab minecraft:vertical_half=top"),
        ("stone_slab4 stone_slab_type_4=stone", "normal_stone_slab minecraft:vertical_half=bottom"),
        ("wood wood_type=birch stripped_bit=1 pillar_axis=x", "stripped_birch_wood pillar_axis=x"),
        ("coral_block coral_color=red dead_bit=true", "dead_fire_coral_block"),
        ("furnace facing_direction=4", "furnace minecraft:cardinal_direction=west"),
        ("lantern hanging=1", "lantern hanging=true"),
        ("oak_log axis=x", "oak_log pillar_axis=x"),
        // A name that both editions use is Bedrock's, unless a state says otherwise.
        ("snow", "snow"),
        ("snow layers=8", "snow_layer covered_bit=false height=7"),
        ("stone_stairs", "stone_stairs upside_down_bit=false weirdo_direction=0"),
        ("stone_stairs facing=west", "normal_stone_stairs upside_down_bit=false weirdo_direction=1"),
        ("addon:gear addon:teeth=9 unlisted=true", "addon:gear addon:teeth=9"),
    ];
    for (typed, bedrock) in cases {
        let build = row([Block::typed(typed).unwrap()]);
        assert_eq!(Written::of(&build).text(Pos::default()), bedrock);
        assert_survives(&build);
    }
}

#[test]
fn pistons_treat_a_block_by_its_name_whichever_family_it_is_of() {
    let lines = include_str!("../../assets/minecraft_blocks.txt").lines();
    let names = (lines.filter(|line| !line.starts_with('#'))).flat_map(str::split_whitespace);
    let blocks = names.filter_map(|name| Block::typed(name).ok()?.minecraft());
    let misfits = blocks.filter_map(|block| {
        let name = block.stored()?.name;
        (block.part.material().mobility != Mobility::of(&name)).then_some(name)
    });
    assert_eq!(Vec::from_iter(misfits), [""; 0]);
}

#[test]
fn a_state_that_the_block_lacks_is_refused_when_typed_and_never_written() {
    for (line, parts) in [
        ("set 0 0 0 stone facing=up", ["facing=up", "no states"]),
        (
            "set 0 0 0 oak_log axis=w",
            ["axis=w", "pillar_axis (y|x|z)"],
        ),
        ("row 0 0 0 glass, cake bite_counter=9", ["`cake`", "0 to 6"]),
        ("set 0 0 0 wool color=purpel", ["`wool`", "purpel"]),
    ] {
        assert_says(after(Build::default(), &[line]).1, &parts);
    }
    // Earlier versions took such states, and saved them.
    let old = typed(r#"cells: {(0, 0, 0): "stone facing=up"}"#);
    assert_eq!(
        old.grid.block(Pos::default()).to_string(),
        "stone facing=up"
    );
    Written::of(&old).assert_valid();
    let notices = Folder::new().save(&old, "a.mcstructure");
    assert_says(notices.concat(), &["left out", "`stone facing=up`"]);
}

/// A piston that faces east, with grass in front of it, as version 1.16 spelled them.
fn old_grass() -> Build {
    let blocks = vec![
        ("minecraft:piston", compound([("facing_direction", Int(4))])),
        ("minecraft:grass", compound([])),
    ];
    let file = structure::file(blocks, [&[0, 1, -1], &[-1; 3]], compound([]));
    load_bytes("a.mcstructure", file).build
}

#[test]
fn an_old_block_keeps_its_version_when_moved_or_copied() {
    let old = Written::of(&old_grass()).version(Pos::flat(1, 0));
    assert_ne!(old, BLOCK_VERSION);
    let (mut moved, _) = after(old_grass(), &["set 0 0 1 redstone_block", "tick 10"]);
    let grass = moved.grid.placed(Pos::flat(2, 0));
    moved.grid.place(Pos::new(5, 1, 5), grass);
    for build in [reloaded(&moved, "a.ron"), moved] {
        let file = Written::of(&build);
        for pos in [Pos::flat(2, 0), Pos::new(5, 1, 5)] {
            assert_eq!((file.name(pos), file.version(pos)), ("grass", old));
        }
    }
}

#[test]
fn a_structure_with_javas_names_under_the_newest_version_is_mended() {
    let blocks = vec![
        ("minecraft:cobweb", compound([])),
        ("minecraft:oak_log", compound([("axis", text("x"))])),
        (
            "minecraft:oak_fence",
            compound([("a_later_state", Byte(1))]),
        ),
        ("minecraft:torch", compound([])),
    ];
    let mut file = structure::file(blocks, [&[0, 1, 2, 3], &[-1; 4]], compound([]));
    let old = 17_879_555_i32.to_le_bytes();
    while let Some(at) = file.windows(4).position(|bytes| bytes == old) {
        file[at..at + 4].copy_from_slice(&BLOCK_VERSION.to_le_bytes());
    }
    let file = Written::of(&load_bytes("a.mcstructure", file).build);
    assert_eq!(
        [0, 1, 2, 3].map(|x| file.text(Pos::flat(x, 0))),
        [
            "web",
            "oak_log pillar_axis=x",
            "oak_fence a_later_state=true",
            "torch torch_facing_direction=top"
        ]
    );
}
