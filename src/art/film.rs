//! A run as an animated GIF.

use std::io::Write;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::RgbImage;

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
        let mut pixels: Vec<u8> = picture
            .enumerate_pixels()
            .flat_map(|(x, y, pixel)| match &self.shown {
                Some(shown) if shown[(x, y)] == *pixel => [0; 4],
                _ => [pixel[0], pixel[1], pixel[2], u8::MAX],
            })
            .collect();
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        Frame {
            delay: self.delay,
            dispose: DisposalMethod::Keep,
            ..Frame::from_rgba_speed(width, height, &mut pixels, QUANTISER_SPEED)
        }
    }
}
