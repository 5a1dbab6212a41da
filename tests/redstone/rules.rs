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
    assert_eq!(cases, 72);
}
