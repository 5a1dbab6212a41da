//! Each question about a [`Part`], passed on to its family.

use super::{
    Context, Counter, EntityLayout, Entries, Entry, Family, ItemContext, ItemLayout, Kind, Offer,
    PaletteEntry, Part, Plain, Support, Surroundings, Update,
};
use crate::world::{
    Dir, ItemStack, Pos, Roles, States, Vibration,
    minecraft::{Material, Strength, Substance, bedrock::Codec, java::Properties},
    sprite::{Picture, palette::Rgba},
};

impl Part {
    /// Every part that has a sprite of its own, in every state that shows.
    pub fn every() -> impl Iterator<Item = Self> {
        each_type!(T => Vec::from_iter(T::every().into_iter().map(Self::from)))
            .into_iter()
            .flatten()
    }

    /// The roles that it plays.
    #[inline]
    pub fn roles(self) -> Roles {
        dispatch!(self, _, T => T::KIND.roles() | T::WIRING_ROLES)
    }

    /// Its physical properties.
    #[inline]
    pub fn material(self) -> Material {
        dispatch!(self, it, T => it.material())
    }

    /// How many slots it has, if it is a container. Each half of a double chest has its own.
    #[inline]
    pub fn slots(self) -> Option<u8> {
        dispatch!(self, it, T => it.slots())
    }

    /// What each of its [`Counters`](crate::world::Counters) means.
    pub fn counters(self) -> impl Iterator<Item = &'static str> {
        self.counter_names().iter().map(|&(meaning, _)| meaning)
    }

    /// Rotates or mirrors it, given where each side ends up.
    pub fn turn(&mut self, to: &dyn Fn(Dir) -> Dir) {
        dispatch!(self, it, T => it.turn(to))
    }

    /// Whether it is lit, powered, pressed, open or extended, if it can be.
    pub fn is_on(self) -> Option<bool> {
        dispatch!(self, it, T => it.is_on())
    }

    /// Whether a player can click it, open it, step on it or shoot it.
    pub fn is_usable(self) -> bool {
        dispatch!(self, it, T => it.is_usable())
    }

    /// It at its next setting, if a click steps through settings.
    pub fn adjusted(self) -> Option<Self> {
        dispatch!(self, it, T => it.adjusted().map(Self::from))
    }

    /// The field that turns with the block: its `facing` or its `support`.
    #[inline]
    pub fn direction_mut(&mut self) -> Option<&mut Dir> {
        dispatch!(self, it, T => it.direction_mut())
    }

    /// Its `facing` or its `support`, if it has one.
    #[inline]
    pub fn direction(mut self) -> Option<Dir> {
        self.direction_mut().copied()
    }

    /// Whether its `facing` or `support` can be this side.
    pub fn can_turn(self, dir: Dir) -> bool {
        self.direction().is_some() && dispatch!(self, _, T => T::can_turn(dir))
    }
}

/// Names and files.
impl Part {
    /// The part that one of Bedrock's present names stands for, as it is when newly placed.
    pub(crate) fn named(name: &str, states: &States) -> Self {
        let claims = each_type!(T => T::named(name).map(Self::from));
        let plain = || Plain::of(name, states).into();
        claims.into_iter().flatten().next().unwrap_or_else(plain)
    }

    pub(crate) fn short_names() -> impl Iterator<Item = (&'static str, &'static str)> {
        each_type!(T => T::SHORT_NAMES)
            .into_iter()
            .flatten()
            .copied()
    }

    pub(crate) fn other_names() -> impl Iterator<Item = (&'static str, &'static str)> {
        each_type!(T => T::OTHER_NAMES)
            .into_iter()
            .flatten()
            .copied()
    }

    pub(crate) fn state_names() -> impl Iterator<Item = [&'static str; 2]> {
        each_type!(T => T::STATE_NAMES)
            .into_iter()
            .flatten()
            .copied()
    }

    pub(crate) fn name(self) -> &'static str {
        dispatch!(self, it, T => it.name())
    }

    pub(crate) fn fields_in_name(self) -> &'static [&'static str] {
        dispatch!(self, _, T => T::IN_NAME)
    }

    pub(crate) fn fields_in_entity(self) -> &'static [&'static str] {
        dispatch!(self, _, T => T::IN_ENTITY)
    }

    pub(crate) fn fields_in_java(self) -> &'static [&'static str] {
        dispatch!(self, _, T => T::IN_JAVA)
    }

    pub(crate) fn decorative_states(self) -> &'static [&'static str] {
        dispatch!(self, _, T => T::DECORATIVE)
    }

    pub(crate) fn bedrock(&mut self, codec: &mut Codec) {
        dispatch!(self, it, T => it.bedrock(codec))
    }

    pub(crate) fn java(&mut self, java: &Properties) {
        dispatch!(self, it, T => it.java(java))
    }

    pub(crate) fn entity(self) -> Option<EntityLayout> {
        dispatch!(self, it, T => it.entity())
    }

    pub(crate) fn read_entity(&mut self, entity: &Entries) {
        dispatch!(self, it, T => it.read_entity(entity))
    }

    pub(crate) fn write_entity(self, at: Pos) -> Vec<(&'static str, Entry)> {
        dispatch!(self, it, T => it.write_entity(at))
    }

    pub(crate) fn saves_ticks(self) -> bool {
        dispatch!(self, _, T => T::SAVES_TICKS)
    }
}

/// Looks.
impl Part {
    /// What the window's palette offers, each with the title of its section.
    pub fn palette() -> impl Iterator<Item = (PaletteEntry, &'static str)> {
        let section = |kind, holds_items| match kind {
            _ if holds_items => "Containers and rails",
            Kind::Passive => "Blocks that change",
            Kind::Piston | Kind::Consumer => "Redstone outputs",
            _ => "Redstone",
        };
        let families = each_type!(T => (T::PALETTE, section(T::KIND, T::SLOTS.is_some())));
        (families.into_iter())
            .flat_map(|(entries, section)| entries.iter().map(move |&entry| (entry, section)))
    }

    pub(crate) fn pose(self) -> Self {
        dispatch!(self, it, T => it.pose().into())
    }

    pub(crate) fn sprite(self) -> Picture {
        dispatch!(self, it, T => it.sprite())
    }

    pub(crate) fn glow(self) -> Option<(Rgba, u8)> {
        dispatch!(self, it, T => it.glow())
    }
}

/// Declares methods that each read one of [`Family`]'s constants.
macro_rules! constants {
    ($($name:ident: $type:ty = $constant:ident;)*) => {
        $(#[inline] pub(crate) fn $name(self) -> $type {
            dispatch!(self, _, T => T::$constant)
        })*
    };
}

/// Declares methods that each call [`Family`]'s of the same name.
macro_rules! methods {
    ($($name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        $(#[inline] pub(crate) fn $name(self, $($argument: $type),*) $(-> $result)? {
            dispatch!(self, it, T => it.$name($($argument),*))
        })*
    };
}

/// In a circuit.
impl Part {
    /// The side of its other cell, if it has two.
    #[inline]
    pub fn partner_side(self) -> Option<Dir> {
        dispatch!(self, it, T => it.partner_side())
    }

    #[inline]
    pub(crate) fn show_strength(&mut self, strength: Strength) {
        dispatch!(self, it, T => it.show_strength(strength))
    }

    pub(crate) fn shape_update(self, side: Dir, near: &impl Surroundings) -> Option<Self> {
        dispatch!(self, it, T => it.shape_update(side, near).map(Self::from))
    }

    pub(crate) fn remembering(self, powered: bool) -> Self {
        dispatch!(self, it, T => it.remembering(powered).into())
    }

    /// Whether it has slots in any state.
    #[inline]
    pub(crate) fn has_inventory(self) -> bool {
        dispatch!(self, _, T => T::SLOTS.is_some())
    }

    constants! {
        kind: Kind = KIND;
        spells_itself: bool = SPELLS_ITSELF;
        is_binary: bool = IS_BINARY;
        flickers: bool = FLICKERS;
        ignores_first_power: bool = IGNORES_FIRST_POWER;
        sees_sky: bool = SEES_SKY;
        item_layout: ItemLayout = ITEM_LAYOUT;
        is_container: bool = IS_CONTAINER;
        counter_names: &'static [Counter] = COUNTERS;
        watches_neighbours: bool = WATCHES_NEIGHBOURS;
        is_stood_on: bool = IS_STOOD_ON;
        hearing: Option<u8> = HEARING;
        is_quiet: bool = IS_QUIET;
        is_quasi_connected: bool = IS_QUASI_CONNECTED;
    }

    methods! {
        support() -> Support;
        substance() -> Option<Substance>;
        is_partner(other: Self) -> bool;
        placed_with() -> Option<Self>;
        strength() -> Option<Strength>;
        aim() -> Dir;
        needs_power() -> bool;
        reading(items: &[ItemStack]) -> Option<Strength>;
        read_from(side: Dir, reading: Strength) -> Option<Strength>;
        slot_for(offer: Offer) -> Option<u8>;
        releases(stack: &ItemStack) -> bool;
        listens_for(vibration: Vibration, cx: &impl Context) -> bool;
        start(cx: &mut impl Context);
        respond(was: Strength, cx: &mut impl Context);
        scheduled_tick(cx: &mut impl Context);
        entity_tick(cx: &mut impl Context);
        update(cause: Update, cx: &mut impl Context);
        restocked(items: &[ItemStack], cx: &mut impl Context);
        work(cx: &mut impl ItemContext);
        fire(cx: &mut impl ItemContext);
        hear(vibration: Vibration, cx: &mut impl Context);
        touched(cx: &mut impl Context);
        open(players: u16, cx: &mut impl Context);
        broken(cx: &mut impl Context);
        click(cx: &mut impl Context);
        shoot(strength: Strength, cx: &mut impl Context);
        stand(mobs: u16, cx: &mut impl Context);
        emit(strength: Strength, cx: &mut impl Context);
        java_material() -> Material;
        is_sturdy(face: Dir) -> bool;
        java_reading(items: &[ItemStack]) -> Option<Strength>;
        java_output() -> Strength;
        block_update(cx: &mut impl Context);
        block_event(cx: &mut impl Context);
    }
}
