//! A run as an animated GIF.

use std::io::Write;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::{Pixel, Rgb, RgbImage};
use itertools::Itertools;

use super::{Camera, RenderError};
use crate::{sim::Simulation, world::Tick};

/// From 1, the best colours, to 30, the quickest.
const QUANTISER_SPEED: i32 = 10;

/// The most frames.
const MAX_FRAMES: u64 = 10_000;
/// The most pixels in all the frames together.
const MAX_PIXELS: u64 = 4_000_000_000;

/// An animation that is being written, frame by frame.
pub struct Film<W: Write> {
    camera: Camera,
    encoder: Encoder<W>,
    /// Hundredths of a second for each frame.
    delay: u16,
    shown: Option<RgbImage>,
}

impl<W: Write> Film<W> {
    /// Starts a film of some `frames`, each shown for as long as `ticks` last in the game, up to
    /// half a second.
    pub fn start(camera: Camera, frames: u64, ticks: u64, out: W) -> Result<Self, RenderError> {
        let (width, height) = camera.size();
        let most = MAX_FRAMES.min(MAX_PIXELS / (u64::from(width) * u64::from(height)));
        if frames > most {
            return Err(RenderError::TooLong { frames, most });
        }
        let mut encoder = Encoder::new(out, width as u16, height as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        let delay = ticks.clamp(1, 10) as u16 * (100 / Tick::PER_SECOND) as u16;
        Ok(Self {
            camera,
            encoder,
            delay,
            shown: None,
        })
    }

    /// Adds the build as it stands. Wires that have pulsed since the frame before are bright.
    pub fn add_frame(&mut self, sim: &mut Simulation) -> Result<(), RenderError> {
        let flashes = sim.take_flashes(self.camera.view());
        sim.watch_flashes(self.camera.shows_sprites());
        let picture = self.camera.expose(sim, &flashes);
        self.encoder.write_frame(&self.changes(&picture))?;
        self.shown = Some(picture);
        Ok(())
    }

    /// Ends the file.
    pub fn finish(self) -> Result<W, RenderError> {
        Ok(self.encoder.into_inner()?)
    }

    /// A frame that is transparent wherever nothing has changed, which keeps the file small.
    fn changes(&self, picture: &RgbImage) -> Frame<'static> {
        let differs = |&(x, y, pixel): &(u32, u32, &Rgb<u8>)| {
            self.shown
                .as_ref()
                .is_none_or(|shown| shown[(x, y)] != *pixel)
        };
        let changed = picture.enumerate_pixels().filter(differs).collect_vec();
        // Choosing colours is slow, so only the changes take part, with enough clear pixels to
        // earn one of their own.
        let (width, height) = picture.dimensions();
        let rows = (changed.len() as u32 * 9 / 8) / width + 1;
        let opaque = changed.iter().flat_map(|(.., pixel)| pixel.to_rgba().0);
        let mut sample = opaque
            .pad_using((4 * width * rows) as usize, |_| 0)
            .collect_vec();
        let sample =
            Frame::from_rgba_speed(width as u16, rows as u16, &mut sample, QUANTISER_SPEED);

        let mut indices = vec![sample.transparent.unwrap_or_default(); (width * height) as usize];
        for (&(x, y, _), &index) in changed.iter().zip(&*sample.buffer) {
            indices[(y * width + x) as usize] = index;
        }
        Frame {
            height: height as u16,
            buffer: indices.into(),
            delay: self.delay,
            dispose: DisposalMethod::Keep,
            ..sample
        }
    }
}
