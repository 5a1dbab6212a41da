//! The list of likely mistakes, and their outlines on the build.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Align, Ui};

use super::{PageContext, list, write};
use crate::sandbox::{
    debugger::Findings,
    panels::{Canvas, theme},
    words::grouped,
};

/// The most places that are outlined at once.
const MOST_MARKS: usize = 2000;

#[derive(SystemParam)]
pub(super) struct Page<'w, 's> {
    findings: Res<'w, Findings>,
    /// The finding that was last clicked, and which of its places was gone to.
    visited: Local<'s, Option<(usize, usize)>>,
}

impl Page<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let findings = match &self.findings.0 {
            None => return drop(ui.weak("Checking…")),
            Some(findings) if findings.is_empty() => {
                return drop(ui.colored_label(theme::GOOD, "Nothing looks wrong."));
            }
            Some(findings) => findings,
        };
        ui.weak("Likely mistakes, with neighbours grouped. Click a row to go there, and again for its next place.");
        list(ui, findings.len(), |ui, index, response| {
            let finding = &findings[index];
            let visited = self
                .visited
                .filter(|&(row, _)| row == index)
                .map(|(_, nth)| nth % finding.places.len());
            let from = |x: f32| response.rect.with_min_x(response.rect.left() + x);
            write(
                ui,
                from(0.0),
                Align::Min,
                format!("{} ×", grouped(finding.places.len() as u64)),
                theme::DANGER,
            );
            write(
                ui,
                from(64.0),
                Align::Min,
                finding.flaw,
                if visited.is_some() {
                    theme::ACCENT
                } else {
                    theme::TEXT
                },
            );
            write(
                ui,
                response.rect,
                Align::Max,
                finding.flaw.place(finding.places[visited.unwrap_or(0)]),
                theme::MUTED,
            );
            if response.clicked() {
                let nth = visited.map_or(0, |nth| (nth + 1) % finding.places.len());
                *self.visited = Some((index, nth));
                cx.go_to(finding.places[nth].into());
            }
        });
    }
}

pub(super) fn mark(canvas: Canvas, findings: Res<Findings>) {
    let sight = canvas.view.cells(0.0);
    let places = findings
        .0
        .iter()
        .flatten()
        .flat_map(|finding| &finding.places);
    for &pos in places.filter(|&&pos| sight.contains(pos)).take(MOST_MARKS) {
        canvas.outline(pos, theme::DANGER);
    }
}
