//! Turns a collider into a plane for each vertex near it, which is all that the sub-steps know of it.

use super::vertices::{FAR, MAX_PLANES, Planes, Vertices, bounds_of};
use crate::api::shapes::SharedShape;
use crate::geometry::OneWay;
use crate::math::lanes::{BATCH, Mask, Part, Row, Simd, Wide, Wide3, lane_of, set_lane, with_lanes};
use crate::math::{Bounds, Offset, Pose, SLOP, SimdLevel, turn_by};
use glam::Vec3;
use std::ops::Range;

/// Metres that a vertex may move between searches, beyond what the velocities at the first foretell.
pub(super) const MARGIN: f32 = 4.0 * SLOP;
/// m/s. Cloth that starts inside a shape leaves it no faster than this.
pub(super) const MAX_PUSH_SPEED: f32 = 1.0;
/// Around a pin that is inside a collider, the cloth must rise out of it at only this slope.
const PIN_SLOPE: f32 = 0.25;

/// A collider as a cloth sees it, relative to the cloth's origin.
#[derive(Clone)]
pub(super) struct Obstacle {
    pub shape: SharedShape,
    /// Seconds into the step, for which the rest holds.
    pub time: f32,
    pub place: Offset,
    /// The point that it turns about, and that point's velocity.
    pub pivot: Vec3,
    pub velocity: Vec3,
    pub spin: Vec3,
    /// From its place to the farthest point that the cloth can touch.
    pub lever: f32,
    pub friction: f32,
    /// Its surface's velocity over it, in its own frame.
    pub belt: Vec3,
    pub one_way: Option<OneWay>,
    /// Of the shape, grown by `reach`.
    pub bounds: Bounds,
    /// Seconds from the last search to the next. A vertex further away than `reach` cannot touch it in those.
    pub span: f32,
    pub reach: f32,
    /// How far the deepest pin is inside it, thickness included.
    pub pin_depth: f32,
    /// In the cloth's list. With none, it is flat wherever the cloth is.
    pub ridges: Range<usize>,
    /// In the cloth's list, if the cloth pushes back on it.
    pub deflection: Option<usize>,
}

/// The surface nearest to each vertex of a batch.
#[derive(Clone, Copy)]
struct Surface {
    normal: [Row; 3],
    distance: Row,
}

impl Surface {
    const NONE: Self = Self { normal: [Row([0.0; BATCH]); 3], distance: Row([FAR; BATCH]) };
}

/// Gives each vertex of a batch its nearest planes. The obstacles have been moved to `time`.
pub(super) fn find_planes(level: SimdLevel, batch: &mut Vertices, obstacles: &[Obstacle], thickness: f32, time: f32) {
    (batch.plane_count, batch.planes_time, batch.planes_position) = (0, time, batch.position);
    with_lanes!(level, simd => {
        let bounds = bounds_of(simd, &batch.position);
        for obstacle in obstacles {
            if obstacle.deflection.is_none() && bounds.overlaps(&obstacle.bounds) {
                obstacle.add_planes_to(simd, batch, thickness);
            }
        }
    });
}

impl Obstacle {
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(point - self.pivot)
    }

    /// In world axes.
    pub fn surface_velocity(&self) -> Vec3 {
        self.place.rotation * self.belt
    }

    pub fn move_to(&mut self, time: f32) {
        let (seconds, from) = (time - std::mem::replace(&mut self.time, time), self.place.translation);
        if self.spin != Vec3::ZERO && seconds > 0.0 {
            let turn = turn_by(self.spin * seconds);
            self.place.translation = self.pivot + turn * (self.place.translation - self.pivot);
            self.place.rotation = (turn * self.place.rotation).normalize();
        }
        self.place.translation += self.velocity * seconds;
        self.pivot += self.velocity * seconds;
        self.bounds = self.bounds.shifted(self.place.translation - from);
    }

    /// The most at which its surface and a vertex with any of `velocities` can near each other.
    pub fn closing_speed(&self, velocities: &Bounds) -> f32 {
        let velocity = self.velocity_at(self.place.translation);
        let turning = self.shape.felt_turn(self.place.rotation.conjugate() * self.spin) * self.lever;
        (velocities.max - velocity).max(velocity - velocities.min).length() + turning
    }

    /// Sets the reach and the bounds for the next `seconds`.
    pub fn look_ahead(&mut self, velocities: &Bounds, thickness: f32, seconds: f32) {
        self.span = seconds;
        self.reach = thickness + MARGIN + self.closing_speed(velocities) * seconds;
        let pose = Pose { position: self.place.translation.as_dvec3(), rotation: self.place.rotation };
        self.bounds = self.shape.bounds(&pose).grown(self.reach);
    }

    /// Whether cloth this far along from its pin may be inside it.
    pub fn lets_in(&self, route: f32) -> bool {
        route * PIN_SLOPE < self.pin_depth
    }

    /// Calls `visit(normal, distance)` for each plane within reach of `point`.
    pub fn for_each_plane(&self, point: Vec3, mut visit: impl FnMut(Vec3, f32)) {
        if self.bounds.contains(&Bounds { min: point, max: point }) {
            let Offset { translation, rotation } = self.place;
            let local = rotation.conjugate() * (point - translation);
            self.shape.for_each_plane_around(local, self.reach, |normal, distance| {
                if self.one_way.is_none_or(|one_way| one_way.holds(normal, distance)) {
                    visit(rotation * normal, distance);
                }
            });
        }
    }

    /// Gives each vertex of a batch the planes of this obstacle, if they are among its nearest.
    #[inline(always)]
    pub fn add_planes_to<S: Simd>(&self, simd: S, batch: &mut Vertices, thickness: f32) {
        if let Some((half, radius)) = self.shape.as_rounded_box().filter(|_| self.one_way.is_none()) {
            let (mut surface, mut is_near) = (Surface::NONE, false);
            for part in Part::all(simd) {
                let (normal, distance) = self.nearest_on_box(part, part.load3(&batch.position), half);
                part.store3(&mut surface.normal, normal);
                part.store(&mut surface.distance, distance - radius);
                is_near |= distance.lt(part.splat(self.reach + radius)).bits() != 0;
            }
            if is_near {
                self.add_planes(simd, batch, &surface, thickness);
            }
        } else {
            let mut surfaces = [Surface::NONE; MAX_PLANES];
            let count = self.nearest_by_lane(batch, &mut surfaces);
            for surface in &surfaces[..count] {
                self.add_planes(simd, batch, surface, thickness);
            }
        }
    }

    /// The normal of the box with `half` extents at the point nearest to `at`, and the signed distance to it.
    #[inline(always)]
    fn nearest_on_box<S: Simd>(&self, part: Part<S>, at: Wide3<S>, half: Vec3) -> (Wide3<S>, Wide<S>) {
        let axes = self.place.rotation.to_mat3();
        let [right, up, front] = [part.splat3(axes.x_axis), part.splat3(axes.y_axis), part.splat3(axes.z_axis)];
        let (span, zero, one) = (at - part.splat3(self.place.translation), part.splat(0.0), part.splat(1.0));
        let local = Wide3::new(span.dot(right), span.dot(up), span.dot(front));
        let past = Wide3::new(local.x.abs(), local.y.abs(), local.z.abs()) - part.splat3(half);
        let out = Wide3::new(past.x.max(zero), past.y.max(zero), past.z.max(zero));
        let (length, most) = (out.length(), past.x.max(past.y).max(past.z));
        let (y_face, z_face) = (Wide3::new(zero, one, zero), Wide3::new(zero, zero, one));
        let face = past.x.lt(most).pick3(past.y.lt(most).pick3(z_face, y_face), Wide3::new(one, zero, zero));
        let is_outside = length.gt(part.splat(1e-9));
        let Wide3 { x, y, z } = is_outside.pick3(out * (one / length), face);
        let normal = right * local.x.lt(zero).pick(-x, x)
            + up * local.y.lt(zero).pick(-y, y)
            + front * local.z.lt(zero).pick(-z, z);
        (normal, is_outside.pick(length, most))
    }

    /// Returns how many of `surfaces` are in use.
    fn nearest_by_lane(&self, batch: &Vertices, surfaces: &mut [Surface; MAX_PLANES]) -> usize {
        let find = |lane: usize| {
            let mut count = 0;
            self.for_each_plane(lane_of(&batch.position, lane), |normal, distance| {
                if let Some(surface) = surfaces.get_mut(count) {
                    set_lane(&mut surface.normal, lane, normal);
                    surface.distance.0[lane] = distance;
                    count += 1;
                }
            });
            count
        };
        (0..BATCH).filter(|&lane| batch.inverse_mass.0[lane] > 0.0).map(find).max().unwrap_or(0)
    }

    /// Sorts a new plane for each vertex in among the nearest that it has.
    #[inline(always)]
    fn add_planes<S: Simd>(&self, simd: S, batch: &mut Vertices, surface: &Surface, thickness: f32) {
        for part in Part::all(simd) {
            let (at, zero) = (part.load3(&batch.position), part.splat(0.0));
            let (normal, distance) = (part.load3(&surface.normal), part.load(&surface.distance));
            let allowance = (part.splat(self.pin_depth) - part.load(&batch.route) * PIN_SLOPE).max(zero);
            let gap = distance - thickness + allowance;
            let arm = at - normal * distance.min(part.splat(self.reach)) - part.splat3(self.pivot);
            let recovery = (gap * -self.span.recip()).max(zero).min(part.splat(MAX_PUSH_SPEED));
            let mut new = WidePlane {
                normal,
                offset: normal.dot(at) - distance.lt(part.splat(self.reach)).pick(gap.max(zero), part.splat(FAR)),
                velocity: part.splat3(self.velocity) + part.splat3(self.spin).cross(arm) + normal * recovery,
                friction: part.splat(self.friction),
            };
            if self.belt != Vec3::ZERO {
                let belt = part.splat3(self.surface_velocity());
                new.velocity += belt - normal * belt.dot(normal);
            }
            for planes in &mut batch.planes[..batch.plane_count] {
                new.exchange_if_nearer(part, planes, at);
            }
            if let Some(planes) = batch.planes.get_mut(batch.plane_count) {
                new.store(part, planes);
            }
        }
        batch.plane_count = MAX_PLANES.min(batch.plane_count + 1);
    }
}

#[derive(Clone, Copy)]
struct WidePlane<S: Simd> {
    normal: Wide3<S>,
    offset: Wide<S>,
    velocity: Wide3<S>,
    friction: Wide<S>,
}

impl<S: Simd> WidePlane<S> {
    #[inline(always)]
    fn store(self, part: Part<S>, planes: &mut Planes) {
        part.store3(&mut planes.normal, self.normal);
        part.store(&mut planes.offset, self.offset);
        part.store3(&mut planes.velocity, self.velocity);
        part.store(&mut planes.friction, self.friction);
    }

    #[inline(always)]
    fn exchange_if_nearer(&mut self, part: Part<S>, planes: &mut Planes, at: Wide3<S>) {
        let old = Self {
            normal: part.load3(&planes.normal),
            offset: part.load(&planes.offset),
            velocity: part.load3(&planes.velocity),
            friction: part.load(&planes.friction),
        };
        let is_nearer = (self.normal.dot(at) - self.offset).lt(old.normal.dot(at) - old.offset);
        Self::pick(is_nearer, *self, old).store(part, planes);
        *self = Self::pick(is_nearer, old, *self);
    }

    #[inline(always)]
    fn pick(mask: Mask<S>, yes: Self, no: Self) -> Self {
        Self {
            normal: mask.pick3(yes.normal, no.normal),
            offset: mask.pick(yes.offset, no.offset),
            velocity: mask.pick3(yes.velocity, no.velocity),
            friction: mask.pick(yes.friction, no.friction),
        }
    }
}
