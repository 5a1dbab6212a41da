//! What a family's file says about each of its types.

use super::{Context, ItemContext, Part, Surroundings};
use crate::world::{
    Dir, ItemStack, Pos, Roles, Sound, Vibration, in_slot,
    minecraft::{Joint, Material, Mobility, Strength, Substance, bedrock::Codec, java::Properties},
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
    /// A producer that powers the block below strongly, and feeds all sides but one.
    Sensor,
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
    /// It has no links, but holds items or changes by itself.
    Passive,
}

impl Kind {
    pub fn roles(self) -> Roles {
        use Kind::*;
        match self {
            Switch | Sensor | Emitter => Roles::PRODUCER,
            Torch | Repeater | Comparator | Relay | Observer => Roles::CAPACITOR,
            Piston | Hopper | Consumer => Roles::CONSUMER,
            Empty | Plain | Moving | Dust | Passive => Roles::empty(),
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
/// What a counter means, and its name in Bedrock's block entity if it is saved there.
pub(crate) type Counter = (&'static str, Option<&'static str>);
/// Finds a whole number in a block entity. An item is 1, unless it is empty.
pub(crate) type Entries<'a> = dyn Fn(&str) -> Option<i32> + 'a;

/// A value in a block entity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Entry {
    Byte(u8),
    Short(i16),
    Int(i32),
    Float(f32),
    EmptyList,
    /// A book with this many blank pages, unless the block came with a book.
    Book(u8),
}

/// How a block entity stores its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ItemLayout {
    /// In a list of stacks that each name their slot.
    Slotted,
    /// In a list with an entry for every slot.
    InOrder,
    /// As one stack under this name.
    Single(&'static str),
}

/// Why a block looks at its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Update {
    /// Its build has been loaded. A run that was saved must go on as if it had not been.
    Loaded,
    Placed,
    /// A piston has set it down.
    Landed,
    /// The neighbour on this side has changed.
    Side(Dir),
    /// It is being removed or picked up, and its cell may already hold another block.
    Leaving,
}

/// One item that is offered to a container.
#[derive(Clone, Copy)]
pub(crate) struct Offer<'a> {
    pub item: &'a ItemStack,
    /// The face that it comes through.
    pub through: Dir,
    /// What the container holds.
    pub held: &'a [ItemStack],
}

impl Offer<'_> {
    /// The first of some slots that is empty, or holds less than a stack of the same item.
    #[inline]
    pub fn first_fit(self, slots: impl IntoIterator<Item = u8>) -> Option<u8> {
        let fits =
            |&slot: &u8| in_slot(self.held, slot).is_none_or(|it| it.room_for(self.item) > 0);
        slots.into_iter().find(fits)
    }

    pub fn first_empty(self, slots: impl IntoIterator<Item = u8>) -> Option<u8> {
        (slots.into_iter()).find(|&slot| in_slot(self.held, slot).is_none())
    }
}

/// One type of block. What has no default must be said; the defaults are for what few blocks do.
#[allow(unused_variables, reason = "the defaults do nothing")]
pub(crate) trait Family: Copy + Into<Part> {
    const KIND: Kind;
    const PALETTE: &[PaletteEntry];
    /// Whether its text form is its fields, and [`Self::java`] reads all of Java's states. Otherwise
    /// its text is Bedrock's states, and the rules in `assets` translate Java's and older ones.
    const SPELLS_ITSELF: bool = false;
    /// Our names for the game's awkward ones, as `(ours, Bedrock's)`.
    const SHORT_NAMES: &[(&str, &str)] = &[];
    /// Names from Java and from older versions, as `(theirs, Bedrock's)`.
    const OTHER_NAMES: &[(&str, &str)] = &[];
    /// Each name at rest with its other name, if that changes with its state.
    const STATE_NAMES: &[[&str; 2]] = &[];
    /// The fields that follow from its name, and so are no states.
    const IN_NAME: &[&str] = &[];
    /// The fields that Bedrock keeps in a block entity.
    const IN_ENTITY: &[&str] = &[];
    /// The fields that only Java's rules use. Under Bedrock's they are as when it was placed.
    const IN_JAVA: &[&str] = &[];
    /// The states that it keeps although no circuit can see them.
    const DECORATIVE: &[&str] = &[];
    /// Its block entity, if the simulation decides any of that.
    const ENTITY: Option<EntityLayout> = None;
    /// Whether the game's files hold its scheduled tick.
    const SAVES_TICKS: bool = false;
    /// How many slots it has, if it can hold items.
    const SLOTS: Option<u8> = None;
    const ITEM_LAYOUT: ItemLayout = ItemLayout::Slotted;
    /// Whether hoppers and droppers reach those slots.
    const IS_CONTAINER: bool = true;
    /// What its [`ItemContext::counters`] mean.
    const COUNTERS: &[Counter] = &[];
    /// Whether it gets an [`Self::update`] when its neighbours change.
    const WATCHES_NEIGHBOURS: bool = false;
    /// Whether a click stands in for a mob that steps on it.
    const IS_STOOD_ON: bool = false;
    /// How far it hears vibrations.
    const HEARING: Option<u8> = None;
    /// Its roles in Terraria's wiring.
    const WIRING_ROLES: Roles = Roles::empty();
    /// Whether a source gives only full power or none, which lets a recording run faster.
    const IS_BINARY: bool = false;
    /// Whether a consumer follows the half pulses of a self-fed torch.
    const FLICKERS: bool = false;
    /// Whether power that is there when a consumer is placed leaves it as it is.
    const IGNORES_FIRST_POWER: bool = false;
    /// Whether Java changes its state without a block update, so that only observers notice.
    const IS_QUIET: bool = false;
    /// Whether Java counts power in the cell above it as its own.
    const IS_QUASI_CONNECTED: bool = false;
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
    fn material(self) -> Material;
    /// Its picture from above.
    fn sprite(self) -> Picture;

    fn support(self) -> Support {
        Support::None
    }

    /// The power that its state shows, if it shows any. It starts from that when placed.
    fn strength(self) -> Option<Strength> {
        None
    }

    /// Reads Java's states: all of them if it spells itself, or else those that Bedrock lacks.
    fn java(&mut self, java: &Properties) {}

    /// What it is drawn as, if its sprite follows from its name as a plain block's does.
    fn substance(self) -> Option<Substance> {
        None
    }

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
        Self::IS_STOOD_ON || self.slots().is_some() || self.adjusted().is_some()
    }

    /// It at its next setting, if a click steps through settings. Such a click is an edit.
    fn adjusted(self) -> Option<Self> {
        None
    }

    /// What a comparator reads, if that is not how full it is. It must give a reading in all states or in none.
    fn reading(self, items: &[ItemStack]) -> Option<Strength> {
        None
    }

    /// What a comparator on one side gets of its reading, if it counts as readable at all.
    fn read_from(self, side: Dir, reading: Strength) -> Option<Strength> {
        Some(reading)
    }

    /// How many slots it has now.
    fn slots(self) -> Option<u8> {
        Self::SLOTS
    }

    /// The slot that takes an item.
    #[inline]
    fn slot_for(self, offer: Offer) -> Option<u8> {
        offer.first_fit(0..self.slots()?)
    }

    /// Whether a hopper may take from a stack.
    fn releases(self, stack: &ItemStack) -> bool {
        true
    }

    /// The side by which the circuit knows it: where a producer powers strongly, or else its direction.
    fn aim(mut self) -> Dir {
        self.direction_mut().map_or(Dir::Down, |dir| *dir)
    }

    /// Rotates or mirrors it, given where each side ends up.
    fn turn(&mut self, to: &dyn Fn(Dir) -> Dir) {
        if let Some(dir) = self.direction_mut() {
            *dir = to(*dir);
        }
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

    /// [`Self::ENTITY`], where that depends on which block of the type it is.
    fn entity(self) -> Option<EntityLayout> {
        Self::ENTITY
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

    /// It is placed or loaded, or a neighbour changes. See [`Self::WATCHES_NEIGHBOURS`].
    fn update(self, cause: Update, cx: &mut impl Context) {}

    /// It has been placed or loaded with these items, or they have changed.
    fn restocked(self, items: &[ItemStack], cx: &mut impl Context) {}

    /// One tick of steady work on its items. This must do nothing if there is nothing to do.
    fn work(self, cx: &mut impl ItemContext) {}

    /// It acts once on its items, as a dropper does.
    fn fire(self, cx: &mut impl ItemContext) {}

    /// Whether a vibration of some frequency sets out towards it now.
    fn listens_for(self, vibration: Vibration, cx: &impl Context) -> bool {
        false
    }

    fn hear(self, vibration: Vibration, cx: &mut impl Context) {}

    /// Something loose is moving in its cell.
    fn touched(self, cx: &mut impl Context) {}

    /// The number of players who have it open changes.
    fn open(self, players: u16, cx: &mut impl Context) {
        if self.slots().is_some() {
            cx.vibrate(Sound::switching(players > 0));
        }
    }

    /// A player is about to break it.
    fn broken(self, cx: &mut impl Context) {}

    fn click(self, cx: &mut impl Context) {}

    /// An arrow hits it, or at strength 0 is pulled out.
    fn shoot(self, strength: Strength, cx: &mut impl Context) {}

    /// The number of mobs on it changes.
    fn stand(self, mobs: u16, cx: &mut impl Context) {}

    /// A host sets its output.
    fn emit(self, strength: Strength, cx: &mut impl Context) {}

    /// Its material in Java, whose pistons move no block entity.
    fn java_material(self) -> Material {
        match self.material() {
            own if own.mobility == Mobility::Breaks || self.entity().is_none() => own,
            own => own.with(Mobility::Immovable),
        }
    }

    /// Whether Java counts a face as full, so that things hang on it and dust climbs it.
    fn is_sturdy(self, face: Dir) -> bool {
        let own = self.java_material();
        match (face, own.joint) {
            (Dir::Up, _) => own.holds_dust,
            (_, Joint::Face) => true,
            _ if own.conducts => true,
            (Dir::Down, _) => own.height > 0 && !own.holds_dust,
            (_, joint) => joint == Joint::Flap && face == self.aim().opposite(),
        }
    }

    /// What a comparator reads in Java.
    fn java_reading(self, items: &[ItemStack]) -> Option<Strength> {
        self.reading(items)
    }

    /// What a producer gives in Java, where that always follows from its state.
    fn java_output(self) -> Strength {
        let by_flag = || Strength::full_if(self.is_on() == Some(true));
        self.strength().unwrap_or_else(by_flag)
    }

    /// Java tells a consumer to look at its power, which may not have changed.
    fn block_update(self, cx: &mut impl Context) {
        if self.strength() != Some(cx.power()) {
            self.respond(self.strength().unwrap_or_default(), cx);
        }
    }

    /// The state that Java gives it when the block on one side has changed. `None` breaks it.
    fn shape_update(self, side: Dir, near: &impl Surroundings) -> Option<Self> {
        Some(self)
    }

    /// The block event that it asked for.
    fn block_event(self, cx: &mut impl Context) {}

    /// It, if Java's `powered` state is only a memory of its power, with that memory set.
    fn remembering(self, powered: bool) -> Self {
        self
    }

    /// Which of [`Self::STATE_NAMES`] a name is, if either.
    fn is_changed(name: &str) -> Option<bool> {
        Some(
            Self::STATE_NAMES
                .first()?
                .iter()
                .position(|&own| own == name)?
                == 1,
        )
    }

    /// One of [`Self::STATE_NAMES`].
    fn name_if(changed: bool) -> &'static str {
        Self::STATE_NAMES[0][usize::from(changed)]
    }
}
