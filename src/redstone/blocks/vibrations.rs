//! Carries vibrations to the sculk that hears them.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{Circuit, Kind, nearby::Nearby};
use crate::world::{Dir, Pos, Sound, Tick, Vibration, minecraft::Strength};

/// The blocks that hear, and the one vibration that is on its way to each.
#[derive(Clone, Debug, Default)]
pub struct Vibrations {
    pub listeners: Nearby,
    /// Each with the tick in which it arrives, and that in which it set out if that may be this one.
    travelling: BTreeMap<Pos, (Vibration, Tick, Option<Tick>)>,
}

impl Vibrations {
    #[inline]
    pub fn is_quiet(&self) -> bool {
        self.travelling.is_empty()
    }

    pub fn cancel(&mut self, to: Pos) {
        self.travelling.remove(&to);
    }

    pub fn resume(&mut self, saved: &[Vibration], now: Tick) {
        let entries = saved
            .iter()
            .map(|&it| (it.to, (it, now + it.ticks.into(), None)));
        self.travelling = entries.collect();
    }

    pub fn describe(&self, now: Tick) -> Vec<Vibration> {
        let left = |&(vibration, due, _): &(Vibration, Tick, _)| Vibration {
            ticks: due.0.saturating_sub(now.0) as u8,
            ..vibration
        };
        self.travelling.values().map(left).collect()
    }
}

impl Circuit<'_> {
    /// Sends a vibration to all that listen for it. Of those in one tick, each takes the nearest,
    /// then the highest, then the first.
    pub fn vibrate(&mut self, from: Pos, frequency: Strength, by_player: bool) {
        for id in self.blocks.vibrations.listeners.around(from).to_vec() {
            let (to, range) = (self.graph[id].pos, self.part(id).hearing().unwrap_or(0));
            let Pos { x, y, z } = to - from;
            let squared = x * x + y * y + z * z;
            // In its own cell it hears only what steps or lands on it.
            let is_own =
                to == from && !(Sound::Step.into()..=Sound::Landing.into()).contains(&frequency);
            if is_own || squared > i32::from(range).pow(2) {
                continue;
            }
            let distance = squared.isqrt() as u8;
            let ticks = distance.max(1);
            let new = Vibration {
                to,
                frequency,
                distance,
                ticks,
                by_player,
            };
            let rank = |it: &Vibration| (it.distance, Reverse(it.frequency));
            let rival = self.blocks.vibrations.travelling.get(&to);
            let wins = rival
                .is_none_or(|(old, _, sent)| *sent == Some(self.now) && rank(&new) < rank(old));
            let (part, at) = self.at(id, None);
            if wins && part.listens_for(new, &at) && !self.is_muffled(from, to) {
                let entry = (new, self.now + ticks.into(), Some(self.now));
                self.blocks.vibrations.travelling.insert(to, entry);
            }
        }
    }

    /// Lets the vibrations that are due arrive.
    pub fn deliver_vibrations(&mut self) {
        let now = self.now;
        let due =
            (self.blocks.vibrations.travelling).extract_if(.., |_, &mut (_, due, _)| due <= now);
        for (pos, (vibration, ..)) in Vec::from_iter(due) {
            if let Some(id) = self.slot(pos).node() {
                let (part, at) = self.at(id, None);
                part.hear(vibration, &mut at.caused_by_player(vibration.by_player));
            }
        }
    }

    /// Whether wool is in the way of all six lines that start just off the centre of a cell.
    fn is_muffled(&self, from: Pos, to: Pos) -> bool {
        let is_wool = |pos| {
            let slot = self.slot(pos);
            slot.kind == Kind::Plain && self.blocks.board.plain(slot).is_wool
        };
        (Dir::ALL.into_iter()).all(|nudge| crossed(from, nudge, to).any(is_wool))
    }
}

/// The cells on a line to the centre of one cell, from a thousandth off the centre of another.
fn crossed(from: Pos, nudge: Dir, to: Pos) -> impl Iterator<Item = Pos> {
    const CELL: i64 = 1000;
    let axes = |pos: Pos| [pos.x, pos.y, pos.z].map(i64::from);
    let (span, nudge) = (axes(to - from), axes(nudge.offset()));
    // On each axis: how far the line has gone at its next border, and how far it goes in all.
    let mut borders: [(i64, i64); 3] = std::array::from_fn(|axis: usize| {
        let off = nudge[axis] * span[axis].signum();
        (CELL / 2 - off, span[axis].abs() * CELL - off)
    });
    std::iter::successors(Some(from), move |&at| {
        let ahead = (0..3).filter(|&axis| borders[axis].0 < borders[axis].1);
        let sooner = |&a: &usize, &b: &usize| {
            (borders[a].0 * borders[b].1).cmp(&(borders[b].0 * borders[a].1))
        };
        let axis: usize = ahead.min_by(sooner)?;
        borders[axis].0 += CELL;
        let step = |own: usize| {
            if own == axis {
                span[own].signum() as i32
            } else {
                0
            }
        };
        Some(at + Pos::new(step(0), step(1), step(2)))
    })
}
