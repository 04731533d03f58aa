//! Reading and writing a body's pose and velocity.
//!
//! A write must show at once, even while steps are running from the state before it. So it is also kept as an *edit*.
//! When those steps' results arrive, the edits are lifted off, the results are taken in, and the edits are laid over
//! them again, just as the simulation will lay them when it gets their commands.

use super::Store;
use super::change::Change;
use super::patch::{Edit, StatePatch};
use super::records::{Drive, pose_of, velocity_beside_centre};
use crate::base::{BodyIndex, TypedIndex};
use crate::exchange::{Activity, BodyState, Write};
use crate::math::{NONE, Pose, Quat, rotation_vector};
use glam::{DVec3, Vec3};

impl Store {
    /// The last completed or written state.
    #[inline]
    pub fn state(&self, body: BodyIndex) -> BodyState {
        let Pose { position, rotation } = self.pose(body);
        BodyState { position, rotation, linear_velocity: self.linear_velocity(body), ..*self.history.state(body) }
    }

    /// The pose that reads and queries see.
    #[inline]
    pub fn pose(&self, body: BodyIndex) -> Pose {
        if self.bodies[body].drive.is_posed() { self.node(body).present } else { pose_of(self.history.state(body)) }
    }

    /// `NONE` is the world.
    pub fn pose_or_world(&self, body: BodyIndex) -> Pose {
        body.some().map_or(Pose::IDENTITY, |body| self.pose(body))
    }

    pub fn point_velocity(&self, body: BodyIndex, point: DVec3) -> Vec3 {
        let state = self.state(body);
        state.linear_velocity + state.angular_velocity.cross(self.arm_to(body, point))
    }

    /// From the point whose velocity is the body's.
    pub(super) fn arm_to(&self, body: BodyIndex, point: DVec3) -> Vec3 {
        let centre = if self.bodies[body].drive == Drive::Dynamic { self.balance(body).centre } else { Vec3::ZERO };
        (point - self.pose(body).transform_point(centre)).as_vec3()
    }

    /// `point_velocity` as the steps have it, about the centre of mass that they were last given.
    pub(in crate::scene) fn velocity_at(&self, body: BodyIndex, point: DVec3) -> Vec3 {
        let state = self.history.state(body);
        let arm = (point - self.pose(body).transform_point(self.centre(body))).as_vec3();
        state.linear_velocity + state.angular_velocity.cross(arm)
    }

    /// The pose in which the last completed step, or a write since, left the body. That of a posed one lags.
    pub(in crate::scene) fn completed_pose(&self, body: BodyIndex) -> Pose {
        pose_of(self.history.state(body))
    }

    /// Whether `pose` is no further from the body than its velocity takes it while the steps catch up with the present.
    pub(in crate::scene) fn is_within_lag(&self, body: BodyIndex, pose: Pose) -> bool {
        /// Seconds, and radians of rounding.
        const LONGEST_LAG: f32 = 0.25;
        const SLIGHT_TURN: f32 = 1e-3;
        let state = self.state(body);
        let turn = rotation_vector(pose.rotation * state.rotation.conjugate()).length();
        pose.position.distance(state.position) as f32 <= state.linear_velocity.length() * LONGEST_LAG
            && turn <= state.angular_velocity.length() * LONGEST_LAG + SLIGHT_TURN
    }

    /// Where its velocity takes the body in `ahead` seconds, which may be negative. One just placed holds its pose.
    pub(in crate::scene) fn pose_after(&self, body: BodyIndex, ahead: f32) -> Pose {
        if self.history.is_placed(body) { pose_of(self.history.state(body)) } else { self.coasted_pose(body, ahead) }
    }

    /// The same, whether or not it was just placed.
    pub(in crate::scene) fn coasted_pose(&self, body: BodyIndex, ahead: f32) -> Pose {
        let state = self.history.state(body);
        let rotation = Quat::from_scaled_axis(state.angular_velocity * ahead) * state.rotation;
        let centre = self.centre(body);
        let travel = state.linear_velocity * ahead + (state.rotation * centre - rotation * centre);
        Pose { position: state.position + travel.as_dvec3(), rotation }
    }

    /// Whether a write to the body's pose, kind or colliders is newer than the results of `step`.
    pub(in crate::scene) fn is_displaced_after(&self, body: BodyIndex, step: u64) -> bool {
        self.bodies[body].displaced_in > step
    }

    /// Follows a write to the body's pose or drive.
    pub(super) fn displace(&mut self, body: BodyIndex) {
        self.date_displacement(body);
        self.record(Change::Displaced(body));
    }

    pub(super) fn date_displacement(&mut self, body: BodyIndex) {
        self.bodies[body].displaced_in = self.progress.next_step();
    }

    /// Moves a body that is not posed, without giving it velocity.
    pub(in crate::scene) fn teleport(&mut self, body: BodyIndex, patch: &StatePatch) {
        self.write_pose(body, patch);
        self.displace(body);
    }

    /// For a body that the steps move.
    pub(in crate::scene) fn set_velocity(&mut self, body: BodyIndex, patch: &StatePatch) {
        self.send_mass_if_stale(body);
        self.write_velocity(body, patch);
        if patch.sets_moving() {
            self.expect_activity(body, Activity::Awake);
        }
    }

    /// Whether the body was written to since the running steps started.
    pub(in crate::scene) fn is_edited(&self, body: BodyIndex) -> bool {
        self.bodies[body].edit != NONE
    }

    /// Sends and shows a change to the pose of a body that is not posed.
    pub(super) fn write_pose(&mut self, body: BodyIndex, patch: &StatePatch) {
        if patch.places() {
            let (position, axes) = patch.position;
            self.send(Write::SetPose { body, position, axes, rotation: patch.rotation });
        }
        if patch.shift != DVec3::ZERO {
            self.send(Write::Shift { body, translation: patch.shift });
        }
        self.edit(body, patch);
    }

    /// Sends and shows a change of velocity.
    pub(super) fn write_velocity(&mut self, body: BodyIndex, patch: &StatePatch) {
        if let (velocity, axes) = patch.linear_velocity
            && axes.any()
        {
            self.send(Write::SetLinearVelocity { body, velocity, axes });
        }
        if let (velocity, axes) = patch.angular_velocity
            && axes.any()
        {
            self.send(Write::SetAngularVelocity { body, velocity, axes });
        }
        self.edit(body, patch);
    }

    /// Shows a change, and remembers it if results are in flight.
    pub(in crate::scene) fn edit(&mut self, body: BodyIndex, patch: &StatePatch) {
        if self.progress.is_running() {
            match self.edits.get_mut(self.bodies[body].edit as usize) {
                Some(edit) => edit.patch = edit.patch.then(patch),
                None => self.begin_edit(body, Vec3::ZERO, *patch),
            }
        }
        self.echoes.follow_patch(body, patch);
        self.show_patch(body, patch);
    }

    /// Follows a write that moves the body's centre by `shift`, in its own frame.
    pub(super) fn shift_centre(&mut self, body: BodyIndex, shift: Vec3) {
        if shift != Vec3::ZERO && self.progress.is_running() {
            self.begin_edit(body, shift, StatePatch::default());
        }
        self.show_centre_shift(body, shift);
    }

    /// Gives a new body the state and the past of `source`, also as the running steps will leave them.
    pub(super) fn copy_state(&mut self, body: BodyIndex, source: BodyIndex) {
        self.show_copy(body, source);
        if self.progress.is_running() {
            let follows_placing = self.hides_pose_in_flight(source);
            self.begin_edit(body, Vec3::ZERO, StatePatch::default());
            let edit = &mut self.edits[self.bodies[body].edit as usize];
            (edit.source, edit.follows_placing) = (source, follows_placing);
            // Later writes to the source must not be merged into an edit that the copy sees.
            if self.is_edited(source) {
                self.begin_edit(source, Vec3::ZERO, StatePatch::default());
            }
        }
    }

    fn show_copy(&mut self, body: BodyIndex, source: BodyIndex) {
        if source != BodyIndex::NONE {
            self.history.copy(body, source);
        }
    }

    fn begin_edit(&mut self, body: BodyIndex, centre_shift: Vec3, patch: StatePatch) {
        let (before, follows_placing) = (*self.history.state(body), self.hides_pose_in_flight(body));
        self.bodies[body].edit = self.edits.len() as u32;
        self.edits.push(Edit { body, before, source: BodyIndex::NONE, centre_shift, patch, follows_placing });
    }

    fn show_centre_shift(&mut self, body: BodyIndex, shift: Vec3) {
        if shift != Vec3::ZERO && self.velocity_follows_centre(body) {
            let state = self.history.keep(body);
            state.linear_velocity = velocity_beside_centre(state, shift);
        }
    }

    /// Whether a written pose will take the place of the one that the running steps give.
    pub(in crate::scene) fn hides_pose_in_flight(&self, body: BodyIndex) -> bool {
        self.edits.get(self.bodies[body].edit as usize).is_some_and(|edit| edit.follows_placing || edit.patch.places())
    }

    /// A pose is changed in the body's past too, so that nothing is drawn between the old place and the new.
    fn show_patch(&mut self, body: BodyIndex, patch: &StatePatch) {
        patch.apply(self.history.keep(body));
        if patch.places() {
            self.history.mark_placed(body);
        }
        if patch.places() || patch.shift != DVec3::ZERO {
            self.history.edit_past(body, |state| {
                patch.apply_to_pose(state);
                if patch.rotation.is_some() {
                    state.angular_velocity = Vec3::ZERO;
                }
            });
        }
        self.record(Change::StateEdited(body));
    }

    /// Takes the edits back, so that the results continue from the states that their steps began with.
    pub(super) fn lift_edits(&mut self) {
        for edit in self.edits.iter().rev() {
            *self.history.keep(edit.body) = edit.before;
            if edit.patch.shift != DVec3::ZERO {
                self.history.edit_past(edit.body, |state| state.position -= edit.patch.shift);
            }
        }
    }

    /// Lays the edits over the results so far, to be lifted again for the rest.
    pub(in crate::scene) fn lay_and_keep_edits(&mut self) {
        for index in 0..self.edits.len() {
            let Edit { body, source, centre_shift, patch, .. } = self.edits[index];
            self.edits[index].before = *self.history.state(body);
            self.show_copy(body, source);
            self.show_centre_shift(body, centre_shift);
            self.show_patch(body, &patch);
        }
    }

    /// Lays the edits over the results, and calls `done` after each body's last.
    pub(in crate::scene) fn lay_edits(&mut self, mut done: impl FnMut(&mut Self, BodyIndex)) {
        let mut edits = std::mem::take(&mut self.edits);
        for (index, Edit { body, source, centre_shift, patch, .. }) in (0..).zip(edits.drain(..)) {
            self.show_copy(body, source);
            self.show_centre_shift(body, centre_shift);
            self.show_patch(body, &patch);
            if self.bodies[body].edit == index {
                self.bodies[body].edit = NONE;
                done(self, body);
            }
        }
        self.edits = edits;
    }
}
