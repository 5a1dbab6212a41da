//! The redstone components and their visible states.
//!
//! Field names are the states of a block's text form, so saved builds depend on them.

use serde::{Deserialize, Serialize};

use super::Substance;
use crate::world::{Dir, Roles};

/// Declares a small number that is always within its range.
macro_rules! bounded {
    ($(#[$doc:meta])* $name:ident, $min:literal..=$max:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "i32", into = "i32")]
        pub struct $name(u8);

        impl $name {
            /// The lowest value.
            pub const MIN: Self = Self($min);
            /// The highest value.
            pub const MAX: Self = Self($max);

            /// The nearest value in range.
            pub fn clamped(value: i32) -> Self {
                Self(value.clamp($min, $max) as u8)
            }

            /// The plain number.
            pub const fn get(self) -> u8 {
                self.0
            }

            /// The next value, starting over after the highest.
            pub fn stepped(self) -> Self {
                if self == Self::MAX { Self::MIN } else { Self(self.0 + 1) }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::MIN
            }
        }

        impl From<$name> for i32 {
            fn from(value: $name) -> Self {
                value.0.into()
            }
        }

        impl TryFrom<i32> for $name {
            type Error = &'static str;

            fn try_from(value: i32) -> Result<Self, Self::Error> {
                ($min..=$max)
                    .contains(&value)
                    .then_some(Self(value as u8))
                    .ok_or(concat!("expected ", $min, " to ", $max))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

bounded!(
    /// Redstone power.
    Strength, 0..=15
);
bounded!(
    /// A repeater's delay in redstone ticks.
    Delay, 1..=4
);
bounded!(
    /// A note block's pitch in semitones.
    Pitch, 0..=24
);

impl Strength {
    /// Full power, or none.
    pub const fn full_if(on: bool) -> Self {
        if on { Self::MAX } else { Self::MIN }
    }

    /// Whether there is any power.
    pub const fn is_on(self) -> bool {
        self.0 > 0
    }

    /// What is left after losing some levels.
    pub const fn less(self, levels: u8) -> Self {
        Self(self.0.saturating_sub(levels))
    }
}

/// What a block does in a circuit, with the state that it shows.
///
/// `facing` is always where the block acts: where a repeater or an observer outputs, a piston
/// pushes or a hopper drops. `support` is the side that it is attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "part", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the fields are the game's states")]
pub enum Part {
    /// A block with no behaviour of its own.
    Plain { substance: Substance },
    /// Redstone dust.
    Dust { strength: Strength },
    /// A lever. On a floor or ceiling, its handle swings north to south unless `east_west`.
    Lever {
        support: Dir,
        on: bool,
        east_west: bool,
    },
    /// A button; a wooden one stays down for longer.
    Button {
        support: Dir,
        pressed: bool,
        wooden: bool,
    },
    /// A pressure plate.
    Plate { kind: PlateKind, strength: Strength },
    /// A block of redstone.
    RedstoneBlock,
    /// A daylight sensor.
    DaylightSensor { inverted: bool, strength: Strength },
    /// A target.
    Target,
    /// A redstone torch.
    Torch { support: Dir, lit: bool },
    /// A repeater.
    Repeater {
        facing: Dir,
        delay: Delay,
        lit: bool,
    },
    /// A comparator, with the strength that it outputs.
    Comparator {
        facing: Dir,
        subtract: bool,
        strength: Strength,
    },
    /// An observer, which watches the side opposite to `facing`.
    Observer { facing: Dir, lit: bool },
    /// A redstone lamp.
    Lamp { lit: bool },
    /// A copper bulb.
    Bulb { lit: bool, powered: bool },
    /// Half a door; `facing` is the way that its placer looked.
    Door {
        facing: Dir,
        open: bool,
        upper: bool,
        right_hinge: bool,
        iron: bool,
    },
    /// A trapdoor, hinged opposite to `facing`.
    Trapdoor {
        facing: Dir,
        open: bool,
        upper: bool,
        iron: bool,
    },
    /// A fence gate.
    FenceGate {
        facing: Dir,
        open: bool,
        in_wall: bool,
    },
    /// A note block.
    NoteBlock { pitch: Pitch },
    /// A dragon head, whose jaw moves while it is powered.
    DragonHead { support: Dir, powered: bool },
    /// A dropper.
    Dropper { facing: Dir, triggered: bool },
    /// A dispenser.
    Dispenser { facing: Dir, triggered: bool },
    /// A hopper.
    Hopper { facing: Dir, locked: bool },
    /// A chest, with the side of its other half if it is a double one.
    Chest { facing: Dir, pair: Option<Dir> },
    /// A barrel.
    Barrel { facing: Dir },
    /// A piston's body.
    Piston { facing: Dir, sticky: bool, arm: Arm },
    /// The head of an extended piston.
    PistonHead { facing: Dir, sticky: bool },
    /// The cell that a pushed or pulled block is moving into.
    Moving,
    /// The bridge from redstone: pulses its wires when its input changes.
    WireSender { powered: bool },
    /// The bridge to redstone: a pulse toggles it, and it gives full power while on.
    WireReceiver { on: bool },
}

/// What a pressure plate responds to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlateKind {
    /// Mobs and players.
    Stone,
    /// Anything.
    Wood,
    /// One level for each thing on it.
    Light,
    /// One level for each ten things on it.
    Heavy,
}

/// Where a piston's arm is, in the order of Bedrock's `State`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arm {
    /// At rest, inside.
    #[default]
    Retracted,
    /// On its way out.
    Extending,
    /// At rest, outside.
    Extended,
    /// On its way in.
    Retracting,
}

impl Part {
    /// The roles that it plays.
    pub fn roles(self) -> Roles {
        use Part::*;
        match self {
            Lever { .. }
            | Button { .. }
            | Plate { .. }
            | RedstoneBlock
            | DaylightSensor { .. }
            | Target => Roles::PRODUCER,
            Torch { .. } | Repeater { .. } | Comparator { .. } | Observer { .. } => {
                Roles::CAPACITOR
            }
            Lamp { .. }
            | Bulb { .. }
            | Door { .. }
            | Trapdoor { .. }
            | FenceGate { .. }
            | NoteBlock { .. }
            | DragonHead { .. }
            | Dropper { .. }
            | Dispenser { .. }
            | Hopper { .. }
            | Piston { .. } => Roles::CONSUMER,
            WireSender { .. } => Roles::CONSUMER | Roles::TRIGGER,
            WireReceiver { .. } => Roles::PRODUCER | Roles::TRIGGERABLE,
            Plain { .. }
            | Dust { .. }
            | Chest { .. }
            | Barrel { .. }
            | PistonHead { .. }
            | Moving => Roles::empty(),
        }
    }

    /// The field that turns with the block: its `facing` or its `support`.
    pub fn direction_mut(&mut self) -> Option<&mut Dir> {
        use Part::*;
        match self {
            Lever { support, .. }
            | Button { support, .. }
            | Torch { support, .. }
            | DragonHead { support, .. } => Some(support),
            Repeater { facing, .. }
            | Comparator { facing, .. }
            | Observer { facing, .. }
            | Door { facing, .. }
            | Trapdoor { facing, .. }
            | FenceGate { facing, .. }
            | Dropper { facing, .. }
            | Dispenser { facing, .. }
            | Hopper { facing, .. }
            | Chest { facing, .. }
            | Barrel { facing }
            | Piston { facing, .. }
            | PistonHead { facing, .. } => Some(facing),
            _ => None,
        }
    }

    /// Its `facing` or its `support`, if it has one.
    pub fn direction(mut self) -> Option<Dir> {
        self.direction_mut().copied()
    }

    /// Whether its `facing` or `support` can be this side.
    pub fn can_turn(self, dir: Dir) -> bool {
        use Part::*;
        match self {
            Repeater { .. }
            | Comparator { .. }
            | Door { .. }
            | Trapdoor { .. }
            | FenceGate { .. }
            | Chest { .. } => dir.is_horizontal(),
            Torch { .. } | DragonHead { .. } | Hopper { .. } => dir != Dir::Up,
            _ => self.direction().is_some(),
        }
    }

    /// How many slots it has, if it is a container. Each half of a double chest has its own.
    pub fn slots(self) -> Option<u8> {
        match self {
            Self::Hopper { .. } => Some(5),
            Self::Dropper { .. } | Self::Dispenser { .. } => Some(9),
            Self::Chest { .. } | Self::Barrel { .. } => Some(27),
            _ => None,
        }
    }
}
