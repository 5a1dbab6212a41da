//! A partial description of a block, to compare real ones with.

use std::{fmt, str::FromStr};

use super::{Block, Cell, ParseBlockError, StateValue, States, text::Spelling};

/// The name that fits every block.
const ANY: &str = "any";

/// A name, some states, or both. States may be in the game's spelling or the plain one.
///
/// ```
/// use tickloom::world::{Block, BlockPattern, Cell};
///
/// let cell = Cell::from("repeater delay=3 lit=true".parse::<Block>()?);
/// for text in ["repeater", "lit=true", "powered_repeater repeater_delay=2"] {
///     assert!(text.parse::<BlockPattern>()?.matches(&cell)?);
/// }
/// assert!(!"repeater delay=1".parse::<BlockPattern>()?.matches(&cell)?);
/// # Ok::<(), tickloom::world::ParseBlockError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlockPattern(Spelling);

impl BlockPattern {
    /// Whether a cell's block fits. A state that the block cannot have is an error, so that a
    /// mistyped one never passes for a mismatch.
    pub fn matches(&self, cell: &Cell) -> Result<bool, ParseBlockError> {
        if !self.names(cell.block)? {
            return Ok(false);
        }
        let states = states_of(cell);
        self.0.states.iter().try_fold(true, |all, (key, wanted)| {
            let Some(actual) = states.get(key) else {
                let name = cell.block.game_name();
                return Err(Spelling {
                    name,
                    ..self.0.clone()
                }
                .reject_unknown(key, &states));
            };
            let same_number = actual.number().is_some_and(|n| wanted.number() == Some(n));
            Ok(all && (actual == wanted || same_number))
        })
    }

    /// A cell's block in this pattern's terms: its name, and the states that the pattern asks for.
    pub fn describe(&self, cell: &Cell) -> String {
        let mut states = states_of(cell);
        states.retain(|key, _| self.0.states.contains_key(key));
        let name = cell.block.game_name();
        Spelling { name, states }.to_string()
    }

    fn names(&self, block: Block) -> Result<bool, ParseBlockError> {
        let name = &self.0.name;
        Ok(match block {
            _ if name == ANY => true,
            Block::Air => super::minecraft::is_air(name),
            Block::Minecraft(block) => block.is_called(name),
            Block::Terraria(tile) => name
                .parse::<Block>()?
                .tile()
                .is_some_and(|named| named.id == tile.id),
        })
    }
}

fn states_of(cell: &Cell) -> States {
    let mut states = match cell.block {
        Block::Air => States::new(),
        Block::Minecraft(block) => block.all_states(),
        Block::Terraria(tile) => {
            let mut states = tile.full_spelling().states;
            let frames = [("frame_x", tile.frame.x), ("frame_y", tile.frame.y)];
            states.extend(frames.map(|(key, pixels)| (key.to_owned(), i32::from(pixels).into())));
            states
        }
    };
    states.insert("actuated".to_owned(), StateValue::Flag(cell.actuated));
    states
}

impl FromStr for BlockPattern {
    type Err = ParseBlockError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let nameless = |error| format!("{ANY} {text}").parse().map_err(|_| error);
        match text.parse() {
            Err(error) if text.contains('=') => nameless(error).map(Self),
            named => named.map(Self),
        }
    }
}

impl fmt::Display for BlockPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.to_string();
        f.write_str(text.strip_prefix(&format!("{ANY} ")).unwrap_or(&text))
    }
}
