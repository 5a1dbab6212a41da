//! The debugger's panel along the bottom: its tabs, and the scrubber that they share.

mod breakpoints;
mod cascade;
mod checkpoints;
mod findings;
mod profile;
mod waves;
mod why;
mod widgets;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Button, RichText, Sense, Ui},
};
use strum::VariantArray;
use widgets::{PageContext, ROW_HEIGHT, columns, list, write};

use super::{DebuggerPanel, Picked, Reach, Tab, rewind};
use crate::sandbox::{
    Control,
    panels::{Canvas, Pass, theme},
    words::grouped,
};

pub(in crate::sandbox) fn plugin(app: &mut App) {
    let on = |tab| move |panel: Res<DebuggerPanel>| panel.shows(tab);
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
            show.run_if(|panel: Res<DebuggerPanel>| panel.open)
                .after(Pass::Sides)
                .before(crate::sandbox::panels::measure_area),
            marks.chain().in_set(Pass::Overlays),
            pick.in_set(Pass::Windows),
        ),
    );
}

fn show(
    mut cx: PageContext,
    mut panel: ResMut<DebuggerPanel>,
    reach: Res<Reach>,
    mut tabs: ParamSet<(
        profile::Page,
        why::Page,
        cascade::Page,
        waves::Page,
        breakpoints::Page,
        findings::Page,
        checkpoints::Page,
    )>,
) {
    let frame = egui::Frame::new().fill(theme::PANEL).inner_margin(8);
    let dock = egui::TopBottomPanel::bottom("debugger")
        .frame(frame)
        .resizable(true)
        .default_height(236.0)
        .min_height(150.0);
    dock.show(&cx.gui.ctx(), |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for &tab in Tab::VARIANTS {
                ui.selectable_value(&mut panel.tab, tab, tab.to_string());
            }
            ui.separator();
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                cx.gui
                    .button(ui, Control::Debugger, Button::new("🗙").frame(false));
                scrubber(ui, &mut cx, &reach);
            });
        });
        ui.separator();
        // A page is given the space that is left, so that its contents never resize the panel.
        let (space, _) = ui.allocate_exact_size(ui.available_size(), Sense::empty());
        let ui = &mut ui.new_child(
            egui::UiBuilder::new()
                .max_rect(space)
                .id_salt(panel.tab.to_string()),
        );
        ui.shrink_clip_rect(space.expand(2.0));
        match panel.tab {
            Tab::Profile => tabs.p0().show(ui, &mut cx),
            Tab::Why => tabs.p1().show(ui, &mut cx),
            Tab::Cascade => tabs.p2().show(ui, &mut cx),
            Tab::Waves => tabs.p3().show(ui, &mut cx),
            Tab::Breakpoints => tabs.p4().show(ui, &mut cx),
            Tab::Check => tabs.p5().show(ui, &mut cx),
            Tab::Checkpoints => tabs.p6().show(ui, &mut cx),
        }
    });
}

/// Laid out from right to left.
fn scrubber(ui: &mut Ui, cx: &mut PageContext, reach: &Reach) {
    let &Reach {
        first,
        now,
        last,
        memory: (used, budget),
    } = reach;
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
        cx.gui.button(ui, Control::Replay, Button::new("⏵"))
    });
    ui.spacing_mut().slider_width = (ui.available_width() - 120.0).max(40.0);
    let mut wanted = now;
    let slider = ui.add_enabled(
        first < last,
        egui::Slider::new(&mut wanted, first..=last.max(first + 1))
            .show_value(false)
            .smart_aim(false),
    );
    let tip = format!(
        "{} ticks and trips are kept, in {used} of {budget} MiB",
        grouped(last - first)
    );
    if slider.on_hover_text(tip).changed() {
        rewind::seek(&cx.worker, &mut cx.pace, move |_| wanted);
    }
    ui.add_enabled_ui(now > first, |ui| {
        cx.gui.button(ui, Control::Rewind, Button::new("⏴"))
    });
    cx.gui.button(ui, Control::Reset, Button::new("⏮ Reset"));
}

/// Takes the next click on the build for the control that is waiting for a tile.
fn pick(canvas: Canvas, mut panel: ResMut<DebuggerPanel>, mut picks: EventWriter<Picked>) {
    let Some(control) = panel.picking else {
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
            panel.picking = None;
        }
    }
}
