//! What the scene is told after a step: states, contact points, reactions and events.

mod contacts;
mod marks;
mod results;

pub(super) use contacts::ContactReports;
pub(super) use marks::mark_contacts;
pub(super) use results::{count, drop_events_of_destroyed, prepare, report_bodies, report_reactions};
