//! The tiles that wiring knows, one family to a file.
//!
//! A family's file lists its tiles in `TILES`, and implements [`Family`] for each of its behaviours.
//! The list below is the only other place that has to name them.

mod family;
mod prelude;

pub use self::family::Response;
pub(crate) use self::family::{Context, Deferred, Family, TileHit};
use super::{Board, Flip, Kind};
use crate::world::Colour;

/// Declares the families' modules, [`Behaviour`], [`KINDS`], [`Pending`] and `dispatch!`.
///
/// A line holds a file, its behaviours and, after `=>`, its [`Deferred`] type if it has one.
macro_rules! families {
    ($($file:ident: $($name:ident $(($field:ident: $type:ty))?),* $(=> $deferred:ident)?;)*) => {
        $(pub(crate) mod $file;)*

        /// What a tile does when it is clicked or a pulse hits it. See [`Self::description`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs, reason = "each has a description")]
        pub enum Behaviour {
            $($($name $(($type))?,)*)*
        }

        /// A type for each behaviour, on which its family's file implements [`Family`].
        pub(super) mod behaves {
            use super::Flip;

            $($(pub struct $name { $(pub $field: $type)? })*)*
        }

        /// The catalogue. A tile that it does not list ignores pulses.
        pub static KINDS: &[Kind] = &concat::<{ 0 $(+ $file::TILES.len())* }>(&[$($file::TILES),*]);

        /// What each family has put off until the end of a flood, a trip or a round.
        #[derive(Debug, Default)]
        pub(crate) struct Pending {
            $($($file: $file::$deferred,)?)*
        }

        impl Deferred for Pending {
            fn end_flood(board: &mut Board, colour: Colour) {
                $($($file::$deferred::end_flood(board, colour);)?)*
            }

            fn end_trip(board: &mut Board) {
                $($($file::$deferred::end_trip(board);)?)*
            }

            fn end_round(board: &mut Board) {
                $($($file::$deferred::end_round(board);)?)*
            }
        }

        $($(const _: () = family::check::<behaves::$name>();)*)*

        /// Evaluates an expression for a behaviour's [`Family`] value, whose type it may call `$T`.
        macro_rules! dispatch {
            ($behaviour:expr, $it:pat, $T:ident => $body:expr) => {
                match $behaviour {
                    $($(Behaviour::$name $(($field))? => {
                        type $T = behaves::$name;
                        let $it = $T { $($field)? };
                        $body
                    })*)*
                }
            };
        }
    };
}

families! {
    furniture: Inert;
    switches: Switch(flip: Flip), Button, Detonator;
    plates: Plate, WeightedPlate;
    sensors: Sensor;
    timers: Timer;
    logic: Lamp, Gate;
    boxes: Junction, PixelBox, ColourPixelBox => Crossings;
    lights: WireBulb, Light(flip: Flip);
    toggles: Toggle(flip: Flip), ActiveStone, ThreeWay;
    doors: Door, Trapdoor, TallGate;
    teleporters: Teleporter => Pairs;
    pumps: Inlet, Outlet => Pumps;
    devices: Announcement, Device, PerCellDevice, Explosive;
    cannons: Cannon;
    tracks: Track;
    custom: ;
}

// After the list, since it uses the macro that the list declares.
mod dispatch;

const fn concat<const N: usize>(lists: &[&[Kind]]) -> [Kind; N] {
    let (mut all, mut filled, mut list) = ([lists[0][0]; N], 0, 0);
    while list < lists.len() {
        let (_, rest) = all.split_at_mut(filled);
        let (part, _) = rest.split_at_mut(lists[list].len());
        part.copy_from_slice(lists[list]);
        (filled, list) = (filled + part.len(), list + 1);
    }
    all
}
