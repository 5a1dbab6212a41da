//! The commands, one topic a file.

mod building;
mod computer;
mod debugging;
mod expecting;
mod files;
mod measuring;
mod player;
mod reading;
mod rules;
mod signals;
mod time;
mod timeline;
mod wirehead;

pub(super) use expecting::{Standing, check_standing, decide_standing};
pub(super) use files::continue_inline_world;
pub(super) use signals::TruthTable;
pub(super) use wirehead::{ClockMonitor, report_finished_clock};

use super::Verb;

/// Every topic's title and commands, in the order of `help`.
pub(super) const TOPICS: &[(&str, &[Verb])] = &[
    ("Time", time::VERBS),
    ("Player actions", player::VERBS),
    ("Reading", reading::VERBS),
    ("Building", building::VERBS),
    ("Editions", rules::VERBS),
    ("Signals", signals::VERBS),
    ("Expectations", expecting::VERBS),
    ("Machines", computer::VERBS),
    ("Measuring", measuring::VERBS),
    ("Debugging", debugging::VERBS),
    ("The timeline", timeline::VERBS),
    ("WireHead's console", wirehead::VERBS),
    ("Files and help", files::VERBS),
];
