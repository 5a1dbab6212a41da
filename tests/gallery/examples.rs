use std::{collections::BTreeSet, fs, path::Path};

use tickloom::{command::Script, gallery::EXAMPLES};

use crate::tickloom;

#[test]
fn every_example_passes_its_own_test_on_both_engines() {
    let cases: usize = EXAMPLES
        .iter()
        .map(|example| Script::new(example.name, example.script).run().unwrap())
        .sum();
    assert_eq!((EXAMPLES.len(), cases), (23, 42));
}

#[test]
fn no_file_in_the_folder_is_left_out() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/gallery");
    let files = fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    let listed = EXAMPLES
        .iter()
        .flat_map(|example| ["ron", "tick"].map(|end| format!("{}.{end}", example.name)));
    assert_eq!(BTreeSet::from_iter(files), BTreeSet::from_iter(listed));
}

#[test]
fn every_example_is_titled_labelled_and_documented() {
    let manual = include_str!("../../docs/gallery.md");
    for example in EXAMPLES {
        let build = example.build();
        assert_eq!(build.name, example.title);
        assert!(!build.labels.is_empty(), "{}", example.name);
        assert!(
            example
                .script
                .starts_with(&format!("load gallery:{}", example.name))
        );
        assert!(
            manual.contains(&format!("`{}`", example.name)),
            "{}",
            example.name
        );
    }
}

#[test]
fn examples_open_by_name_from_any_folder() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line| tickloom(folder.path(), line);
    assert!(
        run("run Gallery:Piston_Door -e 'tick 10' -e 'get 6 0 5'")
            .unwrap()
            .ends_with("Block: iron_block\n")
    );
    assert!(run("test gallery:smoke").unwrap().contains("1 passed"));
    run("convert gallery:clocks mine.ron").unwrap();
    assert!(run("run mine.ron -e info").unwrap().contains("Clocks"));
    assert!(
        run("run gallery:door -e tick")
            .unwrap_err()
            .contains("piston-door")
    );
}
