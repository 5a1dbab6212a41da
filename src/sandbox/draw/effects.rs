//! What moves between ticks: sliding blocks, light, flashing wires, smoke and markers.

use std::time::Instant;

use bevy::{math::DVec2, prelude::*, window::RequestRedraw};
use bevy_egui::{EguiPrimaryContextPass, egui::Color32};
use rustc_hash::FxHashMap;

use super::Detail;
use crate::{
    art::{self, Overlay, SpriteId, palette::Rgba},
    sandbox::{
        Clock, Notice, Pace, Rate, Status, View, WorkerApp, corner,
        files::Opened,
        panels::{Canvas, Pass, theme::tone},
        worker::{Look, Outbox, Report},
    },
    sim::Simulation,
    world::{Block, Dir, EventKind, Pos, Tick},
};

/// Beyond this many, glows and particles are left out: they would be a haze, and slow.
const MOST_GLOWS: usize = 1500;
const MOST_PARTICLES: usize = 8000;
/// Seconds that a flash and a puff last.
const FLASH_TIME: f32 = 0.3;
const PUFF_TIME: f32 = 0.7;
/// The ticks that a block takes to slide one cell.
const SLIDE_TICKS: f32 = 2.0;
/// Wires that pulse faster than this are not watched, since watching slows the engine.
const FASTEST_FLASHING: Rate = Rate::PerSecond(100);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Trimmings>()
        .init_resource::<Particles>()
        .publish(find_markers)
        .add_worker_systems(Report, (report_flashes, report_events).in_set(Look::Rest))
        .add_systems(
            EguiPrimaryContextPass,
            (slide, glow, stand, emit).chain().in_set(Pass::Effects),
        );
}

/// What goes with the tiles in sight but is not one.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(super) struct Trimmings {
    pub glows: Vec<(Pos, Rgba)>,
    /// What is sliding into a cell, and from which side.
    pub slides: Vec<(Pos, Block, Dir)>,
    /// Pistons in motion, drawn again so that their arms slide beneath them.
    pub bodies: Vec<(Pos, SpriteId)>,
}

impl Trimmings {
    pub fn joined<'a>(parts: impl Iterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        for part in parts {
            all.glows.extend(&part.glows);
            all.slides.extend(&part.slides);
            all.bodies.extend(&part.bodies);
        }
        if all.glows.len() > MOST_GLOWS {
            all.glows.clear();
        }
        all
    }
}

/// The markers, falling blocks and loose items in view.
#[derive(Resource, Clone, Default, PartialEq)]
struct Markers(Vec<(Pos, SpriteId)>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Particle {
    Flash(SpriteId),
    Event(EventKind),
}

/// When each began. A repeat starts one over, so a busy wire cannot pile them up.
#[derive(Resource, Default)]
struct Particles(FxHashMap<(Pos, Particle), Instant>);

fn launch(outbox: &Outbox, particles: Vec<(Pos, Particle)>) {
    if (1..=MOST_PARTICLES).contains(&particles.len()) {
        outbox.send(|window| {
            let now = Instant::now();
            window
                .resource_mut::<Particles>()
                .0
                .extend(particles.into_iter().map(|particle| (particle, now)));
        });
    }
}

fn find_markers(sim: Res<Simulation>, view: Res<View>) -> Markers {
    let cells = view.cells(0.0);
    let creatures = (sim.markers().iter()).map(|it| (it.at, Overlay::Marker(it.kind).sprite()));
    let things = sim
        .bodies()
        .map(|body| (body.at, crate::art::thing_sprite(&body.thing)));
    Markers(Vec::from_iter(
        creatures
            .chain(things)
            .filter(|&(pos, _)| cells.contains(pos)),
    ))
}

fn report_flashes(
    mut sim: ResMut<Simulation>,
    view: Res<View>,
    detail: Res<Detail>,
    pace: Res<Pace>,
    clock: Res<Clock>,
    outbox: Res<Outbox>,
) {
    let racing = pace.speed > FASTEST_FLASHING || (clock.running && clock.rate > FASTEST_FLASHING);
    let watch = *detail == Detail::Near && (pace.paused || !racing);
    let sim = sim.bypass_change_detection();
    sim.watch_flashes(watch);
    if !watch {
        return;
    }
    let flashes = sim.take_flashes(view.cells(0.0)).into_iter();
    let shown = flashes.map(|(pos, wires)| (pos, wires - view.hidden));
    let sprites = art::bright_wires(sim.grid(), shown);
    launch(
        &outbox,
        sprites
            .map(|(pos, sprite)| (pos, Particle::Flash(sprite)))
            .collect(),
    );
}

fn report_events(
    sim: Res<Simulation>,
    view: Res<View>,
    opened: Res<Opened>,
    outbox: Res<Outbox>,
    mut seen: Local<u64>,
) {
    let first = std::mem::replace(&mut *seen, sim.events().total());
    let events = || {
        sim.events()
            .since(if opened.is_changed() { 0 } else { first })
    };
    let cells = view.cells(0.0);
    let in_sight = events().filter(|event| cells.contains(event.at));
    launch(
        &outbox,
        in_sight
            .map(|event| (event.at, Particle::Event(event.kind)))
            .collect(),
    );

    let announcement = events().rfind(|event| event.kind == EventKind::Announced);
    if let Some(text) = announcement.and_then(|event| sim.grid().data(event.at)?.text.clone()) {
        outbox.event(Notice::Done(text));
    }
}

fn slide(
    canvas: Canvas,
    trimmings: Res<Trimmings>,
    pace: Res<Pace>,
    status: Res<Status>,
    mut began: Local<FxHashMap<(Pos, Block, Dir), (Instant, Tick)>>,
    mut redraw: EventWriter<RequestRedraw>,
) {
    let first_seen = |slide| {
        began
            .get(slide)
            .copied()
            .unwrap_or((Instant::now(), status.tick))
    };
    *began = trimmings
        .slides
        .iter()
        .map(|slide| (*slide, first_seen(slide)))
        .collect();
    let sliding = trimmings.slides.iter().map(|slide @ &(pos, block, from)| {
        let (when, tick) = began[slide];
        let ticks = match pace.speed {
            Rate::PerSecond(rate) if !pace.paused => when.elapsed().as_secs_f32() * rate as f32,
            _ => status.tick.0.saturating_sub(tick.0) as f32 + 0.5,
        };
        let left = 1.0 - (ticks / SLIDE_TICKS).min(1.0);
        (
            corner(pos) + corner(from.offset()) * f64::from(left),
            art::icon(block),
            Color32::WHITE,
        )
    });
    canvas.sprites(sliding);
    canvas.tiles(trimmings.bodies.iter().copied());
    if !trimmings.slides.is_empty() && !pace.paused {
        redraw.write(RequestRedraw);
    }
}

fn glow(canvas: Canvas, trimmings: Res<Trimmings>) {
    canvas.glows(
        trimmings
            .glows
            .iter()
            .map(|&(pos, light)| (pos, tone(light))),
    );
}

fn stand(canvas: Canvas, markers: Res<Markers>) {
    canvas.tiles(markers.0.iter().copied());
}

fn emit(canvas: Canvas, mut particles: ResMut<Particles>, mut redraw: EventWriter<RequestRedraw>) {
    let now = Instant::now();
    let age = |particle: Particle, born: Instant| {
        (now - born).as_secs_f32()
            / if matches!(particle, Particle::Flash(_)) {
                FLASH_TIME
            } else {
                PUFF_TIME
            }
    };
    particles
        .0
        .retain(|&(_, particle), born| age(particle, *born) < 1.0);
    canvas.sprites(particles.0.iter().map(|(&(pos, particle), &born)| {
        let age = age(particle, born);
        let (sprite, rise) = match particle {
            Particle::Flash(sprite) => (sprite, 0.0),
            Particle::Event(kind) => match Overlay::of_event(kind, age) {
                Overlay::Spark => (Overlay::Spark.sprite(), age / 2.0),
                overlay => (overlay.sprite(), age),
            },
        };
        (
            corner(pos) - DVec2::Y * f64::from(rise),
            sprite,
            Color32::WHITE.gamma_multiply(1.0 - age * age),
        )
    }));
    if !particles.0.is_empty() {
        redraw.write(RequestRedraw);
    }
}
