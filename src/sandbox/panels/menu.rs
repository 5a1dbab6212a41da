//! The top bar: menus, time, layers and wires.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Button, Color32, RichText, Ui},
};

use super::{Gui, Pass, theme};
use crate::{
    art,
    sandbox::{
        Control::{self, *},
        FileRequest, Pace, Rate, Recent, Selection, Source, Status, Toolbox, View,
        camera::WIRE_TOGGLES,
        words::grouped,
    },
    world::Tick,
};

/// The room that the four wire buttons need.
const WIRES_WIDTH: f32 = 110.0;
/// The same for the name of a stage.
const STAGE_WIDTH: f32 = 140.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, bar.in_set(Pass::Bars));
}

fn bar(
    mut gui: Gui,
    mut pace: ResMut<Pace>,
    status: Res<Status>,
    view: Res<View>,
    recent: Res<Recent>,
    selection: Res<Selection>,
    toolbox: Res<Toolbox>,
    mut files: EventWriter<FileRequest>,
) {
    let enabled = |control| match control {
        Undo => status.can_undo,
        Redo => status.can_redo,
        RestoreCheckpoint => !status.checkpoints.is_empty(),
        Paste => toolbox.clipboard.is_some(),
        Cut | Copy | Delete | Rotate | FlipAcross | FlipDown | Stack => selection.area.is_some(),
        _ => true,
    };
    let frame = egui::Frame::new()
        .fill(theme::PANEL)
        .inner_margin(egui::Margin::symmetric(8, 6));
    egui::TopBottomPanel::top("menu")
        .frame(frame)
        .show(&gui.ctx(), |ui| {
            egui::MenuBar::new().ui(ui, |ui| {
                ui.spacing_mut().button_padding.x = 6.0;
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.menu_button("File", |ui| {
                    items(&mut gui, ui, &[&[New, Open]], enabled);
                    ui.add_enabled_ui(!recent.is_empty(), |ui| {
                        ui.menu_button("Recent", |ui| recent_files(ui, &recent, &mut files))
                    });
                    items(
                        &mut gui,
                        ui,
                        &[&[Gallery], &[Save, SaveAs], &[Quit]],
                        enabled,
                    );
                });
                for (title, groups) in MENUS {
                    ui.menu_button(*title, |ui| items(&mut gui, ui, groups, enabled));
                }
                ui.menu_button(status.edition.to_string(), |ui| {
                    items(&mut gui, ui, &[&[SwitchEdition, Compare]], enabled)
                });
                gui.button(ui, Gallery, Button::new("Examples"));
                gui.button(ui, Help, Button::new("Help"));
                ui.set_style(ui.ctx().style());
                ui.separator();
                time(&mut gui, ui, &mut pace, &status);
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    layers(&mut gui, ui, &view, &status);
                    // In a narrow window the name of the next stage takes the wires' room.
                    let stage_width = status.stage.map_or(0.0, |_| STAGE_WIDTH);
                    if ui.available_width() > WIRES_WIDTH + stage_width {
                        ui.separator();
                        wires(&mut gui, ui, &view);
                    }
                    if let Some(stage) = status.stage {
                        let text = RichText::new(format!("next: {stage}")).color(theme::ACCENT);
                        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                            ui.add(egui::Label::new(text).truncate())
                        });
                    }
                });
            });
        });
}

/// The plain menus, each in groups.
const MENUS: &[(&str, &[&[Control]])] = &[
    (
        "Edit",
        &[
            &[Undo, Redo],
            &[Cut, Copy, Paste, PasteFile, Delete],
            &[SelectAll, Rotate, FlipAcross, FlipDown, Stack],
        ],
    ),
    (
        "View",
        &[
            &[ZoomIn, ZoomOut, FitAll, GoTo],
            &[LayerUp, LayerDown],
            &[Palette, Console, Minimap, Rates],
        ],
    ),
    (
        "Debug",
        &[
            &[Debugger],
            &[Why, Probe, Breakpoint],
            &[Rewind, Replay, Reset],
            &[SetCheckpoint, RestoreCheckpoint],
            &[PreviousRound, NextRound],
        ],
    ),
];

fn items(gui: &mut Gui, ui: &mut Ui, groups: &[&[Control]], enabled: impl Fn(Control) -> bool) {
    ui.set_min_width(220.0);
    for (nth, group) in groups.iter().enumerate() {
        if nth > 0 {
            ui.separator();
        }
        for &control in *group {
            gui.item(ui, control, enabled(control));
        }
    }
}

fn recent_files(ui: &mut Ui, recent: &Recent, files: &mut EventWriter<FileRequest>) {
    for path in recent.iter() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ui
            .add(Button::new(name).wrap_mode(egui::TextWrapMode::Extend))
            .on_hover_text(path.display().to_string())
            .clicked()
        {
            files.write(FileRequest::Open(Source::File(path.clone())));
        }
    }
}

fn time(gui: &mut Gui, ui: &mut Ui, pace: &mut Pace, status: &Status) {
    let run = if pace.paused {
        super::gui::primary("⏵ Run")
    } else {
        Button::new("⏸ Pause")
    };
    gui.button(ui, Reset, Button::new("⏮"));
    gui.button(ui, Pause, run.min_size(egui::vec2(74.0, 0.0)));
    gui.button(ui, StepTick, Button::new("+ Tick"));
    gui.button(ui, StepStage, Button::new("+ Stage"));
    rate_slider(ui, &mut pace.speed, &Pace::SPEEDS).on_hover_text(format!(
        "Speed  ({} and {})",
        gui.key(Slower),
        gui.key(Faster)
    ));
    let speed = match pace.speed {
        Rate::PerSecond(ticks) => format!("{}×", f64::from(ticks) / f64::from(Tick::PER_SECOND)),
        Rate::Unlimited => "Max".to_owned(),
    };
    ui.add_sized([36.0, 20.0], egui::Label::new(speed));
    ui.weak(format!("Tick {}", grouped(status.tick.0)));
}

/// A slider over some rates.
pub(super) fn rate_slider(ui: &mut Ui, rate: &mut Rate, rates: &[Rate]) -> egui::Response {
    let mut index = rates
        .iter()
        .position(|known| known >= rate)
        .unwrap_or_default();
    let response = ui.add(egui::Slider::new(&mut index, 0..=rates.len() - 1).show_value(false));
    if response.changed() {
        *rate = rates[index];
    }
    response
}

fn layers(gui: &mut Gui, ui: &mut Ui, view: &View, status: &Status) {
    gui.button(ui, LayerUp, Button::new("⏶"));
    ui.add_enabled_ui(view.layer > status.lowest_layer, |ui| {
        gui.button(ui, LayerDown, Button::new("⏷"))
    });
    ui.label(format!("Layer {}", view.layer));
}

fn wires(gui: &mut Gui, ui: &mut Ui, view: &View) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 3.0;
    for (control, colour) in WIRE_TOGGLES.into_iter().rev() {
        let shown = !view.hidden.has(colour);
        let tint = Color32::WHITE.gamma_multiply(if shown { 1.0 } else { 0.25 });
        let icon = gui.sprite(art::wire_icon(colour), 1.0).tint(tint);
        gui.button(
            ui,
            control,
            Button::image(icon).fill(if shown { theme::RAISED } else { theme::PANEL }),
        );
    }
}
