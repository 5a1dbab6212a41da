//! Undo, redo, rewind, Reset and checkpoints: each is a move to a bookmark on the timeline.
//!
//! An edit is never taken back by writing old cells over a build that has moved on. The whole build
//! returns to the state before the edit, which the debugger's history rebuilds. There are two
//! shortcuts, for when nothing has run since and for when history no longer reaches that far; see
//! [`Timeline::go_to`].

use std::{collections::VecDeque, sync::Arc};

use super::{
    design::Design,
    editing::{Change, MAX_CELLS},
    request::{Error, LaterEdits, Running, Warning},
};
use crate::{
    analysis::{Debugger, Input, Moment, Point},
    sim::{Checkpoint, Simulation},
    wiring,
    world::{Label, PixelRule, Setting, Tick, WiringState},
};

/// The oldest edits can no longer be undone once this many cells are kept.
const MAX_KEPT: usize = 2 * MAX_CELLS;

/// Names one state of the design. Undoing an edit brings back the version before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version(u64);

/// Names a span in which nothing but edits reached the build.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Pause(u64);

/// All that the timeline moves.
pub struct Subject<'a> {
    pub sim: &'a mut Simulation,
    pub debugger: &'a mut Debugger,
    pub running: &'a mut Running,
    pub warnings: &'a mut Vec<Warning>,
}

/// A state that can be returned to.
#[derive(Clone)]
pub struct Bookmark {
    point: Option<Point>,
    moment: Moment,
    /// A checkpoint has its own, so that it outlasts the history.
    snapshot: Option<Arc<Checkpoint>>,
    design: Design,
    version: Version,
    pause: Pause,
    labels: Vec<Label>,
    wiring: WiringState,
    running: Running,
}

/// What lies between the two sides of an undo.
#[derive(Clone)]
pub enum Difference {
    /// The labels or the pixel rule, which no run changes.
    Settings,
    Cells(Arc<Change>),
    /// A Reset, a change of rules, a restored checkpoint or a future that was given up.
    Jump,
}

/// One undo or redo.
struct Entry {
    difference: Difference,
    other_side: Bookmark,
}

impl Entry {
    fn cells(&self) -> usize {
        let cells = match &self.difference {
            Difference::Cells(change) => change.size(),
            Difference::Settings | Difference::Jump => 1,
        };
        cells + self.other_side.labels.len() + self.other_side.wiring.edited_lamps.len()
    }
}

pub struct Timeline {
    later_edits: LaterEdits,
    design: Design,
    version: Version,
    pause: Pause,
    /// The last number given to a version or a pause.
    serial: u64,
    /// Where a rewind set out from, until new input comes.
    rewound_from: Option<Bookmark>,
    undo: VecDeque<Entry>,
    redo: Vec<Entry>,
    /// The cells in `undo`.
    kept: usize,
    checkpoints: Vec<(String, Tick, Bookmark)>,
}

/// Keeping track.
impl Timeline {
    pub fn new(design: Design, later_edits: LaterEdits) -> Self {
        Self {
            later_edits,
            design,
            version: Version::default(),
            pause: Pause::default(),
            serial: 0,
            rewound_from: None,
            undo: VecDeque::new(),
            redo: Vec::new(),
            kept: 0,
            checkpoints: Vec::new(),
        }
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// The present state. After a rewind it stays exact only if [`Self::resume`] came first.
    pub fn bookmark(&self, subject: &mut Subject) -> Bookmark {
        Bookmark {
            point: subject.debugger.point(),
            moment: subject.debugger.now(),
            snapshot: None,
            design: self.design_at(subject.debugger.now()).0,
            version: self.version,
            pause: self.pause,
            labels: subject.sim.labels().to_vec(),
            wiring: wiring::state(subject.sim.ecs()).clone(),
            running: subject.running.clone(),
        }
    }

    /// Call before any input: a moment that was rewound to becomes the latest.
    pub fn resume(&mut self, subject: &mut Subject) {
        let Some(mut future) = self.rewound_from.take() else {
            return;
        };
        subject.debugger.forget_future();
        let (design, lost_edits) = self.design_at(subject.debugger.now());
        self.design = design;
        if lost_edits {
            (future.version, future.labels) = (self.version, subject.sim.labels().to_vec());
            self.push(Difference::Jump, future);
            self.bump_version();
        }
    }

    /// Takes note of input other than an edit that was made at once.
    pub fn end_pause(&mut self) {
        self.pause = Pause(self.next_serial());
    }

    /// Takes note of a change that must be saved, and cannot be undone.
    pub fn bump_version(&mut self) {
        self.version = Version(self.next_serial());
    }

    /// Takes note of an edit that has been made since a bookmark.
    pub fn record(&mut self, subject: &mut Subject, before: Bookmark, difference: Difference) {
        if let Difference::Cells(change) = &difference {
            if change.size() == 0 {
                return;
            }
            self.design.extend([change.clone()], before.moment);
        }
        self.push(difference, before);
        self.bump_version();
        if self.design.cells() > MAX_KEPT {
            self.design.flatten(subject.sim);
            if self.later_edits == LaterEdits::Kept {
                // A rewind could no longer carry these edits along.
                subject.debugger.detach_past(subject.sim);
            }
        }
    }

    fn push(&mut self, difference: Difference, other_side: Bookmark) {
        self.redo.clear();
        self.push_undo(Entry {
            difference,
            other_side,
        });
    }

    fn push_undo(&mut self, entry: Entry) {
        self.kept += entry.cells();
        self.undo.push_back(entry);
        while self.kept > MAX_KEPT && self.undo.len() > 1 {
            self.kept -= self.undo.pop_front().map_or(0, |oldest| oldest.cells());
        }
    }

    fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    /// The design at a moment that was rewound to, and whether that lacks any edit.
    fn design_at(&self, moment: Moment) -> (Design, bool) {
        let mut design = self.design.clone();
        let mut later = design.split_off(Some(moment));
        if self.later_edits == LaterEdits::Kept {
            design.extend(later.drain(..), moment);
        }
        (design, !later.is_empty())
    }
}

/// Moving.
impl Timeline {
    pub fn seek(&mut self, subject: &mut Subject, moment: Moment) {
        if self.rewound_from.is_none() {
            self.rewound_from = Some(self.bookmark(subject));
        }
        let pixel_rule = subject.sim.pixel_rule();
        subject.debugger.seek(subject.sim, moment);
        self.end_pause();
        if self.later_edits == LaterEdits::Kept {
            let later = self.design.clone().split_off(Some(subject.debugger.now()));
            subject.carry(&later);
            subject.set_pixel_rule(pixel_rule);
        }
    }

    pub fn undo(&mut self, subject: &mut Subject) -> Result<(), Error> {
        self.resume(subject);
        let entry = self.undo.pop_back().ok_or(Error::NothingToUndo)?;
        self.kept -= entry.cells();
        let back = self.cross(subject, entry, Change::inverse);
        self.redo.push(back);
        Ok(())
    }

    pub fn redo(&mut self, subject: &mut Subject) -> Result<(), Error> {
        self.resume(subject);
        let entry = self.redo.pop().ok_or(Error::NothingToRedo)?;
        let back = self.cross(subject, entry, Change::clone);
        self.push_undo(back);
        Ok(())
    }

    pub fn reset(&mut self, subject: &mut Subject) {
        self.resume(subject);
        let here = self.bookmark(subject);
        self.rebuild(subject, here.design.clone());
        subject.set_pixel_rule(here.wiring.pixel_rule);
        subject.debugger.forget_future();
        self.push(Difference::Jump, here);
    }

    /// The present, with a snapshot of its own. Call between ticks.
    pub fn before_jump(&mut self, subject: &mut Subject) -> Bookmark {
        self.resume(subject);
        Bookmark {
            snapshot: subject.sim.checkpoint().map(Arc::new),
            ..self.bookmark(subject)
        }
    }

    /// Takes note that the build has started again with another setting, which a Reset keeps.
    pub fn configured(
        &mut self,
        subject: &mut Subject,
        before: Bookmark,
        start: Arc<Checkpoint>,
        setting: Setting,
    ) {
        if subject.debugger.now() == self.design.start {
            self.design.split_off(None);
            self.design.origin = start;
        } else {
            let origin = Arc::make_mut(&mut self.design.origin);
            origin.build = std::mem::take(&mut origin.build).configured(&[setting]);
        }
        self.push(Difference::Jump, before);
        self.end_pause();
        self.bump_version();
    }

    /// Goes to the other side of an entry, and returns the entry that leads back.
    fn cross(&mut self, subject: &mut Subject, entry: Entry, way: fn(&Change) -> Change) -> Entry {
        let (here, there) = (self.bookmark(subject), entry.other_side);
        match &entry.difference {
            Difference::Settings => self.adopt_settings(subject, there),
            Difference::Cells(change) => self.go_to(subject, there, Some(way(change))),
            Difference::Jump => self.go_to(subject, there, None),
        }
        Entry {
            other_side: here,
            ..entry
        }
    }

    /// Goes to a bookmark, which may be only one change away, by the first of these that works:
    ///
    /// 1. If nothing has run in between, the change is made in place. That is instant in any world.
    /// 2. The state is restored from the bookmark's snapshot, or rebuilt by the history.
    /// 3. If the run has left the change's blocks alone, it is made in place.
    /// 4. The build is reset with the bookmark's edits.
    fn go_to(&mut self, subject: &mut Subject, mut there: Bookmark, change: Option<Change>) {
        let Subject { sim, debugger, .. } = subject;
        let point = there.point.filter(|&point| debugger.holds(point));
        let fitted = change.as_ref().filter(|_| point.is_none());
        let fitted = fitted.and_then(|change| change.fitted_to(sim));
        let mut arrived = false;
        if let Some(change) = change.filter(|_| there.pause == self.pause) {
            debugger.amend(sim, Input::Edit(change.cells()));
            debugger.forget_future();
            // Putting cells back can leave a gate to be checked, or a lamp to fall.
            arrived = fitted.is_some() || *wiring::state(sim.ecs()) == there.wiring;
        }
        (self.design, self.pause) = (there.design.clone(), there.pause);
        let running = std::mem::take(&mut there.running);
        match (arrived, &there.snapshot, point, fitted) {
            (true, ..) => {}
            (_, Some(snapshot), ..) => {
                debugger.start_from(sim, snapshot, there.moment, point);
                *subject.running = running;
            }
            (_, _, Some(point), _) => {
                debugger.return_to(sim, point);
                *subject.running = running;
            }
            (.., Some(changes)) => {
                debugger.amend(sim, Input::Edit(changes));
                // The past that history still holds has the wrong edits in it.
                debugger.detach_past(sim);
                let edits = self.design.split_off(None);
                self.design.extend(edits, self.design.start);
                self.end_pause();
            }
            _ => {
                subject.warnings.push(Warning::OutOfHistory);
                self.rebuild(subject, there.design.clone());
            }
        }
        self.adopt_settings(subject, there);
    }

    fn adopt_settings(&mut self, subject: &mut Subject, there: Bookmark) {
        *subject.sim.labels_mut() = there.labels;
        subject.set_pixel_rule(there.wiring.pixel_rule);
        subject.debugger.forget_future();
        self.version = there.version;
    }

    /// Goes to the start of a design, and makes all its edits there.
    fn rebuild(&mut self, subject: &mut Subject, mut design: Design) {
        let edits = design.split_off(None);
        (subject.debugger).start_from(subject.sim, &design.origin, design.start, None);
        subject.carry(&edits);
        *subject.running = Running::default();
        design.extend(edits, design.start);
        self.design = design;
        self.end_pause();
    }
}

/// Checkpoints.
impl Timeline {
    pub fn checkpoints(&self) -> impl Iterator<Item = (&str, Tick)> {
        (self.checkpoints.iter()).map(|(name, tick, _)| (name.as_str(), *tick))
    }

    /// Call between ticks.
    pub fn set_checkpoint(&mut self, subject: &mut Subject, name: String) {
        let mut bookmark = self.bookmark(subject);
        bookmark.snapshot = subject.sim.checkpoint().map(Arc::new);
        _ = self.remove_checkpoint(&name);
        self.checkpoints.push((name, subject.sim.now(), bookmark));
    }

    pub fn remove_checkpoint(&mut self, name: &str) -> Result<(), Error> {
        self.checkpoints.remove(self.index_of(name)?);
        Ok(())
    }

    pub fn restore(&mut self, subject: &mut Subject, name: &str) -> Result<(), Error> {
        let (.., there) = self.checkpoints[self.index_of(name)?].clone();
        self.resume(subject);
        let here = self.bookmark(subject);
        self.go_to(subject, there, None);
        self.push(Difference::Jump, here);
        Ok(())
    }

    fn index_of(&self, name: &str) -> Result<usize, Error> {
        (self.checkpoints())
            .position(|(known, _)| known.eq_ignore_ascii_case(name))
            .ok_or_else(|| Error::NoCheckpoint(name.to_owned()))
    }
}

impl Subject<'_> {
    /// Makes edits from another moment of the run.
    fn carry(&mut self, edits: &[Arc<Change>]) {
        let mut all_covered = Vec::new();
        for change in edits {
            let (changes, covered) = change.carried_to(self.sim);
            self.debugger.amend(self.sim, Input::Edit(changes));
            all_covered.extend(covered);
        }
        if !all_covered.is_empty() {
            self.warnings.push(Warning::Covered(all_covered));
        }
    }

    fn set_pixel_rule(&mut self, rule: PixelRule) {
        if self.sim.pixel_rule() != rule {
            self.debugger.amend(self.sim, Input::PixelRule(rule));
        }
    }
}
