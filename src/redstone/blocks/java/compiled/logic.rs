//! Compiled gates that have no loop and no lock, and feed only each other and lamps.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Compiled, Span, Tap};
use crate::{
    redstone::blocks::{
        Circuit,
        java::{Java, gates::Rule},
    },
    world::{NodeId, minecraft::Part},
};

/// A gate or a lamp, with its **followers**: the repeaters that only pass its level on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stem {
    pub node: NodeId,
    pub rule: Rule,
    pub delay: u8,
    /// Its feeds.
    pub main: Span,
    pub side: Span,
    /// Itself and its followers.
    pub members: Span,
    /// The stems that tap those.
    pub readers: Span,
    /// The game ticks within which all its followers have followed.
    pub reach: u32,
}

/// The way from a stem through its followers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Way {
    /// The stem's place, which is 0 for a source that is not logic.
    pub stem: u32,
    /// The game ticks that a change takes.
    pub lag: u32,
    /// The most that stretched pulses add to those.
    pub slack: u8,
    /// The longest delay so far, to which every pulse has been stretched.
    longest: u8,
}

impl Way {
    fn through(self, delay: u8) -> Self {
        Self {
            lag: self.lag + u32::from(delay),
            slack: self.slack + if delay > self.longest { delay } else { 0 },
            longest: self.longest.max(delay),
            ..self
        }
    }
}

/// The logic that has been found so far. It grows from the gates that have ticks.
#[derive(Clone, Debug, Default)]
pub(super) struct Logic {
    /// Each comes after its readers. Its place is its index plus 1.
    stems: Vec<Stem>,
    pub members: Vec<NodeId>,
    pub readers: Vec<u32>,
    /// The stems' taps, each with the way to its source. It is empty when they may have changed.
    pub feeds: Vec<(Tap, Way)>,
    /// The way to each member.
    pub ways: FxHashMap<NodeId, Way>,
}

impl Logic {
    #[inline(always)]
    pub fn stem(&self, place: u32) -> &Stem {
        &self.stems[place as usize - 1]
    }

    /// How many places there are.
    pub fn places(&self) -> usize {
        self.stems.len() + 1
    }
}

/// A stem whose readers have yet to be placed.
struct Found {
    members: Vec<(NodeId, Way)>,
    readers: Vec<NodeId>,
}

impl Java {
    fn add_stem(&mut self, node: NodeId, Found { members, readers }: Found) {
        let (gate, logic) = (self.gates[node.index()], &mut self.compiled.logic);
        let stem = logic.places() as u32;
        logic
            .ways
            .extend(members.iter().map(|&(id, way)| (id, Way { stem, ..way })));
        logic.stems.push(Stem {
            node,
            rule: gate.rule,
            delay: gate.delay,
            main: Span::default(),
            side: Span::default(),
            members: Span::append(&mut logic.members, members.iter().map(|member| member.0)),
            readers: Span::append(
                &mut logic.readers,
                readers.iter().map(|id| logic.ways[id].stem),
            ),
            reach: members
                .iter()
                .map(|(_, way)| way.lag + u32::from(way.slack))
                .max()
                .unwrap_or(0),
        });
        logic.feeds.clear();
    }

    /// Finds the stems' feeds, unless they are known.
    pub(super) fn link_logic(&mut self) {
        let Compiled { logic, taps, .. } = &mut self.compiled;
        let Logic {
            stems, feeds, ways, ..
        } = logic;
        if !feeds.is_empty() {
            return;
        }
        for stem in stems {
            let wiring = &self.wirings[stem.node.index()];
            let feed = |&tap: &Tap| (tap, ways.get(&tap.source).copied().unwrap_or_default());
            [stem.main, stem.side] = [wiring.main, wiring.side()]
                .map(|span| Span::append(feeds, taps[span.range()].iter().map(feed)));
        }
    }
}

impl Circuit<'_> {
    /// Adds a gate and all that it feeds to the logic, unless some of that is not logic.
    pub(super) fn find_logic(&mut self, gate: NodeId) -> Option<()> {
        let (mut stack, mut begun) = (vec![(gate, None)], FxHashSet::default());
        while let Some((id, found)) = stack.pop() {
            if let Some(found) = found {
                self.blocks.java.add_stem(id, found);
            } else if !self.blocks.java.compiled.logic.ways.contains_key(&id) {
                // One that is met again before it has a place feeds itself.
                begun.insert(id).then_some(())?;
                let found = self.find_stem(id, &begun)?;
                let readers = Vec::from_iter(found.readers.iter().map(|&id| (id, None)));
                stack.push((id, Some(found)));
                stack.extend(readers);
            }
        }
        Some(())
    }

    fn find_stem(&mut self, node: NodeId, begun: &FxHashSet<NodeId>) -> Option<Found> {
        let members = vec![(node, Way::default())];
        let mut found = Found {
            members,
            readers: Vec::new(),
        };
        if matches!(self.part(node), Part::Lamp(_)) {
            return Some(found);
        }

        let mut next = 0;
        while let Some(&(id, way)) = found.members.get(next) {
            self.compile_as_logic(id)?;
            let java = &self.blocks.java;
            for &reader in &java.compiled.readers[java.wirings[id.index()].readers[0].range()] {
                let wiring = &java.wirings[reader.index()];
                let follows = java.gates[id.index()].rule.is_binary()
                    && java.gates[reader.index()].rule == Rule::Repeater
                    && (wiring.main.len, wiring.sides) == (1, 0)
                    && !begun.contains(&reader)
                    && !java.compiled.logic.ways.contains_key(&reader);
                match follows {
                    true => found
                        .members
                        .push((reader, way.through(java.gates[reader.index()].delay))),
                    false => found.readers.push(reader),
                }
            }
            next += 1;
        }
        Some(found)
    }

    /// Compiles the cluster of a gate that does nothing but follow its inputs.
    fn compile_as_logic(&mut self, id: NodeId) -> Option<()> {
        let java = &self.blocks.java;
        let (rule, wiring) = (java.gates[id.index()].rule, java.wirings[id.index()]);
        let can_lock = rule == Rule::Repeater && wiring.sides > 0;
        let is_plain = rule != Rule::Other && wiring.is_wired && !can_lock;
        (is_plain && !java.is_behind(id, java.tapped(id))).then_some(())?;
        (wiring.cluster.is_some() || self.try_compile(id)).then_some(())
    }
}
