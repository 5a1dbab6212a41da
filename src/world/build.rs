//! A whole build at rest: what files hold and what a simulation starts from.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Action, Dice, Grid, Pos, RedstoneState, Region, Tick, WiringState};

/// Cells and their running state. Cloning is cheap, since chunks are shared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Build {
    /// The build's title.
    pub name: String,
    /// The cells, every one in its true state.
    pub grid: Grid,
    /// The size that its game file declared, empty borders included.
    pub extent: Option<Region>,
    /// Captions and named places.
    pub labels: Vec<Label>,
    /// The next tick to run.
    pub tick: Tick,
    /// The actions that wait for that tick.
    pub actions: Vec<Action>,
    /// The generator's state.
    pub dice: Dice,
    /// What redstone remembers beyond the cells.
    pub redstone: RedstoneState,
    /// What wiring remembers beyond the cells.
    pub wiring: WiringState,
    /// The parts of its game file that are not simulated, by name, to be written back as they are.
    pub native: BTreeMap<String, Arc<[u8]>>,
}

impl From<Grid> for Build {
    fn from(grid: Grid) -> Self {
        Self {
            grid,
            ..Self::default()
        }
    }
}

/// A caption at a cell, or the name of a region.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Label {
    /// What it says.
    pub text: String,
    /// Where it stands.
    pub at: Pos,
    /// The opposite corner, if it names a region.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Pos>,
}

impl Label {
    /// The cells that it names.
    pub fn region(&self) -> Region {
        Region::between(self.at, self.to.unwrap_or(self.at))
    }
}
