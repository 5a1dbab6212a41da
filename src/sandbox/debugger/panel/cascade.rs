//! The cascade's page: the latest cascades, and a bar for each round of the chosen one.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align, Button, Rect, Sense, Ui};

use super::{PageContext, columns, list, write};
use crate::{
    art::Overlay,
    sandbox::{
        Control,
        debugger::{Rounds, Stepping},
        panels::{Canvas, theme},
        words::grouped,
    },
    world::{Pos, Region},
};

const WIDEST_BAR: f32 = 36.0;

#[derive(SystemParam)]
pub(super) struct Page<'w> {
    rounds: Res<'w, Rounds>,
    stepping: ResMut<'w, Stepping>,
}

impl Page<'_> {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        if !cx.pace.paused {
            ui.horizontal(|ui| {
                cx.gui.button(ui, Control::Pause, Button::new("⏸ Pause"));
                ui.weak("to replay the latest cascades of Terraria's gates, round by round.");
            });
            return;
        }
        if self.rounds.cascades.is_empty() {
            ui.weak("No wire has pulsed since tracing began. Click a switch and step a tick.");
            return;
        }
        let (mut left, mut right) = columns(ui, 300.0);
        list(
            &mut left,
            self.rounds.cascades.len(),
            |ui, age, response| {
                let colour = if age == self.stepping.age {
                    theme::ACCENT
                } else {
                    theme::TEXT
                };
                write(
                    ui,
                    response.rect,
                    Align::Min,
                    &self.rounds.cascades[age],
                    colour,
                );
                if response.clicked() {
                    *self.stepping = Stepping { age, round: 0 };
                }
            },
        );
        right.horizontal(|ui| self.controls(ui, cx));
        self.bars(&mut right);
    }

    fn controls(&self, ui: &mut Ui, cx: &mut PageContext) {
        let Rounds {
            sizes,
            senders,
            smoked,
            ..
        } = &*self.rounds;
        cx.gui.button(ui, Control::PreviousRound, Button::new("⏴"));
        cx.gui.button(ui, Control::NextRound, Button::new("⏵"));
        let all = senders
            .iter()
            .copied()
            .chain(smoked.iter().map(|&pos| pos.into()))
            .reduce(Region::union);
        if let Some(all) = all.filter(|_| ui.button("Go there").clicked()) {
            let margin = Pos::flat(4, 4);
            cx.go_to(Region::between(all.min - margin, all.max + margin));
        }
        ui.label(match self.stepping.round {
            0 => "The pulse from outside".to_owned(),
            round => format!(
                "Round {round} of {}: {} fired",
                sizes.len() - 1,
                grouped(senders.len() as u64)
            ),
        });
        if !smoked.is_empty() {
            ui.colored_label(theme::DANGER, format!("{} smoked", smoked.len()));
        }
        ui.weak("Tiles show the present.");
    }

    fn bars(&mut self, ui: &mut Ui) {
        let sizes = &self.rounds.sizes;
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        ui.painter().rect_filled(rect, 4.0, theme::WELL);
        let rect = rect.shrink(6.0);
        let width = WIDEST_BAR.min(rect.width() / sizes.len() as f32);
        let largest = sizes.iter().copied().max().unwrap_or(1) as f32;
        for (round, &size) in sizes.iter().enumerate() {
            let height = (rect.height() * size as f32 / largest).max(2.0);
            let foot = rect.left_bottom() + egui::vec2(width * round as f32, 0.0);
            let bar = Rect::from_two_pos(foot, foot + egui::vec2((width * 0.85).max(1.0), -height));
            ui.painter().rect_filled(
                bar,
                1.0,
                if round == self.stepping.round {
                    theme::ACCENT
                } else {
                    theme::EDGE
                },
            );
        }
        if let Some(at) = response.interact_pointer_pos() {
            self.stepping.round = (((at.x - rect.left()) / width) as usize).min(sizes.len() - 1);
        }
    }
}

pub(super) fn mark(canvas: Canvas, rounds: Res<Rounds>) {
    if rounds.cascades.is_empty() {
        return;
    }
    let painter = canvas.painter();
    painter.rect_filled(painter.clip_rect(), 0.0, theme::WELL.gamma_multiply(0.45));
    canvas.tiles(rounds.wires.iter().copied());
    let smoke = Overlay::Smoke(1).sprite();
    canvas.tiles(rounds.smoked.iter().map(|&pos| (pos, smoke)));
    canvas.fill(
        rounds
            .senders
            .iter()
            .map(|&region| (region, theme::ACCENT.gamma_multiply(0.25))),
    );
    for &region in &rounds.senders {
        canvas.outline(region, theme::ACCENT);
    }
    for &pos in &rounds.smoked {
        canvas.outline(pos, theme::DANGER);
    }
}
