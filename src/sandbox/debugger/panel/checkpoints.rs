//! The checkpoints' page.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align, Ui};

use super::{PageContext, columns, list, write};
use crate::{
    sandbox::{Control, Status, panels::theme, time::pause_for, words::grouped},
    workbench::Request,
};

/// The end of a row that removes its checkpoint.
const REMOVE_WIDTH: f32 = 70.0;

#[derive(SystemParam)]
pub(super) struct Page<'w, 's> {
    status: Res<'w, Status>,
    /// The name of the next checkpoint.
    name: Local<'s, String>,
}

impl Page<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let (mut left, mut right) = columns(ui, 300.0);
        left.weak("Keep the build as it is now, edits and all");
        left.horizontal(|ui| {
            let field = egui::TextEdit::singleline(&mut *self.name).hint_text("Name");
            let entered = ui.add(field.desired_width(160.0)).lost_focus()
                && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if ui.button("Set").clicked() || entered {
                match std::mem::take(&mut *self.name).trim() {
                    "" => cx.gui.send(Control::SetCheckpoint),
                    name => cx.worker.submit(Request::SetCheckpoint(name.to_owned())),
                }
            }
        });
        let checkpoints = &self.status.checkpoints;
        if checkpoints.is_empty() {
            right.weak("There are no checkpoints.");
        }
        list(&mut right, checkpoints.len(), |ui, index, response| {
            let (name, tick) = &checkpoints[index];
            let row = response.rect;
            let (label, end) = row.split_left_right_at_x(row.right() - REMOVE_WIDTH);
            let text = format!("{name}   at tick {}", grouped(tick.0));
            write(ui, label, Align::Min, text, theme::TEXT);
            if response.hovered() {
                write(ui, end, Align::Max, "Remove", theme::DANGER);
            }
            match response
                .interact_pointer_pos()
                .filter(|_| response.clicked())
            {
                Some(at) if end.contains(at) => {
                    cx.worker.submit(Request::RemoveCheckpoint(name.clone()))
                }
                Some(_) => pause_for(&mut cx.pace, &cx.worker, Request::Restore(name.clone())),
                None => {}
            }
        });
    }
}
