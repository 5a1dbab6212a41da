//! What the pointer does to the build.

mod gesture;
mod hand;
mod selection;
mod toolbox;

use bevy::{ecs::system::SystemState, prelude::*};
pub(super) use gesture::{Drag, Pending};
pub use hand::Contents;
pub use selection::Selection;
pub use toolbox::{Tool, Toolbox};

use super::{
    Control, Frame, Notice, Worker,
    debugger::drive,
    editing::{self, Edit, History},
    worker::Outbox,
};
use crate::sim::Simulation;

pub(super) fn plugin(app: &mut App) {
    app.add_event::<Edit>()
        .init_resource::<Contents>()
        .configure_sets(
            Update,
            (Step::Choose, Step::Point, Step::Apply)
                .chain()
                .in_set(Frame::Act),
        )
        .add_plugins((toolbox::plugin, selection::plugin, gesture::plugin))
        .add_systems(Update, (apply, undo_and_redo).chain().in_set(Step::Apply));
}

/// The order of the tools within [`Frame::Act`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// Keys choose and turn what is in hand, or act on the selection.
    Choose,
    /// The pointer clicks and drags.
    Point,
    /// The edits that those asked for are sent to the simulation.
    Apply,
}

/// The one place where an edit reaches the build.
fn apply(mut edits: EventReader<Edit>, worker: Res<Worker>) {
    for edit in edits.read() {
        let edit = edit.clone();
        worker.attempt(move |world| {
            if let Some(pos) = edit.clicks(world.resource()) {
                hand::click(world, pos);
                return Ok(());
            }
            let changes = edit.plan(world.resource())?;
            let changed: Vec<_> = changes.iter().map(|&(pos, _)| pos).collect();
            with_history(world, |history, sim| history.apply(sim, changes));
            if let Some(warning) = editing::warning(world.resource(), &changed) {
                world
                    .resource::<Outbox>()
                    .event(Notice::Warning(warning.to_owned()));
            }
            Ok(())
        });
    }
}

fn undo_and_redo(
    mut controls: EventReader<Control>,
    mut selection: ResMut<Selection>,
    worker: Res<Worker>,
) {
    for control in controls.read() {
        let step = match control {
            Control::Undo => History::undo,
            Control::Redo => History::redo,
            _ => continue,
        };
        selection.area = None;
        worker.run(move |world| {
            drive(world, |driver| driver.land_edits());
            with_history(world, step);
        });
    }
}

/// Unlike a resource scope, this leaves the history in the world if the change should panic.
fn with_history(world: &mut World, change: impl FnOnce(&mut History, &mut Simulation)) {
    let mut state = SystemState::<(ResMut<History>, ResMut<Simulation>)>::new(world);
    let (mut history, mut sim) = state.get_mut(world);
    change(&mut history, &mut sim);
}
