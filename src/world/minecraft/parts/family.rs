//! What a family's file says about each of its types.

use super::{Context, Part};
use crate::world::{
    Dir, Pos, Roles,
    minecraft::{Material, Strength, bedrock::Codec, java::Properties},
    sprite::{Picture, palette::Rgba},
};

/// How a block takes and gives power. Its roles and its node in the circuit graph follow from this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// Air, a Terraria tile, or the floor under the world.
    Empty,
    /// It has no node.
    Plain,
    Moving,
    Dust,
    /// A producer that powers its support strongly, as a lever does.
    Switch,
    /// A producer that fills its cell, as a block of redstone does.
    Emitter,
    Torch,
    Repeater,
    Comparator,
    /// A capacitor that takes power at its rear only, and keeps its level.
    Relay,
    Observer,
    Piston,
    Hopper,
    /// Any other consumer.
    Consumer,
    /// It holds items, and has no links.
    Container,
}

impl Kind {
    pub fn roles(self) -> Roles {
        use Kind::*;
        match self {
            Switch | Emitter => Roles::PRODUCER,
            Torch | Repeater | Comparator | Relay | Observer => Roles::CAPACITOR,
            Piston | Hopper | Consumer => Roles::CONSUMER,
            Empty | Plain | Moving | Dust | Container => Roles::empty(),
        }
    }
}

/// What a block breaks without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Support {
    None,
    /// A block beneath it that holds dust.
    Floor,
    /// Any block on this side that a push would not break.
    Side(Dir),
}

/// What the window's palette offers: the block as text, its title, and what it does.
pub(crate) type PaletteEntry = (&'static str, &'static str, &'static str);
/// The `id` of a Bedrock block entity, and the entries that follow from the simulation.
pub(crate) type EntityLayout = (&'static str, &'static [&'static str]);
/// Finds a whole number in a block entity.
pub(crate) type Entries<'a> = dyn Fn(&str) -> Option<i32> + 'a;

/// A value in a block entity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Entry {
    Byte(u8),
    Int(i32),
    Float(f32),
    EmptyList,
}

/// One type of block. What has no default must be said; the defaults are for what few blocks do.
#[allow(unused_variables, reason = "the defaults do nothing")]
pub(crate) trait Family: Copy + Into<Part> {
    const KIND: Kind;
    const PALETTE: &[PaletteEntry];
    /// Our names for the game's awkward ones, as `(ours, Bedrock's)`.
    const SHORT_NAMES: &[(&str, &str)] = &[];
    /// Names from Java and from older versions, as `(theirs, Bedrock's)`.
    const OTHER_NAMES: &[(&str, &str)] = &[];
    /// Its name at rest and its other name, if that changes with its state.
    const STATE_NAMES: Option<[&str; 2]> = None;
    /// The fields that follow from its name, and so are no states.
    const IN_NAME: &[&str] = &[];
    /// The fields that Bedrock keeps in a block entity.
    const IN_ENTITY: &[&str] = &[];
    /// The states that it keeps although no circuit can see them.
    const DECORATIVE: &[&str] = &[];
    /// Its block entity, if the simulation decides any of that.
    const ENTITY: Option<EntityLayout> = None;
    /// Whether the game's files hold its scheduled tick.
    const SAVES_TICKS: bool = false;
    /// How many slots it has, if it holds items.
    const SLOTS: Option<u8> = None;
    /// Its roles in Terraria's wiring.
    const WIRING_ROLES: Roles = Roles::empty();
    /// Whether a source gives only full power or none, which lets a recording run faster.
    const IS_BINARY: bool = false;
    /// Whether a consumer follows the half pulses of a self-fed torch.
    const FLICKERS: bool = false;
    /// Whether power that is there when a consumer is placed leaves it as it is.
    const IGNORES_FIRST_POWER: bool = false;
    /// Whether it gets an [`Self::entity_tick`] when the daylight may have changed.
    const SEES_SKY: bool = false;

    /// A newly placed block with one of Bedrock's present names, if that is of this type.
    fn named(name: &str) -> Option<Self>;
    /// Bedrock's name for the commonest block in this state.
    fn name(self) -> &'static str;
    /// Every [`Self::pose`].
    fn every() -> Vec<Self>;
    /// Reads or writes Bedrock's states.
    fn bedrock(&mut self, codec: &mut Codec);
    /// Reads Java's states.
    fn java(&mut self, java: &Properties);
    fn material(self) -> Material;
    fn support(self) -> Support;
    /// The power that its state shows, if it shows any. It starts from that when placed.
    fn strength(self) -> Option<Strength>;
    /// Its picture from above.
    fn sprite(self) -> Picture;

    /// The same without what its sprite does not show, for a type that has too many states to draw.
    fn pose(self) -> Self {
        self
    }

    /// The light that it gives, with its intensity.
    fn glow(self) -> Option<(Rgba, u8)> {
        None
    }

    /// Whether it is lit, powered, pressed, open or extended, if it can be.
    fn is_on(self) -> Option<bool> {
        self.strength().map(Strength::is_on)
    }

    /// Whether it does nothing but by power, so that `check` reports one with no source.
    fn needs_power(self) -> bool {
        false
    }

    /// Whether a player can click it, open it, step on it or shoot it.
    fn is_usable(self) -> bool {
        Self::SLOTS.is_some() || self.adjusted().is_some()
    }

    /// It at its next setting, if a click steps through settings. Such a click is an edit.
    fn adjusted(self) -> Option<Self> {
        None
    }

    /// What a comparator reads from its state.
    fn reading(self) -> Option<Strength> {
        None
    }

    /// The field that turns with it: its `facing` or its `support`.
    fn direction_mut(&mut self) -> Option<&mut Dir> {
        None
    }

    /// Whether that field can be a side.
    fn can_turn(dir: Dir) -> bool {
        true
    }

    /// The side of its other cell, if it has two. Each breaks without the other.
    fn partner_side(self) -> Option<Dir> {
        None
    }

    /// Whether a part on that side is its other cell.
    fn is_partner(self, other: Part) -> bool {
        false
    }

    /// What placing it also puts on that side.
    fn placed_with(self) -> Option<Part> {
        None
    }

    fn read_entity(&mut self, entity: &Entries) {}

    /// The entries of its [`Self::ENTITY`] at a position in the game, but for its items.
    fn write_entity(self, at: Pos) -> Vec<(&'static str, Entry)> {
        Vec::new()
    }

    /// Makes dust or a capacitor show its strength, which the engine keeps.
    fn show_strength(&mut self, strength: Strength) {}

    /// It has been placed, loaded or set down by a piston.
    fn start(self, cx: &mut impl Context) {}

    /// Its power changed in the last redstone tick.
    fn respond(self, was: Strength, cx: &mut impl Context) {}

    /// The time has come that it asked for.
    fn scheduled_tick(self, cx: &mut impl Context) {}

    /// Its block entity has been woken. This must do nothing if nothing has changed.
    fn entity_tick(self, cx: &mut impl Context) {}

    fn click(self, cx: &mut impl Context) {}

    /// An arrow hits it, or at strength 0 is pulled out.
    fn shoot(self, strength: Strength, cx: &mut impl Context) {}

    /// The number of mobs on it changes.
    fn stand(self, mobs: u16, cx: &mut impl Context) {}

    /// A host sets its output.
    fn emit(self, strength: Strength, cx: &mut impl Context) {}

    /// Which of [`Self::STATE_NAMES`] a name is, if either.
    fn is_changed(name: &str) -> Option<bool> {
        Some(Self::STATE_NAMES?.iter().position(|&own| own == name)? == 1)
    }

    /// One of [`Self::STATE_NAMES`].
    fn name_if(changed: bool) -> &'static str {
        let names = const { Self::STATE_NAMES.expect("it has two names") };
        names[usize::from(changed)]
    }
}
