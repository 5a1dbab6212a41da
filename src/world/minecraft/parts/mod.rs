//! Minecraft's circuit parts, one family to a file.
//!
//! A family's file implements [`Family`] for each of its types, and so says all that there is to say
//! about them. The list below is the only other place that names them.
//!
//! A type's fields may be states of its text form, so saved builds depend on their names. `facing`
//! is always where the block acts: where a repeater outputs, a piston pushes or a hopper drops.
//! `support` is the side that it is attached to.

#![allow(missing_docs, reason = "the fields are the game's states")]

mod context;
mod dispensing;
mod family;
mod prelude;
mod track;

use serde::{Deserialize, Serialize};

pub use self::track::Cart;
pub(crate) use self::{
    context::{Context, ItemContext, Surroundings},
    family::{
        Counter, EntityLayout, Entries, Entry, Family, ItemLayout, Kind, Offer, PaletteEntry,
        Support, Update,
    },
};

/// Declares the families' modules, [`Part`], and two ways to reach the types in it.
macro_rules! families {
    ($($file:ident: $($part:ident),+;)*) => {
        $(mod $file; pub use $file::*;)*

        /// What a block does in a circuit, with the state that it shows.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(tag = "part", rename_all = "snake_case")]
        pub enum Part {
            $($($part($part),)+)*
        }

        $($(impl From<$part> for Part {
            fn from(part: $part) -> Self {
                Self::$part(part)
            }
        })+)*

        /// Evaluates an expression for whichever type a part holds, which it may call `$T`.
        macro_rules! dispatch {
            ($value:expr, $it:pat, $T:ident => $body:expr) => {
                match $value {
                    $($(Part::$part($it) => {
                        #[allow(dead_code, reason = "not every expression needs it")]
                        type $T = super::$part;
                        $body
                    })+)*
                }
            };
        }

        /// Evaluates an expression for each type, giving an array.
        macro_rules! each_type {
            ($T:ident => $body:expr) => {
                [$($({
                    type $T = super::$part;
                    $body
                },)+)*]
            };
        }
    };
}

// In the order of the window's palette.
families! {
    plain: Plain;
    dust: Dust;
    torch: Torch;
    repeater: Repeater;
    comparator: Comparator;
    observer: Observer;
    lever: Lever;
    button: Button;
    plate: Plate;
    redstone_block: RedstoneBlock;
    daylight_sensor: DaylightSensor;
    target: Target;
    tripwire: TripwireHook, Tripwire;
    lectern: Lectern;
    lightning_rod: LightningRod;
    sculk: SculkSensor, CalibratedSensor, Shrieker;
    piston: Piston, PistonHead, Moving;
    lamp: Lamp;
    bulb: Bulb;
    door: Door, Trapdoor, FenceGate;
    note_block: NoteBlock;
    bell: Bell;
    dragon_head: DragonHead, PiglinHead;
    tnt: Tnt;
    dripleaf: Dripleaf;
    command_block: CommandBlock;
    hopper: Hopper;
    chest: Chest, TrappedChest;
    boxes: Barrel, ShulkerBox, Pot;
    dropper: Dropper, Dispenser;
    crafter: Crafter;
    furnace: Furnace;
    brewing_stand: BrewingStand;
    shelves: Bookshelf, Shelf;
    jukebox: Jukebox;
    item_frame: ItemFrame;
    rail: Rail, PoweredRail, DetectorRail;
    composter: Composter;
    gauge: Gauge, Statue;
    falling: Falling, Scaffolding;
    wall: Wall;
    stairs: Stairs;
    bridge: WireSender, WireReceiver;
    custom: CustomProducer, CustomCapacitor, CustomConsumer;
}

// After the list, since it uses the macros that the list declares.
mod part;
