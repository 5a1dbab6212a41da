//! Block names and decorative states, stored once so that cells stay small and `Copy`.

use std::{
    fmt,
    sync::{LazyLock, Mutex},
};

use rustc_hash::FxHashSet;

use crate::world::States;

/// A block's name with the states that no circuit can see, such as a wood's axis.
#[derive(Clone, Copy, Eq)]
pub struct Appearance(&'static (String, States));

impl Appearance {
    /// The appearance with this name, given without `minecraft:`, and these states.
    pub fn new(name: &str, states: States) -> Self {
        static KNOWN: LazyLock<Mutex<FxHashSet<&(String, States)>>> = LazyLock::new(Mutex::default);
        let wanted = (name.to_owned(), states);
        let mut known = KNOWN.lock().expect("interning does not panic");
        Self(known.get(&wanted).copied().unwrap_or_else(|| {
            let kept = &*Box::leak(Box::new(wanted));
            known.insert(kept);
            kept
        }))
    }

    /// The appearance with this name and no states.
    pub fn named(name: &str) -> Self {
        Self::new(name, States::new())
    }

    /// The name. A block whose name changes with its state has that of its state at rest.
    pub fn name(self) -> &'static str {
        &self.0.0
    }

    /// The decorative states.
    pub fn states(self) -> &'static States {
        &self.0.1
    }
}

impl PartialEq for Appearance {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl std::hash::Hash for Appearance {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl fmt::Debug for Appearance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
