//! What each edit does to a build, and how it is undone. Nothing here needs a window.

mod clip;
mod draft;
mod edit;
mod history;
mod line;
mod objects;
mod queued;
mod turn;

pub use clip::Clip;
pub use draft::{Changes, MAX_CELLS, TooLarge};
pub use edit::{Brush, Edit, is_usable, warning};
pub use history::{History, Version};
pub use line::{Axis, elbow, straight, trail};
pub(super) use objects::holds_contents;
use objects::object_at;
pub(super) use queued::{cells_awaiting, edit_waits};
pub use turn::{Turn, rotated, tilted};
