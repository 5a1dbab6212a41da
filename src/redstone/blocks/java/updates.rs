//! Updates, and the order in which they arrive.
//!
//! A block update tells a block to look at its power. A shape update tells it that a neighbour has
//! changed. They run depth first: those that one block sends go ahead of all that were waiting.

use super::super::{Circuit, Kind, Slot, Traits};
use crate::world::{Dir, Pos};
use Dir::{Down, East, North, South, Up, West};

const BLOCK_ORDER: [Dir; 6] = [West, East, Down, Up, North, South];
pub const SHAPE_ORDER: [Dir; 6] = [West, East, North, South, Down, Up];

/// The most changes in one cascade, which ends one that would never stop. The game allows a million
/// updates, and a change sends seven or more.
const LIMIT: u64 = 1_000_000 / 7;

#[derive(Clone, Copy, Debug)]
enum Job {
    Block(Pos),
    Shape(Pos, Dir),
    /// To the neighbours of a cell that have a bit, in the order of their kind of update.
    BlocksAround(Pos, u8),
    ShapesAround(Pos, u8),
}

/// The updates that wait, with the next one last.
#[derive(Clone, Debug, Default)]
pub struct Updates {
    stack: Vec<Job>,
    pub is_running: bool,
    /// The blocks that the cascade has changed.
    pub writes: u64,
}

impl Circuit<'_> {
    /// Sends a block update to one cell.
    pub(super) fn update_block(&mut self, pos: Pos) {
        self.send(Job::Block(pos));
    }

    /// Sends block updates to the six cells around one.
    #[inline]
    pub(in crate::redstone::blocks) fn update_around(&mut self, pos: Pos) {
        self.update_sides(pos, self.listeners(pos, BLOCK_ORDER, Traits::UPDATED));
    }

    #[inline]
    fn update_sides(&mut self, pos: Pos, sides: u8) {
        if sides != 0 {
            self.send(Job::BlocksAround(pos, sides));
        }
    }

    /// The same, around each of those six.
    pub(super) fn update_widely(&mut self, pos: Pos) {
        for beside in pos.neighbours() {
            self.update_around(beside);
        }
    }

    /// Updates the cell in front of a diode or an observer, and the other cells around that.
    pub(super) fn update_front(&mut self, pos: Pos, facing: Dir) {
        let front = pos.step(facing);
        self.update_block(front);
        let back = BLOCK_ORDER
            .iter()
            .position(|&side| side == facing.opposite());
        let sides = self.listeners(front, BLOCK_ORDER, Traits::UPDATED);
        self.update_sides(front, sides & !(1 << back.unwrap_or_default()));
    }

    /// Updates the comparators that may read a cell.
    pub(in crate::redstone::blocks) fn update_comparators(&mut self, pos: Pos) {
        for side in Dir::HORIZONTAL {
            let mut at = pos.step(side);
            if self.slot(at).has(Traits::CONDUCTS) {
                at = at.step(side);
            }
            if self.slot(at).kind == Kind::Comparator {
                self.update_block(at);
            }
        }
    }

    /// Tells a cell that the block on one of its sides has changed.
    pub(super) fn update_shape(&mut self, pos: Pos, side: Dir) {
        self.send(Job::Shape(pos, side));
    }

    /// Tells the six cells around one that it has changed.
    #[inline]
    pub(super) fn update_shapes_around(&mut self, pos: Pos) {
        let sides = self.listeners(pos, SHAPE_ORDER, Traits::RESHAPED);
        if sides != 0 {
            self.send(Job::ShapesAround(pos, sides));
        }
    }

    /// The sides worth sending to. A cascade breaks blocks but makes none, so the others stay deaf.
    #[inline(always)]
    fn listeners(&self, pos: Pos, order: [Dir; 6], wanted: Traits) -> u8 {
        if self.is_reference() {
            return 0b11_1111;
        }
        let around = self.blocks.board.around(pos);
        (0..6).fold(0, |sides, nth| {
            sides | u8::from(around[order[nth] as usize].has(wanted)) << nth
        })
    }

    #[inline]
    fn send(&mut self, job: Job) {
        let updates = &mut self.blocks.java.updates;
        updates.stack.push(job);
        if !updates.is_running {
            self.run_cascade();
        }
    }

    fn run_cascade(&mut self) {
        self.blocks.java.updates.is_running = true;
        self.blocks.java.updates.writes = 0;
        while let Some((pos, side)) = self.blocks.java.updates.next() {
            let (slot, older) = (self.slot(pos), self.blocks.java.updates.stack.len());
            match side {
                None => self.receive_block_update(pos, slot),
                Some(side) => self.receive_shape_update(pos, slot, side),
            }

            let updates = &mut self.blocks.java.updates;
            updates.stack[older..].reverse();
            if updates.writes > LIMIT {
                updates.stack.clear();
            }
        }
        self.blocks.java.updates.is_running = false;
    }

    fn receive_block_update(&mut self, pos: Pos, slot: Slot) {
        match slot.kind {
            Kind::Empty | Kind::Moving | Kind::Observer => {}
            Kind::Plain => self.update_plain(pos, slot),
            Kind::Piston => self.update_piston(pos, slot),
            _ if self.needs_floor(slot) && !self.view().holds_dust(pos.step(Down)) => {
                self.destroy(pos)
            }
            Kind::Dust => self.update_dust(pos, slot.id()),
            Kind::Torch | Kind::Repeater | Kind::Comparator => self.update_gate(pos, slot),
            Kind::Relay => self.update_relay(pos, slot),
            Kind::Hopper | Kind::Consumer => {
                self.note_update(pos, slot);
                let (part, mut at) = self.at(slot.id(), None);
                part.block_update(&mut at);
            }
            Kind::Switch | Kind::Sensor | Kind::Emitter | Kind::Passive => {}
        }
    }

    /// Whether a block looks at its floor in every block update.
    #[inline]
    pub(super) fn needs_floor(&self, slot: Slot) -> bool {
        match slot.kind {
            Kind::Dust | Kind::Repeater | Kind::Comparator => true,
            Kind::Consumer => slot.has(Traits::ALERT) && self.part(slot.id()).track().is_some(),
            _ => false,
        }
    }
}

impl Updates {
    /// The next cell to tell, with the side that has changed if that is the news.
    #[inline]
    fn next(&mut self) -> Option<(Pos, Option<Dir>)> {
        let (update, is_done) = match self.stack.last_mut()? {
            &mut Job::Block(pos) => ((pos, None), true),
            &mut Job::Shape(pos, side) => ((pos, Some(side)), true),
            Job::BlocksAround(pos, sides) => (
                (pos.step(BLOCK_ORDER[take_first(sides)]), None),
                *sides == 0,
            ),
            Job::ShapesAround(pos, sides) => {
                let side = SHAPE_ORDER[take_first(sides)];
                ((pos.step(side), Some(side.opposite())), *sides == 0)
            }
        };
        if is_done {
            self.stack.pop();
        }
        Some(update)
    }
}

fn take_first(bits: &mut u8) -> usize {
    let first = bits.trailing_zeros();
    *bits &= *bits - 1;
    first as usize
}
