//! Terraria's gates as parts of a plan.
//!
//! Signals run in upright buses, one to a colour. A gate stands two columns or more from the buses
//! that it reads and drives, and reaches each with a level stub.

use super::plan::{At, Plan};
use crate::world::{
    Wires,
    terraria::{Gate, GateKind, Lamp, Tile},
};

/// Some colours of the bus in a column.
#[derive(Clone, Copy)]
pub(super) struct Tap(pub i32, pub Wires);

/// A lamp that shows the parity of a tap's colours, or its opposite.
#[derive(Clone, Copy)]
pub(super) enum Parity {
    Odd(Tap),
    Even(Tap),
}

/// The colours of the three bits that [`Plan::majority`] reads.
pub(super) const TRIO: [Wires; 3] = [Wires::RED, Wires::BLUE, Wires::GREEN];
pub(super) const ALL_THREE: Wires = Wires::all().difference(Wires::YELLOW);

impl Plan {
    /// A faulty lamp, a lamp and a gate, from the top: it passes a pulse on while its lamp is lit.
    pub fn transistor(&mut self, (x, z): At, conducts: bool) {
        let gate = Gate {
            kind: GateKind::And,
            state: Lamp::Faulty,
        };
        self.put((x, z), Tile::from(Lamp::Faulty));
        self.put((x, z + 1), Tile::from(Lamp::from(conducts)));
        self.put((x, z + 2), Tile::from(gate));
    }

    pub fn stub(&mut self, (x, z): At, Tap(bus, wires): Tap) {
        self.wire(wires, &[(x, z), (bus, z)]);
    }

    /// Builds a gate downwards from a cell, as it stands while every signal is 0, and returns where
    /// the next can start.
    pub fn gate(&mut self, (x, top): At, kind: GateKind, inputs: &[Parity], output: Tap) -> At {
        let mut lamps = Vec::new();
        for (z, &input) in (top..).zip(inputs) {
            let (Parity::Odd(tap) | Parity::Even(tap)) = input;
            self.stub((x, z), tap);
            lamps.push(matches!(input, Parity::Even(_)));
        }
        // A lamp that changes nothing keeps the output's wire from touching an input's.
        lamps.push(matches!(kind, GateKind::And | GateKind::Nand));
        for (z, &lit) in (top..).zip(&lamps) {
            self.put((x, z), Tile::from(Lamp::from(lit)));
        }
        let state = kind
            .value(lamps.iter().filter(|&&lit| lit).count(), lamps.len())
            .into();
        let bottom = top + lamps.len() as i32;
        self.put((x, bottom), Tile::from(Gate { kind, state }));
        self.stub((x, bottom), output);
        (x, bottom + 2)
    }

    /// Passes on the parity of a tap, one round later.
    pub fn buffer(&mut self, at: At, input: Tap, output: Tap) -> At {
        self.gate(at, GateKind::Or, &[Parity::Odd(input)], output)
    }

    /// Whether two or more of a bus's [`TRIO`] are on. With a fourth lamp that is lit when their
    /// count is even, exactly one lamp is lit just when fewer are.
    pub fn majority(&mut self, at: At, bus: i32, output: Tap) -> At {
        let [a, b, c] = TRIO.map(|colour| Parity::Odd(Tap(bus, colour)));
        self.gate(
            at,
            GateKind::Xnor,
            &[a, b, c, Parity::Even(Tap(bus, ALL_THREE))],
            output,
        )
    }
}
