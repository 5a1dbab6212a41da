//! Undo and redo, kept as the cells that each edit replaced.

use std::collections::VecDeque;

use bevy::prelude::Resource;

use super::{Changes, MAX_CELLS};
use crate::{sim::Simulation, world::Label};

/// The oldest steps are forgotten once this many cells are kept.
const MAX_KEPT: usize = 2 * MAX_CELLS;

/// Names one state of the edited build. Undoing an edit brings back the version before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version(u64);

/// The edits made so far, and those undone.
#[derive(Resource, Debug, Default)]
pub struct History {
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    /// The cells in `undo`.
    kept: usize,
    version: Version,
    newest: Version,
}

/// Changes, with the version that they lead to.
#[derive(Debug)]
struct Step {
    cells: Changes,
    /// All the labels, if any of them changes.
    labels: Option<Vec<Label>>,
    version: Version,
}

impl History {
    /// Makes an edit that can be undone.
    pub fn apply(&mut self, sim: &mut Simulation, changes: Changes) {
        self.record(sim.edit(changes), None);
    }

    /// Takes note of an edit made elsewhere, given the cells as they were before it, and the
    /// labels if it changed those.
    pub fn record(&mut self, cells: Changes, labels: Option<Vec<Label>>) {
        if cells.is_empty() && labels.is_none() {
            return;
        }
        self.redo.clear();
        self.push_undo(Step {
            cells,
            labels,
            version: self.version,
        });
        self.newest.0 += 1;
        self.version = self.newest;
    }

    /// Takes back the latest edit, if there is one.
    pub fn undo(&mut self, sim: &mut Simulation) {
        if let Some(step) = self.undo.pop_back() {
            self.kept -= step.cells.len();
            let back = self.take_step(sim, step);
            self.redo.push(back);
        }
    }

    /// Makes the edit that was last undone again, if there is one.
    pub fn redo(&mut self, sim: &mut Simulation) {
        if let Some(step) = self.redo.pop() {
            let back = self.take_step(sim, step);
            self.push_undo(back);
        }
    }

    /// Whether there is an edit to undo.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Whether there is an edit to redo.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// The present version.
    pub fn version(&self) -> Version {
        self.version
    }

    /// Returns the step back.
    fn take_step(&mut self, sim: &mut Simulation, step: Step) -> Step {
        Step {
            cells: sim.edit(step.cells),
            labels: step
                .labels
                .map(|labels| std::mem::replace(sim.labels_mut(), labels)),
            version: std::mem::replace(&mut self.version, step.version),
        }
    }

    fn push_undo(&mut self, step: Step) {
        self.kept += step.cells.len();
        self.undo.push_back(step);
        while self.kept > MAX_KEPT && self.undo.len() > 1 {
            self.kept -= self.undo.pop_front().map_or(0, |oldest| oldest.cells.len());
        }
    }
}
