//! Shape updates: what holds a block up, and the states that follow from its neighbours.

use super::{
    super::{Circuit, Kind, Slot, Traits},
    Noise, View,
    updates::SHAPE_ORDER,
};
use crate::{
    redstone::Port,
    world::{
        Dir, NodeId, Pos, StateValue,
        minecraft::{
            Block, FULL_HEIGHT, Joint, Part, Priority, Strength, fits,
            parts::{Run, Stairs, Support, Surroundings, Update},
        },
    },
};

/// How far leaves are from a log when none is near.
const FAR: u8 = 7;

/// What a plain block makes of updates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shaping {
    None,
    Log,
    /// With their distance from a log.
    Leaves(u8),
    /// A mob's head, which shows whether it is powered.
    Head,
    /// A fence or a pane.
    Arms,
    Stairs,
    PistonHead,
}

impl Shaping {
    pub fn of(block: Block, name: &str) -> Self {
        match block.part {
            Part::PistonHead(_) => Self::PistonHead,
            Part::Stairs(_) => Self::Stairs,
            part if matches!(
                part.material().joint,
                Joint::Fence | Joint::NetherFence | Joint::Pane
            ) =>
            {
                Self::Arms
            }
            _ if fits("*_log *_wood *_hyphae *crimson_stem *warped_stem", name) => Self::Log,
            _ if fits("*_head *_skull", name) => Self::Head,
            _ if name.contains("_leaves") => {
                let distance = block.java_state("distance").and_then(StateValue::number);
                Self::Leaves(distance.map_or(FAR, |distance| distance.clamp(1, FAR.into()) as u8))
            }
            _ => Self::None,
        }
    }

    /// The updates that it listens for.
    pub fn traits(self) -> Traits {
        match self {
            Self::None | Self::Log => Traits::empty(),
            Self::Head => Traits::UPDATED,
            Self::PistonHead => Traits::UPDATED | Traits::RESHAPED,
            Self::Leaves(_) | Self::Arms | Self::Stairs => Traits::RESHAPED,
        }
    }
}

/// A cell, which its block may not have reached yet.
struct Near<'a>(View<'a>, Pos);

impl Surroundings for Near<'_> {
    fn pos(&self) -> Pos {
        self.1
    }

    fn block_at(&self, pos: Pos) -> Option<Block> {
        self.0.block_at(pos)
    }
}

impl View<'_> {
    fn block_at(self, pos: Pos) -> Option<Block> {
        self.blocks.block(self.graph, self.blocks.board.get(pos))
    }

    pub(super) fn shaping(self, slot: Slot) -> Shaping {
        match slot.kind {
            Kind::Plain => self.blocks.board.plain(slot).shaping,
            _ => Shaping::None,
        }
    }

    /// Whether dust, a diode or a rail can stand on a cell.
    #[inline]
    pub(super) fn holds_dust(self, pos: Pos) -> bool {
        match self.blocks.board.get(pos) {
            slot if slot.kind == Kind::Empty => pos.y == self.blocks.floor - 1,
            slot => self.slot_holds_dust(slot),
        }
    }

    #[inline]
    pub(super) fn slot_holds_dust(self, slot: Slot) -> bool {
        slot.has(Traits::HOLDS_DUST)
            || (slot.kind == Kind::Moving && self.is_moving_sturdy(slot, Dir::Up))
    }

    pub(super) fn is_sturdy(self, pos: Pos, face: Dir) -> bool {
        self.is_slot_sturdy(self.blocks.board.get(pos), face)
    }

    pub(super) fn is_slot_sturdy(self, slot: Slot, face: Dir) -> bool {
        match slot.kind {
            Kind::Empty => false,
            Kind::Moving => self.is_moving_sturdy(slot, face),
            Kind::Plain => self.blocks.board.plain_block(slot).part.is_sturdy(face),
            _ => self.graph[slot.id()].block.part.is_sturdy(face),
        }
    }

    /// Whether a part can rest on, or hang from, the block on one side of a cell.
    fn supports(self, pos: Pos, part: Part, side: Dir) -> bool {
        let at = pos.step(side);
        if side != Dir::Down {
            return self.is_sturdy(at, side.opposite());
        }
        // A torch or a plate needs only the middle of a face, as on a post.
        let is_post = |block: Block| {
            let material = block.part.java_material();
            material.height == FULL_HEIGHT
                && matches!(block.part.kind(), Kind::Plain | Kind::Passive)
                && !matches!(block.part, Part::PistonHead(_))
        };
        self.holds_dust(at)
            || (matches!(part, Part::Torch(_) | Part::Plate(_))
                && self.block_at(at).is_some_and(is_post))
    }

    /// What a block in a cell becomes when the neighbour on one side changes. `None` breaks it.
    pub(super) fn reshaped(self, pos: Pos, block: Block, slot: Slot, side: Dir) -> Option<Block> {
        let needs = match block.part.support() {
            Support::None => None,
            Support::Floor => Some(Dir::Down),
            Support::Side(own) => Some(own),
        };
        if needs == Some(side) && !self.supports(pos, block.part, side) {
            return None;
        }

        let part = match block.part {
            Part::Dust(dust) if side != Dir::Down => self.reshape_dust(pos, dust, side).into(),
            Part::Repeater(mut repeater)
                if side != repeater.facing && side != repeater.facing.opposite() =>
            {
                repeater.locked = self.input(pos, slot, Port::Lock).is_on();
                repeater.into()
            }
            Part::PistonHead(head) => {
                return (side != head.facing.opposite() || self.holds_head(pos, head))
                    .then_some(block);
            }
            Part::Stairs(stairs) if side.is_horizontal() => {
                return Some(block.with_java_state("shape", self.corner(pos, stairs)));
            }
            Part::Plain(_) if side.is_horizontal() && self.shaping(slot) == Shaping::Arms => {
                let other = self.blocks.board.get(pos.step(side));
                let meets = slot.joint().meets(side, other.joint(), other.dir);
                return Some(block.with_java_state(side.into(), meets.then_some(true.into())));
            }
            part => part.shape_update(side, &Near(self, pos))?,
        };
        Some(block.with_part(part))
    }

    /// The corner that stairs make with those in front of them or behind, if any.
    fn corner(self, pos: Pos, own: Stairs) -> Option<StateValue> {
        let stairs = |side: Dir| match self.block_at(pos.step(side))?.part {
            Part::Stairs(other) if other.upper == own.upper => Some(other.back),
            _ => None,
        };
        [("outer", own.back), ("inner", own.back.opposite())]
            .into_iter()
            .find_map(|(kind, side)| {
                let other = stairs(side)
                    .filter(|&other| other != own.back && other != own.back.opposite())?;
                let flank = if side == own.back {
                    other.opposite()
                } else {
                    other
                };
                let hand = if other == own.back.clockwise() {
                    "right"
                } else {
                    "left"
                };
                (stairs(flank) != Some(own.back))
                    .then(|| StateValue::Word(format!("{kind}_{hand}")))
            })
    }

    fn distance_to_log(self, slot: Slot) -> u8 {
        match self.shaping(slot) {
            Shaping::Log => 0,
            Shaping::Leaves(distance) => distance,
            _ => FAR,
        }
    }
}

impl Circuit<'_> {
    pub(super) fn receive_shape_update(&mut self, pos: Pos, slot: Slot, side: Dir) {
        match slot.kind {
            Kind::Empty | Kind::Moving | Kind::Piston => return,
            Kind::Observer => return self.schedule_on_change(pos, slot, side),
            // Most of these are between dust, and change nothing.
            Kind::Dust if side != Dir::Down => {
                let dust = self.view().dust(slot.id());
                if self.view().reshape_dust(pos, dust, side) == dust {
                    return;
                }
            }
            _ => self.schedule_on_change(pos, slot, side),
        }

        let Some(old) = self.blocks.block(self.graph, slot) else {
            return;
        };
        match self.view().reshaped(pos, old, slot, side) {
            None => return self.destroy(pos),
            Some(new) if new != old => self.write(pos, Some(new), Noise::Soft),
            Some(_) => {}
        }
        if let Some(id) = slot
            .node()
            .filter(|_| slot.has(Traits::ALERT) && self.slot(pos) == slot)
        {
            let (part, mut at) = self.at(id, None);
            part.update(Update::Side(side), &mut at);
        }
    }

    /// Observers and leaves answer a shape update with a tick.
    fn schedule_on_change(&mut self, pos: Pos, slot: Slot, side: Dir) {
        if slot.is(Kind::Observer, side.opposite()) {
            self.trip(pos, slot.id());
        } else if let Shaping::Leaves(distance) = self.view().shaping(slot)
            && (distance != 1 || self.view().distance_to_log(self.slot(pos.step(side))) != 0)
        {
            let name = self.blocks.board.plain_block(slot).appearance.name();
            self.schedule_place((pos, name), 1, Priority::NORMAL);
        }
    }

    /// What the block of a slot becomes in a cell by shape updates from all six sides.
    pub(super) fn refit(&mut self, pos: Pos, slot: Slot) -> Option<Block> {
        let block = self.blocks.block(self.graph, slot)?;
        if !slot.has(Traits::RESHAPED) {
            return Some(block);
        }
        SHAPE_ORDER.into_iter().try_fold(block, |block, side| {
            self.schedule_on_change(pos, slot, side);
            self.view().reshaped(pos, block, slot, side)
        })
    }

    /// Gives a block that has been typed or converted the states that Java works out. It sends no update.
    pub(super) fn fit(&mut self, pos: Pos) {
        let slot = self.slot(pos);
        let Some(mut block) = self.blocks.block(self.graph, slot) else {
            return;
        };
        if let Part::Dust(dust) = &mut block.part {
            *dust = dust.with_runs(self.view().dust_runs(pos, || dust.dot));
        }
        if slot.has(Traits::RESHAPED) {
            let reshaped = |block, side| {
                self.view()
                    .reshaped(pos, block, slot, side)
                    .unwrap_or(block)
            };
            block = SHAPE_ORDER.into_iter().fold(block, reshaped);
        }
        match slot.node() {
            Some(id) => self.store(id, block),
            None if slot.kind == Kind::Plain => {
                let new = self.blocks.board.plain_slot(block);
                if new != slot {
                    self.swap(pos, new);
                }
            }
            None => {}
        }
    }

    /// Whether dust has neither a shape nor a reason to have none.
    pub(super) fn is_unshaped(&self, id: NodeId) -> bool {
        matches!(self.part(id), Part::Dust(dust) if !dust.dot && dust.runs() == [Run::None; 4])
    }

    pub(super) fn tick_leaves(&mut self, pos: Pos, slot: Slot) {
        let nearest = self
            .blocks
            .board
            .around(pos)
            .map(|beside| self.view().distance_to_log(beside))
            .into_iter()
            .min();
        let distance = FAR.min(nearest.unwrap_or(FAR) + 1);
        if self.view().shaping(slot) != Shaping::Leaves(distance) {
            let state = (distance < FAR).then(|| i32::from(distance).into());
            let block = self
                .blocks
                .board
                .plain_block(slot)
                .with_java_state("distance", state);
            self.write(pos, Some(block), Noise::Loud);
        }
    }

    /// A block update for a block that has no node.
    pub(super) fn update_plain(&mut self, pos: Pos, slot: Slot) {
        match self.view().shaping(slot) {
            Shaping::PistonHead => self.update_piston_head(pos, slot),
            Shaping::Head => {
                let (view, mut power) = (self.view(), Strength::MIN);
                view.around(pos, None, true, &mut |feeder| {
                    view.raise(&mut power, feeder)
                });
                let block = self.blocks.board.plain_block(slot);
                self.write(
                    pos,
                    Some(block.with_java_state("powered", power.is_on().then_some(true.into()))),
                    Noise::Soft,
                );
            }
            _ => {}
        }
    }
}
