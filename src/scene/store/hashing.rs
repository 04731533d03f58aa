//! The bodies' and the joints' part in the state hash.
//!
//! An object counts by its *rank*, which is the slot that it would have if nothing were outside rollback. Its id differs
//! between solvers.

use super::{Store, StoredJoint, pose_of};
use crate::base::{BodyIndex, ColliderIndex, JointIndex};
use crate::exchange::{JointAxis, JointSettings};
use crate::scene::state_hash::StateHash;

impl Store {
    /// None for the world, and for a body outside rollback.
    pub(in crate::scene) fn body_rank(&self, body: BodyIndex) -> Option<u32> {
        self.bodies.rank(body)
    }

    pub(in crate::scene) fn collider_rank(&self, collider: ColliderIndex) -> Option<u32> {
        self.colliders.rank(collider)
    }

    pub(in crate::scene) fn hash(&self, hash: &mut StateHash) {
        for body in self.rolled_back_bodies() {
            let (state, rank) = (self.state(body), self.body_rank(body).map_or(0, u64::from));
            hash.add(rank << 16 | (self.kind(body) as u64) << 8 | self.activity(body) as u64);
            hash.add_pose(pose_of(&state));
            hash.add_vectors([state.linear_velocity, state.angular_velocity]);
        }
        self.joints.slots.rolled_back().for_each(|joint| self.hash_joint(joint, hash));
    }

    fn hash_joint(&self, joint: JointIndex, hash: &mut StateHash) {
        let StoredJoint { bodies, frames, settings, is_enabled, user_data: _ } = *self.joint(joint);
        let JointSettings { kind, swing_limit_y, swing_limit_z, break_force, break_torque, collide_connected } =
            settings;
        hash.add_rank(self.joints.slots.rank(joint));
        hash.add(kind as u64);
        hash.add_flags(&[is_enabled, collide_connected]);
        hash.add_floats(&[swing_limit_y, swing_limit_z, break_force, break_torque]);
        for (body, frame) in bodies.into_iter().zip(frames) {
            hash.add_rank(self.body_rank(body));
            hash.add_pose(frame);
        }
        self.joints.slots[joint].axes.iter().for_each(|axis| hash_axis(axis, hash));
        let reaction = self.joint_reaction(joint);
        hash.add_vectors([reaction.force, reaction.torque]);
    }
}

fn hash_axis(axis: &JointAxis, hash: &mut StateHash) {
    hash.add_floats(&[axis.lower, axis.upper, axis.motor_speed, axis.max_motor_force]);
    hash.add_floats(&[axis.spring_stiffness, axis.spring_damping, axis.spring_hertz, axis.spring_damping_ratio]);
    hash.add_floats(&[axis.spring_target, axis.max_spring_force]);
}
