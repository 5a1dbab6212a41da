//! Each question about a [`Part`], passed on to its family.

use super::{
    Context, EntityLayout, Entries, Entry, Family, Kind, PaletteEntry, Part, Plain, Support,
};
use crate::world::{
    Dir, Pos, Roles, States,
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
        dispatch!(self, _, T => T::SLOTS)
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
        let plain = || {
            Plain {
                substance: Substance::of(name, states),
            }
            .into()
        };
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
        each_type!(T => T::STATE_NAMES).into_iter().flatten()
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
        dispatch!(self, _, T => T::ENTITY)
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
    /// What the window's palette offers, each with whether it is one of redstone's outputs.
    pub fn palette() -> impl Iterator<Item = (PaletteEntry, bool)> {
        let families = each_type!(T => (T::PALETTE, T::KIND >= Kind::Piston)).into_iter();
        families
            .flat_map(|(entries, is_output)| entries.iter().map(move |&entry| (entry, is_output)))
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

/// In a circuit.
impl Part {
    #[inline]
    pub(crate) fn kind(self) -> Kind {
        dispatch!(self, _, T => T::KIND)
    }

    #[inline]
    pub(crate) fn support(self) -> Support {
        dispatch!(self, it, T => it.support())
    }

    /// The side of its other cell, if it has two.
    #[inline]
    pub fn partner_side(self) -> Option<Dir> {
        dispatch!(self, it, T => it.partner_side())
    }

    #[inline]
    pub(crate) fn is_partner(self, other: Self) -> bool {
        dispatch!(self, it, T => it.is_partner(other))
    }

    #[inline]
    pub(crate) fn placed_with(self) -> Option<Self> {
        dispatch!(self, it, T => it.placed_with())
    }

    #[inline]
    pub(crate) fn strength(self) -> Option<Strength> {
        dispatch!(self, it, T => it.strength())
    }

    #[inline]
    pub(crate) fn show_strength(&mut self, strength: Strength) {
        dispatch!(self, it, T => it.show_strength(strength))
    }

    #[inline]
    pub(crate) fn reading(self) -> Option<Strength> {
        dispatch!(self, it, T => it.reading())
    }

    #[inline]
    pub(crate) fn needs_power(self) -> bool {
        dispatch!(self, it, T => it.needs_power())
    }

    #[inline]
    pub(crate) fn is_binary(self) -> bool {
        dispatch!(self, _, T => T::IS_BINARY)
    }

    #[inline]
    pub(crate) fn flickers(self) -> bool {
        dispatch!(self, _, T => T::FLICKERS)
    }

    #[inline]
    pub(crate) fn ignores_first_power(self) -> bool {
        dispatch!(self, _, T => T::IGNORES_FIRST_POWER)
    }

    #[inline]
    pub(crate) fn sees_sky(self) -> bool {
        dispatch!(self, _, T => T::SEES_SKY)
    }

    #[inline]
    pub(crate) fn start(self, cx: &mut impl Context) {
        dispatch!(self, it, T => it.start(cx))
    }

    #[inline]
    pub(crate) fn respond(self, was: Strength, cx: &mut impl Context) {
        dispatch!(self, it, T => it.respond(was, cx))
    }

    #[inline]
    pub(crate) fn scheduled_tick(self, cx: &mut impl Context) {
        dispatch!(self, it, T => it.scheduled_tick(cx))
    }

    #[inline]
    pub(crate) fn entity_tick(self, cx: &mut impl Context) {
        dispatch!(self, it, T => it.entity_tick(cx))
    }

    #[inline]
    pub(crate) fn click(self, cx: &mut impl Context) {
        dispatch!(self, it, T => it.click(cx))
    }

    #[inline]
    pub(crate) fn shoot(self, strength: Strength, cx: &mut impl Context) {
        dispatch!(self, it, T => it.shoot(strength, cx))
    }

    #[inline]
    pub(crate) fn stand(self, mobs: u16, cx: &mut impl Context) {
        dispatch!(self, it, T => it.stand(mobs, cx))
    }

    #[inline]
    pub(crate) fn emit(self, strength: Strength, cx: &mut impl Context) {
        dispatch!(self, it, T => it.emit(strength, cx))
    }
}
