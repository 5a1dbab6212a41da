//! Settling.

use crate::redstone::blocks::Circuit;

#[derive(Clone, Debug, Default)]
pub struct Settling;

impl Settling {
    pub fn forget(&mut self) {}
}

impl Circuit<'_> {
    pub(in crate::redstone::blocks::java) fn settle_java(&mut self, _: u64) -> bool {
        false
    }
}
