//! Runs random circuits on both engines and compares everything that can be observed.
//!
//! These are unit tests because the fast engine's thresholds are lowered for them, so that a few
//! dozen pulses reach every path. `TICKLOOM_CASES` sets the number of cases, and
//! `TICKLOOM_FIRST_CASE` the seed of the first.

mod circuits;
mod saves;

use std::ops::Range;

use fastrand::Rng;

use crate::{
    sim::{Action, Simulation},
    world::{Build, Cell, ChunkPos, Engine, Marker, MarkerKind, Pos, Region},
};
use circuits::Circuit;

#[derive(Clone, Debug)]
enum Stimulus {
    Pulse(Pos, u64),
    Act(Action),
    Ticks(u64),
    Edit(Vec<(Pos, Cell)>),
    WriteLamp(Pos, bool),
    Monitor(Pos),
    Trace(bool),
    Sync,
    Reload,
    SwitchEnginesAndBack,
}

fn random_stimulus(rng: &mut Rng, circuit: &Circuit) -> Stimulus {
    let pos = circuit.any_cell(rng);
    let input = circuit.inputs[rng.usize(..circuit.inputs.len())];
    match rng.u8(..40) {
        0..=15 => Stimulus::Pulse(input, rng.u64(1..12)),
        16..=18 => Stimulus::Pulse(pos, rng.u64(1..4)),
        19..=22 => Stimulus::Act(Action::Use(pos)),
        23 | 24 => Stimulus::Act(Action::AddMarker(Marker {
            at: pos,
            kind: [MarkerKind::Player, MarkerKind::Npc][rng.usize(..2)],
        })),
        25 => Stimulus::Act(Action::Place(pos, circuits::any_tile(rng).into())),
        26 => Stimulus::Act(Action::Break(pos)),
        27 => Stimulus::Act(Action::SetTime(rng.u16(..24_000))),
        28..=30 => Stimulus::Ticks(rng.u64(1..25)),
        31..=33 => {
            let edit = |_| (circuit.any_cell(rng), circuits::any_cell(rng));
            Stimulus::Edit((0..3).map(edit).collect())
        }
        34 => Stimulus::WriteLamp(pos, rng.bool()),
        35 => Stimulus::Monitor(pos),
        36 => Stimulus::Trace(rng.u8(..3) == 0),
        37 => Stimulus::Sync,
        38 => Stimulus::Reload,
        _ => Stimulus::SwitchEnginesAndBack,
    }
}

fn start(build: Build, engine: Engine) -> Simulation {
    let mut sim = Simulation::new(build, engine);
    sim.set_wire_profiling(true);
    sim
}

fn apply(sim: &mut Simulation, stimulus: &Stimulus) {
    let engine = sim.engine();
    match stimulus.clone() {
        Stimulus::Pulse(pos, count) => sim.pulse(pos, count),
        Stimulus::Act(action) => {
            sim.queue(action);
            sim.tick();
        }
        // The reference goes tick by tick, which also checks the skipping of quiet ticks.
        Stimulus::Ticks(count) if engine == Engine::Reference => {
            (0..count).for_each(|_| sim.tick())
        }
        Stimulus::Ticks(count) => sim.run(count),
        Stimulus::Edit(cells) => {
            drop(sim.edit(cells.into_iter().map(|(pos, cell)| (pos, cell.into()))))
        }
        Stimulus::WriteLamp(pos, on) => sim.write_lamps([(pos, on)]),
        Stimulus::Monitor(pos) => drop(sim.monitor_clock(pos)),
        Stimulus::Trace(on) => sim.trace_cascades(on),
        Stimulus::Sync => sim.sync(),
        Stimulus::Reload => *sim = start(sim.snapshot(), engine),
        Stimulus::SwitchEnginesAndBack => {
            sim.set_engine(Engine::Reference);
            sim.set_engine(engine);
        }
    }
}

fn first_difference(fast: &Simulation, reference: &Simulation, area: Region) -> Option<String> {
    let differs = |pos: &Pos| fast.cell(*pos) != reference.cell(*pos);
    if let Some(pos) = area.positions().find(differs) {
        return Some(format!(
            "at {pos}: {:?} against {:?}",
            fast.cell(pos),
            reference.cell(pos)
        ));
    }
    let checks = [
        ("events", fast.events() == reference.events()),
        ("firings", fast.gate_firings() == reference.gate_firings()),
        (
            "clock counts",
            fast.clock_count() == reference.clock_count(),
        ),
        (
            "states",
            super::state(fast.ecs()) == super::state(reference.ecs()),
        ),
        ("traces", fast.cascades().eq(reference.cascades())),
    ];
    checks
        .into_iter()
        .find(|&(_, same)| !same)
        .map(|(what, _)| format!("the {what} differ"))
}

/// Returns how many gates fired.
fn compare(seed: u64, make: fn(&mut Rng) -> Circuit) -> u64 {
    let mut rng = Rng::with_seed(seed);
    let circuit = make(&mut rng);
    let [mut fast, mut reference] =
        [Engine::Fast, Engine::Reference].map(|engine| start(circuit.build.clone(), engine));
    let mut stimuli = Vec::new();
    for _ in 0..16 {
        let stimulus = random_stimulus(&mut rng, &circuit);
        stimuli.push(stimulus.clone());
        apply(&mut fast, &stimulus);
        apply(&mut reference, &stimulus);
        if let Some(difference) = first_difference(&fast, &reference, circuit.watched) {
            panic!("seed {seed}, after {stimuli:?}: {difference}");
        }
    }
    let chunk = ChunkPos::of(circuit.watched.min);
    assert!(
        fast.chunk_cells(chunk) == reference.chunk_cells(chunk),
        "seed {seed}: a chunk differs"
    );
    let [fast_profile, profile] = [&mut fast, &mut reference].map(|sim| {
        sim.wire_profile()
            .map(|it| (it.gates, it.rounds, it.longest))
    });
    assert_eq!(fast_profile, profile, "seed {seed}");
    assert!(
        fast.snapshot() == reference.snapshot(),
        "seed {seed}: the snapshots differ"
    );
    fast.gate_firings()
}

fn seeds(usual_count: u64) -> Range<u64> {
    let setting =
        |name, usual| std::env::var(name).map_or(usual, |text| text.parse().expect("a number"));
    let first = setting("TICKLOOM_FIRST_CASE", 0);
    first..first + setting("TICKLOOM_CASES", usual_count)
}

fn compare_many(make: fn(&mut Rng) -> Circuit) {
    let seeds = seeds(400);
    let cases = seeds.end - seeds.start;
    let firings: u64 = seeds.map(|seed| compare(seed, make)).sum();
    assert!(firings > cases, "the circuits hardly ran");
}

#[test]
fn engines_agree_on_tangles_of_devices() {
    compare_many(circuits::tangle);
}

#[test]
fn engines_agree_on_clocked_logic() {
    compare_many(circuits::clocked_logic);
}
