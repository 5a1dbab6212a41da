//! What containers and devices hold, on the trip to the game and from older saves.

use itertools::Itertools;
use nbtx::Value::{Byte, Int, Short};
use tickloom::{
    formats::from_ron,
    world::{Build, Pos},
};

use crate::{
    structure::{at, text},
    support::*,
    written::{Written, after},
};

/// One of each along a row, in mid-run.
const WORKSHOP: &str = "
    row 0 0 0 furnace, jukebox, decorated_pot, chiseled_bookshelf, lectern pages=9 page=4, frame rotation=3
    row 6 0 0 brewing_stand, red_shulker_box, crafter disabled_slots=5, oak_shelf, chest, chest
    item 0 0 0 raw_iron 5 0
    item 0 0 0 coal 2 1
    item 1 0 0 music_disc_cat 1
    item 2 0 0 stick 7
    item 3 0 0 book 1 4
    item 5 0 0 arrow 1
    item 6 0 0 long_swiftness_potion 1 2
    item 7 0 0 diamond 9 20
    item 8 0 0 iron_ingot 3 4
    item 9 0 0 apple 2 1
    item 11 0 0 egg 6 26
    tick 30";

fn workshop() -> Build {
    after(Build::default(), &Vec::from_iter(WORKSHOP.lines())).0
}

/// The blocks of its top row, each with its items.
fn shown(build: &Build) -> Vec<String> {
    let y = build.grid.bounds().unwrap().max.y;
    let show = |x| {
        let pos = Pos::new(x, y, 0);
        let items = build.grid.items(pos).iter();
        let mut items = items.map(|it| format!("{}: {} {}", it.slot, it.count, it.name));
        // A structure does not say how far a song has played.
        let part = format!("{:?}", build.grid.block(pos).part())
            .replace("playing: true", "playing: false");
        format!("{part} [{}]", items.join(", "))
    };
    (0..12).map(show).collect()
}

#[test]
fn each_is_written_where_the_game_looks_for_it() {
    let file = Written::of(&workshop());
    file.assert_valid();
    for (x, path, value) in [
        (0, "CookTime", Short(30)),
        (0, "BurnDuration", Short(1600)),
        (1, "RecordItem/Name", text("minecraft:music_disc_cat")),
        (2, "item/Count", Byte(7)),
        (3, "Items/4/Name", text("minecraft:book")),
        (4, "page", Int(4)),
        (5, "Item/Name", text("minecraft:arrow")),
        (6, "Items/0/Name", text("minecraft:potion")),
        (6, "Items/0/Damage", Short(15)),
        (7, "Items/0/Slot", Byte(20)),
        (8, "disabled_slots", Short(5)),
    ] {
        let pos = Pos::new(x, file.area.max.y, 0);
        assert_eq!(at(file.entity(pos), path), &value, "{x}, {path}");
    }
}

#[test]
fn each_comes_back_and_a_furnace_goes_on_where_it_was() {
    for name in ["a.mcstructure", "a.ron"] {
        let again = reloaded(&workshop(), name);
        assert_eq!(shown(&again), shown(&workshop()), "{name}");
        let smelted = |ticks| shown(&after(again.clone(), &[ticks]).0)[0].contains("iron_ingot");
        assert_eq!([smelted("tick 169"), smelted("tick 170")], [false, true]);
    }
}

/// The file is the workshop's structure, as the first release converted it.
#[test]
fn an_older_save_gains_what_it_kept_unread() {
    let old = from_ron(include_str!("files/version-1-workshop.ron")).unwrap();
    assert_eq!(shown(&old), shown(&workshop()));
}

#[test]
fn a_block_stays_in_water_where_concrete_powder_could_tell() {
    let lines = [
        "row 0 0 0 stone, oak_fence waterlogged=true",
        "set 0 4 0 red_concrete_powder",
    ];
    let build = reloaded(&after(Build::default(), &lines).0, "a.mcstructure");
    assert_says(build.grid.block(Pos::flat(1, 0)), &["waterlogged=true"]);
}
