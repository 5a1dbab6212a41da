//! Finding a cluster and its taps, and dissolving it again.

use indexmap::{IndexMap, IndexSet};
use itertools::{Itertools, iproduct};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{
    Backoff, ClusterId, Span, Tap, Wiring,
    driving::{Change, Step},
};
use crate::{
    redstone::{
        Port,
        blocks::{
            Circuit, Kind, Slot,
            java::{View, gates::Reading},
            search::MAX_DISTANCE,
        },
    },
    world::{Dir, NodeId, Pos, Region, minecraft::Strength},
};

/// How far from a cluster a block can matter: its updates reach two cells, or three by way of a lock,
/// what they reach reads two more, and the dust that it reads takes its shape from two more.
const REACH: i32 = 7;
/// The side of a zone, as a power of two.
const ZONE: i32 = 3;

#[derive(Clone, Debug)]
pub(super) struct Cluster {
    pub sources: Vec<NodeId>,
    pub dust: Vec<NodeId>,
    /// The gates, lamps and hoppers that it feeds.
    pub readers: Vec<NodeId>,
    /// The lamps that its updates reach, fed or not.
    pub lamps: Vec<NodeId>,
    /// The sources that change without dissolving it.
    pub drivers: Vec<NodeId>,
    /// Who was told what, in each change that has been run by updates.
    pub orders: FxHashMap<Change, Box<[Step]>>,
    area: Region,
}

/// Linked dust and its sources, as they are found.
#[derive(Default)]
pub(super) struct Net {
    pub sources: IndexSet<NodeId, FxBuildHasher>,
    /// Each dust with those that take power from it.
    pub dust: IndexMap<NodeId, SmallVec<u32, 4>, FxBuildHasher>,
    /// Each source with the place of a dust that it feeds.
    feeds: Vec<(NodeId, usize)>,
}

impl Net {
    /// The taps of each dust.
    fn taps(&self) -> Vec<SmallVec<Tap, 2>> {
        let mut taps = vec![SmallVec::<Tap, 2>::new(); self.dust.len()];
        for (source, fed) in &self.feeds.iter().sorted_unstable().chunk_by(|feed| feed.0) {
            let mut frontier = Vec::from_iter(fed.map(|feed| (feed.1, 0)));
            let mut next = 0;
            while let Some(&(nth, loss)) = frontier.get(next) {
                if taps[nth].last().is_none_or(|tap| tap.source != source) {
                    taps[nth].push(Tap { source, loss });
                    let further = self.dust[nth].iter().filter(|_| loss < MAX_DISTANCE);
                    frontier.extend(further.map(|&other| (other as usize, loss + 1)));
                }
                next += 1;
            }
        }
        taps
    }
}

/// The cells within two steps of one.
pub(super) fn within_two(pos: Pos) -> impl Iterator<Item = Pos> {
    static OFFSETS: std::sync::LazyLock<Vec<Pos>> = std::sync::LazyLock::new(|| {
        let offsets = iproduct!(-2..=2_i32, -2..=2_i32, -2..=2_i32)
            .filter(|(x, y, z)| x.abs() + y.abs() + z.abs() <= 2);
        offsets.map(Pos::from).collect()
    });
    OFFSETS.iter().map(move |&offset| pos + offset)
}

impl View<'_> {
    fn net_of(self, source: NodeId) -> Net {
        let (board, mut net) = (&self.blocks.board, Net::default());
        net.sources.insert(source);
        let (mut sources, mut dust) = (0, 0);
        while sources < net.sources.len() || dust < net.dust.len() {
            while let Some(&source) = net.sources.get_index(sources) {
                for pos in within_two(self.graph[source].pos)
                    .filter(|&pos| board.get(pos).kind == Kind::Dust)
                {
                    self.around(pos, None, false, &mut |feeder| {
                        if feeder.id == source {
                            net.dust.entry(board.get(pos).id()).or_default();
                        }
                    });
                }
                sources += 1;
            }

            while let Some((&id, _)) = net.dust.get_index(dust) {
                let pos = self.graph[id].pos;
                self.around(pos, None, false, &mut |feeder| {
                    net.sources.insert(feeder.id);
                    net.feeds.push((feeder.id, dust));
                });
                self.linked_dust(pos, &mut |_, giver| {
                    net.dust.entry(giver).or_default().push(dust as u32)
                });
                // Dust on a step may take from this one, and give nothing back.
                for (side, vertical) in iproduct!(Dir::HORIZONTAL, [Dir::Down, Dir::Up]) {
                    let step = pos.step(side).step(vertical);
                    if board.get(step).kind == Kind::Dust {
                        self.linked_dust(step, &mut |_, giver| {
                            if giver == id {
                                net.dust.entry(board.get(step).id()).or_default();
                            }
                        });
                    }
                }
                dust += 1;
            }
        }
        net
    }

    /// The nodes that feed a port of a node with no loss.
    pub(super) fn direct_feeders(self, id: NodeId, is_side: bool) -> SmallVec<NodeId, 4> {
        let (pos, mut found) = (self.graph[id].pos, SmallVec::new());
        let slot = self.blocks.board.get(pos);
        let port = match slot.kind {
            _ if !is_side => Port::Main,
            Kind::Repeater => Port::Lock,
            _ => Port::Side,
        };
        self.feeders(pos, slot, port, &mut |feeder| {
            found.extend(self.reaches(feeder).then_some(feeder.id))
        });
        found
    }
}

fn zone(pos: Pos) -> Pos {
    Pos::new(pos.x >> ZONE, pos.y >> ZONE, pos.z >> ZONE)
}

fn within_reach(area: Region) -> Region {
    let reach = Pos::new(REACH, REACH, REACH);
    Region {
        min: area.min - reach,
        max: area.max + reach,
    }
}

impl Circuit<'_> {
    /// Compiles the cluster of a source that is about to change, if it is time to try and that can be done.
    #[inline(never)]
    pub(super) fn compile(&mut self, source: NodeId) -> bool {
        let compiled = &mut self.blocks.java.compiled;
        if compiled
            .backoffs
            .get_mut(&source)
            .is_some_and(Backoff::is_waiting)
        {
            return false;
        }
        if compiled.garbage > (compiled.taps.len() + compiled.readers.len()) / 2 + (1 << 16) {
            self.dissolve_all();
        }
        self.try_compile(source)
    }

    /// Compiles the cluster of a source that is at rest or about to change, if that can be done.
    pub(super) fn try_compile(&mut self, source: NodeId) -> bool {
        let (view, net) = (self.view(), self.view().net_of(source));
        let taps = net.taps();
        let is_level_right = |(&id, taps): (&NodeId, &SmallVec<Tap, 2>)| {
            let levels = taps.iter().map(|tap| view.level(tap.source).less(tap.loss));
            levels.max().unwrap_or(Strength::MIN) == view.level(id)
        };
        let audience = net
            .dust
            .keys()
            .zip(&taps)
            .all(is_level_right)
            .then(|| view.audience(&net, source));
        let Some((readers, lamps)) = audience.flatten() else {
            net.sources.iter().for_each(|&id| self.back_off(id));
            return false;
        };

        let members = net
            .sources
            .iter()
            .chain(net.dust.keys())
            .map(|&id| self.graph[id].pos);
        let area = members
            .clone()
            .map(Region::from)
            .reduce(Region::union)
            .map(within_reach);
        let zones = members
            .map(|pos| within_reach(pos.into()))
            .map(|near| Region {
                min: zone(near.min),
                max: zone(near.max),
            });
        let zones = FxHashSet::from_iter(zones.dedup().flat_map(Region::positions));
        let cluster = Cluster {
            drivers: net
                .sources
                .iter()
                .copied()
                .filter(|&id| view.is_driver(id))
                .collect(),
            sources: net.sources.into_iter().collect(),
            dust: net.dust.into_keys().collect(),
            readers,
            lamps,
            orders: FxHashMap::default(),
            area: area.unwrap_or(Region::WORLD),
        };
        self.install(cluster, taps, zones);
        true
    }

    fn install(&mut self, cluster: Cluster, taps: Vec<SmallVec<Tap, 2>>, zones: FxHashSet<Pos>) {
        let java = &mut self.blocks.java;
        let own = ClusterId(java.compiled.clusters.len() as u32);
        for (&id, taps) in cluster.dust.iter().zip(taps) {
            java.gates[id.index()].is_derived = true;
            java.wirings[id.index()] = Wiring {
                main: Span::append(&mut java.compiled.taps, taps),
                cluster: Some(own),
                ..Wiring::default()
            };
        }

        let mut links = Vec::new();
        for &reader in &cluster.readers {
            self.wire(reader);
            let java = &self.blocks.java;
            let wiring = &java.wirings[reader.index()];
            let taps = &java.compiled.taps[wiring.main.start as usize..wiring.side().range().end];
            links.extend(taps.iter().map(|tap| (tap.source, reader)));
        }
        links.sort_unstable();

        let java = &mut self.blocks.java;
        for &source in &cluster.sources {
            let own_links = &links[links.partition_point(|link| link.0 < source)
                ..links.partition_point(|link| link.0 <= source)];
            let readers = Span::append(
                &mut java.compiled.readers,
                own_links.iter().map(|link| link.1).dedup(),
            );
            let is_binary = java.gates[source.index()].rule.is_binary();
            let wiring = &mut java.wirings[source.index()];
            (wiring.cluster, wiring.readers) = (Some(own), [readers; 2]);
            (wiring.is_direct, wiring.has_lamps) =
                ([own_links.len() <= 1; 2], !cluster.lamps.is_empty());
            wiring.is_steady = is_binary && cluster.drivers.len() == 1;
            wiring.is_racing = (readers.len as usize) < own_links.len();
            java.refresh(source);
        }

        let compiled = &mut java.compiled;
        zones
            .into_iter()
            .for_each(|zone| compiled.zones.entry(zone).or_default().push(own));
        compiled.clusters.push(Some(Box::new(cluster)));
        compiled.live += 1;
    }

    /// Finds the taps of a gate, a lamp or a hopper.
    #[cold]
    fn wire(&mut self, id: NodeId) {
        let (view, pos) = (self.view(), self.graph[id].pos);
        let (java, slot) = (view.java(), self.slot(pos));
        let [main, side] = [false, true].map(|is_side| {
            let mut taps = SmallVec::<Tap, 4>::new();
            for source in view.direct_feeders(id, is_side) {
                match java.gates[source.index()].is_derived {
                    true => {
                        taps.extend(&java.compiled.taps[java.wirings[source.index()].main.range()])
                    }
                    false => taps.push(Tap { source, loss: 0 }),
                }
            }
            taps.sort_unstable();
            taps.dedup_by_key(|tap| tap.source);
            taps
        });
        let (faces_diode, reading) = (view.faces_diode(pos, slot), view.reading_of(pos, slot));

        self.unwire(id);
        let java = &mut self.blocks.java;
        let wiring = &mut java.wirings[id.index()];
        wiring.main = Span::append(&mut java.compiled.taps, main);
        wiring.sides = Span::append(&mut java.compiled.taps, side).len;
        (wiring.is_wired, wiring.faces_diode, wiring.reading) = (true, faces_diode, reading);
        if java.compiled.logic.ways.contains_key(&id) {
            java.compiled.logic.feeds.clear();
        }
        java.refresh(id);
    }

    fn unwire(&mut self, id: NodeId) {
        let java = &mut self.blocks.java;
        let wiring = &mut java.wirings[id.index()];
        if std::mem::take(&mut wiring.is_wired) {
            java.compiled.garbage += (wiring.main.len + wiring.sides) as usize;
            (wiring.main, wiring.sides) = Default::default();
            java.refresh(id);
        }
    }

    fn back_off(&mut self, source: NodeId) {
        let backoffs = &mut self.blocks.java.compiled.backoffs;
        backoffs.entry(source).or_default().fail();
    }

    /// Writes the levels of a cluster's dust, or else has them follow its sources again.
    pub(super) fn set_derived(&mut self, own: ClusterId, is_derived: bool) {
        let java = &mut self.blocks.java;
        for nth in 0..java.cluster(own).dust.len() {
            let id = java.cluster(own).dust[nth];
            if std::mem::replace(&mut java.gates[id.index()].is_derived, is_derived) {
                java.levels[id.index()] = java.derived(id);
            }
        }
    }

    /// A block is about to come, go or change its settings in a cell.
    #[inline]
    pub(in crate::redstone::blocks::java) fn disturb(&mut self, pos: Pos) {
        if self.blocks.java.compiled.live > 0 {
            self.dissolve_near(pos);
        }
    }

    fn dissolve_near(&mut self, pos: Pos) {
        let compiled = &mut self.blocks.java.compiled;
        let Some(listed) = compiled.zones.get_mut(&zone(pos)) else {
            return;
        };
        let is_concerned = |id: &mut ClusterId| {
            compiled.clusters[id.0 as usize]
                .as_ref()
                .is_none_or(|it| it.area.contains(pos))
        };
        for id in Vec::from_iter(listed.extract_if(.., is_concerned)) {
            self.dissolve(id);
        }
    }

    pub(super) fn dissolve(&mut self, id: ClusterId) {
        if self.blocks.java.compiled.clusters[id.0 as usize].is_some() {
            self.set_derived(id, false);
        }
        let Some(cluster) = self.blocks.java.compiled.clusters[id.0 as usize].take() else {
            return;
        };
        cluster.sources.iter().for_each(|&id| self.back_off(id));

        let java = &mut self.blocks.java;
        for &id in &cluster.dust {
            java.compiled.garbage +=
                std::mem::take(&mut java.wirings[id.index()]).main.len as usize;
        }
        for &id in &cluster.sources {
            let wiring = &mut java.wirings[id.index()];
            java.compiled.garbage += 1 + wiring.readers[0].len as usize;
            (wiring.cluster, wiring.is_direct, wiring.readers) = Default::default();
            java.refresh(id);
        }
        java.compiled.live -= 1;
        let logic = &mut java.compiled.logic;
        if cluster
            .sources
            .iter()
            .chain(&cluster.readers)
            .any(|id| logic.ways.contains_key(id))
        {
            *logic = Default::default();
        }

        // A reader stays wired for as long as any cluster may tell it.
        for &id in &cluster.readers {
            let mut feeders = [false, true]
                .into_iter()
                .flat_map(|is_side| self.view().direct_feeders(id, is_side));
            match feeders.any(|feeder| self.blocks.java.wirings[feeder.index()].cluster.is_some()) {
                true => self.wire(id),
                false => self.unwire(id),
            }
        }
    }

    /// Goes back to updates everywhere, and frees all that was compiled.
    pub(in crate::redstone) fn dissolve_all(&mut self) {
        let backoffs = self.blocks.java.compiled.backoffs.clone();
        (0..self.blocks.java.compiled.clusters.len())
            .for_each(|nth| self.dissolve(ClusterId(nth as u32)));
        self.blocks.java.compiled = super::Compiled {
            backoffs,
            ..Default::default()
        };
    }
}

impl View<'_> {
    /// What a comparator reads. Any other block reads nothing.
    pub(super) fn reading_of(self, pos: Pos, slot: Slot) -> Reading {
        if slot.kind == Kind::Comparator {
            self.reading(pos, slot)
        } else {
            Reading::None
        }
    }
}
