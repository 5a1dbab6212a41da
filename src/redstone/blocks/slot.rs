//! A cell, boiled down to what searches and pistons ask about it.

use bitflags::bitflags;

use crate::world::{
    Dir, NodeId,
    minecraft::{
        Joint, Material, Mobility, Part, Substance,
        parts::{Kind, Support},
    },
};

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u16 {
        const CONDUCTS = 1;
        const CUTS_DUST = 1 << 1;
        const HOLDS_DUST = 1 << 2;
        /// Dust on top of it passes no power down a step.
        const LEDGE = 1 << 3;
        /// It breaks if a certain neighbour goes.
        const DEPENDENT = 1 << 4;
        /// A comparator can read it.
        const READABLE = 1 << 5;
        const SLIME = 1 << 6;
        const HONEY = 1 << 7;
        /// It must hear of changes beside it.
        const ALERT = 1 << 8;
        /// Under Java's rules, a block update may do something to it.
        const UPDATED = 1 << 9;
        /// The same for a shape update.
        const RESHAPED = 1 << 10;
    }
}

/// A slot's [`Joint`] and [`Mobility`] lie above its traits, which keeps it to eight bytes.
const JOINT_SHIFT: u32 = 11;
const MOBILITY_SHIFT: u32 = 14;

/// One cell of the [`Board`](super::Board).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub kind: Kind,
    /// Its facing or its support, or where it powers strongly; down if it has none of those.
    pub dir: Dir,
    pub traits: Traits,
    /// Its node, or its place among the board's plain blocks or the moving ones.
    pub index: u32,
}

impl Slot {
    pub const EMPTY: Self = Self {
        kind: Kind::Empty,
        dir: Dir::Down,
        traits: Traits::empty(),
        index: 0,
    };

    #[inline]
    pub fn new(part: Part, index: usize) -> Self {
        Self::made_of(part, part.material(), index)
    }

    /// The same under Java's rules.
    pub fn java(part: Part, material: Material, index: usize) -> Self {
        use Kind::*;
        let mut slot = Self::made_of(part, material, index);
        let is_updated = matches!(
            slot.kind,
            Dust | Torch | Repeater | Comparator | Relay | Piston | Hopper | Consumer
        );
        let is_reshaped = slot.has(Traits::DEPENDENT | Traits::ALERT)
            || matches!(part, Part::Observer(_) | Part::NoteBlock(_));
        slot.traits.set(Traits::UPDATED, is_updated);
        slot.traits
            .set(Traits::RESHAPED, is_reshaped && slot.kind != Piston);
        slot
    }

    #[inline]
    fn made_of(part: Part, material: Material, index: usize) -> Self {
        let sticky = |substance| part.substance() == Some(substance);
        let classes =
            (material.joint as u16) << JOINT_SHIFT | (material.mobility as u16) << MOBILITY_SHIFT;
        let mut traits = Traits::from_bits_retain(classes);
        traits.set(Traits::ALERT, part.watches_neighbours());
        traits.set(Traits::CONDUCTS, material.conducts);
        traits.set(Traits::CUTS_DUST, material.cuts_dust);
        traits.set(Traits::HOLDS_DUST, material.holds_dust);
        traits.set(Traits::LEDGE, material.holds_dust && !material.steps_down);
        traits.set(
            Traits::DEPENDENT,
            part.support() != Support::None || part.partner_side().is_some(),
        );
        traits.set(
            Traits::READABLE,
            part.reading(&[]).is_some() || part.has_inventory(),
        );
        traits.set(Traits::SLIME, sticky(Substance::Slime));
        traits.set(Traits::HONEY, sticky(Substance::Honey));
        Self {
            kind: part.kind(),
            dir: part.aim(),
            traits,
            index: index as u32,
        }
    }

    #[inline]
    pub fn mobility(self) -> Mobility {
        Mobility::from_repr((self.traits.bits() >> MOBILITY_SHIFT) as u8)
            .unwrap_or(Mobility::Breaks)
    }

    pub fn joint(self) -> Joint {
        Joint::from_repr((self.traits.bits() >> JOINT_SHIFT) as u8 & 7).unwrap_or(Joint::None)
    }

    pub fn has(self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }

    pub fn node(self) -> Option<NodeId> {
        (self.kind >= Kind::Dust).then(|| self.id())
    }

    /// The node of a slot whose kind has one.
    pub fn id(self) -> NodeId {
        NodeId::new(self.index as usize)
    }

    pub fn is_source(self) -> bool {
        (Kind::Switch..=Kind::Observer).contains(&self.kind)
    }

    /// Whether it is of this kind, with this facing or support.
    pub fn is(self, kind: Kind, dir: Dir) -> bool {
        self.kind == kind && self.dir == dir
    }
}
