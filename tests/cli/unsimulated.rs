//! A build that depends on what is not simulated is told which block, and where.

use crate::support::*;

const BLOCKS: [(&str, &str); 6] = [
    ("command_block", "commands are not run"),
    ("water", "liquid does not flow"),
    ("golden_rail", "minecarts do not move"),
    ("tnt", "a blast damages and throws nothing"),
    ("wheat", "nothing grows"),
    ("mob_spawner", "mobs and boats"),
];

#[test]
fn it_is_said_on_placing_on_loading_and_by_check() {
    for (block, why) in BLOCKS {
        let set = format!("set 4 0 2 {block}");
        let folder = Folder::with_world(&format!("set 0 0 0 stone\n{set}"));
        folder.run(&["convert", "world.ron", "world.mcstructure"]);
        let check = folder.run(&["check", "world.ron"]);
        assert_contains(&check.out, "(4, 0, 2)");
        assert_contains(&check.out, why);
        for args in [
            &["run", "-e", &set][..],
            &["run", "-e", &format!("place 4 0 2 {block}"), "-e", "tick"],
            &["run", "world.ron", "-e", "tick"],
            &["run", "world.mcstructure", "-e", "tick"],
        ] {
            let said = folder.run(args).err;
            assert_contains(&said, &format!("`{block}` at (4, "));
            assert_contains(&said, why);
        }
    }
}

#[test]
fn it_is_said_once_when_a_run_first_reaches_it() {
    let folder = Folder::with_world("row 0 0 0 lever, dispenser\nitem 1 0 0 arrow 9");
    let script = "use 0 0 0\ntick 10\n".repeat(4);
    let said = |script| folder.run_with_input(&["run", "world.ron"], script).err;
    let count = |script| said(script).matches("what is shot does not fly").count();
    assert_eq!(count(&script), count("tick 40") + 1);
}

#[test]
fn nothing_is_said_of_a_build_that_is_wholly_simulated() {
    let folder = Folder::with_world("row 0 0 0 lever, piston, sand, air, hopper, furnace");
    let output = folder.run(&["run", "world.ron", "-e", "use 0 0 0", "-e", "tick 40"]);
    assert_eq!((output.status, &*output.err), (Some(0), ""));
}
