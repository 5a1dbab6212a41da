//! What each edit does to a build, and how it is undone. Nothing here needs a window.

mod clip;
mod draft;
mod edit;
mod history;
mod line;
mod objects;
mod turn;

pub use clip::Clip;
pub use draft::{Changes, MAX_CELLS, TooLarge};
pub use edit::{Brush, Edit, is_usable, warning};
pub use history::{History, Version};
pub use line::{Axis, elbow, straight, trail};
pub use objects::object_at;
pub use turn::{Turn, rotated, tilted};
