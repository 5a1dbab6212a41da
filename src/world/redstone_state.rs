//! What redstone remembers beyond the cells.

use serde::{Deserialize, Serialize};

/// Redstone's running state. The default is a world that starts from its blocks alone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct RedstoneState {}
