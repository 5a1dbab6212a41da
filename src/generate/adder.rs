//! Ripple-carry adders. The lowest bit is on the right.

use itertools::chain;

use super::{
    Game, Generated, SizeError,
    check::{Check, signals},
    logic::Tap,
    plan::{Plan, block, pos},
    within,
};
use crate::{
    machine::Machine,
    world::{Pos, Wires},
};

/// One bit of redstone: two half adders, the upper one fed by the carry from the right.
///
/// A pair of comparators with dust at their sides is an XOR, and an input minus that XOR is an AND.
#[rustfmt::skip]
const REDSTONE_BIT: [&str; 19] = [
    "     O   ",
    "-<-  ^   ",
    "- C---   ",
    "- -  ^   ",
    "- -  --  ",
    "- - -CC- ",
    "- - ---- ",
    "- - ^  ^ ",
    "- ---  --",
    "-   ^    ",
    "-<- -    ",
    "  C---   ",
    "  -  ^   ",
    "  -  --  ",
    "  - -CC- ",
    "  - ---- ",
    "  - ^  ^ ",
    "  ---  L ",
    "    L    ",
];
/// Game ticks for a carry to pass one bit.
const REDSTONE_DELAY: i32 = 10;
const TOP: i32 = 4;

#[derive(Default)]
struct Ports {
    a: Vec<Pos>,
    b: Vec<Pos>,
    sum: Vec<Pos>,
}

/// An adder of two numbers, with the signals `a`, `b` and `sum`.
pub fn adder(game: Game, bits: u32) -> Result<Generated, SizeError> {
    let width = within("an adder's bits", 1..=4096, bits)?;
    let mut plan = Plan::default();
    let (ports, ticks) = match game {
        Game::Minecraft => (of_redstone(&mut plan, width), REDSTONE_DELAY * (width + 4)),
        Game::Terraria => (of_gates(&mut plan, width), 1),
    };
    let name = format!("{bits}-bit adder");
    let signals = chain!(
        signals("a", &ports.a),
        signals("b", &ports.b),
        signals("sum", &ports.sum)
    );
    Ok(Generated {
        build: plan.finish(&name),
        machine: Machine {
            name,
            signals: signals.collect(),
            ..Machine::default()
        },
        check: check(bits as usize, ticks),
    })
}

fn of_redstone(plan: &mut Plan, width: i32) -> Ports {
    let legend = [
        ('-', "dust"),
        ('^', "repeater facing=north"),
        ('<', "repeater facing=west"),
        ('C', "comparator facing=north subtract=true"),
        ('O', "lamp"),
        ('L', "lever"),
    ]
    .map(|(sign, text)| (sign, block(text)));
    let mut ports = Ports::default();
    for left in (0..width).rev().map(|nth| 6 + 9 * nth) {
        plan.stamp((left, TOP), &REDSTONE_BIT, &legend);
        ports.a.push(pos((left + 4, TOP + 18)));
        ports.b.push(pos((left + 7, TOP + 17)));
        ports.sum.push(pos((left + 5, TOP)));
    }
    // The last carry is the highest bit of the sum.
    plan.stamp((4, TOP), &["O<-"], &legend);
    ports.sum.push(pos((4, TOP)));
    plan.label((4, TOP - 1), "The sum, lowest bit on the right");
    plan.label((8, TOP + 19), "Lower levers: A. Upper levers: B.");
    ports
}

/// A torch on all three wires shows their parity, which is the sum bit, with no gate at all.
fn of_gates(plan: &mut Plan, width: i32) -> Ports {
    let (torches, lamps, bottom) = (TOP + 4, TOP + 6, TOP + 11);
    let mut ports = Ports::default();
    for bus in (1..=width).rev().map(|nth| 6 + 5 * nth) {
        ports.a.push(plan.switch((bus, TOP)));
        ports.b.push(plan.switch((bus + 1, TOP + 2)));
        ports.sum.push(plan.torch((bus, torches)));
        plan.wire(Wires::RED, &[(bus, TOP), (bus, lamps + 3)]);
        plan.wire(
            Wires::BLUE,
            &[(bus + 1, TOP + 2), (bus, TOP + 2), (bus, lamps + 3)],
        );
        plan.wire(Wires::GREEN, &[(bus, torches), (bus, bottom)]);
        plan.majority((bus - 2, lamps), bus, Tap(bus - 5, Wires::GREEN));
    }
    ports.sum.push(plan.torch((6, torches)));
    plan.wire(Wires::GREEN, &[(6, torches), (6, bottom)]);
    for (row, text) in [(TOP, "A"), (TOP + 2, "B"), (torches, "A + B")] {
        plan.label((3, row), text);
    }
    ports
}

fn check(bits: usize, ticks: i32) -> String {
    let mut dice = fastrand::Rng::with_seed(1);
    let mut random = || (0..bits).map(|_| dice.bool()).collect::<Vec<_>>();
    let longest_carry = (vec![true; bits], (0..bits).map(|bit| bit == 0).collect());
    let mut check = Check::default();
    for (a, b) in chain!([longest_carry], (0..6).map(|_| (random(), random()))) {
        let mut carry = 0;
        let mut sum: Vec<bool> = Vec::new();
        for (&a, &b) in a.iter().zip(&b) {
            let total = u8::from(a) + u8::from(b) + carry;
            sum.push(total % 2 == 1);
            carry = total / 2;
        }
        check.bus("drive", "a", a);
        check.bus("drive", "b", b);
        check.line(format!("tick {ticks}"));
        check.bus("expect", "sum", chain!(sum, [carry == 1]));
    }
    check.0
}
