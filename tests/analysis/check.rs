//! Findings: each kind where it is, and none where all is well.

use std::collections::BTreeSet;

use tickloom::{
    analysis::{self, Flaw},
    gallery,
    sim::Simulation,
    world::Engine,
};

use crate::{
    HALVER, LINE,
    support::{Bench, Folder, shared},
};

fn findings(world: &str) -> Vec<String> {
    Bench::new(world).run("check").split_off(1)
}

#[test]
fn sound_circuits_have_no_findings() {
    let across_chunks = "set -70 50 switch\nset 70 50 terraria:torch\nset 0 50 junction_box\nwire red -70 50 to 70 50";
    let two_timers = "row 0 60 timer, timer\nwire red 0 60 to 1 60";
    assert_eq!(
        findings(&[HALVER, LINE, across_chunks, two_timers].join("\n")),
        [""; 0]
    );
}

#[test]
fn each_flaw_is_found_where_it_is() {
    for (damage, finding) in [
        ("set 2 0 terraria:torch", "(2, 1): gate with no lamps"),
        (
            "set 4 2 logic_lamp state=faulty",
            "(4, 3): faulty gate with no lamp to count, so it never fires",
        ),
        ("set 6 3 air", "(4, 3): output whose wire reaches nothing"),
        ("set 0 0 air", "(2, 0): wired tile with no source of pulses"),
        ("set 9 9 logic_lamp", "(9, 9): lamp with no gate"),
        ("set 20 20 terraria:lever", "(20, 20): trigger with no wire"),
        (
            "set 30 30 timer\nwire red 30 30 to 40 30",
            "(30, 30): output whose wire reaches nothing",
        ),
        (
            "set 9 0 20 piston",
            "(9, 0, 20): redstone consumer with no source",
        ),
        (
            "set 9 0 20 lever",
            "(9, 0, 20): redstone output that reaches nothing",
        ),
        (
            "row 0 0 20 lever, 16*dust, lamp",
            "(17, 0, 20): signal that fades out one block short",
        ),
        (
            "row 0 0 20 stone, redstone_torch support=west\nrow 0 1 20 dust, stone",
            "(1, 0, 20): torch that feeds itself, so it burns out",
        ),
    ] {
        let found = findings(&format!("{HALVER}\n{LINE}\n{damage}"));
        assert_eq!(
            found.first().map(String::as_str),
            Some(finding),
            "{found:?}"
        );
    }
}

#[test]
fn hundreds_of_a_kind_take_a_few_lines() {
    let folder = Folder::with_world("set 0 0 to 899 0 logic_lamp\nset 5000 7 logic_lamp");
    let expected = "(0, 0): lamp with no gate; 900 like it from (0, 0) to (899, 0)\n(5000, 7): lamp with no gate\n";
    assert_eq!(folder.run(&["check", "world.ron"]).out, expected);
    assert_eq!(
        folder
            .run(&["check", "world.ron", "--all"])
            .out
            .lines()
            .count(),
        901
    );
}

#[test]
fn the_gallery_has_only_the_flaws_that_it_shows_on_purpose() {
    let findings = gallery::EXAMPLES.iter().flat_map(|example| {
        let findings = analysis::check(&Simulation::new(example.build(), Engine::Fast));
        findings
            .into_iter()
            .map(|finding| (example.name, finding.flaw))
    });
    let on_purpose = [
        ("junction-boxes", Flaw::NoSender),
        ("torch-burnout", Flaw::SelfFedTorch),
    ];
    assert_eq!(BTreeSet::from_iter(findings), on_purpose.into());
}

#[test]
#[ignore = "needs ../shared"]
fn computerrarias_stray_gates_come_first_in_a_short_list() {
    let world = shared("worlds/computerraria/computerraria.tar.gz");
    let out = Folder::new().run(&["check", world.to_str().unwrap()]).out;
    assert!(out.starts_with("(138") && out.lines().count() < 60, "{out}");
}

#[test]
fn a_lever_that_only_sculk_hears_is_no_mistake() {
    assert_eq!(
        findings("row 0 0 0 lever, air, sculk_sensor, lamp"),
        [""; 0]
    );
}
