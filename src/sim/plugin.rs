//! Running a simulation inside another Bevy app.

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::prelude::*;

use super::Simulation;

/// Installs a simulation in the app's own world, and runs one game tick in each [`FixedUpdate`].
///
/// For the games' own speed, set Bevy's fixed time step to 20 Hz. The tiles are the app's entities,
/// so its systems can query them:
///
/// ```
/// use bevy_app::{App, FixedUpdate};
/// use tickloom::{
///     gallery,
///     sim::{Simulation, SimulationPlugin},
///     world::Consumer,
/// };
///
/// let mut app = App::new();
/// let world = app.add_plugins(SimulationPlugin).world_mut();
/// Simulation::of_mut(world).load(gallery::welcome().build());
/// assert!(world.query::<&Consumer>().iter(world).count() > 0);
/// let before = Simulation::of(world).now();
///
/// // Bevy's `TimePlugin` does this as time passes.
/// world.run_schedule(FixedUpdate);
/// assert_eq!(Simulation::of(world).now(), before + 1);
/// ```
///
/// It also ticks a [`Simulation`] that is inserted as a resource, whose tiles stay out of the app's
/// world.
#[derive(Clone, Copy, Debug, Default)]
pub struct SimulationPlugin;

/// The system set in which [`SimulationPlugin`] runs the tick, to order other systems against.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Simulate;

impl Plugin for SimulationPlugin {
    fn build(&self, app: &mut App) {
        Simulation::install(app.world_mut());
        app.add_systems(FixedUpdate, tick.in_set(Simulate));
    }
}

fn tick(world: &mut World) {
    Simulation::of_mut(world).tick();
    if let Some(mut apart) = world.get_resource_mut::<Simulation>() {
        apart.tick();
    }
}
