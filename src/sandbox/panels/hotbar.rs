//! The bottom bar: the tools, a line on how to use the one in hand, and what to do with a selection.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Button, FontId, Ui, text::LayoutJob, vec2},
};

use super::{Gui, Pass, catalogue, theme};
use crate::{
    sandbox::{Control, Pointer, Selection, Tool, Toolbox, View, tools::Drag},
    workbench::editing::{Brush, rotated},
};

/// The width of the row of tools, which is centred.
const WIDTH: f32 = 690.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (bar.in_set(Pass::Bars), selection_bar.in_set(Pass::Windows)),
    );
}

fn bar(mut gui: Gui, toolbox: Res<Toolbox>, pointer: Res<Pointer>) {
    let frame = egui::Frame::new()
        .fill(theme::PANEL)
        .inner_margin(egui::Margin::symmetric(10, 6));
    egui::TopBottomPanel::bottom("hotbar")
        .frame(frame)
        .show(&gui.ctx(), |ui| {
            ui.vertical_centered(|ui| ui.add(egui::Label::new(advice(&gui, &toolbox)).truncate()));
            let row = ui.horizontal(|ui| {
                ui.add_space((ui.available_width() - WIDTH).max(0.0) / 2.0);
                ui.spacing_mut().item_spacing.x = 4.0;
                tools(&mut gui, ui, &toolbox);
            });
            if let Some(pos) = pointer.cell {
                let text = format!("{} {} {}", pos.x, pos.y, pos.z);
                ui.painter().text(
                    row.response.rect.left_center(),
                    Align2::LEFT_CENTER,
                    text,
                    FontId::monospace(12.5),
                    theme::MUTED,
                );
            }
        });
}

fn tools(gui: &mut Gui, ui: &mut Ui, toolbox: &Toolbox) {
    for (control, tool) in [
        (Control::Cancel, Tool::Hand),
        (Control::SelectTool, Tool::Select),
    ] {
        let response = gui.slot(ui, tool, toolbox.held == tool);
        gui.bind(response, control);
    }
    ui.add_space(12.0);
    for (index, (control, tool)) in Control::SLOTS.into_iter().zip(toolbox.slots).enumerate() {
        let response = gui.slot(ui, tool, toolbox.held == tool && toolbox.slot == index);
        let key =
            ui.painter()
                .layout_no_wrap(gui.key(control), FontId::proportional(11.0), theme::TEXT);
        let corner = response.rect.min + vec2(4.0, 2.0);
        ui.painter().rect_filled(
            key.rect.translate(corner.to_vec2()).expand2(vec2(2.0, 0.0)),
            3.0,
            theme::WELL,
        );
        ui.painter().galley(corner, key, theme::TEXT);
        if response
            .on_hover_ui(|ui| catalogue::tooltip(ui, tool))
            .clicked()
        {
            gui.send(control);
        }
    }
    ui.add_space(12.0);
    gui.button(
        ui,
        Control::Palette,
        Button::new("All tiles…").min_size(vec2(86.0, 44.0)),
    );
}

/// The name of the tool in hand, and what each button does with it.
fn advice(gui: &Gui, toolbox: &Toolbox) -> LayoutJob {
    use Control::*;
    let tips: &[_] = match toolbox.held {
        Tool::Hand => &[
            (Primary, "use a lever or switch, or drag the view"),
            (Erase, "erase"),
            (Palette, "all tiles"),
            (Help, "all keys"),
        ],
        Tool::Select => &[
            (Primary, "drag to select, then drag to move"),
            (Cancel, "done"),
        ],
        Tool::Paste => &[
            (Primary, "paste"),
            (Rotate, "rotate"),
            (FlipAcross, "flip"),
            (Cancel, "done"),
        ],
        Tool::Marker(_) => &[
            (Primary, "drop on a plate or teleporter"),
            (Erase, "remove"),
            (Cancel, "done"),
        ],
        Tool::Brush(Brush::Block(block)) if rotated(block) != block => &[
            (Primary, "place"),
            (Rotate, "rotate"),
            (Erase, "erase"),
            (Cancel, "done"),
        ],
        Tool::Brush(_) => &[
            (Primary, "place, or drag a line"),
            (Erase, "erase"),
            (Cancel, "done"),
        ],
    };
    let mut line = LayoutJob::default();
    let mut add = |text: &str, gap, colour| {
        line.append(
            text,
            gap,
            egui::TextFormat::simple(FontId::proportional(13.0), colour),
        )
    };
    add(&catalogue::name(toolbox.held), 0.0, theme::ACCENT);
    for &(control, tip) in tips {
        add(&gui.key(control), 18.0, theme::TEXT);
        add(tip, 5.0, theme::MUTED);
    }
    line
}

fn selection_bar(mut gui: Gui, mut selection: ResMut<Selection>, view: Res<View>, drag: Res<Drag>) {
    use Control::*;
    if selection.area.is_none() || drag.is_active() {
        return;
    }
    let place = [view.area().center().x, view.area().max.y - 10.0];
    egui::Area::new("selection".into())
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(place)
        .show(&gui.ctx(), |ui| {
            theme::card().show(ui, |ui| {
                ui.horizontal(|ui| {
                    for control in [Copy, Cut, Delete, Rotate, FlipAcross, FlipDown, Stack] {
                        gui.button(ui, control, Button::new(control.label()));
                    }
                    ui.checkbox(&mut selection.one_layer, "This layer only");
                });
            });
        });
}
