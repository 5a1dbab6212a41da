//! Counts each node's changes, and remembers when the last one came and from where.
//!
//! Folding carries on meanwhile: a torch or repeater that follows an on-or-off source changes
//! exactly when that source does, one redstone tick later. Dust is not recorded.

use itertools::Itertools;

use super::{CircuitGraph, Moment, NodeId, Rule, fold::MAX_LAG};
use crate::world::{
    Engine, Pos, Roles, Tick,
    minecraft::{Part, Strength, parts},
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
    cause: Cause,
}

/// The source that caused a node's last change.
#[derive(Clone, Copy, Debug)]
enum Cause {
    /// Its place among the node's inputs, which is quick to note, while those stay as they are.
    Input(u32),
    Pinned(Option<Pos>),
}

impl Default for Cause {
    fn default() -> Self {
        Self::Input(0)
    }
}

impl CircuitGraph {
    /// Starts a new recording, or stops and discards the one being made.
    pub(super) fn start_recording(&mut self, on: bool) {
        self.records = None;
        for id in self.ids() {
            if on && !self.signals[id.index()].rule.is_dust() {
                self.unfold(id);
            }
            self.warm(id);
        }
        self.records = on.then(|| vec![Record::default(); self.nodes.len()]);
    }

    /// Whether a recording could follow a node's changes if it were folded.
    pub(super) fn stays_recorded(&self, id: NodeId) -> bool {
        let has_levels = |id: NodeId| {
            let part = self[id].block.part;
            part.roles().intersects(Roles::PRODUCER | Roles::CAPACITOR) && !part.is_binary()
        };
        self.records.is_none() || !(has_levels(id) || has_levels(self[id].inputs[0].node))
    }

    /// Notes the strength that a node is about to take, from inputs as they were at a moment.
    #[inline(never)]
    pub(super) fn record(&mut self, id: NodeId, strength: Strength, read: Moment) {
        let signal = &self.signals[id.index()];
        if signal.rule.is_dust() {
            return;
        }

        // A producer that is switched back before it is read has not changed.
        let history = self.history(id);
        let undone = strength == history.at(self.clock - 1);
        let again = history.latest() != history.at(self.clock - 1);
        let old = self.record_of(id);
        let record = Record {
            changes: (old.changes + u64::from(!undone)).saturating_sub(again.into()),
            older: (history.last_change(self.clock - MAX_LAG)).unwrap_or(old.older),
            cause: Cause::Input(self.latest_input(id, read) as u32),
        };
        self.set_record(id, record);
    }

    /// Keeps a node's last change and its cause, as it leaves the circuit and loses its history.
    #[inline]
    pub(super) fn remember_last_change(&mut self, id: NodeId) {
        if self.records.is_some() {
            self.pin_cause(id);
            let older = self.last_change(id, self.clock);
            self.set_record(
                id,
                Record {
                    older,
                    ..self.record_of(id)
                },
            );
        }
    }

    /// Keeps the cause of a node's last change, as its inputs are about to change.
    #[inline]
    pub(super) fn pin_cause(&mut self, id: NodeId) {
        if self.records.is_some() {
            let record = self.record_of(id);
            let cause = Cause::Pinned(self.locate(id, record.cause));
            self.set_record(id, Record { cause, ..record });
        }
    }

    fn locate(&self, id: NodeId, cause: Cause) -> Option<Pos> {
        match cause {
            Cause::Input(nth) => Some(self[self[id].inputs.get(nth as usize)?.node].pos),
            Cause::Pinned(pos) => pos,
        }
    }

    /// Which of a node's inputs had changed last by a moment.
    fn latest_input(&self, id: NodeId, read: Moment) -> usize {
        let arrival = |root: NodeId, lag: u64| {
            let changed = self.history(root).last_change(read - lag);
            match changed.unwrap_or_else(|| self.record_of(root).older) {
                0 => 0,
                changed => changed + lag,
            }
        };
        let latest = match (self.engine, self.gates[id.index()].used_taps()) {
            (Engine::Reference, _) => self[id]
                .inputs
                .iter()
                .map(|link| arrival(link.node, 0))
                .position_max(),
            (Engine::Fast, [] | [_]) => None,
            (Engine::Fast, taps) => taps
                .iter()
                .chain(self.more_taps(id))
                .map(|tap| arrival(tap.root, tap.lag.into()))
                .position_max(),
        };
        latest.unwrap_or(0)
    }

    /// Makes a node's record one that goes with being folded, or with not being so.
    pub(super) fn convert_record(&mut self, id: NodeId, folding: bool) {
        if self.records.is_none() || self.signals[id.index()].rule.is_dust() {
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
            record.cause = Cause::Input(0);
        }
        self.set_record(id, record);
    }

    /// A node's changes up to a recent moment.
    fn changes(&self, id: NodeId, by: Moment) -> u64 {
        let (signal, counted) = (&self.signals[id.index()], self.record_of(id).changes);
        match signal.folded {
            true => counted.wrapping_add(self.changes(self[id].inputs[0].node, by - 1)),
            false => counted.wrapping_sub(self.history(id).changes_after(by)),
        }
    }

    /// The moment of a node's last change up to a recent moment, or 0.
    fn last_change(&self, id: NodeId, by: Moment) -> Moment {
        let signal = &self.signals[id.index()];
        if signal.folded {
            let followed = self.last_change(self[id].inputs[0].node, by - 1) + 1;
            if followed > self.history(id).since() {
                return followed;
            }
        }
        (self.history(id).last_change(by)).unwrap_or(self.record_of(id).older)
    }

    #[inline]
    fn record_of(&self, id: NodeId) -> Record {
        let record = self.records.as_ref().and_then(|all| all.get(id.index()));
        record.copied().unwrap_or_default()
    }

    #[inline]
    pub(super) fn set_record(&mut self, id: NodeId, record: Record) {
        if let Some(records) = &mut self.records {
            if records.len() < self.nodes.len() {
                records.resize(self.nodes.len(), Record::default());
            }
            records[id.index()] = record;
        }
    }

    /// What a node has done, if a recording is being made and it is not dust.
    pub(in crate::redstone) fn activity(&self, id: NodeId) -> Option<Activity> {
        let signal = &self.signals[id.index()];
        self.records.as_ref().filter(|_| !signal.rule.is_dust())?;
        let changes = self.changes(id, self.clock);
        let last = Some(self.last_change(id, self.clock)).filter(|&last| changes > 0 && last > 0);
        let cause = match self[id].block.part {
            Part::Observer(parts::Observer { facing, .. }) => {
                Some(self[id].pos.step(facing.opposite()))
            }
            _ if signal.folded => self.locate(id, Cause::Input(0)),
            _ => self.locate(id, self.record_of(id).cause),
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
