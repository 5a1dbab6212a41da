//! A written `.mcstructure` as an independent NBT library reads it, and ways to make one.

use itertools::Itertools;
use nbtx::Value;
use tickloom::{
    command::Session,
    progress::Progress,
    sim::Simulation,
    world::{
        Build, Engine, Pos, Region, StateValue, States,
        minecraft::{self, BLOCK_VERSION, is_bedrock_block},
    },
};

use crate::{
    structure::{at, parse},
    support::*,
};

/// Its positions are those of the build that was saved.
pub struct Written {
    root: Value,
    pub area: Region,
}

fn int(value: &Value) -> i32 {
    match value {
        Value::Int(number) => *number,
        other => panic!("{other:?} is no int"),
    }
}

impl Written {
    /// Saves a build that has no place in the game's world yet.
    pub fn of(build: &Build) -> Self {
        let root = parse(&saved_bytes(build, "a.mcstructure"));
        let triple = |root: &Value, name| {
            let [x, y, z] = [0, 1, 2].map(|nth| int(at(root, &format!("{name}/{nth}"))));
            Pos::new(x, y, z)
        };
        let origin = |root: &Value| triple(root, "structure_world_origin");
        let before = build.native.get("mcstructure");
        let before = before.map_or(Pos::default(), |file| origin(&parse(file)));
        let area = Region::sized(origin(&root) - before, triple(&root, "size"));
        Self { root, area }
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        self.area.positions()
    }

    fn index(&self, pos: Pos) -> i32 {
        let (offset, size) = (pos - self.area.min, self.area.size());
        (offset.x * size.y + offset.y) * size.z + offset.z
    }

    fn entry(&self, layer: usize, pos: Pos) -> Option<&Value> {
        let path = format!("structure/block_indices/{layer}/{}", self.index(pos));
        let place = self
            .area
            .contains(pos)
            .then(|| int(at(&self.root, &path)))?;
        let path = format!("structure/palette/default/block_palette/{place}");
        (place >= 0).then(|| at(&self.root, &path))
    }

    fn name_in(&self, layer: usize, pos: Pos) -> &str {
        match self.entry(layer, pos).map(|entry| at(entry, "name")) {
            Some(Value::String(name)) => name.trim_start_matches("minecraft:"),
            _ => "air",
        }
    }

    pub fn name(&self, pos: Pos) -> &str {
        self.name_in(0, pos)
    }

    pub fn is_in_water(&self, pos: Pos) -> bool {
        self.name_in(1, pos) == "water"
    }

    pub fn version(&self, pos: Pos) -> i32 {
        int(at(self.entry(0, pos).unwrap(), "version"))
    }

    pub fn states(&self, pos: Pos) -> States {
        let Some(Value::Compound(states)) = self.entry(0, pos).map(|it| at(it, "states")) else {
            return States::new();
        };
        let typed = |value: &Value| match value {
            Value::Byte(bit @ (0 | 1)) => StateValue::Flag(*bit == 1),
            Value::String(word) => StateValue::Word(word.clone()),
            other => StateValue::Number(int(other)),
        };
        let states = states.iter();
        States::from_iter(states.map(|(key, value)| (key.clone(), typed(value))))
    }

    /// A block's name and states.
    pub fn text(&self, pos: Pos) -> String {
        let states = self.states(pos).into_iter();
        let states = states.map(|(key, value)| format!(" {key}={value}"));
        format!("{}{}", self.name(pos), String::from_iter(states))
    }

    pub fn entity(&self, pos: Pos) -> &Value {
        let all = at(&self.root, "structure/palette/default/block_position_data");
        at(all, &format!("{}/block_entity_data", self.index(pos)))
    }

    #[track_caller]
    pub fn assert_valid(&self) {
        for pos in self.positions() {
            let is_valid = is_bedrock_block(self.name(pos), &self.states(pos));
            assert!(is_valid, "{} at {pos}", self.text(pos));
            assert_eq!(self.version(pos), BLOCK_VERSION);
        }
    }
}

/// Checks that a build's blocks, items and texts come back from a structure, lifted onto its floor
/// if it needs one.
#[track_caller]
pub fn assert_survives(build: &Build) {
    let again = reloaded(build, "a.mcstructure");
    let build = &build.clone().converted(tickloom::world::Edition::Bedrock);
    let height = |build: &Build| build.grid.bounds().unwrap().max.y;
    let lift = Pos::new(0, height(&again) - height(build), 0);
    let stored = |build: &Build, pos| {
        let block = build.grid.block(pos).minecraft();
        let stored = block.and_then(minecraft::Block::stored).unwrap();
        (block.unwrap().part, stored.name, stored.states)
    };
    let contents = |build: &Build, pos| {
        let data = build.grid.data(pos).cloned().unwrap_or_default();
        (data.items, data.text)
    };
    let mut compared = std::collections::HashSet::new();
    for (pos, cell) in build.grid.cells() {
        if compared.insert((cell.block, again.grid.block(pos + lift))) {
            assert_eq!(stored(&again, pos + lift), stored(build, pos));
        }
        assert_eq!(contents(&again, pos + lift), contents(build, pos));
    }
    let above_floor = again.grid.cells().filter(|(pos, _)| pos.y >= lift.y);
    assert_eq!(above_floor.count(), build.grid.cells().count());
}

/// A build after some commands, and the last one's reply or error.
pub fn after(build: Build, lines: &[&str]) -> (Build, String) {
    let (mut session, mut sim) = (Session::default(), Simulation::new(build, Engine::Fast));
    let mut reply = Ok(Vec::new());
    for line in lines {
        reply.unwrap();
        reply = session.execute(&mut sim, line, &Progress::default());
    }
    let reply = reply.map_or_else(|error| format!("error: {error}"), |lines| lines.concat());
    (sim.snapshot(), reply)
}

/// A Java structure with a row of blocks such as `snow[layers=2]`, and their block entities.
pub fn java_row(version: i32, row: &[(&str, Option<fastnbt::Value>)]) -> Vec<u8> {
    let palette = row.iter().map(|(text, _)| {
        let (name, states) = text.split_once('[').unwrap_or((text, ""));
        let states = states.trim_end_matches(']').split(',');
        let states = states.filter_map(|state| state.split_once('='));
        let states: std::collections::HashMap<_, _> = states.collect();
        fastnbt::nbt!({"Name": format!("minecraft:{name}"), "Properties": states})
    });
    let blocks = row.iter().zip(0..).map(|((_, entity), x)| match entity {
        Some(entity) => fastnbt::nbt!({"pos": [x, 0, 0], "state": x, "nbt": entity}),
        None => fastnbt::nbt!({"pos": [x, 0, 0], "state": x}),
    });
    gzip(&big_endian(&fastnbt::nbt!({
        "DataVersion": version,
        "size": [row.len() as i32, 1, 1],
        "palette": palette.collect_vec(),
        "blocks": blocks.collect_vec(),
    })))
}
