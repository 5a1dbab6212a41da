//! The "Why?" page, and the chain of causes drawn on the build.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Align, Ui};
use itertools::Itertools;

use super::{PageContext, list, write};
use crate::sandbox::{
    Control,
    debugger::Causes,
    panels::{Canvas, theme},
    words::grouped,
};

#[derive(SystemParam)]
pub(super) struct Page<'w> {
    causes: Res<'w, Causes>,
}

impl Page<'_> {
    pub fn show(&self, ui: &mut Ui, cx: &mut PageContext) {
        let Causes { subject, chain } = &*self.causes;
        ui.horizontal(|ui| {
            cx.picker(ui, Control::Why, "Choose a tile");
            ui.weak(match subject {
                None => "to see what made it change, back to the input.".to_owned(),
                Some(pos) if chain.is_empty() => format!(
                    "Nothing has reached {pos:#} since tracing began. Make it happen again."
                ),
                Some(_) => "Its last change comes first, then each cause.".to_owned(),
            });
        });
        list(ui, chain.len(), |ui, index, response| {
            let (cause, text) = &chain[index];
            let from = |x: f32| response.rect.with_min_x(response.rect.left() + x);
            write(ui, from(0.0), Align::Min, index + 1, theme::ACCENT);
            write(
                ui,
                from(32.0),
                Align::Min,
                format!("tick {}", grouped(cause.tick.0)),
                theme::MUTED,
            );
            write(ui, from(130.0), Align::Min, text, theme::TEXT);
            if response.clicked() {
                cx.go_to(cause.at.into());
            }
        });
    }
}

pub(super) fn mark(canvas: Canvas, causes: Res<Causes>) {
    let places = causes.chain.iter().map(|(cause, _)| cause.at);
    for (effect, cause) in places.clone().tuple_windows() {
        let ends = [effect, cause].map(|pos| canvas.rect(pos).center());
        canvas
            .painter()
            .line_segment(ends, (1.5, theme::ACCENT.gamma_multiply(0.55)));
    }
    for (index, pos) in places.enumerate().unique_by(|&(_, pos)| pos) {
        canvas.outline(pos, theme::ACCENT);
        canvas.tag(
            canvas.rect(pos).left_top(),
            (index + 1).to_string(),
            theme::ACCENT,
        );
    }
    if let Some(pos) = causes.subject {
        canvas.outline(pos, theme::TEXT);
    }
}
