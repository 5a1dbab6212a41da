//! Clicks, and the stand-ins for mobs, arrows and the sun.

use super::Circuit;
use crate::{
    redstone::graph::{Repeater, Rule},
    world::{
        Grid, NodeId, Pos,
        minecraft::{Part, PlateKind, Strength},
    },
};

/// Game ticks for which an arrow's hit powers a target.
const TARGET_PULSE: u64 = 20;
/// The checks that an arrow outlasts in a button: it vanishes after a minute.
const ARROW_CHECKS: u16 = 39;

impl Circuit<'_> {
    /// A click on a block.
    pub fn use_block<'g>(&mut self, pos: Pos, grid: impl Fn() -> &'g Grid) {
        let Some(id) = self.slot(pos).node() else {
            return;
        };
        match self.part(id) {
            Part::Lever { on, .. } | Part::WireReceiver { on } => {
                self.switch(id, Strength::full_if(!on));
            }
            Part::Button { .. } => self.press(id),
            Part::Door {
                open, iron: false, ..
            }
            | Part::Trapdoor {
                open, iron: false, ..
            }
            | Part::FenceGate { open, .. } => self.set_open(id, !open),
            Part::NoteBlock { .. } => {
                self.step_setting(id);
                self.play_note(pos, grid());
            }
            Part::DaylightSensor { .. } => {
                self.step_setting(id);
                self.sense_daylight(id);
            }
            _ => self.step_setting(id),
        }
    }

    fn step_setting(&mut self, id: NodeId) {
        self.show(id, |part| match part {
            Part::Repeater { delay, .. } => *delay = delay.stepped(),
            Part::NoteBlock { pitch } => *pitch = pitch.stepped(),
            Part::Comparator { subtract: mode, .. }
            | Part::DaylightSensor { inverted: mode, .. } => *mode = !*mode,
            _ => {}
        });
        let rule = match (self.part(id), self.graph.rule(id)) {
            (Part::Repeater { delay, .. }, Rule::Repeater(old)) => Rule::Repeater(Repeater {
                locked: old.locked,
                ..Repeater::at_rest(delay, self.graph.strength(id).is_on())
            }),
            (Part::Comparator { subtract, .. }, Rule::Comparator { reading, .. }) => {
                Rule::Comparator { subtract, reading }
            }
            _ => return,
        };
        self.graph.set_rule(id, rule);
    }

    fn press(&mut self, button: NodeId) {
        if !self.graph.strength(button).is_on() {
            self.switch(button, Strength::MAX);
            self.schedule_release(button);
        }
    }

    /// Releases a button, unless an arrow still holds it.
    pub(super) fn check_button(&mut self, button: NodeId) {
        match self.load(button) {
            0 => self.switch(button, Strength::MIN),
            checks => self.set_load(button, checks - 1),
        }
        self.schedule_release(button);
    }

    /// Sets how many mobs stand on a plate. One that is already down notices at its next check.
    pub fn stand(&mut self, pos: Pos, count: u16) {
        if let Some(id) = self.slot(pos).node()
            && let Part::Plate { strength, .. } = self.part(id)
        {
            self.set_load(id, count);
            if !strength.is_on() {
                self.weigh_plate(id);
            }
        }
    }

    pub(super) fn weigh_plate(&mut self, plate: NodeId) {
        let Part::Plate { kind, .. } = self.part(plate) else {
            return;
        };
        let count = self.load(plate);
        let strength = match kind {
            PlateKind::Stone | PlateKind::Wood => Strength::full_if(count > 0),
            PlateKind::Light => Strength::clamped(count.into()),
            PlateKind::Heavy => Strength::clamped(count.div_ceil(10).into()),
        };
        self.switch(plate, strength);
        self.schedule_release(plate);
    }

    /// An arrow hits a target or sticks in a wooden button. At strength 0 it is pulled out instead.
    pub fn shoot(&mut self, pos: Pos, strength: Strength) {
        let Some(id) = self.slot(pos).node() else {
            return;
        };
        match self.part(id) {
            Part::Target if strength.is_on() => {
                self.switch(id, strength);
                self.schedule(id, TARGET_PULSE);
            }
            Part::Button { wooden: true, .. } if strength.is_on() => {
                self.set_load(id, ARROW_CHECKS);
                self.press(id);
            }
            Part::Button { .. } => self.set_load(id, 0),
            _ => {}
        }
    }

    pub fn set_time_of_day(&mut self, time: u16) {
        self.blocks.time_of_day = time;
        for id in self.graph.ids() {
            if matches!(self.part(id), Part::DaylightSensor { .. }) {
                self.blocks.sensors.push(id);
            }
        }
    }

    pub(super) fn load(&self, id: NodeId) -> u16 {
        self.blocks.loads.get(&id).copied().unwrap_or(0)
    }

    pub(super) fn set_load(&mut self, id: NodeId, load: u16) {
        match load {
            0 => self.blocks.loads.remove(&id),
            _ => self.blocks.loads.insert(id, load),
        };
    }
}
