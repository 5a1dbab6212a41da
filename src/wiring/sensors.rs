//! Plates and sensors, and the markers that stand in for creatures.

use bevy_ecs::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    circuit::{Circuit, with_circuit},
    rules::Devices,
};
use crate::world::{
    Block, Countdown, Grid, Liquid, Marker, MarkerKind, Pos, Region, Trigger,
    terraria::{Behaviour, Sense, Tile},
};

/// The Terraria ticks for which a liquid sensor stays on after running dry.
const DRYING_TICKS: u16 = 15;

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
        for (pos, sense) in std::mem::take(&mut circuit.board.devices.state.broken_sensors) {
            circuit.pulse_for(sense, pos);
        }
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

fn sensor(block: Block) -> Option<(Tile, Sense)> {
    let tile = block.tile()?;
    Some((tile, tile.sense()?))
}

fn pulses_when_turned_off(sense: Sense) -> bool {
    !matches!(sense, Sense::Day | Sense::Night)
}

fn find_sensors(triggers: Query<&Pos, With<Trigger>>, grid: Res<Grid>) -> Vec<Pos> {
    let is_sensor = |&pos: &Pos| sensor(grid.block(pos)).is_some();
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
        // Breaking a plate releases it too.
        let released = before.iter().filter(|pos| !are.contains(pos));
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

    fn pulse_for(&mut self, sense: Sense, pos: Pos) {
        match sense {
            Sense::Player => self.pulse_for_player(pos),
            _ => self.pulse(pos.into(), 1),
        }
    }

    /// Whether a sensor sees its day, night or player, unless it is one that feels liquid.
    fn sees(&self, sense: Sense, pos: Pos) -> Option<bool> {
        let above = Region::between(pos + Pos::flat(-2, -10), pos + Pos::flat(2, -1));
        let night = self.board.devices.state.night;
        match sense {
            Sense::Day => Some(!night),
            Sense::Night => Some(night),
            Sense::Player => Some(self.players().any(|player| above.contains(player))),
            _ => None,
        }
    }

    fn sense(&mut self, pos: Pos) {
        let Some((sensor, sense)) = sensor(self.board.grid.block(pos)) else {
            return;
        };
        let was_on = sensor.is_on() == Some(true);
        let on = self.sees(sense, pos).unwrap_or_else(|| {
            let counts = |it: Liquid| it.amount > 0 && sense.feels(it.kind);
            let wet = self.board.grid.get(pos).liquid.is_some_and(counts);
            self.stays_wet(pos, was_on, wet)
        });
        if on != was_on {
            self.board.grid.set_block(pos, sensor.switched(on));
            if on || pulses_when_turned_off(sense) {
                self.pulse_for(sense, pos);
            }
        }
    }

    /// A sensor that is placed silently takes the state of what it sees. One that is broken while
    /// on pulses as if it had turned off, unless it is put back first.
    pub(super) fn note_edited_sensor(&mut self, pos: Pos, before: Block) {
        let (old, new) = (sensor(before), sensor(self.board.grid.block(pos)));
        if old.map(|(_, sense)| sense) == new.map(|(_, sense)| sense) {
            return;
        }
        if let Some((sensor, sense)) = new {
            let on = (self.sees(sense, pos)).unwrap_or(sensor.is_on() == Some(true));
            self.board.grid.set_block(pos, sensor.switched(on));
            let broken = &mut self.board.devices.state.broken_sensors;
            if on && broken.get(&pos) == Some(&sense) {
                broken.remove(&pos);
            }
        }
        if let Some((sensor, sense)) = old
            && sensor.is_on() == Some(true)
            && pulses_when_turned_off(sense)
        {
            self.board.devices.state.broken_sensors.insert(pos, sense);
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
