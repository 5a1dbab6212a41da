//! A block of either game.

use std::{fmt, str::FromStr};

use bevy_ecs::component::Component;

use super::{
    Dir, ParseBlockError, Pos, Roles, States, minecraft,
    minecraft::{Part, parts},
    terraria::{self, Tile, TileId},
    text::Spelling,
};

/// What stands in a cell. On a tile's entity it has the state that the tile was placed in, unless that
/// is [`Watched`](crate::sim::Watched).
///
/// Its text form is a name and the states that differ from a newly placed block's:
///
/// ```
/// use tickloom::world::Block;
///
/// let repeater: Block = "repeater facing=north delay=3".parse()?;
/// assert_eq!(repeater.to_string(), "repeater delay=3 facing=north");
/// assert_eq!(
///     repeater.game_text(),
///     "unpowered_repeater minecraft:cardinal_direction=south repeater_delay=2"
/// );
/// // With brackets, the name and the states are Java's.
/// assert_eq!("repeater[facing=south,delay=3]".parse(), Ok(repeater));
/// assert_eq!(repeater.java_text(), "repeater delay=3 facing=south locked=false powered=false");
/// # Ok::<(), tickloom::world::ParseBlockError>(())
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Block {
    /// Nothing.
    #[default]
    Air,
    /// A Minecraft block, or one half of the bridge between the games.
    Minecraft(minecraft::Block),
    /// One cell of a Terraria tile.
    Terraria(Tile),
}

impl Block {
    /// The block that someone has just typed. Unlike [`str::parse`], which must take whatever a
    /// saved build holds, this refuses a state that no version of either edition gives the block.
    pub fn typed(text: &str) -> Result<Self, ParseBlockError> {
        let block: Self = text.parse()?;
        if let (Self::Minecraft(block), Ok(spelling)) = (block, text.parse()) {
            block.check_states(&spelling)?;
        }
        Ok(block)
    }

    /// What it does in redstone, if it is a Minecraft block.
    pub fn part(self) -> Option<Part> {
        match self {
            Self::Minecraft(block) => Some(block.part),
            _ => None,
        }
    }

    /// The Minecraft block, if it is one.
    pub fn minecraft(self) -> Option<minecraft::Block> {
        match self {
            Self::Minecraft(block) => Some(block),
            _ => None,
        }
    }

    /// The Terraria tile, if it is one.
    pub fn tile(self) -> Option<Tile> {
        match self {
            Self::Terraria(tile) => Some(tile),
            _ => None,
        }
    }

    /// The roles that it plays.
    pub fn roles(self) -> Roles {
        match self {
            Self::Air => Roles::empty(),
            Self::Minecraft(block) => block.part.roles(),
            Self::Terraria(tile) => tile.roles(),
        }
    }

    /// The block that stands for a host's own tile in one role.
    pub(crate) fn custom(role: Roles, facing: Dir) -> Self {
        let strength = minecraft::Strength::MIN;
        match role {
            Roles::PRODUCER => Part::CustomProducer(parts::CustomProducer { strength }).into(),
            Roles::CAPACITOR => Part::CustomCapacitor(parts::CustomCapacitor {
                facing,
                output: None,
                strength,
            })
            .into(),
            Roles::CONSUMER => Part::CustomConsumer(parts::CustomConsumer { strength }).into(),
            Roles::TRIGGER => Tile::new(TileId::CUSTOM_TRIGGER).into(),
            Roles::TOGGLEABLE => Tile::new(TileId::CUSTOM_TOGGLEABLE).into(),
            _ => Tile::new(TileId::CUSTOM_TRIGGERABLE).into(),
        }
    }

    /// Whether it has an entity: it is part of a circuit, holds items, or changes by itself.
    pub(crate) fn is_entity(self) -> bool {
        self.is_circuit()
            || self
                .part()
                .is_some_and(|part| part.kind() == parts::Kind::Passive)
    }

    /// Whether it is part of a circuit. Dust and junction boxes are, though they
    /// have no role.
    pub fn is_circuit(self) -> bool {
        !self.roles().is_empty()
            || matches!(self.part(), Some(Part::Dust(_)))
            || self
                .tile()
                .is_some_and(|tile| tile.behaviour() == terraria::Behaviour::Junction)
    }

    /// The cells that placing it at a position fills: both halves of a Minecraft door, or a whole
    /// Terraria object from its top-left cell.
    pub fn footprint(self, at: Pos) -> Vec<(Pos, Self)> {
        match self {
            Self::Terraria(tile) => tile
                .object(at)
                .map(|(pos, cell)| (pos, cell.into()))
                .collect(),
            Self::Minecraft(block) => {
                let other = block.part.partner_side().zip(block.part.placed_with());
                let other = other.map(|(side, part)| (at.step(side), block.with_part(part).into()));
                std::iter::once((at, self)).chain(other).collect()
            }
            Self::Air => vec![(at, self)],
        }
    }

    /// Its states in their plain spelling, usual or not.
    pub fn states(self) -> States {
        match self {
            Self::Air => States::new(),
            Self::Minecraft(block) => block.plain_states(),
            Self::Terraria(tile) => tile.full_spelling().states,
        }
    }

    /// Its plain name, which is the same in every state.
    pub fn name(self) -> String {
        match self {
            Self::Minecraft(block) => block.short_spelling().name,
            _ => self.game_name(),
        }
    }

    /// Its game's name for it in its present state.
    pub fn game_name(self) -> String {
        match self {
            Self::Air => self.to_string(),
            Self::Minecraft(block) => block.game_spelling().name,
            Self::Terraria(tile) => tile.name(),
        }
    }

    /// Its name and all its states, as its game spells them.
    pub fn game_text(self) -> String {
        match self {
            Self::Air => "air".to_owned(),
            Self::Minecraft(block) => block.game_spelling().to_string(),
            Self::Terraria(tile) => tile.full_spelling().to_string(),
        }
    }

    /// Its name and all its states as Java Edition spells them, or else its [`Self::game_text`].
    pub fn java_text(self) -> String {
        match self.minecraft().and_then(minecraft::Block::java_spelling) {
            Some((name, states)) => Spelling { name, states }.to_string(),
            None => self.game_text(),
        }
    }
}

impl From<minecraft::Block> for Block {
    fn from(block: minecraft::Block) -> Self {
        Self::Minecraft(block)
    }
}

impl From<Part> for Block {
    fn from(part: Part) -> Self {
        Self::Minecraft(part.into())
    }
}

impl From<Tile> for Block {
    fn from(tile: Tile) -> Self {
        Self::Terraria(tile)
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Air => f.write_str("air"),
            Self::Minecraft(block) => block.short_spelling().fmt(f),
            Self::Terraria(tile) => tile.short_spelling().fmt(f),
        }
    }
}

impl FromStr for Block {
    type Err = ParseBlockError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some(java) = minecraft::JavaText::parse(text) {
            return java?.block();
        }
        let spelling: Spelling = text.parse()?;
        if minecraft::is_air(&spelling.name) {
            Ok(Self::Air)
        } else if terraria::claims(&spelling.name) {
            Tile::from_spelling(spelling).map(Self::from)
        } else {
            minecraft::Block::from_spelling(spelling).map(Self::from)
        }
    }
}
