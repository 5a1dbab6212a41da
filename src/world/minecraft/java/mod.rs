//! Blocks as Java Edition spells them, and the classes that only it has.

mod instrument;
mod material;
mod properties;
mod reading;

pub use self::instrument::Instrument;
pub(crate) use self::{properties::Properties, reading::JAVA_PREFIX};
