//! The simulation inside another app's world.

use std::collections::HashMap;

use bevy_app::{App, FixedUpdate};
use bevy_ecs::prelude::*;
use tickloom::{
    art, formats,
    gallery::EXAMPLES,
    sim::{
        Action, GameTick, IdleUntil, Sight, Simulate, Simulation, SimulationPlugin, Stage,
        TileChanged, TileState, Watched,
    },
    world::{
        self, Block, Build, Capacitor, ChunkPos, Consumer, Dir, Inventory, Pos, Producer, Tick,
        Toggleable, Triggerable, entities::TileEntities, minecraft::Strength,
    },
};

const LEVER: Pos = Pos::flat(0, 0);
const REPEATER: Pos = Pos::flat(2, 0);
const LAMP: Pos = Pos::flat(3, 0);
const SWITCH: Pos = Pos::flat(0, 4);
const TORCH: Pos = Pos::flat(2, 4);
const TRAP: Pos = Pos::flat(4, 4);
/// Beside the lever, and at the end of the wire.
const FREE: [Pos; 2] = [Pos::flat(0, 1), Pos::flat(6, 4)];

fn build() -> Build {
    let text = r#"(
        version: 1,
        legend: {'d': "terraria:trap", 'c': "chest"},
        layers: {0: ["L->O..c", "", "", "", "s.t.d"]},
        wires: {red: [[(0, 4), (6, 4)]]},
        contents: {(6, 0): (items: [(slot: 0, name: "stone", count: 3)])},
    )"#;
    formats::from_ron(text).unwrap()
}

fn app() -> App {
    let mut app = App::new();
    app.add_plugins(SimulationPlugin);
    sim(&mut app).load(build());
    app
}

fn sim(app: &mut App) -> &mut Simulation {
    Simulation::of_mut(app.world_mut())
}

fn entity(app: &App, pos: Pos) -> Entity {
    app.world().resource::<TileEntities>().get(pos).unwrap()
}

fn click_both(app: &mut App) {
    sim(app).queue(Action::Use(LEVER));
    sim(app).queue(Action::Use(SWITCH));
}

fn is_on(app: &mut App, pos: Pos) -> bool {
    sim(app).cell(pos).level() == Some(true)
}

fn activations(app: &App, entity: Entity) -> u64 {
    app.world().get::<Triggerable>(entity).unwrap().activations
}

#[test]
fn a_host_finds_tiles_by_each_role() {
    fn with<Role: Component>(app: &mut App) -> Vec<(Pos, String)> {
        let world = app.world_mut();
        let mut tiles = world.query_filtered::<(&Pos, &Block), With<Role>>();
        let named = |(&pos, block): (&Pos, &Block)| (pos, block.name().to_string());
        tiles.iter(world).map(named).collect()
    }
    let (app, only) = (&mut app(), |pos, name: &str| [(pos, name.to_owned())]);
    assert_eq!(with::<Producer>(app), only(LEVER, "lever"));
    assert_eq!(with::<Capacitor>(app), only(REPEATER, "repeater"));
    assert_eq!(with::<Consumer>(app), only(LAMP, "lamp"));
    assert_eq!(with::<world::Trigger>(app), only(SWITCH, "terraria:switch"));
    assert_eq!(with::<Toggleable>(app), only(TORCH, "terraria:torch"));
    assert_eq!(with::<Triggerable>(app), only(TRAP, "terraria:trap"));
    assert_eq!(with::<Inventory>(app), only(Pos::flat(6, 0), "chest"));
}

#[test]
fn a_watched_tile_reaches_change_detection_and_observers() {
    #[derive(Resource, Default)]
    struct Seen {
        by_query: Vec<(u64, bool)>,
        by_observer: Vec<(u64, bool)>,
    }
    let poll =
        |tiles: Query<&TileState, Changed<TileState>>, tick: Res<Tick>, mut seen: ResMut<Seen>| {
            (seen.by_query).extend(tiles.iter().map(|state| (tick.0, state.on)));
        };
    let observe = |change: Trigger<TileChanged>, tick: Res<Tick>, mut seen: ResMut<Seen>| {
        seen.by_observer.push((tick.0, change.now.on));
    };
    let app = &mut app();
    app.init_resource::<Seen>()
        .add_systems(FixedUpdate, poll.after(Simulate));
    let lamp = entity(app, LAMP);
    (app.world_mut().entity_mut(lamp).insert(Watched)).observe(observe);
    click_both(app);
    (0..10).for_each(|_| app.world_mut().run_schedule(FixedUpdate));

    // The power arrives in tick 0, and the lamp shows it in tick 1. The query looks after each.
    let seen = app.world().resource::<Seen>();
    assert_eq!(seen.by_observer, [(0, false), (1, true)]);
    assert_eq!(seen.by_query, [(1, false), (2, true)]);
    assert_eq!(app.world().get(lamp), Some(&sim_block(app, LAMP)));

    // A fast-forward hides nothing from the observer.
    click_both(app);
    sim(app).run(1000);
    let seen = app.world().resource::<Seen>();
    assert_eq!(seen.by_observer.len(), 4);
    assert!(!seen.by_observer[3].1);
}

fn sim_block(app: &App, pos: Pos) -> Block {
    Simulation::of(app.world()).cell(pos).block
}

/// The ticks in which a host's system has run, and those in which its consumer had power.
#[derive(Resource, Default)]
struct Counts {
    ticks: u64,
    powered: u64,
}

fn count(consumers: Query<&TileState, With<Consumer>>, mut counts: ResMut<Counts>) {
    counts.ticks += 1;
    counts.powered += consumers.iter().filter(|state| state.on).count() as u64;
}

#[test]
fn custom_tiles_and_systems_survive_a_fast_forward_a_rewind_and_a_load() {
    let app = &mut app();
    app.init_resource::<Counts>()
        .add_systems(GameTick, count.in_set(Stage::BlockEntities));
    let world = app.world_mut();
    let consumer = world.spawn((FREE[0], Consumer::default(), Watched)).id();
    let triggerable = world.spawn((FREE[1], Triggerable::default())).id();
    let start = sim(app).checkpoint().unwrap();

    let check = |app: &mut App| {
        app.insert_resource(Counts::default());
        let before = activations(app, triggerable);
        click_both(app);
        sim(app).run(500);
        let counts = app.world().resource::<Counts>();
        assert_eq!((counts.ticks, counts.powered), (500, 498));
        assert_eq!(activations(app, triggerable), before + 1);
        assert_eq!(FREE.map(|pos| entity(app, pos)), [consumer, triggerable]);
    };
    check(app);
    sim(app).restore(&start);
    assert!(!app.world().get::<TileState>(consumer).unwrap().on);
    check(app);
    sim(app).load(build());
    check(app);
}

#[test]
fn a_host_can_let_idle_ticks_be_skipped() {
    let app = &mut app();
    sim(app).tick();
    app.init_resource::<Counts>().add_systems(GameTick, count);
    app.insert_resource(IdleUntil(Tick(991)));
    sim(app).run(1000);
    assert_eq!(app.world().resource::<Counts>().ticks, 10);
}

#[test]
fn a_host_can_add_a_tile_in_the_other_roles() {
    let app = &mut app();
    let (producer, capacitor) = (Pos::flat(5, 0), Pos::flat(4, 0));
    let (trigger, toggleable) = (Pos::flat(5, 4), FREE[1]);
    let world = app.world_mut();
    world.spawn((producer, Producer::default()));
    world.spawn((capacitor, Capacitor::default(), Dir::West));
    world.spawn((trigger, world::Trigger));
    world.spawn((toggleable, Toggleable));
    sim(app).queue(Action::Emit(producer, Strength::clamped(7)));
    sim(app).queue(Action::Use(trigger));
    sim(app).run(10);
    assert_eq!(sim(app).power(LAMP), Strength::clamped(7));
    assert_eq!(
        [TORCH, toggleable].map(|pos| is_on(app, pos)),
        [false, true]
    );
}

#[test]
fn a_tile_that_loses_its_role_stops_working() {
    /// Whether the lamp is lit, the torch is out and the trap has fired, after both clicks.
    fn without<Role: Component>(pos: Pos) -> [bool; 3] {
        let app = &mut app();
        let tile = entity(app, pos);
        app.world_mut().entity_mut(tile).remove::<Role>();
        click_both(app);
        sim(app).run(10);
        let torch_is_out = sim(app).cell(TORCH).level() == Some(false);
        let has_fired = sim(app).events().since(0).any(|event| event.at == TRAP);
        [is_on(app, LAMP), torch_is_out, has_fired]
    }
    assert_eq!(without::<Watched>(LEVER), [true; 3]);
    assert_eq!(without::<Producer>(LEVER), [false, true, true]);
    assert_eq!(without::<Capacitor>(REPEATER), [false, true, true]);
    assert_eq!(without::<Consumer>(LAMP), [false, true, true]);
    assert_eq!(without::<world::Trigger>(SWITCH), [true, false, false]);
    assert_eq!(without::<Toggleable>(TORCH), [true, false, true]);
    assert_eq!(without::<Triggerable>(TRAP), [true, true, false]);
}

#[test]
fn a_sight_reports_every_chunk_that_looks_different_and_few_others() {
    let mut dice = fastrand::Rng::with_seed(1);
    let (mut looks, mut reports) = (0, 0);
    for example in EXAMPLES {
        let (mut sim, mut sight) = (
            Simulation::new(example.build(), default()),
            Sight::default(),
        );
        let (start, area) = (sim.checkpoint().unwrap(), sim.grid().bounds().unwrap());
        let tiles = Vec::from_iter(
            sim.grid()
                .find(|cell| cell.block.is_circuit())
                .map(|it| it.0),
        );
        let view = ChunkPos::covering(area).collect();
        let mut drawn = HashMap::new();
        for _ in 0..200 {
            let pos = tiles[dice.usize(..tiles.len())];
            match dice.u8(..40) {
                0 => sim.restore(&start),
                1 => drop(sim.edit([(pos, default())])),
                2..10 => sim.queue(Action::Use(pos)),
                _ => sim.run(dice.u64(1..4)),
            }
            let changed = sight.look(&mut sim, &view);
            for &chunk in &view {
                let cells = (0..).zip(sim.chunk_cells(chunk));
                let picture = Vec::from_iter(
                    cells.map(|(nth, cell)| (cell, art::block_sprite(&sim, chunk.pos(nth), &cell))),
                );
                let is_same = drawn.insert(chunk, picture).as_ref() == drawn.get(&chunk);
                assert!(is_same || changed.contains(&chunk), "{}", example.name);
            }
            (looks, reports) = (looks + view.len(), reports + changed.len());
        }
    }
    assert!(reports < looks / 2, "{reports} of {looks}");
}

fn default<T: Default>() -> T {
    T::default()
}
