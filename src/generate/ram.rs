//! Memory of faulty gates, addressed through binary trees.
//!
//! A clock pulse passes one gate for each address bit, so an access costs the logarithm of the
//! size. Address and data wires touch millions of lamps, but only toggle them.
//!
//! Each bit has two gates. Reading pulses the bit's bus if it holds 1, and writing toggles it if the
//! bus is 1. A bus carries the input XOR what was just read, so a write leaves the input behind.

use std::collections::BTreeMap;

use super::{
    Generated, SizeError,
    check::{Check, signals},
    plan::{Plan, pos},
    within,
};
use crate::{
    analysis::Step,
    machine::{Axis, Layout, Machine, Memory},
    world::{Chunk, Pos, Wires},
};

/// Carries the clock pulse down the trees and along the chosen word.
const SELECT: Wires = Wires::RED;
/// The address bits, the write mode and the data bits.
const BUS: Wires = Wires::BLUE;
/// Carries the pulse that writes the chosen word.
const WRITE: Wires = Wires::YELLOW;
/// Short links.
const LOCAL: Wires = Wires::GREEN;

/// Cells from one bit, word or upright bus to the next.
const PITCH: i32 = 4;
/// The first row of the first bank: a chunk's edge, so that banks can share their chunks.
const TOP: i32 = Chunk::SIDE as i32;
const SWITCHES: i32 = TOP - 8;
const TORCHES: i32 = SWITCHES + 2;
const CLOCK: i32 = SWITCHES + 4;

/// The shape of a memory: banks one above the other, each a row of upright words.
#[derive(Clone, Copy, Debug)]
pub struct Ram {
    word_bits: i32,
    /// The low address bits, which choose a word in a bank.
    column_bits: i32,
    /// The high address bits.
    bank_bits: i32,
}

impl Ram {
    /// A memory of 2^`address_bits` words. With 18 and 32 bits it holds 1 MiB.
    pub fn new(address_bits: u32, word_bits: u32) -> Result<Self, SizeError> {
        let address_bits = within("a memory's address bits", 1..=18, address_bits)?;
        let word_bits = within("a word's bits", 1..=32, word_bits)?;
        // A word is 32 times as high as it is wide, so this split keeps the whole about square.
        let bank_bits = (address_bits - 6).max(0) / 2;
        Ok(Self {
            word_bits,
            column_bits: address_bits - bank_bits,
            bank_bits,
        })
    }

    /// Builds it. A clock cycle shows the word at `address` on `output`, and then stores `input`
    /// there if `write` is on.
    pub fn generate(self) -> Generated {
        let mut plan = Plan::default();
        self.bank(&mut plan);
        plan.repeat_downwards(TOP, self.bank_height(), 1 << self.bank_bits);
        self.bank_tree(&mut plan);
        let name = format!("RAM of {} {}-bit words", self.words(), self.word_bits);
        let machine = Machine {
            name,
            memories: vec![self.memory()],
            ..self.panel(&mut plan)
        };
        Generated {
            build: plan.finish(&machine.name),
            machine,
            check: self.check(),
        }
    }

    fn words(self) -> u32 {
        1 << (self.column_bits + self.bank_bits)
    }

    /// The column of a level of the tree of banks, from its root.
    fn level_column(self, level: i32) -> i32 {
        4 + PITCH * level
    }

    /// The column of an upright bus: the address bits from the highest, the mode, then the data.
    fn spine(self, nth: i32) -> i32 {
        self.level_column(self.bank_bits + nth) + 1
    }

    fn data_spine(self, bit: i32) -> i32 {
        self.spine(self.column_bits + self.word_bits - bit)
    }

    fn left(self) -> i32 {
        self.data_spine(0) + PITCH
    }

    /// The row of the faulty lamps at a level of the first bank's tree.
    fn level_row(self, level: i32) -> i32 {
        TOP + 2 * self.bank_bits + 3 * level
    }

    fn bit_row(self, bit: i32) -> i32 {
        self.level_row(self.column_bits + 1) + PITCH * (self.word_bits - 1 - bit)
    }

    fn bank_height(self) -> i32 {
        let used = self.bit_row(0) + PITCH - TOP;
        if self.bank_bits == 0 {
            used
        } else {
            (used as usize).next_multiple_of(Chunk::SIDE) as i32
        }
    }

    fn bank(self, plan: &mut Plan) {
        let right = self.left() + (PITCH << self.column_bits) - 1;
        let controls = (0..=self.column_bits).map(|level| self.level_row(level) + 1);
        let rows = controls.chain((0..self.word_bits).rev().map(|bit| self.bit_row(bit) + 2));
        for (nth, row) in (0..).zip(rows) {
            let spine = self.spine(nth);
            let end = if self.bank_bits == 0 {
                row
            } else {
                TOP + self.bank_height() - 1
            };
            plan.wire(BUS, &[(spine, TOP), (spine, end)]);
            plan.wire(BUS, &[(spine, row), (right, row)]);
        }
        self.word_tree(plan);
        for word in 0..1 << self.column_bits {
            self.word(plan, self.left() + PITCH * word);
        }
    }

    /// Each pair of gates stands over the two halves of its words, with one lamp lit.
    fn word_tree(self, plan: &mut Plan) {
        for level in 0..self.column_bits {
            let (row, half) = (
                self.level_row(level),
                PITCH << (self.column_bits - 1 - level),
            );
            for pair in 0..1 << level {
                let low = self.left() + 2 * pair * half + half / 2 - 1;
                let from = if level == 0 {
                    self.level_column(self.bank_bits) - 2
                } else {
                    low
                };
                plan.wire(SELECT, &[(from, row), (low + half, row)]);
                for x in [low, low + half] {
                    plan.transistor((x, row), x == low);
                }
            }
        }
        // Laid last, so that these join the level wires below them.
        for level in 0..self.column_bits {
            let (row, half) = (
                self.level_row(level),
                PITCH << (self.column_bits - 1 - level),
            );
            for x in (0..2 << level).map(|nth| self.left() + nth * half + half / 2 - 1) {
                plan.wire(SELECT, &[(x, row + 2), (x, row + 3)]);
            }
        }
    }

    fn word(self, plan: &mut Plan, x: i32) {
        let (head, last) = (self.level_row(self.column_bits), self.bit_row(0));
        plan.wire(
            SELECT,
            &[(x + 2, head), (x + 1, head), (x, head), (x, last)],
        );
        // This gate delays the write by one round, until the bus holds what was read.
        plan.transistor((x + 2, head), false);
        plan.wire(
            WRITE,
            &[(x + 2, head + 2), (x + 3, head + 2), (x + 3, last + 1)],
        );
        for z in (0..self.word_bits).map(|bit| self.bit_row(bit)) {
            plan.transistor((x + 1, z), false);
            plan.wire(SELECT, &[(x, z), (x + 1, z)]);
            plan.transistor((x + 2, z + 1), false);
            plan.wire(WRITE, &[(x + 2, z + 1), (x + 3, z + 1)]);
            plan.wire(
                LOCAL,
                &[(x + 2, z + 3), (x, z + 3), (x, z + 1), (x + 1, z + 1)],
            );
        }
    }

    /// The same tree on its side. Each gate stands at the first bank of its half.
    fn bank_tree(self, plan: &mut Plan) {
        for level in 0..self.bank_bits {
            let (x, half) = (
                self.level_column(level),
                self.bank_height() << (self.bank_bits - 1 - level),
            );
            let row = |nth: i32| TOP + 2 * level + nth * half;
            plan.wire(BUS, &[(x + 1, TOP), (x + 1, row((2 << level) - 1) + 1)]);
            for nth in 0..2 << level {
                let z = row(nth);
                plan.transistor((x, z), nth % 2 == 0);
                plan.wire(SELECT, &[(x - 2, row(nth & !1)), (x - 2, z), (x, z)]);
                plan.wire(BUS, &[(x, z + 1), (x + 1, z + 1)]);
                plan.wire(SELECT, &[(x, z + 2), (x + PITCH - 2, z + 2)]);
            }
        }
    }

    /// The switches and torches above the buses.
    fn panel(self, plan: &mut Plan) -> Machine {
        let root = self.level_column(0) - 2;
        let clock = plan.switch((root, CLOCK));
        plan.wire(
            SELECT,
            &[(self.data_spine(0) + 1, CLOCK), (root, CLOCK), (root, TOP)],
        );
        let mut switch = |x: i32| {
            plan.wire(BUS, &[(x, SWITCHES), (x, TOP)]);
            plan.switch((x, SWITCHES))
        };
        let address: Vec<Pos> = (-self.bank_bits..self.column_bits)
            .rev()
            .map(|nth| switch(self.spine(nth)))
            .collect();
        let write = switch(self.spine(self.column_bits));
        let input: Vec<Pos> = (0..self.word_bits)
            .map(|bit| switch(self.data_spine(bit)))
            .collect();
        let output: Vec<Pos> = input
            .iter()
            .map(|switch| Self::output_bit(plan, switch.x))
            .collect();

        let first_data = self.data_spine(self.word_bits - 1);
        plan.label((root, CLOCK - 1), "clock");
        plan.label((root + 3, SWITCHES - 1), "address");
        plan.label((write.x, SWITCHES - 1), "write");
        plan.label((first_data, SWITCHES - 1), "input");
        plan.label((self.left() - 2, TORCHES), "output");
        let ports = [
            ("address", &address[..]),
            ("write", &[write]),
            ("input", &input),
            ("output", &output),
        ];
        Machine {
            clock: vec![Step::Trip(clock)],
            signals: ports
                .into_iter()
                .flat_map(|(name, bits)| signals(name, bits))
                .collect(),
            ..Machine::default()
        }
    }

    /// A torch, and a gate that takes the last word read off the bus at the start of a cycle. The
    /// input reaches both twice, and so cancels.
    fn output_bit(plan: &mut Plan, x: i32) -> Pos {
        plan.transistor((x + 1, CLOCK), false);
        plan.wire(
            BUS,
            &[(x, CLOCK + 1), (x + 1, CLOCK + 1), (x + 1, CLOCK + 2)],
        );
        plan.wire(LOCAL, &[(x, SWITCHES), (x, CLOCK + 1), (x + 1, CLOCK + 1)]);
        plan.torch((x, TORCHES))
    }

    fn memory(self) -> Memory {
        let first = pos((self.left() + 1, self.bit_row(self.word_bits - 1) + 1));
        let axis = |offset, cells: i32, banks: i32| Axis {
            offset,
            width: 1,
            gap: PITCH as u32,
            alternating: false,
            cells: cells as u32,
            bank_gap: self.bank_height() as u32,
            banks: banks as u32,
        };
        let layout = Layout {
            x: axis(first.x, 1 << self.column_bits, 1),
            y: axis(first.z, self.word_bits, 1 << self.bank_bits),
            layer: 0,
        };
        Memory {
            name: "RAM".to_owned(),
            address: 0,
            layout,
            bus: None,
            bus_word: 0,
        }
    }

    /// Writes the first word twice, and the last and two between, then reads them back.
    fn check(self) -> String {
        let mut dice = fastrand::Rng::with_seed(1);
        let last = self.words() - 1;
        let mut stored = BTreeMap::new();
        let mut check = Check::default();
        check.line("drive write 1");
        for address in [0, last, last / 3, last - last / 3, 0] {
            let value = dice.u32(..) >> (32 - self.word_bits);
            check.line(format!(
                "drive address {address}\ndrive input {value:#x}\ntick\nclock"
            ));
            stored.insert(address, value);
        }
        check.line("drive write 0");
        for (address, value) in stored {
            check.line(format!("drive address {address}\ntick\nclock"));
            check.line(format!(
                "expect output {value:#x}\nexpect word RAM {address} {value:#x}"
            ));
        }
        check.line("expect events smoke 0");
        check.0
    }
}
