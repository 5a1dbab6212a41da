//! A Bevy app with a simulation in its own world: `cargo run --example host_app`.
//!
//! It adds two tiles of its own to a small build, a fan that redstone drives and a counter that
//! wires hit, and it reacts to the build's lamp.

use bevy::prelude::*;
use tickloom::{
    formats,
    sim::{
        Action, Actions, GameTick, Simulate, Simulation, SimulationPlugin, Stage, TileChanged,
        TileState, Watched,
    },
    world::{Consumer, Pos, Tick, Triggerable, entities::TileEntities},
};

/// A lever and a switch. The fan goes at the end of the dust, and the counter at that of the wire.
const BUILD: &str = r#"(
    version: 1,
    layers: {0: ["OL--", "", "s"]},
    wires: {red: [[(0, 2), (4, 2)]]},
)"#;
const LAMP: Pos = Pos::flat(0, 0);
const LEVER: Pos = Pos::flat(1, 0);
const SWITCH: Pos = Pos::flat(0, 2);
const LAST_TICK: Tick = Tick(60);

/// Turns by as many degrees a tick as the strength that it takes.
#[derive(Component, Default)]
#[require(Consumer, Watched)]
struct Fan {
    degrees: u32,
}

#[derive(Component)]
#[require(Triggerable)]
struct Counter;

fn main() -> AppExit {
    App::new()
        .add_plugins((MinimalPlugins, plugin))
        .insert_resource(Time::<Fixed>::from_hz(20.0))
        .run()
}

fn plugin(app: &mut App) {
    app.add_plugins(SimulationPlugin)
        .add_systems(Startup, build)
        .add_systems(GameTick, turn_fans.in_set(Stage::BlockEntities))
        .add_systems(FixedUpdate, play.before(Simulate))
        .add_systems(FixedUpdate, (count, finish).after(Simulate));
}

fn build(world: &mut World) -> Result {
    Simulation::of_mut(world).load(formats::from_ron(BUILD)?);
    world.spawn((Fan::default(), Pos::flat(4, 0)));
    world.spawn((Counter, Pos::flat(4, 2)));
    let lamp = world.resource::<TileEntities>().get(LAMP);
    let mut lamp = world.entity_mut(lamp.ok_or("the build has a lamp")?);
    lamp.insert(Watched).observe(report_lamp);
    Ok(())
}

/// Flips the lever and the switch once a second.
fn play(tick: Res<Tick>, mut actions: ResMut<Actions>) {
    if tick.0.is_multiple_of(20) {
        actions.push(Action::Use(LEVER));
        actions.push(Action::Use(SWITCH));
    }
}

fn turn_fans(mut fans: Query<(&mut Fan, &TileState)>) {
    for (mut fan, state) in &mut fans {
        fan.degrees += u32::from(state.power.get());
    }
}

fn report_lamp(change: Trigger<TileChanged>) {
    if change.now.on != change.was.on {
        println!("The lamp is {}.", if change.now.on { "on" } else { "off" });
    }
}

fn count(counters: Query<&Triggerable, (With<Counter>, Changed<Triggerable>)>) {
    for counter in &counters {
        println!("The counter shows {}.", counter.activations);
    }
}

fn finish(tick: Res<Tick>, fan: Single<&Fan>, mut exit: EventWriter<AppExit>) {
    if *tick == LAST_TICK {
        println!("The fan has turned {} degrees.", fan.degrees);
        exit.write(AppExit::Success);
    }
}

#[test]
fn the_fan_turns_and_the_counter_counts() {
    let mut app = App::new();
    let world = app.add_plugins(plugin).world_mut();
    world.run_schedule(Startup);
    (0..LAST_TICK.0).for_each(|_| world.run_schedule(FixedUpdate));
    // The dust gives 14, for the first second and all but one tick of the third.
    let fan = world.query::<&Fan>().single(world).unwrap();
    assert_eq!(fan.degrees, 14 * 39);
    let mut counters = world.query_filtered::<&Triggerable, With<Counter>>();
    assert_eq!(counters.single(world).unwrap().activations, 3);
}
