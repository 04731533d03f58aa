//! Where posed bodies were a moment ago, and how fast they go. The host gives only poses, so both are worked out.

use super::{Kinematics, Swing};
use crate::base::{BodyIndex, ColliderIndex, Interval, Ticks};
use crate::math::{Bounds, Offset, Pose};
use crate::scene::store::{Drive, Store};
use glam::{DVec3, Vec3};

impl Kinematics {
    /// `posed` is the fed time of the present poses.
    pub(in crate::scene) fn begin_phase(&mut self, posed: Ticks) {
        self.now = posed;
    }

    /// Ends a kinematic phase: the moves made so far have been seen.
    pub(in crate::scene) fn end_phase(&mut self) {
        self.serial += 1;
        self.phase = self.serial;
    }

    /// A number that dates the present among the moves, for `pose_as_of`.
    pub(in crate::scene) fn serial(&self) -> u64 {
        self.serial
    }

    /// The pose that a posed body had in the last phase, if it has moved since, other than by a teleport.
    pub(in crate::scene) fn swept_from(&self, store: &Store, body: BodyIndex) -> Option<Pose> {
        let (pose, left_at) = self.posings.get(body)?.swept_from?;
        (left_at >= self.phase && store.drive(body).is_posed()).then_some(pose)
    }

    /// The same of an attachment's offset.
    pub(in crate::scene) fn slid_from(&self, body: BodyIndex) -> Option<Offset> {
        self.posings[body].slid_from.filter(|slid| slid.1 >= self.phase).map(|slid| slid.0)
    }

    /// The pose that the host could read at `serial`, which is in this frame.
    pub(in crate::scene) fn pose_as_of(&self, store: &Store, body: BodyIndex, serial: u64) -> Pose {
        let root = store.root_of(body);
        let start = self.posings.get(root).filter(|_| store.drive(root) == Drive::Host).and_then(|own| own.frame_start);
        match start.filter(|start| start.1 >= serial) {
            Some((start, _)) => store.pose(body).carried(&store.pose(root), &start),
            None => store.pose(body),
        }
    }

    /// Where the steps have a body at the fed `time`, at which the next one starts. None may be running.
    pub(in crate::scene) fn pose_at(&self, store: &Store, mut body: BodyIndex, time: Ticks) -> Pose {
        let mut offset = Offset::IDENTITY;
        while store.drive(body).is_posed() {
            let (posing, parent) = (&self.posings[body], store.attachment(body));
            let Some((parent, _)) = parent.filter(|_| posing.has_local_path) else {
                return posing.path.sample(time) * offset;
            };
            (body, offset) = (parent, Pose::IDENTITY.offset_to(&posing.path.sample(time)) * offset);
        }
        store.pose(body) * offset
    }

    /// Holds the collider all along its way since the last phase.
    pub(in crate::scene) fn swept_bounds(&self, store: &Store, collider: ColliderIndex) -> Bounds {
        let body = store.collider_body(collider);
        let pose = store.pose(body);
        Swing::bounds(store, collider, [self.swept_from(store, body).unwrap_or(pose), pose])
    }

    /// The newest known velocity of a body's point: over the last frame if it is posed in frames, or else the last step.
    pub fn velocity_at(&self, store: &Store, body: BodyIndex, point: DVec3) -> Vec3 {
        let posing = self.posings.get(body).filter(|_| store.drive(body).is_posed());
        let Some(posing) = posing.filter(|posing| !posing.has_local_path && self.is_ahead(store, body)) else {
            // An attachment that no step has moved yet goes with its root.
            return store.velocity_at(if store.history().is_placed(body) { store.root_of(body) } else { body }, point);
        };
        let (pose, frame) = (store.pose(body), Interval { start: self.stalls.last_frame.end, end: self.now });
        let [linear, spin] = if frame.length() > 0 && self.unstamped.contains(body) {
            posing.path.velocities_toward(frame, pose)
        } else {
            posing.path.velocities_until(frame.start).unwrap_or_default()
        };
        linear + spin.cross((point - pose.position).as_vec3())
    }
}
