//! The pixel art, and which sprite shows which cell. It needs no window or GPU.
//!
//! The pictures are text files in `assets/sprites`. At first use each is turned and coloured into
//! every state that it can show, and the results are packed into the [`Atlas`].

mod atlas;
mod camera;
mod canvas;
mod film;
mod light;
mod look;
mod map;
mod materials;
mod overlay;
mod parts;
mod scene;
mod tiles;
mod wires;

pub use atlas::{Atlas, SpriteId};
pub use camera::{Camera, RenderError};
pub use film::Film;
pub use light::{glow, map_colour, tint};
pub use look::{block_sprite, icon, slide, thing_sprite, thumbnail};
pub use map::busiest_layer;
pub use overlay::Overlay;
pub use scene::{caption_cells, labels_on};
pub use wires::{bright_wires, wire_icon, wire_sprite};

pub use crate::world::sprite::{TILE, palette};
use crate::world::sprite::{picture, sheet};
