//! Dust: its power, its shape, and the order in which it tells its neighbours.

use super::{
    super::{Circuit, Kind, Slot, Traits},
    View,
};
use crate::world::{
    Dir, NodeId, Pos,
    minecraft::{
        Part, Strength,
        parts::{Dust, Run},
    },
};

impl View<'_> {
    pub(super) fn dust(self, id: NodeId) -> Dust {
        match self.graph[id].block.part {
            Part::Dust(dust) => dust,
            _ => Dust::default(),
        }
    }

    /// Visits the dust that the dust at a position takes power from.
    #[inline]
    pub(super) fn linked_dust(self, pos: Pos, visit: &mut impl FnMut(Pos, NodeId)) {
        let (board, around) = (&self.blocks.board, self.blocks.board.around(pos));
        let is_covered = around[Dir::Up as usize].has(Traits::CONDUCTS);
        for side in Dir::HORIZONTAL {
            let (at, beside) = (pos.step(side), around[side as usize]);
            if beside.kind == Kind::Dust {
                visit(at, beside.id());
            }
            let step = match beside.has(Traits::CONDUCTS) {
                true if is_covered => continue,
                true => at.step(Dir::Up),
                false => at.step(Dir::Down),
            };
            let other = board.get(step);
            if other.kind == Kind::Dust {
                visit(step, other.id());
            }
        }
    }

    /// The power that the dust at a position should have.
    #[inline]
    pub(super) fn dust_power(self, pos: Pos) -> Strength {
        let mut power = Strength::MIN;
        self.around(pos, None, false, &mut |feeder| {
            self.raise(&mut power, feeder)
        });
        if power < Strength::MAX {
            self.linked_dust(pos, &mut |_, id| power = power.max(self.level(id).less(1)));
        }
        power
    }

    /// How the dust at a position meets what is on one side.
    #[inline]
    fn run_to(self, pos: Pos, side: Dir, around: &[Slot; 6]) -> Run {
        let (at, beside) = (pos.step(side), around[side as usize]);
        let is_dust = |vertical| self.blocks.board.get(at.step(vertical)).kind == Kind::Dust;
        let is_trapdoor = || {
            beside.kind == Kind::Consumer
                && matches!(self.graph[beside.id()].block.part, Part::Trapdoor(_))
        };
        let is_open_above = !around[Dir::Up as usize].has(Traits::CONDUCTS);
        if is_open_above && (self.slot_holds_dust(beside) || is_trapdoor()) && is_dust(Dir::Up) {
            return if self.is_sturdy(at, side.opposite()) {
                Run::Up
            } else {
                Run::Side
            };
        }

        let attracts = match beside.kind {
            Kind::Repeater | Kind::Relay => beside.dir == side || beside.dir == side.opposite(),
            Kind::Observer => beside.dir == side.opposite(),
            kind => kind == Kind::Dust || beside.is_source(),
        };
        match attracts || (!beside.has(Traits::CONDUCTS) && is_dust(Dir::Down)) {
            true => Run::Side,
            false => Run::None,
        }
    }

    /// The shape that its neighbours give the dust at a position. Only a dot stays a dot.
    #[inline]
    pub(super) fn dust_runs(self, pos: Pos, is_dot: impl FnOnce() -> bool) -> [Run; 4] {
        let around = self.blocks.board.around(pos);
        let mut runs = Dir::HORIZONTAL.map(|side| self.run_to(pos, side, &around));
        let joined = runs.map(|run| run != Run::None);
        if joined.contains(&true) || !is_dot() {
            for nth in 0..4 {
                if !(joined[nth] || joined[(nth + 1) % 4] || joined[(nth + 3) % 4]) {
                    runs[nth] = Run::Side;
                }
            }
        }
        runs
    }

    /// Whether dust powers one side. That follows from its neighbours, and not from its stored shape.
    pub(super) fn dust_points(self, pos: Pos, id: NodeId, side: Dir) -> bool {
        self.dust_runs(pos, || self.dust(id).dot)[compass(side)] != Run::None
    }

    /// Dust as it is after a shape update from above or beside.
    pub(super) fn reshape_dust(self, pos: Pos, dust: Dust, side: Dir) -> Dust {
        let mut runs = dust.runs();
        if side == Dir::Up {
            return dust.with_runs(self.dust_runs(pos, || dust.dot));
        }
        let (old, new) = (
            runs[compass(side)],
            self.run_to(pos, side, &self.blocks.board.around(pos)),
        );
        if (old == Run::None) == (new == Run::None) && runs.contains(&Run::None) {
            runs[compass(side)] = new;
            return dust.with_runs(runs);
        }
        dust.with_runs(self.dust_runs(pos, || false))
    }
}

/// A side's place in [`Dir::HORIZONTAL`].
fn compass(side: Dir) -> usize {
    Dir::HORIZONTAL
        .iter()
        .position(|&own| own == side)
        .unwrap_or_default()
}

impl Circuit<'_> {
    /// Gives dust the power that it should have, and tells everything within two cells if that is new.
    pub(super) fn update_dust(&mut self, pos: Pos, id: NodeId) {
        let power = self.view().dust_power(pos);
        if power != self.view().level(id) {
            self.blocks.java.levels[id.index()] = power;
            self.blocks.java.updates.writes += 1;
            let runs = self.view().dust(id).runs();
            self.update_diagonals(pos, runs);
            self.update_shapes_around(pos);
            self.update_diagonals(pos, runs);
            self.update_around_dust(pos);
        }
    }

    /// The game keeps the seven cells in a hash set, so that their order depends on where they are.
    fn update_around_dust(&mut self, pos: Pos) {
        let [a, b, c, d, e, f] = pos.neighbours();
        let mut cells = [pos, a, b, c, d, e, f].map(|pos| (self.bucket(pos), pos));
        cells.sort_by_key(|&(bucket, _)| bucket);
        for (_, pos) in cells {
            self.update_around(pos);
        }
    }

    /// Where a position goes in one of the game's small hash tables.
    #[inline]
    pub(super) fn bucket(&self, pos: Pos) -> u8 {
        let origin = self.blocks.java.origin;
        let hash = [(pos.z, origin.z), (pos.y, origin.y), (pos.x, origin.x)]
            .into_iter()
            .fold(0_u32, |hash, (own, origin)| {
                hash.wrapping_mul(31)
                    .wrapping_add(own.wrapping_add(origin) as u32)
            });
        ((hash ^ hash >> 16) & 15) as u8
    }

    /// Sends shape updates to the dust a step above and below the sides that dust runs to.
    pub(super) fn update_diagonals(&mut self, pos: Pos, runs: [Run; 4]) {
        for (side, run) in Dir::HORIZONTAL.into_iter().zip(runs) {
            let beside = pos.step(side);
            if run != Run::None && self.slot(beside).kind != Kind::Dust {
                for step in [beside.step(Dir::Down), beside.step(Dir::Up)] {
                    if self.slot(step).kind == Kind::Dust {
                        self.update_shape(step, side.opposite());
                    }
                }
            }
        }
    }

    pub(super) fn dust_placed(&mut self, pos: Pos, id: NodeId) {
        self.update_dust(pos, id);
        self.update_around(pos.step(Dir::Up));
        self.update_around(pos.step(Dir::Down));
        self.update_around_neighbouring_dust(pos);
    }

    pub(super) fn dust_removed(&mut self, pos: Pos, old: Dust) {
        self.update_widely(pos);
        if self.view().dust_power(pos) != old.strength {
            self.update_around_dust(pos);
        }
        self.update_around_neighbouring_dust(pos);
    }

    fn update_around_neighbouring_dust(&mut self, pos: Pos) {
        for is_step in [false, true] {
            for side in Dir::HORIZONTAL {
                let beside = pos.step(side);
                let at = match self.slot(beside).has(Traits::CONDUCTS) {
                    _ if !is_step => beside,
                    true => beside.step(Dir::Up),
                    false => beside.step(Dir::Down),
                };
                if self.slot(at).kind == Kind::Dust {
                    self.update_around(at);
                    self.update_widely(at);
                }
            }
        }
    }

    /// A click swaps a lone dot and a lone cross.
    pub(in crate::redstone::blocks) fn click_dust(&mut self, pos: Pos, id: NodeId) {
        let (mut block, old) = (self.view().java_block(id), self.view().dust(id));
        let is_cross = !old.runs().contains(&Run::None);
        let runs = self.view().dust_runs(pos, || is_cross);
        if (old.dot || is_cross)
            && runs != old.runs()
            && let Part::Dust(dust) = &mut block.part
        {
            *dust = dust.with_runs(runs);
            self.rewrite(id, block, super::Noise::Loud);
            for side in Dir::HORIZONTAL {
                if self.slot(pos.step(side)).has(Traits::CONDUCTS) {
                    self.update_around(pos.step(side));
                }
            }
        }
    }
}
