//! Logic sensors, which answer to the time of day, a player or liquid.

use super::{plates::trip_for_player, prelude::*};
use crate::world::{Countdown, Liquid};

pub const TILES: &[Kind] =
    &[tile(423, "sensor", (1, 1), Behaviour::Sensor, floats).states(&[SENSES])];

const SENSES: Choice = Choice::row(
    "senses",
    &["day", "night", "player", "water", "lava", "honey", "liquid"],
);

/// The Terraria ticks for which a liquid sensor stays on after running dry.
const DRYING_TICKS: u16 = 15;

/// What a logic sensor answers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names are the game's")]
pub enum Sense {
    Day,
    Night,
    Player,
    Water,
    Lava,
    Honey,
    Liquid,
}

impl Sense {
    /// Whether this liquid turns it on.
    pub fn feels(self, liquid: LiquidKind) -> bool {
        matches!(
            (self, liquid),
            (Self::Liquid, _)
                | (Self::Water, LiquidKind::Water)
                | (Self::Lava, LiquidKind::Lava)
                | (Self::Honey, LiquidKind::Honey)
        )
    }
}

impl Tile {
    /// What it senses, if it is a logic sensor.
    pub fn sense(self) -> Option<Sense> {
        (self.id == TileId::SENSOR).then(|| variant(self.frame.row()))
    }
}

impl Family for behaves::Sensor {
    const DESCRIPTION: &str = "Pulses on day, night, a marker above it, or liquid.";
    const ROLES: Roles = Roles::TRIGGER;
    const RESPONSE: Response = Response::None;
    const SENSES: bool = true;

    fn hit(self, _: TileHit, _: &mut Board) {}

    /// A sensor that is placed silently takes the state of what it sees. One that is broken while
    /// on pulses as if it had turned off, unless it is put back first.
    fn edited(self, at: Pos, before: Block, board: &mut Board) {
        let (old, new) = (sensor(before), sensor(board.grid.block(at)));
        if old.map(|(_, sense)| sense) == new.map(|(_, sense)| sense) {
            return;
        }
        if let Some((sensor, sense)) = new {
            let on = sees(sense, at, board).unwrap_or(sensor.is_on() == Some(true));
            board.grid.set_block(at, sensor.switched(on));
            let broken = &mut board.devices.state.broken_sensors;
            if on && broken.get(&at) == Some(&sense) {
                broken.remove(&at);
            }
        }
        if let Some((sensor, sense)) = old
            && sensor.is_on() == Some(true)
            && pulses_when_turned_off(sense)
        {
            board.devices.state.broken_sensors.insert(at, sense);
        }
    }

    fn flip(self, _: Tile) -> Option<Flip> {
        Some(X(18))
    }
}

/// Pulses from where the sensors stood that were broken while on.
pub fn pulse_broken<'a>(cx: &mut impl Context<'a>) {
    for (at, sense) in std::mem::take(&mut cx.board().devices.state.broken_sensors) {
        trip_for(sense, at, cx);
    }
}

/// Runs one Terraria tick of all the world's sensors, whose positions are sorted.
pub fn update<'a>(sensors: &[Pos], cx: &mut impl Context<'a>) {
    let drying = &mut cx.board().devices.state.drying_sensors;
    drying.retain(|entry| sensors.binary_search(&entry.at).is_ok());
    for &at in sensors {
        let board = cx.board();
        let Some((sensor, sense)) = sensor(board.grid.block(at)) else {
            continue;
        };
        let was_on = sensor.is_on() == Some(true);
        let on = sees(sense, at, board).unwrap_or_else(|| stays_wet(sense, at, was_on, board));
        if on != was_on {
            board.grid.set_block(at, sensor.switched(on));
            if on || pulses_when_turned_off(sense) {
                trip_for(sense, at, cx);
            }
        }
    }
}

fn sensor(block: Block) -> Option<(Tile, Sense)> {
    let tile = block.tile()?;
    Some((tile, tile.sense()?))
}

fn pulses_when_turned_off(sense: Sense) -> bool {
    !matches!(sense, Sense::Day | Sense::Night)
}

fn trip_for<'a>(sense: Sense, at: Pos, cx: &mut impl Context<'a>) {
    if sense == Sense::Player {
        trip_for_player(at, cx);
    } else {
        cx.trip(at.into());
    }
}

/// Whether a sensor sees its day, night or player, unless it is one that feels liquid.
fn sees(sense: Sense, at: Pos, board: &Board) -> Option<bool> {
    let above = Region::between(at + Pos::flat(-2, -10), at + Pos::flat(2, -1));
    let night = board.devices.state.night;
    match sense {
        Sense::Day => Some(!night),
        Sense::Night => Some(night),
        Sense::Player => Some(board.devices.players().any(|player| above.contains(player))),
        Sense::Water | Sense::Lava | Sense::Honey | Sense::Liquid => None,
    }
}

/// Whether a liquid sensor is on, which it stays for a moment after running dry.
fn stays_wet(sense: Sense, at: Pos, was_on: bool, board: &mut Board) -> bool {
    let counts = |it: Liquid| it.amount > 0 && sense.feels(it.kind);
    let wet = board.grid.get(at).liquid.is_some_and(counts);
    let drying = &mut board.devices.state.drying_sensors;
    let left = drying
        .extract_if(.., |entry| entry.at == at)
        .last()
        .map_or(DRYING_TICKS, |entry| entry.left);
    let lingers = was_on && !wet && left > 0;
    drying.extend(lingers.then(|| Countdown { at, left: left - 1 }));
    wet || lingers
}
