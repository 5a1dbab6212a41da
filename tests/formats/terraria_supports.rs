//! What we write must stay in place in the game. The checks here are written apart from the
//! library's, by tile number, and know only the blocks that these builds use.

use tickloom::{
    gallery,
    generate::{self, Game, Ram},
    world::{
        Block, Build, Grid, Pos,
        terraria::{self, Behaviour, KINDS, Tile},
    },
};

use crate::support::*;

/// Whether the game keeps the cell at a position, and leaves its frame as it is.
fn game_keeps(grid: &Grid, pos: Pos, tile: Tile) -> bool {
    let at = |x, y| grid.get(pos + Pos::flat(x, y));
    let id = |x, y| at(x, y).block.tile().map(|tile| tile.id.0);
    let solid = |x, y| {
        let is_block = matches!(
            id(x, y),
            Some(0 | 1 | 30 | 38 | 54 | 130 | 137 | 235 | 255..=268)
        );
        is_block && !at(x, y).actuated
    };
    let floor = |x, y| solid(x, y) || id(x, y) == Some(19);
    let (part, (width, height)) = (tile.offset(), tile.size());
    let (above, below) = (-part.z - 1, height - part.z);
    let (left, right) = (-part.x - 1, width - part.x);
    let (wall, frame) = (at(0, 0).scenery.wall != 0, tile.frame);
    // The frame of the first of some holds that is there.
    let first = |holds: &[(bool, i16)]| holds.iter().find(|hold| hold.0).map(|hold| hold.1);
    let (down, west, east) = (solid(0, below), solid(left, 0), solid(right, 0));
    let is_inner = 0 < part.x && part.x < width - 1;
    match tile.id.0 {
        4 => first(&[(down, 0), (west, 22), (east, 44), (wall, 0)]) == Some(frame.x % 66),
        136 => first(&[(down, 0), (west, 18), (east, 36), (wall, 54)]) == Some(frame.x),
        149 => first(&[(down, 0), (west, 54), (east, 36), (solid(0, -1), 18)]) == Some(frame.y),
        132 => [floor(0, below), wall][frame.x as usize / 72],
        55 | 425 => [down, solid(0, above), west, east, wall][frame.x as usize / 36],
        442 => [down, solid(0, -1), west, east][frame.x as usize / 22],
        443 => [down, solid(0, -1)][frame.x as usize / 72],
        440 => wall,
        33 | 49 | 174 | 372 | 646 => id(0, 1) == Some(19),
        42 | 95 | 126 | 531 => solid(0, above),
        34 => !is_inner || solid(0, above),
        209 => !is_inner || floor(0, below),
        10 => solid(0, above) && down,
        11 => matches!(frame.x % 72, 18 | 36) || solid(0, above) && down,
        388 | 389 => solid(0, above) && down && [0, 20, 38, 56, 74].contains(&frame.y),
        387 => west && east,
        386 => (frame.x >= 36) == (frame.y > 0) || west && east,
        419 => matches!(id(0, 1), Some(419 | 420)),
        135 | 141 | 144 | 210 | 428 | 476 | 593 => floor(0, 1),
        314 => frame.y != 0,
        _ => (width, height) == (1, 1) || floor(0, below),
    }
}

#[track_caller]
fn assert_stays(grid: &Grid, what: &str) {
    for (pos, cell) in grid.cells() {
        let keeps = |tile| game_keeps(grid, pos, tile);
        let block = cell.block;
        assert!(block.tile().is_none_or(keeps), "{what}: {block} at {pos:#}");
    }
    assert_eq!(terraria::unsupported(grid).next(), None, "{what}");
}

/// Checks a build in a new world and in a schematic, and that the world has all of its circuit.
#[track_caller]
fn assert_travels(build: &Build, what: &str) {
    let world = reloaded(build, "a.wld").grid;
    assert_stays(&world, what);
    let corner = build.extent.or(build.grid.bounds()).unwrap().min;
    let offset = Pos::flat((50 - corner.x).max(0), (50 - corner.z).max(0));
    for (pos, cell) in build.grid.cells() {
        let saved = world.get(pos + offset);
        let id = |block: Block| block.tile().map(|tile| tile.id);
        assert!(id(cell.block).is_none_or(|it| id(saved.block) == Some(it)));
        assert_eq!((cell.wires, cell.actuator), (saved.wires, saved.actuator));
    }
    assert_stays(&reloaded(build, "a.TEditSch").grid, what);
}

#[test]
fn the_wiring_of_every_example_stays_in_place() {
    let mut examples = 0;
    for example in gallery::EXAMPLES {
        let mut build = example.build();
        let cells = build.grid.cells().map(|(pos, cell)| (pos, *cell));
        let is_terraria = |block| !matches!(block, Block::Minecraft(_));
        build.grid = cells.filter(|(_, cell)| is_terraria(cell.block)).collect();
        if build.grid.bounds().is_some() {
            assert_travels(&build, example.name);
            examples += 1;
        }
    }
    assert_eq!(examples, 10);
}

#[test]
fn every_generated_design_stays_in_place() {
    for (name, design) in [
        ("adder", generate::adder(Game::Terraria, 8).unwrap()),
        ("counter", generate::counter(Game::Terraria, 8).unwrap()),
        ("life", generate::life(5, 4, 1).unwrap()),
        ("ram", Ram::new(5, 4).unwrap().generate()),
    ] {
        assert_travels(&design.build, name);
    }
}

#[test]
fn every_tile_of_the_catalogue_gets_its_support() {
    let mut build = Build::default();
    let floats = |behaviour| matches!(behaviour, Behaviour::Lamp | Behaviour::ColourPixelBox);
    let kinds = KINDS.iter().filter(|kind| !kind.id.is_custom());
    for (nth, kind) in (0..).zip(kinds.filter(|kind| !floats(kind.behaviour))) {
        let name = format!("terraria:{}", kind.name);
        place(&mut build, Pos::flat(nth % 12 * 8, nth / 12 * 12), &name);
    }
    assert!(terraria::unsupported(&build.grid).count() > 70);
    assert_travels(&build, "the catalogue");
}

const BRICK: &str = "legend: {'b': \"terraria:gray_brick\", 'c': \"timer\", \
    'a': (actuator: true), 'A': (block: \"terraria:stone\", actuator: true)}";

#[test]
fn a_frame_says_what_its_tile_hangs_on() {
    let build = typed(&format!(
        r#"{BRICK}, layers: {{0: ["bt.sb.s.s", "........A"]}},
        objects: {{(0, 3): "terraria:lever on=true", (4, 3): "terraria:sign"}},
        cells: {{(9, 9): "terraria:tile_19"}}"#
    ));
    let world = reloaded(&build, "a.wld").grid;
    let framed = |x, y| {
        let cell = world.get(Pos::flat(50 + x, 50 + y));
        (cell.block.tile().unwrap().frame.x, cell.scenery.wall != 0)
    };
    let tiles = [(1, 0), (3, 0), (6, 0), (8, 0), (1, 4), (4, 3), (9, 9)];
    #[rustfmt::skip]
    let expected = [(22, false), (36, false), (54, true), (0, true), (126, true), (144, true), (0, false)];
    assert_eq!(tiles.map(|(x, y)| framed(x, y)), expected);
}

#[test]
fn typed_tracks_are_joined_in_the_file() {
    let build = typed(r#"legend: {'=': "terraria:track"}, layers: {0: ["===."," ..="]}"#);
    let grid = reloaded(&build, "a.TEditSch").grid;
    let frames = grid
        .cells()
        .map(|(_, cell)| cell.block.tile().unwrap().frame);
    let frames: Vec<_> = frames.map(|frame| (frame.x, frame.y)).collect();
    assert_eq!(frames, [(2, -1), (1, -1), (5, -1), (12, -1)]);
}

#[test]
fn no_block_is_added_where_it_would_change_the_build() {
    for rest in [
        r#"cells: {(1, 1): "terraria:torch"}"#,
        r#"cells: {(1, 1): (actuator: true)}"#,
        r#"cells: {(1, 1): (block: "terraria:stone", actuated: true)}"#,
        r#"cells: {(1, 1): (liquid: (kind: water, amount: 9))}"#,
        r#"wiring: (markers: [(at: (1, 1))])"#,
        r#"objects: {(2, 1): "terraria:door"}"#,
        r#"objects: {(2, 1): "terraria:open_door"}"#,
        r#"objects: {(1, 2): "terraria:trapdoor"}"#,
        r#"objects: {(0, 4): "terraria:teleporter"}"#,
    ] {
        let build = typed(&format!(r#"{BRICK}, layers: {{0: [".c"]}}, {rest}"#));
        let parts = ["`terraria:timer` at (1, 0)", "block at (1, 1)"];
        assert_unwritable(&build, "a.wld", &parts);
        assert_says(Folder::new().save(&build, "a.TEditSch").concat(), &parts);
    }
}

#[test]
fn what_no_support_can_save_is_refused() {
    for (fields, says) in [
        (
            r#"origin: (0, 31), layers: {0: ["o"]}"#,
            "(0, 31) needs a gate",
        ),
        (r#"cells: {(0, 0): "terraria:door"}"#, "(0, 0) is not whole"),
        (
            r#"cells: {(0, 0): (block: "terraria:torch", liquid: (kind: water, amount: 9))}"#,
            "stands in water",
        ),
        (
            r#"cells: {(0, 0): "terraria:candle", (0, 1): "terraria:stone"}"#,
            "a table or a platform at (0, 1)",
        ),
    ] {
        assert_unwritable(&typed(fields), "a.wld", &[says]);
    }
}

#[test]
fn a_save_says_where_liquid_will_flow_away() {
    let notices = |row: &str| {
        let build = typed(&format!(
            r#"legend: {{'b': "terraria:stone", '~': (liquid: (kind: water, amount: 255))}},
            layers: {{0: ["{row}", "bbb"]}}"#
        ));
        Folder::new().save(&build, "a.wld").concat()
    };
    assert_says(notices("b~."), &["(1, 0)", "flow"]);
    assert!(!notices("b~b").contains("flow"));
}

#[test]
fn an_old_world_gains_supports_only_for_what_was_added() {
    let found = load_bytes("a.wld", World::new(279).bytes()).build;
    let amiss: Vec<_> = terraria::unsupported(&found.grid).collect();
    assert_eq!(amiss.len(), 3);
    for name in ["b.wld", "b.TEditSch"] {
        let mut build = reloaded(&found, "a.ron");
        place(&mut build, Pos::flat(0, 100), "timer");
        place(&mut build, Pos::flat(0, 110), "terraria:torch");
        let saved = reloaded(&build, name).grid;
        assert!(terraria::unsupported(&saved).eq(amiss.clone()));
        assert_eq!(saved.cells().count(), build.grid.cells().count() + 1);
    }
}

#[test]
fn a_schematic_grows_to_hold_its_supports() {
    let build = typed(r#"objects: {(0, 0): "terraria:door"}"#);
    let saved = reloaded(&build, "a.TEditSch");
    assert_eq!(saved.extent.unwrap().size(), Pos::new(1, 1, 5));
    assert_eq!(saved.grid.block(Pos::flat(0, 1)), block("terraria:door"));
}

#[test]
fn a_real_schematics_broken_object_goes_into_a_new_world_with_a_notice() {
    let half_a_door = typed(r#"cells: {(0, 0): "terraria:door"}"#);
    let found = reloaded(&half_a_door, "a.TEditSch");
    assert_says(
        Folder::new().save(&found, "a.wld").concat(),
        &["is not whole"],
    );
}
