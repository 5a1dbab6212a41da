//! Pistons, and the moving blocks that their strokes leave for two ticks.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::{
    super::{Circuit, Kind, Slot, pistons::Carried},
    Noise, Shaping, View, level_of,
};
use crate::{
    redstone::Port,
    world::{
        BlockEvent, BlockEventKind, Dir, Grid, Pos, Sound, States,
        minecraft::{
            Arm, Block, Mobility, Part,
            parts::{Piston, PistonHead, Update},
        },
    },
};

/// A moving block lands in the turn after this many.
pub const TURNS: u8 = 2;

/// The block that stands in a cell while something moves into it, with its piston's facing and kind.
fn shell(facing: Dir, sticky: bool) -> Block {
    static SHELLS: LazyLock<[[Block; 2]; 6]> = LazyLock::new(|| {
        Dir::ALL.map(|facing| {
            ["normal", "sticky"].map(|kind| {
                let states = [("facing", facing.into()), ("type", kind)];
                Block::from_java(
                    "moving_piston",
                    States::from(states.map(|(key, word)| (key.to_owned(), word.into()))),
                )
            })
        })
    });
    SHELLS[facing as usize][usize::from(sticky)]
}

/// The way that the piston of such a block faces.
pub fn facing_of(shell: Block) -> Dir {
    let stated = shell
        .java_state("facing")
        .and_then(|state| state.word()?.parse().ok());
    stated.unwrap_or(Dir::North)
}

impl View<'_> {
    fn carried(&self, moving: Slot) -> Option<&Carried> {
        (moving.kind == Kind::Moving).then(|| &self.blocks.moving[moving.index as usize])
    }

    fn piston(self, slot: Slot) -> Option<Piston> {
        match (slot.kind == Kind::Piston).then(|| self.graph[slot.id()].block.part)? {
            Part::Piston(piston) => Some(piston),
            _ => None,
        }
    }

    /// A moving block has its load's faces once that has arrived. A piston that retracts keeps its back.
    pub(super) fn is_moving_sturdy(self, moving: Slot, face: Dir) -> bool {
        self.carried(moving)
            .is_some_and(|carried| match carried.turns >= TURNS {
                true => self.is_slot_sturdy(carried.slot, face),
                false => {
                    carried.at == carried.piston
                        && carried.slot.kind == Kind::Piston
                        && face == carried.toward
                }
            })
    }

    fn is_body_of(self, pos: Pos, head: PistonHead) -> bool {
        let body = self.piston(self.blocks.board.get(pos));
        body.is_some_and(|body| {
            body.arm.is_out() && (body.facing, body.sticky) == (head.facing, head.sticky)
        })
    }

    /// Whether a head in a cell has its piston behind it, at rest or moving.
    pub(super) fn holds_head(self, pos: Pos, head: PistonHead) -> bool {
        let behind = pos.step(head.facing.opposite());
        self.is_body_of(behind, head) || self.blocks.board.get(behind).is(Kind::Moving, head.facing)
    }

    /// What a piston is pushing into a cell, if that is moving away from it.
    fn being_pushed(&self, pos: Pos, facing: Dir) -> Option<&Carried> {
        let slot = self.blocks.board.get(pos);
        self.carried(slot)
            .filter(|carried| slot.dir == facing && carried.toward == facing)
    }
}

impl Circuit<'_> {
    pub(super) fn update_piston(&mut self, pos: Pos, slot: Slot) {
        let view = self.view();
        let Some(Piston {
            facing,
            sticky,
            arm,
        }) = view.piston(slot)
        else {
            return;
        };
        let kind = match (view.input(pos, slot, Port::Main).is_on(), arm.is_out()) {
            (true, false) if self.stroke(pos, facing, None).push_in_order().is_ok() => {
                BlockEventKind::Extend
            }
            (false, true) => match view.being_pushed(pos.step(facing).step(facing), facing) {
                Some(load) if load.turns < TURNS || !view.java().is_late_in_tick => {
                    BlockEventKind::Drop
                }
                _ => BlockEventKind::Retract,
            },
            _ => return,
        };
        self.blame(slot.id());
        self.queue_event(BlockEvent {
            at: pos,
            kind,
            sticky,
        });
    }

    pub(in crate::redstone::blocks) fn queue_event(&mut self, event: BlockEvent) {
        if self.blocks.java.queued.insert(event) {
            self.blocks.java.events.push_back(event);
        }
    }

    pub(super) fn update_piston_head(&mut self, pos: Pos, slot: Slot) {
        if let Part::PistonHead(head) = self.blocks.board.plain_block(slot).part
            && self.view().holds_head(pos, head)
        {
            self.update_block(pos.step(head.facing.opposite()));
        }
    }

    /// A piston breaks with its head.
    pub(super) fn head_removed(&mut self, pos: Pos, head: PistonHead) {
        let behind = pos.step(head.facing.opposite());
        if self.view().is_body_of(behind, head)
            && self.view().shaping(self.slot(pos)) != Shaping::PistonHead
        {
            self.destroy(behind);
        }
    }

    /// A piston's block event. It looks at its power again, and may think better of it.
    pub(super) fn run_piston(
        &mut self,
        BlockEvent {
            at: pos,
            kind,
            sticky,
        }: BlockEvent,
        grid: &Grid,
    ) {
        let slot = self.slot(pos);
        let Some(piston) = self.view().piston(slot).filter(|it| it.sticky == sticky) else {
            return;
        };
        let extended = self.graph[slot.id()].block.with_part(
            Piston {
                arm: Arm::Extended,
                ..piston
            }
            .into(),
        );
        match (
            kind == BlockEventKind::Extend,
            self.view().input(pos, slot, Port::Main).is_on(),
        ) {
            (true, true) if self.move_load(pos, piston, piston.facing, grid) => {
                self.rewrite(slot.id(), extended, Noise::Loud)
            }
            (true, _) => return,
            (false, true) => return self.rewrite(slot.id(), extended, Noise::Soft),
            (false, false) => self.retract(pos, piston, kind == BlockEventKind::Retract, grid),
        }
        if !self.blocks.vibrations.listeners.is_empty() {
            self.vibrate(
                pos,
                Sound::switching(kind == BlockEventKind::Extend).into(),
                false,
            );
        }
    }

    fn retract(&mut self, pos: Pos, piston: Piston, may_pull: bool, grid: &Grid) {
        let (Piston { facing, sticky, .. }, front) = (piston, pos.step(piston.facing));
        let (body, beyond) = (self.slot(pos), front.step(facing));
        let at_rest = self.graph[body.id()].block.with_part(
            Piston {
                arm: Arm::Retracted,
                ..piston
            }
            .into(),
        );
        self.lift(body);
        self.finish_early(front);

        let load = Carried::new(pos, body, facing.opposite(), pos, shell(facing, sticky));
        self.start_moving(load, facing, Noise::Silent, Update::Placed);
        self.graph.set_part(body.id(), at_rest.part);
        let slot = self.blocks.board.slot_of(at_rest.part, body.id().index());
        self.blocks
            .moving
            .last_mut()
            .into_iter()
            .for_each(|load| load.slot = slot);
        self.note_change(body.id());
        self.update_around(pos);
        self.update_shapes_around(pos);

        if sticky && self.view().being_pushed(beyond, facing).is_some() {
            self.finish_early(beyond);
        } else if sticky && may_pull && self.slot(beyond).mobility() == Mobility::Movable {
            self.move_load(pos, piston, facing.opposite(), grid);
        } else {
            self.write_slot(front, Slot::EMPTY, Noise::Loud, Update::Placed);
        }
    }

    /// Takes a block out of the circuit, so that it keeps its node when its cell is written.
    fn lift(&mut self, slot: Slot) {
        if let Some(id) = slot.node() {
            self.blocks.java.extras[id.index()].is_lifted = true;
            self.leave(slot);
        }
    }

    fn start_moving(&mut self, load: Carried, facing: Dir, noise: Noise, cause: Update) {
        let slot = Slot {
            dir: facing,
            ..self.moving_slot(load)
        };
        self.write_slot(load.at, slot, noise, cause);
    }

    /// Pushes or pulls, and says whether the load could move.
    fn move_load(
        &mut self,
        pos: Pos,
        Piston { facing, sticky, .. }: Piston,
        toward: Dir,
        grid: &Grid,
    ) -> bool {
        let (front, is_push) = (pos.step(facing), toward == facing);
        if !is_push && self.view().shaping(self.slot(front)) == Shaping::PistonHead {
            self.write_slot(front, Slot::EMPTY, Noise::Silent, Update::Placed);
        }
        let stroke = self.stroke(pos, toward, Some(grid));
        let Ok(load) = (if is_push {
            stroke.push_in_order()
        } else {
            stroke.pull_in_order()
        }) else {
            return false;
        };

        // Updates on the way may change a block in its old cell, but it travels as it is now.
        let states: SmallVec<_, 12> = load
            .moved
            .iter()
            .filter_map(|(_, slot)| Some((slot.node()?, self.graph[slot.node()?].block)))
            .collect();
        load.moved.iter().for_each(|&(_, slot)| self.lift(slot));
        let mut broken = SmallVec::<_, 4>::new();
        for &at in load.broken.iter().rev() {
            if let Some(block) = self.block_at(at) {
                self.drop_block(block, at, grid.items(at).to_vec());
            }
            broken.push((at, self.swap(at, Slot::EMPTY)));
        }

        for &(from, slot) in load.moved.iter().rev() {
            let carried = Carried::new(from.step(toward), slot, toward, pos, shell(facing, false));
            self.start_moving(carried, facing, Noise::Soft, Update::Landed);
        }
        if is_push {
            let head = Carried::new(
                front,
                self.blocks.board.head(facing, sticky),
                toward,
                pos,
                shell(facing, sticky),
            );
            self.start_moving(head, facing, Noise::Soft, Update::Landed);
        }

        let is_left =
            |&from: &Pos| !(load.moves(from.step(toward.opposite())) || (is_push && from == front));
        let mut left: SmallVec<Pos, 12> = load
            .moved
            .iter()
            .map(|&(from, _)| from)
            .filter(is_left)
            .collect();
        left.sort_by_key(|&from| self.bucket(from));
        left.iter()
            .for_each(|&from| self.write_slot(from, Slot::EMPTY, Noise::Silent, Update::Landed));
        states
            .into_iter()
            .for_each(|(id, block)| self.graph.set_part(id, block.part));
        left.iter()
            .for_each(|&from| self.update_shapes_around(from));

        for (at, gone) in broken {
            self.tell_of_leaving(at, &gone, false);
            self.update_diagonals(at, gone.runs());
            self.update_around(at);
        }
        load.moved
            .iter()
            .rev()
            .for_each(|&(from, _)| self.update_around(from));
        if is_push {
            self.update_around(front);
        }
        true
    }

    /// Ends the move into a cell now, if there is one. A piston's own arm or body is lost.
    fn finish_early(&mut self, pos: Pos) {
        let moving = self.slot(pos);
        let Some(&Carried { slot, piston, .. }) = self.view().carried(moving) else {
            return;
        };
        if piston == pos || self.view().shaping(slot) == Shaping::PistonHead {
            self.write_slot(pos, Slot::EMPTY, Noise::Loud, Update::Placed);
            self.update_block(pos);
        } else {
            self.set_down_load(pos, moving);
        }
    }

    /// Gives each moving block its turn, oldest first.
    pub(super) fn run_moving_blocks(&mut self) {
        let mut kept = 0;
        for nth in 0..self.blocks.moving.len() {
            let Carried { at, turns, .. } = self.blocks.moving[nth];
            let slot = self.slot(at);
            if slot.kind != Kind::Moving || slot.index as usize != nth {
                continue;
            }
            let has_turn = self.blocks.java.ticks_at(at);
            if has_turn && turns >= TURNS {
                self.set_down_load(at, slot);
                continue;
            }
            self.blocks.moving[kept] = Carried {
                turns: turns + u8::from(has_turn),
                ..self.blocks.moving[nth]
            };
            if kept != nth {
                self.blocks.board.set(
                    at,
                    Slot {
                        index: kept as u32,
                        ..slot
                    },
                );
            }
            kept += 1;
        }
        self.blocks.moving.truncate(kept);
    }

    fn set_down_load(&mut self, pos: Pos, moving: Slot) {
        let mut slot = self.blocks.moving[moving.index as usize].slot;
        if let Some(id) = slot.node() {
            self.blocks.java.levels[id.index()] = level_of(self.part(id));
        }
        let fitted = self.refit(pos, slot).map(Block::drained);
        match (slot.node(), fitted) {
            (Some(id), Some(block)) => {
                self.graph.set_part(id, block.part);
                self.graph.set_appearance(id, block.appearance);
            }
            (None, Some(block)) if block != self.blocks.board.plain_block(slot) => {
                slot = self.blocks.board.plain_slot(block)
            }
            _ => {}
        }

        self.take_carried(moving);
        if fitted.is_some() {
            self.write_slot(pos, slot, Noise::Loud, Update::Landed);
            self.update_block(pos);
        } else {
            self.write_slot(pos, slot, Noise::Silent, Update::Landed);
            self.destroy(pos);
        }
    }
}
