//! The record of what is drawn somewhere new, so that neither the host nor a query has to look at every body.

use crate::base::{BodyIndex, CloneInPlace, ColliderIndex, IndexSet};
use crate::math::Bounds;
use once_cell::sync::OnceCell;
use parking_lot::Mutex;

/// How the drawn poses differ from those in the query trees.
#[derive(Default)]
pub(crate) struct Slack {
    /// No collider but the strays is drawn farther than this from its pose.
    pub margin: f32,
    /// With their drawn bounds; sorted.
    pub strays: Vec<(ColliderIndex, Bounds)>,
    /// Those that may be drawn off their pose.
    pub(super) bodies: IndexSet<BodyIndex>,
}

#[derive(CloneInPlace, Default)]
pub(super) struct Moved {
    /// Written or stopped since the host last asked. Awake bodies are found in the history instead.
    pub listed: IndexSet<BodyIndex>,
    /// The shown instant or the history has changed since the host last asked.
    pub has_time_passed: bool,
    /// Worked out by the first query on drawn poses after a change.
    #[scratch]
    slack: OnceCell<Slack>,
    /// The last one, kept for its memory.
    #[scratch]
    spare_slack: Mutex<Slack>,
}

impl Moved {
    pub fn insert(&mut self, body: BodyIndex) {
        self.listed.insert(body);
        self.forget_slack();
    }

    /// Any body that is smoothed may have moved.
    pub fn note_time_passed(&mut self) {
        self.has_time_passed = true;
        self.forget_slack();
    }

    /// If it is not known, `measure` is given an old one to fill in.
    pub fn slack(&self, measure: impl FnOnce(Slack) -> Slack) -> &Slack {
        self.slack.get_or_init(|| {
            let old = std::mem::take(&mut *self.spare_slack.lock());
            measure(old)
        })
    }

    fn forget_slack(&mut self) {
        if let Some(slack) = self.slack.take() {
            *self.spare_slack.get_mut() = slack;
        }
    }
}
