//! The profile's page: totals, time by stage, and the ranked table.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align, Color32, Rect, Sense, Ui};
use itertools::Itertools;
use strum::VariantArray;

use super::{PageContext, ROW_HEIGHT, columns, list, write};
use crate::{
    analysis::{Metric, Profile},
    art::palette,
    sandbox::{
        debugger::profile::{Choice, HeatMap, List, Ranking, Row, restart},
        panels::{Canvas, theme},
        words::si,
    },
};

const COLUMN_WIDTH: f32 = 64.0;

#[derive(SystemParam)]
pub(super) struct Page<'w> {
    ranking: Res<'w, Ranking>,
    choice: ResMut<'w, Choice>,
}

impl Page<'_> {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        let (mut left, mut right) = columns(ui, 250.0);
        left.horizontal(|ui| {
            if ui.button("Start over").clicked() {
                restart(&cx.worker);
            }
            let totals = &self.ranking.totals;
            ui.weak(format!(
                "{} ticks, {:.2} s",
                si(totals.ticks as f64),
                totals.seconds
            ));
        });
        totals(&mut left, cx, &self.ranking.totals);
        self.heading(&mut right);
        self.table(&mut right, cx);
    }

    /// The lists on the left, and over each column the button that ranks by it.
    fn heading(&mut self, ui: &mut Ui) {
        let buttons = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for &list in List::VARIANTS {
                ui.selectable_value(&mut self.choice.list, list, list.to_string());
            }
        });
        let scroll_bar = ui.spacing().scroll.allocated_width();
        let row = buttons
            .response
            .rect
            .with_max_x(ui.max_rect().right() - scroll_bar);
        for (metric, cell) in figures(row) {
            let response = ui.interact(cell, ui.id().with(metric.to_string()), Sense::CLICK);
            let colour = match (metric == self.choice.metric, response.hovered()) {
                (true, _) => theme::ACCENT,
                (false, true) => theme::TEXT,
                (false, false) => theme::MUTED,
            };
            write(ui, cell, Align::Max, metric, colour);
            if response.on_hover_text(meaning(metric)).clicked() {
                self.choice.metric = metric;
            }
        }
    }

    fn table(&self, ui: &mut Ui, cx: &mut PageContext) {
        let (rows, metric) = (&self.ranking.rows, self.choice.metric);
        let Some(busiest) = rows.first().map(|row| metric.of(row.counts).max(1)) else {
            ui.weak(match self.choice.list {
                List::Regions => "Nothing yet. Name a region in the console: label POS to POS NAME",
                _ => "Nothing yet. Let the build run.",
            });
            return;
        };
        list(ui, rows.len(), |ui, index, response| {
            let row = &rows[index];
            draw_row(
                ui,
                response.rect,
                row,
                metric,
                metric.of(row.counts) as f32 / busiest as f32,
            );
            if response.clicked() {
                cx.go_to(
                    row.eager
                        .as_ref()
                        .map_or(row.region, |&(pos, _)| pos.into()),
                );
            }
        });
    }
}

fn meaning(metric: Metric) -> &'static str {
    match metric {
        Metric::Work => "The next four together: about what Tickloom spends its time on",
        Metric::Pulses => "Pulses on wire groups",
        Metric::Checks => "Checks of gates",
        Metric::Firings => "Firings of gates",
        Metric::Changes => "Changes of strength in redstone",
        Metric::Flooded => {
            "Cells that unmodded Terraria would flood: about what it spends its time on"
        }
    }
}

/// The cell of each metric, at the right end of a row.
fn figures(row: Rect) -> impl Iterator<Item = (Metric, Rect)> {
    let width = COLUMN_WIDTH.min(row.width() / 11.5);
    Metric::VARIANTS
        .iter()
        .rev()
        .enumerate()
        .map(move |(nth, &metric)| {
            let right = row.right() - width * nth as f32;
            (metric, row.with_max_x(right).with_min_x(right - width))
        })
}

fn bar(ui: &Ui, rect: Rect, share: f32, colour: Color32) {
    let bar = rect
        .with_max_x(rect.left() + rect.width() * share)
        .shrink2(egui::vec2(0.0, 1.5));
    ui.painter()
        .rect_filled(bar, 2.0, colour.gamma_multiply(0.22));
}

fn draw_row(ui: &Ui, rect: Rect, row: &Row, ranked_by: Metric, share: f32) {
    let mut title = rect;
    for (metric, cell) in figures(rect) {
        let count = metric.of(row.counts);
        let colour = if metric == ranked_by {
            theme::TEXT
        } else {
            theme::MUTED
        };
        write(
            ui,
            cell,
            Align::Max,
            if count == 0 {
                "·".to_owned()
            } else {
                si(count as f64)
            },
            colour,
        );
        title.max.x = cell.left();
    }
    bar(ui, title, share, theme::DANGER);
    let eager = row
        .eager
        .as_ref()
        .map(|(_, tile)| format!(", not lazy: {tile}"));
    write(
        ui,
        title,
        Align::Min,
        format!("{}{}", row.title, eager.unwrap_or_default()),
        theme::TEXT,
    );
}

fn totals(ui: &mut Ui, cx: &mut PageContext, profile: &Profile) {
    let count =
        |name: &str, count: u64| (count > 0).then(|| (name.to_owned(), si(count as f64), 0.0));
    let chain = profile
        .longest_chain_source
        .filter(|_| profile.longest_chain > 0)
        .map(|source| {
            let rounds = format!(
                "{:.1}, at most {}",
                profile.mean_rounds(),
                profile.longest_chain
            );
            (("Rounds a cascade".to_owned(), rounds, 0.0), source)
        });
    let (chain, source) = chain.unzip();
    let counts = [
        chain,
        count("Gate firings", profile.gate_firings),
        count("Smoke", profile.smoke),
        count("Terraria would flood", profile.tiles_flooded),
        count("Redstone changes", profile.redstone_changes),
    ];
    let slowest = profile
        .stages
        .iter()
        .sorted_by(|a, b| b.seconds.total_cmp(&a.seconds));
    let stages = slowest.map(|stage| {
        let share = (stage.seconds / profile.seconds.max(f64::MIN_POSITIVE)) as f32;
        (stage.stage.clone(), format!("{:.0}%", share * 100.0), share)
    });
    let lines = counts.into_iter().flatten().chain(stages).collect_vec();
    list(ui, lines.len(), |ui, index, response| {
        let (name, figure, share) = &lines[index];
        bar(ui, response.rect, *share, theme::ACCENT);
        write(
            ui,
            response
                .rect
                .with_max_x(response.rect.right() - 5.0 * ROW_HEIGHT),
            Align::Min,
            name,
            theme::MUTED,
        );
        write(ui, response.rect, Align::Max, figure, theme::TEXT);
        if let Some(source) = source.filter(|_| index == 0 && response.clicked()) {
            cx.go_to(source.into());
        }
    });
}

/// Dims the build and lays the heat over it, thinly where the tiles can be made out.
pub(super) fn mark(canvas: Canvas, heat: Res<HeatMap>) {
    let painter = canvas.painter();
    painter.rect_filled(painter.clip_rect(), 0.0, theme::WELL.gamma_multiply(0.5));
    let alpha = if canvas.view.zoom() < 12.0 { 225 } else { 165 };
    canvas.fill(heat.0.iter().map(|&(square, heat)| {
        (
            square,
            theme::tone(palette::faded(palette::heat(heat), alpha)),
        )
    }));

    let key = Rect::from_min_size(
        painter.clip_rect().center_bottom() - egui::vec2(60.0, 18.0),
        egui::vec2(120.0, 8.0),
    );
    for step in 0..24_u8 {
        let part = Rect::from_min_size(
            key.min + egui::vec2(5.0 * f32::from(step), 0.0),
            egui::vec2(5.0, key.height()),
        );
        painter.rect_filled(
            part,
            0.0,
            theme::tone(palette::heat(f32::from(step) / 23.0)),
        );
    }
    canvas.tag(
        key.left_center() - egui::vec2(22.0, 0.0),
        "quiet".to_owned(),
        theme::MUTED,
    );
    canvas.tag(
        key.right_center() + egui::vec2(30.0, 0.0),
        "busiest".to_owned(),
        theme::MUTED,
    );
}
