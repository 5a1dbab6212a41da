//! A bus that runs through a memory toggles its lamps, so that they show their words XOR the bus.

use rustc_hash::FxHashSet;

use super::{Error, Layout, Machine};
use crate::{analysis::Drive, progress::Progress, sim::Simulation, world::Pos};

/// The lamps that a machine's buses invert at some moment. By default there are none.
#[derive(Clone, Debug, Default)]
pub struct Buses(Vec<Inverted>);

/// The lamps of one memory that lie in these columns and these rows.
#[derive(Clone, Debug)]
struct Inverted {
    layer: i32,
    columns: FxHashSet<i32>,
    rows: FxHashSet<i32>,
}

impl Buses {
    pub(super) fn invert(&self, lamp: Pos) -> bool {
        self.0.iter().any(|memory| {
            memory.layer == lamp.y
                && memory.rows.contains(&lamp.z)
                && memory.columns.contains(&lamp.x)
        })
    }
}

impl Machine {
    /// Its buses as they are now.
    pub fn buses(&self, sim: &Simulation) -> Buses {
        let inverted = self.memories.iter().filter_map(|memory| {
            let (bus, Layout { x, y, layer }) = (memory.bus(sim), memory.layout);
            // Bit 0 is in the last row.
            let rows = y
                .lines()
                .filter(|&(row, _)| bus >> (y.cells - 1 - row) & 1 == 1);
            (bus != 0).then(|| Inverted {
                layer,
                columns: x.lines().map(|(_, at)| at).collect(),
                rows: rows.map(|(_, at)| at).collect(),
            })
        });
        Buses(inverted.collect())
    }

    /// Writes true words into any layout of lamps, at any moment. Returns the machine as it then is:
    /// the words may have gone into the lamps that show a bus.
    pub fn write(
        &self,
        layout: &Layout,
        driver: &mut impl Drive,
        bytes: &[u8],
        progress: &Progress,
    ) -> Result<Self, Error> {
        let sim = driver.simulation();
        let before = Vec::from_iter(self.memories.iter().map(|memory| memory.bus(sim)));
        layout.write_through(&self.buses(sim), driver, bytes, progress)?;
        let mut machine = self.clone();
        for (memory, bus) in machine.memories.iter_mut().zip(before) {
            memory.bus_word ^= bus ^ memory.bus(driver.simulation());
        }
        Ok(machine)
    }
}
