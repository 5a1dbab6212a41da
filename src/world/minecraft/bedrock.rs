//! Bedrock's block states, read and written from one description of each part.

use super::{
    Block, Delay, HEAD_ROTATION, Part, Skin, Strength, WATERLOGGED, names, states::is_same,
};
use crate::world::{Dir, StateValue, States};

use Dir::{Down, East, North, South, Up, West};

const CARDINAL: &str = "minecraft:cardinal_direction";
/// The ordinary meaning of `direction`.
const FOUR_WAY: [Dir; 4] = [South, West, North, East];

/// One state's spelling: every value that a field can take, with the value stored for it.
struct Table<T>(Vec<(T, StateValue)>);

impl Table<Dir> {
    fn numbered(dirs: impl IntoIterator<Item = Dir>) -> Self {
        Self(
            dirs.into_iter()
                .zip((0..).map(StateValue::Number))
                .collect(),
        )
    }

    /// Directions stored as the name of another, such as the opposite one.
    fn named(stored: impl Fn(Dir) -> Dir) -> Self {
        Self(
            Dir::ALL
                .map(|dir| (dir, StateValue::Word(stored(dir).to_string())))
                .into(),
        )
    }
}

/// Moves each field either out of or into a set of states.
enum Codec<'a> {
    /// Takes the states that it understands, and leaves the rest.
    Read(&'a mut States),
    Write(&'a mut States),
}

impl Codec<'_> {
    fn state<T: Copy + PartialEq>(&mut self, key: &str, field: &mut T, Table(rows): Table<T>) {
        match self {
            Self::Read(states) => {
                let Some(stored) = states.get(key) else {
                    return;
                };
                if let Some((meaning, _)) = rows.iter().find(|(_, value)| is_same(value, stored)) {
                    *field = *meaning;
                    states.remove(key);
                }
            }
            Self::Write(states) => {
                let row = rows.into_iter().find(|(meaning, _)| meaning == field);
                states.extend(row.map(|(_, value)| (key.to_owned(), value)));
            }
        }
    }

    /// A spelling that older versions wrote.
    fn former(&mut self, key: &str, field: &mut Dir, table: Table<Dir>) {
        if matches!(self, Self::Read(_)) {
            self.state(key, field, table);
        }
    }

    fn flag(&mut self, key: &str, field: &mut bool) {
        self.state(
            key,
            field,
            Table([false, true].map(|flag| (flag, flag.into())).into()),
        );
    }

    fn signal(&mut self, field: &mut Strength) {
        let levels = (0..16).map(|level| (Strength::clamped(level), level.into()));
        self.state("redstone_signal", field, Table(levels.collect()));
    }

    fn six_way(&mut self, field: &mut Dir, meaning: impl Fn(Dir) -> Dir) {
        self.state(
            "facing_direction",
            field,
            Table::numbered(Dir::ALL.map(meaning)),
        );
    }

    /// Repeaters and comparators name their input side.
    fn diode(&mut self, facing: &mut Dir) {
        self.former(
            "direction",
            facing,
            Table::numbered(FOUR_WAY.map(Dir::opposite)),
        );
        self.state(CARDINAL, facing, Table::named(Dir::opposite));
    }

    fn lever(&mut self, support: &mut Dir, east_west: &mut bool) {
        let mut both = (*support, *east_west && !support.is_horizontal());
        let walls =
            Dir::HORIZONTAL.map(|dir| ((dir, false), StateValue::Word(dir.opposite().to_string())));
        let others = [
            ((Down, false), "up_north_south".into()),
            ((Down, true), "up_east_west".into()),
            ((Up, false), "down_north_south".into()),
            ((Up, true), "down_east_west".into()),
        ];
        self.state(
            "lever_direction",
            &mut both,
            Table([walls, others].concat()),
        );
        (*support, *east_west) = both;
    }

    fn part(&mut self, part: &mut Part) {
        use super::PlateKind::{Stone, Wood};
        match part {
            Part::Plate {
                kind: Stone | Wood,
                strength,
            } => {
                let levels = (0..16).map(|level| (Strength::full_if(level > 0), level.into()));
                self.state("redstone_signal", strength, Table(levels.collect()));
            }
            Part::Dust { strength }
            | Part::Plate { strength, .. }
            | Part::DaylightSensor { strength, .. } => {
                self.signal(strength);
            }
            Part::Lever {
                support,
                on,
                east_west,
            } => {
                self.lever(support, east_west);
                self.flag("open_bit", on);
            }
            Part::Button {
                support, pressed, ..
            } => {
                self.six_way(support, Dir::opposite);
                self.flag("button_pressed_bit", pressed);
            }
            Part::Torch { support, .. } => {
                let Table(mut rows) = Table::named(|dir| dir);
                rows.splice(..2, [(Down, "top".into()), (Down, "unknown".into())]);
                self.state("torch_facing_direction", support, Table(rows));
            }
            Part::Repeater { facing, delay, .. } => {
                self.diode(facing);
                let delays = (0..4).map(|stored| (Delay::clamped(stored + 1), stored.into()));
                self.state("repeater_delay", delay, Table(delays.collect()));
            }
            Part::Comparator {
                facing,
                subtract,
                strength,
            } => {
                self.diode(facing);
                self.flag("output_subtract_bit", subtract);
                // The true strength is in the block entity; this only mirrors the name.
                self.flag("output_lit_bit", &mut strength.is_on());
            }
            Part::Observer { facing, lit } => {
                self.former(
                    "facing_direction",
                    facing,
                    Table::numbered(Dir::ALL.map(Dir::opposite)),
                );
                self.state(
                    "minecraft:facing_direction",
                    facing,
                    Table::named(Dir::opposite),
                );
                self.flag("powered_bit", lit);
            }
            Part::Bulb { lit, powered } => {
                self.flag("lit", lit);
                self.flag("powered_bit", powered);
            }
            Part::Door {
                facing,
                open,
                upper,
                right_hinge,
                ..
            } => {
                self.former(
                    "direction",
                    facing,
                    Table::numbered([East, South, West, North]),
                );
                self.state(CARDINAL, facing, Table::named(Dir::clockwise));
                self.flag("open_bit", open);
                self.flag("upper_block_bit", upper);
                self.flag("door_hinge_bit", right_hinge);
            }
            Part::Trapdoor {
                facing,
                open,
                upper,
                ..
            } => {
                self.state(
                    "direction",
                    facing,
                    Table::numbered([East, West, South, North]),
                );
                self.flag("open_bit", open);
                self.flag("upside_down_bit", upper);
            }
            Part::FenceGate {
                facing,
                open,
                in_wall,
            } => {
                self.former("direction", facing, Table::numbered(FOUR_WAY));
                self.state(CARDINAL, facing, Table::named(|dir| dir));
                self.flag("open_bit", open);
                self.flag("in_wall_bit", in_wall);
            }
            Part::DragonHead { support, .. } => self.six_way(support, Dir::opposite),
            Part::Dropper { facing, triggered } | Part::Dispenser { facing, triggered } => {
                self.six_way(facing, |dir| dir);
                self.flag("triggered_bit", triggered);
            }
            Part::Hopper { facing, locked } => {
                self.six_way(facing, |dir| dir);
                self.flag("toggle_bit", locked);
            }
            Part::Chest { facing, .. } => {
                self.former("facing_direction", facing, Table::numbered(Dir::ALL));
                self.state(CARDINAL, facing, Table::named(|dir| dir));
            }
            Part::Barrel { facing } => {
                self.six_way(facing, |dir| dir);
                self.flag("open_bit", &mut false);
            }
            Part::Piston { facing, .. } | Part::PistonHead { facing, .. } => {
                self.six_way(facing, |dir| {
                    if dir.is_horizontal() {
                        dir.opposite()
                    } else {
                        dir
                    }
                });
            }
            Part::WireSender { powered } => self.flag("powered", powered),
            Part::WireReceiver { on } => self.flag("on", on),
            Part::Plain { .. }
            | Part::RedstoneBlock
            | Part::Target
            | Part::Lamp { .. }
            | Part::NoteBlock { .. }
            | Part::Moving => {}
        }
    }
}

impl Block {
    /// The block with this Bedrock name and these states, in old or new spellings.
    ///
    /// A circuit part ignores states that it does not have; any other block keeps them all. What
    /// the game stores in a block entity, such as a piston's arm, is left at its default.
    pub fn from_bedrock(name: &str, mut states: States) -> Self {
        states.remove(super::spelling::UNLISTED);
        let mut block = Self::take_bedrock(name, &mut states);
        let fallback = names::part_named(block.skin.name(), &states).direction();
        let part = block.part;
        if let (Some(dir), Some(fallback)) = (block.part.direction_mut(), fallback)
            && !part.can_turn(*dir)
        {
            *dir = fallback;
        }
        block
    }

    /// As [`Self::from_bedrock`], leaving in `states` those that it did not understand.
    pub(super) fn take_bedrock(name: &str, states: &mut States) -> Self {
        let name = names::current_name(name);
        // The game stores these as bytes, and people type them as 0 or 1.
        for (_, value) in states.iter_mut().filter(|(key, _)| key.ends_with("_bit")) {
            if let StateValue::Number(bit @ (0 | 1)) = *value {
                *value = StateValue::Flag(bit == 1);
            }
        }
        let mut part = names::part_named(name, states);
        Codec::Read(states).part(&mut part);
        let kept = if matches!(part, Part::Plain { .. }) {
            std::mem::take(states)
        } else {
            let is_head = matches!(part, Part::DragonHead { .. });
            let is_kept = |key: &String, _: &mut StateValue| {
                key == WATERLOGGED || (is_head && key == HEAD_ROTATION)
            };
            states.extract_if(.., is_kept).collect()
        };
        Self {
            part,
            skin: Skin::new(names::resting_name(name), kept),
        }
    }

    /// Its Bedrock name in its present state, without `minecraft:`.
    pub fn bedrock_name(self) -> &'static str {
        names::name_in_state(self.skin.name(), self.part)
    }

    /// Its Bedrock states, as version 1.21.60 spells them.
    pub fn bedrock_states(mut self) -> States {
        let mut states = self.skin.states().clone();
        Codec::Write(&mut states).part(&mut self.part);
        states
    }
}
