//! Profiles of circuits small enough to count by hand.

use serde_json::{Value, json};
use tickloom::{
    analysis::{Heat, Metric, Profile},
    world::Pos,
};

use crate::{
    HALVER, LINE,
    support::{Bench, Folder, assert_contains, shared},
};

fn profile(world: &str, commands: &str) -> Profile {
    let mut bench = Bench::new(&format!("{world}\nprofile on\n{commands}"));
    bench.session.debugger().profile(&mut bench.sim).unwrap()
}

#[test]
fn wiring_counts_are_those_worked_out_by_hand_on_both_engines() {
    for engine in ["accel enable", "accel disable"] {
        let world = format!("{engine}\n{HALVER}\nlabel 4 0 to 6 3 second\npulse 0 0 4");
        let profile = profile(&world, "pulse 0 0 10000");
        let Profile {
            cascades,
            group_pulses,
            gate_checks,
            gate_firings,
            tiles_flooded,
            ..
        } = profile;
        assert_eq!(
            [cascades, group_pulses, gate_checks, gate_firings],
            [10_000, 25_000, 20_000, 15_000]
        );
        assert_eq!(tiles_flooded, 10_000 * 3 + 10_000 * 4 + 5000 * 3);
        assert_eq!(Vec::from_iter(profile.rounds), [(1, 5000), (2, 5000)]);
        assert_eq!(
            (profile.longest_chain, profile.longest_chain_source),
            (2, Some(Pos::flat(0, 0)))
        );
        let gates = profile
            .gates
            .iter()
            .map(|row| (row.at, row.counts.checks, row.counts.firings));
        assert_eq!(
            Vec::from_iter(gates),
            [
                (Pos::flat(2, 1), 10_000, 10_000),
                (Pos::flat(4, 3), 10_000, 5000)
            ]
        );
        assert_eq!(
            (
                profile.regions[0].counts.firings,
                profile.chunks[0].counts.firings
            ),
            (5000, 15_000)
        );
    }
}

#[test]
fn redstone_changes_and_stage_times_add_up() {
    let profile = profile(LINE, "use 0 0 10\ntick 20\nuse 0 0 10\ntick 1000");
    let changes = profile
        .components
        .iter()
        .map(|row| (row.at.x, row.counts.changes));
    assert_eq!(Vec::from_iter(changes), [(0, 2), (2, 2), (4, 2)]);
    assert_eq!((profile.ticks, profile.redstone_changes), (1020, 6));
    let by_stage: f64 = profile.stages.iter().map(|time| time.seconds).sum();
    assert!((by_stage / profile.seconds - 1.0).abs() < 1e-6);
}

#[test]
fn the_tile_that_keeps_a_group_from_being_lazy_is_named() {
    assert_eq!(profile(HALVER, "pulse 0 0 2").eager_groups().count(), 0);
    let table = Bench::new(HALVER)
        .run("set 5 3 terraria:active_stone\nprofile on\npulse 0 0 2\nprofile show");
    assert_contains(
        &table.join("\n"),
        "green wire, for terraria:inactive_stone at (5, 3)",
    );
}

#[test]
fn heat_gathers_as_the_view_zooms_out() {
    let profile = profile(HALVER, "pulse 0 0 100");
    let squares = |side| {
        Heat::new(&profile, Metric::Firings, side)
            .squares()
            .map(|(square, heat)| (square.min, heat == 1.0))
            .collect::<Vec<_>>()
    };
    assert!(
        squares(1).contains(&(Pos::flat(2, 1), true))
            && squares(1).contains(&(Pos::flat(4, 3), false))
    );
    assert_eq!(squares(8), [(Pos::flat(0, 0), true)]);
}

#[test]
fn the_subcommand_prints_one_json_object_and_draws_a_map() {
    let folder = Folder::with_world(&format!("{HALVER}\nlabel 0 0 to 9 9 'a \"b\" \\'"));
    let output = folder.run(&[
        "profile",
        "world.ron",
        "-e",
        "pulse 0 0 10",
        "--json",
        "--heat",
        "heat.png",
    ]);
    let profile: Value = serde_json::from_str(&output.out).unwrap();
    assert_eq!(
        [&profile["gate_firings"], &profile["regions"][0]["name"]],
        [&json!(15), &json!("a \"b\" \\")]
    );
    let map = image::open(folder.path("heat.png")).unwrap().into_rgb8();
    let is_grey = |pixel: &&image::Rgb<u8>| pixel[0] == pixel[1] && pixel[1] == pixel[2];
    assert!((1..map.pixels().len()).contains(&map.pixels().filter(is_grey).count()));
}

#[test]
#[ignore = "needs ../shared"]
fn computerrarias_firings_are_counted_exactly() {
    let folder = Folder::new();
    folder.write(
        "crc.txt",
        tickloom::machine::hex::format(include_bytes!("../../assets/programs/crc.bin")),
    );
    let world = shared("worlds/computerraria/computerraria.tar.gz");
    let output = folder.run(&[
        "profile",
        world.to_str().unwrap(),
        "-e",
        "bin write crc.txt",
        "-e",
        "pulse 3194 153 459000",
        "--json",
        "--top",
        "1000000",
    ]);
    let profile: Value = serde_json::from_str(&output.out).unwrap();
    let by_gate: u64 = profile["gates"]
        .as_array()
        .unwrap()
        .iter()
        .map(|gate| gate["firings"].as_u64().unwrap())
        .sum();
    assert_eq!(
        (&profile["gate_firings"], by_gate),
        (&json!(155_171_690), 155_171_690)
    );
}
