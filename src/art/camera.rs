//! Pictures of a build, made with no window or GPU.

use image::{RgbImage, imageops};

use super::{TILE, map, scene};
use crate::{
    sim::Simulation,
    world::{Pos, Region, Wires},
};

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    /// The scale is not a usable number.
    #[error("the scale must be above 0 and at most {most}, not {0}", most = Camera::MAX_SCALE)]
    Scale(f64),
    /// The picture would take too much memory.
    #[error(
        "a picture of {width} x {height} pixels is over the limit of {} a side and {} million in \
         all; choose a smaller region or scale",
        Camera::MAX_SIDE, Camera::MAX_PIXELS / 1_000_000
    )]
    TooLarge {
        /// Pixels across.
        width: u64,
        /// Pixels down.
        height: u64,
    },
    /// The film would take too long to make.
    #[error(
        "{frames} frames of this size are over the limit of {most}; choose fewer ticks, a longer \
         step, or a smaller region or scale"
    )]
    TooLong {
        /// Frames asked for.
        frames: u64,
        /// The most that there may be.
        most: u64,
    },
    /// The animation could not be written.
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}

/// A view of one layer at some scale.
///
/// ```
/// use tickloom::{art::Camera, sim::Simulation, world::*};
///
/// let lamp: Block = "lamp".parse()?;
/// let build = Build::from(Grid::from_iter([(Pos::flat(1, 1), lamp)]));
/// let camera = Camera::new(Region::between(Pos::flat(0, 0), Pos::flat(3, 2)), Some(16.0))?;
/// let picture = camera.photograph(&mut Simulation::new(build, Engine::Fast));
/// assert_eq!(picture.dimensions(), (64, 48));
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    view: Region,
    scale: f64,
    /// Whether captions are drawn.
    pub labels: bool,
}

impl Camera {
    /// The most pixels to a cell.
    pub const MAX_SCALE: f64 = 256.0;
    /// The most pixels along a side.
    pub const MAX_SIDE: u64 = 32_768;
    /// The most pixels in all.
    pub const MAX_PIXELS: u64 = 128_000_000;
    /// With fewer pixels to a cell than this, sprites are a blur and a map is clearer.
    const SPRITE_SCALE: f64 = 4.0;
    /// The longer side that a picture is fitted to when no scale is given.
    const USUAL_SIDE: f64 = 2048.0;

    /// Looks at the top layer of a region, with `scale` pixels to a cell or a scale that suits it.
    pub fn new(mut view: Region, scale: Option<f64>) -> Result<Self, RenderError> {
        view.min.y = view.max.y;
        let longest = f64::from(view.size().x.max(view.size().z));
        let fitting = (Self::USUAL_SIDE / longest).log2().floor().exp2();
        let scale = scale.unwrap_or(fitting.min(f64::from(2 * TILE)));
        if !(scale > 0.0 && scale <= Self::MAX_SCALE) {
            return Err(RenderError::Scale(scale));
        }
        let camera = Self {
            view,
            scale,
            labels: true,
        };
        let (width, height) = camera.size();
        let (width, height) = (u64::from(width), u64::from(height));
        if width.max(height) > Self::MAX_SIDE || width * height > Self::MAX_PIXELS {
            return Err(RenderError::TooLarge { width, height });
        }
        Ok(camera)
    }

    /// The cells and captions of a build with a margin, on one layer or on its busiest.
    pub fn whole_view(sim: &Simulation, layer: Option<i32>) -> Region {
        let captions = sim
            .labels()
            .iter()
            .flat_map(|label| [label.region(), scene::caption_cells(label)]);
        let all = captions.chain(sim.grid().bounds()).reduce(Region::union);
        let Region { min, max } = all.unwrap_or(Pos::default().into());
        let layer = layer.unwrap_or_else(|| map::busiest_layer(sim.grid()));
        Region::between(
            Pos::new(min.x - 1, layer, min.z - 1),
            Pos::new(max.x + 1, layer, max.z + 1),
        )
    }

    /// The cells in view.
    pub fn view(&self) -> Region {
        self.view
    }

    /// The width and height of its pictures.
    pub fn size(&self) -> (u32, u32) {
        let pixels = |cells: i32| (f64::from(cells) * self.scale).ceil() as u32;
        (pixels(self.view.size().x), pixels(self.view.size().z))
    }

    /// Whether cells are drawn as sprites, and not as single colours.
    pub(super) fn shows_sprites(&self) -> bool {
        // Sprites are drawn at full size first, so that picture is bounded too.
        let full_size = self.view.volume() * u64::from(TILE * TILE);
        self.scale >= Self::SPRITE_SCALE && full_size <= Self::MAX_PIXELS
    }

    /// A picture of the build as it stands.
    pub fn photograph(&self, sim: &mut Simulation) -> RgbImage {
        self.expose(sim, &[])
    }

    pub(super) fn expose(&self, sim: &mut Simulation, flashes: &[(Pos, Wires)]) -> RgbImage {
        let (width, height) = self.size();
        let picture = if self.shows_sprites() {
            scene::draw(sim, self.view, flashes, self.labels)
        } else {
            map::draw(&sim.snapshot().grid, self.view, self.scale.min(1.0))
        };
        if picture.dimensions() == (width, height) {
            picture
        } else if picture.width() <= width {
            imageops::resize(&picture, width, height, imageops::Nearest)
        } else {
            imageops::thumbnail(&picture, width, height)
        }
    }
}
