//! Java Edition's block states, turned into Bedrock's blocks.

use super::{DataVersion, Translator, fields::bare};
use crate::{
    formats::{
        error::{Cause, Result},
        minecraft::MOST_STATES,
        nbt::Tag,
    },
    world::{
        Block, Dir, StateValue, States,
        minecraft::{self, Arm, Delay, HEAD_ROTATION, Part, Pitch, Strength, WATERLOGGED},
    },
};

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

impl Translator {
    /// A block from text such as `minecraft:repeater[delay=2,facing=east]`.
    pub fn block_of_text(&self, text: &str) -> Block {
        let (name, states) = text.split_once('[').unwrap_or((text, ""));
        let pairs = states.trim_end_matches(']').split(',');
        let states = pairs
            .filter_map(|pair| pair.split_once('='))
            .map(|(key, text)| (key.trim().to_owned(), StateValue::infer(text.trim())));
        self.block(name, states.take(MOST_STATES).collect())
    }

    /// A block from a compound of `Name` and `Properties`.
    pub fn block_of_tag(&self, tag: Tag) -> Result<Block> {
        let name = tag
            .text_at("Name")
            .ok_or_else(|| Cause::damaged("a block in its palette has no name"))?;
        let properties = tag.get("Properties").into_iter().flat_map(Tag::entries);
        let states = properties
            .filter_map(|(key, tag)| Some((key.into_owned(), StateValue::infer(&tag.text()?))));
        Ok(self.block(&name, states.take(MOST_STATES).collect()))
    }

    /// A name for a block or its item that cannot be taken for another of Bedrock's.
    pub(super) fn unambiguous<'a>(&self, name: &'a str) -> &'a str {
        let is_early = |version| version < DataVersion::NEW_STONE_SLAB;
        if name == "stone_slab" && self.version.is_some_and(is_early) {
            return "smooth_stone_slab";
        }
        let listed = FALSE_FRIENDS.iter().find(|&&(own, _)| own == name);
        listed.map_or(name, |&(_, name)| name)
    }

    fn block(&self, name: &str, mut states: States) -> Block {
        if minecraft::is_air(name) {
            return Block::Air;
        }
        let name = match bare(name) {
            "piston_head" if Properties(&states).is("type", "sticky") => "sticky_piston_head",
            name => self.unambiguous(name),
        };
        if UNDER_WATER.contains(&name) {
            states.insert(WATERLOGGED.into(), true.into());
        }
        let part = minecraft::Block::from_bedrock(name, States::new()).part;
        if let Part::Plain { .. } = part {
            // The editions share this state's name, but Bedrock counts from 0.
            if let Some(StateValue::Number(candles)) = states.get_mut("candles") {
                *candles = candles.saturating_sub(1);
            }
            return minecraft::Block::from_bedrock(name, states)
                .respelled()
                .into();
        }
        let properties = Properties(&states);
        let mut block = minecraft::Block::from_bedrock(name, properties.decorative());
        properties.apply(&mut block.part);
        block.into()
    }
}

/// The states of a circuit part.
struct Properties<'a>(&'a States);

impl Properties<'_> {
    fn is(&self, key: &str, word: &str) -> bool {
        self.0.get(key).and_then(StateValue::word) == Some(word)
    }

    fn number(&self, key: &str) -> Option<i32> {
        self.0.get(key)?.number()
    }

    fn flag(&self, key: &str) -> bool {
        self.number(key) == Some(1)
    }

    /// Those that no circuit can see.
    fn decorative(&self) -> States {
        let water = self
            .flag(WATERLOGGED)
            .then(|| (WATERLOGGED.to_owned(), true.into()));
        let turn = self.number("rotation").filter(|&turn| turn != 0);
        let turn = turn.map(|turn| (HEAD_ROTATION.to_owned(), turn.into()));
        water.into_iter().chain(turn).collect()
    }

    fn facing(&self) -> Option<Dir> {
        self.0.get("facing")?.word()?.parse().ok()
    }

    /// The side that a lever, a button, a torch or a head hangs on.
    fn support(&self) -> Dir {
        match self.facing() {
            _ if self.is("face", "ceiling") => Dir::Up,
            Some(facing) if !self.is("face", "floor") => facing.opposite(),
            _ => Dir::Down,
        }
    }

    fn strength(&self) -> Strength {
        let by_flag = Strength::full_if(self.flag("powered"));
        self.number("power").map_or(by_flag, Strength::clamped)
    }

    fn apply(&self, part: &mut Part) {
        self.turn(part);
        let (is_powered, is_open) = (self.flag("powered"), self.flag("open"));
        match part {
            Part::Dust { strength } | Part::Plate { strength, .. } => *strength = self.strength(),
            Part::DaylightSensor { inverted, strength } => {
                (*inverted, *strength) = (self.flag("inverted"), self.strength());
            }
            Part::Lever {
                support,
                on,
                east_west,
            } => {
                *on = is_powered;
                *east_west = !support.is_horizontal()
                    && matches!(self.facing(), Some(Dir::East | Dir::West));
            }
            Part::Button { pressed: on, .. }
            | Part::Observer { lit: on, .. }
            | Part::DragonHead { powered: on, .. } => *on = is_powered,
            Part::Torch { lit, .. } => *lit = self.number("lit") != Some(0),
            Part::Repeater { delay, lit, .. } => {
                (*delay, *lit) = (
                    Delay::clamped(self.number("delay").unwrap_or(1)),
                    is_powered,
                );
            }
            Part::Comparator {
                subtract, strength, ..
            } => {
                (*subtract, *strength) = (self.is("mode", "subtract"), self.strength());
            }
            Part::Lamp { lit } => *lit = self.flag("lit"),
            Part::Bulb { lit, powered } => (*lit, *powered) = (self.flag("lit"), is_powered),
            Part::Door {
                open,
                upper,
                right_hinge,
                ..
            } => {
                (*open, *upper) = (is_open, self.is("half", "upper"));
                *right_hinge = self.is("hinge", "right");
            }
            Part::Trapdoor { open, upper, .. } => {
                (*open, *upper) = (is_open, self.is("half", "top"))
            }
            Part::FenceGate { open, in_wall, .. } => {
                (*open, *in_wall) = (is_open, self.flag("in_wall"))
            }
            Part::NoteBlock { pitch } => *pitch = Pitch::clamped(self.number("note").unwrap_or(0)),
            Part::Dropper { triggered, .. } | Part::Dispenser { triggered, .. } => {
                *triggered = self.flag("triggered");
            }
            Part::Hopper { locked, .. } => *locked = self.number("enabled") == Some(0),
            Part::Chest { facing, pair } => {
                let left = self.is("type", "left").then(|| facing.clockwise());
                *pair = left.or(self
                    .is("type", "right")
                    .then(|| facing.clockwise().opposite()));
            }
            Part::Piston { arm, .. } if self.flag("extended") => *arm = Arm::Extended,
            _ => {}
        }
    }

    fn turn(&self, part: &mut Part) {
        let turned = match part {
            Part::Lever { .. }
            | Part::Button { .. }
            | Part::Torch { .. }
            | Part::DragonHead { .. } => Some(self.support()),
            // Java names the side that these listen on.
            Part::Repeater { .. } | Part::Comparator { .. } | Part::Observer { .. } => {
                self.facing().map(Dir::opposite)
            }
            _ => self.facing(),
        };
        let turned = turned.filter(|&dir| part.can_turn(dir));
        if let Some((dir, turned)) = part.direction_mut().zip(turned) {
            *dir = turned;
        }
    }
}
