//! Blocks as Java Edition spells them, and the classes that only it has.

mod instrument;
mod material;
mod properties;
mod reading;
mod text;
mod writing;

pub use self::instrument::Instrument;
pub(in crate::world) use self::text::JavaText;
pub(crate) use self::{properties::Properties, reading::JAVA_PREFIX};
