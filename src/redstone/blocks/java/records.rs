//! Counts each node's changes, and remembers when the last one came and from where.

use super::{
    super::{Circuit, Kind, Slot},
    Java, View,
};
use crate::{
    redstone::{Activity, CircuitGraph},
    world::{NodeId, Pos, Tick, minecraft::Part},
};

#[derive(Clone, Debug, Default)]
pub struct Records {
    /// Each node's, with what will be the cause of its next change.
    by_node: Vec<(Activity, Option<Pos>)>,
    /// The source whose change is being told.
    teller: Option<Pos>,
}

impl Records {
    #[inline(never)]
    fn blame(&mut self, id: NodeId) {
        self.of(id).1 = self.teller;
    }

    #[inline(never)]
    fn count(&mut self, id: NodeId, now: Tick, graph: &CircuitGraph) {
        let (node, (activity, cause)) = (&graph[id], self.of(id));
        let kind = node.block.part.kind();
        let cause = cause
            .take()
            .filter(|&cause| kind >= Kind::Torch && cause != node.pos);
        *activity = Activity {
            changes: activity.changes + 1,
            last: Some(now),
            cause,
        };
        if kind <= Kind::Observer {
            self.teller = Some(node.pos);
        }
    }

    #[inline]
    fn of(&mut self, id: NodeId) -> &mut (Activity, Option<Pos>) {
        if self.by_node.len() <= id.index() {
            self.by_node.resize(id.index() + 1, Default::default());
        }
        &mut self.by_node[id.index()]
    }
}

impl Java {
    /// Starts a new recording, or stops and discards the one being made.
    pub fn set_recording(&mut self, on: bool) {
        self.records = on.then(Records::default);
    }

    /// Forgets a node that has been broken.
    pub(in crate::redstone::blocks) fn forget(&mut self, id: NodeId) {
        if let Some(records) = &mut self.records {
            *records.of(id) = Default::default();
        }
    }
}

impl View<'_> {
    /// What a node has done, if a recording is being made and it is not dust.
    pub fn activity(self, id: NodeId) -> Option<Activity> {
        let (records, node) = (self.java().records.as_ref()?, &self.graph[id]);
        let mut activity = records
            .by_node
            .get(id.index())
            .map(|record| record.0)
            .unwrap_or_default();
        match node.block.part {
            Part::Dust(_) => return None,
            Part::Observer(own) => {
                activity.cause = activity.last.map(|_| node.pos.step(own.facing.opposite()))
            }
            _ => {}
        }
        Some(activity)
    }
}

impl Java {
    /// Puts a node's next change down to the source that has just changed.
    #[inline(always)]
    pub(super) fn blame(&mut self, id: NodeId) {
        if let Some(records) = &mut self.records {
            records.blame(id);
        }
    }

    #[inline(always)]
    pub(super) fn note_change(&mut self, id: NodeId, now: Tick, graph: &CircuitGraph) {
        if let Some(records) = &mut self.records {
            records.count(id, now, graph);
        }
    }
}

impl Circuit<'_> {
    pub(super) fn blame(&mut self, id: NodeId) {
        self.blocks.java.blame(id);
    }

    #[inline]
    pub(super) fn note_change(&mut self, id: NodeId) {
        self.blocks.java.note_change(id, self.now, self.graph);
    }

    /// A source that comes or goes is the cause of what follows.
    #[inline]
    pub(super) fn note_arrival(&mut self, pos: Pos, old: Slot, new: Slot) {
        if let Some(records) = &mut self.blocks.java.records
            && (old.is_source() || new.is_source())
        {
            records.teller = Some(pos);
        }
    }
}
