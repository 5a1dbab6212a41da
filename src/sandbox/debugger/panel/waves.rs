//! The timing diagram. The wheel zooms it, a drag pans it, and a click rewinds to that moment.

use std::ops::Range;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align, Button, Color32, Rect, Response, Sense, Ui, pos2, vec2};

use super::{PageContext, write};
use crate::{
    analysis::{Moment, Probe, Reading},
    sandbox::{
        Control, Question, Readout,
        debugger::{
            rewind, watches,
            waves::{Span, Trace, Waves},
        },
        panels::{Canvas, theme},
        words::grouped,
    },
};

const NAMES_WIDTH: f32 = 270.0;
const LANE_HEIGHT: f32 = 26.0;
/// The fewest and the most moments across.
const ZOOM: Range<f64> = 8.0..1e12;
const INK: Color32 = theme::GOOD;

#[derive(SystemParam)]
pub(super) struct Page<'w, 's> {
    waves: Res<'w, Waves>,
    span: ResMut<'w, Span>,
    readout: Res<'w, Readout>,
    question: ResMut<'w, Question>,
    /// The probe that is being renamed, and the name so far.
    renaming: Local<'s, Option<(String, String)>>,
}

/// Where moments fall across the diagram.
#[derive(Clone, Copy)]
struct Axis {
    across: egui::Rangef,
    start: f64,
    length: f64,
}

impl Axis {
    fn x(self, moment: Moment) -> f32 {
        let share = ((moment as f64 - self.start) / self.length).clamp(-0.1, 1.1);
        self.across.min + share as f32 * self.across.span()
    }

    fn moment(self, x: f32) -> f64 {
        self.start + f64::from((x - self.across.min) / self.across.span()) * self.length
    }
}

impl Page<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        ui.horizontal(|ui| self.buttons(ui, cx));
        let Range { start, end } = self.waves.span;
        if self.waves.traces.is_empty() || start == end {
            return;
        }
        let all = ui.available_rect_before_wrap();
        let chart = all
            .with_min_x(all.left() + NAMES_WIDTH)
            .with_max_x(all.right() - ui.spacing().scroll.allocated_width());
        let axis = Axis {
            across: chart.x_range(),
            start,
            length: end - start,
        };
        ui.painter().rect_filled(chart, 4.0, theme::WELL);
        ruler(ui, chart, axis);
        let response = ui.interact(chart, ui.id().with("chart"), Sense::CLICK | Sense::DRAG);
        self.navigate(ui, cx, &response, axis);
        ui.add_space(16.0);
        ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
        let lanes = egui::ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        lanes
            .scroll_source(egui::scroll_area::ScrollSource {
                drag: false,
                ..default()
            })
            .show(ui, |ui| {
                for trace in self.waves.traces.clone() {
                    let (row, _) = ui.allocate_exact_size(
                        vec2(chart.right() - all.left(), LANE_HEIGHT),
                        Sense::empty(),
                    );
                    let (name, lane) = row.split_left_right_at_x(chart.left());
                    self.name(ui, cx, name, &trace);
                    draw_trace(ui, lane, axis, &trace);
                }
            });
        let painter = ui.painter_at(chart);
        painter.vline(
            axis.x(self.waves.now),
            chart.y_range(),
            (1.5, theme::ACCENT),
        );
        if let Some(at) = response.hover_pos() {
            painter.vline(at.x, chart.y_range(), (1.0, theme::MUTED));
        }
    }

    fn buttons(&mut self, ui: &mut Ui, cx: &mut PageContext) {
        cx.picker(ui, Control::Probe, "Probe a tile");
        if let Some(machine) = self
            .readout
            .machine
            .as_ref()
            .filter(|machine| !machine.signals.is_empty())
        {
            ui.menu_button("Signal ⏷", |ui| {
                for signal in machine
                    .signals
                    .iter()
                    .filter(|signal| ui.button(&signal.name).clicked())
                {
                    let probe = Probe::new(signal.clone(), Reading::Bits);
                    watches::change(&cx.worker, |debugger, sim| {
                        debugger.add_probe(sim, probe);
                        Ok(())
                    });
                }
            });
        }
        if self.waves.traces.is_empty() {
            ui.weak("For a bus, select around its tiles and probe one of them. The lowest bit is on the right.");
            return;
        }
        if ui.button("Export VCD…").clicked() {
            *self.question = Question::VcdPath;
        }
        if ui
            .add(Button::new("Follow").selected(self.span.start.is_none()))
            .clicked()
        {
            self.span.start = self.span.start.is_none().then_some(self.waves.span.start);
        }
        ui.weak("Wheel to zoom, drag to pan, click to rewind. A step is one tick or one trip.");
    }

    fn navigate(&mut self, ui: &Ui, cx: &mut PageContext, response: &Response, axis: Axis) {
        let Some(at) = response.hover_pos().or(response.interact_pointer_pos()) else {
            return;
        };
        let wheel = ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta).y);
        let Span { start, length } = *self.span;
        let zoomed = (length * f64::from(-wheel / 150.0).exp()).clamp(ZOOM.start, ZOOM.end);
        let share = |pixels: f32| f64::from(pixels / axis.across.span());
        let start = start.or(response.dragged().then_some(axis.start));
        let moved = share(at.x - axis.across.min) * (length - zoomed)
            - share(response.drag_delta().x) * zoomed;
        *self.span = Span {
            start: start.map(|start| {
                (start + moved).clamp(0.0, self.waves.now.max(start as Moment) as f64 + 1.0)
            }),
            length: zoomed,
        };
        if response.clicked() {
            self.span.start = Some(axis.start);
            let moment = axis.moment(at.x) as Moment;
            rewind::seek(&cx.worker, &mut cx.pace, move |_| moment);
        }
    }

    fn name(&mut self, ui: &mut Ui, cx: &mut PageContext, rect: Rect, trace: &Trace) {
        let name = trace.signal.name.clone();
        let (cross, rest) = rect.split_left_right_at_x(rect.left() + 20.0);
        let (title, value) = rest.split_left_right_at_x(rest.right() - 80.0);
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(rect).id_salt(&name));
        write(
            ui,
            value,
            Align::Max,
            trace
                .value
                .map(|value| figure(value, trace.width))
                .unwrap_or_default(),
            INK,
        );
        if ui
            .put(cross, Button::new("🗙").frame(false))
            .on_hover_text("Remove")
            .clicked()
        {
            watches::change(&cx.worker, move |debugger, _| {
                debugger.remove_probe(&name);
                Ok(())
            });
        } else if let Some((_, text)) = self.renaming.as_mut().filter(|(old, _)| *old == name) {
            let field = ui.put(title, egui::TextEdit::singleline(text).hint_text(&name));
            if !field.lost_focus() {
                field.request_focus();
            } else if let Some((old, new)) = self
                .renaming
                .take()
                .filter(|(_, new)| !new.trim().is_empty())
            {
                watches::change(&cx.worker, move |debugger, _| {
                    anyhow::ensure!(
                        debugger.rename_probe(&old, new.trim()),
                        "there is a probe called `{new}` already"
                    );
                    Ok(())
                });
            }
        } else {
            write(ui, title, Align::Min, &name, theme::TEXT);
            let response = ui
                .interact(title, ui.id().with("title"), Sense::CLICK)
                .on_hover_text("Click to go there, double-click to rename");
            if response.double_clicked() {
                *self.renaming = Some((name, String::new()));
            } else if let Some(&pos) = trace.signal.bits.first().filter(|_| response.clicked()) {
                cx.go_to(pos.into());
            }
        }
    }
}

fn figure(value: u64, width: usize) -> String {
    if width <= 16 {
        value.to_string()
    } else {
        format!("{value:x}")
    }
}

/// Lines at round moments, about a hundred pixels apart.
fn ruler(ui: &Ui, chart: Rect, axis: Axis) {
    let wanted = (axis.length * 100.0 / f64::from(chart.width().max(100.0))).max(1.0);
    let decade = 10_f64.powf(wanted.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .map(|times| times * decade)
        .into_iter()
        .find(|&step| step >= wanted)
        .unwrap_or(10.0 * decade) as Moment;
    let painter = ui.painter_at(chart);
    for moment in ((axis.start as Moment / step * step)..=(axis.start + axis.length) as Moment)
        .step_by(step as usize)
    {
        let x = axis.x(moment);
        painter.vline(x, chart.y_range(), (1.0, theme::RAISED));
        painter.text(
            pos2(x + 3.0, chart.top() + 1.0),
            egui::Align2::LEFT_TOP,
            grouped(moment),
            egui::FontId::proportional(11.0),
            theme::MUTED,
        );
    }
}

fn draw_trace(ui: &Ui, lane: Rect, axis: Axis, trace: &Trace) {
    let painter = ui.painter_at(lane);
    let lane = lane.shrink2(vec2(0.0, 4.0));
    for (moments, value) in &trace.runs {
        let run = lane
            .with_min_x(axis.x(moments.start))
            .with_max_x(axis.x(moments.end));
        match *value {
            None => _ = painter.rect_filled(run, 0.0, INK.gamma_multiply(0.6)),
            Some(0) => _ = painter.hline(run.x_range(), run.bottom(), (1.5, INK)),
            Some(value) => {
                painter.rect(
                    run,
                    0.0,
                    INK.gamma_multiply(0.16),
                    (1.0, INK),
                    egui::StrokeKind::Middle,
                );
                let (text, seen) = (figure(value, trace.width), run.intersect(lane));
                if trace.width > 1 && seen.width() > 7.5 * text.len() as f32 + 2.0 {
                    painter.text(
                        seen.center(),
                        egui::Align2::CENTER_CENTER,
                        text,
                        egui::FontId::monospace(12.0),
                        theme::TEXT,
                    );
                }
            }
        }
    }
}

pub(super) fn mark(canvas: Canvas, waves: Res<Waves>) {
    let bits = waves.traces.iter().flat_map(|trace| &trace.signal.bits);
    bits.filter(|pos| pos.y == canvas.view.layer)
        .for_each(|&pos| canvas.outline(pos, INK));
}
