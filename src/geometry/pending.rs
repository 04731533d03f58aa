//! The signatures that the other modules build on.

use crate::math::{Bounds, Offset, Pose, SimdLevel};
use glam::{Mat3, Vec3};

/// An immutable shape, shared as `Arc<Shape>`.
#[derive(Debug)]
pub(crate) struct Shape {}

/// Why a shape cannot be made: the argument and the cause.
#[derive(Debug)]
pub(crate) enum ShapeError {
    Invalid(String),
    TooLarge(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MassProperties {
    pub mass: f32,
    pub centre: Vec3,
    /// About `centre`.
    pub inertia: Mat3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Material {
    pub friction: f32,
    pub restitution: f32,
}

/// Where a cast first meets a shape, in that shape's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CastHit {
    pub fraction: f32,
    pub point: Vec3,
    /// Out of the shape that was hit.
    pub normal: Vec3,
    /// The triangle, in the host's numbering, or the piece of a decomposition; 0 for a convex shape.
    pub part: u32,
}

/// The point of a shape nearest to another point, in the shape's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    pub point: Vec3,
    /// Out of the shape.
    pub normal: Vec3,
    /// Negative inside a solid.
    pub distance: f32,
    pub part: u32,
}

impl Shape {
    pub fn sphere(radius: f32) -> Result<Self, ShapeError> {
        todo!()
    }
    pub fn cuboid(half_extents: Vec3) -> Result<Self, ShapeError> {
        todo!()
    }
    pub fn capsule(half_height: f32, radius: f32) -> Result<Self, ShapeError> {
        todo!()
    }
    /// World bounds at `pose`.
    pub fn bounds(&self, pose: &Pose) -> Bounds {
        todo!()
    }
    /// Zero for a surface.
    pub fn mass_properties(&self, density: f32) -> MassProperties {
        todo!()
    }
    /// A mesh or a height field: it has no inside, and cannot be on a dynamic body.
    pub fn is_surface(&self) -> bool {
        todo!()
    }
    /// The radius of a ball that fits inside the shape (the least over its pieces); 0 for a surface.
    pub fn inner_radius(&self) -> f32 {
        todo!()
    }
    /// The distance from the shape's origin to its farthest point.
    pub fn outer_radius(&self) -> f32 {
        todo!()
    }
    /// How far the surface can advance for each radian turned about the shape's origin: 0 for a sphere, the half
    /// height for a capsule, `outer_radius` for the rest.
    pub fn turning_radius(&self) -> f32 {
        todo!()
    }
    /// The material of a triangle, if the shape has its own.
    pub fn material(&self, part: u32) -> Option<Material> {
        todo!()
    }
    /// The greatest `direction.dot(point)` over the points of one convex part, in the shape's frame.
    pub fn extent_along(&self, part: u32, direction: Vec3) -> f32 {
        todo!()
    }
    /// The first hit of `origin + t * translation` for `t` in `0..=limit`, in the shape's frame.
    pub fn cast_ray(&self, origin: Vec3, translation: Vec3, limit: f32) -> Option<CastHit> {
        todo!()
    }
    /// Moves `moving`, which starts at `start` in this shape's frame, by `t * translation` for `t` in `0..=limit`,
    /// until it is within `gap` of this shape. A part that starts that near counts (at fraction 0) only if the move
    /// goes further into it.
    pub fn cast_shape(
        &self,
        moving: &Shape,
        start: &Offset,
        translation: Vec3,
        gap: f32,
        limit: f32,
    ) -> Option<CastHit> {
        todo!()
    }
    /// Whether `other`, at `offset` in this shape's frame, overlaps it.
    pub fn overlaps(&self, other: &Shape, offset: &Offset) -> bool {
        todo!()
    }
    pub fn nearest(&self, point: Vec3, max_distance: f32) -> Option<Nearest> {
        todo!()
    }
    /// Calls `line(from, to)` for each line of a wireframe, in the shape's frame.
    pub fn outline(&self, line: &mut dyn FnMut(Vec3, Vec3)) {
        todo!()
    }
}

/// A shape's motion over `t` in `0..=1`, in the frame of an obstacle: it turns about `pivot`, which moves straight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub start: Offset,
    /// At `t = 0`, in the obstacle's frame.
    pub pivot: Vec3,
    pub translation: Vec3,
    /// Axis times angle; may be more than a turn.
    pub rotation: Vec3,
}

/// The first `t` up to `limit` at which `moving` comes within `gap` of `obstacle`. A part that starts that near
/// counts only when `moving` would sink deep into it, so sliding and rolling go on and nothing tunnels.
pub(crate) fn time_of_impact(obstacle: &Shape, moving: &Shape, sweep: &Sweep, gap: f32, limit: f32) -> Option<CastHit> {
    todo!()
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ManifoldPoint {
    /// Midway between the two surfaces, in A's frame.
    pub position: Vec3,
    /// Along the normal; negative when the shapes overlap.
    pub separation: f32,
}

/// Up to four points that share a normal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Manifold {
    /// From A to B, in A's frame.
    pub normal: Vec3,
    pub count: u32,
    pub points: [ManifoldPoint; 4],
    /// The part (see `CastHit`) of A and of B that has the deepest point.
    pub parts: [u32; 2],
}

/// What `collide` remembers of a pair, such as its last separating axis. At most 16 bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PairCache {}

/// Finds manifolds. Each thread keeps one, so that no call allocates once its buffers have grown.
pub(crate) struct Narrow {}

impl Narrow {
    /// The most manifolds that one pair gives.
    pub const MAX_MANIFOLDS: usize = 8;

    pub fn new(level: SimdLevel) -> Self {
        Self {}
    }

    /// Finds the points at which `a` and `b`, which is at `b_in_a`, are less than `margin` apart. Also returns a lower
    /// bound on their distance, which is only meaningful when there is no manifold.
    pub fn collide(
        &mut self,
        a: &Shape,
        b: &Shape,
        b_in_a: &Offset,
        margin: f32,
        cache: &mut PairCache,
    ) -> (&[Manifold], f32) {
        todo!()
    }
}
