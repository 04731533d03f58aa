//! Finding an assembly, and measuring how far a teleport would tear the joints that lead out of it.

use crate::base::limits::MAX_COORDINATE;
use crate::base::{BodyIndex, Error, IndexSet, JointIndex, Result, TypedIndex};
use crate::exchange::TWIST;
use crate::math::{Pose, Real};
use crate::scene::store::{Drive, Store};
use glam::Vec3;

/// Metres and radians past its limits at which a joint is torn. With less, a host that drags a body by small teleports
/// would move all that hangs on it rigidly; with more, a joint that snaps shut throws its bodies hard.
const TORN: [f32; 2] = [0.25, 1.0];

/// Lists `first` and then the rest of its assembly, leaving out the dynamic bodies that `may_join` refuses.
pub(super) fn gather(
    store: &Store,
    first: BodyIndex,
    members: &mut IndexSet<BodyIndex>,
    may_join: impl Fn(BodyIndex) -> bool,
) {
    members.insert(first);
    let mut next = 0;
    while let Some(&body) = members.members().get(next) {
        next += 1;
        let partners = store.partners(body).map(|(_, other)| other);
        let joined = partners.filter(|&other| is_dynamic(store, other) && may_join(other));
        joined.chain(store.children(body).iter().copied()).for_each(|other| _ = members.insert(other));
    }
}

pub(super) fn is_dynamic(store: &Store, body: BodyIndex) -> bool {
    body != BodyIndex::NONE && store.drive(body) == Drive::Dynamic
}

/// The joints between the members and other things that pull on a dynamic body.
pub(super) fn outer_joints(store: &Store, members: &IndexSet<BodyIndex>) -> impl Iterator<Item = JointIndex> {
    members.members().iter().flat_map(move |&body| {
        let leads_out =
            move |other: BodyIndex| !members.contains(other) && (is_dynamic(store, body) || is_dynamic(store, other));
        store.partners(body).filter_map(move |(joint, other)| leads_out(other).then_some(joint))
    })
}

/// How far a joint is past its limits with its bodies where `pose` has them, as a share of `TORN`.
fn tear_at(store: &Store, joint: JointIndex, pose: impl Fn(BodyIndex) -> Pose) -> f32 {
    let [linear, angular] = store.joint_position_at(joint, pose);
    let excess = |values: Vec3, first: usize| {
        let rules = [0, 1, 2].map(|axis| store.joint_axis(joint, first + axis));
        let (lower, upper) = (rules.map(|rule| rule.lower), rules.map(|rule| rule.upper));
        values.distance(values.clamp(lower.into(), upper.into()))
    };
    (excess(linear, 0) / TORN[0]).fmax(excess(angular, TWIST) / TORN[1])
}

/// `tear_at` the present poses.
pub(super) fn tear(store: &Store, joint: JointIndex) -> f32 {
    tear_at(store, joint, |body| store.pose(body))
}

/// `tear` once the members have been carried.
pub(super) fn tear_after(
    store: &Store,
    joint: JointIndex,
    members: &IndexSet<BodyIndex>,
    [from, to]: [Pose; 2],
) -> f32 {
    tear_at(
        store,
        joint,
        |body| {
            if members.contains(body) { store.pose(body).carried(&from, &to) } else { store.pose(body) }
        },
    )
}

pub(super) fn stays_in_world(store: &Store, members: &IndexSet<BodyIndex>, [from, to]: [Pose; 2]) -> bool {
    let farthest = |&body: &BodyIndex| store.pose(body).carried(&from, &to).position.abs().max_element();
    members.members().iter().map(farthest).all(|coordinate| coordinate <= MAX_COORDINATE)
}

pub(super) fn check_carry(store: &Store, members: &IndexSet<BodyIndex>, way: [Pose; 2]) -> Result<()> {
    if !stays_in_world(store, members, way) {
        return Err(Error::argument(format!("`transform` takes a part beyond {MAX_COORDINATE:e} m")));
    }
    let tears = |&joint: &JointIndex| tear_after(store, joint, members, way) > tear(store, joint).fmax(1.0);
    match outer_joints(store, members).find(tears) {
        None => Ok(()),
        Some(joint) => Err(Error::state(format!(
            "the assembly of `body` is anchored by joint {:#x}, which the move would tear open: disable that \
                 joint, or teleport the assembly of its anchor",
            store.joint_id(joint)
        ))),
    }
}
