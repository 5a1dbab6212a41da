//! The conditions that `expect` can state about a world.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{
    Error,
    args::{Args, parse_number},
    context::{Context, named},
    error::{Result, refuse},
};
use crate::{
    analysis::Signal,
    machine::Memory,
    world::{BlockPattern, Body, EventKind, EventLog, ItemStack, Pos, minecraft::Part},
};

/// A condition that holds or does not at any moment.
#[derive(Clone, Debug)]
pub(super) struct Check {
    negated: bool,
    condition: Condition,
}

#[derive(Clone, Debug)]
enum Condition {
    Block(Pos, BlockPattern),
    Level(Pos, bool),
    Number(Quantity, Wanted),
    Order(EventKind, Vec<Pos>),
    Reply(String),
}

#[derive(Clone, Debug)]
enum Quantity {
    Power(Pos),
    Items(Pos, Option<String>, Option<u8>),
    Loose(Pos, Option<String>),
    Liquid(Pos),
    Markers(Pos),
    Events(EventKind, Option<Pos>),
    Firings,
    Pulses,
    Word(Memory, usize),
    Signal(Signal),
}

/// `N` or `MIN..MAX`, and how it was typed.
#[derive(Clone, Debug)]
struct Wanted {
    range: RangeInclusive<u64>,
    text: String,
}

/// `N`, `MIN..MAX` or `MIN..`, with both ends included.
pub(super) fn parse_range(text: &str) -> Option<RangeInclusive<u64>> {
    let number = parse_number::<u64>;
    let range = match text.split_once("..") {
        Some((min, "")) => number(min)?..=u64::MAX,
        Some((min, max)) => number(min)?..=number(max)?,
        None => number(text)?..=number(text)?,
    };
    (!range.is_empty()).then_some(range)
}

pub(super) const EVENT_KINDS: &str =
    "smoke, activated, announced, teleported, note, ejected, burnt_out or exploded";

impl Wanted {
    fn parse(args: &mut Args) -> Result<Self> {
        args.parse("a number or MIN..MAX", |text| {
            Some(Self {
                range: parse_range(text)?,
                text: text.to_owned(),
            })
        })
    }

    /// A number, in the base that the wanted one was typed in.
    fn show(&self, number: u64) -> String {
        match self.text.get(..2) {
            Some("0x" | "0X") => format!("{number:#x}"),
            Some("0b" | "0B") => format!("{number:#b}"),
            _ => number.to_string(),
        }
    }
}

impl Quantity {
    fn parse(cx: &mut Context, args: &mut Args) -> Result<Self> {
        let word = args.word("something to check")?;
        let pos = Args::pos_before_last;
        Ok(match word.to_ascii_lowercase().as_str() {
            "power" => Self::Power(pos(args)?),
            "items" => {
                let slot = args
                    .suffix("slot")
                    .map(|word| parse_number(word).ok_or(word))
                    .transpose();
                let slot =
                    slot.map_err(|word| args.misuse(format!("expected a slot, found `{word}`")))?;
                let item = item_after_of(args)?;
                Self::Items(pos(args)?, item, slot)
            }
            "loose" if args.at_pos() => {
                let item = item_after_of(args)?;
                Self::Loose(pos(args)?, item)
            }
            "liquid" => Self::Liquid(pos(args)?),
            "markers" => Self::Markers(pos(args)?),
            "events" => Self::Events(
                args.choice(EVENT_KINDS)?,
                args.at_pos().then(|| pos(args)).transpose()?,
            ),
            "firings" => Self::Firings,
            "pulses" if cx.session.world.monitor.is_some() => Self::Pulses,
            "pulses" => {
                return refuse("no wire is being counted; give `monitor clock POS 0` first");
            }
            "word" => {
                let machine = cx.machine()?;
                let memory = named(
                    "memory",
                    args.word("a memory")?,
                    &machine.memories,
                    |memory| &memory.name,
                )?;
                memory.check(cx.sim)?;
                Self::Word(
                    memory.clone(),
                    args.number_in("a word", 0, memory.layout.words() - 1)?,
                )
            }
            _ => Self::Signal(cx.signal(word)?),
        })
    }

    fn subject(&self, cx: &Context) -> String {
        match self {
            Self::Power(pos) => format!("power at {pos}"),
            Self::Items(pos, item, slot) => {
                let slot = slot
                    .map(|slot| format!(" in slot {slot}"))
                    .unwrap_or_default();
                format!("{}{slot} at {pos}", item.as_deref().unwrap_or("items"))
            }
            Self::Loose(pos, item) => {
                format!("loose {} at {pos}", item.as_deref().unwrap_or("items"))
            }
            Self::Liquid(pos) => format!("liquid at {pos:#}"),
            Self::Markers(pos) => format!("markers at {pos:#}"),
            Self::Events(kind, None) => format!("{kind} events"),
            Self::Events(kind, Some(pos)) => format!("{kind} events at {}", cx.place(*pos)),
            Self::Firings => "gate firings".to_owned(),
            Self::Pulses => "pulses on the monitored wire".to_owned(),
            Self::Word(memory, word) => format!("word {word} of {}", memory.name),
            Self::Signal(signal) => format!("`{}` at {}", signal.name, cx.place(signal.bits[0])),
        }
    }

    fn measure(&self, cx: &Context) -> Result<u64> {
        let sim = &*cx.sim;
        Ok(match self {
            Self::Power(pos) => sim.power(*pos).get().into(),
            Self::Items(pos, item, slot) => {
                let stacks = sim.grid().items(*pos).iter();
                count(
                    stacks.filter(|stack| slot.is_none_or(|slot| slot == stack.slot)),
                    item,
                )
            }
            Self::Loose(pos, item) => {
                let bodies = sim.bodies().filter(|body| body.at == *pos).collect_vec();
                count(bodies.iter().filter_map(Body::items), item)
            }
            Self::Liquid(pos) => sim
                .cell(*pos)
                .liquid
                .map_or(0, |liquid| liquid.amount.into()),
            Self::Markers(pos) => {
                let creatures = sim.markers().iter().filter(|marker| marker.at == *pos);
                (creatures.count()
                    + sim
                        .cell(*pos)
                        .block
                        .part()
                        .and_then(Part::cart)
                        .iter()
                        .count()) as u64
            }
            Self::Events(kind, None) => sim.events().count(*kind),
            Self::Events(kind, Some(pos)) => places_of(sim.events(), *kind)?
                .iter()
                .filter(|&at| at == pos)
                .count() as u64,
            Self::Firings => sim.gate_firings(),
            Self::Pulses => sim.clock_count(),
            Self::Word(memory, word) => memory.words(sim, *word..word + 1)[0],
            Self::Signal(signal) => signal.read(sim),
        })
    }
}

/// Takes `of NAME` off the end of a line, and gives that item's label.
fn item_after_of(args: &mut Args) -> Result<Option<String>> {
    let item = args.suffix("of").map(ItemStack::typed).transpose();
    Ok(item
        .or_else(|unknown| refuse(unknown.to_string()))?
        .map(|item| item.label()))
}

/// How many items there are in some stacks, or how many with one label.
fn count<'a>(stacks: impl Iterator<Item = &'a ItemStack>, label: &Option<String>) -> u64 {
    let counted = stacks.filter(|stack| label.as_ref().is_none_or(|label| *label == stack.label()));
    counted.map(|stack| u64::from(stack.count)).sum()
}

/// Where every event of a kind happened, in order.
fn places_of(log: &EventLog, kind: EventKind) -> Result<Vec<Pos>> {
    let places = log
        .since(0)
        .filter(|event| event.kind == kind)
        .map(|event| event.at)
        .collect_vec();
    if places.len() as u64 != log.count(kind) {
        return refuse(format!(
            "only the last {} events keep their places",
            EventLog::CAPACITY
        ));
    }
    Ok(places)
}

/// What a check saw.
struct Observation {
    holds: bool,
    subject: String,
    expected: String,
    actual: String,
}

impl Check {
    /// Reads the rest of a line.
    pub fn parse(cx: &mut Context, args: &mut Args) -> Result<Self> {
        let negated = args.keyword("not");
        let condition = if args.at_pos() {
            let pos = args.pos()?;
            match args.rest("a block, its states, `on` or `off`")? {
                word if word.eq_ignore_ascii_case("on") => Condition::Level(pos, true),
                word if word.eq_ignore_ascii_case("off") => Condition::Level(pos, false),
                pattern => Condition::Block(pos, pattern.parse()?),
            }
        } else if args.keyword("reply") {
            Condition::Reply(args.text("a text")?.to_owned())
        } else if args.keyword("order") {
            let kind = args.choice(EVENT_KINDS)?;
            Condition::Order(
                kind,
                std::iter::from_fn(|| args.optional(Args::pos).transpose()).try_collect()?,
            )
        } else {
            Condition::Number(Quantity::parse(cx, args)?, Wanted::parse(args)?)
        };
        args.end()?;
        Ok(Self { negated, condition })
    }

    /// That a signal shows a value, typed as for `expect`.
    pub fn signal(signal: Signal, args: &mut Args) -> Result<Self> {
        let condition = Condition::Number(Quantity::Signal(signal), Wanted::parse(args)?);
        Ok(Self {
            negated: false,
            condition,
        })
    }

    /// Whether it wants a reply that starts with a word.
    pub fn looks_for_reply(&self, word: &str) -> bool {
        !self.negated && matches!(&self.condition, Condition::Reply(text) if text.starts_with(word))
    }

    pub fn holds(&self, cx: &Context) -> Result<bool> {
        Ok(self.look(cx)?.holds != self.negated)
    }

    /// Fails unless it holds or, with `wanted` false, unless it does not.
    pub fn require(&self, cx: &Context, wanted: bool) -> Result {
        let Observation {
            holds,
            subject,
            expected,
            actual,
        } = self.look(cx)?;
        if holds == (wanted != self.negated) {
            return Ok(());
        }
        let when = match cx.ticks() {
            0 => "before tick 0".to_owned(),
            ticks => format!("after tick {}", ticks - 1),
        };
        let expected = if holds {
            format!("anything but {expected}")
        } else {
            expected
        };
        Err(Error::Unmet {
            when,
            subject,
            expected,
            actual,
        })
    }

    fn look(&self, cx: &Context) -> Result<Observation> {
        let (holds, subject, expected, actual) = match &self.condition {
            Condition::Block(pos, pattern) => {
                let cell = cx.sim.cell(*pos);
                (
                    pattern.matches(&cell)?,
                    cx.place(*pos),
                    pattern.to_string(),
                    pattern.describe(&cell),
                )
            }
            Condition::Level(pos, wanted) => {
                let on = cx.level(*pos)?;
                let word = |on| if on { "on" } else { "off" }.to_owned();
                (
                    on == *wanted,
                    format!("{} at {}", cx.sim.cell(*pos).block, cx.place(*pos)),
                    word(*wanted),
                    word(on),
                )
            }
            Condition::Number(quantity, wanted) => {
                let number = quantity.measure(cx)?;
                (
                    wanted.range.contains(&number),
                    quantity.subject(cx),
                    wanted.text.clone(),
                    wanted.show(number),
                )
            }
            Condition::Order(kind, wanted) => {
                let places = places_of(cx.sim.events(), *kind)?;
                let list = |places: &[Pos]| {
                    format!("[{}]", places.iter().map(|&pos| cx.place(pos)).join(" "))
                };
                (
                    places == *wanted,
                    format!("{kind} events"),
                    list(wanted),
                    list(&places),
                )
            }
            Condition::Reply(text) => {
                let replies = &cx.session.last_replies;
                let found = replies.iter().any(|reply| reply.contains(text));
                (
                    found,
                    "the last reply".to_owned(),
                    format!("`{text}`"),
                    format!("`{}`", replies.join(" / ")),
                )
            }
        };
        Ok(Observation {
            holds,
            subject,
            expected,
            actual,
        })
    }
}
