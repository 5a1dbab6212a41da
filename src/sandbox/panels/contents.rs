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
        if let Some(disabled) = &mut opened.disabled_slots {
            grid(ui, disabled);
        }
        ui.separator();
        let edit = opened.edits();
        if let Err(unknown) = &edit {
            ui.colored_label(theme::DANGER, unknown.to_string());
        }
        ui.horizontal(|ui| {
            let applied = ui.add_enabled(edit.is_ok(), primary("Apply")).clicked();
            edits.write_batch(edit.into_iter().flatten().filter(|_| applied));
            if ui.button("Cancel").clicked() || applied {
                ui.close();
            }
        });
    });
    if !open {
        contents.0 = None;
    }
}

/// A crafter's nine slots, each of which can be disabled.
fn grid(ui: &mut Ui, disabled: &mut u16) {
    ui.weak("Click a slot to disable it, so that hoppers pass it by.");
    for row in 0..3 {
        ui.horizontal(|ui| {
            for slot in 3 * row..3 * row + 3 {
                let is_off = *disabled >> slot & 1 == 1;
                let text = if is_off {
                    "×".to_owned()
                } else {
                    (slot + 1).to_string()
                };
                if ui
                    .add_sized([28.0, 28.0], egui::Button::new(text).selected(is_off))
                    .clicked()
                {
                    *disabled ^= 1 << slot;
                }
            }
        });
    }
}

fn items(ui: &mut Ui, stacks: &mut Vec<ItemStack>, slots: u8) {
    egui::ScrollArea::vertical()
        .min_scrolled_height(320.0)
        .max_height(320.0)
        .show(ui, |ui| {
            let used = Vec::from_iter(stacks.iter().map(|stack| stack.slot));
            stacks.retain_mut(|stack| {
                let row = ui.horizontal(|ui| {
                    let mut number = stack.slot + 1;
                    ui.add(
                        egui::DragValue::new(&mut number)
                            .range(1..=slots)
                            .prefix("Slot "),
                    );
                    if !used.contains(&(number - 1)) {
                        stack.slot = number - 1;
                    }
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
