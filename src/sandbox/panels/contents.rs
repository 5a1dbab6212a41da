//! Editing a container's items, or an announcement box's text.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};

use super::{Gui, Pass, catalogue, gui::primary, theme};
use crate::{
    sandbox::Contents,
    workbench::editing::Edit,
    world::{
        ItemStack,
        minecraft::{FULL_STACK, Part, stack_limit},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, edit.in_set(Pass::Windows));
}

fn edit(mut gui: Gui, mut contents: ResMut<Contents>, mut edits: EventWriter<Edit>) {
    let Some(opened) = &mut contents.0 else {
        return;
    };
    let open = gui.dialog(&catalogue::title(opened.block), 380.0, |_, ui| {
        let data = &mut opened.typed;
        match opened.block.part().and_then(Part::slots) {
            Some(slots) => items(ui, &mut data.items, slots),
            None => {
                _ = ui.add(
                    egui::TextEdit::multiline(data.text.get_or_insert_default())
                        .desired_width(f32::INFINITY),
                )
            }
        }
        ui.separator();
        let edit = opened.edit();
        if let Err(unknown) = &edit {
            ui.colored_label(theme::DANGER, unknown.to_string());
        }
        ui.horizontal(|ui| {
            let applied = ui.add_enabled(edit.is_ok(), primary("Apply")).clicked();
            edits.write_batch(edit.ok().filter(|_| applied));
            if ui.button("Cancel").clicked() || applied {
                ui.close();
            }
        });
    });
    if !open {
        contents.0 = None;
    }
}

fn items(ui: &mut Ui, stacks: &mut Vec<ItemStack>, slots: u8) {
    egui::ScrollArea::vertical()
        .min_scrolled_height(320.0)
        .max_height(320.0)
        .show(ui, |ui| {
            stacks.retain_mut(|stack| {
                let row = ui.horizontal(|ui| {
                    ui.add_sized(
                        [48.0, 20.0],
                        egui::Label::new(
                            egui::RichText::new(format!("Slot {}", stack.slot + 1)).weak(),
                        ),
                    );
                    ui.add(egui::TextEdit::singleline(&mut stack.name).desired_width(160.0));
                    ui.add(
                        egui::DragValue::new(&mut stack.count)
                            .range(1..=stack_limit(&stack.name))
                            .clamp_existing_to_range(false)
                            .prefix("× "),
                    );
                    !ui.button("Remove").clicked()
                });
                row.inner
            });
        });
    let free = (0..slots).find(|&slot| stacks.iter().all(|stack| stack.slot != slot));
    ui.horizontal(|ui| {
        if ui
            .add_enabled(free.is_some(), egui::Button::new("Add a stack"))
            .clicked()
        {
            stacks.extend(free.map(|slot| ItemStack {
                slot,
                name: "stone".to_owned(),
                count: FULL_STACK,
                ..default()
            }));
            stacks.sort_by_key(|stack| stack.slot);
        }
        ui.weak(format!("{} of {slots} slots used", stacks.len()));
    });
}
