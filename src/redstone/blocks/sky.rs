//! Sky light, and when the blocks that see it look.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::{Circuit, Kind};
use crate::world::{Pos, minecraft::Strength};

/// The game looks at the sky when the time of day is a multiple of this.
const PERIOD: u64 = 20;
/// The furthest that sky light spreads.
pub const SKY_RANGE: u8 = 15;

impl Circuit<'_> {
    pub fn set_time_of_day(&mut self, time: u16) {
        self.blocks.time_of_day = time;
        self.wake_all_sensors();
    }

    fn wake_all_sensors(&mut self) {
        for id in self.graph.ids() {
            if self.part(id).sees_sky() {
                self.blocks.sensors.push(id);
            }
        }
    }

    /// The time stands still, so that the game would look in every tick or in none. Here a sensor
    /// that would never look does so once in each period.
    #[inline]
    pub(super) fn ticks_until_sensors_look(&self) -> u64 {
        match self.blocks.sensors.is_empty() {
            true => u64::MAX,
            false if u64::from(self.blocks.time_of_day) % PERIOD == 0 => 0,
            false => (PERIOD - self.now.0 % PERIOD) % PERIOD,
        }
    }

    /// Updates the blocks that see the sky, if it is their time.
    #[inline]
    pub fn run_sensors(&mut self) {
        if !self.blocks.sky_watchers.is_empty() && self.is_reference() {
            self.wake_all_sensors();
        }
        if self.ticks_until_sensors_look() == 0 {
            let mut sensors: Vec<_> = self.blocks.sensors.drain().collect();
            sensors.retain(|&id| self.is_placed(id) && self.part(id).sees_sky());
            self.tick_entities(sensors);
        }
    }

    fn light_filter(&self, pos: Pos) -> u8 {
        match self.slot(pos) {
            _ if pos.y < self.blocks.floor => SKY_RANGE,
            slot if slot.kind == Kind::Plain => self.blocks.board.plain(slot).light_filter,
            slot => (self.blocks.block(self.graph, slot)).map_or(0, |block| block.light_filter()),
        }
    }

    /// The sky light in a cell: what is left of it on the best way from a cell under open sky.
    pub(super) fn sky_light(&self, pos: Pos) -> Strength {
        let is_open = |pos: Pos| {
            (pos.y..=self.blocks.board.top()).all(|y| self.light_filter(Pos { y, ..pos }) == 0)
        };
        // The search runs backwards, so each cell has the light that would be left if the sky were there.
        let (mut frontier, mut seen) = (BinaryHeap::from([(SKY_RANGE, pos)]), FxHashSet::default());
        while let Some((light, at)) = frontier.pop() {
            if !seen.insert(at) {
                continue;
            }
            if is_open(at) {
                return Strength::clamped(light.into());
            }
            let left = light.saturating_sub(self.light_filter(at).max(1));
            let beyond = at
                .neighbours()
                .into_iter()
                .filter(|next| left > 0 && !seen.contains(next));
            frontier.extend(beyond.map(|next| (left, next)));
        }
        Strength::MIN
    }
}
