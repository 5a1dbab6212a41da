//! A build's labels.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{FontId, Stroke, StrokeKind, vec2},
};

use super::{Canvas, Pass, theme};
use crate::{
    art,
    sandbox::{View, WorkerApp},
    sim::Simulation,
    world::Label,
};

/// Smaller text cannot be read, and larger text only fills the font's texture.
const SIZES: std::ops::RangeInclusive<f32> = 7.0..=40.0;

pub(super) fn plugin(app: &mut App) {
    app.publish(find)
        .add_systems(EguiPrimaryContextPass, draw.in_set(Pass::Captions));
}

#[derive(Resource, Clone, Default, PartialEq)]
struct Captions(Vec<Label>);

fn find(sim: Res<Simulation>, view: Res<View>) -> Captions {
    Captions(art::labels_on(&sim, view.layer).cloned().collect())
}

fn draw(canvas: Canvas, captions: Res<Captions>) {
    let painter = canvas.painter();
    let size = (canvas.view.zoom() as f32 * 0.62).round().min(*SIZES.end());
    for label in &captions.0 {
        let mut size = size;
        if label.to.is_some() {
            let frame = canvas.rect(label.region());
            painter.rect_stroke(
                frame,
                2.0,
                Stroke::new(1.0_f32, theme::EDGE),
                StrokeKind::Outside,
            );
            // The name of a large region stays readable from afar.
            size = size.max(
                (frame.width() / label.text.len().max(1) as f32 * 2.0)
                    .min(13.0)
                    .round(),
            );
        }
        let line = canvas.rect(art::caption_cells(label));
        if SIZES.contains(&size) && painter.clip_rect().intersects(line.expand(size)) {
            let galley = painter.layout_no_wrap(
                label.text.replace(char::is_control, " "),
                FontId::proportional(size),
                theme::TEXT,
            );
            let raise = ((line.height() + galley.size().y) / 2.0).max(galley.size().y);
            let corner = line.left_bottom() + vec2(2.0, -raise);
            painter.rect_filled(
                galley
                    .rect
                    .translate(corner.to_vec2())
                    .expand2(vec2(3.0, 0.0)),
                3.0,
                theme::WELL.gamma_multiply(0.85),
            );
            painter.galley(corner, galley, theme::TEXT);
        }
    }
}
