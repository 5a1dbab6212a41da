//! The examples, each with its picture.

use bevy::{prelude::*, tasks::AsyncComputeTaskPool};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, ColorImage, RichText, Sense, TextureHandle, TextureOptions, Ui, UiBuilder},
};
use rustc_hash::FxHashMap;

use super::{Dialog, Gui, Pass, showing, theme};
use crate::{
    art::{self, Camera},
    gallery::{EXAMPLES, Example},
    sandbox::{Control, FileRequest, Source, corner, worker::Outbox},
    sim::Simulation,
    world::Engine,
};

const COLUMNS: usize = 6;
/// The room for a picture, which is made at twice that size.
const PICTURE: Vec2 = Vec2::new(176.0, 96.0);
/// An example is photographed after this many ticks, when its clocks have lit something.
const EXPOSURE: u64 = 30;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pictures>().add_systems(
        EguiPrimaryContextPass,
        (
            photograph_all.run_if(showing(Control::Gallery).and(run_once)),
            show.run_if(showing(Control::Gallery)),
        )
            .in_set(Pass::Windows),
    );
}

/// By the example's name.
#[derive(Resource, Default)]
struct Pictures(FxHashMap<&'static str, TextureHandle>);

fn photograph_all(gui: Gui, outbox: Res<Outbox>) {
    let (ctx, outbox) = (gui.ctx(), outbox.clone());
    let work = async move {
        for (name, image) in EXAMPLES
            .iter()
            .filter_map(|example| Some((example.name, photograph(example)?)))
        {
            let texture = ctx.load_texture(name, image, TextureOptions::LINEAR);
            outbox
                .send(move |window| _ = window.resource_mut::<Pictures>().0.insert(name, texture));
        }
    };
    AsyncComputeTaskPool::get().spawn(work).detach();
}

fn photograph(example: &Example) -> Option<ColorImage> {
    let mut sim = Simulation::new(example.build(), Engine::Fast);
    sim.run(EXPOSURE);
    let mut view = sim.grid().bounds()?;
    view.max.y = art::busiest_layer(sim.grid());
    let scale = (PICTURE.as_dvec2() * 2.0 / corner(view.size())).min_element();
    let mut camera = Camera::new(view, Some(scale.min(art::TILE.into()))).ok()?;
    camera.labels = false;
    let photo = camera.photograph(&mut sim);
    Some(ColorImage::from_rgb(
        [photo.width() as usize, photo.height() as usize],
        &photo,
    ))
}

fn show(
    mut gui: Gui,
    mut dialog: ResMut<Dialog>,
    pictures: Res<Pictures>,
    mut files: EventWriter<FileRequest>,
) {
    let open = gui.dialog("Examples", 1210.0, |_, ui| {
        let height = ui.ctx().screen_rect().height() - 130.0;
        egui::ScrollArea::vertical()
            .min_scrolled_height(height)
            .max_height(height)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing = egui::Vec2::splat(6.0);
                for row in EXAMPLES.chunks(COLUMNS) {
                    ui.columns(COLUMNS, |columns| {
                        for (ui, example) in columns.iter_mut().zip(row) {
                            if card(ui, example, pictures.0.get(example.name)).clicked() {
                                files.write(FileRequest::Open(Source::Example(example)));
                                ui.close();
                            }
                        }
                    });
                }
            });
    });
    if !open {
        dialog.0 = None;
    }
}

fn card(ui: &mut Ui, example: &Example, picture: Option<&TextureHandle>) -> egui::Response {
    let layout = egui::Layout::top_down(egui::Align::Min);
    let card = ui.scope_builder(
        UiBuilder::new()
            .id_salt(example.name)
            .layout(layout)
            .sense(Sense::click()),
        |ui| {
            let lit = ui.response().hovered() || ui.response().has_focus();
            let edge = if lit { theme::ACCENT } else { theme::EDGE };
            theme::card()
                .fill(theme::WELL)
                .stroke((1.0, edge))
                .show(ui, |ui| {
                    ui.set_min_height(PICTURE.y + 64.0);
                    ui.spacing_mut().item_spacing.y = 2.0;
                    let (_, room) = ui.allocate_space(egui::vec2(ui.available_width(), PICTURE.y));
                    if let Some(picture) = picture {
                        let size = picture.size_vec2()
                            * (room.size() / picture.size_vec2()).min_elem().min(1.0);
                        egui::Image::new(picture)
                            .paint_at(ui, egui::Rect::from_center_size(room.center(), size));
                    }
                    ui.strong(example.title);
                    ui.label(RichText::new(example.blurb).small().weak());
                });
        },
    );
    card.response
        .on_hover_cursor(egui::CursorIcon::PointingHand)
}
