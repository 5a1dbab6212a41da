//! Which cells the window shows, and how large.

use bevy::{math::DVec2, prelude::*};

use crate::{
    art::Camera,
    sim::Simulation,
    world::{Pos, Region, Wires},
};

/// The range of the zoom, in pixels a cell.
pub(super) const FARTHEST: f64 = 1.0 / 64.0;
pub(super) const NEAREST: f64 = 128.0;
/// Fitting a small build zooms in no further than this.
const NEAREST_FIT: f64 = 48.0;
/// The zoom that an empty build opens at, and that going to a cell comes down to.
const COMFORTABLE: f64 = 32.0;

/// What the window looks at. Points in the build count cells, and run east and south.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct View {
    /// The point in the middle of the window. A `f32` would shake at the edge of the world.
    centre: DVec2,
    zoom: f64,
    window: Vec2,
    area: Rect,
    /// What stays fitted as the window and its panels change, until the user moves the view.
    fitted: Option<Region>,
    /// The layer being shown and edited.
    pub layer: i32,
    /// The wires that are not drawn.
    pub hidden: Wires,
}

impl Default for View {
    fn default() -> Self {
        Self {
            centre: DVec2::ZERO,
            zoom: COMFORTABLE,
            window: Vec2::ZERO,
            area: Rect::default(),
            fitted: None,
            layer: 0,
            hidden: Wires::empty(),
        }
    }
}

impl View {
    /// Logical pixels a cell.
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// The size of the window.
    pub fn window(&self) -> Vec2 {
        self.window
    }

    /// The part of the window that the bars and side panels leave free.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Where a point of the build is in the window.
    pub fn to_window(&self, point: DVec2) -> Vec2 {
        // Whole pixels keep the art crisp.
        let origin = (self.centre * self.zoom - self.window.as_dvec2() / 2.0).round();
        (point * self.zoom - origin).as_vec2()
    }

    /// The point of the build at a place in the window.
    pub fn point_at(&self, at: Vec2) -> DVec2 {
        self.centre + (at - self.window / 2.0).as_dvec2() / self.zoom
    }

    /// The cell at a place in the window.
    pub fn cell_at(&self, at: Vec2) -> Pos {
        let point = self.point_at(at).floor();
        Pos::new(point.x as i32, self.layer, point.y as i32)
    }

    /// Where some cells are in the window.
    pub fn rect(&self, region: impl Into<Region>) -> Rect {
        let Region { min, max } = region.into();
        Rect::from_corners(
            self.to_window(corner(min)),
            self.to_window(corner(max) + 1.0),
        )
    }

    /// The cells in sight, and those within a margin of pixels.
    pub fn cells(&self, margin: f32) -> Region {
        Region::between(
            self.cell_at(self.area.min - margin),
            self.cell_at(self.area.max + margin),
        )
    }

    /// Moves the build across the window by some pixels.
    pub fn drag(&mut self, pixels: Vec2) {
        self.look_at(self.centre - pixels.as_dvec2() / self.zoom);
    }

    /// Puts a point of the build in the middle of the free area.
    pub fn centre_on(&mut self, point: DVec2) {
        self.look_at(self.centre + point - self.point_at(self.area.center()));
    }

    /// Goes to a cell and its layer, near enough to see it.
    pub fn go_to(&mut self, pos: Pos) {
        self.zoom = self.zoom.max(COMFORTABLE);
        self.set_layer(pos.y);
        self.centre_on(corner(pos) + 0.5);
    }

    /// Zooms and pans so that a region fills the free area.
    pub fn fit(&mut self, region: Region) {
        let room = self.area.size().max(Vec2::ONE).as_dvec2();
        let exact = (room / corner(region.size()))
            .min_element()
            .clamp(FARTHEST, NEAREST_FIT);
        // Steps of an eighth of a doubling put the art's pixels on an even pattern.
        let step = exact.log2().floor().exp2() / 8.0;
        self.zoom = (exact / step).floor() * step;
        self.centre_on((corner(region.min) + corner(region.max) + 1.0) / 2.0);
        self.fitted = Some(region);
    }

    /// Zooms, keeping the point at one place in the window where it is.
    pub fn zoom_about(&mut self, zoom: f64, anchor: Vec2) {
        let fixed = self.point_at(anchor);
        self.zoom = zoom.clamp(FARTHEST, NEAREST);
        self.look_at(self.centre + fixed - self.point_at(anchor));
    }

    /// Shows a layer, or the nearest that exists.
    pub fn set_layer(&mut self, layer: i32) {
        self.layer = layer.clamp(Region::WORLD.min.y, Region::WORLD.max.y);
    }

    /// Takes note of the part of the window that is free of bars and side panels.
    pub fn set_area(&mut self, area: Rect) {
        if self.area != area {
            self.area = area;
            if let Some(region) = self.fitted {
                self.fit(region);
            }
        }
    }

    /// Takes note of the size of the window.
    pub(super) fn set_window(&mut self, size: Vec2) {
        self.window = size;
        self.set_area(Rect::from_corners(Vec2::ZERO, size));
    }

    fn look_at(&mut self, centre: DVec2) {
        self.centre = centre.clamp(corner(Region::WORLD.min), corner(Region::WORLD.max));
        self.fitted = None;
    }
}

/// The top-left corner of a cell, as a point of the build.
pub fn corner(pos: Pos) -> DVec2 {
    DVec2::new(pos.x.into(), pos.z.into())
}

/// Everything in a build with its captions, on its busiest layer, or a space to start in if it is empty.
pub(super) fn extent(sim: &Simulation) -> Region {
    let is_empty = sim.grid().chunks().next().is_none() && sim.labels().is_empty();
    if is_empty {
        Region::between(Pos::flat(0, 0), Pos::flat(31, 15))
    } else {
        Camera::whole_view(sim, None)
    }
}
