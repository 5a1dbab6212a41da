//! Every sprite, packed into one image.

use std::sync::LazyLock;

use image::{RgbaImage, imageops};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    TILE,
    look::Look,
    overlay,
    palette::{self, Rgba},
    parts, tiles, wires,
};

/// A sprite's place in the [`Atlas`], counted along its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpriteId(u16);

impl SpriteId {
    /// The plain number.
    pub const fn index(self) -> u32 {
        self.0 as u32
    }
}

/// Every sprite. Looks that come out the same share one.
pub struct Atlas {
    sprites: IndexSet<RgbaImage, FxBuildHasher>,
    averages: Vec<Rgba>,
    ids: FxHashMap<Look, SpriteId>,
    image: RgbaImage,
}

impl Atlas {
    /// Sprites in each row of the image.
    const COLUMNS: u32 = 128;

    /// The atlas, which is composed at first use.
    pub fn get() -> &'static Self {
        static ATLAS: LazyLock<Atlas> = LazyLock::new(Atlas::compose);
        &ATLAS
    }

    fn compose() -> Self {
        let mut sprites = IndexSet::default();
        let ids = parts::sprites()
            .chain(super::materials::sprites())
            .chain(tiles::sprites())
            .chain(wires::sprites())
            .chain(overlay::sprites())
            .map(|(look, picture)| (look, SpriteId(sprites.insert_full(picture.0).0 as u16)))
            .collect();
        let rows = (sprites.len() as u32).div_ceil(Self::COLUMNS);
        let mut image = RgbaImage::new(Self::COLUMNS * TILE, rows * TILE);
        for (index, sprite) in sprites.iter().enumerate() {
            let (x, y) = corner(index as u32);
            imageops::replace(&mut image, sprite, x.into(), y.into());
        }
        Self {
            averages: sprites.iter().map(average).collect(),
            sprites,
            ids,
            image,
        }
    }

    /// All the sprites in a grid, with no padding.
    pub fn image(&self) -> &RgbaImage {
        &self.image
    }

    /// The top-left pixel of a sprite in the image.
    pub fn corner(&self, id: SpriteId) -> (u32, u32) {
        corner(id.index())
    }

    /// One sprite.
    pub fn sprite(&self, id: SpriteId) -> &RgbaImage {
        &self.sprites[usize::from(id.0)]
    }

    pub(super) fn id(&self, look: Look) -> SpriteId {
        self.ids[&look]
    }

    /// The colour of a sprite from afar.
    pub(super) fn average(&self, id: SpriteId) -> Rgba {
        self.averages[usize::from(id.0)]
    }
}

fn corner(index: u32) -> (u32, u32) {
    (index % Atlas::COLUMNS * TILE, index / Atlas::COLUMNS * TILE)
}

/// Bright pixels weigh more, so that outlines do not muddy the result.
fn average(sprite: &RgbaImage) -> Rgba {
    let weight = |&[red, green, blue, alpha]: &Rgba| {
        u32::from(alpha) * u32::from(red.max(green).max(blue)) / 255
    };
    let total = |value: &dyn Fn(&Rgba) -> u32| {
        let pixels = sprite.pixels();
        pixels
            .map(|pixel| weight(&pixel.0) * value(&pixel.0))
            .sum::<u32>()
    };
    let weights = total(&|_| 1).max(1);
    let mean = |channel: usize| (total(&|pixel| pixel[channel].into()) / weights) as u8;
    palette::faded(std::array::from_fn(mean), u8::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sprites_fit_the_smallest_texture_that_a_gpu_may_offer() {
        let Atlas { sprites, image, .. } = Atlas::get();
        assert!(image.height().max(image.width()) <= 2048);
        assert!(
            sprites
                .iter()
                .all(|sprite| sprite.dimensions() == (TILE, TILE))
        );
    }
}
