//! How a shape moves, and bounds on how fast its points can.

use crate::geometry::convex::Convex;
use crate::geometry::frame::Frame;
use crate::math::{Offset, Quat, Real, Turning, Vec3A};
use glam::Vec3;

/// A shape on a body that turns about a pivot, which follows a parabola. Two tracks that meet share an origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    /// The time at which the rest holds.
    pub since: f32,
    pub pivot: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    pub turning: Turning,
    /// Of the shape, from the pivot and in the body's axes.
    pub offset: Offset,
}

/// Bounds on what a body's turning does to one of its pieces.
#[derive(Clone, Copy, Default)]
pub(super) struct Whirl {
    /// From the pivot to the farthest point of the surface.
    pub radius: f32,
    pub speed: f32,
    pub acceleration: f32,
    /// The part of `speed` that is not the twist's, and the most that the twist moves a point however long it lasts.
    pub swing_speed: f32,
    pub twist_reach: f32,
}

impl Track {
    /// Of a shape that goes from `start` to `end` in a unit of time, at steady speeds.
    pub fn straight(start: Offset, end: Offset) -> Self {
        let spin = crate::math::rotation_vector(end.rotation * start.rotation.conjugate());
        Self {
            since: 0.0,
            pivot: start.translation,
            velocity: end.translation - start.translation,
            acceleration: Vec3::ZERO,
            turning: Turning::steady(start.rotation, spin),
            offset: Offset::IDENTITY,
        }
    }

    #[inline]
    pub fn pivot_at(&self, time: f32) -> Vec3 {
        let seconds = time - self.since;
        self.pivot + (self.velocity + self.acceleration * (0.5 * seconds)) * seconds
    }

    #[inline]
    pub fn velocity_at(&self, time: f32) -> Vec3 {
        self.velocity + self.acceleration * (time - self.since)
    }

    #[inline]
    pub fn place_at(&self, time: f32) -> Offset {
        let rotation: Quat = self.turning.at(time - self.since);
        Offset { translation: self.pivot_at(time), rotation } * self.offset
    }

    pub(super) fn whirl_of(&self, piece: &Convex) -> Whirl {
        let (swing, twist) = (self.turning.swing_rate(), self.turning.twist.length());
        if swing + twist == 0.0 {
            return Whirl::default();
        }
        // In the shape's own frame.
        let to_shape = self.offset.rotation.conjugate();
        let pivot = Vec3A::from(to_shape * -self.offset.translation);
        let axis = Vec3A::from(to_shape * self.turning.twist).normalize_or_zero();
        let core = piece.extent().grown(-piece.rounding());
        let (centre, half) = (core.centre - pivot, core.half);
        let arm = (centre.abs() + half).length();
        let twist_arm = centre.cross(axis).length()
            + match *piece {
                // A turn about its own axis leaves a cylinder as it was.
                Convex::Cylinder { half_height, radius } => {
                    axis.with_y(0.0).length() * (half_height.squared() + radius.squared()).sqrt()
                }
                _ => greatest_cross(axis, half),
            };
        let twist_arm = twist_arm.fmin(arm);
        Whirl {
            radius: arm + piece.rounding(),
            speed: swing * arm + twist * twist_arm,
            acceleration: swing * swing * arm + (2.0 * swing + twist) * twist * twist_arm,
            swing_speed: swing * arm,
            twist_reach: 2.0 * twist_arm,
        }
    }
}

/// A bound on the length of `vector x point` over the points of a box about the origin.
#[inline]
pub(crate) fn greatest_cross(vector: Vec3A, half: Vec3A) -> f32 {
    let size = vector.abs();
    (size.yzx() * half.zxy() + size.zxy() * half.yzx()).length().fmin(vector.length() * half.length())
}

/// Where two shapes are at one time.
#[derive(Clone, Copy)]
pub(super) struct Places {
    pub time: f32,
    /// The first shape's axes in the tracks'.
    pub axes: Quat,
    /// The second shape in the first's frame.
    pub frame: Frame,
}

impl Places {
    #[inline]
    pub fn at(tracks: [&Track; 2], time: f32) -> Self {
        let [a, b] = tracks.map(|track| track.place_at(time));
        let to_a = a.rotation.conjugate();
        let offset = Offset { translation: to_a * (b.translation - a.translation), rotation: to_a * b.rotation };
        Self { time, axes: a.rotation, frame: Frame::new(&Offset { rotation: offset.rotation.normalize(), ..offset }) }
    }
}
