//! Notices, and the progress of long work.

use std::time::{Duration, Instant};

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Ui},
};

use super::{Gui, Pass, theme};
use crate::{
    command::printable,
    sandbox::{Notice, View, Worker, worker::Task},
};

/// Work that is over sooner needs no bar.
const PATIENCE: Duration = Duration::from_millis(250);
const MOST_SHOWN: usize = 5;
const WIDEST: f32 = 560.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(Pass::Windows));
}

fn lifetime(notice: &Notice) -> Duration {
    match notice {
        Notice::Done(_) => Duration::from_secs(3),
        Notice::Warning(_) => Duration::from_secs(15),
        Notice::Error(_) => Duration::MAX,
    }
}

fn show(
    gui: Gui,
    view: Res<View>,
    worker: Res<Worker>,
    mut notices: EventReader<Notice>,
    mut shown: Local<Vec<(Notice, Instant)>>,
    mut redraw: EventWriter<RequestRedraw>,
) {
    for notice in notices.read() {
        shown.retain(|(known, _)| known != notice);
        shown.push((notice.clone(), Instant::now()));
        redraw.write(RequestRedraw);
    }
    shown.retain(|(notice, since)| since.elapsed() < lifetime(notice));
    while shown.len() > MOST_SHOWN {
        let least = shown
            .iter()
            .enumerate()
            .min_by_key(|(_, (notice, _))| lifetime(notice))
            .map_or(0, |(index, _)| index);
        shown.remove(least);
    }
    if worker.task().is_some() {
        redraw.write(RequestRedraw);
    }
    let task = worker.task().filter(|task| task.since.elapsed() > PATIENCE);
    let place = [view.area().center().x, view.area().min.y + 28.0];
    let area = egui::Area::new("toasts".into())
        .order(egui::Order::Foreground)
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(place);
    if task.is_some() || !shown.is_empty() {
        area.show(&gui.ctx(), |ui| {
            if let Some(task) = task {
                theme::card().show(ui, |ui| progress(ui, task));
            }
            shown.retain(|(notice, _)| toast(ui, notice));
        });
    }
}

fn progress(ui: &mut Ui, task: &Task) {
    ui.horizontal(|ui| {
        ui.label(task.title.chars().take(40).collect::<String>());
        ui.add(
            egui::ProgressBar::new(task.progress.fraction())
                .desired_width(240.0)
                .desired_height(8.0)
                .fill(theme::ACCENT),
        );
        if ui.button("Cancel").clicked() {
            task.progress.cancel();
        }
    });
}

/// Shows a notice, and returns whether it stays.
fn toast(ui: &mut Ui, notice: &Notice) -> bool {
    let (text, colour) = match notice {
        Notice::Done(text) => (text, theme::GOOD),
        Notice::Warning(text) => (text, theme::ACCENT),
        Notice::Error(text) => (text, theme::DANGER),
    };
    let text = printable(text.chars().take(600).collect::<String>());
    let card = theme::card().stroke((1.0, colour)).show(ui, |ui| {
        let galley = ui.painter().layout(
            text,
            egui::TextStyle::Body.resolve(ui.style()),
            theme::TEXT,
            WIDEST,
        );
        let row = ui.horizontal(|ui| {
            ui.label(galley);
            !ui.add(egui::Button::new("🗙").frame(false)).clicked()
        });
        row.inner
    });
    card.inner
}
