//! Wires that lack one end: something to pulse them, or something to respond.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    Groups, PatchId,
    pattern::{Pattern, SegmentId},
    shape::Node,
};
use crate::world::{Chunk, Colour, Grid, Pos, Roles, terraria::Response};

/// A tile whose wire does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LooseEnd {
    /// The tile; one of them, if the wire has several.
    pub at: Pos,
    /// The wire.
    pub colour: Colour,
    /// Whether the tile sends pulses that reach nothing. If not, it waits for ones that never come.
    pub sends: bool,
}

/// One sender and one responder on a wire. A tile that is both counts as a sender first.
#[derive(Clone, Copy)]
struct Ends<P> {
    sender: Option<P>,
    responder: Option<P>,
}

impl<P: Copy + PartialEq> Ends<P> {
    const NONE: Self = Self {
        sender: None,
        responder: None,
    };

    /// Keeps two different tiles if there are two, since a timer cannot pulse itself.
    fn add(&mut self, other: Self) {
        if self.sender.is_none() || self.sender == self.responder {
            self.sender = other.sender.or(self.sender);
        }
        if self.responder.is_none() || self.sender == self.responder {
            self.responder = other.responder.or(self.responder);
        }
    }

    /// The only end, and whether it sends.
    fn loose(self) -> Option<(P, bool)> {
        match (self.sender, self.responder) {
            (Some(sender), responder) if responder.is_none_or(|at| at == sender) => {
                Some((sender, true))
            }
            (None, Some(responder)) => Some((responder, false)),
            _ => None,
        }
    }
}

impl Groups {
    /// The ends of each segment of a pattern, by their index in the chunk.
    fn segment_ends(&self, pattern: &Pattern, chunk: &Chunk, sends: &[bool]) -> Vec<Ends<u16>> {
        let detail = pattern.detail();
        let mut ends = vec![Ends::NONE; pattern.segments.len()];
        for (index, id) in chunk.0.iter().enumerate() {
            let (traits, _) = self.palette[id.index()];
            let own = Ends {
                sender: sends[id.index()].then_some(index as u16),
                responder: (traits.response != Response::None).then_some(index as u16),
            };
            if own.sender.or(own.responder).is_some() {
                let nodes = itertools::iproduct!(Node::both(index), traits.wires.colours());
                for segment in nodes.filter_map(|(node, colour)| detail.segment(node, colour)) {
                    ends[segment.index()].add(own);
                }
            }
        }
        ends
    }

    /// Every wire that has only senders or only responders. Identical chunks are looked at once.
    pub fn loose_ends(mut self, grid: &Grid) -> Vec<LooseEnd> {
        let sends: Vec<_> = grid
            .palette()
            .map(|cell| cell.block.roles().contains(Roles::TRIGGER))
            .collect();
        let mut by_pattern = FxHashMap::default();
        let mut by_group = Vec::new();
        let mut found = Vec::new();
        let mut judge = |ends: Ends<Pos>, colour| {
            found.extend(
                ends.loose()
                    .map(|(at, sends)| LooseEnd { at, colour, sends }),
            );
        };
        for id in (0..self.patches.len() as u32).map(PatchId) {
            let (at, pattern) = (self.patch(id).at, self.patch(id).pattern.clone());
            let chunk = grid.chunk(at).map_or(&Chunk::EMPTY, |chunk| chunk);
            let ends = by_pattern
                .entry((Arc::as_ptr(&pattern), std::ptr::from_ref(chunk)))
                .or_insert_with(|| self.segment_ends(&pattern, chunk, &sends));
            for (segment, ends) in ends.iter().enumerate() {
                let [sender, responder] =
                    [ends.sender, ends.responder].map(|index| Some(at.pos(index?.into())));
                let (ends, colour) = (Ends { sender, responder }, pattern.segments[segment].colour);
                if segment >= pattern.bordering {
                    judge(ends, colour);
                } else if sender.or(responder).is_some() {
                    let group = self.group_of(id, SegmentId(segment as u16)).index();
                    by_group.resize(by_group.len().max(group + 1), Ends::NONE);
                    by_group[group].add(ends);
                }
            }
        }
        by_group
            .into_iter()
            .zip(&self.groups)
            .for_each(|(ends, group)| judge(ends, group.colour));
        found
    }
}
