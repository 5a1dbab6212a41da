//! Counts each node's changes, and remembers when the last one came and from where.
//!
//! Folding carries on meanwhile: a torch or repeater that follows an on-or-off source changes
//! exactly when that source does, one redstone tick later. Dust is not recorded.

use super::{CircuitGraph, Moment, NodeId, Rule, fold::MAX_LAG};
use crate::world::{
    Engine, Pos, Tick,
    minecraft::{Part, Strength},
};

/// What a component has done since recording began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Activity {
    /// How often its strength has changed.
    pub changes: u64,
    /// The redstone tick in which the last change took effect.
    pub last: Option<Tick>,
    /// The source that brought that change about, or for an observer the cell that it watches.
    pub cause: Option<Pos>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record {
    /// Its changes. A folded node adds its source's, so that this may have wrapped below 0.
    changes: u64,
    /// The moment of its last change among those that its history may have forgotten, or 0.
    older: Moment,
    /// The source that caused the last change.
    cause: Option<Pos>,
}

impl CircuitGraph {
    /// Starts a new recording, or stops and discards the one being made.
    pub(super) fn start_recording(&mut self, on: bool) {
        self.records = None;
        for id in self.ids() {
            if on && self.signals[id.index()].rule != Rule::Dust {
                self.unfold(id);
            }
            self.warm(id);
        }
        self.records = on.then(|| vec![Record::default(); self.nodes.len()]);
    }

    /// Whether a recording could follow a node's changes if it were folded.
    pub(super) fn stays_recorded(&self, id: NodeId) -> bool {
        let has_levels = |id: NodeId| {
            use Part::*;
            let part = self[id].block.part;
            matches!(
                part,
                Comparator { .. } | Plate { .. } | DaylightSensor { .. } | Target
            )
        };
        self.records.is_none() || !(has_levels(id) || has_levels(self[id].inputs[0].node))
    }

    /// Notes the strength that a node is about to take, from inputs as they were at a moment.
    #[inline(never)]
    pub(super) fn record(&mut self, id: NodeId, strength: Strength, read: Moment) {
        let signal = &self.signals[id.index()];
        if signal.rule == Rule::Dust {
            return;
        }
        if strength == signal.history.latest() {
            return self.remember_last_change(id, self.clock - MAX_LAG);
        }
        // A producer that is switched back before it is read has not changed.
        let undone = strength == signal.history.at(self.clock - 1);
        let again = signal.history.latest() != signal.history.at(self.clock - 1);
        let old = self.record_of(id);
        let record = Record {
            changes: (old.changes + u64::from(!undone)).saturating_sub(again.into()),
            older: self.last_change(id, self.clock - MAX_LAG),
            cause: self.cause(id, read),
        };
        self.set_record(id, record);
    }

    /// Keeps the last change up to a moment, which a node's history is about to forget.
    pub(super) fn remember_last_change(&mut self, id: NodeId, by: Moment) {
        if self.records.is_some() {
            let older = self.last_change(id, by);
            self.set_record(
                id,
                Record {
                    older,
                    ..self.record_of(id)
                },
            );
        }
    }

    /// The source that changed last, and of several the strongest.
    fn cause(&self, id: NodeId, read: Moment) -> Option<Pos> {
        let (signal, inputs) = (&self.signals[id.index()], &self[id].inputs);
        let recency = |&nth: &usize| {
            let (root, lag) = match self.engine {
                Engine::Fast => signal.taps[nth].origin(),
                Engine::Reference => (inputs[nth].node, 0),
            };
            let changed = self.last_change(root, read - lag);
            (changed != 0).then_some((changed + lag, !inputs[nth].distance))
        };
        let nth = match inputs.len() {
            1 => 0,
            count => (0..count).max_by_key(recency)?,
        };
        Some(self[inputs[nth].node].pos)
    }

    /// Makes a node's record one that goes with being folded, or with not being so.
    pub(super) fn convert_record(&mut self, id: NodeId, folding: bool) {
        if self.records.is_none() || self.signals[id.index()].rule == Rule::Dust {
            return;
        }
        let source = self[id].inputs[0].node;
        let followed = self.changes(source, self.clock - 1);
        let mut record = self.record_of(id);
        if folding {
            record.changes = record.changes.wrapping_sub(followed);
            record.older = self.last_change(id, self.clock - MAX_LAG);
        } else {
            let (_, lag) = self.root_of(id);
            record.changes = record.changes.wrapping_add(followed);
            record.older = self.last_change(id, self.clock - (MAX_LAG - lag));
            record.cause = Some(self[source].pos);
        }
        self.set_record(id, record);
    }

    /// A node's changes up to a recent moment.
    fn changes(&self, id: NodeId, by: Moment) -> u64 {
        let (signal, counted) = (&self.signals[id.index()], self.record_of(id).changes);
        match signal.folded {
            true => counted.wrapping_add(self.changes(self[id].inputs[0].node, by - 1)),
            false => counted.wrapping_sub(signal.history.changes_after(by)),
        }
    }

    /// The moment of a node's last change up to a recent moment, or 0.
    fn last_change(&self, id: NodeId, by: Moment) -> Moment {
        let signal = &self.signals[id.index()];
        if signal.folded {
            let followed = self.last_change(self[id].inputs[0].node, by - 1) + 1;
            if followed > signal.history.since() {
                return followed;
            }
        }
        (signal.history.last_change(by)).unwrap_or(self.record_of(id).older)
    }

    fn record_of(&self, id: NodeId) -> Record {
        let record = self.records.as_ref().and_then(|all| all.get(id.index()));
        record.copied().unwrap_or_default()
    }

    pub(super) fn set_record(&mut self, id: NodeId, record: Record) {
        if let Some(records) = &mut self.records {
            records.resize(self.nodes.len(), Record::default());
            records[id.index()] = record;
        }
    }

    /// What a node has done, if a recording is being made and it is not dust.
    pub(in crate::redstone) fn activity(&self, id: NodeId) -> Option<Activity> {
        let signal = &self.signals[id.index()];
        self.records
            .as_ref()
            .filter(|_| signal.rule != Rule::Dust)?;
        let changes = self.changes(id, self.clock);
        let last = Some(self.last_change(id, self.clock)).filter(|&last| changes > 0 && last > 0);
        let cause = match self[id].block.part {
            Part::Observer { facing, .. } => Some(self[id].pos.step(facing.opposite())),
            _ if signal.folded => Some(self[self[id].inputs[0].node].pos),
            _ => self.record_of(id).cause,
        };
        // A producer's change waits for a cache phase; any other is made by the commit before.
        let made = |moment| self.tick_of(moment - u64::from(signal.rule != Rule::Driven));
        Some(Activity {
            changes,
            last: last.map(made),
            cause: last.and(cause),
        })
    }
}
