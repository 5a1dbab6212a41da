//! The debugger's panel along the bottom: its tabs, and the scrubber that they share.

mod breakpoints;
mod cascade;
mod findings;
mod profile;
mod waves;
mod why;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Button, Color32, Rect, Response, RichText, Sense, Ui},
};
use strum::VariantArray;

use super::{Desk, Picked, Tab, Timeline, rewind};
use crate::{
    sandbox::{
        Control, Pace, View, Worker,
        panels::{Canvas, Gui, Pass, theme},
        words::grouped,
    },
    world::Region,
};

const ROW_HEIGHT: f32 = 19.0;

pub(in crate::sandbox) fn plugin(app: &mut App) {
    let on = |tab| move |desk: Res<Desk>| desk.shows(tab);
    let marks = (
        profile::mark.run_if(on(Tab::Profile)),
        why::mark.run_if(on(Tab::Why)),
        cascade::mark.run_if(on(Tab::Cascade)),
        findings::mark.run_if(on(Tab::Check)),
        waves::mark,
        breakpoints::mark,
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (
            // After the sides, so that a machine's panel keeps its height.
            panel
                .run_if(|desk: Res<Desk>| desk.open)
                .after(Pass::Sides)
                .before(crate::sandbox::panels::measure_area),
            marks.chain().in_set(Pass::Overlays),
            pick.in_set(Pass::Windows),
        ),
    );
}

/// What every tab needs.
#[derive(SystemParam)]
struct Kit<'w> {
    gui: Gui<'w>,
    view: ResMut<'w, View>,
    pace: ResMut<'w, Pace>,
    worker: Res<'w, Worker>,
}

impl Kit<'_> {
    /// Brings some cells into sight.
    fn go_to(&mut self, region: Region) {
        if region.volume() == 1 {
            self.view.go_to(region.min);
        } else {
            self.view.set_layer(region.min.y);
            self.view.fit(region);
        }
    }

    /// A button that asks for a tile, with the key that does the same to the tile under the pointer.
    fn picker(&mut self, ui: &mut Ui, control: Control, text: &str) {
        let button = Button::new(text).shortcut_text(self.gui.key(control));
        self.gui.button(ui, control, button);
    }
}

fn panel(
    mut kit: Kit,
    mut desk: ResMut<Desk>,
    timeline: Res<Timeline>,
    mut tabs: ParamSet<(
        profile::Page,
        why::Page,
        cascade::Page,
        waves::Page,
        breakpoints::Page,
        findings::Page,
    )>,
) {
    let frame = egui::Frame::new().fill(theme::PANEL).inner_margin(8);
    let panel = egui::TopBottomPanel::bottom("debugger")
        .frame(frame)
        .resizable(true)
        .default_height(236.0)
        .min_height(150.0);
    panel.show(&kit.gui.ctx(), |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for &tab in Tab::VARIANTS {
                ui.selectable_value(&mut desk.tab, tab, tab.to_string());
            }
            ui.separator();
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                kit.gui
                    .button(ui, Control::Debugger, Button::new("🗙").frame(false));
                scrubber(ui, &mut kit, &timeline);
            });
        });
        ui.separator();
        // A page is given the space that is left, so that its contents never resize the panel.
        let (space, _) = ui.allocate_exact_size(ui.available_size(), Sense::empty());
        let ui = &mut ui.new_child(
            egui::UiBuilder::new()
                .max_rect(space)
                .id_salt(desk.tab.to_string()),
        );
        ui.shrink_clip_rect(space.expand(2.0));
        match desk.tab {
            Tab::Profile => tabs.p0().show(ui, &mut kit),
            Tab::Why => tabs.p1().show(ui, &mut kit),
            Tab::Cascade => tabs.p2().show(ui, &mut kit),
            Tab::Waves => tabs.p3().show(ui, &mut kit),
            Tab::Breakpoints => tabs.p4().show(ui, &mut kit),
            Tab::Check => tabs.p5().show(ui, &mut kit),
        }
    });
}

/// Laid out from right to left.
fn scrubber(ui: &mut Ui, kit: &mut Kit, timeline: &Timeline) {
    let &Timeline {
        first,
        now,
        last,
        memory: (used, budget),
    } = timeline;
    let back = if now == last {
        "now".to_owned()
    } else {
        format!("{} back", grouped(last - now))
    };
    ui.add_sized(
        [84.0, 20.0],
        egui::Label::new(RichText::new(back).weak()).truncate(),
    );
    ui.add_enabled_ui(now < last, |ui| {
        kit.gui.button(ui, Control::Replay, Button::new("⏵"))
    });
    ui.spacing_mut().slider_width = (ui.available_width() - 100.0).max(40.0);
    let mut wanted = now;
    let slider = ui.add_enabled(
        first < last,
        egui::Slider::new(&mut wanted, first..=last.max(first + 1))
            .show_value(false)
            .smart_aim(false),
    );
    let tip = format!(
        "{} ticks and trips since the last edit are kept, in {used} of {budget} MiB",
        grouped(last - first)
    );
    if slider.on_hover_text(tip).changed() {
        rewind::seek(&kit.worker, &mut kit.pace, move |_| wanted);
    }
    ui.add_enabled_ui(now > first, |ui| {
        kit.gui.button(ui, Control::Rewind, Button::new("⏴"))
    });
    ui.weak("Rewind");
}

/// Takes the next click on the build for the control that is waiting for a tile.
fn pick(canvas: Canvas, mut desk: ResMut<Desk>, mut picks: EventWriter<Picked>) {
    let Some(control) = desk.picking else {
        return;
    };
    let painter = canvas.painter();
    let area = painter.clip_rect();
    let cover = egui::Area::new("picking".into())
        .fixed_pos(area.min)
        .show(painter.ctx(), |ui| ui.allocate_rect(area, Sense::CLICK));
    let cover = cover.inner.on_hover_cursor(egui::CursorIcon::Crosshair);
    canvas.tag(
        area.center_bottom() - egui::vec2(0.0, 20.0),
        "Click a tile".to_owned(),
        theme::ACCENT,
    );
    if let Some(at) = cover.hover_pos() {
        let pos = canvas.view.cell_at(Vec2::new(at.x, at.y));
        canvas.outline(pos, theme::ACCENT);
        if cover.clicked() {
            picks.write(Picked(control, pos));
            desk.picking = None;
        }
    }
}

/// Splits a page into a column of some width and the rest.
fn columns(ui: &mut Ui, width: f32) -> (Ui, Ui) {
    let all = ui.available_rect_before_wrap();
    let (left, right) = all.split_left_right_at_x(all.left() + width.min(all.width() * 0.4));
    ui.painter()
        .vline(left.right(), all.y_range(), (1.0, theme::EDGE));
    let mut child =
        |name, rect: Rect| ui.new_child(egui::UiBuilder::new().max_rect(rect).id_salt(name));
    (
        child("left", left.with_max_x(left.right() - 10.0)),
        child("right", right.with_min_x(right.left() + 10.0)),
    )
}

/// A scrolling list of rows that can be clicked. Only those in sight are drawn.
fn list(ui: &mut Ui, count: usize, mut row: impl FnMut(&Ui, usize, Response)) {
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
            for index in rows {
                let (rect, response) = ui.allocate_exact_size(
                    egui::vec2(ui.available_width(), ROW_HEIGHT),
                    Sense::CLICK,
                );
                if response.hovered() {
                    ui.painter().rect_filled(rect, 3.0, theme::RAISED);
                }
                row(
                    ui,
                    index,
                    response.on_hover_cursor(egui::CursorIcon::PointingHand),
                );
            }
        });
}

/// Writes at one end of a row, cut off at the other.
fn write(ui: &Ui, rect: Rect, align: egui::Align, text: impl ToString, colour: Color32) {
    let anchor = egui::Align2([align, egui::Align::Center]);
    let at = anchor.pos_in_rect(&rect.shrink2(egui::vec2(4.0, 0.0)));
    ui.painter_at(rect)
        .text(at, anchor, text, egui::FontId::proportional(13.0), colour);
}
