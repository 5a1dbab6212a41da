//! Forms groups, by following segments of wire across the edges of chunks.

use std::num::NonZeroU32;

use smallvec::SmallVec;

use super::{
    Anchor, Group, GroupId, Groups, Link, Patch, PatchId,
    pattern::{Segment, SegmentId},
};
use crate::world::{Chunk, ChunkPos};

/// In a world with more wired chunks than this, only the groups that run far are formed at once.
/// The others are when they are first needed, which most of a huge memory never is.
const HUGE: usize = if cfg!(test) { 3 } else { 4096 };
/// A wire that runs far crosses a row or a column of chunks whose number this divides.
const NET: i32 = 32;

impl Groups {
    pub(super) fn find_groups(&mut self) {
        let huge = self.patches.len() > HUGE;
        for patch in (0..self.patches.len() as u32).map(PatchId) {
            let ChunkPos(at) = self.patch(patch).at;
            if huge && at.x % NET != 0 && at.z % NET != 0 {
                continue;
            }
            let pattern = self.patch(patch).pattern.clone();
            for (index, segment) in pattern.segments.iter().enumerate() {
                let crosses =
                    index < pattern.bordering && usize::from(segment.cells) >= Chunk::SIDE;
                if !huge || crosses {
                    self.group_of(patch, SegmentId(index as u16));
                }
            }
        }
    }

    pub(super) fn group_of(&mut self, patch: PatchId, segment: SegmentId) -> GroupId {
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
        group.busy.shrink_to_fit();
        if id == next {
            self.groups.push(group);
        } else {
            self.groups[id.index()] = group;
        }
        id
    }

    /// Moves every segment connected to one into a group, or out of any, toggling their offsets.
    pub(super) fn relink(
        &mut self,
        patch: PatchId,
        segment: SegmentId,
        group: Option<GroupId>,
        toggle: bool,
        mut visit: impl FnMut(PatchId, &Segment),
    ) {
        let mut stack = SmallVec::<_, 16>::from(&[(patch, segment)]);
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
}
