//! A structure brings the floor that its parts stood on, and keeps its height above it.

use tickloom::{
    gallery::EXAMPLES,
    generate::{self, Game},
    world::{Block, Build, Dir, Pos, StateValue, minecraft::Part},
};

use crate::{
    support::*,
    written::{Written, after},
};

/// The side on which a written block needs a support, by the game's own states.
fn support(file: &Written, pos: Pos) -> Option<Dir> {
    let (name, states) = (file.name(pos), file.states(pos));
    let word = |key: &str| states.get(key).and_then(StateValue::word);
    let stands = [
        "_wire",
        "_repeater",
        "_comparator",
        "_pressure_plate",
        "_door",
    ];
    if let Some(side) = word("torch_facing_direction") {
        Some(side.parse().unwrap_or(Dir::Down))
    } else if let Some(away) = word("lever_direction") {
        Some(away.split('_').next()?.parse::<Dir>().unwrap().opposite())
    } else if name.ends_with("_button") {
        Some(Dir::ALL[states["facing_direction"].number()? as usize].opposite())
    } else {
        let stands = stands.iter().any(|ending| name.ends_with(ending));
        stands.then_some(Dir::Down)
    }
}

/// Flips every lever, runs, and checks that the build does the same once it is saved and loaded.
#[track_caller]
fn assert_runs_alike(build: &Build) {
    let offset = Pos::default() - Written::of(build).area.min;
    let levers = (build.grid).find(|cell| matches!(cell.block.part(), Some(Part::Lever(_))));
    let levers = Vec::from_iter(levers.map(|(pos, _)| pos));
    let run = |build: Build, offset: Pos| {
        let clicks = levers.iter().map(|&pos| {
            let Pos { x, y, z } = pos + offset;
            format!("use {x} {y} {z}")
        });
        let lines = Vec::from_iter(clicks.chain(["tick 101".to_owned()]));
        let (build, _) = after(build, &Vec::from_iter(lines.iter().map(String::as_str)));
        let cells = build
            .grid
            .cells()
            .map(|(pos, cell)| (pos - offset, cell.block.part()));
        let mut cells = Vec::from_iter(cells.filter(|(pos, _)| pos.y >= 0));
        cells.sort_by_key(|&(pos, _)| pos);
        cells
    };
    let loaded = reloaded(build, "a.mcstructure");
    assert!(
        run(loaded, offset) == run(build.clone(), Pos::default()),
        "{}",
        build.name
    );
}

#[test]
fn every_example_and_design_has_valid_blocks_on_real_supports() {
    let is_redstone = |build: &Build| {
        let mut cells = build.grid.cells();
        cells.all(|(_, cell)| cell.block.minecraft().is_some() && cell.wires.is_empty())
    };
    let examples = EXAMPLES.iter().map(|example| example.build());
    let designs =
        [generate::adder, generate::counter].map(|make| make(Game::Minecraft, 4).unwrap());
    let builds = examples
        .filter(is_redstone)
        .chain(designs.map(|design| design.build));
    let builds = Vec::from_iter(builds);
    assert_eq!(builds.len(), 15);
    for build in builds {
        let file = Written::of(&build);
        file.assert_valid();
        for pos in file.positions() {
            let Some(at) = support(&file, pos).map(|side| pos.step(side)) else {
                continue;
            };
            let holder = block(&file.text(at)).part();
            let holds = holder.is_some_and(|part| part.material().holds_dust);
            assert!(holds, "{}: {} at {pos}", build.name, file.text(pos));
        }
        assert_runs_alike(&build);
    }
}

#[test]
fn the_floor_neither_carries_power_nor_moves() {
    let build = typed(
        r#"
        legend: {'v': "piston facing=down", 'w': "observer facing=down"},
        layers: {0: ["LS%.", "....", "L.T.O", "....", "Lv.Lw.O"]}"#,
    );
    let file = Written::of(&build);
    assert_eq!(file.area.min, Pos::new(0, -1, 0));
    assert!(
        file.positions()
            .all(|pos| (pos.y < 0) == (file.name(pos) == "obsidian"))
    );
    assert_runs_alike(&build);
    let notices = Folder::new().save(&build, "a.mcstructure");
    assert_says(notices.concat(), &["obsidian", "beneath"]);

    let once = reloaded(&build, "a.mcstructure");
    assert_eq!(reloaded(&once, "a.mcstructure").grid, once.grid);
}

#[test]
fn only_a_build_that_uses_the_floor_gets_one() {
    for (cells, has_floor) in [
        (r#"(0, 0, 0): "stone", (0, 1, 0): "dust""#, false),
        (
            r#"(0, 0, 0): "stone", (1, 0, 0): "lever support=west""#,
            false,
        ),
        (r#"(0, 0, 0): "rail""#, true),
        (
            r#"(0, 0, 0): "stone", (0, 1, 0): "piston facing=down""#,
            true,
        ),
        (r#"(0, 1, 0): "piston facing=down""#, false),
    ] {
        let file = Written::of(&typed(&format!("cells: {{{cells}}}")));
        assert_eq!(file.area.min.y, -i32::from(has_floor), "{cells}");
    }
}

#[test]
fn a_raised_build_stays_raised() {
    let build = typed(
        r#"cells: {
            (4, 3, 7): "piston facing=down", (5, 3, 7): "stone", (5, 4, 7): "lever",
        }"#,
    );
    assert_runs_alike(&build);
    let (again, _) = after(reloaded(&build, "a.mcstructure"), &["use 1 4 0", "tick 10"]);
    assert_eq!(again.grid.block(Pos::new(0, 2, 0)).name(), "piston_head");
    assert_eq!(again.grid.block(Pos::default()), Block::Air);
}

#[test]
fn a_save_names_the_parts_that_hang_in_mid_air() {
    let build = typed(r#"cells: {(2, 3, 4): "repeater", (5, 0, 0): "lever support=east"}"#);
    let notices = Folder::new().save(&build, "a.mcstructure");
    assert_says(notices.concat(), &["nothing holds up (2)"]);
}
