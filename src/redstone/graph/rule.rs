//! What each kind of node does with its inputs. Both engines use these rules.

use super::{Port, Repeater};
use crate::world::minecraft::{Delay, Part, Strength, parts::Kind};

/// The strongest signal at each of a node's ports.
#[derive(Clone, Copy, Debug, Default)]
pub struct Inputs {
    main: Strength,
    side: Strength,
    lock: Strength,
}

impl Inputs {
    /// Adds a signal, which counts if it is the strongest at its port.
    #[inline(always)]
    pub fn with(self, port: Port, strength: Strength) -> Self {
        let at = |this| {
            if port == this {
                strength
            } else {
                Strength::MIN
            }
        };
        Self {
            main: self.main.max(at(Port::Main)),
            side: self.side.max(at(Port::Side)),
            lock: self.lock.max(at(Port::Lock)),
        }
    }

    /// The strength at a port.
    #[inline(always)]
    pub fn at(self, port: Port) -> Strength {
        match port {
            Port::Main => self.main,
            Port::Side => self.side,
            Port::Lock => self.lock,
        }
    }
}

/// A node's behaviour, with its settings and memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rule {
    /// Has no input: a producer, or a node that is out of the circuit.
    #[default]
    Driven,
    Dust,
    Torch {
        /// Whether it is among its own sources.
        looped: bool,
        /// The redstone ticks in a row for which it has fed itself.
        burn: u8,
    },
    Repeater(Repeater),
    Comparator {
        subtract: bool,
        /// What it reads from a container or bulb, which replaces its rear input.
        reading: Option<Strength>,
    },
    Observer {
        lit: bool,
    },
    Consumer {
        /// Whether it follows a torch's half pulse instead of seeing a steady signal.
        flickers: bool,
        /// Whether its next evaluation is its first, which must not move it.
        new: bool,
    },
}

impl Rule {
    /// The burn count at which a torch stops flickering.
    pub const BURNT_OUT: u8 = 16;
    /// The burn count from which a change beside a torch relights it.
    pub const COOLED: u8 = 33;

    /// The rule of a part that has just been placed.
    #[inline]
    pub fn of(part: Part) -> Self {
        match (part, part.kind()) {
            (Part::Repeater(it), _) => Self::Repeater(Repeater::at_rest(it.delay, it.lit)),
            (Part::Comparator(it), _) => Self::Comparator {
                subtract: it.subtract,
                reading: None,
            },
            (Part::CustomCapacitor(it), _) => Self::Comparator {
                subtract: false,
                reading: it.output,
            },
            (Part::Observer(it), _) => Self::Observer { lit: it.lit },
            (_, Kind::Dust) => Self::Dust,
            (_, Kind::Torch) => Self::Torch {
                looped: false,
                burn: 0,
            },
            (_, Kind::Piston | Kind::Hopper | Kind::Consumer) => Self::Consumer {
                flickers: part.flickers(),
                new: part.ignores_first_power(),
            },
            _ => Self::Driven,
        }
    }

    /// The next strength of a node with no memory, which is a function of its inputs alone.
    #[inline]
    pub fn respond_to(self, inputs: Inputs) -> Strength {
        let main = inputs.at(Port::Main);
        match self {
            Self::Torch { .. } => Strength::full_if(!main.is_on()),
            Self::Repeater(_) => Strength::full_if(main.is_on()),
            Self::Comparator { subtract, reading } => {
                let (rear, side) = (reading.unwrap_or(main), inputs.at(Port::Side));
                match subtract {
                    true => rear.less(side.get()),
                    false if rear >= side => rear,
                    false => Strength::MIN,
                }
            }
            Self::Observer { lit } => Strength::full_if(lit),
            Self::Driven | Self::Dust | Self::Consumer { .. } => main,
        }
    }

    /// Whether [`Self::respond_to`] is all that the node does in the cache phase.
    pub fn is_memoryless(self) -> bool {
        match self {
            Self::Dust | Self::Comparator { .. } => true,
            Self::Torch { looped, burn } => !looped && burn == 0,
            Self::Repeater(repeater) => repeater.delay == Delay::MIN && !repeater.locked,
            Self::Driven | Self::Observer { .. } | Self::Consumer { .. } => false,
        }
    }

    pub fn is_dust(self) -> bool {
        matches!(self, Self::Dust)
    }

    /// Whether it sees a half pulse as a steady signal.
    pub fn smooths(self) -> bool {
        matches!(self, Self::Consumer { flickers, .. } if !flickers)
    }

    /// Whether most consumers see the node as steadily on, whatever its strength.
    pub fn is_half_pulse(self) -> bool {
        matches!(
            self,
            Self::Torch {
                burn: 1..=Self::BURNT_OUT,
                ..
            }
        )
    }
}
