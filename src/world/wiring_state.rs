//! What wiring remembers beyond the cells.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    Pos, Region, is_default,
    terraria::{Gun, LogicTile, Release, Sense},
};

/// Wiring's rules and running state. The default is a world that starts from its tiles alone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WiringState {
    /// Which release of the game the devices follow.
    #[serde(skip_serializing_if = "is_default")]
    pub release: Release,
    /// When pixel boxes toggle.
    pub pixel_rule: PixelRule,
    /// The edges of a Terraria world. No pulse enters a cell under two cells from them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edges: Option<Region>,
    /// Running timers and devices that are cooling down, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub countdowns: Vec<Countdown>,
    /// Timers that are on but never pulse, because that list was full when they were switched on.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub stalled_timers: BTreeSet<Pos>,
    /// The Terraria ticks until each kind of gun can fire again, anywhere in the world.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub reloading: BTreeMap<Gun, u16>,
    /// Stand-ins for creatures.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub markers: Vec<Marker>,
    /// Markers that have just been dropped or teleported, and step on their cell next.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arrivals: Vec<Marker>,
    /// Whether it is night, for day and night sensors.
    pub night: bool,
    /// Weighted plates that are held down.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pressed_plates: Vec<Pos>,
    /// Liquid sensors that have run dry and will soon turn off.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drying_sensors: Vec<Countdown>,
    /// Cells whose gates are checked next, because a lamp there or above was placed or removed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub edited_lamps: Vec<Pos>,
    /// What stood in each of those cells, so that putting it back withdraws the check.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub before_edits: BTreeMap<Pos, LogicTile>,
    /// Cells where a track was placed or removed, around which the tracks join next.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub edited_tracks: BTreeSet<Pos>,
    /// Sensors that were broken while on, and pulse next.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub broken_sensors: BTreeMap<Pos, Sense>,
    /// Wire receivers that the bridge toggles next, once for each hit.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub receivers_hit: Vec<Pos>,
}

/// When a pixel box toggles.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum PixelRule {
    /// Terraria 1.4.4 and later: when one trip enters it along both axes.
    #[default]
    Vanilla,
    /// Before 1.4.4: both axes turn it on, and the horizontal one alone turns it off.
    Classic,
    /// The WireHead mod: when two of its colours pulse in the same round.
    #[serde(rename = "wirehead")]
    #[strum(serialize = "wirehead")]
    WireHead,
}

/// A tile that is waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Countdown {
    /// The tile; for a larger object, its top-left cell.
    pub at: Pos,
    /// Terraria ticks left, 60 to the second.
    pub left: u16,
}

/// A stand-in for a creature: it presses plates, trips sensors and is teleported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Marker {
    /// The cell that it stands in.
    pub at: Pos,
    /// What it stands for.
    #[serde(default)]
    pub kind: MarkerKind,
}

/// What a marker stands for, which decides the plates that it presses.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum MarkerKind {
    /// A player.
    #[default]
    Player,
    /// An enemy, a townsperson or a target dummy.
    Npc,
}
