//! Wire groups: each connected run of one colour, with its parity and the tiles that it reaches.
//!
//! A pulse flips its group's parity and never walks the wire. A lazy tile's true state is its
//! stored state, toggled once for each of its wires whose parity is odd.

mod edit;
mod lazy;
mod loose;
mod pattern;
mod shape;
mod view;

use std::{collections::BTreeSet, num::NonZeroU32, sync::Arc};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{
    flood::{Hit, Routing},
    rules::swing_reach,
};
use crate::world::{Chunk, ChunkPos, Colour, Dir, Grid, Pos, Region};
use pattern::{Detail, Pattern, SegmentId};
use shape::{Node, Shape, Spot, Traits};

pub use lazy::toggled;
pub use loose::LooseEnd;

/// In a world with more wired chunks than this, a group of only short segments is found when it is
/// first needed. Most of a huge memory never is.
const HUGE: usize = if cfg!(test) { 3 } else { 4096 };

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
    busy: SmallVec<[Anchor; 2]>,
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
    /// In the order of [`Dir::HORIZONTAL`].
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
    pub fn new(grid: &Grid, routing: Routing) -> Self {
        let mut groups = Self {
            routing,
            palette: Vec::new(),
            patches: Vec::new(),
            patch_at: FxHashMap::default(),
            groups: Vec::new(),
            free: Vec::new(),
            doorways: FxHashMap::default(),
            edited: FxHashSet::default(),
        };
        groups.learn_palette(grid);
        for (pos, door) in grid.find(|cell| swing_reach(Pos::default(), cell.block).is_some()) {
            for pos in swing_reach(pos, door.block)
                .into_iter()
                .flat_map(Region::positions)
            {
                groups.add_doorway(pos);
            }
        }
        if groups
            .palette
            .iter()
            .any(|(cell, _)| !cell.wires.is_empty())
        {
            groups.add_patches(grid);
            groups.find_groups();
        }
        groups
    }

    fn learn_palette(&mut self, grid: &Grid) {
        let new = grid.palette().skip(self.palette.len());
        self.palette.extend(
            new.map(|cell| Traits::of(cell, self.routing))
                .map(|cell| (cell, cell.spot())),
        );
    }

    /// Says whether the cell is new to the list.
    fn add_doorway(&mut self, pos: Pos) -> bool {
        self.doorways
            .entry(ChunkPos::of(pos))
            .or_default()
            .insert(Chunk::index_of(pos))
    }

    fn shape(&self, grid: &Grid, at: ChunkPos) -> Shape {
        Shape::of(
            grid,
            at,
            &self.palette,
            self.routing,
            self.doorways.get(&at),
        )
    }

    fn add_patches(&mut self, grid: &Grid) {
        let mut shapes = IndexSet::<Shape, FxBuildHasher>::default();
        let mut by_chunks = FxHashMap::default();
        let mut shape_of = |at: ChunkPos| {
            let is_special = self.routing.clips(at.region()) || self.doorways.contains_key(&at);
            let key = (
                shape::column(grid, at).map(std::ptr::from_ref),
                is_special.then_some(at),
            );
            *by_chunks.entry(key).or_insert_with(|| {
                let shape = self.shape(grid, at);
                shape
                    .0
                    .iter()
                    .any(|spot| !spot.wires().is_empty())
                    .then(|| shapes.insert_full(shape).0)
            })
        };
        let wired: Vec<_> = grid
            .chunks()
            .filter_map(|(at, _)| Some((at, shape_of(at)?)))
            .collect();
        let patterns: Vec<_> = shapes
            .into_iter()
            .map(|shape| Arc::new(Pattern::new(shape)))
            .collect();
        self.patches.reserve_exact(wired.len());
        for (at, shape) in wired {
            self.add_patch(at, patterns[shape].clone());
        }
    }

    fn add_patch(&mut self, at: ChunkPos, pattern: Arc<Pattern>) {
        let id = PatchId(self.patches.len() as u32);
        let neighbours = Dir::HORIZONTAL.map(|dir| self.patch_at.get(&at.step(dir)).copied());
        for (side, neighbour) in neighbours.into_iter().enumerate() {
            if let Some(neighbour) = neighbour {
                self.patches[neighbour.0 as usize].neighbours[side ^ 2] = Some(id);
            }
        }
        self.patch_at.insert(at, id);
        self.patches.push(Patch {
            at,
            pattern,
            links: Vec::new(),
            neighbours,
        });
    }

    fn find_groups(&mut self) {
        let huge = self.patches.len() > HUGE;
        for patch in (0..self.patches.len() as u32).map(PatchId) {
            let pattern = self.patch(patch).pattern.clone();
            let considered = if huge {
                pattern.bordering
            } else {
                pattern.segments.len()
            };
            for (index, segment) in pattern.segments[..considered].iter().enumerate() {
                if !huge || usize::from(segment.cells) >= Chunk::SIDE {
                    self.group_of(patch, SegmentId(index as u16));
                }
            }
        }
    }

    fn patch(&self, id: PatchId) -> &Patch {
        &self.patches[id.0 as usize]
    }

    fn detail(&self, patch: PatchId) -> &Detail {
        self.patch(patch).pattern.detail()
    }

    fn group_of(&mut self, patch: PatchId, segment: SegmentId) -> GroupId {
        self.patch(patch)
            .link(segment)
            .group()
            .unwrap_or_else(|| self.form_group(patch, segment))
    }

    fn form_group(&mut self, patch: PatchId, segment: SegmentId) -> GroupId {
        let next = GroupId(NonZeroU32::MIN.saturating_add(self.groups.len() as u32));
        let id = self.free.pop().unwrap_or(next);
        let first = &self.patch(patch).pattern.segments[segment.index()];
        let anchor = Anchor {
            patch,
            node: first.node,
        };
        let mut group = Group {
            colour: first.colour,
            cells: 0,
            gates: 0,
            sinks: 0,
            shows: false,
            odd: false,
            anchor,
            busy: SmallVec::new(),
        };
        self.relink(patch, segment, Some(id), false, |patch, segment| {
            group.cells = group.cells.saturating_add(segment.cells.into());
            group.gates = group.gates.saturating_add(segment.gates);
            group.sinks = group.sinks.saturating_add(segment.sinks);
            group.shows |= segment.shows;
            if segment.sinks > 0 {
                group.busy.push(Anchor {
                    patch,
                    node: segment.node,
                });
            }
        });
        if id == next {
            self.groups.push(group);
        } else {
            self.groups[id.index()] = group;
        }
        id
    }

    /// Moves every segment connected to one into a group, or out of any, toggling their offsets.
    fn relink(
        &mut self,
        patch: PatchId,
        segment: SegmentId,
        group: Option<GroupId>,
        toggle: bool,
        mut visit: impl FnMut(PatchId, &pattern::Segment),
    ) {
        let mut stack = SmallVec::<[_; 16]>::from_slice(&[(patch, segment)]);
        while let Some((id, segment)) = stack.pop() {
            let patch = &mut self.patches[id.0 as usize];
            let link = patch.link(segment);
            if link.group() == group {
                continue;
            }
            patch.set_link(segment, Link::new(group, link.offset() ^ toggle));
            let Patch {
                pattern,
                neighbours,
                ..
            } = self.patch(id);
            let info = &pattern.segments[segment.index()];
            visit(id, info);
            for port in pattern.ports(segment) {
                let Some(next) = neighbours[port.side()] else {
                    continue;
                };
                if let Some(joined) = self
                    .patch(next)
                    .pattern
                    .segment_at(port.facing(), info.colour)
                {
                    stack.push((next, joined));
                }
            }
        }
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
