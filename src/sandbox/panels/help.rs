//! Every control with its bindings.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};
use itertools::Itertools;

use super::{Dialog, Gui, Pass, showing, theme};
use crate::sandbox::{Control, Folders};

const COLUMNS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        help.run_if(showing(Control::Help)).in_set(Pass::Windows),
    );
}

fn help(mut gui: Gui, mut dialog: ResMut<Dialog>, folders: Res<Folders>) {
    let open = gui.dialog("Keys and buttons", 1120.0, |gui, ui| {
        let height = ui.ctx().screen_rect().height() - 170.0;
        egui::ScrollArea::vertical()
            .min_scrolled_height(height)
            .max_height(height)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing = egui::vec2(28.0, 3.0);
                ui.columns(COLUMNS, |columns| {
                    for section in Control::ALL.chunk_by(|a, b| a.section() == b.section()) {
                        let shortest = columns
                            .iter_mut()
                            .min_by(|a, b| a.min_rect().height().total_cmp(&b.min_rect().height()));
                        if let Some(column) = shortest {
                            list(gui, column, section);
                        }
                    }
                });
            });
        ui.separator();
        ui.weak(format!(
            "To rebind, write lines such as {{ Pause: [\"Enter\"] }} in {}",
            folders.bindings().display()
        ));
    });
    if !open {
        dialog.0 = None;
    }
}

fn list(gui: &Gui, ui: &mut Ui, section: &[Control]) {
    ui.label(RichText::new(section[0].section()).color(theme::ACCENT));
    if section == Control::SLOTS {
        let keys = section.iter().map(|&slot| gui.key(slot)).join(" ");
        row(ui, "Take a slot", keys, "Slot1 to Slot10");
    } else {
        for &control in section {
            let keys = gui.bindings.of(control).iter().join("  or  ");
            row(
                ui,
                control.label().trim_end_matches('…'),
                keys,
                &format!("{control:?}"),
            );
        }
    }
    ui.add_space(10.0);
}

fn row(ui: &mut Ui, label: &str, keys: String, name_in_file: &str) {
    let label = |ui: &mut Ui| {
        ui.label(RichText::new(label).size(13.0))
            .on_hover_text(format!("{name_in_file}, in the bindings file"))
    };
    let keys = |ui: &mut Ui| ui.label(RichText::new(keys).size(13.0).weak());
    egui::Sides::new()
        .height(17.0)
        .spacing(4.0)
        .show(ui, label, keys);
}
