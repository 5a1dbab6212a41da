//! Timers. The list of countdowns makes them pulse.

use super::prelude::*;

pub const TILES: &[Kind] = &[tile(144, "timer", (1, 1), Behaviour::Timer, on_floor)
    .without_namespace()
    .states(&[PERIOD])];

const PERIOD: Choice = Choice::column("period", &["1s", "3s", "5s", "0.5s", "0.25s"]);

impl Tile {
    /// The Terraria ticks between a timer's pulses, if it is a timer.
    pub fn timer_period(self) -> Option<u16> {
        const PERIODS: [u16; 5] = [60, 180, 300, 30, 15];
        (self.id == TileId::TIMER).then(|| PERIODS[self.frame.column().clamp(0, 4) as usize])
    }
}

impl Family for behaves::Timer {
    const DESCRIPTION: &str =
        "Pulses at a steady rate while it is on. A pulse or a click switches it.";
    const ROLES: Roles = Roles::TRIGGER.union(Roles::TRIGGERABLE);
    const RESPONSE: Response = Response::Ordered;

    fn hit(self, hit: TileHit, board: &mut Board) {
        board.grid.set_block(hit.at, hit.tile.toggled());
        resume(hit.at, board);
    }

    fn click<'a>(self, at: Pos, tile: Tile, cx: &mut impl Context<'a>) {
        cx.board().hit_by_hand(at, tile);
    }

    fn edited(self, at: Pos, _: Block, board: &mut Board) {
        resume(at, board);
    }

    fn flip(self, _: Tile) -> Option<Flip> {
        Some(Y(18))
    }
}

/// Lists the timers of a build that has just been loaded, except those saved as stalled.
pub fn resume_all(board: &mut Board) {
    let timers = (board.grid).find(|cell| cell.block.tile().and_then(Tile::timer_period).is_some());
    let timers: Vec<_> = timers
        .map(|(at, _)| at)
        .filter(|at| !board.devices.state.stalled_timers.contains(at))
        .collect();
    timers.into_iter().for_each(|at| resume(at, board));
}

/// Lists the timer at a position if it is on. One that is still listed keeps its phase.
fn resume(at: Pos, board: &mut Board) {
    let running = board.tile(at).filter(|tile| tile.is_on() == Some(true));
    let period = running.and_then(Tile::timer_period);
    let is_refused = period.is_some_and(|period| !board.start_countdown(at, period));
    let state = &mut board.devices.state;
    if is_refused && state.countdowns.iter().all(|entry| entry.at != at) {
        state.stalled_timers.insert(at);
    } else {
        state.stalled_timers.remove(&at);
    }
}
