//! What each edit does to a build. An [`Edit`] is planned against a running build without touching
//! it, which gives both its preview and its effect.

mod change;
mod clip;
mod draft;
mod edit;
mod line;
mod turn;

pub(super) use change::Change;
pub use clip::Clip;
pub use draft::{Changes, MAX_CELLS, TooLarge};
pub use edit::{Brush, Edit};
pub use line::{Axis, elbow, straight, trail};
pub use turn::{Turn, rotated, tilted};
