//! The build's edition: choosing one for a new build, and both side by side.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, ColorImage, RichText, TextureHandle, TextureOptions, Ui},
};

use super::{
    Gui, Pass,
    gui::{entered, primary},
    theme,
};
use crate::{
    analysis::{self, Comparison},
    art::{self, Camera},
    sandbox::{
        Control, FileRequest, Frame, Notice, Question, Source, Status, View, Worker, driver::drive,
        worker::Outbox,
    },
    sim::Simulation,
    workbench::Request,
    world::{Edition, Engine, Pos, Region, Setting},
};

/// How far each picture reaches from the cell that it is about.
const REACH: Pos = Pos::flat(7, 5);
const SCALE: f64 = 2.0 * art::TILE as f64;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, obey.in_set(Frame::Act))
        .add_systems(
            EguiPrimaryContextPass,
            (choose, show.run_if(resource_exists::<Verdict>)).in_set(Pass::Windows),
        );
}

/// A finished comparison, while its dialog is open.
#[derive(Resource)]
struct Verdict {
    sentences: Vec<String>,
    /// The places worth a look, each with its title and its picture in Java and in Bedrock.
    scenes: Vec<(&'static str, Pos, [ColorImage; 2])>,
    chosen: usize,
    textures: Option<[TextureHandle; 2]>,
}

fn obey(mut controls: EventReader<Control>, status: Res<Status>, mut worker: ResMut<Worker>) {
    for control in controls.read() {
        match control {
            Control::SwitchEdition => {
                worker.submit(Request::Configure(Setting::Edition(status.edition.other())));
                worker.run_task("Comparing", |world, _| {
                    let build = drive(world, |driver| driver.whole_snapshot());
                    for notice in analysis::conversion_notices(&build) {
                        world.resource::<Outbox>().event(Notice::Warning(notice));
                    }
                    Ok(())
                });
            }
            Control::Compare => worker.run_task("Comparing", |world, progress| {
                let build = drive(world, |driver| driver.whole_snapshot());
                let comparison =
                    analysis::compare(&build, &analysis::trial_inputs(&build), progress)?;
                world.resource::<Outbox>().insert(Verdict::of(comparison));
                Ok(())
            }),
            _ => {}
        }
    }
}

impl Verdict {
    fn of(comparison: Comparison) -> Self {
        let sentences = comparison.sentences();
        let mut sims = comparison
            .builds
            .map(|build| Simulation::new(build, Engine::Fast));
        let places = match comparison.parting {
            Some(parting) => vec![
                ("The cause", parting.cause.at),
                ("The result", parting.cells[0].0),
            ],
            None => {
                let Region { min, max } = Camera::whole_view(&sims[0], None);
                vec![(
                    "The result",
                    Pos::new(min.x.midpoint(max.x), min.y, min.z.midpoint(max.z)),
                )]
            }
        };
        let scenes = places.into_iter().filter_map(|(title, at)| {
            let mut camera =
                Camera::new(Region::between(at - REACH, at + REACH), Some(SCALE)).ok()?;
            camera.labels = false;
            let photos = sims.each_mut().map(|sim| camera.photograph(sim));
            Some((
                title,
                at,
                photos.map(|photo| {
                    ColorImage::from_rgb([photo.width() as usize, photo.height() as usize], &photo)
                }),
            ))
        });
        Self {
            sentences,
            scenes: scenes.collect(),
            chosen: 0,
            textures: None,
        }
    }
}

fn show(
    mut gui: Gui,
    mut verdict: ResMut<Verdict>,
    mut view: ResMut<View>,
    mut commands: Commands,
) {
    let Verdict {
        sentences,
        scenes,
        chosen,
        textures,
    } = &mut *verdict;
    let open = gui.dialog("Java and Bedrock", 980.0, |_, ui| {
        ui.label(RichText::new(&sentences[0]).strong());
        egui::ScrollArea::vertical()
            .max_height(130.0)
            .show(ui, |ui| {
                sentences[1..]
                    .iter()
                    .for_each(|sentence| _ = ui.label(sentence));
            });
        ui.add_space(6.0);

        let Some((_, at, pictures)) = scenes.get(*chosen) else {
            return;
        };
        let load = |picture: &ColorImage| {
            ui.ctx()
                .load_texture("edition", picture.clone(), TextureOptions::NEAREST)
        };
        let shown = textures
            .get_or_insert_with(|| pictures.each_ref().map(load))
            .clone();
        ui.columns(2, |columns| {
            for ((ui, texture), edition) in columns
                .iter_mut()
                .zip(&shown)
                .zip([Edition::Java, Edition::Bedrock])
            {
                ui.strong(edition.to_string());
                picture(ui, texture);
            }
        });

        ui.horizontal(|ui| {
            if ui.add(primary(&format!("Go to {at}"))).clicked() {
                view.go_to(*at);
                ui.close();
            }
            for (nth, (title, ..)) in scenes.iter().enumerate().filter(|_| scenes.len() > 1) {
                if ui.selectable_value(chosen, nth, *title).changed() {
                    *textures = None;
                }
            }
        });
    });
    if !open {
        commands.remove_resource::<Verdict>();
    }
}

/// A picture, with its middle cell outlined.
fn picture(ui: &mut Ui, texture: &TextureHandle) {
    let area = ui
        .add(egui::Image::new(texture).max_width(ui.available_width()))
        .rect;
    let cell = egui::Rect::from_center_size(
        area.center(),
        egui::Vec2::splat(area.width() / (2 * REACH.x + 1) as f32),
    );
    ui.painter()
        .rect_stroke(cell, 2.0, (2.0, theme::ACCENT), egui::StrokeKind::Outside);
}

fn choose(
    mut gui: Gui,
    mut question: ResMut<Question>,
    status: Res<Status>,
    mut files: EventWriter<FileRequest>,
) {
    if !matches!(*question, Question::WhichEdition) {
        return;
    }
    let open = gui.dialog("New build", 400.0, |_, ui| {
        ui.label("Whose redstone rules should it follow? Terraria's wiring is the same under both, and you can switch later.");
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            for edition in [Edition::Bedrock, Edition::Java] {
                let (name, is_usual) = (edition.to_string(), edition == status.edition);
                let button = if is_usual { primary(&name) } else { egui::Button::new(name) };
                let by_default = is_usual && entered(ui) && ui.memory(|memory| memory.focused().is_none());
                if ui.add(button).clicked() || by_default {
                    files.write(FileRequest::Open(Source::Empty(edition)));
                    ui.close();
                }
            }
        });
    });
    if !open {
        *question = Question::None;
    }
}
