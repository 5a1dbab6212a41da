//! Items, sign text and other block entities, on their way into a structure.

use fastnbt::nbt;
use itertools::Itertools;
use nbtx::Value::{self, Byte, Int, List, Short};
use tickloom::world::{Build, Pos};

use crate::{
    structure::{self, at, compound, entity, parse, text},
    support::*,
    written::{Written, after, java_row},
};

const JAVA_1_16: i32 = 2586;
const JAVA_1_21_4: i32 = 4189;
const JAVA_1_21_5: i32 = 4325;
const HERE: Pos = Pos::new(0, 0, 0);

fn from_java(version: i32, block: &str, entity: fastnbt::Value) -> Build {
    load_bytes("a.nbt", java_row(version, &[(block, Some(entity))])).build
}

fn keys(value: &Value) -> String {
    let Value::Compound(entries) = value else {
        panic!("{value:?} is no compound")
    };
    entries.keys().sorted().join(" ")
}

fn chest() -> Build {
    typed(r#"cells: {(0, 0, 0): "chest"}"#)
}

#[test]
fn a_typed_item_may_have_either_editions_name() {
    for (typed, name, variant) in [
        ("Stick", "minecraft:stick", 0),
        ("minecraft:slime_block", "minecraft:slime", 0),
        ("item_frame", "minecraft:frame", 0),
        ("oak_sign", "minecraft:oak_sign", 0),
        ("music_disc_cat", "minecraft:music_disc_cat", 0),
        ("red_bed", "minecraft:bed", 14),
        ("red_banner", "minecraft:banner", 1),
        ("addon:wrench", "addon:wrench", 0),
    ] {
        let (build, _) = after(chest(), &[&format!("item 0 0 0 {typed} 1")]);
        let file = Written::of(&build);
        assert_eq!(at(file.entity(HERE), "Items/0/Name"), &text(name));
        assert_eq!(at(file.entity(HERE), "Items/0/Damage"), &Short(variant));
    }
    let lines = ["item 0 0 0 cobweb 1", "item 0 0 0 cobweb 0"];
    assert_eq!(after(chest(), &lines).0.grid.data(HERE), None);
}

#[test]
fn a_mistyped_item_is_refused_with_the_nearest() {
    let (build, reply) = after(chest(), &["item 0 0 0 stik 1"]);
    assert_says(reply, &["error", "`stik`", "`stick`"]);
    assert_eq!(build.grid.data(HERE), None);

    // Earlier versions saved such names. The file opens, and the item can be taken out.
    let old = typed(
        r#"cells: {(0, 0, 0): "chest"}, contents: {(0, 0, 0): (items: [(name: "stik", count: 1)])}"#,
    );
    assert_unwritable(&old, "a.mcstructure", &["`stik`", "`stick`", "(0, 0, 0)"]);
    assert_eq!(after(old, &["item 0 0 0 stik 0"]).0.grid.data(HERE), None);
}

#[test]
fn an_item_that_bedrock_lacks_is_refused_wherever_it_lies() {
    let arrow = nbt!({"Slot": 0_i8, "id": "minecraft:spectral_arrow"});
    let boxed = nbt!({"Slot": 0_i8, "id": "minecraft:shulker_box", "components": {
        "minecraft:container": [{"slot": 3, "item": arrow.clone()}],
    }});
    for (block, stack) in [("chest", &arrow), ("furnace", &arrow), ("chest", &boxed)] {
        let build = from_java(JAVA_1_21_4, block, nbt!({"Items": [stack]}));
        assert_unwritable(&build, "a.mcstructure", &["`spectral_arrow`", "(0, 0, 0)"]);
    }
}

#[test]
fn an_item_that_the_game_wrote_is_kept_whatever_its_name() {
    for name in ["minecraft:not_yet_made", "minecraft:melon"] {
        let stack = compound([("Name", text(name)), ("Count", Byte(1)), ("Slot", Byte(0))]);
        let extras = compound([("0", entity([("Items", List(vec![stack]))]))]);
        let blocks = vec![("minecraft:barrel", compound([]))];
        let file = structure::file(blocks, [&[0], &[-1]], extras);
        let file = Written::of(&load_bytes("a.mcstructure", file).build);
        assert_eq!(at(file.entity(HERE), "Items/0/Name"), &text(name));
    }
}

#[test]
fn javas_tags_and_components_become_bedrocks() {
    let tagged = nbt!({"Slot": 0_i8, "id": "minecraft:iron_sword", "Count": 1_i8, "tag": {
        "Damage": 7,
        "display": {"Name": r#"{"text":"Key"}"#},
        "Enchantments": [{"id": "minecraft:sharpness", "lvl": 3_i16}],
        "CustomModelData": 5,
    }});
    let with_components = nbt!({"Slot": 0_i8, "id": "minecraft:iron_sword", "components": {
        "minecraft:damage": 7,
        "minecraft:custom_name": r#""Key""#,
        "minecraft:enchantments": {"levels": {"minecraft:sharpness": 3}},
        "minecraft:custom_model_data": 5,
    }});
    let expected = compound([
        ("Damage", Int(7)),
        ("display", compound([("Name", text("Key"))])),
        (
            "ench",
            List(vec![compound([("id", Short(9)), ("lvl", Short(3))])]),
        ),
    ]);
    for (version, sword, lost) in [
        (JAVA_1_16, tagged, "CustomModelData"),
        (JAVA_1_21_4, with_components, "custom_model_data"),
    ] {
        let hopper = nbt!({"id": "minecraft:hopper", "Items": [sword], "Lock": "secret"});
        let loaded = load_bytes("a.nbt", java_row(version, &[("hopper", Some(hopper))]));
        assert_says(loaded.notices.concat(), &["left out", lost, "Lock"]);
        let file = Written::of(&loaded.build);
        let hopper = file.entity(HERE);
        assert_eq!(keys(hopper), "Items TransferCooldown id isMovable x y z");
        assert_eq!(
            keys(at(hopper, "Items/0")),
            "Count Damage Name Slot WasPickedUp tag"
        );
        assert_eq!(at(hopper, "Items/0/tag"), &expected);
    }
}

#[test]
fn javas_items_mean_what_they_mean_in_java() {
    let healing = nbt!({"minecraft:potion_contents": {"potion": "minecraft:healing"}});
    for (java, components, name, variant) in [
        ("nether_brick", nbt!({}), "netherbrick", 0),
        ("nether_bricks", nbt!({}), "nether_brick", 0),
        ("snow", nbt!({}), "snow_layer", 0),
        ("stone_stairs", nbt!({}), "normal_stone_stairs", 0),
        ("cobblestone_stairs", nbt!({}), "stone_stairs", 0),
        ("blue_bed", nbt!({}), "bed", 11),
        ("potion", healing.clone(), "potion", 21),
        ("tipped_arrow", healing, "arrow", 22),
    ] {
        let stack =
            nbt!({"Slot": 0_i8, "id": format!("minecraft:{java}"), "components": components});
        let file = Written::of(&from_java(JAVA_1_21_4, "chest", nbt!({"Items": [stack]})));
        let stack = at(file.entity(HERE), "Items/0");
        assert_eq!(at(stack, "Name"), &text(&format!("minecraft:{name}")));
        assert_eq!(at(stack, "Damage"), &Short(variant));
    }
}

#[test]
fn javas_block_entities_become_bedrocks() {
    let web = |slot: i8| nbt!({"Slot": slot, "id": "minecraft:cobweb"});
    let layers = nbt!([{"pattern": "minecraft:stripe_top", "color": "white"}]);
    let spawn = nbt!({"entity": {"id": "minecraft:pig"}});
    let book = nbt!({"id": "minecraft:writable_book", "components": {
        "minecraft:writable_book_content": {"pages": [{"raw": "Notes"}]},
    }});
    #[rustfmt::skip]
    let cases = [
        ("furnace", nbt!({"Items": [web(0)]}), "Furnace", "Items/0/Name", text("minecraft:web")),
        ("smoker", nbt!({"lit_time_remaining": 9_i16}), "Smoker", "BurnTime", Short(9)),
        ("brewing_stand", nbt!({"Items": [web(3)]}), "BrewingStand", "Items/0/Slot", Byte(0)),
        ("campfire", nbt!({"Items": [web(1)]}), "Campfire", "Item2/Count", Byte(1)),
        ("oak_shelf", nbt!({"Items": [web(2)]}), "Shelf", "Items/2/Count", Byte(1)),
        ("jukebox", nbt!({"RecordItem": web(0)}), "Jukebox", "RecordItem/Count", Byte(1)),
        ("lectern", nbt!({"Book": book}), "Lectern", "book/tag/pages/0/text", text("Notes")),
        ("red_banner", nbt!({"patterns": layers}), "Banner", "Patterns/0/Color", Int(15)),
        ("spawner", nbt!({"SpawnData": spawn}), "MobSpawner", "EntityIdentifier", text("minecraft:pig")),
        ("crafter", nbt!({"disabled_slots": [0, 2]}), "Crafter", "disabled_slots", Short(5)),
        ("command_block", nbt!({"Command": "say hi"}), "CommandBlock", "Command", text("say hi")),
    ];
    for (block, java, id, path, value) in cases {
        let file = Written::of(&from_java(JAVA_1_21_4, block, java));
        assert_eq!(at(file.entity(HERE), "id"), &text(id));
        assert_eq!(at(file.entity(HERE), path), &value, "{block}");
    }
}

#[test]
fn javas_data_in_a_build_from_the_first_release_is_translated_on_the_way_out() {
    let native = |value: Value| {
        let file = nbtx::to_le_bytes(&Sorted(&value)).unwrap();
        format!("{:?}", &file[3..])
    };
    let messages = List(vec![text(r#"{"text":"CLOCK"}"#)]);
    let sign = native(compound([
        ("Id", text("minecraft:sign")),
        ("front_text", compound([("messages", messages)])),
    ]));
    let named = compound([("minecraft:custom_name", text(r#""Key""#))]);
    let named = native(compound([("components", named)]));
    let file = Written::of(&typed(&format!(
        r#"cells: {{(0, 0, 0): "oak_wall_sign facing=east", (1, 0, 0): "chest"}},
        contents: {{
            (0, 0, 0): (native: {sign}),
            (1, 0, 0): (items: [(name: "cobweb", count: 1, native: {named})]),
        }}"#
    )));
    let sign = file.entity(HERE);
    assert_eq!(keys(sign), "BackText FrontText IsWaxed id isMovable x y z");
    assert_eq!(at(sign, "FrontText/Text"), &text("CLOCK"));
    let stack = at(file.entity(Pos::flat(1, 0)), "Items/0");
    assert_eq!(keys(stack), "Count Damage Name Slot WasPickedUp tag");
    assert_eq!(at(stack, "tag/display/Name"), &text("Key"));
}

#[test]
fn javas_signs_are_read_in_every_form() {
    let json = r#"{"text":"","extra":[{"text":"A","color":"red","bold":true},"B"]}"#;
    let as_nbt =
        nbt!([{"text": "", "extra": [{"text": "A", "color": "red", "bold": 1_i8}, {"": "B"}]}]);
    let front = |messages| nbt!({"front_text": {"messages": messages}});
    for (version, entity, expected) in [
        (
            JAVA_1_16,
            nbt!({"Text1": r#""""#, "Text2": r#"{"text":"IN"}"#, "Text3": r#""""#}),
            "\nIN",
        ),
        (JAVA_1_21_4, front(nbt!([r#""2""#, json])), "2\n§c§lA§rB"),
        (JAVA_1_21_5, front(as_nbt), "§c§lA§rB"),
        (JAVA_1_21_5, front(nbt!([r#""quoted""#])), r#""quoted""#),
        // The library writes Java's modified UTF-8, in which this takes six bytes.
        (JAVA_1_21_5, front(nbt!(["é 🔥"])), "é 🔥"),
    ] {
        let build = from_java(version, "oak_wall_sign", entity);
        let file = Written::of(&build);
        assert_eq!(at(file.entity(HERE), "FrontText/Text"), &text(expected));
        assert_says(after(build, &["cell 0 0 0"]).1, &[&format!("{expected:?}")]);
    }
}

#[test]
fn writing_on_a_sign_leaves_its_colour_and_its_back() {
    let java = nbt!({
        "front_text": {"messages": ["old"], "color": "red", "has_glowing_text": 1_i8},
        "back_text": {"messages": ["behind"]},
    });
    let build = from_java(JAVA_1_21_5, "birch_hanging_sign", java);
    let (build, _) = after(reloaded(&build, "a.mcstructure"), &["text 0 0 0 new"]);
    let file = Written::of(&reloaded(&build, "a.ron"));
    for (path, value) in [
        ("id", text("HangingSign")),
        ("FrontText/Text", text("new")),
        ("FrontText/SignTextColor", Int(0xffb0_2e26_u32 as i32)),
        ("FrontText/IgnoreLighting", Byte(1)),
        ("BackText/Text", text("behind")),
    ] {
        assert_eq!(at(file.entity(HERE), path), &value);
    }
}

#[test]
fn bedrocks_signs_are_read_and_written_back_in_their_own_form() {
    let side = compound([("Text", text("a\nb")), ("Other", Int(1))]);
    for (fields, written_at) in [
        (vec![("FrontText", side)], "FrontText/Text"),
        (vec![("Text", text("a\nb"))], "Text"),
        (vec![("Text1", text("a")), ("Text2", text("b"))], "Text"),
    ] {
        let place = [("x", Int(100)), ("y", Int(64)), ("z", Int(-7))];
        let fields = fields
            .into_iter()
            .chain(place)
            .chain([("id", text("Sign"))]);
        let sign = Value::Compound(fields.map(|(key, value)| (key.to_owned(), value)).collect());
        let extras = compound([("0", compound([("block_entity_data", sign)]))]);
        let blocks = vec![("minecraft:wall_sign", compound([]))];
        let bytes = structure::file(blocks, [&[0], &[-1]], extras);
        let build = load_bytes("a.mcstructure", &bytes).build;
        assert_eq!(build.grid.data(HERE).unwrap().text.as_deref(), Some("a\nb"));
        let again = saved_bytes(&build, "a.mcstructure");
        assert!(again == bytes, "{:?}", parse(&again));

        let file = Written::of(&after(build, &["text 0 0 0 new"]).0);
        assert_eq!(at(file.entity(HERE), written_at), &text("new"));
    }
}

#[test]
fn a_new_sign_takes_text_and_no_other_block_does() {
    let lines = ["set 0 0 0 oak_sign", "text 0 0 0 RESET"];
    let build = reloaded(&after(Build::default(), &lines).0, "a.mcstructure");
    assert_eq!(
        at(Written::of(&build).entity(Pos::new(0, 1, 0)), "id"),
        &text("Sign")
    );
    assert_says(after(build, &["cell 0 1 0"]).1, &["standing_sign", "RESET"]);
    assert_says(
        after(chest(), &["text 0 0 0 RESET"]).1,
        &["chest", "not a sign"],
    );
}
