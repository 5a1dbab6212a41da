//! A set of nodes that are waiting for something.

use crate::world::NodeId;

/// Adding and taking cost the same however many nodes there are.
#[derive(Clone, Debug, Default)]
pub struct Worklist {
    waiting: Vec<NodeId>,
    listed: Vec<bool>,
}

impl Worklist {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn push(&mut self, id: NodeId) {
        if self.listed.len() <= id.index() {
            self.listed.resize(id.index() + 1, false);
        }
        if !std::mem::replace(&mut self.listed[id.index()], true) {
            self.waiting.push(id);
        }
    }

    /// Takes the node that joined last.
    pub fn pop(&mut self) -> Option<NodeId> {
        let id = self.waiting.pop()?;
        self.listed[id.index()] = false;
        Some(id)
    }

    /// Takes every node.
    pub fn drain(&mut self) -> impl Iterator<Item = NodeId> {
        std::iter::from_fn(|| self.pop())
    }
}

impl Extend<NodeId> for Worklist {
    fn extend<I: IntoIterator<Item = NodeId>>(&mut self, ids: I) {
        ids.into_iter().for_each(|id| self.push(id));
    }
}
