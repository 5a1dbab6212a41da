//! The rules, as test scripts that `tickloom test` runs too.

use std::{fs, path::Path};

use tickloom::command::Script;

#[test]
fn every_rule_holds_on_both_engines() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/redstone/rules");
    let scripts = fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().path());
    let cases: usize = scripts
        .map(|path| Script::open(path).unwrap().run().unwrap())
        .sum();
    assert_eq!(cases, 74);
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
