//! Places in the world (`f64`) and places relative to something nearby (`f32`).

use super::portable::{Quat, WithW};
use crate::base::Image;
use glam::{DVec3, Vec3};
use std::ops::Mul;

/// Metres. Beyond this, an `Offset` is rounded by more than a walk can hide. With less, large decks would cost more.
pub(crate) const FAR: f32 = 512.0;

/// A place and an orientation in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Image)]
pub(crate) struct Pose {
    pub position: DVec3,
    pub rotation: Quat,
}

/// A place and an orientation in the frame of something nearby.
#[derive(Clone, Copy, Debug, Default, PartialEq, Image)]
pub(crate) struct Offset {
    pub translation: Vec3,
    pub rotation: Quat,
}

impl Pose {
    pub const IDENTITY: Self = Self { position: DVec3::ZERO, rotation: Quat::IDENTITY };

    #[inline]
    pub fn transform_point(&self, local: Vec3) -> DVec3 {
        self.position + (self.rotation * local).as_dvec3()
    }

    #[inline]
    pub fn local_point(&self, world: DVec3) -> Vec3 {
        self.rotation.conjugate() * (world - self.position).as_vec3()
    }

    /// `transform_point` for a point that may be far from the pose.
    pub fn transform_far_point(&self, local: DVec3) -> DVec3 {
        self.position + self.rotation.as_dquat().normalize() * local
    }

    /// The inverse of `transform_far_point`.
    pub fn far_local_point(&self, world: DVec3) -> DVec3 {
        self.rotation.as_dquat().normalize().conjugate() * (world - self.position)
    }

    /// Where this pose goes when a frame that it is fixed in, however far off, moves from `from` to `to`.
    pub fn carried(&self, from: &Pose, to: &Pose) -> Pose {
        if from.rotation == to.rotation {
            return Pose { position: self.position + (to.position - from.position), ..*self };
        }
        let rotation = (to.rotation * from.rotation.conjugate() * self.rotation).normalize();
        Pose { position: to.transform_far_point(from.far_local_point(self.position)), rotation }
    }

    /// `offset_to`, for a pose that may be far off.
    #[inline]
    pub fn inner_pose(&self, other: &Pose) -> Pose {
        let Offset { translation, rotation } = self.offset_to(other);
        let is_far = translation.length_squared() > FAR * FAR;
        Pose { position: if is_far { self.far_local_point(other.position) } else { translation.as_dvec3() }, rotation }
    }

    /// The inverse of `inner_pose`.
    #[inline]
    pub fn outer_pose(&self, inner: &Pose) -> Pose {
        let position = match inner.position.as_vec3() {
            far if far.length_squared() > FAR * FAR => self.transform_far_point(inner.position),
            near => self.transform_point(near),
        };
        Pose { position, rotation: self.rotation * inner.rotation }
    }

    /// `other` as seen from this pose.
    #[inline]
    pub fn offset_to(&self, other: &Pose) -> Offset {
        Offset { translation: self.local_point(other.position), rotation: self.rotation.conjugate() * other.rotation }
    }
}

impl Offset {
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY };

    #[inline]
    pub fn transform_point(&self, local: Vec3) -> Vec3 {
        self.translation + self.rotation * local
    }

    #[inline]
    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.conjugate();
        Self { translation: -(rotation * self.translation), rotation }
    }
}

impl Mul<Offset> for Pose {
    type Output = Pose;

    #[inline]
    fn mul(self, child: Offset) -> Pose {
        Pose { position: self.transform_point(child.translation), rotation: self.rotation * child.rotation }
    }
}

impl Mul for Offset {
    type Output = Offset;

    #[inline]
    fn mul(self, child: Offset) -> Offset {
        Offset { translation: self.transform_point(child.translation), rotation: self.rotation * child.rotation }
    }
}

/// Axis times angle of `rotation`, the short way round. Unlike an arc cosine it is exact for small angles.
pub(crate) fn rotation_vector(rotation: Quat) -> Vec3 {
    let sine = rotation.xyz().length();
    if sine == 0.0 {
        return Vec3::ZERO;
    }
    rotation.xyz() * (2.0 * libm::atan2f(sine, rotation.w.abs()) / sine).copysign(rotation.w)
}

/// The rotation with an axis times angle. Up to a radian, a series stands in for the sine and the cosine.
#[inline]
pub(crate) fn turn_by(vector: Vec3) -> Quat {
    let square = 0.25 * vector.length_squared();
    if square > 0.25 {
        return Quat::from_scaled_axis(vector);
    }
    let sine = 1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0 - square * (1.0 / 5040.0)));
    let cosine = 1.0 - square * (0.5 - square * (1.0 / 24.0 - square * (1.0 / 720.0 - square * (1.0 / 40320.0))));
    Quat::from_vec4((vector * (0.5 * sine)).with_w(cosine))
}

/// A place as the sum of two floats, from which lanes can subtract far-off places exactly.
#[inline]
pub(crate) fn split(place: DVec3) -> [Vec3; 2] {
    let high = place.as_vec3();
    [high, (place - high.as_dvec3()).as_vec3()]
}
