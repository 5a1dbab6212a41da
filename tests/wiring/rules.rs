//! The rules, as test scripts that `tickloom test` runs too.

use std::{fs, path::Path};

use tickloom::command::Script;

#[test]
fn every_rule_holds_on_both_engines() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/wiring/rules");
    let scripts = fs::read_dir(folder)
        .unwrap()
        .map(|file| Script::open(file.unwrap().path()).unwrap());
    let cases: usize = scripts
        .map(|script| script.run().unwrap_or_else(|failure| panic!("{failure}")))
        .sum();
    assert_eq!(cases, 58);
}
