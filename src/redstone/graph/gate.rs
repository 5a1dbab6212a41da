//! All that the fast engine needs to evaluate a typical node, in one cache line.
//!
//! Most nodes have at most two inputs and three readers. Padding to exactly that many, and looking
//! the rule up in a table, leaves the loops with no branch that depends on the circuit.

use super::{History, Inputs, Moment, NodeId, Port, Rule, Transfer, Wake};
use crate::world::minecraft::Strength;

/// An input as the fast engine reads it: from the nearest node upstream that is not folded.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
pub struct Tap {
    /// What the folded nodes and the dust on the way make of the root's strength.
    pub transfer: Transfer,
    pub root: NodeId,
    /// How many redstone ticks they take.
    pub lag: u8,
    pub port: Port,
}

impl Tap {
    const NONE: Self = Self {
        transfer: Transfer::NOTHING,
        root: NodeId::new(0),
        lag: 0,
        port: Port::Main,
    };

    /// The strength that arrives at a moment.
    #[inline(always)]
    pub fn read(self, gates: &[Gate], moment: Moment) -> Strength {
        let root = gates[{ self.root }.index()].history;
        { self.transfer }.apply(root.at(moment - u64::from(self.lag)))
    }

    /// The strength that arrives in the end, if the root changes no more.
    #[inline(always)]
    pub fn read_latest(self, gates: &[Gate]) -> Strength {
        { self.transfer }.apply(gates[{ self.root }.index()].history.latest())
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Gate {
    pub history: History,
    pub taps: [Tap; 2],
    pub wakes: [Wake; 3],
    /// Its rule, if that is a function of these two taps alone.
    pub table: Option<TableId>,
    /// Whether something beside it must hear of each change that it shows.
    pub watched: bool,
    /// How many of `taps` are in use.
    tap_count: u8,
    pub more_wakes: bool,
}

const _: () = assert!(size_of::<Gate>() == 64);

/// The taps and wakes that do not fit in a [`Gate`].
#[derive(Clone, Debug, Default)]
pub struct Spill {
    pub taps: Vec<Tap>,
    pub wakes: Vec<Wake>,
}

impl Default for Gate {
    fn default() -> Self {
        Self {
            history: History::steady(Strength::MIN),
            taps: [Tap::NONE; _],
            wakes: [Wake::NONE; _],
            table: None,
            watched: false,
            tap_count: 0,
            more_wakes: false,
        }
    }
}

impl Gate {
    pub fn used_taps(&self) -> &[Tap] {
        &self.taps[..usize::from(self.tap_count)]
    }

    pub fn add_tap(&mut self, tap: Tap, spill: &mut Option<Box<Spill>>) {
        if let Some(free) = self.taps.get_mut(usize::from(self.tap_count)) {
            *free = tap;
            self.tap_count += 1;
        } else {
            spill.get_or_insert_default().taps.push(tap);
        }
    }

    /// Takes the last tap away.
    pub fn pop_tap(&mut self, spill: &mut Option<Box<Spill>>) -> Option<Tap> {
        self.table = None;
        spill
            .as_mut()
            .and_then(|spill| spill.taps.pop())
            .or_else(|| {
                self.tap_count = self.tap_count.checked_sub(1)?;
                let last = &mut self.taps[usize::from(self.tap_count)];
                Some(std::mem::replace(last, Tap::NONE))
            })
    }

    pub fn add_wake(&mut self, wake: Wake, spill: &mut Option<Box<Spill>>) {
        match (self.wakes.iter_mut()).find(|free| free.node() == Wake::NONE.node()) {
            Some(free) => *free = wake,
            None => {
                spill.get_or_insert_default().wakes.push(wake);
                self.more_wakes = true;
            }
        }
    }

    pub fn remove_wakes(&mut self, reader: NodeId, spill: &mut Option<Box<Spill>>) {
        for wake in self.wakes.iter_mut().filter(|wake| wake.node() == reader) {
            *wake = Wake::NONE;
        }
        if self.more_wakes
            && let Some(spill) = spill
        {
            spill.wakes.retain(|wake| wake.node() != reader);
            self.more_wakes = !spill.wakes.is_empty();
        }
    }
}

/// One of the [`Tables`], counted from 1.
pub type TableId = std::num::NonZeroU8;

/// The rules in use, each tabulated for every strength at two ports.
#[derive(Clone, Debug, Default)]
pub struct Tables {
    keys: Vec<(Rule, [Port; 2])>,
    outputs: Vec<[[Strength; 16]; 16]>,
}

impl Tables {
    /// The table of a rule that has no memory. There are fewer such than there are ids.
    pub fn id(&mut self, rule: Rule, ports: [Port; 2]) -> Option<TableId> {
        let known = self.keys.iter().position(|key| *key == (rule, ports));
        let index = known.unwrap_or_else(|| {
            let at = |inputs: Inputs, nth: usize, level: usize| {
                inputs.with(ports[nth], Strength::clamped(level as i32))
            };
            let output = |a, b| rule.respond_to(at(at(Inputs::default(), 0, a), 1, b));
            let row = |a| std::array::from_fn(|b| output(a, b));
            self.outputs.push(std::array::from_fn(row));
            self.keys.push((rule, ports));
            self.keys.len() - 1
        });
        u8::try_from(index + 1).ok().and_then(TableId::new)
    }

    #[inline(always)]
    pub fn look_up(&self, table: TableId, a: Strength, b: Strength) -> Strength {
        let level = |strength: Strength| usize::from(strength.get()) % 16;
        self.outputs[usize::from(table.get()) - 1][level(a)][level(b)]
    }
}
