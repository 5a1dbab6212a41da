//! New worlds and their sidecars, as the game and tModLoader load them.

use std::collections::HashMap;

use fastnbt::{ByteArray, Value};
use tickloom::world::{
    Build, Cell, PixelRule, Placed, Pos, Region, TileData, Wires, terraria::Release,
};

use crate::support::*;

/// What the game's loader takes from a header of 1.4.4.9 or 1.4.5.
#[derive(Debug)]
struct Header {
    size: Pos,
    spawn: Pos,
    ground_levels: [f64; 2],
    is_day: bool,
    dungeon: Pos,
}

struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        self.0.split_off(..count).unwrap()
    }

    fn number(&mut self, bytes: usize) -> usize {
        (self.take(bytes).iter()).rfold(0, |high, &byte| high << 8 | usize::from(byte))
    }

    fn pos(&mut self) -> Pos {
        Pos::flat(self.number(4) as i32, self.number(4) as i32)
    }

    fn list(&mut self, count_bytes: usize, item_bytes: usize) {
        let count = self.number(count_bytes);
        self.take(count * item_bytes);
    }

    fn text(&mut self) {
        let digits = self.take(self.0.iter().position(|&byte| byte < 128).unwrap() + 1);
        self.take((digits.iter()).rfold(0, |high, &byte| high << 7 | usize::from(byte & 127)));
    }
}

/// Walks a header field by field. The game refuses a world unless that ends where the tiles start.
fn header(file: &[u8]) -> Header {
    let is_1_4_5 = usize::from(Fields(file).number(4) >= 315);
    let pointers = Fields(&file[26..]).pos();
    let mut it = Fields(&file[pointers.x as usize..pointers.z as usize]);
    it.text();
    it.text();
    it.take(8 + 16 + 4 + 16);
    let size = it.pos();
    it.take(4 + 8 + 8 + is_1_4_5 * (1 + 8) + 1 + 4 * 17);
    let spawn = it.pos();
    let [surface, rock, _time] = [(); 3].map(|()| f64::from_bits(it.number(8) as u64));
    let is_day = it.number(1) == 1;
    it.take(4 + 2);
    let dungeon = it.pos();
    it.take(21 + 1 + 4 + 2 + 12 + 8 + 8 + 1 + 9); // Bosses, invasions and rain.
    it.take(12 + 8 + 10); // Ores, backgrounds and clouds.
    assert_eq!(it.number(4), 0, "nobody has fished");
    it.take(1 + 4 + 3 + 8);
    it.list(2, 4); // Kills.
    it.list(2 * is_1_4_5, 2); // Banners.
    it.take(1 + 9 + 9 + 6);
    it.list(4, 4); // Party guests.
    it.take(13 + 4 + 5 + 1 + 7);
    it.list(4, 4); // Tree tops.
    it.take(2 + 16 + 3 + 3 + 9 + 2 + 7 + 2);
    if is_1_4_5 == 1 {
        it.take(4 + 8 + 1);
        it.list(1, 4); // Team spawns.
        it.take(1);
        it.text();
    }
    assert_eq!(it.0.len(), 0);
    Header {
        size: Pos::flat(size.z, size.x),
        spawn,
        ground_levels: [surface, rock],
        is_day,
        dungeon,
    }
}

const SMALL: &str = r#"layers: {0: ["s.t"]}, wires: {red: [[(0, 0), (2, 0)]]}"#;

#[test]
fn a_new_world_has_a_floor_under_its_spawn_and_a_header_that_the_game_reads() {
    for (release, name) in [(Release::V1_4_4, "v1_4_4"), (Release::V1_4_5, "v1_4_5")] {
        let bytes = saved_bytes(
            &typed(&format!("{SMALL}, wiring: (release: {name})")),
            "a.wld",
        );
        let (header, world) = (header(&bytes), load_bytes("a.wld", &bytes).build);
        assert_eq!(world.wiring.release, release);
        assert!(world.grid.block(Pos::flat(50, 50)).is_circuit());

        let is_solid = |pos| (world.grid.block(pos).tile()).is_some_and(|tile| tile.is_solid());
        let row = |y| (header.spawn.x - 1..=52).map(move |x| Pos::flat(x, header.spawn.z + y));
        assert!(row(0).all(is_solid));
        assert!(!(-3..0).flat_map(row).any(is_solid));
        let reachable = Region::between(Pos::flat(43, 46), header.size - Pos::flat(43, 43));
        assert!(reachable.contains(header.spawn) && reachable.contains(header.dungeon));
        assert!(header.dungeon.z > header.spawn.z + 100);
        let underworld = f64::from(header.size.z - 200);
        let [surface, rock] = header.ground_levels;
        assert!([header.spawn.z.into(), surface, rock, underworld].is_sorted());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_header_walk_agrees_with_a_world_from_the_game() {
    let shared = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    let world = load(&shared.join("worlds/terraria/v1.4.5.0.wld.xz"));
    let header = header(&saved_bytes(&world.build, "a.wld"));
    assert_eq!(header.size, Pos::flat(4200, 1200));
    assert_eq!(world.build.wiring.night, !header.is_day);
    assert_eq!(world.notices, [""; 0]);
    let old = load(&shared.join("worlds/terraria/computer-old.wld.xz"));
    assert_eq!(old.notices, [""; 0]);
    assert!(
        load(&shared.join("cases/files/night.wld"))
            .build
            .wiring
            .night
    );
}

#[test]
fn a_world_keeps_day_and_night() {
    let folder = Folder::new();
    let mut build = typed(SMALL);
    for night in [true, false, true] {
        build.wiring.night = night;
        assert!(
            !folder
                .save(&build, "a.wld")
                .concat()
                .contains("time of day")
        );
        assert_eq!(header(&folder.read("a.wld")).is_day, !night);
        build = folder.load("a.wld");
        assert_eq!(build.wiring.night, night);
    }
}

#[test]
fn a_tile_of_1_4_5_makes_a_world_of_1_4_5() {
    let build = typed(r#"objects: {(0, 0): "terraria:noir_monolith"}"#);
    assert_eq!(reloaded(&build, "a.wld").wiring.release, Release::V1_4_5);
}

#[test]
fn a_new_world_is_no_larger_than_the_game_loads() {
    let between = |from: (i32, i32), to: (i32, i32)| {
        typed(&format!(
            r#"cells: {{{from:?}: "switch", {to:?}: "switch"}}"#
        ))
    };
    for to in [(8300, 0), (0, 2300)] {
        let parts = ["8400 by 2400", "--oversize"];
        assert_unwritable(&between((0, 0), to), "a.wld", &parts);
    }
    let largest = reloaded(&between((0, 0), (8299, 2299)), "a.wld");
    assert_eq!(largest.extent.unwrap().size(), Pos::new(8400, 1, 2400));
    let moved_back = reloaded(&between((9000, 60), (9001, 60)), "a.wld");
    assert!(moved_back.grid.block(Pos::flat(50, 60)).is_circuit());
}

fn array_of(count: i32, name: &str, data: Option<TileData>) -> Build {
    let mut build = Build::default();
    for nth in 0..count {
        let at = Pos::flat(nth % 100 * 2, nth / 100 * 3);
        place(&mut build, at, name);
        build.grid.set_data(at, data.clone());
    }
    build
}

#[test]
fn a_world_has_no_more_chests_and_signs_than_the_game_loads() {
    let chests = |count| array_of(count, "terraria:chest", None);
    Folder::new().save(&chests(8000), "a.wld");
    assert_unwritable(&chests(8001), "a.wld", &["8000 chests", "8001"]);

    let text = TileData {
        text: Some("Hello".into()),
        ..TileData::default()
    };
    let signs = |count| array_of(count, "terraria:sign", Some(text.clone()));
    Folder::new().save(&signs(1000), "a.wld");
    let mut build = signs(1001);
    assert_unwritable(&build, "a.wld", &["before 1.4.5", "1000 signs", "1001"]);
    build.wiring.release = Release::V1_4_5;
    assert_eq!(reloaded(&build, "a.wld").grid.all_data().count(), 1001);
}

fn array(bytes: &[u8]) -> ByteArray {
    ByteArray::new(bytes.iter().map(|&byte| byte as i8).collect())
}

fn tiles_of(sidecar: &[u8]) -> HashMap<String, Value> {
    let mut root: HashMap<String, Value> = fastnbt::from_bytes(&gunzip(sidecar)).unwrap();
    let Some(Value::Compound(tiles)) = root.remove("tiles") else {
        panic!("there are no tiles")
    };
    tiles
}

#[test]
fn every_sidecar_has_the_walls_without_which_tmodloader_ignores_it() {
    let folder = Folder::new();
    let assert_has_walls = |name| {
        let tiles = tiles_of(&folder.read(name));
        assert_eq!(tiles["wallData"], Value::ByteArray(array(&[0; 2 * 900])));
        assert_eq!(tiles["wallMap"], Value::List(Vec::new()));
    };
    let mut build = load_bytes("a.wld", World::new(279).bytes()).build;
    place(&mut build, Pos::flat(0, 9), "color_pixel_box");
    assert_says(folder.save(&build, "a.wld").concat(), &["WireHead"]);
    assert_has_walls("a.twld");

    // As the first release wrote it.
    let mut tiles = tiles_of(&folder.read("a.twld"));
    tiles.retain(|name, _| name.starts_with("tile"));
    let root = Value::Compound([("tiles".to_owned(), Value::Compound(tiles))].into());
    folder.put("a.twld", gzip(&big_endian(&root)));
    folder.save(&folder.load("a.wld"), "b.wld");
    assert_has_walls("b.twld");
    assert_eq!(folder.load("b.wld").grid, build.grid);
}

#[test]
fn a_world_keeps_wireheads_pixel_rule() {
    let build = typed(r#"layers: {0: ["p"]}, wiring: (pixel_rule: wirehead)"#);
    assert_eq!(
        reloaded(&build, "a.wld").wiring.pixel_rule,
        PixelRule::WireHead
    );
}

#[test]
fn a_sidecar_in_the_older_layout_is_read_and_written() {
    #[rustfmt::skip]
    let data = [
        // After 303 cells, three of a painted tile, and then at once a framed one before a wall.
        255, 48, 1 | 8 | 64 | 128, 0xbc, 2, 5, 2,
        1 | 4 | 16, 0xbd, 2, 18, 0x2c, 1, 0x90, 1,
        255, 255, 83,
    ];
    let root = fastnbt::nbt!({"tiles": {
        "data": array(&data),
        "tileMap": [
            {"value": 700_i16, "mod": "Other", "name": "Brick", "framed": 0_i8},
            {"value": 701_i16, "mod": "Other", "name": "Vase", "framed": 1_i8},
        ],
    }});
    let folder = Folder::new();
    folder.put("a.wld", World::new(194).bytes());
    folder.put("a.twld", gzip(&big_endian(&root)));
    let mut build = folder.load("a.wld");
    assert_eq!(build.grid.get(Pos::flat(1, 5)).scenery.block_paint, 5);
    let vase = block("terraria:tile_33469 frame_x=18 frame_y=300");
    assert_eq!(build.grid.block(Pos::flat(1, 6)), vase);
    folder.save(&build, "b.wld");
    assert_eq!(folder.read("b.twld"), folder.read("a.twld"));

    for y in 3..=6 {
        build.grid.place(Pos::flat(1, y), Placed::default());
    }
    build.grid.set_block(Pos::flat(0, 255), vase);
    folder.save(&build, "b.wld");
    assert_eq!(folder.load("b.wld").grid, build.grid);
    #[rustfmt::skip]
    let expected = [
        255, 0, 1 | 2 | 4 | 8, 0xbd, 2, 18, 0, 0x2c, 1, 0,
        50, 16 | 32, 0x90, 1, 0,
        255, 255, 83,
    ];
    let data = &tiles_of(&folder.read("b.twld"))["data"];
    assert_eq!(*data, Value::ByteArray(array(&expected)));
}

#[test]
fn a_world_that_has_lost_its_colour_boxes_takes_wireheads_rule_and_says_so() {
    let folder = Folder::new();
    let mut build = typed(r#"cells: {(20, 0): "pixel_box"}"#);
    for pos in Region::between(Pos::flat(0, 0), Pos::flat(14, 14)).positions() {
        build
            .grid
            .set(pos, Cell::default().with_wires(Wires::all()));
    }
    let mut bytes = saved_bytes(&build, "a.wld");
    let ours = load(&folder.put("a.wld", &bytes));
    assert_eq!(ours.build.wiring.pixel_rule, PixelRule::Vanilla);
    assert_eq!(ours.notices, [""; 0]);

    // The game stamps its worlds with the version of its generator, after the name and the seed.
    let name_and_seed = b"\x08Tickloom\x010";
    let mut windows = bytes.windows(name_and_seed.len());
    let generator = windows.position(|it| it == name_and_seed).unwrap() + name_and_seed.len();
    bytes[generator] = 1;
    let lost = load(&folder.put("a.wld", &bytes));
    assert_eq!(lost.build.wiring.pixel_rule, PixelRule::WireHead);
    assert_says(lost.notices.concat(), &["a.twld is missing"]);
    assert_eq!(folder.save(&lost.build, "b.wld"), [""; 0]);
    assert_eq!(folder.names(), ["a.wld", "b.wld"]);
}

#[test]
#[ignore = "needs ../shared"]
fn computerraria_without_its_sidecar_takes_wireheads_rule() {
    let shared = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/worlds");
    let archive = std::fs::read(shared.join("computerraria/computerraria.tar.gz")).unwrap();
    let loaded = load_bytes("download.tar.gz", archive);
    assert_eq!(loaded.build.wiring.pixel_rule, PixelRule::WireHead);
    assert_says(loaded.notices.concat(), &["computerraria.twld is missing"]);
}

#[test]
fn a_first_release_save_keeps_the_frames_of_its_machines() {
    let build = typed(
        r#"legend: {'f': "terraria:fog_machine on=true", 'F': "terraria:fog_machine"},
        layers: {0: ["fF"]}, objects: {(0, 2): "terraria:fog_machine on=true"}"#,
    );
    let frame = |x, y| build.grid.block(Pos::flat(x, y)).tile().unwrap().frame.x;
    assert_eq!([frame(0, 0), frame(1, 0), frame(0, 2)], [36, 0, 36]);
    assert_eq!(reloaded(&build, "a.ron").grid, build.grid);
}
