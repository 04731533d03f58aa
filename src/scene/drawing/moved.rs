//! The record of what is drawn somewhere new, so that neither the host nor a query has to look at every body.

use super::slack::Slack;
use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, Image, IndexSet, Mutex};
use std::sync::OnceLock;

/// The bodies that have moved too, and are listed only once the host asks.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unlisted {
    None,
    RolledBack,
    #[default]
    All,
}

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Moved {
    /// Written or stopped since the host last asked. Awake bodies are found in the history instead.
    #[scratch]
    pub listed: IndexSet<BodyIndex>,
    #[scratch]
    pub unlisted: Unlisted,
    /// The shown instant or the history has changed since the host last asked.
    pub has_time_passed: bool,
    /// Brought up to date by the first query on drawn poses after a change.
    #[scratch]
    slack: OnceLock<Box<Slack>>,
    /// Where it is until then.
    #[scratch]
    stale_slack: Mutex<Option<Box<Slack>>>,
}

impl Moved {
    #[inline]
    pub fn insert(&mut self, body: BodyIndex) {
        self.listed.insert(body);
        if let Some(slack) = self.outdate_slack().filter(|slack| slack.is_mostly_known) {
            slack.due.insert(body);
        }
    }

    /// Any body that is smoothed may have moved.
    pub fn note_time_passed(&mut self) {
        self.has_time_passed = true;
        self.outdate_slack().into_iter().for_each(|slack| slack.is_mostly_known = false);
    }

    pub fn remove_collider(&mut self, collider: ColliderIndex) {
        self.outdate_slack().into_iter().for_each(|slack| slack.remove(collider));
    }

    /// After a restore, the slots that it knows may be gone.
    pub fn forget_slack(&mut self) {
        (self.slack, self.stale_slack) = Default::default();
    }

    /// If it is stale, `update` is given it first.
    pub fn slack(&self, update: impl FnOnce(&mut Slack)) -> &Slack {
        self.slack.get_or_init(|| {
            let mut slack = self.stale_slack.lock().take().unwrap_or_default();
            update(&mut slack);
            slack
        })
    }

    #[inline]
    fn outdate_slack(&mut self) -> Option<&mut Slack> {
        if self.slack.get_mut().is_some() {
            *self.stale_slack.get_mut() = self.slack.take();
        }
        self.stale_slack.get_mut().as_deref_mut()
    }
}
