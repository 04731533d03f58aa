//! Life on a moving carrier. A ride is plain data, which `play` turns into a record for a family to judge.

mod acts;
mod build;
mod compare;
mod course;
mod pilot;
mod play;
mod record;
mod ride;
pub mod rough;
mod speeds;
pub mod steady;
mod thing;
mod trace;

pub use build::build;
pub use play::drive;
pub use ride::Ride;

use crate::report::print;
use crate::simulation::IS_TRACED;
use crate::verdict::Verdict;

/// Groups the failures by law, for the report. That shows the first of each law, so a trace lists them all.
fn finish(mut verdict: Verdict) -> Verdict {
    verdict.failures.sort_by_key(|failure| failure.law);
    if *IS_TRACED {
        verdict.failures.iter().for_each(|failure| print(&format!("breaks {:?}: {}", failure.law, failure.detail)));
    }
    verdict
}
