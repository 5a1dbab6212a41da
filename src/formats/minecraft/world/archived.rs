//! The worlds in an archive, and which of them a path means.

use std::{collections::BTreeMap, io::Read, path::Path};

use super::{Choice, Files};
use crate::formats::{
    archive::Match,
    error::{Cause, Result},
    limits,
};

/// The files of the worlds that have been met so far, by their folders.
#[derive(Default)]
pub struct Archived(BTreeMap<String, Files>);

impl Archived {
    /// Keeps a file if it is part of a world, and returns its size.
    pub fn add(&mut self, path: &str, entry: &mut dyn Read) -> Result<Option<usize>> {
        let Some((world, place)) = Files::place_of(path) else {
            return Ok(None);
        };
        let bytes = limits::IN_MEMORY.read_all(entry)?;
        let size = bytes.len() + path.len();
        let files = self
            .0
            .entry(world.to_string_lossy().into_owned())
            .or_default();
        files.add(place, bytes);
        Ok(Some(size))
    }

    fn worlds(&self) -> impl Iterator<Item = (&String, &Files)> {
        self.0.iter().filter(|(_, files)| files.is_world())
    }

    /// The names of those that are in folders.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.worlds()
            .map(|(name, _)| name.clone())
            .filter(|name| !name.is_empty())
    }

    /// The world that the rest of a path means, unless it means one of the archive's other builds.
    /// `fitting` are those whose names fit it.
    pub fn choose(
        &self,
        wanted: Option<&str>,
        fitting: Vec<String>,
    ) -> Result<Option<(&Files, Choice)>> {
        let whole = wanted.unwrap_or_default();
        let (folder, last) = whole.rsplit_once('/').unwrap_or(("", whole));
        let (name, choice) = match Choice::parse(last) {
            Some(choice) if !self.names().any(|name| name == whole) => (folder, choice),
            _ => (whole, Choice::All),
        };
        if let Some(files) = self
            .0
            .get(name)
            .filter(|it| it.is_world() && !name.is_empty())
        {
            return Ok(Some((files, choice)));
        }
        if wanted.is_some() && !fitting.is_empty() {
            return Ok(None);
        }
        let name = Some(name).filter(|name| !name.is_empty());
        let worlds = Vec::from_iter(
            self.worlds()
                .filter(|(own, _)| Match::of(own, name).is_some()),
        );
        // A world's own structures are no rivals of it.
        let is_apart = |build: &String| {
            !self
                .worlds()
                .any(|(own, _)| Path::new(build).starts_with(own))
        };
        let others = Vec::from_iter(fitting.into_iter().filter(is_apart));
        match worlds[..] {
            [] if self.0.get("").is_some_and(Files::is_world) => Choice::of(wanted).map(|_| None),
            [] => Ok(None),
            [(_, files)] if others.is_empty() => Ok(Some((files, choice))),
            // No name could choose the one that is in no folder.
            [(own, files), ..] if own.is_empty() => Ok(Some((files, choice))),
            _ => Err(Cause::SeveralBuilds(
                worlds
                    .iter()
                    .map(|&(name, _)| name.clone())
                    .chain(others)
                    .collect(),
            )),
        }
    }
}
