//! One convex piece, known by its support function: the farthest point in each direction.

use super::hull::Hull;
use crate::geometry::frame::{Extent, Frame};
use crate::math::{Real, Vec3A};

/// A convex core, grown by [`Convex::rounding`]. Capsules and cylinders lie along y.
#[derive(Clone, Debug)]
pub(crate) enum Convex {
    Sphere { radius: f32 },
    Capsule { half_height: f32, radius: f32 },
    Cylinder { half_height: f32, radius: f32 },
    Cuboid { half: Vec3A },
    Hull(Hull),
    Triangle([Vec3A; 3]),
}

/// Steps in half a turn of a cylinder's rim, as a corner id counts them.
const RIM_STEPS: f32 = 16383.0;

impl Convex {
    /// How far the surface lies outside the core.
    #[inline]
    pub fn rounding(&self) -> f32 {
        match *self {
            Self::Sphere { radius } | Self::Capsule { radius, .. } => radius,
            _ => 0.0,
        }
    }

    /// The point of the core that is farthest along `direction`, and an id for [`Convex::corner`].
    #[inline(always)]
    pub fn support(&self, direction: Vec3A) -> (Vec3A, u16) {
        let signs = direction.is_negative_bitmask() as u16;
        match self {
            Self::Sphere { .. } => (Vec3A::ZERO, 0),
            Self::Capsule { half_height, .. } => (Vec3A::new(0.0, half_height.copysign(direction.y), 0.0), signs),
            Self::Cylinder { half_height, radius } => {
                let out = radial(direction);
                let step = ((out.x / (out.x.abs() + out.z.abs()) + 1.0) * (0.5 * RIM_STEPS) + 0.5) as u16;
                ((out * *radius).with_y(half_height.copysign(direction.y)), step << 2 | signs >> 1)
            }
            Self::Cuboid { half } => (half.copysign(direction), signs),
            Self::Hull(hull) => hull.support(direction),
            Self::Triangle(corners) => {
                let heights = corners.map(|corner| corner.dot(direction));
                let best = usize::from(heights[1] > heights[0]);
                let best = if heights[2] > heights[best] { 2 } else { best };
                (corners[best], best as u16)
            }
        }
    }

    /// The point that [`Convex::support`] gave with `id`, or one close to it. Any id gives a point of the core.
    #[inline(always)]
    pub fn corner(&self, id: u16) -> Vec3A {
        let sign = |bit: u16| 1.0 - f32::from(id >> bit & 1) * 2.0;
        match self {
            Self::Sphere { .. } => Vec3A::ZERO,
            Self::Capsule { half_height, .. } => Vec3A::new(0.0, half_height * sign(1), 0.0),
            Self::Cylinder { half_height, radius } => {
                let x = f32::from(id >> 2) * (2.0 / RIM_STEPS) - 1.0;
                (radial(Vec3A::new(x, 0.0, (1.0 - x.abs()) * sign(1))) * *radius).with_y(half_height * sign(0))
            }
            Self::Cuboid { half } => *half * Vec3A::new(sign(0), sign(1), sign(2)),
            Self::Hull(hull) => hull.vertex(id),
            Self::Triangle(corners) => corners[usize::from(id.min(2))],
        }
    }

    /// The greatest `direction.dot(point)` over the whole piece, for a unit `direction`.
    #[inline]
    pub fn reach(&self, direction: Vec3A) -> f32 {
        self.support(direction).0.dot(direction) + self.rounding()
    }

    /// The centre of mass.
    #[inline]
    pub fn centre(&self) -> Vec3A {
        match self {
            Self::Hull(hull) => hull.centre(),
            &Self::Triangle([a, b, c]) => (a + b + c) / 3.0,
            _ => Vec3A::ZERO,
        }
    }

    #[inline]
    pub fn extent(&self) -> Extent {
        let half = match *self {
            Self::Sphere { radius } => Vec3A::splat(radius),
            Self::Capsule { half_height, radius } => Vec3A::new(radius, half_height + radius, radius),
            Self::Cylinder { half_height, radius } => Vec3A::new(radius, half_height, radius),
            Self::Cuboid { half } => half,
            Self::Hull(ref hull) => return hull.extent(),
            Self::Triangle([a, b, c]) => return Extent::between(a.min(b).min(c), a.max(b).max(c)),
        };
        Extent { centre: Vec3A::ZERO, half }
    }

    /// A box that holds the piece, in the outer frame of `frame`.
    #[inline]
    pub(in crate::geometry) fn extent_in(&self, frame: &Frame) -> Extent {
        frame.enclose(&self.extent().grown(-self.rounding())).grown(self.rounding())
    }

    /// The radius of a ball about [`Convex::centre`] that fits inside.
    #[inline]
    pub fn inner_radius(&self) -> f32 {
        match *self {
            Self::Sphere { radius } | Self::Capsule { radius, .. } => radius,
            Self::Cylinder { half_height, radius } => half_height.fmin(radius),
            Self::Cuboid { half } => half.min_element(),
            Self::Hull(ref hull) => hull.inner_radius(),
            Self::Triangle(_) => 0.0,
        }
    }

    /// The distance from the origin to the farthest point.
    pub fn outer_radius(&self) -> f32 {
        match *self {
            Self::Sphere { radius } => radius,
            Self::Capsule { half_height, radius } => half_height + radius,
            Self::Cylinder { half_height, radius } => (half_height * half_height + radius * radius).sqrt(),
            Self::Cuboid { half } => half.length(),
            Self::Hull(ref hull) => hull.vertices().map(Vec3A::length).fold(0.0, f32::fmax),
            Self::Triangle(corners) => corners.into_iter().map(Vec3A::length).fold(0.0, f32::fmax),
        }
    }
}

/// The unit vector from the y axis toward `point`.
#[inline]
pub(super) fn radial(point: Vec3A) -> Vec3A {
    let flat = point.with_y(0.0);
    let square = flat.length_squared();
    if square > 1e-30 { flat / square.sqrt() } else { Vec3A::X }
}

/// The unit normal of a triangle, from whose side its corners run anticlockwise.
#[inline]
pub(crate) fn triangle_normal(&[a, b, c]: &[Vec3A; 3]) -> Vec3A {
    (b - a).cross(c - a).normalize_or(Vec3A::Y)
}
