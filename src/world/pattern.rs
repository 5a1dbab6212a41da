//! A partial description of a block, to compare real ones with.

use std::{fmt, str::FromStr};

use super::{
    Block, Cell, ParseBlockError, StateValue, States, minecraft, minecraft::JavaText,
    text::Spelling,
};

/// The name that fits every block.
const ANY: &str = "any";

/// A name, some states, or both. States may be in the game's spelling or the plain one.
/// With brackets, both are Java's.
///
/// ```
/// use tickloom::world::{Block, BlockPattern, Cell};
///
/// let cell = Cell::from("repeater delay=3 lit=true".parse::<Block>()?);
/// for text in ["repeater", "lit=true", "powered_repeater repeater_delay=2", "repeater[powered=true]"] {
///     assert!(text.parse::<BlockPattern>()?.matches(&cell)?);
/// }
/// assert!(!"repeater delay=1".parse::<BlockPattern>()?.matches(&cell)?);
/// # Ok::<(), tickloom::world::ParseBlockError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlockPattern {
    spelling: Spelling,
    /// What the name alone stands for.
    named: Result<Block, ParseBlockError>,
    is_java: bool,
}

impl BlockPattern {
    /// Whether a cell's block fits. An unknown name, or a state that the block cannot have, is an
    /// error, so that a mistyped one never passes for a mismatch.
    pub fn matches(&self, cell: &Cell) -> Result<bool, ParseBlockError> {
        let Spelling { name, states } = self.spell(cell);
        let is_named = match self.is_java {
            true => [ANY, &name].contains(&&*self.spelling.name),
            false => self.names(cell.block)?,
        };
        if !is_named {
            return Ok(false);
        }
        self.spelling
            .states
            .iter()
            .try_fold(true, |all, (key, wanted)| {
                let Some(actual) = states.get(key) else {
                    return Err(Spelling {
                        name: name.clone(),
                        ..self.spelling.clone()
                    }
                    .reject_unknown(key, &states));
                };
                let same_number = actual.number().is_some_and(|n| wanted.number() == Some(n));
                Ok(all && (actual == wanted || same_number))
            })
    }

    /// A cell's block in this pattern's terms: its name, and the states that the pattern asks for.
    pub fn describe(&self, cell: &Cell) -> String {
        let mut spelling = self.spell(cell);
        (spelling.states).retain(|key, _| self.spelling.states.contains_key(key));
        self.show(spelling)
    }

    /// A cell's block with all the states that this pattern could ask for.
    fn spell(&self, cell: &Cell) -> Spelling {
        let java = cell.block.minecraft().filter(|_| self.is_java);
        let (name, states) = (java.and_then(minecraft::Block::java_spelling))
            .unwrap_or_else(|| (cell.block.game_name(), states_of(cell)));
        Spelling { name, states }
    }

    fn show(&self, spelling: Spelling) -> String {
        match self.is_java {
            true => JavaText(spelling).to_string(),
            false => spelling.to_string(),
        }
    }

    fn names(&self, block: Block) -> Result<bool, ParseBlockError> {
        let name = &self.spelling.name;
        let fits = match block {
            _ if name == ANY => true,
            Block::Air => minecraft::is_air(name),
            Block::Minecraft(block) => block.is_called(name),
            Block::Terraria(tile) => {
                matches!(self.named, Ok(Block::Terraria(named)) if named.id == tile.id)
            }
        };
        // No list has the names of add-ons' blocks.
        let is_add_on = || {
            let parts = name.split_once(':');
            parts.is_some_and(|(namespace, _)| !matches!(namespace, "minecraft" | "terraria"))
        };
        match &self.named {
            Err(unknown) if !fits && !is_add_on() => Err(unknown.clone()),
            _ => Ok(fits),
        }
    }
}

fn states_of(cell: &Cell) -> States {
    let mut states = match cell.block {
        Block::Air => States::new(),
        Block::Minecraft(block) => block.all_states(),
        Block::Terraria(tile) => {
            let mut states = tile.full_spelling().states;
            states.extend(tile.frame_states());
            states
        }
    };
    states.insert("actuated".to_owned(), StateValue::Flag(cell.actuated));
    states
}

impl FromStr for BlockPattern {
    type Err = ParseBlockError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some(java) = JavaText::parse(text) {
            let mut java = java?;
            if java.0.name.is_empty() {
                java.0.name = ANY.into();
            }
            let named = Ok(if java.0.name == ANY {
                Block::Air
            } else {
                java.block()?
            });
            return Ok(Self {
                spelling: java.0,
                named,
                is_java: true,
            });
        }
        let nameless = |error| format!("{ANY} {text}").parse().map_err(|_| error);
        let spelling: Spelling = match text.parse() {
            Err(error) if text.contains('=') => nameless(error)?,
            parsed => parsed?,
        };
        let named = match &*spelling.name {
            // Searching for the nearest name to this one would be wasted.
            ANY => Ok(Block::Air),
            name => name.parse(),
        };
        Ok(Self {
            spelling,
            named,
            is_java: false,
        })
    }
}

impl fmt::Display for BlockPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.show(self.spelling.clone());
        f.write_str(text.strip_prefix(&format!("{ANY} ")).unwrap_or(&text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistyped_name_is_an_error_whatever_the_cell_holds() {
        for held in ["air", "lever", "switch"] {
            let cell = Cell::from(held.parse::<Block>().unwrap());
            let matches = |text: &str| text.parse::<BlockPattern>().unwrap().matches(&cell);
            for typed in ["levr", "minecraft:levr", "terraria:tmer"] {
                let error = matches(typed).unwrap_err().to_string();
                assert!(error.contains("the nearest is"), "{error}");
            }
            for other in ["powered_repeater", "timer", "addon:gear"] {
                assert_eq!(matches(other), Ok(false));
            }
            assert_eq!(matches(held), Ok(true));
        }
    }
}
