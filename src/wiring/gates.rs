//! Reads the stack of lamps on a gate, and decides whether the gate fires. Both engines use this.

use rustc_hash::FxHashMap;

use crate::world::{
    Cell, Dice, Dir, EventKind, Grid, Pos,
    terraria::{Board, Gate, GateState, Lamp, Tile},
};

/// A reader of the cells in and around a stack.
pub trait Column<'a>: Fn(Pos) -> &'a Cell {}
impl<'a, F: Fn(Pos) -> &'a Cell> Column<'a> for F {}

/// The gate at a position, or beneath the stack of lamps there.
#[inline]
pub fn gate_under<'a>(cell_at: &impl Column<'a>, mut pos: Pos) -> Option<(Pos, Gate)> {
    loop {
        let tile = cell_at(pos).block.tile()?;
        if tile.lamp().is_none() {
            return Some((pos, tile.gate()?));
        }
        pos = pos.step(Dir::South);
    }
}

/// Finds the gates of many lamps without walking down a tall stack for each. Lamps and gates must
/// not come or go meanwhile.
#[derive(Debug, Default)]
pub struct GateFinder(FxHashMap<Pos, Option<Pos>>);

impl GateFinder {
    /// A walk that has gone this far remembers one lamp in this many.
    const STRIDE: i32 = if cfg!(test) { 2 } else { 64 };

    /// The position of the gate at a position, or beneath the stack of lamps there.
    pub fn find(&mut self, grid: &Grid, from: Pos) -> Option<Pos> {
        let (cell_at, mut pos, mut passed) = (grid.around(from), from, Vec::new());
        let gate = loop {
            let tile = cell_at(pos).block.tile();
            if tile.and_then(Tile::lamp).is_none() {
                break tile.and_then(Tile::gate).map(|_| pos);
            } else if pos.z % Self::STRIDE == 0 && pos.z - from.z >= Self::STRIDE {
                match self.0.get(&pos) {
                    Some(&known) => break known,
                    None => passed.push(pos),
                }
            }
            pos = pos.step(Dir::South);
        };
        self.0.extend(passed.into_iter().map(|lamp| (lamp, gate)));
        gate
    }
}

/// Visits the lamps that a gate counts, upwards, and says whether a faulty lamp ends them.
#[inline]
pub fn counted_lamps<'a>(
    cell_at: &impl Column<'a>,
    gate: Pos,
    mut visit: impl FnMut(Pos, bool),
) -> bool {
    let mut pos = gate;
    loop {
        pos = pos.step(Dir::North);
        match cell_at(pos).block.tile().and_then(Tile::lamp) {
            None => return false,
            Some(Lamp::Faulty) => return true,
            Some(lamp) => visit(pos, lamp == Lamp::On),
        }
    }
}

/// What a gate sees above it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stack {
    pub lamps: usize,
    pub lit: usize,
    pub faulty: bool,
}

/// Whether a checked gate wants to fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Rest,
    Fire,
    /// It is for the dice to say.
    Draw,
}

impl Stack {
    /// Checks a gate because one of its lamps was hit, and returns its new state too.
    pub fn check(self, gate: Gate, faulty_lamp_hit: bool) -> (GateState, Verdict) {
        let value = gate.kind.value(self.lit, self.lamps);
        let changed = value != (gate.state == GateState::On);
        match (self.faulty, faulty_lamp_hit) {
            (true, true) if self.lit == 0 => (GateState::Faulty, Verdict::Rest),
            (true, true) if self.lit == self.lamps => (GateState::Faulty, Verdict::Fire),
            (true, true) => (GateState::Faulty, Verdict::Draw),
            (true, false) => (
                if changed {
                    GateState::Faulty
                } else {
                    gate.state
                },
                Verdict::Rest,
            ),
            (false, _) if changed && gate.state != GateState::Faulty => {
                (value.into(), Verdict::Fire)
            }
            (false, _) => (value.into(), Verdict::Rest),
        }
    }

    /// Whether a faulty gate fires: its chance is the share of its lamps that are lit.
    pub fn draw(self, dice: &mut Dice) -> bool {
        dice.roll(self.lamps) < self.lit
    }
}

impl Board<'_> {
    /// Checks the gate under a lamp, and returns its position if it wants to fire.
    ///
    /// `is_lit` turns a lamp's stored state into its true one.
    pub fn check_gate(
        &mut self,
        lamp: Pos,
        is_lit: impl Fn(&Grid, Pos, bool) -> bool,
    ) -> Option<Pos> {
        let cell_at = self.grid.around(lamp);
        let (pos, gate) = gate_under(&cell_at, lamp)?;
        let mut stack = Stack::default();
        stack.faulty = counted_lamps(&cell_at, pos, |pos, stored| {
            stack.lamps += 1;
            stack.lit += usize::from(is_lit(self.grid, pos, stored));
        });
        let hit = cell_at(lamp).block.tile().and_then(Tile::lamp);
        let (state, verdict) = stack.check(gate, hit == Some(Lamp::Faulty));
        if state != gate.state {
            self.grid.set_block(pos, Tile::from(Gate { state, ..gate }));
        }
        (verdict == Verdict::Fire || verdict == Verdict::Draw && stack.draw(self.dice))
            .then_some(pos)
    }

    /// Puffs smoke from the gates that wanted to fire again in this round, once each.
    pub fn smoke(&mut self, gates: &mut Vec<Pos>) {
        gates.sort_unstable();
        gates.dedup();
        for &gate in gates.iter() {
            self.record(gate, EventKind::Smoke);
        }
    }
}
