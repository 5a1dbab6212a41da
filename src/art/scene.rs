//! A region up close: sprites, moving blocks, light, smoke and captions.

use embedded_graphics::prelude::Point;
use image::RgbImage;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    Overlay, TILE, block_sprite,
    canvas::{Canvas, FONT},
    glow, icon,
    palette::{BACKGROUND, BELOW, MUTED, Rgba, TEXT, UNTINTED, faded, multiply},
    slide, tint, wire_sprite,
};
use crate::{
    redstone,
    sim::Simulation,
    world::{Block, Cell, Dir, Label, Pos, Region, Wires, minecraft::Part},
};

const SIDE: i32 = TILE as i32;
/// How many ticks an event shows for.
const EVENT_TICKS: u64 = 8;

struct Scene<'a> {
    sim: &'a Simulation,
    canvas: Canvas,
    flashes: FxHashMap<Pos, Wires>,
}

/// Draws one layer at full size, over the dimmed layer below it.
pub(super) fn draw(
    sim: &Simulation,
    view: Region,
    flashes: &[(Pos, Wires)],
    labels: bool,
) -> RgbImage {
    let mut scene = Scene {
        sim,
        canvas: Canvas::new(view),
        flashes: flashes.iter().copied().collect(),
    };
    // Light and moving blocks reach in from just outside.
    let margin = Pos::flat(1, 1);
    let around = Region::between(view.min - margin, view.max + margin);
    let cells = |offset: Pos| {
        let positions = around
            .positions()
            .map(|pos| pos + offset)
            .filter(|&pos| Region::WORLD.contains(pos));
        positions
            .map(|pos| (pos, sim.cell(pos)))
            .filter(|(_, cell)| !cell.is_empty())
            .collect_vec()
    };
    scene.layer(&cells(Dir::Down.offset()), BELOW);
    let shown = cells(Pos::default());
    scene.layer(&shown, UNTINTED);
    for (pos, light) in shown
        .iter()
        .filter_map(|(pos, cell)| Some((*pos, glow(cell)?)))
    {
        scene.canvas.glow(pos, light);
    }
    for (pos, _) in cells(Dir::Up.offset()) {
        scene.overlay(pos, Overlay::Above, UNTINTED);
    }
    for marker in sim
        .markers()
        .iter()
        .filter(|marker| around.contains(marker.at))
    {
        scene.overlay(marker.at, Overlay::Marker(marker.kind), UNTINTED);
    }
    for body in sim.bodies().filter(|body| around.contains(body.at)) {
        let corner = scene.canvas.corner(body.at);
        scene
            .canvas
            .sprite(corner, super::look::thing_sprite(&body.thing), UNTINTED);
    }
    scene.events(around);
    if labels {
        labels_on(sim, view.max.y).for_each(|label| scene.caption(label));
    }
    scene.canvas.image
}

/// The labels that show on a layer.
pub fn labels_on(sim: &Simulation, layer: i32) -> impl Iterator<Item = &Label> {
    sim.labels().iter().filter(move |label| {
        let Region { min, max } = label.region();
        (min.y..=max.y).contains(&layer)
    })
}

/// The cells that a label's text covers. A region's name stands above it.
pub fn caption_cells(label: &Label) -> Region {
    let start = label
        .to
        .map_or(label.at, |_| label.region().min.step(Dir::North));
    let width = (text_size(&label.text).x + SIDE - 1) / SIDE;
    Region::sized(start, Pos::new(width.max(1), 1, 1))
}

fn text_size(text: &str) -> Point {
    let letter = FONT.character_size;
    Point::new(
        text.chars().count() as i32 * letter.width as i32,
        letter.height as i32,
    )
}

impl Scene<'_> {
    fn overlay(&mut self, pos: Pos, overlay: Overlay, tint: Rgba) {
        self.canvas
            .sprite(self.canvas.corner(pos), overlay.sprite(), tint);
    }

    fn layer(&mut self, cells: &[(Pos, Cell)], filter: Rgba) {
        for (pos, _) in cells.iter().filter(|(_, cell)| cell.scenery.wall != 0) {
            self.overlay(*pos, Overlay::Wall, filter);
        }
        // What slides is drawn first, so that an arm disappears into its piston.
        let (sliding, resting): (Vec<_>, Vec<_>) = cells
            .iter()
            .map(|(pos, cell)| (*pos, cell, self.slide(*pos, cell)))
            .partition(|(.., slide)| slide.is_some());
        for (pos, cell, slide) in sliding.into_iter().chain(resting) {
            let corner = self.canvas.corner(pos);
            if let Some((block, offset)) = slide {
                self.canvas.sprite(corner + offset, icon(block), filter);
            }
            let is_head = slide.is_some() && matches!(cell.block.part(), Some(Part::PistonHead(_)));
            if let Some(sprite) = block_sprite(self.sim, pos, cell).filter(|_| !is_head) {
                self.canvas
                    .sprite(corner, sprite, multiply(tint(cell), filter));
            }
            self.fittings(pos, cell, filter);
        }
    }

    /// What slides in a cell, and how far from the cell it still is.
    fn slide(&self, pos: Pos, cell: &Cell) -> Option<(Block, Point)> {
        let (block, from) = slide(self.sim, pos, cell)?;
        // A move is seen twice before it lands. Bedrock starts each in an even tick.
        let (now, motion) = (self.sim.now(), redstone::motion(self.sim.ecs(), pos));
        let thirds = if motion.map_or(now.is_redstone_tick(), |motion| motion.since + 2 <= now) {
            1
        } else {
            2
        };
        Some((
            block,
            Point::new(from.offset().x, from.offset().z) * (SIDE * thirds / 3),
        ))
    }

    fn fittings(&mut self, pos: Pos, cell: &Cell, filter: Rgba) {
        if let Some(liquid) = cell.liquid {
            self.overlay(pos, Overlay::Liquid(liquid), filter);
        }
        if cell.actuator {
            self.overlay(pos, Overlay::Actuator, filter);
        }
        let flashing = self.flashes.get(&pos).copied().unwrap_or_default();
        let wires = cell
            .wires
            .colours()
            .filter_map(|colour| wire_sprite(self.sim.grid(), pos, colour, flashing.has(colour)));
        for sprite in wires {
            self.canvas.sprite(self.canvas.corner(pos), sprite, filter);
        }
    }

    fn events(&mut self, view: Region) {
        for event in self
            .sim
            .events()
            .since(0)
            .filter(|event| view.contains(event.at))
        {
            let age = self.sim.now().0.saturating_sub(event.tick.0);
            if age >= EVENT_TICKS {
                continue;
            }
            let overlay = Overlay::of_event(event.kind, age as f32 / EVENT_TICKS as f32);
            let risen = self.canvas.corner(event.at) - Point::new(0, 2 * age as i32);
            self.canvas.sprite(risen, overlay.sprite(), UNTINTED);
        }
    }

    fn caption(&mut self, label: &Label) {
        if label.to.is_some() {
            self.frame(label.region());
        }
        let (text, padding) = (label.text.replace(char::is_control, " "), Point::new(2, 1));
        let size = text_size(&text);
        let corner =
            self.canvas.corner(caption_cells(label).min) + Point::new(1, (SIDE - size.y) / 2);
        self.canvas
            .fill(corner - padding, size + padding * 2, faded(BACKGROUND, 200));
        self.canvas.text(corner, &text, TEXT);
    }

    fn frame(&mut self, region: Region) {
        let corner = self.canvas.corner(region.min);
        let size = Point::new(region.size().x, region.size().z) * SIDE;
        let (across, down) = (Point::new(size.x, 1), Point::new(1, size.y));
        for (from, side) in [
            (corner, across),
            (corner, down),
            (corner + size.y_axis(), across),
            (corner + size.x_axis(), down),
        ] {
            self.canvas.fill(from, side, faded(MUTED, 120));
        }
    }
}
