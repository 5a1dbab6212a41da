//! A build apart from its run: how it stood at the start, and the edits made since.

use std::sync::Arc;

use super::editing::Change;
use crate::{
    analysis::Moment,
    sim::{Checkpoint, Simulation},
};

/// A start and a list of edits. Clones share both, so every undo entry can have its own.
#[derive(Clone)]
pub struct Design {
    pub origin: Arc<Checkpoint>,
    /// The moment at which the build stood so.
    pub start: Moment,
    latest: Option<Arc<Revision>>,
}

struct Revision {
    change: Arc<Change>,
    /// The moment from which it has been in the build.
    since: Moment,
    /// The cells in it and in all the revisions before.
    cells: usize,
    previous: Option<Arc<Revision>>,
}

/// A list of thousands of edits is too deep to drop by recursion.
impl Drop for Revision {
    fn drop(&mut self) {
        while let Some(mut previous) = self.previous.take().and_then(Arc::into_inner) {
            self.previous = previous.previous.take();
        }
    }
}

impl Design {
    /// A build as it stands, unless a tick is in progress.
    pub fn new(sim: &mut Simulation, start: Moment) -> Option<Self> {
        Some(Self {
            origin: sim.checkpoint()?.into(),
            start,
            latest: None,
        })
    }

    /// How many cells its edits hold.
    pub fn cells(&self) -> usize {
        self.latest.as_ref().map_or(0, |latest| latest.cells)
    }

    pub fn extend(&mut self, changes: impl IntoIterator<Item = Arc<Change>>, since: Moment) {
        for change in changes {
            self.latest = Some(Arc::new(Revision {
                cells: self.cells() + change.size(),
                change,
                since,
                previous: self.latest.take(),
            }));
        }
    }

    /// Takes off the edits made after a moment, or else all, and returns them oldest first.
    pub fn split_off(&mut self, after: Option<Moment>) -> Vec<Arc<Change>> {
        let mut later = Vec::new();
        while let Some(last) = self.latest.take_if(|last| Some(last.since) > after) {
            later.push(last.change.clone());
            self.latest.clone_from(&last.previous);
        }
        later.reverse();
        later
    }

    /// Makes its edits part of its start, so that they need not be kept.
    pub fn flatten(&mut self, like: &Simulation) {
        let mut sim = Simulation::new(self.origin.build.clone(), like.engine());
        for change in self.split_off(None) {
            let (changes, _) = change.carried_to(&sim);
            sim.edit(changes);
        }
        if let Some(flat) = Self::new(&mut sim, self.start) {
            *self = flat;
        }
    }
}
