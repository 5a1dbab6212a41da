//! The places at which the editions carry power differently, each named by its rule.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    fmt,
};

use itertools::{Itertools, iproduct};

use super::{EDITIONS, start, words};
use crate::{
    redstone::{self, Port},
    sim::Simulation,
    world::{
        Build, Dir, Edition, Pos, Start,
        minecraft::{Part, Strength, Substance, parts::Kind},
    },
};

/// A rule in which the editions differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[allow(missing_docs, reason = "each is described by its message")]
pub enum Rule {
    #[strum(to_string = "is powered by quasi-connectivity, which Bedrock lacks")]
    QuasiConnectivity,
    #[strum(
        to_string = "is a glass step: power comes down off it in Bedrock, but only goes up in Java"
    )]
    GlassStep,
    #[strum(to_string = "conducts power in Java, but not in Bedrock")]
    Conducts,
    #[strum(to_string = "cuts the dust that steps past it in Bedrock, but not in Java")]
    CutsDust,
    #[strum(
        to_string = "is powered by a corner or a junction of dust in Java, but only by the end of a line in Bedrock"
    )]
    DustCorner,
    #[strum(
        to_string = "is a dot, which powers nothing beside it in Java, and every side in Bedrock"
    )]
    Dot,
    #[strum(to_string = "draws dust to itself in Bedrock, but not in Java")]
    DrawsDust,
    #[strum(
        to_string = "goes dark when the piston that it hangs on is powered in Bedrock, but stays lit in Java"
    )]
    TorchOnPiston,
    #[strum(
        to_string = "takes a block of redstone or an observer at its side in Java, but not in Bedrock"
    )]
    ComparatorSide,
    #[strum(to_string = "is reached by different power in the two editions")]
    Reach,
    #[strum(
        to_string = "leaves its block behind after a short pulse in Java, but pulls it back in Bedrock"
    )]
    ShortPulse,
    #[strum(
        to_string = "waits for a block update in Java, but follows its power at once in Bedrock"
    )]
    NoUpdate,
    #[strum(to_string = "has a block entity, so that pistons move it in Bedrock but not in Java")]
    BlockEntity,
    #[strum(
        to_string = "burns out in one edition only: in Java when it goes dark eight times in three seconds, and in Bedrock when it feeds itself"
    )]
    BurnOut,
    #[strum(
        to_string = "depends on timing: Java's pistons and observers act sooner, in a fixed order, and on shorter pulses"
    )]
    Timing,
}

/// A block that the editions treat differently.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difference {
    /// How.
    pub rule: Rule,
    /// Where it is.
    pub at: Pos,
    /// What a player calls it.
    pub block: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} at {} {}", self.block, self.at, self.rule)
    }
}

impl Difference {
    pub(super) fn new(rule: Rule, at: Pos, sim: &Simulation) -> Self {
        let name = sim
            .grid()
            .block(at)
            .minecraft()
            .map_or("block", |block| block.appearance.name());
        Self {
            rule,
            at,
            block: words(name),
        }
    }

    /// A sentence for each rule among some differences, which names its first few places.
    pub(super) fn summarise(all: &[Self]) -> Vec<String> {
        const MOST_PLACES: usize = 6;
        let by_rule = all.iter().sorted().chunk_by(|difference| difference.rule);
        let sentences = by_rule.into_iter().filter_map(|(_, group)| {
            let group = group.collect_vec();
            let (first, others) = group.split_first()?;
            let places = others
                .iter()
                .take(MOST_PLACES)
                .map(|other| other.at)
                .join(", ");
            let rest = match others.len() {
                0 => String::new(),
                1..=MOST_PLACES => format!(" The same goes for {places}."),
                count => format!(
                    " The same goes for {places} and {} more.",
                    count - MOST_PLACES
                ),
            };
            Some(format!(
                "The {} at {} {}.{rest}",
                first.block, first.at, first.rule
            ))
        });
        sentences.collect()
    }
}

/// The places in a build as it stands at which the editions carry power differently.
pub fn differences(build: &Build) -> Vec<Difference> {
    let links = Links::of(build);
    let each = links.ports.iter().flat_map(|port| {
        port.differing_sources()
            .map(|source| links.explain(port, source))
    });
    BTreeSet::from_iter(each).into_iter().collect()
}

/// What to tell someone who moves a build to the other edition.
pub fn conversion_notices(build: &Build) -> Vec<String> {
    Difference::summarise(&differences(build))
}

/// One input of a receiver, with the distance from each of its sources in Java and in Bedrock.
pub(super) struct PortLinks {
    pub at: Pos,
    port: Port,
    /// Whether it tells strengths apart.
    is_analog: bool,
    sources: BTreeMap<Pos, [Option<u8>; 2]>,
}

impl PortLinks {
    fn differing_sources(&self) -> impl Iterator<Item = Pos> {
        let differs = |[java, bedrock]: [Option<u8>; 2]| {
            java.is_some() != bedrock.is_some() || (self.is_analog && java != bedrock)
        };
        self.sources
            .iter()
            .filter(move |(_, distances)| differs(**distances))
            .map(|(&source, _)| source)
    }

    /// The source by which the editions would give it different inputs just now, if they would.
    pub fn live_source(&self, sim: &Simulation) -> Option<Pos> {
        let strongest = |side: usize| {
            let arriving = self.sources.iter().filter_map(|(&source, distances)| {
                Some((sim.power(source).less(distances[side]?), source))
            });
            arriving.max().unwrap_or((Strength::MIN, self.at))
        };
        let [java, bedrock] = [0, 1].map(strongest);
        let differs = if self.is_analog {
            java.0 != bedrock.0
        } else {
            java.0.is_on() != bedrock.0.is_on()
        };
        differs.then(|| java.max(bedrock).1)
    }
}

/// One layout of blocks under both editions' rules.
pub(super) struct Links {
    sims: [Simulation; 2],
    /// The inputs whose links differ.
    pub ports: Vec<PortLinks>,
}

impl Links {
    pub fn of(build: &Build) -> Self {
        // Strokes are finished first, so that both have the same blocks.
        let mut build = build.clone();
        build.redstone.java.start = Start::Saved;
        if !build.redstone.moving.is_empty() {
            build = EDITIONS.into_iter().rev().fold(build, Build::converted);
        }
        let sims = EDITIONS.map(|edition| start(&build, edition));

        let mut ports = BTreeMap::<_, PortLinks>::new();
        for (side, sim) in sims.iter().enumerate() {
            for node in sim.redstone_graph() {
                let (at, is_analog) = (
                    node.pos,
                    matches!(node.block.part(), Some(Part::Comparator(_))),
                );
                for edge in node.inputs {
                    let links = ports.entry((at, edge.port)).or_insert_with(|| PortLinks {
                        at,
                        port: edge.port,
                        is_analog,
                        sources: BTreeMap::new(),
                    });
                    links.sources.entry(edge.from).or_default()[side] = Some(edge.distance);
                }
            }
        }
        let differs = |links: &PortLinks| {
            links
                .sources
                .values()
                .any(|[java, bedrock]| java != bedrock)
        };
        Self {
            sims,
            ports: ports.into_values().filter(differs).collect(),
        }
    }

    fn part(&self, pos: Pos) -> Option<Part> {
        self.sims[0].cell(pos).block.part()
    }

    fn is(&self, pos: Pos, kind: Kind) -> bool {
        self.part(pos).is_some_and(|part| part.kind() == kind)
    }

    /// The distance from a source to dust, in each edition.
    fn distances(&self, dust: Pos, source: Pos) -> [Option<u8>; 2] {
        self.sims.each_ref().map(|sim| {
            redstone::sources(sim.ecs(), dust)
                .into_iter()
                .find_map(|(from, distance)| (from == source).then_some(distance))
        })
    }

    /// The dust on the way back from a receiver at which a source's power first differs, if any does.
    fn first_differing_dust(&self, receiver: Pos, source: Pos, side: usize) -> Option<Pos> {
        let near = iproduct!(-2..=2_i32, -2..=3_i32, -2..=2_i32)
            .filter(|(x, y, z)| x.abs() + (y - y.clamp(&0, &1)).abs() + z.abs() <= 2);
        let (mut waiting, mut seen) = (
            VecDeque::from_iter(near.map(|offset| receiver + offset.into())),
            BTreeSet::new(),
        );
        let mut first = None;
        while let Some(pos) = waiting.pop_front() {
            if !self.is(pos, Kind::Dust) || !seen.insert(pos) {
                continue;
            }
            let distances = self.distances(pos, source);
            if let Some(distance) =
                distances[side].filter(|&own| distances[1 - side].is_none_or(|other| other > own))
            {
                first = first.into_iter().chain([(distance, pos)]).min();
                waiting.extend(
                    iproduct!(Dir::HORIZONTAL, -1..=1)
                        .map(|(dir, y)| pos.step(dir) + Pos::new(0, y, 0)),
                );
            }
        }
        first.map(|(_, pos)| pos)
    }

    /// The rule by which a source reaches an input better in one edition.
    pub fn explain(&self, links: &PortLinks, source: Pos) -> Difference {
        let [java, bedrock] = links.sources[&source].map(|distance| distance.unwrap_or(u8::MAX));
        let (at, favoured) = (
            links.at,
            if java < bedrock {
                Edition::Java
            } else {
                Edition::Bedrock
            },
        );
        let found = match self.first_differing_dust(
            at,
            source,
            usize::from(favoured == Edition::Bedrock),
        ) {
            _ if favoured == Edition::Java
                && redstone::is_quasi_connected(self.sims[0].ecs(), at, source) =>
            {
                Some((Rule::QuasiConnectivity, at))
            }
            Some(dust) => self.explain_dust(dust, favoured),
            None => self.explain_receiver(at, links.port, source, favoured),
        };
        let (rule, at) = found.unwrap_or((Rule::Reach, at));
        Difference::new(rule, at, &self.sims[0])
    }

    /// The block beside a cell that conducts only in Java.
    fn java_conductor(&self, pos: Pos) -> Option<(Rule, Pos)> {
        let conducts = |part: Part| part.java_material().conducts && !part.material().conducts;
        pos.neighbours()
            .into_iter()
            .find(|&at| self.part(at).is_some_and(conducts))
            .map(|at| (Rule::Conducts, at))
    }

    fn explain_dust(&self, dust: Pos, favoured: Edition) -> Option<(Rule, Pos)> {
        let beside = Dir::HORIZONTAL.map(|side| dust.step(side));
        if favoured == Edition::Bedrock {
            let is_glass = |&at: &Pos| {
                self.is(at.step(Dir::Up), Kind::Dust)
                    && self
                        .part(at)
                        .is_some_and(|part| !part.java_material().conducts)
            };
            return beside
                .into_iter()
                .find(is_glass)
                .map(|at| (Rule::GlassStep, at));
        }
        let cuts = |&at: &Pos| {
            self.part(at)
                .is_some_and(|part| part.material().cuts_dust && !part.java_material().conducts)
        };
        let above_lower = beside.into_iter().chain([dust.step(Dir::Up)]);
        above_lower
            .into_iter()
            .find(cuts)
            .map(|at| (Rule::CutsDust, at))
            .or_else(|| self.java_conductor(dust))
    }

    fn explain_receiver(
        &self,
        at: Pos,
        port: Port,
        source: Pos,
        favoured: Edition,
    ) -> Option<(Rule, Pos)> {
        let near = || {
            [at].into_iter()
                .chain(at.neighbours())
                .flat_map(|pos| Dir::HORIZONTAL.map(|side| pos.step(side)))
        };
        let mut fed_dust = near()
            .filter(|&pos| self.is(pos, Kind::Dust) && self.distances(pos, source)[0].is_some());
        let part = self.part(at)?;
        if favoured == Edition::Java {
            let is_at_side = port == Port::Side && at.neighbours().contains(&source);
            let is_slime = |&(_, at): &(Rule, Pos)| {
                self.part(at).and_then(Part::substance) == Some(Substance::Slime)
            };
            return match self.java_conductor(at) {
                _ if is_at_side => Some((Rule::ComparatorSide, at)),
                Some(conductor) if is_slime(&conductor) || fed_dust.clone().next().is_none() => {
                    Some(conductor)
                }
                _ => fed_dust.next().map(|_| (Rule::DustCorner, at)),
            };
        }

        if let Part::Torch(torch) = part
            && self.is(at.step(torch.support), Kind::Piston)
        {
            return Some((Rule::TorchOnPiston, at));
        }
        fed_dust.find_map(|dust| {
            let mut beside = Dir::HORIZONTAL.map(|side| dust.step(side)).into_iter();
            match self.part(dust)? {
                Part::Dust(own) if own.dot => Some((Rule::Dot, dust)),
                _ => beside
                    .find(|&pos| self.is(pos, Kind::Piston))
                    .map(|piston| (Rule::DrawsDust, piston)),
            }
        })
    }
}
