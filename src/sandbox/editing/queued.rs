//! The player's actions that are edits. They join the history at once, but reach the build only in
//! the next tick, which a paused build does not run.

use super::{Changes, object_at};
use crate::{
    sim::{Action, Simulation},
    world::{Block, Pos, minecraft::Part},
};

/// The cells that the queued actions will edit, as they are now, leaving out the first few actions.
pub fn cells_awaiting(sim: &Simulation, skipped: usize) -> Changes {
    let actions = sim.queued().iter().skip(skipped);
    actions
        .flat_map(|action| cells_edited_by(action, sim))
        .map(|pos| (pos, sim.placed(pos)))
        .collect()
}

/// Whether an edit waits for the next tick.
pub fn edit_waits(sim: &Simulation) -> bool {
    let mut actions = sim.queued().iter();
    actions.any(|action| !cells_edited_by(action, sim).is_empty())
}

fn cells_edited_by(action: &Action, sim: &Simulation) -> Vec<Pos> {
    match *action {
        Action::Place(pos, block) => block
            .footprint(pos)
            .into_iter()
            .map(|(pos, _)| pos)
            .collect(),
        Action::Break(pos) | Action::Set(pos, _) => object_at(pos, |pos| sim.grid().block(pos)),
        Action::Use(pos) if has_setting(sim.grid().block(pos)) => vec![pos],
        _ => Vec::new(),
    }
}

/// Whether a click on a block changes the design, and not just the state of the run.
fn has_setting(block: Block) -> bool {
    use Part::*;
    matches!(
        block.part(),
        Some(Repeater { .. } | Comparator { .. } | NoteBlock { .. } | DaylightSensor { .. })
    )
}
