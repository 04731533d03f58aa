//! The host's callbacks around each step.

use crate::base::{Id, IdKind, Result, Slots, typed_index};
use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

/// Takes the step's number and its length in seconds.
pub(crate) type Hook = Arc<dyn Fn(u64, f64) + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    BeforeStep,
    AfterStep,
}

/// Phase, the host's order, and the order of adding.
type Rank = (Phase, i32, u64);

typed_index! {
    struct HookIndex;
}

pub(crate) struct Hooks {
    ranks: Slots<HookIndex, Rank>,
    by_rank: BTreeMap<Rank, Hook>,
    added: u64,
}

/// A walk over the hooks of one phase that holds no borrow, since a hook may add and remove hooks. Those added during
/// the walk are left out.
pub(super) struct Walk {
    after: Rank,
    added: u64,
}

impl Hooks {
    pub(super) fn new(owner: u16) -> Self {
        Self { ranks: Slots::new(IdKind::Hook, owner), by_rank: BTreeMap::new(), added: 0 }
    }

    pub fn add(&mut self, phase: Phase, order: i32, hook: Hook) -> Result<Id> {
        let rank = (phase, order, self.added + 1);
        let index = self.ranks.insert(rank)?;
        self.added += 1;
        self.by_rank.insert(rank, hook);
        Ok(self.ranks.id(index))
    }

    pub fn remove(&mut self, id: Id) -> Result<()> {
        let index = self.ranks.check(id, "hook")?;
        self.by_rank.remove(&self.ranks[index]);
        self.ranks.remove(index);
        self.ranks.recycle();
        Ok(())
    }

    pub(super) fn has(&self, phase: Phase) -> bool {
        self.by_rank.range((phase, i32::MIN, 0)..).next().is_some_and(|(rank, _)| rank.0 == phase)
    }

    pub(super) fn walk(&self, phase: Phase) -> Walk {
        Walk { after: (phase, i32::MIN, 0), added: self.added }
    }

    pub(super) fn next(&self, walk: &mut Walk) -> Option<Hook> {
        let later = self.by_rank.range((Bound::Excluded(walk.after), Bound::Unbounded));
        let (&rank, hook) =
            later.take_while(|(rank, _)| rank.0 == walk.after.0).find(|(rank, _)| rank.2 <= walk.added)?;
        walk.after = rank;
        Some(hook.clone())
    }
}
