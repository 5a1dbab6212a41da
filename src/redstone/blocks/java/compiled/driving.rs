//! Telling a cluster's readers of a change, in the order that updates would.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{ClusterId, Span};
use crate::{
    redstone::blocks::{
        Circuit, Slot,
        java::{
            Java,
            gates::{Inputs, Rule},
        },
    },
    world::{NodeId, Pos, minecraft::Strength},
};

/// The most orders that one cluster remembers.
const MOST_ORDERS: usize = 1 << 12;

/// A source with its new level, and the levels of its cluster's drivers before.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Change(NodeId, Strength, SmallVec<Strength, 16>);

/// One update that brings a reader news.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    reader: NodeId,
    /// What the cluster gave it then, unless that was what it ends with.
    passing: Option<Inputs>,
}

/// What is noted while a change is run by updates.
#[derive(Clone, Debug)]
pub(super) struct Lesson {
    cluster: ClusterId,
    /// What the cluster gave each reader when that was last told.
    given: FxHashMap<NodeId, Inputs>,
    steps: Vec<(NodeId, Inputs)>,
}

impl Circuit<'_> {
    /// Changes the level of a gate, a lever or a button, and says whether that was done without
    /// `by_updates`, which is otherwise called to do it.
    #[inline(always)]
    pub(in crate::redstone::blocks::java) fn drive(
        &mut self,
        id: NodeId,
        level: Strength,
        by_updates: impl FnOnce(&mut Self),
    ) -> bool {
        let java = &self.blocks.java;
        let (wiring, old) = (&java.wirings[id.index()], java.levels[id.index()]);
        let is_rise = usize::from(level > old);
        if wiring.is_direct[is_rise] && !(wiring.has_lamps && java.schedule.has_due_places()) {
            self.tell_readers(id, level, wiring.readers[is_rise]);
            return true;
        }
        let mut by_updates = Some(by_updates);
        self.drive_carefully(id, level, &mut |circuit| {
            by_updates.take().into_iter().for_each(|run| run(circuit))
        })
    }

    #[inline(always)]
    fn tell_readers(&mut self, id: NodeId, level: Strength, readers: Span) {
        if std::mem::replace(&mut self.blocks.java.levels[id.index()], level) != level {
            self.note_change(id);
            for nth in readers.range() {
                self.tell(self.blocks.java.compiled.readers[nth], None);
            }
        }
    }

    #[inline(always)]
    fn tell(&mut self, id: NodeId, passing: Option<(ClusterId, Inputs)>) {
        let java = &mut self.blocks.java;
        if java.gates[id.index()].rule == Rule::Other {
            return self.update_block(self.graph[id].pos);
        }
        let inputs = passing.map_or_else(
            || java.tapped(id),
            |(cluster, given)| java.passing(id, cluster, given),
        );
        java.tell_gate(id, inputs);
    }

    #[inline(never)]
    fn drive_carefully(
        &mut self,
        id: NodeId,
        level: Strength,
        by_updates: &mut dyn FnMut(&mut Self),
    ) -> bool {
        let is_compiled = self.blocks.java.wirings[id.index()].cluster.is_some();
        if !is_compiled && (self.is_reference() || !self.compile(id)) {
            by_updates(self);
            return false;
        }
        let java = &mut self.blocks.java;
        let (wiring, old) = (java.wirings[id.index()], java.levels[id.index()]);
        let own = wiring.cluster.expect("it has been compiled");
        let (view, cluster) = (self.view(), self.blocks.java.cluster(own));
        let schedule = &view.java().schedule;
        if schedule.has_due_places()
            && cluster
                .lamps
                .iter()
                .any(|&lamp| schedule.is_due(view.place(lamp)))
        {
            self.learn(own, by_updates);
            return false;
        }

        let is_rise = usize::from(level > old);
        let needs_order = |java: &mut Java| {
            wiring.is_steady || wiring.is_racing || java.may_show_order(id, level)
        };
        if level == old || wiring.is_direct[is_rise] || !needs_order(&mut self.blocks.java) {
            self.tell_readers(id, level, wiring.readers[is_rise]);
            return true;
        }

        let java = &self.blocks.java;
        let cluster = java.cluster(own);
        let change = Change(
            id,
            level,
            cluster
                .drivers
                .iter()
                .map(|id| java.levels[id.index()])
                .collect(),
        );
        let Some(steps) = cluster.orders.get(&change) else {
            let steps = self.learn(own, by_updates);
            self.remember(own, change, steps, wiring.is_steady.then_some(level > old));
            return false;
        };
        let steps = SmallVec::<Step, 16>::from(&steps[..]);
        self.blocks.java.levels[id.index()] = level;
        self.note_change(id);
        steps
            .into_iter()
            .for_each(|step| self.tell(step.reader, step.passing.map(|given| (own, given))));
        true
    }

    /// Runs a change by updates, and returns those that brought news.
    fn learn(&mut self, own: ClusterId, by_updates: &mut dyn FnMut(&mut Self)) -> Vec<Step> {
        self.set_derived(own, false);
        let readers = self.blocks.java.cluster(own).readers.iter();
        let given = readers
            .map(|&reader| (reader, self.given(reader, own)))
            .collect();
        self.blocks.java.compiled.lesson = Some(Lesson {
            cluster: own,
            given,
            steps: Vec::new(),
        });
        by_updates(self);
        self.set_derived(own, true);

        let Some(Lesson { given, steps, .. }) = self.blocks.java.compiled.lesson.take() else {
            return Vec::new();
        };
        let step = |(reader, then)| Step {
            reader,
            passing: (given[&reader] != then).then_some(then),
        };
        steps.into_iter().map(step).collect()
    }

    /// Keeps the order of a change. A source that is alone and has two levels needs no look-up.
    fn remember(
        &mut self,
        own: ClusterId,
        change: Change,
        steps: Vec<Step>,
        is_rise: Option<bool>,
    ) {
        let java = &mut self.blocks.java;
        if let Some(is_rise) = is_rise.filter(|_| steps.iter().all(|step| step.passing.is_none())) {
            let wiring = &mut java.wirings[change.0.index()];
            wiring.readers[usize::from(is_rise)] = Span::append(
                &mut java.compiled.readers,
                steps.iter().map(|step| step.reader),
            );
            wiring.is_direct[usize::from(is_rise)] = true;
            java.refresh(change.0);
        } else if let Some(cluster) = &mut java.compiled.clusters[own.0 as usize] {
            if cluster.orders.len() == MOST_ORDERS {
                cluster.orders.clear();
            }
            cluster.orders.insert(change, steps.into());
        }
    }

    /// What a cluster whose dust is written gives a reader, as far as that can tell.
    fn given(&self, reader: NodeId, cluster: ClusterId) -> Inputs {
        let (view, java) = (self.view(), &self.blocks.java);
        let [main, side] = [false, true].map(|is_side| {
            let feeders = view.direct_feeders(reader, is_side).into_iter();
            let own = feeders.filter(|id| java.wirings[id.index()].cluster == Some(cluster));
            let level = own.map(|id| view.level(id)).max().unwrap_or_default();
            if java.gates[reader.index()].rule.is_binary() {
                Strength::full_if(level.is_on())
            } else {
                level
            }
        });
        Inputs { main, side }
    }

    /// A gate or a consumer is getting a block update.
    #[inline]
    pub(in crate::redstone::blocks::java) fn note_update(&mut self, pos: Pos, slot: Slot) {
        let (id, java) = (slot.id(), &self.blocks.java);
        if java.wirings[id.index()].is_wired {
            // This is how a comparator hears that what it reads has changed.
            let reading = self.view().reading_of(pos, slot);
            let java = &mut self.blocks.java;
            if std::mem::replace(&mut java.wirings[id.index()].reading, reading) != reading {
                java.refresh(id);
            }
        }
        if let Some(lesson) = self
            .blocks
            .java
            .compiled
            .lesson
            .as_ref()
            .filter(|it| it.given.contains_key(&id))
        {
            let now = self.given(id, lesson.cluster);
            if let Some(lesson) = &mut self.blocks.java.compiled.lesson
                && lesson.given.insert(id, now) != Some(now)
            {
                lesson.steps.push((id, now));
            }
        }
    }

    /// A source's level is about to change by updates, which its cluster does not expect.
    #[inline]
    pub(in crate::redstone::blocks::java) fn source_changes(&mut self, id: NodeId) {
        let java = &self.blocks.java;
        if let Some(cluster) = java.wirings[id.index()]
            .cluster
            .filter(|_| java.compiled.lesson.is_none())
        {
            self.dissolve(cluster);
        }
    }
}

impl Rule {
    /// Whether it gives, and tells apart, only some power and none.
    pub(super) fn is_binary(self) -> bool {
        !matches!(self, Self::Compare | Self::Subtract)
    }
}

impl Java {
    /// Whether more than one reader may answer a change.
    fn may_show_order(&mut self, id: NodeId, level: Strength) -> bool {
        let old = std::mem::replace(&mut self.levels[id.index()], level);
        let answers = self.answers(self.wirings[id.index()].readers[0]);
        self.levels[id.index()] = old;
        answers > 1
    }

    /// A reader's inputs, while one cluster gives it something other than what its sources call for.
    #[cold]
    fn passing(&self, id: NodeId, cluster: ClusterId, given: Inputs) -> Inputs {
        let wiring = &self.wirings[id.index()];
        let with_others = |given: Strength, taps: Span| {
            let taps = self.compiled.taps[taps.range()].iter();
            let others =
                taps.filter(|tap| self.wirings[tap.source.index()].cluster != Some(cluster));
            others.fold(given, |most, tap| {
                most.max(self.levels[tap.source.index()].less(tap.loss))
            })
        };
        Inputs {
            main: wiring.reading.apply(with_others(given.main, wiring.main)),
            side: with_others(given.side, wiring.side()),
        }
    }
}
