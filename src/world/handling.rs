//! How blocks answer a player: what a click does, which cells belong together, and what rests on
//! what. The engines and the editor both take these rules from here.

use std::mem::discriminant;

use rustc_hash::FxHashMap;

use super::{
    Block, Dir, Placed, Pos,
    minecraft::{
        Arm, Mobility, Part,
        parts::{Kind, Support},
    },
    terraria::{Behaviour, Frame, Tile},
};

/// What a click on a block does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    /// Flips, presses or opens it.
    Use,
    /// Steps it to its next setting, which changes the design and not just the run.
    Adjust,
    /// Shows its items or its text, to be edited.
    Open,
    /// Stands in for a mob that steps on it, or off it if it is pressed.
    Step {
        /// Whether the mob steps on.
        on: bool,
    },
    /// Stands in for an arrow.
    Shoot,
}

impl Block {
    /// What a click does, even with another block in hand.
    pub fn click(self) -> Option<Click> {
        match self {
            Self::Air => None,
            Self::Minecraft(block) => match block.part {
                Part::Target(_) => Some(Click::Shoot),
                part if part.adjusted().is_some() => Some(Click::Adjust),
                part if part.slots().is_some() => Some(Click::Open),
                part if part.is_stood_on() => Some(Click::Step {
                    on: part.is_on() != Some(true),
                }),
                part => part.is_usable().then_some(Click::Use),
            },
            Self::Terraria(tile) => {
                use Behaviour::*;
                match tile.behaviour() {
                    Announcement => Some(Click::Open),
                    Switch(_) | Button | Detonator | Timer | Door | Trapdoor | TallGate => {
                        Some(Click::Use)
                    }
                    _ => None,
                }
            }
        }
    }

    /// The block at its next setting, if it has settings.
    pub fn adjusted(self) -> Option<Self> {
        let block = self.minecraft()?;
        Some(block.with_part(block.part.adjusted()?).into())
    }

    /// Whether it breaks when a neighbour arrives on one of its sides: it has lost its support, its
    /// other half or its gate.
    pub fn breaks_beside(self, side: Dir, neighbour: Self) -> bool {
        match self {
            Self::Air => false,
            Self::Minecraft(block) => block.part.breaks_beside(side, || neighbour.part()),
            Self::Terraria(tile) => {
                let holds_lamp = |below: Tile| below.lamp().is_some() || below.gate().is_some();
                side == Dir::South
                    && tile.lamp().is_some()
                    && !neighbour.tile().is_some_and(holds_lamp)
            }
        }
    }

    /// The cells of the object at a position: a whole Terraria tile, both halves of a door, or a
    /// piston with its head.
    pub fn object_at(pos: Pos, block_at: impl Fn(Pos) -> Self) -> Vec<Pos> {
        if let Some(tile) = block_at(pos).tile() {
            let same = |&at: &Pos| block_at(at).tile().is_some_and(|other| other.id == tile.id);
            return tile.area(pos).positions().filter(same).collect();
        }
        let half = |pos| block_at(pos).part()?.partner_side();
        let other = half(pos).filter(|&side| half(pos.step(side)) == Some(side.opposite()));
        Vec::from_iter([pos].into_iter().chain(other.map(|side| pos.step(side))))
    }

    /// Joins each chest among some blocks that are being placed to a single one beside it, and adds
    /// those that change. A chest that is loaded, pasted or pushed joins nothing.
    pub fn join_chests(changes: &mut Vec<(Pos, Placed)>, placed_at: impl Fn(Pos) -> Placed) {
        let is_chest = |placed: &Placed| {
            placed
                .cell
                .block
                .part()
                .is_some_and(|it| it.half().is_some())
        };
        if !changes.iter().any(|(_, placed)| is_chest(placed)) {
            return;
        }
        let mut index =
            FxHashMap::from_iter(changes.iter().enumerate().map(|(nth, it)| (it.0, nth)));
        let count = changes.len();
        for nth in 0..count {
            for side in [Dir::West, Dir::North, Dir::East, Dir::South] {
                let (at, own) = (changes[nth].0.step(side), changes[nth].1.cell.block);
                let mut other = match index.get(&at) {
                    // It is not there yet.
                    Some(&later) if (nth..count).contains(&later) => continue,
                    Some(&known) => changes[known].1.clone(),
                    None => placed_at(at),
                };
                let both = own.minecraft().zip(other.cell.block.minecraft());
                let Some((own, first)) = both.and_then(|(own, first)| own.joined_to(first, side))
                else {
                    continue;
                };
                (changes[nth].1.cell.block, other.cell.block) = (own.into(), first.into());
                match *index.entry(at).or_insert(changes.len()) {
                    new if new == changes.len() => changes.push((at, other)),
                    known => changes[known].1 = other,
                }
            }
        }
    }

    /// Whether a run could have turned one block into the other, as when a door opens.
    pub fn is_same_kind(self, other: Self) -> bool {
        match (self.tile(), other.tile()) {
            _ if self == other => true,
            (Some(a), Some(b)) if a.behaviour() != Behaviour::Inert => {
                discriminant(&a.behaviour()) == discriminant(&b.behaviour())
            }
            _ => self.name() == other.name(),
        }
    }

    /// The block to place for another like this one: with its settings, but none of its power.
    pub fn as_placed(self) -> Option<Self> {
        match self {
            Self::Air => None,
            Self::Minecraft(block) => block.as_placed().map(Self::from),
            Self::Terraria(tile) => {
                let Pos { x, z, .. } = tile.offset();
                let back = Frame::at(-x as i16, -z as i16);
                Some(tile.with_frame(tile.frame.shifted(back.x, back.y)).into())
            }
        }
    }
}

impl Part {
    /// The side on which it needs a block to rest on or hang from.
    pub(crate) fn support_side(self) -> Option<Dir> {
        match self.support() {
            Support::None => None,
            Support::Floor => Some(Dir::Down),
            Support::Side(side) => Some(side),
        }
    }

    /// See [`Block::breaks_beside`]. The neighbour is looked up only if that side matters.
    #[inline]
    pub(crate) fn breaks_beside(self, side: Dir, neighbour: impl FnOnce() -> Option<Self>) -> bool {
        if self.partner_side() == Some(side) {
            return !neighbour().is_some_and(|other| self.is_partner(other));
        }
        let holds = |other: Self| match self.support() {
            Support::Side(_) => {
                other.kind() != Kind::Moving && other.material().mobility != Mobility::Breaks
            }
            Support::Floor | Support::None => other.material().holds_dust,
        };
        self.support_side() == Some(side) && !neighbour().is_some_and(holds)
    }

    /// What it is once its piston's stroke is over. A moving block is then the one that it carries.
    pub fn after_stroke(mut self) -> Option<Self> {
        match &mut self {
            Self::Moving(_) => return None,
            Self::Piston(piston) if piston.arm.is_out() => piston.arm = Arm::Extended,
            Self::Piston(piston) => piston.arm = Arm::Retracted,
            _ => {}
        }
        Some(self)
    }
}
