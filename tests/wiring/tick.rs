//! The game tick and the tile entities, seen through the ECS.

use bevy_ecs::prelude::*;
use tickloom::{
    sim::{Action, GameTick, Simulation, Stage},
    world::{
        Block, Capacitor, Cell, ChunkPos, Consumer, Engine, Grid, Pos, Producer, Region, Tick,
        Toggleable, Trigger, Triggerable, Wires,
        entities::{self, TileEntities},
    },
};

fn block(text: &str) -> Block {
    text.parse().unwrap()
}

/// Blocks side by side on a red wire.
fn row(names: &[&str]) -> Simulation {
    let cells = (0..).zip(names).map(|(x, name)| {
        (
            Pos::flat(x, 0),
            Cell::from(block(name)).with_wires(Wires::RED),
        )
    });
    Simulation::new(Grid::from_iter(cells).into(), Engine::Fast)
}

fn columns_with<Role: Component>(sim: &mut Simulation) -> Vec<i32> {
    let mut tiles = sim.ecs_mut().query_filtered::<&Pos, With<Role>>();
    let mut columns: Vec<_> = tiles.iter(sim.ecs()).map(|pos| pos.x).collect();
    columns.sort_unstable();
    columns
}

#[test]
fn stages_run_in_the_games_order() {
    #[derive(Resource, Default)]
    struct Seen(Vec<(u64, Stage)>);

    let mut sim = row(&["lever"]);
    sim.ecs_mut().init_resource::<Seen>();
    // Added backwards, so that only the schedule can put them in order.
    for &stage in Stage::ALL.iter().rev() {
        let note = move |now: Res<Tick>, mut seen: ResMut<Seen>| seen.0.push((now.0, stage));
        sim.ecs_mut()
            .resource_mut::<Schedules>()
            .add_systems(GameTick, note.in_set(stage));
    }
    sim.tick();
    sim.tick();

    use Stage::*;
    let even = [
        ScheduledTicks,
        BlockEntities,
        PlayerInput,
        Wires,
        GraphEdits,
        Cache,
        Commit,
        Consume,
        LockCheck,
    ];
    let odd = [
        ScheduledTicks,
        BlockEntities,
        BlockResponse,
        PlayerInput,
        Wires,
        GraphEdits,
    ];
    let expected: Vec<_> = even
        .map(|stage| (0, stage))
        .into_iter()
        .chain(odd.map(|stage| (1, stage)))
        .collect();
    assert_eq!(sim.ecs().resource::<Seen>().0, expected);
    assert_eq!(even.map(|_| sim.step_stage()), even);
    assert_eq!(sim.now(), Tick(3));
}

#[test]
fn tiles_are_entities_with_their_roles() {
    let mut sim = row(&[
        "lever",
        "repeater",
        "lamp",
        "switch",
        "terraria:torch",
        "terraria:trap",
        "stone",
    ]);
    assert_eq!(columns_with::<Producer>(&mut sim), [0]);
    assert_eq!(columns_with::<Capacitor>(&mut sim), [1]);
    assert_eq!(columns_with::<Consumer>(&mut sim), [2]);
    assert_eq!(columns_with::<Trigger>(&mut sim), [3]);
    assert_eq!(columns_with::<Toggleable>(&mut sim), [4]);
    assert_eq!(columns_with::<Triggerable>(&mut sim), [5]);

    sim.queue(Action::Use(Pos::flat(3, 0)));
    sim.queue(Action::Place(Pos::flat(4, 0), block("timer")));
    sim.tick();
    assert!(columns_with::<Toggleable>(&mut sim).is_empty());
    assert_eq!(columns_with::<Trigger>(&mut sim), [3, 4]);
    let trap = sim
        .ecs()
        .resource::<TileEntities>()
        .get(Pos::flat(5, 0))
        .unwrap();
    assert_eq!(sim.ecs().get::<Triggerable>(trap).unwrap().activations, 1);
}

#[test]
fn a_huge_worlds_passive_tiles_are_entities_only_while_awake() {
    let torch = block("terraria:torch");
    let field = Region::sized(Pos::default(), Pos::new(800, 1, 800))
        .positions()
        .map(|pos| (pos, torch));
    let grid: Grid = field.chain([(Pos::flat(-1, 0), block("timer"))]).collect();
    let mut sim = Simulation::new(grid.into(), Engine::Fast);
    assert_eq!(columns_with::<Trigger>(&mut sim), [-1]);
    assert_eq!(columns_with::<Toggleable>(&mut sim).len(), 0);
    entities::wake(sim.ecs_mut(), ChunkPos::of(Pos::default()));
    assert_eq!(columns_with::<Toggleable>(&mut sim).len(), 32 * 32);
    entities::sleep_except(sim.ecs_mut(), |_| false);
    assert_eq!(columns_with::<Toggleable>(&mut sim).len(), 0);
}

#[test]
fn toggles_stay_pending_until_a_sync_but_never_show_stale() {
    let (mut sim, torch) = (row(&["switch", "terraria:torch"]), Pos::flat(1, 0));
    let (lit, dark) = (block("terraria:torch"), block("terraria:torch lit=false"));
    sim.pulse(Pos::flat(0, 0), 3);
    assert_eq!(
        (sim.grid().block(torch), sim.cell(torch).block),
        (lit, dark)
    );
    sim.sync();
    assert_eq!(
        (sim.grid().block(torch), sim.cell(torch).block),
        (dark, dark)
    );
}

/// Walking down the stack from each lamp would take minutes.
#[test]
fn a_very_tall_stack_is_placed_and_pulsed() {
    const HEIGHT: i32 = 100_000;
    let lamp = Cell::from(block("logic_lamp")).with_wires(Wires::RED);
    let gate = Pos::flat(0, HEIGHT);
    let grid = Grid::from_iter([
        (Pos::flat(0, -1), Cell::default().with_wires(Wires::RED)),
        (gate, block("logic_gate kind=and").into()),
    ]);
    let mut sim = Simulation::new(grid.into(), Engine::Fast);
    sim.edit((0..HEIGHT).map(|z| (Pos::flat(0, z), lamp.into())));
    sim.tick();
    assert_eq!(sim.gate_firings(), 0);
    sim.pulse(Pos::flat(0, -1), 1);
    assert_eq!(sim.gate_firings(), 1);
    assert_eq!(sim.cell(gate).block, block("logic_gate kind=and state=on"));
}
