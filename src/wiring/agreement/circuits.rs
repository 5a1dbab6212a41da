//! Random circuits. Each lies across the corner of four chunks.

use fastrand::Rng;
use strum::VariantArray;

use crate::world::{
    Build, Cell, Colour, Grid, Liquid, LiquidKind, PixelRule, Pos, Region, Wires,
    terraria::{Gate, GateKind, Junction, KINDS, Lamp, Release, Tile, TileId},
};

pub struct Circuit {
    pub build: Build,
    /// Good places to pulse.
    pub inputs: Vec<Pos>,
    /// Where the tiles are.
    pub watched: Region,
}

impl Circuit {
    pub fn any_cell(&self, rng: &mut Rng) -> Pos {
        any_pos(rng, self.watched)
    }
}

fn any_pos(rng: &mut Rng, Region { min, max }: Region) -> Pos {
    Pos::flat(rng.i32(min.x..=max.x), rng.i32(min.z..=max.z))
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn any_gate(rng: &mut Rng) -> Gate {
    Gate {
        kind: pick(rng, GateKind::VARIANTS),
        state: pick(rng, Lamp::VARIANTS),
    }
}

pub fn any_tile(rng: &mut Rng) -> Tile {
    const COMMON: [u16; 18] = [
        1,
        4,
        10,
        21,
        28,
        137,
        142,
        143,
        144,
        209,
        235,
        314,
        387,
        423,
        429,
        445,
        445,
        u16::MAX,
    ];
    match rng.u8(..10) {
        0 | 1 => pick(rng, Lamp::VARIANTS).into(),
        2 => any_gate(rng).into(),
        3 => pick(rng, Junction::VARIANTS).into(),
        4..=7 => Tile::new(TileId(pick(rng, &COMMON))),
        _ => Tile::new(pick(rng, KINDS).id),
    }
}

pub fn any_cell(rng: &mut Rng) -> Cell {
    let cell = if rng.bool() {
        any_tile(rng).into()
    } else {
        Cell::default()
    };
    Cell {
        actuator: rng.u8(..8) == 0,
        ..cell.with_wires(Wires::from_bits_truncate(rng.u8(..)))
    }
}

fn place(grid: &mut Grid, at: Pos, tile: Tile) {
    tile.object(at)
        .for_each(|(pos, part)| grid.set_block(pos, part));
}

/// Places lamps, top first, over a gate. Its state is usually the one that they imply.
fn place_stack(rng: &mut Rng, grid: &mut Grid, at: Pos, lamps: &[Lamp]) {
    let mut gate = any_gate(rng);
    if rng.u8(..24) > 0 {
        let lit = lamps.iter().filter(|&&lamp| lamp == Lamp::On).count();
        gate.state = if lamps.contains(&Lamp::Faulty) {
            Lamp::Faulty
        } else {
            gate.kind.value(lit, lamps.len()).into()
        };
    }
    grid.set_block(at, Tile::from(gate));
    for (height, &lamp) in (1..).zip(lamps.iter().rev()) {
        grid.set_block(at - Pos::flat(0, height), Tile::from(lamp));
    }
}

fn lay_wire(grid: &mut Grid, from: Pos, to: Pos, colour: Colour) {
    for pos in Region::between(from, to).positions() {
        grid.set(pos, grid.get(pos).with_wires(colour));
    }
}

fn finish(rng: &mut Rng, grid: Grid, inputs: Vec<Pos>, watched: Region) -> Circuit {
    let mut build = Build {
        dice: rng.u64(..).into(),
        ..grid.into()
    };
    build.wiring.pixel_rule = pick(
        rng,
        &[PixelRule::Vanilla, PixelRule::Classic, PixelRule::WireHead],
    );
    build.wiring.release = pick(rng, &[Release::V1_4_4, Release::V1_4_5]);
    build.wiring.edges = (rng.u8(..8) == 0).then_some(watched);
    Circuit {
        build,
        inputs,
        watched,
    }
}

/// Every kind of tile under wires that run anywhere: order, chance and smoke all show.
pub fn tangle(rng: &mut Rng) -> Circuit {
    let area = Region::sized(
        Pos::flat(rng.i32(-11..0), rng.i32(-11..0)),
        Pos::new(12, 1, 12),
    );
    let mut grid = Grid::default();
    for _ in 0..rng.u8(2..16) {
        let lamps: Vec<_> = (0..rng.u8(1..4))
            .map(|_| pick(rng, Lamp::VARIANTS))
            .collect();
        let at = any_pos(rng, area);
        place_stack(rng, &mut grid, at, &lamps);
    }
    for _ in 0..rng.u8(..20) {
        place(&mut grid, any_pos(rng, area), any_tile(rng));
    }
    for _ in 0..6 {
        let (pos, liquid) = (
            any_pos(rng, area),
            Liquid {
                kind: pick(rng, &[LiquidKind::Water, LiquidKind::Lava]),
                amount: rng.u8(1..),
            },
        );
        grid.set(
            pos,
            Cell {
                liquid: Some(liquid),
                actuator: rng.bool(),
                ..*grid.get(pos)
            },
        );
    }
    let mut inputs = Vec::new();
    for _ in 0..rng.u8(4..24) {
        let (from, to, colour) = (
            any_pos(rng, area),
            any_pos(rng, area),
            pick(rng, &Colour::ALL),
        );
        let corner = Pos::flat(to.x, from.z);
        lay_wire(&mut grid, from, corner, colour);
        lay_wire(&mut grid, corner, to, colour);
        inputs.push(from);
    }
    finish(rng, grid, inputs, area)
}

/// A row of gates over rows of wire, mostly fed forwards from a clock, with buses among them.
pub fn clocked_logic(rng: &mut Rng) -> Circuit {
    let left = rng.i32(-20..0);
    let mut board = Breadboard {
        grid: Grid::default(),
        gate_row: rng.i32(-3..3),
        x: left + 2,
        taps: Vec::new(),
    };
    let state_nets = 4 * rng.usize(1..4);
    // Nets are numbered; the first few carry state, and the rest carry triggers.
    let mut triggers = vec![state_nets];
    for _ in 0..rng.u8(2..9) {
        let (trigger, width) = (pick(rng, &triggers), pick(rng, &[1, 1, 1, 2, 4]));
        let [from, to] = [0; 2].map(|_| rng.usize(..state_nets));
        let (lamps, has_sinks) = match rng.u8(..12) {
            0 => (vec![Lamp::Off], true),
            1 => (vec![Lamp::On, Lamp::Off], rng.bool()),
            2 => (vec![Lamp::Faulty, Lamp::On, Lamp::On], rng.bool()),
            _ => (vec![Lamp::Faulty, rng.bool().into()], rng.u8(..3) > 0),
        };
        // Some buses gather all their lanes into one net, as the carries of an adder do.
        let spread = usize::from(rng.u8(..3) > 0);
        for lane in 0..width {
            let mut rows = vec![vec![trigger]; 1];
            rows[0].extend((rng.u8(..8) == 0).then(|| pick(rng, &triggers)));
            let inputs = |rng: &mut Rng| {
                (0..rng.usize(..3))
                    .map(|nth| (from + lane + nth) % state_nets)
                    .collect()
            };
            rows.extend((1..lamps.len()).map(|_| inputs(rng)));
            let mut outputs: Vec<_> = (rng.u8(..4) > 0)
                .then_some((to + lane * spread) % state_nets)
                .into_iter()
                .collect();
            if has_sinks {
                let new = triggers[triggers.len() - 1] + 1;
                outputs.push(if rng.u8(..6) == 0 {
                    pick(rng, &triggers)
                } else {
                    new
                });
                triggers.extend(outputs.contains(&new).then_some(new));
            }
            rows.push(outputs);
            board.add_gate(rng, &lamps, &rows);
        }
    }
    let nets = triggers[triggers.len() - 1] + 1;
    board.lay_nets(rng, left, nets);
    let mut inputs = vec![Pos::flat(left, board.row_of(state_nets)); 5];
    inputs.push(Pos::flat(left, board.row_of(rng.usize(..nets))));
    let watched = Region::between(
        Pos::flat(left - 3, board.gate_row - 5),
        Pos::flat(board.x, board.gate_row + 2),
    );
    let watched = watched.union(Pos::flat(left, board.row_of(nets)).into());
    finish(rng, board.grid, inputs, watched)
}

/// Gates in a row, with a tap from each of their cells down to a net's row.
struct Breadboard {
    grid: Grid,
    gate_row: i32,
    x: i32,
    taps: Vec<(Pos, usize)>,
}

impl Breadboard {
    fn row_of(&self, net: usize) -> i32 {
        self.gate_row + 2 + net as i32
    }

    /// `rows` has the nets of each lamp from the top, then those of the gate.
    fn add_gate(&mut self, rng: &mut Rng, lamps: &[Lamp], rows: &[Vec<usize>]) {
        let gate = Pos::flat(self.x, self.gate_row);
        place_stack(rng, &mut self.grid, gate, lamps);
        // Lower cells take nearer columns, so that no tap crosses another's arm.
        for (height, nets) in (0..).zip(rows.iter().rev()) {
            let cell = gate - Pos::flat(0, height);
            self.x += 2;
            for &net in nets {
                let corner = Pos { x: self.x, ..cell };
                lay_wire(&mut self.grid, cell, corner, Colour::ALL[net % 4]);
                self.taps.push((corner, net));
            }
        }
        self.x += 2;
    }

    fn lay_nets(&mut self, rng: &mut Rng, left: i32, nets: usize) {
        for net in 0..nets {
            let start = Pos::flat(left, self.row_of(net));
            lay_wire(
                &mut self.grid,
                start,
                Pos { x: self.x, ..start },
                Colour::ALL[net % 4],
            );
            let shown = if rng.u8(..10) == 0 {
                any_tile(rng)
            } else {
                Tile::new(TileId::TORCH)
            };
            if rng.bool() {
                self.grid.set_block(start + Pos::flat(1, 0), shown);
            }
        }
        for (corner, net) in std::mem::take(&mut self.taps) {
            let end = Pos {
                z: self.row_of(net),
                ..corner
            };
            lay_wire(&mut self.grid, corner, end, Colour::ALL[net % 4]);
            for crossed in (net % 4..net).step_by(4) {
                self.grid.set_block(
                    Pos {
                        z: self.row_of(crossed),
                        ..corner
                    },
                    Tile::from(Junction::Cross),
                );
            }
        }
    }
}
