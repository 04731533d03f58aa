//! Objects outside rollback. A restore takes them back with all else, so those that have changed since its snapshot are
//! first *kept*, and afterwards made as they were by ordinary writes.
//!
//! This file keeps them, and `resuming` has the writes.

mod resuming;

use super::progress::Shifts;
use super::records::MassSource;
use super::{Drive, Store};
use crate::api::{ColliderDef, JointDef, Smoothing};
use crate::base::{BodyIndex, ColliderIndex, Id, JointIndex, Kept};
use crate::exchange::{Activity, BodySettings, BodyState, JOINT_AXES, JointAxis, Volume, Write};
use crate::math::Offset;
use std::collections::BTreeMap;

/// All that may differ from a snapshot.
pub(crate) struct Outside {
    bodies: Vec<Kept<KeptBody>>,
    colliders: Vec<Kept<KeptCollider>>,
    joints: Vec<Kept<KeptJoint>>,
    /// Whether each pair of bodies is ignored.
    pairs: BTreeMap<[BodyIndex; 2], bool>,
    /// Impulses that no step has taken, with the writes of velocities between them.
    kicks: Vec<Write>,
    shifts: Shifts,
}

pub(crate) struct KeptBody {
    pub drive: Drive,
    pub settings: BodySettings,
    pub state: BodyState,
    pub parent: Option<(Id, Offset)>,
    pub smoothing: Option<Smoothing>,
    user_data: u64,
    mass_source: MassSource,
    activity: Activity,
    still_seconds: f32,
}

struct KeptCollider {
    body: Id,
    /// The one before it on that body, or 0.
    previous: Id,
    def: ColliderDef,
    volume: Option<Volume>,
}

struct KeptJoint {
    def: JointDef,
    axes: [JointAxis; JOINT_AXES],
}

impl Store {
    /// Whether it has ever had a body outside rollback.
    pub fn has_outside(&self) -> bool {
        self.bodies.has_outside()
    }

    /// False for `NONE`.
    #[inline]
    pub fn is_outside(&self, body: BodyIndex) -> bool {
        self.bodies.is_outside(body)
    }

    /// The other living bodies, in order of slot.
    pub fn rolled_back_bodies(&self) -> impl Iterator<Item = BodyIndex> + Clone {
        self.bodies.rolled_back()
    }

    /// Before the snapshot at `place` is restored. `others` are bodies of which another part knows something new.
    pub(in crate::scene) fn keep_outside(
        &self,
        place: usize,
        others: impl Iterator<Item = BodyIndex>,
        smoothing: impl Fn(BodyIndex) -> Option<Smoothing>,
        still_seconds: impl Fn(BodyIndex) -> f32,
    ) -> Outside {
        let keep_body = |body| self.keep_body(body, smoothing(body), still_seconds(body));
        let pairs = self.exemptions.written_since(place).filter(|pair| pair.iter().all(|&body| self.is_outside(body)));
        Outside {
            bodies: self.bodies.keep(place, self.history.written_since(place).chain(others), keep_body),
            colliders: self.colliders.keep(place, self.volumes.written_since(place), |each| self.keep_collider(each)),
            joints: self.joints.slots.keep(place, std::iter::empty(), |joint| self.keep_joint(joint)),
            pairs: pairs.map(|pair| (pair, self.is_ignored(pair))).collect(),
            kicks: self.kicks(),
            shifts: self.shifts,
        }
    }

    fn keep_body(&self, body: BodyIndex, smoothing: Option<Smoothing>, still_seconds: f32) -> KeptBody {
        let record = &self.bodies[body];
        // Or else the simulation has yet to hear of it, or of what disturbs it.
        let is_known = record.activity_written_in.max(record.displaced_in) <= self.progress.completed;
        KeptBody {
            drive: record.drive,
            settings: *record.settings,
            state: self.state(body),
            parent: self.attachment(body).map(|(parent, offset)| (self.body_id(parent), offset)),
            smoothing,
            user_data: record.user_data,
            mass_source: record.mass_source.clone(),
            activity: self.activity(body),
            still_seconds: if is_known { still_seconds } else { 0.0 },
        }
    }

    fn keep_collider(&self, collider: ColliderIndex) -> KeptCollider {
        let record = &self.colliders[collider];
        let is_first = self.bodies[record.body].first_collider == collider;
        KeptCollider {
            body: self.body_id(record.body),
            previous: if is_first { 0 } else { self.collider_id(record.previous) },
            def: self.copy_collider_def(collider),
            volume: self.volume(collider).copied(),
        }
    }

    fn keep_joint(&self, joint: JointIndex) -> KeptJoint {
        KeptJoint { def: self.joint_def(joint), axes: self.joints.slots[joint].axes }
    }

    /// A state does not show an impulse until a step has taken it.
    fn kicks(&self) -> Vec<Write> {
        let mut kicks = BTreeMap::<BodyIndex, Vec<Write>>::new();
        for write in &self.commands.writes {
            match *write {
                Write::Impulse { body, .. } | Write::Blast { body, .. } if self.is_outside(body) => {
                    kicks.entry(body).or_default().push(write.clone());
                }
                Write::SetLinearVelocity { body, .. } | Write::SetAngularVelocity { body, .. } => {
                    kicks.entry(body).and_modify(|kicks| kicks.push(write.clone()));
                }
                Write::DestroyBody { body } | Write::Sleep { body } => _ = kicks.remove(&body),
                _ => {}
            }
        }
        kicks.into_values().flatten().collect()
    }
}
