//! Runs plates and sensors when something that they watch has changed.

use bevy_ecs::prelude::*;

use super::circuit::with_circuit;
use crate::world::{
    Grid, Marker, Pos, Trigger,
    terraria::{
        Devices, Tile,
        tiles::{plates, sensors},
    },
};

/// Drops a stand-in for a creature. It steps on its cell in the next Terraria tick.
pub fn add_marker(ecs: &mut World, marker: Marker) {
    ecs.resource_mut::<Devices>().add_marker(marker);
}

/// Removes the markers in a cell.
pub fn remove_markers(ecs: &mut World, pos: Pos) {
    ecs.resource_mut::<Devices>().remove_markers(pos);
}

/// Tells day and night sensors which it is.
pub fn set_night(ecs: &mut World, night: bool) {
    let mut devices = ecs.resource_mut::<Devices>();
    (devices.state.night, devices.sensors_stale) = (night, true);
}

pub(super) fn have_work(devices: &Devices) -> bool {
    devices.sensors_stale || !devices.state.drying_sensors.is_empty()
}

/// Runs one Terraria tick of plates and sensors.
pub(super) fn update(ecs: &mut World) {
    if !have_work(ecs.resource()) {
        return;
    }
    ecs.resource_mut::<Devices>().sensors_stale = false;
    let positions = ecs
        .run_system_cached(find_sensors)
        .expect("the system only reads the grid");
    with_circuit(ecs, |circuit| {
        sensors::pulse_broken(circuit);
        for marker in std::mem::take(&mut circuit.board.devices.state.arrivals) {
            if let Some(tile) = circuit.board.tile(marker.at) {
                tile.stepped_on(marker, circuit);
            }
        }
        plates::weigh(circuit);
        sensors::update(&positions, circuit);
    });
}

fn find_sensors(triggers: Query<&Pos, With<Trigger>>, grid: Res<Grid>) -> Vec<Pos> {
    let is_sensor = |&pos: &Pos| grid.block(pos).tile().and_then(Tile::sense).is_some();
    let mut sensors: Vec<_> = triggers.iter().copied().filter(is_sensor).collect();
    sensors.sort_unstable();
    sensors
}
