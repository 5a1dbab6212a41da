//! A Minecraft block as text: the game's states, or the plainer fields of its [`Part`].

use super::{
    Arm, Block, JAVA_PREFIX, Part,
    bedrock::Codec,
    names,
    parts::{Piston, PistonHead},
};
use crate::world::{ParseBlockError, States, terraria, text::Spelling};

/// The state that vouches for a name which is not a known block's, such as one from a mod.
pub(super) const UNLISTED: &str = "unlisted";

fn fields(part: Part) -> States {
    let mut fields = Spelling::fields_of(&part);
    fields.retain(|key, _| key != "part" && !part.fields_in_name().contains(&key.as_str()));
    fields
}

/// The states of its text form: its fields if it spells itself, and otherwise Bedrock's states with
/// the fields of its block entity.
fn spelled(mut part: Part) -> States {
    let mut states = fields(part);
    if !part.spells_itself() {
        states.retain(|key, _| part.fields_in_entity().contains(&key.as_str()));
        part.bedrock(&mut Codec::Write(&mut states));
    }
    states
}

impl Block {
    pub(in crate::world) fn from_spelling(spelling: Spelling) -> Result<Self, ParseBlockError> {
        let mut rest = spelling.states.clone();
        if rest.remove(UNLISTED) != Some(true.into()) && !names::is_listed(&spelling.name) {
            return Err(ParseBlockError::UnknownName {
                name: spelling.name.escape_debug().to_string(),
                nearest: names::nearest(&spelling.name),
            });
        }
        let mut block = Self::take_bedrock(&spelling.name, &mut rest);
        let known = fields(block.part);
        for (key, state) in &rest {
            // A field of the block entity may have no value yet.
            if !known.contains_key(key) && !block.part.fields_in_entity().contains(&key.as_str()) {
                return Err(spelling.reject_unknown(key, &known));
            }
            block.part = spelling.set_field(&block.part, key, state)?;
        }
        match block.part.direction() {
            Some(dir) if !block.part.can_turn(dir) => {
                Err(spelling.reject(&dir.to_string(), "it does not turn that way"))
            }
            _ => Ok(block),
        }
    }

    /// The block that a player would place to get this one: with its settings, and nothing of what
    /// it is doing. A head gives its piston, and a block in mid-push gives nothing.
    pub fn as_placed(self) -> Option<Self> {
        const RUNNING: &str = "arm lit locked on open pair leads viewers powered pressed strength toggled triggered
            upper fed flapping playing filled frequency crafting active books_stored last_slot big_dripleaf_tilt sculk_sensor_phase
            powered_bit triggered_bit attached_bit rail_data_bit brewing_stand_slot_* stability*";
        match self.part {
            Part::Moving(_) => None,
            Part::PistonHead(PistonHead { facing, sticky }) => {
                let arm = Arm::default();
                Some(
                    Part::from(Piston {
                        facing,
                        sticky,
                        arm,
                    })
                    .into(),
                )
            }
            _ => {
                let mut spelling = self.for_bedrock().short_spelling();
                (spelling.states).retain(|key, _| !names::fits(RUNNING, key));
                Self::from_spelling(spelling).ok()
            }
        }
    }

    /// The same block without the states that only Java has.
    pub(crate) fn for_bedrock(self) -> Self {
        let is_javas =
            |key: &str| key.starts_with(JAVA_PREFIX) || self.part.fields_in_java().contains(&key);
        if self.part.fields_in_java().is_empty()
            && !self.appearance.states().keys().any(|key| is_javas(key))
        {
            return self;
        }
        let mut spelling = self.short_spelling();
        spelling.states.retain(|key, _| !is_javas(key));
        Self::from_spelling(spelling).unwrap_or(self)
    }

    /// Its fields, but for those of Java's that are as usual.
    pub(in crate::world) fn plain_states(self) -> States {
        let (mut states, usual) = (fields(self.part), fields(self.for_bedrock().part));
        states.retain(|key, value| {
            !self.part.fields_in_java().contains(&key.as_str()) || usual.get(key) != Some(value)
        });
        states
    }

    pub(in crate::world) fn short_spelling(self) -> Spelling {
        let usual = spelled(Part::named(
            self.appearance.name(),
            self.appearance.states(),
        ));
        let mut states = self.appearance.states().clone();
        states.extend(
            spelled(self.part)
                .into_iter()
                .filter(|(key, value)| usual.get(key) != Some(value)),
        );
        let mut name = names::short_name(self.appearance.name()).to_owned();
        if !names::is_listed(&name) {
            states.insert(UNLISTED.into(), true.into());
        }
        if terraria::claims(&name) {
            name.insert_str(0, "minecraft:");
        }
        Spelling { name, states }
    }

    /// Its states in both spellings.
    pub(in crate::world) fn all_states(self) -> States {
        let mut states = self.appearance.states().clone();
        states.extend(self.bedrock_states());
        let unset = self.part.fields_in_entity().iter();
        states.extend(unset.map(|&key| (key.to_owned(), "none".into())));
        states.extend(fields(self.part));
        states
    }

    /// Whether it goes by this name. Its name at rest fits it in every state, and so does Java's.
    pub(in crate::world) fn is_called(self, name: &str) -> bool {
        let name = names::current_name(name);
        [self.bedrock_name(), self.appearance.name()].contains(&name) || self.was_called(name)
    }

    pub(in crate::world) fn game_spelling(self) -> Spelling {
        let in_entity = |key: &str| self.part.fields_in_entity().contains(&key);
        let mut states = self.bedrock_states();
        states.extend(
            fields(self.part)
                .into_iter()
                .filter(|(key, _)| in_entity(key)),
        );
        Spelling {
            name: self.bedrock_name().to_owned(),
            states,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::world::{Block, Dir, ParseBlockError, States, minecraft};

    fn block(text: &str) -> Block {
        text.parse().unwrap_or_else(|error| panic!("{error}"))
    }

    #[test]
    fn every_listed_block_survives_both_spellings_in_every_direction() {
        let mut checked = 0;
        for name in super::names::LISTED.iter() {
            let Block::Minecraft(mut block) = block(name) else {
                continue;
            };
            let usual = block.part;
            for dir in Dir::ALL {
                match block.part.direction_mut() {
                    Some(turned) if usual.can_turn(dir) => *turned = dir,
                    _ if dir != Dir::Down => continue,
                    _ => {}
                }
                let whole = Block::from(block);
                assert_eq!(whole.to_string().parse(), Ok(whole));
                assert_eq!(whole.game_text().parse(), Ok(whole));
                let stored = (block.bedrock_name(), block.bedrock_states());
                assert_eq!(minecraft::Block::from_bedrock(stored.0, stored.1), block);
                checked += 1;
            }
        }
        assert!(checked > 1500, "only {checked}");
    }

    #[test]
    fn old_new_and_plain_spellings_agree() {
        for spellings in [
            [
                "repeater facing=north delay=3 lit=true",
                "powered_repeater direction=0 repeater_delay=2",
            ],
            [
                "repeater facing=north",
                "minecraft:unpowered_repeater minecraft:cardinal_direction=south",
            ],
            ["observer facing=west", "observer facing_direction=5"],
            [
                "observer facing=west",
                "observer minecraft:facing_direction=east",
            ],
            ["piston facing=south", "piston facing_direction=2"],
            [
                "piston_head facing=up",
                "pistonArmCollision facing_direction=1",
            ],
            [
                "lever support=south on=true",
                "lever lever_direction=north open_bit=1",
            ],
            [
                "oak_door facing=east",
                "wooden_door minecraft:cardinal_direction=south",
            ],
            ["stone_slab top_slot_bit=true", "STONE_SLAB top_slot_bit=1"],
        ] {
            assert_eq!(block(spellings[0]), block(spellings[1]));
        }
    }

    #[test]
    fn a_mistyped_name_is_refused_with_the_nearest() {
        for (typed, meant) in [
            ("repaeter", "repeater"),
            ("minecraft:sticky_pistn", "sticky_piston"),
            ("stone_buton", "stone_button"),
            ("logic_gat", "terraria:logic_gate"),
            ("terarria:timer", "terraria:timer"),
        ] {
            let expected = ParseBlockError::UnknownName {
                name: typed.into(),
                nearest: meant.into(),
            };
            assert_eq!(typed.parse::<Block>(), Err(expected));
        }
    }

    #[test]
    fn any_name_from_a_file_survives_as_text() {
        for name in [
            "mod:Gear Box",
            "minecraft:not_yet_made",
            "switch",
            "terraria:stone",
            "",
            "7",
        ] {
            let states = States::from([("Odd key".into(), "Odd value".into())]);
            let block = Block::from(minecraft::Block::from_bedrock(name, states));
            assert_eq!(block.to_string().parse(), Ok(block), "{name}");
        }
    }
}
