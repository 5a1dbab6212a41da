//! The keys that rotate and flip.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Selection, Tool, ToolSet, Toolbox};
use crate::{
    sandbox::{Control, Pointer},
    workbench::editing::{Brush, Edit, Turn, rotated, tilted},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, turn.in_set(ToolSet::Turn));
}

/// Turns what is in hand, or else the selection, or else the tile under the pointer.
fn turn(
    mut controls: EventReader<Control>,
    mut toolbox: ResMut<Toolbox>,
    mut selection: ResMut<Selection>,
    pointer: Res<Pointer>,
    mut edits: EventWriter<Edit>,
) {
    for control in controls.read() {
        let turn = match control {
            Control::Rotate => Some(Turn::Clockwise),
            Control::FlipAcross => Some(Turn::FlipAcross),
            Control::FlipDown => Some(Turn::FlipDown),
            Control::Tilt => None,
            _ => continue,
        };
        match (toolbox.held, turn, selection.region(), pointer.cell) {
            (Tool::Brush(Brush::Block(block)), ..) => {
                let turned = Tool::from(match turn {
                    Some(Turn::Clockwise) => rotated(block),
                    Some(flip) => flip.block(block),
                    None => tilted(block),
                });
                let slot = toolbox.slot;
                (toolbox.slots[slot], toolbox.held) = (turned, turned);
            }
            (Tool::Paste, Some(turn), ..) => {
                if let Some((clip, _)) = &mut toolbox.clipboard {
                    *clip = Arc::new(clip.turned(turn));
                }
            }
            (_, Some(turn), Some(region), _) => {
                selection.area = selection.area.map(|area| turn.region(area));
                edits.write(Edit::Turn(region, turn));
            }
            (_, Some(Turn::Clockwise), None, Some(pos)) => _ = edits.write(Edit::Rotate(pos)),
            (_, None, _, Some(pos)) => _ = edits.write(Edit::Tilt(pos)),
            _ => {}
        }
    }
}
