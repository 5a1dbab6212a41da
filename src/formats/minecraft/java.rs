//! Java Edition's block states, turned into Bedrock's blocks.

use super::{MOST_STATES, assembly::Assembly};
use crate::{
    formats::{
        Loaded,
        error::{Cause, Result},
        nbt::Tag,
    },
    world::{
        Block, Dir, Pos, Region, StateValue, States,
        minecraft::{self, Arm, Delay, Part, Pitch, Strength},
    },
};

/// A block from text such as `minecraft:repeater[delay=2,facing=east]`.
pub fn from_text(text: &str) -> Block {
    let (name, states) = text.split_once('[').unwrap_or((text, ""));
    let pairs = states.trim_end_matches(']').split(',');
    let states = pairs
        .filter_map(|pair| pair.split_once('='))
        .map(|(key, text)| (key.trim().to_owned(), StateValue::infer(text.trim())));
    block(name, states.take(MOST_STATES).collect())
}

/// A block from a compound of `Name` and `Properties`.
pub fn from_tag(tag: Tag) -> Result<Block> {
    let name = tag
        .text_at("Name")
        .ok_or_else(|| Cause::damaged("a block in its palette has no name"))?;
    let properties = tag.get("Properties").into_iter().flat_map(Tag::entries);
    let states = properties
        .filter_map(|(key, tag)| Some((key.into_owned(), StateValue::infer(&tag.text()?))));
    Ok(block(&name, states.take(MOST_STATES).collect()))
}

fn block(name: &str, mut states: States) -> Block {
    if minecraft::is_air(name) {
        return Block::Air;
    }
    let name = name.trim_start_matches("minecraft:");
    let sticky_head = name == "piston_head" && states.get("type") == Some(&"sticky".into());
    let name = if sticky_head {
        "sticky_piston_head"
    } else {
        name
    };
    let mut block = minecraft::Block::from_bedrock(name, States::new());
    if let Part::Plain { .. } = block.part {
        let name = respell_shape(name, &mut states);
        return minecraft::Block::from_bedrock(&name, states).into();
    }
    Properties(&states).apply(&mut block.part);
    block.into()
}

/// Spells slabs and stairs as Bedrock does, since their shape decides how dust climbs them there.
fn respell_shape(name: &str, states: &mut States) -> String {
    if states.get("waterlogged") == Some(&false.into()) {
        states.remove("waterlogged");
    }
    if let Some(base) = name.strip_suffix("_slab")
        && let Some(half) = states.remove("type")
    {
        if half == "double".into() {
            return match base.strip_suffix("cut_copper") {
                Some(age) => format!("{age}double_cut_copper_slab"),
                None => format!("{base}_double_slab"),
            };
        }
        states.insert("minecraft:vertical_half".into(), half);
    } else if name.ends_with("_stairs") {
        let sides = ["east", "west", "south", "north"].map(StateValue::from);
        let facing = states.remove("facing");
        let side = sides.iter().position(|side| Some(side) == facing.as_ref());
        states.insert("weirdo_direction".into(), (side.unwrap_or(0) as i32).into());
        let upturned = states.remove("half") == Some("top".into());
        states.insert("upside_down_bit".into(), upturned.into());
    }
    name.to_owned()
}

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

/// Gives a block its block entity. One in mid-push lands, as Java's pistons keep another time.
pub fn add_entity(assembly: &mut Assembly, pos: Pos, entity: Tag) -> Result<()> {
    let block = assembly.canvas.grid().block(pos);
    match entity.get("blockState") {
        Some(carried) if block.part() == Some(Part::Moving) => {
            assembly.set_block(pos, from_tag(carried)?)
        }
        // A client is never told a comparator's output, and saves 0 even for a lit one.
        _ if entity.int_at("OutputSignal") == Some(0) => Ok(()),
        _ => assembly.add_entity(pos, block, entity),
    }
}

pub fn finish(assembly: Assembly, extent: Region, metadata: Option<Tag>, mobs: usize) -> Loaded {
    let mut loaded = assembly.finish(extent);
    let name = metadata.and_then(|metadata| metadata.text_at("Name"));
    loaded.build.name = name.unwrap_or_default().into_owned();
    let rules = "This build is from Java Edition, and runs here under Bedrock's rules.";
    loaded.notices.insert(0, rules.into());
    if mobs > 0 {
        let notice = format!("Its entities, such as mobs and minecarts, were left out ({mobs}).");
        loaded.notices.push(notice);
    }
    loaded
}
