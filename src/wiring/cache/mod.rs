//! The cache of wire groups, which saves the fast engine from walking wires.
//!
//! A *group* is a connected run of one colour. Its *parity* says whether it has pulsed an odd number of
//! times, and a pulse only flips that bit. A *lazy* tile, such as a torch, is not touched: its true state
//! is its stored state, toggled once for each of its wires whose parity is odd.
//!
//! Groups are found a chunk at a time. A *patch* is a chunk that has wires, its *shape* is what matters
//! of its cells, and its *pattern* is the wires of that shape cut into connected *segments*. Segments
//! that meet at the edges of patches form a group.

mod edit;
mod forming;
mod lazy;
mod loose;
mod patches;
mod pattern;
mod shape;
mod view;

use std::{collections::BTreeSet, num::NonZeroU32, sync::Arc};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::flood::Routing;
use crate::world::{Chunk, ChunkPos, Colour, Pos, terraria::Hit};
use pattern::{Detail, Pattern, SegmentId};
use shape::{Node, Spot, Traits};

pub use lazy::toggled;
pub use loose::LooseEnd;

/// A wire group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroupId(NonZeroU32);

impl GroupId {
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A chunk that has wires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct PatchId(u32);

/// A node of a wire. Unlike a segment's number, it survives edits elsewhere in its chunk.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))]
struct Anchor {
    patch: PatchId,
    node: Node,
}

/// A connected run of one colour.
#[derive(Debug)]
pub struct Group {
    pub colour: Colour,
    /// The cells that the game would flood, a box counting once for each channel.
    pub cells: u32,
    /// The gates that pulse it, up to 255.
    pub gates: u8,
    /// The cells at which a pulse has more to do than flip the parity, up to 255.
    pub sinks: u8,
    /// Whether any tile shows its parity.
    pub shows: bool,
    /// Whether it has pulsed an odd number of times, as far as the cache has been told.
    pub odd: bool,
    anchor: Anchor,
    /// The segments in which a pulse has work to do.
    busy: SmallVec<Anchor, 2>,
}

/// A segment's group, once it is known, and whether its tiles lag one toggle behind that group.
#[derive(Clone, Copy, Debug, Default)]
struct Link(u32);

impl Link {
    fn new(group: Option<GroupId>, offset: bool) -> Self {
        Self(group.map_or(0, |group| group.0.get()) << 1 | u32::from(offset))
    }

    fn group(self) -> Option<GroupId> {
        NonZeroU32::new(self.0 >> 1).map(GroupId)
    }

    fn offset(self) -> bool {
        self.0 & 1 == 1
    }
}

#[derive(Debug)]
struct Patch {
    at: ChunkPos,
    pattern: Arc<Pattern>,
    /// By segment. Missing ones are the default.
    links: Vec<Link>,
    /// In the order of `Dir::HORIZONTAL`.
    neighbours: [Option<PatchId>; 4],
}

impl Patch {
    fn link(&self, segment: SegmentId) -> Link {
        self.links.get(segment.index()).copied().unwrap_or_default()
    }

    fn set_link(&mut self, segment: SegmentId, link: Link) {
        if segment.index() >= self.links.len() {
            let Pattern {
                bordering,
                segments,
                ..
            } = &*self.pattern;
            let length = if segment.index() < *bordering {
                *bordering
            } else {
                segments.len()
            };
            self.links.reserve_exact(length - self.links.len());
            self.links.resize(length, Link::default());
        }
        self.links[segment.index()] = link;
    }
}

/// Every wire group of a world.
#[derive(Debug)]
pub struct Groups {
    routing: Routing,
    /// What each of the grid's cell ids is to wiring.
    palette: Vec<(Traits, Spot)>,
    patches: Vec<Patch>,
    patch_at: FxHashMap<ChunkPos, PatchId>,
    groups: Vec<Group>,
    free: Vec<GroupId>,
    /// The cells of each chunk that a door may swing into, which pulses must therefore visit.
    doorways: FxHashMap<ChunkPos, BTreeSet<usize>>,
    /// Chunks whose pattern is out of date. Their stored cells are true.
    edited: FxHashSet<ChunkPos>,
}

impl Groups {
    fn patch(&self, id: PatchId) -> &Patch {
        &self.patches[id.0 as usize]
    }

    fn detail(&self, patch: PatchId) -> &Detail {
        self.patch(patch).pattern.detail()
    }

    /// The patch of a cell, and the segment of each colour at one of its nodes.
    fn segments_at(&self, pos: Pos, node: Node) -> Option<(PatchId, [Option<SegmentId>; 4])> {
        let patch = *self.patch_at.get(&ChunkPos::of(pos))?;
        let detail = self.detail(patch);
        Some((
            patch,
            Colour::ALL.map(|colour| detail.segment(node, colour)),
        ))
    }

    /// The group of each colour at a cell, each with whether the cell lags one toggle behind it.
    /// For a box, these are the groups of the channel that includes its top.
    pub fn at(&mut self, pos: Pos) -> [Option<(GroupId, bool)>; 4] {
        self.at_node(pos, Node::first(Chunk::index_of(pos)))
    }

    fn at_node(&mut self, pos: Pos, node: Node) -> [Option<(GroupId, bool)>; 4] {
        let Some((patch, segments)) = self.segments_at(pos, node) else {
            return [None; 4];
        };
        segments.map(|segment| {
            let segment = segment?;
            Some((
                self.group_of(patch, segment),
                self.patch(patch).link(segment).offset(),
            ))
        })
    }

    /// The groups of one colour at a cell: two for a box, else one at most.
    pub fn through(&mut self, pos: Pos, colour: Colour) -> impl Iterator<Item = GroupId> + use<> {
        let groups =
            Node::both(Chunk::index_of(pos)).map(|node| self.at_node(pos, node)[colour as usize]);
        groups.into_iter().flatten().map(|(group, _)| group)
    }

    pub fn get(&self, group: GroupId) -> &Group {
        &self.groups[group.index()]
    }

    /// Adds one pulse to a group's parity.
    pub fn flip(&mut self, group: GroupId) {
        self.groups[group.index()].odd ^= true;
    }

    /// One cell of a group.
    pub fn position(&self, group: GroupId) -> Pos {
        let Anchor { patch, node } = self.get(group).anchor;
        self.patch(patch).at.pos(node.cell())
    }

    /// The cells at which a pulse on a group may have more to do than toggle lazily.
    pub fn sinks(&self, id: GroupId) -> Vec<Hit> {
        let group = self.get(id);
        let mut sinks = Vec::new();
        for &Anchor { patch, node } in &group.busy {
            let (at, detail) = (self.patch(patch).at, self.detail(patch));
            let nodes = detail
                .segment(node, group.colour)
                .map_or(&[][..], |segment| detail.sinks(segment));
            sinks.extend(nodes.iter().map(|node| Hit {
                at: at.pos(node.cell()),
                horizontal: node.is_second(),
            }));
        }
        sinks
    }
}
