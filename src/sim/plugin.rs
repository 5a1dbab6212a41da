//! Running a simulation inside another Bevy app.

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::prelude::*;

use super::Simulation;

/// Runs one game tick of the [`Simulation`] resource, if there is one, in each [`FixedUpdate`].
///
/// For the games' own speed, set Bevy's fixed time step to 20 Hz.
///
/// ```
/// use bevy_app::{App, FixedUpdate};
/// use tickloom::{
///     gallery,
///     sim::{Simulation, SimulationPlugin},
///     world::Engine,
/// };
///
/// let mut app = App::new();
/// app.add_plugins(SimulationPlugin)
///     .insert_resource(Simulation::new(gallery::welcome().build(), Engine::Fast));
/// let before = app.world().resource::<Simulation>().now();
///
/// // Bevy's `TimePlugin` does this as time passes.
/// app.world_mut().run_schedule(FixedUpdate);
/// assert_eq!(app.world().resource::<Simulation>().now(), before + 1);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct SimulationPlugin;

/// The system set in which [`SimulationPlugin`] runs the tick, to order other systems against.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Simulate;

impl Plugin for SimulationPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(
            FixedUpdate,
            tick.run_if(resource_exists::<Simulation>).in_set(Simulate),
        );
    }
}

fn tick(mut sim: ResMut<Simulation>) {
    sim.tick();
}
