//! Joints as data. The solver enforces them.

mod edits;
mod records;
mod store;

pub(crate) use records::{AxisRecord, MAX_CLOSING_SPEED, Needs, Pivot, Rules};
pub(crate) use store::{Joint, JointSlot, JointView, JointWalk, Joints, SolvedJoints};
