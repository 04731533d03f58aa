//! Rays, shape casts, overlaps, contacts and closest points, which the host may ask for at any time, also while steps
//! run.
//!
//! The trees follow the store's log. A query reads them, the store and, if it looks at what is drawn, the drawn poses.

mod broad_phase;
mod search;
mod trees;

pub(crate) use search::{ClosestPoint, Contact, Filter, Hit, Queries};
pub(super) use trees::QueryTrees;
