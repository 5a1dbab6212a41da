//! The fast engine's stand-in for the updates of plain logic.
//!
//! A **cluster** is some linked dust with all the sources that feed it. It is compiled when nothing
//! within reach of its updates would notice them but the gates, lamps and hoppers that it powers.
//! Those then read its sources through **taps**, and its dust is never written. The order in which
//! they are told can still show, so wherever two of them may answer one change, that change is
//! first run by updates, and the order is remembered. Any block that comes or goes nearby dissolves
//! the cluster again.

mod calm;
mod cluster;
mod driving;
mod quick;

use rustc_hash::FxHashMap;

pub use self::quick::Quick;
use self::{cluster::Cluster, driving::Lesson};
use super::{Java, gates::Reading};
use crate::world::{NodeId, Pos, minecraft::Strength};

/// A source, and what is lost on the way from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Tap {
    source: NodeId,
    loss: u8,
}

/// A run of entries in one of the shared lists.
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    start: u32,
    len: u32,
}

impl Span {
    /// Adds entries to a list.
    fn append<T>(list: &mut Vec<T>, entries: impl IntoIterator<Item = T>) -> Self {
        let start = list.len() as u32;
        list.extend(entries);
        Self {
            start,
            len: list.len() as u32 - start,
        }
    }

    #[inline]
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ClusterId(u32);

/// How a node is compiled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wiring {
    /// Whether its taps, its reading and `faces_diode` are known.
    is_wired: bool,
    faces_diode: bool,
    /// Whether its readers, as they are listed for a fall and a rise, are always told in that order.
    is_direct: [bool; 2],
    /// Whether it is its cluster's only driver and has two levels, so that it has only two changes.
    is_steady: bool,
    /// Whether it reaches both ports of one reader, which may see the two disagree on the way.
    is_racing: bool,
    /// Whether its cluster has lamps, which notice any update while their tick is due.
    has_lamps: bool,
    reading: Reading,
    main: Span,
    /// How many taps for its side follow those.
    sides: u32,
    readers: [Span; 2],
    /// The cluster that it is a source or dust of.
    cluster: Option<ClusterId>,
}

impl Wiring {
    #[inline]
    pub fn is_wired(&self) -> bool {
        self.is_wired
    }

    fn side(&self) -> Span {
        Span {
            start: self.main.start + self.main.len,
            len: self.sides,
        }
    }
}

/// How long a source waits before its cluster is tried again.
#[derive(Clone, Copy, Debug, Default)]
struct Backoff {
    /// Its changes until then.
    left: u32,
    failures: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Compiled {
    taps: Vec<Tap>,
    readers: Vec<NodeId>,
    clusters: Vec<Option<Box<Cluster>>>,
    live: usize,
    /// How many entries of both shared lists are no longer used.
    garbage: usize,
    /// The clusters that a change in each box of cells may concern.
    zones: FxHashMap<Pos, Vec<ClusterId>>,
    backoffs: FxHashMap<NodeId, Backoff>,
    lesson: Option<Lesson>,
}

impl Java {
    fn cluster(&self, id: ClusterId) -> &Cluster {
        self.compiled.clusters[id.0 as usize]
            .as_ref()
            .expect("only a live cluster has members")
    }

    #[inline(always)]
    fn strongest(&self, taps: Span) -> Strength {
        let taps = self.compiled.taps[taps.range()].iter();
        taps.fold(Strength::MIN, |most, tap| {
            most.max(self.levels[tap.source.index()].less(tap.loss))
        })
    }

    /// The level of compiled dust.
    #[inline]
    pub(super) fn derived(&self, dust: NodeId) -> Strength {
        self.strongest(self.wirings[dust.index()].main)
    }

    /// How many sources are in compiled clusters.
    pub fn compiled_sources(&self) -> usize {
        self.compiled
            .clusters
            .iter()
            .flatten()
            .map(|cluster| cluster.sources.len())
            .sum()
    }
}
