//! The whole build in a corner, while some of it is out of sight.

use std::time::{Duration, Instant};

use bevy::{math::DVec2, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, ColorImage, Sense, StrokeKind, TextureHandle, TextureOptions},
};
use itertools::iproduct;

use super::{Gui, Pass, theme};
use crate::{
    art::palette::{self, Rgba},
    sandbox::{
        Control, Frame, View, WorkerApp, corner,
        draw::Thumbnails,
        files::Opened,
        input::on,
        worker::{Look, Outbox, Report},
    },
    sim::Simulation,
    world::{Pos, Region},
};

/// The most pixels across and down.
const SIZE: DVec2 = DVec2::new(220.0, 140.0);
/// A build that fits within this many cells needs no map.
const SMALL: i32 = 64;
/// It is painted again at most this often, and takes at most this share of the time.
const INTERVAL: Duration = Duration::from_millis(500);
const REST: u32 = 200;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Minimap>()
        .init_resource::<Hidden>()
        .add_worker_systems(Report, paint.in_set(Look::Rest))
        .add_systems(
            Update,
            (|mut hidden: ResMut<Hidden>| hidden.0 ^= true)
                .run_if(on(Control::Minimap))
                .in_set(Frame::Act),
        )
        .add_systems(EguiPrimaryContextPass, show.in_set(Pass::Windows));
}

#[derive(Resource, Default)]
struct Hidden(bool);

#[derive(Resource, Clone, Default, PartialEq)]
struct Minimap(Option<Picture>);

#[derive(Clone, PartialEq)]
struct Picture {
    bounds: Region,
    cells_a_pixel: f64,
    size: [usize; 2],
    pixels: Vec<Rgba>,
}

#[derive(Default)]
struct Painter {
    sent: Minimap,
    layer: i32,
    stale: bool,
    due: Option<Instant>,
}

fn paint(
    sim: Res<Simulation>,
    view: Res<View>,
    opened: Res<Opened>,
    mut thumbnails: ResMut<Thumbnails>,
    outbox: Res<Outbox>,
    mut painter: Local<Painter>,
) {
    let began = Instant::now();
    painter.stale |= sim.is_changed();
    let another = painter.layer != view.layer || opened.is_changed();
    if !(another || painter.stale && painter.due.is_none_or(|due| began >= due)) {
        return;
    }
    thumbnails.update(&sim, view.hidden);
    let bounds = sim
        .grid()
        .bounds()
        .filter(|bounds| bounds.size().x.max(bounds.size().z) > SMALL);
    let map = Minimap(bounds.map(|bounds| {
        let cells_a_pixel = (corner(bounds.size()) / SIZE).max_element();
        let size = (corner(bounds.size()) / cells_a_pixel).ceil().as_uvec2();
        let pixels = iproduct!(0..size.y, 0..size.x).map(|(y, x)| {
            let point = corner(bounds.min) + (UVec2::new(x, y).as_dvec2() + 0.5) * cells_a_pixel;
            let pos = Pos::new(point.x.floor() as i32, view.layer, point.y.floor() as i32);
            thumbnails
                .around(sim.grid(), pos, cells_a_pixel)
                .unwrap_or(palette::BACKGROUND)
        });
        Picture {
            bounds,
            cells_a_pixel,
            size: [size.x as usize, size.y as usize],
            pixels: pixels.collect(),
        }
    }));
    if map != painter.sent {
        outbox.insert(map.clone());
    }
    let due = Some(Instant::now() + INTERVAL.max(began.elapsed() * REST));
    *painter = Painter {
        sent: map,
        layer: view.layer,
        stale: false,
        due,
    };
}

fn show(
    gui: Gui,
    map: Res<Minimap>,
    hidden: Res<Hidden>,
    mut view: ResMut<View>,
    mut texture: Local<Option<TextureHandle>>,
) {
    texture.take_if(|_| map.is_changed());
    let Some(picture) = map.0.as_ref().filter(|_| !hidden.0) else {
        return;
    };
    let seen = view.cells(0.0);
    if [picture.bounds.min, picture.bounds.max].iter().all(|&pos| {
        seen.contains(Pos {
            y: view.layer,
            ..pos
        })
    }) {
        return;
    }
    let texture = texture.get_or_insert_with(|| {
        let image = ColorImage::from_rgba_unmultiplied(picture.size, picture.pixels.as_flattened());
        gui.ctx()
            .load_texture("minimap", image, TextureOptions::NEAREST)
    });
    let place = view.area().max - 10.0;
    egui::Area::new("minimap".into())
        .pivot(egui::Align2::RIGHT_BOTTOM)
        .fixed_pos(place.to_array())
        .show(&gui.ctx(), |ui| {
            theme::card().inner_margin(4).show(ui, |ui| {
                let response = ui.add(
                    egui::Image::new((texture.id(), texture.size_vec2()))
                        .sense(Sense::CLICK | Sense::DRAG),
                );
                let (frame, origin) = (response.rect, corner(picture.bounds.min));
                let on_map = |pos| {
                    frame.clamp(
                        frame.min
                            + egui::Vec2::from(
                                ((corner(pos) - origin) / picture.cells_a_pixel)
                                    .as_vec2()
                                    .to_array(),
                            ),
                    )
                };
                let sight = egui::Rect::from_min_max(on_map(seen.min), on_map(seen.max));
                ui.painter().rect_stroke(
                    sight.expand(1.0),
                    0.0,
                    (1.5, theme::ACCENT),
                    StrokeKind::Outside,
                );
                if let Some(at) = response.interact_pointer_pos() {
                    let offset = frame.clamp(at) - frame.min;
                    view.centre_on(
                        origin
                            + DVec2::new(offset.x.into(), offset.y.into()) * picture.cells_a_pixel,
                    );
                }
            });
        });
}
