//! The probes' waveforms, thinned to what a diagram can show.

use std::{ops::Range, path::PathBuf};

use bevy::prelude::*;
use itertools::Itertools;

use super::{DebuggerPanel, Driver, Tab};
use crate::{
    analysis::{self, Moment, Probe, Signal},
    formats::Output,
    sandbox::{Notice, Worker, WorkerApp, driver::Shell, worker::Outbox},
};

/// With more changes in sight than this, they are merged into as many columns.
const COLUMNS: u64 = 600;

pub(super) fn plugin(app: &mut App) {
    app.share::<Span>().publish(read);
}

/// The moments that the diagram shows.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Span {
    /// Where they start, unless they follow the present.
    pub start: Option<f64>,
    /// How many there are.
    pub length: f64,
}

impl Default for Span {
    fn default() -> Self {
        Self {
            start: None,
            length: 200.0,
        }
    }
}

/// The probes, with the part of their waveforms that is in sight.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Waves {
    /// The moments in sight.
    pub span: Range<f64>,
    /// The present.
    pub now: Moment,
    /// One for each probe.
    pub traces: Vec<Trace>,
}

/// One probe.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// Its name and tiles.
    pub signal: Signal,
    /// The bits in its values.
    pub width: usize,
    /// Its present value, if the diagram is in front.
    pub value: Option<u64>,
    /// Stretches of one value. One with no value changes too often to draw.
    pub runs: Vec<(Range<Moment>, Option<u64>)>,
}

fn read(panel: Res<DebuggerPanel>, span: Res<Span>, mut driver: Driver) -> Waves {
    let (debugger, _) = driver.parts();
    let trace = |probe: &Probe| Trace {
        signal: probe.signal.clone(),
        width: probe.width(),
        value: None,
        runs: Vec::new(),
    };
    if !panel.shows(Tab::Waves) || debugger.probes().is_empty() {
        return Waves {
            traces: debugger.probes().iter().map(trace).collect(),
            ..default()
        };
    }
    let (now, last) = (debugger.now(), *debugger.reach().end());
    // Another build, or an edit after a rewind, may have taken away the moments that were in sight.
    let start = span
        .start
        .filter(|&start| start <= (last + 1) as f64)
        .unwrap_or(now as f64 + 1.0 - span.length * 0.95)
        .max(0.0);
    let sight = start as Moment..((start + span.length).ceil() as Moment).min(last + 1);
    let traces = debugger.probes().iter().map(|probe| Trace {
        value: probe.value_at(now),
        runs: runs(probe, sight.clone()),
        ..trace(probe)
    });
    Waves {
        span: start..start + span.length,
        now,
        traces: traces.collect(),
    }
}

fn runs(probe: &Probe, sight: Range<Moment>) -> Vec<(Range<Moment>, Option<u64>)> {
    let changes = probe.changes(sight.clone());
    let edges = if changes.len() as u64 <= COLUMNS {
        changes.map(|(moment, _)| moment).collect_vec()
    } else {
        sight
            .clone()
            .step_by((sight.end - sight.start).div_ceil(COLUMNS) as usize)
            .collect()
    };
    let edges = itertools::chain!([sight.start], edges, [sight.end]).tuple_windows();
    let runs = edges
        .filter(|(from, to)| from < to)
        .filter_map(|(from, to)| match probe.changes(from + 1..to).len() {
            0 => Some((from..to, Some(probe.value_at(from)?))),
            _ => Some((from..to, None)),
        });
    let join = |a: (Range<Moment>, Option<u64>), b: (Range<Moment>, Option<u64>)| {
        if a.1 == b.1 {
            Ok((a.0.start..b.0.end, a.1))
        } else {
            Err((a, b))
        }
    };
    runs.coalesce(join).collect()
}

/// Writes the probes' waveforms as a value change dump.
pub(in crate::sandbox) fn export_vcd(worker: &Worker, path: PathBuf) {
    worker.attempt(move |world| {
        let mut shell = world.resource_mut::<Shell>();
        let debugger = shell.debugger();
        Output::Waveforms.write(&path, |out| {
            analysis::write_vcd(out, debugger.probes(), debugger.now())
        })?;
        let truncations = Vec::from_iter(debugger.probes().iter().filter_map(Probe::truncation));
        let outbox = world.resource::<Outbox>();
        outbox.event(Notice::Done(format!("Saved {}", path.display())));
        (truncations.into_iter()).for_each(|notice| outbox.event(Notice::Warning(notice)));
        Ok(())
    });
}
