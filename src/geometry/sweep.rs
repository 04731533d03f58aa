//! Moving shapes, by Mirtich's conservative advancement: each round moves as far as the present distance proves safe.

use super::convex::{Closest, Convex, Pair, PairCache, triangle_normal};
use super::frame::{Extent, Frame};
use super::queries::CastHit;
use super::shape::{Form, Shape};
use crate::math::{Offset, SLOP};
use glam::{Mat3A, Quat, Vec3, Vec3A};

const MAX_ROUNDS: usize = 64;
/// Metres. How near to the wanted gap a cast stops.
const ACCURACY: f32 = 0.004 * SLOP;
/// The sine of the angle under which a move runs along a surface, not into it.
const GRAZING: f32 = 1e-4;
/// As a share of the inner radius: the ball at a piece's centre that no sweep lets through anything.
const CORE: f32 = 0.25;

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

impl Shape {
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
        let sweep = Sweep { start: *start, pivot: start.translation, translation, rotation: Vec3::ZERO };
        first_hit(self, moving, &sweep, gap, limit, |mover, obstacle, limit| mover.cast(obstacle, gap, limit))
    }
}

/// The first `t` up to `limit` at which `moving` comes within `gap` of `obstacle`. A part that starts that near
/// counts only when `moving` would sink deep into it, so sliding and rolling go on and nothing tunnels.
pub(crate) fn time_of_impact(obstacle: &Shape, moving: &Shape, sweep: &Sweep, gap: f32, limit: f32) -> Option<CastHit> {
    time_of_lifted_impact(obstacle, moving, sweep, Vec3::ZERO, gap, limit)
}

/// As `time_of_impact`, for a `sweep` that runs `lift` away from the true path. The ball at each piece's centre keeps
/// to the true one.
pub(crate) fn time_of_lifted_impact(
    obstacle: &Shape,
    moving: &Shape,
    sweep: &Sweep,
    lift: Vec3,
    gap: f32,
    limit: f32,
) -> Option<CastHit> {
    first_hit(obstacle, moving, sweep, gap, limit, |mover, obstacle, limit| {
        mover.impact(obstacle, lift.into(), gap, limit)
    })
}

/// A fraction, and the closest points then.
type Touch = (f32, Closest);

/// Tries each part of `moving` against each part of `obstacle` that lies near its path.
fn first_hit(
    obstacle: &Shape,
    moving: &Shape,
    sweep: &Sweep,
    gap: f32,
    mut limit: f32,
    test: impl Fn(&Mover, &Convex, f32) -> Option<Touch>,
) -> Option<CastHit> {
    let (start, travel, mut first) = (Frame::new(&sweep.start), Vec3A::from(sweep.translation), None);
    let halfway = travel * (0.5 * limit);
    let mut sweep_piece = |piece: &Convex| {
        let mover = Mover::new(piece, start, sweep);
        let (extent, whole_limit) = (mover.extent(limit).grown(gap + ACCURACY), limit);
        let mut visit = |part: u32, other: &Convex| {
            if let Some((fraction, closest)) = test(&mover, other, limit) {
                let point = closest.on_a + closest.normal * other.rounding();
                first = Some(CastHit { fraction, point: point.into(), normal: closest.normal.into(), part });
                limit = fraction;
            }
            limit
        };
        if let Form::Surface(surface) = &obstacle.form {
            surface.for_each_along(&extent, travel, whole_limit, |met| visit(met.part, &Convex::Triangle(met.corners)));
        } else {
            let path = Extent { centre: extent.centre + halfway, half: extent.half + halfway.abs() };
            obstacle.for_each_part_in(&path, &mut |part, other| _ = visit(part, other));
        }
    };
    if moving.is_surface() {
        let Extent { centre, half } = obstacle.extent.grown(gap + moving.outer_radius() * sweep.rotation.length());
        let within_reach = start.inverse().enclose(&Extent { centre: centre - halfway, half: half + halfway.abs() });
        moving.for_each_part_in(&within_reach, &mut |_, triangle| sweep_piece(triangle));
    }
    moving.pieces().iter().for_each(sweep_piece);
    first
}

/// A convex piece in motion, in the obstacle's frame.
struct Mover<'a> {
    piece: &'a Convex,
    start: Frame,
    pivot: Vec3A,
    travel: Vec3A,
    rotation: Vec3A,
    /// The distance from the pivot to the farthest point of the core; 0 if nothing turns.
    arm: f32,
    /// The fastest that turning moves the surface. A wheel's spin about its own axis does not.
    swing: f32,
}

/// A turning piece that stayed near an obstacle for more rounds than are allowed.
struct Undecided;

impl<'a> Mover<'a> {
    fn new(piece: &'a Convex, start: Frame, sweep: &Sweep) -> Self {
        let (pivot, rotation) = (Vec3A::from(sweep.pivot), Vec3A::from(sweep.rotation));
        let core = piece.extent().grown(-piece.rounding());
        let arm = if rotation == Vec3A::ZERO {
            0.0
        } else {
            ((start.to_inner(pivot) - core.centre).abs() + core.half).length()
        };
        let swing = if matches!(piece, Convex::Cylinder { .. } | Convex::Capsule { .. }) {
            let (spin, off_axis) = (start.inverse_rotation * rotation, start.to_inner(pivot).with_y(0.0).length());
            spin.with_y(0.0).length() * arm + spin.y.abs() * off_axis
        } else {
            f32::INFINITY
        };
        Self { piece, start, pivot, travel: sweep.translation.into(), rotation, arm, swing }
    }

    /// Holds the piece at the start, however far it turns up to `limit`.
    fn extent(&self, limit: f32) -> Extent {
        let core = self.start.enclose(&self.piece.extent().grown(-self.piece.rounding()));
        let angle = self.rotation.length() * limit;
        let turning = if angle < 1.0 {
            core.grown(self.arm * angle)
        } else {
            Extent { centre: self.pivot, half: Vec3A::splat(self.arm) }
        };
        if self.arm == 0.0 { core } else { turning }.grown(self.piece.rounding())
    }

    fn frame_at(&self, fraction: f32) -> Frame {
        if self.arm == 0.0 {
            return Frame { translation: self.start.translation + self.travel * fraction, ..self.start };
        }
        let turn = Mat3A::from_quat(Quat::from_scaled_axis((self.rotation * fraction).into()));
        let translation = self.pivot + self.travel * fraction + turn * (self.start.translation - self.pivot);
        let rotation = turn * self.start.rotation;
        Frame { rotation, inverse_rotation: rotation.transpose(), translation }
    }

    /// The fastest that the separation along `normal` can shrink.
    fn closing_speed(&self, normal: Vec3A) -> f32 {
        (normal.cross(self.rotation).length() * self.arm).min(self.swing) - normal.dot(self.travel)
    }

    /// At the start, the height of the piece over a plane.
    fn height_over(&self, normal: Vec3A, offset: f32) -> f32 {
        normal.dot(self.start.translation) - offset - self.piece.reach(self.start.inverse_rotation * -normal)
    }

    /// A triangle's normal on the piece's side, and the height of the piece over it.
    fn over_triangle(&self, corners: &[Vec3A; 3]) -> (Vec3A, f32) {
        let normal = triangle_normal(corners);
        let normal = normal * normal.dot(self.start.to_outer(self.piece.centre()) - corners[0]).signum();
        (normal, self.height_over(normal, normal.dot(corners[0])))
    }

    fn advance(&self, obstacle: &Convex, gap: f32, limit: f32) -> Result<Option<Touch>, Undecided> {
        let (mut fraction, mut cache) = (0.0, PairCache::default());
        let (speed, top_speed) = (self.travel.length(), self.travel.length() + self.rotation.length() * self.arm);
        for round in 1..=MAX_ROUNDS {
            let pair = Pair { a: obstacle, b: self.piece, frame: &self.frame_at(fraction) };
            let Ok(closest) = pair.closest(gap + ACCURACY + top_speed * (limit - fraction), &mut cache) else {
                return Ok(None);
            };
            let (room, closing) = (closest.separation - gap, self.closing_speed(closest.normal));
            if closing <= if room <= ACCURACY { GRAZING * speed } else { 0.0 } {
                return Ok(None);
            }
            let next = fraction + room.max(0.0) / closing;
            if room <= ACCURACY || next == fraction || (round == MAX_ROUNDS && room <= SLOP) {
                return Ok(Some((fraction, closest)));
            } else if next > limit {
                return Ok(None);
            }
            fraction = next;
        }
        Err(Undecided)
    }

    fn cast(&self, obstacle: &Convex, gap: f32, limit: f32) -> Option<Touch> {
        // What moves along a flat surface, even nearer than `gap`, must not catch on the next triangle's edge.
        if let Convex::Triangle(corners) = obstacle {
            let (normal, height) = self.over_triangle(corners);
            let closing = self.closing_speed(normal);
            let is_level =
                closing <= GRAZING * self.travel.length() && height.min(height - closing * limit) > -0.1 * SLOP;
            if is_level || height.min(height - closing * limit) > gap + ACCURACY {
                return None;
            }
        }
        self.advance(obstacle, gap, limit).ok()?
    }

    fn impact(&self, obstacle: &Convex, lift: Vec3A, gap: f32, limit: f32) -> Option<Touch> {
        let mut is_through_plane = false;
        if let Convex::Triangle(corners) = obstacle {
            let (normal, height) = self.over_triangle(corners);
            is_through_plane = height < 0.0;
            if height - self.closing_speed(normal).max(0.0) * limit > gap + ACCURACY {
                return None;
            }
        }
        if !self.skims(obstacle, gap)
            && let Ok(touch) = self.advance(obstacle, gap, limit)
            // A piece stuck through a triangle can leave by its edge and still go through the mesh.
            && touch.map_or(!is_through_plane, |touch| touch.0 > 0.0)
        {
            return touch;
        }
        let core = Convex::Sphere { radius: CORE * self.piece.inner_radius() };
        let start = Frame { translation: self.start.to_outer(self.piece.centre()) - lift, ..self.start };
        let pivot = self.pivot - lift;
        let arm = if self.arm == 0.0 { 0.0 } else { start.translation.distance(pivot) };
        Mover { piece: &core, start, pivot, arm, swing: f32::INFINITY, ..*self }.cast(obstacle, 0.0, limit)
    }

    /// Whether the piece starts on the plane of a face of `obstacle` and moves along it, as it does when it slides
    /// toward the next part of a floor.
    fn skims(&self, obstacle: &Convex, gap: f32) -> bool {
        let depth = CORE * self.piece.inner_radius();
        let is_on = |normal: Vec3A, height: f32| {
            (-depth..=gap + ACCURACY).contains(&height) && normal.dot(self.travel).abs() <= 0.1 * self.travel.length()
        };
        let is_on_plane = |(normal, offset): (Vec3A, f32)| is_on(normal, self.height_over(normal, offset));
        match obstacle {
            Convex::Triangle(corners) => {
                let (normal, height) = self.over_triangle(corners);
                is_on(normal, height)
            }
            Convex::Cuboid { half } => Vec3A::AXES
                .iter()
                .flat_map(|&axis| [(axis, axis.dot(*half)), (-axis, axis.dot(*half))])
                .any(is_on_plane),
            Convex::Hull(hull) => hull.planes().any(is_on_plane),
            _ => false,
        }
    }
}
