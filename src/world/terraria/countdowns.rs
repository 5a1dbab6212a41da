//! The one list that timers and cooling devices share.

use super::{Board, Devices, Tile};
use crate::world::{Countdown, Pos};

/// The game's list holds no more, and a device that cannot join it does not act.
const CAPACITY: usize = 999;

impl Devices {
    /// Lets Terraria ticks pass for the cooldowns that whole kinds of gun share.
    pub fn reload_guns(&mut self, ticks: u64) {
        self.state.reloading.retain(|_, left| {
            *left = u64::from(*left).saturating_sub(ticks) as u16;
            *left > 0
        });
    }
}

impl Board<'_> {
    /// Lists a tile, unless it is listed already or the list is full.
    pub fn start_countdown(&mut self, at: Pos, left: u16) -> bool {
        let list = &mut self.devices.state.countdowns;
        let has_room = list.len() < CAPACITY && list.iter().all(|entry| entry.at != at);
        if has_room {
            list.push(Countdown { at, left });
        }
        has_room
    }

    /// Takes a tick from one entry, and returns its position if it is a timer that now pulses.
    pub fn visit_countdown(&mut self, index: usize) -> Option<Pos> {
        let Countdown { at, left } = self.devices.state.countdowns[index];
        let tile = self.tile(at);
        let period = tile.and_then(Tile::timer_period);
        let stopped = period.is_some() && tile.and_then(Tile::is_on) == Some(false);
        let list = &mut self.devices.state.countdowns;
        match period {
            _ if left > 1 && !stopped => list[index].left -= 1,
            Some(period) if !stopped => {
                list[index].left = period;
                return Some(at);
            }
            _ => {
                list.remove(index);
                tile.inspect(|tile| tile.countdown_ended(at, self));
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{
        Colour, Dice, EventKind, EventLog, Grid, Tick,
        terraria::{Hit, TileId},
    };

    /// Scripts see only every third Terraria tick.
    #[test]
    fn a_dart_trap_is_ready_after_exactly_200_visits() {
        let trap = Hit {
            at: Pos::default(),
            horizontal: false,
        };
        let mut board = Board {
            grid: &mut Grid::from_iter([(trap.at, Tile::new(TileId::TRAP))]),
            devices: &mut Devices::default(),
            dice: &mut Dice::default(),
            events: &mut EventLog::default(),
            now: Tick(0),
        };
        let darts = [0, 199, 1].map(|visits| {
            (0..visits).for_each(|_| assert_eq!(board.visit_countdown(0), None));
            board.hit(trap, Colour::Red);
            board.events.count(EventKind::Activated)
        });
        assert_eq!(darts, [1, 1, 2]);
    }
}
