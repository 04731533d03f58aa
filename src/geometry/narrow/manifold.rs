//! Contact points, and the choice of the four that stand for them all.

use crate::geometry::frame::Frame;
use crate::math::{Real, SLOP, Vec3A, Vec4};
use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// Metres. Points whose separations differ by less are equally deep.
pub(super) const SAME_DEPTH: f32 = 0.02 * SLOP;
/// Metres. Points that overlap, or are this near to the nearest, bear the load.
const BEARING: f32 = 0.05 * SLOP;
/// A direction along which no two corners of a regular face are level.
pub(super) const SKEW: Vec3A = Vec3A::new(0.7943, 0.5171, 0.3189);

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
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

/// Candidate points, each a position with the separation as `w`.
pub(super) type Points = ArrayVec<Vec4, 48>;

/// The least separation; infinite if there are no points.
#[inline]
pub(super) fn least_separation(points: &[Vec4]) -> f32 {
    points.iter().fold(Vec4::INFINITY, |least, &point| least.min(point)).w
}

impl Manifold {
    #[inline]
    pub fn points(&self) -> &[ManifoldPoint] {
        &self.points[..(self.count as usize).min(4)]
    }

    #[inline]
    pub fn least_separation(&self) -> f32 {
        self.points().iter().fold(f32::MAX, |least, point| least.fmin(point.separation))
    }

    /// Takes all of `points`, or the best four.
    #[inline]
    pub(super) fn fill(&mut self, normal: Vec3A, points: &mut Points) {
        if points.len() > 4 {
            reduce(points, normal);
        }
        self.normal = normal.into();
        self.count = points.len() as u32;
        for (slot, point) in self.points.iter_mut().zip(points.iter()) {
            *slot = ManifoldPoint { position: point.truncate(), separation: point.w };
        }
    }

    /// Moves the manifold from the inner frame of `frame` to the outer.
    #[inline]
    pub(super) fn place(&mut self, frame: &Frame) {
        self.normal = (frame.rotation * Vec3A::from(self.normal)).into();
        for point in self.points.iter_mut().take(self.count as usize) {
            point.position = frame.to_outer(point.position.into()).into();
        }
    }

    /// Exchanges the roles of A and B, in the same frame.
    #[inline]
    pub(super) fn reverse(&mut self) {
        self.normal = -self.normal;
        self.parts.reverse();
    }
}

/// The point with the highest score, and that score.
#[inline]
fn highest(points: &[Vec4], score: impl Fn(Vec3A, f32) -> f32) -> (Vec4, f32) {
    let (mut best, mut record) = (0, f32::NEG_INFINITY);
    for (index, point) in points.iter().enumerate() {
        let value = score(Vec3A::from_vec4(*point), point.w);
        (best, record) = if value > record { (index, value) } else { (best, record) };
    }
    (points[best], record)
}

/// Keeps a deepest point and up to three more that span the most area; repeated points and those in line go.
/// Ties, which symmetric faces are full of, are broken along a skew direction, so that rounding does not change the
/// choice from step to step.
pub(super) fn reduce(points: &mut Points, normal: Vec3A) {
    if points.len() < 2 {
        return;
    }
    let least = least_separation(points);
    let deep = least + 2.0 * SAME_DEPTH;
    let (first, _) = highest(points, |point, separation| if separation <= deep { point.dot(SKEW) } else { f32::MIN });
    let a = Vec3A::from_vec4(first);
    let (second, span) = highest(points, |point, _| point.distance_squared(a));
    let b = Vec3A::from_vec4(second);
    let along = b - a;
    // The area of a triangle on `along` that is too thin to count, doubled.
    let in_line = (0.02 * span).fmin(0.1 * SLOP * span.sqrt());
    let (across, bias) = (normal.cross(along), along * (0.8 * in_line / span.fmax(1e-30)));
    let (left, left_area) = highest(points, |point, _| (point - a).dot(across + bias));
    let (right, right_area) = highest(points, |point, _| (b - point).dot(across + bias));
    let (has_left, has_right) = (left_area > in_line, right_area > in_line);
    let extra = match (has_left, has_right) {
        (true, true) => None,
        (false, false) => Some(highest(points, |point, _| (a - point).dot(along))),
        _ => {
            let (c, up) = if has_left { (Vec3A::from_vec4(left), normal) } else { (Vec3A::from_vec4(right), -normal) };
            let (beyond_bc, beyond_ca) = ((c - b).cross(up), (a - c).cross(up));
            Some(highest(points, |point, _| (point - c).dot(beyond_bc).fmax((point - c).dot(beyond_ca))))
        }
    };
    points.clear();
    points.push(first);
    if span > SAME_DEPTH * SAME_DEPTH {
        let others = [(second, span), (left, left_area), (right, right_area)].into_iter().chain(extra);
        others.filter(|other| other.1 > in_line).for_each(|other| points.push(other.0));
    }
    // If the very deepest point was passed over, the first stands in for it.
    if least_separation(points) > least {
        points[0].w = least;
    }
}

/// Keeps up to four of the points that bear the load, and returns up to four that are next to: those that the body
/// meets first as it tips each way over the bearing ones. Choosing among all by area would take distant points for near
/// ones, and a board on rough ground would rock for ever between supports that it does not see coming.
pub(super) fn reduce_in_depth(points: &mut Points, normal: Vec3A) -> ArrayVec<Vec4, 4> {
    let (least, mut next) = (least_separation(points), ArrayVec::new());
    let top = least.fmax(0.0) + BEARING;
    if points.len() <= 4 || points.iter().all(|point| point.w <= top) {
        reduce(points, normal);
        return next;
    }
    let others: Points = points.iter().copied().filter(|point| point.w > top).collect();
    points.retain(|point| point.w <= top);
    reduce(points, normal);

    let middle = Vec3A::from_vec4(points.iter().copied().sum::<Vec4>() / points.len() as f32);
    // The points of a flat face all land at once. The added depth prefers the farthest, which has a lever to stop it.
    let nearness = |separation: f32| (separation - top + 2.0 * BEARING).recip();
    let farthest = match points.get(1) {
        Some(&second) => second,
        None => highest(&others, |point, separation| point.distance(middle) * nearness(separation)).0,
    };
    let along = Vec3A::from_vec4(farthest - points[0]);
    for direction in [along, -along, normal.cross(along), -normal.cross(along)] {
        let (point, score) =
            highest(&others, |point, separation| (point - middle).dot(direction) * nearness(separation));
        if score > 0.0 && next.iter().all(|&old: &Vec4| (old - point).length_squared() > SAME_DEPTH * SAME_DEPTH) {
            next.push(point);
        }
    }
    // On a round rim, the neighbours of the lowest point win every direction that is not exactly across the face.
    let (opposite, square) = highest(&others, |point, _| point.distance_squared(middle));
    let reach = |point: &Vec4| (Vec3A::from_vec4(*point) - middle).dot(Vec3A::from_vec4(opposite) - middle);
    if points.iter().chain(&next).all(|point| reach(point) < 0.5 * square) {
        _ = next.try_push(opposite);
    }
    next
}
