//! Comparing the editions: each rule is named where it parts them.

use tickloom::{
    analysis::{self, Rule},
    formats,
    progress::Progress,
    world::Pos,
};

use crate::{
    LINE,
    support::{Bench, Folder, assert_contains, shared},
};

const GLASS_STEP: &str = "edition java
    row 0 0 0 stone, glass, dust, lamp
    row 0 1 0 lever, dust";

fn cause(world: &str) -> Option<(Rule, Pos)> {
    let build = Bench::new(&format!("edition java\n{world}\nsettle"))
        .sim
        .snapshot();
    let comparison = analysis::compare(
        &build,
        &analysis::trial_inputs(&build),
        &Progress::default(),
    );
    comparison
        .unwrap()
        .parting
        .map(|parting| (parting.cause.rule, parting.cause.at))
}

#[test]
fn a_build_that_only_runs_at_another_pace_works_in_both() {
    let piston = "row 0 0 0 lever, repeater, sticky_piston, stone";
    let clock = "row 0 0 0 observer facing=west, observer facing=east, piston";
    for world in [LINE, piston, clock] {
        assert_eq!(cause(world), None, "{world}");
    }
}

#[test]
fn each_rule_is_named_at_its_block() {
    for (world, rule, at) in [
        (GLASS_STEP, Rule::GlassStep, (1, 0, 0)),
        (
            "row 0 0 0 stone, stone, piston\nrow 0 1 0 lever, repeater",
            Rule::QuasiConnectivity,
            (2, 0, 0),
        ),
        (
            "row 0 0 0 lever, repeater, slime, lamp",
            Rule::Conducts,
            (2, 0, 0),
        ),
        (
            "row 0 0 0 lever, 3*dust\nset 2 0 1 piston facing=south",
            Rule::DrawsDust,
            (2, 0, 1),
        ),
        (
            "row 0 0 0 lever, piston, barrel",
            Rule::BlockEntity,
            (2, 0, 0),
        ),
        (
            "row 0 0 0 lever, observer facing=east, sticky_piston, stone",
            Rule::ShortPulse,
            (2, 0, 0),
        ),
        (
            "row 0 0 0 lever, comparator subtract=true, lamp\nset 1 0 1 redstone_block",
            Rule::ComparatorSide,
            (1, 0, 0),
        ),
    ] {
        assert_eq!(cause(world), Some((rule, at.into())), "{world}");
    }
}

#[test]
fn a_script_gives_the_inputs_and_a_verdict_says_when_there_were_none() {
    let folder = Folder::with_world(GLASS_STEP);
    folder.write("click.tick", "tick 5\nuse 0 1 0\ntick 20");
    folder.write("wait.tick", "tick 20");
    let compare = |script| folder.run(&["compare", "world.ron", script]).out;
    assert_contains(
        &compare("click.tick"),
        "after input 1, the click on (0, 1, 0) at tick 5: the glass at (1, 0, 0) is a glass step",
    );
    assert_contains(&compare("wait.tick"), "it had no input");
}

#[test]
fn every_conversion_lists_the_places_that_differ() {
    let folder = Folder::with_world(GLASS_STEP);
    let notes = |args: &[&str]| folder.run(args).err;
    let step = "The glass at (1, 0, 0) is a glass step";
    assert_contains(&notes(&["convert", "world.ron", "step.mcstructure"]), step);
    assert_contains(&notes(&["run", "world.ron", "-e", "edition bedrock"]), step);
    assert!(!notes(&["convert", "world.ron", "step.schem"]).contains(step));
}

#[test]
#[ignore = "needs ../shared"]
fn real_builds_get_their_verdicts() {
    for (name, verdict) in [
        ("ADD005.schem", "is a glass step"),
        (
            "piston_qc.nbt",
            "the piston at (0, 1, 0) is powered by quasi-connectivity, which Bedrock lacks",
        ),
        ("MULTIPY003.schem", "It works in both"),
    ] {
        let path = shared("worlds/java").join(name);
        let output = Folder::new().run(&["compare", path.to_str().unwrap()]);
        assert_contains(output.out.lines().next().unwrap(), verdict);
    }
}

#[test]
fn a_file_for_java_has_its_dust_shaped_and_powered() {
    for edition in ["bedrock", "java"] {
        let folder = Folder::with_world(&format!(
            "edition {edition}\nrow 0 0 0 redstone_block, 3*dust"
        ));
        folder.run(&["convert", "world.ron", "line.schem"]);
        let loaded = formats::load(&folder.path("line.schem"), &Progress::default());
        assert_eq!(
            loaded
                .unwrap()
                .build
                .grid
                .block(Pos::new(2, 1, 0))
                .java_text(),
            "redstone_wire east=side north=none power=14 south=none west=side"
        );
    }
}
