//! Blocks showing their strength, and the scheduled ticks that follow.

use super::{Circuit, Kind, NOON};
use crate::{
    redstone::graph::{Rule, shown_strength},
    world::{
        Dir, Event, EventKind, Grid, NodeId, Pos,
        minecraft::{Part, PlateKind, Strength},
    },
};

/// Game ticks from the response to a loss of power until a lamp goes dark.
const LAMP_AFTERGLOW: u64 = 4;
/// Game ticks from the response to a rise until a dropper or dispenser acts.
const DROPPER_DELAY: u64 = 4;
/// Daylight sensors look at the sky once in this many game ticks.
const SENSOR_PERIOD: u64 = 20;
/// The time from noon at which daylight is gone.
const DUSK: i32 = 7000;
const DAY: i32 = 24_000;

impl Circuit<'_> {
    /// Changes the state that a block shows.
    pub(super) fn show(&mut self, id: NodeId, change: impl FnOnce(&mut Part)) {
        let mut part = self.part(id);
        change(&mut part);
        if part != self.part(id) {
            self.graph.set_part(id, part);
            self.announce(id);
        }
    }

    /// Changes the state of a producer, whose strength follows at once.
    pub(super) fn switch(&mut self, id: NodeId, strength: Strength) {
        self.show(id, |part| match part {
            Part::Lever { on, .. }
            | Part::WireReceiver { on }
            | Part::Button { pressed: on, .. } => *on = strength.is_on(),
            Part::Plate {
                strength: shown, ..
            }
            | Part::DaylightSensor {
                strength: shown, ..
            } => *shown = strength,
            _ => {}
        });
        if self.graph.strength(id) != strength {
            self.graph.drive(id, strength);
        }
    }

    /// Tells whatever watches a node that it shows something new.
    fn announce(&mut self, id: NodeId) {
        if self.graph.is_watched(id) && !self.alert(self.blocks.board.around(self.graph[id].pos)) {
            self.graph.unwatch(id);
        }
    }

    pub(super) fn record(&mut self, at: Pos, kind: EventKind) {
        let tick = self.now;
        self.blocks.events.push(Event { tick, at, kind });
    }

    /// Every block shows the strength of the last redstone tick.
    #[inline]
    pub fn respond<'g>(&mut self, grid: impl Fn() -> &'g Grid) {
        self.graph.show(&mut self.blocks.responding);
        for nth in 0..self.blocks.responding.len() {
            let (pos, id, was) = self.blocks.responding[nth];
            self.respond_at(pos, id, was);
            if matches!(self.part(id), Part::NoteBlock { .. }) && !was.is_on() {
                self.play_note(pos, grid());
            }
        }
        self.blocks.responding.clear();
    }

    fn respond_at(&mut self, pos: Pos, id: NodeId, was: Strength) {
        let on = self.graph.strength(id).is_on();
        match self.part(id) {
            Part::Dust { .. } => self.announce(id),
            Part::Torch { .. } | Part::Repeater { .. } | Part::Comparator { .. }
                if on != was.is_on() =>
            {
                self.announce(id)
            }
            Part::Lamp { .. } if on => {
                self.blocks.timers.cancel(id);
                self.show(id, |part| *part = Part::Lamp { lit: true });
            }
            Part::Lamp { lit: true } if !self.blocks.timers.is_set(id) => {
                self.schedule(id, LAMP_AFTERGLOW);
            }
            Part::Bulb { lit, powered } => {
                let lit = lit ^ (on && !powered);
                self.show(id, |part| *part = Part::Bulb { lit, powered: on });
                self.contents_changed(pos);
            }
            Part::Door { .. } | Part::Trapdoor { .. } | Part::FenceGate { .. } => {
                let other_on = |half| self.graph.strength(half).is_on();
                self.set_open(id, on || self.other_half(id).is_some_and(other_on));
            }
            Part::Dropper { triggered, .. } | Part::Dispenser { triggered, .. } => {
                if on && !triggered && !self.blocks.timers.is_set(id) {
                    self.schedule(id, DROPPER_DELAY);
                }
                self.show_power(id, on);
            }
            Part::Hopper { .. } | Part::Piston { .. } => {
                self.blocks.awake.push(id);
                self.show_power(id, on);
            }
            // The jaw is an animation, not a block state, so that observers miss it.
            Part::DragonHead { support, .. } => {
                let powered = on;
                self.graph
                    .set_part(id, Part::DragonHead { support, powered });
            }
            Part::WireSender { powered } if powered != on => {
                self.blocks.senders.push(pos);
                self.show_power(id, on);
            }
            _ => {}
        }
    }

    fn show_power(&mut self, id: NodeId, on: bool) {
        self.show(id, |part| match part {
            Part::Dropper { triggered, .. } | Part::Dispenser { triggered, .. } => *triggered = on,
            Part::Hopper { locked, .. } => *locked = on,
            Part::WireSender { powered } => *powered = on,
            _ => {}
        });
    }

    /// Whether a wire sender will change in the coming block response.
    #[inline]
    pub fn sender_due(&self) -> bool {
        self.graph.changed().iter().any(|&id| {
            matches!(self.part(id), Part::WireSender { powered }
                if powered != self.graph.strength(id).is_on())
        })
    }

    /// Opens or shuts a trapdoor, a gate or both halves of a door.
    pub(super) fn set_open(&mut self, id: NodeId, to: bool) {
        for half in [Some(id), self.other_half(id)].into_iter().flatten() {
            self.show(half, |part| {
                if let Part::Door { open, .. }
                | Part::Trapdoor { open, .. }
                | Part::FenceGate { open, .. } = part
                {
                    *open = to;
                }
            });
        }
    }

    fn other_half(&self, id: NodeId) -> Option<NodeId> {
        let Part::Door { upper, .. } = self.part(id) else {
            return None;
        };
        let side = if upper { Dir::Down } else { Dir::Up };
        let other = self.slot(self.graph[id].pos.step(side)).node()?;
        matches!(self.part(other), Part::Door { upper: other, .. } if other != upper)
            .then_some(other)
    }

    pub(super) fn play_note(&mut self, pos: Pos, grid: &Grid) {
        let above = pos.step(Dir::Up);
        if self.slot(above).kind == Kind::Empty && !grid.is_tile(above) {
            self.record(pos, EventKind::Note);
        }
    }

    /// Records the torches that have just burnt out, and listens for what will relight them.
    #[inline]
    pub fn notice_burn_outs(&mut self) {
        if self.graph.has_burnt() {
            for torch in self.graph.take_burnt() {
                self.record(self.graph[torch].pos, EventKind::BurntOut);
                self.watch_around(torch);
            }
        }
    }

    pub(super) fn watch_around(&mut self, id: NodeId) {
        for beside in self.blocks.board.around(self.graph[id].pos) {
            if let Some(node) = beside.node() {
                self.graph.watch(node);
            }
        }
    }
}

/// Scheduled ticks.
impl Circuit<'_> {
    pub(super) fn schedule(&mut self, id: NodeId, delay: u64) {
        self.blocks.timers.set(id, self.now, delay);
    }

    /// Schedules the tick that switches a button, plate or observer off again, if it is on.
    pub(super) fn schedule_release(&mut self, id: NodeId) {
        let delay = match self.part(id) {
            Part::Button { wooden: true, .. } => 30,
            Part::Plate {
                kind: PlateKind::Light | PlateKind::Heavy,
                ..
            } => 10,
            Part::Button { .. } | Part::Plate { .. } => 20,
            Part::Observer { .. } => self.observer_delay(),
            _ => return,
        };
        if shown_strength(self.part(id)).is_some_and(Strength::is_on) {
            self.schedule(id, delay);
        }
    }

    /// Two game ticks, or three so as to fall on a redstone tick.
    fn observer_delay(&self) -> u64 {
        2 + self.now.0 % 2
    }

    /// Tells an observer that what it watches has changed.
    pub(super) fn trip_observer(&mut self, id: NodeId) {
        if !self.blocks.timers.is_set(id) && self.graph.rule(id) == (Rule::Observer { lit: false })
        {
            self.schedule(id, self.observer_delay());
        }
    }

    /// Lights an observer until the next redstone tick, or darkens it.
    pub(super) fn light_observer(&mut self, id: NodeId, on: bool) {
        self.graph.set_lit(id, on);
        self.show(id, |part| {
            if let Part::Observer { lit, .. } = part {
                *lit = on;
            }
        });
        self.schedule_release(id);
    }

    /// Runs the scheduled ticks that are due, oldest first.
    #[inline]
    pub fn run_scheduled_ticks(&mut self) {
        if self.blocks.timers.next_due(self.now) == Some(0) {
            let mut cursor = 0;
            while let Some(id) = self.blocks.timers.pop(self.now, &mut cursor) {
                self.run_scheduled_tick(id);
            }
        }
    }

    fn run_scheduled_tick(&mut self, id: NodeId) {
        match self.part(id) {
            Part::Observer { lit, .. } => self.light_observer(id, !lit),
            Part::Lamp { .. } => self.show(id, |part| *part = Part::Lamp { lit: false }),
            Part::Plate { .. } => self.weigh_plate(id),
            Part::Button { .. } => self.check_button(id),
            Part::Target => self.switch(id, Strength::MIN),
            Part::Dropper { .. } | Part::Dispenser { .. } => self.blocks.firing.push(id),
            Part::Hopper { .. } => self.blocks.awake.push(id),
            _ => {}
        }
    }
}

/// Daylight.
impl Circuit<'_> {
    pub(super) fn ticks_until_sensors_look(&self) -> u64 {
        match self.blocks.sensors.is_empty() {
            true => u64::MAX,
            false => (SENSOR_PERIOD - self.now.0 % SENSOR_PERIOD) % SENSOR_PERIOD,
        }
    }

    /// Updates the daylight sensors, if it is their time.
    #[inline]
    pub fn run_sensors(&mut self) {
        if self.ticks_until_sensors_look() == 0 {
            let mut sensors: Vec<_> = self.blocks.sensors.drain().collect();
            sensors.retain(|&id| self.is_placed(id));
            sensors.sort_unstable_by_key(|&id| self.graph[id].pos);
            sensors.into_iter().for_each(|id| self.sense_daylight(id));
        }
    }

    /// Sets a daylight sensor by an arch that is full at noon and gone at dusk.
    pub(super) fn sense_daylight(&mut self, id: NodeId) {
        let Part::DaylightSensor { inverted, .. } = self.part(id) else {
            return;
        };
        let after_noon = (i32::from(self.blocks.time_of_day) - i32::from(NOON)).rem_euclid(DAY);
        let from_noon = after_noon.min(DAY - after_noon).min(DUSK);
        let dark = 15 * from_noon.pow(2) / DUSK.pow(2);
        self.switch(
            id,
            Strength::clamped(if inverted { dark } else { 15 - dark }),
        );
    }
}
