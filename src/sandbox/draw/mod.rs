//! Draws the build: sprites from near, and a map from afar.
//!
//! The simulation's thread works out what is in sight and sends only what differs from before.
//! The camera stays put and the pictures move, so that nothing shakes a million cells out.

mod backdrop;
mod effects;
mod map;
mod pages;
mod scene;
mod thumbnails;
mod tilemaps;

use bevy::{
    asset::RenderAssetUsages,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    math::DVec2,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
pub(super) use scene::Detail;
pub use thumbnails::Thumbnails;

use super::View;
use crate::art::palette::{self, Rgba};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(colour(palette::BACKGROUND)))
        .add_plugins((
            backdrop::plugin,
            scene::plugin,
            tilemaps::plugin,
            map::plugin,
            pages::plugin,
            effects::plugin,
        ))
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn((
                Camera2d,
                Msaa::Off,
                Tonemapping::None,
                DebandDither::Disabled,
            ));
        });
}

/// What lies over what, from the back.
mod depth {
    pub const GRID: f32 = 1.0;
    pub const OLD_MAP: f32 = 2.0;
    pub const MAP: f32 = 3.0;
    pub const TILES: f32 = 4.0;
}

/// One of the palette's colours, for Bevy.
pub(super) fn colour([red, green, blue, alpha]: Rgba) -> Color {
    Color::srgba_u8(red, green, blue, alpha)
}

fn image(width: u32, height: u32, pixels: Vec<u8>, usage: RenderAssetUsages) -> Image {
    let size = Extent3d {
        width,
        height,
        depth_or_array_layers: 1,
    };
    Image::new(
        size,
        TextureDimension::D2,
        pixels,
        TextureFormat::Rgba8UnormSrgb,
        usage,
    )
}

/// Puts an entity's origin at a point of the build, with this many of its units to a cell.
fn placement(view: &View, point: DVec2, units_a_cell: f32, depth: f32) -> Transform {
    let at = (view.to_window(point) - view.window() / 2.0) * Vec2::new(1.0, -1.0);
    let scale = view.zoom() as f32 / units_a_cell;
    Transform::from_translation(at.extend(depth)).with_scale(Vec3::new(scale, scale, 1.0))
}
