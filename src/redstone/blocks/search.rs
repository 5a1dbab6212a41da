//! The search outward from a source for everything that it powers.

use super::{Board, Kind, Slot, Traits};
use crate::{
    redstone::graph::{Link, Port},
    world::{Dir, NodeId, Pos},
};

/// The dust on which a full signal shows its last level.
pub const MAX_DISTANCE: u8 = 14;

/// How power arrives at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Via {
    /// Straight from a source of this kind.
    Source(Kind),
    /// From dust that points at the cell, or lies on it.
    DustEnd,
    /// From dust that passes by.
    DustSide,
    /// Through a conductor that a source powers.
    Strong,
    /// Through a conductor that dust powers.
    Weak,
}

/// How dust joins what is around it, for each side in the order of [`Dir::HORIZONTAL`].
#[derive(Clone, Copy, Debug)]
pub struct DustShape {
    pub connections: [bool; 4],
    /// The dust that it passes power to by a step up and a step down.
    steps: [[Option<NodeId>; 2]; 4],
}

impl DustShape {
    /// The shape of the dust at a position, given its six neighbours and a way to look further.
    #[inline]
    pub fn of(pos: Pos, around: [Slot; 6], get: impl Fn(Pos) -> Slot) -> Self {
        let (below, above) = (around[Dir::Down as usize], around[Dir::Up as usize]);
        let mut shape = Self {
            connections: [false; 4],
            steps: [[None; 2]; 4],
        };
        for (side, dir) in Dir::HORIZONTAL.into_iter().enumerate() {
            let beside = around[dir as usize];
            let step = |vertical, over: Slot| {
                let slot =
                    (!over.has(Traits::CUTS_DUST)).then(|| get(pos.step(dir).step(vertical)));
                slot.filter(|slot| slot.kind == Kind::Dust).map(Slot::id)
            };
            let (up, down) = (step(Dir::Up, above), step(Dir::Down, beside));
            shape.connections[side] = attracts_dust(beside, dir) || up.or(down).is_some();
            shape.steps[side] = [up, down.filter(|_| !below.has(Traits::LEDGE))];
        }
        shape
    }

    /// Whether it feeds a conductor or an ordinary consumer on a side.
    pub fn points_at(self, side: usize) -> bool {
        !self.connections[(side + 1) % 4] && !self.connections[(side + 3) % 4]
    }
}

/// Whether dust bends towards a block that lies in a direction from it.
fn attracts_dust(slot: Slot, toward: Dir) -> bool {
    match slot.kind {
        Kind::Dust
        | Kind::Switch
        | Kind::Sensor
        | Kind::Emitter
        | Kind::Torch
        | Kind::Comparator => true,
        Kind::Repeater | Kind::Relay => slot.dir == toward || slot.dir == toward.opposite(),
        Kind::Observer => slot.dir == toward.opposite(),
        Kind::Piston => slot.dir != toward.opposite(),
        Kind::Empty
        | Kind::Plain
        | Kind::Moving
        | Kind::Hopper
        | Kind::Consumer
        | Kind::Passive => false,
    }
}

/// Whether a source feeds one of its sides, and whether it powers a conductor there strongly.
#[inline]
pub fn output(source: Slot, side: Dir) -> (bool, bool) {
    match source.kind {
        Kind::Switch => (true, side == source.dir),
        Kind::Sensor => (side != source.dir, side == Dir::Down),
        Kind::Emitter => (true, false),
        Kind::Torch => (side != source.dir, side == Dir::Up),
        _ => (side == source.dir, true),
    }
}

/// The port by which power that travels in a direction enters a block, if it does.
fn port(slot: Slot, travel: Dir, via: Via) -> Option<Port> {
    let from_diode = matches!(via, Via::Source(Kind::Repeater | Kind::Comparator));
    let from_dust = matches!(via, Via::DustEnd | Via::DustSide);
    let faces_back = slot.dir == travel.opposite();
    let at_side = travel.is_horizontal() && !faces_back;
    let enters = match slot.kind {
        Kind::Repeater | Kind::Comparator | Kind::Relay if slot.dir == travel => true,
        Kind::Repeater => return (at_side && from_diode).then_some(Port::Lock),
        Kind::Comparator => return (at_side && (from_diode || from_dust)).then_some(Port::Side),
        Kind::Dust => matches!(via, Via::Source(_) | Via::Strong),
        Kind::Torch => {
            faces_back && matches!(via, Via::Strong | Via::Weak | Via::Source(Kind::Emitter))
        }
        Kind::Piston => !faces_back,
        Kind::Hopper | Kind::Consumer => via != Via::DustSide,
        _ => false,
    };
    enters.then_some(Port::Main)
}

/// The working space of a search, kept to save allocations.
#[derive(Clone, Debug, Default)]
pub struct Search {
    links: Vec<Link>,
    /// The dust found so far, nearest first.
    dust: Vec<(Pos, Link)>,
    /// For each node, whether it is in `dust`.
    found: Vec<bool>,
    max_distance: u8,
}

/// A search in progress.
struct Walk<'a> {
    search: &'a mut Search,
    board: &'a Board,
    source: NodeId,
    distance: u8,
}

impl Search {
    /// The links of the source at a position, sorted, whatever its present strength.
    pub fn run(&mut self, board: &Board, pos: Pos, source: Slot, max_distance: u8) -> &[Link] {
        self.max_distance = max_distance;
        self.links.clear();
        let mut walk = Walk {
            search: self,
            board,
            source: source.id(),
            distance: 0,
        };
        walk.leave_source(pos, source);
        let mut next = 0;
        while let Some(&(pos, link)) = walk.search.dust.get(next) {
            walk.distance = link.distance;
            walk.leave_dust(pos);
            next += 1;
        }
        for (_, link) in self.dust.drain(..) {
            self.found[link.node.index()] = false;
            self.links.push(link);
        }
        self.links.sort_unstable();
        self.links.dedup_by_key(|link| (link.node, link.port));
        &self.links
    }

    fn find_dust(&mut self, pos: Pos, node: NodeId, distance: u8) {
        if self.found.len() <= node.index() {
            self.found.resize(node.index() + 1, false);
        }
        if distance <= self.max_distance && !std::mem::replace(&mut self.found[node.index()], true)
        {
            let port = Port::Main;
            let link = Link {
                node,
                port,
                distance,
            };
            self.dust.push((pos, link));
        }
    }
}

impl Walk<'_> {
    fn leave_source(&mut self, pos: Pos, source: Slot) {
        for dir in Dir::ALL {
            let (feeds, strongly) = output(source, dir);
            if feeds {
                let (to, slot) = (pos.step(dir), self.board.get(pos.step(dir)));
                self.feed(to, slot, dir, Via::Source(source.kind));
                if strongly {
                    self.conduct(to, slot, Via::Strong);
                }
            }
        }
    }

    fn leave_dust(&mut self, pos: Pos) {
        let around = self.board.around(pos);
        let shape = DustShape::of(pos, around, |pos| self.board.get(pos));
        let further = self.distance + 1;
        self.feed_from_dust(pos, around, Dir::Down);
        for (side, dir) in Dir::HORIZONTAL.into_iter().enumerate() {
            let (to, slot) = (pos.step(dir), around[dir as usize]);
            match slot.kind {
                Kind::Empty => {}
                Kind::Dust => self.search.find_dust(to, slot.id(), further),
                // Dust bends into a target and powers it, whatever else it connects to.
                Kind::Emitter => self.conduct(to, slot, Via::Weak),
                _ if shape.points_at(side) => self.feed_from_dust(pos, around, dir),
                _ => self.feed(to, slot, dir, Via::DustSide),
            }
            for (step, vertical) in shape.steps[side].into_iter().zip([Dir::Up, Dir::Down]) {
                if let Some(dust) = step {
                    self.search.find_dust(to.step(vertical), dust, further);
                }
            }
        }
    }

    fn feed_from_dust(&mut self, pos: Pos, around: [Slot; 6], dir: Dir) {
        self.feed(pos.step(dir), around[dir as usize], dir, Via::DustEnd);
        self.conduct(pos.step(dir), around[dir as usize], Via::Weak);
    }

    /// Passes power on from a block, if it is a conductor.
    fn conduct(&mut self, pos: Pos, slot: Slot, via: Via) {
        if slot.has(Traits::CONDUCTS) {
            for (dir, slot) in Dir::ALL.into_iter().zip(self.board.around(pos)) {
                self.feed(pos.step(dir), slot, dir, via);
            }
        }
    }

    #[inline]
    fn feed(&mut self, pos: Pos, slot: Slot, travel: Dir, via: Via) {
        let Some(port) = port(slot, travel, via) else {
            return;
        };
        match slot.kind {
            Kind::Dust => self.search.find_dust(pos, slot.id(), self.distance),
            Kind::Piston => self.feed_piston(pos, slot),
            _ => self.link(slot.id(), port),
        }
    }

    /// A piston's sources also put out the torches on it, and those do not power it.
    fn feed_piston(&mut self, pos: Pos, piston: Slot) {
        let around = self.board.around(pos);
        let torches = Dir::ALL.into_iter().filter_map(|dir| {
            let slot = around[dir as usize];
            slot.is(Kind::Torch, dir.opposite()).then(|| slot.id())
        });
        if torches.clone().all(|torch| torch != self.source) {
            self.link(piston.id(), Port::Main);
            torches.for_each(|torch| self.link(torch, Port::Main));
        }
    }

    fn link(&mut self, node: NodeId, port: Port) {
        self.search.links.push(Link {
            node,
            port,
            distance: self.distance,
        });
    }
}
