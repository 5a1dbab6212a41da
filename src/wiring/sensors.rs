//! Plates and sensors, and the markers that stand in for creatures.

use bevy_ecs::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    circuit::{Circuit, with_circuit},
    rules::Devices,
};
use crate::world::{
    Block, Countdown, Grid, Liquid, LiquidKind, Marker, MarkerKind, Pos, Region, Trigger,
    terraria::{Behaviour, Tile},
};

/// The Terraria ticks for which a liquid sensor stays on after running dry.
const DRYING_TICKS: u16 = 15;

/// What a sensor answers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sense {
    Day,
    Night,
    Player,
    /// One liquid, or any.
    Liquid(Option<LiquidKind>),
}

impl Sense {
    fn of(sensor: Tile) -> Self {
        match sensor.frame.row() {
            0 => Self::Day,
            1 => Self::Night,
            2 => Self::Player,
            3 => Self::Liquid(Some(LiquidKind::Water)),
            4 => Self::Liquid(Some(LiquidKind::Lava)),
            5 => Self::Liquid(Some(LiquidKind::Honey)),
            _ => Self::Liquid(None),
        }
    }
}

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

impl Devices {
    pub fn add_marker(&mut self, marker: Marker) {
        self.state.markers.push(marker);
        self.state.arrivals.push(marker);
        self.sensors_stale = true;
    }

    /// Says whether there were any.
    pub fn remove_markers(&mut self, pos: Pos) -> bool {
        self.sensors_stale = true;
        self.state.arrivals.retain(|marker| marker.at != pos);
        self.state
            .markers
            .extract_if(.., |marker| marker.at == pos)
            .count()
            > 0
    }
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
    let sensors = ecs
        .run_system_cached(find_sensors)
        .expect("the system only reads the grid");
    with_circuit(ecs, |circuit| {
        circuit.step_on_plates();
        circuit.weigh_plates();
        circuit
            .board
            .devices
            .state
            .drying_sensors
            .retain(|entry| sensors.binary_search(&entry.at).is_ok());
        sensors.into_iter().for_each(|pos| circuit.sense(pos));
    });
}

fn find_sensors(triggers: Query<&Pos, With<Trigger>>, grid: Res<Grid>) -> Vec<Pos> {
    let is_sensor = |&pos: &Pos| {
        grid.block(pos)
            .tile()
            .is_some_and(|tile| tile.behaviour() == Behaviour::Sensor)
    };
    let mut sensors: Vec<_> = triggers.iter().copied().filter(is_sensor).collect();
    sensors.sort_unstable();
    sensors
}

impl Circuit<'_> {
    fn tile_behaving(&self, pos: Pos, behaviour: Behaviour) -> Option<Tile> {
        self.board
            .tile(pos)
            .filter(|tile| tile.behaviour() == behaviour)
    }

    fn players(&self) -> impl Iterator<Item = Pos> {
        let markers = self.board.devices.state.markers.iter();
        markers
            .filter(|marker| marker.kind == MarkerKind::Player)
            .map(|marker| marker.at)
    }

    fn step_on_plates(&mut self) {
        const SINGLE_USE: i16 = 7;
        for Marker { at, kind } in std::mem::take(&mut self.board.devices.state.arrivals) {
            let Some(plate) = self.tile_behaving(at, Behaviour::Plate) else {
                continue;
            };
            let feels = match plate.frame.row() {
                0 | 1 => true,
                5 => kind != MarkerKind::Player,
                _ => kind == MarkerKind::Player,
            };
            if feels {
                self.pulse(at.into(), 1);
                if plate.frame.row() == SINGLE_USE {
                    self.board.reshape(at, Block::Air);
                }
            }
        }
    }

    fn weigh_plates(&mut self) {
        let is_plate = |&pos: &Pos| self.tile_behaving(pos, Behaviour::WeightedPlate).is_some();
        let mut pressed: Vec<_> = self.players().filter(is_plate).collect();
        pressed.sort_unstable();
        pressed.dedup();
        let before = &self.board.devices.state.pressed_plates;
        let [were, are] = [before, &pressed].map(FxHashSet::from_iter);
        let released = (before.iter()).filter(|pos| !are.contains(pos) && is_plate(pos));
        let stepped_on = pressed.iter().filter(|pos| !were.contains(pos));
        let changed: Vec<_> = released.chain(stepped_on).copied().collect();
        self.board.devices.state.pressed_plates = pressed;
        changed
            .into_iter()
            .for_each(|pos| self.pulse_for_player(pos));
    }

    /// A player who sets something off by standing there is not teleported by it.
    fn pulse_for_player(&mut self, pos: Pos) {
        self.board.devices.players_stay = true;
        self.pulse(pos.into(), 1);
        self.board.devices.players_stay = false;
    }

    fn sense(&mut self, pos: Pos) {
        let Some(sensor) = self.tile_behaving(pos, Behaviour::Sensor) else {
            return;
        };
        let (sense, was_on) = (Sense::of(sensor), sensor.is_on() == Some(true));
        let above = Region::between(pos + Pos::flat(-2, -10), pos + Pos::flat(2, -1));
        let night = self.board.devices.state.night;
        let on = match sense {
            Sense::Day => !night,
            Sense::Night => night,
            Sense::Player => self.players().any(|player| above.contains(player)),
            Sense::Liquid(kind) => {
                let counts = |it: Liquid| it.amount > 0 && kind.is_none_or(|kind| kind == it.kind);
                let wet = self.board.grid.get(pos).liquid.is_some_and(counts);
                self.stays_wet(pos, was_on, wet)
            }
        };
        if on == was_on {
            return;
        }
        self.board.grid.set_block(pos, sensor.switched(on));
        match sense {
            Sense::Day | Sense::Night if !on => {}
            Sense::Player => self.pulse_for_player(pos),
            _ => self.pulse(pos.into(), 1),
        }
    }

    /// Whether a liquid sensor is on, which it stays for a moment after running dry.
    fn stays_wet(&mut self, at: Pos, was_on: bool, wet: bool) -> bool {
        let drying = &mut self.board.devices.state.drying_sensors;
        let left = drying
            .extract_if(.., |entry| entry.at == at)
            .last()
            .map_or(DRYING_TICKS, |entry| entry.left);
        let lingers = was_on && !wet && left > 0;
        drying.extend(lingers.then(|| Countdown { at, left: left - 1 }));
        wet || lingers
    }
}
