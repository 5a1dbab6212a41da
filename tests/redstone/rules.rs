//! The rules, as test scripts that `tickloom test` runs too.

use std::{fs, path::Path};

use tickloom::command::Script;

/// Runs every script in a folder on both engines, and returns how many cases they have.
fn run_all(folder: &str) -> usize {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let run = |path| Script::open(path).unwrap().run().unwrap();
    let paths = files.map(|file| file.unwrap().path());
    paths
        .filter(|path| path.extension() == Some("tick".as_ref()))
        .map(run)
        .sum()
}

#[test]
fn every_rule_holds_on_both_engines() {
    assert_eq!(run_all("tests/redstone/rules"), 164);
}

#[test]
fn every_recording_of_the_game_is_matched_tick_by_tick() {
    assert_eq!(run_all("tests/redstone/recordings"), 61);
}

#[test]
#[ignore = "needs ../shared"]
fn the_cases_that_went_wrong_pass() {
    assert_eq!(run_all("../shared/cases/bedrock"), 39);
}

#[test]
fn every_rule_of_javas_holds_on_both_engines() {
    assert_eq!(run_all("tests/redstone/java"), 14);
}

#[test]
#[ignore = "needs ../shared"]
fn the_java_cases_that_went_wrong_pass() {
    assert_eq!(run_all("../shared/cases/java"), 14);
}

#[test]
fn either_of_two_contending_pistons_wins_about_as_often() {
    let race = Script::new(
        "race",
        "row 30 0 0 redstone_block, piston, air, piston facing=west, redstone_block
         at 4 expect 31 0 0 arm=extended",
    );
    let west_wins = |&seed: &u64| race.clone().with_seed(Some(seed)).run().is_ok();
    let wins = (0..100).filter(west_wins).count();
    assert!((35..=65).contains(&wins), "{wins} of 100");
}
