//! Conway's Life in ordinary gates, shown on a screen of pixel boxes. Beyond the edge all is dead.
//!
//! A cell adds itself to its left and right neighbours, then adds three such sums from above and
//! below. Those wires span three cells and take three colours in turn, so they share one track.
//! All the inputs of a gate change in the same round, so none fires twice.

use itertools::{Itertools, iproduct};

use super::{
    Generated, SizeError,
    check::Check,
    logic::{
        ALL_THREE,
        Parity::{Even, Odd},
        TRIO, Tap,
    },
    plan::{At, Plan, pos},
    within,
};
use crate::{
    analysis::{Signal, Step},
    machine::{Machine, Screen},
    sim::Simulation,
    world::{
        Engine, Wires,
        terraria::{GateKind, Tile, TileId},
    },
};

/// The size of one cell's circuit.
const ACROSS: i32 = 18;
const DOWN: i32 = 30;
/// The top-left pixel.
const SCREEN: At = (4, 4);

// The columns of a cell's buses. Its gates stand between them.
const PIXEL_COLUMN: i32 = -2;
const NEIGHBOURS: i32 = 0;
const ONES: i32 = 4;
const TWOS: i32 = 6;
const TOTAL: i32 = 10;
const OWN: i32 = 14;

// Its rows. The neighbours' states arrive along row 0.
const CLOCK_ROW: i32 = 2;
const FIRST_GATE: i32 = 4;
const LAST_TAP: i32 = 25;
const PIXEL_ROW: i32 = 27;

const CLOCK: Wires = Wires::YELLOW;

#[derive(Clone, Copy)]
struct Board {
    width: i32,
    height: i32,
}

/// A board that starts with a random third of its cells alive. A clock cycle is a generation.
pub fn life(width: u32, height: u32, seed: u64) -> Result<Generated, SizeError> {
    let board = Board {
        width: within("a board's width", 3..=256, width)?,
        height: within("a board's height", 3..=256, height)?,
    };
    let mut plan = Plan::default();
    board.screen(&mut plan);
    let timer = board.clock(&mut plan);
    board
        .cells()
        .for_each(|cell| board.level_wires(&mut plan, cell));
    board
        .cells()
        .for_each(|cell| board.upright_wires(&mut plan, cell));
    board.pixel_columns(&mut plan);
    board.cells().for_each(|cell| board.gates(&mut plan, cell));

    let mut dice = fastrand::Rng::with_seed(seed);
    let alive = board.cells().map(|_| dice.u8(..3) == 0).collect_vec();
    let name = format!("Life, {width} x {height}");
    let mut sim = Simulation::new(plan.finish(&name), Engine::Fast);
    for (cell, _) in board.cells().zip(&alive).filter(|&(_, &alive)| alive) {
        sim.pulse(pos(board.switch(cell)), 1);
    }
    let mut build = sim.snapshot();
    build.grid.compact();

    let screen = Screen {
        name: "life".to_owned(),
        at: pos(SCREEN),
        width: width as u16,
        height: height as u16,
        pitch: (1, 1),
        colours: Screen::FRAME_ORDER,
    };
    let machine = Machine {
        name,
        clock: vec![Step::Trip(pos(timer))],
        screens: vec![screen],
        ..Machine::default()
    };
    Ok(Generated {
        build,
        machine,
        check: board.check(alive),
    })
}

fn colour(index: i32) -> Wires {
    TRIO[index as usize % TRIO.len()]
}

/// Neighbouring rows and columns of the screen take different colours, so that they do not join.
fn pixel_wires((column, row): At) -> (Wires, Wires) {
    (
        [Wires::GREEN, Wires::YELLOW][column as usize % 2],
        [Wires::RED, Wires::BLUE][row as usize % 2],
    )
}

impl Board {
    /// Row by row.
    fn cells(self) -> impl Iterator<Item = At> {
        iproduct!(0..self.height, 0..self.width).map(|(row, column)| (column, row))
    }

    /// The top left of a cell's circuit, or of the nearest on the board.
    fn corner(self, (column, row): At) -> At {
        // The wires to the screen turn in this margin.
        let margin = SCREEN.0 + self.width + self.height + 6;
        (
            margin + ACROSS * column.clamp(0, self.width - 1),
            margin + DOWN * row.clamp(0, self.height - 1),
        )
    }

    /// The switch that toggles a cell by hand.
    fn switch(self, cell: At) -> At {
        let (x, z) = self.corner(cell);
        (x + OWN, z + 1)
    }

    fn right(self) -> i32 {
        self.corner((self.width, 0)).0 + ACROSS
    }

    fn screen(self, plan: &mut Plan) {
        for (column, row) in self.cells() {
            plan.put(
                (SCREEN.0 + column, SCREEN.1 + row),
                Tile::new(TileId::PIXEL_BOX),
            );
        }
        for row in 0..self.height {
            let (from, turn) = (SCREEN.1 + row, SCREEN.0 + self.width + self.height - row);
            let to = self.corner((0, row)).1 + PIXEL_ROW;
            let path = [
                (SCREEN.0, from),
                (turn, from),
                (turn, to),
                (self.right() - ACROSS + 2, to),
            ];
            plan.wire(pixel_wires((0, row)).1, &path);
        }
        plan.region(
            SCREEN,
            (SCREEN.0 + self.width - 1, SCREEN.1 + self.height - 1),
            "screen",
        );
    }

    fn pixel_columns(self, plan: &mut Plan) {
        for column in 0..self.width {
            let (from, turn) = (
                SCREEN.0 + column,
                SCREEN.1 + self.height + self.width - column,
            );
            let (x, z) = self.corner((column, self.height));
            let to = x + PIXEL_COLUMN;
            plan.wire(
                pixel_wires((column, 0)).0,
                &[
                    (from, SCREEN.1),
                    (from, turn),
                    (to, turn),
                    (to, z + PIXEL_ROW),
                ],
            );
        }
    }

    /// The clock runs from a timer beside the screen, round the right side and along every row.
    fn clock(self, plan: &mut Plan) -> At {
        let timer = (SCREEN.0 + self.width + 1, SCREEN.1 - 2);
        let row = |row| self.corner((0, row)).1 + CLOCK_ROW;
        plan.timer(timer);
        plan.label((timer.0 + 1, timer.1 - 1), "Click the timer");
        plan.wire(
            CLOCK,
            &[
                timer,
                (self.right(), timer.1),
                (self.right(), row(self.height)),
            ],
        );
        for z in (0..self.height).map(row) {
            plan.wire(CLOCK, &[(self.corner((0, 0)).0, z), (self.right(), z)]);
        }
        timer
    }

    fn level_wires(self, plan: &mut Plan, (column, row): At) {
        let (left, z) = self.corner((column - 1, row));
        let right = self
            .corner((column + 1, row))
            .0
            .max(self.switch((column, row)).0);
        plan.wire(colour(column), &[(left, z), (right, z)]);
    }

    fn upright_wires(self, plan: &mut Plan, (column, row): At) {
        let (x, z) = self.corner((column, row));
        let (above, below) = (
            self.corner((column, row - 1)).1,
            self.corner((column, row + 1)).1,
        );
        let local = ALL_THREE - colour(column);
        for (bus, wires, from, to) in [
            (NEIGHBOURS, ALL_THREE, z, z + LAST_TAP),
            (ONES, colour(row), above + FIRST_GATE, below + LAST_TAP),
            (TWOS, colour(row), above + FIRST_GATE, below + LAST_TAP),
            (TOTAL, Wires::all(), z + FIRST_GATE + 2, z + LAST_TAP),
            (OWN, colour(column), z, z + LAST_TAP),
            (OWN, local, z + CLOCK_ROW + 1, z + LAST_TAP),
            (OWN, Wires::YELLOW, z + FIRST_GATE + 2, z + LAST_TAP),
        ] {
            plan.wire(wires, &[(x + bus, from), (x + bus, to)]);
        }
    }

    fn gates(self, plan: &mut Plan, cell @ (column, row): At) {
        let (x, z) = self.corner(cell);
        let total = |wires| Tap(x + TOTAL, wires);
        let mut add = |at: At, bus: i32, low: Tap, high: Tap| {
            let below = plan.buffer(at, Tap(x + bus, ALL_THREE), low);
            plan.majority(below, x + bus, high)
        };
        // The total is `one + 2 * (two + other_two) + 4 * four`.
        let [one, two, other_two, four] = [Wires::RED, Wires::BLUE, Wires::GREEN, Wires::YELLOW];
        add(
            (x + 2, z + FIRST_GATE),
            NEIGHBOURS,
            Tap(x + ONES, colour(row)),
            Tap(x + TWOS, colour(row)),
        );
        let below = add((x + 8, z + FIRST_GATE), TWOS, total(other_two), total(four));
        add(below, ONES, total(one), total(two));

        let own = |wires| Tap(x + OWN, wires);
        let [alive, next, late] = [0, 1, 2].map(|offset| colour(column + offset));
        let later = Wires::YELLOW;
        let is_three = [
            Odd(total(one)),
            Even(total(four)),
            Odd(total(two | other_two)),
        ];
        let alive_and_four = [
            Odd(own(later)),
            Even(total(one)),
            Even(total(two | other_two)),
            Odd(total(two | four)),
        ];
        let below = plan.gate(
            (x + 12, z + FIRST_GATE + 2),
            GateKind::And,
            &is_three,
            own(next),
        );
        let below = plan.gate(below, GateKind::And, &alive_and_four, own(next));
        let below = plan.buffer(below, own(alive), own(late));
        plan.buffer(below, own(late), own(later));

        // The clock toggles the cell if its next state differs.
        plan.transistor((x + 12, z + CLOCK_ROW), false);
        plan.stub((x + 12, z + CLOCK_ROW + 1), own(alive | next));
        plan.stub((x + 12, z + CLOCK_ROW + 2), own(alive));
        plan.switch(self.switch(cell));

        // This gate stands on its row's wire too, and one trip along both toggles where they cross.
        let pixel = Tap(x + PIXEL_COLUMN, pixel_wires(cell).0);
        plan.buffer((x + 2, z + LAST_TAP), Tap(x + NEIGHBOURS, alive), pixel);
    }

    fn next_generation(self, alive: &[bool]) -> Vec<bool> {
        let is_alive = |&(column, row): &At| {
            (0..self.width).contains(&column)
                && (0..self.height).contains(&row)
                && alive[(row * self.width + column) as usize]
        };
        let next = |cell @ (column, row): At| {
            let around = iproduct!(column - 1..=column + 1, row - 1..=row + 1)
                .filter(|&other| other != cell);
            matches!(
                (is_alive(&cell), around.filter(is_alive).count()),
                (true, 2) | (_, 3)
            )
        };
        self.cells().map(next).collect()
    }

    /// Compares the whole screen with plain Life after a few generations.
    fn check(self, mut alive: Vec<bool>) -> String {
        const GENERATIONS: usize = 4;
        let mut check = Check::default();
        check.line(format!("clock {GENERATIONS}"));
        for _ in 0..GENERATIONS {
            alive = self.next_generation(&alive);
        }
        for (z, row) in (SCREEN.1..).zip(alive.chunks(self.width as usize)) {
            for (x, piece) in (SCREEN.0..)
                .step_by(Signal::MAX_BITS)
                .zip(row.chunks(Signal::MAX_BITS))
            {
                let bits = piece.len();
                check.line(format!(
                    "signal pixels {x} {z} to {} {z} bits {bits}",
                    x + bits as i32 - 1
                ));
                check.bus("expect", "pixels", piece.iter().copied());
            }
        }
        check.line("expect events smoke 0");
        check.0
    }
}
