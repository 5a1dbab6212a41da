//! From Java's name and states to a block.

use super::Properties;
use crate::world::{
    StateValue, States,
    minecraft::{Appearance, Block, WATERLOGGED, fits, names, states},
};

/// Marks a state that Java has, and that neither Bedrock nor the block's part has a place for.
pub(crate) const JAVA_PREFIX: &str = "java:";

/// Those states, as `(Java's names, keys, the value that goes without saying)`.
#[rustfmt::skip]
const OWN_STATES: &[(&str, &str, &str)] = &[
    ("*_leaves", "distance", "7"),
    ("*skeleton*_skull player*_head zombie*_head creeper*_head", "powered", "false"),
    ("*_fence *_pane *_bars tripwire", "north east south west", "false"),
    ("*_stairs", "shape", "straight"),
    ("piston_head", "short", "false"),
    ("moving_piston", "facing", "north"),
    ("moving_piston", "type", "normal"),
    ("chorus_plant fire", "north east south west up down", "false"),
    ("*_mushroom_block mushroom_stem", "north east south west up down", "true"),
    ("vine", "up", "false"),
    ("grass_block podzol mycelium", "snowy", "false"),
    ("*campfire", "signal_fire", "false"),
    ("decorated_pot", "cracked", "false"),
    ("mangrove_propagule", "stage", "0"),
    ("scaffolding", "bottom", "false"),
];

/// The names that are another block in Bedrock, as `(Java's, Bedrock's)`.
const FALSE_FRIENDS: [(&str, &str); 4] = [
    ("grass", "short_grass"),
    ("snow", "snow_layer"),
    ("stone_stairs", "normal_stone_stairs"),
    ("stonecutter", "stonecutter_block"),
];

/// The blocks that Java puts in water without saying so.
#[rustfmt::skip]
const UNDER_WATER: [&str; 5] = ["bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass"];

impl Block {
    /// A name of Java's for a block or its item, changed so that it cannot be taken for another of Bedrock's.
    pub(crate) fn unambiguous(name: &str) -> &str {
        let listed = FALSE_FRIENDS.iter().find(|&&(own, _)| own == name);
        listed.map_or(name, |&(_, name)| name)
    }

    /// The block with one of Java's present names, and its states. Those left out are the usual ones.
    pub fn from_java(name: &str, mut states: States) -> Self {
        let name = names::without_namespace(name);
        if names::is_listed(name) {
            for state in states::of_java(name) {
                if !states.contains_key(state.key) {
                    states.insert(state.key.into(), state.usual());
                }
            }
        }
        let own = own_states(name, &states);
        let name = match name {
            "piston_head" if Properties(&states).is("type", "sticky") => "sticky_piston_head",
            name => Self::unambiguous(name),
        };
        if UNDER_WATER.contains(&name) {
            states.insert(WATERLOGGED.into(), true.into());
        }

        let mut block = if Self::from_bedrock(name, States::new()).part.spells_itself() {
            Self::from_bedrock(name, Properties(&states).decorative())
        } else {
            // The editions share this state's name, but Bedrock counts from 0.
            if let Some(StateValue::Number(candles)) = states.get_mut("candles") {
                *candles = candles.saturating_sub(1);
            }
            Self::from_bedrock(name, states.clone()).respelled()
        };
        block.part.java(&Properties(&states));
        own.into_iter().fold(block, |block, (key, value)| {
            block.with_java_state(&key, Some(value))
        })
    }

    /// One of the states that only Java has, unless it has its usual value.
    pub(crate) fn java_state(self, key: &str) -> Option<&'static StateValue> {
        let mut states = self.appearance.states().iter();
        states
            .find_map(|(own, value)| (own.strip_prefix(JAVA_PREFIX) == Some(key)).then_some(value))
    }

    /// The same block with another value for such a state, or with the usual one.
    pub(crate) fn with_java_state(self, key: &str, value: Option<StateValue>) -> Self {
        if self.java_state(key) == value.as_ref() {
            return self;
        }
        let (mut states, key) = (
            self.appearance.states().clone(),
            format!("{JAVA_PREFIX}{key}"),
        );
        states.remove(&key);
        states.extend(value.map(|value| (key, value)));
        Self {
            appearance: Appearance::new(self.appearance.name(), states),
            ..self
        }
    }
}

fn own_states(name: &str, states: &States) -> States {
    let rows = OWN_STATES.iter().filter(|(names, ..)| fits(names, name));
    let mut keys = Vec::from_iter(
        rows.flat_map(|&(_, keys, usual)| keys.split(' ').map(move |key| (key, usual))),
    );
    // On a floor or a ceiling, a switch's part knows at most its axis.
    if fits("lever *_button", name) && !Properties(states).support().is_horizontal() {
        let is_usual_lever = name == "lever" && Properties(states).is("facing", "east");
        keys.push(("facing", if is_usual_lever { "east" } else { "north" }));
    }
    let unusual = keys.into_iter().filter_map(|(key, usual)| {
        let value = states
            .get(key)
            .filter(|&value| *value != StateValue::infer(usual))?;
        Some((key.to_owned(), value.clone()))
    });
    // Bedrock has one name for the tip of a plant and for the rest of it.
    let stalk = fits("kelp_plant *_vines_plant", name).then(|| ("stalk".into(), true.into()));
    unusual.chain(stalk).collect()
}
