//! Drawing sprites, light and text onto an opaque picture.

use std::convert::Infallible;

use embedded_graphics::{
    mono_font::{MonoFont, MonoTextStyle, iso_8859_1::FONT_6X10},
    pixelcolor::Rgb888,
    prelude::*,
    text::{Baseline, Text},
};
use image::RgbImage;
use itertools::iproduct;

use super::{
    Atlas, SpriteId, TILE,
    overlay::falloff,
    palette::{BACKGROUND, GRID, Rgba, multiply},
};
use crate::world::{Pos, Region};

pub(super) const FONT: &MonoFont<'_> = &FONT_6X10;
const SIDE: i32 = TILE as i32;

/// A picture of some cells at full size. Whatever falls outside it is dropped.
pub(super) struct Canvas {
    pub image: RgbImage,
    origin: Pos,
}

impl Canvas {
    /// Empty space, with a faint grid.
    pub fn new(view: Region) -> Self {
        let size = view.size();
        let image = RgbImage::from_fn(size.x as u32 * TILE, size.z as u32 * TILE, |x, y| {
            let [red, green, blue, _] = if x % TILE == 0 || y % TILE == 0 {
                GRID
            } else {
                BACKGROUND
            };
            [red, green, blue].into()
        });
        Self {
            image,
            origin: view.min,
        }
    }

    /// The top-left pixel of a cell.
    pub fn corner(&self, pos: Pos) -> Point {
        Point::new(pos.x - self.origin.x, pos.z - self.origin.z) * SIDE
    }

    fn pixel(&mut self, at: Point) -> Option<&mut [u8; 3]> {
        Some(
            &mut self
                .image
                .get_pixel_mut_checked(at.x as u32, at.y as u32)?
                .0,
        )
    }

    fn blend(&mut self, at: Point, colour: Rgba) {
        let alpha = u32::from(colour[3]);
        for (old, new) in self.pixel(at).into_iter().flatten().zip(colour) {
            *old = ((u32::from(*old) * (255 - alpha) + u32::from(new) * alpha) / 255) as u8;
        }
    }

    pub fn sprite(&mut self, corner: Point, id: SpriteId, tint: Rgba) {
        for (x, y, pixel) in Atlas::get().sprite(id).enumerate_pixels() {
            if pixel[3] > 0 {
                self.blend(
                    corner + Point::new(x as i32, y as i32),
                    multiply(pixel.0, tint),
                );
            }
        }
    }

    pub fn fill(&mut self, corner: Point, size: Point, colour: Rgba) {
        // Only the part in view is walked, as a named region can be as large as the world.
        let within =
            |from: i32, length: i32, limit: u32| from.max(0)..(from + length).min(limit as i32);
        let (width, height) = self.image.dimensions();
        for (y, x) in iproduct!(
            within(corner.y, size.y, height),
            within(corner.x, size.x, width)
        ) {
            self.blend(Point::new(x, y), colour);
        }
    }

    /// Brightens the three by three cells around one.
    pub fn glow(&mut self, pos: Pos, light: Rgba) {
        const RADIUS: i32 = SIDE * 3 / 2;
        let centre = self.corner(pos) + Point::new_equal(SIDE / 2);
        for (y, x) in iproduct!(-RADIUS..RADIUS, -RADIUS..RADIUS) {
            let distance = (x as f32 + 0.5).hypot(y as f32 + 0.5) / RADIUS as f32;
            let strength = falloff(distance) * f32::from(light[3]) / 255.0;
            for (old, light) in self
                .pixel(centre + Point::new(x, y))
                .into_iter()
                .flatten()
                .zip(light)
            {
                *old += (f32::from(u8::MAX - *old) * f32::from(light) / 255.0 * strength) as u8;
            }
        }
    }

    pub fn text(&mut self, corner: Point, text: &str, [red, green, blue, _]: Rgba) {
        let style = MonoTextStyle::new(FONT, Rgb888::new(red, green, blue));
        let Ok(_) = Text::with_baseline(text, corner, style, Baseline::Top).draw(self);
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        self.image.dimensions().into()
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, colour) in pixels {
            self.blend(at, [colour.r(), colour.g(), colour.b(), u8::MAX]);
        }
        Ok(())
    }
}
