//! Ripple counters. The lowest bit is on the right.

use super::{
    Game, Generated, SizeError,
    check::{Check, signals},
    plan::{Plan, block, pos},
    within,
};
use crate::{
    analysis::Step,
    machine::Machine,
    world::{Pos, Wires},
};

const TOP: i32 = 4;
/// Game ticks for a carry to pass one bit of redstone.
const REDSTONE_DELAY: i32 = 6;

/// A counter of clock cycles, with the signal `count`.
pub fn counter(game: Game, bits: u32) -> Result<Generated, SizeError> {
    let width = within("a counter's bits", 1..=4096, bits)?;
    let mut plan = Plan::default();
    let (count, clock) = match game {
        Game::Minecraft => of_bulbs(&mut plan, width),
        Game::Terraria => of_gates(&mut plan, width),
    };
    let mut check = Check::default();
    let mut total = 0_u64;
    for cycles in [1, 2, 13, 240, 77] {
        total += cycles;
        check.line(format!("clock {cycles}"));
        check.line(format!("tick {}", REDSTONE_DELAY * width.min(10)));
        check.bus(
            "expect",
            "count",
            (0..bits).map(|bit| total.checked_shr(bit).is_some_and(|rest| rest % 2 == 1)),
        );
    }
    let name = format!("{bits}-bit counter");
    Ok(Generated {
        build: plan.finish(&name),
        machine: Machine {
            name,
            clock,
            signals: signals("count", &count),
            ..Machine::default()
        },
        check: check.0,
    })
}

/// A copper bulb toggles when its power rises, and a torch makes it rise as the bulb before goes out.
fn of_bulbs(plan: &mut Plan, width: i32) -> (Vec<Pos>, Vec<Step>) {
    let legend = [
        ('B', "copper_bulb powered=true"),
        ('T', "redstone_torch support=east"),
        ('#', "stone"),
        ('C', "comparator facing=west"),
    ]
    .map(|(sign, text)| (sign, block(text)));
    let column = |bit: i32| 4 * (width - bit);
    for bit in 1..width {
        plan.stamp((column(bit), TOP), &["BT#C"], &legend);
    }
    plan.put((column(0), TOP), block("copper_bulb"));
    let lever = plan.put((column(0) + 1, TOP), block("lever"));
    plan.label((4, TOP - 1), "Counts each time the lever goes on");
    let bulbs = (0..width).map(|bit| pos((column(bit), TOP))).collect();
    (bulbs, [Step::Use(lever), Step::Tick(2)].repeat(2))
}

/// Each pulse toggles a bit's lamp and tries its faulty gate, which carries as the bit returns to 0.
fn of_gates(plan: &mut Plan, width: i32) -> (Vec<Pos>, Vec<Step>) {
    let colour = |bit: i32| [Wires::RED, Wires::BLUE][bit as usize % 2];
    let column = |bit: i32| 2 + 2 * (width - bit);
    let torches = (0..width)
        .map(|bit| plan.torch((column(bit), TOP)))
        .collect();
    for (bit, x) in (1..width).map(|bit| (bit, column(bit))) {
        plan.transistor((x + 2, TOP + 2), true);
        plan.wire(colour(bit - 1), &[(x + 2, TOP + 2), (x + 2, TOP + 3)]);
        plan.wire(
            colour(bit),
            &[
                (x + 2, TOP + 4),
                (x + 1, TOP + 4),
                (x + 1, TOP + 2),
                (x, TOP + 2),
                (x, TOP),
            ],
        );
    }
    let (first, timer) = (column(0), (column(0) + 2, TOP + 2));
    plan.wire(colour(0), &[timer, (first, TOP + 2), (first, TOP)]);
    plan.label((timer.0 + 1, timer.1), "Click the timer");
    (torches, vec![Step::Trip(plan.timer(timer))])
}
