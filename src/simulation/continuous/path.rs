//! Where a body is, and how fast it goes, at any time within the step.

use crate::geometry::Track;
use crate::math::{Bounds, Pose, Quat, Rotor, Turning};
use crate::simulation::world::{Body, Collider, State};
use glam::{DVec3, Vec3};

/// Radians. A path that needs more drift than this to end where the body does is too far from it on the way.
const MAX_DRIFT: f32 = 0.02;

/// A body's motion between two times, in seconds from the step's start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Path {
    pub start: f32,
    pub end: f32,
    /// Of mass, at the start.
    pub centre: DVec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    pub spin: Vec3,
    pub turning: Turning,
    /// The body tumbles too wildly for `turning` to follow, and may be anywhere in the ball that it turns within.
    pub is_vague: bool,
}

impl Path {
    /// With neither acceleration nor wobble.
    pub fn steady(times: [f32; 2], centre: DVec3, rotation: Quat, velocity: Vec3, spin: Vec3) -> Self {
        let ([start, end], turning) = (times, Turning::steady(rotation, spin));
        Self { start, end, centre, velocity, acceleration: Vec3::ZERO, spin, turning, is_vague: false }
    }

    /// Makes the body, which sets out at `spin`, turn to `end`.
    pub fn turn_to(&mut self, rotor: &Rotor, spin: Vec3, end: Quat) {
        let seconds = self.end - self.start;
        (self.spin, self.turning) = (spin, Turning::between(rotor, self.turning.start, spin, end, seconds));
        self.is_vague = self.turning.drift_rate() * seconds > MAX_DRIFT;
    }

    /// Makes the body fly freely from `spin`. Unless it `may_be_vague`, the path ends when it can no longer follow.
    pub fn fly(&mut self, rotor: &Rotor, spin: Vec3, may_be_vague: bool) {
        loop {
            self.turn_to(rotor, spin, rotor.fly(self.turning.start, spin, self.end - self.start).0);
            if may_be_vague || !self.is_vague {
                return;
            }
            self.end = self.start + 0.4 * (self.end - self.start);
        }
    }

    /// From the centre at the start.
    fn shift_at(&self, time: f32) -> Vec3 {
        let seconds = time - self.start;
        (self.velocity + self.acceleration * (0.5 * seconds)) * seconds
    }

    pub fn centre_at(&self, time: f32) -> DVec3 {
        self.centre + self.shift_at(time).as_dvec3()
    }

    pub fn velocity_at(&self, time: f32) -> Vec3 {
        self.velocity + self.acceleration * (time - self.start)
    }

    /// Of the centre of mass and the body's axes.
    pub fn pose_at(&self, time: f32) -> Pose {
        Pose { position: self.centre_at(time), rotation: self.turning.at(time - self.start).normalize() }
    }

    /// Of a collider on the body, which has `state`.
    #[inline]
    pub fn track(&self, collider: &Collider, state: &State, origin: DVec3) -> Track {
        let Self { start, centre, mut velocity, mut acceleration, spin, turning, .. } = *self;
        let (pivot, offset) = collider.pivot_near(Pose { position: centre, rotation: turning.start }, state, origin);
        if collider.is_plane() {
            let swing = spin.cross((pivot - centre).as_vec3());
            (velocity, acceleration) = (velocity + swing, acceleration + spin.cross(swing));
        }
        Track { since: start, pivot: (pivot - origin).as_vec3(), velocity, acceleration, turning, offset }
    }

    /// A box, and a straight move of it that holds a collider from `time` to the path's end.
    pub fn way_of(&self, collider: &Collider, state: &State, time: f32) -> (Bounds, Vec3) {
        let (pose, offset) = (self.pose_at(time), collider.offset_from_centre(state.local_centre));
        let (seconds, radius) = (self.end - time, collider.radius_from(state.local_centre));
        let ball = Bounds::around(pose.position, Vec3::splat(radius));
        let turned = self.turning.rate() * seconds * radius;
        let bounds = match self.is_vague {
            true => ball,
            false => collider.settings.shape.bounds(&(pose * offset)).grown(turned).within(&ball),
        };
        (
            bounds.grown(self.acceleration.length() * seconds * seconds / 8.0),
            self.shift_at(self.end) - self.shift_at(time),
        )
    }
}

/// A body's path, and the velocities that an impact finds it with. Those are the path's own in free flight. Where
/// constraints acted, the path has the mean of the step's velocities, and these have the last.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    pub path: Path,
    /// The time at which the rest holds.
    pub time: f32,
    pub velocity: Vec3,
    pub spin: Vec3,
    pub rotation: Quat,
}

impl Flight {
    pub fn velocity_at(&self, time: f32) -> Vec3 {
        self.velocity + self.path.acceleration * (time - self.time)
    }

    /// Of the centre of mass and the body's axes.
    pub fn pose_at(&self, body: &Body, time: f32) -> Pose {
        let mut pose = self.path.pose_at(time);
        if self.path.is_vague {
            pose.rotation = body.free_rotor().fly(self.path.turning.start, self.path.spin, time - self.path.start).0;
        }
        pose
    }

    /// When the body is at `rotation`.
    pub fn spin_at(&self, rotor: &Rotor, rotation: Quat) -> Vec3 {
        rotor.spin_at(self.rotation, self.spin, rotation)
    }
}
