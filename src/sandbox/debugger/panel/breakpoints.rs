//! The breakpoints' page, and their dots on the build.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align, Ui};

use super::{PageContext, columns, list, write};
use crate::{
    analysis::Breakpoint,
    sandbox::{
        Control,
        debugger::{
            Breakpoints, Waves,
            watches::{LastHit, toggle_breakpoint},
        },
        panels::{Canvas, theme},
    },
    world::EventKind,
};

#[derive(SystemParam)]
pub(super) struct Page<'w, 's> {
    breakpoints: Res<'w, Breakpoints>,
    hit: Res<'w, LastHit>,
    waves: Res<'w, Waves>,
    /// The value that a new breakpoint on a probe waits for.
    value: Local<'s, u64>,
}

impl Page<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let (mut left, mut right) = columns(ui, 300.0);
        self.choices(&mut left, cx);
        if let Some(hit) = &self.hit.0 {
            let text = egui::RichText::new(format!("Halted: {}", hit.what)).color(theme::ACCENT);
            if right.link(text).clicked() {
                cx.go_to(hit.at.into());
            }
        }
        let breakpoints = &self.breakpoints.0;
        if breakpoints.is_empty() {
            right.weak("There are no breakpoints.");
        }
        list(&mut right, breakpoints.len(), |ui, index, response| {
            let (breakpoint, text) = &breakpoints[index];
            write(
                ui,
                response.rect,
                Align::Min,
                format!("{}   {text}", index + 1),
                theme::TEXT,
            );
            if response.hovered() {
                write(ui, response.rect, Align::Max, "Remove", theme::DANGER);
            }
            if response.clicked() {
                toggle_breakpoint(&cx.worker, breakpoint.clone());
            }
        });
    }

    fn choices(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        ui.weak("Pause the run when");
        cx.picker(ui, Control::Breakpoint, "a tile changes");
        for (kind, text) in [
            (EventKind::Smoke, "a gate smokes"),
            (EventKind::BurntOut, "a torch burns out"),
        ] {
            let breakpoint = Breakpoint::Event(kind);
            let mut set = self
                .breakpoints
                .0
                .iter()
                .any(|(known, _)| *known == breakpoint);
            if ui.checkbox(&mut set, text).changed() {
                toggle_breakpoint(&cx.worker, breakpoint);
            }
        }
        // A strength is not the value of a signal's bits.
        let probes = || {
            self.waves
                .traces
                .iter()
                .filter(|trace| trace.width == trace.signal.bits.len())
        };
        let row = ui.add_enabled_ui(probes().next().is_some(), |ui| {
            ui.horizontal(|ui| {
                ui.label("the value");
                ui.add(egui::DragValue::new(&mut *self.value));
                ui.menu_button("shows on a probe ⏷", |ui| {
                    for trace in probes().filter(|trace| ui.button(&trace.signal.name).clicked()) {
                        toggle_breakpoint(
                            &cx.worker,
                            Breakpoint::Signal(trace.signal.clone(), Some(*self.value)),
                        );
                    }
                });
            });
        });
        row.response
            .on_disabled_hover_text("Add a probe under Waves first");
    }
}

pub(super) fn mark(canvas: Canvas, breakpoints: Res<Breakpoints>, hit: Res<LastHit>) {
    for (breakpoint, _) in &breakpoints.0 {
        if let &Breakpoint::Change(pos) = breakpoint
            && pos.y == canvas.view.layer
        {
            canvas.painter().circle(
                canvas.rect(pos).left_top(),
                5.0,
                theme::DANGER,
                (1.5, theme::WELL),
            );
        }
    }
    if let Some(hit) = &hit.0 {
        canvas.outline(hit.at, theme::DANGER);
    }
}
