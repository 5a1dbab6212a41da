//! Reading power. Nothing stores it but sources and dust: a receiver looks around each time.

use super::{
    super::{Kind, Slot, Traits, output},
    View,
};
use crate::{
    redstone::Port,
    world::{
        Dir, NodeId, Pos,
        minecraft::{Part, Strength},
    },
};

/// A source or dust whose level arrives at a receiver with no loss.
#[derive(Clone, Copy, Debug)]
pub struct Feeder {
    pub id: NodeId,
    /// Where dust lies and the way that it must point, which is costly to work out.
    pointing: Option<(Pos, Dir)>,
}

impl From<Slot> for Feeder {
    fn from(slot: Slot) -> Self {
        Self {
            id: slot.id(),
            pointing: None,
        }
    }
}

impl View<'_> {
    /// What a source gives, or dust carries.
    #[inline]
    pub fn level(self, id: NodeId) -> Strength {
        match self.java().gates[id.index()].is_derived {
            true => self.java().derived(id),
            false => self.java().levels[id.index()],
        }
    }

    #[inline]
    pub(super) fn reaches(self, feeder: Feeder) -> bool {
        feeder
            .pointing
            .is_none_or(|(pos, side)| self.dust_points(pos, feeder.id, side))
    }

    /// Raises a strength to a feeder's, if that is more.
    #[inline]
    pub(super) fn raise(self, strength: &mut Strength, feeder: Feeder) {
        let level = self.level(feeder.id);
        if level > *strength && self.reaches(feeder) {
            *strength = level;
        }
    }

    /// The strength at one port of the block in a cell.
    #[inline]
    pub fn input(self, pos: Pos, slot: Slot, port: Port) -> Strength {
        let mut strength = Strength::MIN;
        self.feeders(pos, slot, port, &mut |feeder| {
            self.raise(&mut strength, feeder)
        });
        strength
    }

    /// What the block in a cell takes, or else what it gives.
    pub fn power(self, pos: Pos, slot: Slot) -> Strength {
        let mut strength = Strength::MIN;
        match slot.kind {
            Kind::Piston | Kind::Hopper | Kind::Consumer => {
                return self.input(pos, slot, Port::Main);
            }
            Kind::Empty | Kind::Plain | Kind::Moving | Kind::Passive => {}
            _ => return self.level(slot.id()),
        }
        if slot.has(Traits::CONDUCTS) {
            self.through(pos, true, &mut |feeder| self.raise(&mut strength, feeder));
        }
        strength
    }

    /// Visits the feeders of one port of the block in a cell. Dust's are only the sources.
    #[inline]
    pub(super) fn feeders(self, pos: Pos, slot: Slot, port: Port, visit: &mut impl FnMut(Feeder)) {
        let board = &self.blocks.board;
        match (slot.kind, port) {
            (Kind::Dust, Port::Main) => self.around(pos, None, false, visit),
            (Kind::Torch, Port::Main) => {
                let support = pos.step(slot.dir);
                self.offers(
                    support,
                    board.get(support),
                    slot.dir.opposite(),
                    true,
                    visit,
                );
            }
            (Kind::Repeater | Kind::Comparator | Kind::Relay, Port::Main) => {
                let behind = pos.step(slot.dir.opposite());
                match board.get(behind) {
                    dust if dust.kind == Kind::Dust => visit(dust.into()),
                    other => self.offers(behind, other, slot.dir, true, visit),
                }
            }
            (Kind::Repeater, Port::Lock) | (Kind::Comparator, Port::Side) => {
                for side in [slot.dir.clockwise(), slot.dir.clockwise().opposite()] {
                    let beside = board.get(pos.step(side));
                    let counts = match beside.kind {
                        Kind::Repeater | Kind::Comparator => beside.dir == side.opposite(),
                        _ if port == Port::Lock => false,
                        Kind::Dust => true,
                        Kind::Emitter => {
                            matches!(self.graph[beside.id()].block.part, Part::RedstoneBlock(_))
                        }
                        _ => beside.is_source() && output(beside, side.opposite()) == (true, true),
                    };
                    if counts {
                        visit(beside.into());
                    }
                }
            }
            (Kind::Piston | Kind::Hopper | Kind::Consumer, Port::Main) => {
                self.beside(pos, slot, visit);
                if slot.kind == Kind::Piston
                    || self.graph[slot.id()].block.part.is_quasi_connected()
                {
                    self.around(pos.step(Dir::Up), Some(Dir::Down), true, visit);
                }
            }
            _ => {}
        }
    }

    /// Visits the feeders of a consumer, but for those of the cell above it.
    #[inline]
    pub(super) fn beside(self, pos: Pos, consumer: Slot, visit: &mut impl FnMut(Feeder)) {
        self.around(
            pos,
            (consumer.kind == Kind::Piston).then_some(consumer.dir),
            true,
            visit,
        );
    }

    /// Visits what the six cells around one offer it, but for one side.
    #[inline]
    pub(super) fn around(
        self,
        pos: Pos,
        except: Option<Dir>,
        with_dust: bool,
        visit: &mut impl FnMut(Feeder),
    ) {
        for (side, slot) in Dir::ALL.into_iter().zip(self.blocks.board.around(pos)) {
            if slot.kind != Kind::Empty && except != Some(side) {
                self.offers(pos.step(side), slot, side.opposite(), with_dust, visit);
            }
        }
    }

    /// Visits what a cell offers towards one side: its own power, and any that it conducts.
    #[inline(always)]
    fn offers(
        self,
        pos: Pos,
        slot: Slot,
        toward: Dir,
        with_dust: bool,
        visit: &mut impl FnMut(Feeder),
    ) {
        if slot.kind == Kind::Dust {
            dust_offers(pos, slot, toward, with_dust, visit);
        } else if slot.is_source() && output(slot, toward).0 {
            visit(slot.into());
        }
        if slot.has(Traits::CONDUCTS) {
            self.through(pos, with_dust, visit);
        }
    }

    /// Visits what powers a conductor strongly.
    #[inline]
    fn through(self, pos: Pos, with_dust: bool, visit: &mut impl FnMut(Feeder)) {
        for (side, slot) in Dir::ALL.into_iter().zip(self.blocks.board.around(pos)) {
            if slot.kind == Kind::Dust {
                dust_offers(pos.step(side), slot, side.opposite(), with_dust, visit);
            } else if slot.is_source() && output(slot, side.opposite()) == (true, true) {
                visit(slot.into());
            }
        }
    }
}

#[inline(always)]
fn dust_offers(pos: Pos, dust: Slot, toward: Dir, counts: bool, visit: &mut impl FnMut(Feeder)) {
    if counts && toward != Dir::Up {
        visit(Feeder {
            id: dust.id(),
            pointing: (toward != Dir::Down).then_some((pos, toward)),
        });
    }
}
