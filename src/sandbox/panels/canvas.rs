//! Drawing on the build, in its own coordinates.

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*};
use bevy_egui::egui::{self, Color32, Mesh, Painter, Rect, Stroke, StrokeKind, pos2};

use super::gui::Egui;
use crate::{
    art::SpriteId,
    sandbox::{View, corner},
    world::{Pos, Region},
};

/// Paints over the tiles and under the panels. Layers are ignored.
#[derive(SystemParam)]
pub struct Canvas<'w> {
    egui: Res<'w, Egui>,
    /// What is in sight.
    pub view: Res<'w, View>,
}

fn egui_rect(rect: bevy::math::Rect) -> Rect {
    Rect::from_min_max(pos2(rect.min.x, rect.min.y), pos2(rect.max.x, rect.max.y))
}

impl Canvas<'_> {
    /// A painter that keeps within the free area.
    pub fn painter(&self) -> Painter {
        Painter::new(
            self.egui.ctx.clone(),
            egui::LayerId::background(),
            egui_rect(self.view.area()),
        )
    }

    /// Where some cells are in the window.
    pub fn rect(&self, region: impl Into<Region>) -> Rect {
        egui_rect(self.view.rect(region))
    }

    /// Draws tinted sprites, each with its top-left corner at a point.
    pub fn sprites(&self, sprites: impl IntoIterator<Item = (DVec2, SpriteId, Color32)>) {
        let quads = sprites
            .into_iter()
            .map(|(point, sprite, tint)| (self.square(point, 1.0), self.egui.uv(sprite), tint));
        self.mesh(Mesh::with_texture(self.egui.atlas.id()), quads);
    }

    /// Draws sprites in their own colours, each in a cell.
    pub fn tiles(&self, tiles: impl IntoIterator<Item = (Pos, SpriteId)>) {
        let tiles = tiles.into_iter();
        self.sprites(tiles.map(|(pos, sprite)| (corner(pos), sprite, Color32::WHITE)));
    }

    /// Draws soft light around cells.
    pub fn glows(&self, glows: impl IntoIterator<Item = (Pos, Color32)>) {
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        let quads = glows
            .into_iter()
            .map(|(pos, light)| (self.square(corner(pos) - 1.0, 3.0), whole, light));
        self.mesh(Mesh::with_texture(self.egui.glow.id()), quads);
    }

    /// Covers regions with colours.
    pub fn fill<R: Into<Region>>(&self, regions: impl IntoIterator<Item = (R, Color32)>) {
        let blank = Rect::from_pos(egui::epaint::WHITE_UV);
        self.mesh(
            Mesh::default(),
            regions
                .into_iter()
                .map(|(region, colour)| (self.rect(region), blank, colour)),
        );
    }

    /// Draws a line around a region.
    pub fn outline(&self, region: impl Into<Region>, colour: Color32) {
        self.painter().rect_stroke(
            self.rect(region),
            1.0,
            Stroke::new(1.5_f32, colour),
            StrokeKind::Outside,
        );
    }

    /// Writes on a dark tag, centred on a place in the window.
    pub fn tag(&self, at: egui::Pos2, text: String, colour: Color32) {
        let painter = self.painter();
        let galley = painter.layout_no_wrap(text, egui::FontId::proportional(12.0), colour);
        let rect = Rect::from_center_size(at, galley.size());
        painter.rect_filled(rect.expand2(egui::vec2(4.0, 1.0)), 4.0, super::theme::WELL);
        painter.galley(rect.min, galley, colour);
    }

    fn square(&self, point: DVec2, side: f64) -> Rect {
        egui_rect(bevy::math::Rect::from_corners(
            self.view.to_window(point),
            self.view.to_window(point + side),
        ))
    }

    fn mesh(&self, mut mesh: Mesh, quads: impl Iterator<Item = (Rect, Rect, Color32)>) {
        let painter = self.painter();
        for (rect, uv, tint) in quads.filter(|(rect, ..)| rect.intersects(painter.clip_rect())) {
            mesh.add_rect_with_uv(rect, uv, tint);
        }
        if !mesh.is_empty() {
            painter.add(mesh);
        }
    }
}
